"""Units of measure, the factors between them, and the constants that everybody knows."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import msgspec

from wordstep.lexicon.table import read_toml


class Unit(msgspec.Struct, frozen=True):
    name: str
    plural: str
    dimension: str
    size: Fraction
    """In the dimension's base unit. It orders units; only `conversion` says whether two convert."""
    system: str
    """Units convert by their sizes within one system."""
    coin: bool = False


class _Tables(NamedTuple):
    units: dict[str, Unit]
    rates: dict[str, tuple[Unit, Unit]]
    shared: dict[tuple[str, str], Fraction]
    calendar: dict[str, Fraction]
    constants: dict[str, Fraction]


def _national_currencies(nations: list[str]) -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    for nation, currency in product(nations, ("dollar", "peso", "rupee", "pound")):
        name = f"{nation} {currency}"
        unit = Unit(name, f"{name}s", "money", Fraction(1), name)
        units |= dict.fromkeys((name, name.lower(), unit.plural, unit.plural.lower()), unit)
    return units


def _units(data: dict[str, Any]) -> dict[str, Unit]:
    units: dict[str, Unit] = {}
    spellings: dict[str, list[str]] = {}
    for dimension, systems in data["units"].items():
        for system, rows in systems.items():
            for row in rows:
                size, name, plural, *others = row.split(", ")
                unit = Unit(name, plural, dimension, Fraction(size), system, name in data["coins"])
                spellings[name] = [name, plural, *others]
                for spelling in spellings[name]:
                    units.update({form: unit for form in (spelling, spelling.lower()) if form not in units})
    units |= _national_currencies(data["nations"])
    for power in data["powers"]:
        for name, system in power["of"].items():
            side, word, exponent = units[name], power["before"][0], power["exponent"]
            unit = Unit(f"{word} {name}", f"{word} {side.plural}", power["dimension"], side.size**exponent, system)
            for spelling in spellings[name]:
                forms = [f"{before} {spelling}" for before in power["before"]]
                units.update(dict.fromkeys([*forms, f"{spelling} {power['after']}", f"{spelling}{exponent}"], unit))
    units.update({spelling: units[name] for spelling, name in data["aliases"].items()})

    return units


@cache
def _tables() -> _Tables:
    data = read_toml("units.toml")
    units = _units(data)
    constants = {name: Fraction(value) for name, value in data["groups"].items()}
    constants.update({f"number/{value}": Fraction(value) for value in data["formula_numbers"]})
    for part, counts in data["parts"].items():
        for count, wholes in counts.items():
            constants.update({f"{whole}/{part}": Fraction(count) for whole in wholes.split(", ")})
    shared = {(big, small): Fraction(factor) for big, small, factor in data["shared_names"]}
    return _Tables(
        units,
        {name: (units[over], units[under]) for name, (over, under) in data["rates"].items()},
        shared | {(small, big): 1 / factor for (big, small), factor in shared.items()},
        {pair: Fraction(factor) for pair, factor in data["calendar"].items()},
        constants,
    )


def unit_of(norm: str) -> Unit | None:
    """The unit that a spelling names. Several words are joined by a space: "square feet", "fl oz", "° c"."""
    return _tables().units.get(norm)


@cache
def unit_qualifiers() -> frozenset[str]:
    """The words that make another unit of the unit after them: "square", "metric", "canadian"."""
    pairs = [words for spelling in _tables().units if len(words := spelling.lower().split()) == 2]
    return frozenset(first for first, last in pairs if unit_of(last) and not unit_of(first))


def rate_unit(norm: str) -> tuple[Unit, Unit] | None:
    """The two units of a rate written as one word: "mph" is (mile, hour)."""
    return _tables().rates.get(norm)


def _by_calendar(long: Unit, short: Unit) -> Fraction:
    tables = _tables()
    period = tables.units["year" if long.size >= tables.units["year"].size else "month"]
    step = tables.units["week" if short.size >= tables.units["week"].size else "day"]
    return long.size / period.size * tables.calendar[f"{period.name}/{step.name}"] * step.size / short.size


def conversion(big: str, small: str) -> Fraction | None:
    """How many `small` make one `big`, in either order, or None when no exact everyday factor exists."""
    one, other = unit_of(big), unit_of(small)
    if one is None or other is None or one.dimension != other.dimension:
        return None
    if one.system == other.system:
        return one.size / other.size
    if is_conventional(big, small):
        return _by_calendar(one, other) if one.system == "calendar" else 1 / _by_calendar(other, one)
    return _tables().shared.get((one.name, other.name))


def is_conventional(a: str, b: str) -> bool:
    """Whether converting rests on a month of 30 days or 4 weeks, or a year of 365 days or 52 weeks."""
    one, other = unit_of(a), unit_of(b)
    return one is not None and other is not None and {one.system, other.system} == {"calendar", "clock"}


def constant(name: str) -> Fraction | None:
    """A named number: "foot/inch", "dozen", "dog/leg", or a formula's own, such as "number/180"."""
    if (known := _tables().constants.get(name)) is not None:
        return known
    big, _, small = name.partition("/")
    return conversion(big, small)


class TemperatureScale(NamedTuple):
    size: Fraction  # of a degree, in kelvins
    freezing: Fraction  # of water


_FREEZING = {"celsius": Fraction(0), "fahrenheit": Fraction(32), "kelvin": Fraction("273.15")}


def temperature_scale(name: str) -> TemperatureScale | None:
    unit = unit_of(name)
    return TemperatureScale(unit.size, _FREEZING[unit.system]) if unit and unit.system in _FREEZING else None

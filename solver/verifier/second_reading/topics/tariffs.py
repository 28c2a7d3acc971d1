"""A fee plus a rate, a first stretch at another price, and the point where two such plans cost the same."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import UNNAMED, Kind, factor
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asked_kind,
    declines,
    in_unit,
    joined,
    measuring,
    rated,
    reply,
    set_aside,
    summed,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue


class _Plan(NamedTuple):
    fixed: Term
    rate: Term
    included: Term | None = None  # how many units the fixed part pays for

    def cost(self, units: Term) -> Term:
        return self.fixed + self.rate * (units - self.included if self.included else units)


def _is_first(figure: Figure) -> bool:
    return figure.is_called({"first"}) or figure.key in ("over", "beyond", "after", "above", "up to")


def _is_of(figure: Figure, unit: Kind) -> bool:
    if unit.dimension:
        return figure.kind.dimension == unit.dimension and factor(figure.kind, unit) is not None
    return not figure.kind.dimension


def tariffs(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    prices = measuring(script.figures, "money")
    rates = [each for each in rated(prices) if not _is_standing(each, script)]
    if not rates or len(prices) < 2 or measuring(script.figures, "percent"):
        return None
    if len(rates) == 2 and _asks_units(script) and script.asks(cue("break_even")):
        return _break_even(sheet, prices, rates)
    is_tiered = script.has({"first", "overtime"}) and script.has(cue("further"))
    is_tariff = is_tiered or (len(rates) == 1 and script.has(cue("fee")))
    if not is_tariff or script.asks(cue("not_a_bill")) or declines(sheet, "tariff", 3 if is_tiered else 1):
        return None
    return _on_plan(sheet, without(prices, rates[-1:]), rates[-1], is_tiered)


def _asks_units(script: Script) -> bool:
    return script.asks({"many", "long", "far", "number"}) and asked_kind(script).dimension != "money"


def _on_plan(sheet: Sheet, fees: list[Figure], rate: Figure, is_tiered: bool) -> Answer:
    script, unit = sheet.story.script, rate.per or UNNAMED
    counts = [each for each in script.figures if _is_of(each, unit)]
    if not _asks_units(script):
        used = joined([each for each in counts if not _is_first(each)])
        if len(used) != 1 or (without(script.figures, fees, [rate], counts) and not is_tiered):
            raise Stuck
        return _charged(sheet, _plan(fees, rate, counts, is_tiered), summed(used[0], unit))
    bill = max(fees, key=lambda each: each.value)
    units = sheet.equations.unknown()
    sheet.equations.equate(_plan(without(fees, [bill]), rate, counts, is_tiered).cost(units), in_unit(bill, DOLLARS))
    is_budget = script.asks(cue("at_most")) and value_of(sheet, units).denominator > 1
    return reply(sheet, apply("floor", units) if is_budget else units, unit)


def _is_standing(price: Figure, script: Script) -> bool:
    """ "$20 a month" is a fee when the story is about one month."""
    per = price.per
    if per is None or per.noun not in ("month", "week", "day") or sum(bool(each.per) for each in script.figures) < 2:
        return False
    is_counted = any(each.kind.noun == per.noun and each.value != 1 for each in script.figures)
    return not is_counted and asked_kind(script).noun != per.noun


def _plan(fees: list[Figure], rate: Figure, counts: list[Figure], is_tiered: bool) -> _Plan:
    assert rate.per is not None
    firsts = [each for each in counts if _is_first(each)]
    included = in_unit(firsts[0], rate.per) if firsts else ONE if is_tiered else None
    if not fees or len({each.value for each in firsts}) > 1:
        raise Stuck
    is_hourly = [each.per is not None and each.per.noun == rate.per.noun for each in fees]
    parts = (
        in_unit(fee, DOLLARS) * (included or ONE if each else ONE) for fee, each in zip(fees, is_hourly, strict=True)
    )
    return _Plan(total(parts), in_unit(rate, DOLLARS), included)


def _charged(sheet: Sheet, plan: _Plan, units: Term) -> Answer:
    if plan.included and value_of(sheet, units - plan.included) < 0:
        raise Stuck
    set_aside(sheet, filter(_is_first, sheet.story.script.figures))
    return reply(sheet, plan.cost(units), DOLLARS)


def _break_even(sheet: Sheet, prices: list[Figure], rates: list[Figure]) -> Answer:
    fees: list[list[Figure]] = [[], []]
    for price in (each for each in prices if each not in rates):
        distances = [(each.sentence != price.sentence, abs(each.at - price.at)) for each in rates]
        fees[distances.index(min(distances))].append(price)
    signs = [-ONE if each.passage.verb == "spend" else ONE for each in rates]
    one, other = (
        _Plan(summed(own, DOLLARS), sign * in_unit(rate, DOLLARS))
        for own, rate, sign in zip(fees, rates, signs, strict=True)
    )
    units = sheet.equations.unknown()
    sheet.equations.equate(one.cost(units), other.cost(units))
    return reply(sheet, units, rates[0].per or asked_kind(sheet.story.script))

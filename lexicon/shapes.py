"""The school shapes and their formulas, from `data/shapes.toml`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from wordstep.lexicon.table import phrases, read_toml
from wordstep.lexicon.units import unit_of

_DATA = read_toml("shapes.toml")
DIMENSIONS = ("number", "length", "area", "volume")
_POWER_WORDS = ("", "", "square ", "cubic ")


class Formula(NamedTuple):
    operation: Literal["sum", "product", "power"]
    result: str
    operands: tuple[str, ...]
    weights: tuple[int, ...]  # of a sum; a product has none
    note: str

    @property
    def parts(self) -> frozenset[str]:
        return frozenset((self.result, *self.operands))


class Shape(NamedTuple):
    words: frozenset[str]
    needs: frozenset[str]  # one of these words must be there too
    unnamed: str  # the assumption on which a figure is of this shape when the text names none
    only_with: frozenset[str]  # it needs one of these measures, if it is unnamed or `needs` a word
    takes: dict[str, frozenset[str]]
    formulas: tuple[Formula, ...]

    @property
    def parts(self) -> frozenset[str]:
        return frozenset().union(*(formula.parts for formula in self.formulas))

    def formulas_for(self, parts: Collection[str]) -> list[Formula]:
        """Those that join these parts, and do not merely work out something else."""
        kept = list(self.formulas)
        while True:
            uses = Counter(part for formula in kept for part in formula.parts)
            ends = {part for part in uses if uses[part] == 1 and part not in (*parts, "pi") and not part.isdigit()}
            if not ends:
                return kept
            kept = [formula for formula in kept if ends.isdisjoint(formula.parts)]


def _set(listed: str) -> frozenset[str]:
    return frozenset(phrases(listed))


def _formula(equation: str, note: str) -> Formula:
    result, worked = equation.split(" = ")
    if " × " in worked:
        return Formula("product", result, tuple(worked.split(" × ")), (), note)
    if " ^ " in worked:
        return Formula("power", result, tuple(worked.split(" ^ ")), (), note)
    terms = [(term if term[0].isdigit() else f"1 {term}").split(" ", 1) for term in worked.split(" + ")]
    return Formula("sum", result, tuple(name for _, name in terms), tuple(int(weight) for weight, _ in terms), note)


def _shape(row: dict[str, Any]) -> Shape:
    words, needs, only_with = (_set(row.get(key, "")) for key in ("words", "needs", "only_with"))
    takes = {place: _set(listed) for place, listed in row.get("takes", {}).items()}
    return Shape(words, needs, row.get("unnamed", ""), only_with, takes, tuple(_formula(*f) for f in row["formulas"]))


SHAPES = tuple(map(_shape, _DATA["shapes"].values()))
PART_NOUNS: dict[str, str] = {noun: part for part, listed in _DATA["nouns"].items() for noun in phrases(listed)}
EDGES, DERIVED = _set(_DATA["parts"]["edges"]), _set(_DATA["parts"]["derived"])
ANY_FIGURE, REGULAR = _set(_DATA["any_figure"]), _set(_DATA["regular"])
POLYGONS: dict[str, str] = {word: word for word in phrases(_DATA["polygons"]["words"])} | _DATA["polygons"][
    "adjectives"
]
EQUAL_SIDED, ONE_MEASURE_SOLIDS = _set(_DATA["equal_sided"]), _set(_DATA["one_measure_solids"])
ANY_SURFACE = _set(_DATA["any_surface"])
FAMILIES = _set(_DATA["polygons"]["families"])
POLYGON_NOTES: dict[str, str] = {key: _DATA["polygons"][key] for key in ("listed", "regular")}
SHAPE_WORDS = _set(_DATA["polygons"]["others"]).union(POLYGONS, *(shape.words for shape in SHAPES))
_POWERS = {part: int(power) for power, listed in _DATA["powers"].items() for part in phrases(listed)}


def power_of(part: str) -> int:
    """1 for a length, 2 for an area and 3 for a volume."""
    return _POWERS.get(part, 1)


def raised(unit: str, power: int) -> str:
    """The square or the cube of a unit of length; empty if it has none."""
    name = _POWER_WORDS[power] + unit
    return name if power and unit_of(name) else ""


def side_unit(unit: str) -> str:
    """The unit of length that a unit is, or is the square or the cube of; empty for an acre or a liter."""
    side = unit_of(unit.removeprefix(_POWER_WORDS[2]).removeprefix(_POWER_WORDS[3]))
    return side.name if side and side.dimension == "length" else ""

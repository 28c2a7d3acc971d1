"""Perimeters, areas, volumes and angles of the school shapes, solved for any part."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from wordstep.lexicon.units import constant, unit_of
from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import aspect_of, listed, shape_of

_POWERS = {"area": "square", "volume": "cubic"}
_TWO = number(2)


class _Figure:
    """The measures of one shape. One that the text does not give is an unknown."""

    def __init__(self, sheet: Sheet, unit: Kind) -> None:
        self.sheet, self.unit = sheet, unit
        self.parts: dict[str, Term] = {}
        self.sides: list[Term] = []  # lengths that name no aspect
        self.lots: list[Lot] = []

    def take(self, lot: Lot) -> None:
        aspect = min(lot.labels.slot("aspect"), default="")
        aspect = lot.kind.dimension if lot.kind.dimension in _POWERS else aspect
        term = converted(lot.term, lot.kind, self.kind(aspect))
        self.lots.append(lot)
        if aspect in ("", "side") or aspect in self.parts or "side" in lot.cues:
            self.sides.append(term)
        else:
            self.parts[aspect] = term

    def kind(self, aspect: str) -> Kind:
        if aspect not in _POWERS or not self.unit.noun:
            return self.unit
        return Kind(f"{_POWERS[aspect]} {self.unit.noun}", aspect)

    def edges(self, *aspects: str) -> list[Term]:
        """The named edges, filled from whatever lengths the text gives; the rest are unknown."""
        spare = [
            self.parts.pop(name)
            for name in ("length", "width", "height", "base")
            if name in self.parts and name not in aspects
        ]
        spare += self.sides
        for aspect in aspects:
            if aspect not in self.parts:
                self.parts[aspect] = spare.pop(0) if spare else self.sheet.equations.unknown()
                self.parts.setdefault("side", self.parts[aspect]) if not spare and self.parts[aspect].unknowns else None
        return [self.parts[aspect] for aspect in aspects]

    def state(self, aspect: str, term: Term) -> None:
        if aspect in self.parts:
            self.sheet.equations.equate(term, self.parts[aspect])
        else:
            self.parts[aspect] = term


def _rectangle(figure: _Figure) -> None:
    length, width = figure.edges("length", "width")
    figure.state("perimeter", _TWO * (length + width))
    figure.state("area", length * width)
    figure.parts.setdefault("height", width if width.unknowns else length)


def _regular(figure: _Figure, sides: int) -> Term:
    if "area" in figure.parts and sides == 4:
        figure.sides.append(apply("sqrt", figure.parts.pop("area")))
    (side,) = figure.edges("side")
    figure.state("perimeter", number(sides) * side)
    figure.parts.update(dict.fromkeys(("length", "width", "height"), side))
    return side


def _square(figure: _Figure) -> None:
    side = _regular(figure, 4)
    figure.state("area", side * side)


def _cube(figure: _Figure) -> None:
    if "volume" in figure.parts:
        figure.sides.append(apply("cbrt", figure.parts.pop("volume")))
    (side,) = figure.edges("side")
    figure.parts.update(dict.fromkeys(("length", "width", "height"), side))
    figure.state("volume", side * side * side)
    figure.state("area", side * side * number(6) if "surface" in figure.sheet.story.words else side * side)


def _box(figure: _Figure) -> None:
    if "area" in figure.parts and "surface" not in figure.sheet.story.words:
        figure.state("volume", figure.parts["area"] * figure.edges("height")[0])
        return
    length, width, height = figure.edges("length", "width", "height")
    figure.state("volume", length * width * height)
    figure.state("area", _TWO * total([length * width, length * height, width * height]))


def _triangle(figure: _Figure) -> None:
    if "perimeter" in figure.sheet.story.words:
        _polygon(figure, 3)
        return
    base, height = figure.edges("base", "height")
    figure.state("area", base * height / _TWO)


def _parallelogram(figure: _Figure) -> None:
    base, height = figure.edges("base", "height")
    figure.state("area", base * height)


def _trapezoid(figure: _Figure) -> None:
    height, one, other = figure.edges("height", "base", "length")
    figure.state("area", (one + other) / _TWO * height)


def _polygon(figure: _Figure, count: int) -> None:
    words = figure.sheet.story.words
    sides = [
        *figure.sides,
        *(figure.parts[name] for name in ("length", "width", "height", "base") if name in figure.parts),
    ]
    if not words.isdisjoint(("regular", "equilateral")) or (len(sides) < 2 and "isosceles" not in words):
        _regular(figure, count)
        return
    if len(sides) == count - 1:
        sides.append(sides[0] if "perimeter" not in figure.parts else figure.sheet.equations.unknown())
        figure.parts["side"] = figure.parts["length"] = sides[-1]
    if len(sides) != count:
        raise Stuck
    figure.state("perimeter", total(sides))


def _circle(figure: _Figure) -> None:
    sheet = figure.sheet
    pi = next(
        (
            lot.term
            for lot in sheet.story.lots
            if lot.value and 31 < 10 * lot.value.value < 32 and not lot.kind.dimension
        ),
        None,
    )
    radius = figure.parts.setdefault("radius", sheet.equations.unknown())
    figure.state("diameter", _TWO * radius)
    if pi is None:
        return
    if "area" in figure.parts:
        sheet.equations.equate(radius, apply("sqrt", figure.parts["area"] / pi))
    figure.state("perimeter", _TWO * pi * radius)
    figure.parts["area"] = pi * radius * radius
    if "height" in figure.parts or "volume" in figure.parts:
        cone = number(3) if "cone" in sheet.story.words else ONE
        figure.state("volume", figure.parts["area"] * figure.edges("height")[0] / cone)


_SHAPES: dict[str, Callable[[_Figure], None]] = {
    "circle": _circle,
    "cube": _cube,
    "box": _box,
    "triangle": _triangle,
    "trapezoid": _trapezoid,
    "parallelogram": _parallelogram,
    "rectangle": _rectangle,
    "square": _square,
}


def _aspect_needed(sheet: Sheet) -> tuple[str, bool]:
    """The measure of the shape that the question needs, and whether that is itself the answer."""
    story, asked = sheet.story, sheet.story.asked
    want = asked.lot if asked else None
    if (
        want
        and want.kind.dimension in _POWERS
        and not (want.kind.noun and want.kind.noun.split()[0] not in _POWERS.values())
    ):
        return want.kind.dimension, not want.relation and not want.has("left")
    named = [
        aspect
        for aspect in ("perimeter", "side", "radius", "diameter")
        if aspect in map(aspect_of, story.question_words - {"across"})
    ]
    if want and want.kind.dimension == "length" and (want.labels.slot("aspect") or named):
        own = min(want.labels.slot("aspect"), default="")
        if own != "length" or named or not story.words & listed("around"):
            return ("side" if "side" in named and own in ("", "length") else own or named[0]), True
    dimensions = {
        per.kind.dimension
        for lot in sheet.lots
        for per in lot.per
        if per.kind.noun.split()[0:1] in (["square"], ["cubic"])
    }
    if dimensions:
        return min(dimensions), False
    if story.words & listed("around"):
        return "perimeter", False
    return ("area" if story.words & listed("covering") else ""), False


def _formulas(sheet: Sheet, figure: _Figure, aspect: str) -> Callable[[_Figure], None] | None:
    words = sheet.story.words
    shapes = {shape_of(word) for word in words}
    count = len(figure.sides) + len(figure.parts)
    if {"radius", "diameter"} & figure.parts.keys():
        return _circle
    if "volume" in (aspect, *figure.parts) and "circle" not in shapes:
        return _cube if "cube" in shapes and count == 1 else _box
    if named := next((formulas for name, formulas in _SHAPES.items() if name in shapes and name != "box"), None):
        is_square = named is _rectangle and count == 1
        return _square if is_square else _rectangle if named is _square and count > 1 else named
    sides = next(filter(None, (constant(f"{word}/side") for word in sorted(words))), None)
    if sides or (len(figure.sides) > 2 and aspect == "perimeter"):
        return lambda each: _polygon(each, int(sides or len(each.sides)))
    is_flat = aspect in ("area", "perimeter") or {"area", "perimeter"} & figure.parts.keys()
    return _rectangle if is_flat and count == 2 else None


def _measures(sheet: Sheet) -> list[Lot]:
    """The lots that measure a shape, and not a supply or a rate."""
    lots = [
        lot
        for lot in sheet.lots
        if lot.kind.dimension == "length" or lot.labels.slot("aspect") or lot.kind.dimension == "area"
    ]
    lots = [
        lot
        for lot in lots
        if not lot.has("implied", "vague") and all(per.soft or per.kind.noun in ("side", "edge") for per in lot.per)
    ]
    named = [lot for lot in lots if lot.labels.slot("aspect") or not lot.cues.isdisjoint(("side", "edge", "by"))]
    return named if len(named) > 1 else lots


def _side_unit(lots: list[Lot]) -> Kind:
    nouns = (lot.kind.noun.split()[-1] for lot in lots if lot.kind.noun)
    return next(
        (Kind(unit.name, "length") for noun in nouns if (unit := unit_of(noun)) and unit.dimension == "length"),
        Kind("", "length"),
    )


def geometry(sheet: Sheet) -> Answer | None:
    if not _measures(sheet):
        return None
    aspect, is_answer = _aspect_needed(sheet)
    if not aspect or _formulas(sheet, _figure(sheet), aspect) is None:
        return None
    if sheet.allow("no shape", 3):
        return None
    relate(sheet)
    figure = _figure(sheet)
    (_formulas(sheet, figure, aspect) or _rectangle)(figure)
    if aspect not in figure.parts:
        raise Stuck
    sheet.excuse(lot for lot in sheet.lots if lot.kind.noun in ("side", "edge") or lot.has("guessed"))
    return _conclude(sheet, figure, aspect, is_answer)


def _figure(sheet: Sheet) -> _Figure:
    lots = _measures(sheet)
    figure = _Figure(sheet, _side_unit(lots))
    for lot in lots:
        figure.take(lot)
    return figure


def _conclude(sheet: Sheet, figure: _Figure, aspect: str, is_answer: bool) -> Answer | None:
    term, kind, asked = figure.parts[aspect], figure.kind(aspect), sheet.story.asked
    if is_answer and asked:
        unit = asked.lot.kind if asked.lot.kind.noun and asked.lot.kind.dimension == kind.dimension else kind
        return measure(converted(term, kind, unit), unit)
    for lot in figure.lots:
        sheet.remove(lot)
    laps = [lot for lot in sheet.lots if lot.kind.noun in ("occasion", "lap") and aspect == "perimeter" and not lot.per]
    verb, act = (asked.lot.verb, asked.lot.act) if asked else ("need", "need")
    marks = frozenset({"need"} if act == "need" else ())
    value = term * laps[0].term if laps else term
    sheet.add(
        replace(
            figure.lots[0],
            kind=kind,
            value=value,
            per=(),
            labels=Labels(),
            verb=verb,
            act=act,
            marks=marks,
            relation=None,
        )
    )
    return None


def angles(sheet: Sheet) -> Answer | None:
    words = sheet.story.words
    if "angle" not in words or sheet.story.asked is None:
        return None
    told = [lot for lot in sheet.lots if lot.kind.noun == "degree" and lot.term.used]
    sides = next(filter(None, (constant(f"{word}/side") for word in sorted(words))), None)
    whole = 180 * (sides - 2) if sides else next((size for word, size in _ANGLE_SUMS.items() if word in words), None)
    if whole is None or any(lot.relation for lot in sheet.lots):
        raise Stuck
    sheet.excuse(lot for lot in sheet.lots if not lot.kind.dimension)
    terms = [lot.term * number(2) if lot.is_rate else lot.term for lot in told]
    terms += [number(90)] if sides and "right" in words and len(terms) < sides - 1 else []
    if "isosceles" in words and len(terms) == 1:
        is_base = "base" in told[0].cues
        return Answer(number(180) - _TWO * terms[0] if is_base else (number(180) - terms[0]) / _TWO, "degree")
    rest = total([number(whole), *(-term for term in terms)])
    return Answer(rest / number(sides) if sides and not terms and "sum" not in words else rest, "degree")


_ANGLE_SUMS = {"complementary": 90, "complement": 90, "supplementary": 180, "supplement": 180, "straight": 180}
_ANGLE_SUMS |= {"line": 180, "right": 90, "point": 360}

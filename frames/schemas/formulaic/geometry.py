"""Rectangles and squares: area, perimeter and sides, each from the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas import values
from wordstep.frames.schemas.labels import unit_label
from wordstep.frames.schemas.matching import covers

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_SIDES = ("length", "width", "height", "side", "depth")
_OTHER_SHAPES = {
    "triangle", "triangular", "circle", "circular", "round", "trapezoid", "parallelogram", "rhombus", "oval",
    "hexagon", "pentagon", "octagon", "cube", "cylinder", "equilateral", "border", "diagonal",
}  # fmt: skip


def _aspect(kind: Kind) -> str:
    return "area" if kind.dimension == "area" else "width" if kind.aspect == "breadth" else kind.aspect


def figure(model: Model, wanted: Fact) -> int | None:
    """The wanted measure of the one flat figure that the story measures."""
    asked = _aspect(wanted.kind)
    told = [
        f
        for f in model.facts
        if f.is_stated and f.is_state and not f.sources and _aspect(f.kind) in (*_SIDES, "area", "perimeter")
    ]
    known = {_aspect(fact.kind): fact for fact in told}
    if (
        asked not in (*_SIDES, "area", "perimeter")
        or not told
        or len(known) < len(told)
        or model.story.words & _OTHER_SHAPES
    ):
        return None
    things = [
        fact.subject for fact in (*told, wanted) if fact.subject is not None and fact.subject.head not in ("it", "side")
    ]
    if (
        any(
            not covers(model.lexicon, things[0], thing) and not covers(model.lexicon, thing, things[0])
            for thing in things
        )
        or asked in known
    ):
        return None
    sides = [name for name in _SIDES if name in known or name == asked]
    square = len(sides) <= 1 and model.story.is_square
    wholes = [name for name in ("area", "perimeter") if name in known or name == asked]
    if not wholes or len(sides) > 2 or not (square or len(sides) + len(wholes) >= 3):
        return None
    unit = next((f.kind.unit for f in told if f.kind.dimension == "length"), told[0].kind.unit.removeprefix("square "))

    def measure(name: str) -> int:
        in_unit = f"square {unit}" if name == "area" else unit
        if name in known:
            return model.convert(values.quantity(model, known[name]), in_unit, wanted.span)
        return model.like(
            told[0].but(kind=unit_label(Kind(aspect=name), in_unit), verb="be", tags=(), cues=frozenset())
        )

    sides = sides or ["side"]
    if not square and len(sides) == 1:
        sides.append("width" if sides[0] != "width" else "length")
    made = {name: measure(name) for name in (*sides, *wholes)}
    one, other = made[sides[0]], made[sides[-1]]
    shape = "" if square or model.story.words & {"rectangle", "rectangular"} else "rectangle"
    if "area" in made:
        note = (
            "The area of a square is its side times itself."
            if square
            else "The area of a rectangle is its length times its width."
        )
        model.relate("product", "formula", made["area"], (one, other), wanted.span, shape, note=note)
    if "perimeter" in made:
        note = "The perimeter is the sum of all four sides."
        model.relate(
            "sum",
            "formula",
            made["perimeter"],
            (one, other, one, other),
            wanted.span,
            shape,
            signs=(1, 1, 1, 1),
            note=note,
        )
    model.understood |= {"area", "perimeter"}
    return made[asked]


def covering(model: Model, wanted: Fact) -> int | None:
    """ "How much carpet covers the floor?" asks for the area."""
    activity = wanted.tag("activity")
    if (
        activity is None
        or activity.head != "cover"
        or wanted.kind.dimension not in ("any", "area")
        or "extra" in wanted.cues
    ):
        return None
    return figure(model, wanted.but(kind=replace(wanted.kind, aspect="area"), subject=None))

"""The rule of the formula: a figure's measures fill the places of its shape, and the lexicon relates them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Measure, Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Amount, Kind, Referent
from wordstep.lexicon import shapes
from wordstep.lexicon.shapes import (
    ANY_FIGURE,
    DERIVED,
    EDGES,
    FAMILIES,
    POLYGONS,
    REGULAR,
    SHAPE_WORDS,
    Shape,
    power_of,
)
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import constant, unit_of
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, measure_of
from wordstep.reader.infer.relate import covers

_NUMBER = Measure("", "number")


def is_of_a_figure(amount: Amount) -> bool:
    is_size = amount.kind.dimension in shapes.DIMENSIONS[1:] and bool(amount.kind.aspect) and not amount.per
    return is_size and amount.status != "bare" and amount.effect in STATES


class Figure:
    def __init__(self, board: Board, referent: Referent | None) -> None:
        self.board, self.referent = board, referent
        self.words = referent.concepts if referent else frozenset()
        self.measures: dict[int, Amount] = {}
        self.nodes: dict[str, int] = {}

    @property
    def parts(self) -> frozenset[str]:
        return frozenset(each.kind.aspect for each in self.measures.values())

    @property
    def is_evident(self) -> bool:
        """A thing that is only so long, such as a fence, is no figure."""
        return len(self.parts) > 1 or bool(self.parts & (DERIVED | EDGES)) or bool(self.words & POLYGONS.keys())

    @property
    def is_solid(self) -> bool:
        return len(self.parts - DERIVED) > 2 or bool(self.words & shapes.ONE_MEASURE_SOLIDS)

    def is_meant_by(self, referent: Referent, is_alone: bool, is_told: bool) -> bool:
        if self.referent is None or covers(referent, self.referent):
            return True
        if not is_told and is_alone and referent.noun == self.referent.noun and covers(self.referent, referent):
            return True
        named = self.board.story.signs & SHAPE_WORDS
        is_one_shape = is_alone and len({POLYGONS.get(word, word) for word in named} - FAMILIES) <= 1
        alike = {word for shape in shapes.SHAPES if shape.words & self.words for word in shape.words}
        alike |= set() if is_told else shapes.ANY_SURFACE
        return referent.concepts <= self.words | alike | ANY_FIGURE | (named if is_one_shape else frozenset())

    def kind(self, part: str) -> Kind:
        """Every part is worked in the unit of the first length that is told."""
        told = sorted(self.measures.values(), key=lambda each: each.status != "told")
        side = next(filter(None, (shapes.side_unit(each.kind.unit) for each in told)), "")
        unit = unit_of(shapes.raised(side, power_of(part)))
        kind = Kind(dimension=shapes.DIMENSIONS[power_of(part)], aspect=part)
        return replace(kind, unit=unit.name, singular=unit.name, plural=unit.plural) if unit else kind

    def node(self, part: str) -> int:
        if part.isdigit():
            return self.board.sheet.constant(f"number/{part}", Fraction(part), _NUMBER)
        if part not in self.nodes:
            kind, span = self.kind(part), next(iter(self.measures.values())).span
            self.nodes[part] = self.board.quantity(Amount(kind, labels.part(part, kind), span, "formula"))
        return self.nodes[part]

    def fill(self, part: str, index: int) -> int:
        """Gives a measure its place. One with no unit of its own is in the figure's."""
        sheet, kind, own = self.board.sheet, self.kind(part), self.measures[index].kind
        quantity = sheet.quantities[index]
        if not own.unit or (own.unit == kind.unit):
            label = replace(quantity.label, singular=kind.singular, plural=kind.plural)
            sheet.quantities[index] = replace(quantity, measure=measure_of(kind), label=label)
        node = sheet.convert(index, measure_of(kind))
        if sheet.quantities[node].measure != measure_of(kind):
            raise refuse("unsupported", labels.no_factor(own, kind), quantity.spans[0])
        if self.nodes.setdefault(part, node) != node:
            sheet.identify(node, self.nodes[part])
        return node

    def relate(self, result: int, operands: Sequence[int], weights: Sequence[int], note: str) -> None:
        spans = [each.span for each in self.measures.values()]
        operation: Operation = "sum" if weights else "product"
        self.board.sheet.relate(operation, "formula", "formula", result, operands, spans, weights, (), note)

    def write(self, wanted: frozenset[str]) -> bool:
        """Writes the formulas of the first shape that has a place for each measure, and for the parts `wanted`."""
        parts, signs = wanted | self.parts, self.board.story.signs
        if shows(signs, "resizing") or ("surface area" in parts and shows(signs, "unclosed")):
            return False
        named = [shape for shape in shapes.SHAPES if self._names(shape, parts)]
        is_unnamed = self.words.isdisjoint(SHAPE_WORDS)
        unnamed = [each for each in shapes.SHAPES if is_unnamed and each.unnamed and self._has_what_it_needs(each)]
        for shape in named or unnamed:
            if wanted <= shape.parts and (places := self._places(shape)) is not None:
                self._write_shape(shape, places, wanted, *([] if named else [shape.unnamed]))
                return True
        return parts <= EDGES | {"perimeter", "length"} and self._write_polygon()

    def _names(self, shape: Shape, parts: frozenset[str]) -> bool:
        if shape.words.isdisjoint(self.words):
            return False
        return not shape.needs or (not shape.needs.isdisjoint(self.words) and not shape.only_with.isdisjoint(parts))

    def _has_what_it_needs(self, shape: Shape) -> bool:
        return not shape.only_with.isdisjoint(self.parts) if shape.only_with else EDGES.isdisjoint(self.parts)

    def _places(self, shape: Shape) -> dict[int, str] | None:
        own = {index: each.kind.aspect for index, each in self.measures.items() if each.kind.aspect in shape.parts}
        moved: dict[str, str] = {}
        for index, each in self.measures.items():
            part = each.kind.aspect
            fitting = [place for place, taken in shape.takes.items() if part in taken]
            free = [place for place in fitting if place not in own.values() or len(shape.takes) == 1]
            if index not in own and not (free or part in moved):
                return None
            own.setdefault(index, moved.get(part) or next(iter(free), part))
            if part not in EDGES | {"diagonal"}:
                moved[part] = own[index]
        return own

    def _write_shape(self, shape: Shape, places: dict[int, str], wanted: frozenset[str], *assumed: str) -> None:
        for index, place in places.items():
            self.fill(place, index)
        for index, each in enumerate(self.board.story.amounts):
            if each.kind.aspect == "pi":
                self.nodes["pi"] = index
        spans = [each.span for each in self.measures.values()]
        for operation, result, operands, weights, note in shape.formulas_for({*places.values(), *wanted}):
            if "pi" in operands and "pi" not in self.nodes:
                raise refuse("unsupported", labels.NO_PI, self.board.story.question)
            nodes = [*map(self.node, operands)]
            self.board.sheet.relate(
                operation, "formula", "formula", self.node(result), nodes, spans, weights, assumed, note
            )

    def _write_polygon(self) -> bool:
        """The perimeter is the sum of the sides, where they are all accounted for."""
        board = self.board
        sides = {index: each for index, each in self.measures.items() if each.kind.aspect != "perimeter"}
        count, total, is_regular = self._side_count()
        for index in self.measures.keys() - sides.keys():
            self.fill("perimeter", index)
        alike = [index for index, each in sides.items() if "equal" in each.cues and each.over is None]
        if count is not None and (is_regular or alike == list(sides)):
            for index in sides:
                self.fill("side", index)
            self.relate(self.node("perimeter"), (count, self.node("side")), (), shapes.POLYGON_NOTES["regular"])
            return True
        times = {index: board.stated[each.over] if each.over is not None else 1 for index, each in sides.items()}
        weights = dict.fromkeys(sides, 1)
        missing = total - sum(times.values()) if total else 0
        if len(alike) == 1 and missing > 0:
            weights[alike[0]], missing = int(missing) + 1, 0
        if missing or sum(times.values()) < (2 if alike else 3):
            return False
        terms = [self._side(index, each) for index, each in sides.items()]
        self.relate(self.node("perimeter"), terms, [*weights.values()], shapes.POLYGON_NOTES["listed"])
        return True

    def _side(self, index: int, side: Amount) -> int:
        node = self.fill(str(index), index)
        if side.over is None:
            return node
        together = self.board.sheet.like(node, labels.interim(self.kind("side")))
        self.relate(together, (side.over, node), (), "")
        return together

    def _side_count(self) -> tuple[int | None, Fraction | None, bool]:
        """The quantity that counts the sides, its value, and whether the sides are all equal."""
        board, is_regular = (
            self.board,
            not REGULAR.isdisjoint(self.board.story.signs) or bool(self.words & shapes.EQUAL_SIDED),
        )
        names = [f"{name}/side" for word, name in POLYGONS.items() if word in self.words and constant(f"{name}/side")]
        total = constant(names[0]) if names else None
        for index, each in enumerate(board.story.amounts):
            if each.kind.aspect == "sides" and total in (None, board.stated[index]):
                return index, board.stated[index], is_regular or "equal" in each.cues
        return board.sheet.constant(names[0], total, _NUMBER) if total else None, total, is_regular


def figures_of(board: Board) -> list[Figure]:
    """A measure that names no holder is of the figure last measured."""
    figures: list[Figure] = []
    for index, amount in enumerate(board.story.amounts):
        if is_of_a_figure(amount):
            holder = next(iter(amount.marked("agent", "thing")), None)
            meant = [
                each
                for each in figures
                if holder is None or each.is_meant_by(holder, len(figures) == 1, amount.status == "told")
            ]
            figure = meant[-1] if meant else Figure(board, holder)
            figures = [each for each in figures if each is not figure] + [figure]
            figure.measures[index] = amount
            figure.words |= holder.concepts if holder else frozenset()
    figures = [each for each in figures if any(one.kind.dimension == "length" for one in each.measures.values())]
    if len(figures) == 1:
        figures[0].words |= board.story.signs
    return figures

"""Figures in stories: what goes around one is its perimeter, what covers it its area, and what fills it its volume."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from operator import mod

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Kind
from wordstep.lexicon.meanings import HAVE, NEED, NOUNS
from wordstep.lexicon.shapes import DERIVED, DIMENSIONS, power_of
from wordstep.lexicon.signs import SIGNS, shows
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, measure_of
from wordstep.reader.infer.topics.figures import Figure, figures_of, is_of_a_figure


def formulas(board: Board) -> None:
    story, figures = board.story, figures_of(board)
    if not figures or story.asked is None:
        return
    used = _part_in_use(board, figures[0]) if figures[0].is_evident else ""
    if len(figures) == 2 and (_combined(board, figures, story.asked) or _tiled(board, figures, story.asked)):
        written = figures
    elif used or any(figure.parts & DERIVED for figure in figures):
        written = [each for each in figures if each.write(frozenset({used} - {""}))]
    else:
        return
    _check_written(board, [each for each in figures if each not in written])
    board.lots = [lot for lot in board.lots if all(lot.node not in figure.measures for figure in written)]
    board.settled.update(*(figure.measures for figure in figures))
    _settle_units(board, figures[0])
    if used and len(written) == len(figures) == 1:
        _use(board, figures[0], used, story.amounts[story.asked])


def _check_written(board: Board, unwritten: Sequence[Figure]) -> None:
    """Where measures are given and no formula takes them, the text is not to blame."""
    if any(board.story.asked in each.measures and len(each.measures) > 2 for each in unwritten):
        raise refuse("unsupported", labels.NO_FORMULA, board.story.question)


def _settle_units(board: Board, figure: Figure) -> None:
    """The difference of two areas is in the figures' unit, though the text never names it."""
    for index, amount in enumerate(board.story.amounts):
        if amount.status == "bare" and amount.kind.aspect in DERIVED and not amount.kind.unit:
            kind, quantity = figure.kind(amount.kind.aspect), board.sheet.quantities[index]
            label = replace(quantity.label, singular=kind.singular, plural=kind.plural)
            board.sheet.quantities[index] = replace(quantity, measure=measure_of(kind), label=label)


def _part_in_use(board: Board, figure: Figure) -> str:
    """The one of perimeter, area and volume that the story's other amounts are about."""
    others = [each for each in board.story.amounts if each.status != "bare" and not is_of_a_figure(each)]
    dimensions = {kind.dimension for each in others for kind in (each.kind, *each.unders)}
    if "volume" in dimensions and (figure.is_solid or "area" not in dimensions):
        return "volume"
    if "area" in dimensions:
        return "surface area" if figure.is_solid and not shows(board.story.signs, "faces") else "area"
    if "length" not in dimensions or not shows(board.story.signs, "boundary"):
        return ""
    if shows(board.story.signs, "side") and "side" not in figure.parts and len(figure.parts) > 1:
        raise refuse("unsupported", labels.SOME_SIDES, board.story.question)
    return "perimeter"


def _combined(board: Board, figures: Sequence[Figure], asked: int) -> bool:
    """The total area of two figures, or what one leaves of the other."""
    wanted, sheet = board.story.amounts[asked], board.sheet
    is_rest = "left" in wanted.cues
    if wanted.kind.dimension != "area" or not (is_rest or ("total" in wanted.cues and not wanted.marks)):
        return False
    for figure in figures:
        figure.measures.pop(asked, None)
    if not all(figure.measures and figure.write(frozenset({"area"})) for figure in figures):
        return False
    kind = wanted.kind if wanted.kind.unit else figures[0].kind("area")
    total = board.quantity(replace(wanted, kind=kind, label=(labels.remaining if is_rest else labels.total)(kind)))
    areas = [sheet.convert(figure.node("area"), measure_of(kind)) for figure in figures]
    sheet.relate(
        "distance" if is_rest else "sum", "parts", "sum", total, areas, [wanted.span], () if is_rest else (1, 1)
    )
    sheet.identify(asked, total)
    board.settled.add(asked)
    return True


def _tiled(board: Board, figures: Sequence[Figure], asked: int) -> bool:
    """How many of one figure make up another, where they fit with no gaps."""
    wanted, sheet = board.story.amounts[asked], board.sheet
    tile, whole = sorted(figures, key=lambda each: wanted.kind.noun not in each.words)
    part = "volume" if whole.is_solid else "area"
    if wanted.kind.noun not in tile.words or not all(each.write(frozenset({part})) for each in figures):
        return False
    tile_sides, sides = (_sides(board, each, power_of(part), whole.kind("side")) for each in (tile, whole))
    if tile_sides and sides and any(not any(map(mod, sides, turned)) for turned in permutations(tile_sides)):
        size = sheet.convert(tile.node(part), measure_of(whole.kind(part)))
        sheet.relate("product", "sharing", "formula", whole.node(part), (size, asked), [wanted.span])
    board.settled.add(asked)
    return True


def _sides(board: Board, figure: Figure, count: int, unit: Kind) -> list[Fraction]:
    names = ["side"] * count if "side" in figure.nodes else ["length", "width", "height"][:count]
    nodes = [board.sheet.convert(figure.node(name), measure_of(unit)) for name in names]
    values = board.sheet.values()
    sides = [value for node in nodes if (value := values.get(board.sheet.leader(node)))]
    return sides if len(sides) == count else []


def _use(board: Board, figure: Figure, part: str, asked: Amount) -> None:
    """The part is what the story needs, or else is what the story used for it."""
    node, sheet = figure.node(part), board.sheet
    alike = [lot for lot in board.lots if lot.amount.kind.dimension == DIMENSIONS[power_of(part)]]
    if is_of_a_figure(asked) and asked.kind.aspect != part:
        if len(alike) == 1 and not alike[0].amount.per:
            sheet.identify(node, sheet.convert(alike[0].node, sheet.quantities[node].measure))
        return
    kinds = [asked.kind, *(lot.amount.kind for lot in board.lots)]
    rounds = tuple(kind for kind in kinds if kind.noun in NOUNS["occasion"] | SIGNS["boundary"])[:1]
    kind = replace(figure.kind(part), aspect="")
    span = sheet.quantities[node].spans[0]
    amount = Amount(kind, sheet.quantities[node].label, span, "formula", verb=NEED, mode="needed", per=rounds)
    if "left" in asked.cues and asked.mode == "actual":
        amount = replace(amount, verb=HAVE, mode="actual")
    board.lots.append(Lot(amount, node, frozenset({node})))


def is_settled(board: Board, index: int, amount: Amount) -> bool:
    """A measure of a figure is found by a formula, or not at all."""
    return index in board.settled

"""Whether there is enough: the lots of one kind fall into what there is and what is called for."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.statements import Amount
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, measure_of
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import LIKELY, closeness, concepts, covers


def supply_or_demand(board: Board, index: int, amount: Amount) -> bool:
    if amount.rule not in ("supply", "demand"):
        return False
    supply, demand = (board.story.amounts[each] for each in board.story.wanted)
    sides = _sides(board, supply, demand)
    if sides is not None:
        kind, sheet = sides[0][0].amount.kind, board.sheet
        lots, name = (sides[0], labels.SUPPLY) if amount is supply else (sides[1], labels.DEMAND)
        if len(lots) == 1:
            sheet.identify(index, sheet.convert(lots[0].node, measure_of(kind)))
        else:
            sheet.quantities[index] = replace(
                sheet.quantities[index], measure=measure_of(kind), label=labels.named(name, kind), domain="amount"
            )
            sheet.total(index, [(1, lot.node) for lot in lots], "parts", "sum", ("listed_parts",))
    return True


def _sides(board: Board, supply: Amount, demand: Amount) -> tuple[list[Lot], list[Lot]] | None:
    lots = outermost([lot for lot in board.lots if "weak" not in lot.amount.cues and lot.amount.status == "told"])
    lots = [lot for lot in lots if not lot.amount.per]
    rows = [
        [each for each in lots if closeness(board.lexicon, each.amount.kind, lot.amount.kind) <= LIKELY] for lot in lots
    ]
    alike = max(rows, key=len, default=[])
    if len(alike) < 2:
        # "Enough chairs for the guests" is one for each.
        own = [
            lot for lot in lots if supply.kind.noun and closeness(board.lexicon, lot.amount.kind, supply.kind) <= LIKELY
        ]
        is_pair = len(own) == 1 and len(lots) == 2 and all(lot.amount.kind.dimension == "count" for lot in lots)
        return (own, [lot for lot in lots if lot not in own]) if is_pair else None
    had = [lot for lot in alike if not lot.sources.isdisjoint(supply.whole)]
    had = had or [lot for lot in alike if not _is_called_for(board, lot)]
    if len(had) == len(alike):
        had = [lot for lot in had if "able" in lot.amount.cues] or [lot for lot in had if _is_held(supply, lot)]
    called = _those_named(demand, [lot for lot in alike if lot not in had])
    had = [lot for lot in had if _is_held(supply, lot)] or had
    return (had, called) if had and called else None


def _is_called_for(board: Board, lot: Lot) -> bool:
    amount, amounts = lot.amount, board.story.amounts
    is_asked_about = any(each < len(amounts) and amounts[each].event == board.story.events for each in lot.sources)
    return is_asked_about or amount.mode != "actual" or amount.effect in ("price", "loses", "removes", "puts")


def _is_held(supply: Amount, lot: Lot) -> bool:
    holders = [*lot.amount.marked("agent", "place"), *filter(None, [lot.amount.flow.gainer])]
    return any(covers(mark.referent, holder) for mark in supply.marks for holder in holders)


def _those_named(demand: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """Of several prices, only those of the things that the question names count."""
    named = demand.marks[0].referent.concepts
    prices = [lot for lot in lots if lot.amount.effect == "price"]
    shared = frozenset.intersection(*(concepts(lot.amount) for lot in prices)) if prices else frozenset()
    others = [lot for lot in prices if named.isdisjoint(concepts(lot.amount) - shared)]
    return [lot for lot in lots if lot not in others or len(others) == len(prices)]

"""Whether there is enough: the lots of one kind fall into what there is and what is called for."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Kind
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, measure_of
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import LIKELY, closeness, concepts, covers

Sides = tuple[list[Lot], list[Lot]]


def supply_or_demand(board: Board, index: int, amount: Amount) -> None:
    supply, demand = (board.story.amounts[each] for each in board.story.wanted)
    lots = outermost([lot for lot in board.lots if "weak" not in lot.amount.cues])
    stuff = supply.kind.stuff or supply.kind.noun
    is_told = any(lot.amount.kind.stuff == stuff != "" for lot in lots)
    lots = [lot for lot in lots if not lot.amount.per and (not is_told or lot.amount.kind.stuff in ("", stuff))]
    kind = max((lot.amount.kind for lot in lots), key=lambda each: len(_of(board, each, lots)), default=supply.kind)
    alike = _of(board, kind, lots)
    had, called = _sides(board, supply, demand, alike) if len(alike) > 1 else _one_for_each(board, supply, lots)
    if not (had and called):
        raise refuse("unsupported", labels.NO_SIDES, amount.span)
    _write(board, index, kind, *((had, labels.SUPPLY) if amount is supply else (called, labels.DEMAND)))


def _of(board: Board, kind: Kind, lots: Sequence[Lot]) -> list[Lot]:
    """A coin is money, but money is not so many coins."""
    fitting = [lot for lot in lots if closeness(board.lexicon, lot.amount.kind, kind) <= LIKELY]
    return [lot for lot in fitting if kind.dimension != "count" or lot.amount.kind.dimension == "count"]


def _write(board: Board, index: int, kind: Kind, lots: Sequence[Lot], name: str) -> None:
    sheet, measure = board.sheet, measure_of(kind)
    if len(lots) == 1:
        sheet.identify(index, sheet.convert(lots[0].node, measure))
        return
    label = labels.named(name, kind)
    sheet.quantities[index] = replace(sheet.quantities[index], measure=measure, label=label, domain="amount")
    sheet.total(index, [(1, lot.node) for lot in lots], "parts", "sum", ("listed_parts",))


def _one_for_each(board: Board, supply: Amount, lots: Sequence[Lot]) -> Sides:
    """Enough chairs for the guests is one for each."""
    own = _of(board, supply.kind, lots) if supply.kind.noun else []
    is_pair = len(lots) == 2 and all(lot.amount.kind.dimension == "count" for lot in lots)
    return (own, [lot for lot in lots if lot not in own]) if is_pair else ([], [])


def _sides(board: Board, supply: Amount, demand: Amount, lots: Sequence[Lot]) -> Sides:
    """What there is goes by the first test that parts the lots."""
    named = demand.marks[0].referent.concepts - {supply.kind.noun}
    tests: tuple[Callable[[Lot], bool], ...] = (
        lambda lot: not lot.sources.isdisjoint(supply.whole),
        lambda lot: lot.amount.mode == "actual" and len({each.amount.verb for each in lots}) == 1,
        lambda lot: not _is_called_for(board, supply, lot),
        lambda lot: "able" in lot.amount.cues,
        lambda lot: _is_held(supply, lot),
        lambda lot: len(lot.sources) > 1 or lot.amount.kind.noun not in named,
    )
    had = next((kept for test in tests if 0 < len(kept := [*filter(test, lots)]) < len(lots)), [])
    called = _those_named(demand, [lot for lot in lots if lot not in had])
    return [lot for lot in had if _is_held(supply, lot)] or had, called


def _is_called_for(board: Board, supply: Amount, lot: Lot) -> bool:
    amount, amounts = lot.amount, board.story.amounts
    is_asked_about = any(each < len(amounts) and amounts[each].event == board.story.events for each in lot.sources)
    is_received = any(amount.flow.gainer and covers(each, amount.flow.gainer) for each in supply.marked("agent"))
    is_spent = amount.effect in ("price", "loses", "removes", "puts") and not is_received
    return is_asked_about or amount.mode != "actual" or is_spent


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

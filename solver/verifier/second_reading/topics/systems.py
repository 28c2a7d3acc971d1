"""Two unknowns and two totals: tickets, coins, legs and heads, mixtures, and two purchases of the same goods."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.lexicon.units import constant, unit_of
from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, number


class _Sort(NamedTuple):
    words: frozenset[str]
    each: Term


def systems(sheet: Sheet) -> Answer | None:
    asked = sheet.story.asked
    told = [lot for lot in sheet.lots if lot.term.used and not lot.has("implied")]
    if asked is None or asked.lot.relation or any(lot.relation and lot.relation.how != "rest" for lot in sheet.lots):
        return None
    return _two_purchases(sheet, asked.lot, told) if len(told) == 6 else _two_sorts(sheet, asked.lot, told)


def _names(lot: Lot) -> frozenset[str]:
    return lot.labels.words.union({lot.kind.noun}, *(per.sorts | {per.kind.noun} for per in lot.per))


def _meant(want: Lot, sorts: list[frozenset[str]]) -> int | None:
    """Which of two sorts the question names."""
    hits = [index for index in (0, 1) if (sorts[index] - sorts[1 - index]) & (_names(want) | want.cues)]
    return hits[0] if len(hits) == 1 else None


def _two_purchases(sheet: Sheet, want: Lot, told: list[Lot]) -> Answer | None:
    bills = [lot for lot in told if lot.kind.dimension == "money" and not lot.is_rate]
    rows = [[lot for lot in told if lot.clause == bill.clause and not lot.kind.dimension] for bill in bills]
    if len(bills) != 2 or any(len(row) != 2 for row in rows):
        return None
    sorts = [lot.labels.slot("sort") | {lot.kind.noun} for lot in rows[0]]
    index = _meant(want, sorts)
    if index is None:
        return None
    each = [sheet.equations.unknown(), sheet.equations.unknown()]
    for bill, row in zip(bills, rows, strict=True):
        first, second = row if row[0].labels.slot("sort") | {row[0].kind.noun} != sorts[1] else row[::-1]
        sheet.equations.equate(
            first.term * each[0] + second.term * each[1], converted(bill.term, bill.kind, bills[0].kind)
        )
    return measure(each[index], bills[0].kind)


def _known_sorts(sheet: Sheet, kind: Kind) -> list[_Sort]:
    """The things of the story that everyone knows the worth or the legs of."""
    sorts = []
    for noun in sheet.story.mentions:
        unit = unit_of(noun)
        each = constant(f"{noun}/{kind.noun}") if noun != kind.noun and (not unit or unit.coin) else None
        if each is not None:
            sorts.append(_Sort(frozenset({noun}), number(each)))
    return sorts


def _two_sorts(sheet: Sheet, want: Lot, told: list[Lot]) -> Answer | None:
    if len(told) not in (2, 4) or want.kind.dimension == "money":
        return None
    for whole in sorted((lot for lot in told if not lot.is_rate), key=lambda lot: -lot.term.value):
        rates = [
            lot for lot in told if lot is not whole and sheet.fits(lot.kind, whole.kind) and (lot.per or lot.is_state)
        ]
        sorts = [_Sort(_names(lot), converted(lot.term, lot.kind, whole.kind)) for lot in rates]
        sorts = sorts or _known_sorts(sheet, whole.kind)
        counts = [lot for lot in told if not sheet.fits(lot.kind, whole.kind) and not lot.is_rate]
        if len(sorts) == 2 and len(counts) == 1 and len(rates) + 2 == len(told):
            return _solve(sheet, want, sorts, counts[0], whole)
    return None


def _solve(sheet: Sheet, want: Lot, sorts: list[_Sort], count: Lot, whole: Lot) -> Answer | None:
    names = [sort.words for sort in sorts]
    index = _meant(want, names)
    if index is None or _meant(count, names) is not None:
        return None
    own = sheet.equations.unknown()
    sheet.equations.equate(sorts[index].each * own + sorts[1 - index].each * (count.term - own), whole.term)
    value = sheet.value(own)
    if value is None or value > count.term.value:
        raise Stuck
    return measure(own, count.kind)

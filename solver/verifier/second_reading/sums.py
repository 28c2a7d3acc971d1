"""The amount that a description names, as a licensed sum of lots."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import ANYHOW, CERTAINLY, POSSIBLY
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import by_deed, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import holder_of, level
from wordstep.solver.verifier.second_reading.terms import Term, total


def gather(sheet: Sheet, want: Lot) -> list[Lot]:
    """The lots of the wanted kind, taken as strictly as the story allows."""
    kinds = {lot.kind for lot in sheet.lots if not lot.has("implied", "vague", "asked")}
    options: list[tuple[int, int]] = []
    seen = 0
    for looseness in (CERTAINLY, POSSIBLY, ANYHOW):
        count = sum(sheet.fits(kind, want.kind, looseness) for kind in kinds)
        if count > seen or (looseness == CERTAINLY and not count):
            is_named = any(kind.noun == want.kind.noun for kind in kinds)
            options.append((looseness, (0, 3, 5)[looseness] if is_named else (0, 0, 2 + bool(seen))[looseness]))
        seen = count
    lots = lots_of(sheet, want.kind, sheet.choose(("looseness", want.id), options))
    told = [lot for lot in lots if not lot.has("implied")]
    implied = [
        lot for lot in lots if lot.has("implied") and sheet.fits(lot.kind, want.kind) and not lot.has("question")
    ]
    if told and implied and sheet.allow(("implied", want.id), 1) != _adds_one(implied):
        told = sorted([*told, *implied], key=lambda lot: (lot.at, lot.id))
    return _without_preambles(told or implied)


def _adds_one(implied: list[Lot]) -> bool:
    return all(lot.has("as object") and (lot.kind.dimension or lot.act not in ("", "have", "act")) for lot in implied)


def _without_preambles(lots: list[Lot]) -> list[Lot]:
    """ "She picked some figs. She picked 4 on Monday": a vague amount that numbers then spell out."""
    if not lots or not lots[0].has("vague") or len(lots) == 1:
        return lots
    first, second = lots[:2]
    is_spelled_out = (second.verb == first.verb and not second.has("more", "left", "now")) or not first.is_state
    return _without_preambles(lots[1:]) if is_spelled_out and not second.has("left", "now", "total") else lots


def amount(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    if not lots:
        raise Stuck
    if want.is_state or want.has("left", "rest"):
        is_bare = not want.has("left", "rest", "now", "still", "end")
        if not (is_bare and sheet.allow(("plain", want.id), 1 if want.verb == "be" else 3)):
            return _held(sheet, want, lots)
        want = replace(want, verb="")
    return plain_sum(sheet, want, lots)


def plain_sum(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    lots, strain = narrow(sheet, lots, want, ("sort",))
    lots, more_strain = by_deed(sheet, lots, want)
    lots, last_strain = narrow(sheet, lots, replace(want, labels=want.labels.without("sort")))
    sheet.charge(strain + more_strain + last_strain)
    if not lots:
        raise Stuck
    return total(lot.term for lot in disjoint(sheet, lots, want))


def disjoint(sheet: Sheet, lots: list[Lot], want: Lot) -> list[Lot]:
    """Leaves out a whole's parts, when the whole is there."""
    wholes = [lot for lot in lots if not lot.has("part", "rest")]
    if wholes and wholes[0] is lots[0] and any(lot.verb != lots[0].verb or lot.is_state for lot in lots):
        lots = wholes
    totals = [lot for lot in lots if lot.has("total") and not lot.has("derived")]
    if totals and len(totals) < len(lots) and not sheet.allow(("add to total", want.id), 1 + totals[0].is_state * 2):
        return totals
    return lots


def _held(sheet: Sheet, want: Lot, lots: list[Lot]) -> Term:
    lots = relevant(sheet, want, lots)
    if want.has("start"):
        lots = [lot for lot in lots if lot.is_state and lot.has("start")] or _opening(lots)
    stock = level(sheet, lots, want)
    if stock.term is None:
        raise Stuck
    who = want.labels.slot("who")
    if sheet.is_person(who) and not holder_of(sheet, lots, want):
        sheet.charge(3 if any(sheet.is_person(lot.labels.slot("who")) for lot in lots) else 0)
    if want.has("not"):
        sheet.charge(0 if all(lot.has("not") for lot in lots) else 5)
    if want.has("left") and len(lots) > 1 and stock.term.op == "sum":
        sheet.charge(0 if any(term.op == "minus" for term in stock.term.args) else 3)
    return stock.term


def _opening(lots: list[Lot]) -> list[Lot]:
    if not lots or lots[0].has("now", "left") or (not lots[0].is_state and any(lot.is_state for lot in lots)):
        raise Stuck
    return [lot for lot in lots if lot.clause == lots[0].clause]


def relevant(sheet: Sheet, want: Lot, lots: list[Lot]) -> list[Lot]:
    """The lots that may bear on a stock: none of another sort, and no state of another place or time."""
    wanted = want.labels
    lots = [lot for lot in lots if not lot.labels.clashes("sort", wanted)] or _charged(sheet, lots, 3)
    for slot in ("sort", "place", "when", "for"):
        if slot not in wanted.facets:
            continue
        hits = [lot for lot in lots if lot.labels.says(wanted.facets[slot])]
        if slot == "sort" and not hits and any(lot.has("part") or "sort" in lot.labels.facets for lot in lots):
            sheet.charge(2)
        if hits and len(hits) < len(lots):
            lots = _beside(sheet, want, slot, hits, lots)
        elif not hits and slot != "for" and any(lot.is_state and lot.labels.clashes(slot, wanted) for lot in lots):
            sheet.charge(1)
    return lots


def _beside(sheet: Sheet, want: Lot, slot: str, hits: list[Lot], lots: list[Lot]) -> list[Lot]:
    """The lots that say the wanted word, and the changes that may be to them."""
    named = {id(lot) for lot in hits}
    if slot != "sort" and sheet.allow(("anywhere", want.id, slot), 2):
        return lots
    if slot != "sort" and not any(lot.is_state for lot in hits):
        return lots if want.has("left", "now") or not sheet.allow(("only there", want.id), 0) else hits
    return [
        lot
        for lot in lots
        if id(lot) in named
        or (lot.at >= hits[0].at and (not lot.is_state or lot.has("now", "left")) and not hits[0].has("part"))
        or (slot != "sort" and lot.is_state and not lot.labels.clashes(slot, want.labels))
    ]


def _charged(sheet: Sheet, lots: list[Lot], strain: int) -> list[Lot]:
    sheet.charge(strain)
    return lots

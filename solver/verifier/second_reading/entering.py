"""Enters the story's lots on a sheet. Two amounts of one clause may enter as a rate, or as equal shares."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per, is_one_list
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ZERO


def enter_lots(sheet: Sheet) -> None:
    sheet.spend(len(sheet.story.lots))
    clauses: dict[int, list[Lot]] = {}
    for lot in sheet.story.lots:
        if lot.other_kinds:
            options = [(lot.kind, 0), *((kind, 2) for kind in lot.other_kinds)]
            lot = replace(lot, kind=sheet.choose(("noun", lot.id), options))
        if lot.shift is not ZERO and lot.value:
            lot = replace(lot, value=lot.value - lot.shift)
        clauses.setdefault(lot.clause, []).append(lot)
    for lots in _breaths(list(clauses.values())):
        for lot in _paired(sheet, lots):
            sheet.add(lot)


def _breaths(clauses: list[list[Lot]]) -> list[list[Lot]]:
    """Each clause's lots; but two clauses of a sentence that have an amount each are taken together."""
    found: list[list[Lot]] = []
    for lots in clauses:
        last = found[-1] if found else []
        if len(last) == len(lots) == 1 and last[0].sentence == lots[0].sentence and _loose_pair(last + lots):
            last += lots
        else:
            found.append(list(lots))
    return found


def _loose_pair(lots: list[Lot]) -> list[Lot]:
    """The two amounts of a clause, if it has just two that are in no list and no rate."""
    counted = {per.count for lot in lots for per in lot.per}
    loose = [lot for lot in lots if lot.value and not (lot.has("implied", "whole") or lot.is_rate or lot.id in counted)]
    if len(loose) != 2 or loose[0].kind[:2] == loose[1].kind[:2] or loose[0].has("question"):
        return []
    return [] if is_one_list(*loose) or loose[1].has("as including") or loose[1].marks >= {"as with", "size"} else loose


def _is_a_proportion(sheet: Sheet, first: Lot, second: Lot) -> bool:
    """Whether the question gives a new amount of one of the two, and asks for something else."""
    asked = sheet.story.asked
    given = {lot.kind[:2] for lot in sheet.story.lots if lot.has("question") and not lot.has("definite")}
    return bool(asked and {first.kind[:2], second.kind[:2]} & given and asked.lot.kind[:2] not in given)


def _paired(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    """Two amounts of one clause may be a rate: "6 miles in 2 hours", "3 pens for $6", "4 boxes with 6 pens"."""
    pair = _loose_pair(lots) if len(lots) > 1 else []
    if not pair:
        return lots
    first, second = pair
    if dealt := _dealt_out(sheet, first, second):
        return [*(lot for lot in lots if lot not in pair), *dealt]
    each = 1 if _may_be_in_each(first, second) and not _is_of_a_thing_between(first, second, lots) else 3
    far = int(first.clause != second.clause)
    ways = (
        ("apart", 2 * (_is_a_proportion(sheet, first, second) or _is_filled(sheet, first, second))),
        ("forward", 1 + far + (second.has("covering") and first.has("as subject"))),
        ("backward", 2),
        ("each", each + far),
    )
    way = sheet.choose(("pair", first.kind[:2], second.kind[:2], first.verb), ways)
    sheet.rated = sheet.rated or way != "apart"
    if way == "apart":
        if each == 3 and not far and not first.has("part", "rest"):
            sheet.partners.append(first.term.used | second.term.used)
        return lots
    return [*(lot for lot in lots if lot is not first and lot is not second), *_as_a_rate(first, second, way)]


def _may_be_in_each(first: Lot, second: Lot) -> bool:
    """ "4 boxes with 6 pens", "8 of the rooms have 2 beds"."""
    if second.has("as with", "as at", "as of") and not first.kind.dimension:
        return not second.has("total") or second.has("as at")
    return first.marks >= {"part", "as subject"} and second.is_state and not second.has("total")


def _is_of_a_thing_between(first: Lot, second: Lot, lots: list[Lot]) -> bool:
    """In "3 boys share a room with 2 windows" it is the room that has them."""
    return first.has("as subject") and any(lot.has("implied") and first.id < lot.id < second.id for lot in lots)


def _as_a_rate(first: Lot, second: Lot, way: str) -> list[Lot]:
    if way == "each":
        return [first, replace(second, per=(Per(first.kind, count=first.id),))]
    top, bottom = (second, first) if (way == "forward") == (second.kind.dimension == "money") else (first, second)
    per = Per(bottom.kind, bottom.labels.slot("sort"), bottom.term)
    return [replace(top, per=(per,), marks=top.marks - {"total"} | {"paired"})]


def _dealt_out(sheet: Sheet, first: Lot, second: Lot) -> list[Lot]:
    """After "4 girls shared 20 figs equally", each has a share, which later deeds of one or of each may change."""
    groups, things = (first, second) if first.has("as subject") else (second, first)
    asked = sheet.story.asked
    later = [lot for lot in sheet.story.lots if lot.kind[:2] == things.kind[:2] and lot.clause > things.clause]
    if not (asked and later and asked.lot.is_state and _is_even(things)) or asked.lot.has("total", "of several"):
        return []
    share = replace(things, value=things.term / groups.term, verb="have", act="have", marks=frozenset())
    if asked.lot.per:
        sheet.excuse(lot for lot in later if not lot.per and not lot.labels.clashes("who", things.labels))
        return [groups, replace(share, per=(Per(groups.kind, count=groups.id),), labels=Labels())]
    is_a_sharer = groups is first and sheet.is_person(asked.lot.labels.slot("who"))
    return [replace(share, labels=asked.lot.labels.only("who"))] if is_a_sharer else []


def _is_even(lot: Lot) -> bool:
    return lot.act == "share" or not lot.cues.isdisjoint(("equally", "evenly"))


def _is_filled(sheet: Sheet, first: Lot, second: Lot) -> bool:
    """ "5 boxes with 8 cards", where the story has other such boxes with so many in each."""
    is_a_holder = any(per.kind == first.kind and lot.kind == second.kind for lot in sheet.story.lots for per in lot.per)
    return is_a_holder and second.has("as with") and not second.has("total")

"""Enters the story's lots on a sheet, and turns its comparisons and shares into equations."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per, is_one_list
from wordstep.solver.verifier.second_reading.matching import clash
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.standards import standard_of, telling_words
from wordstep.solver.verifier.second_reading.terms import ZERO
from wordstep.solver.verifier.second_reading.wholes import whole_of

_MOMENTS = frozenset({"total", "left", "now"})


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
    return [] if is_one_list(*loose) or loose[1].has("as including") else loose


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
    each = 1 if second.has("as with", "as at", "as of") and not first.kind.dimension else 3
    each = 1 if first.has("part") and first.has("as subject") and second.is_state and not second.has("total") else each
    far = int(first.clause != second.clause)
    ways = (
        ("apart", 2 * (_is_a_proportion(sheet, first, second) or _is_filled(sheet, first, second))),
        ("forward", 1 + far + (second.has("covering") and first.has("as subject"))),
        ("backward", 2),
        ("each", each + far),
    )
    way = sheet.choose(("pair", first.kind[:2], second.kind[:2], first.verb), ways)
    if way != "apart" and sheet.rated and not sheet.prefer(("pair too", first.id), True, 1):
        way = "apart"
    sheet.rated = sheet.rated or way != "apart"
    others = [lot for lot in lots if lot is not first and lot is not second]
    if way == "apart":
        if each == 3 and not far and not first.has("part", "rest"):
            sheet.partners.append(first.term.used | second.term.used)
        return lots
    if way == "each":
        return [*others, first, replace(second, per=(Per(first.kind, count=first.id),))]
    top, bottom = (second, first) if (way == "forward") == (second.kind.dimension == "money") else (first, second)
    per = Per(bottom.kind, bottom.labels.slot("sort"), bottom.term)
    return [*others, replace(top, per=(per,), marks=top.marks - {"total"} | {"paired"})]


def relate(sheet: Sheet) -> None:
    related = [lot for lot in sheet.lots if lot.relation and not sheet.is_related]
    sheet.is_related = True
    for lot in related:
        _merge_twin(sheet, lot)
    for lot in related:
        relation = lot.relation
        assert relation is not None
        base = (standard_of if relation.how == "compare" else whole_of)(sheet, lot, relation)
        sheet.equations.equate(lot.term + lot.shift, relation.factor * base + relation.offset)
        if relation.how == "rest" or (relation.how == "share" and lot.is_state):
            sheet.parts.append((lot.term, base))


def _is_described_alike(other: Lot, lot: Lot) -> bool:
    """Whether it has the words that tell the lot from its standard, and none against them."""
    if clash(other, lot, ("sort", "who", "when", "hour", "place", "to", "for", "doing", "aspect")):
        return False
    if any(len(other.labels.facets.get(slot, ())) > 1 for slot in ("who", "sort")):
        return False
    base = lot.relation.base if lot.relation else None
    own = lot.names - base.names if base else frozenset()
    if len(telling_words(lot) & other.names) > (len(own & other.names) if other.has("vague") else 0):
        return False
    if lot.is_compared and own:
        return bool(own & other.names)
    named = [lot.labels.facets[slot] for slot in ("who", "sort", "when", "aspect") if slot in lot.labels.facets]
    return all(map(other.labels.says, named))


def _merge_twin(sheet: Sheet, lot: Lot) -> None:
    """An amount that is compared and also told is one amount."""
    assert lot.relation is not None
    others = sheet.around(lot, lot.labels.slot("who"))
    twins = [other for other in others if other.id < lot.id and not other.has("implied", "vague")][-1:]
    if not (lot.has("restates") and twins):
        twins = [
            other for other in others if _is_twin(sheet, other, lot) and not _is_changed_between(others, other, lot)
        ]
        is_compared = lot.is_compared and bool(telling_words(lot))
        is_described = bool(lot.labels.slot("sort") - lot.relation.focus) and lot.is_state
        if (
            not twins
            or lot.relation.how == "rest"
            or not (is_compared or is_described)
            or sheet.allow(("no twin", lot.id), 2 + is_compared)
        ):
            return
    sheet.twins[lot.id] = twins[0]
    sheet.update(twins[0].marked("compared") if lot.is_compared else twins[0])
    sheet.equations.equate(lot.term, converted(twins[0].term, twins[0].kind, lot.kind))
    sheet.remove(lot)


def _is_twin(sheet: Sheet, other: Lot, lot: Lot) -> bool:
    if other.has("implied") or (other.relation and (other.id > lot.id or not lot.is_state)):
        return False
    is_same_deed = other.act == lot.act or "be" in (other.verb, lot.verb)
    if not is_same_deed or not (sheet.fits(other.kind, lot.kind) and sheet.fits(lot.kind, other.kind)):
        return False
    return other.marks & _MOMENTS == lot.marks & _MOMENTS and _is_described_alike(other, lot)


def _is_changed_between(lots: list[Lot], earlier: Lot, lot: Lot) -> bool:
    if not lot.is_state or earlier.id > lot.id:
        return False
    changes = (each for each in lots if each.kind == lot.kind and not each.is_state and not each.has("implied"))
    return any(earlier.order < each.order < lot.order and not clash(each, lot) for each in changes)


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

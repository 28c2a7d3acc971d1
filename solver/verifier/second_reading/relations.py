"""Turns the comparisons and shares of a sheet into equations."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.standards import standard_of, telling_words
from wordstep.solver.verifier.second_reading.wholes import whole_of

_MOMENTS = frozenset({"total", "left", "now"})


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

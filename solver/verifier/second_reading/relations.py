"""Enters the story's lots on a sheet, and turns its comparisons and shares into equations."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import POSSIBLY, factor
from wordstep.solver.verifier.second_reading.lots import Lot, Per, Relation
from wordstep.solver.verifier.second_reading.matching import by_deed, clash, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import amount
from wordstep.solver.verifier.second_reading.terms import ZERO, Term, scaled, total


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
    for lots in clauses.values():
        for lot in _paired(sheet, lots):
            sheet.add(lot)


def _paired(sheet: Sheet, lots: list[Lot]) -> list[Lot]:
    """Two amounts of one clause may be a rate: "6 miles in 2 hours", "3 pens for $6", "4 boxes with 6 pens"."""
    loose = [lot for lot in lots if not lot.has("implied", "vague", "whole") and not any(not p.soft for p in lot.per)]
    counted = {per.count for lot in lots for per in lot.per}
    loose = [lot for lot in loose if lot.id not in counted and lot.value]
    if len(loose) != 2 or loose[0].kind[:2] == loose[1].kind[:2] or loose[0].has("question"):
        return lots
    first, second = loose
    if {mark for mark in first.marks if mark.startswith("as ")} <= second.marks and first.verb == second.verb:
        return lots
    each = 1 if second.has("as with", "as at", "as of") or first.has("as subject") else 3
    way = sheet.choose(("pair", first.id), (("apart", 0), ("forward", 1), ("backward", 2), ("each", each)))
    others = [lot for lot in lots if lot is not first and lot is not second]
    if way == "apart":
        if second.kind.dimension == "money" and second.has("as for"):
            sheet.excused |= first.term.used
        return lots
    if way == "each":
        return [*others, first, replace(second, per=(Per(first.kind, count=first.id),))]
    top, bottom = (second, first) if (way == "forward") == (second.kind.dimension == "money") else (first, second)
    return [*others, replace(top, per=(Per(bottom.kind, bottom.labels.slot("sort"), bottom.term),))]


def relate(sheet: Sheet) -> None:
    related = [lot for lot in sheet.lots if lot.relation]
    for lot in related:
        _merge_twin(sheet, lot)
    for lot in related:
        relation = lot.relation
        assert relation is not None
        base = (_standard if relation.how == "compare" else _whole)(sheet, lot, relation)
        sheet.equations.equate(lot.term + lot.shift, relation.factor * base + relation.offset)


def _merge_twin(sheet: Sheet, lot: Lot) -> None:
    """An amount that is compared and also told is one amount."""
    twins = [other for other in sheet.lots if other.id != lot.id and _is_twin(sheet, other, lot)]
    sheet.spend(len(sheet.lots))
    twins = [other for other in twins if not other.relation or (other.id < lot.id and lot.is_state)]
    if not twins or (lot.relation and lot.relation.how == "rest"):
        return
    is_compared = bool(lot.relation and lot.relation.how == "compare" and lot.relation.base)
    is_described = twins[0].labels.slot("sort") != (lot.relation.focus if lot.relation else None) and bool(
        lot.labels.slot("sort")
    )
    likely = is_compared or (is_described and lot.is_state)
    if sheet.choose(("twin", lot.id), ((True, 0 if likely else 3), (False, 2 if likely else 0))):
        sheet.equations.equate(lot.term, scaled(twins[0].term, factor(twins[0].kind, lot.kind) or ZERO.value + 1))
        sheet.remove(lot)


def _is_twin(sheet: Sheet, other: Lot, lot: Lot) -> bool:
    if other.has("implied") or not sheet.fits(other.kind, lot.kind) or not sheet.fits(lot.kind, other.kind):
        return False
    if other.act != lot.act or clash(other, lot, ("sort", "who", "when", "place", "to", "for", "doing")):
        return False
    firm = [facet for slot, facet in lot.labels.facets.items() if slot in ("who", "sort", "when")]
    theirs = [facet for slot, facet in other.labels.facets.items() if slot in ("who", "sort", "when")]
    is_joint = any(len(facet) > 1 for facet in theirs) or other.has("total", "left", "now") != lot.has("total", "now")
    return not is_joint and all(map(other.labels.says, firm)) and all(map(lot.labels.says, theirs))


def _standard(sheet: Sheet, lot: Lot, relation: Relation) -> Term:
    base = relation.base
    others = [other for other in sheet.lots if other.id != lot.id and not other.has("implied")]
    if base is None:
        earlier = [other for other in others if other.id < lot.id and not other.has("vague")]
        earlier = [other for other in earlier if sheet.fits(other.kind, lot.kind)] or earlier
        options = [(other, rank) for rank, other in enumerate(reversed(earlier[-3:]))]
        found = sheet.choose(("standard", lot.id), options)
        _adopt(sheet, lot, found)
        return _as(found, lot)
    if lot.has("guessed") and base.has("guessed"):
        base = replace(base, kind=lot.kind)
    named = [other for other in others if _is_named(sheet, other, base, relation, lot)]
    named = [other for other in named if not clash(other, base, ("sort", "who"))] or named
    if not named or (clash(named[0], base) and sheet.choose(("new", lot.id), ((True, 0), (False, 1)))):
        per = tuple(replace(per, count=None) for per in lot.per if not per.soft)
        return sheet.add(replace(base, per=per, relation=None, at=lot.at - 1, sources=0)).term + lot.shift
    if any(other.per for other in named) and not lot.per and sheet.allow(("whole standard", lot.id), 0):
        return amount(sheet, base, lots_of(sheet, base.kind, chain=(lot.id,)))
    named = narrow(sheet, by_deed(sheet, named, base)[0] or named, base)[0]
    if base.is_state and any(not other.is_state for other in named):
        named = [other for other in named if other.at <= lot.at] or named[:1]
    _adopt(sheet, lot, named[0])
    return total(_as(other, lot) + lot.shift for other in named)


def _is_named(sheet: Sheet, other: Lot, base: Lot, relation: Relation, lot: Lot) -> bool:
    words = other.labels.words | {other.kind.noun}
    if not sheet.fits(other.kind, base.kind) and not (base.kind.noun in words and other.kind[:2] == lot.kind[:2]):
        return bool(lot.has("guessed") and relation.focus and relation.focus <= words)
    if any(len(facet) > 1 for facet in other.labels.facets.values()) and other.has("total", "as object"):
        return other.labels.facets.get("who") == base.labels.facets.get("who")
    facets = [facet for facet in base.labels.facets.values() if facet[0] & relation.focus]
    return all(any(each <= words or (each & words and len(each) > 2) for each in facet) for facet in facets)


def _as(other: Lot, lot: Lot) -> Term:
    return scaled(other.term, (factor(other.kind, lot.kind) if other.kind.dimension else None) or ZERO.value + 1)


def _adopt(sheet: Sheet, lot: Lot, base: Lot) -> None:
    """What is compared with a rate or a measure is one too."""
    is_vague = lot.has("guessed") or not lot.kind.noun
    kind = base.kind if is_vague and (base.kind.dimension or lot.has("guessed")) else lot.kind
    per = lot.per or tuple(replace(per, count=None) for per in base.per if not per.soft and per.kind.dimension)
    if (kind, per) != (lot.kind, lot.per):
        sheet.update(replace(lot, kind=kind, per=per))


def _whole(sheet: Sheet, lot: Lot, relation: Relation) -> Term:
    """What a share or a rest is taken from."""
    base = relation.base or replace(lot, id=-lot.id, verb="", labels=lot.labels.without(*lot.labels.facets))
    base = replace(base, kind=lot.kind)
    earlier = _earlier(sheet, lot)
    if relation.how == "rest" or base.has("rest"):
        if not earlier:
            earlier = [_unknown_whole(sheet, lot, base)]
        holder = lot.labels.without(*(slot for slot in lot.labels.facets if slot != "who" or lot.is_state))
        found = level(sheet, earlier, replace(base, labels=holder, marks=frozenset({"rest"}))).term
        if found is None:
            raise Stuck
        return found
    if base.labels.facets or base.verb:
        earlier = narrow(sheet, by_deed(sheet, earlier, base)[0], base)[0]
    if not earlier:
        return _unknown_whole(sheet, lot, base).term
    wholes = [other for other in earlier if not other.has("part")] or earlier
    options = [("all", 0), ("last", 1 + (len(wholes) == 1 and relation.base is not None))] if earlier[1:] else []
    way = sheet.choose(("whole", lot.id), [*options, ("stock", 1)]) if options else "all"
    if way == "last":
        return earlier[-1].term
    if way == "stock":
        wholes = earlier
    if base.has("start"):
        wholes = wholes[:1]
    return level(sheet, wholes, replace(base, marks=frozenset({"left"} if way == "stock" else ()))).term or ZERO


def _earlier(sheet: Sheet, lot: Lot) -> list[Lot]:
    """The lots that a share may be of: those told before it, of its kind if there are any."""
    for looseness in (0, POSSIBLY):
        lots = lots_of(sheet, lot.kind, looseness, (lot.id,))
        lots = [other for other in lots if not other.has("implied")]
        own = [other for other in lots if other.has("whole") and other.clause == lot.clause]
        earlier = own or [other for other in lots if (other.at, other.id) < (lot.at, lot.id)]
        if any(not other.relation or other.relation.how == "compare" or not sheet.is_open(other) for other in earlier):
            return earlier
    later = [other for other in lots if not other.relation and not other.has("left", "now", "part") and other.is_state]
    if later and not sheet.allow(("later whole", lot.kind), 1):
        sheet.update(replace(later[0], at=-1)) if not later[0].has("derived") else None
        return [later[0], *earlier]
    named = [other for other in sheet.lots if other.id < lot.id and not other.has("implied") and not other.per]
    if named and not earlier and sheet.allow(("other whole", lot.id), 1):
        sheet.update(replace(lot, kind=named[-1].kind))
        return [other for other in named if other.kind == named[-1].kind]
    return []


def _unknown_whole(sheet: Sheet, lot: Lot, base: Lot) -> Lot:
    return sheet.add(replace(base, id=abs(base.id), at=-1, verb="have", act="have", marks=frozenset({"unstated"})))

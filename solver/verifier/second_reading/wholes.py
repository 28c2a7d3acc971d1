"""Finds the amount that a share or a rest is taken from."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import CERTAINLY, POSSIBLY
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Relation, is_one_list
from wordstep.solver.verifier.second_reading.matching import LOSSES, by_deed, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.terms import ONE, Term, total


def whole_of(sheet: Sheet, lot: Lot, relation: Relation) -> Term:
    base = replace(relation.base or Lot(sheet.story.notes.new_id(), lot.at, lot.clause, lot.kind), kind=lot.kind)
    if base.has("single") and (rate := _rate_for_one(sheet, base)):
        return rate.term
    earlier = _earlier(sheet, lot) or [_unstated(sheet, base)]
    excused, is_running = sheet.excused, relation.how == "rest" or base.has("rest")
    if base.labels.facets or base.verb:
        earlier = _described(sheet, base, earlier, is_running)
    term = (_what_remains if is_running else _chosen_whole)(sheet, lot, base, earlier)
    sheet.excused = excused
    return term


def _rate_for_one(sheet: Sheet, base: Lot) -> Lot | None:
    """ "Half the price of a sandwich" is of one, however many were bought."""
    rates = [lot for lot in sheet.lots if sheet.fits(lot.kind, base.kind) and len(lot.per) == 1 and not lot.relation]
    named = [lot for lot in rates if {lot.per[0].kind.noun, *lot.per[0].sorts} == base.labels.slot("who")]
    return named[0] if len(named) == 1 and named[0].per[0].size is ONE else None


def _described(sheet: Sheet, base: Lot, lots: list[Lot], is_running: bool) -> list[Lot]:
    """A running stock keeps its changes, whatever is said of them."""
    named = [other for other in lots if not other.labels.clashes("sort", base.labels)] or lots
    if not is_running:
        return narrow(sheet, by_deed(sheet, named, base)[0] or named, base)[0]
    owner = base.labels.slot("who")
    owned = [other for other in named if owner and other.labels.slot("who") == owner]
    return owned if owned and not base.has("rest") else named


def _what_remains(sheet: Sheet, lot: Lot, base: Lot, earlier: list[Lot]) -> Term:
    first, *later = earlier
    if (not later and _follows_a_part(lot)) or _are_fellow_parts(earlier):
        raise Stuck
    is_split = all(other.verb == first.verb for other in later) and all(sheet.is_less(other, first) for other in later)
    if later and (first.has("total") or (is_split and lot.has("rest") and first.clause != later[0].clause)):
        return total([first.term, *(-other.term for other in later)])
    is_all = lot.relation is not None and lot.relation.base is not None and not base.has("rest")
    marks = frozenset({"now" if is_all else "rest"})
    found = level(sheet, earlier, replace(base, labels=Labels(), marks=marks)).term
    if found is None:
        raise Stuck
    return found


def _are_fellow_parts(lots: list[Lot]) -> bool:
    """In "30 apples are red and 12 are green" the 30 are no whole."""
    are_sorted = all(lot.verb == "be" and lot.has("as subject") and lot.labels.slot("sort") for lot in lots)
    is_one_breath = len(lots) > 1 and lots[0].sentence == lots[1].sentence and not lots[1].has("of them")
    return are_sorted and is_one_breath and lots[0].has("predicated")


def _follows_a_part(lot: Lot) -> bool:
    """ "The rest" is never all of a whole. "The other" may only name the second of two things."""
    return lot.has("rest") and "other" not in lot.cues and not (lot.relation and lot.relation.used)


def _chosen_whole(sheet: Sheet, lot: Lot, base: Lot, earlier: list[Lot]) -> Term:
    """The whole as first told, the stock as it now stands, or the last amount."""
    if len(earlier) == 1 or base.has("start"):
        return earlier[0].term
    wholes = [other for other in earlier if not _comes_out_of_the_whole(other, lot)] or earlier
    last = earlier[-1].relation
    if last and last.base and last.base.has("rest") and not (lot.relation and lot.relation.base):
        return _what_remains(sheet, lot, base, earlier)  # one more in a run of shares of what is left
    is_same_breath = earlier[-1].has("part") and (earlier[-1].verb == lot.verb or lot.is_state)
    options = [("whole", 0), ("stock", 1 + is_same_breath), ("last", 2), ("first", 2)]
    way = sheet.choose(("whole", lot.id), options)
    if way in ("first", "last"):
        return earlier[0 if way == "first" else -1].term
    holder = Labels().adding("who", lot.labels.facets.get("who", ()) if lot.act in ("give", "sell", "pay") else ())
    want = replace(base, labels=holder, marks=frozenset({"left"} if way == "stock" else ()))
    return level(sheet, earlier if way == "stock" else wholes, want).term or earlier[0].term


def _comes_out_of_the_whole(other: Lot, share: Lot) -> bool:
    """In "uses 25 for a wall and 40% of the bricks for a path" both come out of the same whole."""
    is_listed_before = other.sentence == share.sentence and other.act in LOSSES and is_one_list(other, share)
    return other.has("part") or _is_share(other) or is_listed_before


def _is_share(lot: Lot) -> bool:
    return lot.relation is not None and lot.relation.how != "compare"


def _earlier(sheet: Sheet, lot: Lot) -> list[Lot]:
    """The lots that a share may be of: those told before it, of its kind if there are any."""
    twin = sheet.twins.get(lot.id, lot)
    for looseness in (CERTAINLY, POSSIBLY):
        lots = [other for other in lots_of(sheet, lot.kind, looseness, (lot.id, twin.id)) if not other.has("implied")]
        if lot.has("rest") and looseness == CERTAINLY and len(lots) < 2 < len(sheet.lots):
            continue
        own = [other for other in lots if other.has("whole") and other.clause == lot.clause]
        earlier = own or [
            other for other in lots if other.order < lot.order or other.has("start") or _is_told_part(other, lot)
        ]
        if lot.has("rest") and (whole := _whole_told_last(sheet, lot, earlier, lots)):
            return [whole, *earlier]
        earlier.sort(key=lambda other: not other.has("start"))
        if not all(map(_is_share, earlier)):
            return earlier
    return _told_otherwise(sheet, lot, lots, earlier)


def _is_told_part(other: Lot, rest: Lot) -> bool:
    """ "The rest are black. She has 6 blue ones": a part may be told after the rest."""
    is_sorted = rest.has("rest") and rest.is_state and other.is_state and not other.relation
    return is_sorted and other.labels.clashes("sort", rest.labels)


def _told_otherwise(sheet: Sheet, lot: Lot, lots: list[Lot], earlier: list[Lot]) -> list[Lot]:
    """The whole may come after its share, or be of another noun."""
    later = next((other for other in lots if _may_be_whole(other, lot)), None)
    if later and sheet.prefer(("later whole", lot.kind), _is_likely_whole(later, lot), 1):
        sheet.update(replace(later, at=-1))
        return [later, *earlier]
    named = [other for other in sheet.lots if other.id < lot.id and not (other.has("implied") or other.is_rate)]
    if named and not earlier and lot.id not in sheet.twins and not sheet.allow(("other whole", lot.id), 1):
        sheet.update(replace(lot, kind=named[-1].kind))
        return [other for other in named if other.kind == named[-1].kind]
    return []


def _may_be_whole(other: Lot, share: Lot) -> bool:
    """A price is the whole only of a share that names it."""
    base = share.relation.base if share.relation else None
    is_named = base and (base.labels.words & other.labels.words or (base.has("start") and other.has("start")))
    is_plain = not other.relation and not other.has("left", "now", "part", "derived")
    return is_plain and (other.act != "cost" or bool(is_named))


def _is_likely_whole(other: Lot, share: Lot) -> bool:
    is_standing = other.act in ("have", "cost") or other.has("total") or other.clause == share.clause
    return is_standing and not _is_a_part(other, share)


def _is_a_part(other: Lot, share: Lot) -> bool:
    return bool(other.labels.slot("sort") - (share.relation.focus if share.relation else frozenset()))


def _unstated(sheet: Sheet, base: Lot) -> Lot:
    return sheet.add(replace(base, at=-1, clause=-1, verb="have", act="have", marks=frozenset({"unstated", "start"})))


def _whole_told_last(sheet: Sheet, rest: Lot, earlier: list[Lot], lots: list[Lot]) -> Lot | None:
    """ "Ida hung 19 flags and Bo hung the others. There are 57 flags." """
    later = [lot for lot in lots if lot not in earlier]
    are_parts = all(lot.verb == rest.verb and lot.labels.clashes("who", rest.labels) for lot in earlier)
    if len(later) != 1 or not are_parts or not (later[0].is_state or later[0].has("total")) or later[0].relation:
        return None
    return later[0].marked("total")

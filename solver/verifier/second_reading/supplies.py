"""What the known lots of a kind leave for the unknown ones."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import MAX_STRAIN, Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash, narrow
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import disjoint
from wordstep.solver.verifier.second_reading.terms import Term, total

_OUTGOINGS = ("pay", "cost", "consume")


def supply_for(sheet: Sheet, kind: Kind, knowns: list[Lot], opens: list[Lot], focus: Lot) -> Term:
    is_product = focus.has("derived") or len(opens) > 1
    if is_product or (focus.kind.stuff and not any(lot.has("total") for lot in knowns)):
        knowns = _of_their_sorts(sheet, knowns, opens)
    if is_product:
        knowns = _of_the_asked_sort(sheet, _named_as_divided(sheet, knowns, focus))
        knowns = _told_with_the_count(sheet, _of_the_asker(sheet, knowns), focus)
    rests = [lot for lot in knowns if lot.relation and lot.relation.how == "rest"]
    if rests and is_product:
        return rests[-1].term
    if len(knowns) == 1:
        sheet.charge(0 if is_product else 3)
        return knowns[0].term
    ways = _ways_to_supply(sheet, knowns, focus) if is_product else [("rest", 0)]
    way = sheet.choose(("supply", kind), ways)
    if way == "all":
        return total(lot.term for lot in knowns)
    return {"rest": _rest, "stock": _stock, "matching": _matching}[way](sheet, knowns, focus)


def _of_the_asker(sheet: Sheet, knowns: list[Lot]) -> list[Lot]:
    """Of several people's like amounts, that of the one whom the question names."""
    who = sheet.story.asked.lot.labels.slot("who") if sheet.story.asked else NO_WORDS
    own = [lot for lot in knowns if lot.labels.slot("who") == who]
    are_alike = all(lot.is_state and sheet.is_person(lot.labels.slot("who")) and not lot.is_compared for lot in knowns)
    return sheet.keep(knowns, own) if own and are_alike else knowns


def _of_the_asked_sort(sheet: Sheet, knowns: list[Lot]) -> list[Lot]:
    """With red beads and silver beads at hand, "from the silver beads" leaves the red ones alone."""
    said = sheet.story.asked.lot.labels.only("who", "from", "with", "for").words if sheet.story.asked else NO_WORDS
    if not all(lot.is_state and lot.labels.slot("sort") and not (lot.relation or lot.has("part")) for lot in knowns):
        return knowns
    named = [lot for lot in knowns if lot.labels.slot("sort") <= said]
    return sheet.keep(knowns, named) if named else knowns


def _named_as_divided(sheet: Sheet, knowns: list[Lot], portions: Lot) -> list[Lot]:
    """With rope and chain at hand, "cuts the rope into 6-foot pieces" leaves the chain alone."""
    rates = (lot for lot in sheet.lots if lot.per and lot.sources & portions.sources)
    said = NO_WORDS.union(*(rate.labels.slot("for") for rate in rates))
    named = [lot for lot in knowns if lot.labels.slot("sort") and lot.labels.slot("sort") <= said]
    rivals = [lot for lot in knowns if named and all(lot.labels.clashes("sort", each.labels) for each in named)]
    if any(lot.relation or lot.has("part", "total", "derived") for lot in knowns):
        return knowns
    return sheet.keep(knowns, [lot for lot in knowns if lot not in rivals])


def _of_their_sorts(sheet: Sheet, knowns: list[Lot], opens: list[Lot]) -> list[Lot]:
    alike = [lot for lot in knowns if any(not lot.labels.clashes("sort", each.labels) for each in opens)]
    return sheet.keep(knowns, alike) if alike and not any(lot.has("derived") for lot in knowns) else knowns


def _ways_to_supply(sheet: Sheet, knowns: list[Lot], focus: Lot) -> list[tuple[str, int]]:
    """For a product: bills are met together, a whole gives what its parts leave, and a stock gives what it holds."""
    whole = _whole(sheet, knowns)
    is_charged = any(lot.act == "cost" for lot in knowns) and any(lot.act != "cost" for lot in knowns)
    is_owed = all(lot.has("need", "plan") or lot.act in _OUTGOINGS for lot in knowns) and focus.act not in _OUTGOINGS
    if is_owed and not whole.has("total") and not (is_charged and whole.act == "pay"):
        return [("all", 0), ("rest", 2)]
    if _are_on_a_level(knowns):
        return [("all", 0), ("rest", 2), ("matching", 1)]
    if is_charged or _is_plainly_whole(whole, knowns):
        return [("rest", 0), ("stock", 1)]
    return [("stock", 0), ("rest", 1), ("matching", 1)]


def _is_plainly_whole(whole: Lot, knowns: list[Lot]) -> bool:
    is_outcome = whole is knowns[-1] and whole.act in ("have", "cost") and not knowns[0].is_state
    return is_outcome or whole.has("total", "need", "plan") or any(lot.has("part", "derived") for lot in knowns)


def _stock(sheet: Sheet, knowns: list[Lot], focus: Lot) -> Term:
    if len({lot.verb for lot in knowns}) == 1 and not any(lot.has("part") for lot in knowns):
        return total(lot.term for lot in knowns)
    marks = frozenset({"left"} if any(not lot.is_state or lot.has("part") for lot in knowns[1:]) else ())
    found = level(sheet, knowns, replace(focus, id=-focus.id, labels=Labels(), marks=marks)).term
    if found is None:
        raise Stuck
    return found


def _matching(sheet: Sheet, knowns: list[Lot], focus: Lot) -> Term:
    fitting = [lot for lot in knowns if not clash(lot, focus, ("sort", "who"))] or knowns
    fitting = [lot for lot in fitting if lot.verb == focus.verb] or fitting
    return total(lot.term for lot in disjoint(sheet, narrow(sheet, fitting, focus)[0], focus))


def _whole(sheet: Sheet, knowns: list[Lot]) -> Lot:
    return max(knowns, key=lambda lot: (lot.has("total") and not lot.has("part"), sheet.value(lot.term) or 0))


def _rest(sheet: Sheet, knowns: list[Lot], focus: Lot) -> Term:
    """A whole, less its other parts. The whole is all that comes before the first partitive, or the greatest lot."""
    first_part = next((index for index, lot in enumerate(knowns) if lot.has("part", "not")), 0)
    if first_part > 1 and not any(lot.has("total") for lot in knowns):
        wholes = _stock(sheet, knowns[:first_part], focus)
        return total([wholes, *(-lot.term for lot in knowns[first_part:])])
    whole = _whole(sheet, knowns)
    parts = [lot for lot in knowns if lot is not whole]
    parts = sheet.keep(parts, [lot for lot in parts if lot.has("part") or not lot.labels.clashes("sort", whole.labels)])
    if not parts:
        raise Stuck
    asked = sheet.story.asked
    if asked and asked.lot.has("total") and focus.has("asked") and not (focus.has("derived") or whole.has("total")):
        sheet.charge(3)  # a total is seldom a difference
    sheet.charge(_strain_of_whole(whole, parts))
    return total([whole.term, *(-lot.term for lot in parts)])


def _strain_of_whole(whole: Lot, parts: list[Lot]) -> int:
    """How hard it is to take a lot for the whole of some others."""
    if whole.has("whole") or whole.is_joint or any(lot.has("part") for lot in parts):
        return 0
    if any(_is_on_a_par(lot, whole) for lot in parts):
        return MAX_STRAIN + 1 if any(lot.labels.clashes("when", whole.labels) for lot in parts) else 3
    is_worked = whole.has("derived") and not whole.is_state and not any(lot.has("derived") for lot in parts)
    if is_worked or any(lot.act == whole.act == "cost" or lot.is_compared for lot in parts):
        return 2
    return int(not whole.is_state and _is_a_mere_deed(whole, parts))


def _is_on_a_par(lot: Lot, other: Lot) -> bool:
    return lot.verb == other.verb and (
        lot.clause == other.clause
        or (lot.sentence == other.sentence and not lot.is_state)
        or clash(lot, other, ("who", "when", "for", "to"))
    )


def _is_a_mere_deed(whole: Lot, parts: list[Lot]) -> bool:
    if any(lot.order < whole.order and lot.act == whole.act for lot in parts):
        return True
    is_surveyed = len(parts) > 1 and all(lot.verb != whole.verb for lot in parts)
    return not (whole.act in ("get", "buy", "make", "pay", "need") or whole.has("need") or is_surveyed)


def _told_with_the_count(sheet: Sheet, knowns: list[Lot], focus: Lot) -> list[Lot]:
    """In "$36 for 4 pots and $10 for soil" the pots take only the $36."""
    clauses = {
        lot.clause
        for lot in sheet.lots
        if lot.sources & focus.sources and not lot.has("asked", "implied", "as subject") and not lot.per
    }
    own = [lot for lot in knowns if lot.clause in clauses]
    if len(own) != 1 or own[0].is_joint or not (sheet.story.asked and sheet.story.asked.lot.per):
        return knowns
    others = [lot for lot in knowns if lot is not own[0]]
    are_beside = all(
        lot.verb == own[0].verb
        and not lot.has("more", "part", "derived")
        and not lot.relation
        and lot.labels.words - own[0].labels.words
        for lot in others
    )
    return sheet.keep(knowns, own) if others and are_beside and not sheet.allow("every supply", 1) else knowns


def _are_on_a_level(lots: list[Lot]) -> bool:
    """Like deeds, or the amounts of one list, of which none is a whole or a part."""
    are_alike = all(lot.verb == lots[0].verb and (not lot.is_state or lot.sentence == lots[0].sentence) for lot in lots)
    return are_alike and not any(lot.has("part", "total", "need", "plan", "whole") for lot in lots)

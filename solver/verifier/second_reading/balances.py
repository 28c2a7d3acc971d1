"""Equations that nobody states: a stock seen again, a whole and its parts, a supply that is used up."""

from __future__ import annotations

from itertools import permutations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import CERTAINLY, POSSIBLY, Kind
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import GAINS, clash
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import relevant
from wordstep.solver.verifier.second_reading.supplies import supply_for
from wordstep.solver.verifier.second_reading.terms import Term, total

_MAX_BALANCES = 3


def settle(sheet: Sheet, goal: Term) -> None:
    """Balances one kind after another until the goal has a value."""
    done: list[Kind] = []
    while sheet.equations.is_open(goal):
        if len(done) == _MAX_BALANCES:
            raise Stuck
        kind, lots = sheet.choose(("balance", len(done)), _accounts(sheet, done))
        done.append(kind)
        _balance(sheet, kind, lots, goal)


Account = tuple[Kind, list[Lot]]


def _accounts(sheet: Sheet, done: list[Kind]) -> list[tuple[Account, int]]:
    """The kinds that have both known and unknown lots; failing those, two kinds that may be one."""
    kinds = {lot.kind[:2]: lot.kind for lot in reversed(sheet.lots) if not lot.has("implied")}
    fresh = [kind for kind in reversed(kinds.values()) if all(kind[:2] != other[:2] for other in done)]
    for looseness in (CERTAINLY, POSSIBLY):
        accounts = [(kind, _entries(sheet, kind, looseness)) for kind in fresh]
        mixed = {tuple(lot.sources for lot in lots): (kind, lots) for kind, lots in accounts if _is_mixed(sheet, lots)}
        if mixed:
            return [(account, 0) for account in mixed.values()]
    counts = [(kind, lots) for kind, lots in accounts if not kind.dimension and lots]
    return [
        ((kind, sorted(lots + others, key=lambda lot: lot.order)), _strain_of_pairing(sheet, other))
        for (kind, lots), (other, others) in permutations(counts[:6], 2)
        if all(map(sheet.is_open, lots)) and not any(map(sheet.is_open, others))
    ]


def _entries(sheet: Sheet, kind: Kind, looseness: int) -> list[Lot]:
    return [lot for lot in lots_of(sheet, kind, looseness) if not lot.has("implied") or lot.kind.dimension]


def _is_mixed(sheet: Sheet, lots: list[Lot]) -> bool:
    return 0 < sum(map(sheet.is_open, lots)) < len(lots)


def _strain_of_pairing(sheet: Sheet, kind: Kind) -> int:
    """People most often stand in for another kind: a seat, a ticket or a helping each."""
    return 1 if "person" in sheet.lexicon.noun_classes(kind.noun) else 2


def _balance(sheet: Sheet, kind: Kind, lots: list[Lot], goal: Term) -> None:
    opens = [lot for lot in lots if sheet.is_open(lot)]
    focus = next((lot for lot in opens if lot.has("asked")), opens[-1])
    if _balance_total(sheet, lots) or _balance_stock(sheet, kind, lots, focus):
        return
    if _has_untold_whole(opens):
        _balance_shares(sheet, lots, focus)
        return
    if _is_left_open(sheet, opens, focus) and not any(lot.has("total") for lot in lots):
        raise Stuck  # "She lost some" is settled by a total or a later count, and by nothing else
    if len(opens) > 1:
        opens = _opens_meant(sheet, kind, lots, opens, focus)
    knowns = [lot for lot in lots if not sheet.is_open(lot)]
    if _follow_a_state(knowns, opens):
        raise Stuck
    if _pull_both_ways(opens) or _is_one_rate_twice(opens, knowns):
        raise Stuck
    supply = supply_for(sheet, kind, knowns, opens, focus)
    sheet.charge(2 * _is_a_fellow(knowns, opens))
    sheet.charge(3 * bool(supply.used & goal.used and goal.op == "sum"))  # it would enter the answer by two routes
    sheet.equations.equate(total(lot.term for lot in opens), supply)


def _follow_a_state(knowns: list[Lot], opens: list[Lot]) -> bool:
    """What one had before is no total of what is found afterwards."""
    are_gains = all(lot.is_compared and lot.act in ("get", "buy", "make") for lot in opens)
    gainers = {lot.labels.slot("who") for lot in opens}
    return are_gains and all(lot.is_state and lot.labels.slot("who") in gainers for lot in knowns)


def _is_left_open(sheet: Sheet, opens: list[Lot], focus: Lot) -> bool:
    changes = (lot for lot in opens if not lot.is_state and not lot.has("derived") and lot.kind == focus.kind)
    changes = (lot for lot in changes if not lot.has("plan", "not"))
    return all(map(sheet.is_loose, opens)) or (focus.is_state and any(map(sheet.is_loose, changes)))


def _has_untold_whole(opens: list[Lot]) -> bool:
    return any(lot.has("unstated") for lot in opens) or (
        opens[0].has("vague") and any(lot.has("part") for lot in opens)
    )


def _balance_total(sheet: Sheet, lots: list[Lot]) -> bool:
    """A told total is the sum of the compared amounts beside it, or of those that it names."""
    whole = next((lot for lot in lots if lot.is_joint and not sheet.is_open(lot)), None)
    if whole is None or any(lot.has("asked") for lot in lots):
        return False
    others = [lot for lot in lots if lot is not whole and (lot.is_compared or not lot.has("vague"))]
    parts = _covered(whole, others)
    if len(parts) < 2 or not all(lot.is_compared for lot in others if sheet.is_open(lot)):
        return False
    sheet.equations.equate(total(lot.term for lot in parts), whole.term)
    return True


def _covered(whole: Lot, lots: list[Lot]) -> list[Lot]:
    parts = [lot for lot in lots if lot.is_compared or lot.is_state == whole.is_state or whole.verb == "be"]
    for slot, facet in whole.labels.facets.items():
        named = [lot for lot in parts if any(words & lot.names for words in facet)]
        parts = named if len(facet) > 1 and len(named) > 1 and slot != "with" else parts
    return parts


def _is_a_fellow(knowns: list[Lot], opens: list[Lot]) -> bool:
    """Whether the known amount stands beside the compared ones, and is not plainly their total."""
    if not all(lot.is_compared for lot in opens) or any(lot.has("total") for lot in knowns):
        return False
    return any(clash(known, lot, ("who", "sort", "when", "place")) for known in knowns[:1] for lot in opens)


def _opens_meant(sheet: Sheet, kind: Kind, lots: list[Lot], opens: list[Lot], focus: Lot) -> list[Lot]:
    """The unknown lots that the known ones are about: those that a joint amount names, or else all."""
    opens = [lot for lot in opens if not sheet.is_loose(lot)] or opens
    joint = next((lot for lot in lots if len(lot.labels.facets.get("who", ())) > 1 and not sheet.is_open(lot)), None)
    named = [lot for lot in opens if joint and not lot.labels.clashes("who", joint.labels)]
    return [focus] if sheet.allow(("one open", kind), 2) else named or opens


def _balance_shares(sheet: Sheet, lots: list[Lot], focus: Lot) -> None:
    """Shares of an untold whole, and the told amounts, make up that whole; or a told amount is the last share."""
    last_share = next((lot for lot in reversed(lots) if lot.relation), None)
    knowns = [lot for lot in lots if not sheet.is_open(lot)]
    if last_share and sheet.prefer(("told share", focus.id), knowns[-1].verb == last_share.verb and not lots[3:], 1):
        sheet.equations.equate(last_share.term, knowns[-1].term)
        return
    whole = next(lot for lot in lots if lot.has("unstated", "vague"))
    sheet.equations.equate(whole.term, total(lot.term for lot in lots if lot is not whole and not lot.has("asked")))


def _balance_stock(sheet: Sheet, kind: Kind, lots: list[Lot], focus: Lot) -> bool:
    """What the changes come to is what was seen afterwards."""
    alike = [lot for lot in lots if not lot.labels.clashes("sort", focus.labels) or lot.has("more", "guessed")]
    seen = next((lot for lot in reversed(alike) if lot.is_state and not lot.has("asked", "part")), None)
    has_goal = focus.has("derived") and any(lot.has("need", "plan") and not sheet.is_open(lot) for lot in lots)
    if seen is None or has_goal:
        return False
    want, excused = _stock_seen(sheet, seen, focus), sheet.excused
    changes = relevant(sheet, want, sheet.keep(lots, _with_outcome_last(alike, seen)))
    for reached, sighted, is_started in level(sheet, changes, want).sightings:
        if sheet.equations.is_open(reached - sighted) and not sheet.allow(("no sighting", kind), 2):
            sheet.charge(0 if is_started else 2)
            sheet.equations.equate(reached, sighted)
            return True
    sheet.excused = excused
    return False


def _stock_seen(sheet: Sheet, seen: Lot, focus: Lot) -> Lot:
    holder = focus if focus.is_state and focus.labels.slot("who") else seen
    idle = ("sort", "when", "for", "doing", "place" if sheet.is_person(holder.labels.slot("who")) else "")
    is_of_all = focus.has("of several") and any(
        lot.clause == seen.clause and clash(lot, seen, ("who",)) for lot in sheet.lots
    )
    labels = holder.labels.without(*idle, "who" if is_of_all else "")
    return replace(seen, id=-seen.id, labels=labels, marks=seen.marks & {"left"})


def _with_outcome_last(lots: list[Lot], seen: Lot) -> list[Lot]:
    """A change that is told after "had 4 left" happened before it, unless the text says "then"."""
    after = lots[next(index for index, lot in enumerate(lots) if lot is seen) + 1 :]
    if seen.has("left", "now") and not any(lot.has("later", "future", "more") for lot in after):
        return [*(lot for lot in lots if lot is not seen), seen]
    return lots


def _pull_both_ways(opens: list[Lot]) -> bool:
    """Rates of which one adds and another does not are not to be summed."""
    gains = {lot.act in GAINS for lot in opens if lot.has("derived") and not lot.is_state}
    return len(gains) > 1


def _is_one_rate_twice(opens: list[Lot], knowns: list[Lot]) -> bool:
    """A pair read as a rate cancels when it stands on both sides, and only seems to use its numbers."""
    lots = opens + knowns
    return len({lot.id for lot in lots}) == 1 and all(lot.has("derived") for lot in lots)

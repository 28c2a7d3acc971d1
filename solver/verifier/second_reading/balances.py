"""Equations that nobody states: a stock seen again, a whole and its parts, a supply that is used up."""

from __future__ import annotations

from itertools import permutations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import CERTAINLY, POSSIBLY, Kind
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import disjoint, relevant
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
    if any(lot.has("unstated") for lot in opens) or (opens[0].has("vague") and any(lot.has("part") for lot in opens)):
        _balance_shares(sheet, lots, focus)
        return
    if all(lot.has("vague") and not lot.term.unknowns & sheet.equations.bound for lot in opens):
        if not any(lot.has("total") for lot in lots):
            raise Stuck  # "She lost some" is settled by a total or a later count, and by nothing else
    if len(opens) > 1:
        opens = _opens_meant(sheet, kind, lots, opens, focus)
    knowns = [lot for lot in lots if not sheet.is_open(lot)]
    supply = _supply(sheet, kind, knowns, opens, focus)
    sheet.charge(2 * _is_a_fellow(knowns, opens))
    sheet.charge(3 * bool(supply.used & goal.used and goal.op == "sum"))  # it would enter the answer by two routes
    sheet.equations.equate(total(lot.term for lot in opens), supply)


def _balance_total(sheet: Sheet, lots: list[Lot]) -> bool:
    """A told total is the sum of the compared amounts beside it, or of those that it names."""
    whole = next((lot for lot in lots if _is_joint(lot) and not sheet.is_open(lot)), None)
    parts = [lot for lot in lots if lot is not whole and not (lot.has("vague", "asked") and not lot.is_compared)]
    if whole is None or not all(lot.is_compared for lot in parts if sheet.is_open(lot)):
        return False
    parts = [lot for lot in parts if lot.is_compared or lot.is_state == whole.is_state or whole.verb == "be"]
    for slot, facet in whole.labels.facets.items():
        named = [lot for lot in parts if any(words & lot.names for words in facet)]
        parts = named if len(facet) > 1 and len(named) > 1 and slot != "with" else parts
    if len(parts) < 2 or any(lot.has("asked") for lot in lots):
        return False
    sheet.equations.equate(total(lot.term for lot in parts), whole.term)
    return True


def _is_joint(lot: Lot) -> bool:
    return (lot.has("total") and not lot.relation) or any(len(facet) > 1 for facet in lot.labels.facets.values())


def _is_a_fellow(knowns: list[Lot], opens: list[Lot]) -> bool:
    """Whether the known amount stands beside the compared ones, and is not plainly their total."""
    if not all(lot.is_compared for lot in opens) or any(lot.has("total") for lot in knowns):
        return False
    return any(clash(known, lot, ("who", "sort", "when", "place")) for known in knowns[:1] for lot in opens)


def _opens_meant(sheet: Sheet, kind: Kind, lots: list[Lot], opens: list[Lot], focus: Lot) -> list[Lot]:
    """The unknown lots that the known ones are about: those that a joint amount names, or else all."""
    opens = [lot for lot in opens if not lot.has("vague") or lot.term.unknowns & sheet.equations.bound] or opens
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


def _ways_to_supply(sheet: Sheet, knowns: list[Lot], focus: Lot, is_product: bool) -> list[tuple[str, int]]:
    if not is_product:
        return [("rest", 0), ("stock", 2), ("matching", 3)]
    whole = _whole(sheet, knowns)
    is_owed = all(lot.has("need", "plan") or lot.act in ("pay", "cost", "consume") for lot in knowns)
    is_fee = any(lot.act == "cost" for lot in knowns) and whole.act == "pay"
    if is_owed and not (whole.has("total") or is_fee or focus.act in ("pay", "cost", "consume")):
        return [("all", 0), ("rest", 2), ("matching", 2)]
    is_charged = any(lot.act == "cost" for lot in knowns) and any(lot.act != "cost" for lot in knowns)
    is_charged = is_charged or (
        whole is knowns[-1] and (whole.is_state or whole.act == "cost") and not knowns[0].is_state
    )
    if whole.has("total", "need", "plan") or is_charged or any(lot.has("part", "derived") for lot in knowns):
        return [("rest", 0), ("stock", 1), ("matching", 2), ("all", 2)]
    return [("stock", 0), ("rest", 1), ("matching", 1), ("all", 2)]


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


def _strain_of_whole(whole: Lot, parts: list[Lot]) -> int:
    """One of a list of like amounts is no whole of the others."""
    if whole.has("whole", "total") or any(lot.has("part") for lot in parts):
        return 0
    is_listed = any(lot.clause == whole.clause and lot.verb == whole.verb for lot in parts)
    is_rival = any(clash(lot, whole, ("who", "when", "for")) and lot.verb == whole.verb for lot in parts)
    is_joint = any(len(facet) > 1 for facet in whole.labels.facets.values())
    is_late = any(lot.order < whole.order and lot.act == whole.act for lot in parts) and not whole.is_state
    is_a_deed = not whole.is_state and whole.act not in ("get", "buy", "make", "pay", "need") and not whole.has("need")
    is_a_deed = is_a_deed and not (len(parts) > 1 and {whole.verb}.isdisjoint(lot.verb for lot in parts))
    is_worked = whole.has("derived") and not whole.is_state and all(not lot.has("derived") for lot in parts)
    is_same_deed = any(lot.act == whole.act == "cost" for lot in parts) or any(lot.is_compared for lot in parts)
    return (
        0 if is_joint else 3 if is_listed or is_rival else 2 if is_same_deed or is_worked else int(is_late or is_a_deed)
    )


def _balance_stock(sheet: Sheet, kind: Kind, lots: list[Lot], focus: Lot) -> bool:
    alike = [lot for lot in lots if not lot.labels.clashes("sort", focus.labels) or lot.has("more", "guessed")]
    seen = next((lot for lot in reversed(alike) if lot.is_state and not lot.has("asked", "part")), None)
    if seen is None or (
        focus.has("derived") and any(lot.has("need", "plan") and not sheet.is_open(lot) for lot in lots)
    ):
        return False
    holder = focus if focus.is_state and focus.labels.slot("who") else seen
    idle = ("sort", "when", "for", "doing", "place" if sheet.is_person(holder.labels.slot("who")) else "")
    want = replace(seen, id=-seen.id, labels=holder.labels.without(*idle), marks=seen.marks & {"left"})
    after = alike[next(index for index, lot in enumerate(alike) if lot is seen) + 1 :]
    if after and seen.has("left", "now") and not any(lot.has("later", "future", "more") for lot in after):
        alike = [*(lot for lot in alike if lot is not seen), seen]  # what is told late happened before
    excused = sheet.excused
    for reached, sighted, is_started in level(sheet, relevant(sheet, want, sheet.keep(lots, alike)), want).sightings:
        if sheet.equations.is_open(reached - sighted) and not sheet.allow(("no sighting", kind), 2):
            sheet.charge(0 if is_started else 2)
            sheet.equations.equate(reached, sighted)
            return True
    sheet.excused = excused
    return False


def _supply(sheet: Sheet, kind: Kind, knowns: list[Lot], opens: list[Lot], focus: Lot) -> Term:
    """What the known lots leave for the unknown ones."""
    is_product = focus.has("derived") or len(opens) > 1
    if is_product or (focus.kind.stuff and not any(lot.has("total") for lot in knowns)):
        alike = [lot for lot in knowns if any(not lot.labels.clashes("sort", each.labels) for each in opens)]
        knowns = sheet.keep(knowns, alike) if alike and not any(lot.has("derived") for lot in knowns) else knowns
    rests = [lot for lot in knowns if lot.relation and lot.relation.how == "rest"]
    if rests and is_product:
        return rests[-1].term
    if len(knowns) == 1:
        sheet.charge(0 if is_product else 3)
        return knowns[0].term
    way = sheet.choose(("supply", kind), _ways_to_supply(sheet, knowns, focus, is_product))
    if way == "all":
        return total(lot.term for lot in knowns)
    if way == "rest":
        return _rest(sheet, knowns, focus)
    return _stock(sheet, knowns, focus) if way == "stock" else _matching(sheet, knowns, focus)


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

"""Equations that nobody states: a stock seen again, a whole and its parts, a supply that is used up."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import ANYHOW, CERTAINLY, POSSIBLY, Kind
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.matching import clash, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.sums import disjoint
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
        _balance(sheet, kind, lots)


def _accounts(sheet: Sheet, done: list[Kind]) -> list[tuple[tuple[Kind, list[Lot]], int]]:
    """The kinds that have both known and unknown lots."""
    kinds: list[Kind] = []
    for lot in sheet.lots:
        if not lot.has("implied") and not any(kind[:2] == lot.kind[:2] for kind in (*kinds, *done)):
            kinds.append(lot.kind)
    accounts: list[tuple[tuple[Kind, list[Lot]], int]] = []
    seen: set[tuple[int, ...]] = set()
    for looseness, strain in ((CERTAINLY, 0), (POSSIBLY, 1), (ANYHOW, 3)):
        for kind in kinds if looseness == CERTAINLY or not accounts else ():
            lots = [lot for lot in lots_of(sheet, kind, looseness) if not lot.has("implied") or lot.kind.dimension]
            opens = sum(map(sheet.is_open, lots))
            if 0 < opens < len(lots) and (key := tuple(lot.sources for lot in lots)) not in seen:
                seen.add(key)
                accounts.append(((kind, lots), strain))
    return accounts


def _balance(sheet: Sheet, kind: Kind, lots: list[Lot]) -> None:
    opens = [lot for lot in lots if sheet.is_open(lot)]
    focus = next((lot for lot in opens if lot.has("asked")), opens[-1])
    same_sort = [lot for lot in lots if not lot.labels.clashes("sort", focus.labels)]
    if _balance_stock(sheet, kind, same_sort, focus):
        return
    if any(not lot.has("vague") for lot in opens):
        opens = [lot for lot in opens if not lot.has("vague")]
    knowns = [lot for lot in lots if not sheet.is_open(lot)]
    wholes = [lot for lot in opens if lot.has("unstated")]
    if wholes:
        left = level(sheet, lots, replace(focus, labels=Labels(), marks=frozenset({"rest"}))).term
        sheet.equations.equate(left or focus.term, total([]))
        return
    if len(opens) > 1 and sheet.allow(("one open", kind), 2):
        opens = [focus]
    sheet.equations.equate(total(lot.term for lot in opens), _supply(sheet, kind, knowns, focus, len(opens)))


def _balance_stock(sheet: Sheet, kind: Kind, lots: list[Lot], focus: Lot) -> bool:
    seen = next((lot for lot in reversed(lots) if lot.is_state and not lot.has("asked", "part")), None)
    if seen is None:
        return False
    holder = focus if focus.is_state and focus.labels.slot("who") else seen
    want = replace(seen, id=-seen.id, labels=holder.labels, marks=seen.marks & {"left"})
    for reached, sighted, is_started in level(sheet, lots, want).sightings:
        if sheet.equations.is_open(reached - sighted):
            if sheet.allow(("no sighting", kind), 2):
                return False
            sheet.charge(0 if is_started else 2)
            sheet.equations.equate(reached, sighted)
            return True
    return False


def _supply(sheet: Sheet, kind: Kind, knowns: list[Lot], focus: Lot, opens: int) -> Term:
    """What the known lots leave for the unknown ones."""
    is_product = focus.has("derived") or opens > 1
    if len(knowns) == 1:
        sheet.charge(0 if is_product else 2)
        return knowns[0].term
    fitting = [lot for lot in knowns if not clash(lot, focus, ("sort", "who"))]
    whole = _whole(sheet, knowns)
    is_marked = whole.has("total", "need", "plan") or any(lot.has("part", "derived") for lot in knowns)
    options = [("rest", 0 if is_marked or not is_product else 1), ("stock", 0 if is_product and not is_marked else 2)]
    options += [("matching", 1 if is_product else 3)]
    way = sheet.choose(("supply", kind), options)
    if way == "rest":
        parts = [lot for lot in knowns if lot is not whole and not lot.labels.clashes("sort", whole.labels)]
        return _rest(sheet, whole, parts, focus)
    if way == "stock":
        knowns = [lot for lot in knowns if not lot.labels.clashes("sort", focus.labels)] or knowns
        found = level(sheet, knowns, replace(focus, id=-focus.id, labels=Labels(), marks=frozenset())).term
        if found is None:
            raise Stuck
        return -found if all(lot.act in ("pay", "give", "consume", "sell") for lot in knowns) else found
    matching = narrow(sheet, [lot for lot in fitting if lot.verb == focus.verb] or fitting or knowns, focus)[0]
    return total(lot.term for lot in disjoint(sheet, matching, focus))


def _whole(sheet: Sheet, knowns: list[Lot]) -> Lot:
    return max(knowns, key=lambda lot: (lot.has("total") and not lot.has("part"), sheet.value(lot.term) or 0))


def _rest(sheet: Sheet, whole: Lot, parts: list[Lot], focus: Lot) -> Term:
    if not parts:
        raise Stuck
    is_peer = (
        all(lot.kind.noun != whole.kind.noun or clash(lot, whole) for lot in parts) and whole.clause == parts[0].clause
    )
    sheet.charge(2 if is_peer and not whole.has("whole", "total") else 0)
    if whole.has("need", "plan") and any(lot.is_state for lot in parts):
        held = level(sheet, parts, replace(focus, id=-focus.id, marks=frozenset())).term
        if held is not None:
            return whole.term - held
    return total([whole.term, *(-lot.term for lot in parts)])

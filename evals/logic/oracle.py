"""Verdicts by trying every model. It shares nothing with the solver, and suits only a handful of terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple


class Categorical(NamedTuple):
    form: str  # "all", "no", "some", "some_not"; or "is" and "is_not", whose subject is an individual
    subject: str
    predicate: str


_OPPOSITE = {"all": "some_not", "some_not": "all", "no": "some", "some": "no", "is": "is_not", "is_not": "is"}


def can_all_hold(statements: Sequence[Categorical], inhabited: bool) -> bool:
    """The largest world has a thing of every allowed combination of classes, so it suffices to look there."""
    named = {s.predicate for s in statements} | {s.subject for s in statements if not s.form.startswith("is")}
    kinds = [set(kind) for size in range(len(named) + 1) for kind in combinations(sorted(named), size)]
    for form, subject, predicate in statements:
        if form in ("all", "no"):
            kinds = [kind for kind in kinds if subject not in kind or (predicate in kind) == (form == "all")]
    wanted = [{(term, True)} for term in named if inhabited] + _things_required(statements)
    return all(any(all((term in kind) == inside for term, inside in need) for kind in kinds) for need in wanted)


def _things_required(statements: Sequence[Categorical]) -> list[set[tuple[str, bool]]]:
    """For each thing that must exist, the classes that it is in or out of."""
    wanted = []
    for form, subject, predicate in statements:
        if form in ("some", "some_not"):
            wanted.append({(subject, True), (predicate, form == "some")})
        elif form in ("is", "is_not"):
            own = [s for s in statements if s.form.startswith("is") and s.subject == subject]
            wanted.append({(s.predicate, s.form == "is") for s in own})
    return wanted


def class_verdict(premises: Sequence[Categorical], claim: Categorical, inhabited: bool) -> str | None:
    """`yes`, `no` or `unknown`; None when the premises contradict each other."""
    may_hold = can_all_hold([*premises, claim], inhabited)
    may_fail = can_all_hold([*premises, claim._replace(form=_OPPOSITE[claim.form])], inhabited)
    return _verdict(may_hold, may_fail)


Heights = Mapping[str, int]
Clue = Callable[[Heights], bool]


def fitting_orders(items: Sequence[str], clues: Sequence[Clue], ties: bool) -> list[Heights]:
    count = len(items)
    rows: Iterable[tuple[int, ...]] = product(range(count), repeat=count) if ties else permutations(range(count))
    orders = (dict(zip(items, row, strict=True)) for row in rows)
    return [order for order in orders if all(clue(order) for clue in clues)]


def order_verdict(orders: Sequence[Heights], claim: Clue) -> str | None:
    return _verdict(any(map(claim, orders)), not all(map(claim, orders)))


def _verdict(may_hold: bool, may_fail: bool) -> str | None:
    if may_hold and may_fail:
        return "unknown"
    return "yes" if may_hold else "no" if may_fail else None

"""Searches for the orders that fit some claims, filling places from the low end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from wordstep.frames.logic import Compared, OrderClaim, Placed

Levels = tuple[tuple[str, ...], ...]

MAX_ITEMS = 8  # With ties, 8 things have 545,835 orders, and the verifier may have to rule out a good part of them.


def arrangements(items: Sequence[str], claims: Sequence[OrderClaim], ties: bool) -> Iterator[Levels]:
    """Every order that fits, those that start without a tie first."""
    dead_ends: set[tuple[str, ...]] = set()

    def fill(rest: tuple[str, ...]) -> Iterator[Levels]:
        if not rest:
            yield ()
            return
        if rest in dead_ends:
            return
        found = False
        for size in range(1, len(rest) + 1 if ties else 2):
            for level in combinations(rest, size):
                if all(_allows(claim, level, rest, len(items)) for claim in claims):
                    for higher in fill(tuple(item for item in rest if item not in level)):
                        found = True
                        yield (level, *higher)
        if not found:
            dead_ends.add(rest)

    return fill(tuple(items))


def _allows(claim: OrderClaim, level: tuple[str, ...], rest: tuple[str, ...], count: int) -> bool:
    """Whether `level` may be the lowest of `rest`. A claim is judged when the first of its items is placed."""
    if isinstance(claim, Placed):
        if claim.item not in level:
            return True
        rank = count - len(rest) + 1 if claim.end == "low" else len(rest)
        return (len(level) == 1 and rank == claim.rank) != claim.negated
    assert isinstance(claim, Compared)
    left, right = claim.left in level, claim.right in level
    if claim.left not in rest or claim.right not in rest or not (left or right):
        return True
    relation = "=" if left and right else "<" if left else ">"
    return (relation == claim.relation) != claim.negated

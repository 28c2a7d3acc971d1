"""Comparisons as a directed graph, for any number of items: chains, cycles, and one order that fits."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from wordstep.frames.logic import Compared, OrderClaim
from wordstep.frames.logic_solution import Chain


def steps_up(claim: OrderClaim) -> Iterator[tuple[str, str, bool]]:
    """What a claim says as (low, high, strictly). A place or a denied tie says nothing of the kind."""
    if not isinstance(claim, Compared):
        return
    if claim.relation == "=":
        if not claim.negated:
            yield claim.left, claim.right, False
            yield claim.right, claim.left, False
    elif (claim.relation == "<") != claim.negated:
        yield claim.left, claim.right, not claim.negated
    else:
        yield claim.right, claim.left, not claim.negated


class Ladder:
    def __init__(self, claims: Mapping[int, OrderClaim]) -> None:
        self._above: dict[str, list[tuple[str, bool, int]]] = defaultdict(list)
        for source, claim in claims.items():
            for low, high, strict in steps_up(claim):
                self._above[low].append((high, strict, source))

    def chain(self, low: str, high: str, strict: bool) -> Chain | None:
        """A shortest chain from `low` up to `high`; when `strict`, one with a step that is no tie."""
        seen = {(low, False)}
        queue = deque([Chain((low,), (), ())])
        while queue:
            chain = queue.popleft()
            rose = True in chain.strict
            if chain.items[-1] == high and (rose or not strict):
                return chain
            for item, rises, source in self._above.get(chain.items[-1], ()):
                if (item, rose or rises) not in seen:
                    seen.add((item, rose or rises))
                    queue.append(Chain((*chain.items, item), (*chain.links, source), (*chain.strict, rises)))
        return None

    def levels(self, items: Sequence[str]) -> tuple[tuple[str, ...], ...] | Chain:
        """An order with no tie that is not forced, or a cycle."""
        reach = {item: self._reach(item) for item in items}
        for low, steps in self._above.items():
            if any(strict and low in reach[high] for high, strict, _ in steps):
                cycle = self.chain(low, low, True)
                assert cycle is not None
                return cycle
        level = {a: tuple(b for b in items if b in reach[a] and a in reach[b]) for a in items}
        sorter: TopologicalSorter[tuple[str, ...]] = TopologicalSorter({level[item]: () for item in items})
        for low, steps in self._above.items():
            for high, _, _ in steps:
                if level[low] != level[high]:
                    sorter.add(level[high], level[low])
        return tuple(sorter.static_order())

    def _reach(self, start: str) -> set[str]:
        seen, stack = {start}, [start]
        while stack:
            for item, _, _ in self._above.get(stack.pop(), ()):
                if item not in seen:
                    seen.add(item)
                    stack.append(item)
        return seen

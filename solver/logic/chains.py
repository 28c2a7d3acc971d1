"""Comparisons as a directed graph, for any number of items: chains, cycles, and one order that fits."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter

from wordstep.frames.logic import Compared, OrderClaim
from wordstep.frames.logic_solution import Chain
from wordstep.solver.logic.budget import Budget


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


Rung = tuple[str, bool]  # an item, and whether the way to it has risen


class Ladder:
    def __init__(self, claims: Mapping[int, OrderClaim], budget: Budget) -> None:
        self._budget = budget
        budget.spend(len(claims))
        self._above: dict[str, list[tuple[str, bool, int]]] = defaultdict(list)
        self._below: dict[str, list[tuple[str, bool]]] = defaultdict(list)
        for source, claim in claims.items():
            for low, high, strict in steps_up(claim):
                self._above[low].append((high, strict, source))
                self._below[high].append((low, strict))

    def neighbours(self, item: str, upward: bool) -> Iterable[str]:
        """The items that one claim puts strictly above it, or strictly below it."""
        return [step[0] for step in (self._above if upward else self._below).get(item, ()) if step[1]]

    def chain(self, low: str, high: str, strict: bool) -> Chain | None:
        """A shortest chain from `low` up to `high`; when `strict`, one with a step that is no tie."""
        came_by: dict[Rung, tuple[Rung, int, bool] | None] = {(low, False): None}
        queue = deque(came_by)
        while queue:
            reached, rose = rung = queue.popleft()
            if reached == high and (rose or not strict):
                return _traced(rung, came_by)
            steps = self._above.get(reached, ())
            self._budget.spend(len(steps))
            for item, rises, source in steps:
                if (item, rose or rises) not in came_by:
                    came_by[item, rose or rises] = (rung, source, rises)
                    queue.append((item, rose or rises))
        return None

    def levels(self, items: Sequence[str]) -> tuple[tuple[str, ...], ...] | Chain:
        """An order with no tie that is not forced, or a cycle."""
        leader = self._leaders(items)
        tied: dict[str, list[str]] = defaultdict(list)
        for item in items:
            tied[leader[item]].append(item)
        sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(tied, ()))
        for low, steps in self._above.items():
            for high, strict, _ in steps:
                if leader[low] != leader[high]:
                    sorter.add(leader[high], leader[low])
                elif strict:
                    cycle = self.chain(low, low, True)
                    assert cycle is not None
                    return cycle
        return tuple(tuple(tied[level]) for level in sorter.static_order())

    def _leaders(self, items: Sequence[str]) -> dict[str, str]:
        """One item for each set of items that reach one another, by Kosaraju's two passes."""
        finished: list[str] = []
        seen: set[str] = set()
        stack = [(item, False) for item in items]
        while stack:
            item, is_done = stack.pop()
            if is_done:
                finished.append(item)
            elif item not in seen:
                seen.add(item)
                stack += [(item, True), *((high, False) for high, _, _ in self._above.get(item, ()))]
        leader: dict[str, str] = {}
        for start in reversed(finished):
            pending = [start]
            while pending:
                if (item := pending.pop()) not in leader:
                    leader[item] = start
                    pending += [low for low, _ in self._below.get(item, ())]
        return leader


def _traced(end: Rung, came_by: Mapping[Rung, tuple[Rung, int, bool] | None]) -> Chain:
    items, links, strict = [end[0]], [], []
    while (step := came_by[end]) is not None:
        end, source, rises = step
        items.append(end[0])
        links.append(source)
        strict.append(rises)
    return Chain(tuple(items[::-1]), tuple(links[::-1]), tuple(strict[::-1]))

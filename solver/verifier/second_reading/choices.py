"""Links that the text leaves open, and the replay of a derivation over their combinations.

Each option has a strain: 0 for what the words plainly say, more for a liberty taken with them. Combinations are tried
in order of strain, so the search ends as soon as none that is left could match the best so far.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from heapq import heappop, heappush
from typing import Generic, TypeVar

T = TypeVar("T")

WORK, WORK_A_SENTENCE = 4000, 300
"""In units of about one amount looked at. They bound the time that any text takes."""
MAX_STRAIN = 5
_WORK_OF_A_RUN = 60


class Stuck(Exception):
    """This combination of choices gives no value."""


class Budget:
    def __init__(self, sentences: int) -> None:
        self.left = WORK + WORK_A_SENTENCE * sentences

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Stuck


class Chooser:
    """One run. It follows `script`, then takes the least strained option and notes the others for later runs."""

    def __init__(self, script: tuple[int, ...], budget: Budget, limit: int) -> None:
        self.budget = budget
        self.strain = 0
        self.untried: list[tuple[int, tuple[int, ...]]] = []
        self._script = script
        self._limit = limit
        self.taken: tuple[int, ...] = ()
        self._by_key: dict[Hashable, int] = {}

    def choose(self, key: Hashable, options: Sequence[tuple[T, int]]) -> T:
        """One of the (option, strain) pairs. The same key gives the same choice throughout a run."""
        if not options:
            raise Stuck
        key = key, len(options)
        if key not in self._by_key:
            self._by_key[key] = index = self._next([strain for _, strain in options])
            self.charge(options[index][1])
        return options[self._by_key[key]][0]

    def allow(self, key: Hashable, strain: int) -> bool:
        """Whether this run takes a liberty."""
        return self.choose(key, ((False, 0), (True, strain)))

    def prefer(self, key: Hashable, likely: bool, strain: int) -> bool:
        """`likely`, or at a strain its opposite."""
        return self.allow(key, strain) != likely

    def charge(self, strain: int) -> None:
        self.strain += strain
        if self.strain > self._limit:
            raise Stuck

    def _next(self, strains: list[int]) -> int:
        if len(self.taken) < len(self._script):
            index = self._script[len(self.taken)]
        else:
            index = strains.index(min(strains))
            self.untried += [
                (self.strain + strain, (*self.taken, other)) for other, strain in enumerate(strains) if other != index
            ]
        self.taken += (index,)
        return index


class Search(Generic[T]):
    """Keeps the best derivations. `derive` gives a result, its cost beyond the strain, and a count that breaks ties."""

    def __init__(self, sentences: int) -> None:
        self.best: list[T] = []
        self.budget = Budget(sentences)
        self._rank: tuple[int, int] | None = None

    def explore(self, derive: Callable[[Chooser], tuple[T, int, int]]) -> None:
        waiting: list[tuple[int, tuple[int, ...]]] = [(0, ())]
        while waiting and self.is_worth(waiting[0][0]):
            chooser = Chooser(heappop(waiting)[1], self.budget, self._limit())
            try:
                self.budget.spend(_WORK_OF_A_RUN)
                result, cost, tiebreak = derive(chooser)
                self._keep(result, (cost + chooser.strain, tiebreak))
            except Stuck:
                pass
            for untried in chooser.untried:
                heappush(waiting, untried)

    def is_worth(self, strain: int) -> bool:
        """Whether a derivation with this strain could still match the best, and there is work left for it."""
        return strain <= self._limit() and self.budget.left > 0

    def _limit(self) -> int:
        return MAX_STRAIN if self._rank is None else min(MAX_STRAIN, self._rank[0])

    def _keep(self, result: T, rank: tuple[int, int]) -> None:
        if self._rank is None or rank < self._rank:
            self._rank, self.best = rank, [result]
        elif rank == self._rank:
            self.best.append(result)

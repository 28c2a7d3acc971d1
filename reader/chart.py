"""An incremental Earley chart: one column for each token, with equal meanings merged as phrases complete.

Rules start bottom-up, and only where the column predicts their phrase. A column is closed when the next token
arrives, so that only phrases which that token can follow are built. Closed columns never change, which makes a fork
a shallow copy. `tables.py` holds the look-ups that the inner loop makes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import Any

from wordstep.reader.rules import Grammar, Marked, same
from wordstep.reader.tables import Item, Starters

MAX_WORK = 120_000
"""Steps in one sentence, each moving a rule on or comparing rival phrases. Most sentences take hundreds."""

MAX_MARK_GAP = 2
"""A phrase this much more marked than another of its kind over the same words is dropped, to bound the work."""

ANYTHING = -1

_BONUS = 1  # A builder is tried this far above the ceiling, since it may take something off the mark.

# Comparing two values costs by their length. A step takes about as long as comparing this many tokens' worth.
_TOKENS_PER_STEP = 256
_COMPARED_TOKENS = 4  # what the shortest comparison costs

_NO_CEILING = 1 << 18
_NOTHING = (None,)

Entry = tuple[int, Any, int]  # symbol, value, mark
Waiting = dict[int, list[Item]]  # open items, under each symbol that they wait for
Found = dict[int, list[tuple[Any, int]]]  # values and their marks, by symbol
Agenda = list[tuple[int, int, int, int, Any]]  # length in tokens, mark, order of arrival, symbol, value


class TooManyReadingsError(Exception):
    pass


@lru_cache(maxsize=16)
def _ceilings(grammar: Grammar, goal: str, ceiling: int) -> list[int]:
    """For each symbol, the highest mark that a phrase of it may have."""
    capped = grammar.inside(goal)
    return [ceiling if name in capped else _NO_CEILING for name in grammar.names]


def _is_outdone(value: Any, mark: int, rivals: list[tuple[Any, int]]) -> bool:
    """Is a phrase over the same words far plainer, or as plain and equal to it?"""
    for rival, other in rivals:  # noqa: SIM110
        if other <= mark and (mark - other > MAX_MARK_GAP or rival == value):
            return True
    return False


class Chart:
    """With a `ceiling`, no phrase that the first goal may hold is built if it is more marked than that."""

    def __init__(self, grammar: Grammar, goals: Sequence[str], ceiling: int = _NO_CEILING) -> None:
        self._ceilings = _ceilings(grammar, goals[0], ceiling)
        self._grammar = grammar
        self._goals = {grammar.symbols[goal]: goal for goal in goals}
        self._columns: list[tuple[Waiting, Starters]] = []
        self._scanned: Agenda = []
        self.work = 0

    def fork(self) -> Chart:
        twin = Chart.__new__(Chart)
        twin.__dict__.update(self.__dict__)
        twin._columns = list(self._columns)
        return twin

    def advance(self, entries: Sequence[Entry]) -> bool:
        """Take one token, as its (symbol, value, mark) entries. When it fits nowhere, stay as before and say False."""
        grammar = self._grammar
        ahead, bits = 0, grammar.bits
        for symbol, _, _ in entries:
            ahead |= bits[symbol]
        waiting, _, _, work = self._close(ahead)
        predicted = self._predicted(waiting)
        if not predicted & ahead:
            return False
        self._columns.append((waiting, grammar.starters(predicted & grammar.phrases)))
        scanned: Agenda = []
        order = -len(entries)  # The token's entries arrive before any phrase that is built on them.
        for symbol, value, mark in entries:
            order += 1
            if predicted & bits[symbol]:
                heappush(scanned, (1, mark, order, symbol, value))
        self._scanned = scanned
        self.work += work
        return True

    def readings(self) -> dict[str, list[Any]]:
        """For each goal, its least marked values over all the tokens so far."""
        _, _, whole, _ = self._close(1 << len(self._grammar.names))
        readings = {}
        for symbol, goal in self._goals.items():
            if values := whole.get(symbol):
                least = min([mark for _, mark in values])
                readings[goal] = [value for value, mark in values if mark == least]
        return readings

    def outlook(self, among: Iterable[str] | None = None) -> tuple[int, list[str]]:
        """How many partial readings are alive, and the symbols, of all or of `among`, that may come next."""
        waiting, items, whole, _ = self._close(ANYTHING)
        predicted = self._predicted(waiting)
        complete = sum(len(whole.get(symbol, ())) for symbol in self._goals)
        symbols = self._grammar.symbols
        return items + complete, [name for name in among or symbols if predicted >> symbols[name] & 1]

    def _predicted(self, waiting: Waiting) -> int:
        corners, predicted = self._grammar.corners, 0
        for symbol in waiting if self._columns else self._goals:
            predicted |= corners[symbol]
        return predicted

    def _close(self, ahead: int) -> tuple[Waiting, int, Found, int]:
        """Build every phrase that ends here and that `ahead` can follow.

        Gives the open items and their count, the phrases that cover all the tokens, and the work done. This is the
        hottest loop, so it calls little in Python but the rules' own builders.
        """
        columns, steps = self._columns, self._grammar.steps(ahead)
        known_steps = steps.known
        waiting: Waiting = defaultdict(list)
        found: Found = {}
        reached = order = items = work = 0
        budget, ceilings = MAX_WORK - self.work, self._ceilings
        # Short phrases first, and the plainest of each length, so that a marked one meets its rivals before it spreads.
        agenda = self._scanned.copy()
        while agenda and work <= budget:
            length, own_mark, _, symbol, value = heappop(agenda)
            if length > reached:
                reached, found = length, {}
                awaited, starters = columns[-length]
            if symbol in found:
                rivals = found[symbol]
                work += len(rivals) * (length + _COMPARED_TOKENS) // _TOKENS_PER_STEP
                if _is_outdone(value, own_mark, rivals):
                    continue
                rivals.append((value, own_mark))
            else:
                found[symbol] = [(value, own_mark)]
            last = (value,)
            for node, tokens, marks, children in (
                awaited[symbol] + starters[symbol] if symbol in awaited else starters[symbol]
            ):
                try:
                    step = known_steps[node]
                except KeyError:
                    step = steps.work_out(node)
                if step is None:
                    continue
                edges, endings, moved, opened = step
                work += moved
                children += last
                tokens += length
                marks += own_mark
                items += opened
                for wanted, onward in edges:
                    waiting[wanted].append((onward, tokens, marks, children))
                for build, pad, mark, phrase in endings:
                    mark += marks
                    ceiling = ceilings[phrase]
                    if mark - _BONUS > ceiling:
                        continue
                    built = build(*pad(children + _NOTHING)) if pad else value if build is same else build(*children)
                    if built is None:
                        continue
                    if type(built) is Marked:
                        mark += built.mark
                        built = built.value
                    if mark <= ceiling:
                        order += 1
                        heappush(agenda, (tokens, mark, order, phrase, built))
        if work > budget:
            self.work += work
            raise TooManyReadingsError
        return waiting, items, found if reached == len(columns) else {}, work

"""An incremental Earley chart: one column for each token, with equal meanings merged as phrases complete.

Rules start bottom-up, and only where the column predicts their phrase. A column is closed when the next token
arrives, so that only phrases which that token can follow are built. Closed columns never change, which makes a fork
a shallow copy.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Any

from wordstep.reader.rules import Grammar, Marked, Node

MAX_WORK = 30_000
"""Phrases built in one sentence. The longest real sentences need a few thousand."""

MAX_MARK_GAP = 2
"""A phrase this much more marked than another of its kind over the same words is dropped, to bound the work."""

ANYTHING = -1

Item = tuple[Node, int, tuple[Any, ...], int]  # where in a rule, from which column, the children so far, their marks
Found = tuple[int, int, Any, int]  # symbol, from which column, value, mark
Column = tuple[list[Item], int]  # the open items, and the symbols that they predict


class TooManyReadingsError(Exception):
    pass


class Chart:
    def __init__(self, grammar: Grammar, goals: Sequence[str], budget: int = MAX_WORK) -> None:
        self._grammar = grammar
        self._goals = {grammar.symbols[goal]: goal for goal in goals}
        self._columns: list[Column] = []
        self._scanned: list[Found] = []
        self._budget = min(budget, MAX_WORK)
        self.work = 0

    def fork(self) -> Chart:
        twin = Chart.__new__(Chart)
        twin.__dict__.update(self.__dict__)
        twin._columns = list(self._columns)
        return twin

    def advance(self, entries: Sequence[tuple[int, Any, int]]) -> bool:
        """Take one token, as its (symbol, value, mark) entries. When it fits nowhere, stay as before and say False."""
        ahead = 0
        for symbol, _, _ in entries:
            ahead |= 1 << symbol
        column, _, work = self._close(ahead)
        if not column[1] & ahead:
            return False
        here = len(self._columns)
        self._columns.append(column)
        self._scanned = [(symbol, here, value, mark) for symbol, value, mark in entries if column[1] >> symbol & 1]
        self.work += work
        return True

    def readings(self) -> dict[str, list[Any]]:
        """For each goal, its least marked values over all the tokens so far."""
        _, found, _ = self._close(1 << len(self._grammar.names))
        readings = {}
        for symbol, goal in self._goals.items():
            if values := found.get((symbol, 0)):
                least = min(mark for _, mark in values)
                readings[goal] = [value for value, mark in values if mark == least]
        return readings

    def outlook(self) -> tuple[int, list[str]]:
        """How many partial readings are alive, and the symbols that may come next."""
        (items, predicted), found, _ = self._close(ANYTHING)
        complete = sum(len(found.get((symbol, 0), ())) for symbol in self._goals)
        return len(items) + complete, [name for bit, name in enumerate(self._grammar.names) if predicted >> bit & 1]

    def _close(self, ahead: int) -> tuple[Column, dict[tuple[int, int], list[tuple[Any, int]]], int]:
        columns, starters = self._columns, self._grammar.starters
        items: list[Item] = []
        found: dict[tuple[int, int], list[tuple[Any, int]]] = {}
        predicted = work = 0
        if not columns:
            for goal in self._goals:
                predicted |= self._grammar.corners[goal]
        # Short phrases first, and the plainest of each length, so that a marked one meets its rivals before it spreads.
        agenda = sorted(
            (-start, mark, order, symbol, value) for order, (symbol, start, value, mark) in enumerate(self._scanned)
        )
        order = len(agenda)
        budget = self._budget - self.work
        while agenda:
            start, mark, _, symbol, value = heappop(agenda)
            start = -start
            rivals = found.get((symbol, start))
            if rivals is None:
                found[symbol, start] = [(value, mark)]
            elif _is_outdone(value, mark, rivals):
                continue
            else:
                rivals.append((value, mark))
            waiting, wanted = columns[start]
            moved: list[Item] = []
            for node, origin, children, marks in waiting:
                child = node.edges.get(symbol)
                if child is not None and child.viable & ahead:
                    moved.append((child, origin, (*children, value), marks + mark))
            for bit, node in starters[symbol]:
                if bit & wanted and node.viable & ahead:
                    moved.append((node, start, (value,), mark))
            work += len(moved)
            if work > budget:
                self.work += work
                raise TooManyReadingsError
            for item in moved:
                node, origin, children, marks = item
                if node.first & ahead:
                    items.append(item)
                    predicted |= node.first
                if not node.follow & ahead:
                    continue
                for build, left_out, rule_mark in node.endings:
                    if left_out:
                        arguments = list(children)
                        for place in left_out:
                            arguments.insert(place, None)
                        built = build(*arguments)
                    else:
                        built = build(*children)
                    if built is None:
                        continue
                    total = marks + rule_mark
                    if type(built) is Marked:
                        total += built.mark
                        built = built.value
                    order += 1
                    heappush(agenda, (-origin, total, order, node.phrase, built))
        return (items, predicted), found, work


def _is_outdone(value: Any, mark: int, rivals: list[tuple[Any, int]]) -> bool:
    for rival, rival_mark in rivals:
        if rival_mark <= mark and (mark - rival_mark > MAX_MARK_GAP or rival == value):
            return True
    return False

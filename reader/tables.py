"""What the chart looks up in its inner loop. Each table is filled as it is used, and depends on the grammar alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordstep.reader.rules import Ending, Grammar, Node

MAX_TABLES = 768
"""Of each sort. The bound keeps a long run's memory flat, and so does sharing equal entries among the tables."""


class Opening:
    """All the rules that one symbol begins in a column. They have the same child, and so move as one."""

    __slots__ = ("nodes",)

    def __init__(self, nodes: tuple[Node, ...]) -> None:
        self.nodes = nodes


Item = tuple["Node | Opening", int, int, tuple[Any, ...]]  # where the awaited symbol leads; tokens, mark and children
Edges = tuple[tuple[int, "Node"], ...]
Step = tuple[Edges, tuple["Ending", ...], int, int]  # the edges to wait at, the rules to end; the work, the open items


class Starters(dict[int, list[Item]]):
    """For one set of predicted symbols: the rules that each symbol begins."""

    def __init__(self, grammar: Grammar, predicted: int) -> None:
        self._begun, self._shared, self._predicted = grammar.begun, grammar.shared_items, predicted

    def __missing__(self, symbol: int) -> list[Item]:
        nodes = tuple([node for node in self._begun[symbol] if self._predicted >> node.phrase & 1])
        if nodes not in self._shared:
            self._shared[nodes] = [(place, 0, 0, ()) for place in ([Opening(nodes)] if len(nodes) > 1 else nodes)]
        items = self[symbol] = self._shared[nodes]
        return items


class Steps:
    """For one set of symbols that come next: what is worth doing at each place in a rule, if anything."""

    def __init__(self, grammar: Grammar, ahead: int) -> None:
        self._corners, self._followers = grammar.corners, grammar.followers
        self._shared, self._ahead = grammar.shared_steps, ahead
        # A plain dict is read twice as fast as one with `__missing__`.
        self.known: dict[Node | Opening, Step | None] = {}

    def work_out(self, place: Node | Opening) -> Step | None:
        step = self._together(place.nodes) if isinstance(place, Opening) else self._alone(place)
        self.known[place] = step = step and self._shared.setdefault(step, step)
        return step

    def _alone(self, node: Node) -> Step | None:
        ahead, corners = self._ahead, self._corners
        onward, ending = node.onward
        edges = tuple([edge for edge in onward.items() if corners[edge[0]] & ahead])
        endings = ending if self._followers[node.phrase] & ahead else ()
        return (edges, endings, 1, len(edges[:1])) if edges or endings else None

    def _together(self, nodes: tuple[Node, ...]) -> Step | None:
        known = self.known
        steps = [step for node in nodes if (step := known[node] if node in known else self.work_out(node))]
        if len(steps) < 2:
            return steps[0] if steps else None
        edges, endings, work, items = zip(*steps, strict=True)
        return sum(edges, ()), sum(endings, ()), sum(work), sum(items)

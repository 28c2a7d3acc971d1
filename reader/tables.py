"""What the chart looks up in its inner loop. Each table is filled as it is used, and depends on the grammar alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordstep.reader.rules import Ending, Grammar, Node

MAX_TABLES = 768
"""Of each sort. The bound keeps a long run's memory flat, and so does sharing equal entries among the tables."""

Item = tuple["Node", int, tuple[Any, ...]]  # where in a rule the awaited symbol leads; the weight and children so far
Step = tuple[tuple[tuple[int, "Node"], ...], tuple["Ending", ...]]  # the edges to wait at, and the rules to end


class Starters(dict[int, list[Item]]):
    """For one set of predicted symbols: the rules that each symbol begins."""

    def __init__(self, grammar: Grammar, predicted: int) -> None:
        self._begun, self._shared, self._predicted = grammar.begun, grammar.shared_items, predicted

    def __missing__(self, symbol: int) -> list[Item]:
        nodes = tuple([node for node in self._begun[symbol] if self._predicted >> node.phrase & 1])
        items = self[symbol] = self._shared.setdefault(nodes, [(node, 0, ()) for node in nodes])
        return items


class Steps:
    """For one set of symbols that come next: what is worth doing at each place in a rule, if anything."""

    def __init__(self, grammar: Grammar, ahead: int) -> None:
        self._corners, self._shared, self._ahead = grammar.corners, grammar.shared_steps, ahead
        self.known: dict[Node, Step | None] = {}  # A plain dict is read twice as fast as one with `__missing__`.

    def work_out(self, node: Node) -> Step | None:
        ahead, corners = self._ahead, self._corners
        edges = tuple([edge for edge in node.edges.items() if corners[edge[0]] & ahead]) if node.first & ahead else ()
        endings = node.endings if node.follow & ahead else ()
        step = self._shared.setdefault((edges, endings), (edges, endings)) if edges or endings else None
        self.known[node] = step
        return step

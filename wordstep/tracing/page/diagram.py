"""Lays a small directed graph out in columns, from left to right."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import pairwise

# In pixels. Text is measured by its length, since the page's font is not known here.
CAPTION_CHARACTER, TITLE_CHARACTER = 7, 10
CAPTION_LINE, TITLE_LINE = 15, 22
PADDING, COLUMN_GAP, ROW_GAP, MARGIN = 10, 30, 14, 8
CAPTION_COLUMNS, CAPTION_LINES, LONGEST_TITLE = 19, 4, 24
LONGEST_DETOUR = 12  # Columns that a link steers through. A longer one goes straight, which keeps the work linear.


@dataclass
class Node:
    kind: str  # its classes in the page
    title: str
    caption: str
    at: int  # it is shown once the text is read up to here
    solved: str = ""  # its title once the problem is solved
    spans: tuple[tuple[int, int], ...] = ()
    lines: list[str] = field(default_factory=list)
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0


@dataclass
class Sketch:
    nodes: dict[Hashable, Node] = field(default_factory=dict)
    links: list[tuple[Hashable, Hashable, str]] = field(default_factory=list)  # from, to, and a mark such as a sign


@dataclass(frozen=True)
class Link:
    path: str
    at: int
    mark: str
    mark_x: int
    mark_y: int


@dataclass(frozen=True)
class Diagram:
    nodes: list[Node]
    links: list[Link]
    width: int
    height: int


def lay_out(sketch: Sketch) -> Diagram:
    nodes = dict(sketch.nodes)
    for node in nodes.values():
        _measure(node)
    column_of = _columns_of(sketch)
    routes = []
    for number, (source, target, _) in enumerate(sketch.links):
        between = range(column_of[source] + 1, column_of[target])
        bends = {("bend", number, column): column for column in between} if len(between) <= LONGEST_DETOUR else {}
        nodes |= {bend: Node("", "", "", nodes[source].at) for bend in bends}
        column_of.update(bends.items())
        routes.append([source, *bends, target])
    width, height = _place(nodes, column_of, routes)
    links = [_link([nodes[key] for key in route], link[2]) for route, link in zip(routes, sketch.links, strict=True)]
    return Diagram(list(sketch.nodes.values()), links, width, height)


def _measure(node: Node) -> None:
    node.lines = textwrap.wrap(node.caption, CAPTION_COLUMNS, max_lines=CAPTION_LINES, placeholder="…")
    node.title, node.solved = (
        title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1]}…"
        for title in (node.title, node.solved)
    )
    title = max(len(node.title), len(node.solved), 2) * TITLE_CHARACTER
    node.width = max([title, *(len(line) * CAPTION_CHARACTER for line in node.lines)]) + 2 * PADDING
    node.height = TITLE_LINE + CAPTION_LINE * len(node.lines) + PADDING


def _columns_of(sketch: Sketch) -> dict[Hashable, int]:
    """Each node lies right of what feeds it. A cycle is cut at its earliest node."""
    feeds: dict[Hashable, list[Hashable]] = {key: [] for key in sketch.nodes}
    waits_for = dict.fromkeys(sketch.nodes, 0)
    for source, target, _ in sketch.links:
        feeds[source].append(target)
        waits_for[target] += 1
    sources = [key for key, count in waits_for.items() if not count]
    ready, column_of = list(sources), dict.fromkeys(sketch.nodes, 0)
    while waits_for:
        key = ready.pop() if ready else next(iter(waits_for))
        del waits_for[key]
        for target in feeds[key]:
            if target in waits_for:
                column_of[target] = max(column_of[target], column_of[key] + 1)
                waits_for[target] -= 1
                if not waits_for[target]:
                    ready.append(target)
    for key in sources:  # A given sits beside its first use.
        column_of[key] = max(min((column_of[target] for target in feeds[key]), default=1) - 1, 0)
    return column_of


def _place(
    nodes: dict[Hashable, Node], column_of: dict[Hashable, int], routes: list[list[Hashable]]
) -> tuple[int, int]:
    """Set each node level with what feeds it, where there is room, and give the size of the whole."""
    fed_by, columns = defaultdict(list), defaultdict(list)
    for source, target in (pair for route in routes for pair in pairwise(route)):
        if column_of[source] < column_of[target]:
            fed_by[target].append(source)
    # A node follows those that were worked out, if any, so that a long chain runs level.
    leaders = {key: [each for each in feeds if each in fed_by] or feeds for key, feeds in fed_by.items()}
    for key in nodes:
        columns[column_of[key]].append(key)
    linked = {key for route in routes for key in route}
    left = MARGIN
    for _, keys in sorted(columns.items()):
        level = {key: _middle([nodes[each] for each in leaders[key]]) for key in keys if key in leaders}
        keys.sort(key=lambda key: (key not in linked, key not in level, level.get(key, 0), nodes[key].at))
        width, top = max(nodes[key].width for key in keys), MARGIN
        for key in keys:
            node = nodes[key]
            node.width = node.width or width
            node.x, node.y = left + (width - node.width) // 2, max(top, level.get(key, 0) - node.height // 2)
            top = node.y + node.height + ROW_GAP
        left += width + COLUMN_GAP
    return left - COLUMN_GAP + MARGIN, max((node.y + node.height for node in nodes.values()), default=0) + MARGIN


def _middle(nodes: list[Node]) -> int:
    return sum(node.y + node.height // 2 for node in nodes) // len(nodes)


def _link(route: list[Node], mark: str) -> Link:
    first = route[0]
    start = x, y = first.x + first.width, first.y + first.height // 2
    path = f"M{x} {y}"
    for node in route[1:]:
        level, bend = node.y + node.height // 2, max((node.x - x) // 2, COLUMN_GAP // 2)
        path += f"C{x + bend} {y} {node.x - bend} {level} {node.x} {level}"
        x, y = node.x + node.width, level
        if node is not route[-1]:
            path += f"H{x}"
    rises = route[1].y + route[1].height // 2 < start[1]
    return Link(path, max(first.at, route[-1].at), mark, start[0] + 4, start[1] + (14 if rises else -5))

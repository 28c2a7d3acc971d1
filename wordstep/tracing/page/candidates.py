"""The graphs to draw, each named by what sets it apart. Those that would read alike are drawn once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from wordstep.tracing.meaning.inquiry import Inquiry
from wordstep.tracing.meaning.logic import statements_in
from wordstep.tracing.page.diagram import Diagram, Sketch, lay_out
from wordstep.tracing.page.logic_diagram import logic_diagram
from wordstep.tracing.page.quantity_diagram import quantity_diagram


class Candidate(NamedTuple):
    name: str
    diagram: Diagram


def candidates_of(inquiry: Inquiry) -> list[Candidate]:
    different: dict[object, tuple[list[str], Sketch]] = {}
    for lines, sketch in _drawn(inquiry):
        boxes = sorted((node.title, node.solved, node.caption) for node in sketch.nodes.values())
        different.setdefault(tuple(boxes), (lines, sketch))
    drawn = list(different.values())
    shared = set.intersection(*(set(lines) for lines, _ in drawn)) if drawn else set()
    named: dict[str, Sketch] = {}
    for lines, sketch in drawn:
        named.setdefault("; ".join(line for line in lines if line not in shared) or "only what all have", sketch)
    return [Candidate(name, lay_out(sketch)) for name, sketch in named.items() if sketch.nodes]


def _drawn(inquiry: Inquiry) -> Iterator[tuple[list[str], Sketch]]:
    for graph in inquiry.logic_graphs:
        yield [each.text for each in statements_in(graph)], logic_diagram(graph)
    for saying in (saying for working in inquiry.workings for saying in working.sayings):
        lines = [f"asks for {saying.description(each)}" for each in saying.graph.wanted if each >= 0]
        lines += [line for each in saying.relations() for line in (saying.arithmetic(each), saying.equation(each))]
        yield lines, quantity_diagram(inquiry.text, saying)

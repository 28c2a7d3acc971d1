"""A logic graph as boxes for its classes and things, joined through the claims about them."""

from __future__ import annotations

from wordstep.frames.logic import LogicGraph, Told
from wordstep.tracing.meaning.logic import Box, name_of, parts_of
from wordstep.tracing.page.diagram import Node, Sketch


def logic_diagram(graph: LogicGraph) -> Sketch:
    sketch = Sketch()
    first_named: dict[str, int] = {}
    for spend in sorted(graph.ledger, key=lambda spend: spend.span):
        if spend.use == "description":
            first_named.setdefault(spend.name.partition(":")[2], spend.span[1])

    def add(box: Box, latest: int) -> Node:
        kind, name = box
        title = name_of(name, graph)
        at = min(first_named.get(name, latest), latest)
        return sketch.nodes.setdefault(box, Node("given" if kind == "thing" else "derived", title, "", at))

    question = graph.question
    told: list[tuple[Told, bool]] = [(each, False) for each in graph.premises]
    for place, (each, is_asked) in enumerate(told + [(each, True) for each in question.claims]):
        source, word, caption, target = parts_of(each.claim, graph)
        add(source, each.span[1])
        add(target, each.span[1])
        caption = f"({each.label}) {caption}" if each.label else caption
        kind, title = ("operation asked", f"{word}?") if is_asked else ("operation", word)
        sketch.nodes[place] = Node(kind, title, caption, each.span[1], spans=(each.span,))
        sketch.links += [(source, place, ""), (place, target, "")]
    if question.items:
        sketch.nodes["question"] = Node("asked", f"{question.kind}?", "", question.span[1], spans=(question.span,))
        for item in question.items:
            add(("thing", item), question.span[1])
            sketch.links.append((("thing", item), "question", ""))
    return sketch

"""A quantity graph as boxes for its quantities, joined through the operations that relate them."""

from __future__ import annotations

from wordstep.frames.graph import Given, Relation
from wordstep.tracing.meaning.saying import Saying
from wordstep.tracing.page.diagram import Node, Sketch

_SYMBOLS = {"same": "=", "product": "×", "percent": "% of", "distance": "|−|", "floor": "÷ down", "ceiling": "÷ up"}


def quantity_diagram(text: str, saying: Saying) -> Sketch:
    sketch, graph = Sketch(), saying.graph
    givens = {given.quantity: given for given in graph.givens}
    kinds = (
        dict.fromkeys(givens, "given") | {each.quantity: "aside" for each in graph.set_aside} | {graph.asked: "asked"}
    )
    for place in range(len(graph.quantities)):
        sketch.nodes[place] = _box(saying, place, givens.get(place), kinds.get(place, "derived"), len(text))
    for place, relation in enumerate(graph.relations):
        members = [sketch.nodes[quantity] for quantity in (*relation.operands, relation.result)]
        at = max([*(end for _, end in relation.spans), *(node.at for node in members if node.spans)], default=0)
        for node in members:
            node.at = min(node.at, at)  # A constant has no words, and comes with its first use.
        key = ("relation", place)
        sketch.nodes[key] = Node(
            "operation", _symbol(relation), relation.rule or relation.schema, at, spans=relation.spans
        )
        sketch.links += [(operand, key, _mark(relation, n)) for n, operand in enumerate(relation.operands)]
        sketch.links.append((key, relation.result, ""))
    return sketch


def _box(saying: Saying, quantity: int, given: Given | None, kind: str, text_end: int) -> Node:
    spans = saying.graph.quantities[quantity].spans
    caption = saying.caption(quantity).removeprefix("…").strip() + " (set aside)" * (kind == "aside")
    if given:
        at = max((end for _, end in given.spans), default=text_end)
        return Node(kind, saying.figure(quantity), caption, at, spans=spans)
    solved = "" if saying.values[quantity] is None else saying.figure(quantity)
    return Node(kind, "?", caption, min((end for _, end in spans), default=text_end), solved, spans)


def _symbol(relation: Relation) -> str:
    if relation.operation == "sum":
        return "+" if min(relation.signs, default=1) > 0 else "−" if len(relation.signs) == 2 else "+ −"
    return _SYMBOLS.get(relation.operation, relation.operation)


def _mark(relation: Relation, operand: int) -> str:
    """What tells the operands apart, when their order matters."""
    if relation.operation == "sum" and min(relation.signs, default=1) < 0:
        return "+" if relation.signs[operand] > 0 else "−"
    return "÷" if relation.operation in ("floor", "ceiling", "remainder") and operand == 1 else ""

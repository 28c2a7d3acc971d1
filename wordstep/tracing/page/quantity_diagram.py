"""A quantity graph as boxes for its quantities, joined through the operations that relate them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Graph, Quantity, Relation
from wordstep.lexicon.numbers import format_number
from wordstep.tracing.page.diagram import Node, Sketch

_SYMBOLS = {"same": "=", "product": "×", "percent": "% of", "distance": "|−|", "floor": "÷ down", "ceiling": "÷ up"}


def quantity_diagram(text: str, graph: Graph, values: Sequence[Fraction | None]) -> Sketch:
    """`values` are the solved ones, and empty for a problem that is refused."""
    sketch = Sketch()
    givens = {given.quantity: given for given in graph.givens}
    set_aside = {each.quantity for each in graph.set_aside}
    for place, quantity in enumerate(graph.quantities):
        given = givens.get(place)
        ends = [end for _, end in (given.spans if given else quantity.spans)]
        at = max(ends) if given and ends else min(ends, default=len(text))
        kind = "asked" if place == graph.asked else "aside" if place in set_aside else "given" if given else "derived"
        value = values[place] if values and not given else None
        sketch.nodes[place] = Node(
            kind,
            _figure(quantity, given.value) if given else "?",
            _caption(quantity) + " (set aside)" * (kind == "aside"),
            at,
            "" if value is None else _figure(quantity, value),
            quantity.spans,
        )
    for place, relation in enumerate(graph.relations):
        members = [sketch.nodes[quantity] for quantity in (*relation.operands, relation.result)]
        at = max([*(end for _, end in relation.spans), *(node.at for node in members if node.spans)], default=0)
        for node in members:
            node.at = min(node.at, at)  # A constant has no words, and comes with its first use.
        key = ("relation", place)
        sketch.nodes[key] = Node("operation", _symbol(relation), relation.schema, at, spans=relation.spans)
        sketch.links += [(operand, key, _mark(relation, n)) for n, operand in enumerate(relation.operands)]
        sketch.links.append((key, relation.result, ""))
    return sketch


def _figure(quantity: Quantity, value: Fraction) -> str:
    return format_number(value) + "%" * (quantity.measure.unit == "percent")


def _caption(quantity: Quantity) -> str:
    """The quantity as a clause, with a gap where its value goes."""
    label = quantity.label
    noun = label.plural or quantity.measure.unit
    clause: tuple[str, ...] = (label.subject, label.verb or "is", "…", noun)
    if label.subject in ("", "that", "there"):
        clause = (noun, "" if label.subject else label.verb)
    return " ".join(filter(None, (*clause, label.tail)))


def _symbol(relation: Relation) -> str:
    if relation.operation == "sum":
        return "+" if min(relation.signs, default=1) > 0 else "−" if len(relation.signs) == 2 else "+ −"
    return _SYMBOLS.get(relation.operation, relation.operation)


def _mark(relation: Relation, operand: int) -> str:
    """What tells the operands apart, when their order matters."""
    if relation.operation == "sum" and min(relation.signs, default=1) < 0:
        return "+" if relation.signs[operand] > 0 else "−"
    return "÷" if relation.operation in ("floor", "ceiling", "remainder") and operand == 1 else ""

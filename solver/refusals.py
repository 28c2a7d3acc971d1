"""The solver's refusals, in plain words, each pointing at the text."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph, Label, Quantity, Relation
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.lexicon.numbers import format_number
from wordstep.solver.arithmetic import exact_root, is_square

_BE = ("is", "are", "was", "were", "am", "will be")
_SINGULAR = {"are": "is", "were": "was"}
_SCALES = ("long", "tall", "wide", "deep", "high", "thick", "old", "heavy")


def how_many(quantity: Quantity) -> str:
    """The quantity as an indirect question: "how many shells Noor lost"."""
    label = quantity.label
    if not (label.plural or label.subject):
        return "one of the numbers"
    is_money = quantity.measure.dimension == "money" and label.plural == "dollars"
    asked = "how much money" if is_money else f"how many {label.plural}" if label.plural else "how much"
    if label.is_loose or not label.verb or label.subject == "that":
        return f"{asked} {'are' if asked.startswith('how many') else 'is'} meant here"
    return " ".join(filter(None, _question_words(label, asked, is_money)))


def _question_words(label: Label, asked: str, is_money: bool) -> list[str]:
    is_an_age = label.plural == "years" and label.verb in _BE and not label.tail and label.subject[:1].isupper()
    scale, _, rest = ("old" if is_an_age else label.tail).partition(" ")
    if label.verb not in _BE or label.subject == "":
        opening = "how much" if is_money and label.verb.startswith("cost") else asked
        return [opening, label.subject, label.verb, label.tail]
    if label.subject == "there":
        return [asked, "there", _SINGULAR.get(label.verb, label.verb) if is_money else label.verb, label.tail]
    if scale in _SCALES:
        return ["how", scale, label.subject, label.verb, rest]
    return [asked if label.plural and not is_money else "what", label.subject, label.verb, label.tail]


def span_of(graph: Graph, quantity: int) -> Span:
    spans = graph.quantities[quantity].spans
    return spans[0] if spans else graph.question


def relation_span(graph: Graph, relation: Relation) -> Span:
    return relation.spans[0] if relation.spans else span_of(graph, relation.result)


def two_values(graph: Graph, quantity: int, first: Fraction, second: Fraction, spans: Sequence[Span]) -> RefusalError:
    what = how_many(graph.quantities[quantity])
    message = f"The text gives both {format_number(first)} and {format_number(second)} for {what}."
    return refuse("contradiction", message, spans[0] if spans else span_of(graph, quantity))


def inconsistent(graph: Graph, relation: Relation) -> RefusalError:
    message = f"What the text says about {how_many(graph.quantities[relation.result])} cannot all be true."
    return refuse("contradiction", message, relation_span(graph, relation))


def division_by_zero(graph: Graph, relation: Relation) -> RefusalError:
    return refuse("impossible", "The text calls for a division by zero.", relation_span(graph, relation))


def number_too_large(span: Span) -> RefusalError:
    return refuse("too_large", "A number in this problem has too many digits to work with.", span)


def system_too_large(graph: Graph) -> RefusalError:
    return refuse("too_large", "The problem has too many unknowns that depend on one another.", graph.question)


def underdetermined(graph: Graph, values: Sequence[Fraction | None], uses: Sequence[Sequence[int]]) -> RefusalError:
    """Blame a quantity that the text leaves vague, else one that nothing defines, else the asked one."""
    unknowns, relations = _open_neighbourhood(graph, values, uses)
    for relation in relations:
        square = values[relation.result]
        if is_square(relation) and square is not None and exact_root(square) is None:
            message = f"The square root of {format_number(square)} cannot be written as an exact number."
            return refuse("unsupported", message, relation_span(graph, relation))
    results = {relation.result for relation in relations}
    missing = min(
        unknowns, key=lambda index: (graph.quantities[index].vague is None, index == graph.asked or index in results)
    )
    quantity = graph.quantities[missing]
    span = quantity.vague or span_of(graph, missing)
    return refuse("underdetermined", f"The text never says {how_many(quantity)}.", span)


def _open_neighbourhood(
    graph: Graph, values: Sequence[Fraction | None], uses: Sequence[Sequence[int]]
) -> tuple[list[int], list[Relation]]:
    """The unknowns that the asked one depends on, nearest first, and the relations between them."""
    unknowns = [graph.asked]
    seen = {graph.asked}
    relations: dict[int, Relation] = {}
    for unknown in unknowns:
        for index in uses[unknown]:
            if index not in relations:
                relation = relations[index] = graph.relations[index]
                for member in (*relation.operands, relation.result):
                    if values[member] is None and member not in seen:
                        seen.add(member)
                        unknowns.append(member)
    return unknowns, list(relations.values())

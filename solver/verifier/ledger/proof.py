"""What a proof rests on: its relations, its numbers, and the names of what it does."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph, Relation
from wordstep.frames.solution import Derivation

MULTIPLYING = frozenset({"product", "percent", "floor", "ceiling", "remainder"})

OF_PLAIN_STORIES = frozenset({
    "sum", "same", "product", "percent", "parts", "identity", "rate", "each", "steady rate", "for every", "change",
    "transfer", "conversion", "comparison", "fraction", "share", "rest", "shortfall", "sharing", "addition",
    "subtraction", "multiplication", "division",
})  # fmt: skip
"""The names in a proof that no school topic has a hand in."""


class Term(NamedTuple):
    sign: int
    quantity: int


class Proof:
    """With no derivation, it is every relation of the graph."""

    def __init__(self, graph: Graph, derivation: Derivation | None) -> None:
        self.graph = graph
        self.values = derivation.values if derivation else (None,) * len(graph.quantities)
        steps = derivation.steps if derivation else ()
        used = {index for step in steps for index in step.relations()} if derivation else range(len(graph.relations))
        self.relations = [graph.relations[index] for index in sorted(used)]
        self.quantities = {*graph.wanted, *(each for relation in self.relations for each in members(relation))}
        self.givens = {given.quantity: given for given in graph.givens if given.quantity in self.quantities}
        self.uses: dict[int, list[Relation]] = defaultdict(list)
        self.names = {type(graph.form).__name__.lower()} if graph.form else set()
        forward = {(step.relation, step.target) for step in steps}
        for index, relation in zip(sorted(used), self.relations, strict=True):
            self.names.update(_names(relation, (index, relation.result) in forward))
            for member in members(relation):
                self.uses[member].append(relation)
        self._forward = {graph.relations[index] for index in used if (index, graph.relations[index].result) in forward}
        self.computes = bool(graph.form) or any(relation.operation != "same" for relation in self.relations)
        self.measures = [graph.quantities[quantity].measure for quantity in sorted(self.quantities)]
        self.asked = graph.quantities[graph.asked].measure
        self.sums = _outer_sums(self)

    @cached_property
    def is_involved(self) -> bool:
        """It multiplies and does more, or has three steps. A run of changes or a list is one step, however long."""
        totals = sum(len(terms) > 1 for _, terms in self.sums)
        others = [each for each in self.relations if not is_plain_sum(each) and each.schema != "conversion"]
        return totals + len(others) >= (2 if self.does("multiplication") else 3)

    @cached_property
    def multiplied(self) -> set[int]:
        """The quantities that enter a product or a quotient, alone or in a sum."""
        found = [each for relation in self.relations if relation.operation in MULTIPLYING for each in relation.operands]
        seen = set(found)
        for quantity in found:
            terms = {
                each for relation in self.uses[quantity] if relation.result == quantity for each in relation.operands
            }
            found += terms - seen
            seen |= terms
        return seen

    @cached_property
    def last_names(self) -> set[str]:
        """The names of the step that gives the answer, past those that only restate or convert it."""
        reached = list(self.graph.wanted)
        names: set[str] = set()
        for quantity in reached:
            for relation in self.uses[quantity]:
                if relation.operation in ("same", "round") or relation.schema == "conversion":
                    reached += [each for each in members(relation) if each not in reached and each not in self.givens]
                else:
                    names.update(_names(relation, relation in self._forward and relation.result == quantity))
        return names

    @cached_property
    def nouns(self) -> set[str]:
        return {measure.unit for measure in self.measures if measure.dimension == "count"}

    @cached_property
    def bases(self) -> set[str]:
        """What its rates are per."""
        return {measure.per for measure in self.measures}

    def does(self, *names: str) -> bool:
        """Whether it has an operation, a schema, a rule or a form of answer with one of these names."""
        return not self.names.isdisjoint(names)

    def span(self, quantity: int) -> Span:
        given = self.givens.get(quantity)
        return (*(given.spans if given else ()), *self.graph.quantities[quantity].spans, self.graph.question)[0]

    def checked(self) -> set[int]:
        """The quantities of the relations that the steps did not need, but whose values all fit."""
        whole = [each for each in self.graph.relations if all(self.values[q] is not None for q in members(each))]
        valued = {given.quantity for given in self.graph.givens} | self.quantities
        return {quantity for each in whole if valued.issuperset(members(each)) for quantity in members(each)}


def members(relation: Relation) -> tuple[int, ...]:
    return relation.result, *relation.operands


def _names(relation: Relation, is_forward: bool) -> Iterator[str]:
    yield from (relation.operation, relation.schema, relation.rule)
    if relation.operation == "distance" or (relation.operation == "sum" and (-1 in relation.signs or not is_forward)):
        yield "subtraction"
    if relation.operation == "sum" and (sum(sign > 0 for sign in relation.signs) > 1 or not is_forward):
        yield "addition"
    if relation.operation in MULTIPLYING and relation.schema != "conversion":
        yield "multiplication"
        if relation.operation != "product" or not is_forward:
            yield "division"


def is_plain_sum(relation: Relation) -> bool:
    return relation.operation in ("sum", "same") and relation.schema not in ("comparison", "formula")


def _outer_sums(proof: Proof) -> list[tuple[Relation, list[Term]]]:
    """The terms of each outermost sum. A sum that is a term of just one other is written out in it."""
    sums = [relation for relation in proof.relations if is_plain_sum(relation)]
    defining: dict[int, Relation] = {}
    for relation in sums:
        uses = proof.uses[relation.result]
        is_interim = len(uses) == 2 and all(map(is_plain_sum, uses)) and relation.result not in proof.givens
        if is_interim and any(relation.result in each.operands for each in uses):
            defining[relation.result] = relation
    return [(relation, _terms(relation, defining)) for relation in sums if relation.result not in defining]


def _terms(relation: Relation, defining: dict[int, Relation]) -> list[Term]:
    terms, pending = [], _signed(relation, 1)
    while pending:
        term = pending.pop()
        if term.quantity in defining:
            pending += _signed(defining[term.quantity], term.sign)
        else:
            terms.append(term)
    return terms


def _signed(relation: Relation, outer: int) -> list[Term]:
    """Its operands, the first last."""
    return [Term(outer * sign, each) for sign, each in zip(relation.signs or (1,), relation.operands, strict=True)][
        ::-1
    ]

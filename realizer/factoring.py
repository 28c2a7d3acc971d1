"""Retells a rate that a proof applies to each term of a sum. A pupil adds the terms up, and multiplies once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Graph, Label, Quantity, Relation
from wordstep.frames.solution import Derivation, SolutionStep
from wordstep.realizer.wording import Wording


def factored(words: Wording, derivation: Derivation) -> tuple[Graph, Derivation]:
    """The same proof with 6 x 5 - 6 x 2 as 6 x (5 - 2). Every quantity keeps its place and its value."""
    proof = _Proof(words, derivation)
    for step in derivation.steps:
        proof.add(step)
    graph = replace(words.graph, quantities=tuple(proof.quantities), relations=tuple(proof.relations))
    return graph, Derivation(tuple(proof.steps.values()), tuple(proof.values))


class _Proof:
    def __init__(self, words: Wording, derivation: Derivation) -> None:
        self._words = words
        self.quantities, self.relations = list(words.graph.quantities), list(words.graph.relations)
        self.values = list(derivation.values)
        self.steps: dict[int, SolutionStep] = {}
        self._uses = Counter([*words.graph.wanted, *(each for step in derivation.steps for each in set(step.inputs))])

    def add(self, step: SolutionStep) -> None:
        products = self._products_summed(step)
        if not products:
            self.steps[step.target] = step
            return
        assert step.relation is not None
        total = self.relations[step.relation]
        for product in products:
            del self.steps[product.result]
        count = self._sum_of([product.operands[1] for product in products], total, step)
        operands = (products[0].operands[0], count)
        spans = tuple(dict.fromkeys(span for product in products for span in product.spans))
        self.relations.append(replace(products[0], result=step.target, operands=operands, spans=spans))
        self.steps[step.target] = replace(step, kind="multiply", inputs=operands, relation=len(self.relations) - 1)

    def _products_summed(self, step: SolutionStep) -> list[Relation]:
        """The terms of a sum, where each is one rate times a count of one unit; else none."""
        if step.relation is None or step.operand is not None:
            return []
        total = self.relations[step.relation]
        if total.operation != "sum" or total.result != step.target or total.note or len(set(total.operands)) < 2:
            return []
        products = [product for term in total.operands if (product := self._passing_product(term))]
        kinds = {(product.operands[0], self.quantities[product.operands[1]].measure) for product in products}
        return products if len(kinds) == 1 and len(products) == len(set(total.operands)) == len(total.operands) else []

    def _passing_product(self, term: int) -> Relation | None:
        """The rate's relation behind a term that has no name in the story and no other use."""
        step = self.steps.get(term)
        if step is None or step.kind != "multiply" or step.relation is None or self._uses[term] > 1:
            return None
        product = self.relations[step.relation]
        is_worked_out = product.schema == "rate" and not product.note and set(step.inputs) == set(product.operands)
        return product if is_worked_out and self.quantities[term].label.is_loose else None

    def _sum_of(self, counts: Sequence[int], total: Relation, step: SolutionStep) -> int:
        terms = zip(counts, total.signs, strict=True)
        value = Fraction(sum(sign * (self.values[count] or 0) for count, sign in terms))
        spans = tuple(dict.fromkeys(span for count in counts for span in self.quantities[count].spans))
        summed = len(self.quantities)
        self.quantities.append(Quantity(self._label(counts), self.quantities[counts[0]].measure, "signed", spans))
        self.values.append(value)
        self.relations.append(replace(total, result=summed, operands=tuple(counts), spans=spans))
        self.add(replace(step, target=summed, value=value, inputs=tuple(counts), relation=len(self.relations) - 1))
        return summed

    def _label(self, counts: Sequence[int]) -> Label:
        """Red figs and green figs make figs."""
        nouns = {(self.quantities[count].label.singular, self.quantities[count].label.plural) for count in counts}
        measure = self.quantities[counts[0]].measure
        if len(nouns) > 1:
            unit = measure.unit if measure.dimension == "count" else ""
            nouns = {(unit, unit and self._words.lexicon.plural(unit))}
        return Label("", "", *nouns.pop(), is_loose=True)

"""Quantities and equations in words, whether or not their values are known."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from heapq import heappop, heappush

from msgspec.structs import replace

from wordstep.frames.graph import Graph, Relation
from wordstep.frames.refusal import RefusalError
from wordstep.frames.statements import Equal
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.realizer.wording import Wording
from wordstep.solver.elimination import eliminate
from wordstep.solver.propagation import Propagation

Values = Sequence[Fraction | None]

_FORMS = {
    "same": "{}",
    "product": "{} × {}",
    "percent": "{} of {}",
    "distance": "the gap between {} and {}",
    "floor": "{} ÷ {}, rounded down",
    "ceiling": "{} ÷ {}, rounded up",
    "remainder": "the remainder of {} ÷ {}",
    "power": "{} to the power {}",
    "root": "the root of {} of degree {}",
    "round": "{} to the nearest {}",
}


def given_values(graph: Graph) -> Values:
    values = {given.quantity: given.value for given in reversed(graph.givens)}
    return [values.get(quantity) for quantity in range(len(graph.quantities))]


def values_so_far(graph: Graph) -> Values:
    """The values that follow from the relations before the first that clashes."""

    def with_first(count: int) -> Values | None:
        try:
            known = Propagation(replace(graph, relations=graph.relations[:count]))
            eliminate(known)
        except RefusalError:
            return None
        return known.values

    if (values := with_first(len(graph.relations))) is not None:
        return values
    clash = bisect_left(range(len(graph.relations)), True, key=lambda count: with_first(count) is None)
    return (with_first(clash - 1) if clash else None) or given_values(graph)


class Saying:
    def __init__(self, text: str, graph: Graph, values: Values, lexicon: Lexicon) -> None:
        self._text, self.graph, self.values = text, graph, values
        self._wording = Wording(text, graph, values, lexicon)

    def figure(self, quantity: int) -> str:
        return "?" if self.values[quantity] is None else self._wording.figure(quantity)

    def clause(self, quantity: int) -> str:
        """Noor has 7 shells; Noor has ? shells. An amount of which nothing is said stands alone: 7 shells."""
        if self.graph.literal:
            return self.description(quantity)
        if self.values[quantity] is None:
            return self.caption(quantity, "?")
        if self._stands_alone(quantity):
            return f"{self.amount(quantity)} {self.graph.quantities[quantity].label.tail}".rstrip()
        return self._wording.statement(quantity)

    def caption(self, quantity: int, gap: str = "…") -> str:
        """The clause, with a gap where its value goes."""
        if self.graph.literal:
            return "" if self.description(quantity) == self.figure(quantity) else self.description(quantity)
        amount = f"{gap} {self._wording.noun(quantity)}".rstrip()
        if self._stands_alone(quantity):
            return f"{amount} {self.graph.quantities[quantity].label.tail}".rstrip()
        return self._wording.clause(quantity, amount)

    def _stands_alone(self, quantity: int) -> bool:
        label = self.graph.quantities[quantity].label
        return label.subject in ("", "that") and label.verb in ("", "is")

    def amount(self, quantity: int) -> str:
        return self._wording.amount(quantity)

    def description(self, quantity: int) -> str:
        if not self.graph.literal:
            return self._wording.description(quantity)
        if any(given.quantity == quantity for given in self.graph.givens):
            return self.figure(quantity)
        words = (self._text[start:end] for start, end in self.graph.quantities[quantity].spans[:1])
        return " ".join("".join(words).split()) or self.figure(quantity)

    def relations(self) -> list[Relation]:
        """In an order of working: each comes after those that give its operands."""
        relations, known = self.graph.relations, {given.quantity for given in self.graph.givens}
        uses = defaultdict(list)
        for index, each in enumerate(relations):
            for member in (each.result, *each.operands):
                uses[member].append(index)
        pending, done = list(range(len(relations))), {}
        while pending:
            each = relations[index := heappop(pending)]
            if index not in done and len(missing := {each.result, *each.operands} - known) < 2:
                done[index] = each
                known |= missing
                for waiting in (other for member in missing for other in uses[member]):
                    heappush(pending, waiting)
        return [*done.values(), *(each for index, each in enumerate(relations) if index not in done)]

    def equation(self, relation: Relation | Equal) -> str:
        """(Ravi has ? shells) = (Noor has 7 shells) + (3 shells)"""
        result, *operands = (self._term(member) for member in (relation.result, *relation.operands))
        return f"{result} = {_operation(relation, operands)}"

    def arithmetic(self, relation: Relation) -> str:
        """7 + 3 = 10"""
        first, *others = map(self.figure, relation.operands)
        operands = [first, *(f"({figure})" if figure.startswith("-") else figure for figure in others)]
        return f"{_operation(relation, operands)} = {self.figure(relation.result)}"

    def _term(self, quantity: int) -> str:
        clause = self.clause(quantity)
        return f"({clause})" if " " in clause else clause


def _operation(relation: Relation | Equal, operands: Sequence[str]) -> str:
    if relation.operation == "sum":
        terms = [
            f"{'+' if sign > 0 else '-'} {term if abs(sign) == 1 else f'{abs(sign)} × {term}'}"
            for sign, term in zip(relation.signs, operands, strict=True)
        ]
        return " ".join(terms).removeprefix("+ ")
    if relation.operation in _FORMS:
        return _FORMS[relation.operation].format(*operands)
    return f"the {relation.operation} of {', '.join(operands)}"

"""The graph while it is being written: quantities, relations between them, and what they already fix."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Domain, Given, Label, Measure, Operation, Quantity, Relation, Schema
from wordstep.frames.refusal import refuse
from wordstep.lexicon.units import conversion, is_conventional, unit_of
from wordstep.reader import labels
from wordstep.reader.infer.trial import INVERTIBLE, holds, work_out
from wordstep.reader.limits import MAX_INFERENCE_WORK

Term = tuple[int, int]
"""A sign and a quantity."""


class Budget:
    """Counts the work on one text, over all the ways that it is tried."""

    def __init__(self, span: Span) -> None:
        self.span, self.left = span, MAX_INFERENCE_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise refuse("too_large", "The problem relates too many amounts. Split it up.", self.span)


class Sheet:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.quantities: list[Quantity] = []
        self.givens: list[Given] = []
        self.relations: list[Relation] = []
        self._leaders: list[int] = []
        self._converted: dict[tuple[int, str], int] = {}

    def add(self, quantity: Quantity) -> int:
        self.budget.spend(1)
        self.quantities.append(quantity)
        self._leaders.append(len(self._leaders))
        return len(self._leaders) - 1

    def like(self, node: int, label: Label) -> int:
        return self.add(replace(self.quantities[node], label=label, vague=None))

    def leader(self, node: int) -> int:
        while self._leaders[node] != node:
            node = self._leaders[node]
        return node

    def identify(self, node: int, other: int) -> None:
        """One amount told twice: `node` is from now on `other`."""
        self._leaders[self.leader(node)] = self.leader(other)

    def relate(
        self,
        operation: Operation,
        schema: Schema,
        rule: str,
        result: int,
        operands: Sequence[int],
        spans: Iterable[Span],
        signs: Sequence[int] = (),
        assumptions: Sequence[str] = (),
        note: str = "",
    ) -> int:
        self.budget.spend(len(operands))
        self.relations.append(
            Relation(
                operation, schema, result, tuple(operands), tuple(signs), tuple(dict.fromkeys(spans)),
                tuple(assumptions), note, rule,
            )
        )  # fmt: skip
        return result

    def total(
        self, result: int, terms: Sequence[Term], schema: Schema, rule: str, assumptions: Sequence[str] = ()
    ) -> int:
        """`result` is the sum of the terms, each taken in its unit."""
        unit = self.quantities[result].measure
        nodes = [self.convert(node, unit) for _, node in terms]
        spans = [span for node in (*nodes, result) for span in self.quantities[node].spans[:1]]
        if len(terms) == 1 and terms[0][0] == 1:
            return self.relate("same", "identity", rule, result, nodes, spans, (), assumptions)
        return self.relate("sum", schema, rule, result, nodes, spans, [sign for sign, _ in terms], assumptions)

    def constant(self, name: str, value: Fraction, measure: Measure) -> int:
        node = self.add(Quantity(labels.BARE, measure, "amount", ()))
        self.givens.append(Given(node, value, "constant", (), name))
        return node

    def convert(self, node: int, wanted: Measure) -> int:
        """The same amount in the wanted unit, where it has another and the lexicon has the factor."""
        quantity = self.quantities[node]
        have = quantity.measure
        is_count = wanted.dimension == have.dimension == "count"
        if not is_count and (wanted.dimension in ("count", "number") or not conversion(have.unit, wanted.unit)):
            return node
        if not is_count and (have.unit != wanted.unit or have.dimension != wanted.dimension):
            label = labels.in_unit(quantity.label, have.unit, wanted.unit)
            node = self._rescale(node, label, replace(wanted, per=have.per), have.unit, wanted.unit)
        if have.per != wanted.per and conversion(have.per, wanted.per):
            label = replace(self.quantities[node].label, tail=labels.per_unit(wanted.per))
            node = self._rescale(node, label, wanted, wanted.per, have.per)
        return node

    def _rescale(self, node: int, label: Label, measure: Measure, old: str, new: str) -> int:
        """Multiplies by the number of `new` in one `old`, as a whole factor whichever is larger."""
        if (known := self._converted.get((node, f"{old}/{new}"))) is not None:
            return known
        source = self.quantities[node]
        domain: Domain = "signed" if source.domain == "signed" else "amount"
        result = self._converted[node, f"{old}/{new}"] = self.add(Quantity(label, measure, domain, source.spans))
        factor = conversion(old, new) or Fraction(1)
        if factor == 1:
            self.identify(result, node)
            return result
        big, small, whole, part = (old, new, node, result) if factor > 1 else (new, old, result, node)
        unit = unit_of(small)
        assert unit is not None
        size = self.constant(f"{big}/{small}", max(factor, 1 / factor), Measure("", "number"))
        assumed = ("calendar",) if is_conventional(old, new) else ()
        self.relate("product", "conversion", "conversion", part, (size, whole), source.spans[:1], (), assumed)
        return result

    def members(self, relation: Relation) -> list[int]:
        return [self.leader(node) for node in (relation.result, *relation.operands)]

    def values(self) -> dict[int, Fraction]:
        """The values that follow from one relation at a time, which is enough to see whether they are sound."""
        values = {self.leader(given.quantity): given.value for given in self.givens}
        pending = [relation for relation in self.relations if relation.operation in INVERTIBLE]
        while True:
            self.budget.spend(len(pending))
            waiting = [relation for relation in pending if not work_out(relation, self.members(relation), values)]
            if len(waiting) == len(pending):
                return values
            pending = waiting

    def is_sound(self, relations: Sequence[Relation]) -> bool:
        """Whether nothing is made from itself, every value is one that could be, and no two relations clash."""
        values = self.values()
        for relation in relations:
            result, *operands = members = self.members(relation)
            if result in operands or not holds(relation, members, values):
                return False
            if not all(_is_possible(self.quantities[node].domain, values[node]) for node in members if node in values):
                return False
        return True


def _is_possible(domain: Domain, value: Fraction) -> bool:
    return domain == "signed" or (value >= 0 and (domain != "count" or value.denominator == 1))

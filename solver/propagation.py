"""Finds each value that one relation fixes, until none is left. Linear in the size of the graph."""

from __future__ import annotations

from collections import deque
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Graph, Relation
from wordstep.frames.refusal import refuse
from wordstep.frames.solution import System
from wordstep.solver import refusals
from wordstep.solver.arithmetic import (
    PRODUCTS,
    ZERO,
    NoExactValueError,
    coefficients,
    evaluate,
    exact_root,
    is_square,
    is_too_large,
)


class Propagation:
    """What is known of a graph so far, and why."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        values: list[Fraction | None] = [None] * len(graph.quantities)
        self.values = values
        # In the order found: the relation or system that fixed a quantity, and the quantities that it took.
        self.origins: dict[int, tuple[int | System, tuple[int, ...]]] = {}
        for given in graph.givens:
            earlier = values[given.quantity]
            if is_too_large(given.value):
                raise refusals.number_too_large(given.spans[0] if given.spans else graph.question)
            if earlier is not None and earlier != given.value:
                raise refusals.two_values(graph, given.quantity, earlier, given.value, given.spans)
            values[given.quantity] = given.value
        self.uses: list[list[int]] = [[] for _ in values]
        self.members: list[tuple[int, ...]] = []
        self._unknowns: list[int] = []
        for index, relation in enumerate(graph.relations):
            members = tuple(dict.fromkeys((*relation.operands, relation.result)))
            unknowns = 0
            for member in members:
                self.uses[member].append(index)
                unknowns += values[member] is None
            self.members.append(members)
            self._unknowns.append(unknowns)
        self.unsettled = set(range(len(graph.relations)))  # the relations not yet known to hold
        self._queue = deque(range(len(graph.relations)))
        self._run()

    def learn(self, quantity: int, value: Fraction, system: System, inputs: tuple[int, ...]) -> None:
        self._assign(quantity, value, system, inputs)
        self._run()

    def _assign(self, quantity: int, value: Fraction, origin: int | System, inputs: tuple[int, ...]) -> None:
        if is_too_large(value):
            raise refusals.number_too_large(refusals.span_of(self.graph, quantity))
        self.values[quantity] = value
        self.origins[quantity] = (origin, inputs)
        for index in self.uses[quantity]:
            self._unknowns[index] -= 1
            self._queue.append(index)

    def _run(self) -> None:
        queue, relations = self._queue, self.graph.relations
        while queue:
            index = queue.popleft()
            if index not in self.unsettled:
                continue
            relation = relations[index]
            unknowns = self._unknowns[index]
            if unknowns and relation.operation in PRODUCTS and self._zero_product(index, relation):
                self.unsettled.remove(index)
            elif unknowns == 0:
                self._check(relation)
                self.unsettled.remove(index)
            elif unknowns == 1 and self._solve(index, relation):
                self.unsettled.remove(index)

    def _evaluate(self, relation: Relation) -> Fraction:
        operands = [value for operand in relation.operands if (value := self.values[operand]) is not None]
        try:
            value = evaluate(relation, operands)
        except ZeroDivisionError:
            raise refusals.division_by_zero(self.graph, relation) from None
        except NoExactValueError as error:
            raise refuse("unsupported", str(error), refusals.relation_span(self.graph, relation)) from None
        except OverflowError:
            raise refusals.number_too_large(refusals.span_of(self.graph, relation.result)) from None
        return value

    def _check(self, relation: Relation) -> None:
        value, stated = self._evaluate(relation), self.values[relation.result]
        if stated is not None and value != stated:
            if is_too_large(value):
                raise refusals.number_too_large(refusals.span_of(self.graph, relation.result))
            raise refusals.two_values(self.graph, relation.result, stated, value, relation.spans)

    def _zero_product(self, index: int, relation: Relation) -> bool:
        """A zero factor fixes the product, and says nothing of the other factor."""
        first, second = relation.operands
        left, right = self.values[first], self.values[second]
        factor, zero = (right, second) if left is None else (left, first)
        if factor is None or factor or (left is not None and right is not None):
            return False
        product = self.values[relation.result]
        if product is None:
            self._assign(relation.result, ZERO, index, (zero,))
        elif product:
            raise refusals.division_by_zero(self.graph, relation)
        return True

    def _solve(self, index: int, relation: Relation) -> bool:
        values = self.values
        members = self.members[index]
        if values[relation.result] is None and relation.result not in relation.operands:
            self._assign(relation.result, self._evaluate(relation), index, members[:-1])
            return True
        target = next(member for member in members if values[member] is None)
        if relation.operation == "power":
            value = self._base(relation, target)
        else:
            value = self._root(relation, target) if is_square(relation) else self._backward(relation, target)
        if value is None:
            return False
        self._assign(target, value, index, tuple([member for member in members if member != target]))
        return True

    def _root(self, relation: Relation, target: int) -> Fraction | None:
        square = self.values[relation.result]
        if square is None or (square and self.graph.quantities[target].domain == "signed"):
            return None
        return exact_root(square)

    def _base(self, relation: Relation, target: int) -> Fraction | None:
        """A power read backward, where only one base can give it."""
        raised, exponent = self.values[relation.result], self.values[relation.operands[1]]
        if raised is None or exponent is None or exponent < 1 or exponent.denominator > 1:
            return None
        if exponent % 2 == 0 and self.graph.quantities[target].domain == "signed":
            return None
        return self._evaluate(replace(relation, operation="root", operands=(relation.result, relation.operands[1])))

    def _backward(self, relation: Relation, target: int) -> Fraction | None:
        terms = coefficients(relation, self.values)
        if terms is None or not terms[target]:
            return None
        rest = ZERO
        for member, coefficient in terms.items():
            if (value := self.values[member]) is not None:
                rest -= value if coefficient == 1 else value * coefficient
                if is_too_large(rest):
                    raise refusals.number_too_large(refusals.span_of(self.graph, target))
        return rest / terms[target]

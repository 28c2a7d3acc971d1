"""Quantities and relations, written as arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from wordstep.frames.base import Span
from wordstep.frames.graph import Domain, Given, Label, Measure, Operation, Quantity, Relation

IN_PERCENT = ("rise", "fall", "in_percent")
_OF_PERCENT = ("percent", "increase", "decrease", *IN_PERCENT)
_BARE = Measure("", "number")
_DEGREES = {"square": 2, "cube": 3, "square_root": 2, "cube_root": 3}


class Board:
    def __init__(self) -> None:
        self.quantities: list[Quantity] = []
        self.givens: list[Given] = []
        self.relations: list[Relation] = []
        self.span: Span = (0, 0)
        self.subject = ""
        self.assumptions: tuple[str, ...] = ()

    def new(self, domain: Domain = "signed") -> int:
        self.quantities.append(Quantity(Label(self.subject, "is", "", ""), _BARE, domain, (self.span,)))
        return len(self.quantities) - 1

    def known(self, value: Fraction | int) -> int:
        self.givens.append(Given(self.new(), Fraction(value), "text", (self.span,)))
        return len(self.quantities) - 1

    def relate(self, operation: Operation, result: int, *operands: int, signs: tuple[int, ...] = ()) -> int:
        relation = Relation(
            operation, "formula", result, operands, signs, (self.span,), self.assumptions, rule="literal"
        )
        self.relations.append(relation)
        return result

    def apply(self, operation: Operation, *operands: int) -> int:
        return self.relate(operation, self.new(), *operands, signs=(1,) * len(operands) if operation == "sum" else ())

    def minus(self, left: int, right: int, domain: Domain = "signed") -> int:
        return self.relate("sum", self.new(domain), left, right, signs=(1, -1))

    def times(self, first: int, *others: int) -> int:
        for other in others:
            first = self.apply("product", first, other)
        return first

    def over(self, above: int, below: int, domain: Domain = "signed") -> int:
        quotient = self.new(domain)
        self.relate("product", above, below, quotient)
        return quotient

    def root(self, radicand: int, degree: int) -> int:
        root = self.new("signed" if degree % 2 else "amount")
        self.relate("power", radicand, root, self.known(degree))
        return root

    def arithmetic(self, op: str, operands: Sequence[int]) -> int:
        first, last = operands[0], operands[-1]
        match op:
            case "add":
                return self.apply("sum", *operands)
            case "subtract":
                return self.minus(first, last)
            case "multiply":
                return self.times(*operands)
            case "divide" | "ratio":
                return self.over(first, last)
            case "negate":
                return self.relate("sum", self.new(), first, signs=(-1,))
            case "reciprocal":
                return self.over(self.known(1), first)
            case "absolute":
                return self.apply("distance", first, self.known(0))
            case "square" | "cube":
                return self.apply("power", first, self.known(_DEGREES[op]))
            case "square_root" | "cube_root":
                return self.root(first, _DEGREES[op])
            case "mean":
                return self.over(self.apply("sum", *operands), self.known(len(operands)))
            case "range":
                return self.minus(self.apply("largest", *operands), self.apply("smallest", *operands))
            case "fits":
                return self.over(first, last, "count")
            case "excess":
                return self.minus(first, last, "amount")
        return self._percentage(op, first, last) if op in _OF_PERCENT else self.apply(cast(Operation, op), *operands)

    def _percentage(self, op: str, first: int, last: int) -> int:
        if op == "percent":
            return self.over(first, self.known(100))
        if op == "increase":
            return self.apply("sum", first, self.times(last, first))
        if op == "decrease":
            return self.minus(first, self.times(last, first))
        if op == "in_percent":
            return self.times(self.over(first, last), self.known(100))
        change = self.minus(last, first, "amount") if op == "rise" else self.minus(first, last, "amount")
        return self.times(self.over(change, first, "amount"), self.known(100))

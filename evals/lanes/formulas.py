"""A story's gold as a formula over its numbers, worked in exact rationals."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

from wordstep.evals.case import CaseError

_OPERATIONS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Formula:
    """Whole numbers, letters, + - * / and brackets."""

    def __init__(self, source: str) -> None:
        self._source = source
        try:
            self._tree = ast.parse(source, mode="eval").body
        except SyntaxError:
            raise CaseError(f"{source!r} is not a formula") from None
        self.letters = frozenset(node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name))

    def value(self, numbers: Mapping[str, Fraction]) -> Fraction:
        return self.stages(numbers)[-1]

    def stages(self, numbers: Mapping[str, Fraction]) -> list[Fraction]:
        """The value of every part of the formula; the whole comes last."""
        found: list[Fraction] = []

        def work(node: ast.expr) -> Fraction:
            if isinstance(node, ast.BinOp) and type(node.op) in _OPERATIONS:
                found.append(_OPERATIONS[type(node.op)](work(node.left), work(node.right)))
            elif isinstance(node, ast.Name) and node.id in numbers:
                found.append(numbers[node.id])
            elif isinstance(node, ast.Constant) and isinstance(node.value, int):
                found.append(Fraction(node.value))
            else:
                raise CaseError(f"{self._source!r}: {ast.unparse(node)!r} is not a number of the story or + - * /")
            return found[-1]

        work(self._tree)
        return found

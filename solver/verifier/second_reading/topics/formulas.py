"""The lexicon's formulas, as equations between the measures of one shape."""

from __future__ import annotations

import ast
from functools import cache

from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number
from wordstep.solver.verifier.second_reading.topics.cues import formulas_of

_OPERATORS = {ast.Add: Term.__add__, ast.Sub: Term.__sub__, ast.Mult: Term.__mul__, ast.Div: Term.__truediv__}


@cache
def _rows(shape: str) -> list[tuple[str, ast.expr]]:
    sides = (row.split(" = ") for row in formulas_of(shape))
    return [(name, ast.parse(formula, mode="eval").body) for name, formula in sides]


class Body:
    """One shape. A measure that nothing tells stays an unknown."""

    def __init__(self, sheet: Sheet, shape: str) -> None:
        self.shape = shape
        self._sheet = sheet
        self._measures: dict[str, Term] = {}

    def __getitem__(self, aspect: str) -> Term:
        if aspect not in self._measures:
            self._measures[aspect] = self._sheet.equations.unknown()
        return self._measures[aspect]

    def __contains__(self, aspect: str) -> bool:
        return aspect in self._measures

    def tell(self, aspect: str, term: Term) -> None:
        if aspect in self._measures:
            self._sheet.equations.equate(self._measures[aspect], term)
        else:
            self._measures[aspect] = term

    def solved(self, aspect: str) -> Term:
        """A root may be inexact, so it is taken only when nothing else gives the measure."""
        rooted = [(name, formula) for name, formula in _rows(self.shape) if isinstance(formula, ast.Call)]
        for name, formula in _rows(self.shape):
            if not isinstance(formula, ast.Call):
                self.tell(name, self._term(formula))
        for name, formula in rooted:
            if self._sheet.equations.is_open(self[aspect]) and self._sheet.equations.is_open(self[name]):
                self.tell(name, self._term(formula))
        return self[aspect]

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name(aspect):
                return self[aspect]
            case ast.Constant(int(value)):
                return number(value)
            case ast.BinOp(left, operator, right):
                return _OPERATORS[type(operator)](self._term(left), self._term(right))
            case ast.Call(ast.Name(function), [argument]):
                return apply(function, self._term(argument))
        raise ValueError(f"A formula for a {self.shape} cannot hold {ast.unparse(node)}")

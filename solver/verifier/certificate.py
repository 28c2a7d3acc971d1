"""Checks the certificate of an elimination step, by multiplying out. It searches for nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction

from wordstep.frames.graph import Graph, Relation
from wordstep.frames.solution import Linear, System

Polynomial = dict[int | None, Fraction]
"""Of degree one at most: coefficients by letter, with the constant under None. No coefficient is zero."""


def proves(graph: Graph, system: System, inputs: Mapping[int, Fraction], target: int, value: Fraction) -> bool:
    """Whether every solution of the system's relations gives `target` this value."""
    meanings: dict[int, Polynomial] = {quantity: {None: known} if known else {} for quantity, known in inputs.items()}
    for letter in system.letters:
        if letter in meanings or not 0 <= letter < len(graph.quantities):
            return False
        meanings[letter] = {letter: Fraction(1)}
    for expression in system.expressions:
        quantity = expression.quantity
        if quantity in meanings:
            return False
        meanings[quantity] = {quantity: Fraction(1)}
        residue = _residue(graph.relations[expression.relation], meanings)
        if residue is None or quantity not in residue:
            return False
        # The residue is zero, so it must be a multiple of (quantity - form).
        form = _polynomial(expression.form)
        if quantity in form or _combine([(1, residue), (residue[quantity], form)]).keys() != {quantity}:
            return False
        meanings[quantity] = form
    if target not in meanings:
        return False
    parts: list[tuple[Fraction | int, Polynomial]] = [(1, meanings[target]), (-1, {None: value})]
    for equation in system.equations:
        form = _polynomial(equation.form)
        if _residue(graph.relations[equation.relation], meanings) != form:
            return False
        parts.append((-equation.multiplier, form))
    return not _combine(parts)


def _polynomial(form: Linear) -> Polynomial:
    terms: list[tuple[int | None, Fraction]] = [(None, form.constant), *form.terms]
    return _combine((1, {letter: times}) for letter, times in terms)


def _combine(parts: Iterable[tuple[Fraction | int, Polynomial]]) -> Polynomial:
    total: Polynomial = {}
    for scale, polynomial in parts:
        for letter, coefficient in polynomial.items():
            term = coefficient if scale == 1 else coefficient * scale
            total[letter] = total[letter] + term if letter in total else term
    return {letter: coefficient for letter, coefficient in total.items() if coefficient}


def _residue(relation: Relation, meanings: Mapping[int, Polynomial]) -> Polynomial | None:
    """The result less the operation; None when that is not linear, or uses a quantity with no meaning yet."""
    if any(member not in meanings for member in (relation.result, *relation.operands)):
        return None
    result = meanings[relation.result]
    operands = [meanings[operand] for operand in relation.operands]
    if relation.operation == "same":
        return _combine([(1, result), (-1, operands[0])])
    if relation.operation == "sum":
        return _combine([(1, result), *((-sign, each) for sign, each in zip(relation.signs, operands, strict=True))])
    if relation.operation in ("product", "percent"):
        for factor, other in (operands, operands[::-1]):
            if factor.keys() <= {None}:
                scale = factor.get(None, Fraction(0)) / (100 if relation.operation == "percent" else 1)
                return _combine([(1, result), (-scale, other)])
    return None

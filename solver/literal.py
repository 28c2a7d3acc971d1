"""Solves the graph of a literal problem, and says in the terms of arithmetic why one has no answer."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Graph
from wordstep.frames.literal import UNKNOWNS, Numbers, Stated, Term
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.solution import Derivation
from wordstep.lexicon.numbers import format_number
from wordstep.solver.elimination import eliminate
from wordstep.solver.propagation import Propagation
from wordstep.solver.trace import needed_steps

_OF_WHOLE_NUMBERS = ("gcd", "lcm", "remainder")
_DIVIDING = ("divide", "ratio", "reciprocal", "fits", "in_percent")
_LINEAR = ("group", "measure", "add", "subtract", "difference", "negate", "percent", "mean")


def solve_literal(graph: Graph, stated: Stated) -> tuple[list[Fraction], Derivation]:
    """The values that are wanted, and their proof."""
    try:
        known = Propagation(graph)
        if known.unsettled:
            eliminate(known)
    except RefusalError as error:
        if error.refusal.code != "contradiction":
            raise
        if any(relation.assumptions for relation in graph.relations):
            raise refuse("unsupported", "As the reader takes it, no number fits.", error.refusal.span) from None
        raise refuse("contradiction", "No number makes all of this true.", error.refusal.span) from None
    _check_operands(graph, known.values)
    unknowns = [term.quantity for term in stated.walk() if term.op in UNKNOWNS]
    needed = tuple(dict.fromkeys((*graph.wanted, *stated.numbers.members, *unknowns)))
    if any(known.values[quantity] is None for quantity in needed):
        raise _left_open(graph, stated, known.values)
    _check_numbers(graph, stated.numbers, known.values)
    values = [value for quantity in graph.wanted if (value := known.values[quantity]) is not None]
    return values, Derivation(needed_steps(known, also=needed), tuple(known.values))


def _check_operands(graph: Graph, values: Sequence[Fraction | None]) -> None:
    for relation in graph.relations:
        operands = [value for operand in relation.operands if (value := values[operand]) is not None]
        if relation.operation in _OF_WHOLE_NUMBERS and any(value < 0 or value.denominator > 1 for value in operands):
            raise refuse(
                "unsupported", "Factors and remainders are worked out for whole numbers only.", relation.spans[0]
            )
    for quantity, value in zip(graph.quantities, values, strict=True):
        if value is not None and quantity.domain != "signed" and value < 0:
            message = (
                f"This would come to {format_number(value)}, but its words call for a number that is not negative."
            )
            raise refuse("unsupported", message, quantity.spans[0])
        if value is not None and quantity.domain == "count" and value.denominator > 1:
            raise refuse(
                "unsupported", "It does not go a whole number of times. Ask for the quotient.", quantity.spans[0]
            )
    for term in graph.literal.walk() if graph.literal else ():
        divisor = term.operands[-1].quantity if term.op in _DIVIDING else -1
        if divisor >= 0 and values[divisor] == 0:
            raise refuse("impossible", "The text calls for a division by zero.", term.span)


def _check_numbers(graph: Graph, numbers: Numbers, values: Sequence[Fraction | None]) -> None:
    ascending = [values[member] or 0 for member in numbers.ascending]
    if ascending != sorted(ascending):
        message = "By these equations, the number that is called the larger is the smaller."
        raise refuse("unsupported", message, graph.question)
    for member in numbers.members:
        value = values[member] or Fraction(0)
        if not _has_traits(value, numbers):
            message = f"No such numbers exist: one of them would have to be {format_number(value)}."
            raise refuse("impossible", message, graph.quantities[member].spans[0])


def _has_traits(value: Fraction, numbers: Numbers) -> bool:
    holds = {
        "whole": value % 1 == 0,
        "consecutive": value % numbers.step == 0 if numbers.step and "odd" not in numbers.traits else value % 1 == 0,
        "even": value % 2 == 0,
        "odd": value % 2 == 1,
        "positive": value > 0,
        "negative": value < 0,
    }
    return all(holds[trait] for trait in numbers.traits)


def _left_open(graph: Graph, stated: Stated, values: Sequence[Fraction | None]) -> RefusalError:
    equations = stated.of_kind("equation")
    if not equations:
        return refuse(
            "unsupported", "The reader gives numbers, and no equation gives this one a value.", graph.question
        )
    sides = [term for line in stated.of_kind("equation", "step") for term in line.terms]
    if not all(_is_linear(term, values) for term in sides):
        return refuse(
            "unsupported", "The reader solves only equations that are linear in their unknowns.", equations[0].span
        )
    is_settled = all(values[quantity] is not None for quantity in graph.wanted)
    is_plain = all(term.op in (*UNKNOWNS, "them") for line in stated.of_kind("ask") for term in line.terms)
    is_a_formula = len(equations) == 1 and len({term.name for term in stated.walk() if term.op == "letter"}) > 1
    if is_settled or is_a_formula or not is_plain or stated.numbers.traits or stated.of_kind("claim"):
        return refuse("unsupported", "The reader needs equations that fix each of the unknowns.", equations[0].span)
    return refuse(
        "underdetermined", "More than one number fits: the equations do not fix what is asked.", graph.question
    )


def _is_linear(term: Term, values: Sequence[Fraction | None]) -> bool:
    if term.op in (*UNKNOWNS, "earlier", "them") or (
        values[term.quantity] is not None and not term.has(*UNKNOWNS, "them")
    ):
        return True
    open_operands = [each for each in term.operands if each.op == "them" or values[each.quantity] is None]
    if term.op == "multiply":
        is_linear = len(open_operands) < 2 and term.operands[0].op != "them"
    else:
        is_linear = term.op in _LINEAR or (term.op == "divide" and term.operands[1] not in open_operands)
    return (is_linear or not open_operands) and all(_is_linear(operand, values) for operand in term.operands)

"""Substitutes the claimed values in every equation, and checks their domains. Nothing here solves for anything."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from wordstep.frames.graph import OVER_A_LIST, Graph, Relation
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.shape import place

_MAX_POWER_BITS = 1 << 20


def holds(relation: Relation, result: Fraction, operands: Sequence[Fraction]) -> bool:
    """Whether the relation is true of these numbers, by what defines its operation."""
    operation = relation.operation
    if operation == "sum":
        total: Fraction | int = 0
        for sign, operand in zip(relation.signs, operands, strict=True):
            total += sign * (operand.numerator if operand.denominator == 1 else operand)
        return result == total
    if operation == "same":
        return result == operands[0]
    if operation in ("gcd", "lcm"):
        return result == _by_euclid(operands, least_multiple=operation == "lcm")
    if operation in OVER_A_LIST:
        return _is_statistic(operation, result, operands)
    left, right = operands
    if operation == "power":
        return _is_power(result, left, right)
    if operation == "root":
        return right != 0 and _is_power(result, left, 1 / right)
    if operation == "product":
        return result == left * right
    if operation == "percent":
        return 100 * result == left * right
    if operation == "distance":
        return result == max(left, right) - min(left, right)
    return right != 0 and _is_division(operation, result, left, right)


def _is_division(operation: str, result: Fraction, left: Fraction, right: Fraction) -> bool:
    if operation == "round":
        return is_rounding(result, left, right)
    if operation == "remainder":
        return 0 <= result / right < 1 and ((left - result) / right).denominator == 1
    excess = left / right - result
    return result.denominator == 1 and 0 <= (excess if operation == "floor" else -excess) < 1


def is_rounding(result: Fraction, exact: Fraction, place: Fraction) -> bool:
    gap = 2 * abs(result - exact)
    return (result / place).denominator == 1 and (gap < abs(place) or (gap == abs(place) and abs(result) > abs(exact)))


def _is_power(result: Fraction, base: Fraction, exponent: Fraction) -> bool:
    """By whole powers alone: r = b^(p/q) when r^q = b^p, and an even root is not negative."""
    times, degree = exponent.as_integer_ratio()
    if (not base and times <= 0) or (degree % 2 == 0 and min(result, base) < 0):
        return False
    if max(_bits(base) * abs(times), _bits(result) * degree) > _MAX_POWER_BITS:
        return False
    return result**degree == base**times


def _bits(value: Fraction) -> int:
    return max(abs(value.numerator), value.denominator).bit_length() - 1


def _is_statistic(operation: str, result: Fraction, operands: Sequence[Fraction]) -> bool:
    ordered = sorted(operands)
    if operation == "median":
        return 2 * result == ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]
    if operation == "mode":
        counts = Counter(ordered)
        times = counts.pop(result, 0)
        return times > max(counts.values(), default=0)
    return result == ordered[-1 if operation == "largest" else 0]


def _by_euclid(operands: Sequence[Fraction], least_multiple: bool) -> Fraction:
    common = abs(operands[0])
    for operand in map(abs, operands[1:]):
        divisor, rest = common, operand
        while rest:
            divisor, rest = rest, divisor % rest
        common = common * operand / divisor if least_multiple and divisor else divisor
    return common


def weight(relation: Relation, quantity: int) -> int:
    """How many times `quantity` counts in a sum or an identity, with both sides taken together."""
    signs = relation.signs if relation.operation == "sum" else (1,)
    total = -1 if relation.result == quantity else 0
    for sign, operand in zip(signs, relation.operands, strict=True):
        if operand == quantity:
            total += sign
    return total


def check_values(graph: Graph, values: Sequence[Fraction | None], proved: Mapping[int, Fraction]) -> None:
    if len(values) != len(graph.quantities):
        raise VerificationError("The solution is for another reading.", graph.question)
    for quantity, shown in proved.items():
        if values[quantity] is not shown and values[quantity] != shown:
            raise VerificationError("The solution's values are not those that its steps prove.", graph.question)
    for relation in graph.relations:
        result = values[relation.result]
        operands = [value for operand in relation.operands if (value := values[operand]) is not None]
        if result is not None and len(operands) == len(relation.operands):
            if not holds(relation, result, operands):
                raise VerificationError("The values do not fit what the text says here.", place(graph, relation))
        elif not _may_stay_open(relation, values):
            raise VerificationError("The solution leaves out a value that the text fixes.", place(graph, relation))
    _check_domains(graph, values)


def _may_stay_open(relation: Relation, values: Sequence[Fraction | None]) -> bool:
    """Leaving a value out must not hide a contradiction or an impossible amount."""
    missing = {member for member in (relation.result, *relation.operands) if values[member] is None}
    if relation.operation in ("sum", "same"):
        return len(missing) > 1 or weight(relation, min(missing)) == 0
    if relation.operation in ("product", "percent"):
        factors = [values[operand] for operand in relation.operands]
        if 0 in factors:
            return values[relation.result] == 0
        return len(missing) > 1 or factors == [None, None] or relation.result in relation.operands
    return not missing.isdisjoint(relation.operands)


def _check_domains(graph: Graph, values: Sequence[Fraction | None]) -> None:
    outside = [
        index
        for index, (quantity, value) in enumerate(zip(graph.quantities, values, strict=True))
        if value is not None
        and quantity.domain != "signed"
        and (value.numerator < 0 or (quantity.domain == "count" and value.denominator != 1))
    ]
    if not outside:
        return
    leaders = list(range(len(values)))

    def leader(member: int) -> int:
        while leaders[member] != member:
            leaders[member] = leaders[leaders[member]]
            member = leaders[member]
        return member

    for relation in graph.relations:
        for operand in relation.operands:
            leaders[leader(operand)] = leader(relation.result)
    for index in outside:
        if leader(index) in map(leader, graph.wanted):
            quantity = graph.quantities[index]
            span = quantity.spans[0] if quantity.spans else graph.question
            raise VerificationError(f"{values[index]} is not a possible {quantity.domain}.", span)

"""What each operation means, in exact rationals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Relation

ZERO = Fraction(0)
ONE = Fraction(1)
PRODUCTS = ("product", "percent")

MAX_BITS = 1024  # about 300 digits: beyond any word problem, and repeated squaring stops within ten steps


def is_too_large(value: Fraction) -> bool:
    return value.numerator.bit_length() > MAX_BITS or value.denominator.bit_length() > MAX_BITS


def evaluate(relation: Relation, operands: Sequence[Fraction]) -> Fraction:
    """Raises `ZeroDivisionError`, or `OverflowError` for a number past `MAX_BITS`."""
    operation = relation.operation
    if operation == "sum":
        return _signed_sum(relation.signs, operands)
    if operation == "same":
        return operands[0]
    if operation in ("gcd", "lcm"):
        return _common(operation, operands)
    first, second = operands
    if operation == "product":
        return first * second
    if operation == "percent":
        return first * second / 100
    if operation == "distance":
        return abs(first - second)
    if operation == "remainder":
        return first % second
    return Fraction(first // second if operation == "floor" else -(-first // second))


def _signed_sum(signs: Sequence[int], operands: Sequence[Fraction]) -> Fraction:
    # Whole numbers are the common case, and Fraction reduces after every addition.
    numerator, denominator = 0, 1
    for sign, operand in zip(signs, operands, strict=True):
        top, bottom = operand.as_integer_ratio()
        if bottom != denominator:
            shared = math.lcm(bottom, denominator)
            if shared.bit_length() > MAX_BITS:
                raise OverflowError
            numerator, top, denominator = numerator * (shared // denominator), top * (shared // bottom), shared
        numerator += sign * top
    return Fraction(numerator, denominator)


def _common(operation: str, operands: Sequence[Fraction]) -> Fraction:
    above, below = (math.gcd, math.lcm) if operation == "gcd" else (math.lcm, math.gcd)
    common = abs(operands[0])
    for operand in operands[1:]:
        common = Fraction(above(common.numerator, operand.numerator), below(common.denominator, operand.denominator))
        if is_too_large(common):
            raise OverflowError
    return common


def coefficients(relation: Relation, values: Sequence[Fraction | None]) -> dict[int, Fraction | int] | None:
    """The relation as `sum of coefficient x quantity = 0`, result first; None when it is not linear so far."""
    operation = relation.operation
    terms: dict[int, Fraction | int] = {relation.result: 1}
    if operation in PRODUCTS:
        first, second = relation.operands
        factor, other = (values[second], first) if values[first] is None else (values[first], second)
        if factor is None:
            return None
        terms[other] = terms.get(other, 0) - (factor / 100 if operation == "percent" else factor)
    elif operation in ("sum", "same"):
        for operand, sign in zip(relation.operands, relation.signs if operation == "sum" else (1,), strict=True):
            terms[operand] = terms.get(operand, 0) - sign
    else:
        return None
    return terms


def is_square(relation: Relation) -> bool:
    return relation.operation == "product" and relation.operands[0] == relation.operands[1] != relation.result


def exact_root(square: Fraction) -> Fraction | None:
    if square < 0:
        return None
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else None

"""What each operation means, in exact rationals."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from wordstep.frames.graph import Relation
from wordstep.lexicon.numbers import format_number

ZERO = Fraction(0)
ONE = Fraction(1)
PRODUCTS = ("product", "percent")

MAX_BITS = 1024  # about 300 digits: beyond any word problem, and repeated squaring stops within ten steps


class NoExactValueError(ArithmeticError):
    """The operation has no one exact value for these operands. The message says why."""


def is_too_large(value: Fraction) -> bool:
    return value.numerator.bit_length() > MAX_BITS or value.denominator.bit_length() > MAX_BITS


def evaluate(relation: Relation, operands: Sequence[Fraction]) -> Fraction:
    """Raises `ZeroDivisionError`, `NoExactValueError`, or `OverflowError` for a number past `MAX_BITS`."""
    operation = relation.operation
    if operation == "sum":
        return _signed_sum(relation.signs, operands)
    if operation == "same":
        return operands[0]
    if operation in ("gcd", "lcm"):
        return _common(operation, operands)
    if operation in _STATISTICS:
        return _STATISTICS[operation](operands)
    first, second = operands
    if operation == "power":
        return power(first, second)
    if operation == "root":
        return power(first, 1 / second)
    if operation == "round":
        return rounded(first, second)
    if operation == "product":
        return first * second
    if operation == "percent":
        return first * second / 100
    if operation == "distance":
        return abs(first - second)
    if operation == "remainder":
        return first % second
    return Fraction(first // second if operation == "floor" else -(-first // second))


def rounded(value: Fraction, place: Fraction) -> Fraction:
    """To the nearest multiple of `place`, with a half going away from zero, as at school."""
    size = math.floor(abs(value / place) + Fraction(1, 2)) * abs(place)
    return size if value >= 0 else -size


def power(base: Fraction, exponent: Fraction) -> Fraction:
    if not base and not exponent:
        raise NoExactValueError("0 to the power of 0 has no agreed value.")
    root = exact_root(base, exponent.denominator)
    if root is None:
        name = {2: "square root", 3: "cube root"}.get(exponent.denominator, f"root of degree {exponent.denominator}")
        raise NoExactValueError(f"The {name} of {format_number(base)} cannot be written as an exact number.")
    if (max(abs(root.numerator), root.denominator).bit_length() - 1) * abs(exponent.numerator) > MAX_BITS:
        raise OverflowError
    return root**exponent.numerator


def _mode(operands: Sequence[Fraction]) -> Fraction:
    (commonest, count), *others = Counter(operands).most_common(2)
    if others and others[0][1] == count:
        raise NoExactValueError("No one number comes more often than all the others, so there is no single mode.")
    return commonest


_STATISTICS: dict[str, Callable[[Sequence[Fraction]], Fraction]] = {
    "largest": max,
    "smallest": min,
    "median": statistics.median,
    "mode": _mode,
}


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


def exact_root(value: Fraction, degree: int = 2) -> Fraction | None:
    if value < 0:
        root = exact_root(-value, degree) if degree % 2 else None
        return None if root is None else -root
    above, below = _whole_root(value.numerator, degree), _whole_root(value.denominator, degree)
    return None if above is None or below is None else Fraction(above, below)


def _whole_root(whole: int, degree: int) -> int | None:
    if whole < 2 or degree == 1:
        return whole
    if degree >= whole.bit_length():
        return None
    root = 0
    for bit in reversed(range(whole.bit_length() // degree + 1)):
        if (root | 1 << bit) ** degree <= whole:
            root |= 1 << bit
    return root if root**degree == whole else None

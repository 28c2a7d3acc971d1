"""Trial values, to see whether a reading makes sense. The solver works them out again, and proves them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm, prod

from wordstep.frames.graph import Relation

INVERTIBLE = ("same", "sum", "product", "percent")
_MAX_BITS = 4096


def _result(relation: Relation, operands: Sequence[Fraction]) -> Fraction:
    """It works in integers, since each step with a Fraction takes as long as all of this."""
    if relation.operation == "sum":
        under = lcm(*[value.denominator for value in operands])
        terms = zip(relation.signs, operands, strict=True)
        return Fraction(sum([sign * value.numerator * (under // value.denominator) for sign, value in terms]), under)
    under = prod([value.denominator for value in operands], start=100 if relation.operation == "percent" else 1)
    return Fraction(prod([value.numerator for value in operands]), under)


def work_out(relation: Relation, members: Sequence[int], values: dict[int, Fraction]) -> bool:
    """Adds the value of the one member that has none. False while there are more such."""
    missing = [place for place, node in enumerate(members) if node not in values]
    if len(missing) != 1:
        return not missing
    known = [values[node] for node in members if node in values]
    if any(max(abs(value.numerator), value.denominator).bit_length() > _MAX_BITS for value in known):
        return True
    place = missing[0]
    if place == 0:
        values[members[0]] = _result(relation, known)
        return True
    at_zero, at_one = (_result(relation, [*known[1:place], Fraction(trial), *known[place:]]) for trial in (0, 1))
    if at_one != at_zero:
        values[members[place]] = (known[0] - at_zero) / (at_one - at_zero)
    return True


def holds(relation: Relation, members: Sequence[int], values: dict[int, Fraction]) -> bool:
    """False only if the values show that the relation fails."""
    if relation.operation not in INVERTIBLE or any(node not in values for node in members):
        return True
    return values[members[0]] == _result(relation, [values[node] for node in members[1:]])

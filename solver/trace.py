"""Picks the steps that the answer needs, and names the kind of each."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Relation
from wordstep.frames.solution import Comparison, SolutionStep, StepKind, System
from wordstep.lexicon.steps import STEP_LEMMAS
from wordstep.solver.arithmetic import PRODUCTS, is_square
from wordstep.solver.propagation import Propagation

_KINDS: dict[str, StepKind] = {
    "same": "equate",
    "percent": "percent",
    "distance": "difference",
    "floor": "round_down",
    "ceiling": "round_up",
    "remainder": "remainder",
    "gcd": "gcd",
    "lcm": "lcm",
    "power": "power",
    "root": "root",
    "round": "round",
    "largest": "largest",
    "smallest": "smallest",
    "median": "median",
    "mode": "mode",
}


def needed_steps(known: Propagation, also: Sequence[int] = ()) -> tuple[SolutionStep, ...]:
    needed = {*known.graph.wanted, *also}
    steps: list[SolutionStep] = []
    for target, (origin, inputs) in reversed(known.origins.items()):
        value = known.values[target]
        if target not in needed or value is None:
            continue
        needed.update(inputs)
        if isinstance(origin, System):
            steps.append(SolutionStep("eliminate", STEP_LEMMAS["eliminate"], target, value, inputs, None, origin))
            continue
        relation = known.graph.relations[origin]
        is_whole = len(inputs) + 1 == len(known.members[origin])  # a zero factor needs no other
        comparison = _comparison(relation, known.values) if relation.schema == "comparison" and is_whole else None
        kind = _kind(relation, target, comparison)
        steps.append(SolutionStep(kind, STEP_LEMMAS[kind], target, value, inputs, origin, comparison))
    return tuple(steps[::-1])


def _comparison(relation: Relation, values: Sequence[Fraction | None]) -> Comparison | None:
    if len(relation.operands) != 2 or relation.operands[0] == relation.operands[1]:
        return None
    first, second = relation.operands
    if relation.operation == "sum" and relation.signs in ((1, 1), (1, -1)):
        return Comparison(relation.result, first, "more" if relation.signs[1] == 1 else "fewer", delta=values[second])
    factor = values[first]
    if relation.operation not in PRODUCTS or factor is None:
        return None
    if relation.operation == "percent":
        factor /= 100
    is_part = 0 < factor.numerator < factor.denominator
    return Comparison(relation.result, second, "fraction" if is_part else "times", factor=factor)


def _kind(relation: Relation, target: int, comparison: Comparison | None) -> StepKind:
    if comparison is not None:
        return "compare_additive" if relation.operation == "sum" else "compare_multiplicative"
    if relation.operation == "sum":
        return "transfer" if relation.schema == "transfer" else _sum_kind(relation, target)
    if relation.operation == "power" and target != relation.result:
        return "root"
    if relation.operation != "product":
        return _KINDS[relation.operation]
    if is_square(relation) and target != relation.result:
        return "square_root"
    if relation.schema == "conversion":
        return "convert"
    return "multiply" if target == relation.result else "divide"


def _sum_kind(relation: Relation, target: int) -> StepKind:
    """Whether anything is taken away, once the target stands alone on its side."""
    terms = [(relation.result, -1), *zip(relation.operands, relation.signs, strict=True)]
    side = sum([sign for member, sign in terms if member == target])
    return "subtract" if any(sign * side > 0 for member, sign in terms if member != target) else "add"

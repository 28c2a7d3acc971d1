"""What a step computes, for programs: an operation, its operands in order, and its value."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Relation
from wordstep.frames.solution import SolutionStep, Step
from wordstep.lexicon.numbers import format_number
from wordstep.realizer.wording import Wording

Computation = tuple[str, Sequence[Fraction]]

_NAMES = {"floor": "divide_down", "ceiling": "divide_up"}


def computing(step: Step, operation: str, operands: Sequence[Fraction], value: Fraction) -> Step:
    return replace(step, operation=operation, operands=tuple(map(format_number, operands)), value=format_number(value))


def structured(told: Step, words: Wording, step: SolutionStep, relation: Relation) -> Step:
    told = replace(told, rule=relation.rule or relation.schema)
    if relation.operation == "same" or (step.target in relation.operands and step.target == relation.result):
        return told
    if not set(relation.operands) <= {step.target, *step.inputs}:
        return told  # A zero factor, beside one that has no value.
    return computing(told, *_computation(words, step.target, relation), step.value)


def _computation(words: Wording, target: int, relation: Relation) -> Computation:
    if relation.operation == "sum":
        return _sum(words, target, relation)
    operands = [words.value(operand) for operand in relation.operands]
    if relation.operation == "distance":
        return "subtract", sorted(operands, reverse=True)
    if target == relation.result:
        if relation.operation == "product":
            return "multiply", operands
        return _NAMES.get(relation.operation, relation.operation), operands
    result, (first, second) = words.value(relation.result), relation.operands
    if relation.operation == "power" or first == second:
        return "root", [result, Fraction(2) if first == second else operands[1]]
    other = operands[target == first]
    return "divide", [result, other / 100 if relation.operation == "percent" else other]


def _sum(words: Wording, target: int, relation: Relation) -> Computation:
    terms = [(relation.result, -1), *zip(relation.operands, relation.signs, strict=True)]
    side = sum(sign for member, sign in terms if member == target)
    weighed = [(Fraction(-sign, side), words.value(member)) for member, sign in terms if member != target and sign]
    added = [times * value for times, value in weighed if times > 0]
    taken = [-times * value for times, value in weighed if times < 0]
    if taken and len(added) < 2:
        return "subtract", [*(added or [Fraction(0)]), *taken]
    return "add", [*added, *(-value for value in taken)]

"""Which steps of a proof would tell a reader nothing."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.graph import Relation, TimeOfDay
from wordstep.frames.solution import SolutionStep
from wordstep.realizer.wording import Wording

_SCALINGS = ("multiply", "divide", "convert")


def worth_telling(words: Wording, steps: Sequence[SolutionStep]) -> list[SolutionStep]:
    """All but identities, a times 1, a division that is undone, and a sum that was made before.

    A lone times 1 is the exercise, and stays.
    """
    undone = _undone(words, steps)
    told: dict[object, SolutionStep] = {}
    twins: dict[int, int] = {}  # for a quantity, the earlier one that it only repeats
    for step in steps:
        inputs = [twins.get(each, each) for each in step.inputs]
        if _is_identity(words, step):
            twins[step.target] = inputs[0]
        elif not _scales_by_one(words, step) and step not in undone:
            work = (frozenset(inputs), step.value) if step.operand is None else step
            twins[step.target] = told.setdefault(work, step).target
    return list(told.values()) or [step for step in steps if _scales_by_one(words, step)][-1:]


def unit_rates(words: Wording, steps: Sequence[SolutionStep]) -> dict[int, int]:
    """The rates of 1 for every n that are only multiplied by, each with its n. A pupil divides by n instead."""
    relations = [(step, words.graph.relations[step.relation]) for step in steps if step.relation is not None]
    rates = {
        step.target: relation.operands[1]
        for step, relation in relations
        if step.kind == "divide" and step.target == relation.operands[0] and words.value(relation.result) == 1
    }
    multiplied = [(step, relation.operands[0]) for step, relation in relations if step.kind == "multiply"]
    return {
        rate: divisor
        for rate, divisor in rates.items()
        if rate not in words.graph.wanted and all((step, rate) in multiplied for step in steps if rate in step.inputs)
    }


def as_division(step: SolutionStep, product: Relation, divisor: int) -> tuple[SolutionStep, Relation]:
    """Multiplying by 1/8, told as dividing by 8."""
    count = product.operands[1]
    divided = replace(step, kind="divide", inputs=(count, divisor))
    return divided, replace(product, result=count, operands=(step.target, divisor))


def answering(words: Wording, steps: Sequence[SolutionStep], answer: str, is_reply: bool) -> frozenset[int]:
    """The asked quantity, and those that only hand their value on to it."""
    if not isinstance(words.graph.form, TimeOfDay | None):
        return frozenset()
    same = {words.graph.asked}
    for step in reversed(steps):
        if step.target in same and (_is_identity(words, step) or _scales_by_one(words, step)):
            same.update(each for each in step.inputs if words.value(each) == step.value)
    return frozenset(each for each in same if is_reply or words.statement(each) == answer)


def _undone(words: Wording, steps: Sequence[SolutionStep]) -> set[SolutionStep]:
    """Each division whose quotient is only multiplied back on the way to the answer, with that multiplication."""
    undone: set[SolutionStep] = set()
    for step in (each for each in steps if each.kind == "divide" and each.relation is not None):
        users = [each for each in steps if step.target in each.inputs]
        if len(users) != 1 or users[0].kind != "multiply" or users[0] is steps[-1]:
            continue
        back, whole = users[0], words.graph.relations[step.relations()[0]].result
        is_asked = not {step.target, back.target}.isdisjoint(words.graph.wanted)
        counts = {*back.inputs, *step.inputs} - {step.target, whole}
        is_same_count = len({(words.value(each), words.measure(each)) for each in counts}) == 1
        if is_same_count and back.value == words.value(whole) and not is_asked:
            undone |= {step, back}
    return undone


def _is_identity(words: Wording, step: SolutionStep) -> bool:
    if step.relation is None or len(step.inputs) != 1 or words.value(step.inputs[0]) != step.value:
        return False
    relation = words.graph.relations[step.relation]
    is_news = relation.schema == "comparison" and words.has_sentence(step.target)
    return len(relation.operands) == 1 and not relation.note and not (is_news and _is_apart(words, step.target))


def _is_apart(words: Wording, quantity: int) -> bool:
    """Whether its sentence cannot be taken for the answer's, as "Bo has 2" can where Bo has 2 and 2 more."""
    own, asked = words.label(quantity), words.label(words.graph.asked)
    return (own.subject, own.verb, own.plural) != (asked.subject, asked.verb, asked.plural) or (
        bool(own.tail) and own.tail != asked.tail
    )


def _scales_by_one(words: Wording, step: SolutionStep) -> bool:
    """1 foot as 12 inches is told by the constant itself."""
    if step.kind not in _SCALINGS or step.relation is None or words.graph.relations[step.relation].note:
        return False
    relation = words.graph.relations[step.relation]
    if step.kind == "convert" and step.value == 1 and step.target not in words.graph.wanted:
        return True
    if step.kind == "multiply" and relation.schema == "rate" and words.value(relation.operands[0]) == 1 != step.value:
        return False  # 25 pens at $1 each are $25, which no other step says.
    return sorted(map(words.value, step.inputs)) == sorted((1, step.value))

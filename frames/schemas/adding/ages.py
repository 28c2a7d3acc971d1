"""Ages at other times: everyone is older by the same number of years."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.graph import Label
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.labels import measure_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def _now(model: Model, age: Fact) -> int:
    value = Value("vague", age.value.span)
    return questions.amount(
        model, age.but(shift=None, value=value, base=None, tense="present", cues=frozenset(), step=10**9, partners=[])
    )


def at_another_time(model: Model, age: Fact, into: int | None = None) -> int:
    shift = age.shift
    assert shift is not None
    if age.subject is not None and "plural" in age.subject.traits:
        raise refuse(
            "unsupported", "Every one of them grows older, and I have no rule for their sum. Ask about one.", age.span
        )
    now = _now(model, age)
    if shift not in model.made:
        label, measure = (
            Label("the time between", "is", shift.kind.singular, shift.kind.plural),
            measure_of(shift.kind, None),
        )
        number = shift.value.number
        assert number is not None
        known = model.constant(shift.formula, label, measure) if shift.formula else None
        model.made[shift] = (
            model.given(model.add(label, measure, "amount", (shift.span,)), number) if known is None else known
        )
    return model.add_up(
        age, [(1, now), (-1 if shift.role == "ago" else 1, model.made[shift])], "change", tail="then", into=into
    )


def equate_ages(model: Model) -> None:
    for age in model.shifted:
        at_another_time(model, age, into=values.quantity(model, age))

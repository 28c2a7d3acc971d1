"""Comparison: a = factor x b + delta, told either way round, and questions that ask for the delta or the factor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.graph import Label, Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import parts, questions
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, overlaps, same_kind, verb_fits
from wordstep.frames.schemas.model import NUMBER

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def compared(model: Model, fact: Fact) -> int:
    value, base = fact.value, fact.base
    assert base is not None
    result = model.made[fact] = model.like(fact)  # Made first, so that two amounts may be told in terms of each other.
    if base.is_state and base.value.form != "number" and "start" not in base.cues and base not in model.facts:
        base.step = fact.step
        base.cues |= {"simultaneous"}
    before = len(model.summed)
    standard = questions.amount(model, base)
    if standard == result or any(fact in summed for summed in model.summed[before:][-1:]):
        raise refuse("impossible", "This compares an amount with itself. Name another person or thing.", value.span)
    if not fact.kind.unit and model.measure(standard) != model.measure(result):
        model.quantities[result] = model.quantities[model.like(fact, standard)]
        model.quantities.pop()
    standard = model.convert(standard, model.measure(result).unit, fact.span)
    assumption = value.assumption if value.assumption == "times_more" else ""
    if value.factor is not None:
        factor = model.factor(value.factor, fact.span)
        operation: Operation = "percent" if value.factor.percent else "product"
        if value.number is None and not value.sign:
            return model.relate(operation, "comparison", result, (factor, standard), fact.span, assumption)
        part = model.relate(
            operation, "fraction", _loose(model, fact, result), (factor, standard), fact.span, assumption
        )
        if value.number is None:  # "25% more": the share is the difference.
            return model.relate("sum", "comparison", result, (standard, part), fact.span, signs=(1, value.sign))
        delta = model.given(_loose(model, fact, result), value.number)
        return model.relate("sum", "formula", result, (part, delta), fact.span, signs=(1, value.sign))
    if value.number is None:
        return model.relate("same", "identity", result, (standard,), fact.span)
    delta = model.given(_loose(model, fact, result), value.number)
    return model.relate("sum", "comparison", result, (standard, delta), fact.span, signs=(1, value.sign))


def _loose(model: Model, fact: Fact, like: int) -> int:
    """So many of the same things, held by nobody."""
    known = model.quantities[like]
    return model.add(
        Label("that", "is", known.label.singular, known.label.plural), known.measure, "amount", (fact.span,)
    )


def difference(model: Model, question: Fact) -> int:
    """ "How many more ... than ...?" and "How many times as many?"."""
    base = question.base or _rival(model, question)
    plain = question.but(
        value=Value("asked", question.value.span), base=None, formula="", cues=question.cues - {"extra"}
    )
    if "anchored" not in base.cues and base not in model.facts:
        base.step = question.step
    own, other = parts.amounts_apart(model, [plain, base])
    model.summed.pop()
    unit = question.kind.unit or model.common_unit([own, other])
    own, other = model.convert(own, unit, question.span), model.convert(other, unit, question.span)
    if model.measure(own).dimension != model.measure(other).dimension:
        raise refuse(
            "unsupported", "These amounts are measured in different ways, and cannot be compared.", question.span
        )
    if question.formula == "ratio":
        times = model.add(Label("that", "is", "time as many", "times as many"), NUMBER, "amount", (question.span,))
        model.relate("product", "formula", own, (times, other), question.span)
        return times
    known = model.quantities[own]
    larger, smaller = (own, other) if question.value.sign > 0 else (other, own)
    gap = model.add(
        Label("the difference", "is", known.label.singular, known.label.plural),
        known.measure,
        "amount",
        (question.span,),
    )
    return model.relate("sum", "parts", gap, (larger, smaller), question.span, signs=(1, -1))


def rival_of(model: Model, question: Fact) -> Fact | None:
    """With no "than", the standard is the one other amount that differs from the question in one respect."""
    lexicon = model.lexicon
    stated = [
        fact
        for fact in model.facts
        if fact.is_stated and "aside" not in fact.cues and question.kind.dimension in (fact.kind.dimension, "any")
    ]
    if question.kind.aspect or question.kind.dimension != "count":
        stated = [
            fact for fact in stated if fact.kind.unit or fact.kind.head == question.kind.head or fact.kind.content
        ]
    if len(stated) != 2 or any(fact.value.form != "number" for fact in stated):
        return None
    first, second = stated
    if not all(
        fact.is_state == question.is_state and (fact.is_state or verb_fits(lexicon, fact, question)) for fact in stated
    ):
        return None
    unasked = question.but(value=Value("vague", question.value.span))
    if question.subject is not None and first.subject and second.subject and overlaps(lexicon, first.kind, second.kind):
        mine = [fact for fact in stated if fact.subject and covers(lexicon, question.subject, fact.subject)]
        if len(mine) == 1:
            return unasked.but(subject=(second if mine[0] is first else first).subject)
    mine = [fact for fact in stated if kind_fit(lexicon, fact.kind, question.kind) is Fit.INSIDE]
    if len(mine) == 1 and (
        first.span == second.span or (first.sentence == second.sentence and first.subject == second.subject)
    ):
        return second if mine[0] is first else first
    if question.is_state and same_kind(lexicon, first.kind, second.kind) and "now" in second.cues & question.cues:
        return first
    time = question.tag("time")
    timed = [fact for fact in stated if time is not None and (own := fact.tag("time")) and covers(lexicon, time, own)]
    if len(timed) == 1 and first.tag("time") and second.tag("time") and same_kind(lexicon, first.kind, second.kind):
        return second if timed[0] is first else first
    return None


def _rival(model: Model, question: Fact) -> Fact:
    rival = rival_of(model, question)
    if rival is None:
        raise refuse(
            "unresolved_reference",
            'The question does not say what to compare with. Add "than ...".',
            question.value.span,
        )
    return rival

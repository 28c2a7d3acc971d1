"""Questions that name an operation: a difference, a fraction or percentage of a whole, a mean. And ratios."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import Label
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import comparison, pools
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.formulaic import algebra, geometry, series
from wordstep.frames.schemas.matching import overlaps, same_kind
from wordstep.frames.schemas.model import NUMBER, PERCENT

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def answer(model: Model, question: Fact) -> int | None:
    """None when the question names no operation."""
    if question.formula == "unknown":
        return algebra.answer(model, question)
    if question.formula == "distance":
        return _distance(model, question)
    if question.formula in ("fraction", "percent"):
        return _share(model, question)
    if question.formula == "mean" or ("average" in question.cues and not _has_groups(model, question)):
        return series.mean(model, question)
    if (converted := _conversion(model, question)) is not None:
        return converted
    found = series.common_measure(model, question)
    return series.next_term(model, question) if found is None else found


def _has_groups(model: Model, question: Fact) -> bool:
    per = question.per
    told = [fact for fact in model.facts if fact.is_stated and overlaps(model.lexicon, fact.kind, question.kind)]
    return per is not None and (len(told) < 2 or bool(model.rates))


def _conversion(model: Model, question: Fact) -> int | None:
    """ "How many feet are in 84 inches?" and "how many weeks is that?": the text's one measure, in the asked unit."""
    told = [fact for fact in model.story.facts if fact.is_stated]
    if (
        len(told) != 1
        or not question.kind.unit
        or not question.is_state
        or question.subject
        or question.per
        or question.cues - {"theme", "partitive", "total"}
    ):
        return None
    measure = told[0]
    if (
        measure.per is not None
        or measure.value.form != "number"
        or measure.kind.dimension != question.kind.dimension
        or measure.kind.unit == question.kind.unit
    ):
        return None
    alone = all(other is measure or other.cues & {"mention", "single"} for other in model.story.facts)
    return values.quantity(model, measure) if alone and ("scope" in measure.cues or not question.tags) else None


def implied(model: Model, wanted: Fact) -> int | None:
    """A measure that no fact gives, but that a formula does."""
    found = geometry.figure(model, wanted)
    return geometry.covering(model, wanted) if found is None else found


def _filled(model: Model, term: Fact) -> Fact:
    """A side with no verb takes that of the fact or the question which counts the same things."""
    if term.verb:
        return term.but(step=model.question.step)
    told = [fact for fact in model.facts if fact.is_stated and same_kind(model.lexicon, fact.kind, term.kind)]
    if len(told) == 1:
        return told[0]
    like = (
        model.question
        if not model.question.formula
        else next(iter(told or [f for f in model.facts if f.is_stated]), model.question)
    )
    return like.but(
        kind=term.kind, value=term.value, base=None, formula="", cues=frozenset(), step=model.question.step, whole=None
    )


def _distance(model: Model, question: Fact) -> int:
    only_two = sum(fact.is_stated and fact.kind.dimension == question.kind.dimension for fact in model.facts) <= 2
    named = (
        [_filled(model, side) for side in question.operands]
        or (only_two and comparison.pair_told(model, question))
        or ()
    )
    sides = [questions.amount(model, side) for side in named]
    if len(set(sides)) < 2:
        raise refuse(
            "underdetermined", "The text does not tell apart the two amounts that the question compares.", question.span
        )
    sides = [model.convert(side, model.common_unit(sides), question.span) for side in sides]
    known = model.quantities[sides[0]]
    gap = model.add(
        Label("the difference", "is", known.label.singular, known.label.plural),
        known.measure,
        "amount",
        (question.span,),
    )
    return model.relate("distance", "formula", gap, sides, question.span)


def equate_ratios(model: Model) -> None:
    """ "a to b is 5:3" says that both are so many equal shares."""
    for ratio in [fact for fact in model.story.facts if fact.formula == "proportion"]:
        assert ratio.value.number is not None and ratio.value.factor is not None
        if any(side.verb == "leave" or ("left" in side.cues and "kept" not in side.cues) for side in ratio.operands):
            raise refuse(
                "unsupported", "I cannot tell what is left of what in this ratio. Name both parts.", ratio.span
            )
        sides = [questions.amount(model, _filled(model, side)) for side in ratio.operands]
        if sides[0] == sides[1]:
            raise refuse("underdetermined", "The text does not tell apart the two sides of this ratio.", ratio.span)
        known = model.quantities[sides[0]]
        share = model.add(
            Label("one share", "is", known.label.singular, known.label.plural), known.measure, "amount", (ratio.span,)
        )
        for side, number in zip(sides, (ratio.value.number, ratio.value.factor), strict=True):
            model.relate(
                "product",
                "formula",
                model.convert(side, known.measure.unit, ratio.span),
                (model.factor(number, ratio.span), share),
                ratio.span,
            )


def _share(model: Model, question: Fact) -> int:
    pool = question.operands[0].but(step=question.step)
    plain = question.but(formula="", operands=())
    if question.per is not None:
        raise refuse(
            "unsupported", "I cannot tell what whole each share is a part of. Ask for the amount.", question.span
        )
    counted = [
        fact
        for fact in model.facts
        if fact.value.form == "number" and "single" not in fact.cues and overlaps(model.lexicon, fact.kind, pool.kind)
    ]
    if not counted:  # Only shares are told, so the size of the whole does not matter.
        whole_fact = values.unknown(model, pool.but(verb="be", action="have", step=0))
        whole = model.made[whole_fact] = model.constant("number/1", Label("the whole", "is", "", ""))
        model.in_shares = True
    else:
        wholes = [fact for fact in model.facts if fact.whole is None and overlaps(model.lexicon, fact.kind, pool.kind)]
        drawn = [
            fact
            for fact in wholes[1:]
            if "partitive" in fact.cues or (not fact.is_state and fact.verb != wholes[0].verb)
        ]
        whole = pools.pool(
            model, pool, question, leaving_out=[*drawn, *(fact for fact in model.facts if fact.whole is not None)]
        )
    part = questions.amount(model, plain)
    if part == whole:
        raise refuse("underdetermined", "The text does not tell the part from the whole.", question.value.span)
    percent = question.formula == "percent"
    share = model.add(Label("that", "is", "", ""), PERCENT if percent else NUMBER, "amount", (question.span,))
    model.relate(
        "percent" if percent else "product",
        "fraction",
        model.convert(part, model.measure(whole).unit, question.span),
        (share, whole),
        question.span,
    )
    return share

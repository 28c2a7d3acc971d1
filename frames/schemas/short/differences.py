""" "How many more?" in a short story: each side is the amount that its own words point at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import Label
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import shortfall
from wordstep.frames.schemas.matching import GAINS, LOSSES, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas.short import amounts, sums

_MARKS = {"goal", "limit", "target", "record", "budget"}


def difference(model: Model, question: Fact, told: list[Fact]) -> int | None:
    sides = [question, *filter(None, [question.base])]
    facts = [
        fact
        for fact in told
        if fact.per is None and any(amounts.same_things(model, fact.kind, side.kind) for side in sides)
    ]
    if (
        len(facts) < 2
        or question.per is not None
        or any(side.kind.members for side in sides)
        or any(
            fact.per is not None and any(amounts.same_things(model, fact.kind, side.kind) for side in sides)
            for fact in told
        )
    ):
        return None
    found = _with_a_rest(model, question, facts) or _told_outright(model, question, facts)
    if found is None:
        return None
    larger, smaller = found if question.value.sign >= 0 else found[::-1]
    unit = model.common_unit([larger, smaller])
    gap = _gap(model, question, larger if model.measure(larger).unit == unit or not unit else smaller)
    return model.add_up(question, [(1, larger), (-1, smaller)], "parts", into=gap)


def asks_for_a_margin(question: Fact) -> bool:
    """ "by how many", "how many are missing", "how many over the goal"."""
    over = any(
        tag.text.startswith(("over ", "under ", "above ", "below ")) and tag.party.head in _MARKS
        for tag in question.tags
    )
    missing = question.verb in ("miss", "lack") and ("ongoing" in question.cues or question.verb == "lack")
    return (
        question.formula == "distance"
        or over
        or missing
        or (
            question.is_state
            and question.base is None
            and "extra" in question.cues
            and question.mode == "actual"
            and not question.cues & {"left", "now"}
        )
    )


def margin(model: Model, question: Fact, told: list[Fact]) -> int | None:
    """The gap between a mark and what was reached, which may be told in parts."""
    facts = [fact for fact in told if amounts.same_things(model, fact.kind, question.kind)]
    if (
        len(facts) < 2
        or question.per
        or any(
            fact.negated
            or fact.action in ("rise", "fall")
            or fact.cues & {"extra", "left", "drawn"}
            or shortfall.is_shortfall(fact)
            for fact in facts
        )
    ):
        return None
    splits = [(facts[:n], facts[n:]) for n in range(1, len(facts))]
    sides = [pair for pair in splits if all(len(side) == 1 or amounts.are_side_by_side(side) for side in pair)]
    if len(sides) != 1 or (
        len(facts) > 2
        and not any(
            len(side) == 1 and (side[0].mode != "actual" or words_of(side[0]) & _MARKS or question.verb == "miss")
            for side in sides[0]
        )
    ):
        return None
    if question.formula != "distance" and (
        any(fact.action in LOSSES for fact in facts) or amounts.are_side_by_side(facts)
    ):
        return difference(model, question, told) if question.is_state else None
    if "extra" in question.cues and not any(fact.mode != "actual" for fact in facts):
        return difference(model, question, told)
    totals = [amounts.added_up(model, side[0].but(tags=()), side) for side in sides[0]]
    totals = [model.convert(total, model.common_unit(totals), question.span) for total in totals]
    model.understood |= {"lack", "exceed"}
    return model.relate("distance", "formula", _gap(model, question, totals[0]), totals, question.span)


def _gap(model: Model, question: Fact, like: int) -> int:
    known = model.quantities[like]
    return model.add(
        Label("the difference", "is", known.label.singular, known.label.plural),
        known.measure,
        "amount",
        (question.span,),
    )


def _picked(marks: set[str], facts: list[Fact]) -> Fact | None:
    """The one fact that has more of the marks than any other, and all that any other has."""
    met = [marks & amounts.marks_of(fact) for fact in facts]
    best = [fact for fact, own in zip(facts, met, strict=True) if all(own > other for other in met if other is not own)]
    return best[0] if len(best) == 1 else None


def _told_outright(model: Model, question: Fact, facts: list[Fact]) -> tuple[int, int] | None:
    base = question.base
    if (
        any(fact.cues & {"extra", "total"} or fact.mode != facts[0].mode for fact in facts)
        or (question.mode != facts[0].mode and question.mode != "actual")
        or question.cues & {"left", "still"}
    ):
        return None
    own = _picked(amounts.marks_of(question), facts)
    other = _picked(amounts.marks_of(base), facts) if base is not None else None
    if base is not None and (own is None or other is None or own is other):
        own = _picked(amounts.marks_of(question) - amounts.marks_of(base), facts)
        other = _picked(amounts.marks_of(base) - amounts.marks_of(question), facts)
    if (
        len(facts) == 2
        and base is None
        and own is not None
        and (facts[0].verb == facts[1].verb or facts[0].kind.dimension != "count")
    ):
        other = facts[facts[0] is own]
    if (
        len(facts) == 2
        and question.is_state
        and (base is None or "start" in base.cues)
        and "now" in question.cues
        and amounts.is_later_count(facts[1], facts[0])
        and facts[0].is_state
    ):
        other, own = facts
    if own is None or other is None or own is other:
        return None
    if any(
        side.kind.head and not amounts.same_things(model, side.kind, fact.kind)
        for side, fact in ((question, own), (base or other, other))
    ) or (base is not None and words_of(question) - words_of(base) - model.story.words):
        return None
    stocks = question.is_state and any(not fact.is_state for fact in facts) and any(fact.is_state for fact in facts)
    if len(facts) > 2 and (stocks or any(fact.verb != own.verb for fact in facts)):
        return None
    if stocks and any(
        fact.action in LOSSES | GAINS | {"arrive"}
        and any(
            state.is_state and not amounts.are_two_holders(state, fact) and state.kind == fact.kind for state in facts
        )
        for fact in facts
    ):
        return None
    for fact in facts:
        if fact is not own and fact is not other:
            model.pass_over(
                fact,
                "other_occasion",
                " ".join(sorted(amounts.marks_of(fact) - amounts.marks_of(own))),
                "the two that are compared",
            )
    return values.quantity(model, own), values.quantity(model, other)


def _with_a_rest(model: Model, question: Fact, facts: list[Fact]) -> tuple[int, int] | None:
    """ "How many more hit than missed?": one side is a part, and the other is the rest of the whole."""
    base = question.base
    if base is None or len(facts) != 2 or not amounts.parts_after(model, facts):
        return None
    whole, part = facts
    rests = [sums.is_the_rest(model, side, whole, [part]) or side.verb == "survive" for side in (question, base)]
    if rests.count(True) != 1 or not amounts.marks_of(base if rests[0] else question) & amounts.marks_of(
        part
    ) - words_of(whole):
        return None
    rest = amounts.less_parts(model, amounts.as_left(whole), facts)
    model.made |= {fact: rest for fact in model.story.facts if fact.value.form == "rest"}
    return (rest, values.quantity(model, part)) if rests[0] else (values.quantity(model, part), rest)

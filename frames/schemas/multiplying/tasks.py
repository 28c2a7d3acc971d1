"""A task that is partly done: a rate applies only to what is left of it.

"12 fences to paint, 5 are done, 3 hours each: how long for the rest?"
"96 pages, 40 read, 8 a night: how many more nights?"
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import GAINS, overlaps, words_of
from wordstep.frames.schemas.multiplying import grouping, rate_values, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def for_the_rest(model: Model, question: Fact) -> int | None:
    stated = [rate for rate in model.rates if rate.is_stated]
    if (
        len(stated) != 1
        or question.negated
        or question.per
        or question.base
        or question.formula
        or "total" in question.cues
    ):
        return None
    rate = stated[0]
    if rate.per is None or rate.outer is not None or rate.value.form != "number":
        return None
    multiplies = overlaps(model.lexicon, rate.kind, question.kind) or (
        bool(rate.kind.unit) and rate.kind.dimension == question.kind.dimension
    )
    if not multiplies and not grouping.is_asked_kind(model, question.kind, rate.per):
        return None
    kind = replace(rate.per if multiplies else rate.kind, modifiers=frozenset())
    told = [fact for fact in model.facts if fact.is_stated and not fact.sources]
    if any(overlaps(model.lexicon, fact.kind, question.kind) for fact in (*told, *model.scope) if fact.is_stated):
        return None
    task = [fact for fact in told if rates.counts_loosely(model, fact.kind, kind)]
    if (
        len(task) < 2
        or not _is_partly_done(model, task[0], task[1:], kind)
        or not _asks_for_the_rest(model, rate, task)
    ):
        return None
    left = _left_of(model, task[0], task[1:])
    each = rate_values.rate_quantity(model, rate)
    if not multiplies:
        return grouping.divide(model, question, rate, left, each)
    left = model.convert(left, rate.per.unit, rate.span)
    return model.relate(
        "product", "rate", model.like(question.but(tags=(), cues=frozenset()), each), (each, left), rate.span
    )


def _is_partly_done(model: Model, whole: Fact, done: list[Fact], kind: Kind) -> bool:
    if (
        whole.negated
        or whole.whole is not None
        or ("theme" in whole.cues and not whole.is_state)
        or any(fact.value.form != "number" for fact in (whole, *done))
    ):
        return False
    if any(
        fact.value.form == "vague"
        and not fact.sources
        and not fact.cues & {"mention", "unpriced"}
        and fact.kind.head == kind.head
        for fact in model.facts
    ):
        return False
    if whole.tag("manner"):
        return False  # "got 13 right" is a part itself.
    doing = whole.tag("activity")
    a_task = (
        whole.mode in ("need", "wish")
        or doing is not None
        or "ongoing" in whole.cues
        or all("partitive" in fact.cues and fact.verb == whole.verb for fact in done)
    )
    if not (a_task or whole.is_state or whole.action in GAINS) or len({fact.verb for fact in done}) > 1:
        return False
    for fact in done:
        gained = fact.action in GAINS and not (a_task and fact.verb in (whole.verb, doing and doing.head))
        held = fact.is_state and fact.whole is None and not (a_task and fact.tag("manner", "about"))
        names = [party.head for party in (whole.subject, fact.subject) if party and "name" in party.traits]
        if (
            gained
            or held
            or fact.cues & {"extra", "left", "now", "total"}
            or fact.mode != "actual"
            or len(set(names)) > 1
            or fact.action == "arrive"
        ):
            return False
    return True


def _asks_for_the_rest(model: Model, rate: Fact, task: list[Fact]) -> bool:
    question, done = model.question, task[1:]
    assert rate.per is not None
    said = {
        word.strip(".,?").lower()
        for span in (question.span, rate.span)
        for word in model.story.text[span[0] : span[1]].split()
    }
    if said & {"rest", "remainder", "remaining", "other", "others"}:
        return not any(
            fact.value.form == "rest" and fact.span not in (question.span, rate.span) for fact in model.story.facts
        )
    if any(
        model.lexicon.complements(word, other)
        for word in rate.per.modifiers
        for fact in done
        for other in (*words_of(fact), model.lexicon.inflect(fact.verb.partition(" ")[0], "participle"))
    ):
        return len(done) == 1 and not done[0].negated  # "5 were wrong; each right one earns ..."
    progress = not any(fact.negated or (fact.whole is not None and "already" not in fact.cues) for fact in done)
    return progress and bool(question.cues & {"extra", "left", "still"} or said & {"finish", "left", "longer"})


def _left_of(model: Model, whole: Fact, done: list[Fact]) -> int:
    described = whole.but(verb="be", action="have", subject=None, tags=(), mode="actual", cues=frozenset({"left"}))
    left = model.add_up(
        described, [(1, values.quantity(model, whole)), *((-1, values.quantity(model, fact)) for fact in done)], "parts"
    )
    for fact in model.story.facts:
        if fact.value.form == "rest":
            model.made[fact] = left
    return left

"""Rates and prices that the answer does not need: those of other goods or doers, and those that lead nowhere."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas.matching import LOSSES, Fit, kind_fit, overlaps, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def is_sibling_rate(model: Model, rate: Fact, used: list[Fact]) -> bool:
    assert rate.per is not None
    return any(
        other.per is not None
        and other.kind.dimension == rate.kind.dimension
        and other.action == rate.action
        and kind_fit(model.lexicon, rate.per, other.per) is Fit.OUTSIDE
        and rate.per.dimension == other.per.dimension == "count"
        for other in used
    ) and not any(overlaps(model.lexicon, f.kind, rate.per) for f in model.facts if f.is_stated)


def is_another_price(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """The question names its goods, and this is the price of others that nobody speaks of again."""
    question = model.question
    goods = fact.subject if fact.action == "cost" else fact.tag("for") if fact.action == "pay" else None
    asked = question.per or (
        question.subject
        if question.action == "cost"
        else question.kind
        if question.action == "buy"
        else question.tag("for")
    )
    if (
        goods is None
        or asked is None
        or asked.members
        or not goods.head
        or fact.kind.dimension != "money"
        or "total" in question.cues
    ):
        return False
    elsewhere = {
        word for other in (*model.story.facts, question) if other.span != fact.span for word in words_of(other)
    }
    twins = [
        other
        for other in used
        if other.is_stated
        and other.sentence == fact.sentence
        and other.verb == fact.verb
        and asked.head in words_of(other) | {partner.kind.head for partner in other.partners}
    ]
    return (
        bool(twins)
        and goods.head not in elsewhere
        and not model.lexicon.may_be(goods.head, asked.head)
        and "plus" not in fact.cues
    )


def kinds_elsewhere(model: Model, fact: Fact) -> list[Kind]:
    others = [
        other
        for other in (*model.story.facts, model.question)
        if other is not fact and "mention" not in other.cues and (other.span != fact.span or other.is_stated)
    ]
    return [
        kind
        for other in others
        for kind in (other.kind, other.per, other.outer, other.kind.content)
        if kind is not None
    ]


def is_unmeasured(model: Model, kind: Kind, others: list[Kind]) -> bool:
    if any(other.dimension == "any" and not other.head for other in others):
        return False
    if kind.dimension != "count":
        return not any(other.dimension == kind.dimension or (kind.head and other.head == kind.head) for other in others)
    return all(
        other.head != kind.head
        and (
            kind_fit(model.lexicon, kind, other) is Fit.OUTSIDE
            or (not model.lexicon.is_a(kind.head, other.head) and other is not model.question.kind)
        )
        and not model.lexicon.is_a(other.head, kind.head)
        for other in others
    )


def leads_nowhere(model: Model, rate: Fact, used: list[Fact]) -> bool:
    """A rate joins two measures. When nothing else has one of them, it joins nothing to the question."""
    question, others = model.question, kinds_elsewhere(model, rate)
    if (
        rate.per is None
        or rate.value.form != "number"
        or sum(fact.is_stated and not fact.sources for fact in used) < 2
        or "extra" in rate.cues
        or "scene" in model.understood
        or (question.cues & {"left"} and not rate.is_state)
    ):
        return False
    if rate.role == "contents" and any(
        "partitive" in fact.cues and fact.is_stated and fact.kind.head == rate.per.head for fact in used
    ):
        return False  # An amount with no noun may count the contents.
    if (
        rate.kind.content is not None
        and rate.kind.dimension == "count"
        and rate.kind.content.head in {kind.head for kind in others}
    ):
        return False
    parties = {
        party.head
        for fact in (*used, question)
        for party in (fact.subject, *(tag.party for tag in fact.tags))
        if party and "plural" in party.traits
    }
    if is_unmeasured(model, rate.kind, others) and rate.kind.head not in parties and "size" not in rate.cues:
        return (
            question.kind.dimension != "money"
            and not (question.kind.dimension == "time" and rate.kind.dimension != "count")
            and not (rate.kind.head == "time" or question.kind.head in ("item", "thing"))
        )
    changes_nothing = (
        question.value.sign != 0 and question.base is not None and (rate.is_state or rate.mode != "actual")
    )
    return changes_nothing and is_unmeasured(model, rate.per, others)


def is_anothers_rate(model: Model, rate: Fact, used: list[Fact]) -> bool:
    """ "The hens lay 14 a day and the family eats 5 a day", with a question about just one of them."""
    question = model.question
    twins = [
        other
        for other in used
        if other.is_stated and other.per is not None and other.per == rate.per and other.kind.head == rate.kind.head
    ]
    if (
        len(twins) != 1
        or question.is_state
        or "total" in question.cues
        or question.cues & {"extra", "left"}
        or twins[0].verb != question.verb
        or any(r.schema == "sharing" for r in model.relations)
    ):
        return False
    other_doer = (
        question.subject is not None
        and rate.subject is not None
        and "plural" not in question.subject.traits
        and question.subject.head == (twins[0].subject and twins[0].subject.head) != rate.subject.head
    )
    return other_doer or (
        bool(rate.action) and bool(twins[0].action) and (rate.action in LOSSES) != (twins[0].action in LOSSES)
    )

"""Short stories, in which the question and the facts use different words for the same things.

The general schemas match descriptions slot by slot, and refuse when a holder, a verb or a noun does not match. A story
with only a few plain numbers leaves little room for another meaning, so these schemas go by how its amounts stand to
one another: part and whole, side by side, before and after, rate and count. The answer shows that assumption.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Story
from wordstep.frames.schemas.adding import shortfall
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.matching import GAINS, LOSSES, words_of
from wordstep.frames.schemas.short import comparisons

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas.short import amounts, differences, products, sums

MAX_NUMBERS = 4
"""With more, there is usually more than one way for the amounts to stand to one another."""


def is_short(story: Story) -> bool:
    return (
        not story.is_long
        and 2 <= sum(fact.is_stated for fact in story.facts) <= MAX_NUMBERS
        and (not story.question.formula or (story.question.formula == "distance" and not story.question.operands))
    )


def answer(model: Model) -> int | None:
    question = model.question
    told = sorted(
        (fact for fact in (*model.facts, *model.rates, *model.scope) if fact.is_stated and fact not in model.twins),
        key=lambda fact: fact.step,
    )
    compared = [fact for fact in model.story.facts if fact.value.form == "compare"]
    told = [fact for fact in told if fact not in compared]
    if question.kind.aspect == "change" or any(
        "habit" in fact.cues or (fact.tense == "future" and "now" in question.cues) for fact in told
    ):
        return None
    if (
        model.shifted
        or not told
        or not _are_plain(told)
        or len(compared) > 1
        or any(fact in model.twins for fact in compared)
    ):
        return None
    stated_rates = [fact for fact in told if fact.per is not None]
    plain = [fact for fact in told if fact.per is None]
    if compared:
        found = None if question.formula else comparisons.other_side(model, question, compared[0], told)
    elif not stated_rates and differences.asks_for_a_margin(question):
        found = differences.margin(model, question, told)
    elif question.formula:
        return None
    elif (
        question.base is not None
        or question.value.sign
        or (
            "extra" in question.cues
            and question.mode == "actual"
            and not shortfall.is_shortfall(question)
            and question.verb != "take"
        )
    ):
        found = differences.difference(model, question, told)
    elif (
        len(stated_rates) == 1 and (found := products.by_the_rate(model, question, stated_rates[0], plain)) is not None
    ):
        pass
    elif any(amounts.same_things(model, rate.kind, question.kind) for rate in stated_rates):
        things = products.with_products(model, question, stated_rates, plain)
        found = None if things is None else sums.amount(model, question, things)
    elif question.per is not None:
        found = products.each_share(model, question, told)
    else:
        found = sums.amount(
            model, question, [fact for fact in plain if amounts.same_things(model, fact.kind, question.kind)]
        )
    if found is not None and len(told) == 2 and len(stated_rates) == 1:
        products.equate_things_spread(model, question, plain[0], found)
    if found is None or any(_leaves_it_open(model, fact, told) for fact in model.story.facts):
        return None
    model.reworded = True
    return questions.in_asked_unit(model, found, question)


def _are_plain(told: list[Fact]) -> bool:
    """Each is a numeral of its own, with a noun or unit, and none is one side of a figure."""
    sides = {fact.kind.aspect for fact in told} - {""}
    return (
        len(sides) < 2
        and len({fact.value.number for fact in told}) == len(told)
        and all(
            fact.value.form == "number" and fact.kind.dimension != "number" and not _is_a_sample(fact) for fact in told
        )
    )


def _is_a_sample(fact: Fact) -> bool:
    """ "3 to make a kite" may be a rate, "along its width" a side, and "fell 12 degrees" is part of nothing."""
    for_one = (
        fact.per is None
        and fact.tense == "present"
        and any("single" in partner.cues and partner.role == "aim" for partner in fact.partners)
    )
    return (
        for_one
        or (fact.action in ("rise", "fall") and fact.kind.dimension == "temperature")
        or any(tag.party.head in ("length", "width") for tag in fact.tags)
    )


def _leaves_it_open(model: Model, fact: Fact, told: list[Fact]) -> bool:
    """Is the fact one that may change the answer, and that the answer has not accounted for?"""
    if fact in model.made:
        return False
    if fact.is_stated and fact.action == "buy" and model.question.action == "pay" and not model.question.tags:
        return not any(other.span == fact.span and other.kind.dimension == "money" for other in told)
    if fact.is_stated and fact.kind.content and amounts.same_things(model, fact.kind.content, model.question.kind):
        return True  # "6 pairs of snakes" are more snakes.
    if fact.is_stated and fact.per is None:  # Each of those who are given something may get one.
        return (
            fact.role in ("to", "")
            and "person" in model.lexicon.noun_classes(fact.kind.head)
            and fact.action in ("give", "share")
        )
    if fact.is_stated:
        return any(other in model.made and other.span == fact.span for other in told)
    if (fact.negated and fact.cues & {"mention", "single"}) or (
        model.question.kind.dimension == "money" and _is_unpriced(fact, told)
    ):
        return (
            any(other.subject is not None and other.subject.head == fact.kind.head for other in told)
            or not fact.negated
        )
    if fact.value.form == "number":
        return False
    kinds = [kind for other in told for kind in (other.kind, other.per) if kind is not None]
    tracked = any(
        amounts.same_things(model, fact.kind, kind)
        for kind in (kinds if any(other.per for other in told) else (*kinds, model.question.kind))
    )
    if "mention" in fact.cues or (fact.value.form == "share" and fact.value.factor is None):
        moves = (
            fact.action in (*GAINS, *LOSSES, "arrive")
            and fact.mode == "actual"
            and not fact.partners
            and "ongoing" not in fact.cues
        )
        return tracked and moves and fact.step > told[0].step and fact.sentence < model.question.sentence
    if fact.value.form != "vague" or fact.per is not None or fact.kind.dimension != "count":
        return True
    first = told[0]
    announces = (
        fact.sentence < first.sentence
        and not fact.is_state
        and (fact.verb, fact.subject) == (first.verb, first.subject)
        and not fact.tag("time")
        and not (fact.cues | first.cues) & {"extra", "later"}
    )
    return tracked and not announces


def _is_unpriced(goods: Fact, told: list[Fact]) -> bool:
    bought = (
        goods.action in ("buy", "sell")
        and goods.step > told[0].step
        and goods.mode == "actual"
        and "ongoing" not in goods.cues
    )
    return bought and not any(
        goods.kind.head in words_of(other) or other.span == goods.span
        for other in told
        if other.kind.dimension == "money"
    )

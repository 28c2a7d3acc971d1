"""The one rate or sharing of a short story, applied to the only amounts that it can apply to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.adding.sums import is_counted_again
from wordstep.frames.schemas.matching import LOSSES, words_of
from wordstep.frames.schemas.multiplying import grouping, rate_values, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas.short import amounts


def by_the_rate(model: Model, question: Fact, rate: Fact, told: list[Fact]) -> int | None:
    per = rate.per
    assert per is not None
    if (
        rate.outer is not None
        or rate.negated
        or question.negated
        or question.per is not None
        or question.cues & {"extra", "left", "still", "now", "end"}
        or ("start" in question.cues and not any(fact.action == "share" for fact in told))
        or rate.cues & {"extra", "definite"}
    ):
        return None
    things = [fact for fact in told if amounts.same_things(model, fact.kind, rate.kind)]
    groups = [fact for fact in told if fact not in things and amounts.same_things(model, fact.kind, per)]
    groups = [fact for fact in groups if fact in rate.partners and rate.role == "for"] or groups
    if not groups and per.head == "ride" and not things:  # Each rider takes one ride.
        groups = [
            fact
            for fact in told
            if "person" in model.lexicon.noun_classes(fact.kind.head) and fact.role in ("", "subject")
        ]
    if (
        groups
        and not things
        and _is_asked(model, question, rate.kind, told)
        and _goes_with(model, rate, question, groups)
    ):
        count = _net(model, groups, rate)
        if count is not None:
            each = rate_values.rate_quantity(model, rate)
            rate_values.check_conversion(model, rate, groups[0], model.measure(count).unit)
            return model.relate(
                "product",
                "rate",
                model.like(question, each),
                (each, model.convert(count, per.unit, rate.span)),
                rate.span,
            )

    if (
        things
        and not groups
        and (grouping.is_asked_kind(model, question.kind, per) or _is_asked(model, question, per, told))
        and not amounts.same_things(model, question.kind, rate.kind)
        and _goes_with(model, rate, question, things)
    ):
        total = _net(model, grouping.those_named(model, rate, things), rate)
        if total is not None:
            return grouping.divide(model, question, rate, total, rate_values.rate_quantity(model, rate))
    return None


def with_products(model: Model, question: Fact, stated_rates: list[Fact], told: list[Fact]) -> list[Fact] | None:
    """The amounts of the asked things, with each rate multiplied out: "6 rows of 10, but 13 died"."""
    if (
        question.per is not None
        or any(rate.per_count for rate in stated_rates)
        or len(stated_rates) > 2
        or len({rate.per.unit for rate in stated_rates if rate.per and rate.per.unit}) > 1
        or len({rate.per.head for rate in stated_rates if rate.per}) < len(stated_rates) - 1
    ):
        return None
    rates.expand(model)
    made = [fact for fact in model.facts if fact.sources and amounts.same_things(model, fact.kind, question.kind)]
    if sorted(id(fact.sources[0]) for fact in made) != sorted(map(id, stated_rates)) or not all(
        parts.is_known(fact)
        and fact.per is None
        and fact.sources[1].is_stated
        and ("scoped" not in fact.cues or len(made) > 1)
        for fact in made
    ):
        return None
    things = [
        fact
        for fact in told
        if amounts.same_things(model, fact.kind, question.kind) and not any(fact in product.sources for product in made)
    ]
    return sorted((*things, *made), key=lambda fact: fact.step)


def _is_asked(model: Model, question: Fact, kind: Kind, told: list[Fact]) -> bool:
    narrower = question.kind.modifiers - kind.modifiers - {word for fact in told for word in words_of(fact)}
    return amounts.same_things(model, question.kind, kind) and not narrower


def _goes_with(model: Model, rate: Fact, question: Fact, facts: list[Fact]) -> bool:
    """Nothing shows the rate, the amounts and the question to be about different people, sorts or days."""
    assert rate.per is not None
    named = {
        party.head
        for fact in (rate, *facts)
        for party in (fact.subject, *(tag.party for tag in fact.tags))
        if party is not None
    }
    days = {tag.party.head for tag in question.tags if "day" in tag.party.traits} - named - {"today"}
    sorts = any(
        amounts.sorts_differ(model, fact.kind, kind)
        for fact in facts
        for kind in (rate.kind, rate.per)
        if amounts.same_things(model, fact.kind, kind)
    )
    figure = (
        any(fact.kind.aspect for fact in facts) and rate.per.dimension == "length" and rate.kind.dimension == "money"
    )
    return not (days or sorts or figure or any(fact.kind.members for fact in facts)) and not (
        rate.action not in ("pay", "cost", "give") and amounts.are_two_holders(rate, question)
    )


def _net(model: Model, facts: list[Fact], rate: Fact) -> int | None:
    """How many the rate applies to: the one amount, the sum of several, those that are left, or those that went."""
    first, last = facts[0], facts[-1]
    if len(facts) == 1:
        plain = not first.negated and not first.cues & {"left", "extra"} and first.whole is None
        return values.quantity(model, first) if plain else None
    if amounts.are_side_by_side(facts) and not _singles_out(model, facts, rate) and not is_counted_again(last, first):
        return amounts.added_up(
            model, first.but(tags=(), subject=None if first.subject != last.subject else first.subject), facts
        )
    if (
        len(facts) == 2
        and amounts.is_later_count(last, first)
        and last.cues & {"left", "still"}
        and model.question.tense == "past"
        and model.question.mode == "actual"
        and first.action not in LOSSES
    ):
        return amounts.less_parts(
            model, first.but(verb="use", action="consume", tags=(), cues=frozenset(), tense="past"), facts
        )
    signed = amounts.signed(model, facts)
    if signed is not None and all(sign > 0 or _is_left_out(model, part, rate) for sign, part in signed):
        rest = amounts.net(model, amounts.as_left(first), signed)
        model.made |= {fact: rest for fact in model.story.facts if fact.value.form == "rest"}
        return rest
    return None


def _singles_out(model: Model, facts: list[Fact], rate: Fact) -> bool:
    marks = [amounts.marks_of(fact) for fact in facts]
    asked = (amounts.marks_of(model.question) | amounts.marks_of(rate)) - set.intersection(*marks)
    return len({bool(asked & own) for own in marks}) > 1


def _is_left_out(model: Model, part: Fact, rate: Fact) -> bool:
    """Those who do not come, or that are lost or broken, take no part in what follows."""
    asked = amounts.marks_of(model.question) | amounts.marks_of(rate)
    if part.negated:
        return not rate.negated and "not" not in asked
    if any(fact.value.form == "rest" for fact in model.story.facts):
        return True
    marks = amounts.marks_of(part)
    opposed = any(model.lexicon.complements(word, other) for word in asked for other in marks) or (
        part.whole is not None and bool(marks & amounts.UNFIT) and not asked & amounts.UNFIT
    )
    return opposed or (
        part.action in ("leave", "consume", "remove")
        and part.verb != model.question.verb
        and part.verb != rate.verb
        and part.step < rate.step
        and model.question.action not in LOSSES
    )


def each_share(model: Model, question: Fact, told: list[Fact]) -> int | None:
    """The things over the groups, when the story counts nothing else."""
    per = question.per
    assert per is not None
    things = [fact for fact in told if amounts.same_things(model, fact.kind, question.kind)]
    groups = [fact for fact in told if fact not in things and amounts.same_things(model, fact.kind, per)]
    if (
        not things
        or len(groups) != 1
        or len(things) + 1 < len(told)
        or groups[0].role == "with"
        or groups[0].verb == "invite"
        or question.negated
        or question.cues & {"left", "extra", "start"}
    ):
        return None
    total = _net(model, things, question) if not groups[0].negated and "extra" not in groups[0].cues else None
    if total is None:
        return None
    model.understood |= {"same", "equal", "identical", "average"}
    count, each = model.convert(values.quantity(model, groups[0]), per.unit, question.span), model.like(question, total)
    model.relate("product", "sharing", total, (each, count), question.span, "equal_groups")
    return each


def equate_things_spread(model: Model, question: Fact, groups: Fact, product: int) -> None:
    """ "had some figs, and shared them among 6 bowls": all that there were are in the groups."""
    untold = [
        fact
        for fact in model.story.facts
        if not fact.is_stated and amounts.same_things(model, fact.kind, question.kind)
    ]
    spread = [fact for fact in untold if groups in fact.partners and "extra" not in fact.cues]
    if (
        len(spread) == 1
        and untold[-1] is spread[0]
        and (
            len(untold) == 1
            or (len(untold) == 2 and spread[0].value.form == "share" and spread[0].value.factor is None)
        )
        and question.tense == "past"
        and (question.verb == untold[0].verb or (question.is_state and question.subject is None))
    ):
        model.made |= dict.fromkeys(untold, product)

"""Reasons why an unused number is beside the point: each is one way in which nothing leads from it to the answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.checking.idle_rates import kinds_elsewhere
from wordstep.frames.schemas.matching import GAINS, Fit, kind_fit, overlaps, verb_fits, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def _counts_the_goods(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "bought 3 cushions; what did the cushions cost?"."""
    question = model.question
    priced = any(fact in other.operands and "unpriced" in other.cues for other in used)
    priced = priced and not any(
        (whom := other.tag("for")) and whom.head == fact.kind.head and "plural" not in whom.traits for other in used
    )
    return (
        priced
        and question.kind.dimension == "money"
        and question.per is None
        and any(
            fact.kind.head == party.head and "plural" in party.traits
            for party in (question.subject, question.tag("for"))
            if party
        )
    )


def _is_a_lone_age(model: Model, fact: Fact, used: list[Fact]) -> bool:
    return (
        fact.kind.aspect == "age"
        and fact.value.form == "number"
        and not any(other.kind.aspect == "age" for other in (model.question, *used))
    )


def _is_isolated(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """Nothing else in the text speaks of what it counts, so no rate or share can reach it."""
    name = fact.kind.head
    others = [f for f in (*model.story.facts, model.question) if f is not fact]
    kinds = [
        kind
        for f in others
        for kind in (f.kind, f.per, f.outer, f.kind.content)
        if kind is not None and "mention" not in f.cues
    ]
    if (
        fact.per is not None
        or fact.value.form != "number"
        or fact.mode != "actual"
        or fact.role == "subject"
        or len([r for r in model.relations if r.schema != "conversion"]) > 2
    ):
        return False
    if fact.kind.dimension != "count":
        habit = any(f.per is not None or "habit" in f.cues or f.tense != "past" for f in others if f.is_stated)
        return (
            not habit
            and not any(kind.dimension == fact.kind.dimension for kind in kinds)
            and not any(p.is_stated for p in fact.partners)
            and len(used) > 1
        )
    parties = [
        party
        for f in others
        if f.span != fact.span
        for party in (f.subject, *(tag.party for tag in f.tags))
        if party is not None
    ]
    groups = (
        "person" in model.lexicon.noun_classes(name)
        or "container" in model.lexicon.noun_classes(name)
        or name == "time"
    )
    if any(party.head == name for party in parties) or any(
        kind_fit(model.lexicon, fact.kind, kind) is not Fit.OUTSIDE or kind.head == name for kind in kinds
    ):
        return False
    if groups and any(f.per is not None and not any(f in p.sources for p in used) and f not in used for f in others):
        return False
    return not any(p.is_stated for p in fact.partners) and not (
        groups
        and (
            fact.step > min(f.step for f in used if f.is_stated or f.sources)
            if any(f.is_stated or f.sources for f in used)
            else True
        )
    )


def _is_on_another_line(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """The story has two like lines, such as shirts and hats with a price for each, and the question names the other."""
    question = model.question
    if "total" in question.cues and not question.tags:
        return False
    named = _words_of(question)
    for party in filter(None, (question.subject, *(tag.party for tag in question.tags))):
        named |= {
            party.head,
            *party.modifiers,
            *(word for member in party.members for word in (member.head, *member.modifiers)),
        }
    own = _words_of(fact)
    twins = [
        f
        for f in used
        if not f.sources
        and f.is_stated
        and (f.action == fact.action or (f.per is not None and f.per == fact.per))
        and f.kind.dimension == fact.kind.dimension
        and (f.per is None) == (fact.per is None)
    ]
    marks = [
        (_words_of(twin) - own) & named
        for twin in twins
        if twin.sentence == fact.sentence or twin.verb == fact.verb or (twin.per is not None and twin.per == fact.per)
    ]
    rated = {word for f in used if f.per for word in (f.per.head, *f.per.modifiers)}
    if (
        not any(marks)
        and fact.per is None
        and any((_words_of(twin) - own) & rated and twin.span == fact.span for twin in twins)
        and not any(model.lexicon.may_be(fact.kind.head, per) for per in rated)
    ):
        # "saw 18 children and 25 adults, and gave each child 2"
        return question.kind.dimension == "count" and "total" not in question.cues
    if not any(marks) or (own - set().union(*map(_words_of, twins))) & named:
        return False
    return not any(
        model.lexicon.may_be(word, mark)
        for word in {fact.kind.head, *(party.head for party in (fact.subject,) if party)} - named
        for mark in set().union(*marks)
        if not word.startswith("#")
    )


def _is_beside_a_plain_sum(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """The answer only adds and subtracts amounts that were each told once, and this one measures something else."""
    told = [other for other in used if other.is_stated]
    if (
        len(told) < 2
        or any(other.per or other.sources or "habit" in other.cues for other in used)
        or fact.value.form != "number"
        or fact.mode != "actual"
    ):
        return False
    if any(
        relation.operation not in ("sum", "same", "distance")
        and relation.schema not in ("comparison", "conversion", "rate")
        for relation in model.relations
    ):
        return False
    if fact.per is not None and (
        fact.per.dimension == "count" or any(other.kind.dimension == "time" for other in told)
    ):
        return False
    if any(partner in used for partner in fact.partners):
        return (
            bool(fact.cues & {"definite", "within"})
            and fact.role == "time"
            and fact.tense == "past"
            and all(other.kind.dimension != fact.kind.dimension or other.kind.head != fact.kind.head for other in told)
        )  # "in the first three innings"
    may_repeat = fact.kind.head == "time" or (
        fact.kind.dimension == "time"
        and fact.per is None
        and any(other.tense != "past" and not other.is_state for other in told)
    )
    money = (
        fact.kind.dimension == "count"
        and model.question.kind.dimension in ("money", "time")
        and fact.action in ("buy", "sell", "make", "get", "need", "want")
    )
    rivals = [*(other.kind for other in told), model.question.kind]
    return (
        not may_repeat
        and not money
        and all(kind_fit(model.lexicon, fact.kind, kind) is Fit.OUTSIDE for kind in rivals)
        and not _is_a_party(model, fact, told)
    )


def _is_a_party(model: Model, fact: Fact, facts: list[Fact]) -> bool:
    """Could the things that it counts be among those who do, or hold, what the other facts tell?"""
    parties = [
        party
        for other in (*facts, model.question)
        for party in (other.subject, *(tag.party for tag in other.tags))
        if party
    ]
    people = "person" in model.lexicon.noun_classes(fact.kind.head)
    return any(
        (bool(party.head) and party.head == fact.kind.head)
        or (people and "plural" in party.traits and "person" in party.traits and not party.members)
        for party in parties
    )


def _is_a_loose_rate(model: Model, fact: Fact, _used: list[Fact]) -> bool:
    """ "There are 5 boxes in a case", where nothing else speaks of cases."""
    cases = [partner for partner in fact.partners if "single" in partner.cues and partner.role == "place"]
    name = (
        fact.per.head
        if fact.per is not None
        else cases[0].kind.head
        if cases and fact.is_state and fact.subject is None
        else ""
    )
    if "container" not in model.lexicon.noun_classes(name) or fact.role == "contents":
        return False
    others = [other for other in (*model.story.facts, model.question) if other.span != fact.span]
    kinds = [kind for other in others for kind in (other.kind, other.per, other.outer) if kind is not None]
    return not any(kind.head == name or model.lexicon.same_noun(kind.head, name) for kind in kinds) and not any(
        tag.party.head == name for other in others for tag in other.tags
    )


def _words_of(fact: Fact) -> set[str]:
    """What the fact is about, with its verb and its doer."""
    return words_of(fact) | {fact.verb}


def _is_a_dead_end(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """Nothing else in the text measures what it measures, so no rate or sum can take it anywhere."""
    others = [
        other for other in (*model.story.facts, model.question) if other is not fact and "mention" not in other.cues
    ]
    kinds = [
        kind
        for other in others
        for kind in (other.kind, other.per, other.outer, other.kind.content)
        if kind is not None
    ]
    if (
        fact.value.form != "number"
        or fact.mode == "wish"
        or any(kind.dimension == "any" and not kind.head for kind in kinds)
    ):
        return False
    if fact.kind.dimension != "count":
        alone = not any(kind.dimension == fact.kind.dimension for kind in kinds)
        repeats = (
            fact.kind.dimension == "time"
            and fact.kind.unit not in ("second", "minute", "hour")
            and fact.per is None
            and any(other.tense != "past" and not other.is_state and other.is_stated for other in others)
        )
        return (
            alone
            and not repeats
            and (fact.per is None or fact.per == model.question.per or any(other.per == fact.per for other in used))
        )
    alone = not any(
        kind_fit(model.lexicon, fact.kind, kind) is not Fit.OUTSIDE or kind.head == fact.kind.head for kind in kinds
    )
    people = model.lexicon.noun_classes(fact.kind.head) & {"person", "container", "group"} or fact.kind.head == "time"
    is_third = (
        sum(other.is_stated for other in model.story.facts)
        == 3
        == sum(other.is_stated and not other.sources for other in used) + 1
    )
    splits = model.question.value.sign != 0 or any(relation.schema == "sharing" for relation in model.relations)
    if (
        is_third
        and model.question.value.sign
        and fact.value.number
        and fact.value.number.value == 2
        and fact.step < min(other.step for other in used if other.is_stated)
        and fact.kind.dimension != model.question.kind.dimension
    ):
        return True  # "weighed two puppies": the two that are compared.
    if (
        alone
        and is_third
        and splits
        and not (model.question.subject and model.question.subject.head == fact.kind.head)
        and model.question.kind.dimension not in ("money", "time")
        and not (model.question.per and people)
        and not any(fact.per and other.kind.head == fact.per.head for other in used)
    ):
        return True
    return (
        alone
        and not people
        and fact.per is not None
        and any(other.per == fact.per for other in used)
        and model.question.kind.dimension != "money"
    )


def _is_only_the_supply(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "She had 75 sheets and gave 3 to each pupil. How many did she give?" is not about what she had."""
    question = model.question
    doings = [
        other
        for other in used
        if not other.is_state and (other.per or other.sources) and verb_fits(model.lexicon, other, question)
    ]
    if (
        not doings
        or question.is_state
        or question.cues & {"extra", "still", "left"}
        or question.mode == "able"
        or fact.per is not None
    ):
        return False
    supply = (
        fact.is_state
        and overlaps(model.lexicon, fact.kind, question.kind)
        and not any(relation.schema == "sharing" for relation in model.relations)
    )
    return supply and fact not in model.observations and not fact.tag("activity")


def _is_another_doing(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """The question asks what was done with the things, and this tells of something else that was done with them."""
    question, reason = model.question, model.passed_over.get(fact)
    if (
        reason is None
        or reason[0] not in ("other_event", "other_holder")
        or question.per
        or question.mode != "actual"
        or question.cues & {"extra", "left", "still"}
        or fact.per
    ):
        return False
    if (
        not overlaps(model.lexicon, fact.kind, question.kind)
        or fact.kind.dimension == "time"
        or fact.action in ("rise", "fall")
        or (fact.action == "remove" and fact.kind.dimension == "money")
        or any(relation.schema == "sharing" for relation in model.relations)
    ):
        return False
    if question.is_state:
        return fact.mode == "need" and fact.action == "need"
    if any(other.per is not None for other in used) and (fact.kind.dimension != "count" or not fact.is_state):
        return False
    asked_as_told = any(other.verb == question.verb and (other.is_stated or other.sources) for other in used)
    return (
        asked_as_told
        and bool(fact.action)
        and fact.action != question.action
        and not (fact.action in GAINS and question.action in GAINS)
    )


def _are_bystanders(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "The factory has 10 workers", in a story where no people do or get anything."""
    question, classes = model.question, model.lexicon.noun_classes
    others = [other for other in (*model.story.facts, question) if other.span != fact.span]
    kinds = [kind for other in others for kind in (other.kind, other.per, other.outer) if kind is not None]
    parties = [
        party for other in others for party in (other.subject, *(tag.party for tag in other.tags)) if party is not None
    ]
    peopled = any("person" in classes(kind.head) for kind in kinds) or any(
        party.head == fact.kind.head or {"person", "plural"} <= party.traits or "anyone" in party.traits
        for party in parties
    )
    told = [other for other in used if other.is_stated and not other.sources]
    return (
        "person" in classes(fact.kind.head)
        and fact.is_state
        and not fact.partners
        and not peopled
        and len(told) > 1
        and question.kind.dimension == "count"
        and question.per is None
        and not question.cues & {"left", "extra"}
    )


def _is_listed_beside(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "32 feet of paper and 15 bows", where only the paper is spoken of again, and by its own name."""
    kinds = [
        kind
        for other in (*used, model.question)
        if other.span != fact.span
        for kind in (other.kind, other.per)
        if kind is not None
    ]
    beside = [
        other
        for other in used
        if other.span == fact.span and other.role == fact.role and other.is_stated and other.per is None
    ]
    named_again = any(other.kind.head and other.kind.head == kind.head for other in beside for kind in kinds)
    others = kinds_elsewhere(model, fact)
    return (
        fact.per is None
        and named_again
        and "total" not in model.question.cues - ({"total"} if model.question.subject else set())
        and all(
            kind_fit(model.lexicon, fact.kind, kind) is Fit.OUTSIDE and kind.head != fact.kind.head for kind in others
        )
        and not _is_a_party(model, fact, used)
    )


def is_more_than_is_used(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """A supply, of which some is taken: "baked 30 and sold 9 at $2 each", "has 9 boats; how many do they fill?"."""
    question, told = model.question, [other for other in used if other.is_stated and not other.sources]
    if (
        fact.per is not None
        or fact.value.form != "number"
        or not (fact.is_state or fact.action == "make")
        or fact.cues & {"left", "extra", "now", "total"}
        or fact.mode != "actual"
    ):
        return False
    if (
        len(told) != 2
        or sum(other.is_stated for other in model.story.facts) != 3
        or question.is_state
        or question.per
        or question.base
        or question.cues & {"extra", "left", "still", "total"}
    ):
        return False
    sold = [
        other
        for other in told
        if other.action == "sell"
        and other.step > fact.step
        and overlaps(model.lexicon, other.kind, fact.kind)
        and any(partner.per is not None and partner in told for partner in other.partners)
    ]
    if sold:
        return (
            question.action == "get"
            and question.kind.dimension == "money"
            and question.mode == "actual"
            and question.tense == "past"
        )
    divided = any(relation.schema == "sharing" for relation in model.relations) and any(
        other.per is not None and other.per.head == fact.kind.head for other in told
    )
    return (
        divided
        and fact.is_state
        and fact.kind.head == question.kind.head
        and question.mode != "need"
        and question.action not in (*GAINS, "need")
        and not question.negated
        and not question.kind.modifiers
    )


def are_priced_together(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "bought 4 mugs for $12 in all": the money is for them all, however many they are."""
    question = model.question
    return (
        fact.action == "buy"
        and question.kind.dimension == "money"
        and question.per is None
        and not any(other.action == "cost" for other in used)
        and any(price in used and price.per is None and "total" in price.cues | fact.cues for price in fact.partners)
    )


REASONS = (
    _counts_the_goods,
    _is_a_lone_age,
    _is_another_doing,
    _are_bystanders,
    _is_isolated,
    _is_beside_a_plain_sum,
    _is_a_loose_rate,
    _is_a_dead_end,
    _is_only_the_supply,
    _is_on_another_line,
    _is_listed_beside,
)

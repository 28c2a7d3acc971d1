"""Whether an unused number is plainly about something else, and not a term or factor that was missed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, kind_fit, overlaps, verb_fits, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def has_a_counterpart(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """A number is about something else when the answer uses a like number in its place: figs for plums, Noor for Ravi.

    Where rates multiply, nearly any number may be a factor that I failed to place, so the two must be told in parallel.
    """
    question = model.question
    if (
        fact.role == "contents"
        and fact.kind.dimension == question.kind.dimension != "count"
        and any(fact.span == other.span for other in used)
    ):
        return False
    if _may_be_a_factor(model, fact, used):
        return False
    named = [
        party
        for f in used
        if f.span != fact.span and not f.sources
        for party in (f.subject, *(tag.party for tag in f.tags))
        if party
    ]
    if "size" in fact.cues or fact.kind.head == "side":
        return _sizes_the_setting(model, fact)
    if any(party.head == fact.kind.head and party.traits & {"bare", "indefinite"} for party in named):
        return False  # "2 buttons on shirts ... 9 shirts" hides a rate.
    clause = model.story.text[fact.span[0] : fact.span[1]].lower().split()
    if (
        fact.per is None
        and not {"each", "every"}.isdisjoint(clause)
        and not any(other.per for other in model.story.facts if other.span == fact.span)
    ):
        return False  # Its clause has an "each" that made no rate.
    if any(is_beside_the_point(model, fact, used) for is_beside_the_point in _REASONS):
        return True
    return _is_told_in_parallel(model, fact, used)


def _may_be_a_factor(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "6 times" may repeat anything, and the last page or the melon may be one more term beside the rate's."""
    repeats = fact.kind.head == "time" and not any(
        other.kind.head == "time" or (other.per is not None and other.per.unit) for other in (model.question, *used)
    )
    repeats = repeats or (
        fact.is_state
        and bool(fact.kind.unit)
        and fact.per is None
        and any(
            other.per is not None and other.verb == fact.verb != "have" and other.kind.dimension == fact.kind.dimension
            for other in used
        )
    )
    return repeats or (
        fact.per is None
        and fact.subject is not None
        and any(other.per is not None and other.per.head == fact.subject.head for other in used)
    )


def _sizes_the_setting(model: Model, size: Fact) -> bool:
    """ "in a 10-mile race", where nothing else is measured in that way."""
    thing = size.operands[0] if size.operands else None
    return (
        thing is not None
        and "single" in thing.cues
        and size.kind.dimension not in ("count", "money", "time")
        and model.question.kind.dimension == "count"
        and _is_unmeasured(model, size.kind, _kinds_elsewhere(model, size))
    )


def _is_told_in_parallel(model: Model, fact: Fact, used: list[Fact]) -> bool:
    question = model.question
    reason = model.passed_over.get(fact, ("other_kind",))[0]
    entangled = "drawn" in fact.cues or (
        fact.is_state and fact.subject is not None and not fact.subject.traits & {"person", "name", "animal"}
    )
    if (
        reason in ("other_event", "other_holder")
        and overlaps(model.lexicon, fact.kind, question.kind)
        and entangled
        and not question.base
    ):
        return False  # Some of the very things, or what holds them, is seldom beside the point.
    alike = [
        f
        for f in used
        if not f.sources and f.kind.dimension == fact.kind.dimension and (f.per is None) == (fact.per is None)
    ]
    if (
        "aside" in fact.cues
        and not any(f.per for f in used)
        and not any(r.schema == "sharing" for r in model.relations)
    ):
        goods = fact.role in (
            "to",
            "place",
            "with",
            "for",
            "time",
            "from",
            "subject",
        ) and "person" in model.lexicon.noun_classes(fact.kind.head)
        return (
            any(partner in used for partner in fact.partners) and len(used) > 1 and (goods or fact.role != "time")
        ) or (bool(alike) and fact.role != "time")
    if not any(f.per for f in used) and not any(
        relation.schema in ("sharing", "fraction") for relation in model.relations
    ):
        if fact.per is not None and fact.kind.dimension in ("money", "time") and question.kind.dimension == "count":
            return question.mode == "actual" and any(
                overlaps(model.lexicon, f.kind, fact.per) for f in used
            )  # The price of what is only counted.
        return bool(alike) or (
            fact.per is None
            and fact.kind.dimension == "money"
            and question.kind.dimension == "count"
            and fact.action in ("cost", "pay")
        )
    parallel = [
        f
        for f in alike
        if f.verb == fact.verb and (f.span == fact.span or (f.sentence == fact.sentence and f.subject == fact.subject))
    ]
    if fact.per is None and any(
        fact in p.sources
        and model.passed_over.get(p, ("other_kind",))[0] in ("other_occasion", "other_holder")
        and p not in model.weakly
        for p in model.facts
    ):
        return bool(parallel)  # Its own product was set apart by the question.
    if (
        fact.per is None
        and fact.is_state
        and fact.kind.dimension == "money"
        and question.action in ("cost", "pay")
        and question.mode == "actual"
        and not any(f.is_state and f.kind.dimension == "money" for f in used)
    ):
        return True
    if fact.per is None:
        heads = {
            question.kind.head,
            question.per and question.per.head,
            *(f.kind.head for f in model.story.facts if "mention" in f.cues),
        }
        return (
            any(
                (f.kind.head in heads and not model.lexicon.may_be(fact.kind.head, f.kind.head))
                or (
                    f.kind.head == fact.kind.head
                    and f.kind.modifiers
                    & (question.kind.modifiers | (question.subject.modifiers if question.subject else frozenset()))
                )
                for f in parallel
            )
            and fact.kind.dimension == "count"
        )
    if any(
        f.per == fact.per
        and f.subject == fact.subject
        and f.verb == question.verb != fact.verb
        and f.kind.head != fact.kind.head
        and "total" not in question.cues
        for f in used
        if f.per
    ):
        return True  # "swims 14 laps a day and runs 3 miles a day"
    asked = {
        question.kind.head,
        *question.kind.modifiers,
        *(
            word
            for party in (question.subject, *(t.party for t in question.tags))
            if party
            for word in (party.head, *party.modifiers)
        ),
    }
    return any(
        f.per is not None
        and asked
        & (
            {f.kind.head, *f.kind.modifiers, f.per.head, *f.per.modifiers}
            - {fact.kind.head, *fact.kind.modifiers, fact.per.head, *fact.per.modifiers}
        )
        for f in alike
        if f.verb == fact.verb
    ) or (
        fact.action == "cost"
        and fact.per.dimension == "count"
        and is_sibling_rate(model, fact, used)
        and not any("unpriced" in f.cues for f in model.facts)
    )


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
        party.head == fact.kind.head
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


def is_told_apart(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """The words that set the fact apart are not taken up again, and those of its neighbour in a list are."""
    passages = model.story.passages
    place = next((n for n, passage in enumerate(passages) if fact in passage.facts), len(passages))
    told = [other for other in used if not other.sources]
    own = {tag.party.head for tag in fact.tags if "day" in tag.party.traits} - {
        word for other in told for word in words_of(other)
    }
    if any(
        own & passage.words
        and (not any(other.is_stated for other in passage.facts) or any(other in used for other in passage.facts))
        for passage in passages[place + 1 :]
    ):
        return False
    elsewhere = {word for n, passage in enumerate(passages) if n != place for word in passage.words}
    elsewhere |= {word for kind in (model.question.kind, *model.question.kind.members) for word in kind.modifiers}
    for other in told:
        if (
            other.span == fact.span
            and other.role == fact.role
            and other.is_stated
            and other.kind.dimension == fact.kind.dimension == "count"
            and other.per is None
        ):
            naming = (
                ({other.kind.head, *other.kind.modifiers} | words_of(other))
                - {fact.kind.head, *fact.kind.modifiers}
                - (words_of(fact) - {other.kind.head})
            )
            if naming and not any(
                word in elsewhere
                or any(
                    model.lexicon.is_a(word, general) for general in elsewhere if general in words_of(model.question)
                )
                for word in naming
            ):
                return False  # "24 drummers and 16 singers. They ..." may mean both.
    return True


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


def _kinds_elsewhere(model: Model, fact: Fact) -> list[Kind]:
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


def _is_unmeasured(model: Model, kind: Kind, others: list[Kind]) -> bool:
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
    question, others = model.question, _kinds_elsewhere(model, rate)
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
    if _is_unmeasured(model, rate.kind, others) and rate.kind.head not in parties and "size" not in rate.cues:
        return (
            question.kind.dimension != "money"
            and not (question.kind.dimension == "time" and rate.kind.dimension != "count")
            and not (rate.kind.head == "time" or question.kind.head in ("item", "thing"))
        )
    changes_nothing = (
        question.value.sign != 0 and question.base is not None and (rate.is_state or rate.mode != "actual")
    )
    return changes_nothing and _is_unmeasured(model, rate.per, others)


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


def is_more_than_is_used(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """A supply of which the story takes some: "baked 30 and sold 9 at $2 each", "has 9 boats; how many do they fill?"."""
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
    others = _kinds_elsewhere(model, fact)
    return (
        fact.per is None
        and named_again
        and "total" not in model.question.cues - ({"total"} if model.question.subject else set())
        and all(
            kind_fit(model.lexicon, fact.kind, kind) is Fit.OUTSIDE and kind.head != fact.kind.head for kind in others
        )
        and not _is_a_party(model, fact, used)
    )


_REASONS = (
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

"""Whether an unused number is plainly about something else, and not a term or factor that was missed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.checking.idle_rates import is_sibling_rate, is_unmeasured, kinds_elsewhere
from wordstep.frames.schemas.checking.irrelevance import REASONS
from wordstep.frames.schemas.matching import overlaps, words_of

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
    if any(is_beside_the_point(model, fact, used) for is_beside_the_point in REASONS):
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
        and is_unmeasured(model, size.kind, kinds_elsewhere(model, size))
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
    if (
        fact.per is None
        and parallel
        and reason == "other_occasion"
        and fact not in model.weakly
        and question.per
        and fact.partners
    ):
        return True  # Each occasion has an amount and a count of its own.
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

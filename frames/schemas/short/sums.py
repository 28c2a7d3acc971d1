"""What a short story's question asks of its amounts of one kind: the rest, the total, or the change between two counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas import shortfall, values
from wordstep.frames.schemas.matching import GAINS, LOSSES, covers, overlaps, verb_fits, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas.short import amounts

_WHEN = frozenset({"start", "now", "end", "left", "still", "extra", "earlier", "anchored"})


def amount(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    if len(facts) < 2:
        return None
    for schema in (_still_needed, _change_between_counts, _rest, _total):
        if (found := schema(model, wanted, facts)) is not None:
            return found
    return None


def _still_needed(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """A goal or a capacity, less what has been done towards it."""
    activity = wanted.tag("activity")
    filling = (
        activity is not None
        and activity.head in ("fill", "finish", "reach", "complete")
        and (wanted.mode == "need" or wanted.verb == "take")
    )
    if (
        not (shortfall.is_shortfall(wanted) or filling or (wanted.verb == "take" and "extra" in wanted.cues))
        or wanted.negated
    ):
        return None
    if any(fact.negated or shortfall.is_shortfall(fact) or fact.cues & {"left", "still"} for fact in facts):
        return None
    goals = [
        fact
        for fact in facts
        if fact.mode in ("need", "wish")
        or fact.action in ("need", "cost")
        or (fact.mode == "able" and fact.action in ("have", "bring", ""))
        or (fact.is_state and fact.tag("activity"))
    ]
    if not goals and amounts.parts_after(model, facts):
        goals = facts[:1]
    if (
        not goals
        and len(facts) == 2
        and facts[0].is_state
        and facts[0].subject is not None
        and "person" not in facts[0].subject.traits
        and not facts[1].is_state
    ):
        goals = facts[:1]
    done = [fact for fact in facts if fact not in goals]
    if (
        len(goals) != 1
        or not done
        or (len(done) > 1 and not amounts.are_side_by_side(done))
        or any(
            amounts.sorts_differ(model, fact.kind, goals[0].kind) or amounts.are_two_holders(fact, goals[0])
            for fact in done
        )
    ):
        return None
    if any(fact.action in LOSSES and fact.verb != wanted.verb for fact in done) and wanted.action in (*GAINS, "need"):
        return None
    terms = [(1, values.quantity(model, goals[0])), *((-1, values.quantity(model, fact)) for fact in done)]
    return model.add_up(wanted, terms, "shortfall", tail="more" if wanted.mode == "need" else "")


def _change_between_counts(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """Two counts of one stock, and a question about the event between them."""
    first, last = facts[0], facts[-1]
    if (
        len(facts) != 2
        or wanted.is_state
        or wanted.negated
        or wanted.mode != "actual"
        or wanted.tense != "past"
        or wanted.cues & {"start", "left", "still", "now"}
    ):
        return None
    if (
        not amounts.is_later_count(last, first)
        or first.negated
        or first.action in LOSSES
        or (first.verb == wanted.verb)
        or first.mode != "actual"
        or "extra" in first.cues
        or amounts.sorts_differ(model, first.kind, last.kind)
    ):
        return None
    if not first.is_state and not last.cues & {"left", "still"} and last.verb not in ("stay", "remain"):
        return None
    events = [
        fact
        for fact in model.facts
        if fact.value.form == "vague"
        and not fact.is_state
        and amounts.same_things(model, fact.kind, wanted.kind)
        and ("mention" not in fact.cues or fact.step > first.step)
    ]
    if len(events) > 1 or (
        events
        and events[0].action
        and wanted.action
        and (events[0].action in LOSSES) != (wanted.action in LOSSES)
        and events[0].subject == wanted.subject
    ):
        return None
    assert first.value.number is not None and last.value.number is not None
    grew = first.kind.unit == last.kind.unit and last.value.number.value > first.value.number.value
    own = wanted.subject is None or wanted.subject == last.subject
    if (grew and (last.cues & {"left", "still"} or (own and wanted.action in LOSSES))) or (
        not grew and (wanted.action in ("arrive", "rise", "make") or (own and wanted.action in ("get", "buy")))
    ):
        return None
    before, after = values.quantity(model, first), values.quantity(model, last)
    change = model.add_up(
        wanted, [(1, after), (-1, before)] if grew else [(1, before), (-1, after)], "change", "no_untold_changes"
    )
    model.made |= dict.fromkeys(events, change)
    return change


def _rest(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """The first amount, less the parts of it that the question leaves out."""
    whole, *parts = facts
    if (
        whole.kind.members
        or wanted.cues & {"start", "earlier"}
        or not amounts.parts_after(model, facts)
        or not is_the_rest(model, wanted, whole, parts)
    ):
        return None
    if (
        wanted.subject is not None
        and "name" in wanted.subject.traits
        and whole.is_state
        and amounts.are_two_holders(whole, wanted)
    ):
        return None
    described = amounts.as_left(whole) if wanted.negated and wanted.is_state else wanted
    rest = amounts.less_parts(model, described, facts)
    model.made |= {fact: rest for fact in model.story.facts if fact.value.form == "rest"}
    return rest


def is_the_rest(model: Model, wanted: Fact, whole: Fact, parts: list[Fact]) -> bool:
    lexicon, asked = model.lexicon, amounts.marks_of(wanted)
    said = {word for part in parts for word in amounts.marks_of(part) | _states_of(model, part)} - (
        amounts.marks_of(whole) - {whole.verb}
    )
    own = (asked | _states_of(model, wanted)) - amounts.marks_of(whole)
    rests = [
        fact
        for fact in model.story.facts
        if fact.value.form == "rest" and fact.value.factor is None and fact.value.number is None
    ]
    if rests:
        return (
            len(rests) == 1
            and not wanted.negated
            and bool(asked & amounts.marks_of(rests[0]) - said - words_of(whole))
            and not asked & said - amounts.marks_of(rests[0])
        )
    if any(part.negated for part in parts):
        return not wanted.negated and (
            bool(own & said)
            or wanted.verb == whole.verb
            or bool(wanted.cues & {"left"})
            or wanted.action == parts[0].action != ""
        )
    opposed = any(lexicon.complements(word, other) or word == f"un{other}" for word in own for other in said)
    if wanted.negated or opposed:
        return opposed != wanted.negated and (
            opposed
            or bool(own & said - {"not"})
            or all(
                part.action == wanted.action != ""
                or (part.action and wanted.verb not in model.story.words and not wanted.is_state)
                for part in parts
            )
        )
    if amounts.sorts_differ(model, wanted.kind, whole.kind) or (
        asked & said and not wanted.tag("activity") and wanted.mode == "actual"
    ):
        return False
    moved = all(part.action in LOSSES or (part.tag("to") is not None and "drawn" in part.cues) for part in parts)
    return (
        bool(wanted.cues & {"left", "still"})
        or wanted.verb in ("remain", "stay")
        or (
            moved
            and (wanted.is_state or wanted.mode == "able" or "ongoing" in wanted.cues)
            and "total" not in wanted.cues
        )
    )


def _states_of(model: Model, fact: Fact) -> set[str]:
    """The adjectives for things that its verb was done to."""
    verb = fact.verb.partition(" ")[0]
    return set() if fact.is_state else {model.lexicon.inflect(verb, form) for form in ("participle", "ing")}


def _total(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """Amounts that lie side by side, when the question singles out none of them and adds no case of its own."""
    if (
        wanted.negated
        or wanted.cues & _WHEN - ({"now"} if "total" in wanted.cues or "extra" in facts[-1].cues else set())
        or not amounts.are_side_by_side(facts)
    ):
        return None
    asked, marks = amounts.marks_of(wanted), [amounts.marks_of(fact) for fact in facts]
    shared = set.intersection(*marks)
    named = [bool(asked & own - shared - {fact.verb, wanted.kind.head}) for fact, own in zip(facts, marks, strict=True)]
    added = all("extra" in fact.cues for fact in facts[1:]) and wanted.is_state
    if (any(named) and not all(named) and not added) or any(
        amounts.sorts_differ(model, wanted.kind, fact.kind) for fact in facts
    ):
        return None
    doer = wanted.subject
    if wanted.tag("before", "after") or (
        doer is not None
        and any(fact.subject and covers(model.lexicon, doer, fact.subject) for fact in facts)
        and any(
            fact.subject and "anyone" not in fact.subject.traits and not covers(model.lexicon, doer, fact.subject)
            for fact in facts
        )
    ):
        return None
    first = facts[0]
    opposed = (first.action in LOSSES) != (wanted.action in LOSSES) and bool(first.action) and bool(wanted.action)
    if (
        opposed
        or (first.is_state and wanted.action in GAINS and "total" not in wanted.cues)
        or (wanted.verb != first.verb and any(fact.verb == wanted.verb for fact in facts))
    ):
        return None
    plainly_all = (
        "total" in wanted.cues
        or verb_fits(model.lexicon, first, wanted)
        or (wanted.is_state and first.action in (*GAINS, "have", "arrive"))
        or wanted.action == first.action != ""
        or (
            first.action in (*GAINS, "bring")
            and wanted.action in ("get", "arrive")
            and wanted.verb not in model.story.words
        )
    )
    if (
        _adds_a_case(model, wanted, facts)
        or not plainly_all
        or len({fact.role for fact in facts}) > 1
        or any(fact.action == "share" or "scope" in fact.cues for fact in facts)
    ):
        return None
    if any(not overlaps(model.lexicon, fact.kind, wanted.kind) and "total" not in wanted.cues for fact in facts) or (
        len({fact.kind.head for fact in facts}) == 1
        and first.kind.head not in ("", wanted.kind.head)
        and wanted.kind.head in model.story.words
        and first.kind.dimension == "count"
        and wanted.kind.content is None
    ):
        return None
    return amounts.added_up(model, wanted, facts)


def _adds_a_case(model: Model, wanted: Fact, facts: list[Fact]) -> bool:
    """ "on Friday" after Monday and Tuesday, or "the third box" after two."""
    told = [party for fact in facts for party in (fact.subject, *(tag.party for tag in fact.tags)) if party is not None]
    for party in filter(None, (wanted.subject, *(tag.party for tag in wanted.tags))):
        for one in party.members or (party,):
            if any(covers(model.lexicon, one, other) for other in told) or "anyone" in one.traits:
                continue
            rivals = [
                other
                for other in told
                if other.head == one.head or other.traits & one.traits & {"day", "name", "time", "person"}
            ]
            if (
                ("total" not in wanted.cues or one.traits & {"day", "name"} or one.modifiers)
                and ("plural" not in one.traits or one.head not in model.story.words)
                and (rivals or one.head not in model.story.words)
                and "that" not in one.text.split()
            ):
                return True
    return bool(wanted.kind.modifiers - model.story.words) and "total" not in wanted.cues

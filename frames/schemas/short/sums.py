"""What a short story asks of its amounts of one kind: the rest, the total, or the change between two counts."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import shortfall
from wordstep.frames.schemas.matching import GAINS, LOSSES, covers, overlaps, verb_fits, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas.short import amounts

_WHEN = frozenset({"start", "now", "end", "left", "still", "extra", "earlier", "anchored"})


_FIT = {"good", "fresh", "okay", "fine", "working", "usable", "present", "open", "alive", "living"}


def amount(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    if len(facts) < 2:
        return None
    for schema in (_still_needed, _change_between_counts, _rest, _total, _whole, _missing_part):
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
    if all(fact.sources for fact in facts):
        return None
    goals = [
        fact
        for fact in facts
        if fact.mode in ("need", "wish")
        or fact.action in ("need", "cost")
        or (fact.mode == "able" and fact.action in ("have", "bring", ""))
        or (fact.is_state and fact.tag("activity"))
    ]
    if not goals and wanted.verb in ("take", "hold") and facts[0].verb in ("hold", "take", "carry", "lift"):
        goals = facts[:1]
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
    if (
        len(events) > 1
        or any(event.step < first.step for event in events if not first.is_state)
        or (
            events
            and events[0].action
            and wanted.action
            and (events[0].action in LOSSES) != (wanted.action in LOSSES)
            and events[0].subject == wanted.subject
        )
    ):
        return None
    start, end = first.value.number, last.value.number
    grew = start is not None and end is not None and first.kind.unit == last.kind.unit and end.value > start.value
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
    """The whole, less the parts of it that the question leaves out."""
    whole, terms = facts[0], amounts.signed(model, facts)
    if terms is None or whole.kind.members or wanted.cues & {"start", "earlier"}:
        return None
    if any(model.has_count_of(party, whole) for party in (wanted.subject, wanted.tag("place")) if party):
        return None  # It asks about one of the groups.
    taken = [fact for sign, fact in terms if sign < 0]
    if not wanted.kind.modifiers & _FIT and any(
        not (part.whole or wanted.whole) and amounts.sorts_differ(model, wanted.kind, part.kind) for part in taken
    ):
        return None  # What went was of another sort.
    added = [fact for sign, fact in terms[1:] if sign > 0]
    if any(
        amounts.marks_of(wanted) & amounts.marks_of(one) - amounts.marks_of(other) - {one.verb}
        and not amounts.marks_of(wanted) & amounts.marks_of(other) - amounts.marks_of(one)
        and other.step < taken[0].step
        for one, other in permutations([whole, *added], 2)
    ):
        return None
    if not is_the_rest(model, wanted, whole, taken) or (
        wanted.subject is not None
        and "name" in wanted.subject.traits
        and whole.is_state
        and amounts.are_two_holders(whole, wanted)
    ):
        return None
    rest = amounts.net(model, amounts.as_left(whole) if wanted.negated and wanted.is_state else wanted, terms)
    model.made |= {fact: rest for fact in model.story.facts if fact.value.form == "rest"}
    return rest


def _whole(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """What has gone or been done, and what remains, make up the whole: 21 read and 16 to go, 9 won and 4 lost."""
    *done, last = facts
    if (
        wanted.negated
        or wanted.cues & {"left", "still", "now", "extra", "end", "later", "already"}
        or any(
            fact.cues & {"total"} or fact.negated or amounts.sorts_differ(model, fact.kind, wanted.kind)
            for fact in done
        )
        or (len(done) > 1 and not amounts.are_side_by_side(done))
    ):
        return None
    first, asked = done[0], amounts.marks_of(wanted)
    if (
        (first.is_state and first.whole is None)
        or first.mode != "actual"
        or (amounts.are_two_holders(first, last) and first.action not in LOSSES)
        or "drawn" in last.cues
    ):
        return None
    own = amounts.marks_of(first) - amounts.marks_of(last), amounts.marks_of(last) - amounts.marks_of(first)
    opposed = any(model.lexicon.complements(one, other) for one in own[0] for other in own[1])
    remains = (
        bool(last.cues & {"left", "still"})
        or shortfall.is_shortfall(last)
        or last.verb == "stay"
        or (last.tense == first.tense and "definite" in last.cues and bool(last.kind.modifiers & {"#2", "last"}))
    )
    gone = first.action in LOSSES and amounts.is_later_count(last, first)
    if (
        first.action in (*GAINS, "arrive", "bring")
        and last.is_state
        and not shortfall.is_shortfall(last)
        and not (first.tag("from") and last.tag("place"))
    ):
        return None  # What was got may be the whole itself.
    doings = {first.verb, last.verb} - {"have", "be"}
    singled = wanted.verb in doings or any(
        asked & marks - {wanted.subject and wanted.subject.head} for marks in own[:1] if not wanted.is_state
    )
    timed = (
        wanted.cues & {"start", "earlier", "total"}
        or (wanted.tense == "past" and not wanted.is_state)
        or (wanted.subject is not None and "person" not in wanted.subject.traits and not gone)
        or wanted.verb == "own"
        or first.action == "share"
        or opposed
        or (wanted.is_state and wanted.subject is None and not gone and not wanted.tag("place"))
        or (not last.is_state and wanted.tense == "past")
    )
    if (
        not (opposed or remains or gone or (last.negated and last.verb in (first.verb, "do")))
        or singled
        or not timed
        or wanted.action in LOSSES
        or (wanted.action == "cost" and not shortfall.is_shortfall(last))
    ):
        return None
    whole = amounts.added_up(model, wanted, facts)
    model.made |= {
        fact: whole
        for fact in model.facts
        if fact.value.form == "vague"
        and fact.step < first.step
        and amounts.same_things(model, fact.kind, wanted.kind)
        and (fact.is_state or fact.action == wanted.action or fact.action in GAINS)
        and "later" not in fact.cues
        and fact.action not in LOSSES
    }
    return whole


def _missing_part(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    """A total over several cases, less those that are told, when the text shows that just one more is left."""
    total, *told = sorted(facts, key=lambda fact: "total" not in fact.cues)
    counts = [
        fact
        for fact in model.facts
        if fact.is_stated
        and fact not in facts
        and fact.value.number
        and fact.value.number.value == len(told) + 1
        and fact.step <= total.step + 4
        and fact.sentence <= total.sentence
    ]
    if (
        wanted.negated
        or wanted.cues & _WHEN
        or "total" in wanted.cues
        or any(fact.negated or fact.cues & {"extra", "total", "left", "now"} for fact in told)
        or (len(told) > 1 and not amounts.are_side_by_side(told))
    ):
        return None
    own = words_of(wanted) - {word for fact in told for word in words_of(fact)}
    parties = [
        party for party in (total.subject, *(tag.party for tag in total.tags)) if party is not None and party.members
    ]
    listed = [
        {word for word in (member.head, *member.modifiers) if word} for party in parties for member in party.members
    ] or [{member.head, *member.modifiers} for member in total.kind.members]
    last_listed = (
        len(listed) == len(told) + 1
        and [bool(own & words - set.intersection(*listed)) for words in listed].count(True) == 1
        and all(
            any(words & words_of(fact) - set.intersection(*listed) for fact in told)
            for words in listed
            if not own & words - set.intersection(*listed)
        )
    )
    places = {f"#{n}" for n in range(1, len(told) + 2)} | {"last"}
    last_counted = (
        len(counts) == 1
        and bool(own & places)
        and not any(word.startswith("#") and word not in places for fact in (wanted, *told) for word in words_of(fact))
    )
    if not (last_listed or last_counted) or (total is not facts[0] and last_counted and not counts):
        return None
    for count in counts:
        model.pass_over(count, "other_measure", f"how many {count.kind.plural} there are", "the last of them")
    return amounts.less_parts(model, wanted, [total, *told])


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
        if not all(
            "theme" in part.cues or part.whole is not None for part in parts
        ):  # "did not eat 2" leaves the stock as it was.
            return not wanted.negated and wanted.verb == parts[0].verb
        return not wanted.negated and (
            bool(own & said)
            or wanted.verb == whole.verb
            or "left" in wanted.cues
            or wanted.action == parts[0].action != ""
        )
    opposed = any(lexicon.complements(word, other) or word == f"un{other}" for word in own for other in said)
    if (
        said & amounts.UNFIT
        and not (own & (said | amounts.UNFIT) or wanted.negated or "total" in wanted.cues)
        and (own & _FIT or wanted.mode == "able" or "kept" in wanted.cues)
    ):
        return True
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
    if own & _FIT and all(part.action in LOSSES for part in parts):
        return True
    if amounts.sorts_differ(model, wanted.kind, whole.kind) or (
        asked & said and not wanted.tag("activity") and wanted.mode == "actual"
    ):
        return False
    if _asks_something_new(model, wanted):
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
        or len({fact.verb == wanted.verb for fact in facts if "extra" not in fact.cues}) > 1
    ):
        return None
    plainly_all = (
        (wanted.verb == "play" and first.verb in amounts.OUTCOMES)
        or "total" in wanted.cues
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
    if any(fact.kind.head == "point" != wanted.kind.head for fact in facts):
        return None  # A basket or a goal may be worth several.
    heads = {fact.kind.head for fact in facts}
    headed = (
        len(heads) > 1
        and wanted.kind.head not in heads
        and all(fact.verb == wanted.verb != "be" for fact in facts)
        and model.lexicon.may_be("apple", wanted.kind.head)
        and model.lexicon.may_be("hammer", wanted.kind.head)
    )
    if not (
        headed or "total" in wanted.cues or all(overlaps(model.lexicon, fact.kind, wanted.kind) for fact in facts)
    ) or (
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


def _asks_something_new(model: Model, wanted: Fact) -> bool:
    """Nothing shows that those that are left are "red", "sleeping", "with Ravi" or owed."""
    words = model.story.words
    qualities = wanted.kind.modifiers - (wanted.whole.modifiers if wanted.whole else wanted.kind.modifiers)
    names = {tag.party.head for tag in wanted.tags if {"name", "person"} <= tag.party.traits}
    doing = wanted.verb == "owe" or (
        wanted.action == "act" and not wanted.cues & {"left", "still"} and wanted.mode == "actual"
    )
    said = {model.lexicon.inflect(fact.verb, "participle") for fact in model.story.facts if fact.verb}
    return bool((qualities - _FIT - said | names) - words) or (doing and wanted.verb not in words)

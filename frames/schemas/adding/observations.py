"""A stock that the text reports again, after changes or as a sum of others, gives an equation."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import change, parts
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, kind_fit, overlaps, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def find_observations(model: Model) -> None:
    """Mark the states that report a stock which the text has already spoken of, or which sum other states."""
    set_times(model)
    if len(model.facts) < 2:
        return
    doubts, passed = len(model.doubts), dict(model.passed_over)
    named = Counter(word for fact in model.facts for word in words_of(fact))
    for state in [fact for fact in model.facts if fact.is_state and not fact.sources and not fact.negated]:
        if (
            state.whole is not None
            or "aside" in state.cues
            or state.role == "whole"
            or state.value.form == "rest"
            or state.mode in ("need", "wish")
            or "introduced" in state.cues
        ):
            continue
        if (
            "partitive" in state.cues
            and "theme" in state.cues
            and state.tags
            and "left" not in state.cues
            and (whole := _whole_before(model, state))
        ):
            state.whole = whole.kind  # "2 of the shells are in the box"
            continue
        if (state.cues & {"extra", "also"} and not state.cues & {"total", "now"}) or (
            state.tag("activity") and "left" in state.cues and not any(f.action in LOSSES for f in model.facts)
        ):
            continue
        if _is_told_once(state, named):
            continue
        earlier = [fact for fact in model.facts if fact.step < state.step and fact.kind.head == state.kind.head]
        shares = all(
            fact.value.form == "share" and "theme" in fact.cues and fact.action not in LOSSES for fact in earlier
        )
        if earlier and shares and not state.cues & change.LATER:
            continue  # It is the whole that they are shares of.
        if not any(other is not state and other.kind.dimension == state.kind.dimension for other in model.facts):
            continue
        states, changes = change.history(model, state)
        if (state.subject is not None and state.subject.members) or "total" in state.cues:
            states = [
                s
                for s in states
                if (s.step < state.step or (not s.cues & change.LATER and not change.tells_all(model, s, state)))
                and s not in model.observations
                and not ("total" in s.cues and s.step < state.step and not changes)
            ]
        else:
            _mark_parts(model, state, states, changes)
            states = [
                other
                for other in states
                if other.step < state.step and other.whole is None and not _is_sibling(model, other, state)
            ]
        changes = [change for change in changes if change[0].step < state.step]
        if (
            states
            or any("mention" not in event.cues or states or state.cues & change.LATER for event, _ in changes)
            or (state.cues & {"now", "left"} and "start" in model.question.cues)
        ):
            _check_its_time(model, state, states, changes)
            model.observations.add(state)
            _complete(model, state, states, changes)
    del model.doubts[doubts:]
    model.passed_over = passed


def _whole_before(model: Model, part: Fact) -> Fact | None:
    earlier = [
        f
        for f in model.facts
        if f.step < part.step and f.is_stated and overlaps(model.lexicon, f.kind, part.kind) and not f.whole
    ]
    return (
        earlier[0]
        if earlier
        and not part.cues & change.LATER
        and all(f.is_state or f.action in GAINS for f in earlier)
        and "partitive" not in earlier[0].cues
        else None
    )


def _check_its_time(model: Model, state: Fact, states: list[Fact], changes: list[change.Change]) -> None:
    """ "He had 12 more than Ravi. He lost 20. If he had 17 ..." may tell what he had before, or after."""
    untimed = state.tense == "past" and not state.cues & (change.LATER | {"total"}) and not state.tags
    own = any(
        event.subject is not None and (event.subject.members or event.subject == state.subject) for event, _ in changes
    )
    if (
        untimed
        and own
        and model.question.tense == "present"
        and state.sentence == model.question.sentence
        and any(other.value.form == "compare" for other in states)
    ):
        raise refuse(
            "ambiguous",
            'This may be the amount before the change, or after it. Add "at first" or "then".',
            state.value.span,
        )


def _is_told_once(state: Fact, named: Counter[str]) -> bool:
    """Its holder has a name that no other fact has, so it reports nothing again."""
    holder = state.subject
    return (
        holder is not None
        and "name" in holder.traits
        and named[holder.head] == 1
        and " " not in holder.head
        and not state.cues & (change.LATER | {"total"})
    )


def _is_sibling(model: Model, other: Fact, state: Fact) -> bool:
    """Two holdings that are told side by side are two holdings."""
    if (
        any(
            one.verb == "hold" and (one.tense == "present" or one.mode == "able") and not one.sources
            for one in (state, other)
        )
        and state.verb != other.verb
    ):
        return True  # What a thing holds at most is not what is in it.
    if state.cues & change.LATER and other.sentence < state.sentence:
        return False
    if other.sources and parts.is_known(other):
        if other.sentence != state.sentence and not any(tag.role == "place" for tag in state.tags):
            model.clashes.append((state, other))
        return True
    if state.value.form == "compare" or other.value.form == "compare":
        return kind_fit(model.lexicon, state.kind, other.kind) is not Fit.INSIDE or bool(
            state.subject and other.subject and state.subject.modifiers != other.subject.modifiers
        )
    mine, theirs = ({(tag.party.head, tag.party.modifiers) for tag in fact.tags} for fact in (state, other))
    return other.span == state.span or (
        other.sentence == state.sentence
        and (
            mine != theirs
            or other.kind != state.kind
            or (bool(other.partners) and other.tense == state.tense and "total" not in state.cues)
        )
        and not state.cues & change.LATER
        and not other.cues & {"start"}
    )


def _mark_parts(model: Model, state: Fact, states: list[Fact], changes: list[change.Change]) -> None:
    """After "has 20 marbles", "has 8 red marbles" is a part of them."""
    for other in states:
        narrower = kind_fit(model.lexicon, state.kind, other.kind) is Fit.WIDER
        if (
            narrower
            and other.is_state
            and "new" not in other.kind.modifiers
            and other.sentence > state.sentence
            and state.is_stated
            and not other.cues & (change.LATER | {"extra", "also"})
            and not other.sources
        ):
            other.whole = other.whole or state.kind


def set_times(model: Model) -> None:
    """ "At first" is before everything. "Now" is after the past events that are told later."""
    last = max(
        (fact.step for fact in model.facts if not fact.is_state and fact.tense == "past" and "later" not in fact.cues),
        default=0,
    )
    for fact in model.facts:
        source = fact.sources[-1] if fact.sources else fact
        if not fact.is_state:
            fact.step = (
                0
                if "start" in fact.cues
                and fact.action in GAINS
                and fact.tense == "past"
                and fact.sentence == model.question.sentence
                else fact.step
            )
            continue
        if _looks_back(model, fact) or (
            "start" in fact.cues
            or ("already" in fact.cues and fact.tense == "past")
            or (
                "earlier" in fact.cues
                and not (
                    (event := fact.tag("before")) and (event.traits & {"time", "label"} or fact.value.form == "number")
                )
            )
        ):
            fact.step = 0
        elif (
            fact.cues & {"now", "left"}
            and fact.step < last
            and (
                source.tense == "present" or any(f.step == last and f.verb == model.question.verb for f in model.facts)
            )
            and "left" in fact.cues | ({"left"} if "start" in model.question.cues else set())
        ):
            fact.step = last + 1
    model.facts.sort(key=lambda fact: fact.step)


def _complete(model: Model, state: Fact, states: list[Fact], changes: list[change.Change]) -> None:
    """Add what an observation implies but the text never tells: a start, or a change."""
    if not states:
        known = all(parts.is_known(event) for event, _ in changes)
        if (
            known
            or changes[0][1] != 1
            or "extra" in changes[0][0].cues
            or ("start" in model.question.cues and model.question.is_state)
        ):
            values.unknown(model, state.but(step=0, cues=frozenset({"start"}), tense="past"))
        return
    latest = max(other.step for other in states)
    moved_on = state.cues & change.LATER - {"left"} or (
        ("left" in state.cues or state.tense != states[0].tense) and "total" not in state.cues
    )
    if (
        moved_on
        and not any(event.step > latest for event, _ in changes)
        and all(parts.is_known(other) for other in states)
        and state.value.form == "number"
    ):
        untold = state.but(
            verb="change", action="", step=state.step - 1, cues=frozenset({"untold"}), value=Value("vague", state.span)
        )
        sold = (
            model.question.kind.dimension == "money"
            and model.question.action == "get"
            and bool(state.cues & {"left", "end"})
        )
        model.add_fact(untold.but(verb="sell", action="sell", cues=frozenset()) if sold else untold)


def equate_observations(model: Model) -> None:
    for state in [fact for fact in model.facts if fact in model.observations]:
        if "total" in state.cues and not parts.split(state):
            states, changes = change.history(model, state)
            if not changes and all(parts.is_known(other) for other in states):
                continue  # The parts that are told need not be all that there are.
        stock = change.holding(model, state)
        if stock is not None and stock != values.quantity(model, state):
            model.add_up(state, [(1, stock)], "identity", into=values.quantity(model, state))


def _looks_back(model: Model, state: Fact) -> bool:
    """ "16 are left. In the morning there were 58": a past count that is told after the latest one came before it."""
    time = state.tag("time")
    ago = any(partner.role == "ago" for partner in state.partners)
    if state.tense != "past" or state.cues & change.LATER or state.cues & {"total"} or state.whole or state.role:
        return False
    bygone = ago or (time is not None and ("last" in time.modifiers or time.head == "yesterday"))
    return any(
        other.step < state.step
        and other.is_state
        and other.value.form == state.value.form == "number"
        and other.kind.head == state.kind.head
        and (other.subject is None or state.subject is None or other.subject.head == state.subject.head)
        and (bool(other.cues & {"now", "left"}) or other.verb == "stay" or (bygone and other.tense == "present"))
        and (bygone or other.tense == "present")
        for other in model.facts[:12]
    )

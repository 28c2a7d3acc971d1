"""Change: after = before + in - out, for one holder and one kind. A stock that is told twice gives an equation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from wordstep.frames.facts import Fact, Party
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts, sums
from wordstep.frames.schemas.adding.effects import effect
from wordstep.frames.schemas.adding.stock import Stock
from wordstep.frames.schemas.finding.kinds_meant import of_kind
from wordstep.frames.schemas.finding.selection import select
from wordstep.frames.schemas.matching import LOSSES, Fit, covers, kind_fit, overlaps
from wordstep.frames.schemas.model import Rule

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

Change = tuple[Fact, int | None]  # an event, and whether it adds (1), takes away (-1) or does nobody knows what
LATER = frozenset({"now", "later", "left", "end", "still"})


def history(
    model: Model, wanted: Fact, facts: list[Fact] | None = None, draining: bool = False
) -> tuple[list[Fact], list[Change]]:
    """The states of the stock that `wanted` describes, and the events that change it, whatever their time."""
    model.spend_work(len(model.facts) * 4)
    doubts = len(model.doubts)
    alike = parts.without_parts(
        model, of_kind(model, wanted, parts.candidates(model, wanted) if facts is None else facts)
    )
    model.doubts[doubts:] = [
        (f, w)
        for f, w in model.doubts[doubts:]
        if f.action != "act" and (f.is_state or f.step > min((a.step for a in alike), default=0))
    ]
    if wanted.cues & {"left", "still"} and facts is None:
        spoilt = [
            fact
            for fact in model.facts
            if fact.whole and fact not in alike and overlaps(model.lexicon, fact.whole, wanted.kind)
        ]
        model.doubts += [
            (fact, wanted)
            for fact in spoilt
            if not any(a.action in LOSSES and a.sentence != fact.sentence for a in alike)
        ]
    if any("aside" not in fact.cues for fact in alike):
        for fact in alike:
            if (
                "aside" in fact.cues
                and fact.is_stated
                and (fact.role in ("aim", "with", "apposition") or not fact.partners)
                and fact.action != "act"
                and not (fact.role == "subject" and fact.action in ("arrive", "leave"))
            ):
                model.doubts.append((fact, wanted))
            elif "aside" in fact.cues and not (fact.role == "subject" and fact.action in ("arrive", "leave")):
                model.pass_over(fact, "other_event", f'"{fact.verb}"', "what is there")
        alike = [
            fact
            for fact in alike
            if "aside" not in fact.cues or (fact.role == "subject" and fact.action in ("arrive", "leave"))
        ]
    all_states = [fact for fact in alike if _is_holding(fact, alike)]
    states = select(model, wanted, [(fact, view) for fact in all_states for view in (fact, *fact.views)])
    events = parts.without_covered(model, [fact for fact in alike if fact not in all_states])
    stock = Stock.of(model, wanted, states, all_states, events, draining or "unused" in wanted.cues)
    changes = []
    for event in events:
        sign = effect(model, event, stock)
        if (
            sign == -1
            and event.action == "give"
            and event.subject is None
            and (
                "extra" in event.cues
                or (
                    event.verb in ("hand in", "turn in", "donate", "deliver")
                    and not event.tag("to")
                    and "partitive" not in event.cues
                    and "left" not in wanted.cues
                )
            )
        ):
            sign = None  # "another 15 were handed in" may be handed to the holder.
        if sign == 0 and event.action == "need" and event.verb == "take":
            continue
        if sign == 0:
            rule: Rule = "other_holder" if event.subject and not stock.is_owner(model, event.subject) else "other_event"
            about = event.subject.text if rule == "other_holder" and event.subject else f'"{event.verb}"'
            model.pass_over(
                event,
                rule,
                about,
                stock.name if rule == "other_holder" else "what is there",
                sure=event.action != "cost",
            )
        else:
            changes.append((event, sign))
    return states, changes


def _is_holding(fact: Fact, alike: list[Fact]) -> bool:
    if fact.negated or (fact.mode in ("need", "wish") and not fact.sources) or fact.action == "need":
        return False
    if fact.is_state or ("aside" in fact.cues and fact.action not in ("arrive", "leave", "buy")):
        return True
    # "5 birds were singing in a tree": the first telling of things says that they are there.
    first = all(
        other.step >= fact.step or (other.verb == fact.verb and not other.is_state)
        for other in alike
        if "mention" not in other.cues
    )
    return (
        "theme" in fact.cues
        and fact.action in ("act", "travel", "")
        and first
        and not fact.cues & {"partitive", "extra", "mention"}
        and "new" not in fact.kind.modifiers
    )


def holding(model: Model, wanted: Fact, facts: list[Fact] | None = None, draining: bool = False) -> int | None:
    """The stock at the time of `wanted`."""
    states, changes = history(model, wanted, facts, draining)
    if (place := wanted.tag("place")) is not None and "plural" not in place.traits:
        spread = [fact for fact in (*states, *(event for event, _ in changes)) if model.has_count_of(place, fact)]
        model.doubts += [(fact, wanted) for fact in spread]
    looks_back = (
        wanted is model.question
        and wanted.tense == "past"
        and not wanted.cues & (LATER | {"total", "anchored"})
        and not wanted.tag("time")
    )
    looks_back = looks_back and any(
        s in model.observations and (s.tense == "present" or s.cues & LATER) for s in states
    )
    if (moment := wanted.tag("before")) is not None and any(
        tag.party.head == moment.head and tag.party.modifiers == moment.modifiers
        for event, _ in changes[1:]
        for tag in event.tags
    ):
        return None  # It is not the start that is meant.
    if ("start" in wanted.cues or looks_back) and wanted not in model.observations:
        return _at_the_start(model, wanted, states, changes)
    if (
        wanted is model.question
        and wanted.tense == "past"
        and wanted.tags
        and not wanted.cues & (LATER | {"total", "anchored"})
        and states
        and states[0].tense == "present"
        and changes
    ) and any(
        tag.party.head not in model.story.words
        or any(t.party.head == tag.party.head for e, _ in changes for t in e.tags)
        for tag in wanted.tags
        if tag.role != "place" or wanted.kind.aspect
    ):
        return None
    if (
        any("start" in state.cues and state.tense == "past" for state in states)
        and not changes
        and wanted.tense == "present"
        and not any(s in model.observations for s in states)
    ):
        return None  # "used to have 7" says nothing of now.
    end = wanted.step
    time = wanted.tag("time")
    then = [
        state
        for state in states
        if time is not None
        and (own := state.tag("time"))
        and covers(model.lexicon, time, own)
        and own.modifiers == time.modifiers
    ]
    if (
        then
        and time is not None
        and time.head != "today"
        and not wanted.cues & LATER
        and not any(
            tag.party.head == time.head and tag.party.modifiers == time.modifiers
            for event, _ in changes
            for tag in event.tags
        )
    ):
        end = min(end, then[-1].step + 1) if wanted not in model.facts else end  # "than last year"
    elif "simultaneous" in wanted.cues or "total" in wanted.cues:
        end = min((event.step for event, _ in changes if event.step > wanted.step), default=10**9)
    for fact in (
        *(state for state in states if state.step >= end),
        *(event for event, _ in changes if event.step >= end),
    ):
        model.pass_over(fact, "other_occasion", "a later time", "this time")
    states = [
        state
        for state in states
        if state.step < end
        and not (state.step > wanted.step and state in model.observations and wanted in model.observations)
    ]
    changes = [change for change in changes if change[0].step < end]
    reports = [
        state
        for state in states
        if (state in model.observations or (len(states) == 1 and not state.cues & {"also", "extra"}))
        and tells_all(model, state, wanted)
    ]
    if reports:
        base = next((state for state in reversed(reports) if state.value.form == "number"), reports[-1])
        for fact in (*states, *(event for event, _ in changes)):
            if fact.step < base.step:
                model.pass_over(fact, "other_occasion", "an earlier time", "this time")
        changes = [change for change in changes if change[0].step > base.step]
        first_change = min((event.step for event, _ in changes), default=10**9)
        states = [
            base,
            *(
                s
                for s in states
                if s not in model.observations
                and s.step > base.step
                and (s.step > first_change or s.cues & {"extra", "also"})
            ),
        ]
    else:
        states = [state for state in states if state not in model.observations]
    return _run(model, wanted, states, changes)


def _run(model: Model, wanted: Fact, states: list[Fact], changes: list[Change]) -> int | None:
    if not states and not changes:
        return None
    if (
        not states
        and wanted.subject is None
        and wanted.tag("place")
        and all(
            not (event.tags or event.sources or "theme" in event.cues) and event.verb in ("go", "move")
            for event, _ in changes
        )
    ):
        return None  # Nothing puts them in that place.
    missing = [
        m
        for m in (wanted.subject.members if wanted.subject else ())
        if not any(_involves(model, f, m) for f in (*states, *(e for e, _ in changes)))
    ]
    states = states + [values.unknown(model, wanted.but(subject=member, step=0)) for member in missing]
    if not any(fact.kind.members for fact in states):
        for piece in parts.split(wanted.but(subject=None, tags=())):
            if not any(
                overlaps(model.lexicon, fact.kind, piece.kind) for fact in (*states, *(event for event, _ in changes))
            ):
                states.append(values.unknown(model, piece.but(subject=wanted.subject, tags=wanted.tags, step=0)))
    assumptions = ["no_untold_changes"] if changes else []
    if not states:
        first, sign = changes[0]
        further = "extra" in first.cues and not any(
            f.step < first.step and f.kind.head == first.kind.head for f in model.facts
        )
        further = further or (
            "simultaneous" in wanted.cues
            and first.subject is not None
            and first.subject != wanted.subject
            and wanted.subject is not None
            and first.action == "give"
        )
        if (
            sign == 1
            and not further
            and not wanted.kind.aspect
            and first.action != "rise"
            and wanted.kind.dimension != "temperature"
        ):
            states, changes = [first], changes[1:]
            assumptions.append("starts_at_zero")
        else:
            states = [
                values.unknown(model, wanted.but(step=0, cues=frozenset({"start"}), tense="past", value=first.value))
            ]
    drained = any(sign != 1 for _, sign in changes) or any(
        state.whole or state.cues & LATER or state in model.observations for state in states
    )
    if (
        "left" in wanted.cues
        and "kept" not in wanted.cues
        and (changes or len({state.verb for state in states}) > 1)
        and not drained
        and wanted not in model.observations
        and not wanted.formula
    ):
        raise refuse(
            "underdetermined",
            'The text tells of nothing that goes, so I cannot tell what is "left".',
            wanted.value.span,
        )
    sums.note_sum(model, [*states, *(e for e, sign in changes if sign == 1)], [e for e, sign in changes if sign != 1])
    habits = [
        event
        for event, _ in changes
        if event.sources and event.sources[0].per and event.sources[0].per.dimension == "time"
    ]
    for event, _ in changes if habits else ():
        if not event.sources and (event.sentence == habits[0].sources[0].sentence or event.value.factor):
            raise refuse("ambiguous", "This change may happen once, or every time. Say which.", event.value.span)
    earlier = wanted.but(cues=frozenset(), tense=states[0].tense if changes else wanted.tense)
    terms = [(1, values.quantity(model, state)) for state in states]
    stock = model.add_up(
        earlier if changes else wanted, terms, "parts", "listed_parts", *assumptions[1:], tail="in all"
    )
    for place, (event, sign) in enumerate(changes, 1):
        amount, before = values.quantity(model, event) if sign else _unknown_effect(model, event, stock), stock
        last = place == len(changes)
        described = (wanted if last else earlier).but(span=event.span)
        schema: Literal["change", "transfer"] = (
            "transfer" if event.tag("to", "from") and event.action in ("give", "get") else "change"
        )
        planned = "plan_carried_out" if event.mode != "actual" else ""
        into = values.quantity(model, wanted) if last and wanted in model.observations else None
        stock = model.add_up(
            described,
            [(1, stock), (sign or 1, amount)],
            schema,
            *assumptions,
            planned,
            tail="" if last else "then",
            into=into,
        )
        if sign is None and wanted in model.observations and _is_the_one_change(model, event, changes):
            gap = [
                model.convert(end, model.measure(values.quantity(model, event)).unit, event.span)
                for end in (before, stock)
            ]
            model.relate("distance", "change", values.quantity(model, event), gap, event.span, "no_untold_changes")
    return stock


def _involves(model: Model, fact: Fact, party: Party) -> bool:
    parties = [fact.subject, *(tag.party for tag in fact.tags)]
    return any(
        covers(model.lexicon, other, party) or covers(model.lexicon, party, other)
        for other in parties
        if other is not None
    )


def _is_the_one_change(model: Model, event: Fact, changes: list[Change]) -> bool:
    """Whichever way it goes, the only event with no amount is as large as the gap that it must explain."""
    others_known = all(other is event or (sign is not None and parts.is_known(other)) for other, sign in changes)
    return (
        others_known
        and event.value.form == "vague"
        and "untold" not in event.cues
        and not event.sources
        and "unpriced" not in event.cues
    )


def _unknown_effect(model: Model, event: Fact, stock: int) -> int:
    known = model.quantities[stock]
    label = type(known.label)("", "are gained or lost", known.label.singular, known.label.plural, f'by "{event.verb}"')
    return model.add(label, known.measure, "signed", (event.span,), event.span)


def tells_all(model: Model, state: Fact, wanted: Fact) -> bool:
    """Is the state about the whole of the stock that is wanted, and not a part of it?"""
    lexicon = model.lexicon
    if kind_fit(lexicon, wanted.kind, state.kind) is not Fit.INSIDE and _has_other_kinds(model, state, wanted):
        return False
    if wanted.subject is not None and wanted.subject.members:
        return state.subject is not None and covers(lexicon, state.subject, wanted.subject)
    holders = {
        (fact.subject.head, fact.subject.modifiers)
        for fact in model.facts
        if fact.is_state and fact.subject and overlaps(lexicon, fact.kind, wanted.kind)
    }
    if (
        ((wanted.subject is None and not wanted.tag("place")) or (wanted.subject and "plural" in wanted.subject.traits))
        and state.subject
        and "plural" not in state.subject.traits
        and len(holders) > 1
    ):
        return False
    place = state.tag("place")
    if (
        place is not None
        and wanted.tag("place") is None
        and (wanted.subject is None or not covers(lexicon, wanted.subject, place))
    ):
        return not any(
            f.is_state
            and (p := f.tag("place"))
            and not covers(lexicon, place, p)
            and overlaps(lexicon, f.kind, wanted.kind)
            for f in model.facts
        )
    return True


def _has_other_kinds(model: Model, state: Fact, wanted: Fact) -> bool:
    lexicon = model.lexicon
    return any(
        kind_fit(lexicon, f.kind, wanted.kind) is Fit.INSIDE and kind_fit(lexicon, f.kind, state.kind) is Fit.OUTSIDE
        for f in model.facts
    )


def _at_the_start(model: Model, wanted: Fact, states: list[Fact], changes: list[Change]) -> int | None:
    first = [state for state in states if state not in model.observations]
    if any(event.step < state.step for event, _ in changes for state in first if event.is_stated):
        return None
    if not first and any(state.cues & LATER for state in states):
        return None
    marked = any(state.cues & {"start"} or state.tense == "past" for state in first)
    if changes and not marked and len(first) == len(states) and any(event.tense == "past" for event, _ in changes):
        return None  # "has 5; she ate 2": the 5 may be from before or after.
    for fact in (*states, *(event for event, _ in changes)):
        if fact not in first:
            model.pass_over(fact, "other_occasion", "a later time", "the start")
    return _run(model, wanted, first, [])

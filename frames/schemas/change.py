"""Change: after = before + in - out, for one holder and one kind. A stock that is told twice gives an equation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, overload

from wordstep.frames.facts import Fact, Party, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import parts, values
from wordstep.frames.schemas.effects import Stock, effect
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, covers, kind_fit, overlaps, party_of
from wordstep.frames.schemas.selection import of_kind, select

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

Change = tuple[Fact, int | None]  # an event, and whether it adds (1), takes away (-1) or does nobody knows what
_LATER = frozenset({"now", "later", "left", "end", "still"})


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
    if "left" in wanted.cues and facts is None:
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
                and fact.role in ("aim", "with", "apposition")
                and fact.action != "act"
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
    stock = Stock.of(model, wanted, states, all_states, events, draining)
    changes = []
    for event in events:
        sign = effect(model, event, stock)
        if sign == -1 and "extra" in event.cues and event.action == "give" and event.subject is None:
            sign = None  # "another 15 were handed in" may be handed to the holder.
        if sign == 0 and event.action == "need" and event.verb == "take":
            continue
        if sign == 0:
            rule = "other_holder" if event.subject and not stock.is_owner(model, event.subject) else "other_event"
            about = event.subject.text if rule == "other_holder" and event.subject else f'"{event.verb}"'
            model.pass_over(
                event,
                rule,
                about,
                stock.name if rule == "other_holder" else "what is there",
                sure=event.action != "cost",
            )  # type: ignore[arg-type]
        else:
            changes.append((event, sign))
    return states, changes


def _is_holding(fact: Fact, alike: list[Fact]) -> bool:
    if fact.negated or (fact.mode in ("need", "wish") and not fact.sources) or fact.action == "need":
        return False
    if fact.is_state or ("aside" in fact.cues and fact.action not in ("arrive", "leave", "buy")):
        return True
    # "5 birds were singing in a tree", "6 children play in the park": the first telling of things says that they are there.
    first = all(other.step >= fact.step or other.verb == fact.verb for other in alike if "mention" not in other.cues)
    return (
        "theme" in fact.cues
        and fact.action in ("act", "travel", "")
        and first
        and not fact.cues & {"partitive", "extra"}
        and "mention" not in fact.cues
    )


def holding(model: Model, wanted: Fact, facts: list[Fact] | None = None, draining: bool = False) -> int | None:
    """The stock at the time of `wanted`."""
    states, changes = history(model, wanted, facts, draining)
    looks_back = (
        wanted is model.question
        and wanted.tense == "past"
        and not wanted.cues & (_LATER | {"total", "anchored"})
        and not wanted.tag("time")
    )
    looks_back = looks_back and any(
        s in model.observations and (s.tense == "present" or s.cues & _LATER) for s in states
    )
    if ("start" in wanted.cues or looks_back) and wanted not in model.observations:
        return _at_the_start(model, wanted, states, changes)
    if (
        wanted is model.question
        and wanted.tense == "past"
        and wanted.tags
        and not wanted.cues & (_LATER | {"total", "anchored"})
        and states
        and states[0].tense == "present"
        and changes
    ):
        if any(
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
    if "simultaneous" in wanted.cues or "total" in wanted.cues:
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
        if (state in model.observations or len(states) == 1) and _tells_all(model, state, wanted)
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
    model.note_sum([*states, *(event for event, _ in changes)])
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
        amount = values.quantity(model, event) if sign else _unknown_effect(model, event, stock)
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
    return stock


def _involves(model: Model, fact: Fact, party: Party) -> bool:
    parties = [fact.subject, *(tag.party for tag in fact.tags)]
    return any(
        covers(model.lexicon, other, party) or covers(model.lexicon, party, other)
        for other in parties
        if other is not None
    )


def _unknown_effect(model: Model, event: Fact, stock: int) -> int:
    known = model.quantities[stock]
    label = type(known.label)("", "are gained or lost", known.label.singular, known.label.plural, f'by "{event.verb}"')
    return model.add(label, known.measure, "signed", (event.span,), event.span)


def _tells_all(model: Model, state: Fact, wanted: Fact) -> bool:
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
    if not first and any(state.cues & _LATER for state in states):
        return None
    marked = any(state.cues & {"start"} or state.tense == "past" for state in first)
    if changes and not marked and len(first) == len(states) and any(event.tense == "past" for event, _ in changes):
        return None  # "has 5; she ate 2": the 5 may be from before or after.
    for fact in (*states, *(event for event, _ in changes)):
        if fact not in first:
            model.pass_over(fact, "other_occasion", "a later time", "the start")
    return _run(model, wanted, first, [])


def find_observations(model: Model) -> None:
    """Mark the states that report a stock which the text has already spoken of, or which sum other states."""
    _set_times(model)
    if len(model.facts) < 2:
        return
    doubts, passed = len(model.doubts), dict(model.passed_over)
    for state in [fact for fact in model.facts if fact.is_state and not fact.sources and not fact.negated]:
        if (
            state.whole is not None
            or "aside" in state.cues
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
        if (
            (state.cues & {"extra", "also"}
            and not state.cues & {"total", "now"})
            or (state.tag("activity") and "left" in state.cues and not any(f.action in LOSSES for f in model.facts))
        ):
            continue
        if not any(other is not state and other.kind.dimension == state.kind.dimension for other in model.facts):
            continue
        states, changes = history(model, state)
        if (state.subject is not None and state.subject.members) or "total" in state.cues:
            states = [
                s
                for s in states
                if (s.step < state.step or (not s.cues & _LATER and not _tells_all(model, s, state)))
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
            or any("mention" not in event.cues or states or state.cues & _LATER for event, _ in changes)
            or (state.cues & {"now", "left"} and "start" in model.question.cues)
        ):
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
        and not part.cues & _LATER
        and all(f.is_state or f.action in GAINS for f in earlier)
        and "partitive" not in earlier[0].cues
        else None
    )


def _is_sibling(model: Model, other: Fact, state: Fact) -> bool:
    """Two holdings that are told side by side are two holdings."""
    if state.cues & _LATER and other.sentence < state.sentence:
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
        and (mine != theirs or other.kind != state.kind)
        and not state.cues & _LATER
        and not other.cues & {"start"}
    )


def _mark_parts(model: Model, state: Fact, states: list[Fact], changes: list[Change]) -> None:
    """After "has 20 marbles", "has 8 red marbles" is a part of them."""
    for other in states:
        narrower = kind_fit(model.lexicon, state.kind, other.kind) is Fit.WIDER
        if (
            narrower
            and other.sentence > state.sentence
            and state.is_stated
            and not other.cues & (_LATER | {"extra", "also"})
            and not other.sources
        ):
            other.whole = other.whole or state.kind


def _set_times(model: Model) -> None:
    """ "At first" is before everything. "Now" is after the past events that are told later."""
    last = max(
        (fact.step for fact in model.facts if not fact.is_state and fact.tense == "past" and "later" not in fact.cues),
        default=0,
    )
    for fact in model.facts:
        source = fact.sources[-1] if fact.sources else fact
        if not fact.is_state:
            continue
        if (
            "start" in fact.cues
            or ("already" in fact.cues and fact.tense == "past")
            or ("earlier" in fact.cues and not fact.tag("before"))
        ):
            fact.step = 0
        elif (
            fact.cues & {"now", "left"}
            and fact.step < last
            and source.tense == "present"
            and "left" in fact.cues | ({"left"} if "start" in model.question.cues else set())
        ):
            fact.step = last + 1
    model.facts.sort(key=lambda fact: fact.step)


def _complete(model: Model, state: Fact, states: list[Fact], changes: list[Change]) -> None:
    """Add what an observation implies but the text never tells: a start, or a change."""
    if not states:
        known = all(parts.is_known(event) for event, _ in changes)
        if known or changes[0][1] != 1 or "extra" in changes[0][0].cues or "start" in model.question.cues:
            values.unknown(model, state.but(step=0, cues=frozenset({"start"}), tense="past"))
        return
    latest = max(other.step for other in states)
    moved_on = (
        state.cues & _LATER - {"left"}
        or (("left" in state.cues or state.tense != states[0].tense)
        and "total" not in state.cues)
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
        sold = model.question.kind.dimension == "money" and model.question.action == "get" and "left" in state.cues
        model.add_fact(untold.but(verb="sell", action="sell", cues=frozenset()) if sold else untold)


def equate_observations(model: Model) -> None:
    for state in [fact for fact in model.facts if fact in model.observations]:
        if "total" in state.cues and not parts.split(state):
            states, changes = history(model, state)
            if not changes and all(parts.is_known(other) for other in states):
                continue  # The parts that are told need not be all that there are.
        stock = holding(model, state)
        if stock is not None and stock != values.quantity(model, state):
            model.add_up(state, [(1, stock)], "identity", into=values.quantity(model, state))


@overload
def pool(
    model: Model, wanted: Fact, user: Fact, *, remaining: bool = True, leaving_out: Sequence[Fact] = ()
) -> int: ...
@overload
def pool(
    model: Model, wanted: Fact, user: Fact, *, optional: Literal[True], leaving_out: Sequence[Fact] = ()
) -> int | None: ...
def pool(
    model: Model,
    wanted: Fact,
    user: Fact,
    *,
    remaining: bool = True,
    leaving_out: Sequence[Fact] = (),
    optional: bool = False,
) -> int | None:
    """All the things of a kind that the story has at that point, for `user` to share out or take a part of."""
    lexicon = model.lexicon
    facts = [
        fact
        for fact in parts.candidates(model, wanted)
        if fact is not user
        and fact not in leaving_out
        and (fact.step < wanted.step or fact.role == "whole" or "start" in fact.cues)
        and user not in fact.sources
    ]
    doubts = len(model.doubts)
    alike = of_kind(model, wanted, facts)
    if (
        wanted.kind.modifiers
        and not leaving_out
        and not any(kind_fit(lexicon, f.kind, wanted.kind) is Fit.INSIDE and f.value.form != "vague" for f in alike)
    ):
        kept, model.doubts = model.doubts, model.doubts[:doubts]
        if (other := parts.complement(model, wanted.but(verb="be", action="have"), but_for=user)) is not None:
            return other
        model.doubts = kept
    if any(fact.value.form != "vague" for fact in alike):
        first = min(fact.step for fact in alike if fact.value.form != "vague")
        alike = [
            fact
            for fact in alike
            if "mention" not in fact.cues or (fact.step > first and fact.action not in ("share", "put", "need", "want"))
        ]
    if user.value.form == "rest" and user.whole is not None:
        return _rest_of_the_parts(model, wanted, user, facts)
    if user.value.form == "asked" or user.per is not None:
        alike = _for_the_question(model, alike)
    if (
        user.value.factor is not None
        and wanted.subject is None
        and len(
            {
                f.subject.head
                for f in alike
                if f.subject and "name" in f.subject.traits and (f.is_state or f.action in GAINS)
            }
        )
        > 1
        and _sole_owner(model, user, alike) is None
    ):
        raise refuse("ambiguous", "The text does not say whose things this is a share of.", user.value.span)
    if user.value.form == "rest" and any(
        f.step > user.step
        and f.value.form in ("number", "compare")
        and f.verb != user.verb
        and "theme" in f.cues
        and overlaps(lexicon, f.kind, wanted.kind)
        for f in model.facts
    ):
        raise refuse("ambiguous", "The text does not say which parts this is the rest after.", user.value.span)
    if not remaining:
        alike = _before_shares(model, wanted, user, alike)
    holder = wanted.subject or _sole_owner(model, user, alike)
    if (
        len({fact.subject.head for fact in alike if fact.kind.aspect and fact.subject}) > 1
        or len({(f.mode, f.verb == "weigh") for f in alike if f.is_state}) > 1
    ):
        raise refuse("ambiguous", "The text measures several things, and does not say which is meant.", user.value.span)
    if len({fact.kind.head for fact in alike}) > 1 and wanted.kind.members and user.per is not None:
        raise refuse("ambiguous", "The text does not say which of these things are meant.", user.value.span)
    described = wanted.but(
        verb="have" if holder else "be", action="have", subject=holder, tags=(), per=None, mode="actual", negated=False
    )
    described.tense = alike[0].tense if alike else wanted.tense
    described.step = 10**9
    if user.value.form == "rest":
        described.cues, described.formula = described.cues | {"left"}, user.verb
    totals = [fact for fact in alike if parts.is_total(fact)]
    if (
        user.value.form == "rest"
        and len(totals) == 1
        and totals[0] is alike[0]
        and all(f.verb == totals[0].verb for f in alike)
    ):
        return model.add_up(
            described, [(1 if fact is alike[0] else -1, values.quantity(model, fact)) for fact in alike], "parts"
        )
    if len(alike) == 1 and (
        wanted.subject is None or alike[0].subject is None or covers(lexicon, wanted.subject, alike[0].subject)
    ):
        model.summed.append(alike)
        return values.quantity(model, alike[0])
    others = [fact for fact in alike if fact.whole is not None and fact not in parts.without_parts(model, alike)]
    stock = holding(model, described, alike, draining=True)
    if stock is None:
        return (
            None
            if optional
            else values.quantity(model, values.unknown(model, described.but(step=0, cues=frozenset({"start"}))))
        )
    if others and user.value.form == "rest":
        return model.add_up(described, [(1, stock), *((-1, values.quantity(model, part)) for part in others)], "parts")
    model.doubts += [(part, wanted) for part in others if user.value.form != "share" and not leaving_out]
    return stock


def _for_the_question(model: Model, alike: list[Fact]) -> list[Fact]:
    """ "How many packs for the back yard?" draws only on what the text puts in the back yard."""
    for tag in model.question.tags:
        named = [
            f
            for f in alike
            if any(
                covers(model.lexicon, tag.party, party)
                for party in (party_of(f.kind.content) if f.kind.content else None, *(t.party for t in f.tags))
                if party
            )
        ]
        if (
            named
            and len(named) < len(alike)
            and all(f.verb == named[0].verb and (f.tags or f.kind.content) for f in alike)
        ):
            for fact in alike:
                if fact not in named:
                    model.pass_over(
                        fact, "other_occasion", " ".join(t.text for t in fact.tags) or fact.kind.plural, tag.text
                    )
            return named
    return alike


def _rest_of_the_parts(model: Model, wanted: Fact, rest: Fact, earlier: list[Fact]) -> int:
    """ "12 are mints and the rest are toffees": the whole, less the parts that are told beside the rest."""
    lexicon = model.lexicon
    counted = [
        fact
        for fact in earlier
        if (fact.is_stated or fact.base is not None or (fact.value.form == "vague" and "mention" not in fact.cues))
        and fact.kind.dimension == rest.kind.dimension
        and "single" not in fact.cues
        and fact.role in ("", "whole", "with")
    ]
    siblings = [
        fact for fact in counted if fact.whole is not None and fact.whole.head == (rest.whole or rest.kind).head
    ]
    siblings += [
        f
        for f in counted
        if f not in siblings
        and f.sentence == rest.sentence
        and f.role != "whole"
        and (
            f is not counted[0]
            or len(counted) == 1
            or (f.kind.head != rest.kind.head
            and kind_fit(lexicon, rest.kind, f.kind) is Fit.OUTSIDE)
        )
    ]
    wholes = [fact for fact in counted if fact not in siblings]
    if not siblings and len(wholes) > 1:
        siblings, wholes = wholes[1:], wholes[:1]
    strays = [
        f
        for f in model.facts
        if f.kind.head == rest.kind.head
        and f not in (rest, *siblings, *wholes)
        and f.value.form != "vague"
        and not f.sources
    ]
    if (
        not wholes
        or not siblings
        or wholes[0].whole is not None
        or any(f.kind.modifiers - rest.kind.modifiers for f in strays)
    ):
        return model.like(rest, vague=rest.value.span)
    for part in siblings:
        part.whole = part.whole or wholes[0].kind
    rest.whole = wholes[0].kind
    doubts = len(model.doubts)
    whole = pool(model, wanted.but(kind=wholes[0].kind), rest.but(whole=None), leaving_out=[*siblings, rest])
    model.doubts[doubts:] = [(fact, other) for fact, other in model.doubts[doubts:] if fact not in siblings]
    return model.add_up(rest, [(1, whole), *((-1, values.quantity(model, part)) for part in siblings)], "parts")


def _sole_owner(model: Model, user: Fact, alike: list[Fact]) -> Party | None:
    """When several people have such things, one person draws on their own."""
    owners = {fact.subject.head for fact in alike if fact.subject and (fact.is_state or fact.action in GAINS)}
    subject = user.subject
    return (
        subject
        if subject is not None and len(owners) > 1 and subject.head in owners and "plural" not in subject.traits
        else None
    )


def _before_shares(model: Model, wanted: Fact, user: Fact, alike: list[Fact]) -> list[Fact]:
    """ "a third of them ... a quarter of them" are shares of one whole, unless the text says "of the rest"."""
    drawn = [f for f in alike[1:] if f.value.form in ("share", "rest") or ("start" in wanted.cues and not f.is_state)]
    losses = [
        f
        for f in alike[1:]
        if f not in drawn and not f.is_state and f.action not in (*GAINS, "arrive", "act") and f.verb != alike[0].verb
    ]
    between = [f for f in alike[1:] if drawn and f.step > drawn[0].step and f not in drawn]
    if (
        drawn
        and (
            between
            or (
                user.sentence > drawn[-1].sentence
                and user.verb == drawn[-1].verb
                and not user.tags
                and user.subject == drawn[-1].subject
            )
            or "later" in user.cues
            or any(f.value.form == "rest" for f in drawn)
        )
        and "start" not in wanted.cues
    ):
        model.doubts += [(fact, wanted) for fact in drawn if not fact.is_state]
    model.doubts += [(fact, wanted) for fact in losses]
    return [fact for fact in alike if fact not in drawn]

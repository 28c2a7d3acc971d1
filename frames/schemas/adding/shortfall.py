"""Shortfall: a goal is what has been done plus what is still to do."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Value
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts, pools, sums
from wordstep.frames.schemas.finding.kinds_meant import of_kind, unclear
from wordstep.frames.schemas.matching import GAINS, covers, verb_fits

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def is_shortfall(fact: Fact) -> bool:
    """ "needs 2 more", "still has to read", "has 5 left to wash"."""
    if fact.mode == "need" or (fact.mode == "able" and "extra" in fact.cues):
        return bool(fact.cues & {"extra", "still", "left"})
    activity = fact.tag("activity")
    return (
        fact.is_state
        and activity is not None
        and (bool(fact.cues & {"left", "still", "extra"}) or activity.head == "go")
        and fact.verb in ("have", "be")
    )


def _doing(fact: Fact) -> Fact:
    """The shortfall's verb, as a description of what has been done."""
    activity = fact.tag("activity")
    verb = activity.head if activity is not None and fact.action in ("have", "need") else fact.verb
    return fact.but(verb=verb, mode="actual", negated=False, cues=frozenset(), tags=(), per=None)


def _sides(model: Model, wanted: Fact, leaving_out: Sequence[Fact] = ()) -> tuple[list[Fact], list[Fact], list[Fact]]:
    """The facts of the goal, of the progress towards it, and of what is said to remain."""
    lexicon = model.lexicon
    facts = [*parts.candidates(model, wanted), *(fact for fact in model.scope if fact.is_stated)]
    alike = [
        f
        for f in of_kind(model, wanted, facts)
        if f not in leaving_out
        and "mention" not in f.cues
        and not f.negated
        and not ("unpriced" in f.cues and f.operands[0:1] and f.operands[0].mode != "actual")
    ]
    unwanted = {fact.kind.head for fact in model.story.facts if fact.negated}
    for fact in alike:
        if fact.action == "cost" and fact.subject is not None and fact.subject.head in unwanted:
            raise unclear(fact, wanted)
    doer = wanted.subject
    for fact in [
        fact
        for fact in alike
        if fact.action == "travel"
        and doer
        and "plural" not in doer.traits
        and fact.subject
        and "person" in fact.subject.traits & doer.traits
        and not covers(lexicon, doer, fact.subject)
    ]:
        model.pass_over(
            fact, "other_holder", fact.subject.text if fact.subject else "", doer.text if doer else ""
        )  # Nobody walks another's way.
        alike.remove(fact)
    remaining = [fact for fact in alike if is_shortfall(fact)]
    alike = [fact for fact in alike if fact not in remaining]
    goal = [fact for fact in alike if "scope" in fact.cues] or [
        f
        for f in alike
        if f.mode in ("need", "wish") or f.action in ("need", "cost") or (f.mode == "able" and f.is_state)
    ]
    if not goal:
        doing = _doing(wanted)
        done = [fact for fact in alike if verb_fits(lexicon, fact, doing) and not fact.is_state]
        comes_first = all(
            fact.step < done[0].step
            or fact.is_state
            or "extra" in fact.cues
            or fact.action == "arrive"
            or fact.action in GAINS
            for fact in alike
            if done and fact not in done
        )
        if done and comes_first and (doing.action not in GAINS | {"have"} or wanted.is_state):
            return [fact for fact in alike if fact not in done], done, remaining
    elif wanted.action not in GAINS | {"need", "put"} and any(
        verb_fits(lexicon, f, _doing(wanted)) for f in alike if f not in goal
    ):
        done = [fact for fact in alike if fact not in goal and verb_fits(lexicon, fact, _doing(wanted))]
        return [fact for fact in alike if fact in goal or fact.is_state or fact.action == "arrive"], done, remaining
    return goal, [fact for fact in alike if fact not in goal], remaining


def _gathered(model: Model, wanted: Fact, facts: list[Fact]) -> int | None:
    if wanted.subject is not None and "name" in wanted.subject.traits:
        rivals = [
            f
            for f in facts
            if f.subject
            and "name" in f.subject.traits
            and not covers(model.lexicon, wanted.subject, f.subject)
            and (f.is_state or f.mode != "actual")
        ]
        if len(rivals) < len(facts):
            model.doubts += [(fact, wanted) for fact in rivals]
    base = Fact(
        wanted.kind, Value("vague", wanted.value.span), "", "pool", None, (), wanted.span, wanted.sentence, 10**9
    )
    if len(facts) == 1 or all(
        (
            fact.action == facts[0].action
            or (fact.action in ("arrive", *GAINS) and facts[0].is_state and fact.value.form == "number")
        )
        and fact not in model.observations
        and not parts.is_total(fact)
        for fact in facts
    ):
        sums.note_sum(model, facts)
        return model.add_up(
            facts[0].but(tags=(), kind=wanted.kind),
            [(1, values.quantity(model, fact)) for fact in facts],
            "parts",
            "listed_parts",
            tail="in all",
        )
    return pools.pool(
        model,
        base,
        wanted.but(subject=None),
        optional=True,
        leaving_out=[fact for fact in model.facts if fact not in facts],
    )


def still_needed(model: Model, wanted: Fact, leaving_out: Sequence[Fact] = ()) -> int | None:
    goal, progress, remaining = _sides(model, wanted, leaving_out)
    if remaining:
        later = [fact for fact in progress if fact.step > remaining[-1].step and not fact.is_state]
        if len(remaining) > 1 or later:
            return None
        for fact in (*goal, *progress):
            model.pass_over(fact, "other_event", f'"{fact.verb}"', "what is still needed")
        return values.quantity(model, remaining[0])
    others = [
        f
        for f in model.facts
        if f.is_stated
        and f.mode == "actual"
        and f.verb != "need"
        and f.kind.unit == wanted.kind.unit
        and f.action == "put"
    ]
    if goal and not progress and others and wanted.action == "put" and all(f.action == "need" for f in goal):
        return _gathered(model, wanted, goal)  # Other things have been put in, and none of these.
    if not goal or not progress or any(fact.value.form == "share" and fact.value.factor is None for fact in goal):
        return None
    vessel = goal[0].subject if goal[0].is_state and goal[0].mode == "able" else None
    model.doubts += [
        (fact, wanted)
        for fact in progress
        if vessel
        and fact.is_state
        and fact.subject
        and not covers(model.lexicon, vessel, fact.subject)
        and len(progress) > 1
    ]
    target, done = _gathered(model, wanted, goal), _gathered(model, wanted, progress)
    if target is None or done is None:
        return None
    return model.add_up(
        wanted.but(cues=wanted.cues - {"total"}),
        [(1, target), (-1, done)],
        "shortfall",
        tail="more" if wanted.mode == "need" else "",
    )


def whole_goal(model: Model, wanted: Fact) -> int | None:
    """How much there was to do in all: what is done, and what is said to remain."""
    asks_whole = (
        wanted.cues & {"start", "total"}
        or wanted.action == "need"
        or (wanted.subject is not None and "person" not in wanted.subject.traits)
    )
    if not asks_whole or not (wanted.is_state or wanted.action == "need") or is_shortfall(wanted):
        return None
    alike = [
        f
        for f in of_kind(model, wanted.but(kind=replace(wanted.kind, aspect="")), parts.candidates(model, wanted))
        if "mention" not in f.cues and "introduced" not in f.cues
    ]
    remaining = [fact for fact in alike if is_shortfall(fact)]
    done = [fact for fact in alike if fact not in remaining]
    if (
        len(remaining) != 1
        or not done
        or len({fact.action for fact in done}) > 1
        or any(f.mode != "actual" or f.negated or (f.is_state and "already" not in f.cues) for f in done)
    ):
        return None
    sums.note_sum(model, alike)
    return model.add_up(wanted, [(1, values.quantity(model, fact)) for fact in alike], "shortfall")


def done_so_far(model: Model, wanted: Fact) -> int | None:
    """How much is done: the goal, less what is said to remain."""
    if "already" not in wanted.cues or wanted.mode != "actual":
        return None
    goal, progress, remaining = _sides(model, wanted)
    if (
        not goal
        or len(remaining) != 1
        or any(fact.value.form != "vague" for fact in progress)
        or (target := _gathered(model, wanted, goal)) is None
    ):
        return None
    return model.add_up(wanted, [(1, target), (-1, values.quantity(model, remaining[0]))], "shortfall")


def equate_shortfalls(model: Model) -> None:
    for told in [
        fact for fact in model.facts if is_shortfall(fact) and fact.value.form != "vague" and not fact.sources
    ]:
        doubts = len(model.doubts)
        goal, progress, _ = _sides(model, told)
        progress = [fact for fact in progress if fact.step < told.step or fact.value.form == "vague" or fact.is_state]
        if not goal or not progress:
            del model.doubts[doubts:]
            continue
        target, done = _gathered(model, told, goal), _gathered(model, told, progress)
        if target is not None and done is not None:
            model.add_up(told, [(1, target), (-1, done)], "shortfall", into=values.quantity(model, told))

"""One share of an equal sharing, and what happens to it afterwards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import LOSSES, covers, overlaps
from wordstep.frames.schemas.multiplying import rate_values

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def after_sharing(model: Model, question: Fact) -> int | None:
    """ "shared 36 figs equally among 6 bowls, then added 2 to each: how many are in each bowl now?"."""
    if (
        not question.is_state
        or question.negated
        or question.base
        or question.formula
        or question.cues & {"start", "total", "extra"}
    ):
        return None
    told = sorted(
        (fact for fact in (*model.facts, *model.rates) if fact.is_stated and not fact.sources),
        key=lambda fact: fact.step,
    )
    things = [fact for fact in told if overlaps(model.lexicon, fact.kind, question.kind)]
    groups = [
        fact for fact in told if fact not in things and fact.per is None and fact.role not in ("", "with", "whole")
    ]
    if (
        len(things) < 2
        or len(groups) != 1
        or things[0] not in groups[0].partners
        or "equally" not in things[0].cues
        or things[0].per
        or any(fact.value.form != "number" for fact in told)
    ):
        return None
    signs = [_effect_on_the_share(model, fact, things[0], groups[0]) for fact in things[1:]]
    if None in signs or any(
        fact.value.form == "vague" and not fact.sources and "mention" not in fact.cues for fact in model.facts
    ):
        return None
    share = model.like(
        things[0].but(
            verb="have", action="have", subject=None, tags=(), per=groups[0].kind, cues=frozenset({"each_subject"})
        )
    )
    model.relate(
        "product",
        "sharing",
        values.quantity(model, things[0]),
        (share, values.quantity(model, groups[0])),
        things[0].span,
        "equal_groups",
    )
    changes = [
        (sign or 1, rate_values.for_one(model, fact) if fact.per else values.quantity(model, fact))
        for sign, fact in zip(signs, things[1:], strict=True)
    ]
    first = rate_values.of_one(
        model, things[0].but(verb="get", action="get", subject=None, tags=(), per=groups[0].kind), share
    )
    model.understood |= {"same", "equal", "identical"}
    return model.add_up(question.but(per=None), [(1, first), *changes], "change", "no_untold_changes")


def _effect_on_the_share(model: Model, event: Fact, shared: Fact, groups: Fact) -> int | None:
    question = model.question
    if event.negated or event.mode != "actual":
        return None
    if event.per is not None:
        to_each = (
            event.per.head == groups.kind.head
            and question.per is not None
            and question.per.head == event.per.head
            and not event.is_state
        )
        if "each_subject" in event.cues:
            return _sign(event) if to_each else None
        return (
            None if not to_each else -1 if "each_from" in event.cues else 1 if event.action in ("put", "give") else None
        )
    holder = question.subject
    if (
        holder is None
        or event.subject is None
        or not _is_a_sharer(holder, shared, groups)
        or not covers(model.lexicon, holder, event.subject)
    ):
        return None
    return _sign(event)


def _is_a_sharer(holder: Party, shared: Fact, groups: Fact) -> bool:
    handed_out = shared.subject is not None and groups.role != "subject" and shared.subject.head == holder.head
    return "plural" not in holder.traits and "person" in holder.traits and not handed_out


def _sign(event: Fact) -> int | None:
    if event.action in LOSSES:
        return -1
    return (
        1
        if event.action in ("get", "buy", "make")
        or (event.is_state and "already" in event.cues)
        or (event.action == "" and "extra" in event.cues and event.verb == "draw")
        else None
    )

"""What is left over after an equal sharing, and how many more would make it come out even."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import pools
from wordstep.frames.schemas.matching import LOSSES, overlaps
from wordstep.frames.schemas.multiplying import rate_values

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def remainder(model: Model, wanted: Fact) -> int | None:
    """What is left over when all the things are shared out equally."""
    found = _division(model, wanted)
    if found is None:
        return None
    model.leftover = True
    return model.relate("remainder", "sharing", model.like(wanted), found, wanted.span, "equal_groups")


def top_up(model: Model, wanted: Fact) -> int | None:
    """How many more things would let them be shared out equally."""
    found = _division(model, wanted, groups_only=True)
    if found is None:
        return None
    total, groups = found
    loose = wanted.but(verb="be", action="have", mode="actual", subject=None, tags=(), cues=frozenset())
    each = model.relate(
        "ceiling", "sharing", model.like(loose, tail="in each"), (total, groups), wanted.span, "equal_groups"
    )
    needed = model.relate("product", "rate", model.like(loose, tail="in all"), (each, groups), wanted.span)
    return model.add_up(wanted, [(1, needed), (-1, total)], "shortfall", tail="more")


def _division(model: Model, wanted: Fact, groups_only: bool = False) -> tuple[int, int] | None:
    """The things that the story shares out, and the number or the size of the groups."""
    lexicon = model.lexicon
    if wanted.kind.dimension != "count" or wanted.per is not None:
        return None
    shared = [
        f
        for f in model.facts
        if overlaps(lexicon, f.kind, wanted.kind)
        and (f.action == "share" or "equally" in f.cues)
        and any(p.is_stated and p.per is None for p in f.partners)
    ]
    idle = [
        r
        for r in model.rates
        if r.is_stated
        and overlaps(lexicon, r.kind, wanted.kind)
        and r.per is not None
        and not r.per.unit
        and not any(r in f.sources and f.value.form != "vague" and "for_one" not in f.cues for f in model.facts)
    ]
    if not idle and (alike := _equal_groups(model, wanted)) is not None:
        total, divisor = alike
    elif len(shared) == 1 and not idle:
        told = [f for f in model.facts if f is not shared[0] and f.is_stated and overlaps(lexicon, f.kind, wanted.kind)]
        if shared[0].is_stated and told:
            return None
        groups = [partner for partner in shared[0].partners if partner.is_stated]
        if len(groups) != 1 or groups[0].role == "with":
            return None
        total, divisor = values.quantity(model, shared[0]), values.quantity(model, groups[0])
    elif (
        len(idle) == 1
        and not groups_only
        and idle[0].action not in ("give", "consume", "sell", "get", "remove", "take")
        and "each_from" not in idle[0].cues
    ):
        own = [
            fact
            for fact in model.facts
            if idle[0] in fact.sources or (fact.value.form == "rest" and not fact.is_stated)
        ]
        if any(fact.action in LOSSES for fact in model.facts if fact.is_stated) and any(
            fact.value.form == "vague" and fact.sources for fact in own
        ):
            return None  # The groups are the unknown, and no leftover is meant.
        if any(fact.mode == "need" and fact.is_stated and fact.action == "need" for fact in model.facts):
            return None  # What is over after buying enough is not the remainder.
        if all(
            fact.action in LOSSES
            for fact in model.facts
            if fact.is_stated and overlaps(lexicon, fact.kind, wanted.kind)
        ):
            return None
        things = pools.of_kind_asked(model, wanted.kind, idle[0], own)
        if things is None:
            return None
        total, divisor = things, rate_values.rate_quantity(model, idle[0])
    else:
        return None
    model.understood |= {"same", "equal", "identical"}
    return total, divisor


def _equal_groups(model: Model, wanted: Fact) -> tuple[int, int] | None:
    """The story has just the things and the groups, and says somewhere that the groups are alike."""
    told = [fact for fact in (*model.facts, *model.scope) if fact.is_stated and fact not in model.twins]
    things = [fact for fact in told if overlaps(model.lexicon, fact.kind, wanted.kind)]
    groups = [fact for fact in told if fact not in things and fact.kind.dimension == "count"]
    if (
        len(told) != 2
        or len(things) != 1
        or len(groups) != 1
        or groups[0].role == "with"
        or any(rate.is_stated for rate in model.rates)
    ):
        return None
    if not any(
        model.lexicon.same_noun(head, groups[0].kind.head)
        or (head == "person" and "person" in model.lexicon.noun_classes(groups[0].kind.head))
        for head in model.story.alike
    ):
        return None
    return values.quantity(model, things[0]), values.quantity(model, groups[0])

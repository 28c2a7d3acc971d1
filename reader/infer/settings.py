"""Ways to take a whole story that its sentences leave open. Each gives the story retold, or None."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Amount, Discourse, Kind


def within_one_period(story: Discourse) -> Discourse | None:
    """A story whose every rate is for one period, and that counts no periods, is the story of one of them."""
    periods = {under.unit for amount in story.amounts for under in amount.per if under.dimension == "time"}
    counts = [
        each for each in story.amounts if each.kind.dimension == "time" and not each.per and each.status == "told"
    ]
    if len(periods) != 1 or any("weak" not in each.cues or each.kind.unit not in periods for each in counts):
        return None
    return replace(story, amounts=tuple(replace(each, per=_untimed(each.per)) for each in story.amounts))


def _untimed(per: tuple[Kind, ...]) -> tuple[Kind, ...]:
    return tuple(under for under in per if under.dimension != "time")


def spread_over_counts(story: Discourse) -> Discourse | None:
    """What counted things are said to hold or measure, each of them does: "4 boxes with 5 pens"."""
    counts = [each for each in story.amounts if each.status == "told" and each.kind.dimension == "count"]
    amounts = tuple(_spread(amount, counts) for amount in story.amounts)
    return replace(story, amounts=amounts) if amounts != story.amounts else None


def _spread(amount: Amount, counts: list[Amount]) -> Amount:
    if amount.status != "told" or amount.per or "total" in amount.cues or "weak" in amount.cues:
        return amount
    if amount.effect not in ("holds", "measures") or amount.kind.dimension in ("money", "time"):
        return amount
    named = {mark.referent.noun for mark in amount.marks if "plural" in mark.referent.classes}
    earlier = [each for each in counts if each.event <= amount.event and each.kind.noun != amount.kind.noun]
    count = next((each for each in reversed(earlier) if each.kind.noun in named and "weak" not in each.cues), None)
    return replace(amount, per=(count.kind,), typical=None) if count else amount

"""Totals that the text tells with no "in all": an amount over a period or a group whose parts are told too."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.frames.schemas.matching import covers, overlaps

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_WITHIN = {"day": ("morning", "afternoon", "evening", "lunch", "noon"), "weekend": ("saturday", "sunday")}


def spans_others(model: Model, fact: Fact) -> bool:
    """ "in June and July", "in two rounds", "the whole game", "two classes": a total, when one of them is told too."""
    if len(model.story.facts) > 30 or ("partitive" in fact.cues and fact.step > 2):
        return False
    others = [
        f
        for f in (*model.story.facts, model.question)
        if f is not fact and f.span != fact.span and overlaps(model.lexicon, f.kind, fact.kind) and f.per is None
    ]
    named = [
        party for other in others for party in (other.subject, *(tag.party for tag in other.tags)) if party is not None
    ]
    for party in filter(None, (fact.subject, *(tag.party for tag in fact.tags))):
        if (
            party.members
            and any(covers(model.lexicon, party, one) and not one.members for one in named)
            and not fact.is_state
        ):
            return True
        if not party.modifiers and not fact.is_state and len(_parts_of_period(party, named)) > 1:
            return True
        if "whole" in party.traits and any(one.modifiers for one in named):
            return True
    for count in (
        partner
        for partner in fact.partners
        if partner.is_stated and "aside" in partner.cues and not partner.kind.modifiers
    ):
        name = count.kind.head or count.kind.unit
        cases = [
            one
            for one in named
            if "plural" not in one.traits
            and ((one.head == name and one.modifiers) or (name == "day" and "day" in one.traits))
        ]
        if len({(one.head, one.modifiers) for one in cases}) > 1:
            return True
    return False


def _parts_of_period(period: Party, named: list[Party]) -> list[Party]:
    """The times among those named that lie within a day or a weekend."""
    within = _WITHIN.get("day" if period.head == "today" else period.head, ())
    return [one for one in named if one.head in within and one.modifiers <= {"this"}]

"""What a left-out noun cannot stand for: those who do the deed, and the things that each have the amount."""

from __future__ import annotations

from wordstep.frames.statements import Amount
from wordstep.frames.syntax import Phrase
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import (
    has,
    is_asked,
    is_each,
    is_indefinite,
    is_named,
    is_rest,
    is_time,
    noun,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot

_PLACES = frozenset({"group", "container", "vehicle", "place"})
_OWNERS = frozenset({"person", "animal"})


def holders_of(draft: Draft, predication: Predication, spot: Spot) -> frozenset[str]:
    """In "a car seats 4" and "3 go in each", the 4 are no cars, and the 3 are not what they go in."""
    if is_named(spot.phrase) or is_rest(spot.phrase) or spot.phrase.of is not None:
        return frozenset()
    subject = predication.subject if spot.part is not None else None
    unders = [each for each in spot.per if not is_time(each)]
    nouns = {_ranged_noun(draft, each, spot) for each in unders}
    if subject is not None and is_named(subject) and (is_indefinite(subject) or is_each(subject)):
        nouns.add(noun(subject))
    if subject is not None and (doers := _last_doers(draft)) and _may_be_among(subject, doers):
        nouns.add(doers.kind.noun)
    return frozenset(map(draft.lexicon.canonical_noun, nouns - {""}))


def _ranged_noun(draft: Draft, each: Phrase, spot: Spot) -> str:
    """A bare "each" goes through what was last counted, if that is something to have things or to put them in."""
    named = each.of if each.head is None and each.of is not None else each
    if is_named(named):
        return noun(named)
    last = next((amount for _, amount in draft.recent() if "weak" not in amount.cues and not amount.per), None)
    if last is None or last.kind.dimension != "count":
        return ""
    classes = draft.lexicon.noun_classes(last.kind.noun)
    if classes.isdisjoint(_OWNERS):
        return last.kind.noun if last.effect == "none" or not classes.isdisjoint(_PLACES) else ""
    is_subject = each.span[1] <= spot.start or (spot.part is not None and is_asked(spot.phrase))
    return last.kind.noun if is_subject and last.effect != "gains" else ""


def _last_doers(draft: Draft) -> Amount | None:
    """The "2 sisters" of "2 sisters dug for clams", while nothing else has been counted."""
    counts = [each for _, each in draft.recent() if "weak" not in each.cues]
    is_a_heading = len(counts) == 1 and not counts[0].marked("agent") and counts[0].kind.dimension == "count"
    things = counts[0].marked("thing", "purpose") if is_a_heading else []
    return counts[0] if any("plural" in each.classes for each in things) else None


def _may_be_among(subject: Phrase, doers: Amount) -> bool:
    is_they = has(subject, "pronoun") and sense(subject.head) == "plural"
    return is_they or noun(subject) == doers.kind.noun or not (is_named(subject) or has(subject, "pronoun"))

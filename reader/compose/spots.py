"""The places in a predication where an amount stands."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec.structs import replace

from wordstep.frames.statements import Cue
from wordstep.frames.syntax import Amount, Part, Phrase
from wordstep.lexicon.meanings import ATTRIBUTES, MODIFIERS, NOUNS
from wordstep.reader.compose.phrases import (
    asks_with,
    has,
    has_number,
    is_all,
    is_asked,
    is_attribute,
    is_definite,
    is_each,
    is_indefinite,
    is_measured,
    is_person,
    is_plural,
    is_rest,
    is_single,
    is_time,
    modifiers,
    norm,
    noun,
    number,
    one,
    sense,
)
from wordstep.reader.compose.predications import Predication

Place = tuple[Phrase | None, Part | None]


@dataclass(eq=False)
class Spot:
    phrase: Phrase  # with any wrapping ("a total of") taken off
    whole: Phrase  # as it stands in the predication
    part: Part | None  # None for the subject
    cues: frozenset[Cue] = frozenset()
    per: list[Phrase] = field(default_factory=list)
    over: Spot | None = None  # the count that it is said of, one by one
    index: int | None = None

    @property
    def start(self) -> int:
        return self.phrase.span[0]

    @property
    def is_occasion(self) -> bool:
        return noun(self.phrase) in NOUNS["occasion"] and (is_plural(self.phrase) or bool(number(self.phrase)))

    @property
    def is_count(self) -> bool:
        is_measure = has(self.phrase, "unit") or self.phrase.scale or asks_with(self.phrase, "much")
        return not is_measure and not self.is_occasion


def places_of(predication: Predication) -> list[Place]:
    inner = [part for phrase in predication.phrases for part in phrase.parts if part.kind != "than"]
    return [(predication.subject, None), *((part.phrase, part) for part in (*predication.parts, *inner))]


def spots_of(predication: Predication) -> list[Spot]:
    """The theme first, and the others in the order of the text."""
    spots = [
        spot
        for phrase, part in places_of(predication)
        if phrase is not None and _holds_amount(predication, phrase, part)
        for spot in _unwrapped(Spot(phrase, phrase, part))
    ]
    spots.sort(key=lambda spot: (_distance_from_verb(predication, spot), spot.start))
    return [spot for spot in spots if spot.whole is spots[0].whole or spot.is_occasion or not _is_picked_out(spot)]


def _is_picked_out(spot: Spot) -> bool:
    return is_single(spot.whole) and spot.whole.size is None and not is_measured(spot.whole.of)


def _holds_amount(predication: Predication, phrase: Phrase, part: Part | None) -> bool:
    if part is not None and (part.kind in ("shift", "share") or sense(part.word) == "per"):
        return False
    if part is not None and part.kind == "preposition" and phrase.amount and norm(phrase.amount.quantifier) == "any":
        return False
    if is_one_period(predication, part) or (phrase.amount and norm(phrase.amount.quantifier) == "enough"):
        return False
    has_counted_whole = number(phrase.of) is not None or (is_each(phrase) and bool(phrase.of and is_rest(phrase.of)))
    return has_counted_whole if is_each(phrase) and phrase.size is None else is_measured(phrase) or has_counted_whole


def _distance_from_verb(predication: Predication, spot: Spot) -> int:
    if spot.is_occasion or is_each(spot.whole):
        return 4
    if spot.part is None:
        return 1
    if spot.part.kind == "object":
        is_recipient = len(predication.objects) > 1 and spot.whole is predication.objects[0] and is_person(spot.whole)
        return 3 if is_recipient else 0
    return 2 if is_asked(spot.phrase) and not any(map(is_measured, predication.objects)) else 3


def _unwrapped(spot: Spot) -> list[Spot]:
    phrase, inner = spot.phrase, spot.phrase.of

    def within(new: Phrase, *cues: Cue, part: Part | None = spot.part) -> list[Spot]:
        return _unwrapped(Spot(new, spot.whole, part, spot.cues | set(cues)))

    if phrase.conjuncts and phrase.amount is None and not _is_party(phrase) and not is_in_two_units(phrase):
        return [each for member in map(_as_one, phrase.conjuncts) if is_measured(member) for each in within(member)]
    if inner is None or not is_measured(inner) or not (phrase.amount is None or is_all(phrase)):
        return [spot]
    if phrase.head is None:
        return within(inner)
    if is_attribute(phrase) and not is_definite(inner):
        scale = replace(phrase.head, sense="attribute") if noun(phrase) in ATTRIBUTES else inner.scale
        is_total = not MODIFIERS["total"].isdisjoint(modifiers(phrase) | {noun(phrase)})
        return within(replace(inner, scale=scale), "total") if is_total else within(replace(inner, scale=scale))
    return within(inner, part=Part("within", phrase=inner)) if is_definite(inner) else [spot]


def is_in_two_units(phrase: Phrase) -> bool:
    """ "4 feet 7 inches" is one measure."""
    members = phrase.conjuncts
    if len(members) < 2 or not all(has(each, "unit") and number(each) and not each.scale for each in members):
        return False
    dimensions = {each.head.traits for each in members if each.head}
    return len(dimensions) == 1 and len(set(map(noun, members))) == len(members) and not members[0].of


def _is_party(phrase: Phrase) -> bool:
    """ "Bo and his 3 friends" are one group, to be counted together."""
    members = phrase.conjuncts
    return all(map(is_person, members)) and any(has(each, "name", "pronoun") for each in members)


def _as_one(member: Phrase) -> Phrase:
    """In a list of counts, "a pear" is one pear."""
    if member.determiner is None or not is_indefinite(member) or is_measured(member) or is_attribute(member):
        return member
    return replace(member, amount=Amount(one(member.determiner)), determiner=None)


def is_one_period(predication: Predication, part: Part | None) -> bool:
    """ "8 hours in one day" is 8 hours a day."""
    count = number(part.phrase) if part is not None and norm(part.word) == "in" else None
    if part is None or count is None or count.value != 1 or predication.question or "past" in predication.cues:
        return False
    return is_time(part.phrase) and sum(map(has_number, predication.phrases)) > 1

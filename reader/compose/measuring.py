"""The kind of the amount at a spot, where its clause has a say in it."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import ATTRIBUTES, NOUNS, SCALES, Scale
from wordstep.lexicon.units import unit_of
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import counted, in_use, kind_of, last_kind, latest, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_asked,
    is_attribute,
    is_measured,
    is_named,
    is_person,
    is_plural,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot, is_in_two_units


def _scale(predication: Predication, phrase: Phrase) -> Scale | None:
    if phrase.scale is not None:
        return (ATTRIBUTES if phrase.scale.sense in ("attribute", "aspect") else SCALES).get(phrase.scale.lemma)
    degrees = [part.word for part in (*phrase.parts, *predication.parts) if part.kind == "degree" and part.word]
    return SCALES.get(degrees[0].lemma) if degrees and (phrase.head is None or has(phrase, "unit")) else None


def kind_at(draft: Draft, predication: Predication, spot: Spot) -> Kind:
    phrase = spot.phrase.conjuncts[-1] if is_in_two_units(spot.phrase) else spot.phrase
    scale = _scale(predication, spot.phrase)
    if spot.is_occasion and not (is_asked(phrase) and _trips(draft, phrase)):
        return _occasions(draft, predication, phrase)
    if _is_what_is_paid_for(predication, spot):
        return latest(draft, lambda kind: kind.dimension == "count") or Kind()
    if kind := _asked_kind(draft, predication, phrase, scale) or _named_kind(draft, predication, phrase, scale):
        return kind
    degrees = [part.word for part in (*phrase.parts, *predication.parts) if part.kind == "degree"]
    kind = kind_of(draft, replace(phrase, scale=phrase.scale or next(iter(degrees), None)), predication.lemma)
    if scale and scale.dimension == kind.dimension:
        return replace(kind, aspect=scale.aspect)
    return kind if predication.lemma in ("be", "measure") else replace(kind, aspect="")


def _is_what_is_paid_for(predication: Predication, spot: Spot) -> bool:
    """The 3 of "pays $2 for 3" are no dollars."""
    is_bare = spot.phrase.head is None and spot.phrase.of is None and number(spot.phrase) is not None
    is_for = spot.part is not None and norm(spot.part.word) == "for"
    return is_bare and is_for and any(has(each, "money") for each in predication.objects)


def _asked_kind(draft: Draft, predication: Predication, phrase: Phrase, scale: Scale | None) -> Kind | None:
    if not is_asked(phrase):
        return None
    if not has(phrase, "unit", "coin") and (unit := _unit_asked_in(predication)):
        return replace(unit_kind(unit), aspect=scale.aspect if scale else "")
    return _trips(draft, phrase)


def _named_kind(draft: Draft, predication: Predication, phrase: Phrase, scale: Scale | None) -> Kind | None:
    """The kind that a noun for an amount gives: "twice the age", "the number of guests rose by 6", "the capacity"."""
    if (named := _attribute_kind(draft, phrase)) is not None:
        return named
    subject = predication.subject
    if _is_age(predication, phrase):
        return in_use(draft, SCALES["old"])
    if not is_named(phrase) and subject is not None and noun(subject) in NOUNS["counting"] and subject.of is not None:
        return kind_of(draft, subject.of)
    if scale is None or phrase.head is not None or scale.dimension == "speed":
        return None
    if not scale.dimension:  # The capacity of things is in what each of them holds.
        return next((each.kind for _, each in draft.recent() if each.per), None)
    return in_use(draft, scale) if sense(phrase.scale) == "attribute" else None


def _unit_asked_in(predication: Predication) -> str:
    """ "In cents"."""
    inner = [part for phrase in predication.phrases for part in phrase.parts]
    asides = [part for aside in predication.asides for part in aside.parts]
    phrases = [part.phrase for part in (*predication.parts, *inner, *asides) if norm(part.word) == "in" and part.phrase]
    bare = [each for each in phrases if not (each.amount or each.determiner or each.modifiers)]
    return next((noun(each) for each in bare if has(each, "unit") and unit_of(noun(each))), "")


def _occasions(draft: Draft, predication: Predication, times: Phrase) -> Kind:
    """To take a lesson twice is to take two lessons."""
    things = {noun(each) for each in predication.phrases if each is not predication.subject and not is_measured(each)}
    kind = counted(draft, times)
    return replace(
        kind, sorts=kind.sorts | things - {""} - {noun(each) for each in predication.phrases if is_time(each)}
    )


def _attribute_kind(draft: Draft, phrase: Phrase) -> Kind | None:
    """ "Twice the age of Bo" is an age, and "half the size of the box" is in whatever the box is measured in."""
    named = phrase.of if phrase.head is None and phrase.of is not None else phrase
    is_what = norm(phrase.determiner) == "what" and noun(phrase) in ATTRIBUTES
    if not is_attribute(named) or not (is_what or (phrase.amount is not None and not is_asked(phrase))):
        return None
    if noun(named) not in ATTRIBUTES:
        is_money = any(noun(named) in NOUNS[name] for name in ("income", "savings", "outlay"))
        return in_use(draft, Scale("money")) if is_money else None
    scale = ATTRIBUTES[noun(named)]
    return in_use(draft, scale) if scale.dimension not in ("", "speed") else last_kind(draft)


def _trips(draft: Draft, phrase: Phrase) -> Kind | None:
    """What is done so many "at a time" is done in loads, rounds or trips."""
    goes = NOUNS["episodes"] | NOUNS["occasion"]
    unders = [under for _, each in draft.recent() for under in each.per if under.noun in goes]
    return replace(counted(draft, phrase), noun=unders[0].noun) if unders and noun(phrase) in goes else None


def _is_age(predication: Predication, phrase: Phrase) -> bool:
    """ "Bo is 11"."""
    subject, count = predication.subject, number(phrase)
    is_bare = count is not None and not count.percent and phrase.head is None and phrase.of is None
    is_someone = subject is not None and is_person(subject) and not is_plural(subject) and not is_measured(subject)
    is_all_said = [part.phrase for part in predication.parts] == [phrase] and predication.standard is None
    return predication.lemma == "be" and is_bare and is_someone and is_all_said and not phrase.scale

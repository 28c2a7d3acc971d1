"""Describes the amount at a spot: its kind, its event, its denominators, and how to say it."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.statements import Amount, Cue, Flow, Kind, Referent, Stated
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import ATTRIBUTES, NOUNS, SCALES, Scale
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import rate_unit, unit_of
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.events import Event, beside, cues_of, event_of, is_going_on
from wordstep.reader.compose.kinds import counted, in_use, kind_of, last_kind, latest, plain_kind, unit_kind
from wordstep.reader.compose.labelling import label_of
from wordstep.reader.compose.marks import deed, marks_of
from wordstep.reader.compose.phrases import (
    has,
    is_asked,
    is_attribute,
    is_definite,
    is_each,
    is_indefinite,
    is_measured,
    is_modified,
    is_named,
    is_person,
    is_plural,
    is_rest,
    is_single,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of, resolve
from wordstep.reader.compose.spots import Spot, is_in_two_units

_MODIFIER_CUES: tuple[Cue, ...] = ("total", "left", "start", "now", "equal", "extra", "full")


def describe(draft: Draft, predication: Predication, spot: Spot, is_theme: bool) -> Amount:
    kind = _kind(draft, predication, spot)
    marks = marks_of(draft, predication, spot.whole)
    event = event_of(draft, predication, spot.whole, kind, marks)
    if not (is_theme and _is_argument(spot, event)):
        event = beside(event, spot.part, kind, marks)
    if spot.part is None and event.effect == "holds" and is_going_on(predication):
        marks += (deed(predication.lemma),)
    per = _denominators(draft, spot, kind)
    cues = cues_of(predication, spot.phrase) | event.cues | spot.cues
    cues |= {"beside"} if predication.host is not None or not is_theme else set()
    cues |= {cue for cue in _MODIFIER_CUES if is_modified(spot.phrase, cue)}
    cues |= {"echo"} if _is_echo(spot.phrase) else set()
    typical = _single(draft, predication, spot, event, kind)
    if (
        per
        and typical
        and not (
            predication.subject and is_indefinite(predication.subject) and all(each.dimension == "time" for each in per)
        )
    ):
        typical = None
    amount = Amount(
        kind, label_of(draft, predication, spot, kind), predication.span, predication.rule or "amount", "told",
        draft.event, event.verb, event.effect, event.flow, event.mode, marks, per, typical, cues=cues,
    )  # fmt: skip
    return _predicated(draft, predication, spot, amount)


def _scale(predication: Predication, phrase: Phrase) -> Scale | None:
    if phrase.scale is not None:
        return (ATTRIBUTES if phrase.scale.sense in ("attribute", "aspect") else SCALES).get(phrase.scale.lemma)
    degrees = [part.word for part in (*phrase.parts, *predication.parts) if part.kind == "degree" and part.word]
    return SCALES.get(degrees[0].lemma) if degrees and (phrase.head is None or has(phrase, "unit")) else None


def _kind(draft: Draft, predication: Predication, spot: Spot) -> Kind:
    phrase = spot.phrase.conjuncts[-1] if is_in_two_units(spot.phrase) else spot.phrase
    scale = _scale(predication, spot.phrase)
    if is_asked(phrase) and not has(phrase, "unit", "coin") and (unit := _unit_asked_in(predication)):
        return replace(unit_kind(unit), aspect=scale.aspect if scale else "")
    if (named := _attribute_kind(draft, phrase)) is not None:
        return named
    subject = predication.subject
    if not is_named(phrase) and subject is not None and noun(subject) in NOUNS["counting"] and subject.of is not None:
        return kind_of(draft, subject.of)  # "The number of guests rose by 6."
    if is_asked(phrase) and (trips := _trips(draft, phrase)):
        return trips
    if spot.is_occasion:
        return _occasions(draft, predication, phrase)
    if scale and phrase.head is None and sense(phrase.scale) == "attribute" and scale.dimension not in ("", "speed"):
        return in_use(draft, scale)
    if (
        scale
        and phrase.head is None
        and not scale.dimension
        and (rates := [each for _, each in draft.recent() if each.per])
    ):
        return rates[0].kind  # The capacity of things is in what each of them holds.
    degrees = [part.word for part in (*phrase.parts, *predication.parts) if part.kind == "degree"]
    kind = kind_of(draft, replace(phrase, scale=phrase.scale or next(iter(degrees), None)), predication.lemma)
    if scale and scale.dimension == kind.dimension:
        return replace(kind, aspect=scale.aspect)
    return kind if predication.lemma in ("be", "measure") else replace(kind, aspect="")


def _is_argument(spot: Spot, event: Event) -> bool:
    """Whether the verb is said of this amount, and it does not only say for how long or for how much."""
    if spot.part is None or spot.part.kind == "object":
        return True
    return event.verb_class in ("rise", "fall") or norm(spot.part.word) == "by"


def _denominators(draft: Draft, spot: Spot, kind: Kind) -> tuple[Kind, ...]:
    per = [_denominator(draft, phrase, spot, kind) for phrase in spot.per]
    if rate := rate_unit(noun(spot.phrase)):
        per.append(unit_kind(rate[1].name))
    word = spot.phrase.scale
    is_speed = (
        word is not None and (ATTRIBUTES.get(word.lemma) or SCALES.get(word.lemma) or Scale()).dimension == "speed"
    )
    if is_speed and not per and (time := latest(draft, lambda each: each.dimension == "time")):
        per.append(unit_kind(time.unit))
    return tuple(per)


def _denominator(draft: Draft, phrase: Phrase, spot: Spot, own: Kind) -> Kind:
    """What "each" ranges over. With no noun, that is the last plural, other than the amount's own kind."""
    if spot.over is not None and spot.over.index is not None and phrase is spot.per[0]:
        return draft.amounts[spot.over.index].kind
    named = phrase.of if phrase.head is None and phrase.of is not None else phrase
    if named.head is not None and is_named(named):
        return _episode(draft, named) or thing_kind(draft, named)
    group = draft.resolved.get(phrase.span)
    if (counted_last := _counted_last(draft, own)) and not (group and "listed" in group.classes):
        return counted_last
    if group is not None and group.members and all("plural" not in each.classes for each in group.members):
        return _heads(draft, group)
    plurals = [each for each in reversed(draft.referents) if "plural" in each.classes and "unit" not in each.classes]
    plural = next((each.noun for each in plurals if each.noun not in ("", own.noun, *NOUNS["occasion"])), "")
    if known := latest(
        draft, lambda kind: kind.dimension == "count" and kind.noun != own.noun and plural in ("", kind.noun)
    ):
        return known
    return plain_kind(draft, plural)


def thing_kind(draft: Draft, phrase: Phrase) -> Kind:
    if has(phrase, "unit", "coin") or noun(phrase) in NOUNS["daily"]:
        kind = kind_of(draft, replace(phrase, amount=None))
        return replace(kind, sorts=frozenset()) if is_time(phrase) else kind
    kind = counted(draft, phrase)
    return replace(kind, sorts=kind.sorts - {"other"})


def _single(draft: Draft, predication: Predication, spot: Spot, event: Event, kind: Kind) -> Kind | None:
    """The one thing that the amount is said of, which may stand for any of its kind: "a box holds 6 eggs"."""
    is_priced = event.effect in ("price", "measures") or kind.dimension == "money"
    asides = [phrase for aside in predication.asides for phrase in aside.objects]
    is_stative = predication.lemma in ("be", "weigh", "measure")
    arguments = [] if is_stative else [predication.subject, *predication.objects, *asides]
    for phrase in sorted((*predication.phrases, *asides), key=lambda each: not is_time(each)):
        if is_single(phrase) and "past" in predication.cues and phrase not in arguments:
            continue  # "One plank was 6 feet long" tells of that plank alone.
        if phrase is not spot.whole and _may_be_typical(phrase, is_priced, predication.question):
            under = thing_kind(draft, phrase)
            if (under.noun, under.unit) != (kind.noun, kind.unit):
                return under
    return None


def _may_be_typical(phrase: Phrase, is_priced: bool, is_question: bool) -> bool:
    if has(phrase, "unit") and phrase.determiner is None and not is_single(phrase):
        return False
    if phrase.head is None or has(phrase, "name", "pronoun", "day") or is_each(phrase) or is_rest(phrase):
        return False
    if any(read_ordinal(word.norm) for word in phrase.modifiers):
        return False
    if is_single(phrase) or is_time(phrase):
        return is_single(phrase) or (is_indefinite(phrase) and not is_question)
    is_priced_thing = is_priced and not is_person(phrase) and not is_plural(phrase)
    return phrase.amount is None and (is_indefinite(phrase) or is_priced_thing)


def _predicated(draft: Draft, predication: Predication, spot: Spot, amount: Amount) -> Amount:
    """What is said of a counted subject is its sort: "7 were children", "8 were not red"."""
    said = {concept_of(draft, part.word.norm) for part in predication.parts if part.kind == "adjective" and part.word}
    if spot.part is None and predication.lemma == "be":
        referents = [resolve(draft, phrase) for phrase in predication.objects if not is_measured(phrase)]
        said = said.union(*(referent.concepts for referent in referents if referent))
        amount = replace(amount, marks=tuple(m for m in amount.marks if not frozenset() < m.referent.concepts <= said))
        if not predication.denied:
            return _sorted(amount, said) if said else amount
    is_condition = spot.part is None and predication.passive and amount.effect == "unknown" and not amount.marks
    is_told = not predication.question or any(amount.verb in each.kind.sorts for _, each in draft.recent())
    if is_condition and is_told and not predication.denied:  # "8 were torn"
        return replace(_sorted(amount, {amount.verb}), effect="holds")
    return _denied(amount, said) if predication.denied else amount


def _denied(amount: Amount, said: set[str]) -> Amount:
    things = {concept for slot, referent in amount.marks if slot != "agent" for concept in referent.concepts}
    denies = said or (things if amount.effect == "holds" else {amount.verb})
    marks = tuple(mark for mark in amount.marks if mark.slot == "agent")
    return replace(amount, denies=frozenset(denies), effect="holds", verb="be", flow=Flow(), marks=marks)


def _heads(draft: Draft, group: Referent) -> Kind:
    """Counts the people who are named as a group, for an amount to be shared among."""
    kind = Kind(group.key, singular="person", plural="people")
    count = draft.add(Amount(kind, labels.total(kind), group.span, "listed", event=draft.event, effect="none"))
    spans = tuple(member.span for member in group.members)
    draft.statements.append(Stated(count, Fraction(len(spans)), spans, "listed"))
    return kind


def _sorted(amount: Amount, said: set[str]) -> Amount:
    kind = replace(amount.kind, sorts=amount.kind.sorts | said, options=())
    return replace(amount, kind=kind, cues=amount.cues | {"sorted"})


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


def _episode(draft: Draft, phrase: Phrase) -> Kind | None:
    """ "Each session" is each of the times that something is done."""
    if noun(phrase) not in NOUNS["episodes"] or latest(draft, lambda kind: kind.noun == noun(phrase)):
        return None
    return latest(draft, lambda kind: kind.noun in NOUNS["occasion"])


def _attribute_kind(draft: Draft, phrase: Phrase) -> Kind | None:
    """ "Twice the age of Bo" is an age, and "half the size of the box" is in whatever the box is measured in."""
    named = phrase.of if phrase.head is None and phrase.of is not None else phrase
    if phrase.amount is None or is_asked(phrase) or not is_attribute(named):
        return None
    if noun(named) not in ATTRIBUTES:
        is_money = any(noun(named) in NOUNS[name] for name in ("income", "savings", "outlay"))
        return in_use(draft, Scale("money")) if is_money else None
    scale = ATTRIBUTES[noun(named)]
    return in_use(draft, scale) if scale.dimension not in ("", "speed") else last_kind(draft)


def _counted_last(draft: Draft, own: Kind) -> Kind | None:
    """The people or animals that were just counted, whom "each of them" goes through."""
    told = [each for _, each in draft.recent() if "weak" not in each.cues and each.event >= draft.event - 4]
    kinds = [each.kind for each in told if each.kind.noun not in ("", own.noun) and not each.per]
    return next((kind for kind in kinds if draft.lexicon.noun_classes(kind.noun) & {"person", "animal"}), None)


def _is_echo(phrase: Phrase) -> bool:
    count = number(phrase)
    return count is not None and count.value in (2, 3, 4, 5) and is_definite(phrase)


def _trips(draft: Draft, phrase: Phrase) -> Kind | None:
    """What is done so many "at a time" is done in loads, rounds or trips."""
    goes = NOUNS["episodes"] | NOUNS["occasion"]
    unders = [under for _, each in draft.recent() for under in each.per if under.noun in goes]
    return replace(counted(draft, phrase), noun=unders[0].noun) if unders and noun(phrase) in goes else None

"""The kinds that an amount is said per, and the one thing that it may be said of as typical."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.statements import Amount, Kind, Referent, Stated
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import ATTRIBUTES, NOUNS, SCALES, Scale
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.units import rate_unit
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.events import Event
from wordstep.reader.compose.kinds import counted, kind_of, latest, plain_kind, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    is_indefinite,
    is_named,
    is_person,
    is_plural,
    is_rest,
    is_single,
    is_time,
    norm,
    noun,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import sorts_of
from wordstep.reader.compose.spots import Spot


def denominators(draft: Draft, spot: Spot, kind: Kind) -> tuple[Kind, ...]:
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
    """What "each" ranges over."""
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
    last = _last_plural(draft, own)
    is_no_one = sense(phrase.head) == "everyone" and draft.lexicon.noun_classes(last.noun).isdisjoint(
        ("person", "animal")
    )
    return plain_kind(draft, "person") if is_no_one else replace(last, sorts=sorts_of(draft, named) or last.sorts)


def _last_plural(draft: Draft, own: Kind) -> Kind:
    """The things last spoken of, or all that were last listed, other than those that the amount counts."""
    listed = [kind for kind in draft.kinds[-1:] if kind.dimension == "count" and kind.plural and not kind.noun]
    if listed:
        return replace(listed[0], singular="item")
    plurals = [each for each in reversed(draft.referents) if "plural" in each.classes and "unit" not in each.classes]
    plural = next((each.noun for each in plurals if each.noun not in ("", own.noun, *NOUNS["occasion"])), "")
    known = latest(
        draft, lambda kind: kind.dimension == "count" and kind.noun != own.noun and plural in ("", kind.noun)
    )
    return known or plain_kind(draft, plural)


def thing_kind(draft: Draft, phrase: Phrase) -> Kind:
    if has(phrase, "unit", "coin") or noun(phrase) in NOUNS["daily"]:
        kind = kind_of(draft, replace(phrase, amount=None))
        return replace(kind, sorts=frozenset()) if is_time(phrase) else kind
    kind = counted(draft, phrase)
    return replace(kind, sorts=kind.sorts - {"other"})


def typical_of(draft: Draft, predication: Predication, spot: Spot, event: Event, kind: Kind) -> Kind | None:
    """The one thing that the amount is said of, which may stand for any of its kind: "a box holds 6 eggs"."""
    is_priced = event.effect in ("price", "measures") or kind.dimension == "money"
    subject = predication.subject
    if predication.link == "relative" and subject and is_plural(subject) and event.effect == "measures":
        is_one_kind = is_named(subject) and not subject.conjuncts  # "bits that are 4 feet long"
        return thing_kind(draft, subject) if is_one_kind else None
    asides = [phrase for aside in predication.asides for phrase in aside.objects]
    is_stative = predication.lemma in ("be", "weigh", "measure")
    arguments = [] if is_stative else [predication.subject, *predication.objects, *asides]
    purposes = _purposes(predication)
    for phrase in sorted(
        (*predication.phrases, *asides),
        key=lambda each: (not is_time(each), not _is_what_for(each, purposes, predication)),
    ):
        if is_single(phrase) and "past" in predication.cues and phrase not in (*arguments, *purposes):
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


def _heads(draft: Draft, group: Referent) -> Kind:
    """Counts the people who are named as a group, for an amount to be shared among."""
    kind = Kind(group.key, singular="person", plural="people")
    count = draft.add(Amount(kind, labels.total(kind), group.span, "listed", event=draft.event, effect="none"))
    spans = tuple(member.span for member in group.members)
    draft.statements.append(Stated(count, Fraction(len(spans)), spans, "listed"))
    return kind


def _episode(draft: Draft, phrase: Phrase) -> Kind | None:
    """ "Each session" is each of the times that something is done."""
    if noun(phrase) not in NOUNS["episodes"] or latest(draft, lambda kind: kind.noun == noun(phrase)):
        return None
    return latest(draft, lambda kind: kind.noun in NOUNS["occasion"])


def _counted_last(draft: Draft, own: Kind) -> Kind | None:
    """The people or animals that were just counted, whom "each of them" goes through."""
    told = [each for _, each in draft.recent() if "weak" not in each.cues and each.event >= draft.event - 4]
    kinds = [each.kind for each in told if each.kind.noun not in ("", own.noun) and not each.per]
    return next((kind for kind in kinds if draft.lexicon.noun_classes(kind.noun) & {"person", "animal"}), None)


def share_period(draft: Draft, amount: Amount) -> Amount:
    """In "Al eats 3 figs and Bo eats 5 a day", or "Al eats 3 a day and Bo eats 5", both are so many a day."""
    for index, other in draft.recent():
        if other.span[0] < draft.tokens[0].span[0] or not _is_fellow_habit(amount, other):
            break
        if amount.per and not other.per:
            draft.revise(index, per=amount.per, typical=None, label=replace(other.label, is_loose=True))
        elif other.per and not amount.per:
            return replace(amount, per=other.per, typical=None, label=replace(amount.label, is_loose=True))
        elif other.typical is not None and other.typical.dimension == "time" and not amount.unders:
            return replace(amount, typical=other.typical, label=replace(amount.label, is_loose=True))
    return amount


def _is_fellow_habit(one: Amount, other: Amount) -> bool:
    """Two doers do the same, and neither at a time of its own."""
    is_alike = (one.verb, one.kind.noun, one.kind.unit) == (other.verb, other.kind.noun, other.kind.unit)
    are_periods = all(under.dimension == "time" for under in one.per + other.per)
    doers = one.marked("agent"), other.marked("agent")
    is_undated = not (one.marked("time") or other.marked("time")) and "total" not in one.cues | other.cues
    return is_alike and are_periods and is_undated and all(doers) and doers[0] != doers[1] and other.status == "told"


def _is_what_for(phrase: Phrase, purposes: Sequence[Phrase | None], predication: Predication) -> bool:
    """In "a tailor needs 3 yards for a coat", the rule is for any coat. So is a price "for an adult"."""
    return phrase in purposes and (is_person(predication.subject) or is_person(phrase))


def _purposes(predication: Predication) -> list[Phrase]:
    phrases = [part.phrase for part in predication.parts if norm(part.word) == "for"]
    return [phrase for phrase in phrases if phrase and (is_indefinite(phrase) or is_single(phrase))]

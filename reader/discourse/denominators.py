"""What "each", "every" and "per" make an amount a rate of."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase
from wordstep.reader.discourse import amounts, predicates
from wordstep.reader.discourse.kinds import is_elliptical
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.discourse.teller import Teller
from wordstep.reader.grammar.features import has_trait, is_money, number_of, numeral_of


def set_denominators(teller: Teller, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> list[Fact]:
    counts: list[Fact] = []
    kinds = [fact.per] if fact.per else []
    for each in sorted(slot.per, key=lambda each: each.role == "subject"):
        phrase = each.phrase
        teller.spend("rate", each.word, phrase.determiner, phrase.head if has_trait(phrase, "pronoun") else None)
        if phrase.amount is not None and phrase.amount.number is not None:
            fact.per_count = phrase.amount.number
        if any(word.norm == "other" for word in phrase.modifiers) and has_trait(phrase, "time"):
            raise unsupported(phrase, '"every other"')
        groups = phrase.of if phrase.head is None or phrase.head.lemma == "one" else None
        if groups is not None and groups.amount is not None and groups.amount.number is not None:
            counts.append(amounts.definite_count(teller, groups, fact))
        if groups is not None and groups.conjuncts and not groups.amount:
            raise unsupported(phrase, '"each of" with a list')
        kinds.append(_each_kind(teller, phrase, slots, slot, fact, earlier))
        if each.role == "subject":
            fact.subject, fact.cues = None, fact.cues | {"each_subject"}
        elif each.role != "per":
            fact.cues |= {f"each_{each.role}"}
        if phrase.relative is not None and has_trait(phrase, "time") and phrase.relative.subject is None:
            raise unsupported(phrase, "a choice among the days")
        if phrase.relative is not None:
            fact.tags += tuple(predicates.relative_tags(teller, phrase))
    packed = (
        slot.phrase.head is not None
        and numeral_of(slot.phrase.of) is not None
        and "subject_each" not in slot.cues
        and not has_trait(slot.phrase, "unit")
    )  # "6 boxes of 4 eggs each"
    if (
        "each" in slot.cues
        and not packed
        and not (
            fact.subject is not None
            and fact.subject.members
            and not _other_amounts(teller, slots, slot)
            and not any(other.is_counted for other in slots.with_role("subject"))
        )
    ):
        kinds.append(_floating_each(teller, slots, slot, fact, earlier))
    if len(kinds) > 2:
        raise unsupported(slot.phrase, "three rates in one")
    fact.per, fact.outer = [*kinds, None, None][:2]
    return counts


def _other_amounts(teller: Teller, slots: Slots, slot: Slot) -> list[Slot]:
    return [
        other
        for other in slots.slots
        if other is not slot
        and other.role in ("object", "to", "place", "for", "with", "aim")
        and (other.is_counted or number_of(other.phrase) == "plural")
        and not is_money(other.phrase)
    ]


def _each_kind(teller: Teller, phrase: Phrase, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> Kind:
    if phrase.head is not None and phrase.head.sense == "everyone":
        return Kind("person", singular="person", plural="people")
    if phrase.of is not None and has_trait(phrase.of, "pronoun") and teller.referents.party(phrase.of).members:
        return Kind("person", singular="person", plural="people")
    if phrase.head is not None and phrase.head.lemma == "time" and not phrase.modifiers:
        return Kind("time", singular="time", plural="times")
    if not is_elliptical(phrase):
        kind = teller.kinds.kind(replace(phrase, amount=None))
        assert kind is not None
        return kind
    people = [kind for kind in teller.kinds.seen if "person" in teller.lexicon.noun_classes(kind.head)]
    listed = (
        {told.kind.head for told in teller.told if told.is_stated and told.span == teller.told[-1].span}
        if teller.told
        else set()
    )
    if phrase.of is not None and len(listed) > 1 and listed <= {kind.head for kind in people}:
        return Kind("person", singular="person", plural="people")  # "each of them", after children and parents
    if (
        people
        and fact.action in ("get", "pay", "take", "consume", "buy")
        and any(each.role == "subject" and each.phrase is phrase for each in slot.per)
    ):
        return people[-1]  # Only people get or pay things.
    last = next((told for told in reversed(teller.told) if told.is_stated), None)
    inside = any(each.role == "place" and each.phrase is phrase for each in slot.per) and "partitive" in fact.cues
    if (
        inside
        and last is not None
        and last.kind == fact.kind
        and "container" in teller.lexicon.noun_classes(last.kind.head)
    ):
        things = [kind for kind in teller.kinds.seen if kind.dimension == "count" and kind.head != last.kind.head]
        if things:
            fact.kind = things[-1]  # "filled 9 jars with pickles, and put 4 in each"
            return last.kind
    beside = [
        teller.kinds.kind(other.phrase)
        for other in _other_amounts(teller, slots, slot)
        if not is_elliptical(other.phrase)
    ]
    counted = [
        told.kind
        for told in teller.told[-6:]
        if told.is_stated and told.per is None and told.sentence >= teller.sentence - 1
    ]
    for kind in (*reversed(beside), *reversed(counted), *reversed(teller.kinds.seen)):
        if (
            kind is not None
            and kind.dimension == "count"
            and (kind.head, kind.dimension) != (fact.kind.head, fact.kind.dimension)
        ):
            return kind
    if fact.action == "cost" and teller.ahead is not None and (kind := teller.kinds.kind(teller.ahead)) is not None:
        return kind  # "What do 6 cards cost if each is $2?"
    if teller.referents.persons or fact.action in ("get", "pay"):
        return Kind("person", singular="person", plural="people")
    raise refuse("unresolved_reference", 'Nothing in the text says what "each" is one of. Add the noun.', phrase.span)


def _floating_each(teller: Teller, slots: Slots, slot: Slot, fact: Fact, earlier: list[Fact]) -> Kind:
    """ "4 mugs for $12 each", "the boys have 3 each"."""
    subjects = [s for s in slots.with_role("subject") if s is not slot and number_of(s.phrase) != "singular"]
    others = _other_amounts(teller, slots, slot)
    before = [other for other in others if other.phrase.span[0] < slot.phrase.span[0] or other.role == "to"]
    objects = [other for other in slots.with_role("object") if other is not slot]
    candidates = subjects if "subject_each" in slot.cues else before[-1:] or objects or others[:1] or subjects
    candidates = candidates or [
        other
        for other in slots.with_role("subject")
        if other is not slot and (other.is_counted or has_trait(other.phrase, "group", "name"))
    ]
    if not candidates:
        return _each_kind(teller, Phrase(slot.phrase.span), slots, slot, fact, earlier)
    chosen = candidates[0]
    if chosen.role == "subject":
        fact.subject, fact.cues = None, fact.cues | {"each_subject"}
    fact.tags = tuple(tag for tag in fact.tags if tag.role != "for" or chosen.role != "object")
    if is_elliptical(chosen.phrase) and chosen.role == "subject":
        return _each_kind(teller, chosen.phrase, slots, slot, fact, earlier)
    if chosen.phrase.conjuncts and any(has_trait(member, "name", "pronoun") for member in chosen.phrase.conjuncts):
        return Kind("person", singular="person", plural="people")
    kind = teller.kinds.kind(chosen.phrase)
    if kind is None:
        raise refuse("unresolved_reference", 'Nothing says what "each" is one of. Add the noun.', chosen.phrase.span)
    return kind

"""Wordings that spread an amount over groups or times: "each", "the same number in", "twice a week", "9 to a bag"."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase
from wordstep.reader.discourse.attributes import is_attribute
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.grammar.features import (
    has_trait,
    is_money,
    number_of,
)

_SAME_MEASURES = {
    "age",
    "height",
    "weight",
    "distance",
    "time",
    "cost",
    "value",
    "width",
    "area",
    "perimeter",
    "score",
    "thing",
    "way",
    "dose",
    "route",
    "order",
    "share",
    "portion",
    "pay",
    "salary",
    "wage",
    "total",
}


def find_equal_amounts(found: Slots) -> None:
    """ "with the same number in each box" says only that the groups are alike."""
    for slot in found.slots:
        words = [word for word in slot.phrase.modifiers if word.norm in ("same", "equal", "identical")]
        head = slot.phrase.head
        if not words or not (
            head is None
            or head.lemma in ("number", "amount", "quantity", "size", "length", "price", "distance", "time", "pay")
        ):
            if head is not None and words and words[0].norm == "same" and head.lemma not in _SAME_MEASURES:
                found.equal_words += words  # "the same bag", "at the same rate"
            continue
        eaches = [other for other in found.slots if other.is_each and (other.role != "time" or not other.phrase.amount)]
        eaches = (
            eaches[:1] if len({other.phrase.head and other.phrase.head.lemma for other in eaches}) == 1 else eaches
        )  # The second is the question's.
        if not (
            eaches
            or "each" in found.cues
            or slot.role == "with"
            or any(other.role == "to" and other.is_counted for other in found.slots)
        ):
            return
        found.equal_words += words
        found.cues = found.cues - {"each", "subject_each"} | {"equally"}
        found.spent += [word for other in eaches for word in (other.word, other.phrase.determiner) if word]
        for other in eaches:
            inner = other.phrase.of
            other.phrase = inner if inner is not None and inner.amount else replace(other.phrase, determiner=None)
            other.role = "to" if other.role == "per" else other.role
        if slot.role != "object" or slot.phrase.of is None:
            found.slots.remove(slot)
        else:
            slot.phrase = replace(slot.phrase.of, determiner=replace(words[0], norm="the", sense="definite"))
        return


def find_frequency(found: Slots) -> None:
    """ "runs 3 miles twice a week" is 3 miles each time; with no other amount, the times are what is counted."""
    times = [
        s
        for s in found.slots
        if s.role in ("time", "object")
        and s.is_counted
        and s.phrase.head is not None
        and s.phrase.head.lemma == "time"
        and s.phrase.head.sense == "plural"
    ]
    if len(times) != 1:
        return
    others = [s for s in found.slots if s is not times[0] and s.is_counted and s.role != "subject" and not s.is_each]
    doing = [s for s in others if s.role == "object"] or [
        s for s in others if s.role == "time" and (s.phrase.span[0] < times[0].phrase.span[0] or _is_a_spell(s))
    ]
    doing = doing or [s for s in found.with_role("object") if s.is_single]
    asked = times[0].phrase.amount is not None and times[0].phrase.amount.asked
    if doing and doing[0].phrase.amount is not None and doing[0].phrase.amount.asked:
        times[0].role = "time"
        return
    if doing and not asked:
        assert times[0].phrase.head is not None
        times[0].role = "time"
        doing[0].per.append(Slot("per", Phrase(times[0].phrase.span, replace(times[0].phrase.head, sense="singular"))))
        return
    for other in found.with_role("object"):
        other.role = "about"
    times[0].role = "object"


def each_after_with(parts: list[Part]) -> list[Part]:
    """ "4 trays, each with 6 buns" is "4 trays with 6 buns each"."""
    for place, (part, after) in enumerate(pairwise(parts)):
        alone = (
            part.kind == "apposition"
            and part.phrase is not None
            and part.phrase.head is None
            and part.phrase.amount is None
        )
        each = part.phrase.determiner if alone and part.phrase else part.word
        if (
            each is not None
            and each.norm == "each"
            and after.word is not None
            and after.word.norm == "with"
            and not (place and parts[place - 1].word)
        ):
            return [*parts[:place], after, Part("adverb", each), *parts[place + 2 :]]
    return parts


def find_one_of_each(found: Slots, predication: Predication) -> None:
    """ "a" means "each" in "5 packs with 8 in a pack" and in "they come 9 to a bag"."""
    for before, slot in pairwise(found.slots):
        head, opening = slot.phrase.head, slot.phrase.determiner
        one = slot.is_single or (
            opening is not None
            and opening.norm == "the"
            and slot.role == "to"
            and before.role == "with"
            and number_of(slot.phrase) != "plural"
        )
        if not (one and slot.word and head and opening and before.is_counted) or slot.phrase.modifiers:
            continue
        counted = any(
            other.phrase.head and other.phrase.head.lemma == head.lemma and number_of(other.phrase) == "plural"
            for other in found.slots
        )
        packed = (
            slot.word.norm == "to"
            and not found.activities
            and predication.verb.lemma in ("come", "sell", "pack", "be", "sit", "fit")
            and (predication.verb.lemma != "sell" or has_trait(slot.phrase, "container"))
        )
        if counted or packed or (before.role == "with" and before.phrase.head is None and slot.role == "place"):
            slot.phrase, slot.role = replace(slot.phrase, determiner=replace(opening, sense="each")), "place"
            subjects = found.with_role("subject")
            if predication.verb.lemma == "come" and before.phrase.head is None and subjects:
                before.phrase = replace(
                    before.phrase, head=subjects[0].phrase.head, modifiers=subjects[0].phrase.modifiers
                )
                found.slots.remove(subjects[0])
                predication.verb = replace(predication.verb, lemma="be")
                return


def assign_denominators(found: Slots) -> None:
    """Give each "per hour" or "in each box" to the amount just before it, or failing that the one after."""
    amounts = [
        s for s in found.slots if s.is_counted or (s.is_single and s.role == "object" and not is_attribute(s.phrase))
    ]
    amounts.sort(
        key=lambda slot: (
            slot.role != "subject",
            slot.role == "object" or slot.phrase.span[0] > (found.with_role("object") or [slot])[0].phrase.span[0],
        )
    )
    for slot in [slot for slot in found.slots if slot.is_each]:
        if slot.phrase.head is not None and slot.phrase.head.sense == "everyone" and slot.role == "for":
            continue
        name = slot.phrase.head.lemma if slot.phrase.head else None
        before = [
            other
            for other in amounts
            if other.phrase.span[0] < slot.phrase.span[0]
            and not (name and other.phrase.head and other.phrase.head.lemma == name)
        ]
        asked = [other for other in amounts if other.phrase.amount and other.phrase.amount.asked]
        objects = [other for other in amounts if other.role == "object"]
        if slot.word is not None and slot.word.norm == "/" and not before:
            raise unsupported(slot.word, 'this "/"')
        if slot.role == "subject" or not before:
            owners = objects or amounts[:1]
        elif before[-1].role == "apposition" or (
            slot.role == "per" and before[-1].role == "place" and before[-1].phrase.head is None
        ):
            owners = before[-1:]
        elif asked and before[-1].role == "subject":
            owners = asked
        else:
            owners = [before[-1]]
            if (
                before[-1].role not in ("object", "subject", "with", "time")
                and not is_money(before[-1].phrase)
                and not has_trait(before[-1].phrase, "unit")
            ):
                owners = objects or owners  # "gave 3 pens to 4 pupils each day"
        for owner in owners:
            owner.per.append(slot)
        if owners:
            found.slots.remove(slot)
    for slot, after in pairwise(amounts):
        if (
            "each" in slot.cues
            and after.role == "for"
            and is_money(after.phrase)
            and not is_money(slot.phrase)
            and "each" not in after.cues
        ):
            slot.cues.discard("each")  # "4 tires, each for $60"
            after.cues.add("each")
    if "subject_each" in found.cues:
        for slot in [s for s in amounts if s.role == "object"] or [s for s in amounts if s.role != "subject"][:1]:
            slot.cues |= {"each", "subject_each"}


def _is_a_spell(slot: Slot) -> bool:
    """ "4 times a week for 2 hours" tells how long each time lasts; "for 2 weeks" does not."""
    head = slot.phrase.head
    return slot.word is not None and slot.word.norm == "for" and head is not None and head.lemma in ("minute", "hour")

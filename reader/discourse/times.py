"""The time that an age is told at: "in 4 years", "3 years ago", "next year"."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.syntax import Number
from wordstep.reader.discourse.kinds import unit_kind
from wordstep.reader.discourse.slots import Slot, Slots, unsupported
from wordstep.reader.grammar.features import has_trait

if TYPE_CHECKING:
    from wordstep.reader.discourse.predications import Predication
    from wordstep.reader.discourse.teller import Teller


def is_about_age(predication: Predication, slots: Slots) -> bool:
    scales = [slot.phrase.scale.lemma for slot in slots.slots if slot.phrase.scale is not None]
    named = any(
        slot.phrase.of is not None and slot.phrase.of.head is not None and slot.phrase.of.head.lemma == "age"
        for slot in slots.slots
    )
    bare = [
        s
        for s in slots.with_role("object")
        if s.phrase.head is None and s.phrase.of is None and s.phrase.amount and s.phrase.amount.number
    ]
    named = named or (bool(bare) and any(has_trait(s.phrase, "name") for s in slots.with_role("subject")))
    return predication.verb.lemma in ("be", "do") and (named or bool({"old", "young", "age"} & set(scales)))


def take_shift(teller: Teller, slots: Slots, frame: Fact) -> Fact | None:
    """Remove the slot that moves the clause to another time, and give it as a fact."""
    for slot in slots.slots:
        if slot.role in ("ago", "hence", "time", "after", "before") and has_trait(slot.phrase, "time"):
            slots.slots.remove(slot)
            teller.spend("time", slot.word)
            if slot.phrase.determiner is not None and slot.phrase.determiner.norm == "this":
                return None
            return _shift(teller, slot, frame)
    return None


def _shift(teller: Teller, slot: Slot, frame: Fact) -> Fact:
    phrase = slot.phrase
    words = {word.norm: word for word in phrase.modifiers}
    number = phrase.amount.number if phrase.amount and not phrase.amount.hedge else None
    if phrase.head is None or not has_trait(phrase, "unit") or (number is None and not words.keys() & {"next", "last"}):
        raise unsupported(phrase, "this time")
    back = slot.role in ("ago", "before") or "last" in words
    shift = Fact(
        unit_kind(phrase.head.lemma),
        Value("number", phrase.span, number),
        "be",
        "have",
        None,
        (),
        frame.span,
        frame.sentence,
    )
    shift.role = "ago" if back else "hence"
    if number is None:
        shift.value, shift.formula = Value("number", phrase.span, Number(Fraction(1), phrase.span)), "number/1"
    return shift

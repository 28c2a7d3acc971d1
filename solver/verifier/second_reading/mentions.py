"""Finds the phrases of a clause that give or ask an amount, and what each one counts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase
from wordstep.lexicon.units import rate_unit
from wordstep.solver.verifier.second_reading.kinds import OCCASION, UNNAMED, Kind
from wordstep.solver.verifier.second_reading.scenes import Scene, Slot, head_of, is_counted
from wordstep.solver.verifier.second_reading.words import listed, measured_by

_DIMENSIONS = frozenset(
    {"length", "area", "volume", "mass", "time", "money", "temperature", "angle", "data", "energy", "power"}
)


class Mention(NamedTuple):
    slot: Slot
    phrase: Phrase
    outer: Phrase | None = None  # "bags" for "5 limes" in "3 bags of 5 limes", or for "5-pound" in "5-pound bags"
    role: str = ""  # content, size, whole, or empty


def kind_of(phrase: Phrase) -> Kind:
    head = phrase.head
    if head is None or head.norm in listed("stand_ins") or head.lemma in listed("counting", "rest", "sizes"):
        return kind_of(phrase.of) if phrase.of else UNNAMED
    if head.norm == "times":
        return OCCASION
    if head.lemma in listed("money"):
        return Kind("", "money")
    stuff = head_of(phrase.of) if phrase.of and not is_counted(phrase.of) and kind_of(phrase.of) != UNNAMED else ""
    if speed := rate_unit(head.lemma):
        return Kind(speed[0].name, speed[0].dimension)
    dimensions = head.traits & _DIMENSIONS if "unit" in head.traits else ()
    return Kind(head.lemma, min(dimensions, default=""), stuff)


def is_each(phrase: Phrase) -> bool:
    word = phrase.determiner or phrase.head
    return bool(word and word.norm in ("each", "every", "everyone", "everybody"))


def is_single(phrase: Phrase) -> bool:
    """ "A pen" or "one pen"."""
    if phrase.amount:
        return bool(phrase.amount.number and phrase.amount.number.value == 1 and not phrase.amount.degree)
    return bool(phrase.head and phrase.determiner and phrase.determiner.sense == "indefinite")


def is_rest(phrase: Phrase) -> bool:
    words = listed("rest").intersection(word.norm for word in (*phrase.modifiers, phrase.head) if word)
    is_several = not phrase.head or phrase.head.sense == "plural" or phrase.head.lemma == "half"
    return bool(words - {"other"} or (words and (phrase.amount or (phrase.determiner and is_several))))


def is_a_company(phrase: Phrase) -> bool:
    """ "A class of 45" and "a family of 4" count people."""
    return bool(phrase.head and phrase.head.norm in listed("companies") and phrase.of and is_counted(phrase.of))


def is_priced_together(slot: Slot, scene: Scene) -> bool:
    """The bare number of "limes are $2 for 3" and "eggs cost $3 per dozen" counts the subject."""
    head = scene.subject.head if scene.subject and not scene.subject.amount else None
    is_a_price = scene.verb in ("be", "cost") and any(
        kind_of(each).dimension == "money" for each in scene.phrases("object")
    )
    is_bare = slot.key in ("for", "per") and is_counted(slot.phrase) and kind_of(slot.phrase) == UNNAMED
    return bool(head and head.sense == "plural" and is_a_price and is_bare)


def mentions_of(scene: Scene) -> list[Mention]:
    return [mention for slot in scene.slots for mention in _mentions(slot, slot.phrase, scene)]


def _mentions(slot: Slot, phrase: Phrase, scene: Scene) -> Iterator[Mention]:
    if phrase.conjuncts and not phrase.amount:
        for conjunct in _sharing_noun(phrase.conjuncts):
            yield from _mentions(slot, conjunct, scene)
        return
    if _gives_amount(slot, phrase, scene) and not _is_only_a_name(slot, phrase, scene):
        yield Mention(slot, phrase)
    if phrase.size and phrase.size.amount:
        yield Mention(slot, phrase.size, phrase, "size")
    if phrase.owner and is_counted(phrase.owner):
        yield from _mentions(slot._replace(key="of"), phrase.owner, scene)
    if phrase.of and is_counted(phrase.of):
        role = "whole" if phrase.head is None or (is_each(phrase) and not phrase.determiner) else "content"
        for inner in _mentions(slot, phrase.of, scene):
            if inner.outer or not _is_their_whole(inner.phrase, phrase):
                yield inner if inner.outer else inner._replace(outer=phrase, role=role)


def _is_one_more(slot: Slot, scene: Scene) -> bool:
    """ "Another flew off" counts one, and "another weighs 5 kg" does not."""
    return slot.key == "object" or (slot.key == "subject" and not any(map(is_counted, scene.phrases("object"))))


def _is_only_a_name(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    """ "From another" names a place, and "a $5 fee" has one amount."""
    if (
        is_recap(phrase)
        or (is_one(phrase) and slot.key == "apposition")
        or _names_what_is_measured(slot, phrase, scene)
    ):
        return True
    return _is_another(phrase) and not phrase.head and not _is_one_more(slot, scene)


def _is_another(phrase: Phrase) -> bool:
    return bool(phrase.amount and phrase.amount.degree and phrase.amount.degree.norm == "another" and is_one(phrase))


def _names_what_is_measured(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    """ "One weighs 5 kg", "another part is 3 acres", "the other is 4 feet"."""
    objects = [each for each in scene.phrases("object", "asked") if is_counted(each)]
    if slot.key != "subject" or not objects or scene.act not in ("have", "cost"):
        return False
    if scene.verb == "be" and not all(kind_of(each).dimension for each in objects):
        return False
    is_the_other = not phrase.amount and bool(phrase.head and phrase.head.norm == "other")
    return (
        is_the_other
        or _is_another(phrase)
        or (
            is_one(phrase)
            and not (phrase.head and phrase.head.lemma != "length" and scene.verb != "be")
            and not kind_of(phrase).dimension
        )
    )


def is_recap(phrase: Phrase) -> bool:
    """ "The three of them" and "all three" name those already told."""
    is_definite = phrase.determiner and phrase.determiner.norm in ("the", "these", "those", "all")
    is_bare = not (phrase.head or phrase.modifiers or (phrase.of and kind_of(phrase.of).noun))
    return bool(is_definite and is_bare and phrase.amount and phrase.amount.number and phrase.amount.number.value < 6)


def is_one(phrase: Phrase) -> bool:
    return bool(phrase.amount and phrase.amount.number and phrase.amount.number.value == 1)


def _sharing_noun(conjuncts: tuple[Phrase, ...]) -> list[Phrase]:
    """ "6, 9 and 12 points" gives the last noun to all."""
    last = conjuncts[-1]
    return [
        replace(each, head=last.head, of=last.of)
        if each.amount and not (each.head or each.of)
        else _as_sort_of(_under_first(each, conjuncts[0]), last)
        for each in conjuncts
    ]


def _as_sort_of(phrase: Phrase, last: Phrase) -> Phrase:
    """ "2 ham and 6 cheese pizzas" are all pizzas, and "4 clamps and 7 other tools" all tools."""
    head, told = phrase.head, phrase.amount.number if phrase.amount else None
    if (
        not (head and told and last.head and last.amount)
        or phrase.of
        or kind_of(phrase).dimension
        or head.lemma == last.head.lemma
    ):
        return phrase
    is_other = last.amount.degree and last.amount.degree.norm == "other"
    is_a_modifier = head.sense != "plural" and told.value > 1 and last.modifiers and last.head.sense == "plural"
    return replace(phrase, head=last.head, modifiers=(*phrase.modifiers, head)) if is_other or is_a_modifier else phrase


def _under_first(phrase: Phrase, first: Phrase) -> Phrase:
    """ "4 crates of limes and 7 of kiwis" are all crates."""
    is_bare = phrase.amount and not phrase.head and phrase.of and phrase.of.head and not phrase.of.determiner
    return replace(phrase, head=first.head) if is_bare and first.of and kind_of(phrase).noun else phrase


def _gives_amount(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    if phrase.amount:
        return _is_an_amount(phrase.amount, slot, scene)
    if is_each(phrase):
        return False
    if head_of(phrase) in listed("counting"):
        return bool(scene.standards and not scene.has_amount) or _is_the_same_again(slot, phrase, scene)
    return _is_told_rest(slot, phrase, scene) if is_rest(phrase) else _implies_one(slot, phrase, scene)


def _is_an_amount(amount: Amount, slot: Slot, scene: Scene) -> bool:
    if amount.degree and amount.degree.sense == "as" and not (amount.factor or amount.asked):
        is_as_before = (
            not scene.standards and "question" not in scene.flags and any(word.norm == "just" for word in scene.adverbs)
        )
        return is_as_before or (bool(scene.standards) and not any(map(_is_open_ended, scene.standards)))
    is_all = bool(amount.quantifier and amount.quantifier.sense == "all" and not amount.number)
    return not is_all or (slot.key == "object" and scene.act in ("give", "sell", "consume", "pay"))


def _is_told_rest(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    is_anybody = head_of(phrase).startswith("other") and not phrase.determiner and slot.key != "subject"
    is_counted_inside = phrase.of and is_counted(phrase.of)
    return not (is_anybody or slot.sense == "source" or is_counted_inside or "question" in scene.flags)


def _implies_one(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    if slot.sense == "per" or slot.key in ("a", "an") or not is_single(phrase):
        return False
    if measured_by(head_of(phrase)) or head_of(phrase) == "one" or (phrase.of and head_of(phrase) == "population"):
        return False
    if _describes_an_occasion(phrase, scene):
        return False
    is_among_counts = bool(slot.phrase.conjuncts) and is_counted(slot.phrase)
    return bool(kind_of(phrase).dimension) or is_among_counts or (slot.key in ("object", "for") and scene.verb != "be")


def _describes_an_occasion(phrase: Phrase, scene: Scene) -> bool:
    """ "It was a sunny day" and "she had a busy week" measure nothing, as "it was a full hour" does."""
    is_described = any(word.norm not in listed("idle", "exactly") for word in phrase.modifiers)
    return is_described and kind_of(phrase).dimension == "time" and scene.verb in ("be", "have")


def _is_the_same_again(slot: Slot, phrase: Phrase, scene: Scene) -> bool:
    """ "Bo ate the same number", but not "each got the same number"."""
    subject = scene.subject
    is_one_agent = subject and subject.head and subject.head.sense != "plural" and head_of(subject) != "they"
    is_spread = (
        "each" in scene.flags
        or any(word.norm.endswith("ly") for word in scene.adverbs)
        or any(is_each(other.phrase) for each in scene.root.family() for other in each.slots)
    )
    is_same = slot.key == "object" and any(word.norm == "same" for word in phrase.modifiers)
    return bool(
        is_same
        and is_one_agent
        and not is_spread
        and not scene.has_amount
        and scene.act != "share"
        and "plan" not in scene.root.flags | scene.flags
        and scene.root.verb not in listed("meant")
    )


def _is_open_ended(standard: Scene) -> bool:
    """ "As many as possible", "as many as she can"."""
    return standard.verb in ("can", "could") or "able" in standard.flags or not (standard.slots or standard.adverbs)


def _is_their_whole(inner: Phrase, outer: Phrase) -> bool:
    """In "45 pages of a 120-page book" there is no book to each page."""
    return not inner.amount and inner.size is not None and head_of(inner.size) == head_of(outer)

"""Words that narrow a set: "8 are red", "7 were children", "the pens that work"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Party, Tag, Value
from wordstep.frames.syntax import Phrase
from wordstep.reader.discourse import amounts, telling
from wordstep.reader.discourse.kinds import CUE_MODIFIERS
from wordstep.reader.discourse.predications import Predication, has_amount, predication_of
from wordstep.reader.discourse.slots import Slots, unsupported
from wordstep.reader.discourse.sorting import slots_of
from wordstep.reader.grammar.features import has_trait, is_definite, number_of

if TYPE_CHECKING:
    from wordstep.reader.discourse.teller import Teller


def part_of_a_whole(teller: Teller, predication: Predication, slots: Slots, frame: Fact) -> list[Fact] | None:
    """ "8 of the balloons are red" counts the red balloons, as a part of the balloons."""
    subjects, objects = slots.with_role("subject"), slots.with_role("object")
    if (
        not subjects
        or not subjects[0].is_counted
        or any(slot.is_counted or is_definite(slot.phrase) for slot in objects)
    ):
        return None
    subject = subjects[0].phrase
    if (
        not (slots.adjectives or objects)
        or subject.conjuncts
        or any(slot.is_counted or slot.is_each for slot in slots.slots[1:])
    ):
        return None
    whole = teller.kinds.kind(subject)
    if whole is None:
        return None
    words = [word.norm for word in slots.adjectives if CUE_MODIFIERS.get(word.norm) != ""]
    if not words and not objects:
        frame.cues |= (
            {"left", "unused"}
            if predication.question and any(word.norm == "spare" for word in slots.adjectives)
            else set()
        )
        slots.adjectives = []  # "are available" says only that they are there.
        return None
    kind = teller.kinds.narrowed(whole, words)
    if objects:
        named = teller.kinds.kind(objects[0].phrase, whole)
        if named is None or has_trait(objects[0].phrase, "pronoun"):
            return None
        kind = replace(named, modifiers=named.modifiers | kind.modifiers) if named.head == whole.head else named
    tags = tuple(tag for tag in frame.tags if tag.role != "object")
    fact = frame.but(kind=kind, whole=whole, subject=None, tags=tags, cues=frame.cues | subjects[0].cues, partners=[])
    if subject.relative is not None:
        raise unsupported(subject, "a part of a part")
    amounts.read_value(teller, predication, slots, subject, fact)
    if fact.value.form == "rest" and not objects and subject.of is None:  # "36 red cookies, and the rest are pink"
        fact.kind = teller.kinds.narrowed(whole, [word.norm for word in slots.adjectives], contrasting=True)
    return [fact]


def restrict(teller: Teller, phrase: Phrase, fact: Fact) -> None:
    """A relative clause with no amount narrows the kind ("that are red"), or is a circumstance ("that she picked")."""
    relative = phrase.relative or (phrase.of.relative if phrase.of else None)
    if relative is None or relative.verb is None:
        return
    adjectives = [part.word.norm for part in relative.parts if part.kind == "adjective" and part.word]
    if relative.verb.lemma == "be" and len(adjectives) == len(relative.parts) > 0 and relative.negation is None:
        fact.kind = teller.kinds.narrowed(fact.kind, adjectives)
    elif relative.verb.lemma in ("be", "have", "remain") and any(
        part.word and part.word.sense == "left" for part in relative.parts
    ):
        fact.cues |= {"left"}
    else:
        fact.tags += tuple(relative_tags(teller, replace(phrase, relative=relative)))


def relative_tags(teller: Teller, phrase: Phrase) -> list[Tag]:
    relative = phrase.relative
    if relative is None or relative.verb is None:
        return []
    clause = predication_of(relative)
    if has_amount(clause):
        if clause.subject is None:
            clause.subject = replace(phrase, relative=None, parts=(), amount=None)
        teller.inner += telling.tell(teller, clause)
        return []
    slots = slots_of(clause)
    teller.spend("relative", *clause.cues, *slots.spent)
    verb = f"not {clause.verb.lemma}" if clause.negation else clause.verb.lemma
    tags = [] if verb in ("be", "have") else [Tag("about", Party(verb, verb, traits=frozenset({"verb"})), "")]
    for slot in slots.slots:
        if slot.role != "subject":
            party = teller.referents.party(slot.phrase)
            tags.append(
                Tag(
                    slot.role if verb == "be" else "about",
                    party,
                    f"{slot.word.norm} {party.text}" if slot.word and verb == "be" else "",
                )
            )
    return tags


def mentions_in_circumstances(teller: Teller, slots: Slots, frame: Fact, facts: list[Fact]) -> list[Fact]:
    """ "made a pie with the apples" does something to the apples; "into boxes" says that there are boxes."""
    mentions = []
    for slot in slots.slots:
        phrase = slot.phrase
        if (
            slot.is_counted
            or slot.is_single
            or slot.is_each
            or slot.role in ("object", "unit", "time")
            or (number_of(phrase) == "singular" and not has_trait(phrase, "mass"))
        ):
            continue
        if (
            has_trait(phrase, "name")
            or (has_trait(phrase, "pronoun") and slot.role != "with")
            or (kind := teller.kinds.kind(phrase)) is None
        ):
            continue
        if any(fact.value.span == phrase.span for fact in facts):
            continue
        teller.kinds.seen.append(kind)
        uses = (slot.role in ("with", "from", "object_of") and is_definite(phrase)) or has_trait(phrase, "pronoun")
        if (
            uses
            and not any(fact.is_stated or fact.value.form == "asked" for fact in facts)
            and frame.action not in ("act", "have", "travel")
            and not has_trait(phrase, "person")
        ):
            cues = frame.cues | {"mention", "definite"}
            mentions.append(
                frame.but(
                    kind=kind, value=Value("vague", phrase.span), action="", cues=cues, partners=[], role=slot.role
                )
            )
    return mentions

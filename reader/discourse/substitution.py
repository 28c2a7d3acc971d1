"""Puts what follows "than" in the place that it stands for: the doer, the kind, the time or another circumstance."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party, Tag
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.numbers import read_ordinal
from wordstep.reader.discourse.referents import as_name
from wordstep.reader.discourse.slots import Slots, unsupported
from wordstep.reader.grammar.features import has_trait

if TYPE_CHECKING:
    from wordstep.reader.discourse.teller import Teller

# A standard's circumstance takes the place of one in a like role: "after lunch than before lunch".
_LIKE_ROLES = ({"before", "after"}, {"place", "by"})


def substitute(teller: Teller, slots: Slots, base: Fact, fact: Fact) -> None:
    teller.spend("standard", *slots.spent)
    if slots.doubt is not None:
        raise unsupported(slots.doubt, "this comparison")
    if slots.cues & {"start", "earlier"} and not slots.with_role("before"):
        base.cues = base.cues - {"now", "end", "left"} | {"start"}
        if (
            fact.is_state
            and fact.tense == "past"
            and not fact.cues & {"now", "end", "left", "later"}
            and slots.with_role("object", "subject")
            and "start" in slots.cues
            and base.subject is not None
            and any(has_trait(slot.phrase, "name") for slot in slots.slots)
        ):
            fact.cues |= {"start"}  # "more than Gwen at first" is about them both.
    elif slots.with_role("before") and fact.is_state and "now" in fact.cues:
        base.cues = base.cues - {"now"} | {"start"}
    elif slots.cues & {"now", "end", "left", "later"}:
        base.cues -= {"start", "earlier"}
        base.tags = tuple(tag for tag in base.tags if tag.role != "before")
    base.cues |= slots.cues & {"now", "total", "left"}
    tags = [Tag("activity", Party(word.lemma, word.norm), f"to {word.lemma}") for word in slots.activities]
    for word in slots.adjectives:
        base.kind = teller.kinds.narrowed(fact.kind, [word.norm], contrasting=True)
    for slot in slots.slots:
        names = (
            fact.subject is not None
            and "name" in fact.subject.traits
            and not fact.tag("time")
            and slot.role in ("object", "subject", "time")
            and slot.word is None
        )
        phrase = as_name(slot.phrase) if names else slot.phrase
        slot.role = "object" if phrase is not slot.phrase else slot.role
        if slot.is_counted:
            raise unsupported(phrase, "a comparison with another amount")
        if phrase.head is not None and phrase.head.norm == "there":
            continue
        if slot.role == "place" and has_trait(phrase, "pronoun") and len(slots.slots) > 1:
            continue  # "than the shed beside it"
        if slot.is_each:
            teller.spend("rate", slot.word, phrase.determiner)
            base.per = teller.kinds.kind(phrase) or base.per
            continue
        role = slot.role if slot.role not in ("object", "subject") else _role_replaced(teller, phrase, fact, slot.role)
        if role == "kind":
            base.kind = _other_kind(teller, phrase, fact)
        elif role == "per":
            base.per = teller.kinds.kind(phrase, fact.per)
        elif role == "subject":
            base.subject = teller.referents.party(phrase, None if slot.role == "subject" else fact.subject)
        else:
            party = teller.referents.party(phrase, fact.subject)
            role = "for" if role == "place" and fact.action == "pay" and fact.tag("for") else role
            if role == "place" and (time := fact.tag("time")) is not None and time.head == party.head:
                role = "time"  # "on the first day than on the third"
            tags.append(Tag(role, party, f"{slot.word.norm} {party.text}" if slot.word else party.text))
    if (
        not tags
        and slots.cues & {"later", "earlier"}
        and (moment := next((tag for tag in fact.tags if tag.role in ("before", "after")), None))
    ):
        side = "after" if "later" in slots.cues else "before"  # "before lunch than after"
        tags.append(Tag(side, moment.party, f"{side} {moment.party.text}"))
    replaced = {tag.role for tag in tags}
    for family in _LIKE_ROLES:
        if replaced & family and not replaced & family & {tag.role for tag in base.tags}:
            replaced |= family
    if "time" in replaced and "now" not in slots.cues:
        base.cues -= {"now"}
    base.tags = (*(tag for tag in base.tags if tag.role not in replaced), *tags)


def _other_kind(teller: Teller, phrase: Phrase, fact: Fact) -> Kind:
    other = teller.kinds.kind(phrase, fact.kind)
    kind = fact.kind
    assert other is not None
    if kind.unit and not other.unit:  # "more cups of flour than sugar"
        unit = kind.plural.partition(" of ")[0]
        return replace(
            kind,
            head=other.head,
            modifiers=other.modifiers,
            singular=f"{kind.unit} of {other.singular}",
            plural=f"{unit} of {other.singular}",
        )
    counted = any(f.is_stated and f.per is None and f.kind.head == other.head for f in teller.told)
    if kind.content is not None and other.content is None and other.head != kind.head and not counted:
        return replace(
            kind,
            content=other,
            singular=f"{kind.head} of {other.plural}",
            plural=f"{kind.plural.partition(' of ')[0]} of {other.plural}",
        )
    return replace(other, dimension=kind.dimension) if kind.dimension == "any" else other


def _role_replaced(teller: Teller, phrase: Phrase, fact: Fact, role: str) -> str:
    """Which of the fact's slots "than Ravi", "than plums" or "than yesterday" stands for."""
    head = (phrase.conjuncts[0] if phrase.conjuncts else phrase).head
    if (has_trait(phrase, "time") and fact.kind.dimension != "time") or has_trait(phrase, "day"):
        return "time"
    if "each_subject" in fact.cues:
        return "per"
    if head is None and phrase.modifiers and read_ordinal(phrase.modifiers[-1].norm):
        numbered = [tag.role for tag in fact.tags if any(word.startswith("#") for word in tag.party.modifiers)]
        if numbered:
            return numbered[0]  # "in the second box than the first"
    for tag in fact.tags:
        if head is not None and tag.party.head == head.lemma and not (fact.subject and fact.subject.head == head.lemma):
            return tag.role
    individual = head is not None and bool(head.traits & {"name", "pronoun"})
    determined = any(one.determiner is not None or one.owner is not None for one in (phrase, *phrase.conjuncts[:1]))
    if (
        head is not None
        and not (individual or determined)
        and role == "object"
        and any(
            f.is_stated and not f.role and f.kind.head == head.lemma and f.verb == fact.verb and f.subject
            for f in teller.told
        )
    ):
        return "kind"
    if fact.subject is None:
        if (
            "theme" in fact.cues
            and fact.tag("object")
            and any(
                t.party.head == (head and head.lemma)
                for f in teller.told
                for t in f.tags
                if t.role in ("object", "aim")
            )
        ):
            return "object"
        place = next((tag.role for tag in fact.tags if tag.role == "place"), None)
        return (
            place if place and (individual or (determined and head is not None and head.sense != "plural")) else "kind"
        )
    if role == "subject" or individual or (head is not None and head.lemma == fact.subject.head):
        return "subject"
    aimed = next((tag.role for tag in fact.tags if tag.role in ("for", "aim")), None)
    if (
        aimed
        and fact.action != "cost"
        and not has_trait(phrase, "person")
        and (
            not fact.kind.head
            or any(
                t.party.head == (head and head.lemma) for f in teller.told for t in f.tags if t.role in ("for", "aim")
            )
        )
    ):
        return aimed
    if fact.kind.aspect or not fact.kind.head:
        if "person" not in fact.subject.traits or has_trait(phrase, "person", "animal"):
            return "subject"
        return fact.tags[0].role if fact.tags else "subject"
    if head is not None and head.lemma == fact.kind.head:
        return "kind"
    plural_subject = "plural" in fact.subject.traits and has_trait(phrase, "person", "animal")
    return (
        "subject"
        if plural_subject or (determined and (head is None or head.sense != "plural" or "person" in head.traits))
        else "kind"
    )

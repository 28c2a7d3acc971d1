"""How a fact is said in the steps, and what it is measured in."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.graph import Label, Measure
from wordstep.frames.schemas.meanings import Meanings
from wordstep.lexicon.units import unit_of

_ADJECTIVES = {"length": "long", "width": "wide", "height": "tall", "depth": "deep", "thickness": "thick", "age": "old"}
_TAILS = {"start": "at first", "left": "left", "total": "in all"}


def measure_of(kind: Kind, per: Kind | None) -> Measure:
    return Measure(kind.unit or kind.head, kind.dimension, (per.unit or per.head or "thing") if per else "")


def unit_label(kind: Kind, name: str) -> Kind:
    unit = unit_of(name)
    if unit is None:
        return kind
    stuff = kind.plural.partition(" of ")[2] or (kind.singular if kind.head and not kind.unit else "")
    tail = f" of {stuff}" if stuff else ""
    return replace(kind, unit=name, dimension=unit.dimension, singular=name + tail, plural=unit.plural + tail)


def label_of(lexicon: Meanings, fact: Fact, kind: Kind, tail: str = "") -> Label:
    subject = fact.subject.text if fact.subject else ""
    plural = fact.subject is None or "plural" in fact.subject.traits or fact.subject.head in ("i", "you")
    words = [tag.text for tag in fact.tags]
    if fact.per is not None and (not subject or "each_subject" in fact.cues) and not fact.per.unit:
        subject, plural = f"each {fact.per.singular}", False
        words = [word for word in words if fact.per.head not in word]
    elif fact.per is not None:
        words.insert(0, f"{'per' if fact.per.unit else 'for each'} {fact.per.singular}")
    if fact.outer is not None:
        words.insert(0, f"per {fact.outer.singular}")
    if fact.verb == "be" and kind.aspect in _ADJECTIVES:
        words.insert(0, _ADJECTIVES[kind.aspect])
    elif fact.verb == "be" and kind.aspect and subject:
        subject, plural = f"the {kind.aspect} of {subject}", False
    cue = tail or next((said for cue, said in _TAILS.items() if cue in fact.cues), "")
    words = [cue, *words] if cue == "left" else [*words, cue]
    if fact.role not in ("", "subject") and "aside" in fact.cues:
        return Label("there", "are", kind.singular, kind.plural)
    if not subject and (fact.is_state or fact.role == "subject" or not fact.verb):
        return Label(
            "there",
            "were" if fact.tense == "past" else "are",
            kind.singular,
            kind.plural,
            " ".join(filter(None, words if fact.is_state else ())),
        )
    verb = _verb(lexicon, fact, plural, passive=not subject and "theme" not in fact.cues)
    return Label(subject, verb, kind.singular, kind.plural, " ".join(filter(None, words)))


def _verb(lexicon: Meanings, fact: Fact, plural: bool, passive: bool) -> str:
    lemma, _, particle = (fact.verb or "have").partition(" ")
    past = fact.tense == "past"
    if lemma == "be" and "each_subject" in fact.cues:
        lemma = "have"
    if passive:
        words = ["were" if past else "are", "not" * fact.negated, lexicon.inflect(lemma, "participle")]
    elif lemma == "be":
        words = [("were" if plural else "was") if past else "are" if plural else "is"]
    elif fact.negated:
        words = ["did not" if past else "do not" if plural else "does not", lemma]
    elif fact.mode in ("need", "wish") and fact.action not in ("need", "want"):
        helper = "need" if fact.mode == "need" else "want"
        words = [lexicon.inflect(helper, "past" if past else "base" if plural else "s"), "to", lemma]
    elif fact.mode == "able" or fact.tense == "future":
        words = ["can" if fact.mode == "able" else "will", lemma]
    else:
        words = [lexicon.inflect(lemma, "past" if past else "base" if plural else "s")]
    return " ".join(filter(None, [*words, particle]))

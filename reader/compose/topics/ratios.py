"""A ratio that is asked for, or told in the course of a longer story."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Label, Ratio
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.story_words import GENERAL
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, kind_of
from wordstep.reader.compose.phrases import POINTED, as_object, is_all, is_attribute, is_definite, is_plural, is_what, noun
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics.story_figures import figures_of

_PARTS = Kind(dimension="number", singular="part", plural="parts")


def terms_of(phrase: Phrase) -> list[Number]:
    """Those of "2:3", or the one of a plain number."""
    return [term for term in (phrase.amount.number, phrase.amount.factor) if term] if phrase.amount else []


def ratio(draft: Draft, predication: Predication) -> bool:
    named = next((phrase for phrase in predication.phrases if noun(phrase) == "ratio"), None)
    if named is None or named.head is None:
        return False
    figures = [figure for figure in figures_of(predication) if not figure.is_asked]
    terms = [term for figure in figures for term in terms_of(figure.phrase)]
    is_asked = predication.link == "command" and predication.lemma in GENERAL["writing"]
    is_asked = is_asked or any(map(is_what, predication.phrases))
    if is_asked and len(terms) > 1 and predication.lemma != "divide":
        kinds = [kind_of(draft, f.phrase) if f.phrase.head else NUMBER for f in figures for _ in terms_of(f.phrase)]
        return _ask(
            draft,
            predication,
            [draft.state(draft.operand(k, t.span, "ratio"), t) for k, t in zip(kinds, terms, strict=True)],
        )
    if len(named.conjuncts) < 2 or len(terms) != (0 if is_asked else len(named.conjuncts)):
        return False
    sides = [index for member in named.conjuncts for index in _side(draft, predication, named.head, member)[:1]]
    if len(sides) != len(named.conjuncts):
        return True
    draft.set_apart(sides[0], sides[1])
    if is_asked:
        return _ask(draft, predication, sides)
    one = draft.operand(NUMBER, predication.span, "ratio")
    draft.revise(one, label=Label("one part", "is", "", ""))
    for side, term in zip(sides, terms, strict=True):
        parts = draft.state(draft.operand(_PARTS, predication.span, "ratio"), term)
        draft.revise(parts, label=labels.parts_of(draft.amounts[side].kind))
        draft.equate("product", "formula", "ratio", side, (parts, one), predication.span)
    return True


def _side(draft: Draft, predication: Predication, head: Word, member: Phrase) -> list[int]:
    things = member.of if is_all(member) and member.of is not None else member
    setting = predication.but(parts=[], question=False, asides=[], cues=frozenset())
    is_sorted = any("sorted" in amount.cues for _, amount in draft.recent())
    if is_sorted and is_plural(things) and not is_definite(things) and not things.modifiers and things is member:
        if all(amount.kind.noun != noun(things) for _, amount in draft.recent()):  # "12 of them are boys"
            those = Phrase(member.span, amount=POINTED)
            return tell(draft, setting.with_verb("be").but(subject=those, parts=[as_object(things)], group=()))
    named = things if is_attribute(things) else Phrase(member.span, replace(head, lemma="number"), of=things)
    plain = about(named, setting)
    return tell(draft, plain) if plain else []


def _ask(draft: Draft, predication: Predication, sides: list[int]) -> bool:
    """The terms are set in the smallest of their units."""
    kinds = [draft.amounts[side].kind for side in sides]
    if len({kind.unit for kind in kinds}) > 1 and all(kind.unit for kind in kinds):
        unit = min(kinds, key=lambda kind: conversion(kind.unit, kinds[0].unit) or 1)
        sides = [
            draft.equate(
                "same", "identity", "ratio", draft.operand(unit, predication.span, "ratio"), (side,), predication.span
            )
            for side in sides
        ]
    draft.form = Ratio(tuple(sides))
    draft.ask(sides[0], predication.span)
    return True

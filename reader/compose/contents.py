"""All that a clause holds, however deep, found in one walk."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordstep.frames.syntax import Part, Phrase, Word


class Contents(NamedTuple):
    phrases: Sequence[Phrase]  # each before those that lie in it
    parts: Sequence[Part]
    words: frozenset[str]  # both as written and as lemmas


def contents_of(outer: Iterable[Phrase], own_parts: Sequence[Part], verbs: Iterable[Word | None]) -> Contents:
    phrases: list[Phrase] = []
    for phrase in outer:
        _gather(phrase, phrases)
    parts, words = list(own_parts), list(verbs)
    for phrase in phrases:
        parts += phrase.parts
        words += (phrase.head, phrase.determiner, phrase.conjunction, *phrase.modifiers)
        if (amount := phrase.amount) is not None:
            words += (amount.quantifier, amount.hedge, amount.degree)
    for part in parts:
        words.append(part.word)
    forms: list[str] = []
    for word in filter(None, words):
        forms += (word.norm, word.lemma)
        if " " in word.norm and "name" in word.traits:
            forms.append(word.norm.split()[0])  # the "angle" of "angle B"
    return Contents(phrases, parts, frozenset(forms))


def _gather(phrase: Phrase, phrases: list[Phrase]) -> None:
    phrases.append(phrase)
    for inner in (phrase.owner, phrase.size, *phrase.conjuncts, phrase.of):
        if inner is not None:
            _gather(inner, phrases)
    for part in phrase.parts:
        if part.phrase is not None:
            _gather(part.phrase, phrases)

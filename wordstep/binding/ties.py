"""What one reading of a sentence ties each of its numbers to, from the reader's phrases."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from wordstep.frames.syntax import Clause, Number, Phrase, Sentence, Word
from wordstep.lexicon.closed import closed_classes

_LENGTH = ("length",)
_MEASURED_BY_ADJECTIVE = {
    "long": ("length", "time"),
    "tall": _LENGTH,
    "high": _LENGTH,
    "wide": _LENGTH,
    "deep": _LENGTH,
    "thick": _LENGTH,
    "old": ("time",),
}
_MEASURED_BY_VERB = {"weigh": ("mass",), "cost": ("money",), "last": ("time",)}


class Tie(NamedTuple):
    number: Number
    things: tuple[Phrase, ...] = ()
    unit: Word | None = None
    dimensions: tuple[str, ...] = ()
    alternatives: tuple[Number, ...] = ()  # "7 shells or 8 stones"
    hedged: bool = False
    other_family: bool = False


def ties_of(reading: Sentence) -> Iterator[Tie]:
    for phrase, parent, clause in phrases_of(reading):
        amount = phrase.amount
        if amount is None:
            continue
        if amount.factor:
            yield Tie(amount.factor, other_family=True)
        if amount.number:
            unit = phrase.head if phrase.head and "unit" in phrase.head.traits else None
            dimensions = _dimensions(phrase, clause)
            things = _things(phrase, parent, clause.subject if dimensions and unit else None, bool(unit))
            part_of_whole = phrase.head is None and any(not is_pronoun(thing) for thing in _members(phrase.of))
            other = bool(amount.number.percent or amount.degree or amount.quantifier or part_of_whole)
            hedged = amount.hedge is not None or _is_hedged(clause)
            yield Tie(amount.number, things, unit, dimensions, _alternatives(parent), hedged, other)


def phrases_of(reading: Sentence) -> Iterator[tuple[Phrase, Phrase | None, Clause]]:
    """Every phrase, with the phrase and the clause that hold it."""
    for clause in reading:
        for phrase in filter(None, (clause.subject, *(part.phrase for part in (*clause.fronted, *clause.parts)))):
            yield from _within(phrase, None, clause)


def _within(phrase: Phrase, parent: Phrase | None, clause: Clause) -> Iterator[tuple[Phrase, Phrase | None, Clause]]:
    yield phrase, parent, clause
    inner = (phrase.owner, phrase.size, *phrase.conjuncts, phrase.of, *(part.phrase for part in phrase.parts))
    for each in filter(None, inner):
        yield from _within(each, phrase, clause)
    if phrase.relative:
        yield from phrases_of((phrase.relative,))


def is_pronoun(phrase: Phrase) -> bool:
    """Also "those" and "old ones", which need an antecedent just as much."""
    if phrase.head is None:
        return phrase.determiner is not None and phrase.amount is None and not phrase.conjuncts
    return "pronoun" in phrase.head.traits or phrase.head.lemma == "one"


def _members(phrase: Phrase | None) -> tuple[Phrase, ...]:
    """The things that a phrase names: "bags of shells" names two, and so does "shells and stones"."""
    if phrase is None:
        return ()
    own = (phrase,) if phrase.head or is_pronoun(phrase) else ()
    return (*own, *(member for inner in (*phrase.conjuncts, phrase.of) for member in _members(inner)))


def _things(phrase: Phrase, parent: Phrase | None, measured: Phrase | None, has_unit: bool) -> tuple[Phrase, ...]:
    things = _members(phrase.of) if has_unit else _members(phrase)
    if has_unit and parent is not None and parent.size is phrase:  # "a 5-pound bag"
        things += (parent,)
    elif parent is not None and phrase in parent.conjuncts:
        # The number may reach over a bare noun further down its list: "3 liters of milk and juice".
        for later in parent.conjuncts[parent.conjuncts.index(phrase) + 1 :]:
            if later.amount or later.determiner or later.owner or (later.head and "name" in later.head.traits):
                break
            things += _members(later)
    return things + _members(measured)


def _dimensions(phrase: Phrase, clause: Clause) -> tuple[str, ...]:
    """What "is 3 meters long" or "weighs 3 pounds" measures of the subject; nothing in any other wording."""
    for part, after in zip(clause.parts, (*clause.parts[1:], None), strict=False):
        if part.kind == "object" and part.phrase is phrase and clause.verb is not None:
            if clause.verb.lemma == "be" and after is not None and after.word is not None:
                return _MEASURED_BY_ADJECTIVE.get(after.word.norm, ())
            return () if phrase.of else _MEASURED_BY_VERB.get(clause.verb.lemma, ())
    return ()


def _is_hedged(clause: Clause) -> bool:
    """A hedge may stand apart from its number: "has 7 shells at most"."""
    adverbs = [part.word for part in (*clause.fronted, *clause.parts) if part.kind == "adverb" and part.word]
    return any("HEDGE" in closed_classes(adverb.norm) for adverb in adverbs)


def _alternatives(parent: Phrase | None) -> tuple[Number, ...]:
    if parent is None or parent.conjunction is None or parent.conjunction.norm != "or":
        return ()
    return tuple(member.amount.number for member in parent.conjuncts if member.amount and member.amount.number)

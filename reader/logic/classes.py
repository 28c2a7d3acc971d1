"""Reads a clause about classes or an individual as a claim."""

from __future__ import annotations

from typing import Literal, NamedTuple

from wordstep.frames.logic import ANYTHING, Formula, Member, Quantified, SetClaim
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.syntax import Word
from wordstep.frames.terms import head_index
from wordstep.lexicon.logic_words import COPULAS, PREPOSITIONS
from wordstep.reader.logic.slots import Slots, span_of, text_of
from wordstep.reader.logic.statements import About, Both, Does, Kind, Not, Says, What, Words

PERSON = "person"
"""The class of "everyone" and "nobody"."""

_PERSONAL = frozenset({"everyone", "everybody", "anyone", "anybody", "someone", "somebody", "nobody"})
_NONE = frozenset({"no", "none", "nothing", "nobody"})
_EVERY = frozenset({"all", "every", "each", "everything", "everyone", "everybody", "if", "only"})
_ANY = frozenset({"any", "anything", "anyone", "anybody"})
_ONE_MEMBER = frozenset({"every", "each", "a", "an", "one"})


class SetMeaning(NamedTuple):
    claim: SetClaim
    generic: bool = False  # "an X is Y": the claim says "some", and may mean "all"
    every_not: bool = False
    personal: bool = False  # it uses PERSON without naming it


def read_about(clause: About, slots: Slots) -> SetMeaning:
    item, plural = clause.item, verb_is_plural(clause.said.verb, slots)
    if item.article is not None and item.article.norm != "the":
        raise _no_agreement(item.words)
    if item.article is None and (plural or (plural is None and slots.is_plural(item.words))):
        raise _no_agreement(item.words)
    if clause.said.verb.norm not in COPULAS:
        slots.check_subject_of_verb(item.words)
    individual = slots.item(item, "individual", bool(plural))
    return SetMeaning(Member(individual, _formula(clause.said.what, slots)))


def read_says(clause: Says, slots: Slots, inverted: bool) -> SetMeaning:
    words = {word.norm for word in clause.determiner}
    if inverted:
        _check_boundary(clause)
    personal = clause.kind is None and clause.restriction is None and bool(words & _PERSONAL or "one" in words)
    subject = Formula("term", PERSON) if personal else _subject(clause, words, slots)
    predicate = _formula(clause.said.what, slots)
    quantifier: Literal["all", "some"] = "some"
    if "there" not in words and (not words or words & _EVERY or (words & _ANY and not inverted)):
        quantifier = "all"
    if "only" in words:
        subject, predicate = predicate, subject
    claim = Quantified(quantifier, subject, predicate, negated=bool(words & _NONE or "not" in words))
    every_not = bool(words & _EVERY - {"if", "only"}) and not claim.negated and isinstance(clause.said.what, Not)
    return SetMeaning(claim, words in ({"a"}, {"an"}), every_not, personal)


def _subject(clause: Says, words: set[str], slots: Slots) -> Formula:
    parts = []
    if (kind := clause.kind) is not None:
        plural_verb = verb_is_plural(clause.said.verb, slots)
        partitive = "of" in words
        singular = not partitive and (bool(words & _ONE_MEMBER) or (plural_verb is False and "all" not in words))
        if not words and (plural_verb is False or (plural_verb is None and not slots.is_plural(kind.words))):
            raise _no_agreement(kind.words)
        if not words and kind.words[0].norm in PREPOSITIONS:
            raise _no_agreement(kind.words)
        if clause.said.verb.norm not in COPULAS and clause.restriction is None:
            _check_before_verb(kind.words, plural_verb, singular, slots)
        if text_of(kind.words).lower() not in ("thing", "things"):
            parts.append(Formula("term", slots.kind(kind, singular, partitive)))
    if clause.restriction is not None:
        parts.append(_formula(clause.restriction, slots))
    return parts[0] if len(parts) == 1 else Formula("and", parts=tuple(parts))


def _check_before_verb(words: Words, plural_verb: bool | None, singular: bool, slots: Slots) -> None:
    """Only agreement tells "police dogs | bark" from "police | dogs bark"."""
    norms = [word.norm for word in words]
    head = head_index(norms)
    if text_of(words) == "a":  # "a pet" is no clause, though "A pet" could be.
        raise _no_agreement(words)
    if plural_verb is not None and len(norms[head]) > 1 and slots.is_plural(words) != plural_verb:
        same_in_both = slots.is_plural(words) and slots.lexicon.singular(norms[head]) == norms[head]
        if not same_in_both:
            raise _no_agreement(words)
    if not singular and plural_verb is False and slots.is_plural(words):
        raise _no_agreement(words)
    # A plural noun ends its phrase, unless a preposition or a possessive mark carries the phrase on.
    for n, word in enumerate(words[:-1]):
        goes_on = norms[n + 1] in PREPOSITIONS or norms[n + 1] in ("'", "'s")
        if not goes_on and word.norm.endswith("s") and slots.is_plural((word,)):
            raise _no_agreement(words)


def _check_boundary(clause: Says) -> None:
    what = clause.said.what
    while not isinstance(what, Kind | Does | Not | None):
        what = what.parts[0]
    if not isinstance(what, Kind) or what.article or clause.kind is None:
        return
    if len(clause.kind.words) > 1 or len(what.words) > 1:
        words = (*clause.kind.words, *what.words)
        message = (
            f'I cannot tell where the first class ends in "{text_of(words)}".'
            ' Ask it with a word between them, as in "Is every X a Y?"'
        )
        raise refuse("ambiguous", message, span_of(words))


def _formula(what: What | None, slots: Slots) -> Formula:
    if what is None:
        return ANYTHING
    if isinstance(what, Kind):
        return Formula("term", slots.kind(what, singular=what.article))
    if isinstance(what, Does):
        return Formula("term", slots.action(what))
    if isinstance(what, Not):
        return Formula("not", parts=(_formula(what.part, slots),))
    return Formula("and" if isinstance(what, Both) else "or", parts=tuple(_formula(p, slots) for p in what.parts))


def verb_is_plural(verb: Word, slots: Slots) -> bool | None:
    """None when the verb does not show it."""
    if verb.norm in ("are", "were", "do", "have"):
        return True
    if verb.norm in ("is", "was", "does", "has"):
        return False
    if verb.norm in ("can", "did", "had"):
        return None
    forms = {analysis.form for analysis in slots.lexicon.analyses(verb.norm) if analysis.pos == "verb"}
    if "past" in forms or (verb.norm.endswith("ed") and not forms):
        return None
    return "base" in forms if forms else not verb.norm.endswith("s")


def _no_agreement(words: Words) -> RefusalError:
    return refuse("unexpected_word", f'"{text_of(words)}" does not agree with its verb.', span_of(words))

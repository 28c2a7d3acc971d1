"""Nouns with their modifiers: "red baseball cards", "old ones", "square feet"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.rules import Family, Marked

RULES = Family()

MAX_MODIFIERS = 8
"""Real noun phrases stop at four or five; a longer run is a list of words, not a sentence."""

Modifiers = tuple[Word, ...]


def spelled_as(word: Word) -> Modifiers:
    """A modifier is known by its spelling, whatever its part of speech, so that its readings merge."""
    return (Word(word.span, word.text, word.norm, word.norm),)


@RULES.rule("Adjective -> ADJECTIVE|ORDINAL|SUPERLATIVE|EXTRA", good=["red", "third", "tallest"])
def adjective(word: Word) -> Modifiers | None:
    return None if word.norm == "left" else spelled_as(word)


RULES.rule("Adjective -> COMPARATIVE|remaining|total|combined|leftover|next|whole|average|such", good=["longer"])(
    spelled_as
)
RULES.rule("Modifier -> only|earlier|later|very|still|down|above|away", mark=4, good=["only", "down"])(spelled_as)
RULES.rule("Modifier -> thank you", good=["thank you"])(lambda *words: spelled_as(fuse(*words)))
RULES.rule("Modifier -> percent", good=["percent"])(spelled_as)


@RULES.rule("Adjective -> VERB", mark=2, good=["stuffed", "trading"], bad=["eats"])
def participle(verb: Word) -> Modifiers | Marked | None:
    if verb.sense == "base":  # "a bake sale"
        return Marked(spelled_as(verb), 2)
    describes = verb.sense in ("participle", "ing") and verb.norm not in ("left", "including")
    return spelled_as(verb) if describes else None


@RULES.rule(
    "Adjective -> very|really|most|least|more|less|MANNER ADJECTIVE", mark=2, good=["very big", "most expensive"]
)
@RULES.rule("Adjective -> equally|evenly|fully|completely ADJECTIVE", mark=2, good=["equally sized"])
@RULES.rule("Adjective -> much|even|far|slightly COMPARATIVE", mark=3, good=["much smaller"], bad=["much small"])
def graded_adjective(degree: Word, word: Word) -> Modifiers:
    return spelled_as(fuse(degree, word))


@RULES.rule("Adjective -> equally|evenly|MANNER VERB", mark=3, good=["freshly baked"], bad=["freshly bakes"])
def graded_participle(manner: Word, verb: Word) -> Modifiers | None:
    return graded_adjective(manner, verb) if verb.sense == "participle" and manner.norm.endswith("ly") else None


@RULES.rule("Adjective -> ORDINAL SUPERLATIVE", mark=1, good=["second tallest"])
def ranked_superlative(rank: Word, most: Word) -> Modifiers:
    return *spelled_as(rank), *spelled_as(most)


@RULES.rule("Adjective -> ADJECTIVE|ORDINAL and|or ADJECTIVE|ORDINAL", good=["red and green"])
@RULES.rule("Adjective -> SUPERLATIVE and|or SUPERLATIVE", good=["highest and lowest"])
@RULES.rule("Adjective -> COMPARATIVE and|or COMPARATIVE", good=["larger and smaller"])
def coordinated_adjectives(first: Word, conjunction: Word, last: Word) -> Modifiers:
    return (replace(fuse(first, conjunction, last), sense="coordinated"),)


@RULES.rule("Adjectives -> ADJECTIVE|ORDINAL|Adjectives , ADJECTIVE|ORDINAL")
def adjective_list(before: Word, _comma: Word, last: Word) -> Word:
    return fuse(before, last)


@RULES.rule("Adjective -> Adjectives ,? and|or ADJECTIVE|ORDINAL", good=["red, white and blue"], bad=["red, and blue"])
def coordinated_list(before: Word, _comma: Word | None, conjunction: Word, last: Word) -> Modifiers:
    return coordinated_adjectives(before, conjunction, last)


@RULES.rule("Adjective -> ADJECTIVE , ADJECTIVE", mark=1, good=["big, red"])
def listed_adjectives(first: Word, _comma: Word, last: Word) -> Modifiers:
    return (*spelled_as(first), *spelled_as(last))


RULES.alias("Modifier -> Adjective")


@RULES.rule("Modifier -> NOUN|Name|DAY", good=["baseball", "Dutch"])
def noun_modifier(word: Word) -> Marked:
    unusual = (
        (word.sense in ("plural", "relative") and word.norm not in NOUN_FRAMES["plural_modifiers"])
        or word.lemma in ("half", "quarter", "dozen")
        or word.norm in ("can", "will", "may", "a")
        or _is_first_name(word)
        or (len(word.text) == 1 and word.text.islower())
    )
    return Marked(spelled_as(word), 3 if unusual else 1 if "unit" in word.traits or "name" in word.traits else 0)


def _is_first_name(word: Word) -> bool:
    return "name" in word.traits and " " not in word.norm and not word.traits.isdisjoint(("male", "female"))


@RULES.rule("Modifier -> ORDINAL - NOUN", good=["2nd-grade"], bad=["2nd-grades"])
def ranked_modifier(rank: Word, _hyphen: Word, kind: Word) -> Modifiers | None:
    return None if kind.sense == "plural" else (*spelled_as(rank), *spelled_as(kind))


@RULES.rule("Noun -> NOUN")
def noun(word: Word) -> Word | None:
    return None if word.norm in ("left", "remaining") else word


@RULES.rule("Noun -> percent", good=["percent"])
def percent_noun(word: Word) -> Word:
    return replace(word, sense="singular")


@RULES.rule("Noun -> °|degree|degrees WORD", mark=-2, good=["°F", "degrees Celsius"], bad=["degrees colder"])
def compound_unit(first: Word, last: Word) -> Word | None:
    unit = unit_of(f"{first.norm} {last.norm}")
    if unit is None:
        return None
    return replace(fuse(first, last), lemma=unit.name, sense="both", traits=frozenset({"unit", unit.dimension}))


@RULES.rule("Noun -> half - NOUN", mark=1, good=["half-dollars", "half-time"], bad=["half-hour"])
def half_noun(half: Word, _hyphen: Word, last: Word) -> Word | None:
    if "unit" in last.traits and not last.norm.endswith("s"):
        return None  # "a half-hour" is an amount.
    span = half.span[0], last.span[1]
    traits = last.traits if unit_of(f"half-{last.lemma}") else frozenset()  # A half-dollar is money.
    return Word(span, f"{half.text}-{last.text}", f"half-{last.norm}", f"half-{last.lemma}", last.sense, traits)


@RULES.rule("Nominal -> Noun", good=["shells"])
def nominal(word: Word) -> Phrase:
    return Phrase(word.span, word)


@RULES.rule("Nominal -> Modifier Nominal", good=["red baseball cards"])
def modified(modifiers: Modifiers, phrase: Phrase) -> Phrase | None:
    if len(phrase.modifiers) >= MAX_MODIFIERS:
        return None
    if _opens_a_participle(modifiers[-1], phrase):
        return None
    return replace(phrase, span=(modifiers[0].span[0], phrase.span[1]), modifiers=modifiers + phrase.modifiers)


def _opens_a_participle(modifier: Word, phrase: Phrase) -> bool:
    """ "half the time | reading", "an account | paying 3% interest"."""
    if phrase.size is not None:
        return modifier.norm.endswith("ing") and not phrase.size.head and modifier.norm not in ("remaining", "whopping")
    return modifier.norm == "time" and not phrase.modifiers and bool(phrase.head and phrase.head.norm.endswith("ing"))


@RULES.rule("Nominal -> Modifier one|ones", mark=-1, good=["old ones"])
def pro_noun(modifiers: Modifiers, one: Word) -> Marked:
    built = Phrase((modifiers[0].span[0], one.span[1]), replace(one, lemma="one", sense="both"), modifiers)
    return Marked(built, modifiers[0].norm in ("additional", "extra"))  # These belong to the amount.

"""Nouns with their modifiers and sizes: "red baseball cards", "5-pound bag", "shells and stones"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.features import (
    number_of,
)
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
RULES.rule("Adjective -> PERIOD", mark=1, good=["weekly"])(spelled_as)


@RULES.rule("Adjective -> VERB", mark=2, good=["stuffed", "trading"], bad=["eats"])
def participle(verb: Word) -> Modifiers | Marked | None:
    if verb.sense == "base":  # "a bake sale"
        return Marked(spelled_as(verb), 2)
    return spelled_as(verb) if verb.sense in ("participle", "ing") and verb.norm != "left" else None


@RULES.rule(
    "Adjective -> very|really|most|least|more|less|MANNER ADJECTIVE", mark=2, good=["very big", "most expensive"]
)
def graded_adjective(degree: Word, word: Word) -> Modifiers:
    return spelled_as(fuse(degree, word))


@RULES.rule("Adjective -> ADJECTIVE|ORDINAL and|or ADJECTIVE|ORDINAL", good=["red and green"])
def coordinated_adjectives(first: Word, conjunction: Word, last: Word) -> Modifiers:
    return (replace(fuse(first, conjunction, last), sense="coordinated"),)


@RULES.rule("Adjective -> ADJECTIVE , ADJECTIVE", mark=1, good=["big, red"])
def listed_adjectives(first: Word, _comma: Word, last: Word) -> Modifiers:
    return (*spelled_as(first), *spelled_as(last))


RULES.alias("Modifier -> Adjective")


@RULES.rule("Modifier -> NOUN|Name|DAY", good=["baseball", "Dutch"])
def noun_modifier(word: Word) -> Marked:
    unusual = (
        word.sense in ("plural", "relative")
        or word.lemma in ("half", "quarter", "dozen")
        or word.norm in ("can", "will", "may")
    )
    return Marked(spelled_as(word), 3 if unusual else 1 if "unit" in word.traits or "name" in word.traits else 0)


@RULES.rule("Noun -> NOUN")
def noun(word: Word) -> Word | None:
    return None if word.norm in ("left", "remaining") else word


@RULES.rule("Noun -> square|sq|cubic|fluid|fl NOUN", mark=-2, good=["square feet"], bad=["square tiles"])
def compound_unit(first: Word, last: Word) -> Word | None:
    unit = unit_of(f"{first.norm} {last.norm}")
    if unit is None:
        return None
    return replace(fuse(first, last), lemma=unit.name, sense="both", traits=frozenset({"unit", unit.dimension}))


@RULES.rule("Nominal -> Noun", good=["shells"])
def nominal(word: Word) -> Phrase:
    return Phrase(word.span, word)


@RULES.rule("Nominal -> Modifier Nominal", good=["red baseball cards"])
def modified(modifiers: Modifiers, phrase: Phrase) -> Phrase | None:
    if len(phrase.modifiers) >= MAX_MODIFIERS:
        return None
    return replace(phrase, span=(modifiers[0].span[0], phrase.span[1]), modifiers=modifiers + phrase.modifiers)


@RULES.rule("Nominal -> Modifier one|ones", mark=-1, good=["old ones"])
def pro_noun(modifiers: Modifiers, one: Word) -> Phrase:
    return Phrase((modifiers[0].span[0], one.span[1]), replace(one, lemma="one", sense="both"), modifiers)


@RULES.rule("Size -> Number -? Noun", good=["5-pound", "ten dollar"], bad=["5 shells"])
def size(count: Number, hyphen: Word | None, unit: Word) -> Marked | None:
    plural = unit.sense == "plural" or unit.norm.endswith("s")
    if plural and "unit" not in unit.traits:
        return None
    mark = -2 if hyphen else 0 if "unit" in unit.traits and not plural else 4
    return Marked(Phrase((count.span[0], unit.span[1]), unit, amount=Amount(count)), mark)


RULES.alias("Size -> Money", mark=1)


@RULES.rule("Size -> Percent", good=["20%"])
def percent_size(count: Number) -> Phrase:
    return Phrase(count.span, amount=Amount(count))


@RULES.rule("Nominal -> Size -? Nominal", good=["5-pound bag", "$20 bill"])
def sized(measure: Phrase, _hyphen: Word | None, phrase: Phrase) -> Phrase | None:
    if phrase.size or (phrase.head and "unit" in phrase.head.traits and "time" not in phrase.head.traits):
        return None
    if phrase.modifiers and phrase.modifiers[0].norm in ("last", "next"):
        return None  # "2 pounds last month"
    return replace(phrase, span=(measure.span[0], phrase.span[1]), size=measure)


@RULES.rule("Nominals -> Nominal , Nominal")
@RULES.rule("Nominals -> Nominals , Nominal")
@RULES.rule("NPs -> NP , NP")
@RULES.rule("NPs -> NPs , NP")
def listed(before: Phrase | tuple[Phrase, ...], _comma: Word, last: Phrase) -> tuple[Phrase, ...]:
    return (*before, last) if isinstance(before, tuple) else (before, last)


@RULES.rule("NPs -> Counted|NPs Counted", mark=4, good=["3 figs 4 plums"], bad=["3 4 plums"])
def listed_without_comma(before: Phrase | tuple[Phrase, ...], last: Phrase) -> tuple[Phrase, ...] | None:
    members = (*before, last) if isinstance(before, tuple) else (before, last)
    return members if all(member.head and member.amount and member.amount.number for member in members) else None


@RULES.rule("Nominals -> Noun Noun", mark=2, good=["nails screws"], bad=["nail screws"])
def listed_kinds_without_comma(first: Word, second: Word) -> tuple[Phrase, ...] | None:
    return (nominal(first), nominal(second)) if first.sense == second.sense == "plural" else None


@RULES.rule("Kinds -> Nominal|Nominals ,? and|or Nominal", good=["shells and stones"], bad=["hat and coats"])
def kinds(before: Phrase | tuple[Phrase, ...], comma: Word | None, word: Word, last: Phrase) -> Phrase | None:
    members = listed(before, word, last)
    if (comma and len(members) == 2) or {"singular", "plural"} <= set(map(number_of, members)):
        return None
    return Phrase((members[0].span[0], last.span[1]), conjuncts=members, conjunction=word)

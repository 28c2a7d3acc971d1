"""Ratios and scales: "1:2:4", "a ratio of 3 to 5", "1 inch : 20 miles"."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Clause, Number, Part, Phrase, Word
from wordstep.reader.grammar.features import (
    has_trait,
    is_figure,
    lemma_is,
    objects_of,
)
from wordstep.reader.grammar.measures import percent_size
from wordstep.reader.grammar.parts import Parts
from wordstep.reader.rules import Family

RULES = Family()


@RULES.rule("Terms -> Number : Number : Number", good=["1:2:4"])
def ratio_terms(first: Number, sign: Word, second: Number, _sign: Word, third: Number) -> Phrase:
    terms = tuple(map(percent_size, (first, second, third)))
    return Phrase((first.span[0], third.span[1]), conjuncts=terms, conjunction=replace(sign, sense="ratio"))


@RULES.rule("Terms -> Terms : Number", mark=-3, good=["1:2:4:5"])
def longer_ratio(terms: Phrase, _sign: Word, last: Number) -> Phrase:
    return replace(terms, span=(terms.span[0], last.span[1]), conjuncts=(*terms.conjuncts, percent_size(last)))


RULES.alias("Core -> Terms", mark=-6)


@RULES.rule("Ratio -> Number :|to Number", good=["3 to 5"])
def ratio(first: Number, sign: Word, second: Number) -> Phrase:
    amount = Amount(first, factor=second, cues=(replace(sign, sense="ratio"),))
    return Phrase((first.span[0], second.span[1]), amount=amount)


@RULES.rule("Ratio -> CLOCK", good=["10:25"])
def ratio_like_a_clock(figures: Word) -> Phrase | None:
    first, colon, second = figures.norm.partition(":")
    if not (first.isdigit() and second.isdigit()) or second.startswith("0"):
        return None
    start, end = figures.span
    sign = Word((start + len(first), start + len(first) + 1), colon, colon, colon)
    return ratio(Number(Fraction(first), (start, sign.span[0])), sign, Number(Fraction(second), (sign.span[1], end)))


@RULES.rule("NP -> the|a ratio|scale of? Ratio|Terms", mark=-7, good=["the ratio 2:3", "a ratio of 3 to 5"])
def stated_ratio(article: Word, noun: Word, _of: Word | None, terms: Phrase) -> Phrase:
    return Phrase((article.span[0], terms.span[1]), replace(noun, sense="singular"), determiner=article, of=terms)


@RULES.rule("List -> the ratios Ratio and Ratio", mark=-7, good=["the ratios 2:3 and 10:15"])
def stated_ratios(article: Word, noun: Word, first: Phrase, word: Word, last: Phrase) -> Phrase:
    members = tuple(stated_ratio(article, replace(noun, lemma="ratio"), None, terms) for terms in (first, last))
    return Phrase((article.span[0], last.span[1]), conjuncts=members, conjunction=word)


@RULES.rule("Plain -> Subject BE Ratio", mark=-2, good=["the ratio is 3 to 5"])
def ratio_is(subject: Phrase, be: Word, terms: Phrase) -> Clause | None:
    if not lemma_is(subject, "ratio"):
        return None
    parts = (Part("object", phrase=terms),)
    return Clause((subject.span[0], terms.span[1]), subject=subject, verb=be, form=be.sense, parts=parts)


@RULES.rule("Parts -> Parts :|= Counted", good=["1 inch : 20 miles", "2 cm = 15 km"])
def scale_sign(parts: Parts, colon: Word, phrase: Phrase) -> Parts | None:
    """ "1 inch : 20 miles" is "1 inch to 20 miles"."""
    sides = (*objects_of(parts[-1:]), phrase)
    if len(sides) < 2 or not all(has_trait(side, "length") for side in sides):
        return None
    return *parts, Part("preposition", replace(colon, norm="to", lemma="to", sense="goal"), phrase)


@RULES.rule("Part -> the ratio of Subject to NP", mark=-6, good=["the ratio of wins to games"])
def ratio_between(article: Word, noun: Word, _of: Word, first: Phrase, _to: Word, second: Phrase) -> Part | None:
    if is_figure(first):
        return None
    head = replace(noun, sense="singular", traits=frozenset({"pronoun", "label"}))
    return Part("object", phrase=Phrase((article.span[0], second.span[1]), head, conjuncts=(first, second)))

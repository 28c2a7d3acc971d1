"""Whole noun phrases, with what they are of: "3 cups of flour", "twice Noor's age", "all the jars"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.lexicon.closed import NOUN_FRAMES
from wordstep.reader.grammar.amounts import Spanned
from wordstep.reader.grammar.features import (
    has_trait,
    head_is,
    is_bare,
    is_definite,
    is_figure,
    is_money,
    is_quantified,
    lemma_is,
)
from wordstep.reader.grammar.noun_phrases import as_scale
from wordstep.reader.rules import Family, Marked

RULES = Family()

RULES.alias("NP -> Core")


@RULES.rule("NP -> Core of NP|List", good=["3 cups of flour", "5 of them", "the cost of a hat and a scarf"])
def of_phrase(phrase: Phrase, _of: Word, inner: Phrase) -> Marked | None:
    if phrase.of or has_trait(phrase, "pronoun"):
        return None
    mark = _takes_of(phrase) + _operands_mark(phrase, inner) + _inner_mark(phrase, inner)
    return Marked(replace(phrase, span=(phrase.span[0], inner.span[1]), of=inner), mark)


def _takes_of(phrase: Phrase) -> int:
    if phrase.head is None:
        return 2 if phrase.modifiers and phrase.determiner is None else -1
    return 2 * (has_trait(phrase, "coin", "name") and not (phrase.modifiers and has_trait(phrase, "label")))


def _operands_mark(phrase: Phrase, inner: Phrase) -> int:
    """A total is of several things, and a difference of two."""
    if lemma_is(phrase, "total"):
        return -4 * bool(inner.conjuncts)
    if not lemma_is(phrase, "difference"):
        return 0
    if inner.conjuncts:
        return 2 * bool(inner.conjuncts[0].of and not inner.conjuncts[-1].of)
    return 0 if inner.amount or (inner.of and inner.of.conjuncts) else 3


def _inner_mark(phrase: Phrase, inner: Phrase) -> int:
    """The mark for taking in what more likely goes on outside: "2 bags of 5 figs and 3 plums"."""
    if head_is(inner, "her"):
        return 2
    if has_trait(phrase, "time") and is_bare(inner) and inner.modifiers and inner.modifiers[0].norm.endswith("ing"):
        return 2  # "an hour of picking figs"
    if not inner.conjuncts:
        return 0
    if is_quantified(inner) and is_quantified(phrase) and not lemma_is(phrase, "total"):
        return 2
    last = inner.conjuncts[-1]
    return int(not is_quantified(last) and last.of is not None)


def with_last_of(phrase: Phrase, inner: Phrase) -> Phrase:
    """The phrase with one more "of" at its end."""
    deepest = inner if phrase.of is None else with_last_of(phrase.of, inner)
    return replace(phrase, span=(phrase.span[0], inner.span[1]), of=deepest)


@RULES.rule("NP -> Core full of NP", mark=-3, good=["2 jars full of olives"], bad=["she full of olives"])
def full_of(container: Phrase, _full: Word, of: Word, contents: Phrase) -> Marked | None:
    return of_phrase(container, of, contents) if container.head is not None else None


@RULES.rule("NP -> Factor|Share NP", good=["twice Noor's age", "half the shells"], bad=["twice shells"])
def multiple_of(factor: Spanned, inner: Phrase) -> Phrase | None:
    amount, span = factor
    lettered = inner.head is not None and inner.head.text[-2:-1] == " "  # "angle A"
    if amount.asked or not (is_definite(inner) or head_is(inner, "what") or lettered):
        return None
    if amount.factor is not None and (amount.factor.percent or amount.factor.value < 1):
        amount = Amount(amount.factor)
    return Phrase((span[0], inner.span[1]), amount=amount, of=inner)


@RULES.rule("NP -> Factor of NP", mark=-1, good=["three times of Noor's age"], bad=["twice of shells"])
def multiple_with_of(factor: Spanned, _of: Word, inner: Phrase) -> Phrase | None:
    return multiple_of(factor, inner)


@RULES.rule("NP -> Factor|Share that many|much|amount", mark=-2, good=["twice that many"])
def multiple_of_that(factor: Spanned, that: Word, many: Word) -> Phrase:
    span = that.span[0], many.span[1]
    return Phrase((factor[1][0], span[1]), amount=factor[0], of=Phrase(span, determiner=that))


@RULES.rule("NP -> Factor|Share that|this ADJECTIVE", good=["twice that long"], bad=["twice that quickly"])
def multiple_of_that_much(factor: Spanned, that: Word, scale: Word) -> Phrase | None:
    measures = scale.lemma in NOUN_FRAMES["extents"]
    return replace(multiple_of_that(factor, that, scale), scale=as_scale(scale)) if measures else None


@RULES.rule("NP -> all|both NP", good=["all the jars", "all 5 jars"])
def all_of(every: Word, inner: Phrase) -> Phrase | None:
    if head_is(inner, "way") or (every.norm == "both" and is_figure(inner)):
        return None  # "both 8 and 5" is a list.
    if not (is_definite(inner) or (inner.amount and inner.amount.number and not is_money(inner)) or inner.conjuncts):
        return None
    return Phrase((every.span[0], inner.span[1]), amount=Amount(quantifier=every), of=inner)

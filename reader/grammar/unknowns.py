"""Numbers that are spoken of and not given: "a number", "the larger", "two odd integers", "the result"."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.literal import Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.formulas import made, span_of
from wordstep.reader.rules import Family, Marked

RULES = Family()

Traits = tuple[Word, ...]
_MAX_TRAITS = 3


def unknown(role: str, *words: Word | Term | None, among: Term | None = None) -> Term:
    return Term("unknown", span_of(*words, among), (among,) if among else (), name=role)


@RULES.rule("Traits -> Traits? TRAIT")
def traits(earlier: Traits | None, word: Word) -> Traits | None:
    return (*(earlier or ()), word) if len(earlier or ()) < _MAX_TRAITS else None


def _trait_names(words: Traits | None, noun: Word) -> str:
    names = {word.sense for word in words or ()} - {"plain"}
    return " ".join(sorted(names | {"whole"} if noun.norm.startswith("integer") else names))


@RULES.rule(
    "Mystery -> a|an|the|this|that|some|my|your|his|her|one|another|what|which SIZE|PLACE? Traits? number|integer",
    good=["a number", "the larger number", "a certain positive integer"],
    bad=["a consecutive number"],
)
def unknown_number(opening: Word, which: Word | None, words: Traits | None, noun: Word) -> Term | None:
    role = (
        which.sense
        if which
        else {"one": "one", "another": "other", "what": "what", "which": "what"}.get(opening.norm, "")
    )
    names = _trait_names(words, noun)
    if "consecutive" in names or (which and opening.norm in ("what", "which", "one")):
        return None
    return unknown(role, opening, noun, among=Term("them", span_of(*words or (), noun), name=names) if names else None)


@RULES.rule("Mystery -> NAME 's number", good=["Noor's number"])
def owned_number(name: Word, _s: Word, noun: Word) -> Term:
    return unknown("", name, noun)


@RULES.rule("Mystery -> the SIZE|PLACE one?", good=["the other", "the smaller one"])
def unknown_by_place(article: Word, which: Word, one: Word | None) -> Term:
    return unknown(which.sense, article, which, one)


@RULES.rule("Mystery -> another", good=["another"])
def another(word: Word) -> Term:
    return unknown("other", word)


@RULES.rule("Mystery -> the SIZE|PLACE one|number|integer? of Those", mark=-1, good=["the largest of the numbers"])
def unknown_of_them(article: Word, which: Word, _one: Word | None, _of: Word, them: Term) -> Term:
    return unknown(which.sense, article, among=them)


@RULES.rule("Operands -> the PLACE|SIZE and PLACE|SIZE number|integer|numbers|integers?", good=["the first and third"])
def two_by_place(article: Word, one: Word, _and: Word, other: Word, noun: Word | None) -> tuple[Term, Term]:
    return unknown(one.sense, article, one), unknown(other.sense, other, noun)


@RULES.rule("Operands -> the PLACE|SIZE and PLACE|SIZE of Those", good=["the first and third of three integers"])
def two_of_them(article: Word, one: Word, _and: Word, other: Word, _of: Word, them: Term) -> tuple[Term, Term]:
    return unknown(one.sense, article, one), unknown(other.sense, other, among=them)


@RULES.rule("Mystery -> one of Those", good=["one of them"])
def one_of_them(one: Word, _of: Word, them: Term) -> Term:
    return unknown("one", one, among=them)


@RULES.rule("Mystery -> itself", good=["itself"])
@RULES.rule("Mystery -> what", mark=1, good=["what"])
def unknown_word(word: Word) -> Term:
    return unknown(word.norm, word)


@RULES.rule("Mystery -> what fraction", good=["what fraction"])
def what_fraction(what: Word, noun: Word) -> Term:
    return unknown("what fraction", what, noun)


@RULES.rule("Raised -> what percent|percentage", mark=-1, good=["what percent"])
def what_percent(what: Word, sign: Word) -> Term:
    return made("percent", "words", (unknown("what", what),), sign)


@RULES.rule("Mystery -> the|what number did|was? i|you|he|she START of|with", good=["what number did I start with"])
def number_started_with(
    opening: Word, _noun: Word, _did: Word | None, _who: Word, verb: Word, link: Word
) -> Term | None:
    return unknown("what" if opening.norm == "what" else "", opening, link) if verb.sense == link.norm else None


RULES.alias("Atom -> Mystery|Earlier")


@RULES.rule(
    "Those -> the|these|those|both|all? Constant? Traits? numbers|integers",
    good=["two numbers", "the three consecutive odd integers"],
    bad=["half numbers"],
)
def numbers(article: Word | None, count: Term | None, words: Traits | None, noun: Word) -> Marked | None:
    size = count.value if count else Fraction(2) if article and article.norm == "both" else None
    if size is not None and (size.denominator > 1 or size < 2):
        return None
    span = span_of(article, count, *words or (), noun)
    return Marked(Term("them", span, value=size, name=_trait_names(words, noun)), 0 if article or count else 1)


@RULES.rule("Those -> the|these Constant", mark=1, good=["the two"])
def the_two(article: Word, count: Term) -> Term | None:
    return Term("them", span_of(article, count), value=count.value) if count.name in ("two", "three") else None


@RULES.rule("Those -> them")
def them(word: Word) -> Term:
    return Term("them", word.span)


@RULES.rule("Those -> the|these? Constant consecutive multiples of Constant", good=["three consecutive multiples of 5"])
def multiples(article: Word | None, count: Term, _word: Word, _noun: Word, _of: Word, step: Term) -> Term | None:
    if any(each.value is None or each.value.denominator > 1 or each.value < 2 for each in (count, step)):
        return None
    return Term("them", span_of(article, count, step), (step,), count.value, "consecutive whole")


@RULES.rule("Earlier -> it|that|this", good=["it"])
def earlier_word(word: Word) -> Term:
    return Term("earlier", word.span, name="it")


@RULES.rule("Earlier -> the|this|that|your|my|his|her final|new|resulting? result|answer|OUTCOME", good=["the result"])
def earlier_result(opening: Word, _final: Word | None, noun: Word) -> Term:
    return Term("earlier", span_of(opening, noun), name="" if noun.norm in ("result", "answer") else noun.sense)


@RULES.rule("Earlier -> this|that value", good=["this value"])
def earlier_value(opening: Word, noun: Word) -> Term:
    return Term("earlier", span_of(opening, noun))


def left_out(place: int) -> Term:
    """The earlier result, where an instruction does not name it: "Then add 3."."""
    return Term("earlier", (place, place))


def as_one_of_two(term: Term) -> Term:
    """The "one" of "One is 4 more than the other"."""
    return replace(term, op="unknown", value=None) if (term.op, term.name) == ("figure", "one") else term

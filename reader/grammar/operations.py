"""Arithmetic in words: "7 less than twice a number", "the product of 4 and 9", "15% of 80"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.literal import UNKNOWNS, Term
from wordstep.frames.syntax import Word
from wordstep.lexicon.numbers import read_number, read_ordinal, word_value
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import ends_open, figure, first_of, is_percentage, made, summed
from wordstep.reader.rules import Family

RULES = Family()

Operands = tuple[Term, ...]

_BY_PERCENT = {"add": "increase", "subtract": "decrease"}
PLACE_VALUES = {"ones": 1, "ten": 10, "tens": 10, "hundreds": 100, "thousands": 1000}


def changed(op: str, how: str, base: Term, change: Term, *words: Word | None) -> Term | None:
    """`base` with `change` added, taken, multiplied or divided. A bare percentage is one of the base."""
    if op not in _BY_PERCENT:
        return made(op, how, (base, change), *words)
    if is_percentage(base):
        return None
    if is_percentage(change):
        return made(_BY_PERCENT[op], how, (base, change), *words) if change.op == "percent" else None
    return made(op, how, (base, change), *words)


def may_be_a_share(change: Term) -> bool:
    """ "increased by a third" may add a third of one, or a third of the amount."""
    return change.op == "figure" and change.name[-1:].isalpha() and change.value is not None and change.value % 1 != 0


def factor_of(word: Word) -> Term | None:
    value = word_value(word.norm)
    return None if value is None else figure(value, word.span, word.norm)


@RULES.rule("Atom -> the? mixed|whole? SORT Constant", good=["the fraction 3/4", "the whole number 9"])
@RULES.rule("Atom -> the? mixed|whole? SORT Variable", mark=1, good=["the number n"])
def sorted_figure(article: Word | None, kind: Word | None, sort: Word, inner: Term) -> Term | None:
    return made("group", "words", (inner,), article, kind, sort) if article or kind else None


@RULES.rule("Atom -> Constant ones|ten|tens|hundreds|thousands", good=["8 tens"])
def place_value(count: Term, place: Word) -> Term:
    return made("multiply", "of", (count, figure(PLACE_VALUES[place.norm], place.span, place.norm)))


@RULES.rule("Multiplicand -> twice|thrice|double|triple|quadruple of? Multiplicand", good=["twice a number"])
def multiple(word: Word, _of: Word | None, inner: Term) -> Term | None:
    factor = factor_of(word)
    return factor and made("multiply", "of", (factor, inner))


@RULES.rule(
    "Multiplicand -> Raised of? Multiplicand",
    good=["half of 10", "15% of 80", "one third the number"],
    bad=["3 of 12", "1/2 3"],
)
def share(part: Term, of: Word | None, whole: Term) -> Term | None:
    inner = part.operands[0] if part.op == "group" else part
    is_fraction = inner.op == "divide" or (inner.value is not None and (inner.value % 1 != 0 or "/" in inner.name))
    if not (is_fraction or part.op == "percent" or (part.op, part.name) == ("unknown", "what fraction")):
        return None
    if of is None and not (inner.op == "figure" and _opens_with_a_word(whole)):
        return None
    return made("multiply", "of", (part, whole))


def _opens_with_a_word(term: Term) -> bool:
    first = first_of(term)
    return first.op in ("unknown", "earlier") or first.name == "named"


@RULES.rule("Multiplicand -> Constant times Multiplicand", mark=-1, good=["3 times a number"], bad=["3 times 4"])
def coefficient(count: Term, _times: Word, inner: Term) -> Term | None:
    return made("multiply", "of", (count, inner)) if first_of(inner).op in (*UNKNOWNS, "earlier") else None


@RULES.rule("Multiplicand -> Constant times as large|big|great|much as Multiplicand", good=["3 times as large as 4"])
def times_as_large(count: Term, _times: Word, _as: Word, _large: Word, _as_too: Word, inner: Term) -> Term:
    return made("multiply", "of", (count, inner))


@RULES.rule("Multiplicand -> twice as large|big|great|much as Multiplicand", good=["twice as large as the other"])
def twice_as_large(word: Word, _as: Word, _large: Word, _as_too: Word, inner: Term) -> Term | None:
    return multiple(word, None, inner)


RULES.alias("FunctionName -> FUNCTION")


@RULES.rule("FunctionName -> square|cube root")
@RULES.rule("FunctionName -> absolute value")
def function_name(first: Word, last: Word) -> Word:
    return fuse(first, last, sense="absolute" if first.norm == "absolute" else f"{first.norm}_root")


@RULES.rule("Multiplicand -> the? FunctionName of Multiplicand", good=["the square root of 81", "the cube of 4"])
def function(article: Word | None, name: Word, _of: Word, inner: Term) -> Term:
    return made(name.sense, "named", (inner,), article, name)


def _is_plain_base(base: Term) -> bool:
    """ "-3 squared" and "3/4 squared" may or may not square the whole."""
    return base.value is None or (base.value >= 0 and "/" not in base.name)


@RULES.rule("Raised -> Atom squared|cubed", good=["5 squared"], bad=["-3 squared"])
def squared(base: Term, word: Word) -> Term | None:
    return made(word.norm[:-1], "words", (base,), word) if _is_plain_base(base) else None


@RULES.rule("Raised -> Atom SCALE", mark=1, good=["a number doubled"], bad=["a number doubles"])
def scaled(base: Term, word: Word) -> Term | None:
    factor = factor_of(word)
    return made("multiply", "of", (factor, base)) if factor and word.norm.endswith("ed") else None


@RULES.rule("ToPower -> to the power|exponent of? Atom", good=["to the power of 3"])
def to_power_of(_to: Word, _the: Word, _power: Word, _of: Word | None, size: Term) -> tuple[Term, None]:
    return size, None


@RULES.rule("ToPower -> to the ORDINAL power?", good=["to the 5th power", "to the fourth"])
def to_nth_power(_to: Word, _the: Word, nth: Word, power: Word | None) -> tuple[Term, Word | None]:
    return figure(read_ordinal(nth.norm) or 0, nth.span, nth.norm), power


@RULES.rule("Raised -> Atom raised? ToPower", good=["9 raised to the power of 3"])
def raised(base: Term, _raised: Word | None, power: tuple[Term, Word | None]) -> Term | None:
    return made("power", "words", (base, power[0]), power[1]) if _is_plain_base(base) else None


@RULES.rule("Product -> Product multiplied|divided by|with Multiplicand", good=["8 divided by 2"])
def worded_product(left: Term, word: Word, by: Word, right: Term) -> Term | None:
    if (word.norm, by.norm) == ("divided", "with"):
        return None
    if (right.op, right.name, left.op) == ("unknown", "itself", "figure") and word.norm == "multiplied":
        return made("square", "words", (left,), Word(right.span, "", "", ""))
    return made("multiply" if word.norm == "multiplied" else "divide", "words", (left, right))


@RULES.rule("Product -> Constant out of Constant", good=["18 out of 72"])
def out_of(part: Term, _out: Word, _of: Word, whole: Term) -> Term:
    return made("divide", "words", (part, whole))


@RULES.rule("Sum -> Sum CHANGED by Product", good=["a number increased by 4"], bad=["x increased by a half"])
def worded_sum(left: Term, word: Word, _by: Word, right: Term) -> Term | None:
    if word.sense not in _BY_PERCENT or may_be_a_share(right):
        return None
    return changed(word.sense, "words", left, right)


@RULES.rule("Sum -> Sum less Product", mark=1, good=["9 less 2"])
def less(left: Term, word: Word, right: Term) -> Term | None:
    return summed(left, replace(word, sense="subtract"), right)


@RULES.rule("Sum -> Sum added to|with Product", good=["5 added to a number"])
@RULES.rule("Sum -> Sum take away Product", good=["9 take away 2"])
def added_to(left: Term, word: Word, _to: Word, right: Term) -> Term | None:
    if is_percentage(left) or is_percentage(right):
        return None
    return made("add" if word.norm == "added" else "subtract", "words", (left, right))


@RULES.rule("Formula -> Multiplicand BEYOND than Formula", good=["7 less than twice a number", "20% more than 50"])
def beyond(change: Term, word: Word, _than: Word, base: Term) -> Term | None:
    is_coefficient = change.op == "multiply" and change.has(*UNKNOWNS)
    if (change.name in ("of", "named") and not is_coefficient) or ends_open(change) or may_be_a_share(change):
        return None
    return changed(word.sense, "than", base, change)


@RULES.rule("Formula -> Product subtracted|taken away? from Formula", good=["5 subtracted from a number"])
def subtracted_from(change: Term, _word: Word, _away: Word | None, _from: Word, base: Term) -> Term | None:
    return None if is_percentage(change) else changed("subtract", "than", base, change)


@RULES.rule("Paused -> Formula|Paused , PLUS|TIMES Product", good=["twice a number, plus 3"], bad=["4, - 3"])
def paused(left: Term, _comma: Word, word: Word, right: Term) -> Term | None:
    """A comma closes all that comes before it."""
    if not word.norm.isalpha() or is_percentage(right):
        return None
    return changed(word.sense, "paused", left, right)


@RULES.rule("Paused -> Formula|Paused , less Product", good=["six times a number, less 5"])
def paused_less(left: Term, comma: Word, word: Word, right: Term) -> Term | None:
    return paused(left, comma, replace(word, sense="subtract"), right)


@RULES.rule("Multiplicand -> its half|double|triple", good=["its half"])
def its_multiple(its: Word, word: Word) -> Term | None:
    value = word_value(word.norm) or read_number([word.norm])
    owner = Term("unknown", its.span, name="itself")
    return made("multiply", "of", (figure(value, word.span, word.norm), owner)) if value else None


@RULES.rule("Paused -> Formula|Paused , CHANGED by Product", good=["half of a number, decreased by 9"])
def paused_change(left: Term, _comma: Word, word: Word, _by: Word, right: Term) -> Term | None:
    is_share = word.sense in _BY_PERCENT and may_be_a_share(right)
    return None if is_share else changed(word.sense, "paused", left, right)


RULES.alias("Whole -> Formula|Paused")


@RULES.rule("Multiplicand -> the result|value of Formula", mark=4, good=["the result of 3 + 4"])
def result_of(article: Word, _noun: Word, _of: Word, inner: Term) -> Term:
    return made("group", "named", (inner,), article)


@RULES.rule("Multiplicand -> the result of Deed", mark=4, good=["the result of dividing 27 by 12"])
def result_of_deed(article: Word, noun: Word, of: Word, deed: Term) -> Term | None:
    return None if deed.has("earlier") else result_of(article, noun, of, deed)

"""Arithmetic in symbols, and the order of operations that words share with it.

From the tightest to the loosest: Atom, Raised, Adjoined, Multiplicand, Product, Sum, Formula. Where careful people
differ about what was typed ("6 ÷ 2(1 + 2)", "2^3/4"), there is no parse.
"""

from __future__ import annotations

from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.literal import UNKNOWNS, Term
from wordstep.frames.syntax import Word
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.units import rate_unit
from wordstep.reader.grammar.amounts import Numeral
from wordstep.reader.rules import Family, Marked

RULES = Family()

_CLOSING = {"(": ")", "[": "]", "{": "}"}


def span_of(*pieces: Word | Term | None) -> Span:
    spans = [piece.span for piece in pieces if piece is not None]
    return min(start for start, _ in spans), max(end for _, end in spans)


def made(op: str, how: str, operands: tuple[Term, ...], *words: Word | None) -> Term:
    return Term(op, span_of(*operands, *words), operands, name=how)


def figure(value: Fraction | int, span: Span, typed: str = "") -> Term:
    return Term("figure", span, value=Fraction(value), name=typed)


def first_of(term: Term) -> Term:
    """The innermost term that `term` begins with."""
    return next((first_of(inner) for inner in term.operands if inner.span[0] == term.span[0]), term)


def _last_terms(term: Term) -> list[Term]:
    return [term, *(last for inner in term.operands if inner.span[1] == term.span[1] for last in _last_terms(inner))]


def ends_open(term: Term) -> bool:
    """Whether it ends in a phrase such as "the sum of 3 and 4", which a following sign would carry on."""
    return any(last.name == "named" for last in _last_terms(term))


def is_slashed(term: Term) -> bool:
    return term.op == "figure" and "/" in term.name


def is_signed(term: Term) -> bool:
    first = first_of(term)
    return (first.op == "figure" and first.name.startswith("-")) or (first.op, first.name) == ("negate", "adjoined")


def is_percentage(term: Term) -> bool:
    if term.op in ("group", "negate") or (term.op == "multiply" and term.name == "of"):
        return is_percentage(term.operands[-1])
    return term.op == "percent"


@RULES.rule("Constant -> Numeral", good=["7", "-3/4", "negative two", "2 1/2"], bad=["3 4"])
def constant(numeral: Numeral) -> Marked | None:
    norms = [word.norm for word in numeral]
    if (value := read_number(norms)) is None:
        return None
    # "two hundred and five" is one number, but "3 and 1/2" is more often two.
    mark = 0 if "and" not in norms else 1 if norms[-1][0].isdigit() else -1
    return Marked(figure(value, span_of(*numeral), " ".join(norms)), mark)


RULES.alias("Atom -> Constant|Variable")


@RULES.rule("Variable -> LETTER", good=["x", "a"])
def letter(word: Word) -> Marked:
    return Marked(Term("letter", word.span, name=word.text), 2 * (word.text == "I"))


@RULES.rule("Atom -> _", good=["□", "___"])
def blank(word: Word) -> Term:
    return Term("blank", word.span)


@RULES.rule("Atom -> (|[|{ Formula )|]|}", good=["(3 + 4)", "[x - 1]"], bad=["(3 + 4]"])
def bracketed(opening: Word, inner: Term, closing: Word) -> Term | None:
    return made("group", "sign", (inner,), opening, closing) if _CLOSING[opening.norm] == closing.norm else None


@RULES.rule("Atom -> BAR Sum BAR", good=["|-7|"])
def absolute(opening: Word, inner: Term, closing: Word) -> Term:
    return made("absolute", "sign", (inner,), opening, closing)


@RULES.rule("Atom -> \\frac { Sum } { Sum }", good=["\\frac{x}{2}"])
def stacked(command: Word, _a: Word, above: Term, _b: Word, _c: Word, below: Term, closing: Word) -> Term:
    return made("divide", "sign", (above, below), command, closing)


RULES.alias("Raised -> Atom")


@RULES.rule("Raised -> Atom %|percent", good=["15%", "x percent"])
def percentage(count: Term, sign: Word) -> Term | None:
    return made("percent", "sign", (count,), sign) if count.op in ("figure", "group", *UNKNOWNS) else None


@RULES.rule("Exponent -> ^ -? Atom", good=["^2", "^-1", "^(1/2)"], bad=["^3/4"])
def exponent(_caret: Word, minus: Word | None, size: Term) -> Term | None:
    if is_slashed(size):
        return None
    return made("negate", "sign", (size,), minus) if minus else size


@RULES.rule("Exponent -> * * Atom", good=["^3"])
def starred_exponent(first: Word, second: Word, size: Term) -> Term | None:
    return exponent(first, None, size) if first.span[1] == second.span[0] else None


@RULES.rule("Exponent -> SUPERSCRIPT", good=["²"])
def superscript(word: Word) -> Term | None:
    value = read_number([word.norm[1:]])
    return None if value is None else figure(value, word.span, word.norm[1:])


@RULES.rule("Raised -> Atom Exponent", good=["2^5", "(x + 1)²", "-3^2"], bad=["3/4^2"])
def power(base: Term, size: Term) -> Term | None:
    if is_slashed(base):
        return None
    if base.value is None or base.value >= 0:
        return made("power", "sign", (base, size))
    if not base.name.startswith("-"):
        return None
    # The tokenizer gives the sign to the number, but a power binds tighter than a sign.
    unsigned = figure(-base.value, (base.span[0] + 1, base.span[1]), base.name[1:])
    return Term("negate", span_of(base, size), (made("power", "sign", (unsigned, size)),), name="adjoined")


@RULES.rule("Raised -> RAISEDLETTER", good=["x²", "n^3"], bad=["n2"])
def raised_letter(word: Word) -> Term:
    start, end = word.span
    base = Term("letter", (start, start + 1), name=word.text[0])
    return made("power", "sign", (base, figure(int(word.norm[1]), (end - 1, end), word.norm[1])))


@RULES.rule("Raised -> LETTERS", good=["xy", "abc"], bad=["of"])
def letters(word: Word) -> Term:
    start = word.span[0]
    first, *others = (Term("letter", (start + at, start + at + 1), name=each) for at, each in enumerate(word.text))
    for other in others:
        first = made("multiply", "adjoined", (first, other))
    return first


@RULES.rule("Raised -> COEFFICIENT", good=["5s"])
def coefficient_of_s(word: Word) -> Term:
    """The tokenizer keeps "5s" whole, for it may be a plural or a time."""
    start, end = word.span
    count = figure(int(word.norm[:-1]), (start, end - 1), word.norm[:-1])
    return made("multiply", "adjoined", (count, Term("letter", (end - 1, end), name="s")))


@RULES.rule("Raised -> √|∛|sqrt Atom", good=["√49", "sqrt(16)"], bad=["√9/4"])
def radical(sign: Word, inner: Term) -> Term | None:
    return (
        None if is_slashed(inner) else made("cube_root" if sign.norm == "∛" else "square_root", "sign", (inner,), sign)
    )


RULES.alias("Adjoined -> Raised")


@RULES.rule("Adjoined -> Adjoined Raised", good=["3x", "2(x + 1)", "(-3)(4)", "1/2x"], bad=["3 4", "x 4", "8/2(2 + 2)"])
def adjoined(left: Term, right: Term) -> Marked | None:
    last, first = _last_terms(left)[-1], first_of(right)
    is_spaced = left.span[1] != right.span[0]
    if last.op == "figure" and not last.name[-1:].isdigit():
        return None
    if is_slashed(last) and last.value is not None and last.value.denominator == 1:
        return None
    if last.op == "letter" and (is_spaced or first.op == "letter"):
        return None
    fits = last.op in ("figure", "group", "letter") and first.op in ("letter", "group", "square_root", "cube_root")
    if not fits or _is_mixed_number(left, right):
        return None
    return Marked(made("multiply", "adjoined", (left, right)), 2 * is_spaced)


def _is_mixed_number(left: Term, right: Term) -> bool:
    """ "2 (1/2)" is a product to some, and two and a half to others."""
    is_fraction = right.op == "group" and is_slashed(right.operands[0]) and not is_signed(right.operands[0])
    return left.op == "figure" and is_fraction and left.span[1] != right.span[0]


RULES.alias("Multiplicand -> Adjoined")


@RULES.rule("Multiplicand -> -|minus|negative Adjoined", good=["-(2 + 3)", "-x", "minus 4"])
def negated(sign: Word, inner: Term) -> Term | None:
    is_numeral = sign.norm == "negative" and first_of(inner).op == "figure"
    return None if is_numeral or is_signed(inner) else made("negate", "sign", (inner,), sign)


@RULES.rule("Multiplicand -> + Constant", mark=1, good=["+5"])
def positive(sign: Word, inner: Term) -> Term | None:
    return made("group", "sign", (inner,), sign) if sign.span[1] == inner.span[0] else None


RULES.alias("Product -> Multiplicand")


@RULES.rule(
    "Product -> Product TIMES Multiplicand",
    good=["3 × 4", "x / 2", "6 ÷ 1/2", "5 times 3"],
    bad=["6 ÷ 2(1 + 2)", "3 / 4 ÷ 1 / 2"],
)
def product(left: Term, sign: Word, right: Term) -> Term | None:
    is_sign = not sign.norm.isalpha()
    if (is_sign and ends_open(left)) or (sign.sense == "divide" and _divisor_is_in_doubt(left, sign, right)):
        return None
    how = "words" if not is_sign else "obelus" if sign.norm == "÷" else "sign"
    return made(sign.sense, how, (left, right))


def _divisor_is_in_doubt(left: Term, sign: Word, right: Term) -> bool:
    inner = right.operands[0] if right.op == "negate" else right
    if inner.op == "multiply" and inner.name == "adjoined":
        return sign.norm != "over"
    if sign.norm not in ("/", "over"):
        return is_slashed(inner) and inner.value is not None and inner.value.denominator == 1  # "12 ÷ 6/2"
    is_spelt_fraction = left.op == "divide" and left.name in ("obelus", "words")
    return is_spelt_fraction or (is_slashed(inner) and sign.span[1] == right.span[0])


@RULES.rule("Product -> Product x Multiplicand", mark=-1, good=["3 x 4", "3x4", "2 x (1 + 4)"], bad=["2x 3"])
def crossed(left: Term, cross: Word, right: Term) -> Term | None:
    before, after = left.span[1] != cross.span[0], cross.span[1] != right.span[0]
    first = first_of(right)
    is_plain = first.op in ("figure", "blank") and not is_signed(first)
    if before != after or first.op == "negate" or not (after or is_plain) or ends_open(left):
        return None
    return made("multiply", "sign", (left, right))


RULES.alias("Sum -> Product")


@RULES.rule("Sum -> Sum PLUS Product", good=["3 + 4 × 2", "x - 1", "9 minus 2"], bad=["80 + 25%"])
def summed(left: Term, sign: Word, right: Term) -> Term | None:
    is_sign = not sign.norm.isalpha()
    if (is_sign and ends_open(left)) or is_percentage(left) or is_percentage(right):
        return None
    return made(sign.sense, "sign" if is_sign else "words", (left, right))


@RULES.rule("Sum -> Sum Product", mark=1, good=["5 -3", "2x -3y"], bad=["5 3"])
def signed_addend(left: Term, right: Term) -> Term | None:
    if not is_signed(right) or ends_open(left) or is_percentage(left) or is_percentage(right):
        return None
    return made("add", "adjoined", (left, right))


RULES.alias("Formula -> Sum")


@RULES.rule("Formula -> Atom : Atom", good=["6:9", "x : 4"])
def ratio(left: Term, colon: Word, right: Term) -> Term | None:
    is_even = (left.span[1] == colon.span[0]) == (colon.span[1] == right.span[0])
    return made("ratio", "sign", (left, right)) if is_even else None


@RULES.rule("Formula -> CLOCK", good=["14:21"], bad=["3:05"])
def ratio_like_a_time(word: Word) -> Term | None:
    first, _, second = word.norm.partition(":")
    if first.startswith("0") or second.startswith("0") or len(word.norm) != word.span[1] - word.span[0]:
        return None
    start, end = word.span
    terms = figure(int(first), (start, start + len(first)), first), figure(int(second), (end - 2, end), second)
    return made("ratio", "clock", terms)


@RULES.rule("Atom -> CURRENCY Constant", mark=1, good=["$4.50"])
def money(sign: Word, count: Term) -> Term:
    return Term("measure", span_of(sign, count), (count,), name=sign.lemma)


@RULES.rule("UnitName -> Noun", good=["feet", "square meters", "dimes"], bad=["apples"])
def unit_name(noun: Word) -> Word | None:
    return None if noun.traits.isdisjoint(("unit", "coin")) or noun.norm == "%" or rate_unit(noun.norm) else noun


@RULES.rule("Measured -> Constant UnitName", good=["132 inches", "3 m"])
def measured(count: Term, unit: Word) -> Marked:
    may_be_a_letter = len(unit.norm) == 1 and unit.norm.isalpha() and count.span[1] == unit.span[0]
    may_be_a_fraction = unit.norm.startswith("quarter")
    return Marked(Term("measure", span_of(count, unit), (count,), name=unit.lemma), may_be_a_letter + may_be_a_fraction)


RULES.alias("Multiplicand -> Measured")


def unbracketed(term: Term) -> Term:
    return unbracketed(term.operands[0]) if term.op == "group" else term

"""Checks a literal problem against its tokens: each term is what its own words say, and no word is left over."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.forms import Rounding
from wordstep.frames.literal import UNKNOWNS, Line, Stated, Term
from wordstep.lexicon.arithmetic import is_multiple_of_s, is_product_of_letters, talk_senses
from wordstep.lexicon.numbers import read_number, read_ordinal, word_value
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier import literal_cues as cues
from wordstep.solver.verifier.directions import says_rounding
from wordstep.solver.verifier.errors import VerificationError

_IN_TEXT_ORDER = ("difference", "divide", "ratio", "remainder", "power", "in_percent", "rise", "fall", "digit")
_OUTER, _SUM, _PRODUCT, _TIGHT, _POWER, _CLOSED = range(6)
_NAMED_BY_TALK = {
    "add": ("add", "increase"), "subtract": ("subtract", "difference", "distance", "decrease"),
    "multiply": ("multiply",), "divide": ("divide",),
}  # fmt: skip


class Bit(NamedTuple):
    """A token, or a part of one that has a meaning of its own: the sign of "-3", the exponent of "x²"."""

    span: Span
    norm: str
    kind: str


def _bits(token: Token) -> Iterator[Bit]:
    (start, end), norm = token.span, token.norm
    if token.kind == "number" and norm[0] == "-" and token.text[0] != "\\":
        yield from (Bit((start, start + 1), "-", "sign"), Bit((start + 1, end), norm[1:], "number"))
    elif token.kind == "clock":
        yield Bit((start, end - 3), norm[:-3], "number")
        yield from (Bit((end - 3, end - 2), ":", "symbol"), Bit((end - 2, end), norm[-2:], "number"))
    elif token.kind == "word" and len(norm) == 2 and norm[1].isdigit() and token.text[1] != norm[1]:
        yield from (Bit((start, start + 1), norm[0], "word"), Bit((end - 1, end), norm[1], "raised"))
    elif is_product_of_letters(token.text):
        yield from (Bit((start + at, start + at + 1), letter, "word") for at, letter in enumerate(norm))
    elif is_multiple_of_s(token.text):
        yield from (Bit((start, end - 1), norm[:-1], "number"), Bit((end - 1, end), "s", "word"))
    elif norm[0] == "^" and len(norm) > 1:
        yield Bit(token.span, norm[1:], "raised")
    else:
        yield Bit(token.span, norm, token.kind)


class Page:
    def __init__(self, text: str) -> None:
        self.text = text
        self.bits = [bit for token in tokenize(text) for bit in _bits(token)]
        self._starts = [bit.span[0] for bit in self.bits]

    def within(self, span: Span, less: Sequence[Term | Line] = ()) -> list[Bit]:
        """The bits in `span` and in none of `less`, which must lie in it and apart."""
        inner = sorted(each.span for each in less if each.span[0] < each.span[1])
        edges = [span[0], *(edge for each in inner for edge in each), span[1]]
        if edges != sorted(edges):
            raise VerificationError("Two terms claim the same words.", span)
        found = []
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            found += self.bits[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
            if found and found[-1].span[1] > end:
                raise VerificationError("A term ends in the middle of a word.", found[-1].span)
        return found

    def own(self, span: Span, less: Sequence[Term]) -> list[str]:
        """The words of a term that belong to none of its operands, with "less than" and the like as one."""
        joined: list[str] = []
        for bit in self.within(span, less):
            if joined and f"{joined[-1]} {bit.norm}" in cues.PAIRS:
                joined[-1] += f" {bit.norm}"
            else:
                joined.append(bit.norm)
        return joined

    def unsaid(self, span: Span, what: str) -> VerificationError:
        return VerificationError(f'"{self.text[span[0] : span[1]][:60]}" does not say {what}.', span)


def check_words(page: Page, stated: Stated) -> None:
    for line in stated.lines:
        if not _line_is_said(page, line, stated):
            raise page.unsaid(line.span, f"this {line.kind}")
    for term in stated.walk():
        if not _is_said(page, term):
            raise page.unsaid(term.span, term.op if term.value is None else str(term.value))
    figures, rounded = ([term for term in stated.walk() if term.op == op] for op in ("figure", "round"))
    if len(rounded) != (len(figures) if stated.of_kind("rounding") else 0):
        raise page.unsaid(stated.lines[0].span, "which numbers are rounded")
    _check_talk(page, stated)


def _fits(own: Sequence[str], wording: cues.Wording | None) -> bool:
    return wording is not None and not wording.cues.isdisjoint(own) and set(own) <= wording.cues | wording.links


def _is_empty(term: Term) -> bool:
    return term.span[0] == term.span[1]


def _line_is_said(page: Page, line: Line, stated: Stated) -> bool:
    own = page.own(line.span, line.terms)
    if line.kind == "claim":
        before = page.within((0, line.span[0]))[-1:]
        is_inverted = own[:1] in (["is"], ["are"], ["does"])
        opens_a_clause = not is_inverted or not before or before[0].kind != "word"
        return opens_a_clause and _fits(own, cues.CLAIMS.get(line.name)) and _are_in_text_order(line.terms)
    if line.kind == "list":
        return all(word in (",", "and", "or") or (line.name == "options" and word[0] == "(" != word) for word in own)
    if line.kind == "rounding":
        places = {term.value or Fraction(0) for term in stated.walk() if term.op == "round"}
        return len(places) == 1 and says_rounding(own, Rounding(line.span, places.pop()))
    if line.kind != "equation":
        return not own and len(line.terms) == 1
    return _is_equated(page, own, *line.terms)


def _is_equated(page: Page, own: Sequence[str], left: Term, right: Term) -> bool:
    is_tried = left.op == "letter" and _is_empty(left)  # "Is 3 a solution of ...?"
    is_joint = is_tried or (bool(left.operands) and left.operands[0].op == "them" and _is_empty(left.operands[0]))
    is_joint = is_joint or (own == ["as"] and left.op == right.op == "ratio")
    is_equated = is_joint or not cues.EQUALS.isdisjoint(own) or page.own(right.span, right.operands)[:1] == ["exceeds"]
    return is_equated and set(own) <= cues.EQUALS | cues.AROUND_EQUALS


def _are_in_text_order(terms: Sequence[Term]) -> bool:
    return all(before.span[1] <= after.span[0] for before, after in pairwise(terms))


def _is_said(page: Page, term: Term) -> bool:
    own = page.own(term.span, term.operands)
    match term.op:
        case "figure":
            return term.value is not None and _value(page.within(term.span)) == term.value
        case "letter":
            return _is_empty(term) or (len(own) == 1 and page.text[term.span[0] : term.span[1]] == term.name)
        case "blank":
            return own in ([], ["_"], ["?"])
        case "earlier":
            return set(own) <= cues.EARLIER
        case "round":
            return not own  # The line that names the place is checked.
        case "unknown" | "them":
            return True  # `literal_numbers` reads these.
        case "measure" | "convert":
            named = unit_of(" ".join(word for word in own if word not in cues.AROUND_UNITS) or "in")
            is_option = term.op == "convert" and set(own) <= {",", "and"} and term.name == term.operands[-1].name
            return is_option or (named is not None and term.name in (named.name, f"fluid {named.name}"))
    return _has_its_cue(page, term, own) and _has_its_order(term, own) and _binds_rightly(page, term)


def _value(bits: Sequence[Bit]) -> Fraction | None:
    norms = [bit.norm for bit in bits]
    if bits and bits[0].kind == "sign":
        norms[:2] = ["".join(norms[:2])]
    if (value := read_number(norms)) is not None or len(norms) != 1:
        return value
    if norms[0].endswith("s") and (pair := read_number(["two", norms[0]])):
        return pair / 2  # "thirds"
    whole = cues.PLACE_VALUES.get(norms[0]) or read_ordinal(norms[0])
    return word_value(norms[0]) if whole is None else Fraction(whole)


def _has_its_cue(page: Page, term: Term, own: Sequence[str]) -> bool:
    """Side by side, terms are multiplied, or raised if one is set high, or added if one has its own sign."""
    first, last = (page.within(each.span) for each in (term.operands[0], term.operands[-1]))
    if term.op == "multiply" and set(own) <= {"of", "then", *cues.PASSIVE} and len(term.operands) == 2:
        return bool(own) or not _are_two_figures(first, last)
    if term.op == "add" and set(own) <= {",", "and"} and own:
        return all(page.within(each.span)[-1].norm in (*cues.PLACE_VALUES, "ten") for each in term.operands)
    if not own:
        return bool(last) and (term.op, last[0].kind) in (("power", "raised"), ("add", "sign"))
    if term.op == "group" and page.text[term.span[0]].isupper() and not _fits(own[:1], cues.WORDINGS["group"]):
        own = own[1:] or own  # the name of the one who thinks of the number
    is_as_large = term.op == "multiply" and list(own[-3::2]) == ["as", "as"]
    return _fits([*own, "times"] if is_as_large else own, cues.WORDINGS.get(term.op))


def _are_two_figures(first: Sequence[Bit], last: Sequence[Bit]) -> bool:
    return bool(first and last) and first[-1].kind == "number" and last[0].kind in ("number", "sign", "raised")


def _has_its_order(term: Term, own: Sequence[str]) -> bool:
    operands = term.operands
    percentages = [each.op == "percent" for each in operands]
    if term.op in ("increase", "decrease"):
        return percentages == [False, True]
    if term.op in ("add", "subtract") and any(percentages):
        return False
    if operands[0].op == "them":
        return term.op not in ("subtract", "difference", "divide")
    if term.op == "excess":
        is_more = not {"more", "greater", "larger", "bigger", "higher"}.isdisjoint(word.split()[0] for word in own)
        return _are_in_text_order(operands) == (is_more == own[-1].endswith("than"))
    if term.op == "fits" or (term.op == "subtract" and not cues.REVERSING.isdisjoint(own)):
        return len(operands) == 2 and _are_in_text_order(operands[::-1])
    return term.op not in ("subtract", *_IN_TEXT_ORDER) or (len(operands) == 2 and _are_in_text_order(operands))


def _edges(term: Term) -> tuple[Term | None, Term | None]:
    """The operands that the term begins and ends with, and that no word of its own shields."""
    written = [each for each in term.operands if not _is_empty(each)]
    first = next((each for each in written if each.span[0] == term.span[0]), None)
    return first, next((each for each in written if each.span[1] == term.span[1]), None)


def _binding(page: Page, term: Term) -> int:
    first, last = _edges(term)
    own = page.own(term.span, term.operands)
    if term.op == "negate" and own[0] != "the":
        return _TIGHT
    if first is None or term.op in ("percent", "measure", "convert", "unknown", "round"):
        return _CLOSED
    if "," in own or not cues.PASSIVE.isdisjoint(own) or term.op == "ratio" or "from" in own or "than" in "".join(own):
        return _OUTER
    if term.op in ("power", "square", "cube") or last is None:
        return _POWER
    if term.op == "multiply":
        is_coefficient = own == ["times"] and first.op == "figure" and _opens_with_an_unknown(last)
        return _TIGHT if is_coefficient or not own or own[-1] in ("of", "as") else _PRODUCT
    return _PRODUCT if term.op == "divide" else _SUM


def _opens_with_an_unknown(term: Term) -> bool:
    first = _edges(term)[0]
    return term.op in (*UNKNOWNS, "earlier") or (first is not None and _opens_with_an_unknown(first))


def _binds_rightly(page: Page, term: Term) -> bool:
    """By the order of operations, no operand at an edge of a term binds more loosely than the term does."""
    binding, (first, last) = _binding(page, term), _edges(term)
    if binding == _POWER:
        is_signed = first is not None and (first.value or 0) < 0
        return (
            not is_signed
            and (first is None or _binding(page, first) == _CLOSED)
            and (last is None or _binding(page, last) >= _TIGHT)
        )
    if binding == _CLOSED:
        edge = first or last
        takes_one = term.op in (
            "percent",
            "square_root",
            "cube_root",
            "square",
            "cube",
            "absolute",
            "reciprocal",
            "negate",
        )
        return edge is None or not takes_one or _binding(page, edge) >= _TIGHT
    least_on_the_right = binding + (binding in (_SUM, _PRODUCT))
    is_left_bound = first is None or _binding(page, first) >= binding
    return is_left_bound and (last is None or _binding(page, last) >= least_on_the_right)


def _check_talk(page: Page, stated: Stated) -> None:
    """What is in no line must be talk about the task, and of this task."""
    ops = {term.op for term in stated.walk()}
    is_sign = any(line.name == "sign" for line in stated.of_kind("claim"))
    unfit = {sense for sense, named in _NAMED_BY_TALK.items() if ops.isdisjoint(named)}
    unfit |= {"closing"} if stated.of_kind("rounding") else {"closing", "rounding", "estimating"}
    unfit |= set() if is_sign else {"comparing", "sign", "among_signs"}
    left = page.within((0, len(page.text)), stated.lines)
    for bit, after in zip(left, [*(each.norm for each in left[1:]), ""], strict=False):
        is_mark = bit.kind in ("label", "option") or page.text[bit.span[0] : bit.span[1]].strip(".?$") == ""
        is_phrase = (bit.norm, after) == ("how", "much")
        counts_the_terms = bit.norm in ("two", "three") and after.endswith("s") and bool(talk_senses(after))
        if not (is_mark or is_phrase or counts_the_terms or talk_senses(bit.norm) - unfit):
            raise VerificationError(f'The reading does not account for "{bit.norm}".', bit.span, True)

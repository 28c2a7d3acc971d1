"""The board on which a literal problem is worked: its values, its letters, and the steps so far."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.literal import Stated, Term
from wordstep.frames.show_literal import ADJOINED, SIGNED, Written, number
from wordstep.frames.solution import Step
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.wording import sentence


class Board:
    def __init__(self, text: str, stated: Stated, values: Sequence[Fraction | None]) -> None:
        self.text, self.stated, self._values = text, stated, values
        self.steps: list[Step] = []
        self.worked: set[int] = set()  # the quantities whose values the steps have shown
        self.results = {line.terms[0].quantity: line.terms[0] for line in reversed(stated.of_kind("step"))}
        listed = [term.quantity for line in stated.of_kind("list") for term in line.terms]
        self.them = listed or list(stated.numbers.members)
        terms = list(stated.walk())
        has_decimals = any(
            term.op in ("percent", "measure") or (term.op == "figure" and "." in term.name) for term in terms
        )
        self.is_in_fractions = not has_decimals and any(map(_is_fraction, terms))

    def value(self, quantity: int) -> Fraction:
        if (value := self._values[quantity]) is None:
            raise RealizerError("A term of the problem has no value.")
        return value

    def figure(self, value: Fraction) -> str:
        return number(value, self.is_in_fractions)[0]

    def number(self, quantity: int) -> str:
        return self.figure(self.value(quantity))

    def as_written(self, term: Term) -> str:
        """A fraction or a mixed number that the text itself writes, not reduced; else nothing."""
        while term.op == "group":
            term = term.operands[0]
        if not self.is_in_fractions:
            return ""
        if term.op == "figure":
            return " ".join(term.name.split()) if _is_in_digits(term.name) else ""
        is_part = not any(_bare(whole) is term for line in self.stated.of_kind("ask") for whole in line.terms)
        words = "".join(self.text[term.span[0] : term.span[1]].split())
        is_division = self.value(term.quantity).denominator == 1 and not self.stated.of_kind("claim")
        return words if is_part and _is_fraction(term) and _is_in_digits(words) and not is_division else ""

    def shown(self, term: Term) -> Written:
        """Its value, in the notation of the exercise."""
        if words := self.as_written(term):
            return words, SIGNED if words[0] == "-" else ADJOINED
        return number(self.value(term.quantity), self.is_in_fractions)

    def is_worked(self, term: Term) -> bool:
        return term.op == "them" or term.quantity in self.worked

    def say(self, words: str, equation: str | None, span: Span, rule: str = "literal") -> None:
        self.steps.append(Step(sentence(words), equation, (span,), rule))

    def over_one_denominator(self, values: Sequence[Fraction], sign: str) -> str:
        below = math.lcm(*(value.denominator for value in values))
        parts = [f"{value * below}/{below}" for value in values]
        return sign.join(f"({part})" if place and part[0] == "-" else part for place, part in enumerate(parts))


def _bare(term: Term) -> Term:
    return _bare(term.operands[0]) if term.op == "group" else term


def _is_in_digits(words: str) -> bool:
    """ "2/8" or "1 3/4"."""
    above, slash, below = words.removeprefix("-").partition("/")
    return bool(slash) and below.isdecimal() and all(map(str.isdecimal, above.split()))


def _is_fraction(term: Term) -> bool:
    """ "3/4", "three fourths", or "(3 / 4)"."""
    if term.op == "figure":
        return term.value is not None and (term.value.denominator > 1 or "/" in term.name)
    return term.op == "reciprocal" or (
        (term.op, term.name) == ("divide", "sign") and all(each.op == "figure" for each in term.operands)
    )

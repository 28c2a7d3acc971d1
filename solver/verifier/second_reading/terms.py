"""Arithmetic as trees, which remember the numbers of the text that they use and the unknowns that they hold."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

import msgspec

from wordstep.lexicon.numbers import format_number


class Term(msgspec.Struct, frozen=True):
    """`op` is number, unknown, sum, minus (a negated addend), a sign for times or over, or the name of a function."""

    op: str
    args: tuple[Term, ...] = ()
    value: Fraction = Fraction(0)
    used: int = 0  # a bit for each number of the text
    unknowns: int = 0  # a bit for each unknown

    def __add__(self, other: Term) -> Term:
        return total([self, other])

    def __neg__(self) -> Term:
        return apply("minus", self)

    def __sub__(self, other: Term) -> Term:
        return total([self, -other])

    def __mul__(self, other: Term) -> Term:
        return self if other is ONE else other if self is ONE else apply("×", self, other)

    def __truediv__(self, other: Term) -> Term:
        return self if other is ONE else apply("÷", self, other)


def number(value: Fraction | int, used: int = 0) -> Term:
    return Term("number", (), Fraction(value) if isinstance(value, int) else value, used)


ZERO, ONE = number(0), number(1)


def apply(op: str, *args: Term) -> Term:
    used = unknowns = 0
    for arg in args:
        used |= arg.used
        unknowns |= arg.unknowns
    return Term(op, args, ZERO.value, used, unknowns)


def total(terms: Iterable[Term]) -> Term:
    addends = [part for term in terms if term is not ZERO for part in (term.args if term.op == "sum" else (term,))]
    return ZERO if not addends else addends[0] if len(addends) == 1 else apply("sum", *addends)


def scaled(term: Term, factor: Fraction) -> Term:
    if factor == 1:
        return term
    return term / number(1 / factor) if factor.numerator == 1 else term * number(factor)


def accounting_for(term: Term, used: int) -> Term:
    """The same value, which also explains some numbers that take no part in it."""
    return msgspec.structs.replace(term, used=term.used | used)


def show(term: Term) -> str:
    if term.op == "number":
        return format_number(term.value)
    if term.op == "unknown":
        index = term.unknowns.bit_length() - 1
        return "xyz"[index] if index < 3 else f"x{index}"
    if term.op == "sum":
        signed = (f"- {_tight(arg.args[0])}" if arg.op == "minus" else f"+ {show(arg)}" for arg in term.args)
        return " ".join(signed).removeprefix("+ ")
    if term.op == "minus":
        return f"-{_tight(term.args[0])}"
    if term.op in ("×", "÷"):
        left, right = term.args
        nested = term.op == "÷" and (right.op in ("×", "÷") or "/" in show(right))
        return f"{_tight(left)} {term.op} {f'({show(right)})' if nested else _tight(right)}"
    return f"{term.op}({', '.join(map(show, term.args))})"


def _tight(term: Term) -> str:
    return f"({show(term)})" if term.op == "sum" else show(term)

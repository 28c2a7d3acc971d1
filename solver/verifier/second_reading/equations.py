"""Exact equations between terms. One that is not yet linear waits until enough of its unknowns are known."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from wordstep.solver.verifier.second_reading.choices import Budget, Stuck
from wordstep.solver.verifier.second_reading.terms import Term, show

_MAX_BITS = 2000
_ONE = Fraction(1)


def _whole(values: list[Fraction]) -> list[int]:
    if any(value.denominator != 1 for value in values):
        raise Stuck
    return [value.numerator for value in values]


def _root(value: Fraction, degree: int) -> Fraction:
    def of(whole: int) -> int:
        low, high = 0, 1 << (whole.bit_length() // degree + 1)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if middle**degree < whole else (low, middle)
        return low

    root = Fraction(of(abs(value.numerator)), of(value.denominator))
    if root**degree != value:
        raise Stuck
    return root


_FUNCTIONS: dict[str, Callable[[list[Fraction]], Fraction | int]] = {
    "floor": lambda values: math.floor(values[0]),
    "ceiling": lambda values: math.ceil(values[0]),
    "round": lambda values: math.floor(values[0] / values[1] + Fraction(1, 2)) * values[1],
    "remainder": lambda values: values[0] % values[1],
    "abs": lambda values: abs(values[0]),
    "max": max,
    "min": min,
    "gcd": lambda values: math.gcd(*_whole(values)),
    "lcm": lambda values: math.lcm(*_whole(values)),
    "sqrt": lambda values: _root(values[0], 2),
    "cbrt": lambda values: _root(values[0], 3),
}


class Linear(NamedTuple):
    constant: Fraction
    slopes: dict[int, Fraction]  # by the unknown's bit
    used: int
    grounds: int = 0  # a bit for each equation that it rests on

    def times(self, factor: Fraction, other: Linear | None = None) -> Linear:
        slopes = {unknown: slope * factor for unknown, slope in self.slopes.items()} if factor else {}
        constant = self.constant * factor
        if constant.numerator.bit_length() + constant.denominator.bit_length() > _MAX_BITS:
            raise Stuck
        other = other or self
        return Linear(constant, slopes, self.used | other.used, self.grounds | other.grounds)

    def negated(self) -> Linear:
        return Linear(
            -self.constant, {unknown: -slope for unknown, slope in self.slopes.items()}, self.used, self.grounds
        )


def _added(forms: list[Linear]) -> Linear:
    constant, slopes, used, grounds = forms[0].constant, dict(forms[0].slopes), forms[0].used, forms[0].grounds
    for form in forms[1:]:
        constant += form.constant
        used |= form.used
        grounds |= form.grounds
        for unknown, slope in form.slopes.items():
            slopes[unknown] = slopes.get(unknown, 0) + slope
    return Linear(constant, {unknown: slope for unknown, slope in slopes.items() if slope}, used, grounds)


def _combined(op: str, forms: list[Linear]) -> Linear | None:
    if op == "sum":
        return _added(forms)
    if op == "minus":
        return forms[0].negated()
    if op == "×":
        fixed, other = forms if not forms[0].slopes else reversed(forms)
        return None if fixed.slopes else other.times(fixed.constant, fixed)
    if op == "÷":
        return None if forms[1].slopes else forms[0].times(1 / forms[1].constant, forms[1])
    if any(form.slopes for form in forms):
        return None
    return _added(forms)._replace(constant=Fraction(_FUNCTIONS[op]([form.constant for form in forms])))


class Equations:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._count = 0
        self._solved: dict[int, Linear] = {}
        self._told: list[tuple[Term, Term]] = []
        self._waiting: list[int] = []
        self.clashes = 0
        self.bound = 0  # the unknowns that some equation holds
        self.checked = 0  # the numbers of equations that only confirmed what was known

    def unknown(self) -> Term:
        self._count += 1
        return Term("unknown", unknowns=1 << (self._count - 1))

    def equate(self, left: Term, right: Term) -> None:
        self._waiting.append(len(self._told))
        self._told.append((left, right))
        self.bound |= left.unknowns | right.unknowns
        while settled := next(([index] for index in self._waiting if self._settle(index)), None):
            self._waiting.remove(settled[0])

    def value(self, term: Term) -> Fraction | None:
        if term.op == "number":
            return term.value
        form = self.linear(term)
        return None if form is None or form.slopes else form.constant

    def is_open(self, term: Term) -> bool:
        return bool(term.unknowns) and self.value(term) is None

    def linear(self, term: Term) -> Linear | None:
        if term.op == "number":
            return Linear(term.value, {}, term.used)
        if term.op == "unknown":
            return self._solved.get(term.unknowns) or Linear(term.value, {term.unknowns: _ONE}, 0)
        self._budget.spend(len(term.args))
        forms = [form for arg in term.args if (form := self.linear(arg))]
        try:
            found = _combined(term.op, forms) if len(forms) == len(term.args) else None
        except ZeroDivisionError:
            raise Stuck from None
        return found and Linear(found.constant, found.slopes, found.used | term.used, found.grounds)

    def working(self, grounds: int) -> list[str]:
        return [f"{show(left)} = {show(right)}" for at, (left, right) in enumerate(self._told) if grounds >> at & 1]

    def _settle(self, index: int) -> bool:
        left, right = self._told[index]
        form = self.linear(left - right)
        if form is None:
            return False
        if not form.slopes:
            self.clashes += form.constant != 0
            self.checked |= 0 if form.constant else form.used
            return True
        unknown = max(form.slopes)
        slope = form.slopes[unknown]
        others = {other: each for other, each in form.slopes.items() if other != unknown}
        solution = Linear(form.constant, others, form.used, form.grounds | 1 << index).times(-1 / slope)
        self._budget.spend(len(self._solved))
        for other, known in self._solved.items():
            if unknown in known.slopes:
                rest = known._replace(slopes={key: each for key, each in known.slopes.items() if key != unknown})
                self._solved[other] = _added([rest, solution.times(known.slopes[unknown])])
        self._solved[unknown] = solution
        return True

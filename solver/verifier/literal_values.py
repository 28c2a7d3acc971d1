"""Checks each term's value by what its operation means, and that no other numbers fit the equations."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from wordstep.frames.graph import Compared, Graph, Ratio, Relation, Which
from wordstep.frames.literal import UNKNOWNS, Line, Stated, Term
from wordstep.frames.show_literal import written
from wordstep.lexicon.units import conversion, temperature_scale
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.values import holds, is_rounding

Slopes = dict[int, Fraction]
"""How fast a term changes with each unknown that is still open."""

_Test = Callable[[Fraction, Sequence[Fraction]], bool]


def _is_quotient(value: Fraction, of: Sequence[Fraction]) -> bool:
    return of[1] != 0 and value * of[1] == of[0]


def _is_worth_of_digit(value: Fraction, of: Sequence[Fraction]) -> bool:
    digit, number = of
    if not digit or not value:
        return digit == value
    place = value / digit
    is_a_power_of_ten = 1 in place.as_integer_ratio() and str(max(place.as_integer_ratio())).rstrip("0") == "1"
    return is_a_power_of_ten and number // place % 10 == digit


_MEANINGS: dict[str, _Test] = {
    "group": lambda value, of: value == of[0],
    "measure": lambda value, of: value == of[0],
    "add": lambda value, of: value == sum(of),
    "subtract": lambda value, of: value + of[1] == of[0],
    "difference": lambda value, of: value + of[1] == of[0],
    "excess": lambda value, of: value + of[1] == of[0] and value >= 0,
    "distance": lambda value, of: len(of) == 2 and value == max(of) - min(of),
    "range": lambda value, of: value == max(of) - min(of),
    "multiply": lambda value, of: value == math.prod(of),
    "divide": _is_quotient,
    "ratio": _is_quotient,
    "fits": lambda value, of: _is_quotient(value, of) and value.denominator == 1,
    "negate": lambda value, of: value + of[0] == 0,
    "reciprocal": lambda value, of: value * of[0] == 1,
    "absolute": lambda value, of: value >= 0 and of[0] in (value, -value),
    "square": lambda value, of: value == of[0] ** 2,
    "cube": lambda value, of: value == of[0] ** 3,
    "square_root": lambda value, of: value >= 0 and value**2 == of[0],
    "cube_root": lambda value, of: value**3 == of[0],
    "percent": lambda value, of: 100 * value == of[0],
    "increase": lambda value, of: value == of[0] * (1 + of[1]),
    "decrease": lambda value, of: value == of[0] * (1 - of[1]),
    "in_percent": lambda value, of: _is_quotient(value / 100, of),
    "rise": lambda value, of: value >= 0 and of[0] > 0 and of[1] == of[0] * (1 + value / 100),
    "fall": lambda value, of: value >= 0 and of[0] > 0 and of[1] == of[0] * (1 - value / 100),
    "digit": _is_worth_of_digit,
    "mean": lambda value, of: value * len(of) == sum(of),
}
_SHARED_WITH_GRAPHS = ("power", "remainder", "gcd", "lcm", "largest", "smallest", "median", "mode")
_ONE_TO_ONE = ("group", "measure", "add", "subtract", "difference", "negate", "percent", "mean", "reciprocal", "cube",
               "square_root", "cube_root")  # fmt: skip


def check_terms(graph: Graph, stated: Stated, values: Sequence[Fraction | None]) -> None:
    sheet = _Sheet(stated, values)
    for line in stated.lines:
        sheet.check(line)
    sheet.check_nothing_else_fits(graph)
    sheet.check_wanted(graph)


class _Sheet:
    def __init__(self, stated: Stated, values: Sequence[Fraction | None]) -> None:
        self._stated, self._values = stated, values
        listed = [term.quantity for line in stated.of_kind("list") for term in line.terms]
        self._them = listed or list(stated.numbers.members)
        self._steps: dict[int, Term] = {}
        self._unused: Line | None = None
        self._open: set[int] = set()

    def _at(self, quantity: int) -> Fraction:
        if not 0 <= quantity < len(self._values) or (value := self._values[quantity]) is None:
            raise VerificationError("The solution leaves a term with no value.", self._stated.lines[0].span)
        return value

    def _operands(self, term: Term) -> list[int]:
        return self._them if term.operands[0].op == "them" else [each.quantity for each in term.operands]

    def check(self, line: Line) -> None:
        earlier = self._unused
        for term in line.walk():
            if term.op == "earlier":
                if earlier is None or term.quantity != earlier.terms[0].quantity:
                    raise VerificationError("This does not mean the result just before it.", line.span)
                self._unused = None
            elif not self._is_right(term):
                raise VerificationError("A value is not what these words work out to.", term.span)
        if line.kind == "equation" and self._at(line.terms[0].quantity) != self._at(line.terms[1].quantity):
            raise VerificationError("The two sides are not equal.", line.span)
        if line.kind == "step":
            if self._unused:
                raise VerificationError("Nothing uses this step.", self._unused.span)
            self._unused = line
            self._steps.setdefault(line.terms[0].quantity, line.terms[0])
        if line.kind == "group" and any(
            term.op not in (*UNKNOWNS, "them", "group", "figure") for term in line.terms[0].walk()
        ):
            raise VerificationError("Nothing uses this operation.", line.span)

    def _is_right(self, term: Term) -> bool:
        if term.op in (*UNKNOWNS, "them"):
            return True
        value = self._at(term.quantity)
        if term.op == "figure":
            return value == term.value
        operands = [self._at(quantity) for quantity in self._operands(term)]
        if term.op == "convert":
            return value == _converted(term, operands)
        if term.op == "round":
            return is_rounding(value, operands[0], term.value or Fraction(1))
        if term.op in _SHARED_WITH_GRAPHS:
            return holds(Relation(term.op, "formula", 0, (), (), ()), value, operands)  # type: ignore[arg-type]
        return term.op in _MEANINGS and _MEANINGS[term.op](value, operands)

    def check_wanted(self, graph: Graph) -> None:
        wanted = self._stated.of_kind("ask", "claim")
        shown = [self._at(quantity) for quantity in graph.wanted]
        has_idle_facts = bool(self._stated.of_kind("equation")) and not any(
            term.has(*UNKNOWNS, "them", "earlier") for line in wanted for term in line.terms
        )
        if self._unused or has_idle_facts or not wanted or not self._is_what_is_asked(graph, wanted, shown):
            raise VerificationError("The answer is not to the question that the text asks.", graph.question)

    def _is_what_is_asked(self, graph: Graph, wanted: Sequence[Line], shown: list[Fraction]) -> bool:
        line, form, term = wanted[0], graph.form, wanted[0].terms[0]
        if line.kind == "claim":
            return isinstance(form, Compared) and self._is_claimed(line, form, shown)
        while term.op == "group":
            term = term.operands[0]
        if isinstance(form, Which):
            rivals = [each for line in self._stated.of_kind("list") for each in line.terms] or term.operands
            is_named = form.names == tuple(map(written, rivals)) and shown == [
                self._at(each.quantity) for each in rivals
            ]
            return is_named and self._at(term.quantity) == (max if form.extreme == "largest" else min)(shown)
        if isinstance(form, Ratio):
            return term.op == "ratio" and shown == [self._at(each) for each in self._operands(term)]
        if term.op == "them":
            return sorted(shown) == sorted(map(self._at, self._them))
        return not isinstance(form, Compared) and shown == [self._at(each.terms[0].quantity) for each in wanted]

    def _is_claimed(self, line: Line, form: Compared, shown: list[Fraction]) -> bool:
        first, last = self._at(line.terms[0].quantity), self._at(line.terms[-1].quantity)
        if line.name in ("sign", "<", "=", ">"):
            return shown == [first, last] and (form.claim or "sign") == line.name
        if line.name == "prime":
            is_prime = first > 1 and all(first % each for each in range(2, math.isqrt(int(first)) + 1))
            return form.claim == "=" and (shown[0] == shown[1]) == is_prime
        whole, part = {"factor": (last, first), "multiple": (first, last)}.get(line.name, (first, Fraction(2)))
        is_true = part != 0 and (whole / part).denominator == 1
        return form.claim == "=" and (shown[0] == shown[1]) == (is_true != (line.name == "odd"))

    def check_nothing_else_fits(self, graph: Graph) -> None:
        """The values fit. They are the only ones that do if the equations pin down one unknown after another."""
        numbers = self._stated.numbers
        self._open = {term.quantity for term in self._stated.walk() if term.op in ("letter", "blank")} | set(
            numbers.members
        )
        equations = [line.terms for line in self._stated.of_kind("equation")]
        while self._open:
            rows = [self._row(*sorted(sides, key=self._is_open, reverse=True)) for sides in equations]
            links = [{member: Fraction(1), numbers.members[0]: Fraction(-1)} for member in numbers.members[1:]]
            rows += links if numbers.step and numbers.members[0] in self._open else []
            pinned = _pinned([row for row in rows if row]) or self._pinned_by_undoing(equations)
            if not pinned:
                raise VerificationError("Other numbers may fit the equations too.", graph.question)
            self._open -= pinned

    def _row(self, side: Term, other: Term) -> Slopes | None:
        """A quotient that equals a known number is multiplied out."""
        side = self._spelt_out(side)
        while side.op == "group":
            side = self._spelt_out(side.operands[0])
        if side.op not in ("divide", "ratio") or self._is_open(other):
            return self._sum([(side, Fraction(1)), (other, Fraction(-1))])
        members = [Term("unknown", side.span, quantity=member) for member in self._them]
        above, below = members if side.operands[0].op == "them" else side.operands
        return self._sum([(above, Fraction(1)), (below, -self._at(other.quantity))])

    def _spelt_out(self, term: Term) -> Term:
        return self._steps[term.quantity] if term.op == "earlier" else term

    def _is_open(self, term: Term) -> bool:
        term = self._spelt_out(term)
        if term.op == "them":
            return not self._open.isdisjoint(self._them)
        return term.quantity in self._open if term.op in UNKNOWNS else any(map(self._is_open, term.operands))

    def _sum(self, weighed: Sequence[tuple[Term, Fraction]]) -> Slopes | None:
        total: Slopes = {}
        for term, weight in weighed:
            if (slopes := self._slopes(self._spelt_out(term))) is None:
                return None
            for quantity, slope in slopes.items():
                total[quantity] = total.get(quantity, Fraction(0)) + weight * slope
        return {quantity: slope for quantity, slope in total.items() if slope}

    def _slopes(self, term: Term) -> Slopes | None:
        """None for a term that is not linear in the open unknowns."""
        if term.op in UNKNOWNS:
            is_known = term.quantity in self._them or term.op != "unknown"
            return None if not is_known else {term.quantity: Fraction(1)} if term.quantity in self._open else {}
        if not self._is_open(term):
            return {}
        operands = list(term.operands)
        if operands[0].op == "them":
            order = self._stated.numbers.ascending[::-1] if term.op == "distance" else self._them
            operands = [Term("unknown", term.span, quantity=member) for member in order]
        weights = self._weights(term, operands) if operands else None
        return None if weights is None else self._sum(list(zip(operands, weights, strict=True)))

    def _weights(self, term: Term, operands: Sequence[Term]) -> list[Fraction] | None:
        one, amounts = Fraction(1), [self._at(each.quantity) for each in operands]
        is_open = [self._is_open(each) for each in operands]
        if term.op in ("subtract", "difference") or (term.op == "distance" and term.operands[0].op == "them"):
            return [one, -one]
        each = {
            "group": one,
            "measure": one,
            "add": one,
            "negate": -one,
            "percent": one / 100,
            "mean": one / len(operands),
        }
        if term.op in each:
            return [each[term.op]] * len(operands)
        if sum(is_open) > 1:
            return None
        if term.op == "multiply":
            return [Fraction(math.prod(amounts[:at] + amounts[at + 1 :])) for at in range(len(amounts))]
        if term.op in ("increase", "decrease"):
            sign = one if term.op == "increase" else -one
            return [1 + sign * amounts[1], sign * amounts[0]]
        return [1 / amounts[1], one] if term.op in ("divide", "ratio") and is_open[0] else None

    def _pinned_by_undoing(self, equations: Sequence[Sequence[Term]]) -> set[int]:
        """An unknown that is met once in an equation, under operations that can each be undone in one way."""
        for sides in equations:
            ahead = [self._spelt_out(side) for side in sides if self._is_open(side)]
            while len(ahead) == 1 and ahead[0].op not in UNKNOWNS and self._can_be_undone(ahead[0]):
                ahead = [self._spelt_out(each) for each in ahead[0].operands if self._is_open(each)]
            if len(ahead) == 1 and ahead[0].op in UNKNOWNS:
                return {ahead[0].quantity}
        return set()

    def _can_be_undone(self, term: Term) -> bool:
        if term.operands[0].op == "them":
            return False
        if term.op in ("multiply", "divide", "ratio"):
            return all(self._is_open(each) or self._at(each.quantity) != 0 for each in term.operands)
        if term.op not in ("square", "power"):
            return term.op in _ONE_TO_ONE
        is_positive = term.operands[0].op == "unknown" and "positive" in self._stated.numbers.traits
        exponent = self._at(term.operands[1].quantity) if term.op == "power" else 2
        return self._is_open(term.operands[0]) and exponent > 0 and (is_positive or exponent % 2 == 1)


def _pinned(rows: list[Slopes]) -> set[int]:
    """The unknowns that some combination of the rows holds alone."""
    for place, row in enumerate(rows):
        if not row:
            continue
        pivot = min(row)
        for other, target in enumerate(rows):
            if other != place and pivot in target:
                times = target[pivot] / row[pivot]
                combined = {
                    key: target.get(key, Fraction(0)) - times * row.get(key, 0) for key in target.keys() | row.keys()
                }
                rows[other] = {key: slope for key, slope in combined.items() if slope}
    return {min(row) for row in rows if len(row) == 1}


def _converted(term: Term, amounts: Sequence[Fraction]) -> Fraction | None:
    old, new = temperature_scale(term.operands[0].name), temperature_scale(term.name)
    if old and new:
        return ((amounts[0] - old.freezing) * old.size + new.freezing * new.size) / new.size
    factors = [factor for measure in term.operands if (factor := conversion(measure.name, term.name))]
    if len(factors) < len(amounts):
        return None
    return sum((amount * factor for amount, factor in zip(amounts, factors, strict=True)), Fraction(0))

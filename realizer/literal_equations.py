"""Tells how equations are solved at school: name the unknown, write the equation, and do the same to both sides."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.literal import UNKNOWNS, Line, Term
from wordstep.frames.show_literal import Written, write, written
from wordstep.lexicon.numbers import format_number
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.linear import ONE, Linear, linear_of, multiplied_out, show_linear, summed
from wordstep.realizer.literal_board import Board
from wordstep.realizer.literal_computing import tell_computation
from wordstep.realizer.wording import listed

Sides = tuple[Linear, Linear]

_SPARE_LETTERS = "xyzuvwpqrstabcdefghjkmn"
_UNDOING = {
    "add": "subtract {} from both sides", "subtract": "undo the subtraction", "difference": "undo the subtraction",
    "multiply": "divide both sides by {}", "divide": "undo the division", "ratio": "undo the division",
    "negate": "change the sign of both sides", "percent": "multiply both sides by 100", "mean": "undo the mean",
    "reciprocal": "take the reciprocal of both sides", "square": "take the square root of both sides",
    "cube": "take the cube root of both sides", "power": "take the root of both sides",
    "square_root": "square both sides", "cube_root": "cube both sides",
}  # fmt: skip


def tell_equations(board: Board) -> None:
    if equations := board.stated.of_kind("equation"):
        _Algebra(board).tell(equations)


class _Algebra:
    def __init__(self, board: Board) -> None:
        self._board, self._numbers = board, board.stated.numbers
        self._names = {
            term.quantity: term.name or "□" for term in board.stated.walk() if term.op in ("letter", "blank")
        }
        members = self._numbers.members[: 1 if self._numbers.step else None]
        spare = [letter for letter in _SPARE_LETTERS if letter not in self._names.values()]
        self._names |= {member: spare[at] if at < len(spare) else f"x{at}" for at, member in enumerate(members)}
        self._forms: dict[int, Linear] = {quantity: {quantity: Fraction(1)} for quantity in self._names}
        for place, member in enumerate(self._numbers.members if self._numbers.step else ()):
            self._forms[member] = summed(
                ({members[0]: Fraction(1)}, 1), ({ONE: Fraction(place * self._numbers.step)}, 1)
            )
        self._span: Span = (0, 0)

    def _say(self, words: str, equation: str | None = None) -> None:
        self._board.say(words, equation, self._span, "algebra")

    def tell(self, equations: Sequence[Line]) -> None:
        pending = [line for line in equations if not self._is_computation(line)]
        self._introduce(pending)
        while pending := [line for line in pending if any(map(self._is_open, line.terms))]:
            before = len(self._board.worked)
            linear = [(line, sides) for line in pending if (sides := self._sides(line)) is not None]
            self._solve(linear)
            if len(self._board.worked) == before and not any(map(self._undo, pending)):
                raise RealizerError("The equations do not lead to the solution's values.")
        stepped = (line.terms[0] for line in self._board.stated.of_kind("step"))
        fed = {inner.quantity for line in equations for side in line.terms for inner in self._spelt_out(side)}
        self._board.worked.update(term.quantity for term in stepped if term.quantity in fed)

    def _spelt_out(self, term: Term) -> list[Term]:
        found, pending = [], [term]
        while pending:
            found.append(inner := pending.pop())
            pending += [self._board.results[inner.quantity]] if inner.op == "earlier" else inner.operands
        return found

    def _is_open(self, term: Term) -> bool:
        worked = self._board.worked
        return any(
            (inner.op in UNKNOWNS and inner.quantity in self._forms and inner.quantity not in worked)
            or (inner.op == "them" and not worked.issuperset(self._numbers.members))
            for inner in self._spelt_out(term)
        )

    def _is_computation(self, line: Line) -> bool:
        """In "x = 3 + 4" there is nothing to solve, so it is told at once."""
        unknown, other = sorted(line.terms, key=lambda side: side.op not in UNKNOWNS)
        if unknown.op not in UNKNOWNS or self._numbers.step or self._is_open(other) or other.has("earlier"):
            return False
        if len(self._numbers.members) > 1 and unknown.op == "unknown":
            return False
        tell_computation(self._board, other)
        self._board.worked.add(unknown.quantity)
        return True

    def _naming(self, term: Term) -> Written | None:
        if term.op == "earlier":
            return write(self._board.results[term.quantity], self._naming)
        if term.op in UNKNOWNS:
            return show_linear(self._form_of(term.quantity), self._names, self._board.is_in_fractions)
        if term.operands and term.operands[0].op == "them":
            order = self._numbers.ascending[::-1] if term.op == "distance" else self._board.them
            each = tuple(Term("unknown", term.span, quantity=member) for member in order)
            return write(
                replace(term, op="subtract" if term.op == "distance" else term.op, operands=each), self._naming
            )
        return None

    def _form_of(self, quantity: int) -> Linear:
        is_open = quantity in self._forms and quantity not in self._board.worked
        return self._forms[quantity] if is_open else summed(({ONE: self._board.value(quantity)}, 1))

    def _show(self, form: Linear) -> str:
        return show_linear(form, self._names, self._board.is_in_fractions)[0]

    def _equation(self, sides: Sides) -> str:
        return f"{self._show(sides[0])} = {self._show(sides[1])}"

    def _as_stated(self, line: Line) -> str:
        return " = ".join(written(side, self._naming) for side in line.terms)

    def _introduce(self, equations: Sequence[Line]) -> None:
        members = self._numbers.members
        if equations and members and members[0] not in self._board.worked:
            self._span = equations[0].span
            names = listed([self._show(self._forms[member]) for member in members])
            by_size = ", from the smallest up" if self._numbers.ascending == members and not self._numbers.step else ""
            self._say(f"call the number {names}" if len(members) == 1 else f"call the numbers {names}{by_size}")
        for line in equations:
            self._span = line.span
            is_worded = any(inner.op in ("unknown", "them", "earlier") for inner in line.walk())
            self._say("write it as an equation" if is_worded else "start from the equation", self._as_stated(line))

    def _sides(self, line: Line) -> Sides | None:
        left, right = (linear_of(side, self._board, self._form_of) for side in line.terms)
        if left is not None and right is not None:
            return left, right
        known, quotient = (left, line.terms[1]) if left is not None else (right, line.terms[0])
        return None if known is None else multiplied_out(quotient, known, self._board, self._form_of)

    def _solve(self, linear: Sequence[tuple[Line, Sides]]) -> None:
        """An equation in one letter is solved at once. Otherwise a letter is removed from the rest, and found last."""
        for line, sides in sorted(linear, key=lambda each: len(self._as_stated(each[0]).partition(" = ")[0]) > 1):
            if len(_letters(sides)) == 1:
                self._tidy(line, sides)
                self._isolate(sides)
                return
        rows = [sides for line, sides in linear if _letters(sides) and self._tidy(line, sides)]
        while len(rows) > 1 and all(len(_letters(row)) > 1 for row in rows):
            rows = [row for row in self._without_a_letter(rows) if _letters(row)]
        if single := [row for row in rows if len(_letters(row)) == 1]:
            self._isolate(single[0])

    def _tidy(self, line: Line, sides: Sides) -> bool:
        self._span, stated = line.span, self._as_stated(line)
        found = [inner for side in line.terms for inner in self._spelt_out(side) if inner.op in (*UNKNOWNS, "them")]
        told = {step.equation for step in self._board.steps}
        if stated not in told and found:
            self._say("put in what is known", stated)
        if _terms_of(self._equation(sides)) != _terms_of(stated):
            is_linear = all(linear_of(side, self._board, self._form_of) is not None for side in line.terms)
            self._say("simplify each side" if is_linear else "cross-multiply", self._equation(sides))
        return True

    def _without_a_letter(self, rows: Sequence[Sides]) -> list[Sides]:
        gaps = [summed((left, 1), (right, -1)) for left, right in rows]
        choices = [(place, letter) for place, gap in enumerate(gaps) for letter in gap if letter != ONE]
        place, letter = min(choices, key=lambda at: ({at[1]: 1} not in rows[at[0]], _effort(gaps, *at)))
        pivot, name = gaps[place], self._names[letter]
        others = [(row, gap) for at, (row, gap) in enumerate(zip(rows, gaps, strict=True)) if at != place]
        if abs(pivot[letter]) != 1:
            return [
                self._eliminated(rows[place], row, pivot[letter], gap[letter], name) if letter in gap else row
                for row, gap in others
            ]
        meaning = summed(({letter: Fraction(1)}, 1), (pivot, -1 / pivot[letter]))
        if {letter: 1} not in rows[place]:
            self._say(f"solve {self._equation(rows[place])} for {name}", f"{name} = {self._show(meaning)}")
        left = []
        for row, gap in others:
            first, second = (
                summed((side, 1), (meaning, side.get(letter, 0)), ({letter: Fraction(1)}, -side.get(letter, 0)))
                for side in row
            )
            left.append((first, second) if letter in gap else row)
            if letter in gap:
                self._say(f"put {self._show(meaning)} for {name} in {self._equation(row)}", self._equation(left[-1]))
        return left

    def _eliminated(self, pivot: Sides, row: Sides, lead: Fraction, slope: Fraction, name: str) -> Sides:
        share = slope / lead
        times, pivot_times = share.denominator, abs(share.numerator)
        left, right = (summed((row[side], times), (pivot[side], -share.numerator)) for side in (0, 1))
        first, second = (
            self._equation(each) if count == 1 else f"{count} × ({self._equation(each)})"
            for each, count in ((pivot, pivot_times), (row, times))
        )
        action = f"subtract {first} from {second}" if share > 0 else f"add {first} to {second}"
        self._say(f"to remove {name}, {action}", self._equation((left, right)))
        return left, right

    def _isolate(self, sides: Sides) -> None:
        (letter,) = _letters(sides)
        left, right = self._cleared(sides, letter)
        if letter not in left or (letter in right and right[letter] > left[letter]):
            left, right = right, left
            self._say("swap the sides", self._equation((left, right)))
        left, right = self._less((left, right), {key: each for key, each in right.items() if key != ONE})
        left, right = self._less((left, right), {key: each for key, each in left.items() if key != letter})
        slope, figure = left[letter], self._board.figure
        value = right.get(ONE, Fraction(0)) / slope
        if value != self._board.value(letter):
            raise RealizerError("The equations do not lead to the solution's values.")
        if slope != 1:
            is_fraction = slope.denominator > 1 and (slope.numerator == 1 or self._board.is_in_fractions)
            action = (
                f"multiply both sides by {figure(1 / slope)}"
                if is_fraction
                else f"divide both sides by {figure(slope)}"
            )
            self._say(action, f"{self._names[letter]} = {figure(value)}")
        self._found(letter)

    def _cleared(self, sides: Sides, letter: int) -> Sides:
        """Fractions are cleared first where the letter is on both sides."""
        if any(letter not in side for side in sides) or "/" not in self._equation(sides):
            return sides
        scale = math.lcm(*(each.denominator for side in sides for each in side.values()))
        cleared = summed((sides[0], scale)), summed((sides[1], scale))
        self._say(f"multiply both sides by {scale}", self._equation(cleared))
        return cleared

    def _less(self, sides: Sides, moved: Linear) -> Sides:
        if not moved:
            return sides
        left = summed((sides[0], 1), (moved, -1)), summed((sides[1], 1), (moved, -1))
        is_taken = max(moved.values()) > 0
        size = self._show(summed((moved, 1 if is_taken else -1)))
        self._say(f"subtract {size} from both sides" if is_taken else f"add {size} to both sides", self._equation(left))
        return left

    def _found(self, letter: int) -> None:
        board = self._board
        if board.steps:
            board.steps[-1] = replace(
                board.steps[-1], operation="solve", operands=(), value=format_number(board.value(letter))
            )
        board.worked.update(member for member, form in self._forms.items() if letter in form)

    def _undo(self, line: Line) -> bool:
        """Peel the operations off an unknown that is met once."""
        self._span = line.span
        path: list[tuple[Term, Term]] = []
        ahead = [side for side in line.terms if self._is_open(side)]
        while len(ahead) == 1 and ahead[0].op not in (*UNKNOWNS, "them"):
            term = ahead[0]
            ahead = (
                [self._board.results[term.quantity]]
                if term.op == "earlier"
                else list(filter(self._is_open, term.operands))
            )
            path += [(term, ahead[0])] if term.op in _UNDOING else []
        if len(ahead) != 1 or ahead[0].op == "them":
            return False
        for term, inner in path:
            others = listed(
                [self._board.number(each.quantity) for each in term.operands if each is not inner] or ["it"]
            )
            self._say(
                _UNDOING[term.op].format(others),
                f"{written(inner, self._naming)} = {self._board.number(inner.quantity)}",
            )
        self._found(ahead[0].quantity)
        return True


def _letters(sides: Sides) -> set[int]:
    return summed((sides[0], 1), (sides[1], -1)).keys() - {ONE}


def _effort(gaps: Sequence[Linear], place: int, letter: int) -> int:
    """How large the multiples are that it takes to remove a letter by the equation at `place`."""
    lead = gaps[place][letter]
    shares = [gap[letter] / lead for gap in gaps if letter in gap]
    return 0 if abs(lead) == 1 else sum(abs(share.numerator) + share.denominator for share in shares)


def _terms_of(equation: str) -> list[list[str]]:
    """Each side's terms in a fixed order: to put them in another order simplifies nothing."""
    return [sorted(side.replace(" - ", " + -").split(" + ")) for side in equation.split(" = ")]

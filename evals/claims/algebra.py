"""Whether a step in solving a linear equation changes its solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from wordstep.evals.claims.lines import UNASSERTED, asserted, words_in
from wordstep.evals.claims.sums import OPERATORS, Item, Term, evaluate, is_plain
from wordstep.evals.claims.words import CURRENCIES, Word
from wordstep.lexicon.numbers import read_numeral

LONGEST_EQUATION = 60  # words
_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2}
_SIGNS = frozenset({*OPERATORS, *CURRENCIES, "(", ")", "=", "^"})
_STOPS = (",", ".", ":", ";")
_FOLLOWING = ("so", "which", "gives", "means", "us", "or", "therefore", "thus", "hence")
# The stems of words which say that an equation comes from the one before it.
_DERIVING = ("simplif", "solv", "subtract", "adding", "divid", "multiplying", "combin", "expand", "distribut", "isolat")


class _Equation(NamedTuple):
    letter: str
    solution: Fraction
    size: int  # words


def false_steps(lines: Sequence[str], problem: str) -> Iterator[int]:
    """The number of each line, from 1, that gives a simpler form of the last equation or of its own left, falsely."""
    may_have_no_solution = "=" in problem
    last: _Equation | None = None
    between: list[str] = []
    for number, line in enumerate(lines, 1):
        words = words_in(line)
        place = 0
        for is_formula, group in groupby(words, _is_symbol):
            run = list(group)
            norms, end = [word.norm for word in run], place + len(run)
            if is_formula and "=" in norms:
                is_alone = _stands_alone(words, place, end)
                equation = _equation(norms) if is_alone else None
                is_false_identity = is_alone and not may_have_no_solution and _collects_falsely(norms)
                is_false_step = last and equation and _is_derived(between) and _changes_solution(last, equation)
                if is_false_step or (is_false_identity and asserted(line)):
                    yield number
                last, between = equation, []
            else:
                between += norms
            place = end


def _is_symbol(word: Word) -> bool:
    norm = word.norm
    return word.is_numeral or (len(norm) == 1 and (norm.isalpha() or norm in _SIGNS))


def _stands_alone(words: Sequence[Word], start: int, end: int) -> bool:
    opens = start == 0 or words[start - 1].norm in _STOPS or is_plain(words[start - 1])
    return opens and (end == len(words) or words[end].norm in _STOPS)


def _is_derived(between: Sequence[str]) -> bool:
    if UNASSERTED.intersection(between) or "substituting" in between:
        return False
    is_bare = all(norm in (*_STOPS, *_FOLLOWING) for norm in between)
    return is_bare or any(norm.startswith(_DERIVING) for norm in between)


def _changes_solution(last: _Equation, new: _Equation) -> bool:
    """After "x = 3", another equation is a new start; and a solution may be rounded."""
    if last.letter != new.letter or last.size <= 3 or new.size > last.size:
        return False
    gap = abs(last.solution - new.solution)
    return gap > abs(last.solution) / 50 and (gap >= 1 or last.solution.denominator == 1)


def _collects_falsely(written: Sequence[str]) -> bool:
    """As "2x + 3x = 6x" does: it is neither true of every amount, nor an equation that some amount solves."""
    if (sides := _sides(written)) is None or (gap := _gap(*sides[1:])) is None:
        return False
    (letter, left, right), (slope, at_zero) = sides, gap
    is_untidy = left.count(letter) > 1 or (letter in left and "(" in left)
    is_tidy = right.count(letter) == 1 and "(" not in right
    return is_untidy and is_tidy and bool(slope) != bool(at_zero) and abs(slope + at_zero) >= 1


def _equation(written: Sequence[str]) -> _Equation | None:
    if (sides := _sides(written)) is None or (gap := _gap(*sides[1:])) is None or not gap[0]:
        return None
    (letter, left, right), (slope, at_zero) = sides, gap
    is_solved = left == [letter] and letter not in right
    return _Equation(letter, -at_zero / slope, 3 if is_solved else len(left) + 1 + len(right))


def _sides(written: Sequence[str]) -> tuple[str, list[str], list[str]] | None:
    """The one letter and the two sides. "x = 12 / 4 = 3" is taken as far as its second sign."""
    norms = [norm for norm in written if norm not in CURRENCIES]
    sides = [list(side) for is_sign, side in groupby(norms, "=".__eq__) if not is_sign]
    letters = {norm for norm in norms if norm.isalpha()}
    if len(letters) != 1 or len(sides) < 2 or len(norms) > LONGEST_EQUATION:
        return None
    letter = letters.pop()
    return (letter, sides[0], sides[1]) if len(sides) == 2 or sides[0] == [letter] else None


def _gap(left: Sequence[str], right: Sequence[str]) -> tuple[Fraction, Fraction] | None:
    """The left less the right, as its slope and its value at zero; None unless it is linear."""
    try:
        one, two, three = (_value(left, Fraction(at)) - _value(right, Fraction(at)) for at in (1, 2, 3))
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return (two - one, 2 * one - two) if two - one == three - two else None


def _value(norms: Sequence[str], letter: Fraction) -> Fraction:
    """Raises ValueError or IndexError for what is no formula, such as "3 x 4" with x as its sign."""
    items: list[Item] = []
    for norm in _without_powers(norms):
        follows_factor = bool(items) and (isinstance(items[-1], Term) or items[-1] == ")")
        if norm == "-" and (not items or items[-1] == "("):
            items.append(_term(Fraction(0)))
        if norm.isalpha() or norm == "(":
            items += ["*"] * follows_factor + [_term(letter) if norm.isalpha() else norm]
        elif not norm[-1].isdecimal():
            items.append(OPERATORS.get(norm, norm))
        elif follows_factor or (value := read_numeral(norm)) is None:
            raise ValueError(norm)
        else:
            items.append(_term(value))
    items.reverse()
    value = evaluate(items, _RANKS, 1, 0)
    if items:
        raise ValueError(items)
    return value


def _without_powers(norms: Sequence[str]) -> list[str]:
    """A number's small power as a product, so that "(0.5)^2x" is "(0.5 * 0.5)x"."""
    rest = list(norms)
    while "^" in rest:
        sign = rest.index("^")
        start = sign - 3 if sign >= 3 and (rest[sign - 3], rest[sign - 1]) == ("(", ")") else sign - 1
        base, power = rest[start:sign], rest[sign + 1]
        if power not in ("2", "3", "4") or not any(norm[-1].isdecimal() for norm in base):
            raise ValueError(power)
        rest[start : sign + 2] = ["(", *[*base, "*"] * (int(power) - 1), *base, ")"]
    return rest


def _term(value: Fraction) -> Term:
    return Term(value, None, False, ())

"""Whether a step in solving a linear equation changes its solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from wordstep.evals.claims.arithmetic import LONGEST_LINE, OPERATORS, UNASSERTED, Item, Term, evaluate, is_plain
from wordstep.evals.claims.words import CURRENCIES, Word, without_markup, words_of
from wordstep.lexicon.numbers import read_numeral

LONGEST_EQUATION = 60  # words
_RANKS = {"+": 1, "-": 1, "*": 2, "/": 2}
_STOPS = (",", ".", ":", ";")
_FOLLOWING = ("so", "which", "gives", "means", "us", "or", "therefore", "thus", "hence")
# The stems of words which say that an equation comes from the one before it.
_DERIVING = ("simplif", "solv", "subtract", "adding", "divid", "multiplying", "combin", "expand", "distribut", "isolat")


class _Equation(NamedTuple):
    letter: str
    solution: Fraction
    size: int  # words


def false_steps(lines: Sequence[str]) -> Iterator[int]:
    """The number of each line, from 1, whose equation is given as a simpler form of the last and is not."""
    last: _Equation | None = None
    between: list[str] = []
    for number, line in enumerate(lines, 1):
        words = words_of(without_markup(line[:LONGEST_LINE]))
        place = 0
        for is_formula, group in groupby(words, _is_symbol):
            run = list(group)
            norms, end = [word.norm for word in run], place + len(run)
            if is_formula and "=" in norms:
                equation = _equation(norms) if _stands_alone(words, place, end) else None
                if last and equation and _is_derived(between) and _changes_solution(last, equation):
                    yield number
                last, between = equation, []
            else:
                between += norms
            place = end


def _is_symbol(word: Word) -> bool:
    norm = word.norm
    return word.is_numeral or (len(norm) == 1 and (norm.isalpha() or norm in (*OPERATORS, *CURRENCIES, "(", ")", "=")))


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


def _equation(written: Sequence[str]) -> _Equation | None:
    norms = [norm for norm in written if norm not in CURRENCIES]
    letters = {norm for norm in norms if norm.isalpha()}
    if len(letters) != 1 or norms.count("=") != 1 or len(norms) > LONGEST_EQUATION:
        return None
    left, right = norms[: norms.index("=")], norms[norms.index("=") + 1 :]
    try:
        one, two, three = (_value(left, Fraction(at)) - _value(right, Fraction(at)) for at in (1, 2, 3))
        solution = 1 - one / (two - one)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return _Equation(letters.pop(), solution, len(norms)) if two - one == three - two else None


def _value(norms: Sequence[str], letter: Fraction) -> Fraction:
    """Raises ValueError or IndexError for what is no formula, such as "3 x 4" with x as its sign."""
    items: list[Item] = []
    for norm in norms:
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


def _term(value: Fraction) -> Term:
    return Term(value, None, False, ())

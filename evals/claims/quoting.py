"""The lines of a working that repeat a fact of the problem with another number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import takewhile

from wordstep.evals.claims.lines import asserted, clauses_of, words_in
from wordstep.evals.claims.words import Word, number_at, numbers_in, without_markup, words_of

_AMOUNT = "#"

Wording = tuple[str, ...]


def misquotations(lines: Sequence[str], problem: str) -> Iterator[int]:
    """Their numbers, from 1."""
    facts = _neglected(list(_statements(words_of(without_markup(problem)))), lines)
    opening = takewhile(lambda line: "=" not in line, lines)  # After a sum, an amount may have changed.
    for number, line in enumerate(opening if facts else (), 1):
        if any(_has_other_number(clause, facts) for clause in _statements(asserted(line))):
            yield number


def _statements(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """Each clause, less any "if" or "and" that opens it."""
    return (clause[clause[0].norm in ("if", "and", "but") :] for clause in clauses_of(words) if clause)


def _fact(clause: Sequence[Word]) -> tuple[Wording, Fraction] | None:
    """A clause with one number, less that number."""
    numbers = list(numbers_in(clause))
    if len(numbers) != 1 or len(clause) < 4 or (found := number_at(clause, numbers[0][0])) is None:
        return None
    norms = [word.norm for word in clause]
    return (*norms[: numbers[0][0]], _AMOUNT, *norms[found[1] :]), found[0]


def _neglected(told: Sequence[Sequence[Word]], lines: Sequence[str]) -> dict[Wording, Fraction]:
    """The fact whose number the working never names, if its sums use all the others: so none was worked in the head."""
    given = {value for clause in told for _, value in numbers_in(clause)}
    used = {value for line in lines for _, value in numbers_in(words_in(line.rpartition("=")[0]))}
    if len(given) < 2 or len(unused := given - used) != 1:
        return {}
    named = {value for line in lines for _, value in numbers_in(words_in(line))}
    return {wording: value for wording, value in filter(None, map(_fact, told)) if value in unused - named}


def _has_other_number(clause: Sequence[Word], facts: dict[Wording, Fraction]) -> bool:
    """A story may change an amount with no number: she loses a key, or doubles her stake."""
    if (fact := _fact(clause)) is None or (true := facts.get(fact[0])) is None:
        return False
    return fact[1] not in (true - 1, true + 1, true * 2, true * 3, true * 4, true / 2)

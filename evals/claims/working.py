"""The first line of a written working that is certainly wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from wordstep.evals.claims.algebra import false_steps
from wordstep.evals.claims.arithmetic import has_false_sum, sums_in
from wordstep.evals.claims.lines import LONGEST_LINE
from wordstep.evals.claims.measures import false_measures
from wordstep.evals.claims.quoting import misquotations
from wordstep.evals.claims.ratios import has_false_ratio
from wordstep.evals.claims.worded import false_asides, has_false_worded_sum
from wordstep.evals.claims.words import CURRENCIES, Word, numbers_in, sentences_of, values_in, without_markup, words_of
from wordstep.frames.solution import Step

_OPENERS = frozenset({"so", "therefore", "thus", "hence", "then", ",", "-"})
_AMOUNT = "#"


class WrongLine(NamedTuple):
    number: int  # from 1
    why: str


def first_wrong_line(
    reply: str, proof: Sequence[Step], refuted: Fraction | None, problem: str = ""
) -> WrongLine | None:
    """`refuted` is the value that the reply claims, if the proof contradicts it."""
    lines = reply.split("\n")
    proved = _proved_statements(proof)

    def where(is_wrong: Callable[[str], bool]) -> Iterator[int]:
        return (number for number, line in enumerate(lines, 1) if len(line) <= LONGEST_LINE and is_wrong(line))

    def denies_proof(line: str) -> bool:
        return bool(proved) and any(_denies(*each, proved) for each in _statements(line))

    faults = (
        (false_steps(lines, problem) if "=" in reply else (), "its algebra is false"),
        (where(has_false_sum), "its arithmetic is false"),
        (where(has_false_worded_sum), "its arithmetic is false"),
        (false_asides(lines, problem), "its arithmetic is false"),
        (where(has_false_ratio), "its ratios are not equal"),
        (false_measures(lines, problem), "it converts or adds units falsely"),
        (misquotations(lines, problem), "it misquotes the problem"),
        (where(denies_proof), "it states an amount that was proved to be another"),
        (filter(None, [_where_claimed(lines, refuted)]), "it states the wrong answer"),
    )
    firsts = (WrongLine(number, why) for numbers, why in faults for number in islice(numbers, 1))
    return min(firsts, key=attrgetter("number"), default=None)


def reads_more(reply: str, problem: str, proof: Sequence[Step]) -> bool:
    """Whether a working may have found in the problem what the proof has missed, as is the way of a wrong proof.

    It brings no number of its own, drops none that the proof takes from the text, and does twice the work.
    """
    lines, given = reply.split("\n"), values_in(problem)
    known, operations = given | {Fraction(1)}, 0
    for line in lines:
        results = {value for side in line.split("=")[1:] for value in _values_of(side)[:1] if value is not None}
        for operands in sums_in(line):
            if not (known | results).issuperset(operands):
                return False
            operations += len(operands) - 1
        known |= results
    proved = sum(max(1, len(step.operands) - 1) for step in proof if step.operation)
    used = given.intersection(Fraction(operand) for step in proof for operand in step.operands)
    is_longer = 0 < 2 * proved <= operations
    return is_longer and used.issubset(value for line in lines for value in _values_of(line))


def _where_claimed(lines: Sequence[str], refuted: Fraction | None) -> int | None:
    """The last line with the claim, or the line before it where that only repeats a conclusion."""
    if refuted is None or sum(bool(line.strip()) for line in lines) < 2:
        return None
    values = {number: _values_of(line) for number, line in enumerate(lines, 1) if any(map(str.isdigit, line))}
    stating = [number for number, found in values.items() if refuted in found]
    if not stating:
        return None
    before = max((number for number in values if number < stating[-1]), default=None)
    is_repeat = values[stating[-1]] == [refuted] and before is not None and refuted in _results_of(lines[before - 1])
    return before if is_repeat else stating[-1]


def _values_of(line: str) -> list[Fraction | None]:
    return [value for _, value in numbers_in(words_of(without_markup(line[-LONGEST_LINE:])))]


def _results_of(line: str) -> list[Fraction | None]:
    return _values_of(line.rpartition("=")[2])[:1] if "=" in line else _values_of(line)[-1:]


Wording = tuple[str, ...]


def _statements(text: str) -> Iterator[tuple[Wording, Fraction]]:
    """Each sentence with one amount, less that amount: "Bo has 3 x 4 = 12 figs" says "bo has # figs" of 12."""
    for sentence in sentences_of(words_of(without_markup(text))):
        words = [word for word in _without_sum(sentence) if word.norm not in (".", "!", *CURRENCIES)]
        numbers = list(numbers_in(words))
        if len(numbers) == 1 and (value := numbers[0][1]) is not None:
            norms = [_AMOUNT if place == numbers[0][0] else word.norm for place, word in enumerate(words)]
            while norms[0] in _OPENERS:
                del norms[0]
            yield tuple(norms), value


def _without_sum(words: Sequence[Word]) -> Sequence[Word]:
    end = max((place + 1 for place, word in enumerate(words) if word.norm == "="), default=0)
    start = end
    while start and (words[start - 1].norm == "x" or not words[start - 1].norm.isalpha()):
        start -= 1
    return [*words[:start], *words[end:]]


def _proved_statements(proof: Sequence[Step]) -> dict[Wording, Fraction]:
    """What the proof works out, in words that it uses of no other value: a stock that changes has several."""
    told: dict[Wording, set[Fraction]] = {}
    derived: set[Wording] = set()
    for step in proof:
        for wording, value in _statements(step.text.rpartition(" that ")[2]):
            told.setdefault(wording, set()).add(value)
            if step.equation or step is proof[-1]:
                derived.add(wording)
    frames = [wording[: wording.index(_AMOUNT)] for wording, values in told.items() for _ in values]
    once = (wording for wording in derived if frames.count(wording[: wording.index(_AMOUNT)]) == 1)
    return {wording: min(told[wording]) for wording in once if wording.index(_AMOUNT) >= 2}


def _denies(wording: Wording, value: Fraction, proved: dict[Wording, Fraction]) -> bool:
    """A rounding, or the same sum in cents, denies nothing."""
    true = proved.get(wording)
    if true is None or value in (true * 100, true / 100):
        return False
    return abs(value - true) >= 1 if true.denominator > 1 else value != true

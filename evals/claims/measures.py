"""The lines of a working that convert a unit falsely, or add unlike units as if they were alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from wordstep.evals.claims.lines import around_verb, asserted, clauses_of, words_in
from wordstep.evals.claims.sums import Item, Term, left_side, right_side, terms_of, values_of
from wordstep.evals.claims.words import Word, number_at, numbers_in, without_markup, word_set, words_of
from wordstep.lexicon.units import Unit, conversion, unit_of

# With these, a text may make one unit stand for any amount of another.
_RESCALING = word_set("scale scaled map model blueprint drawing represent represents planet")
_PER = ("per", "/", "a", "an", "each", "every")


class _Measure(NamedTuple):
    unit: Unit
    per: Unit | None


Mentions = dict[Fraction, set[_Measure | None]]
"""For each number, what it has been said to measure."""


def false_measures(lines: Sequence[str], problem: str) -> Iterator[int]:
    """Their numbers, from 1."""
    told = words_of(without_markup(problem))
    if any(word.norm in _RESCALING for word in told):
        return
    mentions: Mentions = {}
    _note(told, mentions)
    for number, line in enumerate(lines, 1):
        words = asserted(line)
        if any(_is_false_equivalence(each, mentions) for each in clauses_of(words)) or _mistakes_units(words, mentions):
            yield number
        _note(words_in(line), mentions)


def _note(words: Sequence[Word], mentions: Mentions) -> None:
    for place, _ in numbers_in(words):
        if found := number_at(words, place):
            following = [word.norm for word in words[found[1] : found[1] + 3]]
            mentions.setdefault(found[0], set()).add(_measure(following))


def _measure(norms: Sequence[str]) -> _Measure | None:
    unit = unit_of(norms[0]) if norms and norms[0] != "in" else None
    per = unit_of(norms[2]) if len(norms) > 2 and norms[1] in _PER else None
    return _Measure(unit, per) if unit else None


def _factor(one: Unit, other: Unit) -> Fraction | None:
    """How many of the other make the one, where that is exact and they differ in size."""
    is_exact = one.system == other.system and one.size != other.size
    return conversion(one.name, other.name) if is_exact else None


def _amount(words: Sequence[Word]) -> tuple[Fraction, Unit] | None:
    """Words that are just "3 feet" or "an hour"."""
    unit = unit_of(words[-1].norm) if words else None
    found = (Fraction(1), 1) if words and words[0].norm in ("a", "an") else number_at(words[:-1], 0)
    return (found[0], unit) if unit and found and found[0] > 0 and found[1] == len(words) - 1 else None


def _equated(clause: Sequence[Word]) -> tuple[Sequence[Word], Sequence[Word]] | None:
    norms = [word.norm for word in clause]
    if norms[:2] == ["there", "are"] and "in" in norms:
        return clause[norms.index("in") + 1 :], clause[2 : norms.index("in")]
    if (sides := around_verb(clause)) is None:
        return None
    signs = [place + 1 for place, word in enumerate(sides[1]) if word.norm == "="]
    return sides[0], sides[1][max(signs, default=0) :]


def _is_false_equivalence(clause: Sequence[Word], mentions: Mentions) -> bool:
    """As "1 hour = 100 minutes" is. A story may have its own lessons of 50 minutes, and weeks of 5 days."""
    amounts = [amount for side in _equated(clause) or () if (amount := _amount(side))]
    if len(amounts) != 2:
        return False
    (few, big), (many, small) = sorted(amounts, key=lambda amount: -amount[1].size)
    if (factor := _factor(big, small)) is None or abs(many / factor - few) <= few / 8:  # A long ton is 12% more.
        return False
    is_rounded = abs(many / factor - few) < 1 and few.denominator == 1 and amounts[1][1] == big
    may_be_part = big.dimension == "time" and many / few < factor
    is_other_word = big.name == "quarter" or small.name == "quarter"  # of a game or a year
    return not (is_rounded or may_be_part or is_other_word or many / few in mentions)


def _mistakes_units(words: Sequence[Word], mentions: Mentions) -> bool:
    for sign in (place for place, word in enumerate(words) if word.norm == "="):
        results = terms_of(right_side(words, sign) or ())
        if len(results) != 1 or (wanted := _measure(results[0].label)) is None:
            continue
        left = left_side(words, sign)
        if not left or results[0].value not in values_of(left):
            continue
        if _adds_unlike(left, wanted, mentions) or _converts_backwards(left, wanted, mentions):
            return True
    return False


def _measured(term: Term, mentions: Mentions) -> _Measure | None:
    """By its own label, or else by all that was ever said of that number."""
    said = {_measure(term.label)} if term.label else mentions.get(term.value, set())
    return next(iter(said)) if len(said) == 1 else None


def _adds_unlike(left: Sequence[Item], wanted: _Measure, mentions: Mentions) -> bool:
    """As "2 + 30 = 32 minutes" does, of 2 hours and 30 minutes."""
    measures = [_measured(term, mentions) for term in terms_of(left)]
    if not {item for item in left if isinstance(item, str)} <= {"+", "-"} or wanted not in measures:
        return False
    return any(each and not each.per and not wanted.per and _factor(each.unit, wanted.unit) for each in measures)


def _converts_backwards(left: Sequence[Item], wanted: _Measure, mentions: Mentions) -> bool:
    """As "120 x 60 = 7200 hours" does, of 120 minutes. The 60 must be no number of the story's."""
    if len(left) != 3 or left[1] not in ("*", "/", "over"):
        return False
    amount, by = terms_of(left)
    if (had := _measured(amount, mentions)) is None or by.label or by.value in mentions:
        return False
    if had.per == wanted.per:
        factor = _factor(had.unit, wanted.unit)
    else:
        factor = _factor(wanted.per, had.per) if had.per and wanted.per and had.unit == wanted.unit else None
    return factor is not None and by.value == (1 / factor if left[1] == "*" else factor)

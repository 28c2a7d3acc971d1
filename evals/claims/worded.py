"""False sums that have no equals sign: those in words, and those in brackets after their result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wordstep.evals.claims.arithmetic import group_sizes, is_false
from wordstep.evals.claims.lines import around_verb, asserted, clauses_of, words_in
from wordstep.evals.claims.sums import LONGEST_LABEL, LONGEST_SIDE, Item, Term, read_sum, terms_of, values_of
from wordstep.evals.claims.words import CURRENCIES, Word, number_at, numbers_in, values_in, words_of
from wordstep.lexicon.units import unit_of

_BETWEEN = {("plus",): "+", ("minus",): "-", ("times",): "*", ("multiplied", "by"): "*", ("divided", "by"): "/"}
# The words that open a sum, the word between its two numbers, and how it is written in signs.
_OPENED = (
    (("the", "sum", "of"), "and", "{0} + {1}"),
    (("the", "product", "of"), "and", "{0} * {1}"),
    (("adding",), "to", "{0} + {1}"),
    (("subtracting",), "from", "{1} - {0}"),
    (("multiplying",), "by", "{0} * {1}"),
    (("dividing",), "by", "{0} / {1}"),
)


def has_false_worded_sum(line: str) -> bool:
    """A whole clause must be the sum: "the tax on $20 plus $5 is $2" equates nothing."""
    words = asserted(line)
    for sides in filter(None, map(around_verb, clauses_of(words))):
        if not all(0 < len(side) <= LONGEST_SIDE for side in sides):
            continue
        left, right = _whole(_in_signs(sides[0])), _whole(_in_figures(sides[1]))
        if len(terms_of(left)) > 1 and _is_result_of(left, right) and is_false(left, right, group_sizes(words)):
            return True
    return False


def _is_result_of(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """One amount of the same things: "4 times 6 eggs is 2 cartons" and "half of 1 hour is 30" change the unit."""
    if len(right) != 1 or not isinstance(right[0], Term):
        return False
    counted = {word for term in terms_of(left) for word in term.label}
    units = {word for word in counted if unit_of(word) or word in CURRENCIES}
    return units <= set(right[0].label) <= counted


def _whole(text: str) -> list[Item]:
    words = words_of(text)
    items, end = read_sum(words, 0)
    return items if end == len(words) else []


def _in_signs(words: Sequence[Word]) -> str:
    """Nothing for several kinds of operation, since words do not show which comes first."""
    norms = tuple(word.norm for word in words)
    for opening, link, written in _OPENED:
        if norms[: len(opening)] == opening and link in norms[len(opening) :]:
            at = norms.index(link, len(opening))
            text = written.format(_in_figures(words[len(opening) : at]), _in_figures(words[at + 1 :]))
            return text if len(_whole(text)) == 3 else ""
    text = _in_figures(words)
    is_in_signs = text.split() == list(norms)
    return text if is_in_signs or len({item for item in _whole(text) if isinstance(item, str)}) == 1 else ""


def _in_figures(words: Sequence[Word]) -> str:
    parts: list[str] = []
    place, last = 0, None
    while place < len(words):
        norm, ahead = words[place].norm, tuple(word.norm for word in words[place : place + 2])
        spelt = next((each for each in (ahead, ahead[:1]) if each in _BETWEEN and parts), None)
        is_share = last is not None and (last < 1 or parts[-1] in ("%", "percent"))
        if spelt:
            part, place, last = _BETWEEN[spelt], place + len(spelt), None
        elif norm == "twice" or (norm == "of" and is_share):
            part, place, last = "2 *" if norm == "twice" else "*", place + 1, None
        elif found := number_at(words, place):
            part, (last, place) = norm if words[place].is_numeral and found[1] == place + 1 else str(found[0]), found
        else:
            part, place, last = norm, place + 1, last if norm in ("%", "percent") else None
        parts.append(part)
    return " ".join(parts)


def false_asides(lines: Sequence[str], problem: str) -> Iterator[int]:
    """The lines, from 1, that account for a new number by a sum in brackets: "leaves 12 figs (20 - 6)".

    The brackets may be about something else, as in "3 buses (50 + 40 + 20)". Then their value is spoken of too.
    """
    if not any("(" in line for line in lines):
        return
    known = values_in(problem)
    said = [{value for _, value in numbers_in(words_in(line)) if value is not None} for line in lines]
    spoken = known.union(*said)
    for number, line in enumerate(lines, 1):
        words = asserted(line)
        for result, items in _asides(words):
            is_new = result.value not in known | {term.value for term in terms_of(items)}
            is_apart = all(value not in spoken and _is_no_multiple(value, result) for value in values_of(items))
            if is_new and is_apart and _is_alike(result, items) and is_false(items, [result], group_sizes(words)):
                yield number
        known |= said[number - 1]


def _is_no_multiple(value: Fraction, result: Term) -> bool:
    """A multiple may be the same amount in other units: "2 hours (90 + 30)"."""
    small, big = sorted((abs(value), abs(result.value)))
    return bool(small) and big % small != 0


def _is_alike(result: Term, items: Sequence[Item]) -> bool:
    counted = {word for term in terms_of(items) for word in term.label}
    return counted <= set(result.label) and not result.is_percent


def _asides(words: Sequence[Word]) -> Iterator[tuple[Term, list[Item]]]:
    """Each amount that a sum in brackets follows at once, with that sum."""
    for bracket in (place for place, word in enumerate(words) if word.norm == "(" and place):
        items, end = read_sum(words[: bracket + LONGEST_SIDE], bracket + 1)
        is_closed = [word.norm for word in words[end : end + 1]] == [")"]
        is_factor = words[bracket - 1].end == words[bracket].start
        if not is_closed or is_factor or len(terms_of(items)) < 2 or _goes_on(words[end + 1 : end + 2]):
            continue
        for start in range(max(1, bracket - LONGEST_LABEL - 2), bracket):
            amount, stop = read_sum(words[:bracket], start)
            if stop == bracket and len(amount) == 1 and _is_word(words[start - 1]):
                yield terms_of(amount)[0], items


def _goes_on(following: Sequence[Word]) -> bool:
    return any(not _is_word(word) and word.norm not in (".", ",", ";") for word in following)


def _is_word(word: Word) -> bool:
    return word.norm.isalpha() and word.norm != "x"

"""Patterns that go on: by one step, by one factor, or by a step that grows steadily."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.statements import Equal, Kind
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.signs import CALENDARS, shows
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.phrases import number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, numbers_told, within, words_of, worked

MAX_STEPS = 100
"""How far on a pattern is followed."""
_NOTES = {
    "step": "The pattern goes on by the same step each time.",
    "factor": "Each term of the pattern is multiplied by the same number to give the next.",
    "growth": "The step of the pattern changes by the same amount each time.",
}

Place = tuple[int, int]
"""Where in a row a term stands, and after how many places the row comes round; 0 if it never does."""


def pattern(draft: Draft, predication: Predication) -> bool:
    """A term that the text does not list, by the one rule that all the listed terms follow."""
    span, words = predication.span, words_of(predication)
    is_next = "next" in words and shows(words, "term")
    if not ((is_next or shows(draft.signs, "pattern")) and wordings.asks_amount(predication)):
        return False
    own = [each for each in within(predication) if number(each)]
    for phrase in own if len(own) > 2 else ():
        give(draft, worked(draft, "", NUMBER, span), phrase)
    told = numbers_told(draft)
    terms = [each for each in told if each.amount.kind.noun == told[-1].amount.kind.noun]
    rule, steps = _rule([each.value for each in terms]), _steps_on(terms, words)
    if len(terms) < 3 or (not rule and any(each.amount.mode == "needed" for each in terms)):
        return False
    if not rule or steps is None or shows(words, "total", "so_far"):
        raise wordings.beyond("a later term of a pattern with a steady step or factor", span)
    kind = replace(terms[-1].amount.kind, sorts=frozenset())
    draft.ask(_followed(draft, rule, [each.id for each in terms], steps, kind, span), span)
    return True


def _rule(values: Sequence[Fraction]) -> str:
    gaps = [after - before for before, after in pairwise(values)]
    if len(values) < 3 or len(set(gaps)) == 1:
        return "step" if len(values) >= 3 else ""
    if all(values) and len({after / before for before, after in pairwise(values)}) == 1:
        return "factor"
    return "growth" if len(values) > 3 and len({after - before for before, after in pairwise(gaps)}) == 1 else ""


def _followed(draft: Draft, rule: str, terms: Sequence[int], steps: int, kind: Kind, span: Span) -> int:
    """Each told term is checked against the rule, and the rule is then carried on."""

    def joined(last: int, step: int, following: int, *assumed: str) -> int:
        signs = () if rule == "factor" else (1, 1)
        note = _NOTES[rule] if assumed and last == terms[-1] else ""
        operation: Operation = "sum" if signs else "product"
        draft.statements.append(
            Equal(operation, "formula", "pattern", following, (last, step), span, signs, assumed, note)
        )
        return following

    step = worked(draft, "the factor", NUMBER, span) if rule == "factor" else worked(draft, "the step", kind, span)
    growth = worked(draft, "the growth of the step", kind, span) if rule == "growth" else None
    last = terms[0]
    for place, told in enumerate([*terms[1:], *[None] * steps]):
        if growth is not None and place:
            step = equate(draft, "sum", worked(draft, f"step {place + 1}", kind, span), (step, growth), "pattern")
        if told is None:
            last = joined(last, step, worked(draft, "the next term", kind, span), "pattern")
        else:
            last = joined(last, step, told)
    return last


def _place(words: frozenset[str]) -> Place | None:
    places = {(n, 0) for word in words if (n := read_ordinal(word) or _numbered(word))}
    places |= {(row.index(word), len(row)) for row in CALENDARS for word in words if word in row}
    return places.pop() if len(places) == 1 else None


def _numbered(word: str) -> int:
    """The 3 of "week 3", or of the concept "#3"."""
    figure = word.removeprefix("#").rpartition(" ")[2]
    return int(figure) if figure.isdecimal() and len(figure) < 5 else 0


def _steps_on(terms: Sequence[Told], words: frozenset[str]) -> int | None:
    """How many places the asked term lies beyond the last one, if the told ones stand at places that follow on."""
    named = [frozenset().union(*(mark.referent.concepts for mark in each.amount.marks)) for each in terms]
    places = [_place(each - frozenset.intersection(*named)) for each in named]
    told = [each for each in places if each] or [(place, 0) for place in range(1, len(terms) + 1)]
    if not told or len(told) < len(terms):
        return None
    wanted, (last, period) = _place(words), told[-1]
    if any(_ahead(before, after, period) != 1 for (before, _), (after, _) in pairwise(told)):
        return None
    if wanted is None:
        return 1 if "next" in words else None
    steps = _ahead(last, wanted[0], period)
    return steps if wanted[1] == period and 0 < steps <= (period - len(terms) if period else MAX_STEPS) else None


def _ahead(place: int, other: int, period: int) -> int:
    return (other - place) % period if period else other - place

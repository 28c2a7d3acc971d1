"""The evidence that lies in a sentence's tokens, whether or not the sentence parses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from wordstep.frames.base import Span
from wordstep.frames.syntax import Number, Sentence
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.units import rate_unit
from wordstep.reader.word_classes import ClassedToken

_OTHER_FAMILIES = {"%", "percent", "per", "/", "each", "every", "apiece", "than", "times"}
_OTHER_FAMILY_CLASSES = ("DEGREE", "MULTIPLE", "PERIOD")
_BETWEEN_RIVALS = {"or", "and", "to", "through", ",", "-", "–", "—"}


def numerals(tokens: Sequence[ClassedToken]) -> Iterator[Number]:
    """The numbers of a sentence for which the reader has no phrases."""
    for numeric, run in groupby(tokens, lambda classed: bool(classed.words("NUMBER"))):
        words = [classed.token for classed in run] if numeric else []
        if words and (value := read_number([token.norm for token in words])) is not None:
            yield Number(value, (words[0].span[0], words[-1].span[1]))
            continue
        for token in words:
            if (value := read_number((token.norm,))) is not None:
                yield Number(value, token.span)


def within(tokens: Sequence[ClassedToken], span: Span) -> list[ClassedToken]:
    return [classed for classed in tokens if span[0] <= classed.token.span[0] < span[1]]


def runs(numbers: Sequence[Number], tokens: Sequence[ClassedToken]) -> list[list[Number]]:
    """The numbers in order, grouped where only a joiner parts them: "7 or 8", "7-9", "3, 4 and 5"."""
    grouped: list[list[Number]] = []
    for number in sorted(numbers, key=lambda number: number.span):
        between = within(tokens, (grouped[-1][-1].span[1], number.span[0])) if grouped else []
        joiners = [classed.token.norm for classed in between if not classed.words("CURRENCY")]
        if joiners and _BETWEEN_RIVALS.issuperset(joiners):
            grouped[-1].append(number)
        else:
            grouped.append([number])
    return grouped


def scope_of(number: Number, reading: Sentence, sentence: Span) -> Span:
    """The stretch about one subject in which the number stands. A cue anywhere in it may bear on the number."""
    starts = [clause.span[0] for clause in reading[1:] if clause.subject and clause.link in ("main", "and")]
    start = max((start for start in starts if start <= number.span[0]), default=sentence[0])
    return start, min((start for start in starts if start > number.span[0]), default=sentence[1])


def shows_other_family(tokens: Sequence[ClassedToken], reading: Sentence) -> bool:
    """Whether these tokens speak of a percentage, a rate or a comparison."""
    parts = [part for clause in reading for part in clause.parts]
    rate_articles = {part.word.span for part in parts if part.word and part.word.norm in ("a", "an")}  # "7 a day"
    return any(
        classed.token.norm in _OTHER_FAMILIES
        or classed.token.span in rate_articles
        or classed.words(*_OTHER_FAMILY_CLASSES)
        or rate_unit(classed.token.norm)
        for classed in tokens
    )

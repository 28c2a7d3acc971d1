"""Stories that a teacher sets out as a table: a row for each mover, worker or sort, and a formula across it.

What part a number plays in them shows only once the question is known, so each is read when the story is whole. A
table stands only if every number has a place in it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from wordstep.frames.refusal import RefusalError
from wordstep.frames.statements import Discourse
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.compose.topics.tables import (
    ages,
    bills,
    blends,
    interest,
    journeys,
    movers,
    parts,
    ratios,
    scales,
    tariffs,
    work,
)
from wordstep.reader.compose.topics.tables.story import Story, UnfitError
from wordstep.reader.compose.topics.tables.table import Table

_LAYOUTS: tuple[Callable[[Table], None], ...] = (
    ages.ages,
    ratios.ratio,
    scales.scale_drawing,
    ratios.portion,
    scales.shadows,
    journeys.stream,
    movers.two_movers,
    journeys.legs,
    work.joint_work,
    work.more_hands,
    blends.blend,
    bills.two_bills,
    interest.simple_interest,
    tariffs.tariff,
    tariffs.wage_and_commission,
    parts.compared_parts,
)

_UNMISTAKABLE = frozenset({"current", "two movers", "coins and legs", "two investments", "joint work"})


def is_unmistakable(table: Discourse) -> bool:
    """Whether its words admit no other layout, so that what it leaves open is open."""
    return any(amount.rule in _UNMISTAKABLE for amount in table.amounts)


def tabled(sentences: Sequence[Sentence], tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Discourse]:
    """The story in each layout that has a place for all of it, the most particular first."""
    try:
        story = Story(sentences, tokens, lexicon)
    except (UnfitError, RefusalError):
        return
    for layout in _LAYOUTS:
        try:
            layout(table := Table(story))
            yield table.finished()
        except UnfitError:
            continue

"""The school topics. Each has wordings of its own, which it turns into the same statements as any other."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wordstep.lexicon.signs import SIGN_WORDS
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import (
    adjustments,
    angles,
    chance,
    clocks,
    common,
    data,
    differences,
    expressions,
    figures,
    letters,
    levels,
    patterns,
    ratios,
    rivals,
    routines,
    scaling,
    verdicts,
)
from wordstep.reader.compose.topics.wordings import clauses_of, words_of

Topic = Callable[[Draft, Predication], bool]
"""Adds what a predication says, or leaves the draft as it is and gives False."""

AS_WORDED: tuple[Topic, ...] = (
    common.cycles,
    data.lists,
    verdicts.limits,
    angles.angle,
    chance.probability,
    chance.choices,
    patterns.pattern,
    common.common,
    data.stated,
    rivals.which,
    data.asked,
    clocks.clock,
    verdicts.verdict,
    levels.level,
)
"""These read a predication before the idioms reword it, which would lose "the mean" or "the greatest"."""

TOPICS: tuple[Topic, ...] = (
    differences.difference,
    adjustments.adjustment,
    ratios.ratio,
    letters.letter,
    expressions.expression,
    routines.routine,
    scaling.scaling,
)


def take_in(draft: Draft, predications: Sequence[Predication]) -> None:
    """What the topics take from a sentence as a whole, before its predications are added one by one."""
    draft.said = words_of(*(each for host in predications for each in clauses_of(host)))
    draft.signs |= SIGN_WORDS & draft.said
    figures.measures(draft, predications)

"""The school topics. Each has wordings of its own, which it turns into the same statements as any other."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wordstep.lexicon.signs import SIGN_WORDS
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import angles, chance, data, differences, figures, series
from wordstep.reader.compose.topics.wordings import with_asides, words_of

Topic = Callable[[Draft, Predication], bool]
"""Adds what a predication says, or leaves the draft as it is and gives False."""

TOPICS: tuple[Topic, ...] = (
    series.cycles,
    angles.angle,
    chance.probability,
    chance.choices,
    series.pattern,
    series.common,
    data.stated,
    data.asked,
    differences.difference,
)


def take_in(draft: Draft, predications: Sequence[Predication]) -> None:
    """What the topics take from a sentence as a whole, before its predications are added one by one."""
    draft.signs |= SIGN_WORDS & words_of(*(each for host in predications for each in with_asides(host)))
    figures.measures(draft, predications)

"""The school topics. Each has wordings of its own, which it turns into the same statements as any other."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import differences

Topic = Callable[[Draft, Predication], bool]
"""Adds what a predication says, or leaves the draft as it is and gives False."""

TOPICS: tuple[Topic, ...] = (differences.difference,)

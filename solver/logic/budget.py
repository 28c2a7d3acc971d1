"""Counts the work on one logic graph, so that a text past the limit is refused alike on every machine."""

from __future__ import annotations

from wordstep.frames.base import Span
from wordstep.frames.refusal import refuse

MAX_WORK = 60_000
"""Statements tried on a thing, or links followed. A chain of 900 statements takes under 20,000."""


class Budget:
    def __init__(self, span: Span) -> None:
        self.span = span
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise refuse(
                "too_large", "The text has too many things and statements to set against one another.", self.span
            )

"""What the reader holds after a call. The costly parts are worked out only when someone asks."""

from __future__ import annotations

from functools import cached_property

from wordstep.frames.refusal import Refusal
from wordstep.frames.show import show_clause
from wordstep.frames.show_statement import show_statement
from wordstep.reader.chart import Chart
from wordstep.reader.expectations import outlook
from wordstep.reader.sentence import ReadSentence


class Snapshot:
    def __init__(
        self, state: str, refusal: Refusal | None, chart: Chart | None = None, finished: ReadSentence | None = None
    ) -> None:
        self.state = state
        self.refusal = refusal
        self._chart = chart
        self._finished = finished

    @cached_property
    def _outlook(self) -> tuple[int, tuple[str, ...]]:
        if self._finished is not None:
            return len(self._finished.readings) or len(self._finished.statements), ()
        return outlook(self._chart) if self._chart else (0, ())

    @property
    def readings(self) -> int:
        """The live readings: partial ones inside a sentence, and whole ones at its end."""
        return self._outlook[0]

    @property
    def expected(self) -> tuple[str, ...]:
        """What may come next."""
        return self._outlook[1]

    @property
    def frames(self) -> tuple[str, ...]:
        """The clause frames that a sentence added as it ended, from all its readings."""
        if self._finished is None:
            return ()
        shown = [show_clause(clause) for reading in self._finished.readings for clause in reading]
        return tuple(dict.fromkeys(shown or map(show_statement, self._finished.statements)))

    def __repr__(self) -> str:
        fields = f"state={self.state!r}, readings={self.readings}, expected={self.expected}, refusal={self.refusal}"
        return f"Snapshot({fields})"

"""What the reader holds after a call. The costly parts are worked out only when someone asks."""

from __future__ import annotations

from functools import cached_property
from typing import Protocol, Self, TypedDict

from wordstep.frames.refusal import Refusal
from wordstep.frames.show import show_clause
from wordstep.frames.show_literal import show_line
from wordstep.frames.show_statement import show_statement
from wordstep.reader.chart import Chart
from wordstep.reader.expectations import outlook
from wordstep.reader.sentence import ReadSentence


class Known(TypedDict):
    quantity: str
    value: str


class Meaning(Protocol):
    """Of the last sentence that ended. It takes the solver, so it is supplied from above."""

    @property
    def statements(self) -> tuple[str, ...]: ...
    @property
    def known(self) -> tuple[Known, ...]: ...
    @property
    def refusal(self) -> Refusal | None: ...


class Snapshot:
    def __init__(
        self, state: str, refusal: Refusal | None, chart: Chart | None = None, finished: ReadSentence | None = None
    ) -> None:
        self.state = state
        self._refusal = refusal
        self._chart = chart
        self._finished = finished
        self._meaning: Meaning | None = None

    def knowing(self, meaning: Meaning | None) -> Self:
        self._meaning = meaning
        return self

    @property
    def refusal(self) -> Refusal | None:
        """The first so far. Past a limit, nothing more is worked out."""
        is_past_a_limit = self._refusal is not None and self._refusal.code == "too_large"
        return (None if is_past_a_limit else self._meaning and self._meaning.refusal) or self._refusal

    @property
    def statements(self) -> tuple[str, ...]:
        """What a sentence added as it ended, and what follows from that."""
        return self._meaning.statements if self._meaning and self._finished else ()

    @property
    def known(self) -> tuple[Known, ...]:
        """Each amount that a sentence gave or changed as it ended. Only a result is verified."""
        return self._meaning.known if self._meaning and self._finished else ()

    @cached_property
    def _outlook(self) -> tuple[int, tuple[str, ...]]:
        if self._finished is not None:
            sentence = self._finished
            return len(
                sentence.readings or sentence.directed or sentence.exercises or sentence.statements or sentence.offers
            ), ()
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
        sentence = self._finished
        parses = sentence.readings or tuple(each.clauses for each in sentence.directed)
        shown = [show_line(line) for each in sentence.exercises for line in each.lines if line.kind != "talk"]
        shown = shown or [show_clause(clause) for parse in parses for clause in parse]
        if not shown and self.refusal and sentence.span[0] <= self.refusal.span[0]:
            return ()  # The rules of logic take almost any words, so their frames of a faulty sentence mislead.
        return tuple(dict.fromkeys(shown or map(show_statement, sentence.statements)))

    def __repr__(self) -> str:
        fields = f"state={self.state!r}, readings={self.readings}, expected={self.expected}, refusal={self.refusal}"
        return f"Snapshot({fields})"

"""A problem with its gold, and what a grader needs to know of an attempt at it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

from wordstep.frames.base import Frozen
from wordstep.frames.reading import SentenceReport
from wordstep.frames.refusal import Refusal
from wordstep.frames.solution import Step


class Case(Frozen, frozen=True):
    id: str
    set: str
    text: str
    gold: str | None  # None: no single answer follows, so any answer is wrong


class Attempt(Protocol):
    """The part of a result that is graded. It is answered when `answer` is not None."""

    @property
    def answer(self) -> str | None: ...
    @property
    def unit(self) -> str | None: ...
    @property
    def front(self) -> str | None: ...
    @property
    def steps(self) -> Sequence[Step]: ...
    @property
    def assumptions(self) -> Sequence[str]: ...
    @property
    def refusal(self) -> Refusal | None: ...
    @property
    def sentences(self) -> Sequence[SentenceReport]: ...


Solve = Callable[[str], Attempt]


class CaseError(ValueError):
    """A row or a stored file cannot be used. The message names the cause."""

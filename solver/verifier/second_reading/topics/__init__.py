"""Questions with a method of their own. A topic gives the answer, or None when the question is not its own."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.sheet import Sheet

TOPICS: tuple[Callable[[Sheet], Answer | None], ...] = ()

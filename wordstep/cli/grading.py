"""Solving and grading a list of cases, with a progress bar on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from wordstep.evals.case import Case
from wordstep.evals.outcomes import Outcome, grade
from wordstep.many import map_in_order
from wordstep.pipeline import answer
from wordstep.settings import Settings

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")


def tracked(items: Iterable[Item], total: int | None, description: str) -> Iterable[Item]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total, console=Console(stderr=True), transient=True)


def _grade_case(case: Case, settings: Settings) -> Outcome:
    return grade(case, answer(case.text, settings))


def grade_all(
    cases: Sequence[Case], settings: Settings, description: str, executor: Executor | None = None
) -> list[Outcome]:
    outcomes = map_in_order(partial(_grade_case, settings=settings), cases, executor)
    return list(tracked(outcomes, len(cases), description))

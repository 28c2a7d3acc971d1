"""The gold lanes for logic: problems told from a structure, with golds from an oracle that tries every model."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from wordstep.evals.case import Case
from wordstep.evals.logic.classes import membership_problem, syllogism_problem
from wordstep.evals.logic.orderings import ordering_problem

CASES_PER_LANE = 120

TELLERS: dict[str, Callable[[Random], tuple[str, str | None]]] = {
    "set_membership": membership_problem,
    "syllogism": syllogism_problem,
    "total_ordering": ordering_problem,
}
"""Each gives a text and its gold under the default options. A gold of None means that it must be refused."""


def lane_cases(name: str) -> list[Case]:
    return [Case(f"{name}-{n}", name, *TELLERS[name](Random(f"{name}-{n}"))) for n in range(CASES_PER_LANE)]

"""The fronts side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from wordstep.evals.case import Case
from wordstep.evals.outcomes import Outcome, Totals, total
from wordstep.frames.base import Frozen


class Split(Frozen, frozen=True):
    """A case that the fronts treat differently."""

    case: Case
    answers: dict[str, str | None]  # by front; None where it refused


class FrontColumn(Frozen, frozen=True):
    front: str
    totals: Totals
    alone: int  # cases that no other front admits


class Comparison(Frozen, frozen=True):
    fronts: tuple[FrontColumn, ...]
    disagreement_count: int
    admitted_by_one: tuple[Split, ...] = ()
    disagreements: tuple[Split, ...] = ()

    def totals_only(self) -> Comparison:
        return Comparison(self.fronts, self.disagreement_count)


def compare_fronts(runs: Mapping[str, Sequence[Outcome]]) -> Comparison:
    """`runs` holds each front's outcomes for the same cases, in the same order."""
    alone: list[Split] = []
    disagreements: list[Split] = []
    for outcomes in zip(*runs.values(), strict=True):
        split = Split(outcomes[0].case, {front: outcome.answer for front, outcome in zip(runs, outcomes, strict=True)})
        answers = [answer for answer in split.answers.values() if answer is not None]
        if len(answers) == 1:
            alone.append(split)
        elif len(set(answers)) > 1:
            disagreements.append(split)
    columns = tuple(
        FrontColumn(front, total(outcomes), sum(split.answers[front] is not None for split in alone))
        for front, outcomes in runs.items()
    )
    return Comparison(columns, len(disagreements), tuple(alone), tuple(disagreements))

"""The fronts side by side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from wordstep.evals.case import Case
from wordstep.evals.outcomes import FrontResult, Outcome, Totals, total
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
    fallback_only: tuple[Split, ...] = ()  # the reader refuses, and another front answers

    def totals_only(self) -> Comparison:
        return Comparison(self.fronts, self.disagreement_count)


def compare_fronts(runs: Mapping[str, Sequence[Outcome]]) -> Comparison:
    """`runs` holds each front's outcomes for the same cases, in the same order."""
    alone: list[Split] = []
    disagreements: list[Split] = []
    fallback_only: list[Split] = []
    for outcomes in zip(*runs.values(), strict=True):
        split = Split(outcomes[0].case, {front: outcome.answer for front, outcome in zip(runs, outcomes, strict=True)})
        answers = [answer for answer in split.answers.values() if answer is not None]
        if answers and split.answers["reader"] is None:
            fallback_only.append(split)
        if len(answers) == 1:
            alone.append(split)
        elif len(set(answers)) > 1:
            disagreements.append(split)
    columns = tuple(
        FrontColumn(front, total(outcomes), sum(split.answers[front] is not None for split in alone))
        for front, outcomes in runs.items()
    )
    return Comparison(columns, len(disagreements), tuple(alone), tuple(disagreements), tuple(fallback_only))


def with_fronts(outcomes: Sequence[Outcome], runs: Mapping[str, Sequence[Outcome]]) -> list[Outcome]:
    """Each outcome, with what every front made of its case."""

    def result(front: str, place: int) -> FrontResult:
        own = runs[front][place]
        return FrontResult(front, own.verdict, own.answer, own.refusal.message if own.refusal else None)

    return [replace(each, fronts=tuple(result(front, place) for front in runs)) for place, each in enumerate(outcomes)]

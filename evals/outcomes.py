"""Graded cases, and their totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from wordstep.evals.case import Attempt, Case
from wordstep.evals.causes import Cause, cause_of
from wordstep.evals.matching import Verdict, verdict_on
from wordstep.frames.base import Frozen
from wordstep.frames.refusal import BLAMING, Refusal
from wordstep.frames.solution import Step


class FrontResult(Frozen, frozen=True):
    front: str
    verdict: Verdict
    answer: str | None
    message: str | None  # of its refusal


class Outcome(Frozen, frozen=True):
    case: Case
    verdict: Verdict
    answer: str | None
    unit: str | None
    front: str | None
    refusal: Refusal | None
    sentences: int
    parsed_sentences: int
    steps: tuple[Step, ...] = ()
    assumptions: tuple[str, ...] = ()
    cause: Cause | None = None
    fronts: tuple[FrontResult, ...] = ()  # when they are compared

    @property
    def said(self) -> str:
        """The answer, or the refusal's code."""
        return self.answer if self.answer is not None else f"refused ({self.refusal.code if self.refusal else '?'})"


class Totals(Frozen, frozen=True):
    cases: int
    with_gold: int
    right: int
    wrong: int
    refused: int
    sentences: int
    parsed_sentences: int
    refusals: dict[str, int]  # by code

    @property
    def causes(self) -> list[tuple[str, int]]:
        """The refusal codes, commonest first."""
        return sorted(self.refusals.items(), key=lambda cause: (-cause[1], cause[0]))

    def codes_of(self, fault: str) -> list[tuple[str, int]]:
        return [(code, count) for code, count in self.causes if (code in BLAMING) == (fault == "text")]


def grade(case: Case, attempt: Attempt) -> Outcome:
    parsed = sum(sentence.parsed for sentence in attempt.sentences)
    verdict = verdict_on(case, attempt)
    return Outcome(
        case,
        verdict,
        attempt.answer,
        attempt.unit,
        attempt.front,
        attempt.refusal,
        len(attempt.sentences),
        parsed,
        tuple(attempt.steps),
        tuple(attempt.assumptions),
        cause_of(case.text, attempt.refusal) if attempt.refusal else None,
    )


def total(outcomes: Sequence[Outcome]) -> Totals:
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    return Totals(
        cases=len(outcomes),
        with_gold=sum(outcome.case.gold is not None for outcome in outcomes),
        right=verdicts["right"],
        wrong=verdicts["wrong"],
        refused=verdicts["refused"],
        sentences=sum(outcome.sentences for outcome in outcomes),
        parsed_sentences=sum(outcome.parsed_sentences for outcome in outcomes),
        refusals=dict(Counter(outcome.refusal.code for outcome in outcomes if outcome.refusal)),
    )


def total_by_set(outcomes: Sequence[Outcome]) -> dict[str, Totals]:
    sets: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        sets.setdefault(outcome.case.set, []).append(outcome)
    return {name: total(sets[name]) for name in sorted(sets)}


def percent(part: int, whole: int) -> str:
    """To one decimal place, rounded half up in whole numbers; a dash when there is no whole."""
    if not whole:
        return "-"
    tenths = (2000 * part + whole) // (2 * whole)
    return f"{tenths // 10}.{tenths % 10}%"

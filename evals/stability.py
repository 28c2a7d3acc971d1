"""Whether answers survive the changes that keep the meaning."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from wordstep.evals.case import Case, Solve
from wordstep.evals.matching import exact
from wordstep.evals.outcomes import Outcome, grade
from wordstep.evals.rewording import RENAMING, REWORDINGS, reword
from wordstep.frames.base import Frozen
from wordstep.lexicon.vocabulary import Lexicon


class ChangeTotals(Frozen, frozen=True):
    change: str
    kept: int
    refused: int
    changed: int


class Slip(Frozen, frozen=True):
    """A reworded problem that lost its answer. The outcome's gold is the answer to the original."""

    change: str
    outcome: Outcome


class Stability(Frozen, frozen=True):
    changes: tuple[ChangeTotals, ...]
    slips: tuple[Slip, ...] = ()

    @property
    def changed(self) -> int:
        return sum(totals.changed for totals in self.changes)

    def totals_only(self) -> Stability:
        return Stability(self.changes)


def measure_stability(outcomes: Iterable[Outcome], solve: Solve, lexicon: Lexicon) -> Stability:
    """Rewords each problem that was answered, rightly or not, and expects the same answer."""
    counts: Counter[tuple[str, str]] = Counter()
    slips = []
    for original in outcomes:
        if original.answer is None:
            continue
        for change, text in reword(original.case.text, lexicon).items():
            if change == RENAMING and exact(original.answer) is None:
                continue
            outcome = grade(Case(original.case.id, original.case.set, text, original.answer), solve(text))
            counts[change, outcome.verdict] += 1
            if outcome.verdict != "right":
                slips.append(Slip(change, outcome))
    tried = {change for change, _ in counts}
    changes = tuple(
        ChangeTotals(change, counts[change, "right"], counts[change, "refused"], counts[change, "wrong"])
        for change in REWORDINGS
        if change in tried
    )
    return Stability(changes, tuple(slips))

"""What changed between two runs over the same problems."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from wordstep.evals.outcomes import Outcome
from wordstep.frames.base import Frozen


class Shift(Frozen, frozen=True):
    before: Outcome
    after: Outcome


class Progress(Frozen, frozen=True):
    gained: tuple[Shift, ...]  # right now, and not before
    lost: tuple[Shift, ...]  # right before, refused now
    turned_wrong: tuple[Shift, ...]  # wrong now, and not before
    withdrawn: tuple[Shift, ...]  # wrong before, refused now
    added: int  # problems that only the later run has
    removed: int

    @property
    def groups(self) -> dict[str, tuple[Shift, ...]]:
        return {
            "gained": self.gained,
            "lost": self.lost,
            "turned wrong": self.turned_wrong,
            "wrong answer withdrawn": self.withdrawn,
        }


def progress_since(earlier: Sequence[Outcome], later: Sequence[Outcome]) -> Progress:
    """Problems are paired by their text, since an id may be a line number, which an edit of the file shifts."""
    waiting: dict[str, deque[Outcome]] = {}
    for outcome in earlier:
        waiting.setdefault(outcome.case.text, deque()).append(outcome)
    pairs = [Shift(same.popleft(), outcome) for outcome in later if (same := waiting.get(outcome.case.text))]

    def moved(sources: tuple[str, ...], target: str) -> tuple[Shift, ...]:
        return tuple(pair for pair in pairs if pair.before.verdict in sources and pair.after.verdict == target)

    return Progress(
        gained=moved(("refused", "wrong"), "right"),
        lost=moved(("right",), "refused"),
        turned_wrong=moved(("right", "refused"), "wrong"),
        withdrawn=moved(("wrong",), "refused"),
        added=len(later) - len(pairs),
        removed=len(earlier) - len(pairs),
    )

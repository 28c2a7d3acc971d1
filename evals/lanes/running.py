"""Runs each lane on a solving function, and says which cases fail it."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import zip_longest
from pathlib import Path

from wordstep.evals.case import Case, Solve
from wordstep.evals.lanes.idling import with_idle_sentences
from wordstep.evals.lanes.mutations import mutate
from wordstep.evals.lanes.retelling import change_each_number, retell
from wordstep.evals.lanes.round_trip import told_back
from wordstep.evals.lanes.stories import Story, load_stories, load_swaps, load_traps
from wordstep.evals.logic import TELLERS, lane_cases
from wordstep.evals.outcomes import Outcome, grade
from wordstep.evals.rewording import reword
from wordstep.lexicon.vocabulary import Lexicon

FLOOR = Fraction(95, 100)
RETELLINGS = 3
_HASH_SEEDS = ("1", "2")


@dataclass(frozen=True)
class Failure:
    case: Case
    reason: str
    wrong: bool = False  # a wrong answer, which is worse than a refusal

    def __str__(self) -> str:
        return f"{self.case.id}: {self.reason}\n    {self.case.text!r}"


@dataclass(frozen=True)
class LaneResult:
    cases: int
    failures: Sequence[Failure]  # a lane with a floor may pass with a few refusals among them
    passed: bool

    def __str__(self) -> str:
        return f"{'passed' if self.passed else 'FAILED'}, {self.cases - len(self.failures)} of {self.cases} cases hold"


class Lanes:
    """`batch_command` starts the product in a new process; a JSON Lines file is added as its last argument."""

    def __init__(
        self, solve: Solve, lexicon: Lexicon, batch_command: Sequence[str], stories: Sequence[Story] | None = None
    ) -> None:
        self._solve = solve
        self._lexicon = lexicon
        self._batch_command = batch_command
        self._stories = load_stories() if stories is None else stories

    def run(self, name: str) -> LaneResult:
        return LANES[name](self)

    def logic(self, name: str) -> LaneResult:
        cases = list(lane_cases(name))
        return _strictly(self._grade(c for c in cases if c.gold), self._grade(c for c in cases if not c.gold))

    def originals(self) -> LaneResult:
        return _with_floor(self._originals, FLOOR)

    def out_of_distribution(self) -> LaneResult:
        swaps = load_swaps()
        retold = (retell(story, swaps, self._lexicon, seed) for story in self._stories for seed in range(RETELLINGS))
        return _with_floor(self._grade(retold), FLOOR * _share_right(self._originals))

    def rewording(self) -> LaneResult:
        return self._must_follow(
            lambda story: (
                story.variant(change, text, story.gold.value(story.numbers))
                for change, text in reword(story.text, self._lexicon).items()
            )
        )

    def changed_numbers(self) -> LaneResult:
        return self._must_follow(change_each_number)

    def idle_sentences(self) -> LaneResult:
        return self._must_follow(with_idle_sentences)

    def round_trip(self) -> LaneResult:
        attempts = [(story, self._solve(story.text)) for story in self._stories]
        retold = [
            story.variant("told back", told_back(story.text, attempt), story.gold.value(story.numbers))
            for story, attempt in attempts
            if grade(story.case, attempt).verdict == "right"
        ]
        return _strictly(self._grade(retold), []) if retold else LaneResult(0, [], False)

    def mutations(self) -> LaneResult:
        return _strictly([], self._grade(case for story in self._stories for case in mutate(story, self._lexicon)))

    def adversarial(self) -> LaneResult:
        families = load_traps().items()
        twins = (Case(f"{name}-twin", name, family.twin.text, family.twin.gold) for name, family in families)
        traps = (
            Case(f"{name}-{number}", name, trap.text, trap.gold)
            for name, family in families
            for number, trap in enumerate(family.traps, 1)
        )
        return _strictly(self._grade(twins), self._grade(traps))

    def replay(self) -> LaneResult:
        cases = [story.case for story in self._stories]
        cases += [case for story in self._stories if (case := next(mutate(story, self._lexicon), None))]
        with tempfile.TemporaryDirectory() as folder:
            problems = Path(folder) / "problems.jsonl"
            problems.write_bytes(b"".join(case.canonical_bytes() + b"\n" for case in cases))
            first, second = (self._batch(problems, seed) for seed in _HASH_SEEDS)
        failures = [
            Failure(case, "a run gave no result" if None in (one, other) else f"{one!r} differs from {other!r}")
            for case, one, other in zip_longest(cases, first[: len(cases)], second[: len(cases)])
            if one is None or one != other
        ]
        return LaneResult(len(cases), failures, not failures and first == second)

    @cached_property
    def _originals(self) -> list[Outcome]:
        return self._grade(story.case for story in self._stories)

    def _grade(self, cases: Iterable[Case]) -> list[Outcome]:
        return [grade(case, self._solve(case.text)) for case in cases]

    def _must_follow(self, variants: Callable[[Story], Iterable[Case]]) -> LaneResult:
        """A story that is answered has all its variants answered; those of any other must at least not be wrong."""
        required: list[Outcome] = []
        optional: list[Outcome] = []
        for story, original in zip(self._stories, self._originals, strict=True):
            (required if original.verdict == "right" else optional).extend(self._grade(variants(story)))
        return _strictly(required, optional)

    def _batch(self, problems: Path, hash_seed: str) -> list[bytes]:
        command, environment = [*self._batch_command, str(problems)], os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False).stdout.splitlines()


LANES: dict[str, Callable[[Lanes], LaneResult]] = {
    "originals": Lanes.originals,
    "out-of-distribution": Lanes.out_of_distribution,
    "rewording": Lanes.rewording,
    "changed-numbers": Lanes.changed_numbers,
    "idle-sentences": Lanes.idle_sentences,
    "round-trip": Lanes.round_trip,
    "mutations": Lanes.mutations,
    "adversarial": Lanes.adversarial,
    "replay": Lanes.replay,
    **{name: partial(Lanes.logic, name=name) for name in TELLERS},
}


def _share_right(outcomes: Sequence[Outcome]) -> Fraction:
    return Fraction(sum(outcome.verdict == "right" for outcome in outcomes), len(outcomes))


def _failure(outcome: Outcome) -> Failure:
    if (refusal := outcome.refusal) is None:
        expected = outcome.case.gold or "a refusal"
        return Failure(outcome.case, f"WRONG: answered {outcome.answer}, expected {expected}", wrong=True)
    return Failure(outcome.case, f"{refusal} (at {outcome.case.text[slice(*refusal.span)]!r})")


def _with_floor(outcomes: Sequence[Outcome], floor: Fraction) -> LaneResult:
    """None is wrong, and the share that is right reaches the floor."""
    share = _share_right(outcomes)
    passed = share > 0 and share >= floor and all(outcome.verdict != "wrong" for outcome in outcomes)
    return LaneResult(len(outcomes), [_failure(outcome) for outcome in outcomes if outcome.verdict != "right"], passed)


def _strictly(required: Sequence[Outcome], optional: Sequence[Outcome]) -> LaneResult:
    """Each required case is right, and no optional one is wrong."""
    failed = [outcome for outcome in required if outcome.verdict != "right"]
    failed += [outcome for outcome in optional if outcome.verdict == "wrong"]
    return LaneResult(len(required) + len(optional), [_failure(outcome) for outcome in failed], not failed)

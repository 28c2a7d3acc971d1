"""The product in the lanes against overfitting. `python scripts/lanes.py` lists every case that fails."""

import sys

import pytest

from wordstep import parse_and_solve
from wordstep.evals.lanes.running import LANES, Lanes
from wordstep.lexicon.vocabulary import default_lexicon


@pytest.fixture(scope="module")
def lanes():
    def solve(text):
        return parse_and_solve(text, front="reader")

    return Lanes(solve, default_lexicon(), [sys.executable, "-m", "wordstep", "batch"])


@pytest.mark.parametrize("name", LANES)
def test_lane(lanes, name):
    result = lanes.run(name)
    wrong_first = sorted(result.failures, key=lambda failure: not failure.wrong)
    assert result.passed, "\n".join([str(result), *map(str, wrong_first[:10])])


def test_the_fallback_answers_no_trap_and_no_mutation_wrongly():
    lanes = Lanes(parse_and_solve, default_lexicon(), [])
    failures = [*lanes.adversarial().failures, *lanes.mutations().failures]
    assert [str(failure) for failure in failures if failure.wrong] == []

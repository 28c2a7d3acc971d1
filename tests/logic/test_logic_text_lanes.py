"""The gold lanes, and the round trip from a structure through prose to the oracle's verdict."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep import parse_and_solve
from wordstep.evals.logic import TELLERS, lane_cases

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("lane", TELLERS)
def test_every_case_of_the_lane_holds(lane):
    cases = lane_cases(lane)
    assert len({case.gold for case in cases}) > 2
    assert [case for case in cases if parse_and_solve(case.text).answer != case.gold] == []


@pytest.mark.parametrize("lane", TELLERS)
def test_round_trip(lane):
    tally = Counter()

    @settings(max_examples=max(60, settings().max_examples // 2))
    @given(st.randoms(use_true_random=False))
    def gives_the_oracles_verdict_or_refuses(random):
        text, gold = TELLERS[lane](random)
        answer = parse_and_solve(text).answer
        assert answer in (gold, None), text
        tally.update(answerable=gold is not None, answered=answer is not None)

    gives_the_oracles_verdict_or_refuses()
    assert 20 * tally["answered"] >= 19 * tally["answerable"] > 0

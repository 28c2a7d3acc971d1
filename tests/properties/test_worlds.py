"""The answer is the world's, however the world is told."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from worlds import TELLERS, worlds

from wordstep import parse_and_solve

MOST_REFUSED = Fraction(1, 10)


@pytest.mark.parametrize("teller", TELLERS)
def test_a_world_is_never_answered_wrongly_and_seldom_refused(teller):
    results = {}

    @given(worlds(teller))
    def check(world):
        result = results[world.text] = parse_and_solve(world.text)
        assert result.status == "refused" or result.value == world.answer

    check()
    refused = [f"{text} -> {results[text]}" for text in sorted(results, key=len) if results[text].refusal]
    assert len(refused) <= MOST_REFUSED * len(results), "\n".join(refused[:5])


TYPINGS = [
    lambda text: text.replace(" ", "  "),
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: f"\ufeff\t{text}\r\n",
    lambda text: f"Problem 12: {text}",
    lambda text: text.replace("?", " ?").replace(", ", " , "),
]


@given(worlds(), st.sampled_from(TYPINGS))
def test_spacing_and_labels_change_nothing(world, typed):
    plain, retyped = parse_and_solve(world.text), parse_and_solve(typed(world.text))
    assert (retyped.answer, retyped.unit, retyped.assumptions) == (plain.answer, plain.unit, plain.assumptions)

"""Texts of the costliest shapes end in their right answer or at a counted limit. `make bench` times them."""

from itertools import pairwise, product

import pytest

from wordstep import parse_and_solve

KINDS = ["z" + "".join(letters) + "ult" for letters in product("aeiou", "bdgklm", "aeiou", "bdgklmnp")]


def prices(size):
    bought = "".join(f"A {kind} costs $3. Noor buys 2 {kind}s. " for kind in KINDS[:size])
    return f"{bought}How much does Noor spend in all?"


def nested_rates(size):
    rates = "".join(f"Each {outer} has 2 {inner}s. " for outer, inner in pairwise(KINDS[: size + 1]))
    return f"Noor has 2 {KINDS[0]}s. {rates}How many {KINDS[size]}s does Noor have?"


def rival_phrases(size):
    return f"Tam saw {'the fly fish and ' * size}3 fish. How many fish did Tam see?"


def listed(size):
    return f"Find the mean of {', '.join(['4'] * size)}."


@pytest.mark.parametrize(("shape", "size", "value"), [(prices, 10, 60), (nested_rates, 4, 32), (listed, 25, 4)])
def test_a_small_one_is_answered(shape, size, value):
    assert parse_and_solve(shape(size)).value == value


@pytest.mark.parametrize(("shape", "size"), [(prices, 400), (nested_rates, 800), (rival_phrases, 20), (listed, 95)])
def test_a_large_one_meets_a_limit(shape, size):
    assert parse_and_solve(shape(size)).refusal.code == "too_large"

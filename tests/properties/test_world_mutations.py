"""An answered problem is given a vague change, a bound or a negation, or loses a fact that it needs."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from worlds import stock, worlds

from wordstep import parse_and_solve

BOUNDS = ["more than", "at least", "at most", "less than", "about", "almost", "up to", "just over", "nearly"]


def answered(strategy):
    return strategy.filter(lambda world: parse_and_solve(world.text).value == world.answer)


def needed_facts(world):
    return [(place, fact) for place, fact in enumerate(world.facts) if fact.needed]


def retold(world, place, *facts):
    text = replace(world, facts=(*world.facts[:place], *facts, *world.facts[place + 1 :])).text
    result = parse_and_solve(text)
    return result, f"{text} -> {result}"


@given(answered(worlds(stock)))
def test_a_vague_change_is_refused(world):
    result, shown = retold(world, 0, world.facts[0], world.vague_change)
    assert result.status == "refused", shown


@given(answered(worlds()), st.sampled_from(BOUNDS))
def test_a_bound_is_refused(world, bound):
    for place, fact in needed_facts(world):
        result, shown = retold(world, place, replace(fact, amount=f"{bound} {fact.amount}"))
        assert result.status == "refused", shown


@given(answered(worlds()))
def test_a_negation_gives_the_new_answer_or_is_refused(world):
    for place, fact in needed_facts(world):
        result, shown = retold(world, place, fact.negated())
        assert result.status == "refused" or (fact.denied is not None and result.value == fact.denied), shown


@given(answered(worlds()))
def test_without_a_needed_fact_only_a_sound_problem_is_answered(world):
    for place, fact in needed_facts(world):
        result, shown = retold(world, place)
        if result.status == "answered":
            assert fact.without is not None and result.value == fact.without, shown
            # One fact that is merely read back rests on nothing.
            assert result.assumptions or len(needed_facts(world)) == 2, shown

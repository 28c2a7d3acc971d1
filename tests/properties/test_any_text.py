"""Any string gives a well-formed Result, and no crash hides behind a refusal."""

import json
import warnings
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from hypothesis import example, given, settings
from hypothesis import strategies as st
from worlds import THINGS, worlds

from wordstep import FaultWarning, parse_and_solve, tokenize
from wordstep.frames.refusal import Code
from wordstep.lexicon.closed import FUNCTION_WORDS, GUARDED_WORDS
from wordstep.solver.verifier.ledger.entries import RULES, UNSOUND

CLOSED = sorted(FUNCTION_WORDS | GUARDED_WORDS)
OPEN = [*THINGS, "Noor", "Ravi", "has", "had", "gave", "lost", "costs", "shared", "red", "box", "hours", "feet", "long"]
FIGURES = ["0", "1", "7", "-3", "2.5", "3/4", "1/0", "$4", "20%", "3rd", "3:30", "half", "twice", "dozen", "million"]
MARKS = [".", ",", "?", "'s", "-", ":", ";", "(", ")", '"', "\n", "(A)"]
WORDS = st.one_of(*map(st.sampled_from, (CLOSED, OPEN, FIGURES, MARKS)))

thorough = settings(max_examples=3 * settings.default.max_examples)


def check(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error", FaultWarning)
        result = parse_and_solve(text)
    if result.status == "answered":
        assert result.refusal is None and result.steps and result.front
        assert result.value is None or result.value == Fraction(result.answer)
    else:
        assert (result.status, result.answer, result.value, result.steps) == ("refused", None, None, ())
        assert result.refusal.code in get_args(Code) and result.refusal.message
        # The ledger may catch a misreading, but arithmetic or units that fail their check are a bug.
        is_misread = any(RULES[rule] in result.refusal.message for rule in UNSOUND)
        assert result.refusal.code != "unverified" or is_misread, f"{text} -> {result}"
    spans = [sentence.span for sentence in result.sentences]
    assert spans == sorted(spans)
    spans += [span for step in result.steps for span in step.spans] + ([result.refusal.span] if result.refusal else [])
    assert all(0 <= start <= end <= len(text) for start, end in spans)
    assert json.loads(result.to_json()) == result.to_dict()
    return result


@given(st.text(st.characters(exclude_categories=())))
@example("")
@example("?")
@example("\ud800 has 7 shells.")
@example("Noor has ٣ shells and ² stones. How many shells does Noor have?")
@example("Noor has 1/0 shells. How many shells does Noor have?")
@example("Noor shares 6 shells among 0 friends. How many shells does each friend get?")
def test_any_string(text):
    check(text)


@thorough
@given(st.lists(WORDS, max_size=14).map(" ".join))
def test_word_salad(text):
    check(text)


@thorough
@given(worlds(), st.randoms(use_true_random=True), st.lists(WORDS, min_size=1, max_size=2))
def test_a_problem_with_words_added_dropped_or_moved(world, random, extras):
    words = [token.text for token in tokenize(world.text)]
    for extra in extras:
        here, there = random.randrange(len(words)), random.randrange(len(words))
        words[here : here + 1] = random.choice([[], [extra], [extra, words[here]], [words[there]]])
    check(" ".join(words))


@given(worlds(), worlds(), st.randoms(use_true_random=True))
def test_two_problems_shuffled_together(first, second, random):
    facts = [*first.facts, *second.facts, *first.facts[:1]]
    text = replace(first, facts=tuple(random.sample(facts, random.randint(1, len(facts))))).text
    assert check(text).to_json() == parse_and_solve(text).to_json()


@given(worlds(), st.randoms(use_true_random=True))
def test_a_problem_cut_anywhere(world, random):
    cut = random.randrange(len(world.text))
    check(world.text[:cut])
    check(world.text[cut:])

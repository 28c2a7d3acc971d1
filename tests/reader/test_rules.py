"""Each table in `rules/` is one rule of reading, with two problems that need it and a near miss. Model-labelled.

A case is a text and its right answer. A near miss may be refused, and must be if its answer is "none".
`problems.toml` holds the cases of rules that the product does not yet follow in two wordings.
"""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from wordstep import parse_and_solve, parse_problem, solve

RULES = {
    f"{path.stem}.{name}": rule
    for path in sorted(Path(__file__).with_name("rules").glob("*.toml"))
    for name, rule in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


PROBLEMS = tomllib.loads(Path(__file__).with_name("problems.toml").read_text(encoding="utf-8"))


def cases(key, table):
    listed = [(name, rule[key]) for name, rule in RULES.items()] + list(PROBLEMS[table].items())
    return [pytest.param(*case, id=f"{name}-{n}") for name, each in listed for n, case in enumerate(each)]


def is_right(result, answer):
    return result.answer == answer if result.value is None else result.value == Fraction(answer)


def test_every_rule_has_two_wordings_and_a_near_miss():
    assert RULES
    assert [name for name, rule in RULES.items() if len(rule["needs"]) < 2 or not rule["near_miss"]] == []


@pytest.mark.parametrize(("text", "answer"), cases("needs", "answered"))
def test_a_problem_that_needs_the_rule_is_answered(text, answer):
    result = parse_and_solve(text, front="reader")
    assert is_right(result, answer), str(result)


@pytest.mark.parametrize(("text", "answer"), cases("near_miss", "right_or_refused"))
def test_a_near_miss_is_right_or_refused(text, answer):
    result = parse_and_solve(text, front="reader")
    assert result.status == "refused" or (answer != "none" and is_right(result, answer)), str(result)
    is_blamed = result.refusal is not None and result.refusal.fault == "text"
    assert answer == "none" or not is_blamed, str(result)


@pytest.mark.parametrize(("text", "answer"), PROBLEMS["first_reading_alone"]["cases"])
def test_the_first_reading_alone_gives_the_answer(text, answer):
    assert solve(parse_problem(text)).answer == answer

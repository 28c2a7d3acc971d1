"""The cases of `guards.toml`, each of which needs one small rule of the reader or the verifier."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from wordstep import RefusalError, parse_and_solve, parse_problem, solve
from wordstep.frames.show import show_clause
from wordstep.reader.lifecycle import read_text

GUARDS = tomllib.loads(Path(__file__).with_name("guards.toml").read_text(encoding="utf-8"))


def cases(table):
    listed = [
        pytest.param(*case, id=f"{file}-{n}") for file, each in GUARDS[table].items() for n, case in enumerate(each)
    ]
    return pytest.mark.parametrize(("text", "expected"), listed)


def is_right(result, answer):
    return answer != "none" and (result.answer == answer if result.value is None else result.value == Fraction(answer))


@cases("answered")
def test_a_problem_is_answered(text, expected):
    result = parse_and_solve(text)
    assert is_right(result, expected), str(result)


@cases("right_or_refused")
def test_a_problem_is_right_or_truly_refused(text, expected):
    result = parse_and_solve(text)
    if result.refusal is None:
        assert is_right(result, expected), str(result)
    else:
        assert expected == "none" or result.refusal.fault == "reader", str(result)


@cases("first_reading")
def test_the_first_reading_gives_the_answer(text, expected):
    assert is_right(solve(parse_problem(text)), expected)


@cases("first_reading_right_or_refused")
def test_the_first_reading_gives_no_wrong_answer(text, expected):
    try:
        solution = solve(parse_problem(text))
    except RefusalError:
        return
    assert is_right(solution, expected), solution.answer


@cases("refusals")
def test_a_refusal_has_its_code(text, expected):
    result = parse_and_solve(text)
    assert result.refusal and result.refusal.code == expected, str(result)


@cases("messages")
def test_a_refusal_says_why(text, expected):
    result = parse_and_solve(text)
    assert result.refusal and expected in result.refusal.message, str(result)


@cases("steps")
def test_a_step_is_worded(text, expected):
    assert expected in [step.text for step in parse_and_solve(text).steps]


@cases("frames")
def test_a_sentence_has_one_reading(text, expected):
    (read,) = read_text(text).read
    assert [[show_clause(each) + "?" * each.question for each in reading] for reading in read.readings] == [expected]


def test_the_report_of_a_logic_text_marks_the_sentence_that_did_not_parse():
    result = parse_and_solve("All otters are pets. Pip is is , the otter. Is Pip a pet?")
    assert [sentence.parsed for sentence in result.sentences] == [True, False, True]

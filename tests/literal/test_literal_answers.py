"""Bare computations, equations and number puzzles, from the text to the result."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import wordstep

TABLE = tomllib.loads((Path(__file__).parent / "problems.toml").read_text(encoding="utf-8"))
ANSWERED = [row for topic in TABLE["answered"].values() for row in topic.items()]
REFUSED = [text for kind in TABLE["refused"].values() for text in kind["texts"]]


@pytest.mark.parametrize(("text", "answer"), ANSWERED)
def test_the_answer(text, answer):
    assert wordstep.parse_and_solve(text).answer == answer


@pytest.mark.parametrize("text", REFUSED)
def test_a_refusal_does_not_blame_a_sound_text(text):
    result = wordstep.parse_and_solve(text)
    assert result.status == "refused", result
    assert result.refusal.fault == "reader"


@pytest.mark.parametrize(("text", "code"), TABLE["blamed"].items())
def test_a_text_with_no_answer_is_blamed(text, code):
    assert wordstep.parse_and_solve(text).refusal.code == code


@pytest.mark.parametrize("text", ["What is 99999^99999?", "What is 9^(9^9)?", "Start with 99. " + "Square it. " * 30])
def test_a_power_is_bounded_before_it_is_worked_out(text):
    assert wordstep.parse_and_solve(text).refusal.code == "too_large"


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Change 132 inches to feet.", "feet"),
        ("Find 12.5% of $640.", "dollars"),
        ("18 is what percent of 72?", "percent"),
        ("What is 3 + 4?", None),
    ],
)
def test_the_unit(text, unit):
    assert wordstep.parse_and_solve(text).unit == unit


def board(text):
    return [f"{step.text} {step.equation or ''}".strip() for step in wordstep.parse_and_solve(text).steps]


def test_a_computation_is_worked_from_the_brackets_out():
    assert board("Evaluate: 2 × 9 - 4 × (1/2 + 1/3)") == [
        "Add 1/2 and 1/3. 1/2 + 1/3 = 3/6 + 2/6 = 5/6",
        "Multiply 4 by 5/6. 4 × 5/6 = 10/3",
        "Multiply 2 by 9. 2 × 9 = 18",
        "Subtract 10/3 from 18. 18 - 10/3 = 54/3 - 10/3 = 44/3",
        "The answer is 44/3.",
    ]


def test_the_same_is_done_to_both_sides_of_an_equation():
    assert board("Solve 4(k - 6) = 2k + 10.") == [
        "Start from the equation. 4(k - 6) = 2k + 10",
        "Simplify each side. 4k - 24 = 2k + 10",
        "Subtract 2k from both sides. 2k - 24 = 10",
        "Add 24 to both sides. 2k = 34",
        "Divide both sides by 2. k = 17",
        "The solution is k = 17.",
    ]


def test_a_puzzle_names_its_numbers_and_substitutes():
    assert board("The sum of two numbers is 30. One is 4 more than the other. Find the numbers.")[:4] == [
        "Call the numbers x and y.",
        "Write it as an equation. x + y = 30",
        "Write it as an equation. x = y + 4",
        "Put y + 4 for x in x + y = 30. 2y + 4 = 30",
    ]


def test_a_step_gives_its_numbers_to_programs():
    step = wordstep.parse_and_solve("Subtract 387 from 1,204.").steps[0]
    assert (step.operation, step.operands, step.value) == ("subtract", ("1204", "387"), "817")


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("The difference between 5 and a number is 12. Find the number.", "first amount less the second"),
        ("Solve 1/2x = 4.", "half of x"),
        ("How many days are in 2 years?", "365 days"),
        ("One number is 3 times another. Their difference is 10. Find the numbers.", "above zero"),
    ],
)
def test_a_convention_is_shown(text, assumed):
    (assumption,) = wordstep.parse_and_solve(text).assumptions
    assert assumed in assumption


def test_a_stream_shows_the_terms_and_its_trace_replays(tmp_path):
    stream = wordstep.stream(["Seven less than tw", "ice a number is 11. Find the number."])
    *events, result = stream
    assert result.value == Fraction(9)
    assert any(frame.endswith("- 7 = 11") for event in events for frame in event.frames)
    assert all(event.refusal is None for event in events)
    stream.trace().save(tmp_path / "run.jsonl")
    assert wordstep.replay(tmp_path / "run.jsonl").result == result

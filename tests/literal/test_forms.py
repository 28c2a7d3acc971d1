"""What stands around a story: options, directions for the answer, and several questions."""

from fractions import Fraction

import pytest

import wordstep
from wordstep import parse_and_solve

FIGS = "Tia has 12 figs. She eats 5 figs. "
LEFT = FIGS + "How many figs are left? "
DRIVE = "A car goes 100 miles in 3 hours. "
SUPPOSED = "Tia has 10 figs. If she eats 3 figs, how many will she have left? "
BOOKS = "Raj puts 35 books equally on 5 shelves. "


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (LEFT + "A) 17 B) 7 C) 5", "B"),
        (LEFT + "\n(A) 7 figs\n(B) 17 figs\n(C) none of these", "A"),
        (LEFT + "A. 60 B. 17 C. 7", "C"),
        (FIGS + "Which expression shows how many figs she has left? A. 12 + 5 B. 12 - 5", "B"),
        (BOOKS + "Which expression shows the number of books on each shelf? A. 35 - 5 B. 35 ÷ 5", "B"),
        ("The temperature was -3°C and then fell 8 degrees. The new temperature is: (A) 5°C (B) -11°C (C) 11°C", "B"),
        ("A class starts at 1:40 p.m. and lasts 45 minutes. When does it end? (A) 2:25 a.m. (B) 2:25 PM", "B"),
        ("Luis has 47 cards. Dana has 52 cards. Who has more cards? A) Luis B) Dana", "B"),
        ("There are 12 apples and 18 oranges. What is the ratio of apples to oranges? A) 3:2 B) 2:3", "B"),
        ("A coat costs $80 and is 25% off. Which of the following is the sale price? A) $20, B) $60.", "B"),
        ("A bag costs $4. A hat costs $9. Which is the total cost? Choose the best answer.\nA) $5\nB) $13", "B"),
        ("A van goes 180 miles in 3 hours. What is its speed? A) 50 mph B) 60 miles per hour", "B"),
        ("How many inches are in 2 feet? A) 24 feet B) 24 inches C) 2 inches", "B"),
        ("What is 1/4 as a percent? A) 4% B) 25% C) 0.25%", "B"),
        ("Solve 2x = 14. (A) x = 5 (B) x = 7", "B"),
        ("Which fraction is equivalent to 6/15?\nA. 1/3\nB. 2/5", "B"),
        ("Which number is the greatest? A) 0.45 B) 1/2 C) 0.405", "B"),
        ("Which number is NOT a factor of 48? A) 6 B) 16 C) 18 D) 24", "C"),
        ("Which of these is less than 0.3? A) 0.31 B) 1/4 C) 0.5", "B"),
    ],
)
def test_the_option_with_the_proved_value(text, answer):
    result = parse_and_solve(text)
    assert (result.answer, result.value) == (answer, None)


@pytest.mark.parametrize("options", ["A) 17 B) 8", "A) 7 B) 14/2 C) 5", "A) about 7 B) 9"])
def test_no_option_or_several_is_a_refusal_that_gives_the_value(options):
    refusal = parse_and_solve(LEFT + options).refusal
    assert refusal.fault == "reader"
    assert "gives 7 figs" in refusal.message


@pytest.mark.parametrize(
    ("text", "answer", "unit"),
    [
        (DRIVE + "How many miles does it go each hour? Round your answer to two decimal places.", "33.33", "miles"),
        (DRIVE + "How many miles does it go each hour, to the nearest mile?", "33", "miles"),
        (DRIVE + "To the nearest ten, how many miles does it go each hour?", "30", "miles"),
        (DRIVE + "How many miles does it go each hour? Round up to the nearest whole number.", "34", "miles"),
        (
            "Tia shares $10 equally among 3 friends. How much does each friend get? Round to the nearest cent.",
            "3.33",
            "dollars",
        ),
        ("Tia runs 2 miles. Then she runs 3 miles. How far does she run? Give your answer in yards.", "8800", "yards"),
        (
            "Tia walks 1/2 mile. Then she walks 1/4 mile. How far does she walk? Write your answer as a fraction.",
            "3/4",
            "miles",
        ),
        (DRIVE + "How many miles does it go each hour? (Round to the nearest integer.)", "33", "miles"),
        (LEFT + "Put your final answer within \\boxed{}.", "7", "figs"),
        (LEFT + "Please reason step by step, and give only the final numeric answer after ####.", "7", "figs"),
        ("Solve the following problem. " + LEFT + "Show your work.", "7", "figs"),
    ],
)
def test_a_direction_finishes_the_answer(text, answer, unit):
    result = parse_and_solve(text)
    assert (result.answer, result.value, result.unit) == (answer, Fraction(answer), unit)


def test_rounding_is_the_last_step():
    last = parse_and_solve(DRIVE + "How many miles does it go each hour? Round to the nearest tenth.").steps[-1]
    assert (last.equation, last.operation, last.operands, last.value) == (
        "33.333… ≈ 33.3",
        "round",
        ("100/3", "0.1"),
        "33.3",
    )


@pytest.mark.parametrize(
    "closing",
    [
        "Double your answer.",
        "Write your answer as a percent.",
        "Give your answer in meters.",
        "Round to the nearest cent.",
        "Round your answer.",
        "Round each number to the nearest ten.",
    ],
)
def test_a_direction_that_cannot_be_followed_is_not_passed_over(closing):
    assert parse_and_solve(LEFT + closing).status == "refused"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Max has 24 pins. Ava has 6 fewer pins than Max. "
            "How many pins does Ava have, and how many do they have together?",
            "18; 42",
        ),
        (
            "Arlo has 13 shells. Bea has three times as many shells as Arlo. "
            "a) How many shells does Bea have? b) How many do they have together?",
            "39; 52",
        ),
        ("A rug is 5 m long and 3 m wide. Part A: What is its area? Part B: What is its perimeter?", "15; 16"),
        ("A rug is 5 m long and 3 m wide. Find the perimeter and the area of the rug.", "16; 15"),
        ("A hat costs $5. A scarf costs $7. What is the cost of the hat and the scarf?", "12"),
        (LEFT + "Then she buys 4 figs. How many figs does she have now?", "7; 11"),
        ("A pen costs $2. How much do 3 pens cost? How much do 5 pens cost?", "6; 10"),
        (SUPPOSED + "If she eats 4 figs instead, how many will she have left?", "7; 6"),
        (SUPPOSED + "If she then eats 4 more figs, how many will she have left?", "7; 3"),
        (
            "Tia has 10 figs. How many figs will she have if she eats 3 figs? "
            "She then buys 4 figs. How many figs does she have now?",
            "7; 11",
        ),
        (FIGS + "(i) How many figs does she eat? (ii) How many figs are left?", "5; 7"),
        ("(a) What is 3 + 4? (b) What is 5 × 6?", "7; 30"),
    ],
)
def test_several_questions_are_answered_in_order(text, answer):
    assert parse_and_solve(text).answer == answer


@pytest.mark.parametrize(
    "text",
    [
        "Tia has $20. A pen costs $2. How much do 3 pens cost? How much money will she have left?",
        "A pen costs $2. How much do 3 pens cost? How much change will Tia get from $10?",
        SUPPOSED + "If she buys 4 figs, how many will she have?",
        DRIVE + "How many miles does it go each hour? How far does it go in 6 hours? Round to the nearest ten.",
    ],
)
def test_a_question_that_may_lean_on_another_is_refused(text):
    result = parse_and_solve(text)
    assert (result.status, result.refusal.fault) == ("refused", "reader")


def test_parts_keeps_the_answers_beside_a_refused_question():
    result = parse_and_solve(LEFT + "How many plums does Ed have?")
    assert result.status == "refused"
    assert [part.answer for part in result.parts] == ["7", None]
    assert result.refusal == result.parts[1].refusal
    assert [part["status"] for part in result.to_dict()["parts"]] == ["answered", "refused"]


def test_the_four_calls_and_a_replay_work_on_several_questions(tmp_path):
    text = LEFT + "Then she buys 4 figs. How many figs does she have now?"
    reading = wordstep.parse_problem(text)
    solution = wordstep.solve(reading)
    wordstep.verify(reading, solution)
    assert solution.answer == "7; 11"
    assert "11 figs" in wordstep.realize(reading, solution).steps[-1].text
    trace = wordstep.stream(text).trace()
    assert [part.value for part in trace.result.parts] == [7, 11]
    trace.save(tmp_path / "run.jsonl")
    assert wordstep.LifecycleTrace.load(tmp_path / "run.jsonl").result == trace.result


def test_too_many_questions_are_refused():
    assert parse_and_solve(FIGS + "How many figs are left? " * 9).refusal.code == "too_large"

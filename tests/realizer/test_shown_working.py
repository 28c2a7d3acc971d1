"""Which lines of working are shown, and in what notation."""

import pytest
from telling import prose

from wordstep import parse_and_solve


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Noor ran 1 1/2 miles on Monday and 2 3/4 miles on Tuesday. How far did she run in all?",
         "Add 1 1/2 and 2 3/4 to get 4 1/4."),
        ("Noor ran 2/8 of a mile and Ravi ran 3/8 of a mile. How far did they run in all?",
         "Add 2/8 and 3/8 to get 5/8."),
        ("Noor ran 1.5 miles on Monday and 2.75 miles on Tuesday. How far did she run in all?",
         "Add 1.5 and 2.75 to get 4.25."),
        ("A town has 2,400 homes. It builds 700 more homes. How many homes does it have now?",
         "Add 2,400 and 700 to get 3,100."),
        ("What is 2/8 + 3/8?", "Add 2/8 and 3/8."),
        ("What is 1 1/2 + 2 3/4?", "Add 1 1/2 and 2 3/4."),
    ],
)  # fmt: skip
def test_the_notation_is_the_exercises(text, step):
    assert step in prose(text)


def test_a_rate_of_one_in_so_many_is_told_as_a_division():
    steps = prose("A camp needs 1 tent for every 4 campers. There are 28 campers. How many tents does it need?")
    assert [step for step in steps if " to get " in step] == ["Divide 28 by 4 to get 7."]


def test_a_times_one_is_told_only_when_it_is_the_whole_exercise():
    assert "Multiply 1 by 6 to get 6." in prose("Noor has 6 jars. Each jar holds 1 fig. How many figs does Noor have?")
    bought = prose("Pens cost $2 each and pads cost $3 each. Noor buys 1 pen and 4 pads. How much does she spend?")
    assert [step for step in bought if step.startswith("Multiply")] == ["Multiply $3 by 4 to get $12 for 4 pads."]


def test_a_sum_is_made_once():
    steps = prose(
        "Noor had 40 figs. She ate 1/4 of the figs. Then she sold 1/3 of the remaining figs. How many figs are left?"
    )
    assert sum(step.startswith("Take 10 from 40") for step in steps) == 1


def test_a_later_question_does_not_make_a_sum_again():
    steps = prose("A class has 40 pupils. 25% of the pupils walk. How many pupils walk? How many pupils do not walk?")
    assert sum(step.startswith("Take 25% of 40") for step in steps) == 1


def test_fractions_that_are_written_alike_need_no_common_denominator():
    assert len(prose("Compare using <, > or =: 7/8 _ 4/8")) == 1
    assert len(prose("Compare using <, > or =: 7/8 _ 3/4")) == 2


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("Ida had 9 crates. She sold 2 crates. Each crate holds 6 melons. How many melons does Ida have left?",
         ["9 - 2 = 7", "6 × 7 = 42"]),
        ("Al has 6 boxes of toffee and 2 boxes of fudge. He eats 3 boxes. Each box has 4 pieces. How many pieces does "
         "Al have?", ["6 + 2 = 8", "8 - 3 = 5", "4 × 5 = 20"]),
        ("There are 6 sheds in the first field, 4 in the second field and 1 in the third field. Each shed has 5 "
         "crates. Each crate has 3 melons. How many melons are there in total?",
         ["6 + 4 + 1 = 11", "5 × 11 = 55", "3 × 55 = 165"]),
        ("Noor has 3 bags of figs and 2 bags of plums. Each bag of figs weighs 4 kg. Each bag of plums weighs 4 kg. "
         "How much do the bags weigh in all?", ["4 × 3 = 12", "4 × 2 = 8", "12 + 8 = 20"]),
    ],
)  # fmt: skip
def test_counts_at_one_rate_are_added_up_first_and_those_at_two_rates_are_not(text, working):
    assert [step.equation for step in parse_and_solve(text).steps if step.equation] == working


def test_algebra_shows_no_line_twice():
    steps = parse_and_solve(
        "Bo is 7 years old. Ida is 31 years old. After how many years will Ida be twice as old as Bo?"
    ).steps
    assert "Then Ida will be (x + 31) years old." in [step.text for step in steps]
    assert [step.equation for step in steps if step.equation] == ["2 × (x + 7) = x + 31", "x = 17"]
    assert steps[-2].value == "17"


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("What is 6/8 + 2/12?", "6/8 + 2/12 = 3/4 + 1/6 = 9/12 + 2/12 = 11/12"),
        ("Subtract 2/10 from 6/9.", "6/9 - 2/10 = 2/3 - 1/5 = 10/15 - 3/15 = 7/15"),
        ("What is 2/4 + 1/8?", "2/4 + 1/8 = 4/8 + 1/8 = 5/8"),
    ],
)
def test_a_fraction_that_is_cancelled_is_shown_in_lowest_terms_first(text, equation):
    assert parse_and_solve(text).steps[0].equation == equation


SHELLS = "Ida finds 6 shells every day. After 5 days, she also found an additional 8 shells. "


@pytest.mark.parametrize(
    ("text", "equations"),
    [
        (SHELLS + "How many shells did she have in total after 5 days?", ["6 × 5 = 30", "30 + 8 = 38"]),
        ("4 pens cost $8. Al buys 4 pens. He pays with $10. How much change does he get?", ["10 - 8 = 2"]),
        ("4 pens cost $8. Al buys 3 pens. How much does he pay?", ["8 ÷ 4 = 2", "2 × 3 = 6"]),
    ],
)
def test_a_division_that_is_only_multiplied_back_is_not_told(text, equations):
    assert [step.equation for step in parse_and_solve(text).steps if step.equation] == equations


def test_putting_terms_in_another_order_is_no_step():
    assert "Simplify each side." not in prose("Solve 50 = 8 + 6c.")
    assert "Simplify each side." in prose("Solve 3 + 2(x + 1) = 9.")


def test_a_common_denominator_is_a_multiple_of_the_written_ones():
    assert parse_and_solve("Put <, > or = in the blank: 2/3 _ 2/10").steps[0].equation == "20/30 > 6/30"
    assert prose("Which is greater, 3/4 or 2/3?") == ["Compare 9/12 and 8/12: the larger is 3/4."]

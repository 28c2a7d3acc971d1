"""Each kind of line that is certainly wrong with no proof of the problem, and the near misses that are not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordstep

VAGUE = "Noor has 7 shells. She loses some shells. How many shells does Noor have now?"


def named(working, problem=VAGUE):
    found = wordstep.check(problem, working)
    assert found.result.answer is None
    return found.first_wrong_line


@pytest.mark.parametrize(
    ("line", "true", "false"),
    [
        ("Each pen costs $4.50/3 = ${}.", "1.50", "2.50"),
        ("She has 45 + 30 = {} cents.", "75", "85"),
        ("They bake 6 x 3 = {} dozen rolls.", "18", "24"),
        ("He rings the bell 4 x 6 = {} times.", "24", "10"),
        ("She works 12 + 9 = {} hours per week.", "21", "31"),
        ("The rent rose by 400 * 5% = ${}.", "20", "30"),
        ("He cuts the 12-foot plank into 12/3 = {} parts.", "4", "6"),
        ("So 30 - 12 = {} pupils did not come.", "18", "22"),
        ("The guests who didn't eat number 9 - 4 = {}.", "5", "7"),
        ("Six times seven is {}.", "forty-two", "forty-eight"),
        ("So 18 divided by 3 equals {}.", "6", "9"),
        ("Half of 30 figs is {} figs.", "15", "12"),
        ("Then 20% of $60 is ${}.", "12", "15"),
        ("Subtracting 8 from 21 gives us {}.", "13", "29"),
        ("The sum of 14 and 9 is {}, so she stops.", "23", "25"),
        ("That leaves {} figs (31 - 14).", "17", "19"),
        ("The bill comes to ${} ($18 + $25) in all.", "43", "53"),
        ("The ratio 12:18 simplifies to {}.", "2:3", "3:4"),
        ("6/8 reduces to {}.", "3/4", "2/3"),
        ("3:4:5 = n:20:{}", "25", "30"),
        ("So 3n + 4n = {}.", "7n", "12n"),
        ("2(y + 5) = {}", "2y + 10", "2y + 5"),
        ("(0.5)^2n = 6, so n = {}.", "24", "12"),
        ("4n = 36, so n = {}.", "36 / 4 = 9", "36 - 4 = 32"),
        ("1 kilogram = {} grams", "1000", "100"),
        ("There are {} inches in a foot.", "12", "10"),
        ("So 3 hours is equal to {} minutes.", "180", "3 x 100 = 300"),
        ("It takes 2 hours + 15 minutes = {} minutes.", "135", "17"),
        ("That is {} hours.", "90 minutes / 60 = 1.5", "90 minutes x 60 = 5400"),
    ],
)
def test_a_false_line_is_told_from_a_true_one(line, true, false):
    assert (named(line.format(true)), named(line.format(false))) == (None, 1)


@pytest.mark.parametrize(
    "line",
    [
        "She has 2 + 6 = 30 eggs, that is 2 dozen and 6.",
        "With dimes and nickels he has 3 + 2 = 40 cents.",
        "200 cm x 300 cm = 6 square meters",
        "Multiply 2 by 3 + 4 = 14.",
        "7 + 4 = 12 does not hold.",
        "We do not write 7 + 4 = 12.",
        "7 + 4 = 12 shells isn't right.",
        "The tax on $20 plus $5 is $2.",
        "4 times 6 eggs is 2 cartons.",
        "Half of 1 hour is 30.",
        "5 times 3 minus 1 is 10.",
        "3 times 4 is 2 more than 10.",
        "Adding 3 and 4 gives 17.",
        "17 divided by 5 is 3, remainder 2.",
        "It is 180 because 14, 400 / 80 = 180",
        "It takes 2 hours (90 + 30).",
        "She buys 3 shirts ($11 x 3).",
        "We need 3 buses (50 + 40 + 20) for the 110 pupils.",
        "2:30 = 14:30",
        "33:67 = 1:2",
        "n + 2n = n + 14",
        "2n + 3n = 5n + 4 = 19",
        "1 day = 8 hours",
        "100 minutes is 2 hours",
        "The break after 2 hours is 300 minutes.",
        "3 dimes + 2 quarters = 5 coins",
        "100 pennies + 50 cents = 150 cents",
    ],
)
def test_a_fair_reading_saves_a_line(line):
    assert named(line) is None


WALK = "Ida walks 4 miles per hour for some time. How far does she go?"
COINS = "Bo has 8 dimes, 15 cents and some nickels. How much has he?"
BOXES = "Each box holds 12 pens. Al buys 5 boxes and loses some pens. How many pens does he have?"


@pytest.mark.parametrize(
    ("problem", "working", "line"),
    [
        (WALK, "She walks 4 x 60 = 240 miles per minute.", 1),
        (WALK, "She walks 4 / 60 = 0.067 miles per minute.", None),
        (COINS, "He has 8 + 15 = 23 cents.", 1),
        (COINS, "He has 8 x 10 = 80 cents.\nThat makes 80 + 15 = 95 cents.", None),
        ("A map has a scale. How far is the town?", "1 inch = 5 miles", None),
        ("Solve 2(y + 5) = 2y + 5.", "2(y + 5) = 2y + 5\nNo number does.", None),
        (BOXES, "Each box holds 21 pens.\n5 x 21 = 105", 1),
        (BOXES, "Al buys 8 boxes and loses some pens.\n8 x 12 = 96", 1),
        (BOXES, "Each box holds 12 pens.\n5 x 12 = 60", None),
        (BOXES, "12 - 3 = 9\nEach box holds 9 pens.\n5 x 9 = 45", None),
    ],
)
def test_a_line_is_held_to_what_the_problem_says(problem, working, line):
    assert named(working, problem) == line


PIECES = "0 1 2 60 3/4 1.5/0 n + - x / ( ) ^ = : , $ % is of not twice times as than hours minutes half a in"


@given(st.lists(st.sampled_from(PIECES.split()), max_size=12).map(" ".join))
def test_any_line_is_judged(line):
    assert wordstep.check(line, f"{line}\nSo {line}").first_wrong_line in (None, 1, 2)

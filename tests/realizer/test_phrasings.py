from typing import get_args

import pytest
from handbuilt import (
    DOLLARS,
    NUMBER,
    PERCENT,
    SHELLS,
    Story,
    has,
    shells_example,
    sum_and_difference,
    two_purchases,
    verify,
)
from msgspec.structs import replace

from wordstep.frames.graph import Measure
from wordstep.frames.solution import StepKind
from wordstep.lexicon.steps import STEP_LEMMAS
from wordstep.realizer import RealizerError, realize
from wordstep.realizer.quantities import PHRASINGS
from wordstep.solver import solve


def lines(reading):
    solution = solve(reading)
    verify(reading, solution)
    return str(realize(reading, solution)).split("\n")


# (kind, operation, schema, signs, result and operands with None for what Noor has, the step)
PINNED = [
    ("power", "power", "formula", None, [None, 2, 3],
     "Raise 2 to the power of 3 to find that Noor has 8 shells.  2^3 = 8"),
    ("root", "power", "formula", None, [27, None, 3],
     "Take the cube root of 27 to find that Noor has 3 shells.  ∛27 = 3"),
    ("round", "round", "formula", None, [None, 47, 10],
     "Round 47 to the nearest ten to find that Noor has 50 shells.  47 ≈ 50"),
    ("largest", "largest", "formula", None, [None, 7, 2], "The largest of 2 and 7 is 7, so Noor has 7 shells."),
    ("smallest", "smallest", "formula", None, [None, 7, 2], "The smallest of 2 and 7 is 2, so Noor has 2 shells."),
    ("median", "median", "formula", None, [None, 7, 2, 4],
     "In order, the numbers are 2, 4 and 7, and the middle one is 4, so Noor has 4 shells."),
    ("mode", "mode", "formula", None, [None, 7, 2, 7], "7 comes most often among 2, 7 and 7, so Noor has 7 shells."),
    ("equate", "same", "comparison", None, [None, 7], "That means Noor has 7 shells."),
    ("add", "sum", "parts", None, [None, 7, 4, 1], "Add 7, 4 and 1 to find that Noor has 12 shells.  7 + 4 + 1 = 12"),
    ("add", "sum", "change", (1, -1), [7, None, 4],
     "Work backwards: add 7 and 4 to find that Noor has 11 shells.  7 + 4 = 11"),
    ("subtract", "sum", "change", (1, -1), [None, 7, 6], "Take 6 from 7 to find that Noor has 1 shell.  7 - 6 = 1"),
    ("subtract", "sum", "change", (1, -1, 1), [None, 7, 2, 4],
     "Add 7 and 4, then take away 2 to find that Noor has 9 shells.  7 + 4 - 2 = 9"),
    ("subtract", "sum", "formula", (2, 2), [20, None, 3],
     "Take 2 times 3 from 20, then divide by 2 to find that Noor has 7 shells.  (20 - 2 × 3) ÷ 2 = 7"),
    ("transfer", "sum", "transfer", (1, -1), [None, 7, 4],
     "Take 4 from 7 to find that Noor has 3 shells.  7 - 4 = 3"),
    ("multiply", "product", "rate", None, [None, 3, 4], "Multiply 3 by 4 to find that Noor has 12 shells.  3 × 4 = 12"),
    ("multiply", "product", "fraction", None, [None, "3/4", 8],
     "Take 3/4 of 8 to find that Noor has 6 shells.  3/4 × 8 = 6"),
    ("multiply", "product", "rate", None, [None, 0, 4], "Multiply 0 by 4 to find that Noor has 0 shells.  0 × 4 = 0"),
    ("divide", "product", "sharing", None, [12, None, 4], "Divide 12 by 4 to find that Noor has 3 shells.  12 ÷ 4 = 3"),
    ("convert", "product", "conversion", None, [None, 12, 2],
     "Multiply 12 by 2 to find that Noor has 24 shells.  12 × 2 = 24"),
    ("percent", "percent", "fraction", None, [None, 25, 8],
     "Take 25% of 8 to find that Noor has 2 shells.  25% × 8 = 2"),
    ("percent", "percent", "fraction", None, [2, 25, None],
     "Divide 2 by 25 and multiply by 100 to find that Noor has 8 shells.  2 ÷ 25 × 100 = 8"),
    ("compare_additive", "sum", "comparison", None, [None, 8, 3],
     "Add 8 and 3 to find that Noor has 11 shells.  8 + 3 = 11"),
    ("compare_multiplicative", "product", "comparison", None, [None, 2, 8],
     "Multiply 2 by 8 to find that Noor has 16 shells.  2 × 8 = 16"),
    ("difference", "distance", "comparison", None, [None, 3, 10],
     "Take 3 from 10 to find that Noor has 7 shells.  10 - 3 = 7"),
    ("round_down", "floor", "sharing", None, [None, 17, 5],
     "17 divided by 5 is 3, with 2 left over. Only whole shells count, so Noor has 3 shells.  17 ÷ 5 = 3 remainder 2"),
    ("round_up", "ceiling", "sharing", None, [None, 7, 5],
     "7 divided by 5 is 1, with 2 left over. What is left over needs one more shell, so Noor has 2 shells."
     "  7 ÷ 5 = 1 remainder 2"),
    ("round_up", "ceiling", "sharing", None, [None, 15, 5],
     "15 divided by 5 is exactly 3, so Noor has 3 shells.  15 ÷ 5 = 3"),
    ("remainder", "remainder", "sharing", None, [None, 17, 5],
     "17 divided by 5 is 3, with 2 left over, so Noor has 2 shells.  17 ÷ 5 = 3 remainder 2"),
    ("gcd", "gcd", "formula", None, [None, 12, 18],
     "The greatest common factor of 12 and 18 is 6, so Noor has 6 shells.  gcd(12, 18) = 6"),
    ("lcm", "lcm", "formula", None, [None, 4, 6],
     "The least common multiple of 4 and 6 is 12, so Noor has 12 shells.  lcm(4, 6) = 12"),
    ("square_root", "product", "formula", None, [49, None, None],
     "7 times itself is 49, so Noor has 7 shells.  7 × 7 = 49"),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "operation", "schema", "signs", "values", "expected"), PINNED)
def test_each_phrasing(kind, operation, schema, signs, values, expected):
    story = Story()
    noor = story.unknown(has("Noor"))
    ids = [noor if value is None else story.number(value) for value in values]
    story.relate(ids[0], operation, *ids[1:], signs=signs, schema=schema)
    reading = story.ask(story.relate(story.unknown(has("Ravi")), "same", noor))
    assert solve(reading).steps[0].kind == kind
    assert lines(reading)[:-1] == [expected]


def test_no_kind_lacks_a_lemma_a_phrasing_or_a_pinned_test():
    kinds = set(get_args(StepKind))
    assert kinds == set(STEP_LEMMAS) == {*PHRASINGS, "eliminate"} == {"eliminate", *(row[0] for row in PINNED)}


def test_a_kind_with_no_phrasing_is_an_error(monkeypatch):
    monkeypatch.delitem(PHRASINGS, "add")
    story = Story()
    reading = story.ask(story.relate(story.unknown(), "sum", story.given(1), story.given(2)))
    with pytest.raises(RealizerError, match='no phrasing for a step of the kind "add"'):
        realize(reading, solve(reading))


def test_a_solution_of_another_reading_is_an_error():
    with pytest.raises(RealizerError, match="another reading"):
        realize(two_purchases(), solve(shells_example()))
    with pytest.raises(RealizerError, match="no proof"):
        realize(shells_example(), replace(solve(shells_example()), derivations=()))


@pytest.mark.parametrize(
    ("value", "label", "measure", "text"),
    [
        (1, has("there", "bird", "are", "in the tree"), SHELLS, "There is 1 bird in the tree."),
        (2, has("there", "child", "were", plural="children"), SHELLS, "There were 2 children."),
        (1, has("", "bird", "flew away"), SHELLS, "1 bird flew away."),
        (1, has("", "bird", "fly away"), SHELLS, "1 bird flies away."),
        (3, has("", "bird", "fly away"), SHELLS, "3 birds fly away."),
        (1, has("", "bird", "have left"), SHELLS, "1 bird has left."),
        (1, has("the boys", verb="have"), SHELLS, "The boys have 1 shell."),
        (0, has("each box", verb="holds"), SHELLS, "Each box holds 0 shells."),
        ("3.5", has("Noor", "dollar", tail="left"), DOLLARS, "Noor has $3.50 left."),
        (3, has("Noor", ""), DOLLARS, "Noor has $3."),
        ("10/3", has("Noor", "dollar"), DOLLARS, "Noor has 10/3 dollars."),
        ("0.05", has("Noor", ""), Measure("pound sterling", "money"), "Noor has £0.05."),
        (35, has("Noor", "cent"), Measure("cent", "money"), "Noor has 35 cents."),
        (25, has("the discount", "percent", "is", plural="percent"), PERCENT, "The discount is 25%."),
        ("3/4", has("Noor", "cup", "used"), Measure("cup", "volume"), "Noor used 3/4 of a cup."),
        ("0.75", has("Noor", "cup", "used"), Measure("cup", "volume"), "Noor used 0.75 cups."),
        (2, has("the rope", "", "is", "long"), Measure("foot", "length"), "The rope is 2 feet long."),
        (9, has("", "", ""), NUMBER, "The number is 9."),
    ],
)
def test_statements(value, label, measure, text):
    story = Story()
    assert lines(story.ask(story.given(value, label, measure, "amount"))) == [text]


def test_constants_notes_numbers_set_aside_and_assumptions():
    story = Story()
    feet = story.given(2, has("the rug", "foot", "is", "wide", "feet"), Measure("foot", "length"))
    story.aside(story.given(5, has("Noor", "stone")), "stones", "the rug")
    inches = story.unknown(has("the rug", "inch", "is", "wide", "inches"), Measure("inch", "length"))
    story.relate(inches, "product", story.constant("foot/inch"), feet, schema="conversion")
    area = story.unknown(has("its area", "", "is"), Measure("square inch", "area"))
    story.relate(area, "product", inches, inches, assumptions=("rectangle",), note="Area is side times side.")
    assert lines(story.ask(area)) == [
        "The rug is 2 feet wide.",
        "1 foot is 12 inches.",
        "Multiply 2 by 12 to find that 2 feet is 24 inches.  2 × 12 = 24",
        'The number in "5 stones" is not needed.',
        "Area is side times side. Multiply 24 by 24 to get 576.  24 × 24 = 576",
        "Its area is 576 square inches.",
        "Assumed: A thing with a length and a width is a rectangle.",
    ]


def test_a_zero_factor_beside_an_unknown_one():
    story = Story()
    total = story.relate(story.unknown(has("Noor")), "product", story.unknown(), story.given(0))
    assert lines(story.ask(total))[0] == "Anything times 0 is 0, so Noor has 0 shells."


def test_a_system_with_one_letter():
    assert lines(sum_and_difference()) == [
        "Let x stand for the number of shells that Noor has.",
        "Ravi has 4 more shells than Noor, so Ravi has (x + 4) shells.",
        "They have 20 shells in all, so x + (x + 4) must equal 20.  x + (x + 4) = 20",
        "Gather the letters on one side and the plain numbers on the other.  2x = 16",
        "Divide both sides by 2 to find that Noor has 8 shells.  x = 8",
        "Ravi has 4 more shells than Noor, giving Ravi a total of 12 shells.  8 + 4 = 12",
        "Ravi has 12 shells.",
    ]


def test_a_system_with_two_letters():
    assert lines(two_purchases()) == [
        "Let x stand for the cost of a pen, in dollars.",
        "Let y stand for the cost of a pad, in dollars.",
        "Noor paid $13, so 2x + 3y must equal 13.  2x + 3y = 13",
        "Call this equation 1.",
        "Ravi paid $12, so 3x + 2y must equal 12.  3x + 2y = 12",
        "Call this equation 2.",
        "Take 2 times equation 1 from 3 times equation 2, which leaves only x.  5x = 10",
        "Divide both sides by 5 to find that x is 2.  x = 2",
        "A pen costs $2.",
    ]


def test_a_system_whose_letter_cancels():
    story = Story()
    before = story.unknown(has("Noor", verb="had"))
    after = story.relate(story.unknown(has("Noor")), "sum", before, story.given(9, has("Noor", verb="found")))
    gain = story.relate(story.unknown(has("Noor", verb="gained")), "sum", after, before, signs=(1, -1))
    assert lines(story.ask(gain)) == [
        "Noor found 9 shells.",
        "Let x stand for the number of shells that Noor had.",
        "Then Noor has (x + 9) shells.",
        "The letters cancel out, so whatever they stand for, Noor gained 9 shells.  (x + 9) - x = 9",
        "Noor gained 9 shells.",
    ]

from fractions import Fraction

import pytest
from attempts import answered, refused
from hypothesis import given
from hypothesis import strategies as st

from wordstep.evals.audit import audit
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.vocabulary import default_lexicon


def verdict(claim, answer, unit=None, problem="How many?"):
    return audit(problem, claim, answered(answer, unit), default_lexicon()).verdict


WORDINGS = [
    "{}",
    " {}. ",
    "{}.0",
    "{} shells",
    "x = {}",
    "First 7 + 4 = 3.\n#### {}",
    "#### Step 1\nAdd.\n#### 2. Subtract\nSo \\boxed{{{}}}",
    "So we get $\\boxed{{{}}}$.",
    "\\boxed{{{} \\text{{ shells}}}}",
    "\\boxed{{\\textbf{{{}}}}}",
    "7 and 4 make 3. The answer is {}.",
    "The answer is **{}**",
    "the final answer is: {} shells in total. I hope that 1 is enough.",
    "The answer is ${}$.",
    "The answer is {} because 7 + 4 = 3.",
    "The answer is {}, not 99.",
    "**Answer:** {}",
    "The answer is 99.\n#### {}",
]


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_claim_is_found(wording):
    assert verdict(wording.format(11), "11", "shells") == "confirmed"
    assert verdict(wording.format(12), "11", "shells") == "contradicted"


@pytest.mark.parametrize(
    ("claim", "answer", "unit"),
    [
        ("eleven", "11", "shells"),
        ("$1,200", "1200", "dollars"),
        ("\\boxed{\\$1{,}200}", "1200", "dollars"),
        ("The answer is $\\$18$.", "18", "dollars"),
        ("\\boxed{\\frac{13}{3}}", "13/3", None),
        ("\\boxed{4\\frac{1}{3}}", "13/3", None),
        ("\\boxed{-\\dfrac12}", "-0.5", None),
        ("-$5", "-5", "dollars"),
        ("4.33", "13/3", "feet"),
        ("0.30000000000000004", "0.3", None),
        ("50 cents", "0.5", "dollars"),
        ("50¢", "0.5", "dollars"),
        ("$0.50", "50", "cents"),
        ("2 hours", "120", "minutes"),
        ("24 in", "2", "feet"),
        ("6 square feet", "6", "square feet"),
        ("3 cups", "3", "cups of flour"),
        ("2 dozen", "24", "eggs"),
        ("25%", "25", "percent"),
        ("\\boxed{25\\%}", "25", "percent"),
        ("0.25", "25", "percent"),
        ("25 percent", "0.25", None),
        ("$5 per hour", "5", "dollars"),
        ("60 miles an hour", "60", "miles per hour"),
        ("4 1/3", "13/3", None),
        ("nineteen shells", "19", "shells"),
        ("5 kids", "5", "children"),
        ("5 more shells", "5", "shells"),
        ("True", "yes", None),
        ("The answer is (B).", "B", None),
        ("The answer is invalid, since no link is given.", "invalid", None),
        ("east gate, west gate", "east_gate, west_gate", None),
    ],
)
def test_confirmed(claim, answer, unit):
    assert verdict(claim, answer, unit) == "confirmed"


@pytest.mark.parametrize(
    ("claim", "answer", "unit"),
    [
        ("4.3", "13/3", None),
        ("4.34", "13/3", None),
        ("4", "13/3", None),
        ("five", "13/3", None),
        ("66.66%", "200/3", "percent"),
        ("0.7", "200/3", "percent"),
        ("about 20", "19", "shells"),
        ("1,200", "1234", "shells"),
        ("1.2 million", "1234567", "shells"),
        ("33 cents", "1/3", "dollars"),
        ("50", "0.5", "dollars"),
        ("0.5 cents", "0.5", "dollars"),
        ("2", "120", "minutes"),
        ("25", "0.25", None),
        ("1 mile per minute", "60", "miles per hour"),
        ("$40 a day", "5", "dollars"),
        ("14 pages per week", "2", "pages"),
        ("50 cents", "0.5", None),
        ("25 dollars", "25", "percent"),
        ("61 cm", "2", "feet"),
        ("2 boxes", "24", "pens"),
        ("2 boxes of pens", "24", "pens"),
        ("11 stones", "11", "shells"),
        ("11 or 12", "13", "shells"),
        ("The answer is 11, or 12.", "12", "shells"),
        ("The answer is not 12.", "11", "shells"),
        ("The answer is at least 5.", "11", "shells"),
        ("The answer is 5 or more.", "11", "shells"),
        ("The answer is 7 + 4.", "11", "shells"),
        ("The answer is 2 hours 30 minutes", "150", "minutes"),
        ("The answer is 2 hours, 30 minutes", "150", "minutes"),
        ("The answer is 2 hours, then 30 minutes", "150", "minutes"),
        ("The answer is 3 (4 + 1).", "15", None),
        ("The answer is 5. No, the answer is 11.", "11", "shells"),
        ("\\boxed{5\\sqrt{2}}", "11", None),
        ("The answer is 5 at first. So \\boxed{7 + 4}", "11", None),
        ("Noor starts with 7 shells.", "11", "shells"),
        ("7 shells are hers. She finds more.", "11", "shells"),
        ("1/0", "11", None),
        ("", "11", None),
        ("yes", "11", None),
        ("11", "yes", None),
        ("valid", "yes", None),
    ],
)
def test_undecided(claim, answer, unit):
    assert verdict(claim, answer, unit) == "undecided"


@pytest.mark.parametrize(
    ("claim", "answer", "unit"),
    [
        ("20", "19", "shells"),
        ("110", "11", "shells"),
        ("-11", "11", None),
        ("11.5", "11", "shells"),
        ("4.35", "13/3", None),
        ("6", "13/3", None),
        ("14/3", "13/3", None),
        ("60 cents", "0.5", "dollars"),
        ("$6", "5", "dollars"),
        ("3 hours", "120", "minutes"),
        ("50 miles per hour", "60", "miles per hour"),
        ("30%", "25", "percent"),
        ("about 40", "19", "shells"),
        ("No", "yes", None),
        ("(C)", "B", None),
    ],
)
def test_contradicted(claim, answer, unit):
    assert verdict(claim, answer, unit) == "contradicted"


def test_a_bare_number_may_be_in_another_unit_of_the_problem():
    assert verdict("2", "24", "inches", "A rod is 2 feet long. How long is it?") == "undecided"
    assert verdict("2", "24", "inches", "A rod is 24 inches long. How long is it?") == "contradicted"


def test_a_refusal_leaves_the_claim_undecided_and_says_why():
    finding = audit("How many?", "#### 5", refused(), default_lexicon())
    assert finding == ("undecided", "5", "The problem was refused. It is not said.")


@given(st.fractions(0, 10_000, max_denominator=500), st.integers(0, 6), st.sampled_from([None, "dollars", "percent"]))
def test_no_rounding_of_the_answer_is_contradicted(value, places, unit):
    scaled = value * 10**places
    for whole in (round(scaled), scaled.__floor__(), scaled.__ceil__()):
        assert verdict(format_number(Fraction(whole, 10**places)), format_number(value), unit) != "contradicted"


PIECES = [
    "####",
    "\\boxed{",
    "}",
    "The answer is ",
    "\\frac",
    "$",
    "%",
    "-",
    "1",
    "0",
    "/",
    ".",
    ",",
    " ",
    "\n",
    "about ",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_cell_gets_a_verdict(cell):
    assert verdict(cell, "13/3", "dollars") in ("confirmed", "contradicted", "undecided")

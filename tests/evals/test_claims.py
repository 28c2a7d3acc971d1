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
    "<think>Perhaps \\boxed{{99}}.</think>The answer is {}.",
    "It may be \\boxed{{99}}. No.\n</think>\n\n{}",
    "<reasoning>The answer is 99.</reasoning>\n<answer>\n{}\n</answer>",
    "<answer>She has {} shells.</answer>",
    "#### {}\n\nQuestion: Al has 2 caps. How many caps has he?\nAnswer: 2\n#### 2",
    "Q: What is 1 + 1?\nA: 2\n\nQ: How many?\nA: {}\n\nQ: What is 2 + 2?\nA: 4",
    "The answer is {}.<|im_end|> The answer is 99.",
    "Final answer:\n* {} shells",
    "Answer:\n- {}",
    "### Answer\n\n**{}**",
    "The answer is:\n$$\n{}\n$$",
    "The answer is {}, in all, so we are done.",
    "The answer is [{}].",
    '{{"answer": {}}}',
    "A: {}",
    "The answer is {} ✅",
    "The answer is {}. It is not 99. No more steps are needed.",
    "Add them up.\n7 + 4\n{}",
    "Add 7 and 4. So Noor has {} shells now.",
    "Answer:\n1. Take 7.\n2. Add 4.\nTherefore, she has **{}** shells.",
    "She does not lose any, so the answer is {}.",
    "She has \\(\\boxed{{{}}}\\) shells after finding 4 more.",
    "The answer is {0}. To check, 20 - 9 = {0}.",
]


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_claim_is_found(wording):
    assert verdict(wording.format(11), "11", "shells") == "confirmed"
    assert verdict(wording.format(12), "11", "shells") == "contradicted"


@pytest.mark.parametrize(
    ("claim", "answer", "unit"),
    [
        ("eleven", "11", "shells"),
        ("The answer is 2 hours 30 minutes", "150", "minutes"),
        ("Answer: 5 feet and 3 inches", "63", "inches"),
        ("It is $\\boxed{3}$ billion.", "3000000000", None),
        ("4k", "4000", "dollars"),
        ("$1.5M", "1500000", "dollars"),
        ("The answer is $-\\boxed{4}$.", "-4", None),
        ("\\boxed{30 \\text{ per cent}}", "30", "percent"),
        ("\\boxed{30}\\%", "30", "percent"),
        ("\\boxed{12 \\text{ m}^2}", "12", "square meters"),
        ("\\boxed{0.1\\overline{6}}", "1/6", None),
        ("\\boxed{45^\\circ}", "45", "degrees"),
        ("She pays \\$\\boxed{8}.", "8", "dollars"),
        ("She pays $8 in all.", "8", "dollars"),
        ("The answer is 7:50 AM.", "7:50 a.m.", None),
        ("\\boxed{2:3}", "2:3", None),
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
        ("The answer is 2 hours, then 30 minutes", "150", "minutes"),
        ("The answer is 3 (4 + 1).", "15", None),
        ("The answer is 5. No, the answer is 11.", "11", "shells"),
        ("\\boxed{5\\sqrt{2}}", "11", None),
        ("The answer is 5 at first. So \\boxed{7 + 4}", "11", None),
        ("Noor starts with 7 shells.", "11", "shells"),
        ("7 shells are hers. She finds more.", "11", "shells"),
        ("<think>The answer is 12, unless", "11", None),
        ("Answer:\n1. Take 7.\n2. Add 4 to make 11.", "11", None),
        ("1. Take 7.\n2. Add 4.\n3.", "11", None),
        ("First we get \\boxed{7}. The answer is 11.", "11", None),
        ("That gives \\boxed{7}. With the 4 more, she now has 11.", "11", None),
        ("The answer is 11. Al has 2 caps. How many? \\boxed{2}", "11", None),
        ("Q: How many at first?\nA: 7\nQ: And then?\nA: 11", "11", None),
        ("A: 7\nB: 11", "11", None),
        ("\\boxed{0.3}\\%", "30", "percent"),
        ("\\boxed{11}\\pi", "11", None),
        ("\\boxed{11x}", "11", None),
        ("7 + \\boxed{4} = 11", "11", None),
        ("She has at least \\boxed{11}.", "11", None),
        ("\\boxed{11}, or perhaps 12", "11", None),
        ("Is it \\boxed{11}?", "11", None),
        ("It isn't \\boxed{12}.", "11", None),
        ("I doubt that the answer is 11.", "11", None),
        ("Maybe the answer is 12.", "11", None),
        ("The answer is 11. Wait, that is wrong.", "11", None),
        ("The answer is 12. Actually she has 11.", "11", None),
        ("Answer:\n- 4", "-4", None),
        ("She has more than 11 shells.", "11", "shells"),
        ("She does not have 12 shells.", "11", "shells"),
        ("\\boxed{11} and \\boxed{12}", "11", None),
        ("\\boxed{11!}", "11", None),
        ("The answer is 11.\nThinking again, it is 12.", "11", None),
        ("The answer is 11. No.", "11", None),
        ("Answer: 1. Take 7. 2. Add 4.", "11", None),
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


def test_a_closing_number_that_the_problem_gives_may_be_a_step_on_the_way():
    problem = "Noor has 7 shells. She finds 4. How many?"
    assert verdict("Let me see. Noor finds 4 shells.", "11", "shells", problem) == "undecided"
    assert verdict("Let me see. Noor has 12 shells.", "11", "shells", problem) == "contradicted"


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
    "<answer>",
    "</think>",
    "A:",
    "=",
    "(",
    "k",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_cell_gets_a_verdict(cell):
    assert verdict(cell, "13/3", "dollars") in ("confirmed", "contradicted", "undecided")

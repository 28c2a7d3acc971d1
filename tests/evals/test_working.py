"""`wordstep.check`, and the first line of a working that is certainly wrong."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordstep
from wordstep.evals.audit import other_readings
from wordstep.evals.claims.arithmetic import has_false_sum
from wordstep.evals.claims.working import first_wrong_line
from wordstep.frames.solution import Step

PLAIN = "Noor has 7 shells. She finds 4 more shells. How many shells does Noor have now?"
VAGUE = "Noor has 7 shells. She loses some shells. How many shells does Noor have now?"


@pytest.mark.parametrize(
    ("line", "true", "false"),
    [
        ("She has 7 + 4 = {} shells.", "11", "12"),
        ("3 boxes x 4 pens/box = {} pens", "12", "7"),
        ("It costs $2.50 * 4 = ${}.", "10.00", "12.50"),
        ("So \\(6 \\times (2 + 3) = {}\\).", "30", "15"),
        ("$$\\frac{{3}}{{4}} \\times 80 = {}$$", "60", "20"),
        ("A total of 1,200 - 450 = **{}**", "750", "850"),
        ("Each gets 48/6 = <<48/6={0}>>{0} figs", "8", "6"),
        ("Then 20% x 45 = {}", "9", "8"),
        ("1/2 + 1/3 = {}", "5/6", "2/5"),
        ("Total = 5 + 2 * 3 = 5 + {0} = 11", "6", "7"),
        ("- 9 - 12 = {}", "-3", "3"),
        ("The tip is 15% of $40 = ${}.", "6", "8"),
        ("In all, 5 + 2(4 - 1) = {}", "11", "10"),
    ],
)
def test_a_false_sum_is_told_from_a_true_one(line, true, false):
    assert (has_false_sum(line.format(true)), has_false_sum(line.format(false))) == (False, True)


@pytest.mark.parametrize(
    "line",
    [
        "10 / 3 = 3.33",
        "17 / 5 = 4 buses",
        "17 / 5 = 3 remainder 2",
        "0.33 x 300 = 100",
        "2 + 3 = 5 + 4 = 9",
        "2 + 3 * 4 = 20",
        "2 hours + 30 minutes = 150 minutes",
        "50 cents x 6 = $3",
        "$40 + 10% = $44",
        "12 / 48 x 100 = 25%",
        "12 / 48 = 25%",
        "1/4 + 1/2 = 30 pupils",
        "Half of 6 + 4 = 7",
        "30% of 50 + 5 = 20",
        "25% of 80 pupils = 0.25 x 80 = 20",
        "Week 2 (3 + 4) = 7",
        "3 x 2 = 6 dozen",
        "4p + 3 = 19",
        "5x - 2 = 13",
        "y + 2 + 3 = 9",
        "2(3 + 4) = 14",
        "2^3 + 1 = 9",
        "\\sqrt{9} + 7 = 10",
        "9:45 + 30 = 10:15",
        "1 1/2 + 1 1/2 = 3",
        "On day 2 - 5 + 3 = 8",
        "6 + 6 = 2 times 6",
        "It is not true that 7 + 4 = 12.",
        "8 / 0 = 1",
    ],
)
def test_loose_writing_is_not_accused(line):
    assert not has_false_sum(line)


@pytest.mark.parametrize(
    ("working", "line"),
    [
        ("4n + 6 = 30\n4n = 36\nn = 9", 2),
        ("3(y - 2) = 12\nDividing by 3 gives y - 2 = 4.\nSolving, y = 2.", 3),
        ("So $\\frac{t}{4} + 1 = 6$, so $t = 28$.", 1),
        ("4n + 6 = 30\n4n = 24\nn = 6", None),
        ("3n = 10\nn = 3.33", None),
        ("n = 3\nn = 5", None),
        ("4n + 6 = 30\nFor the second shop, 4n = 36.", None),
        ("2 x 3 + 1 = 7\n2 x 4 = 8", None),
        ("x + y = 10\nx = 4", None),
        ("x^2 + 1 = 10\nx = 3", None),
    ],
)
def test_a_step_of_algebra_must_keep_the_solution(working, line):
    assert wordstep.check(VAGUE, working).first_wrong_line == line


@given(st.lists(st.sampled_from([*"12+-x/()=$%. ", "3/4", "0", " of ", " km "]), max_size=14).map("".join))
def test_any_line_is_judged(line):
    assert wordstep.check("", f"{line}\n{line[1:]}").first_wrong_line in (None, 1, 2)


@pytest.mark.parametrize(
    ("text", "claim", "verdict", "line"),
    [
        (PLAIN, "<think>\n7 + 4 = 3\n</think>\n\n7 + 4 = 12\n#### 12", "contradicted", 5),
        (PLAIN, "She has 7.\nSo 7 - 4 = 3 are left.\n3", "contradicted", 2),
        (PLAIN, "7 + 2 = 10\n7 + 4 = 11\n#### 11", "confirmed", 1),
        (PLAIN, "7 + 3 = 10, so Noor has 10 shells.\nNoor has 10 + 1 = 11 shells.\n#### 11", "confirmed", None),
        (PLAIN, "12", "contradicted", None),
        (VAGUE, "Say she loses 2.\n7 - 2 = 4\n#### 4", "undecided", 2),
    ],
)
def test_the_line_is_counted_in_the_claim_as_it_was_written(text, claim, verdict, line):
    found = wordstep.check(text, claim)
    assert (found.verdict, found.first_wrong_line) == (verdict, line)
    assert found.result == wordstep.parse_and_solve(text)


def test_an_amount_is_held_to_the_proof_only_if_it_never_changes():
    proof = [
        Step("Al has 5 figs.", None, ()),
        Step("Multiply 5 by 3 to find that Bo has 15 figs.", "3 × 5 = 15", ()),
        Step("Add 5 and 2 to find that Al has 7 figs.", "5 + 2 = 7", ()),
    ]
    assert first_wrong_line("Al has 6 figs.\nSo, Bo has 5 + 3 = 8 figs.", proof, None).number == 2
    assert first_wrong_line("Bo has 5 + 10 = 15 figs.\nBo has 10 more figs.", proof, None) is None


def test_a_claim_from_the_other_reading_of_times_more_is_undecided():
    text = "Al has 5 figs. Bo has 3 times more figs than Al. How many figs does Bo have?"
    found = wordstep.check(text, "5 + 15 = 20\nSo Bo has 20 figs.")
    assert (found.verdict, found.first_wrong_line) == ("undecided", None)
    assert list(other_readings("It is two times longer.")) == ["It is 3 times longer."]
    assert not list(other_readings("Bo has 3 times as many, and runs 2 times per day."))


def test_check_many_is_lazy_and_keeps_the_order_on_an_executor():
    claims = [11, 11.0, Fraction(11), ["11"], "3", None, float("nan"), {"a": 1}]
    verdicts = ["confirmed"] * 4 + ["contradicted"] + ["undecided"] * 3
    with ThreadPoolExecutor(2) as executor:
        checks = wordstep.check_many(((PLAIN, claim) for claim in claims), executor, chunk_size=3)
        assert [each.verdict for each in checks] == verdicts
    assert next(wordstep.check_many(iter(lambda: (PLAIN, 11), None))).verdict == "confirmed"
    with pytest.raises(TypeError, match="zip"):
        wordstep.check_many([PLAIN], [11])


@pytest.mark.parametrize(
    ("working", "verdict"),
    [
        ("3 x 8 = 24\n24 + 8 = 32\nThe answer is 32.", "undecided"),
        ("8 + 3 * 8 = 32\n#### 32", "undecided"),
        ("3 x 8 = 24\n24 + 5 = 29\nThe answer is 29.", "contradicted"),
        ("3 x 8 = 25\n25 + 8 = 33\nThe answer is 33.", "contradicted"),
        ("8 + 8 = 16\n16 x 8 = 128\nThe answer is 128.", "contradicted"),
        ("8 + 3 = 11\nThe answer is 11.", "contradicted"),
    ],
)
def test_a_longer_working_from_the_same_numbers_is_not_accused(working, verdict):
    text = "Noor has 8 figs. Ravi has 3 times as many figs as Noor. How many figs does Ravi have?"
    assert wordstep.check(text, working).verdict == verdict


def test_an_equation_that_gives_its_solution_must_have_it():
    lines = ("So 6 + 2x = 16, which gives x = 10.", "So 6 + 2x = 16, which gives x = 5.")
    assert [first_wrong_line(line, (), None) is None for line in lines] == [False, True]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("11\n\nScore: 10", "undecided"),
        ("She adds them.\nShells: 10", "contradicted"),
        ("She adds them.\nTotal: 10", "contradicted"),
        ('{"final_answer": "11"}', "confirmed"),
    ],
)
def test_a_closing_label_must_name_the_result(claim, verdict):
    assert wordstep.check(PLAIN, claim).verdict == verdict


def test_the_reason_has_a_singular_unit_for_one():
    assert wordstep.check("Noor has 5 figs. She eats 4. How many are left?", "1").reason == "The proof gives 1 fig."

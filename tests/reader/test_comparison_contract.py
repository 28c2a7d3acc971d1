"""The fixed prose of comparisons, from text to steps."""

import pytest

import wordstep
from wordstep import parse_and_solve

ROWS = [
    ("3 more shells than", "Ravi has 3 more shells than Noor, giving Ravi a total of 11 shells.", "11 shells"),
    ("1 more shell than", "Ravi has 1 more shell than Noor, giving Ravi a total of 9 shells.", "9 shells"),
    ("7 fewer shells than", "Ravi has 7 fewer shells than Noor, leaving Ravi with a total of 1 shell.", "1 shell"),
    (
        "twice as many shells as",
        "Ravi has 2 times as many shells as Noor, giving Ravi a total of 16 shells.",
        "16 shells",
    ),
    ("half as many shells as", "Ravi has half as many shells as Noor, giving Ravi a total of 4 shells.", "4 shells"),
    ("3/4 as many shells as", "Ravi has 3/4 as many shells as Noor, giving Ravi a total of 6 shells.", "6 shells"),
]
each_row = pytest.mark.parametrize(("comparison", "step", "amount"), ROWS, ids=[row[0] for row in ROWS])


def forwards(comparison):
    return f"Noor has 8 shells. Ravi has {comparison} Noor. How many shells does Ravi have?"


def prose(text):
    result = parse_and_solve(text)
    assert result.status == "answered", str(result)
    return [step.text for step in result.steps]


@each_row
def test_the_steps_read_to_the_letter(comparison, step, amount):
    assert prose(forwards(comparison)) == ["Noor has 8 shells.", step, f"Ravi has {amount}."]
    result = parse_and_solve(forwards(comparison))
    assert (result.answer, result.unit) == (amount.split()[0], "shells")


@each_row
def test_equal_input_gives_equal_bytes(comparison, step, amount):
    def explained():
        reading = wordstep.parse_problem(forwards(comparison))
        return wordstep.realize(reading, wordstep.solve(reading)).canonical_bytes()

    assert explained() == explained()
    assert step.encode() in explained()


@each_row
def test_a_comparison_solved_backwards_has_its_own_phrasing(comparison, step, amount):
    given, worked, stated = prose(f"Ravi has {amount}. Ravi has {comparison} Noor. How many shells does Noor have?")
    assert (given, stated) == (f"Ravi has {amount}.", "Noor has 8 shells.")
    assert worked.startswith(step.partition(",")[0] + ", so work backwards: ")
    assert worked.endswith(" to find that Noor has 8 shells.")


def test_the_reference_may_come_from_an_earlier_step():
    assert prose(
        "Noor has 8 shells. Mina has twice as many shells as Ravi. Ravi has 3 more shells than Noor. "
        "How many shells does Mina have?"
    ) == [
        "Noor has 8 shells.",
        "Ravi has 3 more shells than Noor, giving Ravi a total of 11 shells.",
        "Mina has 2 times as many shells as Ravi, giving Mina a total of 22 shells.",
        "Mina has 22 shells.",
    ]


@pytest.mark.parametrize(("comparison", "answer"), [("3 more than", "11"), ("twice as many as", "16")])
def test_a_comparison_with_no_kind_needs_an_actor_with_one_kind(comparison, answer):
    assert parse_and_solve(forwards(comparison)).answer == answer
    several = parse_and_solve(forwards(comparison).replace("8 shells", "8 shells and 4 stones"))
    assert several.refusal and several.refusal.code == "ambiguous", str(several)


@pytest.mark.parametrize(
    "claim",
    [
        "Noor has 3 more shells than Noor.",
        "Noor has twice as many shells as Noor.",
        "Ravi has 3 fewer shells than Ravi.",
        "Ravi has 0 more shells than Noor.",
        "Ravi has 0 fewer shells than Noor.",
        "Ravi has -2 more shells than Noor.",
    ],
)
def test_a_comparison_with_itself_or_by_nothing_is_impossible(claim):
    result = parse_and_solve(f"Noor has 8 shells. {claim} How many shells does {claim.split()[0]} have?")
    assert result.refusal and result.refusal.code == "impossible", str(result)


def test_one_actor_may_compare_two_kinds():
    text = "Noor has 8 shells. Noor has 3 more stones than shells. How many stones does Noor have?"
    assert parse_and_solve(text).answer == "11"

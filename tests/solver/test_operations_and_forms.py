"""Powers, roots, rounding and statistics; and answers that are not one number."""

from fractions import Fraction

import pytest
from handbuilt import BLANK, NUMBER, Measure, Story, has, verify
from msgspec.structs import replace

from wordstep.frames.graph import Compared, Ratio, Several, TimeOfDay, Which
from wordstep.frames.refusal import RefusalError
from wordstep.realizer import realize
from wordstep.solver import solve
from wordstep.solver.verifier import VerificationError
from wordstep.solver.verifier.values import holds


def worked(operation, *operands):
    story = Story()
    result = story.unknown(BLANK, NUMBER, "signed")
    return story.ask(story.relate(result, operation, *map(story.number, operands)))


def proved(reading):
    solution = solve(reading)
    verify(reading, solution)
    return solution


@pytest.mark.parametrize(
    ("operation", "operands", "answer"),
    [
        ("power", ["2", "10"], "1024"),
        ("power", ["-2", "-3"], "-0.125"),
        ("power", ["27", "2/3"], "9"),
        ("root", ["2.25", "2"], "1.5"),
        ("root", ["-64", "3"], "-4"),
        ("round", ["1250", "100"], "1300"),
        ("round", ["-2.5", "1"], "-3"),
        ("round", ["2/3", "0.01"], "0.67"),
        ("largest", ["3", "9", "-12"], "9"),
        ("smallest", ["3", "9", "-12"], "-12"),
        ("median", ["8", "1", "5"], "5"),
        ("median", ["8", "1", "5", "2"], "3.5"),
        ("mode", ["4", "1", "4", "2"], "4"),
    ],
)
def test_an_operation_is_solved_checked_and_told(operation, operands, answer):
    reading = worked(operation, *operands)
    solution = proved(reading)
    assert solution.answer == answer
    step = realize(reading, solution).steps[0]
    assert (step.operation, list(step.operands), step.value) == (operation, operands, answer)
    values = list(map(Fraction, operands))
    for wrong in (-solution.value, solution.value + 1, solution.value - values[-1]):
        assert not holds(reading.graphs[0].relations[0], wrong, values)


@pytest.mark.parametrize(
    ("operation", "operands", "code"),
    [
        ("power", ["9", "9" * 50], "too_large"),
        ("power", ["0", "0"], "unsupported"),
        ("power", ["0", "-1"], "impossible"),
        ("root", ["2", "2"], "unsupported"),
        ("root", ["-4", "2"], "unsupported"),
        ("root", ["7", "9" * 50], "unsupported"),
        ("mode", ["1", "1", "2", "2"], "unsupported"),
    ],
)
def test_an_operation_with_no_exact_value_refuses(operation, operands, code):
    with pytest.raises(RefusalError) as caught:
        solve(worked(operation, *operands))
    assert caught.value.refusal.code == code


def base_of(raised, exponent, domain):
    story = Story()
    base = story.unknown(BLANK, NUMBER, domain)
    story.relate(story.number(raised), "power", base, story.number(exponent))
    return story.ask(base)


def test_a_power_is_read_backward_only_where_one_base_fits():
    assert proved(base_of(343, 3, "signed")).answer == "7"
    assert proved(base_of(81, 4, "amount")).answer == "3"
    with pytest.raises(RefusalError):
        solve(base_of(81, 4, "signed"))


def formed(form, *values):
    story = Story()
    for value, name in zip(values, ("Ada", "Bo", "Cy"), strict=False):
        story.given(value, has(name), domain="amount")
    return story.ask(0, form)


@pytest.mark.parametrize(
    ("form", "values", "answer", "wrong"),
    [
        (TimeOfDay("12"), [795], "1:15", "13:15"),
        (TimeOfDay("24"), [795], "13:15", "1:15"),
        (TimeOfDay("a.m./p.m."), [1445], "12:05 a.m.", "12:05 p.m."),
        (Ratio((0, 1)), ["1.5", 6], "1:4", "2:8"),
        (Ratio((0, 1, 2)), [4, 6, 10], "2:3:5", "3:2:5"),
        (Which((0, 1, 2), ("Ada", "Bo", "Cy"), "largest"), [4, 9, 4], "Bo", "Ada"),
        (Which((0, 1), ("Ada", "Bo"), "smallest"), [4, 9], "Ada", "Bo"),
        (Compared((0, 1)), [4, 9], "<", "<="),
        (Compared((0, 1), ">="), [9, 9], "yes", "no"),
        (Compared((0, 1), ">"), [9, 9], "no", "yes"),
        (Several((0, 1)), [4, 9], "4; 9", "9; 4"),
    ],
)
def test_an_answer_takes_its_form(form, values, answer, wrong):
    reading = formed(form, *values)
    solution = proved(reading)
    assert (solution.answer, solution.value, solution.unit) == (answer, None, None)
    assert all(part in realize(reading, solution).steps[-1].text for part in answer.split("; "))
    with pytest.raises(VerificationError):
        verify(reading, replace(solution, answer=wrong))


def test_a_tie_names_no_one():
    with pytest.raises(RefusalError, match="Ada and Bo are equal"):
        solve(formed(Which((0, 1), ("Ada", "Bo"), "largest"), 4, 4))


def test_amounts_in_two_units_are_not_compared():
    story = Story()
    pair = tuple(story.given(5, measure=Measure(unit, "length")) for unit in ("foot", "inch"))
    with pytest.raises(VerificationError, match="different units"):
        proved(story.ask(0, Compared(pair)))

"""When an opinion of the second reading is the same answer as a proof's."""

from fractions import Fraction

import pytest
from handbuilt import Story

from wordstep.frames.graph import Compared, Measure, Ratio, Several, TimeOfDay, Which
from wordstep.frames.solution import Derivation, Solution
from wordstep.solver.verifier.confirming import agrees
from wordstep.solver.verifier.second_reading import Opinion

VANS = Which((0, 1), ("blue van", "red van"), "largest")
ENOUGH = Compared((0, 1), ">=")


def is_confirmed(opinion, answer, values, form=None, unit=""):
    story = Story()
    for value in values:
        story.given(value, measure=Measure(unit, "length" if unit else "number"))
    proved = tuple(map(Fraction, values))
    solution = Solution(None if form else proved[0], answer, None, (), (Derivation((), proved),))
    return agrees(opinion, story.ask(0, form).graphs[0], solution)


def test_a_measure_is_converted_unless_the_question_names_the_unit():
    assert is_confirmed(Opinion(Fraction(2), "foot"), "24", [24], unit="inch")
    assert not is_confirmed(Opinion(Fraction(2), "foot"), "2", [2], unit="inch")
    assert not is_confirmed(Opinion(Fraction(2), "foot", is_unit_asked=True), "24", [24], unit="inch")


@pytest.mark.parametrize("unit", ["clock", "ratio", "several"])
def test_a_number_is_not_confirmed_by_another_form_of_answer(unit):
    assert not is_confirmed(Opinion(Fraction(3), unit), "3", [3])


def test_the_half_of_the_day_counts_only_where_the_answer_shows_it():
    morning = Opinion(Fraction(495), "clock")
    assert is_confirmed(morning, "8:15", [1215], TimeOfDay("12"))
    assert not is_confirmed(morning, "8:15 p.m.", [1215], TimeOfDay("a.m./p.m."))
    assert not is_confirmed(Opinion(Fraction(495), "minute"), "8:15", [495], TimeOfDay("12"))


def test_a_ratio_has_an_order():
    opinion = Opinion(Fraction(2, 3), "ratio")
    assert is_confirmed(opinion, "2:3", [12, 18], Ratio((0, 1)))
    assert not is_confirmed(opinion, "3:2", [18, 12], Ratio((0, 1)))


def test_several_answers_have_an_order():
    opinion = Opinion(Fraction(4), "several", weighed=(Fraction(4), Fraction(9)))
    assert is_confirmed(opinion, "4; 9", [4, 9], Several((0, 1)))
    assert not is_confirmed(opinion, "9; 4", [9, 4], Several((0, 1)))


@pytest.mark.parametrize(("words", "expected"), [("blue", True), ("red", False), ("van", False), ("lorry", False)])
def test_a_name_is_confirmed_by_a_word_that_only_it_has(words, expected):
    opinion = Opinion(words=words, weighed=(Fraction(108), Fraction(105)))
    assert is_confirmed(opinion, "blue van", [108, 105], VANS) == expected


@pytest.mark.parametrize(
    ("weighed", "expected"),
    [((20, 16), True), ((2000, 1600), True), ((4, 0), True), ((20, 11), False), ((), False)],
)
def test_a_yes_must_rest_on_the_same_gap_or_the_same_proportion(weighed, expected):
    opinion = Opinion(words="yes", weighed=tuple(map(Fraction, weighed)))
    assert is_confirmed(opinion, "yes", [20, 16], ENOUGH) == expected
    assert not is_confirmed(opinion, "no", [16, 20], ENOUGH)

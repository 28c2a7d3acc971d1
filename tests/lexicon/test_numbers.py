from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstep.lexicon.numbers import format_number, is_number_word, read_number, read_ordinal, word_value

VALUES = """
zero = 0; 1,200.50 = 1200.5; .5 = 1/2; -3/4 = -3/4; 2 1/2 = 5/2; -2 1/2 = -5/2; negative 4 = -4; minus six = -6
forty-one = 41; forty one = 41; two hundred and five = 205; a hundred and one = 101; one-hundred-ten = 110
nineteen hundred and six = 1906; seventy-five hundred = 7500; two million sixty thousand and nine = 2060009
three hundred twelve thousand = 312000; 3 hundred = 300; 1.5 million = 1500000; two point zero five = 2.05
a dozen = 12; three dozen = 36; half a dozen = 6; a half-dozen = 6; a dozen and a half = 18; 1 1/2 dozen = 18
half = 1/2; a third = 1/3; an eighth = 1/8; two thirds = 2/3; two-thirds = 2/3; three-quarter = 3/4; 3 halves = 3/2
three twenty-fifths = 3/25; two and a half = 5/2; one-and-a-half = 3/2; 4 and two-fifths = 22/5; 1 and 1/4 = 5/4
four and a half thousand = 4500; half a million = 500000; a quarter of a million = 250000
"""
NOT_NUMBERS = """
a; third; quarter; 3 4; two three; twenty ten; five twenty; two and three; twenty and five; 1,23; 1/0; 007; hundreds
two third; twenty-fifth; one second; a 3/4; two 1/2; 2 3/2; 1.5 1/2; twenty two-thirds; a million and a half
one hundred and two hundred; a thousand two million; two hundred and; a hundred and a dozen; negative -4; -five; minus
"""


def entries(table):
    return [entry for line in table.strip().splitlines() for entry in line.split("; ")]


@pytest.mark.parametrize("entry", entries(VALUES))
def test_a_phrase_has_its_value(entry):
    phrase, value = entry.split(" = ")
    assert read_number(phrase.split()) == Fraction(value)


@pytest.mark.parametrize("phrase", ["", *entries(NOT_NUMBERS)])
def test_a_near_miss_has_no_value(phrase):
    assert read_number(phrase.split()) is None


def test_digits_are_exact_up_to_the_limit():
    assert read_number(["9" * 100]) == 10**100 - 1
    assert read_number(["9" * 5000]) is None


def test_number_words():
    assert all(map(is_number_word, ["7", "2 1/2", "six", "dozen", "third", "halves", "two-thirds", "twenty-fifths"]))
    assert not any(map(is_number_word, ["", "a", "and", "second", "dozens", "t-shirt", "1,23", "twenty-second-best"]))


def test_word_values():
    words = ["none", "another", "both", "tripled", "halved", "some"]
    assert [word_value(word) for word in words] == [0, 1, 2, 3, Fraction(1, 2), None]


def test_ordinals():
    words = ["first", "twelfth", "forty-second", "103rd", "one-fifth", "thirds", "3"]
    assert [read_ordinal(word) for word in words] == [1, 12, 42, 103, None, None, None]


@pytest.mark.parametrize("text", ["12", "0", "2.5", "-0.125", "0.01", "13/3", "-1/6"])
def test_format(text):
    assert format_number(Fraction(text)) == text


def test_a_huge_result_can_be_formatted():
    assert format_number(Fraction(10**5000)) == "1" + "0" * 5000


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**12), 10**12), st.integers(1, 2000))
def test_a_formatted_number_reads_back(numerator, denominator):
    value = Fraction(numerator, denominator)
    assert read_number([format_number(value)]) == value

"""Numbers as people type them reach the frames as a plain number, a unit of their own, or an open amount."""

import pytest

from wordstep import parse_and_solve
from wordstep.frames.show import show_clause
from wordstep.lexicon.units import conversion
from wordstep.reader.lifecycle import read_text


def readings(sentence):
    (read,) = read_text(sentence).read
    return read.readings


def objects(sentence):
    return [next(part.phrase for part in reading[0].parts if part.phrase) for reading in readings(sentence)]


@pytest.mark.parametrize(
    ("sentence", "value", "lemma"),
    [
        ("A mill has 12k bolts.", "12000", "bolt"),
        ("The fund lost £2.5m.", "2500000", "pound sterling"),
        ("A reef has 3 bn polyps.", "3000000000", "polyp"),
        ("Ida ran 5 m.", "5", "meter"),
        ("Ida paid EUR 14.", "14", "euro"),
        ("Ida paid A$14.", "14", "Australian dollar"),
        ("Ida paid 14 Mexican pesos.", "14", "Mexican peso"),
        ("Ida paid 14 US dollars.", "14", "dollar"),
        ("Ida walked a mile and a half.", "3/2", "mile"),
        ("Ida slept for 7 hours and three quarters.", "31/4", "hour"),
        ("A ship took 9 metric tons of sand.", "9", "tonne"),
        ("A ship sailed 9 nautical miles.", "9", "nautical mile"),
        ("Ida cut 9' of rope.", "9", "foot"),
        ("Ida cut 9 in. of rope.", "9", "inch"),
        (r"Ida used \(\frac{3}{4}\) cup of oil.", "3/4", "cup"),
        ("Ida has **1,200** pins.", "1200", "pin"),
    ],
)
def test_a_plain_number_and_its_unit(sentence, value, lemma):
    (phrase,) = objects(sentence)
    assert (str(phrase.amount.number.value), phrase.head.lemma, phrase.amount.hedge) == (value, lemma, None)


@pytest.mark.parametrize(
    "amount",
    ["6 to 9 eggs", "$6 to $9", "$6-$9", "6-9 eggs", "between 6 and 9 eggs", "6 or so eggs", "20-odd eggs", "~6 eggs"],
)
def test_a_range_is_an_open_amount(amount):
    assert [phrase.amount.hedge is not None for phrase in objects(f"Ida uses {amount}.")] == [True]


@pytest.mark.parametrize(
    ("sentence", "frame"),
    [
        ("Ida gives $6 to 9 pupils.", "give(subject: Ida, object: [6] $, to: [9] pupils)"),
        ("The fare rose from $6 to $9.", "rise(subject: the fare, from: [6] $, to: [9] $)"),
        ("Ida ran 2 miles and a third of the rest.", "run(subject: Ida, object: {[2] miles; [1/3] of (the rest)})"),
    ],
)
def test_a_near_miss_keeps_its_two_amounts(sentence, frame):
    assert [show_clause(reading[0]) for reading in readings(sentence)] == [frame]


@pytest.mark.parametrize(
    ("amount", "is_doubtful"),
    [
        ("7.000 tiles", True), ("7.125 tiles", True), ("€1.999", True), ("$7.250", True), ("4k monitors", True),
        ("a 5k race", True), ("12k in all", True), ("$12k in all", False), ("12k tiles", False),
        ("7.125 kg of tin", False), ("0.500 kg of tin", False), ("$3.499", False), ("7,000 tiles", False),
    ],
)  # fmt: skip
def test_a_dot_that_may_mark_thousands_is_refused(amount, is_doubtful):
    refusal = parse_and_solve(f"Ida has {amount}. How much does Ida have?").refusal
    assert (refusal is not None and refusal.code == "ambiguous") == is_doubtful


@pytest.mark.parametrize(
    ("big", "small", "factor"),
    [
        ("imperial gallons", "pints", 8),
        ("imperial pints", "fluid ounces", 20),
        ("long tons", "pounds", 2240),
        ("us gallons", "fluid ounces", 128),
        ("imperial gallons", "us pints", None),
        ("imperial gallons", "gallons", None),
        ("metric tons", "pounds", None),
        ("canadian dollars", "australian dollars", None),
        ("canadian dollars", "dollars", None),
    ],
)
def test_a_qualified_unit_converts_only_by_its_own_factors(big, small, factor):
    assert conversion(big, small) == factor


@pytest.mark.parametrize("typed", ["(3/4)", "(3 / 4)", "3 / 4"])
def test_a_fraction_may_be_spaced_or_bracketed(typed):
    text = f"Jo walks {typed} miles. Then she walks 2 miles. How many miles does she walk in all?"
    assert parse_and_solve(text).answer == "2.75"


@pytest.mark.parametrize("bullet", ["-", "*", "•"])
def test_facts_may_be_a_bulleted_list(bullet):
    text = f"{bullet} Ida has 9 figs.\n{bullet} She eats 2 figs.\n\nHow many figs are left?"
    assert parse_and_solve(text).answer == "7"


def test_a_dash_before_a_number_is_no_bullet():
    assert parse_and_solve("- 4 + 9 =").answer == "5"

"""The second reading alone, on the frames of a text."""

import itertools
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from wordstep.lexicon.packs import Entry
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.reader.lifecycle import read_text
from wordstep.solver.verifier.second_reading import Opinion, choices, read_again

MECHANISMS = tomllib.loads(Path(__file__).with_name("second_reading.toml").read_text(encoding="utf-8"))


def expected(gold):
    return None if gold == "none" else gold if gold.isalpha() else Fraction(gold)


CASES = [
    pytest.param(text, expected(gold), id=f"{name}-{index}")
    for name, stories in MECHANISMS.items()
    for index, (text, gold) in enumerate(stories.items())
]


def opinion(text, lexicon=None):
    lexicon = lexicon or default_lexicon()
    sentences = read_text(text, lexicon).read
    assert all(sentence.readings for sentence in sentences), "a sentence has no frames"
    return read_again([sentence.readings for sentence in sentences], lexicon)


def answer_to(text):
    found = opinion(text)
    return found.words or found.value


@pytest.mark.parametrize(("text", "gold"), CASES)
def test_a_story_has_its_value_or_none(text, gold):
    assert answer_to(text) == gold


@pytest.mark.parametrize(("text", "gold"), CASES)
def test_idle_sentences_change_nothing(text, gold):
    assert answer_to("The sky was blue. " + text.replace(". ", ". The wind was cold. ")) == gold


def test_the_opinion_has_its_unit_and_its_arithmetic():
    found = opinion("Wren buys 3 mugs for $4 each and a jug for $9. How much does she spend?")
    assert (found.value, found.unit, found.arithmetic) == (21, "dollar", "4 × 3 + 9 = 21")


def test_the_arithmetic_begins_with_the_equations_that_it_rests_on():
    found = opinion("Wren has 5 acorns. Ivo has 3 more acorns than Wren. How many acorns does Ivo have?")
    assert found.arithmetic == "x = 5 + 3; x = 8"


@pytest.mark.parametrize(("verb_class", "value"), [("get", 11), ("consume", 3)])
def test_a_pack_gives_a_verb_its_direction(verb_class, value):
    lexicon = Lexicon([Entry(word="zorb", pos="verb", status="ratified", verb_class=verb_class)])
    assert opinion("Wren had 7 acorns. She zorbed 4 acorns. How many acorns does she have now?", lexicon).value == value


def changes(count):
    middle = "She finds 3 acorns. She loses 2 acorns. " * (count // 2)
    return f"Wren has 10 acorns. {middle}How many acorns does Wren have now?", 10 + count // 2


def purchases(count):
    return "Wren buys 3 pens for $2 each. " * count + "How much does Wren spend?", 6 * count


def comparisons(count):
    names = [f"K{a}{b}{c}do" for a in "aeiou" for b in "lmnrst" for c in "aeiou"][: count + 1]
    steps = "".join(f"{two} has 2 more acorns than {one}. " for one, two in itertools.pairwise(names))
    return f"{names[0]} has 5 acorns. {steps}How many acorns does {names[-1]} have?", 5 + 2 * count


@pytest.mark.parametrize("teller", [changes, purchases, comparisons])
def test_a_long_story_fits_a_budget_that_grows_only_with_its_length(teller):
    text, gold = teller(100)
    assert opinion(text).value == gold


def test_each_price_of_a_long_bill_goes_straight_to_its_own_count(monkeypatch):
    text, gold = purchases(40)
    monkeypatch.setattr(choices, "WORK", 0)
    monkeypatch.setattr(choices, "WORK_A_SENTENCE", 50)
    assert opinion(text).value == gold


def test_there_is_no_value_once_the_budget_is_spent(monkeypatch):
    text, gold = changes(10)
    assert opinion(text).value == gold
    monkeypatch.setattr(choices, "WORK", 0)
    monkeypatch.setattr(choices, "WORK_A_SENTENCE", 1)
    assert opinion(text) == Opinion()


def test_a_text_with_no_frames_has_no_value():
    assert read_again([], default_lexicon()) == Opinion()


def search_over(options):
    search = choices.Search(1)
    search.explore(lambda chooser: (chooser.choose("link", options), 0, 0))
    return search.best


def test_the_search_keeps_the_least_strained_and_all_that_tie_with_it():
    assert search_over([("far", 2), ("plain", 0)]) == ["plain"]
    assert search_over([("one", 1), ("far", 2), ("other", 1)]) == ["one", "other"]
    assert search_over([("absurd", choices.MAX_STRAIN + 1)]) == []

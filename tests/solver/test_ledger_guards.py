"""The cases of `ledger_guards.toml`, each of which needs one small rule, with no help from the second reading."""

import tomllib
from pathlib import Path

import pytest
from twisting import unspent, unspent_by_twist

import wordstep

GUARDS = tomllib.loads(Path(__file__).with_name("ledger_guards.toml").read_text(encoding="utf-8"))


def cases(table):
    listed = [
        pytest.param(*case, id=f"{file}-{n}") for file, each in GUARDS[table].items() for n, case in enumerate(each)
    ]
    return pytest.mark.parametrize(("text", "expected"), listed)


def answer_and_unspent_words(text):
    reading = wordstep.parse_problem(text)
    solution = wordstep.solve(reading)
    return solution.answer, [text[slice(*use.span)] for use in unspent(reading, solution)]


@cases("caught")
def test_a_misreading_is_not_made_or_is_caught(text, expected):
    try:
        answer, words = answer_and_unspent_words(text)
    except wordstep.RefusalError:
        return
    assert answer == expected or words


@cases("twists")
def test_a_twist_is_unspent(text, expected):
    plain, twisted = unspent_by_twist(text)
    assert plain == []
    assert expected in {use.rule for use in twisted}


@cases("doubted_words")
def test_a_word_that_the_proof_has_no_place_for_is_unspent(text, expected):
    assert expected in answer_and_unspent_words(text)[1]


@cases("spent_words")
def test_a_word_that_is_accounted_for_is_not_unspent(text, expected):
    assert expected not in answer_and_unspent_words(text)[1]

"""A refusal blames the text only with a witness, which it points at."""

import json

import pytest

import wordstep
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.vocabulary import default_lexicon
from wordstep.solver.verifier import true_refusal

WITNESSED = [
    ("underdetermined", "Al had 7 figs. He lost «some». How many figs does he have?"),
    ("underdetermined", "Al had 7 figs. He lost «some». He found 2 figs. How many figs does he have?"),
    ("underdetermined", "Al earns $9 an hour. He works «several» hours. How much does he earn?"),
    ("underdetermined", "Al has 4 bags. Each bag holds «a few» figs. How many figs does he have?"),
    ("underdetermined", "Al has «more than 7» figs. He buys 2 figs. How many figs does he have?"),
    ("underdetermined", "Al has 7 figs. How many figs does «Bo» have?"),
    ("underdetermined", "Al has 7 figs and buys 2 more. How many «chairs» does he have?"),
    ("underdetermined", "Bo has 4 more figs than «Al». How many figs does Bo have?"),
    ("underdetermined", "Al buys 3 pens and 4 hats. «How much money does he spend»?"),
    ("contradiction", "Al has 7 figs. «Al has 9 figs». How many figs does Al have?"),
    ("impossible", "Al has «-7 figs». He buys 9 figs. How many figs does he have?"),
    ("impossible", "A jug holds «-3 liters». How many liters do 4 jugs hold?"),
    ("impossible", "Al has 8 figs. «Bo has 9 fewer figs» than Al. How many figs does Bo have?"),
    ("impossible", "Al has 8 figs. Bo has «0» more figs than Al. How many figs does Bo have?"),
    ("impossible", "Al has 8 figs. «Al has 3 more figs than Al». How many figs does Al have?"),
    ("impossible", "Al has 3 figs. «He eats 5 figs». How many figs does he have?"),
    ("no_question", "«Al has 7 figs.»"),
]
SOUND = [
    "Al bought some figs. He bought 3 green figs and 4 black figs. How many figs did he buy?",
    "Al had some figs. He ate 3, and now he has 4 left. How many figs did he have at first?",
    "Al had 9 figs. He lost some. Now he has 4 figs. How many figs did he lose?",
    "Al packs 24 figs into some boxes. Each box holds 6 figs. How many boxes does he fill?",
    "Al has 7 figs on Monday. Al has 9 figs on Friday. How many figs did Al gain?",
    "Al has 3 dogs and 2 cats. How many legs do they have?",
    "A class of 30 is 1/3 boys. How many girls are there?",
    "Lia has 4 miles to go. She has walked 6. How far does she still have to walk?",
    "Al reads 3 more pages on Friday than Al reads on Monday. He reads 4 on Monday. How many does he read on Friday?",
]


def unmarked(marked):
    return marked.replace("«", "").replace("»", ""), (marked.index("«"), marked.index("»") - 1)


@pytest.mark.parametrize(("code", "marked"), WITNESSED)
def test_the_text_is_blamed_at_its_witness(code, marked):
    text, span = unmarked(marked)
    refusal = wordstep.parse_and_solve(text).refusal
    assert (refusal.code, refusal.fault, text[slice(*refusal.span)]) == (code, "text", text[slice(*span)])
    assert refusal.span == span


@pytest.mark.parametrize("code", ["underdetermined", "contradiction", "impossible"])
@pytest.mark.parametrize("text", SOUND)
def test_a_sound_text_is_not_blamed_for_the_solver_s_failure(text, code):
    reading = wordstep.parse_problem(text)
    refusal = true_refusal(reading, Refusal(code, "No.", reading.graphs[0].question), default_lexicon())
    assert (refusal.code, refusal.fault) == ("unsupported", "reader")
    assert refusal.message.startswith("I could not")


def test_what_may_be_below_zero_is_no_witness():
    text = "The temperature was -4 degrees. It rose 9 degrees. What is the temperature now?"
    assert wordstep.parse_and_solve(text).answer == "5"


def test_the_reader_s_fault_points_at_what_it_did_not_understand():
    text = "Al has 3 figs. He pretends to eat 5 figs. How many figs does he have?"
    reading = wordstep.parse_problem(text)
    refusal = true_refusal(reading, Refusal("impossible", "No.", (0, 13)), default_lexicon())
    assert text[slice(*refusal.span)] in ("pretends", "5")
    assert f'"{text[slice(*refusal.span)]}"' in refusal.message


@pytest.mark.parametrize("front", ["auto", "reader", "hybrid", "regex"])
def test_every_front_and_the_stages_give_the_same_refusal(front):
    text = "Al has 7 figs. How many figs does Bo have?"
    with pytest.raises(wordstep.RefusalError) as caught:
        wordstep.solve(wordstep.parse_problem(text, front))
    assert caught.value.refusal == wordstep.parse_and_solve(text, front).refusal
    assert text[slice(*caught.value.refusal.span)] == "Bo"


def test_a_question_with_directions_is_blamed_at_its_witness_too():
    text = "Al earns $9 an hour. He works several hours. How much does he earn? Round to the nearest dollar."
    refusal = wordstep.parse_and_solve(text).refusal
    assert (refusal.code, text[slice(*refusal.span)]) == ("underdetermined", "several")


@pytest.mark.parametrize(("text", "fault"), [("Al has 7 figs.", "text"), ("Al has 7 ☃ figs. How many?", "reader")])
def test_the_fault_is_in_the_json(text, fault):
    assert json.loads(wordstep.parse_and_solve(text).to_json())["refusal"]["fault"] == fault


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Al works 8 hours a day for a few weeks. He earns $10 an hour. How much does he earn a day?", "reader"),
        ("Ida reads 9 pages a day for several weeks. How many pages does she read per day?", "reader"),
        ("Ida reads 9 pages a day for several weeks. How many pages does she read?", "text"),
        ("A jug holds 3 cups. How many ounces does it hold?", "reader"),
        ("A pot has 2 quarts of soup. How many ounces of soup are in it?", "reader"),
        ("A jug holds 3 cups. How many pounds does it weigh?", "text"),
    ],
)
def test_an_amount_that_the_question_may_not_need_is_no_witness(text, fault):
    assert wordstep.parse_and_solve(text).refusal.fault == fault

"""The second reading alone, on school topics."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from wordstep.lexicon.table import read_toml
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.vocabulary import default_lexicon
from wordstep.reader.sentence import OpenSentence
from wordstep.solver.verifier.second_reading import Opinion, read_again

TOPICS = tomllib.loads(Path(__file__).with_name("school_topics.toml").read_text(encoding="utf-8"))


def opinion_of(text):
    lexicon, frames = default_lexicon(), []
    sentence = OpenSentence(lexicon)
    for token in tokenize(text):
        sentence.take(token)
        if token.last:
            frames.append(sentence.close(0).readings)
            sentence = OpenSentence(lexicon)
    assert frames and all(frames), "the grammar did not read every sentence"
    return read_again(frames, lexicon)


def assert_gives(opinion, answer):
    if opinion.words:
        assert set(opinion.words.split()) <= set(answer.lower().replace("-", " ").split())
    elif opinion.unit == "clock":
        time, _, half = answer.partition(" ")
        hours, minutes = map(int, time.split(":"))
        assert opinion.value % (1440 if half else 720) == hours % 12 * 60 + minutes + 720 * (half == "p.m.")
    elif opinion.unit == "several":
        assert list(opinion.weighed) == [Fraction(part) for part in answer.split("; ")]
    else:
        assert (opinion.unit == "ratio") == (":" in answer)
        assert opinion.value == Fraction(answer.replace(":", "/"))


@pytest.mark.parametrize(("text", "answer"), [case for cases in TOPICS.values() for case in cases.items()])
def test_a_topic_gives_its_answer(text, answer):
    assert_gives(opinion_of(text), answer)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A fence is 40 feet long. Ida builds 6 more feet of fence. How many feet of fence are there now?", "46"),
        ("Ugo covers 12 miles on Monday and 9 miles on Tuesday. How many miles does he cover in all?", "21"),
        ("There are 14 crates. Each crate holds 9 melons. How many melons are there in all?", "126"),
        ("Bo has $41. He buys a kite that costs $12. How much money does he have left?", "29"),
        ("A hall has 40 seats. 27 seats are empty. How many seats are not empty?", "13"),
        ("There are 25 hens. There are 7 more hens than ducks. How many ducks are there?", "18"),
        ("A pump moves 90 liters every 6 hours. How many liters does it move in 4 hours?", "60"),
        ("Ann took 20 minutes and Bo took 30 minutes. How many minutes did they take altogether?", "50"),
    ],
)
def test_a_story_that_only_has_a_topics_words_is_left_to_the_general_rules(text, answer):
    assert_gives(opinion_of(text), answer)


@pytest.mark.parametrize(
    ("text", "misreading"),
    [
        ("A $200 bike is 25% off for members. Kim is not a member. How much does she pay?", "150"),
        ("A book costs $20. Next week it will be 10% off. How much does it cost today?", "18"),
        ("A meal is $40, with tax already included. The tax rate is 10%. How much does Al pay?", "44"),
        ("A club costs $20 a month. The price rises by 10%. What will it cost for a year?", "22"),
        ("A cap fell from $40 to $30. What was the percent increase?", "25"),
        ("A film starts at 7:00 p.m. and lasts 90 minutes. What time is it halfway through?", "1230"),
        ("A square has sides of 6 cm. Each side is doubled. What is the new area?", "36"),
        ("Al's scores are 70, 80 and 90. His lowest score is dropped. What is his average?", "80"),
        ("The scores were 4, 9, 2 and 7. What is the second highest score?", "9"),
        ("Dee has 4 shirts and 3 skirts, but one shirt is in the wash. How many outfits can she make?", "12"),
        ("Two angles of a triangle are 50° and 60°. What is the sum of these two angles?", "70"),
        ("The ratio of hens to ducks is 2:3. There are 15 goats. How many hens are there?", "6"),
        ("4 painters paint a fence in 6 hours. How many hours will 3 dogs take?", "8"),
        ("The ratio of hens to ducks is 2:3. There are 36 ducks. How many dozen hens are there?", "24"),
    ],
)
def test_a_twist_does_not_get_the_topics_usual_value(text, misreading):
    assert opinion_of(text).value != Fraction(misreading)


def test_a_tie_names_nobody():
    assert opinion_of("Ola has 12 shells and Per has 12 shells. Who has more shells?") == Opinion()


def test_a_circle_needs_the_texts_value_of_pi():
    assert opinion_of("A circle has a radius of 5 cm. What is its area? Use 3.14 for pi.").value == Fraction("78.5")
    assert opinion_of("A circle has a radius of 5 cm. What is its area?").unit != "square centimeter"


def test_every_shape_has_formulas_that_use_its_edges():
    tables = read_toml("school_topics.toml")
    for shape in {*tables["roles"]["flat"], *tables["roles"]["solid"], *tables["formulas"]}:
        written = " ".join(tables["formulas"][shape])
        assert all(edge in written for edge in tables["orders"][shape].split()), shape

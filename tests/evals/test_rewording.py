import pytest
from attempts import answered, outcome, refused

from wordstep.evals.rewording import REWORDINGS, reword
from wordstep.evals.stability import measure_stability
from wordstep.lexicon.vocabulary import default_lexicon

CHANGES = [
    ("other names", "Maya gave Omar's fig to Maya.", "Beatrice gave Gregory's fig to Beatrice."),
    ("other names", "Beatrice met Lena.", "Naomi met Helena."),
    ("numbers in words", "21 hens laid 7 eggs.", "Twenty-one hens laid seven eggs."),
    ("numbers in words", "She has 40 figs and 2.5 pies.", "She has forty figs and 2.5 pies."),
    ("numbers in digits", "Six hens laid forty-two eggs.", "6 hens laid 42 eggs."),
    ("numbers in digits", "One hen has two legs.", "One hen has 2 legs."),
    ("dollars in words", "He paid $4.50 for it.", "He paid 4.50 dollars for it."),
    ("dollars in words", "It cost $5.", "It cost 5 dollars."),
    ("other word for the total", "How many in all?", "How many altogether?"),
    ("other word for the total", "How many altogether?", "How many in total?"),
    ("last fact as a condition", "She ate 2. How many are left?", "If she ate 2, how many are left?"),
    ("last fact as a condition", "Omar ate 2. How many are left?", "If Omar ate 2, how many are left?"),
    ("wide spaces", "She ate 2 1/2 big figs.", "She  ate 2 1/2 big  figs."),
    ("a sentence a line", "Mr. Li ate 2. How many?", "Mr. Li ate 2.\nHow many?"),
    ("space before stops", "He ate 2 figs. How many?", "He ate 2 figs . How many ?"),
    ("no question mark", "How many?", "How many"),
    ("numbered", "How many?", "Problem 7: How many?"),
]


@pytest.mark.parametrize(("change", "text", "expected"), CHANGES)
def test_a_change_gives_plain_english(change, text, expected):
    assert reword(text, default_lexicon())[change] == expected


def test_every_change_has_an_example():
    assert {change for change, _, _ in CHANGES} == set(REWORDINGS)


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ("other names", "In April and May, Mother baked."),
        ("other names", "How many letters are in Maya?"),
        ("numbers in words", "He has 2 1/2 pies, $5 more, 3 hundred figs and a 5-pound bag."),
        ("numbers in digits", "He has two hundred and six figs and two thirds of a pie."),
        ("numbers in digits", "He has two and a half pies."),
        ("dollars in words", "He has a $5 bill."),
        ("other word for the total", "How many are in all the jars?"),
        ("last fact as a condition", "She ate 2. How many are left if he ate 3?"),
        ("last fact as a condition", "Find the sum. How many?"),
        ("numbered", "7) How many?"),
    ],
)
def test_a_change_stays_away_where_it_might_alter_the_meaning(change, text):
    assert change not in reword(text, default_lexicon())


def test_stability_tells_a_lost_answer_from_a_changed_one():
    def brittle(text):
        return refused() if "five" in text else answered("5" if "Maya" in text else "6")

    originals = [outcome("Maya has 5 figs.", "5", "5"), outcome("Lena has 5 figs.", "5", None)]
    stability = measure_stability(originals, brittle, default_lexicon())
    assert [(slip.change, slip.outcome.verdict) for slip in stability.slips] == [
        ("other names", "wrong"),
        ("numbers in words", "refused"),
    ]
    assert stability.changed == 1
    assert [totals.kept for totals in stability.changes if totals.change == "numbered"] == [1]

"""The last step, and the unit of the answer."""

import pytest
from telling import prose

from wordstep import parse_and_solve

FIGS = "Noor has 12 figs. Ravi has 5 figs."


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (f"{FIGS} How many more figs does Noor have than Ravi?", "Noor has 7 more figs than Ravi."),
        ("Noor has 6 figs. Ravi has 5 figs. How many fewer figs does Ravi have?", "Ravi has 1 fewer fig."),
        ("There are 3 owls in a barn. 2 owls fly away. How many owls are in the barn?", "There is 1 owl in the barn."),
        ("Noor has 9 figs. How many more figs does she need to buy to have 15 figs?",
         "Noor needs to buy 6 more figs to have 15 figs."),
        ("Noor reads 5 pages a day. How many days does she need to read 30 pages?",
         "Noor needs 6 days to read 30 pages."),
        ("Noor reads 5 pages a day. How long will it take her to read 30 pages?",
         "It will take her 6 days to read 30 pages."),
        ("Noor drove 120 miles at 40 miles per hour. How long did she drive?", "Noor drove for 3 hours."),
        ("A rope is 9 feet long. A pole is 4 feet long. How much longer is the rope than the pole?",
         "The rope is 5 feet longer than the pole."),
        ("Noor sold 4 cakes for $3 each. How much money was she able to earn?", "Noor was able to earn $12."),
        ("Noor had 7 cups of flour. She used 3 cups of flour. How much flour does she have left?",
         "Noor has 4 cups of flour left."),
        ("A pen costs $3. Find the cost of 4 pens.", "The cost of 4 pens is $12."),
        ("A film starts at 2:10 p.m. and lasts 95 minutes. When does it end?", "It ends at 3:45 p.m."),
    ],
)  # fmt: skip
def test_the_answer_is_the_question_turned_round(text, answer):
    assert prose(text)[-1] == answer


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("A tub had 9 gallons of water. 2 gallons leaked out. How much water was left in the tub?",
         "7 gallons of water were left in the tub."),
        ("A pen costs $2. Ida buys 3 pens. How much (in dollars) will Ida spend at the shop?",
         "Ida will spend $6 at the shop."),
        ("8 figs are shared equally among 4 girls. How many figs will the girls get each?",
         "The girls will get 2 figs each."),
        ("There are 5 green figs and 4 red figs in a bowl. How many more green figs than red figs are in the bowl?",
         "The difference is 1."),
    ],
)  # fmt: skip
def test_the_answer_is_a_sound_sentence(text, answer):
    assert prose(text)[-1] == answer


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("A school has 30 pupils. 4 pupils leave. How many pupils are left?", "pupils"),
        ("Noor has 9 small pictures. She sells 2. How many small pictures does she have?", "pictures"),
        ("Noor has 9 photos. She sells 2. How many photos does she have?", "photos"),
        ("A pond has 9 sunfish. 2 sunfish swim away. How many sunfish are left?", "sunfish"),
        ("Noor played 4 games. During those 4 games her score was: 9, 8, 7 and 4. What is the mean score?", None),
        (
            "Al played 5 rounds of golf. During those 5 rounds his score was: 70, 72, 68, 75 and 80. "
            "What is the mean of the scores?",
            None,
        ),
        ("Four boys won 3, 5, 4 and 8 games. What is the mean number of games?", "games"),
    ],
)
def test_the_unit_is_the_texts_own_word_for_what_is_asked(text, unit):
    result = parse_and_solve(text)
    assert (result.status, result.unit) == ("answered", unit)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("If Carson baked 24 buns, how many trays of 12 buns does Carson pickup from the shop?",
         "The answer is 2 trays."),
        ("Carla wants to split 8 stuffed owls and 12 stuffed bears into identical piles with none left over. What is "
         "the greatest number of piles Carla can put her stuffed animals into?",
         "The greatest number of piles Carla can put her stuffed animals into is 4."),
        ("Noor swims every 4 days and Ravi swims every 6 days. If both swam today, how many days until they swim on "
         "the same day again?", "There are 12 days until they swim on the same day again."),
    ],
)  # fmt: skip
def test_a_question_that_cannot_be_turned_round_as_parsed_still_gets_an_english_answer(text, answer):
    assert prose(text)[-1] == answer

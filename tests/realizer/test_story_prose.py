"""From a story to the words of its steps."""

import runpy
from fractions import Fraction
from itertools import pairwise
from math import prod
from pathlib import Path

import pytest

from wordstep import parse_and_solve
from wordstep.evals.lanes.stories import load_stories

FIGS = "Noor has 12 figs. Ravi has 5 figs."
WORKED = {
    "add": sum,
    "subtract": lambda terms: terms[0] - sum(terms[1:]),
    "multiply": prod,
    "divide": lambda terms: terms[0] / terms[1],
    "percent": lambda terms: prod(terms) / 100,
}


def prose(text):
    result = parse_and_solve(text)
    assert result.status == "answered", str(result)
    return [step.text for step in result.steps]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Noor had 9 figs . Then she ate 2 of them . How many figs does she have left ?",
         ["Noor had 9 figs.", "Then Noor ate 2 of them.", "Take 2 from 9 to get 7.", "Noor has 7 figs left."]),
        ("Noor has 6 jars. If each jar holds 4 figs, how many figs does Noor have?",
         ["Noor has 6 jars.", "Each jar holds 4 figs.", "Multiply 4 by 6 to get 24.", "Noor has 24 figs."]),
        ("Pens cost $1.50 each. What do 3 pens cost?",
         ["Pens cost $1.50 each.", "Multiply $1.50 by 3 to get $4.50.", "3 pens cost $4.50."]),
        ("Noor grew 8 beets and 5 leeks. Ravi grew 3 beets. How many beets did they grow in all?",
         ["Noor grew 8 beets and 5 leeks.", "Ravi grew 3 beets.",
          'The question is about beets, so the number in "5 leeks" is not needed.',
          "Add 8 and 3 to get 11.", "They grew 11 beets in all."]),
        ("Noor ate 1/4 of a pizza and Ravi ate 1/3 of it. What fraction of the pizza is left?",
         ["Noor ate 1/4 of a pizza and Ravi ate 1/3 of it.", "Take 1/4 from 1 to get 3/4 of a pizza.",
          "Take 1/3 from 3/4 to get 5/12.", "5/12 of the pizza is left."]),
    ],
)  # fmt: skip
def test_facts_are_quoted_and_the_answer_is_said_once(text, steps):
    assert prose(text) == steps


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
    ("text", "step"),
    [
        ("Noor ran 1 1/2 miles on Monday and 2 3/4 miles on Tuesday. How far did she run in all?",
         "Add 1 1/2 and 2 3/4 to get 4 1/4."),
        ("Noor ran 2/8 of a mile and Ravi ran 3/8 of a mile. How far did they run in all?",
         "Add 2/8 and 3/8 to get 5/8."),
        ("Noor ran 1.5 miles on Monday and 2.75 miles on Tuesday. How far did she run in all?",
         "Add 1.5 and 2.75 to get 4.25."),
        ("A town has 2,400 homes. It builds 700 more homes. How many homes does it have now?",
         "Add 2,400 and 700 to get 3,100."),
        ("What is 2/8 + 3/8?", "Add 2/8 and 3/8."),
        ("What is 1 1/2 + 2 3/4?", "Add 1 1/2 and 2 3/4."),
    ],
)  # fmt: skip
def test_the_notation_is_the_exercises(text, step):
    assert step in prose(text)


def test_a_rate_of_one_in_so_many_is_told_as_a_division():
    steps = prose("A camp needs 1 tent for every 4 campers. There are 28 campers. How many tents does it need?")
    assert [step for step in steps if " to get " in step] == ["Divide 28 by 4 to get 7."]


def test_a_times_one_is_told_only_when_it_is_the_whole_exercise():
    assert "Multiply 1 by 6 to get 6." in prose("Noor has 6 jars. Each jar holds 1 fig. How many figs does Noor have?")
    bought = prose("Pens cost $2 each and pads cost $3 each. Noor buys 1 pen and 4 pads. How much does she spend?")
    assert [step for step in bought if step.startswith("Multiply")] == ["Multiply $3 by 4 to get $12 for 4 pads."]


def test_a_sum_is_made_once():
    steps = prose(
        "Noor had 40 figs. She ate 1/4 of the figs. Then she sold 1/3 of the remaining figs. How many figs are left?"
    )
    assert sum(step.startswith("Take 10 from 40") for step in steps) == 1


@pytest.fixture(scope="module")
def answered():
    results = [parse_and_solve(story.text) for story in load_stories()]
    results = [result for result in results if result.status == "answered"]
    assert len(results) > 100
    return results


def test_no_step_of_any_story_doubles_a_word_or_another_step(answered):
    for result in answered:
        told = [step.text for step in result.steps]
        assert len(set(told)) == len(told), told
        for text in told:
            assert text[0] == text[0].upper() and text.endswith("."), text
            assert all(one != other for one, other in pairwise(text.lower().split())), text


def test_the_operation_of_a_step_gives_its_value(answered):
    for result in answered:
        assert all(step.rule for step in result.steps), result
        computed = [step for step in result.steps if step.operation]
        assert all(step.operation for step in result.steps if step.equation and step.rule != "algebra"), result
        for step in (step for step in computed if step.operation in WORKED):
            assert WORKED[step.operation](list(map(Fraction, step.operands))) == Fraction(step.value), step


def test_the_hints_lead_to_the_answer_and_do_not_give_it():
    hints = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "hints.py"))["hints"]
    result = parse_and_solve("Noor has 6 jars. Each jar holds 4 figs. She eats 5 figs. How many figs are left?")
    assert list(hints(result)) == ["Multiply 4 by 6.", "Take 5 from 24."]


def test_the_rest_are_called_by_their_own_noun():
    steps = prose(
        "In a club there are 20 girls and the rest are boys. There are 6 more boys than girls. "
        "How many children are there in the club?"
    )
    assert not any("26 girls" in step for step in steps) and any("26 boys" in step for step in steps)


def test_a_stock_found_backwards_is_not_said_to_come_later():
    steps = prose(
        "Noor sold 4 figs on Monday and 6 figs on Tuesday. She has 5 figs left. How many figs did she have at first?"
    )
    assert "Work backwards: add 5 and 6 to get 11 figs." in steps


def test_a_later_question_does_not_make_a_sum_again():
    steps = prose("A class has 40 pupils. 25% of the pupils walk. How many pupils walk? How many pupils do not walk?")
    assert sum(step.startswith("Take 25% of 40") for step in steps) == 1


def test_a_dozen_is_spelt_out_before_it_is_used():
    assert "Two dozen is 24." in prose("Noor has two dozen eggs. She uses 5 eggs. How many eggs does she have left?")


def test_what_follows_a_comparison_is_told_after_it():
    steps = prose(
        "Noor has 3 times as many figs as Ravi. Noor then buys 4 more figs. If Ravi has 5 figs, "
        "how many figs does Noor have in total?"
    )
    assert steps[:3] == [
        "Ravi has 5 figs.",
        "Noor has 3 times as many figs as Ravi, giving Noor a total of 15 figs.",
        "Noor then buys 4 more figs.",
    ]


def test_a_sum_of_several_sorts_is_not_called_by_one_of_them():
    steps = prose(
        "Noor had 6 red pens, 7 blue pens and 8 white pens. She gave some of them to Ravi and had 5 left. "
        "How many pens did Noor give Ravi?"
    )
    assert "Add 6, 7 and 8 to get 21 pens." in steps


def test_a_fact_is_not_told_before_its_turn():
    steps = prose(
        "Noor bought 80 rolls. Noor ate 1/4 of the rolls on Monday, and 1/3 of the remaining rolls the next day. "
        "She ate half of the remaining rolls on the third day. How many rolls are remaining?"
    )
    assert steps[5:7] == [
        "Take 20 from 60 to find that there are 40 rolls left.",
        "Noor ate half of the remaining rolls on the third day.",
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Noor had 25 figs. Noor ate 5 of them. Then she bought 3 more figs. How many more figs did she eat than she "
         "bought?", "Noor had 25 figs."),
        ("Ravi was picking up twigs in the yard. He picked up eight but there were still six left. How many twigs "
         "were originally in the yard?", "Ravi was picking up twigs in the yard."),
        ("Ravi went to the yard. He picked up 8 twigs. He dropped 2 twigs. How many twigs does he have now?",
         "Ravi picked up 8 twigs."),
    ],
)  # fmt: skip
def test_a_number_with_no_noun_brings_the_sentence_that_names_it(text, first):
    assert prose(text)[0] == first


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("3 bees were in their hive. 2 flew away. How many bees are still in their hive?", "The answer is 1 bee."),
        ("Noor has 7 pens and 6 books. How many more pens than books does Noor have?", "The difference is 1."),
        ("Noor has 7 pens. Ravi has 6 pens. How many more pens does Noor have than Ravi?",
         "Noor has 1 more pen than Ravi."),
        ("0.25 of the pupils are in the choir. 0.5 of the pupils are in the band. What fraction of the pupils are in "
         "either the choir or the band?", "Add 0.25 and 0.5 to get 0.75."),
        ("A jug holds 3/4 liter of milk. Noor adds 4/4 liter of milk. How much milk is in the jug now?",
         "Add 3/4 and 4/4 to get 7/4."),
        ("A jug holds 3 liters of milk. Noor adds 2 liters of milk. How much milk is in the jug now?",
         "There are 5 liters of milk in the jug now."),
        ("Noor is 4 years older than Ravi. The sum of their ages is 30. How old is Noor?",
         "Let x stand for Ravi's age in years."),
        ("Noor had 9 figs. She ate 2 figs. Then she bought 4 figs. How many figs did Noor have left?",
         "Take 2 from 9 to find that Noor then had 7 figs."),
        ("A farmer had $90. He spent 2/3 of his money. How much does he have left?",
         "Take 2/3 of $90 to find that the farmer spent $60."),
        ("Ida ran 1 lap on Monday, 3 laps on Tuesday, and 9 laps on Wednesday. If this pattern continues, how many "
         "laps will Ida run on Thursday?",
         "Each term of the pattern is multiplied by the same number to give the next. Multiply 9 by 3 to get 27."),
    ],
)  # fmt: skip
def test_a_step_agrees_with_its_story_in_number_tense_and_notation(text, step):
    assert step in prose(text)


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("After Lisbon, she went to a museum. She has 30 coins. She gave away 9 coins. How many coins are left?",
         "She has 30 coins."),
        ("Ida is making bracelets. Each bracelet takes 6 beads and she has 18 beads. How many bracelets can Ida make?",
         "Ida is making bracelets."),
        ("Ida has 6 stamps. I have 5 stamps. What is the sum of our stamps?", "The sum of our stamps is 11."),
        ("Ida wants to split her eggs into groups of 5. Ida has 20 eggs and 6 figs. How many more eggs does Ida have "
         "than figs?", 'The number in "groups of 5" is not needed.'),
        ("Ida has 60 pounds of figs that are packed into 20-pound crates. Each crate costs $2. How much does Ida pay?",
         "Divide 60 by 20 to get 3 crates."),
    ],
)  # fmt: skip
def test_a_step_can_be_read_without_the_problem(text, step):
    assert step in prose(text)


def test_fractions_that_are_written_alike_need_no_common_denominator():
    assert len(prose("Compare using <, > or =: 7/8 _ 4/8")) == 1
    assert len(prose("Compare using <, > or =: 7/8 _ 3/4")) == 2


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Ida bought 40 pens from a friend and bought 10 more at a sale. If 8 of the pens didn't work, how many good "
         "pens did she end up with?", "Add 40 and 10 to find that Ida then had 50 pens."),
        ("Ida has 20 hot dogs. She sells 3 hot dogs. She sells 4 more hot dogs. How many hot dogs does she have left?",
         "Take 3 from 20 to find that Ida then has 17 hot dogs."),
        ("There are 6 figs in the first bowl and 9 figs in the second bowl. How many figs are there in all the bowls?",
         "There are 15 figs in all the bowls."),
        ("Ida has 8 figs. Each bag holds 8 figs. How many bags of figs are there?", "There is 1 bag of figs."),
        ("Ida has 4 figs. Bo has 5 figs. How many figs does Ida and Bo have together?",
         "Ida and Bo have 9 figs together."),
        ("Ida buys 3 DVDs for $4 each and a book for $5. How much does she spend?",
         "Multiply $4 by 3 to get $12 for 3 DVDs."),
        ("Ida's rope is 4 feet longer than Bo's rope. The two ropes have a combined length of 30 feet. How long is "
         "Ida's rope?", "Let x stand for the length of Bo's rope, in feet."),
    ],
)  # fmt: skip
def test_a_derived_amount_is_called_what_it_is(text, step):
    assert step in prose(text)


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
    ("text", "working"),
    [
        ("Ida had 9 crates. She sold 2 crates. Each crate holds 6 melons. How many melons does Ida have left?",
         ["9 - 2 = 7", "6 × 7 = 42"]),
        ("Al has 6 boxes of toffee and 2 boxes of fudge. He eats 3 boxes. Each box has 4 pieces. How many pieces does "
         "Al have?", ["6 + 2 = 8", "8 - 3 = 5", "4 × 5 = 20"]),
        ("There are 6 sheds in the first field, 4 in the second field and 1 in the third field. Each shed has 5 "
         "crates. Each crate has 3 melons. How many melons are there in total?",
         ["6 + 4 + 1 = 11", "5 × 11 = 55", "3 × 55 = 165"]),
        ("Noor has 3 bags of figs and 2 bags of plums. Each bag of figs weighs 4 kg. Each bag of plums weighs 4 kg. "
         "How much do the bags weigh in all?", ["4 × 3 = 12", "4 × 2 = 8", "12 + 8 = 20"]),
    ],
)  # fmt: skip
def test_counts_at_one_rate_are_added_up_first_and_those_at_two_rates_are_not(text, working):
    assert [step.equation for step in parse_and_solve(text).steps if step.equation] == working


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Pens cost $2 each. How much does 3 pens cost?", "3 pens cost $6."),
        ("James has 3 figs. He buys 2 figs. How many figs does James have?", "James has 5 figs."),
        ("A shop has 18 more caps than hats. It has 4 times as many caps as hats. How many hats does the shop have?",
         "Let x stand for the number of hats that the shop has."),
        ("A shop has 18 more caps than hats. It has 4 times as many caps as hats. How many hats does the shop have?",
         "Then the shop has (x + 18) caps."),
        ("For Ida's birthday she got 5 figs. She ate 2 figs. How many figs does she have?",
         "For Ida's birthday she got 5 figs."),
    ],
)  # fmt: skip
def test_verbs_articles_and_names_fit_what_is_already_said(text, step):
    assert step in prose(text)


def test_algebra_shows_no_line_twice():
    steps = parse_and_solve(
        "Bo is 7 years old. Ida is 31 years old. After how many years will Ida be twice as old as Bo?"
    ).steps
    assert "Then Ida will be (x + 31) years old." in [step.text for step in steps]
    assert [step.equation for step in steps if step.equation] == ["2 × (x + 7) = x + 31", "x = 17"]
    assert steps[-2].value == "17"


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("What is 6/8 + 2/12?", "6/8 + 2/12 = 3/4 + 1/6 = 9/12 + 2/12 = 11/12"),
        ("Subtract 2/10 from 6/9.", "6/9 - 2/10 = 2/3 - 1/5 = 10/15 - 3/15 = 7/15"),
        ("What is 2/4 + 1/8?", "2/4 + 1/8 = 4/8 + 1/8 = 5/8"),
    ],
)
def test_a_fraction_that_is_cancelled_is_shown_in_lowest_terms_first(text, equation):
    assert parse_and_solve(text).steps[0].equation == equation


AGES = "Ida and Bo have a combined age of 40. Ida is 1/3 the age of Bo. How old is Bo?"


@pytest.mark.parametrize(
    ("text", "step"),
    [
        (AGES, "Bo is 30."),
        (AGES, "The problem tells us that (1/3)x + x must equal 40."),
        ("Ida had 60 figs. On Monday, she ate half the figs. On Tuesday, she ate one-fifth of the figs left from "
         "Monday. How many figs does she have left now?", "Take 1/5 of 30 to get 6 figs."),
        ("A bus drives 90 miles in 3 hours. What is the speed of the bus in miles per hour?",
         "The speed of the bus is 30 miles per hour."),
        ("Ida earns $90 in 3 hours. How much does she earn per hour?", "Ida earns $30 per hour."),
    ],
)  # fmt: skip
def test_no_word_is_left_hanging_from_a_unit_or_a_whole(text, step):
    assert step in prose(text)


SHELLS = "Ida finds 6 shells every day. After 5 days, she also found an additional 8 shells. "


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Bo's rope is 8 feet long. Ida's rope is 3 feet longer than Bo's. How long is Ida's rope?",
         "Ida's rope is 3 feet longer than Bo's."),
        ("Al’s cat weighs 6 pounds. Bo’s cat weighs twice as much as Al’s. How much does Bo’s cat weigh?",
         "Bo’s cat weighs twice as much as Al’s."),
        ("A jar needs 5 cups of rice. Al has already put in half a cup. How many more cups does he need to put in?",
         "Take 0.5 from 5 to get 4.5."),
        ("Al walks 2 miles. Then he walks half a mile. How many miles does he walk in all?",
         "Add 2 and 0.5 to get 2.5."),
        ("Al eats half of a pie. What fraction of the pie is left?", "Take 1/2 from 1 to get 1/2."),
    ],
)  # fmt: skip
def test_an_owner_keeps_its_ending_and_a_half_is_written_as_the_result_is(text, step):
    assert step in prose(text)


@pytest.mark.parametrize(
    ("text", "equations"),
    [
        (SHELLS + "How many shells did she have in total after 5 days?", ["6 × 5 = 30", "30 + 8 = 38"]),
        ("4 pens cost $8. Al buys 4 pens. He pays with $10. How much change does he get?", ["10 - 8 = 2"]),
        ("4 pens cost $8. Al buys 3 pens. How much does he pay?", ["8 ÷ 4 = 2", "2 × 3 = 6"]),
    ],
)
def test_a_division_that_is_only_multiplied_back_is_not_told(text, equations):
    assert [step.equation for step in parse_and_solve(text).steps if step.equation] == equations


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


def test_putting_terms_in_another_order_is_no_step():
    assert "Simplify each side." not in prose("Solve 50 = 8 + 6c.")
    assert "Simplify each side." in prose("Solve 3 + 2(x + 1) = 9.")


@pytest.mark.parametrize(
    ("text", "told", "untold"),
    [
        ("Noor has 1 dime and 3 pennies. How much money does she have?", "1 dime is worth", "1 dime are"),
        ("Noor buys 10 pounds of rye. She also buys twice that much rice. How many pounds does she buy in all?",
         "20 pounds of rice", "20 pounds of rye"),
        ("The ratio of cats to dogs is 2:3. There are 40 animals in all. How many dogs are there?",
         "one part is 8.", "8 dogs"),
        ("A tub held 14 figs. A cook put 9 ripe ones in the tub. How many are in it?",
         "23 figs", "23 ripe"),
        ("Noor has 9 red pens. She loses 2 of them. How many are left?", "7 red pens", "7 pens"),
        ("Jar A has 4 figs. Jar B has 5 figs. Jar C has 6 figs. How many figs are in all 3 jars?",
         "There are 15 figs in all 3 jars.", "3 jars are"),
        ("Noor invested $400. It gained 25% in value. How much is her investment worth now?",
         "worth $500", "$500 worth"),
        ("Noor has 9 figs. Ravi has 4 figs. How many more figs does Noor have more than Ravi?", "5", "figs more than"),
        ("Noor puts $500 in an account at 4% simple interest a year. How much will she have after 1 year?",
         "$520", "by 1 "),
        ("Noor has $3. She gets $18/9 more. How much money does she have?", "Noor has $5.", "$5.0"),
        ("Noor buys 6 pens at $1 each and 2 pads at $4 each. How much does she spend?",
         "At $1 per pen, that is $6 for 6", "by 6"),
        ("Noor ate 4 buns. Then she ate twice as many buns. How many buns did she eat in all?", "get 8", "ate 8"),
        ("Noor has 10 cats. Ravi has 3 more than twice as many cats. How many cats does Ravi have?",
         "to get 20.", "20 cats"),
        ("Noor and Ravi have 30 figs together. Noor has half as many figs as Ravi. How many figs does Noor have?",
         "Noor has (1/2)x figs", "share"),
        ("A probe went 3 light years and then 2 more light years. How far did it go?", "5 light years", "5 years"),
        ("Noor has 4 packs of red pens. Each pack has 6 pens. She loses 2 pens. How many pens does she have?",
         "in 4 packs.", "pens in 4 packs of"),
        ("Noor has 5 silver dollars. She finds 3 more silver dollars. How many silver dollars does she have?",
         "Noor has 8 silver dollars.", "$8 silver"),
        ("Noor reads 5 pages a day. How many pages has she finished reading in 4 days?",
         "finished reading 20 pages", "pages reading"),
        ("Noor has 2 pens. Ravi has as many pens as Noor has, plus another 3 pens. How many pens does Ravi have?",
         "Ravi has 5 pens.", "Ravi has 2 pens"),
    ],
)  # fmt: skip
def test_a_derived_amount_is_told_truly(text, told, untold):
    said = " ".join(prose(text))
    assert told in said
    assert untold not in said


def test_a_common_denominator_is_a_multiple_of_the_written_ones():
    assert parse_and_solve("Put <, > or = in the blank: 2/3 _ 2/10").steps[0].equation == "20/30 > 6/30"
    assert prose("Which is greater, 3/4 or 2/3?") == ["Compare 9/12 and 8/12: the larger is 3/4."]

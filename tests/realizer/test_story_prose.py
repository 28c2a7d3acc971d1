"""How a story's facts and derived amounts are told."""

import runpy
from fractions import Fraction
from itertools import pairwise
from math import prod
from pathlib import Path

import pytest
from telling import prose

from wordstep import parse_and_solve
from wordstep.evals.lanes.stories import load_stories

WORKED = {
    "add": sum,
    "subtract": lambda terms: terms[0] - sum(terms[1:]),
    "multiply": prod,
    "divide": lambda terms: terms[0] / terms[1],
    "percent": lambda terms: prod(terms) / 100,
}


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
        ("Noor owned 40 hens. Noor sold 9 of them. Later she bought 2 hens. How many fewer hens did she buy than she "
         "sold?", "Noor owned 40 hens."),
        ("Ravi was stacking crates at the depot. He stacked eight, and then he stacked six more. How many crates "
         "did he stack?", "Ravi was stacking crates at the depot."),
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
        ("Noor painted 0.25 of a wall on Monday. She painted 0.5 of the wall on Tuesday. What fraction of the wall "
         "did she paint in all?", "Add 0.25 and 0.5 to get 0.75."),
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
        ("A weed has 1 leaf in May, 3 leaves in June, and 9 leaves in July. If the pattern continues, how many "
         "leaves will it have in August?",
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


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Bo's rope is 8 feet long. Ida's rope is 3 feet longer than Bo's. How long is Ida's rope?",
         "Ida's rope is 3 feet longer than Bo's."),
        ("Al’s cat weighs 6 pounds. Bo’s cat weighs twice as much as Al’s. How much does Bo’s cat weigh?",
         "Bo’s cat weighs twice as much as Al’s."),
        ("A jug holds 5 liters of water. Al pours out half a liter. How many liters are left?",
         "Take 0.5 from 5 to get 4.5."),
        ("Al walks 2 miles. Then he walks half a mile. How many miles does he walk in all?",
         "Add 2 and 0.5 to get 2.5."),
        ("Al eats half of a pie. What fraction of the pie is left?", "Take 1/2 from 1 to get 1/2."),
    ],
)  # fmt: skip
def test_an_owner_keeps_its_ending_and_a_half_is_written_as_the_result_is(text, step):
    assert step in prose(text)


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
        ("Noor has 4 stamps that are worth $3 each. How much is her collection worth?",
         "worth $12", "$12 worth"),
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
        ("Recess starts at 10:10 a.m. and ends at 10:35 a.m. How long is recess?", "Recess is 25 minutes", "of them"),
        ("Choir runs from 3:00 p.m. to 3:40 p.m. How many minutes long is choir?", "is 40 minutes long", "are choir"),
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

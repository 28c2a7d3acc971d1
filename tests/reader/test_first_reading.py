"""Rules of the first reading, tried on it alone, since the second may hide a misreading or fail to confirm a right one.

Each rule has two problems that need it and a near miss. None means that no value may be given. Model-labelled.
"""

import pytest

from wordstep import RefusalError, parse_problem, solve

RULES = {
    "what is left with someone is theirs": [
        ("Noor had 27 figs. Ravi had 12 figs. Noor ate 8 figs. How many figs are left with Noor?", 19),
        ("Bo has $30 and Ida has $9. Ida spends $4. How much money is left with Ida?", 5),
        ("Noor had 27 figs. Ravi had 12 figs. Noor ate 8 figs. How many figs are left in all?", 31),
    ],
    "things listed before other things are such things": [
        ("A shed held 30 tools. Ida sold 4 clamps and 7 other tools. How many tools are left?", 19),
        ("Bo has 3 kites and 8 other toys. How many toys does he have?", 11),
        ("Bo had 9 pens. He bought 2 hats and 5 more pens. How many pens does he have?", 14),
    ],
    "each holds of a clause that leaves out its verb": [
        ("4 boys each got $6 for lunch and $2 for fares. How much money did they get in all?", 32),
        ("3 cooks each baked 5 pies on Monday and 2 pies on Friday. How many pies did they bake in all?", 21),
        ("Bo got $6 for lunch and $2 for fares. How much money did he get in all?", 8),
    ],
    "to finish is to do what is not yet done": [
        (
            "Bo is knitting 13 hats. He has knitted 5 hats. Each hat takes 3 hours. How long will it take to finish?",
            24,
        ),
        (
            "Omar has 20 doors to paint. He painted 6 doors. Each door takes 2 hours. How many hours will it take him "
            "to finish?",
            28,
        ),
        ("Omar has 20 doors to paint. Each door takes 2 hours. How many hours will it take him to finish?", 40),
    ],
    "what a person handles is no part of their weight": [
        ("Omar weighs 84 pounds. He put 13 pounds of flour on a shelf. How much does he weigh now?", 84),
        ("Ida weighs 50 kg. She buys 4 kg of rice. How much does Ida weigh?", 50),
        ("Omar weighs 84 pounds. He loses 3 pounds. How much does he weigh now?", 81),
    ],
    "things made for someone are theirs": [
        (
            "Ida made 18 rings for her friends and 6 for herself. Each ring takes 3 beads. How many beads did she use "
            "for her friends' rings?",
            54,
        ),
        (
            "Bo baked 4 pies for Ida and 3 pies for Omar. Each pie takes 5 plums. How many plums did he use for "
            "Omar's pies?",
            15,
        ),
        ("Bo baked 4 pies for Ida and 3 pies for Omar. Each pie takes 5 plums. How many plums did he use?", 35),
    ],
    "takings are divided only by the price of what they came from": [
        ("Bo made $195 from haircuts and $30 in tips. Each haircut costs $15. How many haircuts did he give?", 13),
        (
            "Bo earned $40 from lessons and $16 from a raffle. He earns $8 per lesson. How many lessons did he give?",
            5,
        ),
        ("Bo made $60 on Monday and $30 on Friday. Each haircut costs $15. How many haircuts did he give?", 6),
    ],
    "a count after two prices must name its kind": [
        ("A melon costs $3. A kite costs $5. Ida bought 4. How much did she spend?", None),
        ("Pens cost $2 each and pads cost $6 each. Bo buys 3. How much does he pay?", None),
        ("A kite costs $5. Ida bought 4. How much did she spend?", 20),
    ],
    "counts up to a date do not add": [
        ("Ida had sewn 59 squares by Monday. By Friday she had sewn 86 squares. How many squares did she sew?", None),
        ("By noon Bo had sold 7 hats. He had sold 12 hats by evening. How many hats did he sell in all?", None),
        ("Ida sewed 59 squares on Monday. On Friday she sewed 86 squares. How many squares did she sew?", 145),
    ],
    "one thing given to two people may be one each": [
        ("Noor had 12 maps. She gave a map to Bo and Tam. How many maps does she have left?", None),
        ("Ida has 9 pens. She hands a pen to Omar and Ravi. How many pens does Ida have now?", None),
        ("Noor had 12 maps. She gave a map to Bo. How many maps does she have left?", 11),
    ],
    "parts that may overlap leave the rest open": [
        ("Bo has 53 pegs. 23 of the pegs are not green. 22 are yellow. The rest are red. How many pegs are red?", None),
        ("There are 30 cups. 8 are blue and 12 are not white. The rest are pink. How many cups are pink?", None),
        ("Bo has 53 pegs. 23 of the pegs are green. 22 are yellow. The rest are red. How many pegs are red?", 8),
    ],
    "a stock that was drawn on did not start with a later gain": [
        ("Bo gave away 7 shells. Later, Ida handed Bo 24 shells. How many shells does Bo have now?", None),
        ("Ida spent $5. Then she earned $20. How much money does Ida have?", None),
        ("Ida earned $20. Then she spent $5. How much money does Ida have left?", 15),
    ],
    "one stock at two times is not two lots": [
        ("A stall had 40 pies in the morning and 15 pies at night. Each pie sells for $3. How much did it make?", None),
        ("Bo had 9 hats on Monday and 4 hats on Friday. He earns $2 per hat. How much money did he earn?", None),
        ("Bo sold 9 hats on Monday and 4 hats on Friday. He earns $2 per hat. How much money did he earn?", 26),
    ],
    "that some are gone says nothing of the others": [
        ("A florist has 44 roses. 17 of them wilted. How many roses are red?", None),
        ("Omar invited 23 guests. 6 guests did not come. How many guests danced?", None),
        ("Omar invited 23 guests. 6 guests did not come. How many guests came?", 17),
    ],
    "a deed that only a comparison names has no amount": [
        ("At a depot, 14 riders got on. How many more riders got on than got off?", None),
        ("There are 27 doors. 19 of them are open. How many more doors are open than painted?", None),
        ("At a depot, 14 riders got on and 9 riders got off. How many more riders got on than got off?", 5),
    ],
    "a sort that only the question names is neither of two that are priced": [
        ("A pass for the pool costs $9. A pass for the gym costs $4 more. How much does the zoo pass cost?", None),
        ("A red pen costs $2. A blue pen costs $3. How much does a green pen cost?", None),
        ("A red pen costs $2. A blue pen costs $3. How much does a blue pen cost?", 3),
    ],
    "room for things is not a count of them": [
        ("A shelf has room for 32 jars. How many jars are on the shelf?", None),
        ("A van can hold 9 crates. How many crates are in the van?", None),
        ("A shelf holds 32 jars. How many jars are on the shelf?", 32),
    ],
    "a period in the question leaves each rate its own description": [
        (
            "Bo spends 4 hours on art, 2 hours on music and 3 hours on drama every day. How many hours does he spend "
            "on art and music in 5 days?",
            30,
        ),
        ("Ida spends $2 on tea a day and $5 on buses a day. How much does she spend on tea in 4 days?", 8),
        ("Ida spends $2 on tea a day and $5 on buses a day. How much does she spend in 4 days?", 28),
    ],
    "a denial gives no measure, price or rate": [
        ("Nina did not buy a lamp for $27. She paid with $40. How much change did she get?", None),
        ("Bo does not practice for 30 minutes every day. How many minutes does he practice in a week?", None),
        ("Bo had 9 cups. He did not wash 3 of the cups. How many cups did he wash?", 6),
    ],
    "how much is paid or earned is money": [
        ("Ruby buys 4 notebooks. How much does she pay?", None),
        ("Bo worked 4 hours on Friday and 5 hours on Saturday. How much did he earn?", None),
        ("Bo worked 4 hours on Friday and 5 hours on Saturday. How long did he work?", 9),
    ],
    "a question brings in no new he or she": [
        ("A pen costs $2 and a notebook costs $5. How much does she pay?", None),
        ("There are 8 figs and 3 plums. How many fruits does he have?", None),
        ("He has 8 figs. He finds 3 more. How many figs does he have?", 11),
    ],
    "the price of more than one is not the price of one": [
        ("Ruby spent $33 on a shirt and a cap. How much did the cap cost?", None),
        ("If several balls cost $28, how much does one ball cost?", None),
        ("Ruby spent $33 on a shirt and a cap. The shirt cost $20. How much did the cap cost?", 13),
    ],
    "an occasion that only the question names has no place in time": [
        ("A club has 40 members. 15 joined during the drive. How many members did it have before the war?", None),
        ("A roof has 90 slates. 12 slates fell off during the gale. How many did it have before the sale?", None),
        ("A club has 40 members. 15 joined during the drive. How many members did it have before the drive?", 25),
    ],
    "a total of named people takes in no one else": [
        ("Bo has 16 plums. Bo has twice as many plums as Ida. How many plums do Ravi and Bo have in all?", None),
        ("Ida has 3 hats. Omar has 4 hats. Noor has 2 hats. How many hats do Ida and Ravi have together?", None),
        ("Bo has 16 plums. Bo has twice as many plums as Ida. How many plums do Ida and Bo have in all?", 24),
    ],
    "how some of a stock were got adds nothing to it": [
        ("Bo has 34 games. He bought 8 of them last week. How many games does Bo have?", 34),
        ("Ida owns 20 hats. She made 6 of them. The rest were gifts. How many hats were gifts?", 14),
        ("Bo has 34 games. He buys 8 more. How many games does Bo have?", 42),
    ],
    "two things that someone has give no rate": [
        ("Noor had 9 pencils. She has 5 kites. She gives Ravi 2 pencils. How many pencils does Noor have?", 7),
        ("Bo has 8 figs. Bo has 4 hats. He eats 6 figs. How many figs does he have?", 2),
        ("A recipe makes 12 buns and takes 3 eggs. How many eggs are needed for 24 buns?", 6),
    ],
    "all of a task takes in the part that is done": [
        ("Bo has to knit 13 hats. He has knitted 5. Each hat takes 3 hours. How many hours will it take in all?", 39),
        ("Bo has 20 doors to paint. He painted 6 doors. Each door takes 2 hours. How long will it take in total?", 40),
        ("Bo has to knit 13 hats. He has knitted 5. Each hat takes 3 hours. How many more hours will it take?", 24),
    ],
    "an amount for one of the counted times does not add to their rate": [
        ("An inn charges $80 a night. The third night costs $20. How much do 3 nights cost?", None),
        ("Bo ran 5 miles a day for 4 days. On the second day he ran 9 miles. How many miles did he run?", None),
        ("Bo ran 5 miles a day for 4 days. On the fifth day he ran 9 miles. How many miles did he run?", 29),
    ],
    "a stock does not start with some more": [
        ("Ida gave Bo some more stamps. Now Bo has 35 stamps. How many stamps did Ida give him?", None),
        ("Bo found 3 more shells. Then he lost 1 shell. How many shells does Bo have now?", None),
        ("Bo found 3 shells. Then he lost 1 shell. How many shells does Bo have now?", 2),
    ],
    "the price of several gives the price of one": [
        ("If 4 balls cost $28, how much does one ball cost?", 7),
        ("Six mugs cost $18. What does a mug cost?", 3),
        ("If 4 balls cost $28, how much do 3 balls cost?", 21),
    ],
}


def first_value(text):
    try:
        return solve(parse_problem(text)).value
    except RefusalError:
        return None


@pytest.mark.parametrize(
    ("text", "value"),
    [pytest.param(*case, id=f"{rule} {n}") for rule, cases in RULES.items() for n, case in enumerate(cases)],
)
def test_the_first_reading_gives_the_value(text, value):
    assert first_value(text) == value

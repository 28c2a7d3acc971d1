"""Rules of the first reading, tried on it alone, since the second may hide a misreading or fail to confirm a right one.

Each rule has two problems that need it and a near miss. None means that no value may be given. Model-labelled.
"""

from fractions import Fraction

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
    "a left out noun is not what each is": [
        ("Ida shared her stamps equally among 4 cousins. Each got 12. How many stamps did they get in all?", 48),
        ("Bo picked 21 plums and Ida picked 14. They put them evenly into 5 bowls. How many went in each?", 7),
        ("Bo has 5 bowls. He buys 3 more. How many bowls does he have?", 8),
    ],
    "a left out noun is not the doers": [
        (
            "Two sisters dug for clams. The first sister dug 31 and the second sister dug 26. How many clams did "
            "they dig?",
            57,
        ),
        (
            "Three crews laid bricks. The first crew laid 410. The second crew laid 250. How many more did the "
            "first crew lay than the second crew?",
            160,
        ),
        ("Nine girls carried boxes. Then 4 went home. How many girls are left?", 5),
    ],
    "a later count in a list has the first noun": [
        ("Ida shot 21 photos of a heron and 7 of a fox. She deleted 9 photos. How many photos does she have now?", 19),
        (
            "Bo has 14 long nails and 10 short ones. He puts the same number in each of 6 tins. How many nails are "
            "in each tin?",
            4,
        ),
        ("Bo ate 4 bags of figs and 3 of the plums. How many bags did he eat?", 4),
    ],
    "each goes through a whole list": [
        ("Ida bought 6 hoops and 5 cones. Everything was $3 each. What was the total cost?", 33),
        ("Bo sold 4 lamps and 7 stools. They cost $10 each. How much money did he get?", 110),
        ("Ida bought 6 hoops and 5 bats. The bats were $3 each. What did the bats cost?", 15),
    ],
    "a question may ask for dozens": [
        ("A stall sold 84 rolls. How many dozen rolls did it sell?", 7),
        ("Ida has 20 eggs and her hens lay 16 more. How many dozen eggs does she have now?", 3),
        ("A stall sold 7 dozen rolls. How many rolls did it sell?", 84),
    ],
    "a price for a sort of person holds of each": [
        (
            "There are 5 children and 2 adults. Child passes cost $4, and adult passes cost $9. How much do the "
            "passes cost in all?",
            38,
        ),
        (
            "A tour has 8 students and 3 teachers. Student fares cost $2 and teacher fares cost $5. What do the "
            "fares cost altogether?",
            31,
        ),
        ("Child passes cost $4, and adult passes cost $9. How much more do adult passes cost than child passes?", 5),
    ],
    "all that one gives is a gain to the other": [
        ("Ida has 6 corks. Bo has 9 corks. If Bo gives all of his corks to Ida, how many corks will Ida have?", 15),
        (
            "Bo had 12 shells and Ida had 5 shells. Bo lost 4 shells and gave the rest to Ida. How many shells does"
            " Ida have now?",
            13,
        ),
        ("Ida has 6 corks. Bo has 9 corks. If Bo gives all of his corks to Ida, how many corks will Bo have?", 0),
    ],
    "what a thing is made with is used": [
        (
            "Bo made a punch with 0.5 liter of plum juice and 0.75 liter of pear juice. How many liters of juice "
            "did he use in all?",
            Fraction(5, 4),
        ),
        ("Ida baked a loaf with 3 cups of rye flour and 2 cups of wheat flour. How many cups of flour did she use?", 5),
        ("Ida made a quilt with 20 squares. Then she added 4 squares. How many squares does the quilt have?", 24),
    ],
    "a task may be told after its part": [
        ("Ida has read 41 pages of her book. The book has 110 pages. How many pages does she still have to read?", 69),
        ("Bo has sung 3 songs. The show has 8 songs. How many songs does he still need to sing?", 5),
        ("Ida has read 41 pages. Bo has read 110 pages. How many pages have they read?", 151),
    ],
    "one and the other are two counts": [
        (
            "Two boys pooled their marbles. One had 31 marbles, and the other had 27 marbles. If they split the "
            "marbles evenly, how many marbles does each boy get?",
            29,
        ),
        (
            "Ida has two jars. One has 18 beads and the other has 14 beads. She strings 8 beads on each cord. How "
            "many cords does she fill?",
            4,
        ),
        ("There were 31 marbles. Some were lost. Now there are 27 marbles. How many were lost?", 4),
    ],
    "what a gauge shows is a count": [
        ("The meter showed 210 units in May. It showed 345 units in June. By how many units did it rise?", 135),
        ("A scoreboard showed 40 points. Then the team scored 12 points. How many points does it show now?", 52),
        ("Bo reads 20 pages on Monday. He reads 35 pages on Tuesday. How many pages does he read?", 55),
    ],
    "what becomes so much is so much now": [
        ("A puppy weighs 6 pounds. Later its weight becomes 10 pounds. How many pounds did it gain?", 4),
        (
            "The height of a fern was 9 inches. After a month its height became 14 inches. How many inches did it "
            "grow?",
            5,
        ),
        ("Bo has 6 hats. He becomes a baker and buys 2 hats. How many hats does he have?", 8),
    ],
    "to take things somewhere or save them is not to get them": [
        (
            "Ida had 9 trays of seedlings. She took 4 trays to the fair. If there are 20 seedlings in a tray, how "
            "many seedlings does she still have?",
            100,
        ),
        (
            "Bo bought 50 badges. He saved 14 for next year. He shared the others equally among 4 friends. How many"
            " did each friend get?",
            9,
        ),
        ("Ida had 9 cups. She took 4 cups from the shelf. How many cups does she have now?", 13),
    ],
    "a period holds of a fellow habit": [
        ("Ida can fold 7 cranes in an hour, and Bo can fold 12. How many cranes can they fold in 4 hours?", 76),
        ("Bo picks 20 pears in a day and his aunt picks 35. How many pears do they pick in 3 days?", 165),
        ("Ida folded 7 cranes and Bo folded 12. How many cranes did they fold?", 19),
    ],
    "so much off one is off each": [
        ("A day pass is usually 14 dollars, but today it is 4 dollars off. How much will 3 passes cost today?", 30),
        ("A mug costs $9. The mug is $2 off. How much do 6 mugs cost?", 42),
        ("A mug costs $9. Ida buys 6 mugs and gets $2 off. How much does she pay?", 52),
    ],
    "to receive is not to make": [
        ("Ida got 14 cards in May and 9 cards in June. She made 6 cards. How many cards did she receive?", 23),
        (
            "Bo received 12 letters. He wrote 5 letters. Then he received 3 more letters. How many letters did he get?",
            15,
        ),
        ("Bo got $12 and made $5. How much money did he get in all?", 17),
    ],
    "a distance that is covered adds": [
        (
            "Bo kicked a ball 30 yards. His second kick went 22 yards, and his third went 5 yards. How many yards "
            "did the three kicks cover?",
            57,
        ),
        ("Ida threw a disc 40 feet. Her next throw went 25 feet. How many feet did the throws cover?", 65),
        ("Bo must cover 30 miles. He has gone 22 miles. How many miles are left?", 8),
    ],
    "a place that things come from is no he": [
        ("Omar's aunt mailed him 12 coins from Chile. Now he has 40 coins. How many did he have before?", 28),
        ("Ida's uncle sent her 7 shells from Fiji. Now she has 19 shells. How many shells did she have at first?", 12),
        ("Bo got 5 pens from Omar. Bo now has 12 pens. How many pens did Bo have at first?", 7),
    ],
    "a pronoun is no member of its own subject": [
        ("Bo had $40. His aunt and uncle gave him $15. Then he spent $5. How much money does he have?", 50),
        (
            "Ida had 8 dolls. Her mother and grandmother gave her 3 dolls. Then she lost 2 dolls. How many dolls "
            "does she have?",
            9,
        ),
        ("Bo had $40. His aunt and uncle gave Ida $15. How much money does Bo have?", 40),
    ],
    "each holds of every verb that shares its subject": [
        ("Al and Bo each picked 4 apples and ate 1. How many apples do they have left?", 6),
        ("Ida and Noor each earned $10 and spent $3. How much money do they have in all?", 14),
        ("Al and Bo each picked 4 apples and ate 3 altogether. How many apples do they have left?", 5),
    ],
    "what is paid at a discount is the lower price": [
        ("Al bought a coat for $36 with a 10% discount. How much did he save?", 4),
        ("Ida spent $24 on a ticket at 20% off. What was the original price?", 30),
        ("Al bought a $40 coat with a 10% discount. How much did he save?", 4),
    ],
    "a share with no noun is of the count that sets the scene": [
        ("In a class of 45, two fifths are boys. How many are girls?", 27),
        ("Among 60 voters, 40% chose Bo. How many chose Bo?", 24),
        ("In a class of 30, 16 are girls. How many are boys?", 14),
    ],
    "each goes through the things that are picked out": [
        (
            "Al has 9 red boxes and 6 blue boxes. For the blue boxes, he fills each box with 20 cards. How many cards "
            "does he use?",
            120,
        ),
        ("Al has 9 red jars and 6 blue jars. In the blue ones he puts 5 nuts each. How many nuts does he use?", 30),
        ("Al has 9 red jars and 6 blue jars. He fills each jar with 5 nuts. How many nuts does he use?", 75),
    ],
    "another thing for so much more costs more than the last": [
        ("Bo buys a pen for $3 and a pad for $5 more. How much does he pay in all?", 11),
        ("Ida paid $20 for a hat. She paid $4 more for a scarf. How much did she pay in all?", 44),
        ("Bo has 27 dimes for a kite. Al gives him 5 more dimes as a gift. How many dimes does Bo have?", 32),
    ],
    "what is spent of the rest is money": [
        (
            "Tess had $100. She bought 2 books for $10 each and spent 20% of the remainder on lunch. How much is left?",
            64,
        ),
        ("Bo had $50. He bought 3 mugs at $6 each. He spent half of the rest on tea. How much money is left?", 16),
        ("Bo had 50 mugs. He sold 18 mugs for $6 each. He broke half of the rest. How many mugs are left?", 16),
    ],
    "what money is paid for is no money": [
        ("Bo buys limes. He pays $2 for 3 and $4 for 5. How much does he pay in all?", 6),
        ("Bo has $10. He likes limes. He pays $2 for 3. How much money does he have left?", 8),
        ("Bo has $10. He pays $2 for a lime and 3 for a fig. How much money does he have left?", 5),
    ],
    "a purse is no price": [
        ("Al has $50. He buys a coat at a 10% discount. How much does he save?", None),
        ("Ida has $80 in her wallet. A lamp has 5% tax. How much is the tax?", None),
        ("Al has $50. He buys a $30 coat at a 10% discount. How much money does he have left?", 23),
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

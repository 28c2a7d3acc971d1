"""Wordings that invite a wrong answer. Each may be refused; a gold of None means that it must be."""

import pytest

from wordstep import parse_and_solve

HAS, ASK = "Noor has 7 shells.", "How many shells does Noor have?"


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        (f"{HAS} She lost 2 shells twice. {ASK}", 3),
        (f"{HAS} She failed to sell 2 shells. {ASK}", 7),
        (f"{HAS} She forgot to sell 2 shells. {ASK}", 7),
        (f"{HAS} She usually loses 2 shells. {ASK}", None),
        (f"{HAS} Noor has 2 stones. She blorped 3. {ASK}", None),
        (f"Noor used to have 7 shells. {ASK}", None),
        (f"{HAS} How many more shells does Noor have?", None),
        (f"{HAS} How many shells are on the beach?", None),
        (f"Noor has 8 shells. She loses half of them. She finds 4 shells. She loses half of her shells. {ASK}", 4),
        (f"Noor has 8 shells. She loses half of them. She finds 2 shells. She loses half of them. {ASK}", None),
        ("Ida has 14 books. She puts them equally into just over 7 boxes. How many books are in each box?", None),
        ("2 of the cups are blue. The rest are red. How many cups are red?", None),
        (f"Noor did not have 9 shells. Then she got 2 shells. {ASK}", None),
        ("Omar has 9 plums. Anna does not have 2 plums. How many fewer plums does Anna have than Omar?", None),
        ("Ravi has 20 plums. Each jar does not hold 4 plums. How many jars can Ravi fill?", None),
        ("Ravi does not have 20 plums. Each jar holds 4 plums. How many jars can Ravi fill?", None),
        ("One melon costs $2. Anna did not buy 3 melons. How much did Anna spend?", None),
        ("Mugs cost $3 each. Ida buys 4 mugs with Bo's discount pass. How much does she spend?", None),
        (
            "Each of 2 bars has 8 squares. Noor has 5 cousins. Noor and her cousins all had 1 piece. How many "
            "squares are left?",
            10,
        ),
        (
            "Ida made 18 rings for her friends and 6 for herself. Each ring takes 3 beads. How many beads did she "
            "use for her friends' rings?",
            54,
        ),
        (
            "Bo has 9 shelves to dust. Each shelf has 4 vases. He has dusted 5. How many more vases does he have "
            "to dust?",
            16,
        ),
        (
            "Bo spends 4 hours on art, 2 hours on music and 3 hours on drama every day. How many hours does he "
            "spend on art and music in 5 days?",
            30,
        ),
        (
            "Ida has 40 corks. Ida's aunt has 18 corks, and sells half of her corks. How many corks does Ida's "
            "aunt sell?",
            9,
        ),
        (
            "A loft has 17 doves. It gets 3 more doves. A barn has half as many doves. How many doves does the "
            "barn have?",
            10,
        ),
        (
            "A stall holds 5 racks with 4 gloves each and 3 more pairs of gloves. How many gloves does it hold in all?",
            26,
        ),
        ("Each stamp costs $3. Noor buys 9 stamps, and her uncle pays for 4 of them. How much does Noor pay?", 15),
        ("Noor had 12 maps. She gave a map to Bo and Tam. How many maps does she have left?", 10),
        (
            "A pond has 60 perch. Tam catches a third of them. Then he catches 7 more perch. How many perch are "
            "left in the pond?",
            33,
        ),
        ("Ida practices the cello 15 minutes a day. How many days will it take her to practice 210 minutes?", 14),
        (
            "Ida had sewn 59 squares by Monday. By Friday she had sewn 86 squares. How many squares did she sew "
            "in between?",
            27,
        ),
        (
            "There were 30 children skating on the pond. 12 went in to warm up. How many children are on the pond now?",
            18,
        ),
        ("A ticket to the opera is $90. A ticket to the circus is $55 less. How much is the circus ticket?", 35),
        ("There were 45 books on the cart. A volunteer shelved 20. How many books are on the cart now?", 25),
        ("4 boys each got $11 for lunch and $3 for fare. How much money did they get in all?", 56),
        ("4 boys each caught 3 crabs and found 2 shells. How many shells did they find in all?", 8),
        (
            "A barber made $195 from haircuts and $30 in tips. Each haircut costs $15. How many haircuts did he give?",
            13,
        ),
        (
            "A stall had 40 pies in the morning and 15 pies at night. Each pie sells for $3. How much money did "
            "the stall make?",
            75,
        ),
        ("Ida frosted 52 cupcakes and left 44 plain. How many cupcakes are there in all?", 96),
        (
            "A kennel has 40 dogs. Half got a collar and a quarter got a tag. How many dogs get both a collar and "
            "a tag?",
            None,
        ),
        (
            "Bo caught 6 eels. Tam caught twice as many eels as Bo. The rest of the eels were caught by their "
            "uncle. How many eels did their uncle catch?",
            None,
        ),
        ("Bo swims some days a week. He adds 2 laps a day. How many weeks will it take him to add 28 laps?", None),
        ("Noor had 29 melons. She sold 4 melons for $3 each and ate the rest. How much money did she earn?", 12),
        ("A bike costs $90 now. The price rose by $15. How much did the bike cost before?", 75),
        ("A ticket cost $18. The price went up. How much does the ticket cost now?", None),
        (
            "Omar ran 19 miles in 4 days. He ran 6 miles on the first day and 8 miles on the second day. How many "
            "miles did he run on the third day?",
            None,
        ),
        ("A florist has 44 roses. 17 of them wilted. How many roses are red?", None),
        ("There were 17 ducks on a pond. 6 ducks flew away. How many ducks are sleeping?", None),
        ("Noor had 27 figs. She ate 8 figs. How many figs are left with Ravi?", None),
        ("Ravi has $42. He paid $17. How much does he still owe?", None),
        ("Noor stands 12 feet from a birch. How tall is Noor?", None),
        ("Omar bought 7 melons and 12 cups. Each melon cost $3. How much did he spend in all?", None),
        ("Imani baked 21 tarts. She sold 7 more tarts than Noor. How many tarts did Noor sell?", None),
        ("Pia knitted 36 inches of scarf, which is 4 times as much as Ron knitted. How many inches did Ron knit?", 9),
        (
            "Cal divided 56 worms evenly among 7 bait cups. If he used 3 worms from one cup, how many would be "
            "left in that cup?",
            5,
        ),
        (
            "Ty rides 3 miles to the stable and 3 miles home each day. If he does that for 9 days, how far would "
            "he travel?",
            54,
        ),
        ("Mabel's tablet had 94 apps. She uninstalled 27 games and 18 other apps. How many apps are on it now?", 49),
        (
            "A truck delivered 200 bricks to the workers. If they have 335 bricks now how many bricks did they "
            "have before the delivery?",
            135,
        ),
        (
            "Idris lined up some dominoes. His cat knocked over 36 and 49 stayed standing. How many dominoes did "
            "Idris line up?",
            85,
        ),
        (
            "A sailor has 84 feet of rope and 30 feet of chain. He cuts the rope into pieces that are 6 feet "
            "long. How many pieces does he get?",
            14,
        ),
        (
            "A marching band has 48 drummers and 20 dancers. The drummers stand in lines of 4. How many lines of "
            "drummers are there?",
            12,
        ),
        (
            "A librarian had some maps to mend. She mended 6 maps an hour for 7 hours and 11 maps were still "
            "torn. How many maps did she have to mend at first?",
            53,
        ),
        (
            "A reef has 4 eels living in it. A diver spots 1 more eel hiding in a crack. How many eels are living "
            "in the reef now?",
            5,
        ),
        (
            "One mast extends a radio's range by 3 miles and a booster extends its range by 5 miles. What is their "
            "combined range increase?",
            8,
        ),
        (
            "The weight of a loaf is 900 grams, and after drying, the weight becomes 700 grams. What would be the "
            "total weight if you had two such dried loaves?",
            1400,
        ),
        ("In a class, 14 students take French and 9 students take Spanish. How many students take a language?", None),
        ("A ball rolls 6 football fields. Then it rolls 20 yards. How many yards does it roll?", None),
        (
            "One bulb costs $3, and a box of 8 bulbs is cheaper and costs only $16. Al buys 9 bulbs. How much does "
            "he pay?",
            19,
        ),
        (
            "Bo met 4 guides, each showing the 6 caves of the park. There are 10 bats in each cave. How many bats "
            "are there in all?",
            60,
        ),
        (
            "Thanks to last night's rain, 13 new mushrooms popped up on the lawn. There are now 22. How many "
            "mushrooms were on the lawn before it rained?",
            9,
        ),
        (
            "The scoreboard showed 340 points when Bo began the bonus round. It showed 515 when the round ended."
            " How many points was the bonus round worth?",
            175,
        ),
        (
            "A grocer threw out 17 bruised peaches and put the other 108 on display. How many peaches had been in "
            "the shipment?",
            125,
        ),
        (
            "With the 12 new members who joined in January, the running club has 59 members. How many members did "
            "it have before January?",
            47,
        ),
        (
            "The snack stand began with 100 hot dogs and ended with 35. Each hot dog sold for $2. How much money "
            "did the stand make on hot dogs?",
            130,
        ),
        (
            "A bag of 50 jelly beans has 9 black ones, which Bo does not like. He eats all the others. How many "
            "does he eat?",
            41,
        ),
        (
            "A car wash had 8 trucks and 23 vans waiting. Once the crew finishes 17 of them, how many will still be"
            " waiting?",
            14,
        ),
        (
            "Finn has 18 dollars in his bank. If he feeds the neighbor's cat for 9 days at 2 dollars a day, how "
            "much will he have?",
            36,
        ),
        (
            "Jody is stocking a drink cooler. She puts in 5 packs of 6 sodas and 4 single cans. How many sodas did "
            "she put in?",
            34,
        ),
        (
            "A woman brought 19 pumpkins to the market and took 6 back home. She sold the others at 4 dollars "
            "apiece. How much did she make?",
            52,
        ),
        (
            "The cash box at the yard sale had 50 dollars in it. Dad took out 15 for lunch. Then someone paid 22 "
            "for a lamp. How much is in the box?",
            57,
        ),
        (
            "The supply closet has 11 unopened boxes with 10 erasers apiece. An open box has just 4. How many "
            "erasers are in the closet?",
            114,
        ),
        (
            "A group needs 110,000 signatures to put a law on the ballot. So far, 73,546 people have signed. How "
            "many signatures is the group short?",
            36454,
        ),
        (
            "Two labs counted pollen grains. Together they counted 30,158. The first lab counted 21,794. How many "
            "did the second lab count?",
            8364,
        ),
        ("A tree that had 70 pears lost 20 pears. How many pears did the tree have at first?", 70),
        ("A bus that had 30 riders dropped off 8 riders and picked up 5 riders. How many riders are on it now?", 27),
        ("A van had 20 crates. The van dropped off 6 crates. How many crates does the van have now?", 14),
        (
            "A long raft holds 12 people. A short raft holds 5 people. Ida hires 3 long rafts. How many people can "
            "they hold?",
            36,
        ),
        (
            "A pond has 200 carp. A lake has 500 carp. The number of carp in the pond increases by 10%. How many carp "
            "are in the pond now?",
            220,
        ),
        ("In a class of 45, 2/5 are boys. How many are girls?", 27),
        ("Bo ran 20 miles. Al ran 1/4 more than Bo. How far did Al run?", 25),
        ("A test has 60 questions. Ida gets three quarters right. How many does she get right?", 45),
        ("30 apples are red and 12 are green. The rest are yellow. How many are yellow?", None),
        ("12 children like tea, 9 like milk and the rest like juice. How many like juice?", None),
        ("If 45 members voted for red, 8 voted for blue and the rest did not vote, how many did not vote?", None),
        ("16 kids swim and 9 run. How many do both?", None),
        ("Bo has 24 apples and pears. He eats 5 apples. How many apples are left?", None),
        ("A cow has 4 legs. In a field there are 20 heads and legs. How many cows are there?", 4),
        ("Shoes cost $50 each. Bo buys 3 pairs of shoes. How much does he pay?", 150),
        ("Bo has 3 pairs of scissors. How many scissors does he have?", 3),
        ("It takes 8 minutes to boil 3 eggs in a pot. How long does it take to boil 6 eggs in the pot?", 8),
        ("Bo has 10 pens. He breaks 3. How many pens does he own, counting broken ones?", 10),
        ("Ida has 10 pans. She uses 3 pans. How many pans does she own?", 10),
        ("A full crate weighs 40 kg. The empty crate weighs 6 kg. How much do the contents weigh?", 34),
        ("Al scored 9 points. Bo scored 6 points. How many goals did they make in all?", None),
        ("Bo has $10. He is given a $3 pen. How much money does he have?", 10),
        ("Bo has $10. He returns a $3 pen for a refund. How much money does he have?", 13),
        ("10 kids are outside. 3 come inside. How many are outside?", 7),
        ("There are 10 empty seats. 3 people sit down. How many seats are empty now?", 7),
        ("There are 10 cookies. Bo takes 3. How many does Bo have?", 3),
        ("Bo has 10 cookies. Yesterday he ate 3. How many does he have today?", 10),
        ("Bo has 10 cookies left. He ate 3. How many does he have now?", 10),
        ("A bus can carry 10 people. 3 people get on. How many people are on the bus?", 3),
        ("The record is 10 goals. Bo has 4. How many more must he score to break the record?", 7),
        ("Bo walks 4 km east and 3 km north. How far is he from the start?", 5),
        ("Bo lives 4 km from school. Al lives 3 km from school. How far apart do they live?", None),
        ("24 pupils are split into 3 equal groups. Two groups go to the library. How many pupils stay?", 8),
        ("Tickets cost $12. Ann takes her 3 children to the show. How much does she pay for everyone?", 48),
        ("Kay has 3 sisters and twice as many brothers. How many children do her parents have?", 10),
        ("Kay invited 12 friends. Each friend brought 2 guests. How many people came?", 36),
        ("Lia has 12 pears. She eats 4 on both days. How many pears are left?", 4),
        ("Lia and Bo both bought 4 hats. How many hats did they buy?", 8),
        ("Two buses each go 4 miles per hour. How fast do they go together?", 4),
        ("A jar can hold 6 cups. Lia pours out 2 cups. How many cups can the jar hold?", 6),
        ("Lia had $20. She bought a $5 pen and paid $5. How much is left?", 15),
        ("9 kids are awake. 4 wake up. How many are awake?", 13),
        ("9 cars are on a road. 4 arrive home. How many are on the road?", 5),
        ("9 books are on the floor. Lia drops 4. How many are on the floor?", 13),
        ("There are 9 cans in the trash. Lia throws away 4 cans. How many cans are in the trash?", 13),
        ("3 boxes weigh 12 kg. They are not the same size. How much does each weigh?", None),
        ("A box of 6 donuts costs $9. Xavi needs 8 donuts. How much does he pay?", 18),
        ("A pack of 4 pens costs $6. Bo wants 10 pens. How much must he spend?", 18),
        ("Which is the largest? A) 3 feet B) 2 yards", None),
        ("Which is the least? A) 90 minutes B) 2 hours", None),
    ],
)
def test_the_answer_is_right_or_there_is_none(text, gold):
    result = parse_and_solve(text)
    assert result.status == "refused" or (gold is not None and result.value == gold), str(result)

"""Small worlds whose answer is known, each told in varied English. No code of the product works out an answer here."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from hypothesis import strategies as st


class Person(NamedTuple):
    name: str
    pronoun: str


PEOPLE = [
    *(Person(name, "she") for name in ("Anna", "Maria", "Lucy", "Priya", "Mrs. Okafor")),
    *(Person(name, "he") for name in ("Omar", "Hugo", "Ravi", "Peter", "Mr. Lind")),
]
THINGS = ["shells", "marbles", "stamps", "pencils", "plums", "buttons", "cherries", "toy cars", "coins", "books"]
CONTAINERS = [("box", "boxes"), ("bag", "bags"), ("jar", "jars"), ("basket", "baskets"), ("crate", "crates")]
SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty", 6: "sixty", 7: "seventy", 8: "eighty", 9: "ninety"}

HAS, HAD = ("has", "does not have"), ("had", "did not have")
ARE = ("are", "are not")


def past(told, base):
    return told, f"did not {base}"


GAINS = [past("found", "find"), past("bought", "buy"), past("got", "get"), past("won", "win")]
LOSSES = [past("lost", "lose"), past("sold", "sell"), past("gave away", "give away"), past("threw away", "throw away")]


@dataclass(frozen=True)
class Fact:
    """One sentence. Its pattern has places for `who`, `verb` and `amount`."""

    pattern: str
    verb: tuple[str, str]  # as told, and negated
    amount: str
    who: Person | None = None
    needed: bool = True
    without: int | None = None  # the answer when this is untold, if the rest is a sound problem
    denied: int | None = None  # the answer when this is negated, if one follows

    def negated(self):
        return replace(self, verb=self.verb[::-1])


@dataclass(frozen=True)
class World:
    facts: tuple[Fact, ...]
    question: str
    answer: int
    pronouns: bool = False
    conditional: bool = False
    vague_change: Fact | None = None  # takes the answer away when told after the first fact

    @property
    def text(self):
        sentences = [self._told(fact, before) for before, fact in zip((None, *self.facts), self.facts, strict=False)]
        if self.conditional and sentences:
            return _joined([*sentences[:-1], f"if {sentences[-1].removeprefix('then ')}, {self.question}"])
        return _joined([*sentences, self.question])

    def _told(self, fact, before):
        who = fact.who and fact.who.name
        if self.pronouns and fact.who and before and before.who == fact.who:
            rivals = [person.name for person in PEOPLE if person.pronoun == fact.who.pronoun]
            who = who if any(name in before.pattern for name in rivals) else fact.who.pronoun
        return fact.pattern.format(who=who, verb=fact.verb[0], amount=fact.amount)

    def __repr__(self):
        return f"<{self.text} = {self.answer}>"


def _joined(sentences):
    return ". ".join(sentence[0].upper() + sentence[1:] for sentence in sentences) + "?"


def said(random, number):
    if random.random() < 0.75:
        return f"{number:,}"
    tens, ones = divmod(number, 10)
    if tens in TENS:
        return f"{TENS[tens]}-{SMALL[ones]}" if ones else TENS[tens]
    return SMALL[number] if number < len(SMALL) else str(number)


def styled(random, facts, question, answer, vague_change=None):
    return World(tuple(facts), question, answer, random.random() < 0.5, random.random() < 0.2, vague_change)


def vague_change(random, who, things):
    amount = random.choice(["some", "a few", "several", "some of the", "a lot of"])
    return Fact(f"then {{who}} {{verb}} {{amount}} {things}", random.choice(LOSSES), amount, who)


def event(random, who, other, things, change):
    """A sentence in which the stock of `who` moves by `change`."""
    gave = random.choice([past("gave", "give"), past("handed", "hand"), past("sent", "send")])
    giver, taker = (other, who) if change > 0 else (who, other)
    tellings = [
        (who, random.choice(GAINS if change > 0 else LOSSES), f"{{amount}} {things}"),
        (who, random.choice(GAINS), f"{{amount}} more {things}")
        if change > 0
        else (who, random.choice(LOSSES), f"{{amount}} of the {things}"),
        (giver, gave, f"{{amount}} {things} to {taker.name}"),
        (giver, gave, f"{taker.name} {{amount}} {things}"),
        (taker, past("received", "receive"), f"{{amount}} {things} from {giver.name}"),
    ]
    subject, verb, rest = random.choice(tellings)
    opening = random.choice(["", "then ", "later, "])
    return Fact(f"{opening}{{who}} {{verb}} {rest}", verb, said(random, abs(change)), subject)


def stock(random):
    """A stock changes; the end, the start or one change is asked for."""
    who, other, bystander = random.sample(PEOPLE, 3)
    things, others = random.sample(THINGS, 2)
    changes = [random.choice([1, -1]) * random.randint(2, 30) for _ in range(random.randint(1, 3))]
    start = random.randint(4, random.choice([40, 4000])) - sum(change for change in changes if change < 0)
    end = start + sum(changes)
    events = [event(random, who, other, things, change) for change in changes]
    opening = random.choice(["{who} {verb} {amount} %s", "at first, {who} {verb} {amount} %s"]) % things
    closing = random.choice(["now {who} {verb} {amount} %s", "{who} {verb} {amount} %s now"]) % things
    first, last = Fact(opening, HAD, said(random, start), who), Fact(closing, HAS, said(random, end), who)
    asked = random.choice(["end", "end", "start", "change"])
    if asked == "end":
        answer, sign = end, 1
        covered = all(sum(changes[: count + 1]) >= 0 for count in range(len(changes)))
        implied = any(" more " in fact.pattern or " of the " in fact.pattern for fact in events[:1])
        before, after = [replace(first, without=end - start if covered and not implied else None)], []
        ending = random.choice(["now", "in the end", "left" if min(changes) < 0 else "now"])
        question = f"does {who.name} have {ending}"
    elif asked == "start":
        answer, sign = start, -1
        before, after = [replace(first, amount="some", needed=False)], [last]
        question = random.choice(["did %s have at first", "did %s have to begin with", "did %s start with"]) % who.name
    else:
        answer, sign = random.randint(2, end - 2), 1
        dropped = Fact(f"then {{who}} {{verb}} {{amount}} {things}", past("donated", "donate"), "some", who, False)
        before = [replace(first, without=answer - start if answer >= start else None)]
        after = [dropped, replace(last, amount=said(random, end - answer))]
        question = f"did {who.name} donate"
    # An event that is denied is as good as untold, while a state that is denied leaves its amount open.
    untold = [answer - sign * change for change in changes]
    events = [replace(fact, without=left, denied=left) for fact, left in zip(events, untold, strict=True)]
    if random.random() < 0.3:
        holder, kind = random.choice([(bystander, things), (who, others)])
        before.append(Fact(f"{{who}} {{verb}} {{amount}} {kind}", HAD, str(random.randint(2, 50)), holder, False))
    facts = [*before, *events, *after]
    return styled(random, facts, f"how many {things} {question}", answer, vague_change(random, who, things))


def comparison(random):
    """A chain of comparisons; one end is given and the other is asked for."""
    people = random.sample(PEOPLE, random.randint(2, 4))
    things = random.choice(THINGS)
    amounts, facts = [random.randint(2, 40)], []
    for base, who in pairwise(people):
        by, known = random.randint(2, 9), amounts[-1]
        tellings = [
            (known + by, said(random, by), f"more {things} than"),
            (known + by, said(random, by), f"{things} more than"),
            (known * by, said(random, by), f"times as many {things} as"),
            (known * 2, "twice", f"as many {things} as"),
        ]
        if known - by > 1:
            tellings.append((known - by, said(random, by), f"{random.choice(['fewer', 'less'])} {things} than"))
        for share, parts in (("half", 2), ("a third", 3), ("1/4", 4)):
            if known % parts == 0 and known > parts:
                tellings.append((known // parts, share, f"as many {things} as"))
        amount, told, words = random.choice(tellings)
        amounts.append(amount)
        facts.append(Fact(f"{{who}} {{verb}} {{amount}} {words} {base.name}", HAS, told, who))
    given, asked = random.choice([(0, -1), (-1, 0)])
    facts.append(Fact(f"{{who}} {{verb}} {{amount}} {things}", HAS, said(random, amounts[given]), people[given]))
    random.shuffle(facts)
    if random.random() < 0.3:
        question = f"how many {things} do {people[0].name} and {people[-1].name} have {_in_all(random)}"
        return styled(random, facts, question, amounts[0] + amounts[-1])
    return styled(random, facts, f"how many {things} does {people[asked].name} have", amounts[asked])


def _in_all(random):
    return random.choice(["in all", "altogether", "in total"])


def difference(random):
    """Two amounts are given, and the gap between them is asked for."""
    more, fewer, bystander = random.sample(PEOPLE, 3)
    things, low, gap = random.choice(THINGS), random.randint(2, 60), random.randint(1, 60)
    verb, do, base = random.choice([(HAS, "does", "have"), *((verb, "did", verb[1][8:]) for verb in GAINS)])
    amounts = [(more, low + gap), (fewer, low), (bystander, random.randint(2, 60))][: random.randint(2, 3)]
    pattern = f"{{who}} {{verb}} {{amount}} {things}"
    facts = [Fact(pattern, verb, said(random, amount), who, who != bystander) for who, amount in amounts]
    random.shuffle(facts)
    word, first, second = random.choice([("more", more, fewer), ("fewer", fewer, more)])
    return styled(random, facts, f"how many {word} {things} {do} {first.name} {base} than {second.name}", gap)


def parts(random):
    """Things of several colours; the whole or the rest is asked for."""
    who, things = random.choice(PEOPLE), random.choice(THINGS)
    colours = random.sample(["red", "green", "yellow", "blue", "white"], random.randint(2, 3))
    counts = {colour: random.randint(2, 40) for colour in colours}
    total = sum(counts.values())
    if random.random() < 0.5:
        facts = [
            Fact(f"{{who}} {{verb}} {{amount}} {colour} {things}", HAS, said(random, count), who, without=total - count)
            for colour, count in counts.items()
        ]
        return styled(random, facts, f"how many {things} does {who.name} have {_in_all(random)}", total)
    rest = counts.pop(colours[0])
    facts = [
        Fact(f"{{who}} {{verb}} {{amount}} {things}", HAS, said(random, total), who),
        *(
            Fact(f"{{amount}} of the {things} {{verb}} {colour}", ARE, said(random, count), without=rest + count)
            for colour, count in counts.items()
        ),
        Fact(f"{{amount}} {{verb}} {colours[0]}", ARE, "the rest", needed=False),
    ]
    if len(counts) == 1:  # "5 are not red. The rest are blue." still leaves the same rest.
        facts[1] = replace(facts[1], denied=rest)
    return styled(random, facts, f"how many {things} are {colours[0]}", rest)


def groups(random):
    """Equal groups; the total, the size or the number of groups is asked for."""
    who, things, (box, boxes) = random.choice(PEOPLE), random.choice(THINGS), random.choice(CONTAINERS)
    count, size = random.randint(2, 12), random.randint(2, 25)
    each, verb = random.choice(
        [
            (f"each {box} {{verb}} {{amount}} {things}", ("holds", "does not hold")),
            (f"every {box} {{verb}} {{amount}} {things}", ("contains", "does not contain")),
            (f"there {{verb}} {{amount}} {things} in each {box}", ARE),
        ]
    )
    sized = Fact(each, verb, said(random, size))
    counted = Fact(f"{{who}} {{verb}} {{amount}} {boxes} of {things}", HAS, said(random, count), who)
    total = Fact(f"{{who}} {{verb}} {{amount}} {things}", HAS, said(random, count * size), who)
    shared = Fact(
        f"{{who}} {{verb}} the {things} equally into {{amount}} {boxes}",
        (random.choice(["puts", "divides", "packs"]), "does not put"),
        said(random, count),
        who,
    )
    facts, question, answer = random.choice(
        [
            ([counted, sized], f"how many {things} does {who.name} have {_in_all(random)}", count * size),
            ([total, sized], f"how many {boxes} can {who.name} fill", count),
            ([total, shared], f"how many {things} are in each {box}", size),
        ]
    )
    return styled(random, facts, question, answer)


def rate(random):
    """A price or a speed; either side of the rate is asked for."""
    who, things = random.choice(PEOPLE), random.choice(["pencil", "stamp", "ticket", "melon"])
    count, each = random.randint(2, 12), random.randint(2, 30)

    def money(amount):
        return random.choice([f"${amount}", f"${amount}.00", f"{said(random, amount)} dollars"])

    article = random.choice(["each", "one", "a"])
    price = Fact(f"{article} {things} {{verb}} {{amount}}", ("costs", "does not cost"), money(each))
    bought = Fact(f"{{who}} {{verb}} {{amount}} {things}s", past("bought", "buy"), said(random, count), who)
    spent = Fact(f"{{who}} {{verb}} {{amount}} on {things}s", past("spent", "spend"), money(count * each), who)
    per = random.choice(["per", "every", "a", "each"])
    pace = Fact(f"{{who}} {{verb}} {{amount}} pages {per} day", ("reads", "does not read"), said(random, each), who)
    facts, question, answer = random.choice(
        [
            ([price, bought], f"how much did {who.name} {random.choice(['spend', 'pay'])}", count * each),
            ([price, spent], f"how many {things}s did {who.name} buy", count),
            ([pace], f"how many pages does {who.name} read in {count} days", count * each),
            ([pace], f"how many days does it take {who.name} to read {count * each} pages", count),
        ]
    )
    return styled(random, facts, question, answer)


TELLERS = [stock, comparison, difference, parts, groups, rate]


def worlds(*tellers):
    # A true Random spreads its choices evenly, which a share of refusals needs; Hypothesis picks its seed.
    randoms = st.randoms(use_true_random=True)
    return st.builds(lambda tell, random: tell(random), st.sampled_from(tellers or TELLERS), randoms)

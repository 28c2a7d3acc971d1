"""Clauses of logic. The rules only find the slots; `reader/logic/` checks and interprets them."""

from __future__ import annotations

from functools import partial

from wordstep.frames.syntax import Word
from wordstep.reader.logic.statements import (
    About,
    Both,
    Clause,
    Compares,
    Does,
    Either,
    Item,
    Kind,
    Not,
    Places,
    Said,
    Says,
    What,
    Words,
)
from wordstep.reader.rules import Family

RULES = Family()
rule, alias = RULES.rule, RULES.alias

MAX_SLOT_WORDS = 10
IS = "is|are|was|were"
DO = "do|does|did"


def words(*parts: Word | Words | None) -> Words:
    """The words of all the parts, in one row."""
    row: Words = ()
    for part in parts:
        if part is not None:
            row += part if isinstance(part, tuple) else (part,)
    return row


def row_of(family: Family, production: str, good: tuple[str, ...] = (), bad: tuple[str, ...] = ()) -> None:
    """A rule whose value is its words."""
    family.rule(production, good=good, bad=bad)(words)


row = partial(row_of, RULES)


def negated(negation: Word | None, what: What) -> What:
    return Not(what) if negation else what


# Slots

row("Run -> SLOT")
row("Slot -> WORD", good=("A", "order"))
row("Slot -> Run SLOT", good=("wooden spoons", "box of nails"), bad=("spoons and forks", "not spoons"))
row("Slot -> Run FIGURE", good=("Room 101",), bad=("ate 3 figs",))
row("Action -> DOES Run?", good=("have feathers", "bark"), bad=("have no feathers",))


@rule("Run -> Run SLOT")
def longer_run(run: Words, word: Word) -> Words | None:
    return (*run, word) if len(run) < MAX_SLOT_WORDS else None


@rule("Item -> the|a|an? Slot", good=["Rex", "the blue jeans", "A"])
def item(article: Word | None, slot: Words) -> Item | None:
    return None if len(slot) > 1 and slot[0].norm in ("a", "an", "the") else Item(slot, article)


@rule("Class -> a|an? Slot", good=["a dog", "wooden spoons", "for sale"], bad=["the dog"])
def kind(article: Word | None, slot: Words) -> Kind | None:
    return None if len(slot) > 1 and slot[0].norm in ("a", "an", "the") else Kind(slot, article is not None)


@rule("Items -> Item , Item")
@rule("Items -> Items , Item")
def items(first: Item | tuple[Item, ...], _comma: Word, last: Item) -> tuple[Item, ...]:
    return (*first, last) if isinstance(first, tuple) else (first, last)


@rule("Listed -> Item|Items ,? and Item", good=["Ann and Bo", "a bus, a van, and a car"])
@rule("Choice -> Item|Items ,? or Item", good=["Ann or Bo"])
def listed(first: Item | tuple[Item, ...], _comma: Word | None, joiner: Word, last: Item) -> tuple[Item, ...]:
    return items(first, joiner, last)


alias("Listed -> Items")

# What is said of a subject

alias("Complement -> Class")


@rule("Complement -> both? Class and also? Class", good=["red and round", "both a dog and a pet"])
def both(_both: Word | None, first: Kind, _and: Word, _also: Word | None, second: Kind) -> What:
    return Both((first, second))


@rule("Complement -> either? Class or Class", good=["either A or B"])
def either(_either: Word | None, first: Kind, _or: Word, second: Kind) -> What:
    return Either((first, second))


@rule("Complement -> neither Class nor Class", good=["neither cats nor dogs"])
def neither(_neither: Word, first: Kind, _nor: Word, second: Kind) -> What:
    return Both((Not(first), Not(second)))


@rule("Complement -> not Class", good=["not a cat"], bad=["not A or B"])
def not_in(_not: Word, what: Kind) -> What:
    return Not(what)


@rule(f"Said -> {IS} also? Complement", good=["is a dog", "are also pets"], bad=["is never a dog"])
def being(verb: Word, _also: Word | None, what: What) -> Said:
    return Said(verb, what)


@rule("Said -> Action", good=["need oil"])
def doing(action: Words) -> Said:
    return Said(action[0], Does(action))


@rule(f"Said -> {DO} not Action", good=["do not have hands"])
@rule("Said -> can not? Action", good=["can fly", "cannot fly"], bad=["may fly"])
def helped(verb: Word, negation: Word | None, action: Words) -> Said:
    return Said(verb, negated(negation, Does(action, able=verb.norm == "can")))


@rule("Restriction -> that|who|which Said", good=["that are smoked", "who swim"])
def restriction(_that: Word, said: Said) -> What | None:
    return said.what


# Claims about classes

row("Amongst -> all|some|none|one|each|any of the?", good=("all of the",), bad=("most of the",))
row("Amongst -> all the")
row("Amongst -> all|every|each|some|no|one|any|certain|only|a|an", bad=("most", "few"))
row("Amongst -> a certain")
row("Amongst -> at least one")
row("Amongst -> not all|every")
row("Amongst -> not all of? the")
row("Amongst -> not all of")
row("Anyone -> everything|everyone|everybody|anything|anyone|something|someone|somebody|nothing|nobody")
row("Anyone -> no one")
row(f"There -> there {IS}|exists|exist")

Subject = tuple[Words, Kind | None, What | None]


@rule("ClassSubject -> Amongst? Slot Restriction?", good=["all dogs", "dogs", "all things that are red"])
def class_subject(determiner: Words | None, slot: Words, restricted: What | None) -> Subject | None:
    found = kind(None, slot)
    return (determiner or (), found, restricted) if found else None


@rule("ClassSubject -> Anyone Restriction?", good=["everything that swims", "no one"])
def pronoun_subject(pronoun: Words, restricted: What | None) -> Subject:
    return pronoun, None, restricted


@rule("Claim -> ClassSubject Said", good=["all dogs are animals", "not every bird can fly"], bad=["most dogs are pets"])
def says(subject: Subject, said: Said) -> Clause:
    return Says(*subject, said)


@rule("Claim -> There a|an|some|no? Slot Restriction?", good=["there is a cat that is black"], bad=["there are 5 cats"])
def exists(there: Words, determiner: Word | None, slot: Words, restricted: What | None) -> Clause | None:
    found = kind(None, slot)
    return Says(words(there, determiner), found, None, Said(there[1], restricted)) if found else None


@rule(
    "Claim -> if something|someone|anything|anyone Said ,? then? it|they Said",
    good=["if something is a cat, it is a pet"],
)
def conditional(opening: Word, one: Word, condition: Said, *rest: Word | Said | None) -> Clause:
    assert isinstance(rest[-1], Said)
    return Says((opening, one), None, condition.what, rest[-1])


@rule("Claim -> Item Said", good=["Rex is a dog", "the blue jeans are not cheap"])
def about(subject: Item, said: Said) -> Clause:
    return About(subject, said)


# Comparisons and places

row("Versus -> much|far|no? ER than", good=("taller than", "no taller than"), bad=("tall than",))
row("Versus -> much|far|no? more|less|fewer GRADED? than", good=("less tall than", "more than"))
row("Versus -> exactly|just? as much|many? GRADED? as", good=("as tall as", "as much as"), bad=("twice as tall as",))
row("Versus -> at least|most as much|many? GRADED? as")
row("Versus -> at? the same MEASURE as", good=("the same height as",))
row("Versus -> somewhere? above|below|before|after|behind|beneath|under|underneath|over", bad=("just before",))
row("Versus -> somewhere? to|on the left|right|north|south|east|west of", bad=("immediately to the left of",))
row("Versus -> left|right|north|south|east|west|ahead of")
row("Versus -> further|farther left|right|north|south|east|west|ahead|back than")
row("Versus -> in front of")
row("Within -> in|inside|into|within of?")

row("Nth -> ORDINAL")
row("Rank -> the? Nth? EST", good=("the tallest", "second newest", "the leftmost"), bad=("the taller",))
row("Rank -> the? RANK", good=("the second-newest", "second-to-last"))
row("Rank -> the? Nth? most|least|fewest GRADED?", good=("the most expensive", "the least"))
row("Rank -> the? NTHMOST GRADED?", good=("the second-most expensive",))
row("Rank -> in? the? Nth|last|penultimate place|position?", good=("first", "in last place"))
row("Rank -> in? RANK place|position")
row("Rank -> the? Nth|next to|from? the? last", good=("second to last", "next to last"))
row("Rank -> the? Nth from the? left|right|top|bottom|front|back", good=("the third from the right",))
row("Rank -> on|at|to the far|very left|right", bad=("on the left",))
row("Rank -> on|at the left|right end")
row("Rank -> the? furthest|farthest to|on? the? left|right")
row("Rank -> on|at the? very? top|bottom", good=("at the very top", "on top"))
row("Rank -> at|in the very? front|back")
row("Rank -> in the middle|center|centre")

Verb = tuple[Word, Word | None]  # the verb, and its "not"


@rule(f"Ranks -> {IS} not? located|positioned|placed?")
def copula(verb: Word, negation: Word | None, _where: Word | None) -> Verb:
    return verb, negation


@rule("Ranks -> DOES")
def main_verb(verb: Word) -> Verb:
    return verb, None


@rule(f"Ranks -> {DO} not DOES")
def negated_verb(_do: Word, negation: Word, verb: Word) -> Verb:
    return verb, negation


@rule(f"Standard -> Item {IS}|{DO}|has|have?", good=["Bo", "Bo is"])
def standard(other: Item, _verb: Word | None) -> Item:
    return other


@rule(
    "Claim -> Item Ranks Versus Standard",
    good=["Ann is less tall than Bo is", "Ann does not run faster than Bo"],
    bad=["Ann is 3 years older than Bo"],
)
def compares(left: Item, verb: Verb, degree: Words, right: Item) -> Clause:
    return Compares(left, verb[0], words(verb[1], degree), right)


@rule("Claim -> Item Ranks Within? Item", good=["the key fits inside the box", "Ann beat Bo"])
def fits_or_beats(left: Item, verb: Verb, within: Words | None, right: Item) -> Clause | None:
    wanted = ("fit", "fits", "fitted") if within else ("beat", "beats")
    return compares(left, verb, within or (), right) if verb[0].norm in wanted else None


@rule("Claim -> Item Ranks Rank one?", good=["the owl is the second from the left", "Ann finished last"])
def places(subject: Item, verb: Verb, rank: Words, _one: Word | None) -> Clause:
    return Places(subject, verb[0], words(verb[1], rank))


# Questions that put the verb first


@rule(f"VerbFirst -> {IS} ClassSubject|Item also? Complement", good=["is Rex a mammal", "are all dogs animals"])
def is_it(verb: Word, subject: Subject | Item, _also: Word | None, what: What) -> Clause:
    return About(subject, Said(verb, what)) if isinstance(subject, Item) else Says(*subject, Said(verb, what))


@rule(f"VerbFirst -> {DO}|can ClassSubject|Item Action", good=["does Rex have fur", "can all birds fly"])
def does_it(verb: Word, subject: Subject | Item, action: Words) -> Clause:
    return is_it(verb, subject, None, Does(action, able=verb.norm == "can"))


@rule(f"Asked -> {IS} Item not?")
def copula_first(verb: Word, subject: Item, negation: Word | None) -> tuple[Item, Verb]:
    return subject, (verb, negation)


@rule(f"Asked -> {DO} Item not? DOES")
def do_first(_do: Word, subject: Item, negation: Word | None, verb: Word) -> tuple[Item, Verb]:
    return subject, (verb, negation)


@rule("VerbFirst -> Asked Versus Standard", good=["is Ann taller than Bo", "did Ann arrive before Bo"])
def asks_comparison(asked: tuple[Item, Verb], degree: Words, right: Item) -> Clause:
    return compares(*asked, degree, right)


@rule("VerbFirst -> Asked Within? Item", good=["does the key fit in the box"])
def asks_fit(asked: tuple[Item, Verb], within: Words | None, right: Item) -> Clause | None:
    return fits_or_beats(*asked, within, right)


@rule("VerbFirst -> Asked Rank one?", good=["is Ann the tallest"])
def asks_place(asked: tuple[Item, Verb], rank: Words, one: Word | None) -> Clause:
    return places(*asked, rank, one)

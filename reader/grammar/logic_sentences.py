"""Whole sentences of logic: premises, questions, options, and the opening of a puzzle."""

from __future__ import annotations

from functools import partial

from wordstep.frames.syntax import Word
from wordstep.reader.grammar.logic_clauses import Verb, compares, row_of, words
from wordstep.reader.logic.statements import (
    Clause,
    CompareItems,
    Conclusion,
    Item,
    Joined,
    Option,
    Preamble,
    Premise,
    Roster,
    Sort,
    Statement,
    Whether,
    Which,
    WhichOption,
    Words,
)
from wordstep.reader.rules import Family

RULES = Family()
rule, alias, row = RULES.rule, RULES.alias, partial(row_of, RULES)

row("Truths -> true or false")
row("Truths -> true , false ,? or unknown|uncertain")
row("Judge -> is the|this following? statement|claim|sentence|conclusion? true|Truths")
row("Judge -> Truths")
row("Them -> them|these|everything|everyone")
row("Them -> all? the items|things|people")
row("Way -> in? ascending|descending|increasing|decreasing order?")
row("Way -> Way by|of MEASURE")
row("Way -> by MEASURE ,? Way")
row("Way -> from the? most|least? GRADED to the? most|least? GRADED")
row("Scene -> SCENE")
row("Scene -> Scene SCENE")


@rule("Scene -> Scene ,")
def scene_pause(scene: Words, _comma: Word) -> Words:
    return scene


@rule("Statement -> Claim .?", good=["All dogs are animals."], bad=["Noor has 7 shells.", "Rex is a dog?"])
def premise(claim: Clause, _stop: Word | None) -> Premise:
    return Premise(claim)


@rule("Concluded -> therefore|thus|hence|so|consequently ,? Claim .?", good=["Therefore, some cats are pets."])
def conclusion(_so: Word, _comma: Word | None, claim: Clause, _stop: Word | None) -> Conclusion:
    return Conclusion(claim)


@rule("Query -> VerbFirst ?", good=["Is Rex a mammal?"], bad=["Is Rex a mammal."])
@rule("Query -> VerbFirst")
def whether(claim: Clause, _mark: Word | None = None) -> Whether:
    return Whether(claim, inverted=True)


@rule("Statement -> Judge ?|:|.", mark=-1, good=["Is the following statement true, false, or unknown?"])
def judge_next(*_words: Word | Words) -> Whether:
    return Whether(None)


@rule("Statement -> Judge : Claim .|?", good=["True or false: Rex is a cat."])
@rule("Query -> IsItTrue that Claim .|?", good=["Is it true that Rex is a cat?"])
def judge(_judge: Words, _link: Word, claim: Clause, _stop: Word) -> Whether:
    return Whether(claim)


row("IsItTrue -> is it true|Truths")


@rule("Statement -> OPTION Claim|Item .?", good=["(A) The owl is the leftmost"])
def option(letter: Word, content: Clause | Item, _stop: Word | None) -> Option:
    return Option(letter, content)


row("WhichOf -> which of the following statements|options?")
row("WhichOf -> which of these statements|options?")
row("WhichOf -> which statement|options?")


@rule("Statement -> WhichOf is true|correct ?|:", good=["Which of the following is true?"], bad=["Which is false?"])
@rule("Statement -> WhichOf must be true|correct ?|:")
def which_option(*_words: Word | Words) -> WhichOption:
    return WhichOption()


@rule("Query -> compare Item with|to|and Item .?", good=["Compare A with B."])
def compare_items(_compare: Word, left: Item, _with: Word, right: Item, _stop: Word | None) -> CompareItems:
    return CompareItems(left, right)


@rule(
    "Query -> sort|order|rank|list|arrange|put Them? Way .?",
    good=["Sort ascending.", "Order them from oldest to youngest."],
    bad=["Sort them."],
)
def sort(_sort: Word, _them: Words | None, way: Words, _stop: Word | None) -> Sort:
    return Sort(way)


row("Who -> who|which|what")
row("Who -> which of them|these")
row("Who -> which GRADED|one")


def _noun(who: Words) -> Word | None:
    return who[1] if len(who) == 2 else None


@rule("Query -> Who Ranks Rank one? ?", good=["Who finished first?", "Which book is the leftmost?"])
def which(who: Words, verb: Verb, rank: Words, _one: Word | None, _mark: Word) -> Which:
    return Which(_noun(who), verb[0], words(verb[1], rank))


row("Greater -> ER")
row("Greater -> more|less|fewer GRADED?")


@rule("Query -> Who Ranks Greater ,|: Choice ?", good=["Who is taller, Ann or Bo?"])
def which_of(who: Words, verb: Verb, degree: Words, _comma: Word, choice: tuple[Item, ...], _mark: Word) -> Which:
    return Which(_noun(who), verb[0], words(verb[1], degree), choice)


alias("Statement -> Query|Concluded")

# Several statements in one sentence

row("AndAlso -> ,|;? and|but|while")
row("AndAlso -> ,|;")


@rule(
    "Premises -> Claim|Premises AndAlso Claim",
    good=["Ann is taller than Bo, and Bo is taller than Cy"],
    bad=["Rex is a cat or Tom is a dog"],
)
def premises(first: Clause | Joined, joiner: Words, last: Clause) -> Joined:
    return joined(first, joiner, Premise(last))


def joined(first: Clause | Joined, joiner: Words, last: Statement) -> Joined:
    before = first if isinstance(first, Joined) else Joined((Premise(first),), ())
    return Joined((*before.parts, last), before.joiners + joiner)


@rule(
    "Premises -> Item Ranks Versus Standard ,? and|but Versus? Standard",
    good=["Ann is taller than Bo but shorter than Cy", "Ann is taller than Bo and Cy"],
    bad=["Ann is not taller than Bo and Cy"],
)
def two_standards(
    left: Item,
    verb: Verb,
    degree: Words,
    right: Item,
    comma: Word | None,
    joiner: Word,
    other_degree: Words | None,
    other: Item,
) -> Joined | None:
    if verb[1] or degree[0].norm == "no" or (other_degree is None and joiner.norm == "but"):
        return None
    second = Premise(compares(left, verb, other_degree or degree, other))
    return joined(compares(left, verb, degree, right), words(comma, joiner), second)


@rule("Statement -> Premises .?")
def all_premises(several: Joined, _stop: Word | None) -> Joined:
    return several


@rule("Statement -> Claim|Premises ,|; and? Concluded", good=["All cats are pets, Tom is a cat, so Tom is a pet."])
def argument(first: Clause | Joined, comma: Word, joiner: Word | None, last: Conclusion) -> Joined:
    return joined(first, words(comma, joiner), last)


row("Given -> if|suppose")
row("Given -> given|suppose that")


@rule(
    "Statement -> Given Claim|Premises , then? Query",
    good=["If Ann is taller than Bo, who is the tallest?"],
    bad=["If Rex is a cat, then Tom is a dog."],
)
def given(opening: Words, first: Clause | Joined, comma: Word, then: Word | None, query: Statement) -> Joined:
    return joined(first, words(opening, comma, then), query)


# The opening of a puzzle


@rule(
    "Statement -> Scene? NUMBER Scene : Listed .?",
    good=["On a wall hang three maps: a road map, a sea map, and a star map."],
    bad=["There are maps: a road map and a sea map."],
)
def roster(
    before: Words | None, count: Word, after: Words, _colon: Word, things: tuple[Item, ...], _stop: Word | None
) -> Roster:
    return Roster(before or (), count, after, things)


row(
    "Passage -> the|this|these|each following? paragraph|paragraphs|puzzle|puzzles|text|passage|statements|clues below?"
)
row("Describes -> each? describe|describes|concern|concerns")
row("SetOf -> a set|group|row of")
row("InOrder -> arranged|placed|ranked|standing? in a? fixed|strict? order")
row("Sound -> are logically? consistent|true")
row("Sound -> Sound within|in Passage")


@rule(
    "Statement -> Passage Describes SetOf? NUMBER GRADED InOrder .?",
    good=["This puzzle concerns four boxes placed in a strict order."],
)
def fixed_order(
    _passage: Words, _verb: Words, _set: Words | None, count: Word, *_rest: Word | Words | None
) -> Preamble:
    return Preamble(count)


@rule(
    "Statement -> all? Passage Sound .?",
    mark=-1,
    good=["The clues are consistent."],
    bad=["The clues may be consistent."],
)
def sound(*_words: Word | Words | None) -> Preamble:
    return Preamble()

"""Constructions that give a counted phrase the noun, the number or the scale that it leaves to its neighbours."""

from __future__ import annotations

from operator import attrgetter

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Phrase, Word
from wordstep.lexicon.meanings import MODIFIERS, NOUNS, SCALES
from wordstep.reader.compose.constructions import Constructions
from wordstep.reader.compose.phrases import (
    has,
    is_attribute,
    is_definite,
    is_each,
    is_indefinite,
    is_measured,
    is_named,
    is_plural,
    norm,
    noun,
    number,
    one,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import is_in_two_units

RULES = Constructions()


@RULES.rule("and others", good=["Bo sold 4 saws and 7 other tools."], bad=["Bo sold 4 saws and 7 more tools."])
def and_others(predication: Predication) -> Predication | None:
    """In "4 saws and 7 other tools", the saws are tools."""
    for phrase in filter(attrgetter("conjuncts"), predication.phrases):
        *firsts, last = phrase.conjuncts
        is_other = last.amount is not None and norm(last.amount.degree) == "other" and is_named(last)
        if is_other and firsts and all(number(each) and each.head and noun(each) != noun(last) for each in firsts):
            sorts = tuple(_as_sort_of(each, last) for each in firsts)
            return predication.swapped(phrase, replace(phrase, conjuncts=(*sorts, last)))
    return None


def _as_sort_of(phrase: Phrase, wider: Phrase) -> Phrase:
    assert phrase.head is not None
    sort = replace(phrase.head, text=phrase.head.lemma, norm=phrase.head.lemma)
    return replace(phrase, head=wider.head, modifiers=(*phrase.modifiers, sort))


@RULES.rule(
    "out of", good=["3 out of 9 ducks flew away.", "Bo ate 2 out of the 8 figs."], bad=["Bo took 2 out of the box."]
)
def out_of(predication: Predication) -> Predication | None:
    """The first number counts what the second does."""
    for phrase in predication.phrases:
        if phrase.head is not None or not number(phrase) or phrase.of:
            continue
        parts = (*phrase.parts, *predication.parts)
        whole = next((part.phrase for part in parts if norm(part.word) == "out of" and number(part.phrase)), None)
        if whole is not None and whole.head is not None:
            return predication.swapped(phrase, replace(phrase, head=whole.head, modifiers=whole.modifiers))
    return None


@RULES.rule(
    "share of the setting",
    good=["In a class of 45, two fifths are boys.", "Among 60 voters, 40% chose Bo."],
    bad=["In a class of 45, 20 are boys.", "In 2 hours, half were sold."],
)
def share_of_the_setting(predication: Predication) -> Predication | None:
    """ "In a class of 45, two fifths are boys" is "two fifths of 45 are boys"."""
    subject = predication.subject
    share = number(subject)
    if subject is None or share is None or subject.head or subject.of or not (share.percent or share.value < 1):
        return None
    for part in predication.parts:
        whole = part.phrase.of if part.phrase and has(part.phrase, "group") and not part.phrase.amount else part.phrase
        if norm(part.word) in ("in", "of", "out of", "among") and whole and number(whole) and not has(whole, "unit"):
            whole = whole if whole.head or whole is part.phrase else replace(whole, head=_members(whole))
            parts = [other for other in predication.parts if other is not part]
            return predication.but(subject=replace(subject, of=whole), parts=parts)
    return None


def _members(count: Phrase) -> Word:
    return Word(count.span, "members", "members", "member", "plural")


@RULES.rule(
    "each of those",
    good=["For the blue boxes, he fills each box with 20 cards.", "Of the old hens, each hen lays 2 eggs."],
    bad=["For the blue boxes, he buys 2 lids each day.", "For the boxes, he fills each box with 20 cards."],
)
def each_of_those(predication: Predication) -> Predication | None:
    """After "for the blue boxes", "each box" is each blue box."""
    for each in filter(is_each, predication.phrases):
        named = [other for other in predication.phrases if noun(other) == noun(each) != "" and is_definite(other)]
        if named and named[0].modifiers and not each.modifiers:
            return predication.swapped(each, replace(each, modifiers=named[0].modifiers))
    return None


@RULES.rule("the three", good=["The three have 9 figs.", "How many did the two of them eat?"], bad=["Two have 9 figs."])
def the_three(predication: Predication) -> Predication | None:
    """ "The three of them" is "they"."""
    subject = predication.subject
    if subject is None or subject.head or not number(subject) or sense(subject.determiner) != "definite":
        return None
    if is_named(subject.of) or subject.modifiers or not any(map(is_measured, predication.objects)):
        return None
    they = Word(subject.span, "they", "they", "they", "plural", frozenset({"pronoun"}))
    return predication.but(subject=Phrase(subject.span, they))


@RULES.rule("scale", good=["A rope is 5 feet long.", "How many years old is Bo?"], bad=["5 ropes are long."])
def scale(predication: Predication) -> Predication | None:
    """The adjective after a measure says what it measures."""
    measure = predication.objects[-1] if predication.objects else None
    if measure is None or not (
        has(measure, "unit") or is_in_two_units(measure) or (number(measure) and measure.head is None)
    ):
        return None
    words = [part for part in (*predication.parts, *measure.parts) if part.kind in ("adjective", "manner")]
    named = next((part for part in words if part.word and part.word.lemma in SCALES), None)
    if named is None:
        return None
    scaled = replace(measure, scale=named.word, parts=tuple(part for part in measure.parts if part is not named))
    return predication.but(parts=[part for part in predication.parts if part is not named]).swapped(measure, scaled)


@RULES.rule(
    "shared noun", good=["Bo scored 5, 6 and 7 points.", "They are 2 and 3 feet."], bad=["Bo has 5 pens and 6 cups."]
)
def shared_noun(predication: Predication) -> Predication | None:
    """In a list of numbers, the noun comes only with the last."""
    for phrase in filter(attrgetter("conjuncts"), predication.phrases):
        *firsts, last = phrase.conjuncts
        if firsts and noun(last) and all(number(each) and not each.head and not each.of for each in firsts):
            named = tuple(replace(each, head=last.head, of=last.of) for each in phrase.conjuncts)
            return predication.swapped(phrase, replace(phrase, conjuncts=named))
    return None


@RULES.rule(
    "same noun",
    good=["Bo has 4 red pens and 3 blue ones.", "Bo took 4 photos of a cat and 3 of a dog."],
    bad=["Bo ate 4 bags of figs and 3 of the plums."],
)
def same_noun(predication: Predication) -> Predication | None:
    """In a list, a later count that leaves its noun out has that of the first."""
    for phrase in filter(attrgetter("conjuncts"), predication.phrases):
        first, *others = phrase.conjuncts
        if first.head and number(first) and not has(first, "unit") and any(_echoes(each, first) for each in others):
            named = (replace(each, head=first.head) if _echoes(each, first) else each for each in others)
            return predication.swapped(phrase, replace(phrase, conjuncts=(first, *named)))
    return None


def _echoes(count: Phrase, first: Phrase) -> bool:
    if not number(count) or is_named(count):
        return False
    if count.of is None:
        return noun(count) == "one" and first.of is None
    return first.of is not None and is_named(count.of) and not (is_plural(count.of) or has(count.of, "mass", "group"))


@RULES.rule("as many as can be", good=["Bo fills as many bags as he can."], bad=["Bo fills as many bags as Al."])
def as_many_as_can_be(predication: Predication) -> Predication | None:
    """It compares with nothing, and only says that whole groups are made."""
    than = predication.standard
    if than is None or not (than.lemma in ("can", "could") or [norm(part.word) for part in than.parts] == ["possible"]):
        return None
    for phrase in predication.phrases:
        if phrase.amount is not None and sense(phrase.amount.degree) == "as":
            predication = predication.swapped(phrase, replace(phrase, amount=None))
    return predication.but(standard=None)


@RULES.rule("one each", good=["Bo eats a fig every 2 days.", "They each get a hat."], bad=["Bo gets a hat."])
def one_each(predication: Predication) -> Predication | None:
    """Beside "each" or "per", the article is a number."""
    things = predication.objects[-1] if predication.objects else None
    if things is None or things.determiner is None or not is_indefinite(things) or predication.lemma == "be":
        return None
    others = [part for part in predication.parts if part.phrase is not things]
    is_spread = any(sense(part.word) in ("each", "per") or is_each(part.phrase) for part in others)
    is_valued = any(
        is_measured(part.phrase) and not (is_each(part.phrase) or sense(part.word) == "per") for part in others
    )
    if not (is_spread or is_each(predication.subject)) or is_valued or is_measured(things) or is_attribute(things):
        return None
    return predication.swapped(things, replace(things, amount=Amount(one(things.determiner)), determiner=None))


@RULES.rule(
    "unknown number",
    good=["Bo has an unknown number of figs.", "Bo ate an unspecified amount of jam."],
    bad=["Bo has a lucky number."],
)
def unknown_number(predication: Predication) -> Predication | None:
    """ "An unknown number of figs" is "some figs"."""
    for phrase in predication.phrases:
        words = [word for word in phrase.modifiers if word.norm in MODIFIERS["unknown"]]
        if words and phrase.of is not None and noun(phrase) in NOUNS["counting"] and not predication.question:
            some = Amount(quantifier=replace(words[0], sense="some"))
            return predication.swapped(phrase, replace(phrase.of, span=phrase.span, amount=some, parts=phrase.parts))
    return None

"""The words that take the place of "how many more figs" or "how far" when a question is answered."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import ATTRIBUTES
from wordstep.realizer.wording import Wording, join

_DEGREES = ("more", "less", "fewer", "extra", "additional")
_SHARES = ("fraction", "percent", "percentage", "part", "portion", "proportion")
_SAID_BY_THE_UNIT = ("money", "cash", "time", "amount")
_SAID_AFTER = ("long", "tall", "wide", "deep", "high", "thick", "old")
_LEFT_UNSAID = ("far", "heavy", "big", "large", "fast", "hot", "cold", "warm", "long", "tall", "high", "deep")


def amount_for(words: Wording, asked: Phrase, phrase: str, is_predicate: bool) -> str | None:
    """None where `phrase`, its words, is of no known shape. `is_predicate`: it follows a form of "be"."""
    said = phrase.split()
    is_total = any(word.norm == "total" for word in asked.modifiers)
    opener, rest = " ".join(said[:2]).lower(), [word for word in said[2:] if word != "total" or not is_total]
    quantity = words.graph.asked
    if words.measure(quantity).dimension == "clock":
        return words.number(quantity)
    if opener == "what":
        return words.rate(quantity)
    if opener == "how many":
        return _how_many(words, asked, rest)
    if opener == "how much":
        return _how_much(words, asked, rest)
    first, _, second = opener.partition(" ")
    if first == "what" and second in _SHARES:
        return join(words.figure(quantity), *rest)
    if first == "what" and second in ATTRIBUTES and not rest:
        return words.rate(quantity)
    return _how_great(words, second, rest, is_predicate) if first == "how" else None


def _how_great(words: Wording, adjective: str, rest: list[str], is_predicate: bool) -> str | None:
    """ "How tall", "how far", "how old"."""
    quantity = words.graph.asked
    is_duration = words.measure(quantity).dimension == "time" and adjective != "old"
    if adjective in _SAID_AFTER and is_predicate and not is_duration:
        if not words.measure(quantity).unit:  # "Bo is 45", and not "45 old".
            return join(words.number(quantity), *rest)
        return join(words.measured(quantity), adjective, *rest)
    return join(words.rate(quantity), *rest) if adjective in _LEFT_UNSAID else None


def _how_many(words: Wording, asked: Phrase, rest: list[str]) -> str | None:
    quantity, head = words.graph.asked, asked.head
    if head is not None and head.sense == "singular" and not words.is_one(quantity):
        return None  # The question is misworded, or its parse is.
    if head is None or head.text not in rest:
        return _with_own_noun(words, rest, bool(asked.conjuncts) or head is not None)
    if words.symbol(quantity) and head.lemma == words.measure(quantity).unit:
        if any(word.norm != "total" for word in asked.modifiers):  # "silver dollars"
            return join(words.number(quantity), *rest)
        return join(words.figure(quantity), *(word for word in rest if word != head.text))
    if words.is_one(quantity) and head.norm != head.lemma:
        rest[rest.index(head.text)] = words.lexicon.singular(head.norm)
    return join(words.number(quantity), "of the" if rest[0][0].isdigit() else "", *rest)


def _with_own_noun(words: Wording, rest: list[str], has_its_nouns: bool) -> str:
    """The question has no one noun: "how many more", "how much of the rope", "how many cats and dogs"."""
    quantity = words.graph.asked
    if has_its_nouns:
        return join(words.number(quantity), *rest)
    if "of" in rest[:2]:
        return join(words.measured(quantity), *rest)
    if rest and rest[0] in _DEGREES and words.measure(quantity).dimension == "count":
        return join(words.number(quantity), rest[0], words.noun(quantity, words.is_one(quantity)), *rest[1:])
    return join(words.measured(quantity) if rest and rest[0] in _DEGREES else words.amount(quantity), *rest)


def _how_much(words: Wording, asked: Phrase, rest: list[str]) -> str | None:
    quantity, head = words.graph.asked, asked.head
    if head is None or head.text not in rest:
        return _with_own_noun(words, rest, bool(asked.conjuncts))
    place = rest.index(head.text)
    degree = rest[:1] if rest[0] in _DEGREES else []
    if head.lemma in _SAID_BY_THE_UNIT or head.lemma in ATTRIBUTES:
        return join(words.measured(quantity), *degree, *rest[place + 1 :]) if asked.of is None else None
    stuff, measure = rest[len(degree) :], words.measure(quantity)
    if measure.dimension == "money":
        return join(words.measured(quantity), *degree, "in", *stuff)
    unit = words.noun(quantity, words.is_one(quantity)).partition(" of ")[0]
    if not unit or words.symbol(quantity) or measure.unit == head.lemma:
        return None
    return join(words.number(quantity), *degree, unit, "of", *stuff)

"""What the ledger records of a word, and the rules by which it does."""

from __future__ import annotations

from typing import Literal, NamedTuple

from wordstep.frames.base import Span
from wordstep.lexicon.harmless import HARMLESS

Use = Literal["number", "aside", "cue", "harmless", "description", "scene", "function_word", "unspent"]


class WordUse(NamedTuple):
    span: Span
    use: Use
    rule: str  # a key of RULES


def judged(span: Span, rule: str, doubt: str, use: Use = "harmless") -> WordUse:
    """Spent by `rule`, if one was found; otherwise unspent, for the reason `doubt`."""
    return WordUse(span, use, rule) if rule else unspent(span, doubt)


def interpreted(span: Span, is_done: bool, doubt: str, is_echo: bool = False) -> WordUse:
    """A cue, if the proof does what the word calls for, or if the question and the text both have the word."""
    return judged(span, "interpreted" if is_done else "echoed" if is_echo else "", doubt, "cue")


def listed(name: str, *forms: str) -> str:
    return "" if HARMLESS[name].isdisjoint(forms) else "listed"


def unspent(span: Span, doubt: str) -> WordUse:
    return WordUse(span, "unspent", doubt)


RULES: dict[str, str] = {
    "literal": "It states an operation, or a number that is not known.",
    "task": "It is talk about the task, which changes no value.",
    "form": "It says how to give the answer, or it belongs to an option.",
    "given": "A number: it gives a quantity its value.",
    "interpreted": "A cue: the working does what it calls for.",
    "echoed": "The question and the text both say it, so it only picks an amount out.",
    "description": "A description: it says what a quantity is of, whose it is, or what is done to it.",
    "scene": "Scene: its clause changes nothing that the working counts.",
    "function_word": "A function word or a mark: it is on the list of those that change no answer.",
    "listed": "Harmless: it is on the lexicon's list of such words that change no answer.",
    "phrasal_verb": "Harmless: it is part of its verb.",
    "not_an_amount": "Harmless: it names something, and counts nothing.",
    "article": "A number set aside: it says no more than “a”.",
    "other_question": "A number set aside: a later question uses it.",
    "redundant": "A number set aside: the answer does not need it, and it fits the other numbers.",
    "retold": "A number set aside: it repeats an amount that the working has.",
    "count_of_terms": "A number set aside: it counts the terms that the working has one by one.",
    "asked_of_one": "A number set aside: it counts the groups, and the question asks about each one.",
    "superseded": "A number set aside: a later count takes its place.",
    "other_kind": "A number set aside: it counts something that neither the question nor the working mentions.",
    "other_sort": "A number set aside: the question asks about another sort.",
    "other_holder": "A number set aside: the question asks about someone else.",
    "other_occasion": "A number set aside: the question asks about another time, place or purpose.",
    "other_event": "A number set aside: the question asks about another event.",
    "other_measure": "A number set aside: it measures an event in a way that is not asked about.",
    "unused_number": "The number is not used, and nothing shows that it is about something else.",
    "laden_word": "The word calls for arithmetic that the working does not do.",
    "embedding_verb": "The verb may mean that what follows it did not happen.",
    "not_yet": "The change may not have happened, and the working counts it.",
    "unlisted": "The word may change an amount, and is not listed as harmless.",
    "hedge": "The word makes an amount or an event uncertain, and the working takes it as certain.",
    "negation": "The working takes no account of what is denied.",
    "alternative": "The text gives a choice, and the working does not.",
    "vague_amount": "The amount is left open, and the working leaves it out.",
    "selector": "The word picks one thing out of several, and the working does not.",
    "rate": "The amount is said of each one, and the working counts it once.",
    "occasions": "The words say how often or for how long, and the working does not follow them.",
    "uncounted_event": "This may change what is counted, and the working leaves it out.",
    "unclear_change": "The working takes this for a change to what is asked about, and the words need not make it one.",
    "uncounted_thing": "This may add to what is counted, and the working leaves it out.",
    "stranger": "Only the question names this, and the working answers about something else.",
    "asked_unit": "The working does not give its answer in this unit.",
    "not_restated": "The answer is a number of the text, which is not said of this.",
    "not_told": "The text never says this of the amount that the working finds.",
    "not_a_total": "The working adds up, and this need not be a total.",
    "other_term": "The question's words do not hold of this amount, and the working adds it.",
    "below_nothing": "No amount of this can be less than zero.",
    "overlap": "The working adds groups that may have members in common.",
    "sorts": "The text never says which are of this sort.",
    "uneven": "The steps do not come out even, so one of them is likely misread.",
    "two_routes": "The working counts this amount twice.",
    "kinds_differ": "The working takes this for an amount of something else.",
    "direction": "The working takes this in the wrong direction.",
}
"""Each rule as a sentence. From `unused_number` on, they are the reasons for which a word is unspent."""

UNSOUND = frozenset({"two_routes", "kinds_differ", "direction", "uneven"})
"""The reasons that are faults of the working, rather than words that it has no place for."""

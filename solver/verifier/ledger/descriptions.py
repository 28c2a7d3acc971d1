"""What a clause says of one of its numbers, and what the question says of the amount that it wants."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.lexicon.harmless import HARMLESS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying


class Description(NamedTuple):
    """All that could tell one amount from another."""

    sort: set[str]
    holder: set[str]
    occasion: set[str]
    deed: set[str]

    @property
    def words(self) -> set[str]:
        return self.sort | self.holder | self.occasion | self.deed


def describe(mention: Mention) -> Description:
    saying, family = mention.saying, mention.saying.family
    sort: set[str] = set()
    occasion: set[str] = set()
    for other in (each for member in family for each in member.mentions):
        if other.top is mention.top:
            sort |= other.sorts | ({other.noun} if other.has("name") else set())
        elif not other.top.numbers and other.place != "subject":
            occasion |= other.sorts | {other.noun}
    holder = set()
    if (subject := saying.subject) and subject.phrase.amount is None and not subject.phrase.conjuncts:
        owner = subject.phrase.owner.head if subject.phrase.owner else None
        holder, occasion = {saying.holder}, occasion | subject.sorts | {owner.lemma if owner else ""}
    deed = {member.lemma for member in family}
    return Description(sort, holder - {""}, occasion - HARMLESS["modifiers"] - {""}, deed - {""})


class Question:
    def __init__(self, sayings: Sequence[Saying]) -> None:
        self.sayings = sayings
        self.mentions = [mention for saying in sayings for mention in saying.mentions]
        self.lemmas = {lemma for saying in sayings for lemma in saying.lemmas}
        self.adverbs = {sense for saying in sayings for sense in saying.adverbs}
        self.sentences = {saying.sentence for saying in sayings}
        self.forms = {saying.clause.form for saying in sayings}
        self.is_state = bool(sayings) and sayings[0].is_state  # it asks how things stand, not what was done
        self.holder = sayings[0].holder if sayings else ""
        self.is_denied = any(saying.clause.negation for saying in sayings)
        self.is_of_each = any(saying.bases for saying in sayings)
        self.is_of_the_past = self.says("start", "earlier") or "past" in self.forms

    def says(self, *senses: str) -> bool:
        return not self.adverbs.isdisjoint(senses)

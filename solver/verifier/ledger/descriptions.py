"""What a clause says of one of its numbers."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.lexicon.harmless import HARMLESS
from wordstep.solver.verifier.ledger.clauses import Mention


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
    saying = mention.saying
    sort: set[str] = set()
    occasion: set[str] = set()
    for other in (each for member in saying.family for each in member.mentions):
        if other.top is mention.top:
            sort |= other.sorts | ({other.noun} if "name" in other.traits else set())
        elif not other.top.numbers and other.place != "subject" and not _hangs_on_another(other, mention):
            occasion |= other.sorts | {other.noun}
    subject = saying.subject
    is_own_subject = subject is None or subject.amount is not None or bool(subject.conjuncts)
    holder = set() if is_own_subject else {saying.holder}
    if subject is not None and not is_own_subject:
        occasion |= {word.lemma for word in (*subject.modifiers, subject.owner and subject.owner.head) if word}
    deed = {member.lemma for member in saying.family}
    return Description(sort, holder - {""}, occasion - HARMLESS["modifiers"] - {""}, deed - {""})


def _hangs_on_another(other: Mention, mention: Mention) -> bool:
    outer = other.top.outer
    return outer is not None and bool(outer.top.numbers) and outer.top is not mention.top

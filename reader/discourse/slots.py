"""The slots of a clause: each phrase in its role."""

from __future__ import annotations

from dataclasses import dataclass, field

from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.syntax import Number, Part, Phrase, Word
from wordstep.reader.grammar.features import (
    is_definite,
    names_the_others,
)


@dataclass(slots=True)
class Slot:
    """A phrase in a role: subject, object, or a circumstance's role."""

    role: str
    phrase: Phrase
    word: Word | None = None
    cues: set[str] = field(default_factory=set)
    per: list[Slot] = field(default_factory=list)
    degree: Word | None = None

    @property
    def is_counted(self) -> bool:
        phrase = self.phrase
        if phrase.conjuncts and phrase.amount is None:
            return any(Slot(self.role, conjunct).is_counted for conjunct in phrase.conjuncts)
        if phrase.head is not None and (phrase.head.lemma in ("rest", "remainder") or phrase.head.norm == "others"):
            return True
        if names_the_others(phrase) and self.role in ("object", "time"):
            return True
        if phrase.amount is None and phrase.of is not None and phrase.of.amount and phrase.of.amount.number:
            return not self.is_each and not is_definite(phrase.of)
        return phrase.amount is not None and not self.is_each

    @property
    def is_each(self) -> bool:
        determiner = self.phrase.determiner
        everyone = self.phrase.head is not None and self.phrase.head.sense == "everyone"
        return self.role == "per" or everyone or (determiner is not None and determiner.sense == "each")

    @property
    def is_single(self) -> bool:
        phrase = self.phrase
        if phrase.conjuncts:
            return all(Slot(self.role, conjunct).is_single for conjunct in phrase.conjuncts)
        return phrase.determiner is not None and phrase.determiner.sense == "indefinite" and self.role != "per"


@dataclass(slots=True)
class Slots:
    """In the order of the text."""

    slots: list[Slot] = field(default_factory=list)
    cues: set[str] = field(default_factory=set)
    adjectives: list[Word] = field(default_factory=list)
    activities: list[Word] = field(default_factory=list)
    manners: list[Word] = field(default_factory=list)
    standard: Phrase | None = None
    spent: list[Word] = field(default_factory=list)
    equal_words: list[Word] = field(default_factory=list)
    absence: Word | None = None  # "out", "away"
    doubt: Word | None = None  # a word that keeps the clause from being a plain fact

    def with_role(self, *roles: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.role in roles]


def unsupported(words: Word | Phrase | Part | Number, what: str) -> RefusalError:
    return refuse("unsupported", f"I cannot turn {what} into an equation. Reword it more directly.", words.span)

"""A scene is a clause frame with its gaps filled: it has its subject, its mode, its host and its standards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wordstep.frames.syntax import Phrase, Word


class Slot(NamedTuple):
    key: str  # subject, object, asked, time, extent, or the preposition
    sense: str  # the preposition's
    phrase: Phrase


@dataclass(eq=False)
class Scene:
    sentence: int
    link: str
    verb: str = ""
    particle: str = ""
    act: str = ""  # the verb's class
    slots: list[Slot] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)  # the senses of its adverbs, its tense and its mode
    adverbs: list[Word] = field(default_factory=list)
    adjectives: list[Word] = field(default_factory=list)
    degree: Word | None = None
    subject: Phrase | None = None  # its own, or the one that is understood
    start: int = 0  # where its clause begins in the text
    host: Scene | None = None
    parallel: Scene | None = None  # the clause that a gap repeats
    tails: list[Scene] = field(default_factory=list)
    standards: list[Scene] = field(default_factory=list)
    batch: int = 1  # the 12 of "how many dozen eggs"
    multiple: Phrase | None = None  # "twice the length of the rope", whose `of` is the clause's standard

    def phrases(self, *keys: str) -> list[Phrase]:
        return [slot.phrase for slot in self.slots if slot.key in keys]

    @property
    def root(self) -> Scene:
        scene = self
        while scene.host:
            scene = scene.host
        return scene

    @property
    def has_amount(self) -> bool:
        return any(is_counted(slot.phrase) for slot in self.slots)

    def family(self) -> Iterator[Scene]:
        yield self
        for tail in self.tails:
            yield from tail.family()


def within(phrase: Phrase) -> list[Phrase]:
    """A phrase and those inside it."""
    found = [phrase]
    if phrase.conjuncts or phrase.of or phrase.size or phrase.owner:
        for inner in filter(None, (*phrase.conjuncts, phrase.of, phrase.size, phrase.owner)):
            found += within(inner)
    return found


def is_counted(phrase: Phrase) -> bool:
    for inner in within(phrase):
        if (amount := inner.amount) and (amount.number or amount.factor or amount.asked):
            return True
    return False


def is_each_word(word: Word) -> bool:
    return "each" in (word.sense, word.norm)


def head_of(phrase: Phrase | None) -> str:
    return phrase.head.lemma if phrase and phrase.head else ""

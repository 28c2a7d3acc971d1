"""The lexicon as one story uses it. Where the text itself contrasts two nouns, neither is a kind of the other."""

from __future__ import annotations

from collections.abc import Collection
from itertools import permutations

from wordstep.frames.facts import Kind, Story
from wordstep.lexicon.vocabulary import Lexicon


class Meanings:
    def __init__(self, lexicon: Lexicon, story: Story) -> None:
        self._lexicon = lexicon
        self.same_noun, self.same_verb = lexicon.same_noun, lexicon.same_verb
        self.noun_classes, self.complements, self.inflect = lexicon.noun_classes, lexicon.complements, lexicon.inflect
        self.fits: dict[tuple[Kind, Kind], object] = {}
        question = story.question
        rows = [
            [member.head for member in question.kind.members],
            [question.kind.head, question.base.kind.head if question.base else ""],
        ]
        for passage in story.passages:
            rows.append(
                [
                    f.kind.head
                    for f in passage.facts
                    if f.is_stated and f.per is None and not f.role and not f.whole and not f.kind.modifiers
                ]
            )
        self._contrasts = {pair for row in rows if len(row) < 12 for pair in permutations(row, 2)}

    def same_quality(self, word: str, others: Collection[str]) -> bool:
        """ "good" and "working" are one quality when both are the opposite of a third."""
        return any(
            self.complements(word, bad) and self.complements(other, bad)
            for other in others
            for bad in ("bad", "broken")
        )

    def is_a(self, noun: str, general: str) -> bool:
        return self._lexicon.is_a(noun, general) and (noun, general) not in self._contrasts

    def may_be(self, noun: str, general: str) -> bool:
        return self._lexicon.may_be(noun, general) and (noun, general) not in self._contrasts

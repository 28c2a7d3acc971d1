"""The lexicon as one story uses it. Nouns that it contrasts are apart, and a heading may sum up a list."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import permutations

from wordstep.frames.facts import Kind, Story
from wordstep.lexicon.vocabulary import Lexicon

# A list may well hold a near miss for one of these: a tomato among the fruit, a whale among the fish.
_STRICT_HEADINGS = {
    "fruit",
    "vegetable",
    "fish",
    "insect",
    "bird",
    "pet",
    "tree",
    "car",
    "dog",
    "cat",
    "nut",
    "book",
    "ball",
    "cake",
    "cookie",
    "student",
    "child",
}


class Meanings:
    def __init__(self, lexicon: Lexicon, story: Story) -> None:
        self._lexicon = lexicon
        self.same_noun, self.same_verb = lexicon.same_noun, lexicon.same_verb
        self.noun_classes, self.complements, self.inflect = lexicon.noun_classes, lexicon.complements, lexicon.inflect
        self.verb_class = lexicon.verb_class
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
        rows += [
            [f.kind.head for f in passage.facts if f.is_stated and f.per is not None and not f.kind.modifiers]
            for passage in story.passages
        ]
        rows += [
            [fact.kind.head, fact.base.kind.head] for fact in story.facts if fact.value.form == "compare" and fact.base
        ]
        self._contrasts = {pair for row in rows if len(row) < 12 for pair in permutations(row, 2)}
        self._headed: set[tuple[str, str]] = set()
        self._headed = set(self._under_headings(story, rows[2:]))

    def _under_headings(self, story: Story, rows: list[list[str]]) -> Iterator[tuple[str, str]]:
        """ "9 plates and 4 bowls ... the dishes": a word that may cover all that is listed does cover it."""
        rows = [row for row in rows if 1 < len(set(row)) < 12]
        kinds = (
            [
                story.question.kind,
                *(
                    kind
                    for fact in story.facts
                    if fact.per or "drawn" in fact.cues
                    for kind in (fact.kind, fact.per)
                    if kind
                ),
            ]
            if rows
            else []
        )
        for heading in sorted(
            {(kind.content if kind.head == "piece" and kind.content else kind).head for kind in kinds} - {""}
        ):
            for row in rows:
                unsure = [noun for noun in row if not self.is_a(noun, heading)]
                if (
                    heading not in row
                    and all(self.may_be(noun, heading) for noun in unsure)
                    and (len(unsure) == len(row) or heading not in _STRICT_HEADINGS)
                ):
                    yield from ((noun, heading) for noun in unsure)

    def is_word(self, word: str) -> bool:
        return len(word) > 2 and bool(self._lexicon.analyses(word))

    def same_quality(self, word: str, others: Collection[str]) -> bool:
        """ "good" and "working" are one quality when both are the opposite of a third."""
        return any(
            self.complements(word, bad) and self.complements(other, bad)
            for other in others
            for bad in ("bad", "broken")
        )

    def is_a(self, noun: str, general: str) -> bool:
        return (self._lexicon.is_a(noun, general) and (noun, general) not in self._contrasts) or (
            noun,
            general,
        ) in self._headed

    def may_be(self, noun: str, general: str) -> bool:
        return self._lexicon.may_be(noun, general) and (noun, general) not in self._contrasts

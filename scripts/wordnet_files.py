"""The few parts of WordNet's database files that the lexicon build needs."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
SENSE_KEY_POS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# The numbers of the lexicographer files, from lexnames(5).
TOPICS = {5: "animal", 6: "artifact", 8: "body", 13: "food", 17: "object", 18: "person", 20: "plant", 27: "substance"}


class Synset(NamedTuple):
    offset: str
    topic: str
    words: tuple[str, ...]
    hypernyms: tuple[str, ...]
    similar: tuple[str, ...]


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="latin-1").splitlines():
        if not line.startswith(" "):  # The licence is indented.
            yield line.partition(" | ")[0].split()


def _synset(row: list[str]) -> Synset:
    words_end = 4 + 2 * int(row[3], 16)
    pointers = [row[start : start + 2] for start in range(words_end + 1, words_end + 1 + 4 * int(row[words_end]), 4)]
    return Synset(
        offset=row[0],
        topic=TOPICS.get(int(row[1]), ""),
        words=tuple(word.partition("(")[0] for word in row[4:words_end:2]),
        hypernyms=tuple(target for symbol, target in pointers if symbol == "@"),
        similar=tuple(target for symbol, target in pointers if symbol == "&"),
    )


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets = {
            pos: {row[0]: _synset(row) for row in _rows(folder / f"data.{pos}")} for pos in PARTS_OF_SPEECH
        }
        self.senses = {
            (pos, row[0]): [self._synsets[pos][offset] for offset in row[-int(row[2]) :]]
            for pos in PARTS_OF_SPEECH
            for row in _rows(folder / f"index.{pos}")
        }
        self.exceptions: dict[tuple[str, str], list[str]] = defaultdict(list)
        for pos in PARTS_OF_SPEECH:
            for word, *lemmas in _rows(folder / f"{pos}.exc"):
                for lemma in lemmas:
                    if lemma != word:
                        self.exceptions[pos, lemma].append(word)
        self._tag_counts: Counter[tuple[str, str]] = Counter()
        for key, _, count in _rows(folder / "cntlist.rev"):
            lemma, _, sense = key.partition("%")
            self._tag_counts[SENSE_KEY_POS[sense[0]], lemma] += int(count)

    def tag_count(self, pos: str, lemma: str) -> int:
        """How often the lemma occurs as this part of speech in WordNet's tagged texts."""
        return self._tag_counts[pos, lemma]

    def common_senses(self, pos: str, lemma: str) -> list[Synset]:
        """The senses in which the word has no capital, the most frequent first."""
        return [sense for sense in self.senses[pos, lemma] if lemma in sense.words]

    def is_cardinal(self, lemma: str) -> bool:
        adjectives = self._synsets["adj"]
        senses = self.senses.get(("adj", lemma), [])
        return any(adjectives[head].words == ("cardinal",) for sense in senses for head in sense.similar)

    def ancestors(self, noun_sense: Synset) -> set[Synset]:
        """A sense and all those above it."""
        found = {noun_sense}
        for offset in noun_sense.hypernyms:
            found |= self.ancestors(self._synsets["noun"][offset])
        return found

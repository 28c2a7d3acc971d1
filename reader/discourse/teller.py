"""What the discourse knows while the sentences of a story are being told."""

from __future__ import annotations

from wordstep.frames.facts import Fact, Party
from wordstep.frames.graph import Spend
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.kinds import Kinds
from wordstep.reader.discourse.referents import Referents


class Teller:
    def __init__(self, text: str, lexicon: Lexicon) -> None:
        self.text = text
        self.lexicon = lexicon
        self.referents = Referents(text, lexicon)
        self.kinds = Kinds(lexicon)
        self.cues: list[Spend] = []
        self.told: list[Fact] = []
        self.sentence = 0
        self.describing = False  # the clause is the standard of a comparison, so its things are the compared ones
        self.ahead: Phrase | None = None  # the things counted in a question whose conditions are being told
        self.objects: list[Phrase] = []  # of the clause being told
        self.themes: list[Phrase] = []  # its counted subject
        self.alike: set[str] = set()  # the groups that are said to have the same number each
        self.understood: set[tuple[int, int]] = set()  # the spans of loaded words that a rule has acted on
        self.inner: list[Fact] = []  # facts found inside phrases: the 10 in "3 of the 10 cups"
        self.subjects: dict[tuple[int, int], Party] = {}

    def spend(self, name: str, *words: Word | Number | None) -> None:
        self.cues += [Spend(word.span, "cue", name) for word in words if word is not None]

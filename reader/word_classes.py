"""The word classes of a read sentence's tokens, by name, for the code that works without the chart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.syntax import Word
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.grammar import english
from wordstep.reader.words import entries_of


class ClassedToken(NamedTuple):
    token: Token
    entries: tuple[tuple[str, Word, int], ...]  # class, the token as a word of it, and how unusual that is

    def words(self, *classes: str) -> list[Word]:
        """The token as a word of any of these classes, the most usual first."""
        return [word for name, word, _ in sorted(self.entries, key=lambda entry: entry[2]) if name in classes]


def classify(tokens: Sequence[Token], lexicon: Lexicon) -> list[ClassedToken]:
    """One sentence's tokens, less any numbering such as "7)", with the classes that the chart is offered."""
    grammar = english()
    classed = []
    for place, token in enumerate(token for token in tokens if token.kind != "label"):
        entries = entries_of(token, place == 0, lexicon, grammar)
        named = tuple((grammar.names[symbol], word, mark) for symbol, word, mark in entries)
        classed.append(ClassedToken(token, named))
    return classed

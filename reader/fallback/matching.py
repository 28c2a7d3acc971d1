"""Regexes over tokens. In a pattern, UPPER is a slot, and a word in lower case is that very word."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordstep.frames.syntax import Word
from wordstep.lexicon.closed import closed_senses
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.fallback.slots import slots_of
from wordstep.reader.word_classes import classify

_SYMBOL = re.compile(r"(?<![<?\w])[A-Za-z]+")  # not a group's name
_PUNCTUATION = {".": "STOP", "?": "QUERY", ",": "COMMA"}


def compile_pattern(source: str) -> re.Pattern[str]:
    return re.compile(_SYMBOL.sub(r"(?:[^;]*,\g<0>,[^;]*;)", source), re.VERBOSE)


class Tagged:
    """A sentence as the regexes see it: ",noor,SUBJECT,OBJECT,;,has,HAS,;". Only plain letters of the text get in."""

    def __init__(self, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.classed = classify(tokens, lexicon)
        self.slots = [slots_of(classed, lexicon) for classed in self.classed]
        self.line = ""
        for (token, _), slots in zip(self.classed, self.slots, strict=True):
            spelling = token.norm if token.norm.isalpha() and token.norm.islower() else _PUNCTUATION.get(token.norm, "")
            self.line += f",{','.join([spelling, *slots])},;"


class Match:
    """The words in the named groups of a pattern that matched a whole sentence."""

    def __init__(self, tagged: Tagged, found: re.Match[str]) -> None:
        self._tagged = tagged
        self._found = found

    def __contains__(self, group: str) -> bool:
        return bool(self._found.groupdict().get(group))

    def fillers(self, group: str, *slots: str) -> list[Word]:
        """Each word that the group's one token is in any of these slots."""
        place = self._places(group)[0]
        return [word for slot in slots for word in self._tagged.slots[place].get(slot, ())]

    def word(self, group: str, word_class: str = "") -> Word:
        """The group's literal words as one word, in its sense as a member of a closed class."""
        tokens = [self._tagged.classed[place].token for place in self._places(group)]
        norm = " ".join(token.norm for token in tokens)
        sense = next((sense for name, sense in closed_senses(norm) if word_class in ("", name)), "")
        lemma = word_class.lower() if word_class in ("BE", "DO") else norm
        span = tokens[0].span[0], tokens[-1].span[1]
        return Word(span, " ".join(token.text for token in tokens), norm, lemma, sense)

    def _places(self, group: str) -> range:
        start, end = self._found.span(group)
        return range(self._tagged.line.count(";", 0, start), self._tagged.line.count(";", 0, end))

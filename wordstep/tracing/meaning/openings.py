"""How much of a sentence that does not parse would parse, which shows where the grammar gave out."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from wordstep.frames.syntax import Sentence
from wordstep.lexicon.tokens import token_at
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.chart import Chart, TooManyReadingsError
from wordstep.reader.grammar import english
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.words import entries_of


class Opening(NamedTuple):
    end: int
    parse: Sentence


def longest_opening(sentence: ReadSentence, lexicon: Lexicon) -> Opening | None:
    """The most words from its start that would make a sentence, if it stopped there."""
    chart, found = Chart(english(), ["Sentence"]), None
    words = [token for token in sentence.tokens if token.kind != "label"]
    mark = "?" if sentence.tokens[-1].text == "?" else "."
    with suppress(TooManyReadingsError):
        for place, token in enumerate(words):
            if not chart.advance(entries_of(token, place == 0, lexicon, english())):
                break
            stopped = chart.fork()
            can_stop = stopped.advance(entries_of(token_at(mark, token.span[1]), False, lexicon, english()))
            if can_stop and token.kind != "punct" and (parses := stopped.readings().get("Sentence")):
                found = Opening(token.span[1], parses[0])
    return found

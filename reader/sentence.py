"""One sentence: while it is open it feeds the chart, and when it ends it holds its readings or its refusal."""

from __future__ import annotations

import copy
from typing import Any, NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.numbers import MAX_DIGITS
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.chart import Chart, TooManyReadingsError
from wordstep.reader.expectations import expected_after
from wordstep.reader.grammar import GOALS, english
from wordstep.reader.limits import MAX_SENTENCE_TOKENS, too_large
from wordstep.reader.words import entries_of, is_unknown

_TOO_MANY = "This sentence can be read in too many ways. Split it into shorter ones."


class ReadSentence(NamedTuple):
    tokens: tuple[Token, ...]
    span: Span
    readings: tuple[Sentence, ...] = ()
    statements: tuple[Any, ...] = ()  # its readings as a sentence of logic
    refusal: Refusal | None = None

    @property
    def parsed(self) -> bool:
        return self.refusal is None


class OpenSentence:
    def __init__(self, lexicon: Lexicon, budget: int) -> None:
        self.lexicon = lexicon
        self.chart = Chart(english(), GOALS, budget)
        self.tokens: list[Token] = []
        self.refusal: Refusal | None = None
        self._started = False

    def fork(self) -> OpenSentence:
        twin = copy.copy(self)
        twin.chart, twin.tokens = self.chart.fork(), list(self.tokens)
        return twin

    def take(self, token: Token) -> None:
        self.tokens.append(token)
        if self.refusal is not None or token.kind == "label":
            return
        if token.kind == "other" and sum(map(str.isdigit, token.text)) > MAX_DIGITS:
            self.refusal = too_large(f"This number has more than {MAX_DIGITS} digits.", token.span)
            return
        if len(self.tokens) > MAX_SENTENCE_TOKENS:
            message = f"This sentence has more than {MAX_SENTENCE_TOKENS} words. Split it into shorter ones."
            self.refusal = too_large(message, token.span)
            return
        try:
            if not self.chart.advance(entries_of(token, not self._started, self.lexicon, english())):
                self.refusal = self._stuck_at(token)
        except TooManyReadingsError:
            self.refusal = too_large(_TOO_MANY, token.span)
        self._started = self._started or token.kind != "option"

    def close(self, position: int) -> ReadSentence:
        tokens = tuple(self.tokens)
        span = (tokens[0].span[0], tokens[-1].span[1]) if tokens else (position, position)
        if self.refusal is not None or not self._started:
            return ReadSentence(tokens, span, refusal=self.refusal)
        try:
            found = self.chart.readings()
            if not found:
                message = "The sentence ends before it is complete. Finish it, or reword it more simply."
                refusal = Refusal("unfinished_sentence", message, tokens[-1].span, expected_after(self.chart))
                return ReadSentence(tokens, span, refusal=refusal)
        except TooManyReadingsError:
            return ReadSentence(tokens, span, refusal=too_large(_TOO_MANY, span))
        return ReadSentence(tokens, span, tuple(found.get("Sentence", ())), tuple(found.get("Statement", ())))

    def _stuck_at(self, token: Token) -> Refusal:
        expected = expected_after(self.chart)
        for suspect in reversed(self.tokens[-3:]):
            if is_unknown(suspect, self.lexicon):
                message = (
                    f'"{suspect.text[:40]}" is not a word or a number that I know. Check its spelling, or use another.'
                )
                return Refusal("unknown_word", message, suspect.span, expected)
        if token.last and token.kind == "punct":
            message = "The sentence ends before it is complete. Finish it, or reword it more simply."
            return Refusal("unfinished_sentence", message, token.span, expected)
        message = f'I cannot fit "{token.text}" into the sentence here. Reword the sentence more simply.'
        return Refusal("unexpected_word", message, token.span, expected)

"""One sentence: while it is open it feeds the chart, and when it ends it holds its readings or its refusal."""

from __future__ import annotations

import copy
from typing import Any, NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.forms import Directed, Exercise, Offered
from wordstep.frames.refusal import Refusal
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.numbers import MAX_DIGITS
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.chart import Chart, TooManyReadingsError
from wordstep.reader.faults import fault_as_amounts, stuck_at_last, unfinished
from wordstep.reader.grammar import GOALS, english
from wordstep.reader.limits import MAX_SENTENCE_TOKENS, too_large
from wordstep.reader.words import entries_of

PLAIN_MARK = 4
"""All but 3 in 100 sentences of simple problems have a reading with no phrase that is more marked than this."""

_GOALS_BUT_LOGIC = tuple(goal for goal in GOALS if goal != "Statement")
_MARKERS = frozenset({"option", "label"})
_TOO_MANY = "This sentence can be read in too many ways. Split it into shorter ones."


class ReadSentence(NamedTuple):
    tokens: tuple[Token, ...]
    span: Span
    readings: tuple[Sentence, ...] = ()
    statements: tuple[Any, ...] = ()  # its readings as a sentence of logic
    refusal: Refusal | None = None
    exercises: tuple[Exercise, ...] = ()  # its readings as bare arithmetic, or as talk about the task
    directed: tuple[Directed, ...] = ()  # its readings as clauses with a direction or a letter
    offers: tuple[Offered, ...] = ()  # its readings as a lettered option
    is_lettered: bool = False

    @property
    def has_words(self) -> bool:
        return bool(self.readings) or any(token.kind != "label" for token in self.tokens)

    @property
    def parsed(self) -> bool:
        return self.refusal is None


class OpenSentence:
    """Reads with the plain constructions first, and starts again with all of them if those do not do.

    `amid_logic` says whether the text so far reads as logic, or is None at its start. If it does, a fault is judged by
    those rules too. If it does not, no later sentence can make it so, and they are left out of the first try.
    """

    def __init__(self, lexicon: Lexicon, amid_logic: bool | None = None) -> None:
        self.lexicon = lexicon
        self.chart = Chart(english(), _GOALS_BUT_LOGIC if amid_logic is False else GOALS, PLAIN_MARK)
        self._plain = True
        self._reached: Span = (0, 0)  # the last token that the chart was given
        self.tokens: list[Token] = []
        self.refusal: Refusal | None = None
        self._amid_logic = amid_logic
        self._started = False

    def fork(self) -> OpenSentence:
        twin = copy.copy(self)
        twin.chart, twin.tokens = self.chart.fork(), list(self.tokens)
        return twin

    def take(self, token: Token) -> None:
        self.tokens.append(token)
        kind = token.kind
        if self.refusal is not None or kind == "label":
            return
        if kind == "other" and sum(map(str.isdigit, token.text)) > MAX_DIGITS:
            self.refusal = too_large(f"This number has more than {MAX_DIGITS} digits.", token.span)
            return
        if len(self.tokens) > MAX_SENTENCE_TOKENS:
            message = f"This sentence has more than {MAX_SENTENCE_TOKENS} words. Split it into shorter ones."
            self.refusal = too_large(message, token.span)
            return
        try:
            if not (self._advance(token, not self._started) or self._read_in_full()):
                self.refusal = self._fault_as_amounts() or stuck_at_last(self.tokens, self.lexicon, self.chart)
        except TooManyReadingsError:
            self.refusal = too_large(_TOO_MANY, self._reached)
        if kind == "option":
            self._amid_logic = True
        else:
            self._started = True

    def close(self, position: int) -> ReadSentence:
        tokens = tuple(self.tokens)
        span = (tokens[0].span[0], tokens[-1].span[1]) if tokens else (position, position)
        if self.refusal is not None or not self._started:
            return ReadSentence(tokens, span, refusal=self.refusal)
        try:
            found = self.chart.readings()
            if "Sentence" not in found and self._read_in_full():
                found = self.chart.readings()
            if not found:
                return ReadSentence(tokens, span, refusal=self._fault_as_amounts() or unfinished(tokens, self.chart))
        except TooManyReadingsError:
            return ReadSentence(tokens, span, refusal=too_large(_TOO_MANY, (span[0], self._reached[1])))
        readings, statements, exercises, directed, offers = (tuple(found.get(goal, ())) for goal in GOALS)
        is_lettered = not _MARKERS.isdisjoint([token.kind for token in tokens])
        return ReadSentence(tokens, span, readings, statements, None, exercises, directed, offers, is_lettered)

    def _advance(self, token: Token, opens: bool) -> bool:
        self._reached = token.span
        return self.chart.advance(entries_of(token, opens, self.lexicon, english()))

    def _read_in_full(self) -> bool:
        """Read the tokens again with every construction, unless that has been done, and say whether all of them fit."""
        if not self._plain:
            return False
        work, self._plain = self.chart.work, False
        self.chart = Chart(english(), GOALS)
        self.chart.work = work
        opens = True
        for token in self.tokens:
            if token.kind != "label":
                if not self._advance(token, opens):
                    return False
                opens = opens and token.kind == "option"
        return True

    def _fault_as_amounts(self) -> Refusal | None:
        if self._amid_logic:
            return None
        refusal, work = fault_as_amounts(self.tokens, self.lexicon)
        self.chart.work += work
        return refusal

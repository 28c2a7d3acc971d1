"""The reader's lifecycle: one table of states, and the Reader that walks it a token at a time."""

from __future__ import annotations

import copy

from transitions import Machine, MachineError

from wordstep.frames.options import Options
from wordstep.frames.reading import Reading, SentenceReport
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.lexicon.tokens import Token, token_at, tokenize
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.reader.limits import MAX_CHARACTERS, MAX_TEXT_WORK, MAX_TOKENS, too_large
from wordstep.reader.sentence import OpenSentence, ReadSentence
from wordstep.reader.snapshot import Snapshot
from wordstep.reader.stories import UNTOLD, carried_on
from wordstep.reader.text import finish_text, reports_of
from wordstep.reader.words import is_unknown

STATES = ("between_sentences", "in_sentence", "skipping", "finalized")
TRANSITIONS = (
    {"trigger": "begin_sentence", "source": "between_sentences", "dest": "in_sentence"},
    {"trigger": "apply_word", "source": "in_sentence", "dest": None},
    {"trigger": "apply_word", "source": "skipping", "dest": None},
    {"trigger": "give_up_sentence", "source": "in_sentence", "dest": "skipping"},
    {"trigger": "end_sentence", "source": "in_sentence", "dest": "between_sentences"},
    {"trigger": "end_sentence", "source": "skipping", "dest": "between_sentences"},
    {"trigger": "finalize", "source": "between_sentences", "dest": "finalized"},
)

# One machine with no model of its own: `add_model` would keep every reader alive, and break copies.
_MACHINE = Machine(None, list(STATES), STATES[0], [dict(row) for row in TRANSITIONS], auto_transitions=False)


class LifecycleError(Exception):
    """The lifecycle was called out of order. That is a bug in the caller, never a fault of the text."""


class Reader:
    """Reads a text one token at a time. A refusal is sticky, but reading resumes at the next sentence."""

    def __init__(self, lexicon: Lexicon | None = None, options: Options | None = None) -> None:
        self.state = STATES[0]
        self.lexicon = lexicon or default_lexicon()
        self.options = options or Options()
        self.read: list[ReadSentence] = []
        self.stories = UNTOLD
        self._told = 0  # how many of the sentences are in `stories`
        self._open: OpenSentence | None = None
        self._refusal: Refusal | None = None
        self._overflow: Refusal | None = None
        self._is_logic_so_far: bool | None = None  # None until a sentence parses
        self._count = 0
        self._work = 0
        self._end = -1

    @property
    def sentences(self) -> tuple[SentenceReport, ...]:
        return reports_of(self.read)

    @property
    def unknown_words(self) -> tuple[Token, ...]:
        return tuple(token for sentence in self.read for token in sentence.tokens if is_unknown(token, self.lexicon))

    def overflow(self, text: str | None = None) -> Refusal | None:
        """The limit of a whole text that the tokens so far, or `text`, are past. It outranks any other refusal."""
        if self._overflow is None and text is not None and len(text) > MAX_CHARACTERS:
            message = f"The text has more than {MAX_CHARACTERS:,} characters. Shorten it."
            return too_large(message, (MAX_CHARACTERS, len(text)))
        return self._overflow

    def begin_sentence(self) -> Snapshot:
        self._begin()
        return self._snapshot()

    def apply_word(self, word: Token | str) -> Snapshot:
        if not isinstance(word, Token | str):
            raise TypeError(f"apply_word takes a Token or a str, not {type(word).__name__}")
        self._apply(word if isinstance(word, Token) else token_at(word, self._end + 1))
        return self._snapshot()

    def end_sentence(self) -> Snapshot:
        self._move("end_sentence")
        assert self._open is not None
        sentence = self._open.close(max(self._end, 0))
        self._work += self._open.chart.work
        self._open = None
        self.read.append(sentence)
        self._refusal = self._refusal or sentence.refusal
        if sentence.readings or sentence.statements:
            self._is_logic_so_far = bool(sentence.statements) and self._is_logic_so_far is not False
        if not self._is_logic_so_far:  # While a text reads as logic, its story is put off, and may never be needed.
            for untold in self.read[self._told :]:
                self.stories = carried_on(self.stories, untold, self.lexicon)
            self._told = len(self.read)
        return Snapshot(self.state, self._refusal, finished=sentence)

    def finalize(self, text: str | None = None) -> Reading | Refusal:
        """`text` is the text that the tokens came from; without it, they are set at their spans with spaces between."""
        self._move("finalize")
        refusal = self.overflow(text) or self._refusal
        stories = self.stories if self._told == len(self.read) else None
        try:
            return finish_text(self.read, stories, self.sentences, text, self.lexicon, self.options, refusal)
        except RefusalError as error:
            return error.refusal

    def fork(self) -> Reader:
        twin = copy.copy(self)
        twin.read = list(self.read)
        twin._open = self._open and self._open.fork()
        return twin

    def _begin(self) -> None:
        self._move("begin_sentence")
        self._open = OpenSentence(self.lexicon, self._is_logic_so_far)

    def _apply(self, token: Token) -> None:
        self._move("apply_word")
        sentence = self._open
        assert sentence is not None
        self._end = token.span[1]
        self._count += 1
        if self._count > MAX_TOKENS or self._work + sentence.chart.work > MAX_TEXT_WORK:
            sentence.refusal = self._refusal = self._overflow = self._overflow or self._too_much(token)
        sentence.take(token)
        if sentence.refusal is not None and self.state == "in_sentence":
            self._move("give_up_sentence")
            self._refusal = self._refusal or sentence.refusal

    def _too_much(self, token: Token) -> Refusal:
        if self._count > MAX_TOKENS:
            return too_large(f"The text has more than {MAX_TOKENS:,} words. Shorten it.", token.span)
        return too_large("The text has too many long sentences. Shorten it, or split them.", token.span)

    def _move(self, trigger: str) -> None:
        try:
            _MACHINE.events[trigger].trigger(self)
        except MachineError:
            allowed = [str(row["trigger"]) for row in TRANSITIONS if row["source"] == self.state]
            calls = " or ".join(f"{name}()" for name in allowed if name != "give_up_sentence")
            advice = f"call {calls}" if calls else "start a new Reader"
            raise LifecycleError(f"{trigger}() is out of order in the state {self.state}; {advice}.") from None

    def _snapshot(self) -> Snapshot:
        live = self._open is not None and self._open.refusal is None
        return Snapshot(self.state, self._refusal, chart=self._open.chart.fork() if live and self._open else None)


def read_text(text: str, lexicon: Lexicon | None = None, options: Options | None = None) -> Reader:
    """A reader that has taken every token of the text, up to its limits, and is ready to be finalized."""
    reader = Reader(lexicon, options)
    for token in tokenize(text[:MAX_CHARACTERS]):
        if reader.state == "between_sentences":
            reader._begin()
        reader._apply(token)
        if token.last:
            reader.end_sentence()
        if reader._overflow is not None:
            break
    if reader.state != "between_sentences":
        reader.end_sentence()
    return reader

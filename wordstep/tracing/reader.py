"""The reader as users hold it: it takes words as they are written, and shows what each sentence means."""

from __future__ import annotations

from typing import Self, Unpack, cast

from msgspec.structs import replace

from wordstep.lexicon.tokens import Token, token_at, tokenize
from wordstep.pipeline import conclude, guarded, well_formed
from wordstep.reader import lifecycle
from wordstep.reader.limits import MAX_CHARACTERS
from wordstep.reader.snapshot import Snapshot
from wordstep.reader.text import text_of
from wordstep.result import Result
from wordstep.settings import Keywords, Settings
from wordstep.tracing.meaning.progress import Progress

_LEAD = "a "  # Stands for the sentence so far, after which "5." is an amount and a stop, and no label.


class Reader(lifecycle.Reader):
    """The lifecycle, one token at a time: `begin_sentence`, `apply_word`, `end_sentence`, `finalize`."""

    def __init__(self, front: str = "auto", **keywords: Unpack[Keywords]) -> None:
        self._start(Settings.of(front, **keywords))
        if front not in ("auto", "reader"):
            raise ValueError(f"the {front} front reads whole sentences, not tokens; pass it to parse_problem")

    @classmethod
    def _of(cls, settings: Settings) -> Self:
        reader = cls.__new__(cls)
        reader._start(settings)
        return reader

    def _start(self, settings: Settings) -> None:
        super().__init__(settings.lexicon, settings.options)
        self._settings = settings
        self._progress: Progress | None = None
        self._shift = 0

    def begin_sentence(self) -> Snapshot:
        return super().begin_sentence().knowing(self._progress)

    def apply_word(self, word: Token | str) -> Snapshot:
        """A str may hold several tokens, as "$60" and "shells." do. The snapshot is from after the last."""
        tokens = self._tokens_in(word) if isinstance(word, str) else [word]
        for token in tokens:
            snapshot = super().apply_word(self._placed(token) if isinstance(word, Token) else token)
        return snapshot.knowing(self._progress)

    def end_sentence(self) -> Snapshot:
        snapshot = super().end_sentence()
        self._progress = Progress(self._progress, self.read[-1], self.lexicon)
        return snapshot.knowing(self._progress)

    def fork(self) -> Reader:
        return cast(Reader, super().fork())

    def feed(self, text: str) -> list[Snapshot]:
        """Read on to the end of a sentence, or of several. Gives the snapshot at the end of each."""
        ends, self._shift = [], self._end + 1
        for token in tokenize(well_formed(text)[: MAX_CHARACTERS + 1]):
            if self.state not in ("in_sentence", "skipping"):
                self._begin()
            self._apply(self._placed(token))
            if token.last or self.overflow():
                ends.append(self.end_sentence())
            if self.overflow():
                break
        return ends

    def ask(self, question: str) -> Result:
        """The result for the text so far and this question. The reader is left as it is, ready for another."""
        twin, question = self.fork(), well_formed(question)
        if twin.state == "finalized":
            twin._begin()  # Raises, and says what to do.
        if twin.state != "between_sentences":
            twin.end_sentence()
        text = text_of(twin.read).ljust(twin._end + 1) + question

        def answer() -> Result:
            twin.feed(question)
            return conclude(twin, text, self._settings)

        return guarded(text, answer)

    def _tokens_in(self, word: str) -> list[Token]:
        start = self._end + 1
        if (whole := token_at(word, start)).kind != "other" or word.split() != [word]:
            return [whole]
        lead = _LEAD if self._open and self._open.tokens else ""
        tokens = tokenize(lead + word[:MAX_CHARACTERS])[bool(lead) :]
        return [
            replace(_moved(token, start - len(lead)), last=token.last and token.kind == "punct") for token in tokens
        ] or [whole]

    def _placed(self, token: Token) -> Token:
        """The tokens of a question that was tokenized alone are moved to follow the story."""
        if token.span[0] + self._shift < self._end:
            self._shift = self._end + 1 - token.span[0]
        return _moved(token, self._shift) if self._shift else token


def _moved(token: Token, shift: int) -> Token:
    return replace(token, span=(token.span[0] + shift, token.span[1] + shift))

"""Reads text as it arrives, and gives each lifecycle event as soon as its token is certain."""

from __future__ import annotations

import codecs
import warnings
from collections.abc import Iterable, Iterator
from typing import Unpack

from wordstep import __version__
from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal
from wordstep.lexicon.tokens import Token, Tokenizer
from wordstep.pipeline import FaultWarning, answer, conclude, guarded, well_formed
from wordstep.reader.limits import MAX_CHARACTERS
from wordstep.reader.snapshot import Snapshot
from wordstep.result import Result
from wordstep.settings import Keywords, Settings
from wordstep.tracing.events import Call, Event
from wordstep.tracing.reader import Reader
from wordstep.tracing.trace import Header, LexiconUsed, LifecycleTrace, RunOptions

Chunks = Iterable[str | bytes] | str | bytes


def stream(chunks: Chunks, front: str = "auto", **keywords: Unpack[Keywords]) -> Stream:
    """Each Event of reading the chunks, and last the Result. They are str or UTF-8 bytes, and may be cut anywhere."""
    return Stream(chunks, Settings.of(front, **keywords))


class Stream(Iterator[Event | Result]):
    """Takes the next chunk only when it has no event left to give."""

    def __init__(self, chunks: Chunks, settings: Settings) -> None:
        self._settings = settings
        self._reader = Reader._of(settings)
        self._pieces: list[str] = []
        self._events: list[Event] = []
        self._result: Result | None = None
        self._is_reading = True
        self._items = self._run(iter([chunks] if isinstance(chunks, str | bytes | bytearray) else chunks))

    def __next__(self) -> Event | Result:
        return next(self._items)

    @property
    def text(self) -> str:
        """All that has arrived, to which spans refer."""
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    def fork(self) -> Reader:
        """An independent reader, as of the newest event."""
        return self._reader.fork()

    def trace(self) -> LifecycleTrace:
        """The whole run, to save or to replay. Reads what is left of the input."""
        for _ in self:
            pass
        if self._result is None:
            raise ValueError("the stream has no trace, since its input raised an error")
        settings = self._settings
        options = RunOptions(settings.front, settings.options.wide_terms, settings.options.existential_import)
        lexicon = LexiconUsed(self._reader.lexicon.checksum, settings.packs)
        header = Header(__version__, self.text, options, lexicon, len(self._events))
        return LifecycleTrace(header, tuple(self._events), self._result)

    def _run(self, chunks: Iterator[str | bytes]) -> Iterator[Event | Result]:
        tokenizer, room = Tokenizer(), MAX_CHARACTERS
        for piece in _decoded(chunks):
            self._pieces.append(piece)
            if self._is_reading and room > 0 and not self._reader.overflow():
                yield from self._guard(self._take(tokenizer.feed(piece[:room])))
            room -= len(piece)
        text = self.text
        if self._is_reading:
            yield from self._guard(self._take(tokenizer.close()))
        if self._is_reading:
            yield from self._guard(self._finish(text))
        self._result = self._result or answer(text, self._settings)
        yield self._result

    def _guard(self, events: Iterator[Event]) -> Iterator[Event]:
        """A fault ends the events. The result then comes from reading the whole text, which no text can break."""
        try:
            yield from events
        except Exception as error:
            self._is_reading = False
            if not isinstance(error, RecursionError | MemoryError):
                warnings.warn(f"wordstep failed on a text: {error!a}", FaultWarning, stacklevel=2)

    def _take(self, tokens: list[Token]) -> Iterator[Event]:
        reader = self._reader
        for token in tokens:
            if reader.overflow():
                return
            if reader.state == "between_sentences":
                start = token.span[0]
                yield self._note("begin_sentence", reader.state, reader.begin_sentence(), (start, start))
            yield self._note("apply_word", reader.state, reader.apply_word(token), token.span, token.text)
            if token.last:
                yield self._end_sentence()

    def _end_sentence(self) -> Event:
        before, snapshot = self._reader.state, self._reader.end_sentence()
        return self._note("end_sentence", before, snapshot, self._reader.read[-1].span)

    def _finish(self, text: str) -> Iterator[Event]:
        if self._reader.state != "between_sentences":
            yield self._end_sentence()
        unfinalized, before = self._reader.fork(), self._reader.state
        outcome = self._reader.finalize(text)
        readings, refusal = (0, outcome) if isinstance(outcome, Refusal) else (len(outcome.graphs), None)
        refusal = refusal or (self._events[-1].refusal if self._events else None)
        number, after = len(self._events) + 1, self._reader.state
        self._events.append(Event(number, "finalize", None, (0, len(text)), before, after, readings, refusal=refusal))
        yield self._events[-1]
        self._result = guarded(text, lambda: conclude(unfinalized, text, self._settings))

    def _note(self, call: Call, before: str, now: Snapshot, span: Span, token: str | None = None) -> Event:
        held = now.readings, now.expected, now.frames, now.refusal, now.statements, now.known
        event = Event(len(self._events) + 1, call, token, span, before, now.state, *held)
        self._events.append(event)
        return event


def _decoded(chunks: Iterator[str | bytes]) -> Iterator[str]:
    """A byte that belongs to no character becomes U+FFFD, so that a refusal can point at it."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    for chunk in chunks:
        if isinstance(chunk, bytes | bytearray | memoryview):
            yield decoder.decode(bytes(chunk))
        elif not isinstance(chunk, str):
            raise TypeError(f"each chunk must be a str or bytes, not {type(chunk).__name__}")
        elif chunk:
            yield decoder.decode(b"", final=True) + well_formed(chunk)
    yield decoder.decode(b"", final=True)

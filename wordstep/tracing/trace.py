"""The stored form of a run, in JSON Lines: a header, each event, and the result."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from wordstep.frames.base import Frozen, Span
from wordstep.result import Result, json_line
from wordstep.settings import FRONTS
from wordstep.tracing.events import FORMAT_VERSION, Event

FORMAT = "wordstep-trace"
LONGEST_LINE = 1 << 28  # Bounds the memory that a foreign file with no line ends can take.

_MAKE_ONE = "Write one with `wordstep solve --trace FILE`."
_EXACT = re.compile(r"-?[0-9]+(?:/[1-9][0-9]*)?")  # Fraction alone would also work out "1e999999999".

Source = str | os.PathLike[str] | IO[bytes] | IO[str]
Record = TypeVar("Record")


class TraceError(ValueError):
    """A trace cannot be read, or has no such event. The message names the cause."""


class RunOptions(Frozen, frozen=True):
    front: str
    wide_terms: bool
    existential_import: bool | None


class LexiconUsed(Frozen, frozen=True):
    checksum: str
    packs: tuple[str, ...]  # absolute in memory; in a file, relative to its folder, so that the two can move together


class Header(Frozen, frozen=True):
    wordstep: str  # the product's version
    text: str
    options: RunOptions
    lexicon: LexiconUsed
    events: int  # how many follow
    version: int = FORMAT_VERSION  # of the format; version 1 has no `statements` or `known`


class LifecycleTrace(Frozen, frozen=True):
    header: Header
    events: tuple[Event, ...]
    result: Result

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole trace or nothing. Raises OSError, also rather than replace a file that is no trace."""
        from wordstep.files.outputs import TRACE, write_output

        header = msgspec.to_builtins(self.header)
        folder = os.path.dirname(os.path.abspath(path))
        header["lexicon"]["packs"] = [_relative(pack, folder) for pack in self.header.lexicon.packs]
        records = [
            {"format": FORMAT, "version": self.header.version, **header},
            *(event.to_dict() for event in self.events),
            _stored(self.result),
        ]
        write_output(path, "".join(f"{json_line(record)}\n" for record in records).encode(), TRACE)

    @staticmethod
    def load(source: Source) -> LifecycleTrace:
        """From a path or an open file. Raises TraceError, or OSError when the file cannot be opened."""
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                return _Loader(file, os.fspath(source), os.path.dirname(os.path.abspath(source))).trace()
        if not hasattr(source, "readline"):
            raise TypeError(f"expected a trace, a path or an open file, not {type(source).__name__}")
        name = getattr(source, "name", None)
        if isinstance(name, str) and os.path.isfile(name):
            return _Loader(source, name, os.path.dirname(os.path.abspath(name))).trace()
        return _Loader(source, "The input", os.getcwd()).trace()


def _stored(result: Result) -> dict[str, Any]:
    parts = {"parts": [_stored(part) for part in result.parts]} if result.parts else {}
    return {**result.to_dict(), **parts, "value": None if result.value is None else str(result.value)}


def _relative(path: str, folder: str) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # another drive
        return path


def _exact(wanted: type, value: object) -> Fraction:
    if not isinstance(value, str) or not _EXACT.fullmatch(value):
        raise ValueError('Expected an exact number such as "13/3"')
    return Fraction(value)


class _Loader:
    def __init__(self, file: IO[bytes] | IO[str], name: str, folder: str) -> None:
        self._file, self._name, self._folder = file, name, folder
        self._line_number = 0

    def trace(self) -> LifecycleTrace:
        header = self._header()
        events: list[Event] = []
        while len(events) < header.events:
            event = self._record(Event, f"after {len(events)} of its {header.events} events")
            if event.number != len(events) + 1:
                raise self._damaged(f"event {len(events) + 1} should be here, not event {event.number}")
            self._check_spans(header.text, [event.span, event.refusal.span] if event.refusal else [event.span])
            events.append(event)
        result = self._record(Result, "before its result")
        if (result.status == "refused") != (result.refusal is not None):
            raise self._damaged(f'the status "{result.status}" does not fit the refusal')
        self._check_spans(header.text, _spans_of(result))
        if self._next_line():
            raise self._damaged("more follows the result, and a trace holds one problem")
        return LifecycleTrace(header, tuple(events), result)

    def _header(self) -> Header:
        line = self._next_line().removeprefix("\ufeff")
        if not line:
            raise TraceError(f"{self._name} is empty, so it is not a wordstep trace. {_MAKE_ONE}")
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            if f'"{FORMAT}"' in line[:100] and line.startswith("{"):
                raise self._broken(line, "in its header") from None
            fields = None
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            is_output = isinstance(fields, dict) and "version" in fields and fields.keys() & {"call", "status"}
            what = "holds the output of --json, with no header, and is" if is_output else "is"
            raise TraceError(f"{self._name} {what} not a wordstep trace. {_MAKE_ONE}")
        version = fields.get("version")
        if type(version) is not int or version < 1:
            raise self._damaged("the header has no format version")
        if version > FORMAT_VERSION:
            raise TraceError(
                f"{self._name} is in version {version} of the trace format, and this wordstep reads up to version "
                f"{FORMAT_VERSION}. Upgrade wordstep."
            )
        header = self._convert(fields, Header)
        if header.events < 0:
            raise self._damaged("the number of events is negative")
        if header.options.front not in FRONTS:
            raise self._damaged(f"the front is none of {', '.join(FRONTS)}")
        packs = tuple(os.path.normpath(os.path.join(self._folder, pack)) for pack in header.lexicon.packs)
        return msgspec.structs.replace(header, lexicon=LexiconUsed(header.lexicon.checksum, packs))

    def _record(self, kind: type[Record], place: str) -> Record:
        line = self._next_line()
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            raise self._broken(line, place) from None
        if kind is Event and isinstance(fields, dict) and "status" in fields:
            raise self._damaged(f"the result comes {place}")
        return self._convert(fields, kind)

    def _convert(self, fields: Any, kind: type[Record]) -> Record:
        try:
            return msgspec.convert(fields, kind, dec_hook=_exact)
        except ValueError as error:
            raise self._damaged(f"the {kind.__name__.lower()} is not valid ({str(error)[:200]})") from None

    def _check_spans(self, text: str, spans: Iterable[Span]) -> None:
        for start, end in spans:
            if not 0 <= start <= end <= len(text):
                raise self._damaged(f"the span [{start}, {end}] is not within the text's {len(text)} characters")

    def _next_line(self) -> str:
        """The next line that is not blank, or "" at the end."""
        while True:
            self._line_number += 1
            try:
                line = self._file.readline(LONGEST_LINE)
                text = line if isinstance(line, str) else line.decode()
            except UnicodeError:
                if self._line_number == 1:
                    raise TraceError(f"{self._name} is not UTF-8, so it is not a wordstep trace. {_MAKE_ONE}") from None
                raise self._damaged("it is not UTF-8") from None
            if not text.isspace():
                return text

    def _broken(self, line: str, place: str) -> TraceError:
        if line.endswith("\n"):
            return self._damaged("it is not JSON")
        return TraceError(f"{self._name} is cut off {place}. Copy or record it again.")

    def _damaged(self, cause: str) -> TraceError:
        return TraceError(f"{self._name} is damaged at line {self._line_number}: {cause}.")


def _spans_of(result: Result) -> Iterator[Span]:
    yield from (span for step in result.steps for span in step.spans)
    yield from (sentence.span for sentence in result.sentences)
    yield from (span for part in result.parts for span in _spans_of(part))
    if result.refusal:
        yield result.refusal.span

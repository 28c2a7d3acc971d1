"""One call of the reader's lifecycle, and what the reader held after it."""

from __future__ import annotations

from typing import Any, Literal

import msgspec

from wordstep.frames.base import Frozen, Span
from wordstep.frames.refusal import Refusal
from wordstep.reader.snapshot import Known
from wordstep.result import json_line

FORMAT_VERSION = 2
"""Of an event's JSON, and of the trace that holds it."""

Call = Literal["begin_sentence", "apply_word", "end_sentence", "finalize"]


class Event(Frozen, frozen=True):
    number: int  # from 1
    call: Call
    token: str | None  # for apply_word
    span: Span  # of the token, of the sentence that ended, or of the whole text; empty where a sentence begins
    before: str
    after: str
    readings: int
    expected: tuple[str, ...] = ()
    frames: tuple[str, ...] = ()
    refusal: Refusal | None = None  # the first so far
    statements: tuple[str, ...] = ()
    known: tuple[Known, ...] = ()

    def __hash__(self) -> int:
        return hash((self.number, self.call, self.token, self.span))  # `known` holds dicts.

    def to_dict(self) -> dict[str, Any]:
        """The event as `--json` prints it, in plain lists and dicts."""
        return {**_plain(self), "version": FORMAT_VERSION}

    def to_json(self) -> str:
        return json_line(self.to_dict())

    def __str__(self) -> str:
        return f"{self.call}({'' if self.token is None else repr(self.token)})"


def _plain(value: object) -> Any:
    if isinstance(value, Refusal):
        return value.to_dict()
    if isinstance(value, msgspec.Struct):
        return _plain(msgspec.structs.asdict(value))
    if isinstance(value, dict):
        return {name: _plain(field) for name, field in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value

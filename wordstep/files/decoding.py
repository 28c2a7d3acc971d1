"""Bytes to lines of text: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

PIECE = 1 << 20  # Characters read at once, so that a whole JSON file on one line still streams.
LONGEST_ROW = 1 << 25  # Thousands of times the longest problem; bounds the memory that one row takes.
TOO_LONG = f"The row is longer than {LONGEST_ROW:,} characters."
NOT_TEXT = "The row has bytes that do not fit the encoding of the text around them. Save the file as UTF-8."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins this one
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_MULTI_BYTE = re.compile("[^\x00-\x7f\udc80-\udcff]")


class Line(NamedTuple):
    number: int
    text: str  # ends with "\n", unless it is the last or more of the same line follows


def encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # English in UTF-16 with no mark has a zero in every other byte.
    even, odd = head[:400:2].count(0), head[1:400:2].count(0)
    if max(even, odd) * 4 > len(head[:400]) and min(even, odd) * 8 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def has_stray_bytes(text: str) -> bool:
    """Whether decoding left bytes that belong to no character."""
    return not text.isascii() and _STRAY_BYTE.search(text) is not None


def _handler(encoding: str) -> str:
    return "surrogateescape" if encoding.startswith("utf-8") else "replace"


def _as_windows_1252(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("cp1252", "surrogateescape")


def decode(data: bytes) -> str:
    """One whole text, with its line ends as they are."""
    encoding = encoding_of(data)
    text = data.decode(encoding, _handler(encoding))
    return _as_windows_1252(text) if has_stray_bytes(text) and not _MULTI_BYTE.search(text) else text


def from_locale(argument: str) -> str:
    """A command-line argument, decoded again if the locale could not."""
    return decode(os.fsencode(argument)) if has_stray_bytes(argument) else argument


def read_pieces(stream: IO[bytes], head: bytes) -> Iterator[Line]:
    """Each line, a long one in pieces. What is not UTF-8 is Windows-1252, until the file shows that it is UTF-8."""
    encoding = encoding_of(head)
    text = io.TextIOWrapper(stream, encoding, _handler(encoding))
    is_unicode, number = encoding != "utf-8", 1
    while piece := text.readline(PIECE):
        if not piece.isascii():
            is_unicode = is_unicode or _MULTI_BYTE.search(piece) is not None
            piece = piece.lstrip("\ufeff") if is_unicode else _as_windows_1252(piece)  # joined files keep their marks
        yield Line(number, piece)
        number += piece.endswith("\n")


class Lines:
    """The lines of a file, which a reader may look ahead in and put back."""

    def __init__(self, pieces: Iterator[Line]) -> None:
        self._pieces = pieces
        self._held: deque[Line] = deque()

    def next_piece(self) -> Line | None:
        return self._held.popleft() if self._held else next(self._pieces, None)

    def __iter__(self) -> Iterator[Line]:
        """Whole lines. One that is longer than LONGEST_ROW is cut a little beyond that length."""
        while first := self.next_piece():
            parts, size, piece = [first.text], len(first.text), first
            while not piece.text.endswith("\n") and (following := self.next_piece()):
                piece = following
                if size <= LONGEST_ROW:
                    parts.append(piece.text)
                    size += len(piece.text)
            yield first if piece is first else Line(first.number, "".join(parts).removesuffix("\n") + "\n")

    def ahead(self, limit: int) -> Iterator[Line]:
        """Up to `limit` of the pieces to come, which stay unread. Waits for no more input than is asked for."""
        for place in range(limit):
            if place == len(self._held):
                if (piece := next(self._pieces, None)) is None:
                    return
                self._held.append(piece)
            yield self._held[place]

    def put_back(self, lines: Iterable[Line]) -> None:
        self._held.extendleft(reversed(list(lines)))


def flaw_in(text: str) -> str | None:
    """Why the text of a row cannot be used, whatever its layout."""
    if len(text) > LONGEST_ROW:
        return TOO_LONG
    return NOT_TEXT if has_stray_bytes(text) else None


def is_filler(text: str) -> bool:
    """A blank line, the fence of a pasted code block, or the end-of-file mark of DOS."""
    bare = text.strip()
    return bare in ("", "\x1a") or (bare.startswith("```") and " " not in bare)

"""A stream as numbered lines of text, with any line ending, in bounded memory."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from wordstep.files.decoding import WIDE, decode
from wordstep.files.errors import FileError

PIECE = 1 << 20  # Characters read at once, so that a whole JSON file on one line still streams.
LONGEST_ROW = 1 << 25  # Thousands of times the longest problem; bounds the memory that one row takes.
LONGEST_SKIP = 1 << 28  # How far the end of an overlong row is looked for; bounds the time.
LONGEST_RUN = 1 << 12  # Of bytes beyond ASCII, that are read past the end of a piece.
TOO_LONG = f"The row is longer than {LONGEST_ROW:,} characters."


class Line(NamedTuple):
    number: int
    text: str  # ends with "\n", unless it is the last or more of the same line follows


def endless_row(line: int) -> FileError:
    return FileError(f"The row at line {line} does not end within {LONGEST_SKIP:,} characters.")


def read_pieces(stream: IO[bytes], encoding: str) -> Iterator[Line]:
    """Each line, a long one in pieces. Narrow ones are decoded singly, since the first "£" may come late."""
    is_wide, number = encoding in WIDE, 1
    text = io.TextIOWrapper(stream, encoding if is_wide else "latin-1", "replace")  # Latin-1 keeps every byte.
    try:
        while piece := text.readline(PIECE):
            for _ in range(LONGEST_RUN):  # A piece must not end inside a character.
                if is_wide or piece[-1].isascii() or not (more := text.read(1)):
                    break
                piece += more
            yield Line(number, piece.lstrip("\ufeff") if is_wide else decode(piece.encode("latin-1")))
            number += piece.endswith("\n")
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.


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
                if size > LONGEST_SKIP:
                    raise endless_row(first.number)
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
    return TOO_LONG if len(text) > LONGEST_ROW else None


def is_filler(text: str) -> bool:
    """A blank line, the fence of a pasted code block, or the end-of-file mark of DOS."""
    bare = text.strip()
    return bare in ("", "\x1a") or (bare.startswith("```") and " " not in bare)

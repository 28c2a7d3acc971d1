"""Records from XML in the ASDiv layout: `<Problem ID=...>` holding `<Body>`, `<Question>` and `<Answer>`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

from wordstep.files.errors import FileError
from wordstep.files.lines import LONGEST_ROW, PIECE
from wordstep.files.rows import Record, named


def looks_like_xml(start: str) -> bool:
    return start.startswith(("<?xml", "<Machine-Reading", "<ProblemSet"))


def xml_records(stream: IO[bytes]) -> Iterator[Record]:
    """Each problem's attributes, and the text of its children, under lower-case names."""
    problems, unclaimed, is_empty = _Problems(), 0, True
    while True:
        block = stream.read(PIECE)
        problems.feed(block)
        unclaimed = 0 if problems.finished else unclaimed + len(block)
        if unclaimed > LONGEST_ROW:
            raise FileError(f"No <Problem> ends within {LONGEST_ROW:,} bytes of line {problems.line}.")
        is_empty = is_empty and not problems.finished
        yield from problems.finished
        problems.finished.clear()
        if not block:
            break
    if is_empty:
        raise FileError("It is XML with no <Problem> elements.")


class _Problems:
    def __init__(self) -> None:
        self.finished: list[Record] = []
        self.line = 1  # of the latest <Problem>
        self._depth = 0  # 1 in a <Problem>, and more in its children
        self._fields: list[tuple[str, list[str]]] = []
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._open
        self._parser.EndElementHandler = self._close
        self._parser.CharacterDataHandler = self._add_text
        self._parser.EntityDeclHandler = self._refuse_entities

    def feed(self, block: bytes) -> None:
        try:
            self._parser.Parse(block, not block)
        except (expat.ExpatError, LookupError, ValueError) as fault:
            raise FileError(f"It is not well-formed XML: {fault}.") from None

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        if self._depth == 1:
            self._fields.append((tag.casefold(), []))
        if self._depth:
            self._depth += 1
        elif tag.casefold() == "problem":
            self._depth, self.line = 1, self._parser.CurrentLineNumber
            self._fields = [(name.casefold(), [text]) for name, text in attributes.items()]

    def _close(self, tag: str) -> None:
        if self._depth == 1:
            fields = named((name, "".join(parts).strip()) for name, parts in self._fields)
            self.finished.append(Record(self.line, fields))
        self._depth = max(0, self._depth - 1)

    def _add_text(self, text: str) -> None:
        if self._depth > 1:
            self._fields[-1][1].append(text)

    def _refuse_entities(self, *declaration: object) -> None:
        raise FileError("It declares XML entities, which can expand without limit. Save it without them.")

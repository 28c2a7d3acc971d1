"""Records from JSON Lines, and from a JSON document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from wordstep.files.decoding import LONGEST_ROW, Lines, flaw_in, is_filler
from wordstep.files.rows import Record, field_name, text_names

LOOK_AHEAD = 50  # lines
BUFFER = 1 << 16  # characters

# A decimal stays the text that it was written as, so nothing is rounded. NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_constant=lambda name: None if name == "NaN" else name, strict=False)
_BETWEEN = re.compile(r"(?:[\s,\x1a]+|(?://|```)[^\n]*\n)*+")
_STRUCTURE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{},]')
_OPENS_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{"\]]|$))')


def _content(lines: Lines) -> Iterator[str]:
    return (line.text for line in lines.ahead(LOOK_AHEAD) if not _is_aside(line.text))


def _is_aside(text: str) -> bool:
    return is_filler(text) or text.lstrip().startswith("//")


def looks_like_json(lines: Lines) -> bool:
    return _OPENS_JSON.match(next(_content(lines), "")) is not None


def json_records(lines: Lines, column: str | None) -> Iterator[Record]:
    """The content, not the file's name, tells JSON Lines from a document: people use either name for both."""
    return _document_records(lines, column) if _is_document(lines, column) else _line_records(lines, column)


def _is_document(lines: Lines, column: str | None) -> bool:
    content = _content(lines)
    first = next(content, "")
    if not _OPENS_JSON.match(first):
        return False
    value = _whole_value(first)
    if isinstance(value, dict) and isinstance(_fields(value).get(_text_name(value, column)), str):
        return False
    if (second := next(content, None)) is None or first.strip() in ("[", "{"):
        return True
    if first.lstrip().startswith("["):
        return value is None
    # A first row that is broken must not make a document of the sound rows after it.
    opens_list = first.rstrip().endswith("[")
    return value is None and (opens_list or not second.startswith("{"))


def _whole_value(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        return None


def _line_records(lines: Lines, column: str | None) -> Iterator[Record]:
    for number, text in lines:
        if not _is_aside(text):
            yield _parse(number, text.rstrip().removesuffix(","), column)


def _parse(line: int, source: str, column: str | None) -> Record:
    if flaw := flaw_in(source):
        return Record(line, error=flaw)
    try:
        return _record(line, _DECODER.decode(source), column)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at")
        place = f"column {error.colno}" if error.lineno == 1 else f"line {line + error.lineno - 1}"
        return Record(line, error=f"The row is not valid JSON: {cause} at {place}.")
    except (ValueError, RecursionError):
        return Record(line, error="The row's JSON is nested too deeply, or has a number that is too long.")


def _record(line: int, value: object, column: str | None) -> Record:
    if isinstance(value, str):
        return Record(line, {field_name(column or "text"): value})
    if not isinstance(value, dict):
        return Record(line, error='The row is not a JSON object such as {"text": "..."}.')
    fields = _fields(value)
    if len(fields) < len(value):
        for name in text_names(fields, column):
            if any(field_name(key) == name and item != fields[name] for key, item in value.items()):
                return Record(line, fields, f'Two fields are named "{name}" but for case or spaces. Rename one.')
    return Record(line, fields)


def _fields(value: dict[str, Any]) -> dict[str, Any]:
    return {field_name(key): item for key, item in value.items()}


def _text_name(value: dict[str, Any], column: str | None) -> str:
    return next(iter(text_names(_fields(value), column)), "")


def _document_records(lines: Lines, column: str | None) -> Iterator[Record]:
    """Rows are the items of a top-level list, or top-level objects, or the items of the list that one wraps."""
    scanner = _Scanner(lines)
    while opener := scanner.peek():
        if opener == "[":
            scanner.skip()
            while scanner.peek() not in ("]", ""):
                yield _parse(*scanner.take_value(), column)
            if not scanner.peek() and not scanner.cut_off:
                yield Record(scanner.line, error="The file ends before its list does, so rows may be missing.")
            scanner.skip()
        else:
            yield from _unwrap(*scanner.take_value(limit=None), column)


def _unwrap(line: int, source: str, column: str | None) -> Iterator[Record]:
    """The rows of `{"data": [...]}`, each given the line of the wrapper; any other object is itself a row."""
    value = _whole_value(source)
    if isinstance(value, dict) and not _text_name(value, column):
        tables = {
            key: items
            for key, items in value.items()
            if isinstance(items, list) and any(isinstance(item, dict) and _text_name(item, column) for item in items)
        }
        if len(tables) > 1:
            yield Record(line, error=f"The rows could be in the lists {' or '.join(tables)}. Save one as a file.")
            return
        for items in tables.values():
            for item in items:
                flaw = flaw_in(json.dumps(item, ensure_ascii=False))
                yield Record(line, error=flaw) if flaw else _record(line, item, column)
            return
    yield _parse(line, source, column)


class _Scanner:
    """Cuts a document into values by its brackets alone, so that it streams and a bad row spoils no other."""

    def __init__(self, lines: Lines) -> None:
        self._lines, self._text, self._at = lines, "", 0
        self.line = 1
        self.cut_off = False  # the last value ran to the end of the file

    def peek(self) -> str:
        """The first character of the next value or bracket; empty at the end."""
        while True:
            between = _BETWEEN.match(self._text, self._at)
            self._move_to(between.end() if between else self._at)
            if self._at < len(self._text) or not self._fill():
                rest = self._text[self._at : self._at + 4]
                return "" if rest == "```" else rest[:1]

    def skip(self) -> None:
        self._at += 1

    def take_value(self, limit: int | None = LONGEST_ROW) -> tuple[int, str]:
        while (end := self._end_of_value()) is None:
            if (limit and len(self._text) - self._at > limit) or not self._fill():
                self.cut_off, end = True, len(self._text)
                break
        line, source = self.line, self._text[self._at : end]
        self._move_to(end)
        return line, source

    def _end_of_value(self) -> int | None:
        depth, before, in_object = 0, self._at, self._text[self._at] == "{"
        for match in _STRUCTURE.finditer(self._text, self._at):
            mark = match.group()
            # In a sound object, another opens only after a colon. Here a row was left open, and the next begins.
            if mark == "{" and depth == 1 and in_object and ":" not in self._text[before : match.start()]:
                return match.start()
            before = match.end()
            if mark in "[{":
                depth += 1
            elif mark in ",]}" and depth == 0:
                return max(match.start(), self._at + 1)
            elif mark in "]}":
                depth -= 1
                if depth == 0:
                    return match.end()
        return None

    def _move_to(self, position: int) -> None:
        self.line += self._text.count("\n", self._at, position)
        self._at = position

    def _fill(self) -> bool:
        """At least double what is held, so that a long value is scanned a few times only."""
        parts = [self._text[self._at :]]
        wanted = max(BUFFER, len(parts[0]))
        while wanted > 0 and (piece := self._lines.next_piece()):
            parts.append(piece.text)
            wanted -= len(piece.text)
        self._text, self._at = "".join(parts), 0
        return len(parts) > 1

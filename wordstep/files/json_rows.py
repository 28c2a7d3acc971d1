"""Records from JSON Lines, and from a JSON document."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from wordstep.files.errors import FileError
from wordstep.files.lines import LONGEST_ROW, LONGEST_SKIP, Line, Lines, endless_row, flaw_in, is_filler
from wordstep.files.rows import Record, field_name, fields_of, named, text_names

LOOK_AHEAD = 50  # lines
MOST_VALUES = 1 << 22  # in one row, or in one object that wraps the rows

# A decimal keeps its digits, so nothing is rounded. NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(
    object_pairs_hook=named,
    parse_float=Decimal,
    parse_constant=lambda name: None if name == "NaN" else name,
    strict=False,
)
_OPENS_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{"\]]|$))')
# What Python and people write and strict JSON forbids. No string holds a bare quote or a line end, so none is touched.
_NOT_A_NUMBER = re.compile(r'(?:(?<=[^\\]": )|(?<=[^\\]":)|^ *)(?:NaN|-?Infinity)(?=\s*(?:[,}\]]|$))')
_LAST_COMMA = re.compile(r",(?=\s{0,9}[\]}][\s,\]}]{0,99}$)")

Event = tuple[str, Any]


def _content(lines: Lines) -> Iterator[str]:
    return (line.text for line in lines.ahead(LOOK_AHEAD) if not _is_aside(line.text))


def _is_aside(text: str) -> bool:
    return is_filler(text) or text.lstrip().startswith("//")


def looks_like_json(lines: Lines) -> bool:
    return _OPENS_JSON.match(next(_content(lines), "")) is not None


def json_records(lines: Lines, column: str | None) -> Iterator[Record]:
    """The content, not the file's name, tells JSON Lines from a document: people use either name for both."""
    return _Document(lines, column).records() if _is_document(lines, column) else _line_records(lines, column)


def _is_document(lines: Lines, column: str | None) -> bool:
    content = _content(lines)
    first = next(content, "")
    if not _OPENS_JSON.match(first):
        return False
    value = _whole_value(first)
    if _has_text(value, column):
        return False
    if (second := next(content, None)) is None or first.strip() in ("[", "{"):
        return True
    if first.lstrip().startswith("["):
        return value is None
    # A first row that is broken must not make a document of the sound rows after it.
    opens_list = first.rstrip().endswith("[")
    is_overlong_row = not first.endswith("\n") and "[" not in first
    return value is None and not is_overlong_row and (opens_list or not second.startswith("{"))


def _whole_value(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except (ValueError, ArithmeticError, RecursionError):
        return None


def _has_text(value: object, column: str | None) -> bool:
    return isinstance(value, dict) and bool(text_names(fields_of(value), column))


def _line_records(lines: Lines, column: str | None) -> Iterator[Record]:
    for number, text in lines:
        if not _is_aside(text):
            yield _parse(number, _less_last_comma(text.rstrip().removesuffix(",")), column)


def _less_last_comma(text: str) -> str:
    return text[:-120] + _LAST_COMMA.sub("", text[-120:])


def _parse(line: int, source: str, column: str | None) -> Record:
    if flaw := flaw_in(source):
        return Record(line, error=flaw)
    try:
        return _record(line, _DECODER.decode(source), column)
    except json.JSONDecodeError as error:
        return Record(
            line, error=f"The row is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        )
    except (ValueError, ArithmeticError, RecursionError):
        return Record(line, error="The row's JSON is nested too deeply, or has a number that is too long.")


def _record(line: int, value: object, column: str | None) -> Record:
    if isinstance(value, str):
        value = {field_name(column or "text"): value}
    if not isinstance(value, dict):
        return Record(line, error='The row is not a JSON object such as {"text": "..."}.')
    flaws = (flaw_in(item) for item in value.values() if isinstance(item, str))
    return Record(line, error=flaw) if (flaw := next(filter(None, flaws), None)) else Record(line, fields_of(value))


class _Document:
    """Rows are the items of a top-level list, or top-level objects, or the items of the list that one wraps."""

    def __init__(self, lines: Lines, column: str | None) -> None:
        import ijson

        self._pieces, self._column = _strict_pieces(lines), column
        self._line = self._row_line = 1
        self._row_size = self._row_values = self._silent_size = 0
        self._events: Iterator[Event] = ijson.basic_parse(self, multiple_values=True)

    def records(self) -> Iterator[Record]:
        import ijson

        try:
            for event in self._events:
                if event[0] == "start_array":
                    for item in self._until("end_array"):
                        yield _record(*self._row(item), self._column)
                else:
                    yield from self._unwrap(*self._row(event))
        except ijson.JSONError as error:
            cause = str(error).partition("\n")[0].removesuffix(".")
            raise FileError(f"It is not valid JSON at line {self._line}: {cause}.") from None
        except (ValueError, ArithmeticError, RecursionError):
            raise FileError(f"At line {self._line}, its JSON is nested too deeply or has a bad value.") from None

    def read(self, size: int) -> bytes:
        """The parser's source. It gets a line at a time, so that each event has a line."""
        for self._line, text in self._pieces if size else ():  # noqa: B020
            is_in_overlong_string = self._silent_size > LONGEST_ROW and '"' not in text
            self._row_size += len(text)
            self._silent_size += len(text)
            if self._row_size > LONGEST_SKIP:
                raise endless_row(self._row_line)
            if not is_in_overlong_string:  # Enough of that is held to show the row too long.
                return text.encode(errors="replace")
        return b""

    def _until(self, closer: str) -> Iterator[Event]:
        for event in self._events:
            if event[0] == closer:
                return
            yield event

    def _row(self, opener: Event) -> tuple[int, Any]:
        self._row_line, self._row_size, self._row_values = self._line, 0, 0
        return self._row_line, self._value(opener)

    def _value(self, opener: Event) -> Any:
        self._silent_size = 0
        self._row_values += 1
        if self._row_values > MOST_VALUES:
            raise FileError(
                f"The value at line {self._row_line} has over {MOST_VALUES:,} parts. Save it as JSON Lines."
            )
        if opener[0] == "start_array":
            return [self._value(event) for event in self._until("end_array")]
        if opener[0] == "start_map":
            return named([(key, self._value(next(self._events))) for _, key in self._until("end_map")])
        return opener[1]

    def _unwrap(self, line: int, value: Any) -> list[Record]:
        """The rows of `{"data": [...]}`, each given the line of the wrapper; any other object is itself a row."""
        may_wrap = isinstance(value, dict) and not _has_text(value, self._column)
        lists = {key: items for key, items in value.items() if isinstance(items, list)} if may_wrap else {}
        tables = [key for key, items in lists.items() if any(_has_text(item, self._column) for item in items)]
        if len(tables) > 1:
            return [Record(line, error=f"The rows could be in the lists {' or '.join(tables)}. Save one as a file.")]
        return [_record(line, item, self._column) for item in (value[tables[0]] if tables else [value])]


def _strict_pieces(lines: Lines) -> Iterator[Line]:
    """The document less its comments, fences, NaNs and trailing commas."""
    comma, is_line_start = "", True
    while piece := lines.next_piece():
        text, is_line_end = piece.text.replace("\t", " "), piece.text.endswith("\n")
        if not (is_line_start and _is_aside(text)):
            text = _NOT_A_NUMBER.sub("null", text) if "NaN" in text or "Infinity" in text else text
            text = text if text.lstrip().startswith(("]", "}")) else comma + text
            comma = "," if is_line_end and text.rstrip().endswith(",") else ""  # The next line shows if it is wanted.
            text = text.rstrip()[:-1] + "\n" if comma else text
            yield Line(piece.number, _less_last_comma(text))
        is_line_start = is_line_end

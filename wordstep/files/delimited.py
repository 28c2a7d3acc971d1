"""Records from CSV and TSV, with whatever separator the header uses."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wordstep.files.lines import LONGEST_ROW, PIECE, Line, Lines, flaw_in, is_filler
from wordstep.files.plain import asks, is_heading
from wordstep.files.rows import STOPS, Record, field_name, text_names
from wordstep.files.tables import HEADER_SEARCH, Cells, find_header, no_header, table_records

SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"  # In a table of one column, a comma is part of the text.
TALLEST_HEADER = 12  # lines

_OPENS_WITH_THOUSANDS = re.compile(r"[0-9]{3}\b")


class _Split(NamedTuple):
    separator: str
    cells: list[str]
    height: int  # lines


def _reader(texts: Iterator[str], separator: str, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW + 2 * PIECE))
    return csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)


def _split(lines: Lines, place: int, separator: str) -> _Split:
    """The row that would start `place` lines ahead."""
    taken: list[str] = []

    def source() -> Iterator[str]:
        for line in islice(lines.ahead(place + TALLEST_HEADER), place, None):
            taken.append(line.text)
            yield line.text

    try:
        return _Split(separator, next(_reader(source(), separator, strict=True)), len(taken))
    except csv.Error:
        return _Split(separator, next(_reader(iter(taken[:1]), separator, strict=False)), 1)


def _best_split(lines: Lines, place: int, column: str | None) -> _Split:
    """With the separator that makes this row most like a header."""

    def likeness(split: _Split) -> tuple[bool, int]:
        return bool(text_names([field_name(cell) for cell in split.cells], column)), len(split.cells)

    return max((_split(lines, place, separator) for separator in NO_SEPARATOR + SEPARATORS), key=likeness)


def _top(lines: Lines, column: str | None) -> Iterator[list[str]]:
    return (_best_split(lines, place, column).cells for place, _ in enumerate(lines.ahead(HEADER_SEARCH)))


def looks_like_table(lines: Lines) -> bool:
    """Whether a header of several columns comes before the first question."""
    for cells in _top(lines, None):
        if len(cells) > 1 and find_header([cells], None) is not None and not any(map(_is_prose, cells)):
            return True
        if any("?" in cell for cell in cells):
            break
    return False


def _is_prose(cell: str) -> bool:
    return cell.rstrip().endswith((".", "?"))


def delimited_records(lines: Lines, column: str | None) -> Iterator[Record]:
    if all(is_filler(line.text) for line in lines.ahead(HEADER_SEARCH)):
        return
    if (place := find_header(_top(lines, column), column)) is None:
        raise no_header(_top(lines, column), column)
    separator, header, height = _best_split(lines, place, column)
    for _ in range(place + height):
        lines.next_piece()
    names = [field_name(cell) for cell in header]
    wanted = text_names(names, column)[0]
    if wanted not in names:  # A path leads nowhere in a table.
        raise no_header([header], column)
    yield from table_records(header, _body(lines, separator, len(header), names.index(wanted)), column, separator)


def _body(lines: Lines, separator: str, width: int, text_place: int) -> Iterator[Cells]:
    begun = None  # the line of a row that stops short, before any question
    for line in lines:
        if is_filler(line.text):
            continue
        try:
            cells = _cells_from(line, lines, separator)
        except csv.Error:
            yield Cells(line.number, [], 'A quote in the row is not closed, or not doubled ("") inside a quoted cell.')
            continue
        error = next(filter(None, map(flaw_in, cells)), None) or _spill_in(cells, separator, width, text_place)
        if begun and text_place == 0:
            error = error or f"The row may go on from line {begun}, which asks nothing. Quote text of several lines."
        stops_short = len(cells) == 1 and '"' not in line.text and not (asks(cells[0]) or is_heading(cells[0]))
        begun = (begun or line.number) if stops_short else None
        yield Cells(line.number, cells, error)


def _spill_in(cells: Sequence[str], separator: str, width: int, text_place: int) -> str | None:
    """Why the row seems to have been cut at a separator that was part of its text."""
    advice = f"Quote text that has {separator!r} in it."
    if any(cell.strip() for cell in cells[width:]):
        return f"The row has {len(cells)} cells under {width} column names. {advice}"
    text, following = (cell.strip() for cell in [*cells[text_place:], "", ""][:2])
    if text.endswith(STOPS) or not following.endswith(STOPS):
        return None
    cuts_number = text[-1:].isdigit() and _OPENS_WITH_THOUSANDS.match(following)
    cuts_question = following.endswith("?") and "?" not in text
    return f"The problem seems to run on into the next cell. {advice}" if cuts_number or cuts_question else None


def _cells_from(first: Line, lines: Lines, separator: str) -> list[str]:
    """The row that starts at `first`. If its quoting is broken, the lines after `first` stay unread."""
    taken: list[Line] = []

    def source() -> Iterator[str]:
        size = len(first.text)
        yield first.text
        for line in lines:
            taken.append(line)
            size += len(line.text) + 32  # Short lines cost memory too.
            if size > LONGEST_ROW:
                return
            yield line.text

    try:
        return next(_reader(source(), separator, strict=True))
    except csv.Error:
        lines.put_back(taken)
        if first.text.count('"') % 2:
            raise
    # Tab-separated files are often written with no quoting, so that a quote is just a character.
    if separator in ("\t", NO_SEPARATOR):
        return first.text.split(separator)
    return next(_reader(iter([first.text]), separator, strict=False))

"""Records from CSV and TSV, with whatever separator the header uses."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from itertools import islice

from wordstep.files.decoding import LONGEST_ROW, PIECE, Line, Lines, flaw_in, is_filler
from wordstep.files.rows import Record, field_name, text_names
from wordstep.files.tables import HEADER_SEARCH, Cells, find_header, no_header, table_records

SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"  # In a table of one column, a comma is part of the text.
LONGEST_CELL = 2000  # Lines; past this a quote is taken as never closed, and the rows after it are saved.


def _split(text: str, separator: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW + 2 * PIECE))
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])


def _best_split(text: str, column: str | None) -> tuple[str, list[str]]:
    """The separator that makes this line most like a header, and the cells that it gives."""

    def likeness(split: tuple[str, list[str]]) -> tuple[bool, int]:
        return bool(text_names([field_name(cell) for cell in split[1]], column)), len(split[1])

    return max(((separator, _split(text, separator)) for separator in NO_SEPARATOR + SEPARATORS), key=likeness)


def looks_like_table(lines: Lines) -> bool:
    """Whether a header of several columns comes before the first question."""
    for line in lines.ahead(HEADER_SEARCH):
        cells = _best_split(line.text, None)[1]
        if len(cells) > 1 and find_header([cells], None) is not None and not any(map(_is_prose, cells)):
            return True
        if "?" in line.text:
            break
    return False


def _is_prose(cell: str) -> bool:
    return cell.rstrip().endswith((".", "?"))


def delimited_records(lines: Lines, column: str | None) -> Iterator[Record]:
    def top() -> Iterator[list[str]]:
        return (_best_split(line.text, column)[1] for line in lines.ahead(HEADER_SEARCH))

    if all(is_filler(line.text) for line in lines.ahead(HEADER_SEARCH)):
        return
    if (place := find_header(top(), column)) is None:
        raise no_header(top(), column)
    for _ in range(place):
        lines.next_piece()
    separator, header = _best_split(next(iter(lines)).text, column)
    yield from table_records(header, _body(lines, separator, len(header)), column)


def _body(lines: Lines, separator: str, width: int) -> Iterator[Cells]:
    for line in lines:
        if is_filler(line.text):
            continue
        try:
            cells = _cells_from(line, lines, separator)
        except csv.Error:
            yield Cells(line.number, [], 'A quote in the row is not closed, or not doubled ("") inside a quoted cell.')
            continue
        error = next(filter(None, map(flaw_in, cells)), None)
        if error is None and any(cell.strip() for cell in cells[width:]):
            error = (
                f"The row has {len(cells)} cells under {width} column names. Quote text that has {separator!r} in it."
            )
        yield Cells(line.number, cells, error)


def _cells_from(first: Line, lines: Lines, separator: str) -> list[str]:
    """The row that starts at `first`. If its quoting is broken, the lines after `first` stay unread."""
    taken: list[Line] = []

    def source() -> Iterator[str]:
        yield first.text
        for line in islice(lines, LONGEST_CELL):
            taken.append(line)
            yield line.text

    try:
        return next(csv.reader(source(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        lines.put_back(taken)
        if first.text.count('"') % 2:
            raise
    # Tab-separated files are often written with no quoting, so that a quote is just a character.
    return first.text.split(separator) if separator in ("\t", NO_SEPARATOR) else _split(first.text, separator)

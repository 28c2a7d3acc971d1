"""Records from rows of cells: finding the header, and naming the cells under it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from wordstep.files.errors import FileError
from wordstep.files.rows import Record, Unreadable, field_name, named, no_text, rival_texts, text_names

HEADER_SEARCH = 50  # Rows; titles and export notes are far shorter.
TITLE_GAP = 4  # Rows below a lone "Problem" in which a wider header shows it to be a title.


class Cells(NamedTuple):
    line: int
    values: Sequence[str | Unreadable]
    error: str | None = None


def find_header(top: Iterable[Sequence[str]], column: str | None) -> int | None:
    """Which of the first rows names the columns: the first that has a column for the problem."""
    lone = None
    for place, cells in enumerate(top):
        names = [name for name in map(field_name, cells) if name]
        if text_names(names, column):
            if len(names) > 1:
                return place
            lone = place if lone is None else lone
        if lone is not None and place >= lone + TITLE_GAP:
            break
    return lone


def no_header(top: Iterable[Sequence[str]], column: str | None) -> FileError:
    """The error for a table whose likeliest header, its first widest row, has no column for the problem."""
    widest = max(([cell.strip() for cell in cells if cell.strip()] for cells in top), key=len, default=[])
    return FileError(no_text(widest, column, "column"))


def table_records(header: Sequence[str], body: Iterable[Cells], column: str | None, separator: str) -> Iterator[Record]:
    names = [field_name(cell) for cell in header]
    wanted = text_names(names, column)
    if len(wanted) > 1:
        raise FileError(rival_texts(wanted, "column"))
    if names.count(wanted[0]) > 1:
        raise FileError(f'Two columns are named "{wanted[0]}". Rename one.')
    for line, values, error in body:
        cells = [value.strip() or None if isinstance(value, str) else value for value in values]
        if error is None and (not any(cells) or _repeats(cells, names)):
            continue
        columns = enumerate(zip_longest(names, cells), 1)
        fields = named((name or f"column {place}", cell) for place, (name, cell) in columns if name or cell)
        yield Record(line, fields, error, separator)


def _repeats(cells: Sequence[object], names: Sequence[str]) -> bool:
    """Joined files repeat their header."""
    return [field_name(str(cell or "")) for cell in cells] == names

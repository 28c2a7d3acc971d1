"""Records from Parquet files and Excel workbooks, each through an optional extra."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import IO, Any

from wordstep.files.decoding import decode
from wordstep.files.errors import FileError
from wordstep.files.rows import Record, Unreadable, field_name, named, no_text, text_names
from wordstep.files.tables import HEADER_SEARCH, Cells, find_header, no_header, table_records

PARQUET_BATCH = 512  # rows in memory at once
FLOAT32_DIGITS = 7  # A float32 that shows this many has probably lost the rest.
_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\\.')


def _needs(extra: str, kind: str) -> FileError:
    return FileError(f'{kind} need the extra "{extra}". In a clone of wordstep, run: pip install ".[{extra}]"')


def parquet_records(stream: IO[bytes], column: str | None) -> Iterator[Record]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise _needs("parquet", "Parquet files") from None
    try:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = [field_name(name) for name in table.schema_arrow.names]
        if not text_names(names, column):
            raise FileError(no_text(table.schema_arrow.names, column, "column"))
        batches = table.iter_batches(PARQUET_BATCH, use_threads=False)
        rows = (row for batch in batches for row in zip(*map(_column_values, batch.columns), strict=True))
        for number, row in enumerate(rows, 1):
            if any(value is not None for value in row):
                yield Record(number, named(zip(names, row, strict=True)))
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise FileError(f"It is not a sound Parquet file: {error}") from None


def _column_values(column: Any) -> list[Any]:
    import pyarrow

    if pyarrow.types.is_float32(column.type):  # Widened to a double, 0.3 would be 0.30000001192092896.
        return [digits and _float32(digits) for digits in column.cast("string").to_pylist()]
    if pyarrow.types.is_timestamp(column.type):  # Python's own type has no nanoseconds.
        return column.cast(pyarrow.timestamp(column.type.unit)).cast("string").to_pylist()  # type: ignore[no-any-return]
    try:
        return [_exact(value) for value in column.to_pylist()]
    except (ValueError, OverflowError):
        return [Unreadable(f"is of the type {column.type}, which Python cannot hold")] * len(column)


def _float32(digits: str) -> Any:
    number = Decimal(digits)
    has_lost_cents = number != number.to_integral() and len(number.as_tuple().digits) >= FLOAT32_DIGITS
    if number.is_finite() and (abs(number) >= 2**24 or (has_lost_cents and number == round(number, 2))):
        return Unreadable(f"is the float32 {digits}, which has lost digits. Store the column as text or float64")
    return _exact(number)


def _exact(value: Any) -> Any:
    """The value with each float as the decimal that it is shown as."""
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        return None if number.is_nan() else Decimal(format(number, "f").removesuffix(".0"))
    if isinstance(value, list):
        return [_exact(item) for item in value]
    if isinstance(value, dict):
        return {key: _exact(item) for key, item in value.items()}
    return decode(value) if isinstance(value, bytes) else value


def workbook_records(stream: IO[bytes], column: str | None) -> Iterator[Record]:
    try:
        import openpyxl
    except ImportError:
        raise _needs("xlsx", "Excel workbooks") from None
    # They are about styles and extensions that openpyxl would drop on saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        # Only the formulas tell an empty cell from one whose value was never worked out.
        with (
            closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as values,
            closing(openpyxl.load_workbook(stream, read_only=True)) as formulas,
        ):
            sheets = zip(values.worksheets, formulas.worksheets, strict=True)
            yield from _sheet_records([_Sheet(*pair) for pair in sheets if pair[0].sheet_state == "visible"], column)
    except FileError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise FileError(f"It is a zip archive, but not a sound xlsx workbook: {error}") from None


class _Sheet:
    def __init__(self, values: Any, formulas: Any) -> None:
        self._views, self.title = (values, formulas), values.title
        for view in self._views:
            view.reset_dimensions()  # Some writers state too small a size, and the rows beyond it would be lost.
        top = islice(self.rows(), HEADER_SEARCH)
        self.top = [[value if isinstance(value, str) else "" for value in cells.values] for cells in top]

    def rows(self) -> Iterator[Cells]:
        for number, (values, formulas) in enumerate(zip(*(view.iter_rows() for view in self._views), strict=True), 1):
            yield Cells(number, list(map(_cell_text, values, formulas)))


def _sheet_records(sheets: list[_Sheet], column: str | None) -> Iterator[Record]:
    found = [(sheet, place) for sheet in sheets if (place := find_header(sheet.top, column)) is not None]
    if len(found) > 1:
        titles = ", ".join(f'"{sheet.title}"' for sheet, _ in found)
        raise FileError(f"The sheets {titles} each hold problems. Save the one you mean as its own file.")
    if not found:
        raise no_header((cells for sheet in sheets for cells in sheet.top), column)
    sheet, place = found[0]
    yield from table_records(sheet.top[place], islice(sheet.rows(), place + 1, None), column, separator="")


def _cell_text(cell: Any, formula: Any) -> str | Unreadable:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        if formula.data_type != "f" or cell.data_type == "str":  # the formula gave an empty text
            return ""
        return Unreadable(f"({cell.coordinate}) is a formula with no stored value. Open the workbook, and save it")
    if cell.data_type == "e":
        return Unreadable(f"({cell.coordinate}) holds the error {value}")
    if isinstance(value, date | time | timedelta):
        return Unreadable(f"({cell.coordinate}) is the date or time {value}. Format the cell as text, and retype it")
    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    if not isinstance(value, bool) and "%" in _LITERAL_IN_FORMAT.sub("", cell.number_format):
        return f"{(Decimal(str(value)) * 100).normalize():f}%"
    return str(_exact(value))

"""Records from Parquet files and Excel workbooks, each through an optional extra."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from itertools import islice
from typing import IO, Any

from wordstep.files.decoding import decode
from wordstep.files.errors import FileError
from wordstep.files.rows import Record, field_name, no_text, text_names
from wordstep.files.tables import HEADER_SEARCH, Cells, find_header, no_header, table_records

PARQUET_BATCH = 512  # rows in memory at once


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
        names = table.schema_arrow.names
        if not text_names([field_name(name) for name in names], column):
            raise FileError(no_text(names, column, "column"))
        rows = (row for batch in table.iter_batches(PARQUET_BATCH, use_threads=False) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            if any(value is not None for value in row.values()):
                yield Record(number, {field_name(name): _exact(value) for name, value in row.items()})
    except (pyarrow.ArrowException, ValueError, OverflowError) as error:
        raise FileError(f"It is not a sound Parquet file: {error}") from None


def _exact(value: Any) -> Any:
    """The value with each float as the decimal that it is shown as."""
    if isinstance(value, float | Decimal):
        number = Decimal(str(value))
        return None if number.is_nan() else format(number, "f").removesuffix(".0")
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
        with closing(openpyxl.load_workbook(stream, read_only=True, data_only=True)) as workbook:
            yield from _sheet_records(
                [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"], column
            )
    except FileError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise FileError(f"It is a zip archive, but not a sound xlsx workbook: {error}") from None


def _sheet_records(sheets: list[Any], column: str | None) -> Iterator[Record]:
    tops = [(sheet, [cells.values for cells in islice(_cells(sheet), HEADER_SEARCH)]) for sheet in sheets]
    found = [(sheet, top, place) for sheet, top in tops if (place := find_header(top, column)) is not None]
    if len(found) > 1:
        titles = ", ".join(f'"{sheet.title}"' for sheet, _, _ in found)
        raise FileError(f"The sheets {titles} each hold problems. Save the one you mean as its own file.")
    if not found:
        raise no_header((cells for _, top in tops for cells in top), column)
    sheet, top, place = found[0]
    yield from table_records(top[place], islice(_cells(sheet), place + 1, None), column)


def _cells(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # Some writers state too small a size, and the rows beyond it would be lost.
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Cells(number, [_cell_text(value) for value in values])


def _cell_text(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, str):
        return unescape(value).replace("\r\n", "\n")
    exact = _exact(value)
    return "" if exact is None else str(exact)

"""Rows of problems from files as people save them: `read_rows(path)` yields a `Row` for each.

bytes -> loader (gzip, binary formats) -> decoding -> one reader for each layout -> rows

All that is written goes through `outputs`.
"""

from wordstep.files.errors import FileError, RowError
from wordstep.files.loader import LAYOUTS, open_input, read_rows, rows_in
from wordstep.files.rows import Row

__all__ = ["LAYOUTS", "FileError", "Row", "RowError", "open_input", "read_rows", "rows_in"]

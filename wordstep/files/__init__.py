"""Rows of problems from files as people save them: `read_rows(path)` yields a `Row` for each.

bytes -> loader (gzip, binary formats) -> decoding -> one reader for each layout -> rows
"""

from wordstep.files.errors import FileError
from wordstep.files.loader import LAYOUTS, open_input, read_rows, rows_in
from wordstep.files.rows import Row

__all__ = ["LAYOUTS", "FileError", "Row", "open_input", "read_rows", "rows_in"]

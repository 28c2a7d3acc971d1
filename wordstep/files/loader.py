"""Opening a file, and telling from its content which reader it needs."""

from __future__ import annotations

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import PurePath
from typing import IO, Any

from wordstep.files import binary, delimited, json_rows, plain, xml_rows
from wordstep.files.decoding import MARK, encoding_of
from wordstep.files.errors import FileError
from wordstep.files.lines import Lines, read_pieces
from wordstep.files.rows import Record, Row, to_row

LAYOUTS = ("json", "table", "lines", "paragraphs")
"""How text may be laid out in rows."""

HEAD = 512  # bytes that tell a format
_BY_SUFFIX = {".json": "json", ".jsonl": "json", ".ndjson": "json", ".csv": "table", ".tsv": "table", ".tab": "table"}
_GZIP = b"\x1f\x8b"
_BINARY_READERS = {b"PAR1": binary.parquet_records, b"PK\x03\x04": binary.workbook_records}
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"BZh9": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    b"version https://git-lfs": "a Git LFS pointer, not the data",
}
_TEXT_CONTROLS = "\t\n\r\f\x1b"


def read_rows(
    path: str | os.PathLike[str], column: str | None = None, layout: str | None = None
) -> Generator[Row, None, None]:
    """The rows of a file, or of standard input for `-`, read as they are asked for.

    A bad row comes with its `error` set, and the rest follow. Raises FileError when no row can be read at all.
    """
    with open_input(path) as stream:
        yield from rows_in(stream, os.fspath(path), column, layout)


def open_input(path: str | os.PathLike[str]) -> AbstractContextManager[IO[bytes]]:
    if os.fspath(path) == "-":
        return nullcontext(sys.stdin.buffer)
    try:
        return open(path, "rb")
    except OSError as error:
        raise FileError(f"{os.fspath(path)}: {error.strerror}.") from None


def rows_in(stream: IO[bytes], name: str, column: str | None, layout: str | None) -> Generator[Row, None, None]:
    """`read_rows` for a stream that is already open, and stays so."""
    place = line = 0
    try:
        for place, record in enumerate(_records(stream, name.lower(), column, layout), 1):
            line = record.line
            yield to_row(record, place, column)
    except (OSError, EOFError, zlib.error) as error:
        cause = str(error) if isinstance(error, FileError) else f"It is damaged or cut off: {error}."
        if place == 0:
            raise FileError(f"{'standard input' if name == '-' else name}: {cause}") from None
        yield Row(line + 1, str(place + 1), error=f"The rest of the file cannot be read. {cause}", cut_off=True)


def _records(stream: IO[bytes], name: str, column: str | None, layout: str | None) -> Iterator[Record]:
    whole: Any = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(io.BytesIO(stream.read()))
    if zipped := whole.peek(HEAD).startswith(_GZIP):
        whole = gzip.GzipFile(fileobj=whole)
    head = whole.peek(HEAD)[:HEAD]
    for magic, reader in _BINARY_READERS.items():
        if head.startswith(magic):
            if stream.seekable() and not zipped:
                yield from reader(whole, column)
            else:
                with tempfile.TemporaryFile() as copy:  # These formats keep their index at the end.
                    shutil.copyfileobj(whole, copy)
                    yield from reader(copy, column)
            return
    encoding = encoding_of(head[:MARK])
    start = head.decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    if xml_rows.looks_like_xml(start):
        yield from xml_rows.xml_records(whole)
    elif kind := _foreign_kind(head, start):
        raise FileError(f"It is {kind}. Save it as Parquet or xlsx, or in UTF-8 as JSON, CSV, TSV or plain text.")
    else:
        yield from _text_records(Lines(read_pieces(whole, encoding)), name, column, layout)


def _text_records(lines: Lines, name: str, column: str | None, layout: str | None) -> Iterator[Record]:
    match layout or _layout_of(lines, name, column):
        case "json":
            return json_rows.json_records(lines, column)
        case "table":
            return delimited.delimited_records(lines, column)
        case _ if column is not None:
            raise FileError("Plain text has no columns for --column to choose from.")
        case "paragraphs":
            return plain.paragraph_records(lines)
        case "lines":
            return plain.line_records(lines)
        case _:
            return plain.problem_records(lines)


def _foreign_kind(head: bytes, start: str) -> str | None:
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic) or start.encode().startswith(magic):
            return kind
    controls = sum(char < " " and char not in _TEXT_CONTROLS for char in start)
    return "not text, or UTF-16 with no byte-order mark" if controls > 2 + len(start) // 20 else None


def _layout_of(lines: Lines, name: str, column: str | None) -> str | None:
    """None for plain text, where each problem shows for itself how many lines it takes."""
    if json_rows.looks_like_json(lines):
        return "json"
    if named := _BY_SUFFIX.get(PurePath(name.removesuffix(".gz")).suffix):
        return named
    return "table" if column is not None or delimited.looks_like_table(lines) else None

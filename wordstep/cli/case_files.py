"""Cases with golds, from any file that `batch` opens and from ASDiv's XML."""

from __future__ import annotations

import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TypeVar

import click

from wordstep.cli.options import Callback, column_option
from wordstep.cli.terminal import Failure, printable
from wordstep.evals.case import Case, CaseError
from wordstep.evals.golds import amend, gold_of, load_errata
from wordstep.evals.report import BadRow
from wordstep.evals.xml_problems import looks_like_xml, xml_problems
from wordstep.files import Row, open_input, rows_in
from wordstep.files.rows import Record, field_name, to_row
from wordstep.pipeline import well_formed

MOST_BAD_ROWS_SHOWN = 20
Loaded = TypeVar("Loaded")


def case_options(callback: Callback) -> Callback:
    """Add --column, --gold-column and --errata."""
    gold = click.option("--gold-column", metavar="NAME", help="The field with the right answer, if not gold or answer.")
    errata = click.option(
        "--errata", metavar="FILE", multiple=True, help='Correct golds by id, from JSON Lines of {"id", "gold"}.'
    )
    return column_option(gold(errata(callback)))


@dataclass
class CaseFiles:
    cases: list[Case] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    corrected: int = 0

    def add(self, path: str, content: bytes, column: str | None, gold_column: str | None) -> None:
        name = "stdin" if path == "-" else well_formed(PurePath(path).name)
        cases, bad_rows = [], []
        for row in rows_of(path, content, column):
            try:
                if row.error is not None:
                    raise CaseError(row.error)
                gold = gold_of(row.fields, gold_column and field_name(gold_column))
            except CaseError as fault:
                bad_rows.append(BadRow(name, row.line, well_formed(str(fault))))
                continue
            group = str(row.fields.get("set") or name.partition(".")[0] or name)
            case_id, group, text = map(well_formed, (str(row.id), group, row.text))
            cases.append(Case(case_id, group, text, gold and well_formed(gold)))
        if not cases:
            raise Failure(f"{path}: {bad_rows[0].message if bad_rows else 'It has no rows.'}")
        self.cases += cases
        self.bad_rows += bad_rows

    def correct(self, errata_paths: Sequence[str]) -> None:
        errata = {id: gold for path in errata_paths for id, gold in load_stored(path, load_errata).items()}
        amended = amend(self.cases, errata)
        self.corrected = sum(old != new for old, new in zip(self.cases, amended, strict=True))
        self.cases = amended

    def warn_of_bad_rows(self) -> None:
        for row in self.bad_rows[:MOST_BAD_ROWS_SHOWN]:
            click.echo(printable(f"{row.file}, line {row.line}: {row.message}"), err=True)
        if (unshown := len(self.bad_rows) - MOST_BAD_ROWS_SHOWN) > 0:
            click.echo(f"... and {unshown} more rows that cannot be read.", err=True)


def content_of(path: str) -> bytes:
    with open_input(path) as stream:
        return stream.read()


def rows_of(path: str, content: bytes, column: str | None) -> Iterator[Row]:
    if (xml := _as_xml(content)) is None:
        yield from rows_in(io.BytesIO(content), path, column, None)
        return
    try:
        problems = xml_problems(xml)
    except CaseError as fault:
        raise Failure(f"{path}: {fault}") from None
    for place, (line, fields) in enumerate(problems, 1):
        yield to_row(Record(line, fields), place, column)


def _as_xml(content: bytes) -> bytes | None:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as unzipped:
            return gzip.decompress(content) if looks_like_xml(unzipped.read(200)) else None
    except (OSError, EOFError, zlib.error):  # Not gzip, or damaged; the row loader has the message for that.
        return content if looks_like_xml(content) else None


def load_stored(path: str, load: Callable[[bytes], Loaded]) -> Loaded:
    try:
        return load(Path(path).read_bytes())
    except CaseError as fault:
        raise Failure(f"{path}: {fault}.") from None

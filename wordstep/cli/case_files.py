"""Cases with golds, from any file that `batch` opens."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import TypeVar

import click

from wordstep.cli.options import Callback, column_option
from wordstep.cli.terminal import Failure, printable
from wordstep.evals.case import Case, CaseError
from wordstep.evals.cells import doubt_about, may_leave_doubt
from wordstep.evals.golds import GOLD_NAMES, amend, load_errata, plain_gold
from wordstep.evals.matching import verdict_on
from wordstep.evals.report import BadRow
from wordstep.files import Row, RowError, open_input, rows_in
from wordstep.pipeline import answer, well_formed
from wordstep.settings import Settings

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
    settings: Settings
    column: str | None
    gold_column: str | None
    cases: list[Case] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    corrected: int = 0

    def add(self, path: str, content: bytes) -> None:
        name = "stdin" if path == "-" else well_formed(PurePath(path).name)
        cases, bad_rows = [], []
        for row in rows_in(io.BytesIO(content), path, self.column, None):
            try:
                cases.append(self._case(row, name.partition(".")[0] or name))
            except RowError as fault:
                bad_rows.append(BadRow(name, row.line, well_formed(str(fault))))
        if not cases:
            raise Failure(f"{path}: {bad_rows[0].message if bad_rows else 'It has no rows.'}")
        self.cases += cases
        self.bad_rows += bad_rows

    def _case(self, row: Row, file_set: str) -> Case:
        if row.error is not None:
            raise RowError(row.error)
        if (name := row.first_of([self.gold_column] if self.gold_column else GOLD_NAMES)) is None:
            wanted = f'"{self.gold_column}"' if self.gold_column else "gold or answer"
            raise RowError(f"No field is named {wanted}. Name the one that holds the right answer with --gold-column.")
        written, next_cell = row.cell(name), row.cell_after(name)
        try:
            gold = plain_gold(written)
        except CaseError as fault:
            raise RowError(f'The field "{name}" {fault}.') from None
        case_id, group, text = map(well_formed, (str(row.id), str(row.raw("set") or file_set), row.text))
        case = Case(case_id, group, text, gold and well_formed(gold))
        if row.separator is not None and may_leave_doubt(written, next_cell):
            result = answer(text, self.settings)
            if verdict_on(case, result) == "wrong" and (doubt := doubt_about(written, next_cell, result.answer)):
                raise RowError(f'The field "{name}" holds "{written}", which {doubt}. Write it plainly.')
        return case

    def correct(self, errata_paths: Sequence[str]) -> None:
        errata = {id: gold for path in errata_paths for id, gold in load_stored(path, load_errata).items()}
        try:
            amended = amend(self.cases, errata)
        except CaseError as fault:
            raise Failure(f"{fault}.") from None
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


def load_stored(path: str, load: Callable[[bytes], Loaded]) -> Loaded:
    try:
        return load(Path(path).read_bytes())
    except CaseError as fault:
        raise Failure(f"{path}: {fault}.") from None

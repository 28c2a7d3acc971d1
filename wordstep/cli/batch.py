"""`wordstep batch`: a result for every row of a file."""

from __future__ import annotations

from typing import Any

import click

from wordstep.cli.options import solving_options
from wordstep.cli.running import Run, Task, run_rows, running_options
from wordstep.files import Row
from wordstep.pipeline import answer
from wordstep.settings import Settings


def _solve_row(row: Row, settings: Settings) -> dict[str, Any]:
    return answer(row.text, settings).to_dict()


@click.command("batch")
@click.argument("file")
@running_options
@solving_options
def command(file: str, run: Run, settings: Settings) -> None:
    """Solve every problem in a file, with one JSON result a line.

    FILE is JSON Lines, JSON, CSV, TSV, plain text, Parquet, xlsx or ASDiv's XML, gzipped or not; - is standard input.
    Results keep the order of the rows. Exits with 2, after finishing, if a row could not be read.
    """
    if run_rows(file, Task(_solve_row), settings, run)["error"]:
        raise click.exceptions.Exit(2)

"""`wordstep check`: audit claimed answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from wordstep.checking import judge
from wordstep.cli.options import solving_options
from wordstep.cli.running import Run, Task, run_rows, running_options
from wordstep.evals.case import CaseError
from wordstep.evals.cells import damage_in, doubt_about, plain_cell
from wordstep.files import Row, RowError
from wordstep.settings import Settings

CLAIM_NAMES = ("claim", "answer", "lsolutions", "target")


def _check_row(row: Row, settings: Settings, names: tuple[str, ...]) -> dict[str, Any]:
    if (name := row.first_of(names)) is None:
        wanted = " or ".join(names[:2])
        raise RowError(f"No field is named {wanted}. Name the one that holds the claim with --claim-column.")
    written, in_table = row.cell(name), row.separator is not None
    try:
        cell = (plain_cell(written) or "").strip()
    except CaseError as fault:
        raise RowError(f'The field "{name}" {fault}. Name a part of it with --claim-column {name}.PART.') from None
    if in_table and (damage := damage_in(cell)):
        raise RowError(f'The field "{name}" holds "{cell[:40]}", which is {damage}.')
    found = judge((row.text, written), settings)
    doubt = doubt_about(written, row.cell_after(name), found.result.answer)
    if in_table and doubt and found.verdict != "confirmed":
        raise RowError(f'The field "{name}" holds "{written}", which {doubt}. Write it plainly.')
    return found.to_dict()


@click.command("check")
@click.argument("file")
@click.option("--claim-column", metavar="NAME", help="The field that holds the claim, if not claim or answer.")
@running_options
@solving_options
def command(file: str, claim_column: str | None, run: Run, settings: Settings) -> None:
    """Audit claimed answers: confirmed, contradicted or undecided.

    FILE is any file that batch opens. A claim is a number, or a model's whole output with its working. Prints one JSON
    line a row, with the verdict, its reason, the first wrong line and the proof. Exits with 1 if a claim is
    contradicted, and with 2, after finishing, if a row could not be read.
    """
    names = CLAIM_NAMES if claim_column is None else (claim_column,)
    task = Task(partial(_check_row, names=names), "verdict", {"--claim-column": claim_column}, names)
    tally = run_rows(file, task, settings, run)
    if tally["error"] or tally["contradicted"]:
        raise click.exceptions.Exit(2 if tally["error"] else 1)

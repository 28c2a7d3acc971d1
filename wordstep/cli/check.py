"""`wordstep check`: audit claimed answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

from wordstep.cli.options import solving_options
from wordstep.cli.running import Run, run_rows, running_options
from wordstep.evals.audit import audit
from wordstep.files import Row
from wordstep.files.rows import field_name
from wordstep.pipeline import answer, well_formed
from wordstep.result import FORMAT_VERSION
from wordstep.settings import Settings

CLAIM_NAMES = ("claim", "answer")


def _check_row(row: Row, settings: Settings, claim_column: str | None) -> dict[str, Any]:
    names = CLAIM_NAMES if claim_column is None else (field_name(claim_column),)
    name = next((name for name in names if name in row.fields), None)
    if name is None:
        message = f"No field is named {' or '.join(names)}. Name the one that holds the claim with --claim-column."
        return {"status": "error", "line": row.line, "message": message, "version": FORMAT_VERSION}
    cell = row.fields[name]
    result = answer(row.text, settings)
    finding = audit(row.text, "" if cell is None else well_formed(str(cell)), result, settings.lexicon)
    return finding._asdict() | result.to_dict()


@click.command("check")
@click.argument("file")
@click.option("--claim-column", metavar="NAME", help="The field that holds the claim, if not claim or answer.")
@running_options
@solving_options
def command(file: str, claim_column: str | None, run: Run, settings: Settings) -> None:
    """Audit claimed answers: confirmed, contradicted or undecided.

    FILE is any file that batch opens. A claim is a bare number, or follows ####, or is in \\boxed{} or in
    "The answer is ...". Prints one JSON line a row, with the verdict, its reason and the proof. Exits with 1 if a
    claim is contradicted, and with 2, after finishing, if a row could not be read.
    """
    judge = partial(_check_row, claim_column=claim_column)
    tally = run_rows(file, judge, settings, run, outcome="verdict", flags={"--claim-column": claim_column})
    if tally["error"] or tally["contradicted"]:
        raise click.exceptions.Exit(2 if tally["error"] else 1)

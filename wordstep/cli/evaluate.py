"""`wordstep eval`: score files of problems against their golds."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import click

from wordstep import __version__
from wordstep.cli.case_files import CaseFiles, case_options, content_of, load_stored
from wordstep.cli.executors import open_workers
from wordstep.cli.grading import grade_all, tracked
from wordstep.cli.options import solving_options
from wordstep.cli.report_text import report_lines
from wordstep.cli.terminal import Failure
from wordstep.cli.trace_option import checking_output
from wordstep.evals.baseline import progress_since
from wordstep.evals.causes import rank_causes
from wordstep.evals.comparison import compare_fronts, with_fronts
from wordstep.evals.outcomes import Outcome, total, total_by_set
from wordstep.evals.report import Report, Setup, load_report
from wordstep.evals.stability import measure_stability
from wordstep.files import FileError
from wordstep.files.outputs import EVAL_PAGE, write_output
from wordstep.pipeline import answer, well_formed
from wordstep.result import json_line
from wordstep.settings import Settings

COMPARED_FRONTS = ("reader", "hybrid", "regex")


@click.command("eval")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--compare", is_flag=True, help="Set the reader, hybrid and regex fronts side by side.")
@click.option("--baseline", metavar="REPORT", help="List what changed since an earlier --json report.")
@click.option("--perturb", is_flag=True, help="Reword each answered problem, and expect the same answer.")
@click.option("--sealed", metavar="SHA256", help="Check the file's digest first, and give totals only.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
@click.option("--html", metavar="OUT", callback=checking_output("EVAL_PAGE"), help="Also write a page.")
@click.option("-j", "--jobs", type=click.IntRange(1, 512), default=1, metavar="N", help="Work in N processes.")
@case_options
@solving_options
def command(
    files: tuple[str, ...],
    compare: bool,
    baseline: str | None,
    perturb: bool,
    sealed: str | None,
    as_json: bool,
    html: str | None,
    jobs: int,
    column: str | None,
    gold_column: str | None,
    errata: tuple[str, ...],
    settings: Settings,
) -> None:
    """Score problems against their golds: right, wrong and refused.

    FILE is any file that batch opens, with a field gold or answer, or one in the layout of a public set
    such as GSM8K. Exits with 1 if an answer is wrong, and with 2, after finishing, if a row could not be read.
    """
    if sealed is not None:
        sealed = _checked_seal(sealed, files, baseline)
    earlier = None if baseline is None else _earlier_outcomes(baseline)
    found = CaseFiles(settings, column, gold_column)
    if sealed is not None:
        _add_sealed(found, files[0], sealed)
    else:
        for path in files:
            found.add(path, content_of(path))
    found.correct(errata)

    fronts = dict.fromkeys((settings.front, *(COMPARED_FRONTS if compare else ())))
    with open_workers(jobs, None) as (executor, _):
        runs = {front: grade_all(found.cases, replace(settings, front=front), front, executor) for front in fronts}
    compared = {front: runs[front] for front in COMPARED_FRONTS if compare}
    outcomes = with_fronts(runs[settings.front], compared)
    stability = None
    if perturb:
        originals = tracked(outcomes, len(outcomes), "rewording")
        stability = measure_stability(originals, partial(answer, settings=settings), settings.lexicon)
    report = Report(
        setup=Setup(__version__, settings.lexicon.checksum, settings.front, settings.options),
        totals=total(outcomes),
        sets=total_by_set(outcomes),
        corrected=found.corrected,
        bad_row_count=len(found.bad_rows),
        bad_rows=tuple(found.bad_rows),
        causes=rank_causes(outcome.cause for outcome in outcomes),
        outcomes=tuple(outcomes),
        comparison=compare_fronts(compared) if compare else None,
        baseline=None if earlier is None else progress_since(earlier, outcomes),
        stability=stability,
    )

    if sealed is None:
        found.warn_of_bad_rows()
    _publish(report if sealed is None else report.seal(sealed), as_json, html, settings.packs)
    if found.bad_rows or report.saw_wrong_answer:
        raise click.exceptions.Exit(2 if found.bad_rows else 1)


def _checked_seal(digest: str, files: Sequence[str], baseline: str | None) -> str:
    if not re.fullmatch("[0-9a-fA-F]{64}", digest):
        raise click.UsageError("--sealed takes the file's SHA-256: 64 hexadecimal digits, as sha256sum prints them.")
    if len(files) > 1:
        raise click.UsageError("--sealed takes one FILE, the one that the digest is of.")
    if baseline is not None:
        raise click.UsageError("--baseline lists cases, and --sealed shows none. Give one of them.")
    return digest.lower()


def _add_sealed(found: CaseFiles, path: str, seal: str) -> None:
    content = content_of(path)
    if (digest := hashlib.sha256(content).hexdigest()) != seal:
        raise Failure(f"{path} is not the sealed file: its SHA-256 is {digest}.")
    try:
        found.add(path, content)
    except (FileError, Failure):  # Their messages quote the file.
        raise Failure(
            f"{path}: no row has a problem and a gold that can be read. Check its header, --column and --gold-column. "
            "Without --sealed, the message says more, and may quote the file."
        ) from None


def _earlier_outcomes(path: str) -> Sequence[Outcome]:
    report = load_stored(path, load_report)
    if report.sealed:
        raise Failure(f"{path}: a sealed report has no cases to compare with.")
    return report.outcomes


def _publish(report: Report, as_json: bool, html: str | None, packs: Sequence[str]) -> None:
    """The scores come first, since the page may fail to be written."""
    try:
        click.echo(json_line(json.loads(report.canonical_bytes())) if as_json else "\n".join(report_lines(report)))
    finally:
        if html is not None:
            from wordstep.evals.page import render_page

            write_output(
                html, render_page(report, [well_formed(os.path.relpath(pack)) for pack in packs]).encode(), EVAL_PAGE
            )

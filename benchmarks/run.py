"""Measures speed and memory against their targets, in one run. Exits with 1 if a target is missed.

python benchmarks/run.py [FILE ...]     the problems to time; by default, the project's own stories
"""

from __future__ import annotations

import os
import platform
import sys
from pathlib import Path

import click
import in_process
import past_limits
import shapes
import whole_command
from figures import Figure

from wordstep.evals.lanes.stories import load_stories
from wordstep.files import FileError, read_rows


def load_texts(files: list[Path]) -> list[str]:
    try:
        texts = [row.text for file in files for row in read_rows(file) if row.error is None]
    except FileError as error:
        raise click.UsageError(str(error)) from None
    if not texts:
        raise click.UsageError("The files hold no problems to time.")
    return texts


@click.command(help="Measure speed and memory on the problems in FILES, or on the project's own.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path))
@click.option("--rows", type=click.IntRange(1), default=1000, help="Rows in the small batch; the large has ten times.")
@click.option("--repeats", type=click.IntRange(1), default=5, help="How often each short measurement is made.")
def main(files: tuple[Path, ...], rows: int, repeats: int) -> None:
    texts = load_texts(list(files)) if files else [story.case.text for story in load_stories()]
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    click.echo(f"{len(texts):,} problems; {machine}\n\n| Figure | Measured | Target | Met |\n|---|---|---|---|")
    figures: list[Figure] = []
    for measured in (
        in_process.problem_times(texts),
        in_process.token_latency(texts, repeats),
        in_process.growth(repeats),
        past_limits.slowest_refusal(),
        shapes.costly_shapes(),
        shapes.streamed_stories(),
        whole_command.start_up(repeats),
        whole_command.batches(texts, rows),
    ):
        for figure in measured:
            click.echo(figure.table_row())
            figures.append(figure)
    sys.exit(any(figure.met is False for figure in figures))


if __name__ == "__main__":
    main()

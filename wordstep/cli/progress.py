"""A progress bar on standard error, when that is a terminal."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO


def summary(tally: Counter[str]) -> str:
    rows = f"{tally.total():,} row{'' if tally.total() == 1 else 's'}"
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(tally.items()))
    return f"{rows}: {counts}" if counts else rows


@contextmanager
def show_progress(
    source: IO[bytes], size: int | None, tally: Counter[str], wanted: bool
) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each row. The bar follows the bytes read, so that rows need no counting first."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(summary(tally), total=size)
        yield lambda: bar.update(task, completed=source.tell() if size else 0, description=summary(tally))

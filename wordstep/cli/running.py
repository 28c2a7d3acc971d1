"""Running a job over the rows of a file: workers, progress, an output file, and going on after a kill.

A command adds `@running_options`, and passes `run_rows` a function from a row to its JSON record.
"""

from __future__ import annotations

import functools
import hashlib
import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import click

from wordstep import __version__
from wordstep.cli.executors import open_workers
from wordstep.cli.options import Callback, column_option
from wordstep.cli.progress import show_progress, summary
from wordstep.cli.terminal import Failure
from wordstep.files import LAYOUTS, Row, open_input, rows_in
from wordstep.files.journal import open_journal
from wordstep.lexicon.packs import PackError
from wordstep.many import CHUNKS_PER_WORKER, map_in_order
from wordstep.result import FORMAT_VERSION, json_line
from wordstep.settings import Settings

Judge = Callable[[Row, Settings], Mapping[str, Any]]
"""A row's record, without its id. Workers are sent it, so it is a module's function or a partial of one."""


@dataclass(frozen=True)
class Run:
    column: str | None = None
    layout: str | None = None
    jobs: int = 1
    scheduler: str | None = None
    output: Path | None = None
    resume: bool = False


def running_options(callback: Callback) -> Callback:
    """Add --column, --layout, --jobs, --scheduler, --output and --resume, and pass them on as `run: Run`."""

    @column_option
    @click.option("--layout", type=click.Choice(LAYOUTS), help="How the text is laid out, if it is guessed wrongly.")
    @click.option("-j", "--jobs", type=click.IntRange(1, 512), default=1, metavar="N", help="Work in N processes.")
    @click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
    @click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
        help="Write to FILE, not to standard output.",
    )
    @click.option("--resume", is_flag=True, help="Keep the rows that the --output file has, and do the rest.")
    @functools.wraps(callback)
    def with_run(*args: Any, **values: Any) -> Any:
        if values["output"] == Path("-"):
            values["output"] = None
        run = Run(**{name: values.pop(name) for name in Run.__dataclass_fields__})
        if run.resume and run.output is None:
            raise click.UsageError("--resume needs --output, the file to go on with.")
        if run.scheduler is not None and run.jobs > 1:
            raise click.UsageError("Give --jobs or --scheduler, not both.")
        return callback(*args, run=run, **values)

    return with_run


@dataclass(frozen=True)
class _Job:
    """What a worker is sent."""

    judge: Judge
    settings: Settings
    outcome: str
    built_with: tuple[str, str]  # the version and the lexicon's checksum where the run began

    def __call__(self, row: Row) -> tuple[str, bytes]:
        if self.built_with != (__version__, self.settings.lexicon.checksum):
            raise PackError("The version of wordstep or the lexicon differs from the one that the run began with.")
        if row.error is None:
            record = {"id": row.id, **self.judge(row, self.settings)}
        else:
            record = {
                "id": row.id,
                "status": "error",
                "line": row.line,
                "message": row.error,
                "version": FORMAT_VERSION,
            }
        return str(self.outcome_of(record)), f"{json_line(record)}\n".encode("ascii")

    def outcome_of(self, record: Mapping[str, Any]) -> str | None:
        name = "error" if record.get("status") == "error" else record.get(self.outcome)
        return name if isinstance(name, str) else None


def run_rows(
    path: str, judge: Judge, settings: Settings, run: Run, outcome: str = "status", flags: Mapping[str, object] = {}
) -> Counter[str]:
    """Write one JSON line for each row, in order, and count the records by their field `outcome`.

    An unreadable row is not judged, and counts as "error". Resumed rows are counted too.
    `flags` are the command's own choices that bear on the records, which a resumed run must repeat.
    """
    job = _Job(judge, settings, outcome, (__version__, settings.lexicon.checksum))
    tally: Counter[str] = Counter()
    with ExitStack() as stack:
        source = stack.enter_context(open_input(path))
        size = os.fstat(source.fileno()).st_size if _is_plain_file(source) else None
        identity = {**_identity(job, run, source), **flags} if run.output else {}
        unread = stack.enter_context(closing(rows_in(source, path, run.column, run.layout)))
        rows = chain(list(islice(unread, 1)), unread)  # A file that cannot be read fails before the output is touched.
        executor, workers = stack.enter_context(open_workers(run.jobs, run.scheduler))
        on_screen = run.output is None and sys.stdout.isatty()  # The results show the progress, and would tear a bar.
        advance = stack.enter_context(show_progress(source, size, tally, wanted=not on_screen))
        sink, finished = stack.enter_context(_open_output(job, run, source, identity, rows))
        for name in finished:
            tally[name] += 1
            advance()
        lines = stack.enter_context(closing(map_in_order(job, rows, executor, read_ahead=CHUNKS_PER_WORKER * workers)))
        try:
            for name, line in lines:
                sink.write(line)
                sink.flush()
                tally[name] += 1
                advance()
        except PackError as error:
            raise Failure(f"A worker cannot go on: {error}") from None
    if sys.stderr.isatty() or tally["error"] or not tally:
        click.echo(summary(tally), err=True)
    return tally


def _is_plain_file(stream: IO[bytes]) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def _identity(job: _Job, run: Run, source: IO[bytes]) -> dict[str, object]:
    """All that decides the output, under the names that a message uses."""
    digest = None
    if _is_plain_file(source):
        start, hasher = source.tell(), hashlib.sha256()
        while block := source.read(1 << 20):
            hasher.update(block)
        digest = hasher.hexdigest()
        source.seek(start)
    return {
        "command": click.get_current_context().info_name,
        "input": digest,
        "version of wordstep": job.built_with[0],
        "lexicon": job.built_with[1],
        "--front": job.settings.front,
        "--wide-terms": job.settings.options.wide_terms,
        "--existential-import": job.settings.options.existential_import,
        "--column": run.column,
        "--layout": run.layout,
    }


@contextmanager
def _open_output(
    job: _Job, run: Run, source: IO[bytes], identity: Mapping[str, object], rows: Iterator[Row]
) -> Iterator[tuple[IO[bytes], Iterator[str]]]:
    """Where to write, and the outcomes of the records already there, to be read to their end first."""
    if run.output is None:
        yield sys.stdout.buffer, iter(())
    elif run.output.exists() and not run.output.is_file():
        if run.resume:
            raise Failure(f"Cannot resume {run.output}: it is not a regular file.")
        with open(run.output, "wb") as device:
            yield device, iter(())
    else:
        if (
            run.output.exists()
            and _is_plain_file(source)
            and os.path.samestat(os.fstat(source.fileno()), run.output.stat())
        ):
            raise Failure(f"{run.output} is the input. Choose another --output.")
        with open_journal(run.output, identity) as journal:
            if not run.resume:
                journal.start_afresh()
            yield journal.file, journal.resume(rows, job.outcome_of) if run.resume else iter(())
            journal.finish()

"""Running a job over the rows of a file: workers, progress, an output file, and going on after a kill.

A command adds `@running_options`, and passes `run_rows` a task: a function from a row to its JSON record.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import click

from wordstep import __version__
from wordstep.cli.executors import open_workers
from wordstep.cli.options import Callback, column_option
from wordstep.cli.progress import show_progress, summary
from wordstep.cli.terminal import Failure
from wordstep.files import LAYOUTS, Row, RowError, open_input, rows_in
from wordstep.files.journal import Journal, open_journal
from wordstep.files.outputs import is_device
from wordstep.files.rows import Unreadable
from wordstep.lexicon.packs import PackError
from wordstep.many import CHUNKS_PER_WORKER, map_in_order
from wordstep.result import FORMAT_VERSION, Result, json_line
from wordstep.settings import Settings

KEEP_SEARCH = 1000  # rows in which a field to be kept must show
DEEPEST_KEPT = 50
_OWN_FIELDS = {"id", "line", "message", "verdict", "claim", "reason", "first_wrong_line", *Result("refused").to_dict()}

Judge = Callable[[Row, Settings], Mapping[str, Any]]
"""Gives a row's record, less its id, or raises RowError. Workers are sent it, so it can be pickled."""


@dataclass(frozen=True)
class Run:
    column: str | None = None
    layout: str | None = None
    jobs: int = 1
    scheduler: str | None = None
    output: Path | None = None
    resume: bool = False
    keep: tuple[str, ...] = ()


@dataclass(frozen=True)
class Task:
    """What a command does with each row."""

    judge: Judge
    outcome: str = "status"  # the field that records are counted by
    flags: Mapping[str, object] = field(default_factory=dict)  # the command's own, which a resumed run must repeat
    reads: tuple[str, ...] = ()  # the fields that the judge may look at, beside the problem


def running_options(callback: Callback) -> Callback:
    """Add --column, --keep, --layout, --jobs, --scheduler, --output and --resume, and pass them on as `run: Run`."""

    @column_option
    @click.option("--keep", metavar="NAME", multiple=True, help="Copy this field to the output; may be repeated.")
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


class _Done(NamedTuple):
    outcome: str
    line: bytes
    source: bytes
    cut_off: bool


@dataclass(frozen=True)
class _Job:
    """What a worker is sent."""

    task: Task
    settings: Settings
    keep: tuple[str, ...]
    checksum: str  # of the lexicon where the run began

    def __call__(self, row: Row) -> _Done:
        if self.checksum != self.settings.lexicon.checksum:
            raise PackError("The lexicon differs from the one that the run began with.")
        try:
            if row.error is not None:
                raise RowError(row.error)
            record = self.task.judge(row, self.settings)
        except RowError as fault:
            record = {"status": "error", "line": row.line, "message": str(fault), "version": FORMAT_VERSION}
        line = json_line({"id": row.id, **record, **self._kept(row)})
        return _Done(self.outcome_of(record), f"{line}\n".encode("ascii"), self.source_of(row), row.cut_off)

    def _kept(self, row: Row) -> dict[str, object]:
        return {_kept_name(name): _as_json(row.raw(name)) for name in self.keep}

    def line_for(self, row: Row) -> bytes:
        return self(row).line

    def source_of(self, row: Row) -> bytes:
        read = [(row.raw(name), row.cell_after(name)) for name in self.task.reads]
        return hashlib.sha256(ascii((row.id, row.text, row.error, read, self._kept(row))).encode()).digest()

    def outcome_of(self, record: Mapping[str, Any]) -> str:
        return "error" if record.get("status") == "error" else str(record.get(self.task.outcome))


def _kept_name(name: str) -> str:
    return f"input_{name}" if name in _OWN_FIELDS else name


def _as_json(value: object, depth: int = 0) -> object:
    if isinstance(value, Unreadable) or depth > DEEPEST_KEPT:
        return None
    if isinstance(value, dict):
        return {key: _as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item, depth + 1) for item in value]
    if isinstance(value, Decimal) and value.is_finite() and Decimal(str(float(value))) == value:
        return float(value) if "." in str(value) or abs(value) > 2**53 else int(value)
    return value if value is None or isinstance(value, str | int) else str(value)


def run_rows(path: str, task: Task, settings: Settings, run: Run) -> Counter[str]:
    """Write one JSON line for each row, in order, and count the records by their outcome.

    An unreadable row is not judged, and counts as "error". Resumed rows are counted too.
    """
    job = _Job(task, settings, run.keep, settings.lexicon.checksum)
    tally: Counter[str] = Counter()
    with ExitStack() as stack:
        source = stack.enter_context(open_input(path))
        _check_apart(source, run.output)
        size = os.fstat(source.fileno()).st_size if _is_plain_file(source) else None
        rows = _begun(stack.enter_context(closing(rows_in(source, path, run.column, run.layout))), run.keep)
        executor, workers = stack.enter_context(open_workers(run.jobs, run.scheduler))
        on_screen = run.output is None and sys.stdout.isatty()  # The results show the progress, and would tear a bar.
        advance = stack.enter_context(show_progress(source, size, tally, wanted=not on_screen))
        sink = _open_sink(job, run, stack)
        if isinstance(sink, Journal) and run.resume:
            for line in sink.resume(rows, job, functools.partial(_file_digest, source)):
                tally[job.outcome_of(json.loads(line))] += 1
                advance()
        work = stack.enter_context(closing(map_in_order(job, rows, executor, read_ahead=CHUNKS_PER_WORKER * workers)))
        done = None
        try:
            for done in work:
                _write(sink, done)
                tally[done.outcome] += 1
                advance()
        except PackError as error:
            raise Failure(f"A worker cannot go on: {error}") from None
        if isinstance(sink, Journal):
            _close(sink, run, tally, done)
    if sys.stderr.isatty() or tally["error"] or not tally:
        click.echo(summary(tally), err=True)
    return tally


def _begun(rows: Iterator[Row], keep: tuple[str, ...]) -> Iterator[Row]:
    """Reads ahead, so that a file that cannot be read, or a mistyped --keep, fails before the output is touched."""
    ahead, missing = [], list(keep)
    for row in islice(rows, KEEP_SEARCH):
        ahead.append(row)
        if not (missing := [name for name in missing if row.first_of([name]) is None]):
            break
    if ahead and missing:
        raise Failure(f'No field is named "{missing[0]}", for --keep (found: {", ".join(ahead[0].fields)[:200]}).')
    return chain(ahead, rows)


def _is_plain_file(stream: IO[bytes]) -> bool:
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return False


def _check_apart(source: IO[bytes], output: Path | None) -> None:
    if output is None:
        target = os.fstat(sys.stdout.fileno()) if _is_plain_file(sys.stdout.buffer) else None
    else:
        target = output.stat() if output.exists() else None
    if target and _is_plain_file(source) and os.path.samestat(os.fstat(source.fileno()), target):
        raise Failure(f"{output or 'Standard output'} is the input. Choose another --output.")


def _file_digest(source: IO[bytes]) -> str | None:
    if not _is_plain_file(source):
        return None
    place, hasher = source.tell(), hashlib.sha256()
    source.seek(0)
    while block := source.read(1 << 20):
        hasher.update(block)
    source.seek(place)
    return hasher.hexdigest()


def _identity(job: _Job, run: Run) -> dict[str, object]:
    """All but the rows that decides the output, under the names that a message uses."""
    return {
        "command": click.get_current_context().info_name,
        "version of wordstep": __version__,
        "lexicon": job.checksum,
        "--front": job.settings.front,
        "--wide-terms": job.settings.options.wide_terms,
        "--existential-import": job.settings.options.existential_import,
        "--column": run.column,
        "--layout": run.layout,
        "--keep": list(run.keep) or None,
        **job.task.flags,
    }


def _open_sink(job: _Job, run: Run, stack: ExitStack) -> Journal | IO[bytes]:
    if run.output is None:
        return sys.stdout.buffer
    if is_device(run.output):
        if run.resume:
            raise Failure(f"Cannot resume {run.output}: it is not a regular file.")
        return stack.enter_context(open(run.output, "wb"))
    journal = stack.enter_context(open_journal(run.output, _identity(job, run)))
    if not run.resume:
        journal.start_afresh()
    return journal


def _write(sink: Journal | IO[bytes], done: _Done) -> None:
    if isinstance(sink, Journal):
        sink.write(done.source, done.line)
    else:
        sink.write(done.line)
        sink.flush()


def _close(journal: Journal, run: Run, tally: Counter[str], last: _Done | None) -> None:
    """Earlier results give way only to those of a whole input."""
    is_whole = tally.total() > tally["error"] and not (last and last.cut_off)
    if is_whole or not journal.replaces_results:
        return journal.finish()
    journal.abandon()
    cause = json.loads(last.line)["message"] if last else "The input has no rows that can be read."
    raise Failure(f"{run.output} is as it was. {cause}")

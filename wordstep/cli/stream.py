"""`wordstep stream`: each lifecycle event as its token arrives."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain
from typing import cast

import click

from wordstep.cli.display import show_result
from wordstep.cli.event_lines import HEADING, event_lines, screen_width, show
from wordstep.cli.options import problem_text, solving_options
from wordstep.cli.terminal import Failure
from wordstep.cli.trace_option import trace_option
from wordstep.files.decoding import MARK, WIDE, encoding_of
from wordstep.result import Result
from wordstep.settings import Settings
from wordstep.tracing.streaming import Stream


@click.command("stream")
@click.argument("text", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print each event, and last the result, as a line of JSON.")
@trace_option
@solving_options
def command(text: str | None, as_json: bool, trace_file: str | None, settings: Settings) -> None:
    """Watch one problem being read: a line for each word as it arrives, then the result.

    Without TEXT, reads standard input as it comes. Exits with 1 if the problem is refused.
    """
    run = Stream(_arriving_text() if text is None or text == "-" else problem_text(text), settings)
    previous = None
    for item in run:
        if as_json:
            click.echo(item.to_json())
        elif isinstance(item, Result):
            click.echo()
            show_result(run.text, item)
        else:
            show([*([] if previous else [HEADING]), *event_lines(item, previous, screen_width())])
            previous = item
    trace = run.trace()
    if trace_file:
        trace.save(trace_file)
    if trace.result.refusal:
        raise click.exceptions.Exit(1)


def _arriving_text() -> Iterator[str]:
    """Standard input without waiting for a line to end: UTF-8, unless a byte-order mark says otherwise."""
    if sys.stdin is None:
        raise Failure("There is no TEXT, and standard input is closed.")
    if sys.stdin.isatty():
        click.echo("Type the problem. Each line is read when you press Enter, and Ctrl-D ends it.", err=True)
    source = cast(BufferedIOBase, sys.stdin.buffer)
    head = source.read(MARK)
    rest = iter(partial(source.read1, 1 << 16), b"") if len(head) == MARK else ()
    marked = encoding_of(head)
    yield from codecs.iterdecode(chain([head], rest), marked if marked in WIDE else "utf-8-sig", "replace")

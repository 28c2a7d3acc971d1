"""Lifecycle events as a person reads them: a line for each, never redrawn, so that typing and scrolling still work."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator

import click

from wordstep.cli.terminal import printable
from wordstep.tracing.events import Event

TOKEN_COLUMN = 14
LONGEST_TOKEN = 60  # Characters of it that are shown.
HEADING = click.style(f"{'event':>5}  {'word':<{TOKEN_COLUMN}} {'readings':>8}  may come next", dim=True)
_INDENT = " " * 7


def screen_width() -> int:
    return shutil.get_terminal_size((100, 24)).columns if sys.stdout.isatty() else 100


def show(lines: Iterable[str]) -> None:
    """Print and flush, in colour on a terminal unless NO_COLOR is set."""
    for line in lines:
        click.echo(line, color=False if os.environ.get("NO_COLOR") else None)


def event_lines(event: Event, previous: Event | None, width: int) -> Iterator[str]:
    number = click.style(f"{event.number:>5}", dim=True)
    is_new_refusal = event.refusal is not None and (previous is None or previous.refusal != event.refusal)
    token = printable(event.token or "")
    word = f"{token if len(token) <= LONGEST_TOKEN else token[:LONGEST_TOKEN] + '...':<{TOKEN_COLUMN}}"
    if event.call == "begin_sentence":
        yield f"{number}  {click.style('(begin)', fg='blue')}"
    elif event.call != "apply_word":
        name = "(end)" if event.call == "end_sentence" else "(finalize)"
        yield f"{number}  {click.style(f'{name:<{TOKEN_COLUMN}}', fg='blue')} {event.readings:>8}"
        yield from (_INDENT + click.style(f"+ {printable(frame)}", fg="cyan") for frame in event.frames)
        said = (line for line in event.statements if line not in event.frames)
        yield from (_INDENT + click.style(f"= {printable(line)}", fg="green") for line in said)
    elif event.before == "skipping":
        yield f"{number}  {click.style(word + ' ' * 11 + 'skipped', dim=True)}"
    elif event.after == "skipping":
        yield f"{number}  {click.style(f'{word} {0:>8}  stuck: skipping this sentence', fg='red', bold=True)}"
    else:
        expected = _fitted(event.expected, width - len(_INDENT) - len(word) - 12)
        yield f"{number}  {click.style(word, bold=True)} {event.readings:>8}{click.style(expected, dim=True)}"
    if is_new_refusal and event.call != "finalize":  # There, the result is about to say it.
        yield _INDENT + click.style(f"! {printable(str(event.refusal))}", fg="red")


def _fitted(expected: tuple[str, ...], room: int) -> str:
    """As many as fit on the line, without their articles, and a count of the rest."""
    names = [name.removeprefix("a ").removeprefix("an ").removeprefix("the ") for name in expected]
    for kept in range(len(names), 0, -1):
        shown = ", ".join(names[:kept]) + (f" +{len(names) - kept}" if kept < len(names) else "")
        if len(shown) <= room or kept == 1:
            return f"  {shown}"
    return ""

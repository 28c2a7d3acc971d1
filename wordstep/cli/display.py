"""A result as a person reads it: numbered steps, or a refusal with the words at fault underlined."""

from __future__ import annotations

import os
import shutil
import sys
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from wordstep.cli.terminal import printable

if TYPE_CHECKING:
    from wordstep.frames.base import Span
    from wordstep.frames.refusal import Refusal
    from wordstep.result import Result

CONTEXT = 160  # Characters shown on each side of the words at fault.
LONGEST_FAULT = 400  # Characters of them that are shown.
MOST_EXPECTED = 10


def show_result(text: str, result: Result) -> None:
    """Print to standard output, in colour on a terminal unless NO_COLOR is set."""
    width = shutil.get_terminal_size((100, 24)).columns if sys.stdout.isatty() else 100
    lines = refusal_lines(text, result.refusal, width) if result.refusal else answer_lines(result)
    click.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)


def answer_lines(result: Result) -> Iterator[str]:
    digits = len(str(len(result.steps)))
    for number, step in enumerate(result.steps, 1):
        yield f"{number:>{digits}}. {printable(step.text)}"
        if step.equation:
            yield " " * (digits + 2) + click.style(printable(step.equation), fg="cyan")
    yield ""
    for assumption in result.assumptions:
        yield click.style(f"Assumed: {printable(assumption)}", dim=True)
    origin = "" if result.front == "reader" else f"  (read by the {result.front} front)"
    yield click.style(f"Answer: {printable(str(result))}", fg="green", bold=True) + origin


def refusal_lines(text: str, refusal: Refusal, width: int) -> Iterator[str]:
    yield click.style(f"Refused ({refusal.code}):", fg="red", bold=True) + f" {printable(refusal.message)}"
    if text.strip():
        yield ""
        yield from underline(text, refusal.span, width)
    if refusal.expected:
        more = ", ..." if len(refusal.expected) > MOST_EXPECTED else ""
        yield f"Expected: {printable(', '.join(refusal.expected[:MOST_EXPECTED]))}{more}"


def underline(text: str, span: Span, width: int) -> Iterator[str]:
    """The lines of the text that the span touches, numbered and wrapped, with carets under the span."""
    start = min(span[0], len(text.rstrip()))
    end = min(max(span[1], start + 1), start + LONGEST_FAULT)  # An empty span is shown as one caret.
    first = max(text.rfind("\n", 0, start) + 1, start - CONTEXT)
    line_end = text.find("\n", max(end - 1, start))
    line_end = len(text) if line_end < 0 else line_end
    last = min(line_end, end + CONTEXT)

    cells = [(char, start <= place < end) for place, char in enumerate(text[first:last], first)]
    if start == last:
        cells.append((" ", True))
    if first > 0 and text[first - 1] != "\n":
        cells.insert(0, ("...", False))
    if last < line_end:
        cells.append(("...", False))

    number = text.count("\n", 0, first) + 1
    digits = len(str(number + text.count("\n", first, last)))
    for offset, line in enumerate(_split_lines(cells)):
        label = str(number + offset)
        for row in _wrap(line, max(width - digits - 5, 20)):
            yield click.style(f" {label:>{digits}} | ", fg="blue") + "".join(shown for shown, _ in row).rstrip()
            carets = "".join(("^" if marked else " ") * _width(shown) for shown, marked in row).rstrip()
            if carets:
                yield click.style(f" {'':>{digits}} | ", fg="blue") + click.style(carets, fg="red", bold=True)
            label = ""


Cell = tuple[str, bool]
"""A character as it is shown, and whether it is at fault."""


def _split_lines(cells: list[Cell]) -> list[list[Cell]]:
    lines: list[list[Cell]] = [[]]
    for char, marked in cells:
        if char == "\n":
            lines.append([])
        else:
            lines[-1].append((" " if char in "\t\r" else printable(char), marked))
    return lines


def _wrap(line: list[Cell], width: int) -> Iterator[list[Cell]]:
    """Break at spaces before the terminal does, which would part the carets from their words."""
    row: list[Cell] = []
    for cell in line:
        if sum(_width(shown) for shown, _ in [*row, cell]) > width:
            cut = max((place + 1 for place, (shown, _) in enumerate(row) if shown == " "), default=len(row))
            yield row[:cut]
            row = row[cut:]
        row.append(cell)
    yield row


def _width(shown: str) -> int:
    return sum(
        0 if unicodedata.category(char) in ("Mn", "Me") else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in shown
    )

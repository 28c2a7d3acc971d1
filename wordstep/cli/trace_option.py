"""`--trace FILE`, and the check that a file can be written before any work goes into it."""

from __future__ import annotations

import os

import click

from wordstep.cli.terminal import Failure


def check_writable(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    """Fail now rather than after input that cannot be had again, and leave the file as it is."""
    if path is None:
        return None
    folder = os.path.dirname(path) or "."
    if path in ("", "-"):
        raise Failure(f"{parameter.opts[0]} needs the name of a file.")
    if os.path.isdir(path):
        raise Failure(f"Cannot write {path}: it is a folder.")
    if not os.path.isdir(folder):
        raise Failure(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(path if os.path.exists(path) else folder, os.W_OK):
        raise Failure(f"Cannot write {path}: permission denied.")
    return path


trace_option = click.option(
    "--trace", "trace_file", metavar="FILE", callback=check_writable, help="Also write a trace, for `wordstep replay`."
)

"""`--trace FILE` and `--html OUT`, which are checked before any work goes into them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

import click

from wordstep.cli.terminal import Failure


def checking_output(
    kind: Literal["TRACE", "REPLAY_PAGE", "EVAL_PAGE"],
) -> Callable[[click.Context, click.Parameter, str | None], str | None]:
    """A callback that fails now, rather than after input that cannot be had again. `kind` names a format."""

    def check(context: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
        if path in ("", "-"):
            raise Failure(f"{parameter.opts[0]} needs the name of a file.")
        if path is not None:
            from wordstep.files import outputs

            outputs.check_output(path, getattr(outputs, kind))
        return path

    return check


trace_option = click.option(
    "--trace",
    "trace_file",
    metavar="FILE",
    callback=checking_output("TRACE"),
    help="Also write a trace, for `wordstep replay`.",
)

"""`wordstep why`: what each stage made of one problem."""

from __future__ import annotations

from typing import Any

import click

from wordstep.cli.display import show_result
from wordstep.cli.event_lines import show
from wordstep.cli.options import problem_text, solving_options
from wordstep.cli.terminal import printable
from wordstep.cli.trace_option import checking_output
from wordstep.settings import Settings
from wordstep.tracing.account import Kind, why_lines
from wordstep.tracing.explaining import investigate

_STYLES: dict[Kind, dict[str, Any]] = {
    "heading": {"fg": "blue", "bold": True},
    "sentence": {"bold": True},
    "frame": {"fg": "cyan"},
    "statement": {"fg": "green"},
    "fault": {"fg": "red"},
    "aside": {"dim": True},
    "plain": {},
}


@click.command("why")
@click.argument("text", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as one line of JSON.")
@click.option(
    "--html", metavar="OUT", callback=checking_output("REPLAY_PAGE"), help="Also write the page that replays the run."
)
@solving_options
def command(text: str | None, as_json: bool, html: str | None, settings: Settings) -> None:
    """Show how one problem was understood: its statements, equations, unused words and both readings.

    Without TEXT, reads standard input. Exits with 1 if the problem is refused.
    """
    found = investigate(problem_text(text), settings)
    why = found.why
    if as_json:
        click.echo(why.to_json())
    else:
        show(click.style(printable(line), **_STYLES[kind]) for kind, line in why_lines(why))
        show_result(why.text, why.result)
    if html:
        from wordstep.files.outputs import REPLAY_PAGE, write_output
        from wordstep.tracing.page import render_run
        from wordstep.tracing.streaming import Stream

        write_output(html, render_run(Stream(why.text, settings).trace().events, found).encode(), REPLAY_PAGE)
        click.echo(f"Wrote {printable(html)}. Open it in a browser.", err=True)
    if why.result.refusal:
        raise click.exceptions.Exit(1)

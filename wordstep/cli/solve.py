"""`wordstep solve`: one problem."""

from __future__ import annotations

import click

from wordstep.cli.display import show_result
from wordstep.cli.options import problem_text, solving_options
from wordstep.cli.trace_option import trace_option
from wordstep.pipeline import answer
from wordstep.settings import Settings


@click.command("solve")
@click.argument("text", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
@trace_option
@solving_options
def command(text: str | None, as_json: bool, trace_file: str | None, settings: Settings) -> None:
    """Solve one problem, and show the steps or the reason for refusing.

    Without TEXT, reads standard input. Exits with 1 if the problem is refused.
    """
    problem = problem_text(text)
    result = answer(problem, settings)
    if as_json:
        click.echo(result.to_json())
    else:
        show_result(problem, result)
    if trace_file:
        from wordstep.tracing.streaming import Stream

        Stream(problem, settings).trace().save(trace_file)
    if result.refusal:
        raise click.exceptions.Exit(1)

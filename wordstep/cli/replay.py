"""`wordstep replay`: run a trace again, and say what has changed."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from wordstep.cli.display import underline
from wordstep.cli.event_lines import screen_width, show
from wordstep.cli.options import solving_options
from wordstep.cli.terminal import Failure, printable
from wordstep.cli.trace_option import checking_output
from wordstep.files.outputs import REPLAY_PAGE, write_output
from wordstep.result import json_line
from wordstep.settings import Keywords, Settings
from wordstep.tracing.comparing import findings
from wordstep.tracing.events import FORMAT_VERSION
from wordstep.tracing.replaying import Replay, replay
from wordstep.tracing.trace import LifecycleTrace, TraceError

LABEL_COLUMN = 10


@click.command("replay")
@click.argument("file")
@click.option("--stop-at", type=int, metavar="EVENT", help="Stop after this event, and show the reader's state.")
@click.option(
    "--html",
    metavar="OUT",
    callback=checking_output("REPLAY_PAGE"),
    help="Also write a page that steps through the run.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as one line of JSON.")
@solving_options
def command(file: str, stop_at: int | None, html: str | None, as_json: bool, settings: Settings) -> None:
    """Run a trace again, and name the first event that differs.

    FILE comes from --trace; - is standard input. The trace's own options hold, but for those given here. Exits with 1
    if an event or the result differs.
    """
    if file == "-" and sys.stdin is None:
        raise Failure("Standard input is closed.")
    front, keywords = _given_options(settings)
    try:
        trace = LifecycleTrace.load(sys.stdin.buffer if file == "-" else file)
        outcome = replay(trace, front, stop_at=stop_at, **keywords)
    except TraceError as error:
        raise Failure(str(error)) from None
    if as_json:
        click.echo(json_line(_as_dict(outcome)))
    else:
        show(_state_lines(outcome) if stop_at else ())
        show(_report_lines(outcome))
    if html:
        from wordstep.tracing.page import render_page

        whole = replay(trace, front, **keywords) if stop_at else outcome
        write_output(html, render_page(whole, stop_at).encode(), REPLAY_PAGE)
        click.echo(f"Wrote {printable(html)}. Open it in a browser.", err=True)
    if outcome.diverged:
        raise click.exceptions.Exit(1)


def _given_options(settings: Settings) -> tuple[str | None, Keywords]:
    keywords: Keywords = {}
    if settings.packs:
        keywords["lexicon"] = settings.packs
    if settings.options.wide_terms:
        keywords["wide_terms"] = True
    if settings.options.existential_import is not None:
        keywords["existential_import"] = settings.options.existential_import
    source = click.get_current_context().get_parameter_source("front")
    return (None if source is click.core.ParameterSource.DEFAULT else settings.front), keywords


def _as_dict(outcome: Replay) -> dict[str, object]:
    difference = outcome.difference and {
        "number": outcome.difference.number,
        "fields": outcome.difference.fields,
        "recorded": outcome.difference.recorded and outcome.difference.recorded.to_dict(),
        "now": outcome.difference.now and outcome.difference.now.to_dict(),
    }
    return {
        "diverged": outcome.diverged,
        "difference": difference,
        "result_changed": outcome.result_changed,
        "version_changed": outcome.version_changed,
        "lexicon_changed": outcome.lexicon_changed,
        "pack_errors": outcome.pack_errors,
        "last_event": outcome.events[-1].to_dict() if outcome.events else None,
        "result": outcome.result and outcome.result.to_dict(),
        "version": FORMAT_VERSION,
    }


def _row(label: str, value: str, colour: str | None = None) -> str:
    return click.style(f"{label:<{LABEL_COLUMN}}", bold=True) + click.style(printable(value), fg=colour)


def _state_lines(outcome: Replay) -> Iterator[str]:
    event, text = outcome.events[-1], outcome.recorded.header.text
    yield click.style(printable(f"Stopped after event {event.number}, {event}"), bold=True)
    if text.strip():
        yield from underline(text, event.span, screen_width())
    yield _row("State", event.after if event.before == event.after else f"{event.before} -> {event.after}")
    yield _row("Readings", str(event.readings))
    if event.expected:
        yield _row("Next", ", ".join(event.expected))
    for place, frame in enumerate(frame for earlier in outcome.events for frame in earlier.frames):
        yield _row("" if place else "Frames", frame, "cyan")
    for place, line in enumerate(line for earlier in outcome.events for line in earlier.statements):
        yield _row("" if place else "Meaning", line, "green")
    if event.refusal:
        yield _row("Refusal", str(event.refusal), "red")
    yield ""


def _report_lines(outcome: Replay) -> Iterator[str]:
    indent = " " * LABEL_COLUMN
    for finding in findings(outcome):
        yield _row(finding.subject, finding.summary, "yellow" if finding.changed else None)
        if finding.subject == "Events" and (difference := outcome.difference):
            event, text = difference.now or difference.recorded, outcome.recorded.header.text
            if event and text.strip():
                yield from (indent + line for line in underline(text, event.span, screen_width() - LABEL_COLUMN))
        for name, recorded, now in finding.sides:
            yield indent + name
            yield indent + click.style(f"  recorded  {printable(recorded)}", fg="red")
            yield indent + click.style(f"  now       {printable(now)}", fg="green")
    verdict, colour = ("diverged", "red") if outcome.diverged else ("matches the trace", "green")
    yield click.style(f"The replay {verdict}.", fg=colour, bold=True)

"""A report as one self-contained HTML page."""

from __future__ import annotations

from pathlib import Path

import jinja2

from wordstep.evals.outcomes import Outcome, percent
from wordstep.evals.report import Report


def _around_fault(outcome: Outcome) -> tuple[str, str, str]:
    """The problem before, at and after the words that its refusal points to."""
    text = outcome.case.text
    start, end = outcome.refusal.span if outcome.refusal else (0, 0)
    return text[:start], text[start:end], text[end:]


def render_page(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(percent=percent, around_fault=_around_fault)
    return environment.get_template("report.html").render(report=report, totals=report.totals)

"""A report as one self-contained HTML page."""

from __future__ import annotations

import base64
import hashlib
import shlex
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

import jinja2

from wordstep.evals.outcomes import Outcome, percent
from wordstep.evals.report import Report, Setup

TEMPLATES = Path(__file__).parent / "templates"


def replay_command(text: str, flags: Sequence[str]) -> str:
    """For a POSIX shell. A control character would act on the terminal as it is pasted, so `printf` makes it."""
    command = shlex.join(["wordstep", "why", "--html", "case.html", *flags])
    if text.isprintable() and text != "-":
        return f"{command} -- {shlex.quote(text)}"
    return f"printf %b {shlex.quote(''.join(map(_for_printf, text)))} | {command}"


def _for_printf(char: str) -> str:
    return char if char.isprintable() and char != "\\" else "".join(f"\\0{byte:03o}" for byte in char.encode())


def _flags(setup: Setup, packs: Sequence[str]) -> list[str]:
    flags = [f"--lexicon={pack}" for pack in packs]
    if setup.front != "auto":
        flags += ["--front", setup.front]
    if setup.options.wide_terms:
        flags.append("--wide-terms")
    if setup.options.existential_import is not None:
        flags += ["--existential-import", "yes" if setup.options.existential_import else "no"]
    return flags


def _case_data(outcome: Outcome, cause: int | None, flags: Sequence[str]) -> dict[str, object]:
    case, refusal = outcome.case, outcome.refusal
    start, end = refusal.span if refusal else (0, 0)
    return {
        "id": case.id,
        "set": case.set,
        "text": [case.text[:start], case.text[start:end], case.text[end:]],  # JavaScript does not count code points.
        "gold": case.gold,
        "verdict": outcome.verdict,
        "answer": outcome.answer and f"{outcome.answer} {outcome.unit or ''}".rstrip(),
        "front": outcome.front,
        "refusal": refusal and {"code": refusal.code, "fault": refusal.fault, "message": refusal.message},
        "cause": cause,
        "steps": [[step.text, step.equation] for step in outcome.steps],
        "assumptions": outcome.assumptions,
        "fronts": [[each.front, each.verdict, each.answer, each.message] for each in outcome.fronts],
        "command": replay_command(case.text, flags),
    }


def render_page(report: Report, packs: Sequence[str] = ()) -> str:
    """`packs` are the paths that the commands for a replay name."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(percent=percent, link=lambda **filters: f"#{urlencode(filters)}")
    script, flags = (TEMPLATES / "report.js").read_text(encoding="utf-8"), _flags(report.setup, packs)
    places = {ranked.cause: place for place, ranked in enumerate(report.causes)}
    return environment.get_template("report.html").render(
        report=report,
        totals=report.totals,
        places=places,
        cases=[_case_data(each, places.get(each.cause) if each.cause else None, flags) for each in report.outcomes],
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )

"""A run as one self-contained HTML page. Python draws everything; the script only moves through it."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from wordstep.frames.base import Span
from wordstep.pipeline import well_formed
from wordstep.reader.lifecycle import STATES
from wordstep.tracing.account import SECOND_READING
from wordstep.tracing.comparing import findings
from wordstep.tracing.events import Event
from wordstep.tracing.explaining import Findings, investigate
from wordstep.tracing.meaning.logic import name_of
from wordstep.tracing.meaning.words import Fate
from wordstep.tracing.page.candidates import candidates_of
from wordstep.tracing.replaying import Replay

TEMPLATES = Path(__file__).parent / "templates"

USES = {
    "number": "number",
    "aside": "set aside",
    "cue": "cue",
    "harmless": "harmless",
    "description": "description",
    "scene": "scene",
    "function_word": "function word",
    "unspent": "no place",
    "unread": "not read",
}
"""Each use, as the legend names it."""


class Word(NamedTuple):
    event: Event
    gap: str  # the text between it and the word before
    fate: Fate
    at_fault: bool


class Meaning(NamedTuple):
    after: int  # the event that ends its sentence
    span: Span
    frames: Sequence[str]
    statements: Sequence[str]


def render_page(replay: Replay, open_at: int | None = None) -> str:
    """The page of a replay that ran to its end. It opens at `open_at`, or else at the first difference."""
    if replay.result is None:
        raise ValueError("a page needs a replay that was not stopped")
    open_at = open_at or (replay.difference.number if replay.difference else None)
    return render_run(replay.events, investigate(replay.recorded.header.text, replay.settings), replay, open_at)


def render_run(
    events: Sequence[Event], found: Findings, replay: Replay | None = None, open_at: int | None = None
) -> str:
    """With no `open_at`, it opens whole: at the word at fault, or at the answer."""
    script = (TEMPLATES / "replay.js").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    words, said = list(_words(events, found)), _result_in_words(found)
    at_fault = (word.event.number for word in words if word.at_fault)
    page = environment.get_template("replay.html").render(
        text=found.why.text,
        why=found.why,
        result=found.why.result,
        said=said,
        events=events,
        replay=replay,
        findings=[
            each._replace(summary=each.summary.replace(str(found.why.result), said))
            for each in (findings(replay) if replay else ())
        ],
        states=STATES,
        words=words,
        uses={use: meaning for use, meaning in USES.items() if any(word.fate.use == use for word in words)},
        meanings=list(_meanings(events, found)),
        candidates=candidates_of(found.inquiry) if found.inquiry else [],
        is_logic=bool(found.inquiry and found.inquiry.is_logic),
        is_partial=not (found.inquiry and found.inquiry.reading),
        verdicts=SECOND_READING,
        most_readings=max((event.readings for event in events), default=0) or 1,
        data={
            "events": [event.to_dict() for event in events],
            "start": open_at or next(at_fault, len(events) + 1),
            "whole": open_at is None,
        },
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return well_formed(page)


def _words(events: Sequence[Event], found: Findings) -> Iterator[Word]:
    fates, refusal, end = {fate.span: fate for fate in found.fates}, found.why.result.refusal, 0
    for event in events:
        if event.call == "apply_word":
            fate = fates.get(event.span) or Fate(event.span, "unread", "", "The reader broke on this text.")
            at_fault = refusal is not None and refusal.span[0] <= event.span[0] < refusal.span[1]
            yield Word(event, found.why.text[end : event.span[0]], fate, at_fault)
            end = event.span[1]


def _meanings(events: Sequence[Event], found: Findings) -> Iterator[Meaning]:
    """A sentence of logic has its meaning only once the whole text is read."""
    is_logic = found.inquiry is not None and found.inquiry.is_logic
    logic = {each.span: each for each in found.why.sentences if is_logic}
    for event in events:
        if event.call == "end_sentence" and (read := logic.get(event.span)):
            yield Meaning(event.number, event.span, read.frames, list(map(str, read.statements)))
        elif event.frames or event.statements:
            yield Meaning(event.number, event.span, event.frames, event.statements)


def _result_in_words(found: Findings) -> str:
    """An answer of logic names its things by their ids."""
    result, graphs = found.why.result, found.inquiry.logic_graphs if found.inquiry else ()
    if result.answer is None or not graphs or graphs[0].question.kind not in ("which", "sort"):
        return str(result)
    return ", ".join(name_of(item, graphs[0]) for item in result.answer.split(", "))

"""A replay as one self-contained HTML page. Python draws everything; the script only moves through it."""

from __future__ import annotations

import base64
import hashlib
import warnings
from pathlib import Path

import jinja2

from wordstep.frames.reading import Reading
from wordstep.frames.refusal import RefusalError
from wordstep.frames.solution import Solution
from wordstep.fronts import choose_reading
from wordstep.pipeline import FaultWarning, solve, well_formed
from wordstep.reader.lifecycle import STATES, read_text
from wordstep.tracing.comparing import findings
from wordstep.tracing.page.diagram import Diagram, lay_out
from wordstep.tracing.page.logic_diagram import logic_diagram
from wordstep.tracing.page.quantity_diagram import quantity_diagram
from wordstep.tracing.page.words import USES, words_of
from wordstep.tracing.replaying import Replay

TEMPLATES = Path(__file__).parent / "templates"


def render_page(replay: Replay, open_at: int | None = None) -> str:
    """The page of a replay that ran to its end. It opens at `open_at`, or else at the first difference."""
    if (result := replay.result) is None:
        raise ValueError("a page needs a replay that was not stopped")
    text = well_formed(replay.recorded.header.text)
    reading = _reading(text, replay)
    solution = _solution(reading) if reading and result.status == "answered" else None
    script = (TEMPLATES / "replay.js").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    words = words_of(text, replay.events, reading, result.refusal, replay.settings.lexicon)
    page = environment.get_template("replay.html").render(
        text=text,
        replay=replay,
        result=result,
        findings=findings(replay),
        states=STATES,
        words=words,
        uses={use: meaning for use, meaning in USES.items() if any(word.use == use for word in words)},
        diagrams=_diagrams(reading, solution) if reading else [],
        is_logic=bool(reading and reading.logic_graphs),
        most_readings=max((event.readings for event in replay.events), default=0) or 1,
        data={
            "events": [event.to_dict() for event in replay.events],
            "start": open_at or (replay.difference.number if replay.difference else 1),
        },
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return well_formed(page)


def _reading(text: str, replay: Replay) -> Reading | None:
    settings = replay.settings
    try:
        reading = choose_reading(read_text(text, settings.lexicon, settings.options), text, settings)
    except Exception as error:  # A text that breaks the reader is the one whose page is most wanted.
        if not isinstance(error, RefusalError | RecursionError | MemoryError):
            warnings.warn(f"wordstep failed on a text: {error!a}", FaultWarning, stacklevel=2)
        return None
    return reading if isinstance(reading, Reading) and reading.graphs else None


def _solution(reading: Reading) -> Solution | None:
    return solve(reading) if reading.quantity_graphs else None


def _diagrams(reading: Reading, solution: Solution | None) -> list[Diagram]:
    sketches = [logic_diagram(graph) for graph in reading.logic_graphs]
    for place, graph in enumerate(reading.quantity_graphs):
        sketches.append(quantity_diagram(reading.text, graph, solution.derivations[place].values if solution else ()))
    return [lay_out(sketch) for sketch in sketches]

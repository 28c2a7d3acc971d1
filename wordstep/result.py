"""What a user gets for one problem: an answer with its steps, or a refusal."""

from __future__ import annotations

import json
from fractions import Fraction
from typing import Any, Literal

from wordstep.frames.base import Frozen
from wordstep.frames.reading import Front, SentenceReport
from wordstep.frames.refusal import Refusal
from wordstep.frames.solution import Step
from wordstep.lexicon.agreement import with_unit

FORMAT_VERSION = 1


def json_line(record: object) -> str:
    """One line of JSON in printable ASCII, which is safe in any terminal and any encoding."""
    return json.dumps(record, ensure_ascii=True)


class Result(Frozen, frozen=True):
    status: Literal["answered", "refused"]
    answer: str | None = None
    unit: str | None = None
    front: Front | None = None
    steps: tuple[Step, ...] = ()
    assumptions: tuple[str, ...] = ()
    refusal: Refusal | None = None
    sentences: tuple[SentenceReport, ...] = ()
    value: Fraction | None = None  # None for a refusal, and for an answer that is not a number
    parts: tuple[Result, ...] = ()  # where the text asks several questions, the result of each

    def to_dict(self) -> dict[str, Any]:
        """The result as `--json` prints it, in plain lists and dicts."""
        return {
            "status": self.status,
            "answer": self.answer,
            "unit": self.unit,
            "front": self.front,
            "steps": [_step_dict(step) for step in self.steps],
            "assumptions": list(self.assumptions),
            "refusal": self.refusal and self.refusal.to_dict(),
            "sentences": [{"span": list(sentence.span), "parsed": sentence.parsed} for sentence in self.sentences],
            **({"parts": [part.to_dict() for part in self.parts]} if self.parts else {}),
            "version": FORMAT_VERSION,
        }

    def to_json(self) -> str:
        return json_line(self.to_dict())

    def __str__(self) -> str:
        if self.refusal:
            return f"refused ({self.refusal.code}): {self.refusal.message}"
        return with_unit(f"{self.answer}", self.unit)


def _step_dict(step: Step) -> dict[str, Any]:
    return {
        "text": step.text,
        "equation": step.equation,
        "spans": [list(span) for span in step.spans],
        "rule": step.rule,
        "operation": step.operation,
        "operands": list(step.operands),
        "value": step.value,
    }

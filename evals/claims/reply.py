"""The part of a model's output that is its reply to this problem. The rest is blanked, so lines keep their numbers."""

from __future__ import annotations

import re

_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>|\[(/?)THINK\]", re.IGNORECASE)
_END_OF_TURN = re.compile(r"<\|(?:im_end|endoftext|eot_id|end)\|>|</s>")
_QUESTION_HEADING = re.compile(
    r"^[#*\[ \t]{0,9}(?:Q|(?i:question|problem|exercise|human|user))[ #]{0,2}\d{0,3}\**[:\]]", re.MULTILINE
)


def _keep(text: str, start: int, end: int) -> str:
    return "\n" * text.count("\n", 0, start) + text[start:end]


def without_drafts(output: str) -> str:
    """A chat template may open the draft itself, so a closing tag alone also ends one."""
    parts, start, is_open = [""], 0, False
    for tag in _TAG.finditer(output):
        closes = bool(tag[1] or tag[2])
        between = output[start : tag.start()]
        parts.append("\n" * between.count("\n") if closes or is_open else between)
        start, is_open = tag.end(), not closes
    return "".join(parts) + ("" if is_open else output[start:])


def reply_to(problem: str, output: str) -> str:
    """A model may echo examples before this problem, and invent more after it. Empty when it is unclear."""
    text = without_drafts(output)
    starts = [0, *(heading.start() for heading in _QUESTION_HEADING.finditer(text))]
    spans = list(zip(starts, [*starts[1:], len(text)], strict=True))
    wanted = " ".join(problem.split())
    echoes = [(start, end) for start, end in spans if wanted and wanted in " ".join(text[start:end].split())]
    if echoes:
        text = _keep(text, *echoes[0])
    elif len(spans) > 1 and any(map(str.isdigit, text[: starts[1]])) and not _leads_in(text[: starts[1]]):
        text = text[: starts[1]]
    elif len(spans) > 2:
        return ""
    return _END_OF_TURN.split(text, maxsplit=1)[0]


def _leads_in(text: str) -> bool:
    return text.rstrip().endswith(":")

"""What `why` found, as a record and as lines for people. Each line has a kind, so that a terminal can colour it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import msgspec

from wordstep.frames.base import Frozen, Span
from wordstep.frames.refusal import Refusal
from wordstep.result import Result, json_line
from wordstep.tracing.meaning.statements import Statement

FORMAT_VERSION = 1

Kind = Literal["heading", "sentence", "frame", "statement", "fault", "aside", "plain"]
Line = tuple[Kind, str]

MOST_OTHER_FRAMES = 3
SECOND_READING = {
    "agrees": "agrees",
    "differs": "differs",
    "none": "found no single answer",
    "not_needed": "not needed",
}


class SentenceRead(Frozen, frozen=True):
    span: Span
    frames: tuple[str, ...]  # of the parse that the first reading took
    statements: tuple[Statement, ...] = ()
    other_frames: tuple[str, ...] = ()
    refusal: Refusal | None = None
    parsed_to: int | None = None  # where a sentence with no parse could have ended; `frames` are then of that much


class Equation(Frozen, frozen=True):
    text: str
    rule: str
    spans: tuple[Span, ...]
    arithmetic: str


class Remark(Frozen, frozen=True):
    """On a quantity or a word."""

    text: str
    spans: tuple[Span, ...]
    rule: str = ""
    reason: str = ""


class Opinion(Frozen, frozen=True):
    answer: str | None
    arithmetic: str


class SecondReading(Frozen, frozen=True):
    verdict: Literal["agrees", "differs", "none", "not_needed"] = "not_needed"
    answer: str | None = None
    arithmetic: str = ""


class Why(Frozen, frozen=True, kw_only=True):
    text: str
    sentences: tuple[SentenceRead, ...] = ()
    asked: str | None = None
    equations: tuple[Equation, ...] = ()
    open: tuple[Remark, ...] = ()
    unspent: tuple[Remark, ...] = ()
    set_aside: tuple[Remark, ...] = ()
    first_reading: tuple[Opinion, ...] = ()  # each different candidate; unverified
    second_reading: SecondReading = SecondReading()
    result: Result

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it, in plain lists and dicts."""
        fields = {name: value for name, value in msgspec.structs.asdict(self).items() if name != "result"}
        plain = msgspec.json.decode(msgspec.json.encode(fields))
        return {**plain, "result": self.result.to_dict(), "version": FORMAT_VERSION}

    def to_json(self) -> str:
        return json_line(self.to_dict())

    def __str__(self) -> str:
        return "\n".join([*(line for _, line in why_lines(self)), str(self.result)])


def why_lines(why: Why) -> Iterator[Line]:
    """All but the result."""
    yield "heading", "Sentences"
    for number, sentence in enumerate(why.sentences, 1):
        yield "sentence", f"{number:>3}. {' '.join(why.text[slice(*sentence.span)].split())}"
        yield from ((kind, f"     {line}") for kind, line in _sentence_lines(sentence, why.text))
    yield "heading", "Asked"
    yield "plain", f"  {why.asked or 'No question was understood.'}"
    if why.equations:
        yield "heading", "Equations" if why.result.refusal is None else "Equations so far"
    for equation in why.equations:
        yield "plain", f"  {equation.arithmetic}   (rule: {equation.rule})"
        yield "aside", f"     {equation.text}"
    yield from _remarks("Open", why.open)
    yield from _remarks("Words with no place", why.unspent)
    yield from _remarks("Set aside", why.set_aside)
    yield from _readings(why)
    yield "heading", "Result"


def _sentence_lines(sentence: SentenceRead, text: str) -> Iterator[Line]:
    yield from (("frame", f"+ {frame}") for frame in sentence.frames)
    yield from (("aside", f"  or {frame}") for frame in sentence.other_frames[:MOST_OTHER_FRAMES])
    yield from (("statement", f"= {each}   (rule: {each.rule})") for each in sentence.statements)
    if sentence.parsed_to is not None:
        rest = " ".join(text[sentence.parsed_to : sentence.span[1]].split())
        yield "aside", f"  Those frames are of its opening. The grammar cannot add: {rest}"
    if sentence.refusal:
        yield "fault", f"! {sentence.refusal}"
    elif not sentence.statements:
        yield "aside", "  It adds no statement."


def _remarks(heading: str, remarks: Sequence[Remark]) -> Iterator[Line]:
    if remarks:
        yield "heading", heading
    for remark in remarks:
        rule = f"   (rule: {remark.rule})" if remark.rule else ""
        yield "plain", f"  {remark.text}: {remark.reason}{rule}"


def _readings(why: Why) -> Iterator[Line]:
    yield "heading", "Readings"
    for place, opinion in enumerate(why.first_reading):
        name = "or" if place else "first"
        yield "plain", f"  {name:<8}{opinion.answer or 'no answer'}   {opinion.arithmetic}".rstrip()
    second = why.second_reading
    lead = ", but alone it would give" if second.verdict == "not_needed" else ":"
    found = f"{lead} {second.answer}   {second.arithmetic}" if second.answer else ""
    kind: Kind = "fault" if second.verdict in ("differs", "none") else "plain"
    yield kind, f"  second  {SECOND_READING[second.verdict]}{found}"

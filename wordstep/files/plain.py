"""Records from plain text, where a problem may take one line or several."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from wordstep.files.lines import LONGEST_ROW, Line, Lines, flaw_in, is_filler
from wordstep.files.rows import STOPS, Record

LONGEST_PROBLEM = 2000  # lines
LONGEST_HEADING = 4  # words

_ASKING = re.compile(
    "find|calculate|compute|determine|work|solve|evaluate|simplify|convert|estimate|figure|count|tell|state|name|"
    "list|compare|order|decide|show|prove|what|how|which|who|therefore|hence|thus|conclusion"
)
_ABOUT_THE_ANSWER = re.compile("round|give|express|write|answer|use|assume|note|hint|options|choices|please")
_SENTENCE_END = re.compile(r"[.!:](?=\s)")
_WORD = re.compile(r"[^\W\d]+")
_OPTION = re.compile(r"\([A-Za-z]\)|[A-Ha-h][.)]\s")
_NUMBERING = re.compile(r"(?:\(?[0-9]{1,4}\)|\[[0-9]{1,4}\]|Q?[0-9]{1,4}[.:])\s")


def line_records(lines: Lines) -> Iterator[Record]:
    return (_record([line]) for line in lines if not is_filler(line.text))


def paragraph_records(lines: Lines) -> Iterator[Record]:
    for first in lines:
        if is_filler(first.text):
            continue
        parts, size = [first], len(first.text)
        for line in lines:
            if is_filler(line.text):
                break
            if size <= LONGEST_ROW:
                parts.append(line)
                size += len(line.text)
        yield _record(parts)


def _record(lines: list[Line]) -> Record:
    text = "".join(line.text for line in lines)
    return Record(lines[0].number, {"text": text.strip()}, flaw_in(text))


def _first_word(text: str) -> str:
    found = _WORD.search(text, 0, 80)
    return found[0].casefold() if found else ""


def asks(text: str) -> bool:
    """Whether a text has a question, a command or a conclusion, and so may be a whole problem."""
    if any(mark in text for mark in "?=_"):
        return True
    return any(_ASKING.fullmatch(_first_word(sentence)) for sentence in _SENTENCE_END.split(text[-2000:]))


def is_heading(text: str) -> bool:
    words = text.split(maxsplit=20)
    if text.rstrip().endswith(STOPS) or not words:
        return False
    if text.startswith("#") or not any(map(str.isalnum, text)) or text.istitle() or text.isupper():
        return True
    counts_things = any(left.isdigit() and right.islower() for left, right in pairwise(words))
    return len(words) <= LONGEST_HEADING and not counts_things


def _is_wrapped(before: str, after: str) -> bool:
    """Whether a sentence runs on over the line break."""
    is_unfinished = not before.rstrip().endswith((*STOPS, '"', "”", ")", "_", "="))
    if before.rstrip().endswith(","):
        return True
    return is_unfinished and after.lstrip()[:1].islower()


@dataclass
class _Stretch:
    """Lines up to and with a question, and what trails it."""

    lines: list[Line] = field(default_factory=list)
    asks: bool = False
    opens_paragraph: bool = True
    follows_blank: bool = False
    has_gap: bool = False  # a blank line lies in its story
    is_marked_whole: bool = False  # it is numbered, or a sentence of it is wrapped
    has_loose_break: bool = False  # a line of it could be a row of its own
    size: int = 0

    def add(self, line: Line, after_blank: bool) -> None:
        if not self.lines:
            self.is_marked_whole = bool(_NUMBERING.match(line.text))
        elif not self.asks:
            self.has_loose_break = True
            self.has_gap |= after_blank
            self.is_marked_whole |= not after_blank and _is_wrapped(self.lines[-1].text, line.text)
        self.lines.append(line)
        self.size += len(line.text)
        self.asks = self.asks or asks(line.text)

    def ends_before(self, text: str, after_blank: bool) -> bool:
        last = self.lines[-1].text
        if _NUMBERING.match(text) or self.size > LONGEST_ROW or len(self.lines) >= LONGEST_PROBLEM:
            return True
        if not after_blank and _is_wrapped(last, text) and not (self.asks and len(self.lines) == 1 and asks(text)):
            return False
        if self.asks:
            return not _trails_question(text)
        return len(self.lines) == 1 and is_heading(last)


def _trails_question(text: str) -> bool:
    is_instruction = _ABOUT_THE_ANSWER.fullmatch(_first_word(text)) and not _SENTENCE_END.search(text.strip())
    return "?" not in text and bool(is_instruction or _OPTION.match(text.lstrip()))


def problem_records(lines: Lines) -> Iterator[Record]:
    """A line that asks is a problem. One that does not is part of a problem, or a doubt: half is never answered."""
    stretch, after_blank = _Stretch(), False
    for line in lines:
        if is_filler(line.text):
            after_blank = bool(stretch.lines)
            continue
        if stretch.lines and stretch.ends_before(line.text, after_blank):
            if after_blank or not _closes_paragraph(stretch, line, lines):
                yield from _stretch_records(stretch, is_paragraph=stretch.opens_paragraph and after_blank)
                stretch = _Stretch(opens_paragraph=after_blank or not stretch.asks, follows_blank=after_blank)
            else:
                stretch.has_loose_break = True
        stretch.add(line, after_blank)
        after_blank = False
    if stretch.lines:
        yield from _stretch_records(stretch, is_paragraph=stretch.follows_blank)


def _closes_paragraph(stretch: _Stretch, line: Line, lines: Lines) -> bool:
    """Whether the line tells more after the question, and no other question follows before a blank line."""
    if not stretch.asks or asks(line.text) or is_heading(line.text) or _NUMBERING.match(line.text):
        return False
    if stretch.size > LONGEST_ROW or len(stretch.lines) >= LONGEST_PROBLEM:
        return False
    ends = (each.text for each in lines.ahead(LONGEST_PROBLEM) if is_filler(each.text) or asks(each.text))
    return is_filler(next(ends, ""))


def _stretch_records(stretch: _Stretch, is_paragraph: bool) -> list[Record]:
    first, last = stretch.lines[0].number, stretch.lines[-1].number
    is_whole = stretch.is_marked_whole or (is_paragraph and not stretch.has_gap)
    if is_whole or not stretch.has_loose_break:
        return [_record(stretch.lines)]
    if not stretch.asks:
        return [_record([line]) for line in stretch.lines]
    advice = "Part the problems with blank lines, or give --layout lines or --layout paragraphs."
    return [Record(first, error=f"Lines {first} to {last} may be one problem or several. {advice}")]

"""Records from plain text: a problem on each line, or in each paragraph."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.files.decoding import LONGEST_ROW, Lines, flaw_in, is_filler
from wordstep.files.rows import Record

LOOK_AHEAD = 200  # lines


def looks_like_paragraphs(lines: Lines) -> bool:
    """Whether blank lines part the problems: each run of several lines leads up to one question or list of options."""
    paragraphs: list[list[str]] = [[]]
    seen = 0
    for line in lines.ahead(LOOK_AHEAD):
        seen += 1
        if is_filler(line.text):
            paragraphs.append([])
        elif paragraphs[-1] and paragraphs[-1][-1].endswith("?") and not _is_option(line.text.strip()):
            return False
        else:
            paragraphs[-1].append(line.text.strip())
    whole = [paragraph for paragraph in paragraphs[: -1 if seen == LOOK_AHEAD else None] if paragraph]
    wrapped = [paragraph for paragraph in whole if len(paragraph) > 1]
    return len(whole) > 1 and bool(wrapped) and all(last.endswith("?") or _is_option(last) for *_, last in wrapped)


def _is_option(text: str) -> bool:
    return text.casefold() == "options:" or (text[:1] == "(" and text[1:2].isupper() and text[2:3] == ")")


def line_records(lines: Lines) -> Iterator[Record]:
    return (_record(number, text) for number, text in lines if not is_filler(text))


def paragraph_records(lines: Lines) -> Iterator[Record]:
    for first in lines:
        if is_filler(first.text):
            continue
        parts, size = [first.text], len(first.text)
        for line in lines:
            if is_filler(line.text):
                break
            if size <= LONGEST_ROW:
                parts.append(line.text)
                size += len(line.text)
        yield _record(first.number, "".join(parts))


def _record(line: int, text: str) -> Record:
    return Record(line, {"text": text.strip()}, flaw_in(text))

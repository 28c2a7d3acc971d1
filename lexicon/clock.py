"""Times of day, as minutes after midnight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordstep.lexicon.numbers import read_number

Dial = Literal["12", "a.m./p.m.", "24"]
HALF_DAY = 12 * 60
_HALVES = {"am": 0, "a.m": 0, "midnight": 0, "pm": HALF_DAY, "p.m": HALF_DAY, "noon": HALF_DAY, "midday": HALF_DAY}
_SHARES = {"quarter": 15, "half": 30}
_WAYS = {"past": 1, "after": 1, "to": -1}


class Clock(NamedTuple):
    minutes: int
    dial: Dial


def _whole(words: Sequence[str], limit: int) -> int | None:
    value = read_number(words) if words else None
    return int(value) if value is not None and value.denominator == 1 and 0 <= value <= limit else None


def _on_the_face(words: Sequence[str]) -> int | None:
    """ "3", "3:15" and "a quarter past 3"."""
    hour, colon, minute = words[-1].partition(":")
    if (hours := _whole([hour], 23)) is None:
        return None
    if len(words) == 1:
        return hours * 60 + int(minute or 0) if not colon or (minute.isdecimal() and minute < "60") else None
    offset = [word for word in words[:-2] if word not in ("a", "minute", "minutes")]
    minutes = _SHARES.get("".join(offset)) or _whole(offset, 59)
    return hours * 60 + _WAYS[words[-2]] * minutes if minutes and words[-2] in _WAYS and not colon else None


def read_clock(norms: Sequence[str]) -> Clock | None:
    """A bare number is no time of day."""
    words = [word.rstrip(".") for word in norms if word != "."]
    half = _HALVES.get(words[-1]) if words else None
    is_marked = half is not None or words[-1:] == ["o'clock"]
    face = words[:-1] if is_marked else words
    if not face:
        return Clock(half, "a.m./p.m.") if half is not None and words[0] in ("noon", "midday", "midnight") else None
    minutes = _on_the_face(face) if is_marked or len(face) > 1 or ":" in face[0] else None
    if minutes is None or half is None:
        return None if minutes is None else Clock(minutes, "12" if 60 <= minutes < 13 * 60 else "24")
    return Clock(minutes % HALF_DAY + half, "a.m./p.m.") if minutes < 13 * 60 else None


def write_clock(minutes: int, dial: str) -> str:
    hour, minute = divmod(minutes % (2 * HALF_DAY), 60)
    if dial == "24":
        return f"{hour}:{minute:02}"
    half = "" if dial == "12" else " a.m." if hour < 12 else " p.m."
    return f"{hour % 12 or 12}:{minute:02}{half}"

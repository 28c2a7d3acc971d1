"""Which front end's reading of a text counts."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.frames.reading import Reading
from wordstep.frames.refusal import UNREADABLE, Refusal
from wordstep.reader.lifecycle import Reader
from wordstep.settings import Settings

Fallback = Callable[[Reader, str, Settings], Reading | Refusal]
"""Takes the finalized reader, the text and the settings."""

FALLBACKS: dict[str, Fallback] = {}
"""The fronts other than the reader, by name, in the order that `auto` tries them."""


def choose_reading(reader: Reader, text: str, settings: Settings) -> Reading | Refusal:
    """Finalize a reader that has had every token of `text`, and fall back if the settings allow."""
    outcome = reader.finalize(text)
    if settings.front == "reader":
        return outcome
    if settings.front != "auto":
        if settings.front not in FALLBACKS:
            return Refusal("unsupported", f"There is no {settings.front} front; use the reader.", (0, len(text)))
        return FALLBACKS[settings.front](reader, text, settings)
    if isinstance(outcome, Refusal) and outcome.code in UNREADABLE:
        for fallback in FALLBACKS.values():
            if isinstance(reading := fallback(reader, text, settings), Reading):
                return reading
    return outcome

"""Which front end's reading of a text counts."""

from __future__ import annotations

from collections.abc import Callable

from wordstep import solver
from wordstep.frames.reading import Reading
from wordstep.frames.refusal import UNREADABLE, Refusal, RefusalError
from wordstep.reader.lifecycle import Reader
from wordstep.settings import Settings
from wordstep.solver import verifier

Fallback = Callable[[Reader, str, Settings], Reading | Refusal]
"""Takes the finalized reader, the text and the settings. It may also raise its refusal."""


def _hybrid(reader: Reader, text: str, settings: Settings) -> Reading:
    from wordstep.reader.fallback import read_hybrid  # Most texts never pay for compiling the patterns.

    return read_hybrid(reader.read, text, settings.lexicon, settings.options)


def _regex(reader: Reader, text: str, settings: Settings) -> Reading:
    from wordstep.reader.fallback import read_by_patterns

    return read_by_patterns(reader.read, text, settings.lexicon, settings.options)


FALLBACKS: dict[str, Fallback] = {"hybrid": _hybrid, "regex": _regex}
"""The fronts other than the reader, by name, in the order that `auto` tries them."""


def choose_reading(reader: Reader, text: str, settings: Settings) -> Reading | Refusal:
    """Finalize a reader that has had every token of `text`, and fall back if the settings allow."""
    outcome = reader.finalize(text)
    if settings.front == "reader" or reader.overflow(text):
        return outcome
    if settings.front != "auto":
        return _attempt(FALLBACKS[settings.front], reader, text, settings)
    if isinstance(outcome, Refusal) and outcome.code in UNREADABLE:
        for fallback in FALLBACKS.values():
            reading = _attempt(fallback, reader, text, settings)
            if isinstance(reading, Reading):
                # A text that was read but not proved gets no second opinion from a weaker front.
                return reading if _is_proved(reading, settings) else outcome
    return outcome


def _attempt(fallback: Fallback, reader: Reader, text: str, settings: Settings) -> Reading | Refusal:
    try:
        return fallback(reader, text, settings)
    except RefusalError as error:
        return error.refusal


def _is_proved(reading: Reading, settings: Settings) -> bool:
    """Asked here, so that a fallback that fails in the solver or the verifier leaves the reader's refusal."""
    try:
        verifier.verify(reading, solver.solve(reading), settings.lexicon)
    except (RefusalError, verifier.VerificationError):
        return False
    return True

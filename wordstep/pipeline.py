"""From text to result: read, solve, verify, explain."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from wordstep import realizer, solver
from wordstep.frames.reading import Reading, SentenceReport
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.fronts import choose_reading
from wordstep.reader import lifecycle
from wordstep.reader.faults import misspelt_verb
from wordstep.result import Result
from wordstep.settings import Keywords, Settings
from wordstep.solver import verifier

if TYPE_CHECKING:
    from wordstep.frames.solution import Explanation, Solution
    from wordstep.lexicon.vocabulary import Lexicon
    from wordstep.settings import Packs

_SURROGATE = re.compile("[\ud800-\udfff]")


class FaultWarning(RuntimeWarning):
    """A bug in wordstep was turned into a refusal. As an error filter, it shows the traceback."""


def parse_and_solve(text: str, front: str = "auto", **keywords: Unpack[Keywords]) -> Result:
    """A verified answer, or a refusal that says why there is none. No text makes it raise."""
    return answer(text, Settings.of(front, **keywords))


def parse_problem(text: str, front: str = "auto", **keywords: Unpack[Keywords]) -> Reading:
    """The text with all its candidate graphs. Raises RefusalError."""
    settings, text = Settings.of(front, **keywords), well_formed(text)
    reading = choose_reading(lifecycle.read_text(text, settings.lexicon, settings.options), text, settings)
    if isinstance(reading, Refusal):
        raise RefusalError(reading)
    return reading


def solve(reading: Reading | Refusal) -> Solution:
    """The solution trace. Raises RefusalError, also when the candidates disagree or `finalize` gave a refusal."""
    if isinstance(reading, Refusal):
        raise RefusalError(reading)
    try:
        return solver.solve(reading)
    except RefusalError as error:
        raise RefusalError(verifier.true_refusal(reading, error.refusal, Settings.of().lexicon)) from None


def verify(reading: Reading, trace: Solution, *, lexicon: Packs | Lexicon | None = None) -> None:
    """Check a trace against the text, with none of the solver's code. Raises VerificationError."""
    verifier.verify(reading, trace, Settings.of(lexicon=lexicon).lexicon)


def realize(reading: Reading, trace: Solution, *, lexicon: Packs | Lexicon | None = None) -> Explanation:
    """The trace as steps in plain English."""
    return realizer.realize(reading, trace, Settings.of(lexicon=lexicon).lexicon)


def answer(text: str, settings: Settings) -> Result:
    """`parse_and_solve` for settings that are already checked."""
    text, lexicon = well_formed(text), settings.lexicon
    return guarded(text, lambda: conclude(lifecycle.read_text(text, lexicon, settings.options), text, settings))


def conclude(reader: lifecycle.Reader, text: str, settings: Settings) -> Result:
    """The result for a reader that has had every token of `text`, and is not yet finalized."""
    reading = choose_reading(reader, text, settings)
    if isinstance(reading, Refusal):
        return _refused(reading, reader.sentences)
    if len(reading.parts) > 1:
        return _of_several([_proved(replace(reading, parts=(part,)), settings.lexicon) for part in reading.parts])
    return _proved(reading, settings.lexicon)


def _of_several(parts: list[Result]) -> Result:
    """If one question is refused the whole is, and `parts` keeps the answers to the others."""
    first = parts[0]
    if refusal := next((part.refusal for part in parts if part.refusal), None):
        return Result("refused", refusal=refusal, sentences=first.sentences, parts=tuple(parts))
    return Result(
        "answered",
        answer="; ".join(part.answer or "" for part in parts),
        front=first.front,
        steps=realizer.told_once(step for part in parts for step in part.steps),
        assumptions=tuple(dict.fromkeys(assumption for part in parts for assumption in part.assumptions)),
        sentences=first.sentences,
        parts=tuple(parts),
    )


def _proved(reading: Reading, lexicon: Lexicon) -> Result:
    try:
        solution = solver.solve(reading)
        verifier.verify(reading, solution, lexicon)
    except RefusalError as error:
        return _unproved(reading, error.refusal, lexicon)
    except verifier.VerificationError as error:
        return _unproved(reading, _failed_check(error, reading.text), lexicon)
    explanation = realizer.realize(reading, solution, lexicon)
    return Result(
        "answered",
        answer=solution.answer,
        unit=solution.unit,
        front=reading.front,
        steps=tuple(explanation.steps),
        assumptions=tuple(explanation.assumptions),
        sentences=reading.sentences,
        value=solution.value,
    )


def _unproved(reading: Reading, refusal: Refusal, lexicon: Lexicon) -> Result:
    refusal = verifier.true_refusal(reading, refusal, lexicon)
    slip = misspelt_verb(reading, lexicon) if refusal.fault == "reader" else None
    return _refused(slip or refusal, reading.sentences)


def guarded(text: str, work: Callable[[], Result]) -> Result:
    """What `work` gives, or a refusal if it raises: one row in a million must not end a run."""
    whole = (0, len(text))
    try:
        return work()
    except RefusalError as error:
        return _refused(error.refusal)
    except (RecursionError, MemoryError):
        return _refused(Refusal("too_large", "The problem is too large to work through; split it up.", whole))
    except Exception as error:
        warnings.warn(f"wordstep failed on a text: {error!a}", FaultWarning, stacklevel=2)
        message = f"A bug in wordstep ({type(error).__name__}) stopped the proof. The text may be sound; reword it."
        return _refused(Refusal("unverified", message, whole))


def well_formed(text: str) -> str:
    """The text with each lone surrogate, which no encoder takes, as U+FFFD. Spans do not move."""
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _failed_check(error: verifier.VerificationError, text: str) -> Refusal:
    start, end = error.span or (0, len(text))
    if isinstance(error, verifier.UnconfirmedError):
        return Refusal("unconfirmed", f"{error} Reword the problem more plainly.", (start, end))
    if error.unspent:
        message = f'"{text[start:end]}" may bear on the answer, but the working has no place for it. Reword or drop it.'
        return Refusal("unspent_word", message, (start, end))
    return Refusal("unverified", f"The working did not pass its check, so it gives no answer. {error}", (start, end))


def _refused(refusal: Refusal, sentences: tuple[SentenceReport, ...] = ()) -> Result:
    return Result("refused", refusal=refusal, sentences=sentences)

"""Small pieces of wording that the logic steps share."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.base import Span


def quoted(text: str, *spans: Span) -> str:
    """A sentence of the text on one line, with a stop."""
    sentence = " ".join(word for start, end in spans for word in text[start:end].split())
    return capitalized(sentence if sentence.endswith(".") else f"{sentence}.")


def capitalized(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def joined(parts: Sequence[str], word: str = "and") -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} {word} {parts[-1]}"

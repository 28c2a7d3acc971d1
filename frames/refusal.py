"""Why a problem gets no answer."""

from __future__ import annotations

from typing import Literal

from wordstep.frames.base import Frozen, Span

Code = Literal[
    "unknown_word",
    "unexpected_word",
    "unfinished_sentence",
    "unresolved_reference",
    "ambiguous",
    "underdetermined",
    "contradiction",
    "impossible",
    "no_question",
    "too_large",
    "unsupported",
    "unspent_word",
    "unverified",
]

UNREADABLE: frozenset[Code] = frozenset({"unknown_word", "unexpected_word", "unfinished_sentence"})
"""The refusals after which the fallback may try the text."""


class Refusal(Frozen, frozen=True):
    code: Code
    message: str
    span: Span
    expected: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class RefusalError(Exception):
    """A stage will not go on with this text. The text is at fault, not the caller."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def refuse(code: Code, message: str, span: Span) -> RefusalError:
    return RefusalError(Refusal(code, message, span))

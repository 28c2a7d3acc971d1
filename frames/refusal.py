"""Why a problem gets no answer."""

from __future__ import annotations

from typing import Any, Literal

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
    "unconfirmed",
]

UNREADABLE: frozenset[Code] = frozenset({"unknown_word", "unexpected_word", "unfinished_sentence"})
"""The refusals after which the fallback may try the text."""

BLAMING: frozenset[Code] = frozenset({"underdetermined", "contradiction", "impossible", "no_question"})
"""The refusals that say that the text is at fault. Each needs a witness."""


class Refusal(Frozen, frozen=True):
    code: Code
    message: str
    span: Span
    expected: tuple[str, ...] = ()

    @property
    def fault(self) -> Literal["text", "reader"]:
        return "text" if self.code in BLAMING else "reader"

    def to_dict(self) -> dict[str, Any]:
        """The refusal as JSON has it. A stored one needs no `fault`, which follows from its code."""
        place = {"span": list(self.span), "expected": list(self.expected)}
        return {"code": self.code, "fault": self.fault, "message": self.message, **place}

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class RefusalError(Exception):
    """A stage will not go on with this text. That is no bug in the caller."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def refuse(code: Code, message: str, span: Span) -> RefusalError:
    return RefusalError(Refusal(code, message, span))

"""How the verifier says no."""

from __future__ import annotations

from wordstep.frames.base import Span


class VerificationError(Exception):
    """The solution does not follow from the text. `unspent` is True when the cause is a word that nothing used."""

    def __init__(self, message: str, span: Span, unspent: bool = False) -> None:
        super().__init__(message, span, unspent)
        self.message = message
        self.span = span
        self.unspent = unspent

    def __str__(self) -> str:
        return self.message


class UnconfirmedError(VerificationError):
    """The working is sound, but the second reading does not give its answer."""

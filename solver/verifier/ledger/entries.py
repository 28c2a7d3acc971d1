"""What the ledger records of a word, and the rules by which it does."""

from __future__ import annotations

from typing import Literal, NamedTuple

from wordstep.frames.base import Span

Use = Literal["number", "aside", "cue", "harmless", "description", "scene", "function_word", "unspent"]


class WordUse(NamedTuple):
    span: Span
    use: Use
    rule: str  # a key of RULES


def judged(span: Span, rule: str, doubt: str, use: Use = "harmless") -> WordUse:
    """Spent by `rule`, if one was found; otherwise unspent, for the reason `doubt`."""
    return WordUse(span, use, rule) if rule else unspent(span, doubt)


def unspent(span: Span, doubt: str) -> WordUse:
    return WordUse(span, "unspent", doubt)


RULES: dict[str, str] = {}

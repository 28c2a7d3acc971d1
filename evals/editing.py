"""Edits of a text by token spans, which leave the rest of it as it was."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordstep.frames.base import Span
from wordstep.lexicon.tokens import Token

Edit = tuple[Span, str]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The spans must not overlap."""
    for (start, end), replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + text[end:]
    return text


def split_sentences(tokens: Iterable[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    for token in tokens:
        sentences[-1].append(token)
        if token.last:
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def span_of(tokens: Sequence[Token]) -> Span:
    return tokens[0].span[0], tokens[-1].span[1]


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]

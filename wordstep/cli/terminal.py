"""Putting users' text on a terminal safely."""

from __future__ import annotations

import unicodedata

import click

_HIDDEN = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})  # controls, bidirectional overrides, surrogates, line breaks


def printable(text: str, keep: str = "") -> str:
    """The text with each control character, but those in `keep`, spelt out as an escape such as `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _HIDDEN and char not in keep else char for char in text
    )


class Failure(click.ClickException):
    """A wrong call or an unreadable file: one message on standard error, and exit status 2."""

    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__(printable(message, keep="\n"))

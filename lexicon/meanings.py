"""What words mean for amounts, from `data/meanings.toml`."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.lexicon.table import phrases, read_toml

_DATA = read_toml("meanings.toml")


class VerbFrame(NamedTuple):
    effect: str
    gainer: str = ""
    loser: str = ""
    drift: int | None = None


class Scale(NamedTuple):
    dimension: str = ""
    aspect: str = ""


def _sets(table: dict[str, object]) -> dict[str, frozenset[str]]:
    return {name: frozenset(phrases(listed)) for name, listed in table.items() if isinstance(listed, str)}


FRAMES = {name: VerbFrame(**row) for name, row in _DATA["effects"].items()}
EMBEDDING = {verb: mode for mode, verbs in _sets(_DATA["embedding"]).items() for verb in verbs}
VERBS = _sets(_DATA["verbs"])
HAVE, NEED, BE = "have", "need", "be"
"""The verbs of a stock and of a need that are inferred, and that the text has no verb for."""
MEASURING: dict[str, str] = _DATA["verbs"]["measuring"]
IDIOMS = {tuple(idiom.split()): meaning.split() for idiom, meaning in _DATA["idioms"].items()}
SCALES = {word: Scale(*meaning.split()) for word, meaning in _DATA["scales"].items()}
LESS = frozenset(phrases(_DATA["degrees"]["less"]))
ATTRIBUTES = {noun: Scale(*meaning.split()) for noun, meaning in _DATA["attributes"].items()}
NOUNS = _sets(_DATA["nouns"])
MODIFIERS = _sets(_DATA["modifiers"])

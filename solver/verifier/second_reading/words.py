"""The word lists of `lexicon/data/second_reading.toml`."""

from __future__ import annotations

from functools import cache

from wordstep.lexicon.table import read_toml


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(read_toml("second_reading.toml")["lists"][name].split())


@cache
def _measures() -> dict[str, str]:
    table = read_toml("second_reading.toml")["measures"]
    return {word: dimension for dimension, words in table.items() for word in words.split()}


def measured_by(lemma: str) -> str:
    """The dimension that a word speaks of: "tall" and "height" give length."""
    return _measures().get(lemma, "")

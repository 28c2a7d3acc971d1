"""The word lists of `lexicon/data/second_reading.toml`."""

from __future__ import annotations

from functools import cache

from wordstep.lexicon.table import read_toml


@cache
def listed(*names: str) -> frozenset[str]:
    lists = read_toml("second_reading.toml")["lists"]
    return frozenset(word for name in names for word in lists[name].split())


@cache
def _keys_by_word(table: str) -> dict[str, str]:
    return {word: key for key, words in read_toml("second_reading.toml")[table].items() for word in words.split()}


def aspect_of(lemma: str) -> str:
    """The side of a thing that a word measures: "wide" gives width."""
    return _keys_by_word("aspects").get(lemma, "")


def measured_by(lemma: str) -> str:
    """The dimension that a word speaks of: "tall" and "height" give length."""
    return _keys_by_word("measures").get(lemma, "")


def group_size(lemma: str) -> int:
    size: int = read_toml("second_reading.toml")["groups"].get(lemma, 0)
    return size


def batch_size(lemma: str) -> int:
    size: int = read_toml("second_reading.toml")["batches"].get(lemma, 0)
    return size

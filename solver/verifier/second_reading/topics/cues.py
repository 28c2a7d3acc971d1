"""The tables of `lexicon/data/school_topics.toml`."""

from __future__ import annotations

from functools import cache

from wordstep.lexicon.table import read_toml

_FILE = "school_topics.toml"


@cache
def cue(name: str) -> frozenset[str]:
    return frozenset(read_toml(_FILE)["cues"][name].split())


@cache
def roles(table: str) -> dict[str, str]:
    """The role of each word of a table, in the table's order."""
    return {word: role for role, words in read_toml(_FILE)["roles"][table].items() for word in words.split()}


@cache
def ordered(name: str) -> tuple[str, ...]:
    return tuple(read_toml(_FILE)["orders"][name].split())


def known(table: str) -> dict[str, int]:
    numbers: dict[str, int] = read_toml(_FILE)["numbers"][table]
    return numbers


def formulas_of(shape: str) -> list[str]:
    rows: list[str] = read_toml(_FILE)["formulas"].get(shape, [])
    return rows

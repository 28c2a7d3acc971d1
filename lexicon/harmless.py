"""The words that change no answer, and what interprets the others, from `data/ledger.toml`."""

from __future__ import annotations

from wordstep.lexicon.table import phrases, read_toml

_DATA = read_toml("ledger.toml")


def _lists(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(phrases(listed)) for name, listed in _DATA[table].items()}


def _rows() -> dict[str, list[tuple[str, frozenset[str]]]]:
    rows: dict[str, list[tuple[str, frozenset[str]]]] = {}
    for table in (name for name in _DATA if name.startswith("interpreted")):
        for words, names in _DATA[table].items():
            for word in phrases(words):
                rows.setdefault(word, []).append((table.removeprefix("interpreted"), frozenset(phrases(names))))
    return rows


HARMLESS = _lists("harmless")
GROUPS = _lists("groups")
WITNESSES = _lists("witnesses")
INTERPRETED = _rows()
"""word -> for each of its rows, the end of the table's name ("_if_asked") and the names that interpret it."""

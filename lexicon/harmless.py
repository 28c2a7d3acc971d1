"""The words that change no answer, and what interprets the others, from `data/ledger.toml`."""

from __future__ import annotations

from wordstep.lexicon.table import phrases, read_toml

_DATA = read_toml("ledger.toml")


def _lists(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(phrases(listed)) for name, listed in _DATA[table].items()}


def _rows(table: str) -> dict[str, frozenset[str]]:
    rows: dict[str, frozenset[str]] = {}
    for words, names in _DATA[table].items():
        for word in phrases(words):
            rows[word] = rows.get(word, frozenset()).union(phrases(names))
    return rows


HARMLESS = _lists("harmless")
GROUPS = _lists("groups")
INTERPRETED = _rows("interpreted")
INTERPRETED_IF_ASKED = _rows("interpreted_if_asked")
INTERPRETED_IF_VERB = _rows("interpreted_if_verb")
INTERPRETED_IF_MONEY = _rows("interpreted_if_money")
WITNESSES = _lists("witnesses")

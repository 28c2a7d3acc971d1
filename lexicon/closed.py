"""The closed word classes, from `data/closed.toml`."""

from __future__ import annotations

from wordstep.lexicon.table import read_toml

_TABLES = dict(read_toml("closed.toml"))
_LISTS = _TABLES.pop("words")

FUNCTION_WORDS: frozenset[str] = frozenset(_LISTS["function"])
GUARDED_WORDS: frozenset[str] = frozenset(_LISTS["guarded"])
OPEN_TOO: frozenset[str] = frozenset(_LISTS["open_too"])
VERB_FRAMES: dict[str, frozenset[str]] = {
    name: frozenset(_LISTS[name])
    for name in (
        "two_objects",
        "namers",
        "clause_takers",
        "question_takers",
        "gerund_takers",
        "of_takers",
        "goers",
        "bare_infinitive",
    )
}
NOUN_FRAMES: dict[str, frozenset[str]] = {
    name: frozenset(_LISTS[name])
    for name in (
        "numbered",
        "plural_modifiers",
        "destinations",
        "of_doing",
        "measures",
        "figures",
        "extents",
        "occasions",
        "paces",
        "bearings",
    )
}

ENTRIES: tuple[tuple[str, str, str], ...] = tuple(
    (entry, word_class, sense)
    for word_class, senses in _TABLES.items()
    for sense, entries in senses.items()
    for entry in entries
)
"""Every (word or fixed phrase, class, sense)."""

_SENSES: dict[str, list[tuple[str, str]]] = {}
for _entry, _class, _sense in ENTRIES:
    _SENSES.setdefault(_entry, []).append((_class, _sense))


def closed_senses(norm: str) -> tuple[tuple[str, str], ...]:
    """The (class, sense) pairs of a word; none for an open-class word."""
    return tuple(_SENSES.get(norm, ()))


def closed_classes(norm: str) -> tuple[str, ...]:
    return tuple(word_class for word_class, _ in closed_senses(norm))

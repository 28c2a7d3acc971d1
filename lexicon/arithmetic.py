"""The words of bare arithmetic, from `data/arithmetic.toml`."""

from __future__ import annotations

from functools import cache

from wordstep.lexicon.table import read_toml

_PRODUCTS = frozenset({"xy", "xz", "yz", "xyz", "ab", "ac", "bc", "abc", "mn", "pq"})


@cache
def _classes() -> dict[str, list[tuple[str, str]]]:
    data = read_toml("arithmetic.toml")
    classes: dict[str, list[tuple[str, str]]] = {}
    for name, senses in data.items():
        for sense, words in senses.items():
            for word in words.split():
                classes.setdefault(word, []).append((name, sense))
    return classes


def arithmetic_classes(norm: str) -> list[tuple[str, str]]:
    """Each class of the word, with its sense in that class."""
    return _classes().get(norm, [])


def talk_senses(norm: str) -> frozenset[str]:
    """What the word does in talk about a task; empty for a word that is no such talk."""
    return frozenset(sense for name, sense in arithmetic_classes(norm) if name == "TALK")


def is_product_of_letters(text: str) -> bool:
    return text in _PRODUCTS


def is_multiple_of_s(text: str) -> bool:
    return 1 < len(text) < 5 and text[-1] == "s" and text.isascii() and text[:-1].isdigit() and text[0] != "0"

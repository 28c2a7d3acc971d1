"""Words that show what sort of problem a text is, from `data/signs.toml`."""

from __future__ import annotations

from functools import cache

from wordstep.lexicon.shapes import DERIVED, PART_NOUNS, REGULAR, SHAPE_WORDS
from wordstep.lexicon.table import phrases, read_toml

_DATA = read_toml("signs.toml")
SIGNS = {name: frozenset(phrases(listed)) for name, listed in _DATA["signs"].items()}
BOUNDS = {words: sign for sign, listed in _DATA["bounds"].items() for words in phrases(listed)}
CALENDARS = [phrases(row) for row in _DATA["calendars"]]
SIGNS["derived"] = frozenset(noun for noun, part in PART_NOUNS.items() if part in DERIVED)
SIGNS["figure"] = SHAPE_WORDS | SIGNS["derived"]
SIGN_WORDS = REGULAR.union(*SIGNS.values(), *CALENDARS)


def shows(words: frozenset[str], *signs: str) -> bool:
    return not _words_of(signs).isdisjoint(words)


@cache
def _words_of(signs: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(SIGNS[sign] for sign in signs))

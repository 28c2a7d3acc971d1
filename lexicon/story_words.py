"""The words of stories of money, age, ratio, motion, work and mixture, from `data/story_words.toml`."""

from __future__ import annotations

from wordstep.lexicon.table import phrases, read_toml

_DATA = read_toml("story_words.toml")


def _lists(table: str) -> dict[str, frozenset[str]]:
    return {name: frozenset(phrases(listed)) for name, listed in _DATA[table].items()}


GENERAL = _lists("general")
AGES = _lists("ages")
MOTION = _lists("motion")
WORK = _lists("work")
BLENDS = _lists("blends")
INTEREST = _lists("interest")
TARIFFS = _lists("tariffs")
SCALE_DRAWINGS = _lists("scales")
ADJUSTMENTS = {word: name for name, words in _lists("adjustments").items() for word in words}
STAGES = _lists("stages")
ADJUSTMENT_WAYS = {name: way for way, names in _lists("ways").items() for name in names}
DEEDS: dict[str, str] = _DATA["deeds"]

"""The dimensions on which things are compared, and the words that point along them."""

from __future__ import annotations

from functools import cache
from typing import Literal

import msgspec

from wordstep.lexicon.table import read_toml
from wordstep.lexicon.vocabulary import Lexicon

Grade = Literal["plain", "comparative", "superlative"]


class Dimension(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of `data/scales.toml`, which explains the fields."""

    ends: tuple[str, str]
    low: frozenset[str]
    high: frozenset[str]
    verbs: frozenset[str] = frozenset()
    measures: frozenset[str] = frozenset()
    spatial: bool = False
    reversed: frozenset[str] = frozenset()
    unclear: frozenset[str] = frozenset()
    low_end_with: dict[str, str] = {}

    def sign(self, lemma: str) -> int:
        """1 when the word points to the high end, -1 to the low end, and 0 when it is not of this scale."""
        return (lemma in self.high) - (lemma in self.low)


class Scales(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    posture_verbs: frozenset[str]
    same_verbs: tuple[tuple[str, ...], ...]
    forms: dict[str, tuple[str, Grade]]
    nouns: dict[str, str]
    scales: dict[str, Dimension]


@cache
def scale_table() -> Scales:
    return msgspec.convert(read_toml("scales.toml"), Scales)


@cache
def scale_words() -> frozenset[str]:
    return frozenset(word for scale in scale_table().scales.values() for word in scale.low | scale.high)


def graded(norm: str, lexicon: Lexicon) -> tuple[str, Grade]:
    """The lemma and grade of a word: "heavier" is the comparative of "heavy"."""
    if irregular := scale_table().forms.get(norm):
        return irregular
    if norm in scale_words():
        return norm, "plain"
    endings: tuple[tuple[str, Grade], ...] = (("er", "comparative"), ("est", "superlative"))
    for ending, grade in endings:
        if not norm.endswith(ending):
            continue
        stem = norm.removesuffix(ending)
        undoubled = stem[:-1] if stem[-2:-1] == stem[-1:] else stem
        for lemma in (stem, stem + "e", undoubled, stem[:-1] + "y" if stem.endswith("i") else stem):
            if lemma in scale_words():
                return lemma, grade
        analyses = lexicon.analyses(norm)
        if not analyses:
            return stem, grade
        for analysis in analyses:
            if analysis.form == grade:
                return analysis.lemma, grade
    return norm, "plain"

"""Ratios in a story: "the ratio of boys to girls", "5:3"."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.syntax import Amount, Number, Phrase, Word
from wordstep.reader.rules import Family

RULES = Family()


@RULES.rule("Subject -> the? ratio of Subject to Subject", mark=-6, good=["the ratio of boys to girls"])
def ratio_of(article: Word | None, ratio: Word, _of: Word, first: Phrase, _to: Word, second: Phrase) -> Phrase:
    head = replace(ratio, sense="singular", traits=frozenset({"pronoun", "label"}))
    return Phrase(((article or ratio).span[0], second.span[1]), head, conjuncts=(first, second))


@RULES.rule("Core -> Number : Number", mark=-3, good=["5:3"])
def ratio_figures(first: Number, sign: Word, second: Number) -> Phrase | None:
    if first.span[1] != sign.span[0] and sign.span[1] == second.span[0]:
        return None
    return Phrase(
        (first.span[0], second.span[1]), amount=Amount(first, factor=second, cues=(replace(sign, sense="ratio"),))
    )

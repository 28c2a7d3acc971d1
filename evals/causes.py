"""Refusals, ranked by the word or the rule behind them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from wordstep.frames.base import Frozen
from wordstep.frames.refusal import BLAMING, Refusal
from wordstep.lexicon.closed import FUNCTION_WORDS, closed_classes
from wordstep.lexicon.numbers import is_number_word, read_number
from wordstep.lexicon.vocabulary import default_lexicon

_PIECE = re.compile(r'"[^"]*"|\$?\d[\d,./]*\d|\$?\d|[^\W\d]+(?:[\'’]s)?')
_GAPS = re.compile(r"…(?: …)+")
_GAP = "…"
_RETELLING = BLAMING | {"ambiguous"}  # Their messages use the problem's words outside quotation marks.


class Cause(Frozen, frozen=True):
    fault: Literal["text", "reader"]
    code: str
    word: str | None  # where the refusal points at one word, and names it
    rule: str | None  # otherwise: its message, less all that is particular to the problem

    def __str__(self) -> str:
        return self.rule or f'"{self.word}"'


class RankedCause(Frozen, frozen=True):
    cause: Cause
    cases: int


def cause_of(text: str, refusal: Refusal) -> Cause:
    pointed_at = text[slice(*refusal.span)].strip()
    is_one_word = pointed_at.replace("-", "").isalpha() and not _is_a_number(pointed_at)
    if is_one_word and f'"{pointed_at}"'.casefold() in refusal.message.casefold():
        return Cause(refusal.fault, refusal.code, pointed_at.casefold(), None)
    own_words = _PIECE.findall(text.replace('"', " ")) if refusal.code in _RETELLING else ()
    particular = {lemma for word in own_words for lemma in _lemmas(word)}

    def general(piece: re.Match[str]) -> str:
        if piece[0].startswith('"') and _is_a_number(piece[0].strip('"')):
            return "a number"
        is_word = piece[0][0].isalpha()
        return piece[0] if is_word and not _lemmas(piece[0]) & particular else _GAP

    rest = refusal.message.partition(". ")[2]
    is_checks_own = refusal.code == "unverified" and rest  # The first sentence is the same for every check.
    told = _PIECE.sub(general, rest.partition(": ")[0] if is_checks_own else refusal.message)
    return Cause(refusal.fault, refusal.code, None, _GAPS.sub(_GAP, told.split(". ")[0].rstrip(".")))


def _is_a_number(written: str) -> bool:
    return read_number(written.casefold().strip("$%").split()) is not None


def _lemmas(word: str) -> set[str]:
    """Empty for a word of grammar, which any message may share with any problem."""
    norm = word.casefold().removesuffix("'s").removesuffix("’s")
    if norm in FUNCTION_WORDS or closed_classes(norm) or is_number_word(norm):
        return set()
    return {norm, *(found.lemma for found in default_lexicon().analyses(norm))}


def rank_causes(causes: Iterable[Cause | None]) -> tuple[RankedCause, ...]:
    counts = Counter(cause for cause in causes if cause)
    ordered = sorted(counts, key=lambda cause: (-counts[cause], cause.code, str(cause)))
    return tuple(RankedCause(cause, counts[cause]) for cause in ordered)

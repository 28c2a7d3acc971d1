"""Numerals that mean one thing to some writers and another to others, so that a story with one is refused."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordstep.frames.refusal import Refusal
from wordstep.lexicon.closed import closed_senses
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.units import rate_unit, unit_of

_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_RACES = frozenset({"races", "runs", "walks", "jogs", "rides", "routes", "courses", "trails"})
_SORTED_BY_K = _RACES.union({"tvs", "televisions", "monitors", "screens", "videos", "cameras"})


def doubtful_number(tokens: Sequence[Token]) -> Refusal | None:
    for place, token in enumerate(tokens):
        if token.kind != "number":
            continue
        before = tokens[place - 1].norm if place else ""
        after = [*(each.norm for each in tokens[place + 1 : place + 3]), ".", "."]
        if _DOTTED_THOUSANDS.fullmatch(token.norm) and _may_be_thousands(token.norm, before, after[0]):
            plain = token.norm.replace(".", "")
            message = f'"{token.norm}" is {plain} to some writers and a decimal to others. Write it another way.'
            return Refusal("ambiguous", message, token.span)
        if after[0] == "k" and after[1] in _SORTED_BY_K:
            message = f'"{token.norm}k" may say how many {after[1]} there are, or of what sort. Write it in full.'
            return Refusal("ambiguous", message, (token.span[0], tokens[place + 1].span[1]))
        if after[0] == "k" and _may_be_kilometres(before, after[1]) and token.span[1] == tokens[place + 1].span[0]:
            message = f'"{token.norm}k" may be a count of thousands, a distance or a name. Write it in full.'
            return Refusal("ambiguous", message, (token.span[0], tokens[place + 1].span[1]))
    return None


def _may_be_kilometres(before: str, following: str) -> bool:
    """A "5k" with no currency sign and no noun to count."""
    is_money = not before.isalpha() and unit_of(before) is not None
    has_no_noun = following in (".", ",") or (following.isalpha() and bool(closed_senses(following)))
    return not is_money and (has_no_noun or f"{following}s" in _RACES)


def _may_be_thousands(digits: str, before: str, after: str) -> bool:
    """Measures are often given to three places. Things are not, and neither prices nor measures are padded so."""
    unit = unit_of(before) if not before.isalpha() and unit_of(before) else unit_of(after)
    if unit is not None and unit.dimension == "money":
        return unit.system == "euro" or digits.endswith("0")
    if unit is not None or rate_unit(after):
        return digits.endswith("00")
    counts_things = after.isalpha() and not closed_senses(after) and not is_number_word(after)
    return counts_things or digits.endswith("00")

"""Reads a direction for the answer back from its words."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.forms import Criterion, Direction, Notation, Rounding
from wordstep.lexicon.numbers import read_number
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.literal_cues import CLAIMS
from wordstep.solver.verifier.literal_cues import words as word_set

_AROUND_A_PLACE = frozenset({"to", "the", "nearest", "closest", "place", "places", "of", "a", "an", "-", "up", "down"})
_ONES = frozenset({"whole", "number", "integer", "ones", "unit"})
_DECIMALS = frozenset({"decimal", "decimals", "dp", "d.p"})
_WAYS = {
    "fraction": "fraction", "fractional": "fraction", "decimal": "decimal", "percent": "percent",
    "percentage": "percent", "integer": "whole", "whole": "whole", "mixed": "mixed",
}  # fmt: skip
_SIMPLEST = frozenset({"simplest", "simplified", "lowest", "reduced", "simple", "smallest", "simplify", "reduce"})
_AROUND_A_WAY = _SIMPLEST | word_set(
    "as in to into with a an the its or , form number term terms possible improper proper"
)


def says(tokens: Sequence[Token], direction: Direction) -> bool:
    norms = [token.norm for token in tokens]
    if isinstance(direction, Criterion):
        wording, said = CLAIMS[direction.relation], " ".join(norms).removeprefix("not ")
        is_cued = said in wording.cues or (
            not wording.cues.isdisjoint(norms) and set(said.split()) <= {*wording.cues, *wording.links}
        )
        return is_cued and (norms[0] == "not") == direction.is_denied
    return says_rounding(norms, direction) if isinstance(direction, Rounding) else _says_notation(norms, direction)


def _says_notation(norms: Sequence[str], notation: Notation) -> bool:
    if notation.unit:
        unit = unit_of(" ".join(norms[2:]))
        return unit is not None and unit.name == notation.unit and norms[1] == "in"
    named = {_WAYS[norm] for norm in norms if norm in _WAYS}
    is_all_known = all(norm in _WAYS or norm in _AROUND_A_WAY for norm in norms)
    is_simplest = "simplest" in notation.ways and not _SIMPLEST.isdisjoint(norms)
    return is_all_known and (
        named == set(notation.ways) or (is_simplest and named - {"fraction"} <= set(notation.ways))
    )


def says_rounding(norms: Sequence[str], rounding: Rounding) -> bool:
    way = norms[0] if norms[0] in ("up", "down") else "nearest"
    words = [norm for norm in norms if norm not in _AROUND_A_PLACE]
    if rounding.way not in (way, "perhaps"):
        return False
    if not _DECIMALS.isdisjoint(words):
        places = read_number([word for word in words if word not in _DECIMALS])
        return places is not None and places.denominator == 1 and rounding.place * 10**places.numerator == 1
    words = [word for word in words if word not in _ONES]
    words = words[::-1] if words and not words[0].isalpha() and unit_of(words[0]) else words  # "$10"
    for cut in range(len(words) + 1):
        if _size(words[:cut]) == rounding.place and _names(words[cut:], rounding.unit):
            return True
    return False


def _size(words: Sequence[str]) -> Fraction | None:
    if not words:
        return Fraction(1)
    singular = [*words[:-1], words[-1].removesuffix("s")]
    return read_number(singular) or read_number(["one", *singular])


def _names(words: Sequence[str], unit: str) -> bool:
    named = unit_of(" ".join(words))
    if named is not None or unit_of(unit) is not None:
        return named == unit_of(unit)
    return bool(words) == bool(unit) and all(word.isalpha() and read_number([word]) is None for word in words)

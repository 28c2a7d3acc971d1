"""What is counted or measured, and when an amount of one kind is an amount of another."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from wordstep.lexicon.units import conversion, unit_of
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.terms import Term, scaled
from wordstep.solver.verifier.second_reading.words import listed


class Kind(NamedTuple):
    noun: str  # for a measure, its unit; empty when the text leaves it out
    dimension: str = ""
    stuff: str = ""  # "rope" in "pieces of rope"


UNNAMED = Kind("")
OCCASION = Kind("occasion")
AGE = Kind("year", "age")
PERCENT = Kind("percent", "percent")

ONCE_A = dict.fromkeys(("morning", "night", "evening", "afternoon"), "day") | {"weekend": "week"}

CERTAINLY, POSSIBLY, ANYHOW = range(3)
"""How loosely one kind is taken for another."""


def factor(have: Kind, want: Kind) -> Fraction | None:
    """What turns an amount of `have` into one of `want`, when both are measures."""
    if have.noun == want.noun or not have.noun or not want.noun:
        return Fraction(1)
    return conversion(have.noun, want.noun)


def size(kind: Kind) -> Fraction:
    unit = unit_of(kind.noun) if kind.dimension else None
    return unit.size if unit else Fraction(0)


def converted(term: Term, have: Kind, want: Kind) -> Term:
    return scaled(term, factor(have, want) or Fraction(1)) if have.dimension else term


class Kinds:
    """`apart` holds the pairs of nouns that a rate of the story converts between, which are therefore not one kind."""

    def __init__(self, lexicon: Lexicon, apart: set[frozenset[str]]) -> None:
        self._lexicon = lexicon
        self._apart = apart
        self._known: dict[tuple[Kind, Kind, int], bool] = {}

    def fits(self, have: Kind, want: Kind, looseness: int = CERTAINLY) -> bool:
        key = have, want, looseness
        if key not in self._known:
            self._known[key] = self._fits(have, want, looseness)
        return self._known[key]

    def _fits(self, have: Kind, want: Kind, looseness: int) -> bool:
        if have.dimension or want.dimension:
            return have.dimension == want.dimension and factor(have, want) is not None
        if have.noun == want.noun:
            return True
        if frozenset((have.noun, want.noun)) in self._apart:
            return False
        if looseness == ANYHOW:
            return True
        pairs = [(noun, general) for noun in self._names(have) for general in self._names(want)]
        if any(frozenset(pair) in self._apart for pair in pairs):
            return False
        if any(
            self._lexicon.is_a(noun, general) or general in self._lexicon.noun_classes(noun) for noun, general in pairs
        ):
            return True
        return looseness == POSSIBLY and any(self._may_be(noun, general) for noun, general in pairs)

    def _names(self, kind: Kind) -> tuple[str, ...]:
        """ "Pieces of candy" are candies."""
        is_portion = kind.stuff and "classifier" in self._lexicon.noun_classes(kind.noun)
        return (kind.stuff,) if is_portion else (kind.noun,)

    def _may_be(self, noun: str, general: str) -> bool:
        if not noun or not general or general in listed("general") or noun in listed("general"):
            return True
        return self._lexicon.may_be(noun, general) or self._lexicon.is_a(general, noun)

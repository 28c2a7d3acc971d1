"""Whether a line of working has a false sum. People write loosely, so it is false only if no fair reading holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from wordstep.evals.claims.lines import asserted, notes_in, words_in
from wordstep.evals.claims.sums import Item, Term, left_side, right_side, terms_of, values_of
from wordstep.evals.claims.words import CURRENCIES, Word
from wordstep.lexicon.units import conversion, rate_unit, unit_of

MOST_RECOUNTS = 40

_COINS = (5, 10, 25, 100)
# A writer may count in these on one side of a sum, and not on the other.
_COUNTED_IN = {
    **{"pair": (2,), "couple": (2,), "dozen": (12,), "hundred": (100,), "thousand": (10**3,), "k": (10**3,)},
    **{"million": (10**3, 10**6), "billion": (10**3, 10**9), "cent": (100,), "¢": (100,)},
    **dict.fromkeys(("penny", "pennie", "nickel", "dime"), _COINS),
    "quarter": (4, *_COINS),
}


def has_false_sum(line: str) -> bool:
    if "=" not in line or not (words := asserted(line)):
        return False
    sizes = group_sizes(words)
    for written in (*map(words_in, notes_in(line)), words):
        for sign in (place for place, word in enumerate(written) if word.norm == "="):
            left, right = left_side(written, sign), right_side(written, sign)
            if left and right and is_false(left, right, sizes):
                return True
    return False


def sums_in(line: str) -> Iterator[list[Fraction]]:
    """The operands of each sum that the line works out."""
    words = words_in(line)
    for sign in (place for place, word in enumerate(words) if word.norm == "="):
        if left := left_side(words, sign):
            yield [term.value for term in terms_of(left)]


def group_sizes(words: Sequence[Word]) -> set[int]:
    """The sizes of the dozens, coins and the like that the words speak of."""
    return {size for word in words for size in _COUNTED_IN.get(word.norm.removesuffix("s"), ())}


def is_false(left: Sequence[Item], right: Sequence[Item], sizes: set[int]) -> bool:
    if _names_a_share(left, right) or (factors := _unit_factors(left, right)) is None:
        return False
    if (len(sizes) + 1) ** len(terms_of(left)) > MOST_RECOUNTS:
        return False
    terms = terms_of([*left, *right])
    factors = {factor * Fraction(size) ** way for factor in factors for size in (1, *sizes) for way in (1, -1)}
    # "2 + 3 = 5 + 4 = 9" runs on, and a dash in "day 2 - 5 + 3 = 8" is no minus.
    lefts = [left, *(left[place + 1 :] for place, item in enumerate(left[:-2]) if item == "-" and place == 1)]
    stated = [(value, right[0]) for end in range(1, len(right) + 1) for value in values_of(right[:end])]
    if not stated or not values_of(left):
        return False
    worked = (value for each in lefts for items in _recounted(each, sizes) for value in values_of(items))
    return not any(_agrees(true * factor, *each, terms) for true in worked for factor in factors for each in stated)


def _recounted(items: Sequence[Item], sizes: set[int]) -> Iterator[Sequence[Item]]:
    """As written, and then with any of its terms as dozens or coins: "2 + 6 = 30" may be 2 dozen and 6."""
    choices = [
        [item._replace(value=item.value * size) for size in (1, *sizes)] if isinstance(item, Term) else [item]
        for item in items
    ]
    return product(*choices)


def _agrees(true: Fraction, stated: Fraction, written: Item, terms: Sequence[Term]) -> bool:
    """Equal, or rounded: to the places that it shows, from operands that were rounded, or to a round number."""
    gap = abs(true - stated)
    if not gap or not isinstance(written, Term) or written.places is None:
        return not gap
    if gap < Fraction(1, 10**written.places) or (stated.denominator == 1 and gap < 1):
        return True
    has_rounded_operand = any((term.places or 0) >= 2 and not CURRENCIES.intersection(term.label) for term in terms)
    return has_rounded_operand and gap <= abs(true) / 50


def _names_a_share(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """In "1/4 + 1/2 = 30 pupils" and "100% - 40% = 12", the left is a share of some whole."""
    shares = [item.is_percent or (item.places is None and item.value < 1) for item in left if isinstance(item, Term)]
    whole = right[0]
    return all(shares) and isinstance(whole, Term) and whole.places is not None and not whole.is_percent


def _unit_factors(left: Sequence[Item], right: Sequence[Item]) -> set[Fraction] | None:
    """What a change of unit between the two sides may multiply by; None when units could explain anything."""
    terms, adds = terms_of([*left, *right]), "+" in left or "-" in left
    units = _units_in(terms)
    factors = {factor for one in units for other in units - {one} if (factor := conversion(one, other))}
    has_percent = any(term.is_percent for term in terms)
    mixes_units = bool(factors and _units_in(terms_of(left)))
    if adds and (mixes_units or (has_percent and not all(term.is_percent for term in terms))):
        return None
    if any(word in ("square", "cubic", "sq.", "cu.") for term in terms for word in term.label):
        factors = {factor**power for factor in factors for power in (1, 2, 3)}
    factors |= {Fraction(100)} if has_percent else set()
    return {Fraction(1), *factors, *(1 / factor for factor in factors)}


def _units_in(terms: Sequence[Term]) -> set[str]:
    labels = {word for term in terms for word in term.label}
    return {unit.name for word in labels for unit in rate_unit(word) or [unit_of(word)] if unit}

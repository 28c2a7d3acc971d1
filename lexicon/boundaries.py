"""Where English sentences end when the punctuation does not say: after abbreviations, quotations and bare lines."""

from __future__ import annotations

from collections.abc import Sequence


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


TITLES = _words("mr mrs ms mx dr prof")
_LEADING = TITLES | _words("mt capt sgt lt gov approx vs e.g i.e")
_NAME_PARTS = _words("st jr sr ave blvd rd inc ltd corp dept bros")
_DIVISIBLE_MEASURES = _words("ft yd yds lb lbs hr hrs min mins yr yrs")
_MEASURES = _DIVISIBLE_MEASURES | _words("oz ozs sq cu fl qt qts pt pts tsp tbsp tbs sec secs wk wks doz pkg pcs mi rs")
_MONTHS = _words("feb apr aug sep sept oct nov dec")
ABBREVIATIONS = _LEADING | _NAME_PARTS | _MEASURES | _MONTHS | {"etc"}
"""Words whose dot is their own, wherever they stand."""

ABBREVIATIONS_AFTER_AMOUNT = _words("in gal gals mo mos m cm mm km g kg mg l ml")
"""Words that take a dot only as the unit of an amount: "4 in. long", but "They came in."."""

_CLAUSE_OPENERS = _words(
    "he she it they we you there how what which who when where why if then find calculate determine therefore"
)
_OPENERS = _CLAUSE_OPENERS | _words(
    "the a an i his her their its our my your this that these those each every all some no "
    "is are was were do does did can will after before later now next but so in on at for"
)
_TIME_NAMES = _words("monday tuesday wednesday thursday friday saturday sunday et est pt pst ct cst gmt utc")
_TIME_PHRASE = _TIME_NAMES | _words(
    "at by from to till until before after around about between and on then but exactly "
    "yesterday today tomorrow later last next this that the morning day a.m p.m ,"
)
LONGEST_OPENING = 12
"""How many of a sentence's first words `abbreviation_ends` looks at."""


def is_capitalised(word: str) -> bool:
    """A capital that means something, unlike those of a word in all capitals."""
    return word[0].isupper() and (len(word) == 1 or not word.isupper())


def _opens_sentence(first: str, following: str) -> bool:
    if is_capitalised(following) and len(following) > 1:
        return following.lower() in _OPENERS
    if following[0].islower() and not first[0].islower():
        return False  # This writer starts sentences with a capital.
    return following.lower() in (_OPENERS if first[1:].islower() else _CLAUSE_OPENERS)


def _is_time_phrase(opening: Sequence[str]) -> bool:
    return all(word[0].isdigit() or word.lower().removesuffix(".") in _TIME_PHRASE for word in opening)


def abbreviation_ends(norm: str, opening: Sequence[str], following: str) -> bool:
    """Whether an abbreviation's dot is also a full stop, given the sentence's first words and the next word."""
    if norm in _LEADING or following[0] in ".,;:?!)]/-":
        return False
    if norm in ("a.m", "p.m"):
        if _is_time_phrase(opening) or following.lower() in _TIME_NAMES:
            return False
    elif norm not in _MEASURES and norm not in ABBREVIATIONS_AFTER_AMOUNT and norm != "etc":
        return _opens_sentence(opening[0], following)  # A name may go on: "J.T. Smith".
    if following[0].isdigit():
        return norm not in _DIVISIBLE_MEASURES and norm != "rs"  # "5 ft. 3 in." is one length.
    if norm in ("sq", "cu", "fl"):
        return False
    return (is_capitalised(following) and len(following) > 1) or _opens_sentence(opening[0], following)


def pause_ends(first: str, following: str) -> bool:
    """Whether an ellipsis, or a quote or bracket that closes on a stop, ends the sentence."""
    if following[0] in ".,;:?!)]/+×÷":
        return False
    return not following[0].islower() or _opens_sentence(first, following)


def line_ends(first: str, following: str, blank_line: bool) -> bool:
    """Whether a line with no stop is a whole sentence, and not merely wrapped."""
    if first.lower() == "if" or not is_capitalised(following):
        return False
    return blank_line or following.lower() in _CLAUSE_OPENERS


def equation_ends(last: str, following: str) -> bool:
    """Whether a line with an "=" is a whole equation, as those of a system are: it ends, and the next line starts."""
    return (_is_operand(last) or last == ")") and (_is_operand(following) or following in "(-")


def _is_operand(word: str) -> bool:
    return word[-1].isdigit() or (len(word) == 1 and word.isalpha())

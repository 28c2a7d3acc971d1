"""The exact values of numerals and number words. A phrase with two honest readings has none."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

MAX_DIGITS = 100
_MAX_WORDS = 60

Words = tuple[str, ...]


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * place for place, word in enumerate(words.split())}


_ONES = _numbered("one two three four five six seven eight nine", 1)
_TEENS = _numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_SMALL = _ONES | _TEENS | _TENS
_DIGIT_WORDS = _ONES | {"zero": 0}
_LARGE = {"thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9, "trillion": 10**12}
SHORT_SCALES = {"k": 10**3, "grand": 10**3, "mn": 10**6, "mln": 10**6, "bn": 10**9}
MONEY_SCALES = SHORT_SCALES | {"m": 10**6, "mil": 10**6, "b": 10**9}
"""After a currency sign, "5m" is no length."""
_SCALES = _LARGE | {"hundred": 100, "dozen": 12}
_ORDINALS = (
    _numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
    | _numbered("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 13)
    | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth", 20, 10)
    | {"hundredth": 100, "thousandth": 10**3, "millionth": 10**6}
)
_ONE_PART = {word: value for word, value in _ORDINALS.items() if value > 2} | {"half": 2, "quarter": 4}
_MANY_PARTS = {"halves" if word == "half" else word + "s": value for word, value in _ONE_PART.items()}
_NUMBER_WORDS = frozenset(_SMALL | _DIGIT_WORDS | _SCALES | _ONE_PART | _MANY_PARTS)
_ARTICLES = ("a", "an")
_SIGNS = ("negative", "minus")
_WORD_VALUES = {
    word: value
    for value, words in (
        (Fraction(0), "no none nothing"),
        (Fraction(1), "a an another one each every single per"),
        (Fraction(2), "both pair pairs couple couples twice double doubled doubles doubling"),
        (Fraction(3), "thrice triple tripled triples tripling"),
        (Fraction(4), "quadruple quadrupled quadruples quadrupling"),
        (Fraction(1, 2), "halve halved halves halving"),
    )
    for word in words.split()
}

# A leading zero marks a code or a fragment ("007", the "000" of "1 000"), not an amount.
_WHOLE = r"(?:0|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]*)"
_DECIMAL = re.compile(rf"{_WHOLE}(?:\.[0-9]+)?|\.[0-9]+")
_RATIO = re.compile(rf"({_WHOLE})/({_WHOLE})")
_QUOTIENT = re.compile(rf"({_DECIMAL.pattern})/({_DECIMAL.pattern})")
_DIGIT_ORDINAL = re.compile(rf"({_WHOLE})(?:st|nd|rd|th)")


def _decimal(digits: str) -> Fraction:
    whole, _, places = digits.replace(",", "").partition(".")
    return Fraction(int(whole + places), 10 ** len(places))


def read_numeral(norm: str) -> Fraction | None:
    """The value of a number token's norm: "1,200", ".5", "-3/4", or "2 1/2" (the norm of "2½")."""
    if len(norm) > MAX_DIGITS and sum(map(str.isdigit, norm)) > MAX_DIGITS:
        return None
    sign, digits = (-1, norm[1:]) if norm.startswith("-") else (1, norm)
    if _DECIMAL.fullmatch(digits):
        return _decimal(norm)
    whole, mixed, part = digits.rpartition(" ")
    ratio = (_RATIO if mixed else _QUOTIENT).fullmatch(part)
    if ratio is None or not (divisor := _decimal(ratio[2])):
        return None
    value = _decimal(ratio[1]) / divisor
    if not mixed:
        return sign * value
    if not re.fullmatch(_WHOLE, whole) or not 0 < value < 1:
        return None
    return sign * (int(whole.replace(",", "")) + value)


def _below_hundred(words: Words) -> int | None:
    if len(words) == 1:
        return _SMALL.get(words[0])
    if len(words) == 2 and words[0] in _TENS and words[1] in _ONES:
        return _TENS[words[0]] + _ONES[words[1]]
    return None


def _cardinal(words: Words) -> int | None:
    """Split at the largest scale: what multiplies it and what follows it must both be smaller than it."""
    scale, at = max(((_SCALES.get(word, 0), at) for at, word in enumerate(words)), default=(0, 0))
    if scale < 100:
        return _below_hundred(words)
    head, tail = words[:at], words[at + 1 :]
    count = 1 if head in ((), ("a",)) else _count(head)
    if not count or count >= min(scale, 1000):
        return None
    if not tail:
        return count * scale
    tail = tail[1:] if tail[0] == "and" else tail
    if not tail or tail[0] in _SCALES or tail[0] == "a":
        return None
    rest = _cardinal(tail)
    return count * scale + rest if rest is not None and rest < scale else None


def _count(words: Words) -> int | None:
    """A whole number that is not negative, in digits or in words."""
    if len(words) == 1 and re.fullmatch(_WHOLE, words[0]):
        value = read_numeral(words[0])
        return None if value is None else value.numerator
    return _cardinal(words)


def _fraction(words: Words) -> Fraction | None:
    if len(words) == 1:
        if words[0] == "half":
            return Fraction(1, 2)
        return read_numeral(words[0]) if _RATIO.fullmatch(words[0]) else None
    if not words:
        return None
    head, name = words[:-1], words[-1]
    tens, _, last = name.rpartition("-")
    parts = _ONE_PART.get(last) or _MANY_PARTS.get(last)
    if tens:
        parts = read_ordinal(name.removesuffix("s"))
    if parts is None:
        return None
    count = 1 if len(head) == 1 and head[0] in _ARTICLES else _count(head)
    # "Two third graders" are two pupils: only one part takes the singular.
    if count is None or (count == 1) == name.endswith("s"):
        return None
    return Fraction(count, parts)


def _mixed(words: Words) -> Fraction | None:
    if len(words) == 2 and words[0][:1].isdigit():
        return read_numeral(" ".join(words))
    if "and" not in words:
        return None
    at = len(words) - 1 - words[::-1].index("and")
    whole, part = _count(words[:at]), _fraction(words[at + 1 :])
    if not whole or part is None or not 0 < part < 1:
        return None
    # "A million and a half" may add half of one, or half of a million.
    return None if words[at - 1] in _SCALES else whole + part


def _spoken_decimal(words: Words) -> Fraction | None:
    at = words.index("point")
    whole = 0 if words[:at] == ("zero",) else _cardinal(words[:at])
    places = words[at + 1 :]
    if whole is None or not places or any(word not in _DIGIT_WORDS for word in places):
        return None
    return whole + Fraction(int("".join(str(_DIGIT_WORDS[word]) for word in places)), 10 ** len(places))


def _unscaled(words: Words) -> Fraction | None:
    if len(words) == 1 and (numeral := read_numeral(words[0])) is not None:
        return numeral
    if words == ("zero",):
        return Fraction(0)
    if "point" in words:
        return _spoken_decimal(words)
    if (whole := _cardinal(words)) is not None:
        return Fraction(whole)
    if "and" in words or (len(words) == 2 and "/" in words[1]):
        return _mixed(words)
    return _fraction(words)


def _scaled(words: Words) -> Fraction | None:
    """A multiple or a part of one scale: "two dozen", "1.5 million", "a quarter of a million"."""
    head, scale = words[:-1], _SCALES[words[-1]]
    if head in ((), ("a",)):
        return Fraction(scale)
    if head[-1] == "a":
        count = _fraction(head[:-2] if head[-2] == "of" else head[:-1])
    else:
        count = _unscaled(head)
        if scale != 12 and any(_SCALES.get(word, 0) >= min(scale, 1000) for word in head):
            return None
    return None if count is None else count * scale


def _unsigned(words: Words) -> Fraction | None:
    if words[-4:] == ("dozen", "and", "a", "half"):
        dozens = _scaled(words[:-3])
        return None if dozens is None or dozens % 12 else dozens + 6
    value = _unscaled(words)
    if value is None and words[-1] in _SCALES:
        return _scaled(words)
    return value


def _unhyphenate(norm: str) -> list[str]:
    if "-" not in norm or not norm[0].isalpha() or read_ordinal(norm.removesuffix("s")) is not None:
        return [norm]
    words = norm.split("-")
    # The hyphen makes "three-quarter" and "two-third" fractions, plural or not.
    if len(words) == 2 and _ONES.get(words[0], 0) > 1 and _ONES[words[0]] < _ONE_PART.get(words[1], 0) < 100:
        words[1] += "s"
    return words


@lru_cache(maxsize=1024)
def _read_phrase(norms: Words) -> Fraction | None:
    groups = [_unhyphenate(norm) for norm in norms]
    for before, group in pairwise(groups):
        if len(group) > 1 and group[-1] in _MANY_PARTS and before[-1] not in ("and", *_SIGNS):
            return None  # The hyphen of "twenty two-thirds" rules out 22/3.
    words = tuple(word for group in groups for word in group)
    if not 0 < len(words) <= _MAX_WORDS:
        return None
    if words[0] in _SIGNS and len(words) > 1:
        value = _unsigned(words[1:])
        return -value if value is not None and value > 0 else None
    if len(words) > 1 and words[0].startswith("-"):
        value = _unsigned((words[0][1:], *words[1:]))
        return -value if value is not None and value > 0 and read_numeral(words[0]) is not None else None
    return _unsigned(words)


def read_number(norms: Sequence[str]) -> Fraction | None:
    """The value of a whole phrase, or None when the words are not exactly one number."""
    return _read_phrase(tuple(norms)) if len(norms) <= _MAX_WORDS else None


def read_shortened(norms: Sequence[str]) -> Fraction | None:
    """The value of a number with its scale cut short: "4 k", "2.5 bn"."""
    count = read_number(norms[:-1]) if len(norms) > 1 and norms[-1] in MONEY_SCALES else None
    return None if count is None else count * MONEY_SCALES[norms[-1]]


def read_around_unit(norms: Sequence[str]) -> Fraction | None:
    """The value of a mixed number with its unit in the middle: "an hour and a quarter"."""
    if "and" not in norms[2:]:
        return None
    at = len(norms) - 1 - norms[::-1].index("and")
    whole = "one" if tuple(norms[: at - 1]) in (("a",), ("an",)) else None
    return read_number([*([whole] if whole else norms[: at - 1]), *norms[at:]])


def is_number_word(norm: str) -> bool:
    """Whether this word can be part of a number, apart from the links "a", "and", "of", "point" and the signs."""
    if norm in _NUMBER_WORDS:
        return True
    if norm.isalpha():
        return False
    return read_number((norm,)) is not None or _fraction(("two" if norm.endswith("s") else "one", norm)) is not None


def word_value(norm: str) -> Fraction | None:
    """The value of a word that is no numeral, such as "another", "both" or "halved"."""
    return _WORD_VALUES.get(norm)


def read_ordinal(norm: str) -> int | None:
    """The place that "third", "twenty-first" or "3rd" names."""
    if norm in _ORDINALS:
        return _ORDINALS[norm]
    if digits := _DIGIT_ORDINAL.fullmatch(norm):
        return _count((digits[1],))
    tens, _, ones = norm.partition("-")
    if tens in _TENS and _ORDINALS.get(ones, 10) < 10:
        return _TENS[tens] + _ORDINALS[ones]
    return None


def _digits(whole: int) -> str:
    return str(whole) if whole.bit_length() < 64 else format(Decimal(whole), "f")  # str() refuses very long integers.


def format_number(value: Fraction) -> str:
    """A whole number, else a decimal if it ends, else a fraction in lowest terms."""
    if value.denominator == 1:
        return _digits(value.numerator)
    places = value.denominator.bit_length()
    shifted, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        return f"{_digits(value.numerator)}/{_digits(value.denominator)}"
    digits = _digits(shifted).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"

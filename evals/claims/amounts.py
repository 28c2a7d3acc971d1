"""Reads one claim from the words that state it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from wordstep.evals.claims.words import CURRENCIES, Word, is_number, number_at, sentences_of, without_markup, words_of
from wordstep.evals.matching import exact
from wordstep.lexicon.closed import GUARDED_WORDS, closed_classes
from wordstep.lexicon.units import conversion, unit_of

ROUGHLY = frozenset({"about", "approximately", "approx", "approx.", "roughly", "around", "nearly", "≈", "~"})
HARMLESS = frozenset({"more", "fewer", "less", "left", "each", "every", "all", "per", "now", "altogether", "total"})
_UNIT_MARKS = frozenset({"%", "percent", "¢", "°", "/", "quarters", "sq.", "cu.", *CURRENCIES})
_SCALES = {"k": 10**3, "M": 10**6, "mn": 10**6, "mln": 10**6, "mil": 10**6, "B": 10**9, "bn": 10**9}
_POWERS = {"2": "square", "3": "cubic"}
_REASONS = frozenset({"because", "since", "not", "which", "as", "so"})  # What follows explains, and changes nothing.
_OCCASIONS = frozenset({"after", "when", "once"})  # What follows may have numbers of its own.
_ALTERNATIVES = frozenset({"but", "if", "otherwise", "plus", "minus", "times", "possibly", "squared", "cubed", "?"})
_ENCLOSERS = frozenset("()[]\"'“”*_")

VERDICT_FAMILIES = (
    frozenset({"yes", "no", "unknown"}),
    frozenset({"valid", "invalid"}),
    frozenset({"less", "greater", "unknown"}),
    frozenset("abcdefgh"),
    frozenset("<=>"),
)
"""Answers that exclude one another."""
_VERDICTS = {word: word for family in VERDICT_FAMILIES for word in family} | {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Claim:
    text: str  # as it stands in the row, less any markup
    value: Fraction | None = None  # None when the claim is no number
    numeral: tuple[str, ...] = ()  # the norms of the number's own words
    unit_words: tuple[str, ...] = ()  # a currency sign, and the words after the number
    rough: bool = False  # it says "about"
    verdict: str | None = None  # yes, no, valid, an option's letter, ...
    rivals: tuple[Fraction, ...] = ()  # what else it may have meant
    in_passing: bool = False  # nothing marks it as the answer, so it may be a step on the way

    @property
    def readable(self) -> bool:
        return self.value is not None or self.verdict is not None


def read_claim(snippet: str, whole: bool = False) -> Claim | None:
    """`whole` says that all of the snippet must be the claim, not only its first sentence."""
    text = without_markup(snippet)
    if not text:
        return None
    plain = text.removesuffix(".") if not text.endswith("...") else text
    if (verdict := _VERDICTS.get(plain.strip("() ").casefold())) is not None:
        return Claim(plain, verdict=verdict)
    if (value := exact(plain)) is not None:
        return Claim(plain, value, (plain,))
    sentences = sentences_of(words_of(text))
    words = sentences[0][:-1] if sentences[0][-1].norm in (".", "!") else sentences[0]
    if not words or (whole and len(sentences) > 1):
        return Claim(text)
    words = _before_reason(words)
    if len(words) == 1 and words[0].norm in _VERDICTS and words[0].norm != "a":
        return Claim(text[: words[0].end], verdict=_VERDICTS[words[0].norm])
    return amount_in(text, _right_side(words)) or Claim(text[: words[-1].end])


def _before_reason(words: list[Word]) -> list[Word]:
    for place, word in enumerate(words[1:], 1):
        is_set_off = words[place - 1].norm in (",", "(") and place > 1
        if word.norm in ("because", "since") or (is_set_off and word.norm in _REASONS):
            return words[: place - is_set_off]
    return words


def _right_side(words: list[Word]) -> list[Word]:
    """Of "x = 7" or "3 + 4 = 7". In "7 = 3 + 4" and "7 (3 + 4 = 7)" nothing is left that reads as one amount."""
    places = [place for place, word in enumerate(words) if word.norm == "="]
    is_one_chain = places and not any(word.norm in (",", "or", "and", "if", ";") for word in words[: places[-1]])
    return words[places[-1] + 1 :] if is_one_chain else words


def amount_in(text: str, words: Sequence[Word]) -> Claim | None:
    """The one amount that the words state, if they open with it and take nothing back."""
    if not words:
        return None
    start, words = words[0].start, _unwrapped(words)
    lead = [word.norm for word in words[: _lead_length(words)]]
    if (found := number_at(words, len(lead))) is None or lead.count("-") > 1:
        return None
    value, end = found
    numeral = tuple(word.norm for word in words[len(lead) : end])
    if end < len(words) and (scale := _SCALES.get(_suffix(text, words[end]))):
        value, numeral, end = value * scale, (*numeral, *_scale_word(scale)), end + 1
    rough = bool(ROUGHLY.intersection(lead))
    unit, end = _unit_words(words, end)
    value, numeral, end = _with_smaller_parts(value, numeral, unit, words, end)
    if not _is_aside(words[end:]):
        return None
    unit = (*CURRENCIES.intersection(lead), *unit)
    shown = text[start : words[end - 1].end]
    shown += ")" * (shown.count("(") - shown.count(")"))
    return Claim(shown, -value if "-" in lead else value, numeral, unit, rough)


def _unwrapped(words: Sequence[Word]) -> list[Word]:
    """Less brackets and quotes, unless they part two numbers as in "3 (4)"; and less the dots of "3.33..."."""
    is_product = sum(word.is_numeral for word in words) > 1 and any(word.norm in "(*" for word in words[1:])
    return [word for word in words if word.norm != "..." and (is_product or word.norm not in _ENCLOSERS)]


def _lead_length(words: Sequence[Word]) -> int:
    leads = {*ROUGHLY, *CURRENCIES, "-", "+", "exactly", "usd"}
    return next((place for place, word in enumerate(words) if word.norm not in leads), len(words))


def _suffix(text: str, word: Word) -> str:
    """Only as a capital is M a million, and not a metre."""
    return text[word.start : word.end] if word.norm in ("m", "b") else word.norm


def _scale_word(scale: int) -> list[str]:
    return [{10**3: "thousand", 10**6: "million", 10**9: "billion"}[scale]]


def _unit_words(words: Sequence[Word], place: int) -> tuple[tuple[str, ...], int]:
    unit: list[str] = []
    while place < len(words):
        norm, following = words[place].norm, words[place + 1].norm if place + 1 < len(words) else ""
        if (norm, following) == ("per", "cent"):
            unit, place = [*unit, "percent"], place + 2
        elif norm == "^" and following in _POWERS and unit and unit_of(unit[-1]):
            unit, place = [*unit[:-1], _POWERS[following], unit[-1]], place + 2
        elif _names_unit(words[place], following, is_first=not unit):
            unit, place = [*unit, norm.removesuffix(".")], place + 1
        else:
            break
    return tuple(unit), place


def _names_unit(word: Word, following: str, is_first: bool) -> bool:
    norm = word.norm
    if norm in HARMLESS or norm in _UNIT_MARKS or norm in ("of", "a", "an") or following in ("each", "every"):
        return norm.isalpha() or norm in _UNIT_MARKS
    if norm == "in":
        return is_first and following in ("", "^")
    is_symbol = len(norm) == 1 and not unit_of(norm)  # 7x, 7π
    is_plain_word = norm.replace("-", "").isalpha() and norm != "pi" and not is_symbol
    return is_plain_word and not (is_number(word) or norm in _ALTERNATIVES or _is_grammar(norm))


def _is_grammar(norm: str) -> bool:
    return norm in GUARDED_WORDS or (bool(closed_classes(norm)) and not unit_of(norm))


def _with_smaller_parts(
    value: Fraction, numeral: tuple[str, ...], unit: Sequence[str], words: Sequence[Word], end: int
) -> tuple[Fraction, tuple[str, ...], int]:
    """Takes in the "30 minutes" of "2 hours and 30 minutes"."""
    while len(unit) == 1 and end < len(words):
        part = number_at(words, end + (words[end].norm in (",", "and")))
        if part is None or part[1] == len(words):
            break
        size = conversion(unit[0], words[part[1]].norm)
        if size is None or not part[0] < size > 1:
            break
        value, end = value + part[0] / size, part[1] + 1
        numeral = (f"{value.numerator}/{value.denominator}",)
    return value, numeral, end


def _is_aside(words: Sequence[Word]) -> bool:
    """Whether the words after an amount leave it as it is: no second amount, no "or", no bound, no operation."""
    if words and not (words[0].norm.isalpha() and len(words[0].norm) > 1) and words[0].norm != ",":
        return False
    may_count = bool(words) and words[0].norm in _OCCASIONS
    for word in words:
        is_doubt = word.norm in _ALTERNATIVES or (word.norm in GUARDED_WORDS - HARMLESS - {"than", "both"})
        if is_doubt or word.norm in ("wrong", "incorrect", "pi") or (is_number(word) and not may_count):
            return False
    return True


def with_sign_in_doubt(claim: Claim) -> Claim:
    """A dash with a space after it may be a bullet or a minus."""
    return claim if claim.value is None else replace(claim, rivals=(*claim.rivals, -claim.value))

"""A model's text as plain words, with its Markdown and LaTeX taken off."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from wordstep.lexicon.numbers import is_number_word, read_number

CURRENCIES = frozenset("$£€")
LONGEST_NUMBER = 12  # words

_SYMBOLS = {
    "{,}": ",", "\\!": "", "\\,": "", "\\ ": " ", "\\;": " ", "\\:": " ", "\\quad": " ", "\\%": "%", "\\approx": "≈",
    "^\\circ": "°", "^{\\circ}": "°", "\\times": "×", "\\cdots": "...", "\\cdot": "×", "\\div": "÷", "\\ldots": "...",
    "\\dots": "...", "…": "...", "\\pounds": "£", "\u2212": "-", "²": "^2", "³": "^3", "’": "'",
}  # fmt: skip
_FRACTION = re.compile(r"\\[dt]?frac(?:\{(-?[\d.,]+)\}|(\d))(?:\{([\d.,]+)\}|(\d))")
_LONG_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_REPEATING = re.compile(r"(?<![\d.])(\d{1,20})\.(\d{0,20})\\(?:overline|bar)\{(\d{1,20})\}")
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_WORDS_IN_MATH = re.compile(r"\\(?:text|textbf|textit|textrm|mathrm|mathbf|mbox)\s*\{([^{}]*)\}")
_MARKUP = re.compile(r"\\(?:text\w*|math\w+|boxed|left|right|displaystyle)\b|\\[()\[\]]|(?<!\d)\*\*|\*\*(?!\d)|[{}`]")
_MATH = re.compile(r"\$\$|(?<!\\)\$(?=\S)((?:\\\$|[^$])*?)(?<=\S)(?<![\\(=+*/×-])\$(?![\d.]\d|\d)")
_WORD = re.compile(
    r"\d+(?:st|nd|rd|th)\b|\d+(?:[,.]\d+)*(?:/\d+(?![.,]?\d))?|(?<![\w.])\.\d+|\.\.\.|(?i:[ap]\.m\b\.?|(?:sq|cu|approx)\.)"
    r"|\\?[^\W\d_]+(?:['-][^\W\d_]+)*|\S"
)


class Word(NamedTuple):
    norm: str
    start: int
    end: int

    @property
    def is_numeral(self) -> bool:
        return self.norm[-1].isdecimal()


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _repeating(parts: re.Match[str]) -> str:
    whole, fixed, cycle = parts.groups()
    value = Fraction(f"{whole}.{fixed}0") + Fraction(int(cycle), 10 ** len(fixed) * (10 ** len(cycle) - 1))
    return str(value)


def without_markup(text: str) -> str:
    """One line. A formula's dollar signs go, and those of money stay."""
    text = _MATH.sub(lambda formula: formula[1] or " ", text).replace("\\$", "$")
    for written, meant in _SYMBOLS.items():
        text = text.replace(written, meant)
    text = _REPEATING.sub(_repeating, _WORDS_IN_MATH.sub(r" \1 ", text))
    text = _FRACTION.sub(lambda parts: f" {parts[1] or parts[2]}/{parts[3] or parts[4]}", text)
    text = _LONG_FRACTION.sub(r" ((\1) / (\2)) ", text)
    text = _VULGAR.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]).replace("\u2044", "/"), text)
    text = _EMOJI.sub(" ", text)
    return " ".join(_MARKUP.sub(" ", text).split())


def words_of(text: str) -> list[Word]:
    return [Word(found[0].casefold(), *found.span()) for found in _WORD.finditer(text)]


def sentences_of(words: Sequence[Word]) -> list[list[Word]]:
    """Each with its stop, if it has one."""
    sentences: list[list[Word]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if word.norm in (".", "!", "?"):
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def is_number(word: Word) -> bool:
    return word.is_numeral or is_number_word(word.norm)


def number_at(words: Sequence[Word], start: int) -> tuple[Fraction, int] | None:
    """The longest number that starts here, and the place after it."""
    if start < len(words) and (is_number(words[start]) or words[start].norm in ("a", "negative", "minus")):
        for end in range(min(len(words), start + LONGEST_NUMBER), start, -1):
            if (value := read_number([word.norm for word in words[start:end]])) is not None:
                return value, end
    return None


def numbers_in(words: Sequence[Word]) -> Iterator[tuple[int, Fraction | None]]:
    """The place and the value of each number; None for digits that make none, such as "2,5"."""
    place = 0
    while place < len(words):
        found = number_at(words, place)
        if found or words[place].is_numeral:
            yield place, found[0] if found else None
        place = found[1] if found else place + 1


def values_in(text: str) -> set[Fraction]:
    return {value for _, value in numbers_in(words_of(without_markup(text))) if value is not None}

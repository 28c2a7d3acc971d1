"""Finds the claimed answer in a cell or in a model's output."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from wordstep.evals.editing import split_sentences
from wordstep.evals.matching import exact
from wordstep.lexicon.closed import GUARDED_WORDS
from wordstep.lexicon.numbers import is_number_word, read_number
from wordstep.lexicon.tokens import Token, tokenize

LONGEST_CLAIM = 200  # characters after a marker; a number with its unit is far shorter

_FRACTION = re.compile(r"\\[dt]?frac(?:\{(-?[\d.]+)\}|(\d))(?:\{([\d.]+)\}|(\d))")
_MARKUP = re.compile(r"\\(?:text|textbf|textrm|mathrm|mathbf|mbox|left|right|displaystyle)\b|\\[()\[\]]|\*\*|[{}`]")
_SYMBOLS = {"{,}": ",", "\\!": "", "\\,": "", "\\ ": " ", "\\;": " ", "\\%": "%", "\\$": "$", "\\approx": "≈"}
_ANSWER = re.compile(r"\banswer\b", re.IGNORECASE)
_ROUGHLY = frozenset({"about", "approximately", "approx", "roughly", "around", "nearly", "≈", "~"})
_CURRENCIES = frozenset("$£€")
_ASIDE_OPENERS = frozenset({"not", "which", "as", "so"})
_LEAD_IN = "is "  # At the very start of a text, the tokenizer would take "5." for the numbering of a problem.
_ALTERNATIVES = frozenset({"or", "and", "but"})
_HARMLESS_AFTER = frozenset({"more", "fewer", "less", "left", "each", "all", "per", "now", "altogether", "total"})
_UNIT_MARKS = frozenset({"%", "percent", "¢", "°", "/", "quarters"})

VERDICT_FAMILIES = (
    frozenset({"yes", "no", "unknown"}),
    frozenset({"valid", "invalid"}),
    frozenset({"less", "greater", "unknown"}),
    frozenset("abcdefgh"),
)
"""Logic answers that exclude one another."""
_VERDICTS = {word: word for family in VERDICT_FAMILIES for word in family} | {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Claim:
    text: str  # as it stands in the row, less any markup
    value: Fraction | None = None  # None when the claim is no number
    numeral: tuple[str, ...] = ()  # the norms of the number's own tokens
    unit_words: tuple[str, ...] = ()  # a currency sign, and the words after the number
    rough: bool = False  # it says "about"
    verdict: str | None = None  # yes, no, valid, an option's letter, ...

    @property
    def readable(self) -> bool:
        return self.value is not None or self.verdict is not None


def find_claims(cell: str) -> list[Claim]:
    """The different claims under the firmest marker that has any; failing that, the cell itself."""
    for snippets in (_after_hashes(cell), _boxed(cell), _after_answer_is(cell)):
        found = [claim for snippet in snippets if (claim := _read(snippet))]
        if found and not found[-1].readable:  # An earlier claim may be one that the last takes back.
            return found[-1:]
        if found:
            return list({(claim.value, claim.verdict): claim for claim in found if claim.readable}.values())
    bare = _read(cell, whole=True) if len(cell) <= LONGEST_CLAIM else None
    return [bare] if bare else []


def _line_from(cell: str, start: int) -> str:
    return cell[start : start + LONGEST_CLAIM].strip().partition("\n")[0]


def _after_hashes(cell: str) -> Iterator[str]:
    for marker in re.finditer("####+", cell):
        line = _line_from(cell, marker.end())
        if "boxed" in line or _ANSWER.search(line):
            continue
        # A Markdown heading, such as "#### Step 1" or "#### 2. Subtract", has words and text under it.
        is_last = cell[marker.end() : marker.end() + 2 * LONGEST_CLAIM].strip() == line.strip()
        if is_last or ((claim := _read(line, whole=True)) and claim.readable):
            yield line


def _boxed(cell: str) -> Iterator[str]:
    # In a JSON string, a \boxed that was not escaped arrives as a backspace and "oxed".
    for marker in re.finditer(r"(?:\\b|\x08)oxed\s*\{", cell):
        depth, inside = 1, cell[marker.end() : marker.end() + LONGEST_CLAIM]
        for place, character in enumerate(inside):
            depth += {"{": 1, "}": -1}.get(character, 0)
            if not depth:
                yield inside[:place]
                break


def _after_answer_is(cell: str) -> Iterator[str]:
    for marker in _ANSWER.finditer(cell):
        rest = cell[marker.end() : marker.end() + LONGEST_CLAIM].replace("**", "")
        links = list(takewhile(lambda token: token.norm in ("is", ":", "="), tokenize(rest)))
        if links:
            yield _line_from(rest, links[-1].span[1])


def _without_markup(snippet: str) -> str:
    for written, meant in _SYMBOLS.items():
        snippet = snippet.replace(written, meant)
    snippet = _FRACTION.sub(lambda parts: f" {parts[1] or parts[2]}/{parts[3] or parts[4]}", snippet)
    snippet = " ".join(_MARKUP.sub(" ", snippet).split())
    if snippet.startswith("$") and snippet.count("$") > 1:  # $...$ is a formula, not money
        inside, _, after = snippet[1:].rpartition("$")
        snippet = inside.strip("$ ") + after
    return "-" + snippet[2:] if snippet.startswith("- ") else snippet


def _read(snippet: str, whole: bool = False) -> Claim | None:
    """`whole` says that nothing marks the snippet as an answer, so that all of it must be the claim."""
    text = _without_markup(snippet)
    if not text:
        return None
    plain = text.removesuffix(".")
    if (verdict := _VERDICTS.get(plain.strip("() ").casefold())) is not None:
        return Claim(plain, verdict=verdict)
    if (value := exact(plain)) is not None:
        return Claim(plain, value, (plain,))
    text = _LEAD_IN + text
    sentences = split_sentences(tokenize(text)[1:])
    tokens = _claim_tokens(sentences[0]) if sentences else []
    if not tokens or (whole and len(sentences) > 1):
        return Claim(text.removeprefix(_LEAD_IN))
    text = text[tokens[0].span[0] : tokens[-1].span[1]]
    if len(tokens) == 1 and tokens[0].norm in _VERDICTS and tokens[0].norm != "a":
        return Claim(text, verdict=_VERDICTS[tokens[0].norm])
    return _as_amount(text, [token.norm for token in tokens]) or Claim(text)


def _claim_tokens(sentence: list[Token]) -> list[Token]:
    """The sentence up to its stop, or up to the reason that it goes on to give."""
    if sentence[-1].norm in (".", "!"):
        sentence = sentence[:-1]
    for place, token in enumerate(sentence[1:], 1):
        after_comma = sentence[place - 1].norm == ","
        if token.norm in ("because", "since") or (after_comma and token.norm in _ASIDE_OPENERS):
            return sentence[: place - after_comma]
    return sentence


def _as_amount(text: str, norms: list[str]) -> Claim | None:
    if len(norms) > 2 and norms[1] == "=" and norms[0].isalpha():
        norms = norms[2:]
    rough = norms[0] in _ROUGHLY
    norms = norms[rough:]
    negative = norms[:1] == ["-"]
    norms = norms[negative:]
    currency = norms[:1] if norms and norms[0] in _CURRENCIES else []
    norms = norms[len(currency) :]
    for length in range(len(norms), 0, -1):
        if (value := read_number(norms[:length])) is not None:
            after = [norm for norm in norms[length:] if norm not in ("(", ")")]
            if not all(map(_may_follow_number, after)):
                return None
            return Claim(text, -value if negative else value, tuple(norms[:length]), (*currency, *after), rough)
    return None


def _may_follow_number(norm: str) -> bool:
    """A second number, an "or" or a bound would make the claim something other than this one amount."""
    if norm in _HARMLESS_AFTER or norm in _CURRENCIES or norm in _UNIT_MARKS:
        return True
    return norm.isalpha() and not (is_number_word(norm) or norm in GUARDED_WORDS or norm in _ALTERNATIVES)

"""Cuts one run of text without white space into pieces, as far as that can be done without its neighbours."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wordstep.lexicon.numbers import read_number, read_numeral, read_ordinal


class Piece(NamedTuple):
    start: int
    end: int
    norm: str
    kind: str


INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
"""Characters that a reader cannot see. They are skipped, within a word too."""

# One character for one, so that offsets hold. NFKC on the whole would turn "2½" into "21/2" and "5²" into "52".
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    ord(variant): ord(plain)
    for plain, variants in {
        "'": "‘’‚‛ʼ´`′",
        '"': "“”„‟«»″",
        "-": "‐‑−﹣",
        "/": "⁄∕",
        "×": "✕⨯",
        "·": "⋅∙",
        ".": "。",
        "°": "º˚",
        "£": "￡",
        "¥": "￥",
        "¢": "￠",
    }.items()
    for variant in variants
}
_GLYPHS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"
_SUPERSCRIPTS = _RAISED[:10]
_LETTER = rf"[^\W\d_{_GLYPHS}{_RAISED}]"
_LETTERS = rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f])*+"
_OPENS_NUMBER = r"(?<![^(\[{\"'$£€¥₹=+*×÷<>~])"
_PIECE = re.compile(
    rf"""
      (?P<dotted>(?:(?:[A-Za-z]\.){{2,8}}|(?i:ph\.d\.))(?![a-z])|(?i:[ap]\.m)(?!{_LETTER})|[A-Z]\.(?:[A-Z]\.){{0,6}}[A-Z](?![\w']))
    | (?P<fraction>\\[dt]?frac\{{(?P<above>-?[0-9]{{1,50}})\}}\{{(?P<below>[1-9][0-9]{{0,49}})\}})
    | (?P<command>\\[A-Za-z]++)
    | (?P<raised>⁻?[{_SUPERSCRIPTS}]++)
    | (?P<blank>_++|[□☐▢◻⬜○◯])
    | (?P<clitic>(?i:'(?:s|ll|re|ve|d|m)|n't)(?!{_LETTER}|'))
    | (?P<word>{_LETTERS}(?:(?:[-']|(?<=\b[A-Za-z])&){_LETTERS})*+(?:[0-9]++(?![.,/:][0-9])|[²³]|\^[23](?![0-9]))?)
    | (?P<numeral>
        (?:(?:{_OPENS_NUMBER}|(?<=[,:]))[-–])?
        (?:[0-9]|(?:{_OPENS_NUMBER}|(?<=[-–/,:]))\.[0-9]|[{_GLYPHS}])
        (?:[\d{_GLYPHS}{_RAISED[10:]}]|[{_SUPERSCRIPTS}]++(?=[/\d])|[.,:/_'][0-9](?<!'[0-9])|'(?=[0-9]{{3}})|[eE][-+]?[0-9])*+
        (?P<suffix>(?i:(?:st|nd|rd|th)s?|s)(?!{_LETTER}))?)
    | (?P<ellipsis>\.{{3,}}+|…++)
    | (?P<stop>[.?!]++)
    | (?P<dash>-{{2,}}+|[—―]++)
    | (?P<escaped>\\[$%&\#])
    | (?P<mark>.)
    """,
    re.VERBOSE | re.DOTALL,
)
# Markdown and LaTeX that only dress the text. What a group holds is hidden.
_MARKUP = re.compile(
    r"""
      (\\[()\[\],!]|\\(?:left|right|displaystyle)(?![A-Za-z]))
    | (\\(?:text|textbf|textit|mathbf|mathrm)\{)(?:[^{}]*+(\}))?
    | (?<=[0-9])(\{),(\})
    | ^[("']?(\*\*)(?=[^*])
    | (?<=[^*])(\*\*)(?=[.,;:?!)"']*+$)
    """,
    re.VERBOSE,
)
_WRAPPED = re.compile(r"""[("']?(?:\*\*)?(\$\$?|\*|`)(?:\\\$|[^$*`\\]|\\(?!\$))++(\1)(?:-[A-Za-z-]++)?[.,;:?!)"'*]*+""")
_MARKUP_STARTS = "\\*$`"
_MARKUP_MARKS = frozenset(_MARKUP_STARTS + "{")
_COMMANDS = {
    "\\times": "×", "\\cdot": "×", "\\div": "÷", "\\sqrt": "√", "\\square": "_", "\\boxed": "\\boxed",
    "\\frac": "\\frac", "\\dfrac": "\\frac", "\\tfrac": "\\frac",
}  # fmt: skip
_CLITICS = {"n't": "not", "'s": "'s", "'ll": "will", "'re": "are", "'ve": "have", "'d": "'d", "'m": "am"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_CLOCK = re.compile(r"(?:[01]?[0-9]|2[0-4]):[0-5][0-9]")
_CLOCK_WITH_SECONDS = re.compile(r"[0-9]{1,2}:[0-5][0-9]:[0-5][0-9]")
_PUNCTUATION = frozenset(",;:()[]{}\"'•")
_SYMBOLS = frozenset("%+=×÷°&/*^<>#@~≤≥≠≈±·℃℉√∛|∠")
_CURRENCY_WORDS = ("rs", "usd", "inr", "eur", "gbp")
_LONGEST_CACHED = 40
_LONGEST_NUMBER = 12  # In hyphenated words.


def _norm(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).lower()


def _hyphenated(word: str, start: int, after_number: bool) -> Iterator[Piece]:
    """One word, unless a number leads it: "twenty-five-foot-long" is twenty-five, foot and long."""
    parts = word.split("-")
    norms = [_norm(part) for part in parts]
    if not after_number and max(map(len, parts)) > 1:  # "x-y" is a difference.
        sizes = range(min(len(parts), _LONGEST_NUMBER), 0, -1)
        size = next((size for size in sizes if read_number(("-".join(norms[:size]),)) is not None), 0)
        if not size or read_ordinal("-".join(norms[:2]).removesuffix("s")) is not None:
            size = len(parts)
        parts[:size], norms[:size] = ["-".join(parts[:size])], ["-".join(norms[:size])]
    for place, (part, norm) in enumerate(zip(parts, norms, strict=True)):
        if place:
            yield Piece(start - 1, start, "-", "punct")
        yield Piece(start, start + len(part), norm, "word")
        start += len(part) + 1


def _word(word: str, start: int, after_number: bool) -> Iterator[Piece]:
    end = start + len(word)
    if word.lower() == "cannot":
        yield from (Piece(start, start + 3, "can", "word"), Piece(start + 3, end, "not", "word"))
        return
    if not unicodedata.category(word[0]).startswith("L"):
        yield Piece(start, end, word, "other")  # Circled digits and Roman numeral signs count as \w.
        return
    clitics: list[Piece] = []
    while len(clitics) < 2 and "'" in word:
        clitic = next((c for c in _CLITICS if len(word) > len(c) and word[-len(c) :].lower() == c), None)
        if clitic is None:
            break
        word = word[: -len(clitic)]
        clitics.insert(0, Piece(start + len(word), start + len(word) + len(clitic), _CLITICS[clitic], "word"))
    norm = _norm(word).replace("^", "")
    stem = norm.rstrip("0123456789")
    if stem != norm and (stem in _CURRENCY_WORDS or stem == "x") and word.isalnum() and word.isascii():
        yield Piece(start, start + len(stem), stem, "word")
        yield from _numeral(word[len(stem) :], "", start + len(stem))
    elif "-" in word and not word.endswith("-"):
        yield from _hyphenated(word, start, after_number)
    else:
        negated = bool(clitics) and clitics[0].norm == "not"
        yield Piece(start, start + len(word), _BEFORE_NOT.get(norm, norm) if negated else norm, "word")
    yield from clitics


def _numeral(digits: str, suffix: str, start: int) -> Iterator[Piece]:
    end = start + len(digits) + len(suffix)
    norm = digits.replace("–", "-")
    if norm[-1] in _GLYPHS:
        whole, part = norm[:-1], unicodedata.normalize("NFKC", norm[-1]).replace("⁄", "/")
        norm = whole + part if whole in ("", "-") else f"{whole} {part}"
    if not suffix and _CLOCK.fullmatch(norm):
        yield Piece(start, end, norm, "clock")
    elif suffix and read_ordinal(norm + suffix) is not None:
        yield Piece(start, end, norm + suffix, "ordinal")
    elif read_numeral(norm) is not None and (not suffix or ("/" in norm and suffix != "s")):
        yield Piece(start, end, norm, "number")
    elif not suffix and (mark := ":" if _is_ratio(digits) else "," if _is_list(digits) else ""):
        for place, term in enumerate(digits.split(mark)):
            if place:
                yield Piece(start - 1, start, mark, "symbol" if mark == ":" else "punct")
            yield Piece(start, start + len(term), term, "number")
            start += len(term) + 1
    else:
        yield Piece(start, end, digits + suffix, "other")


def _is_ratio(digits: str) -> bool:
    if ":" not in digits or _CLOCK_WITH_SECONDS.fullmatch(digits):
        return False
    return all(read_numeral(term) is not None for term in digits.split(":"))


def _is_list(digits: str) -> bool:
    """ "3,5,12" is three numbers. One comma may be a decimal one, and "12,34,567" is how lakhs are written."""
    terms = digits.split(",")
    return (
        len(terms) > 2
        and len(terms[-1]) < 3
        and all(len(term) < 3 and read_numeral(term) is not None for term in terms)
    )


def _mark(run: str, at: int) -> Piece:
    mark = run[at]
    if mark in "-–":
        following = run[at + 1 : at + 2]
        # Before an amount it is a sign, a minus or a range, and must not pass for a mere hyphen.
        signs = following != "" and (following in ".(\\" or following.isnumeric() or _is_currency(following))
        return Piece(at, at + 1, "-", "symbol" if signs else "punct")
    if mark in _PUNCTUATION:
        return Piece(at, at + 1, mark, "punct")
    if mark in _SYMBOLS or _is_currency(mark):
        return Piece(at, at + 1, _norm(mark), "symbol")
    return Piece(at, at + 1, mark, "other")


def _is_currency(mark: str) -> bool:
    return unicodedata.category(mark) == "Sc"


def _cut_plain(run: str) -> list[Piece]:
    pieces: list[Piece] = []
    for hit in _PIECE.finditer(run):
        found, (start, end) = hit[0], hit.span()
        match hit.lastgroup:
            case "word":
                after_number = len(pieces) > 1 and pieces[-1].norm == "-" and pieces[-2].kind == "number"
                pieces += _word(found, start, after_number)
            case "numeral":
                suffix = (hit["suffix"] or "").lower()
                pieces += _numeral(found[: len(found) - len(suffix)], suffix, start)
            case "fraction":
                norm = f"{hit['above']}/{hit['below']}"
                pieces.append(Piece(start, end, norm, "other" if read_numeral(norm) is None else "number"))
            case "command":
                pieces.append(
                    Piece(start, end, _COMMANDS.get(found, found), "symbol" if found in _COMMANDS else "other")
                )
            case "raised":
                pieces.append(Piece(start, end, "^" + _norm(found).replace("−", "-"), "symbol"))
            case "blank":
                pieces.append(Piece(start, end, "_", "symbol"))
            case "dotted":
                pieces.append(Piece(start, end, found.lower().removesuffix("."), "word"))
            case "clitic":
                pieces.append(Piece(start, end, _CLITICS[_norm(found)], "word"))
            case "ellipsis":
                pieces.append(Piece(start, end, "...", "punct"))
            case "stop":
                pieces.append(Piece(start, end, "?" if "?" in found else found[0], "punct"))
            case "dash":
                pieces.append(Piece(start, end, "—", "punct"))
            case "escaped":
                pieces.append(Piece(start, end, found[1], "symbol"))
            case _:
                pieces.append(_mark(run, start))
    return pieces


def markup_in(run: str) -> set[int]:
    """The places of the characters that are Markdown or LaTeX around the text: "**12**", "$12$", "\\(12\\)"."""
    hits = [*_MARKUP.finditer(run), *filter(None, [_WRAPPED.fullmatch(run)])]
    return {at for hit in hits for group in range(1, hit.re.groups + 1) for at in range(*hit.span(group))}


def is_surely_visible(opening: str) -> bool:
    """Whether a run that opens so has a piece, however it goes on."""
    return opening.lstrip(INVISIBLE)[:1] not in _MARKUP_STARTS


def _cut(run: str) -> tuple[Piece, ...]:
    hidden = () if _MARKUP_MARKS.isdisjoint(run) else markup_in(run)
    if run.isascii() and "`" not in run and not hidden:
        return tuple(_cut_plain(run))
    places = [at for at, character in enumerate(run) if character not in INVISIBLE and at not in hidden]
    visible = "".join(run[at] for at in places).translate(_PLAIN_FORMS)
    return tuple(
        Piece(places[start], places[end - 1] + 1, norm, kind) for start, end, norm, kind in _cut_plain(visible)
    )


_cut_cached = lru_cache(maxsize=1024)(_cut)


def cut_run(run: str) -> tuple[Piece, ...]:
    """The pieces of a run, with offsets into it. Every visible character lies in one."""
    return _cut_cached(run) if len(run) <= _LONGEST_CACHED else _cut(run)

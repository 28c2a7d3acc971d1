"""Changes that keep the meaning of any word problem. Each acts only where it is sure, and else leaves the text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from wordstep.evals.editing import Edit, apply_edits, capitalised, span_of, split_sentences
from wordstep.lexicon.closed import closed_classes, closed_senses
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.lexicon.vocabulary import Lexicon

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# From two up: "one" is also a pronoun.
_IN_WORDS = {str(value): _SMALL[value] for value in range(2, 20)} | {
    str(20 + 10 * tens + ones): f"{word}-{_SMALL[ones]}" if ones else word
    for tens, word in enumerate(_TENS)
    for ones in range(10)
}
_IN_DIGITS = {word: digits for digits, word in _IN_WORDS.items()}

_OTHER_NAMES = {
    "female": ("Beatrice", "Naomi", "Helena", "Miriam", "Sylvia", "Judith", "Natasha", "Louisa"),
    "male": ("Gregory", "Samuel", "Dominic", "Vincent", "Edgar", "Nathan", "Julian", "Raymond"),
}
_SPELLING_WORDS = frozenset({"name", "names", "letter", "letters"})
_TOTALS = ((("in", "all"), "altogether"), (("in", "total"), "in all"), (("altogether",), "in total"))
_PLAIN_OPENERS = frozenset({"there", "each", "every", "a", "an", "the", "he", "she", "they", "it"})
_CONDITIONS = frozenset({"if", "when", "after", "before", "but", "so", "how", "what"})

Rewording = Callable[[list[Token], Lexicon], Iterator[Edit]]


def _is_first_name(token: Token, lexicon: Lexicon) -> bool:
    if not token.text.istitle() or closed_senses(token.norm) or lexicon.gender(token.norm) is None:
        return False
    analyses = lexicon.analyses(token.norm)
    return {analysis.pos for analysis in analyses if not analysis.rare} == {"name"}


def _other_names(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    used = {token.norm for token in tokens}
    if used & _SPELLING_WORDS:
        return
    in_other_case = {token.norm for token in tokens if not token.text.istitle()}
    free = {gender: [name for name in names if name.lower() not in used] for gender, names in _OTHER_NAMES.items()}
    chosen: dict[str, str] = {}
    for token in tokens:
        if token.norm in in_other_case or not _is_first_name(token, lexicon):
            continue
        if token.norm not in chosen and (names := free[lexicon.gender(token.norm) or ""]):
            chosen[token.norm] = names.pop(0)
        if token.norm in chosen:
            yield token.span, chosen[token.norm]


def _lone_numbers(tokens: list[Token]) -> Iterator[tuple[Token, bool]]:
    """Each token that is followed by a word and is no piece of a longer number, and whether it opens a sentence."""
    for sentence in split_sentences(tokens):
        for place, (token, following) in enumerate(pairwise(sentence)):
            near = sentence[max(place - 2, 0) : place] + sentence[place + 1 : place + 4]
            if following.kind != "word" or following.span[0] == token.span[1] or is_number_word(following.norm):
                continue
            if place and (sentence[place - 1].kind != "word" or is_number_word(sentence[place - 1].norm)):
                continue
            if not any(other.norm in ("hundred", "thousand", "million", "half", "point") for other in near):
                yield token, place == 0


def _numbers_in_words(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for token, opens in _lone_numbers(tokens):
        if words := _IN_WORDS.get(token.norm):
            yield token.span, capitalised(words) if opens else words


def _numbers_in_digits(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for token, _ in _lone_numbers(tokens):
        if digits := _IN_DIGITS.get(token.norm):
            yield token.span, digits


def _is_grammar_word(token: Token) -> bool:
    return token.kind == "word" and bool(closed_classes(token.norm))


def _dollars_in_words(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for sign, amount, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        # Before a noun the sum is a modifier: "a $5 bill" is no "5 dollars bill".
        ends_phrase = following.norm in (".", ",", "?") or _is_grammar_word(following)
        if sign.norm == "$" and amount.kind == "number" and amount.norm != "1" and ends_phrase:
            yield span_of([sign, amount]), f"{amount.text} dollars"


def _other_total(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for phrase, other in _TOTALS:
        ending = tokens[-len(phrase) - 1 :]
        if tuple(token.norm for token in ending) == (*phrase, "?"):
            yield span_of(ending[:-1]), other


def _last_fact_as_condition(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    """ "She lost 3. How many ...?" becomes "If she lost 3, how many ...?"."""
    sentences = split_sentences(tokens)
    if len(sentences) < 2:
        return
    fact, question = sentences[-2:]
    if fact[-1].norm != "." or question[0].norm != "how":
        return
    if any(token.norm in _CONDITIONS for token in fact + question[1:]):
        return
    if fact[0].norm in _PLAIN_OPENERS:
        yield fact[0].span, f"If {fact[0].norm}"
    elif _is_first_name(fact[0], lexicon):
        yield fact[0].span, f"If {fact[0].text}"
    else:
        return
    yield span_of([fact[-1], question[0]]), ", how"


def _gaps(tokens: list[Token]) -> Iterator[tuple[Token, Token]]:
    return ((left, right) for left, right in pairwise(tokens) if left.span[1] < right.span[0])


def _wide_spaces(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for left, right in _gaps(tokens):
        if left.kind == "word" and right.kind == "word":
            yield (left.span[1], left.span[1]), " "


def _sentence_a_line(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for left, right in _gaps(tokens):
        if left.last:
            yield (left.span[1], right.span[0]), "\n"


def _space_before_stops(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    for left, stop in pairwise(tokens):
        if stop.last and stop.norm in (".", "?") and left.kind == "word" and left.span[1] == stop.span[0]:
            yield stop.span, f" {stop.text}"


def _no_question_mark(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    if tokens and tokens[-1].norm == "?":
        yield tokens[-1].span, ""


def _numbered(tokens: list[Token], lexicon: Lexicon) -> Iterator[Edit]:
    if tokens and tokens[0].kind == "word":
        yield tokens[0].span, f"Problem 7: {tokens[0].text}"


REWORDINGS: dict[str, Rewording] = {
    "other names": _other_names,
    "numbers in words": _numbers_in_words,
    "numbers in digits": _numbers_in_digits,
    "dollars in words": _dollars_in_words,
    "other word for the total": _other_total,
    "last fact as a condition": _last_fact_as_condition,
    "wide spaces": _wide_spaces,
    "a sentence a line": _sentence_a_line,
    "space before stops": _space_before_stops,
    "no question mark": _no_question_mark,
    "numbered": _numbered,
}
RENAMING = "other names"
"""The one change that would alter an answer which is itself a name."""


def reword(text: str, lexicon: Lexicon) -> dict[str, str]:
    """Each change that applies to the text, by name, with the text that it gives."""
    tokens = tokenize(text)
    variants = {name: apply_edits(text, change(tokens, lexicon)) for name, change in REWORDINGS.items()}
    return {name: variant for name, variant in variants.items() if variant != text}

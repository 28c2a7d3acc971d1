"""Reads the two sides of a written sum, and the values that each may fairly have."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from wordstep.evals.claims.words import CURRENCIES, Word, is_number, number_at, word_set
from wordstep.lexicon.closed import GUARDED_WORDS, closed_classes
from wordstep.lexicon.units import unit_of

LONGEST_SIDE = 60  # words
LONGEST_LABEL = 4  # words after a number, as in "3 red apples per box"

OPERATORS = {"+": "+", "-": "-", "–": "-", "*": "*", "×": "*", "x": "*", "·": "*", "/": "/", "÷": "/"}
# Next to a sum, these show that there is more to it than was read.
_OPERATING = word_set(
    "of by times plus minus less than twice double triple half squared cubed root sum average remainder r rem"
)
_SAFE_MARKS = frozenset({",", ":", ";", ".", "=", "!", '"', "→", "⇒", ">"})
_NUMBERED = word_set("day week month year step round")  # "day 1" names a day
_CHANGED_BY = word_set("increased increases decreased decreases rose rises fell falls grew grows dropped drops up down")


class Term(NamedTuple):
    value: Fraction
    places: int | None  # its decimal places; None for a fraction
    is_percent: bool
    label: tuple[str, ...]  # its currency sign, and the words after it


Item = Term | str  # or an operator or a bracket


def terms_of(items: Sequence[Item]) -> list[Term]:
    return [item for item in items if isinstance(item, Term)]


def left_side(line: Sequence[Word], sign: int) -> list[Item] | None:
    """The longest sum that ends at the sign, if nothing before it may be part of it."""
    words, is_cut = line[max(0, sign - LONGEST_SIDE) : sign], sign > LONGEST_SIDE
    for start in range(len(words)):
        items, end = read_sum(words, start)
        if end == len(words) and values_of(items):
            has_operator = len(terms_of(items)) > 1
            stands_alone = _opens_cleanly(words[:start]) and not (is_cut and start < LONGEST_LABEL + 2)
            return items if has_operator and stands_alone else None
    return None


def _opens_cleanly(before: Sequence[Word]) -> bool:
    if before and before[-1].norm == "(":
        before = before[:-1]
    if not before or [word.norm for word in before] in (["-"], ["*"]):
        return True
    last = before[-1]
    if last.norm in _SAFE_MARKS:
        return not (len(before) > 1 and before[-2].is_numeral and before[-2].end == last.start and last.norm in ":,.")
    if last.norm == "of":  # "a total of 3 + 4", but not "half of 3 + 4"
        return len(before) > 1 and before[-2].norm not in ("%", "percent") and is_plain(before[-2])
    if last.norm == "by":  # "rose by 3 + 4", but not "multiply 2 by 3 + 4"
        return len(before) > 1 and before[-2].norm in _CHANGED_BY
    near = before[-LONGEST_LABEL:]
    follows_operator = any(word.norm in OPERATORS and not _is_hyphen(word, after) for word, after in pairwise(near))
    return is_plain(last) and last.norm not in _NUMBERED and not follows_operator


def _is_hyphen(word: Word, after: Word) -> bool:
    """As in "a 20-foot rope"."""
    return word.norm == "-" and word.end == after.start and is_plain(after)


def is_plain(word: Word) -> bool:
    is_name_of_thing = word.norm.replace("'", "").replace("-", "").isalpha() and len(word.norm) > 1
    return is_name_of_thing and not is_number(word) and word.norm not in _OPERATING


def right_side(line: Sequence[Word], sign: int) -> list[Item] | None:
    words = line[sign + 1 : sign + LONGEST_SIDE]
    items, end = read_sum(words, 0)
    if not items or (not isinstance(items[-1], Term) and items[-1] != ")"):
        return None
    following = words[end : end + 3]
    if following and not _closes_cleanly(words[end - 1], following):
        return None
    return items if values_of(items) else None


def _closes_cleanly(last: Word, following: Sequence[Word]) -> bool:
    first = following[0]
    if first.norm in (":", ",", ".") and following[1:] and following[1].is_numeral and following[1].start == first.end:
        return False
    if first.norm in _SAFE_MARKS or first.norm in (")", "...") or (first.norm == "(" and first.start > last.end):
        return True
    if first.norm == "times":  # "12 times a day" counts occasions
        return len(following) == 1 or following[1].norm in (".", ",", "a", "per", "each", "in")
    is_share_of_more = first.norm == "of" and any(map(is_number, following))
    return (is_plain(first) or first.norm in ("of", "a")) and not is_share_of_more


def read_sum(words: Sequence[Word], place: int) -> tuple[list[Item], int]:
    """Terms, operators and brackets in turn, as far as they go."""
    items: list[Item] = []
    while place < len(words):
        norm, wants_term = words[place].norm, not items or items[-1] in ("+", "-", "*", "/", "(")
        if wants_term and (term := _term_at(words, place)):
            items, place = [*items, *term[0]], term[1]
        elif not wants_term and _multiplies_unsaid(words, place, items[-1]):
            items, place = [*items, "*"], place + (norm == "of")
        elif _fits(norm, wants_term, items):
            items, place = [*items, OPERATORS.get(norm, norm)], place + 1
        else:
            break
    return items, place


def _multiplies_unsaid(words: Sequence[Word], place: int, before: Item) -> bool:
    """As in "20% of $10", and "2(3 + 1)" with no space."""
    following = [word for word in words[place + 1 : place + 3] if word.norm not in CURRENCIES]
    if not following or not following[0].is_numeral or not isinstance(before, Term):
        return False
    if words[place].norm == "of":
        return before.is_percent and not before.label
    return words[place].norm == "(" and words[place - 1].is_numeral and words[place - 1].end == words[place].start


def _fits(norm: str, wants_term: bool, items: Sequence[Item]) -> bool:
    if wants_term:
        return norm == "("
    return norm in OPERATORS or (norm == ")" and items.count("(") > items.count(")"))


def _signs_at(words: Sequence[Word], place: int) -> list[str]:
    """The currency sign and the minus that stand before a number. A minus must touch what follows it."""
    signs: list[str] = []
    for word, following in pairwise(words[place : place + 3]):
        if word.norm not in CURRENCIES and (word.norm != "-" or following.start > word.end):
            break
        signs.append(word.norm)
    return signs


def _term_at(words: Sequence[Word], place: int) -> tuple[list[Item], int] | None:
    signs = _signs_at(words, place)
    place += len(signs)
    found = number_at(words, place) if words[place].is_numeral else None
    if found is None or _has_unknown(words, found[1]):
        return None
    value, end = found
    numeral, sign = " ".join(word.norm for word in words[place:end]), (-1) ** signs.count("-")
    is_percent = end < len(words) and words[end].norm in ("%", "percent")
    label, after = _label_at(words, end + is_percent)
    places = None if "/" in numeral else len(numeral.partition(".")[2])
    term = Term(sign * value, places, is_percent, (*CURRENCIES.intersection(signs), *label))
    if places is None and end == place + 1 and value >= 1 and not is_percent:  # 12/4 is a division, and 3/4 a number.
        top, bottom = (Fraction(part.replace(",", "")) for part in numeral.split("/"))
        return [term._replace(value=sign * top, places=0), "over", term._replace(value=bottom, places=0)], after
    return [term], after


def _has_unknown(words: Sequence[Word], end: int) -> bool:
    """Whether the number that ends here multiplies a letter, as in "2p" and "3x - 5", but not "3x5"."""
    if end == len(words) or words[end].start > words[end - 1].end or len(words[end].norm) > 1:
        return False
    is_times = words[end].norm == "x" and end + 1 < len(words) and words[end + 1].is_numeral
    return words[end].norm.isalpha() and not is_times


def _label_at(words: Sequence[Word], start: int) -> tuple[list[str], int]:
    """The words that say what a number counts: "miles / hour", "pens per box"."""
    end = start
    while end < min(len(words), start + LONGEST_LABEL):
        norm, following = words[end].norm, words[end + 1 : end + 2]
        links = norm in ("/", "per") and bool(following) and is_plain(following[0])
        is_word = is_plain(words[end]) and not (closed_classes(norm) or norm in GUARDED_WORDS)
        if not (links or is_word or norm in (*CURRENCIES, "¢") or (unit_of(norm) and not closed_classes(norm))):
            break
        end += 1
    return [word.norm for word in words[start:end]], end


def values_of(items: Sequence[Item]) -> set[Fraction]:
    """By the rules, and from left to right as on a calculator; with 8/2 as one number or not; with 5% as 5 or not."""
    found = set()
    for ranks in ({"+": 1, "-": 1, "*": 2, "/": 2, "over": 3}, {"+": 1, "-": 1, "*": 2, "/": 2, "over": 2}, {}):
        for percent in (1, 100):
            rest = list(reversed(items))
            try:
                value = evaluate(rest, ranks, percent, 0)
            except (IndexError, ZeroDivisionError, ValueError):
                continue
            found |= set() if rest else {value}
    return found


def evaluate(rest: list[Item], ranks: dict[str, int], percent: int, above: int) -> Fraction:
    """Takes items from the end of `rest`, for as long as operators rank above `above`."""
    item = rest.pop()
    if isinstance(item, Term):
        value = item.value / (percent if item.is_percent else 1)
    elif item == "(":
        value = evaluate(rest, ranks, percent, 0)
        rest.pop()
    else:
        raise ValueError(item)
    while rest and rest[-1] != ")" and (rank := ranks.get(str(rest[-1]), 1)) > above:
        operator, operand = rest.pop(), evaluate(rest, ranks, percent, rank)
        if operator in ("+", "-"):
            value += operand if operator == "+" else -operand
        else:
            value *= operand if operator == "*" else 1 / operand
    return value

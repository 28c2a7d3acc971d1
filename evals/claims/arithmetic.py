"""Whether a line of working has a false sum. People write loosely, so it is false only if no fair reading holds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from wordstep.evals.claims.words import CURRENCIES, Word, is_number, number_at, without_markup, word_set, words_of
from wordstep.lexicon.closed import GUARDED_WORDS, closed_classes
from wordstep.lexicon.units import conversion, rate_unit, unit_of

LONGEST_LINE = 2000  # characters
LONGEST_SIDE = 60  # words
LONGEST_LABEL = 4  # words after a number, as in "3 red apples per box"

OPERATORS = {"+": "+", "-": "-", "–": "-", "*": "*", "×": "*", "x": "*", "·": "*", "/": "/", "÷": "/"}
_NOTE = re.compile(r"<<([^<>]*)>>")  # GSM8K's calculator notes
UNASSERTED = word_set("not ≠ ? whether wrong incorrect false mistake impossible contradiction try suppose mod")
# Next to a sum, these show that there is more to it than was read.
_OPERATING = word_set(
    "of by times plus minus less than twice double triple half squared cubed root sum average remainder r rem"
)
_SAFE_MARKS = frozenset({",", ":", ";", ".", "=", "!", '"', "→", "⇒", ">"})
# A writer may count in these on one side of a sum, and not on the other.
_COUNTED_IN = word_set("dozen hundred thousand million billion k pair couple cent ¢ penny pennie nickel dime quarter")
_NUMBERED = word_set("day week month year step round")  # "day 1" names a day


class Term(NamedTuple):
    value: Fraction
    places: int | None  # its decimal places; None for a fraction
    is_percent: bool
    label: tuple[str, ...]  # its currency sign, and the words after it


Item = Term | str  # or an operator or a bracket


def has_false_sum(line: str) -> bool:
    if "=" not in line or len(line) > LONGEST_LINE:
        return False
    for text in (*_NOTE.findall(line), _NOTE.sub("", line)):
        words = words_of(without_markup(text))
        if any(word.norm in UNASSERTED or word.norm.endswith("n't") for word in words):
            return False
        if any(word.norm.removesuffix("s") in _COUNTED_IN for word in words):
            return False
        if any(_is_false(words, place) for place, word in enumerate(words) if word.norm == "="):
            return True
    return False


def sums_in(line: str) -> Iterator[list[Fraction]]:
    """The operands of each sum that the line works out."""
    words = words_of(without_markup(_NOTE.sub("", line[:LONGEST_LINE])))
    for sign in (place for place, word in enumerate(words) if word.norm == "="):
        if left := _left_side(words[max(0, sign - LONGEST_SIDE) : sign], is_cut=sign > LONGEST_SIDE):
            yield [item.value for item in left if isinstance(item, Term)]


def _is_false(words: Sequence[Word], sign: int) -> bool:
    left = _left_side(words[max(0, sign - LONGEST_SIDE) : sign], is_cut=sign > LONGEST_SIDE)
    right = _right_side(words[sign + 1 : sign + LONGEST_SIDE])
    if not left or not right or _names_a_share(left, right):
        return False
    terms = [item for item in (*left, *right) if isinstance(item, Term)]
    if (factors := _unit_factors(terms, adds="+" in left or "-" in left)) is None:
        return False
    # "2 + 3 = 5 + 4 = 9" runs on, and a dash in "day 2 - 5 + 3 = 8" is no minus.
    lefts = [left, *(left[place + 1 :] for place, item in enumerate(left[:-2]) if item == "-" and place == 1)]
    stated = [(value, right[0]) for end in range(1, len(right) + 1) for value in _values(right[:end])]
    worked = [value * factor for each in lefts for value in _values(each) for factor in factors]
    return bool(worked and stated) and not any(_agrees(true, *each, terms) for true in worked for each in stated)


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


def _unit_factors(terms: Sequence[Term], adds: bool) -> set[Fraction] | None:
    """What a change of unit between the two sides may multiply by; None when units could explain anything."""
    units = _units_in({word for term in terms for word in term.label})
    factors = {factor for one in units for other in units - {one} if (factor := conversion(one, other))}
    has_percent = any(term.is_percent for term in terms)
    if adds and (factors or (has_percent and not all(term.is_percent for term in terms))):
        return None
    factors |= {Fraction(100)} if has_percent else set()
    return {Fraction(1), *factors, *(1 / factor for factor in factors)}


def _units_in(labels: set[str]) -> set[str]:
    return {unit.name for word in labels for unit in rate_unit(word) or [unit_of(word)] if unit}


def _left_side(words: Sequence[Word], is_cut: bool) -> list[Item] | None:
    """The longest sum that ends at the sign, if nothing before it may be part of it."""
    for start in range(len(words)):
        items, end = _read(words, start)
        if end == len(words) and _values(items):
            has_operator = len([item for item in items if isinstance(item, Term)]) > 1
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
    follows_operator = any(word.norm in OPERATORS for word in before[-LONGEST_LABEL:])
    return is_plain(last) and last.norm not in _NUMBERED and not follows_operator


def is_plain(word: Word) -> bool:
    is_name_of_thing = word.norm.replace("'", "").replace("-", "").isalpha() and len(word.norm) > 1
    return is_name_of_thing and not is_number(word) and word.norm not in _OPERATING


def _right_side(words: Sequence[Word]) -> list[Item] | None:
    items, end = _read(words, 0)
    if not items or (not isinstance(items[-1], Term) and items[-1] != ")"):
        return None
    following = words[end : end + 3]
    if following and not _closes_cleanly(words[end - 1], following):
        return None
    return items if _values(items) else None


def _closes_cleanly(last: Word, following: Sequence[Word]) -> bool:
    first = following[0]
    if first.norm in (":", ",", ".") and following[1:] and following[1].is_numeral and following[1].start == first.end:
        return False
    if first.norm in _SAFE_MARKS or first.norm in (")", "...") or (first.norm == "(" and first.start > last.end):
        return True
    is_share_of_more = first.norm == "of" and any(map(is_number, following))
    return (is_plain(first) or first.norm in ("of", "a")) and not is_share_of_more


def _read(words: Sequence[Word], place: int) -> tuple[list[Item], int]:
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


def _values(items: Sequence[Item]) -> set[Fraction]:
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

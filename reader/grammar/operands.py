"""Operations that are named, and take a list: "the sum of a number and 15", "the median of 7, 3 and 5"."""

from __future__ import annotations

from typing import Any

from wordstep.frames.literal import UNKNOWNS, Line, Term
from wordstep.frames.syntax import Word
from wordstep.reader.grammar.fixed_phrases import fuse
from wordstep.reader.grammar.formulas import ends_open, is_percentage, made
from wordstep.reader.grammar.operations import PLACE_VALUES, Operands
from wordstep.reader.rules import Family

RULES = Family()

MAX_OPERANDS = 100


@RULES.rule("Commas -> Formula")
def first_operand(term: Term) -> Operands:
    return (term,)


@RULES.rule("Commas -> Commas , Formula")
def next_operand(operands: Operands, _comma: Word, term: Term) -> Operands | None:
    return (*operands, term) if len(operands) < MAX_OPERANDS and not ends_open(operands[-1]) else None


@RULES.rule("Operands -> Commas ,? and Formula", good=["3 and 4", "7, 3, and 5"])
def last_operand(operands: Operands, _comma: Word | None, _and: Word, term: Term) -> Operands:
    return (*operands, term)


@RULES.rule("Operands -> Commas", good=["7, 3, 5"], bad=["7"])
def operands_with_no_and(operands: Operands) -> Operands | None:
    return operands if len(operands) > 1 else None


@RULES.rule("Operands -> Those", good=["three consecutive integers"])
def all_of_them(them: Term) -> Operands:
    return (them,)


@RULES.rule("StatisticName -> arithmetic? STATISTIC")
def statistic_name(_kind: Word | None, word: Word) -> Word:
    return fuse(_kind, word, sense=word.sense)


@RULES.rule("StatisticName -> greatest|highest|largest common factor|divisor", good=["greatest common factor"])
@RULES.rule("StatisticName -> least|lowest|smallest common multiple", good=["least common multiple"])
def common_name(*words: Word) -> Word:
    return fuse(*words, sense="lcm" if words[-1].norm == "multiple" else "gcd")


@RULES.rule(
    "Formula -> the largest|greatest number that divides both|evenly? Operands",
    good=["the largest number that divides 6 and 9"],
)
def greatest_divisor(article: Word, *pieces: Any) -> Term:
    return made("gcd", "named", pieces[-1], article)


@RULES.rule(
    "Formula -> the smallest|least positive? number that? is? Stands both? Operands",
    good=["the smallest number divisible by both 8 and 12"],
    bad=["the smallest number greater than 8 and 12"],
)
def least_multiple(article: Word, *pieces: Any) -> Term | None:
    return made("lcm", "named", pieces[-1], article) if pieces[-3].sense == "multiple" else None


@RULES.rule("Formula -> halfway|midway between Formula and Formula", good=["halfway between 14 and 30"])
def halfway(word: Word, _between: Word, low: Term, _and: Word, high: Term) -> Term:
    return made("mean", "named", (low, high), word)


@RULES.rule(
    "Formula -> the distance between Constant and Constant OnALine",
    good=["the distance between -6 and 1 on a number line"],
)
def distance(article: Word, _noun: Word, _between: Word, one: Term, _and: Word, other: Term, line: Word) -> Term:
    return made("distance", "named", (one, other), article, line)


RULES.rule("OnALine -> on a|the number line")(fuse)


@RULES.rule("Piece -> Operands", mark=-2, good=["4 hundreds, 0 tens and 7 ones"])
def in_places(operands: Operands) -> tuple[Line, ...] | None:
    places = [
        each.operands[1].value or 0 for each in operands if each.operands[1:] and each.operands[1].name in PLACE_VALUES
    ]
    if len(places) < len(operands) or len(set(places)) < len(places):
        return None
    number = made("add", "named", operands)
    return (Line("bare", number.span, (number,)),)


@RULES.rule("StatisticName -> StatisticName ( STATISTIC )", good=["mean (average)"], bad=["mean (median)"])
def glossed_name(name: Word, _open: Word, gloss: Word, close: Word) -> Word | None:
    return fuse(name, close, sense=name.sense) if gloss.sense == name.sense else None


def _carries_on_to_its_like(operands: Operands) -> bool:
    """In "the sum of 3 and 4 times the sum of 5 and 6", the second sum is no part of the first."""
    last = operands[-1]
    return last.name == "words" and len(last.operands) == 2 and len(last.operands[1].operands) > 1 and ends_open(last)


@RULES.rule(
    "Multiplicand -> the? OUTCOME|StatisticName|SIZE of|between|: Operands",
    good=["the sum of a number and 15", "the median of 7, 3 and 5", "the larger of 3 and 4"],
    bad=["the difference of 3, 4 and 5", "the sum of 10% and 5"],
)
def named(article: Word | None, name: Word, link: Word, operands: Operands) -> Term | None:
    op, is_all = name.sense, operands[0].op == "them"
    if op in ("subtract", "divide") and len(operands) != 2 and not (is_all and op == "subtract"):
        return None
    if _carries_on_to_its_like(operands) or (link.norm == "between" and op != "subtract"):
        return None
    if op not in ("multiply", "divide", "largest", "smallest") and any(map(is_percentage, operands)):
        return None
    is_closed = not any(operand.has(*UNKNOWNS) for operand in operands)
    if op == "subtract":
        op = "distance" if is_all or (link.norm == "between" and is_closed) else "difference"
    return made(op, "named", operands, article, name)


@RULES.rule("Multiplicand -> gcd|gcf|hcf|lcm ( Commas )", good=["gcd(12, 18)"])
def applied(name: Word, _open: Word, operands: Operands, close: Word) -> Term | None:
    return made("lcm" if name.norm == "lcm" else "gcd", "sign", operands, name, close) if len(operands) > 1 else None


@RULES.rule("Multiplicand -> the? quotient|ratio of Formula to|by Formula", good=["the ratio of 12 to 18"])
def named_quotient(article: Word | None, name: Word, _of: Word, left: Term, _to: Word, right: Term) -> Term:
    return made("ratio" if name.norm == "ratio" else "divide", "named", (left, right), article, name)


@RULES.rule("Multiplicand -> their|whose OUTCOME|StatisticName", good=["their sum", "whose difference"])
def their_outcome(their: Word, name: Word) -> Term | None:
    op = "distance" if name.sense == "subtract" else name.sense
    return None if op == "divide" else made(op, "words", (Term("them", their.span),), name)


@RULES.rule("Formula -> the? remainder when|of|if Product is? divided by Product", good=["remainder of 9 divided by 2"])
def remainder(
    article: Word | None, name: Word, _when: Word, left: Term, _is: Word | None, _word: Word, _by: Word, right: Term
) -> Term:
    return made("remainder", "named", (left, right), article, name)


@RULES.rule(
    "Formula -> the? percent|percentage of? increase|decrease|change from Multiplicand to Multiplicand",
    good=["the percent increase from 20 to 25"],
)
def percent_change(
    article: Word | None, percent: Word, _of: Word | None, way: Word, _from: Word, old: Term, _to: Word, new: Term
) -> Term | None:
    if is_percentage(old) or is_percentage(new):
        return None
    return made("fall" if way.norm == "decrease" else "rise", "named", (old, new), article, percent)

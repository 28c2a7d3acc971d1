"""Whether an answer matches a gold."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from wordstep.evals.case import Attempt, Case

Verdict = Literal["right", "wrong", "refused"]

_OTHER_MONEY = {"dollars": Fraction(100), "cents": Fraction(1, 100)}
_MONEY_NAMED = re.compile(r"\b(cent|dollar)s\b")
FLOAT_NOISE = Fraction(1, 10**9)
FLOAT32_NOISE = Fraction(1, 2**22)  # of the value
_WORD = re.compile(r"[^\W\d_]+|[\d.]*\d|[-<=>/]")
# Fraction("1e999999999") would work for hours; no stored float has an exponent of four digits.
_HUGE_EXPONENT = re.compile(r"[eE][-+]?[\d_]{4}")


def exact(numeral: str) -> Fraction | None:
    """The value of "12", "2.5", "13/3" or "1e-05"; None for anything else."""
    if _HUGE_EXPONENT.search(numeral):
        return None
    try:
        return Fraction(numeral)
    except (ValueError, ZeroDivisionError):
        return None


def is_stored_form(numeral: str, gap: Fraction, true: Fraction) -> bool:
    """Whether a numeral that is `gap` off the true value is that value as a float holds it."""
    decimals = numeral.partition(".")[2]
    may_be_float32 = len(decimals) >= 3 and len(numeral.replace(".", "").lstrip("-0")) >= 7
    return gap <= (FLOAT32_NOISE * abs(true) if may_be_float32 else FLOAT_NOISE * min(Fraction(1), abs(true)))


def same_words(one: str, other: str) -> bool:
    """Whether two answers that are not numbers are equal but for case, articles and punctuation."""

    def plain(text: str) -> list[str]:
        found = _WORD.findall(text.casefold().replace(".m", "m"))
        return [word.lstrip("0") or "0" for word in (found[1:] if found[1:] and found[0] == "the" else found)]

    return plain(one) == plain(other)


def matches(answer: str, gold: str) -> bool:
    """Equal, allowing for a gold that was stored as a float or rounded to two or more places."""
    got, wanted = exact(answer), exact(gold)
    if got is None or wanted is None:
        return same_words(answer, gold)
    places = -int(Decimal(gold).as_tuple().exponent) if "/" not in gold else 0
    rounding = Fraction(1, 2 * 10**places) if places >= 2 else 0
    return abs(got - wanted) <= max(rounding, FLOAT_NOISE) or is_stored_form(gold, abs(got - wanted), got)


def verdict_on(case: Case, attempt: Attempt) -> Verdict:
    if attempt.answer is None:
        return "refused"
    if case.gold is None:
        return "wrong"
    forms = _answer_forms(attempt.answer, attempt.unit, case)
    return "right" if any(matches(form, case.gold.removesuffix("%")) for form in forms) else "wrong"


def _answer_forms(answer: str, unit: str | None, case: Case) -> list[str]:
    """The answer; a share in its other form; and money in the other unit, when the question names none."""
    value, is_percentage = exact(answer), (case.gold or "").endswith("%")
    if value is not None and is_percentage != (unit == "percent"):
        return [answer, str(value * 100 if is_percentage else value / 100)]
    factor = _OTHER_MONEY.get(unit or "")
    if factor is None or value is None or _MONEY_NAMED.search(case.text.rpartition(". ")[2]):
        return [answer]
    return [answer, str(value * factor)]

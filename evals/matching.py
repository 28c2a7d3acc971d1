"""Whether an answer matches a gold."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Literal

from wordstep.evals.case import Attempt, Case

Verdict = Literal["right", "wrong", "refused"]

_OTHER_MONEY = {"dollars": Fraction(100), "cents": Fraction(1, 100)}
_MONEY_NAMED = re.compile(r"\b(cent|dollar)s\b")
FLOAT_NOISE = Fraction(1, 10**9)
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


def matches(answer: str, gold: str) -> bool:
    """Equal, allowing for a gold that was stored as a float or rounded to two or more places."""
    got, wanted = exact(answer), exact(gold)
    if got is None or wanted is None:
        return answer.casefold() == gold.casefold()
    places = len(gold.partition(".")[2])
    rounding = Fraction(1, 2 * 10**places) if places >= 2 else 0
    return abs(got - wanted) <= max(rounding, FLOAT_NOISE)


def verdict_on(case: Case, attempt: Attempt) -> Verdict:
    if attempt.answer is None:
        return "refused"
    if case.gold is None:
        return "wrong"
    forms = _answer_forms(attempt.answer, attempt.unit, case.text)
    return "right" if any(matches(form, case.gold) for form in forms) else "wrong"


def _answer_forms(answer: str, unit: str | None, text: str) -> list[str]:
    """The answer; and for money, when the question names no unit, the same sum in the other one."""
    factor, value = _OTHER_MONEY.get(unit or ""), exact(answer)
    if factor is None or value is None or _MONEY_NAMED.search(text.rpartition(". ")[2]):
        return [answer]
    return [answer, str(value * factor)]

"""Reads the written answer back, and checks it against the proved values."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from wordstep.frames.graph import AnswerForm, Compared, Graph, Ratio, TimeOfDay, Which
from wordstep.frames.solution import Solution
from wordstep.lexicon.numbers import format_number
from wordstep.solver.verifier.errors import VerificationError

_CLAIMS = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge, ">": operator.gt,
}  # fmt: skip
_TIME = re.compile(r"([0-9]{1,2}):([0-5][0-9])(?: ([ap])\.m\.)?")
_RATIO = re.compile(r"[0-9]+(?::[0-9]+)+")


def check_answer(graph: Graph, proved: Mapping[int, Fraction], solution: Solution) -> None:
    values = [proved[quantity] for quantity in graph.wanted if quantity in proved]
    if len(values) < len(graph.wanted) or solution.value != (values[0] if graph.form is None else None):
        raise VerificationError("The steps do not lead to the answer.", graph.question)
    if not says(solution.answer, graph.form, values):
        raise VerificationError("The written answer is not the value that was proved.", graph.question)


def says(answer: str, form: AnswerForm | None, values: Sequence[Fraction]) -> bool:
    """Whether `answer` is what these values make in this form."""
    match form:
        case TimeOfDay(dial):
            return _is_time(answer, dial, values[0])
        case Ratio():
            return _is_ratio(answer, values)
        case Which(_, names, extreme):
            ranked = sorted(zip(values, names, strict=True), reverse=extreme == "largest")
            return len(ranked) > 1 and answer == ranked[0][1] and ranked[0][0] != ranked[1][0]
        case Compared(_, None):
            return answer in ("<", "=", ">") and bool(_CLAIMS[answer](*values))
        case Compared(_, str(claim)):
            return answer == ("yes" if _CLAIMS[claim](*values) else "no")
    return answer.split("; ") == [format_number(value) for value in values]


def _is_time(answer: str, dial: str, minutes: Fraction) -> bool:
    if not (time := _TIME.fullmatch(answer)) or bool(time[3]) != (dial == "a.m./p.m."):
        return False
    hour, minute = int(time[1]), int(time[2])
    if dial == "24":
        return 60 * hour + minute == minutes % 1440
    shown = 60 * (hour % 12 + 12 * (time[3] == "p")) + minute
    return 1 <= hour <= 12 and shown == minutes % (720 if dial == "12" else 1440)


def _is_ratio(answer: str, values: Sequence[Fraction]) -> bool:
    terms = [int(term) for term in answer.split(":")] if _RATIO.fullmatch(answer) else []
    if len(terms) != len(values) or math.gcd(*terms) != 1 or sum(values) <= 0:
        return False
    return all(term * sum(values) == value * sum(terms) for term, value in zip(terms, values, strict=True))

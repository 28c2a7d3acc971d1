"""Writes the answer that a graph's values make, in the form that its question asks for."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Compared, Graph, Ratio, Several, TimeOfDay, Which
from wordstep.frames.refusal import refuse
from wordstep.lexicon.clock import write_clock
from wordstep.lexicon.numbers import format_number

_SIGNS_THAT_FIT = {"<": "<", "<=": "<=", "=": "=", "!=": "<>", ">=": ">=", ">": ">"}


def write_answer(graph: Graph, values: Sequence[Fraction]) -> str:
    """`values` are those of `graph.wanted`."""
    match graph.form:
        case TimeOfDay(dial):
            return _time(graph, values[0], dial)
        case Ratio():
            return _ratio(graph, values)
        case Which(_, names, extreme):
            return _name(graph, names, values, max(values) if extreme == "largest" else min(values))
        case Compared(_, claim):
            sign = "<" if values[0] < values[1] else ">" if values[0] > values[1] else "="
            return sign if claim is None else "yes" if sign in _SIGNS_THAT_FIT[claim] else "no"
        case Several() | None:
            return "; ".join(map(format_number, values))


def _time(graph: Graph, minutes: Fraction, dial: str) -> str:
    if minutes.denominator > 1:
        raise refuse("unsupported", "The time does not fall on a whole minute.", graph.question)
    return write_clock(minutes.numerator, dial)


def _ratio(graph: Graph, values: Sequence[Fraction]) -> str:
    if min(values) < 0 or not any(values):
        raise refuse("unsupported", "These amounts have no ratio in lowest terms.", graph.question)
    unit = Fraction(math.gcd(*(v.numerator for v in values)), math.lcm(*(v.denominator for v in values)))
    return ":".join(format_number(value / unit) for value in values)


def _name(graph: Graph, names: Sequence[str], values: Sequence[Fraction], extreme: Fraction) -> str:
    winners = [name for name, value in zip(names, values, strict=True) if value == extreme]
    if len(winners) > 1:
        message = f"No one name is the answer: {' and '.join(winners)} are equal, at {format_number(extreme)}."
        raise refuse("unsupported", message, graph.question)
    return winners[0]

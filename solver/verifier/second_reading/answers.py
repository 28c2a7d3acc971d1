"""What a derivation ends in."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.terms import Term


class Answer(NamedTuple):
    term: Term  # with `words`, the amount that decided them
    unit: str = ""
    words: str = ""
    signed: bool = False  # whether it may be below zero
    beside: tuple[Term, ...] = ()  # the amount that `term` was set against; or the later answers of several


def measure(term: Term, kind: Kind) -> Answer:
    return Answer(term, kind.noun if kind.dimension else "", signed=kind.dimension == "temperature")

"""Whether a text really asks for what was read. Talk is read loosely, so these hold it to a plain question."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.forms import Criterion, Direction, Exercise, Notation
from wordstep.frames.literal import STATISTICS, UNKNOWNS, Line, Term, terms_in
from wordstep.frames.refusal import refuse
from wordstep.reader.grammar.formulas import is_percentage, unbracketed
from wordstep.reader.literal.talk import CUES, OPERATIONS, Talk, not_followed

_INVERTING = ("is", "are", "was", "do", "does", "did", "will", "would", "should", "must")


class Asking(NamedTuple):
    exercises: Sequence[Exercise]
    lines: Sequence[Line]
    talk: Talk
    directions: Sequence[Direction]
    has_options: bool

    @property
    def wanted(self) -> list[Line]:
        return [line for line in self.lines if line.kind in ("ask", "claim")]

    @property
    def ways(self) -> set[str]:
        return {way for each in self.directions if isinstance(each, Notation) for way in each.ways}


def is_of_them(term: Term) -> bool:
    return term.op in STATISTICS and term.operands[0].op == "them"


def check_asking(asking: Asking, whole: Span) -> None:
    if not _has_a_cue(asking):
        raise refuse("unsupported", 'The reader finds no question here. End with one such as "What is x?"', whole)
    for exercise in asking.exercises:
        if exercise.lines and exercise.lines[0].name in _INVERTING and asking.wanted[0].kind != "claim":
            raise not_followed(exercise.lines[0].span)  # It wants yes or no.
    for direction in asking.directions:
        if isinstance(direction, Criterion) and not asking.has_options:
            raise not_followed(direction.span)
    for line in asking.lines:
        if _wants_another_form(line):
            raise not_followed(line.span)
    for before, line in pairwise(asking.wanted):
        if not _is_asked_too(before, line, asking.talk):
            raise not_followed(line.span)
    for line in asking.wanted:
        if line.kind == "ask" and not (_is_worth_asking(line, asking) and _has_one_form(line, asking)):
            raise not_followed(line.span)


def _wants_another_form(line: Line) -> bool:
    """ "4 yd = ?" asks for the same amount, and does not say in what form."""
    ops = {unbracketed(term).op for term in line.terms}
    is_blank_measure = "measure" in ops and not ops.isdisjoint(("blank", "letter"))
    return line.kind == "equation" and (ops == {"blank", "figure"} or is_blank_measure)


def _has_a_cue(asking: Asking) -> bool:
    talk, pieces = asking.talk, [line for exercise in asking.exercises for line in exercise.lines]
    terms = list(terms_in(pieces))
    if asking.directions or talk.senses & (CUES - {"writing"} | OPERATIONS) or {"writing", "values"} <= talk.senses:
        return True
    if any(line.kind in ("claim", "ask") for line in pieces) or any(
        line.name in ("deed", "=") for line in asking.wanted
    ):
        return True
    if any(term.op == "blank" or "what" in term.name for term in terms):
        return True
    has_words = any(norm.isalpha() and norm not in ("and", "if") for norm in talk.norms)
    return not has_words and not any(term.op in ("unknown", "them") for term in terms)


def _is_asked_too(before: Line, line: Line, talk: Talk) -> bool:
    is_listed = all(each.terms[0].op in UNKNOWNS or is_of_them(each.terms[0]) for each in (before, line))
    is_cued = line.kind == "claim" or line.terms[0].op == "convert" or talk.has_cue_within(before.span[1], line.span[0])
    return "deed" not in (before.name, line.name) and (is_listed or is_cued)


def _is_worth_asking(line: Line, asking: Asking) -> bool:
    """Nobody asks for a number that is given, or gives an equation for nothing: "What is the number below 7?"."""
    term, talk = unbracketed(line.terms[0]), asking.talk
    if any(each.kind == "equation" for each in asking.lines) and not term.has(*UNKNOWNS, "them", "earlier"):
        return False
    if term.op not in ("figure", "measure"):
        return True
    is_matched = asking.has_options and not talk.norms.isdisjoint(("equal", "equals", "equivalent"))
    return bool(asking.directions) or is_matched or ("solving" in talk.senses and "/" in term.name)


def _has_one_form(line: Line, asking: Asking) -> bool:
    term, talk = unbracketed(line.terms[0]), asking.talk
    if is_percentage(term):  # Half of 50% is 25 as a percentage, and 0.25 as a number.
        return asking.has_options or not asking.ways.isdisjoint(("fraction", "decimal", "percent", "mixed"))
    if term.op == "ratio":  # It may be a time, or a division.
        return term.name == "named" or bool(talk.norms & {"ratio", "ratios", "simplify"}) or "simplest" in asking.ways
    return term.name != "than" or "much" not in talk.norms  # "How much is 8 more than 5?" may be 13 or 3.

"""One derivation, from the story to a value."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from wordstep.lexicon.numbers import format_number
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Chooser, Stuck
from wordstep.solver.verifier.second_reading.goals import goal_term, wanted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.relations import enter_lots, relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term, apply, show

_UNUSED_NUMBER = 2
"""Leaving a number out costs more than a small liberty, and less than a great one."""


class Derivation(NamedTuple):
    value: Fraction | None
    unit: str
    arithmetic: str
    words: str = ""


def derive(story: Story, chooser: Chooser) -> tuple[Derivation, int]:
    if story.asked is None:
        raise Stuck
    sheet = Sheet(story, chooser)
    enter_lots(sheet)
    want = wanted(sheet, story.asked)
    relate(sheet)
    term = goal_term(sheet, want)
    settle(sheet, term)
    term = _in_whole_things(sheet, want, term)
    form = sheet.equations.linear(term)
    if form is None or form.slopes or (form.constant < 0 and want.kind.dimension != "temperature"):
        raise Stuck
    used = form.used | sheet.excused | sheet.equations.checked
    cost = _UNUSED_NUMBER * (story.numbers & ~used).bit_count() + 3 * sheet.equations.clashes
    cost += 2 * (term.op == "number") + (form.constant == 0)
    arithmetic = "; ".join([*sheet.equations.working(form.grounds), f"{show(term)} = {format_number(form.constant)}"])
    return Derivation(form.constant, want.kind.noun if want.kind.dimension else "", arithmetic), cost


def _in_whole_things(sheet: Sheet, want: Lot, term: Term) -> Term:
    value = sheet.value(term)
    if value is None or value.denominator == 1:
        return term
    words = sheet.story.question_words
    if not words.isdisjoint(("full", "complete", "completely", "whole")):
        return apply("floor", term)
    if want.kind.dimension or any(lot.term.value.denominator > 1 and lot.kind == want.kind for lot in sheet.lots):
        return term
    sheet.charge(1)
    if want.has("need") or not words.isdisjoint(("need", "least", "fewest", "minimum", "all", "take")):
        return apply("ceiling", term)
    return apply("floor", term) if want.has("able") else term

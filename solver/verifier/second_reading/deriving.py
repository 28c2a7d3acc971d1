"""One derivation, from the story to a value."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from wordstep.lexicon.numbers import format_number
from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Chooser, Stuck
from wordstep.solver.verifier.second_reading.doubts import (
    adds_a_part_to_its_whole,
    comes_out_in_bits,
    has_unread_words,
    ignores_the_question,
    is_doubtful,
    is_too_free,
    leaves_out_a_fellow,
)
from wordstep.solver.verifier.second_reading.focus import passed_over
from wordstep.solver.verifier.second_reading.goals import goal_term
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.relations import enter_lots, relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term, apply, show, total
from wordstep.solver.verifier.second_reading.topics import TOPICS
from wordstep.solver.verifier.second_reading.wanting import listed_kinds, wanted
from wordstep.solver.verifier.second_reading.words import listed

_UNUSED_NUMBER = 2
"""Leaving a number out costs more than a small liberty, and less than a great one."""


class Derivation(NamedTuple):
    value: Fraction | None
    unit: str
    arithmetic: str
    words: str = ""
    weighed: tuple[Fraction | None, ...] = ()
    is_unit_asked: bool = False


def derive(story: Story, chooser: Chooser) -> tuple[Derivation, int, int]:
    """The result, the cost of the numbers that it leaves unexplained, and how many it sets aside."""
    sheet = Sheet(story, chooser)
    enter_lots(sheet)
    by_topic = _by_topic(sheet, chooser)
    answer = by_topic or _answer(sheet)
    form = sheet.equations.linear(answer.term)
    if form is None or form.slopes or (form.constant < 0 and not answer.signed):
        raise Stuck
    used = form.used | sheet.equations.checked
    for other in filter(None, map(sheet.equations.linear, answer.beside)):
        used |= other.used
    explained = used | sheet.excused
    for pair in sheet.partners:
        explained |= pair if pair & explained else 0
    if not by_topic and (
        is_doubtful(story, form, story.numbers & ~explained) or comes_out_in_bits(sheet, answer, form)
    ):
        raise Stuck
    if not by_topic and is_too_free(
        story,
        form,
        story.numbers & ~used,
        story.numbers & ~explained,
        chooser.strain - (sheet.declined if form.used.bit_count() < 4 else 0),
    ):
        raise Stuck
    if sheet.equations.clashes or (by_topic and _leaves_too_much(story, story.numbers & ~explained)):
        raise Stuck
    cost = _UNUSED_NUMBER * (story.numbers & ~explained).bit_count()
    implied = sum({lot.term.used for lot in story.lots if lot.value and lot.has("implied")})
    cost += (
        2 * ((form.used & ~implied).bit_count() < 2)
        + (form.constant == 0)
        + (0 if answer.signed else _absurdity(sheet))
    )
    working = [*sheet.equations.working(form.grounds), f"{show(answer.term)} = {format_number(form.constant)}"]
    weighed = (form.constant, *map(sheet.value, answer.beside)) if answer.beside else ()
    is_unit_asked = [kind.noun for kind in story.script.units_asked()] == [answer.unit]
    value = None if answer.words else form.constant
    found = Derivation(value, answer.unit, "; ".join(working), answer.words, weighed, is_unit_asked)
    return found, cost, (story.numbers & ~used).bit_count()


def _absurdity(sheet: Sheet) -> int:
    """The cost of amounts that come out below zero, or as a fraction of a thing."""
    worked = [(lot, value) for lot in sheet.lots if lot.relation and (value := sheet.value(lot.term)) is not None]
    is_broken = any(value.denominator > 1 and not lot.kind.dimension for lot, value in worked)
    return 3 * any(value < 0 for _, value in worked) + is_broken


def _by_topic(sheet: Sheet, chooser: Chooser) -> Answer | None:
    """A topic that left a sheet untouched is not asked about the same sheet in a later run."""

    def state() -> object:
        return list(sheet.lots), chooser.taken, chooser.strain, sheet.excused, sheet.equations.bound, sheet.is_related

    before = state()
    for index, topic in enumerate(TOPICS):
        idle = sheet.story.idle_topics.setdefault(chooser.taken, set())
        if index in idle:
            continue
        if answer := topic(sheet):
            return answer
        if before == (before := state()):
            idle.add(index)
    return None


def _answer(sheet: Sheet) -> Answer:
    asked = sheet.story.asked
    if asked is None or has_unread_words(sheet.story):
        raise Stuck
    _narrow_to_the_question(sheet)
    want = wanted(sheet, asked)
    relate(sheet)
    term = total(goal_term(sheet, each) for each in listed_kinds(asked, want))
    settle(sheet, term)
    if (
        ignores_the_question(sheet, want, term)
        or adds_a_part_to_its_whole(sheet, term)
        or leaves_out_a_fellow(sheet, want, term)
    ):
        raise Stuck
    answer = measure(_in_whole_things(sheet, want, term), want.kind)
    is_signed = any(lot.term.value < 0 or lot.term.op == "minus" for lot in sheet.lots)
    return answer._replace(signed=answer.signed or is_signed or bool(want.heads & listed("signed")))


def _in_whole_things(sheet: Sheet, want: Lot, term: Term) -> Term:
    value = sheet.value(term)
    if value is None or value.denominator == 1:
        return term
    words = sheet.story.question_words
    if not (words - {want.verb}).isdisjoint(("full", "complete", "completely", "whole")):
        return apply("floor", term)
    if want.kind.dimension or any(
        lot.term.value.denominator > 1 and lot.kind[:2] == want.kind[:2] for lot in sheet.lots
    ):
        return term
    sheet.charge(1 if sheet.story.numbers.bit_count() < 4 else 3)
    if value < 1:
        return term
    if want.per:
        return apply("floor", term) if "left" in sheet.story.words else term
    if want.has("need") or not words.isdisjoint(("need", "least", "fewest", "smallest", "minimum", "all", "take")):
        return apply("ceiling", term)
    return (
        apply("floor", term)
        if want.has("able") or not words.isdisjoint(("greatest", "largest", "most", "maximum"))
        else term
    )


def _narrow_to_the_question(sheet: Sheet) -> None:
    story = sheet.story
    if story.passed_over is None:
        story.passed_over = frozenset(lot.id for lot in passed_over(story))
    if story.passed_over and not sheet.allow("every row", 1):
        sheet.lots = sheet.keep(sheet.lots, [lot for lot in sheet.lots if lot.id not in story.passed_over])


def _leaves_too_much(story: Story, unexplained: int) -> bool:
    """A topic may pass over one count of things that are only there: "a room of two rectangles"."""
    idle = [lot for lot in story.lots if lot.value and lot.is_state and not (lot.kind.dimension or lot.per)]
    return bool(unexplained) and all(lot.term.used != unexplained for lot in idle)

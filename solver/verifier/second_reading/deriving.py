"""One derivation, from the story to a value."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from wordstep.lexicon.numbers import format_number
from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Chooser, Stuck
from wordstep.solver.verifier.second_reading.doubts import (
    comes_out_in_bits,
    has_an_absurd_count,
    is_doubtful,
    is_too_free,
    misses_the_question,
    spares_too_much,
    spares_too_much_for_a_topic,
)
from wordstep.solver.verifier.second_reading.entering import enter_lots
from wordstep.solver.verifier.second_reading.equations import Linear
from wordstep.solver.verifier.second_reading.focus import passed_over
from wordstep.solver.verifier.second_reading.gaps import passes_over_a_gap
from wordstep.solver.verifier.second_reading.goals import goal_term
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.overlaps import adds_what_does_not_add
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.strangers import asks_of_a_stranger
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, show, total
from wordstep.solver.verifier.second_reading.ties import joins_what_is_apart
from wordstep.solver.verifier.second_reading.topics import TOPICS
from wordstep.solver.verifier.second_reading.unread import has_unread_words
from wordstep.solver.verifier.second_reading.wanting import listed_kinds, wanted
from wordstep.solver.verifier.second_reading.words import batch_size, listed
from wordstep.solver.verifier.second_reading.working import Working

_UNUSED_NUMBER = 2
"""Leaving a number out costs more than a small liberty, and less than a great one."""


class Derivation(NamedTuple):
    value: Fraction | None
    unit: str
    arithmetic: str
    words: str = ""
    weighed: tuple[Fraction | None, ...] = ()
    is_unit_asked: bool = False


_WITHHELD = Derivation(None, "", "")
"""It keeps its rank, so that a worse derivation does not win for want of it."""


def derive(story: Story, chooser: Chooser) -> tuple[Derivation, int, int]:
    """The result, the cost of the numbers that it leaves unexplained, and how many it sets aside."""
    sheet = Sheet(story, chooser)
    enter_lots(sheet)
    by_topic = _by_topic(sheet, chooser)
    if by_topic and story.asked and story.asked.scene.batch > 1:
        raise Stuck  # no topic counts in dozens
    answer = by_topic or _answer(sheet)
    form = sheet.equations.linear(answer.term)
    if form is None or form.slopes or (form.constant < 0 and not answer.signed) or sheet.equations.clashes:
        raise Stuck
    unused, unexplained = _spare_numbers(sheet, answer, form)
    if (
        spares_too_much_for_a_topic(story, unexplained)
        if by_topic
        else _is_ungrounded(sheet, answer, form, chooser.strain)
    ):
        raise Stuck
    implied = sum({lot.term.used for lot in story.lots if lot.value and lot.has("implied")})
    is_only_repeated = (form.used & ~implied).bit_count() < 2
    cost = _UNUSED_NUMBER * (unexplained.bit_count() + is_only_repeated) + (form.constant == 0)
    cost += 0 if answer.signed else _absurdity(sheet)
    is_withheld = not by_topic and _is_belied_by_the_words(story, answer, form)
    return _WITHHELD if is_withheld else _written(sheet, answer, form), cost, unused.bit_count()


def _is_belied_by_the_words(story: Story, answer: Answer, form: Linear) -> bool:
    if story.asked is None:
        return False
    used = sorted((lot for lot in story.lots if lot.value and lot.term.used & form.used), key=lambda lot: lot.order)
    working = Working(story, story.asked, answer.term, used, bool(form.grounds))
    checks = asks_of_a_stranger, passes_over_a_gap, joins_what_is_apart, adds_what_does_not_add
    return bool(used) and any(check(working) for check in checks)


def _spare_numbers(sheet: Sheet, answer: Answer, form: Linear) -> tuple[int, int]:
    """The numbers that the answer does not use, and those of them that nothing explains."""
    used = form.used | sheet.equations.checked
    for other in filter(None, map(sheet.equations.linear, answer.beside)):
        used |= other.used
    explained = used | sheet.excused
    for pair in sheet.partners:
        explained |= pair if pair & explained else 0
    return sheet.story.numbers & ~used, sheet.story.numbers & ~explained


def _is_ungrounded(sheet: Sheet, answer: Answer, form: Linear, strain: int) -> bool:
    story, steps = sheet.story, form.used.bit_count() - 1
    unused, unexplained = _spare_numbers(sheet, answer, form)
    if is_doubtful(story, form, unexplained) or has_an_absurd_count(sheet, form.constant):
        return True
    if comes_out_in_bits(sheet, answer, form, strain):
        return True
    strain -= sheet.declined if steps < 3 else 0
    return spares_too_much(story, steps, strain, unused, unexplained) if unused else is_too_free(story, steps, strain)


def _written(sheet: Sheet, answer: Answer, form: Linear) -> Derivation:
    working = [*sheet.equations.working(form.grounds), f"{show(answer.term)} = {format_number(form.constant)}"]
    weighed = (form.constant, *map(sheet.value, answer.beside)) if answer.beside else ()
    is_unit_asked = [kind.noun for kind in sheet.story.script.units_asked()] == [answer.unit]
    value = None if answer.words else form.constant
    return Derivation(value, answer.unit, "; ".join(working), answer.words, weighed, is_unit_asked)


def _absurdity(sheet: Sheet) -> int:
    """The cost of amounts that come out below zero, or as a fraction of a thing."""
    worked = [(lot, value) for lot in sheet.lots if lot.relation and (value := sheet.value(lot.term)) is not None]
    is_broken = any(value.denominator > 1 and not lot.kind.dimension for lot, value in worked)
    return 3 * any(value < 0 for _, value in worked) + is_broken


def _by_topic(sheet: Sheet, chooser: Chooser) -> Answer | None:
    """A topic that left a sheet untouched is not asked about the same sheet in a later run."""

    def state() -> object:
        return list(sheet.lots), chooser.taken, chooser.strain, sheet.excused, sheet.equations.bound, sheet.is_related

    before, idle = state(), sheet.story.idle_topics[chooser.taken]
    for index, topic in enumerate(TOPICS):
        if index in idle:
            continue
        if answer := topic(sheet):
            return answer
        if before == (before := state()):
            idle.add(index)
        else:
            idle = sheet.story.idle_topics[chooser.taken]
    return None


def _answer(sheet: Sheet) -> Answer:
    asked = sheet.story.asked
    if asked is None or has_unread_words(sheet.story, asked.lot):
        raise Stuck
    _narrow_to_the_question(sheet)
    want = wanted(sheet, asked)
    relate(sheet)
    term = total(goal_term(sheet, each) for each in listed_kinds(asked, want))
    settle(sheet, term)
    if misses_the_question(sheet, want, term):
        raise Stuck
    answer = measure(_in_whole_things(sheet, want, _in_batches(term, want, asked.scene.batch)), want.kind)
    is_signed = any(lot.term.value < 0 or lot.term.op == "minus" for lot in sheet.lots)
    return answer._replace(signed=answer.signed or is_signed or bool(want.heads & listed("signed")))


def _in_batches(term: Term, want: Lot, batch: int) -> Term:
    """The story may itself count in them: "3 dozens"."""
    return term if batch == 1 or batch_size(want.kind.noun) == batch else term / number(batch)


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

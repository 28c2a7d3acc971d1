"""A row of amounts that goes on by the same step, the same factor, or a step that grows evenly."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise

from wordstep.lexicon.numbers import read_number, read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import factor
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    declines,
    in_question,
    reply,
    set_aside,
    terms_of,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, known, ordered
from wordstep.solver.verifier.second_reading.topics.divisors import periods_of

_MAX_STEPS = 100


def _position(words: Iterable[str]) -> tuple[int, int] | None:
    """A place in a row, and the length of the row if it goes round."""
    for word in sorted(words, key=lambda each: " " not in each):
        if (ordinal := read_ordinal(word)) is not None:
            return ordinal, 0
        if " " in word and (label := read_number(word.split()[-1:])):
            return int(label), 0  # "week five"
        for names in (ordered("months"), ordered("days")):
            if word in names:
                return names.index(word), len(names)
    return None


def _next(sheet: Sheet, terms: list[Term]) -> Term:
    values = [value_of(sheet, term) for term in terms]
    steps = [after - before for before, after in pairwise(values)]
    first, before, last = terms[-3:]
    if len(set(steps)) == 1:
        return last + (terms[1] - terms[0])
    if all(values) and len({after / before for before, after in pairwise(values)}) == 1:
        return last * (terms[1] / terms[0])
    if len(values) > 3 and len({after - before for before, after in pairwise(steps)}) == 1:
        return total([last, last - before, last - before, first - before])
    raise Stuck


def _steps_ahead(script: Script, row: list[Figure]) -> int:
    target = _position(script.asked)
    if target is None:
        if script.asks({"next"}):
            return 1
        raise Stuck
    last = None if row[-1].is_listed else _position(row[-1].near)
    ahead = target[0] - (last[0] if last else len(row))
    return ahead % target[1] if target[1] else ahead


def series(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not script.has({"pattern", "sequence"}):
        return _by_rule(sheet) if script.has(cue("stepwise")) else None
    numbers = [each for each in script.numbers if each.is_listed or not script.is_in_question(each)]
    row = [each for each in numbers if each.kind[:2] == numbers[-1].kind[:2] or not each.kind.noun]
    row = row if len(row) > 2 else [each for each in numbers if each.key == "object"]
    if len(row) < 3:
        return _by_rule(sheet)
    if declines(sheet, "series"):
        return None
    steps = _steps_ahead(script, row)
    if not 0 < steps <= _MAX_STEPS or script.asks(cue("in_all")):
        raise Stuck
    terms = [each.term for each in row]
    set_aside(sheet, row)
    for _ in range(steps):
        following = _next(sheet, terms)
        terms = [*terms[-3:], following if steps == 1 else number(value_of(sheet, following), following.used)]
    return reply(sheet, terms[-1], row[-1].kind, signed=True)


def _by_rule(sheet: Sheet) -> Answer | None:
    """ "Each row has 3 more than the one before"; "it doubles every hour"."""
    script = sheet.story.script
    rules = [each for each in script.passages if each.words & {"each", "every"} and each is not script.question]
    ratio = next((known("growth")[each.verb] for each in rules if each.verb in known("growth")), None)
    steps = [one for each in rules for one in each.figures if one.is_factor or each.words & cue("stepping")]
    starts = without(script.figures, steps, periods_of(script), in_question(script, script.figures))
    count = _steps_taken(script)
    if count is None or len(starts) != 1 or len(steps) != (ratio is None):
        return None
    row, used = [starts[0].term], total(terms_of(script.figures)).used
    for _ in range(count):
        row.append(number(value_of(sheet, _stepped(row[-1], ratio, steps)), used))
    return reply(sheet, total(row) if script.asks(cue("in_all")) else row[-1], starts[0].kind)


def _stepped(last: Term, ratio: int | None, steps: list[Figure]) -> Term:
    if ratio or steps[0].is_factor:
        return last * (number(ratio) if ratio else steps[0].term)
    return last - steps[0].term if steps[0].passage.words & {"fewer", "less", "decrease"} else last + steps[0].term


def _steps_taken(script: Script) -> int | None:
    spans, place = in_question(script, script.figures), _position(script.asked)
    count = Fraction(0)
    if place and not place[1] and not spans:
        count = Fraction(place[0] - 1)
    elif len(spans) == 1 and script.has(known("growth")):
        count = _periods_in(script, spans[0])
    elif len(spans) == 1 and script.asks(cue("in_all")) and script.has({"first"}):
        count = spans[0].value - 1
    return int(count) if count.denominator == 1 and 0 < count <= _MAX_STEPS else None


def _periods_in(script: Script, span: Figure) -> Fraction:
    period = next(iter(periods_of(script)), None)
    if period:
        return span.value * (factor(span.kind, period.kind) or 0) / period.value
    return span.value if span.kind.noun in script.between(0, span.at) and span.key in ("after", "in") else Fraction(0)

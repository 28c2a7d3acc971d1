"""A row of amounts that goes on by the same step, the same factor, or a step that grows evenly."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise

from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, number, total
from wordstep.solver.verifier.second_reading.wanting import wanted
from wordstep.solver.verifier.second_reading.words import ordered

_MAX_STEPS = 60


def _position(lot: Lot) -> int | None:
    for word in sorted(lot.labels.words):
        if (ordinal := read_ordinal(word)) is not None:
            return int(ordinal)
        for names in (ordered("months"), ordered("days")):
            if word in names:
                return names.index(word)
    return None


def _next(sheet: Sheet, terms: list[Term]) -> Term:
    values = [sheet.value(term) or Fraction(0) for term in terms]
    steps = [after - before for before, after in pairwise(values)]
    first, before, last = terms[-3:]
    if len(set(steps)) == 1:
        return last + (terms[1] - terms[0])
    if all(values) and len({after / before for before, after in pairwise(values)}) == 1:
        return last * (terms[1] / terms[0])
    if len(values) > 3 and len({after - before for before, after in pairwise(steps)}) == 1:
        return total([last, last - before, last - before, first - before])
    raise Stuck


def series(sheet: Sheet) -> Answer | None:
    asked = sheet.story.asked
    if asked is None or sheet.story.words.isdisjoint(("pattern", "sequence")):
        return None
    want = wanted(sheet, asked)
    lots = [lot for lot in sheet.told(want.kind) if not lot.relation] or [lot for lot in sheet.lots if lot.term.used]
    if len(lots) < 3:
        return None
    last, target = _position(lots[-1]), _position(want)
    steps = 1 if last is None or target is None else target - last if target > last else (target - last) % 12
    if "next" not in sheet.story.question_words and (target is None or not 0 < steps <= _MAX_STEPS):
        raise Stuck
    sheet.excuse(lots)
    terms = [lot.term for lot in lots]
    for _ in range(steps):
        following = _next(sheet, terms)
        terms.append(following if steps == 1 else number(sheet.value(following) or 0, following.used))
    return measure(terms[-1], want.kind)

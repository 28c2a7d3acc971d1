"""Two movers that meet, part or chase, and one that a current helps or hinders."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.words import listed


def _is_speed(lot: Lot) -> bool:
    return lot.kind.dimension == "length" and any(per.kind.dimension == "time" for per in lot.per)


def _plain(sheet: Sheet, kind: Kind) -> list[Term]:
    lots = (lot for lot in sheet.lots if lot.kind.dimension == kind.dimension and not lot.is_rate)
    return [converted(lot.term, lot.kind, kind) for lot in lots if not lot.has("vague") and lot.term is not ONE]


def motion(sheet: Sheet) -> Answer | None:
    story = sheet.story
    is_closing = not story.words.isdisjoint(listed("closing"))
    is_chase = not story.words.isdisjoint(listed("chasing"))
    if story.asked is None or not (is_closing or is_chase) or not any(map(_is_speed, sheet.lots)):
        return None
    relate(sheet)
    rates = list(filter(_is_speed, sheet.lots))
    length, time = rates[0].kind, next(per.kind for per in rates[0].per if per.kind.dimension == "time")
    speeds, want = [lot.term for lot in rates], story.asked.lot
    is_speed_asked = want.kind.dimension == "speed" or want.is_rate
    if is_speed_asked and len(speeds) == 1:
        speeds.append(sheet.equations.unknown())
    if len(speeds) != 2:
        return None
    is_opposed = is_closing and not is_chase and not {"same", "direction"} <= story.words
    rate = total(speeds) if is_opposed else apply("abs", speeds[1] - speeds[0])
    gaps, spans = _plain(sheet, length), _plain(sheet, time)
    for lot in sheet.lots:
        sheet.excuse([lot] if not lot.kind.dimension else [])
    if is_speed_asked:
        sheet.equations.equate(rate * total(spans), total(gaps))
        return measure(min(speeds, key=lambda term: not term.unknowns), length)
    return _time_or_distance(sheet, want, (length, time), (rate, speeds), (gaps, spans))


def _time_or_distance(
    sheet: Sheet,
    want: Lot,
    units: tuple[Kind, Kind],
    rates: tuple[Term, list[Term]],
    told: tuple[list[Term], list[Term]],
) -> Answer:
    (length, time), (rate, speeds), (gaps, spans) = units, rates, told
    is_time_asked = want.kind.dimension == "time" or "long" in sheet.story.question_words
    is_head_start = bool(spans) and not gaps and not sheet.story.words.isdisjoint(("catch", "overtake"))
    if not gaps and not spans:
        raise Stuck
    span = (apply("min", *speeds) * total(spans) if is_head_start else total(gaps)) / rate
    if is_time_asked:
        unit = want.kind if want.kind.noun else time
        return measure(converted(span, time, unit), unit)
    if is_head_start:
        return measure(apply("max", *speeds) * span, length)
    if gaps:
        raise Stuck
    return measure(rate * total(spans), length)

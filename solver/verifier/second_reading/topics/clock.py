"""Times of day, as minutes after midnight, and the time between them."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.words import listed

MINUTES = Kind("minute", "time")
_HALF_DAY = 720


class _Time(NamedTuple):
    minutes: Fraction
    is_placed: bool  # whether the text says which half of the day it is in
    scene: Scene
    key: str


def _read(phrase: Phrase) -> tuple[Fraction, bool] | None:
    words = [part for word in (*phrase.modifiers, phrase.head) if word for part in word.norm.replace(".", "").split()]
    if words in (["noon"], ["midnight"]):
        return Fraction(_HALF_DAY * (words == ["noon"])), True
    hours, colon, minutes = words[0].partition(":") if words else ("", "", "")
    half = next((word for word in words if word in ("am", "pm")), "")
    if not hours.isdecimal() or not (minutes.isdecimal() or (not colon and (half or "o'clock" in words))):
        return None
    value = int(hours) * 60 + int(minutes or 0)
    return Fraction(value % _HALF_DAY + _HALF_DAY * (half == "pm") if half else value), bool(half) or int(hours) > 12


def _times(sheet: Sheet) -> list[_Time]:
    return [
        _Time(*found, scene, slot.key)
        for scene in sheet.story.scenes
        for slot in scene.slots
        if slot.phrase.head and "time" in slot.phrase.head.traits and (found := _read(slot.phrase))
    ]


def clock(sheet: Sheet) -> Answer | None:
    times, asked = _times(sheet), sheet.story.asked
    if not times or asked is None:
        return None
    phrase = asked.mention.phrase
    if head_of(phrase) == "time" and not (phrase.amount and phrase.amount.cues) and len(times) == 1:
        return _time_of_day(sheet, times[0])
    if len(times) % 2 == 0 and not any(lot.kind.dimension == "temperature" for lot in sheet.lots):
        for start, end in zip(times[::2], times[1::2], strict=True):
            _enter_span(sheet, *((end, start) if _is_end(start) and not _is_end(end) else (start, end)), asked.lot)
    return None


def _is_end(time: _Time) -> bool:
    return time.key in ("by", "until", "to", "till") or time.scene.verb in listed("ending")


def _time_of_day(sheet: Sheet, told: _Time) -> Answer:
    relate(sheet)
    spans = [lot for lot in lots_of(sheet, MINUTES) if not lot.has("asked")] or _travel_time(sheet)
    words = sheet.story.question_words
    is_back = not words.isdisjoint(listed("starting")) or (_is_end(told) and words.isdisjoint(listed("ending")))
    is_back = is_back and not (
        told.scene.verb in ("start", "begin", "arrive")
        and "leave" in words
        and told.key == "at"
        and "should" not in words
        and sheet.story.asked is not None
        and not sheet.story.asked.lot.has("need")
    )
    signed = (-lot.term if is_back or not lot.cues.isdisjoint(("early", "ago")) else lot.term for lot in spans)
    moment = total([number(told.minutes), *signed])
    value = sheet.value(moment)
    if value is None:
        raise Stuck
    if not 0 <= value < 2 * _HALF_DAY:
        moment = apply("remainder", moment, number(2 * _HALF_DAY))
    return Answer(moment, "clock")


def _travel_time(sheet: Sheet) -> list[Lot]:
    rates = [lot for lot in sheet.lots if len(lot.per) == 1 and lot.per[0].kind.dimension == "time"]
    if len(rates) != 1:
        raise Stuck
    rate, per = rates[0], rates[0].per[0]
    done = total(lot.term for lot in lots_of(sheet, rate.kind, chain=(rate.id,)))
    return [replace(rate, value=converted(done / rate.term * per.size, per.kind, MINUTES))]


def _enter_span(sheet: Sheet, start: _Time, end: _Time, want: Lot) -> None:
    span: Term = number(end.minutes) - number(start.minutes)
    if end.minutes < start.minutes:
        span += number(2 * _HALF_DAY if start.is_placed and end.is_placed else _HALF_DAY)
    notes = sheet.story.notes
    labels = notes.labels[start.scene].without("when", "from", "to") if start.scene in notes.labels else want.labels
    verb, act = (want.verb, want.act) if want.kind.dimension in ("time", "length") else (start.scene.verb, "")
    marks = frozenset({"total"} if sheet.told(MINUTES) else ())
    sheet.add(Lot(notes.new_id(), 0, 0, MINUTES, span, labels=labels, verb=verb, act=act, marks=marks))

"""Times of day, as minutes after midnight, and the time between them."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from wordstep.frames.syntax import Phrase
from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.lots import Lot, Per
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.script import Passage, Script, forms_of, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asks_duration,
    asks_whether,
    in_unit,
    measuring,
    reply,
    summed,
    terms_of,
    value_of,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.divisors import periods_of

MINUTES = Kind("minute", "time")
_HALF_DAY = 720


class Time(NamedTuple):
    minutes: Fraction
    is_placed: bool  # whether the text says which half of the day it is in
    passage: Passage
    key: str
    at: int


def _read(phrase: Phrase, passage: Passage) -> tuple[Fraction, bool] | None:
    words = [part for word in (*phrase.modifiers, phrase.head) if word for part in word.norm.replace(".", "").split()]
    if words and words[-1] in ("noon", "midday", "midnight"):
        return Fraction(_HALF_DAY * (words[-1] != "midnight")), True
    hours, colon, minutes = words[0].partition(":") if words else ("", "", "")
    half = next((word for word in words if word in ("am", "pm")), "")
    if not hours.isdecimal() or not (minutes.isdecimal() or (not colon and (half or "o'clock" in words))):
        return None
    following = forms_of(spot for spot in passage.spots if 0 <= spot.at - phrase.span[1] < 12)
    half, value = half or role_in(following, roles("half_day")), int(hours) * 60 + int(minutes or 0)
    return Fraction(value % _HALF_DAY + _HALF_DAY * (half == "pm") if half else value), bool(half) or int(hours) > 12


def times_of(script: Script) -> list[Time]:
    times = [
        Time(*found, passage, key, phrase.span[0])
        for passage in script.passages
        for key, phrase in passage.phrases
        if phrase.head and "time" in phrase.head.traits and (found := _read(phrase, passage))
    ]
    return sorted(times, key=lambda time: time.at)


def _stage(time: Time) -> str:
    """start, end, or empty."""
    if time.key in ("by", "until", "to", "till"):
        return "end"
    return role_in(forms_of(spot for spot in reversed(time.passage.spots) if spot.at < time.at), roles("stage"))


def elapsed(start: Time, end: Time) -> Term:
    span = number(end.minutes) - number(start.minutes)
    if start.is_placed and end.is_placed:
        return span + number(2 * _HALF_DAY) if end.minutes <= start.minutes else span
    turns = (end.minutes - start.minutes) // _HALF_DAY
    return span - number(turns * _HALF_DAY) if turns else span


def _asks_time_of_day(script: Script) -> bool:
    return (
        not script.asks({"how"})
        and not asks_whether(script)
        and script.asks({"time", "when"})
        and not script.asks(cue("elapsed"))
    )


def clock(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    times = times_of(script)
    if not times or script.question is None or measuring(script.figures, "temperature"):
        return None
    if _asks_time_of_day(script):
        if len(times) != 1 or script.has({"fast", "slow"}):
            raise Stuck
        return _time_of_day(sheet, times[0])
    if len(times) == 2 and asks_whether(script) and script.asks(cue("punctual")):
        return _punctual(sheet, times)
    if len(times) % 2:
        return None
    pairs = [(times[0], times[1])] if len(times) == 2 else list(zip(times[::2], times[1::2], strict=True))
    spans = [elapsed(*(pair[::-1] if _is_reversed(*pair) else pair)) for pair in pairs]
    is_span_asked = (asks_duration(script) and script.asked_phrase is not None) or script.asks(cue("elapsed"))
    if is_span_asked and (answer := _duration(sheet, spans)):
        return answer
    for (start, _), span in zip(pairs, spans, strict=True):
        _enter_span(sheet, start, span)
    return None


def _punctual(sheet: Sheet, times: list[Time]) -> Answer:
    """Whether the time between setting out and the deadline is enough."""
    script = sheet.story.script
    start, end = sorted(times, key=lambda time: time.minutes)
    spare, needed = elapsed(start, end), summed(measuring(script.figures, "time"), MINUTES)
    is_in_time = value_of(sheet, spare - needed) >= 0
    return Answer(needed, words="yes" if is_in_time != script.asks({"late"}) else "no", beside=(spare,))


def _is_reversed(first: Time, second: Time) -> bool:
    """ "It ended at 5 and began at 3"; "It starts at 4. It is now 3:20"."""
    if "now" in second.passage.words and second.passage.clause.form != "past":
        return first.passage.clause.form != "past"
    is_late_start = second.passage.verb in ("start", "begin") and first.passage.verb in ("end", "finish")
    return is_late_start and first.key != "from"


def _duration(sheet: Sheet, spans: list[Term]) -> Answer | None:
    """The time between, less any breaks, or for each of several days."""
    script = sheet.story.script
    told = measuring(script.figures, "time")
    if len(told) < len(script.figures):
        return None
    days = [each for each in told if each.kind.noun == "day"]
    breaks = [each for each in told if each not in days]
    is_compared = len(spans) == 2 and script.asks(cue("gap"))
    span = apply("abs", spans[0] - spans[1]) if is_compared else total(spans)
    if breaks:
        span = apply("abs", span - summed(breaks, MINUTES))
    for each in days:
        span *= each.term
    return reply(sheet, span, MINUTES)


def _is_backward(script: Script, told: Time) -> bool:
    asked, stage = role_in(script.asked, roles("stage")), _stage(told)
    if script.asks(cue("deadline")) and not (asked == "end" and stage == "start"):
        return True
    if script.asks({"ago"}) or (asked == stage == "start" and script.has({"before"}) and len(script.figures) == 1):
        return False
    if asked == "leave":
        return stage == "end" and any(each.passage.verb in cue("travelling") for each in script.figures)
    if asked == "start":
        return stage != "start"
    return not asked and stage == "end" and script.question is not None and "did" in script.question.words


def _time_of_day(sheet: Sheet, told: Time) -> Answer:
    moment = total([number(told.minutes), *(_recurrence(sheet.story.script) or _spans(sheet, told))])
    if not 0 <= value_of(sheet, moment) < 2 * _HALF_DAY:
        moment = apply("remainder", moment, number(2 * _HALF_DAY))
    return Answer(moment, "clock")


def _recurrence(script: Script) -> list[Term]:
    """The wait for the fourth bus, or for two to come together."""
    periods = [in_unit(each, MINUTES) for each in periods_of(script)]
    if periods[1:]:
        return [apply("lcm", *periods)]
    ranks = [rank for word in script.asked if (rank := read_ordinal(word))] or [2] * script.asks({"next"})
    return [period * number(rank - 1) for period in periods for rank in ranks[:1]]


def _spans(sheet: Sheet, told: Time) -> list[Term]:
    script = sheet.story.script
    relate(sheet)
    earlier = [each for each in script.figures if each.is_called(cue("earlier")) or each.key == "ago"]
    earlier += [each for each in script.figures if len(script.figures) == 1 and _is_ahead(script, each.phrase)]
    spans = [lot.term for lot in lots_of(sheet, MINUTES) if not lot.has("asked", "vague")] or [_travel_time(sheet)]
    back, is_backward = total(terms_of(earlier)).used, _is_backward(script, told)
    return [-span if is_backward or span.used & back else span for span in spans]


def _is_ahead(script: Script, span: Phrase) -> bool:
    """ "20 minutes before the show"."""
    return "before" in script.between(span.span[1], span.span[1] + 2)


def _travel_time(sheet: Sheet) -> Term:
    rates = [lot for lot in sheet.lots if len(lot.per) == 1 and lot.per[0].kind.dimension == "time"]
    if len(rates) != 1:
        raise Stuck
    rate, per = rates[0], rates[0].per[0]
    done = total(lot.term for lot in lots_of(sheet, rate.kind, chain=(rate.id,)))
    return converted(done / rate.term * per.size, per.kind, MINUTES)


def _enter_span(sheet: Sheet, start: Time, span: Term) -> None:
    asked = sheet.story.asked
    is_measured = asked and asked.lot.kind.dimension in ("time", "length")
    verb, act = (asked.lot.verb, asked.lot.act) if asked and is_measured else (start.passage.verb, "")
    marks = frozenset({"total"} if sheet.told(MINUTES) else ())
    is_daily = start.passage.words & {"each", "every", "daily"} and sheet.told(Kind("day", "time"))
    per = (Per(Kind("day", "time")),) if is_daily else ()
    sheet.add(Lot(sheet.story.notes.new_id(), 0, 0, MINUTES, span, per, verb=verb, act=act, marks=marks))

"""Two movers that meet, part or chase; one that a current helps or hinders; and the speed of a whole journey."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asks_duration,
    declines,
    distinct,
    in_question,
    in_unit,
    joined,
    measuring,
    reply,
    set_aside,
    several,
    summed,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.clock import MINUTES, elapsed, times_of
from wordstep.solver.verifier.second_reading.topics.contrasts import contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked

_BEARINGS = [{one + end, other + end} for one, other in (("east", "west"), ("north", "south")) for end in ("", "bound")]


def _is_speed(figure: Figure) -> bool:
    return figure.kind.dimension == "length" and figure.per is not None and figure.per.dimension == "time"


class _Journey:
    """The story's speeds, distances and times, in one pair of units."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.script = sheet, sheet.story.script
        self.related = [each for each in contrasts(self.script) if not (each.step and not _is_speed(each.step))]
        figures = uncompared(self.script, self.related)
        rates = list(filter(_is_speed, self.script.figures))
        self.speed_figures = list(filter(_is_speed, figures))
        self.gap_figures = [each for each in measuring(figures, "length") if not _is_speed(each)]
        self.span_figures = joined(self._unrepeated(measuring(figures, "time")))
        self.length = next((each.kind for each in (*rates, *self.gap_figures)), Kind("", "length"))
        self.time = next((each.per for each in rates if each.per), None) or self._told_period()
        self.speeds = [self._speed(each) for each in self.speed_figures]
        self.gaps = [in_unit(each, self.length) for each in self.gap_figures]
        self.spans = [summed(each, self.time) for each in self.span_figures]
        self.others = [each for each in figures if each.kind.dimension not in ("length", "time")]

    def _unrepeated(self, spans: list[Figure]) -> list[Figure]:
        """The question may say a time again."""
        echoes = without(in_question(self.script, spans), distinct(spans))
        set_aside(self.sheet, echoes if len(spans) == 2 else ())
        return without(spans, echoes if len(spans) == 2 else ())

    def _told_period(self) -> Kind:
        asked = (unit for spot in self.script.asking if spot.key == "per" for unit in spot.forms & cue("periods"))
        first = self.span_figures[0][0].kind if self.span_figures else Kind("hour", "time")
        return Kind(next(asked, "hour" if self.script.asks({"mph"}) else first.noun), "time")

    def _speed(self, figure: Figure) -> Term:
        assert figure.per is not None
        return converted(in_unit(figure, self.length), self.time, figure.per)

    def two_speeds(self) -> list[Term]:
        """A speed that the text only compares, or leaves to be found, is an unknown."""
        speeds = list(self.speeds) or [self.sheet.equations.unknown()]
        if len(speeds) == 1:
            speeds.append(
                self.related[0].applied(speeds[0], self.length) if self.related else self.sheet.equations.unknown()
            )
        if len(speeds) != 2:
            raise Stuck
        return speeds

    def asked_speed(self, speeds: list[Term]) -> Answer:
        rank = role_in(self.script.asked, roles("pace"))
        if self.script.asks({"each", "both", "their"}) and self.related:
            return several(speeds[::-1], self.length)
        if self.speeds and not self.related:
            return measure(speeds[1], self.length)
        if rank:
            return measure(apply(rank, *speeds), self.length)
        names = [frozenset(side) - cue("empty") for each in self.related for side in (each.other, each.own)]
        is_by_verb = any(each.standard and each.standard.clause.verb for each in self.related)
        names = names if is_by_verb else [each - {self.related[0].passage.verb} for each in names]
        stems = (found.lemma for word in self.script.asked for found in self.sheet.lexicon.analyses(word))
        hits = picked(names, content_words(self.script.asking).union(stems) - cue("speed"))
        if len(hits) != 1:
            raise Stuck
        return measure(speeds[hits[0]], self.length)


def _asks_speed(script: Script) -> bool:
    """Not "how many miles at that speed"."""
    is_other = script.asks({"long", "far"}) or (script.asks({"many"}) and not script.asks({"per"}))
    return script.asks(cue("speed")) and not is_other


def motion(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not any(map(_is_speed, script.figures)) and not (_asks_speed(script) and measuring(script.figures, "length")):
        return None
    trip = _Journey(sheet)
    if any(each.value != 2 for each in trip.others) or script.asks({"who", "which"}):
        return None
    way = _way(script, trip)
    if way is None or declines(sheet, "motion"):
        return None
    set_aside(sheet, trip.others)
    return way(trip)


def _is_in_a_current(script: Script, trip: _Journey) -> bool:
    is_named = script.has(roles("stream")) or (script.has(cue("current")) and script.has({"still", "with"}))
    return is_named and len(trip.speeds) + len(trip.spans) > 1


def _way(script: Script, trip: _Journey) -> Callable[[_Journey], Answer] | None:
    movers = len(trip.speeds) + 2 * len(trip.related)
    is_opposed = script.has(cue("opposed")) or any(map(script.words.issuperset, _BEARINGS))
    is_parallel = script.has({"same"}) and script.has({"direction", "way"}) and not is_opposed
    if _is_in_a_current(script, trip):
        return _with_current
    if script.has(cue("chasing")) or (is_parallel and movers == 2):
        return _chase
    if is_opposed and (movers > 1 or _asks_speed(script)):
        return _opposed
    if script.asks({"average"}) and _asks_speed(script) and len(trip.speeds) + len(trip.spans) > 1:
        return _average
    if len(trip.speeds) == 2 and len(trip.spans) == 1 and script.has(cue("round_trip")) and not trip.gaps:
        return _there_and_back
    return _same_road if trip.related and len(trip.spans) == 2 else None


def _opposed(trip: _Journey) -> Answer:
    sheet, script, speeds = trip.sheet, trip.script, trip.two_speeds()
    times = times_of(script)
    spans = trip.spans if len(times) != 2 else [converted(elapsed(*times), MINUTES, trip.time)]
    if len(trip.gaps) > 1 or (script.has({"later", "earlier"}) and not trip.gaps == [] and asks_duration(script)):
        raise Stuck
    if trip.gaps and spans and len(trip.speeds) == 2 and script.asks({"apart"}):
        return _gap_left(trip, total(speeds) * spans[0])
    gap = trip.gaps[0] if trip.gaps else sheet.equations.unknown()
    spans = spans or [sheet.equations.unknown()]
    if len(spans) == 2 and trip.related:
        spans = _by_mover(trip)
    sheet.equations.equate(speeds[0] * spans[0] + speeds[1] * spans[-1] if spans[1:] else total(speeds) * spans[0], gap)
    if _asks_speed(script):
        return trip.asked_speed(speeds)
    if asks_duration(script):
        return reply(sheet, spans[0], trip.time)
    if not trip.gaps:
        return reply(sheet, gap, trip.length)
    return reply(sheet, _mover_asked(trip, speeds) * spans[0], trip.length)


def _gap_left(trip: _Journey, covered: Term) -> Answer:
    is_closing = trip.script.has({"toward", "towards", "approach"})
    return reply(trip.sheet, trip.gaps[0] + (-covered if is_closing else covered), trip.length)


def _there_and_back(trip: _Journey) -> Answer:
    if not trip.script.asks({"far", "long", "distance", "length"}) or trip.script.asks(cue("in_all") | {"take"}):
        raise Stuck
    return reply(trip.sheet, trip.spans[0] / total(ONE / speed for speed in trip.speeds), trip.length)


def _by_mover(trip: _Journey) -> list[Term]:
    """The two times, that of the comparison's standard first."""
    contrast = trip.related[0]
    names = [frozenset(side) - cue("empty") - cue("speed") for side in (contrast.other, contrast.own)]
    hits = picked(names, content_words(trip.span_figures[0][0].passage.spots))
    if len(hits) != 1:
        raise Stuck
    return trip.spans[::-1] if hits[0] else trip.spans


def _mover_asked(trip: _Journey, speeds: list[Term]) -> Term:
    if rank := role_in(trip.script.asked, roles("pace")):
        return apply(rank, *speeds)
    hits = picked(
        [frozenset(each.near) - cue("empty") for each in trip.speed_figures], content_words(trip.script.asking)
    )
    if len(hits) != 1:
        raise Stuck
    return speeds[hits[0]]


def _chase(trip: _Journey) -> Answer:
    sheet, script = trip.sheet, trip.script
    if len(trip.speeds) != 2:
        raise Stuck
    slow, fast = sorted(trip.speeds, key=lambda term: value_of(sheet, term))
    times = times_of(script)
    spans = [converted(elapsed(*times), MINUTES, trip.time)] if len(times) == 2 else trip.spans
    if len(spans) + len(trip.gaps) != 1:
        raise Stuck
    if spans and not script.has(cue("chasing")):
        return reply(sheet, (fast - slow) * spans[0], trip.length)
    if spans and slow is not trip.speeds[0] and script.has({"later"}):
        raise Stuck
    span = (slow * spans[0] if spans else trip.gaps[0]) / (fast - slow)
    if spans and asks_duration(script) and _is_timed_from_the_first(trip, slow):
        return reply(sheet, span + spans[0], trip.time)
    return reply(sheet, span, trip.time) if asks_duration(script) else reply(sheet, fast * span, trip.length)


def _is_timed_from_the_first(trip: _Journey, slow: Term) -> bool:
    """ "How long has the truck been driving?", where the truck is the one that is caught."""
    script, leader = trip.script, trip.speed_figures[trip.speeds.index(slow)]
    name = head_of(leader.passage.clause.subject)
    clauses = (each for each in script.passages if script.question and each.sentence == script.question.sentence)
    subjects = (each.clause.subject for each in clauses if each.verb not in cue("chasing") | {"be", "take"})
    return bool(name) and name in map(head_of, subjects)


def _with_current(trip: _Journey) -> Answer:
    sheet, script = trip.sheet, trip.script
    if len(trip.speeds) == 2:
        drift, own = sorted(trip.speeds, key=lambda term: value_of(sheet, term))
        return _one_way(trip, own, drift)
    own, drift = sheet.equations.unknown(), sheet.equations.unknown()
    for figure, speed in zip(trip.speed_figures, trip.speeds, strict=True):
        sheet.equations.equate(
            own if figure.is_near({"still", "calm"}) or not figure.is_near(cue("flow")) else drift, speed
        )
    gaps = trip.gaps * 2 if len(trip.gaps) == 1 else trip.gaps
    if len(trip.spans) != 2 or len(gaps) != 2:
        raise Stuck
    slow, fast = sorted(
        (gap / span for gap, span in zip(gaps, trip.spans, strict=True)), key=lambda each: value_of(sheet, each)
    )
    sheet.equations.equate(own + drift, fast)
    sheet.equations.equate(own - drift, slow)
    return measure(drift if script.asks(cue("flow")) and not script.asks({"still", "calm", "no"}) else own, trip.length)


def _one_way(trip: _Journey, own: Term, drift: Term) -> Answer:
    script = trip.script
    ways = [roles("stream")[word] for word in (*script.asked, *sorted(script.words)) if word in roles("stream")]
    is_return = script.has(cue("round_trip"))
    speeds = (
        [own + drift, own - drift]
        if is_return
        else [own - drift if "against" in ways[:1] or (script.has({"against"}) and not ways) else own + drift]
    )
    if _asks_speed(script) and not is_return:
        return measure(speeds[0], trip.length)
    if asks_duration(script) and len(trip.gaps) == 1:
        return reply(trip.sheet, total(trip.gaps[0] / speed for speed in speeds), trip.time)
    if len(trip.spans) != 1 or is_return:
        raise Stuck
    return reply(trip.sheet, speeds[0] * trip.spans[0], trip.length)


def _average(trip: _Journey) -> Answer:
    gaps, spans, speeds = trip.gaps, trip.spans, trip.speeds
    if len(gaps) < 2 and trip.script.has(cue("round_trip")):
        gaps = (gaps or [number(1)]) * 2
    if speeds and len(speeds) == len(spans) and not trip.gaps:
        gaps = [speed * span for speed, span in zip(speeds, spans, strict=True)]
    elif speeds and len(speeds) == len(gaps) and not spans:
        spans = [gap / speed for gap, speed in zip(gaps, speeds, strict=True)]
    elif speeds:
        raise Stuck
    return reply(trip.sheet, total(gaps) / total(spans), trip.length)


def _same_road(trip: _Journey) -> Answer:
    """Two speeds, of which only the comparison is told, over one distance or over parts of a told one."""
    sheet, speeds = trip.sheet, trip.two_speeds()
    if trip.gaps:
        spans = _by_mover(trip)
        sheet.equations.equate(speeds[0] * spans[0] + speeds[1] * spans[1], total(trip.gaps))
        return trip.asked_speed(speeds)
    spans = sorted(trip.spans, key=lambda term: value_of(sheet, term), reverse=not trip.related[0].is_less)
    sheet.equations.equate(speeds[0] * spans[0], speeds[1] * spans[1])
    return trip.asked_speed(speeds) if _asks_speed(trip.script) else reply(sheet, speeds[0] * spans[0], trip.length)

"""One job: workers who join forces add their rates."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    as_asked,
    asks_duration,
    declines,
    in_question,
    joined,
    measuring,
    product,
    rated,
    reply,
    set_aside,
    summed,
    terms_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked

_MAX_WORKERS = 3


def _is_job_time(figure: Figure) -> bool:
    return figure.per is None and (figure.key == "in" or figure.passage.verb in ("take", "need", "require"))


def _is_joint(figure: Figure, script: Script) -> bool:
    return not script.is_in_question(figure) and bool(script.sentence_words(figure.sentence) & cue("jointly"))


def work(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not script.has(cue("jointly")):
        return None
    related = contrasts(script)
    figures = uncompared(script, related)
    times = measuring(figures, "time")
    if not times:
        return _joint_output(sheet, figures)
    spans = [(each[0], summed(each, times[0].kind)) for each in joined(times)]
    is_share = script.asks(cue("portion"))
    is_job = _is_one_job(script, times, without(figures, times)) and len(spans) + len(related) > 1
    if not (is_job and (is_share or asks_duration(script))) or declines(sheet, "job"):
        return None
    jobs = [
        each for each in in_question(script, without(figures, times)) if each.key == "object" and each.verb != "take"
    ]
    set_aside(sheet, without(figures, times, jobs))
    if is_share:
        worked = spans.pop()[1] if script.is_in_question(spans[-1][0]) else ONE
        return as_asked(script, total(_rates(spans)) * worked)
    time = _compared(sheet, related[0], spans) if related else _time(script, spans)
    return reply(sheet, product([time, *terms_of(jobs)]), times[0].kind)


def _rates(spans: list[tuple[Figure, Term]]) -> list[Term]:
    """A drain works against a tap."""
    is_mixed = not all(figure.verb in cue("draining") for figure, _ in spans)
    return [-(ONE / span) if is_mixed and figure.verb in cue("draining") else ONE / span for figure, span in spans]


def _time(script: Script, spans: list[tuple[Figure, Term]]) -> Term:
    rates = _rates(spans)
    is_joint_told = any(_is_joint(figure, script) for figure, _ in spans) and not script.asks(cue("jointly"))
    if not (is_joint_told or script.asks(cue("singly"))):
        return ONE / total(rates)
    joint = apply("max", *rates)
    return ONE / (joint - (total(rates) - joint))


def _is_one_job(script: Script, times: list[Figure], others: list[Figure]) -> bool:
    """ "How long did they take together?" adds the times of two separate tasks."""
    are_workers = not rated(others) and all(each.value <= _MAX_WORKERS for each in others)
    is_supposed = script.has(cue("one_job")) or not script.asks({"did", "total", "spend"})
    return are_workers and is_supposed and not script.asks({"meet"}) and all(map(_is_job_time, times))


def _compared(sheet: Sheet, contrast: Contrast, spans: list[tuple[Figure, Term]]) -> Term:
    """ "Twice as fast", or "twice as long"."""
    script = sheet.story.script
    if contrast.factor is None or contrast.step or len(spans) != 1:
        raise Stuck
    other, (figure, span) = sheet.equations.unknown(), spans[0]
    is_slower = bool({"long", "time", "slow"} & set(contrast.own))
    rates = [other / contrast.factor.term if is_slower else other * contrast.factor.term, other]
    names = [
        frozenset(side) - cue("empty") - cue("one_job") - {"long", "fast"} for side in (contrast.own, contrast.other)
    ]

    def rate_of(words: frozenset[str]) -> Term:
        if words & cue("jointly"):
            return total(rates)
        if rank := role_in(sorted(words), roles("pace")):
            return rates[(rank == "max") == is_slower]
        if len(hits := picked(names, words)) != 1:
            raise Stuck
        return rates[hits[0]]

    sheet.equations.equate(rate_of(script.sentence_words(figure.sentence)), ONE / span)
    return ONE / rate_of(content_words(script.asking))


def _joint_output(sheet: Sheet, figures: list[Figure]) -> Answer | None:
    """ "30 pages a minute" and "20 pages a minute" make 50."""
    rates = [each for each in figures if each.per is not None and each.per.dimension == "time"]
    jobs = [each for each in figures if each not in rates and rates and each.kind[:2] == rates[0].kind[:2]]
    if (
        len(rates) < 2
        or len(jobs) != 1
        or not asks_duration(sheet.story.script)
        or len({each.per for each in rates}) > 1
    ):
        return None
    assert rates[0].per is not None
    signed = (-each.term if each.passage.verb in cue("draining") else each.term for each in rates)
    return reply(sheet, jobs[0].term / total(signed), rates[0].per)

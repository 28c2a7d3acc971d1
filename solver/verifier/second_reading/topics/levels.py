"""Temperatures, heights and balances, which go up and down and may pass zero."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    declines,
    in_unit,
    measuring,
    reply,
    set_aside,
    without,
)
from wordstep.solver.verifier.second_reading.topics.clock import MINUTES, elapsed, times_of
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles

_MARKS = ("at", "from", "to", "on")


def _is_signed_story(script: Script) -> bool:
    is_marked = any(each.value < 0 or each.kind.dimension == "temperature" for each in script.figures)
    return is_marked or script.has(cue("signed")) or ({"floor", "elevator"} <= script.words)


def _direction(figure: Figure, script: Script) -> str:
    """up or down for a move; empty for a level."""
    if (figure.key in _MARKS and figure.per is None) or figure.is_called(cue("level")):
        return ""
    if figure.is_called({"colder", "warmer", "lower", "higher"}) or figure.passage.verb not in ("be", "have", "start"):
        words = (*figure.called, *(w for w in figure.near if w in ("up", "down")), figure.passage.verb, *figure.near)
        return role_in(words, roles("debt" if script.asks({"owe"}) else "direction"))
    return role_in(figure.called, roles("direction"))


def _level(figure: Figure, script: Script, term: Term) -> Term:
    is_under = figure.is_near(cue("under")) and not script.asks({"owe"}) and not figure.is_near({"above"})
    return -term if is_under and figure.value > 0 else term


def _kind(figures: list[Figure]) -> Kind:
    moving = [each for each in figures if each.value < 0 or each.kind.dimension not in ("", "time")]
    return (moving or figures)[0].kind


def _is_of(figure: Figure, kind: Kind) -> bool:
    is_alike = figure.kind.dimension == kind.dimension and (kind.dimension or figure.kind.noun == kind.noun)
    return bool(is_alike) or not figure.kind.noun


def _floors(script: Script) -> list[Term]:
    """ "Floor 5" is a name to the grammar."""
    names = (spot.word.norm.split() for spot in script.spots)
    return [number(int(name[-1])) for name in names if name[0] == "floor" and name[-1].isdecimal()]


def levels(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if any(each.value < 0 and each.kind.noun not in ("", *cue("scored")) for each in measuring(script.figures, "")):
        raise Stuck
    figures = [each for each in script.figures if each.value or each.kind.noun]  # not the zero of "below zero"
    if not figures or not _is_signed_story(script) or _is_of_another_topic(script, _kind(figures)):
        return None
    if declines(sheet, "levels"):
        return None
    kind = _kind(figures)
    own = [each for each in figures if _is_of(each, kind)]
    counts = without(figures, own)
    set_aside(sheet, [*without(script.figures, figures), *(each for each in counts if each.value == len(own))])
    moving = [each for each in own if _direction(each, script)]
    marks = [*(_level(each, script, in_unit(each, kind)) for each in without(own, moving)), *_floors(script)]
    moves = [_move(each, script, in_unit(each, kind), counts) for each in moving]
    return reply(sheet, _asked(script, own, marks, moves), kind, signed=True)


def _is_of_another_topic(script: Script, kind: Kind) -> bool:
    is_compared = any(each.is_factor or each.is_percent for each in script.figures)
    is_other_unit = any(unit.dimension != kind.dimension for unit in script.units_asked())
    return (
        is_compared
        or is_other_unit
        or script.asks(cue("not_a_level"))
        or not script.asks({"how", "what", "find", "where"})
    )


def _move(figure: Figure, script: Script, term: Term, counts: list[Figure]) -> Term:
    if figure.per is not None:
        times = [each for each in counts if figure.per.noun in ("", each.kind.noun) or each.kind.dimension]
        clocks = times_of(script)
        if not times and len(clocks) != 2:
            raise Stuck
        term *= in_unit(times[-1], figure.per) if times else converted(elapsed(*clocks), MINUTES, figure.per)
    return -term if _direction(figure, script) == "down" and figure.value > 0 else term


def _asked(script: Script, own: list[Figure], marks: list[Term], moves: list[Term]) -> Term:
    is_change = script.asks({"change"})
    is_gap = script.asks(cue("gap") | cue("apart")) or (script.asks(roles("direction")) and script.asks({"how"}))
    if len(marks) == 2 and (is_change or is_gap):
        step = total([marks[1], -marks[0], *(-move for move in moves)])
        return step if is_change and not script.asks({"how"}) else apply("abs", step)
    if script.asks(cue("in_all")) and not moves:
        return total(marks)
    if len(marks) > 1 or not moves:
        raise Stuck
    return total(moves) if is_change else _reached(script, own, marks, moves, is_gap)


def _reached(script: Script, own: list[Figure], marks: list[Term], moves: list[Term], is_gap: bool) -> Term:
    if script.asks(cue("at_first")) or (marks and _is_told_last(script, own)):
        return total([*marks, *(-move for move in moves)])
    level = total([*marks, *moves])
    is_depth = script.asks({"below", "deep", "depth"}) or (not marks and is_gap)
    return apply("abs", level) if is_depth else level


def _is_told_last(script: Script, own: list[Figure]) -> bool:
    """ "It fell 9 degrees to 2 degrees"."""
    return any(not _direction(each, script) and not each.is_near(cue("at_first")) for each in own[1:])

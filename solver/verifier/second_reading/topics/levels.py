"""Temperatures, heights and balances, which go up and down and may pass zero."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import declines, in_unit, reply, set_aside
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


def levels(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    figures = [each for each in script.figures if each.value or each.kind.noun]
    if not figures or script.question is None or not _is_signed_story(script) or _is_of_another_topic(script):
        return None
    kind = next((each.kind for each in figures if each.kind.dimension not in ("", "time")), figures[0].kind)
    own = [each for each in figures if each.kind.dimension == kind.dimension or not each.kind.noun]
    own = [each for each in own if each.kind.dimension or each.kind.noun in (kind.noun, "")]
    counts = [each for each in figures if each not in own]
    units = script.units_asked()
    if (units and units[0].dimension != kind.dimension) or script.asks({"per", "each"}) or declines(sheet, "levels", 2):
        return None
    set_aside(sheet, (each for each in script.figures if each not in figures))
    set_aside(sheet, (each for each in counts if each.value == len(own) and script.is_in_question(each)))
    marks = [_level(each, script, in_unit(each, kind)) for each in own if not _direction(each, script)]
    marks += [
        number(int(name[1]))
        for spot in script.spots
        if (name := spot.word.norm.split())[0] == "floor" and name[-1].isdecimal()
    ]
    moves = [_move(each, script, in_unit(each, kind), counts) for each in own if _direction(each, script)]
    return reply(sheet, _asked(script, own, marks, moves), kind, signed=True)


def _is_of_another_topic(script: Script) -> bool:
    is_compared = any(each.is_factor or each.is_percent for each in script.figures)
    return (
        is_compared
        or script.asks(cue("not_a_level"))
        or (script.asked_phrase is None and not script.asks({"what", "find"}))
    )


def _move(figure: Figure, script: Script, term: Term, counts: list[Figure]) -> Term:
    if figure.per is not None:
        times = [each for each in counts if figure.per.noun in ("", each.kind.noun) or each.kind.dimension]
        if not times:
            raise Stuck
        term *= in_unit(times[-1], figure.per)
    return -term if _direction(figure, script) == "down" and figure.value > 0 else term


def _asked(script: Script, own: list[Figure], marks: list[Term], moves: list[Term]) -> Term:
    is_change = script.asks({"change"})
    is_gap = script.asks(cue("gap") | cue("apart")) or (script.asks(roles("direction")) and script.asks({"how"}))
    if len(marks) == 2 and (is_change or is_gap):
        step = total([marks[1], -marks[0], *(-move for move in moves)])
        return step if is_change and not script.asks({"how"}) else apply("abs", step)
    if len(marks) > 1 or not moves:
        raise Stuck
    if is_change:
        return total(moves)
    if script.asks(cue("at_first")) or (marks and _is_told_last(script, own)):
        return total([*marks, *(-move for move in moves)])
    level = total([*marks, *moves])
    is_depth = script.asks({"below", "deep", "depth"}) or (not marks and is_gap)
    return apply("abs", level) if is_depth else level


def _is_told_last(script: Script, own: list[Figure]) -> bool:
    """ "It fell 9 degrees to 2 degrees"."""
    return any(not _direction(each, script) and not each.is_near(cue("at_first")) for each in own[1:])

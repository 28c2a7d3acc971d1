"""One case told in full and a second with a figure missing: scales, recipes, shadows, crews and speeds."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asks_duration,
    declines,
    in_unit,
    reply,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue
from wordstep.solver.verifier.second_reading.topics.tallies import picked


def _role(sheet: Sheet, figure: Figure) -> str:
    """The product of crew, time and pace is in proportion to the output."""
    if figure.per is not None and figure.per.dimension == "time":
        return "pace"
    if figure.kind.dimension == "time":
        return "time"
    noun = figure.kind.noun
    is_agent = noun in cue("workers") or bool(sheet.lexicon.noun_classes(noun) & {"person", "animal"})
    is_doing = figure.key in ("subject", "by", "with") or figure.passage.verb in cue("occupying")
    is_machine = figure.key == "subject" and figure.passage.verb not in ("be", "cost") and not figure.kind.dimension
    return "crew" if (is_agent and (is_doing or figure.key == "for")) or is_machine else "output"


def inverse(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    figures = [
        each for each in script.numbers if each in script.figures or (_role(sheet, each) == "crew" and each.kind.noun)
    ]
    if (
        not 3 <= len(figures) <= 5
        or script.question is None
        or any(each.is_factor or each.is_percent for each in figures)
    ):
        return None
    half = len(figures) // 2 + 1
    told = {_role(sheet, each): each for each in figures[:half]}
    new = {_role(sheet, each): each for each in figures[half:]}
    missing = set(told) - set(new)
    if len(told) != half or len(missing) != 1 or len(figures) % 2 == 0 or not {"time"} < set(told) - {"output"}:
        return None
    if "pace" in told and "pace" not in new and not script.asks(cue("speed") | {"per", "each", "a"}):
        return None
    role = missing.pop()
    if (
        (any(each.value == told[name].value for name, each in new.items()) and len(new) == 1)
        or not _is_asked(script, role, told[role])
        or not all(_is_alike(sheet, told[name], new[name]) for name in new)
    ):
        return None
    if figures[0].sentence != figures[half - 1].sentence or declines(sheet, "inverse", 2):
        return None
    term = told[role].term
    for name, figure in new.items():
        before, after = told[name].term, _changed(told[name], figure)
        term = term * after / before if "output" in (name, role) else term * before / after
    return reply(sheet, _as_asked(script, term, told[role].term), told[role].kind)


def _is_asked(script: Script, role: str, told: Figure) -> bool:
    if role == "time":
        return asks_duration(script)
    return (
        script.asks(cue("speed"))
        if role == "pace" and not script.asks({"many"})
        else script.asks({told.kind.noun, "people"})
    )


def _is_alike(sheet: Sheet, one: Figure, other: Figure) -> bool:
    return not other.kind.noun or sheet.fits(other.kind, one.kind, 1)


def _changed(before: Figure, figure: Figure) -> Term:
    """ "2 more join", "3 leave"."""
    if figure.is_near(cue("joining")) and not figure.kind.dimension:
        return before.term + figure.term
    return before.term - figure.term if figure.passage.verb in cue("quitting") else in_unit(figure, before.kind)


def _as_asked(script: Script, term: Term, before: Term) -> Term:
    if script.asks({"more", "extra", "additional", "longer"}) and not any(e.is_near({"more"}) for e in script.figures):
        return term - before
    return before - term if script.asks({"fewer", "sooner", "less", "save"}) else term


def _names(figure: Figure) -> frozenset[str]:
    return frozenset(figure.called) | {figure.kind.noun}


def direct(sheet: Sheet) -> Answer | None:
    """Two measures of one dimension, which kinds alone cannot keep apart."""
    script = sheet.story.script
    figures = script.figures
    is_stated = script.has(cue("proportional"))
    if len(figures) != 3 or script.has({"already", "still"}) or not (is_stated or script.has(cue("corresponding"))):
        return None
    first, second, third = figures
    if first.sentence != second.sentence and second.sentence == third.sentence and script.has(cue("scaled")):
        first, second, third = second, third, first
    if (not is_stated and len({each.kind.dimension for each in figures}) > 1) or any(
        each.per and each.per.noun for each in [third]
    ):
        return None
    hits = picked([_names(first), _names(second)], _names(third)) or _by_unit(first, second, third)
    if len(hits) != 1 or not (is_stated or first.kind.dimension) or declines(sheet, "proportion", 2):
        return None
    same, other = (first, second) if hits == [0] else (second, first)
    if script.asks(cue("in_all")) or script.asks({"more", "left"}):
        raise Stuck
    scale = in_unit(third, same.kind) / same.term
    return reply(sheet, other.term / scale if script.has({"inversely"}) else other.term * scale, other.kind)


def _by_unit(first: Figure, second: Figure, third: Figure) -> list[int]:
    """The side that is not asked about, when the units say nothing."""
    return [index for index, each in enumerate((first, second)) if each.key == third.key and first.key != second.key]

"""One case told in full and a second with a figure missing: scales, recipes, shadows, crews and speeds."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer, measure
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import factor
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asks_count,
    asks_duration,
    declines,
    in_unit,
    measuring,
    reply,
    set_aside,
    without,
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
    is_machine = figure.key == "subject" and figure.verb not in ("be", "cost") and not figure.kind.dimension
    is_machine = is_machine and not any(sheet.lexicon.is_a(noun, thing) for thing in cue("worked_on"))
    return "crew" if (is_agent and (is_doing or figure.key == "for")) or is_machine else "output"


def _cases(sheet: Sheet) -> tuple[dict[str, Figure], dict[str, Figure]] | None:
    """The figures of each case by role, if the first has a time and a crew or a pace, and the second lacks one role."""
    script = sheet.story.script
    ones = [each for each in without(script.numbers, script.figures) if each.kind.noun and _role(sheet, each) == "crew"]
    figures = sorted([*script.figures, *ones], key=lambda each: each.at)
    if len(figures) not in (3, 5) or any(each.is_factor or each.is_percent for each in figures):
        return None
    half = len(figures) // 2 + 1
    told = {_role(sheet, each): each for each in figures[:half]}
    by_noun = {each.kind.noun: role for role, each in told.items() if not each.kind.dimension and each.per is None}
    new = {by_noun.get(each.kind.noun) or _role(sheet, each): each for each in figures[half:]}
    is_complete = len(told) == half == len(new) + 1 and set(new) < set(told) and {"time"} < set(told) - {"output"}
    return (told, new) if is_complete and figures[0].sentence == figures[half - 1].sentence else None


def inverse(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if (cases := _cases(sheet)) is None:
        return None
    told, new = cases
    (role,) = set(told) - set(new)
    is_new = any(figure.value != told[name].value for name, figure in new.items())
    are_alike = all(_is_alike(sheet, told[name], figure) for name, figure in new.items())
    if not (is_new and are_alike and _is_asked(script, role, told[role])) or declines(sheet, "inverse", 2):
        return None
    term = told[role].term
    for name, figure in new.items():
        before, after = told[name].term, _changed(told[name], figure)
        term = term * after / before if "output" in (name, role) else term * before / after
    return reply(sheet, _as_asked(script, term, told[role].term), told[role].kind)


def _is_asked(script: Script, role: str, told: Figure) -> bool:
    if role == "pace":
        return script.asks(cue("speed") | {"per", "each", "a"})
    return asks_duration(script) if role == "time" else script.asks({told.kind.noun, "people"})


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
    letters = (spot.word.norm for spot in figure.passage.spots if spot.word.sense == "letter" and spot.at < figure.at)
    return frozenset((*figure.called, figure.kind.noun, *letters))


def bundles(sheet: Sheet) -> Answer | None:
    """ "3 for $5": the cost of another number, or the number that another sum buys."""
    script = sheet.story.script
    if len(script.figures) != 3:
        return None
    count, price, third = script.figures
    is_bundle = (
        not count.kind.noun
        and price.is_money
        and script.between(count.at, price.at) in (("for",), ("for", "$", "dollar"))
    )
    if not is_bundle or third.is_money != asks_count(script) or script.asks({"change", "left", "save", "more"}):
        return None
    if third.is_money:
        return Answer(apply("floor", in_unit(third, price.kind) / price.term * count.term))
    return None if third.kind.dimension else reply(sheet, third.term / count.term * price.term, price.kind)


def currencies(sheet: Sheet) -> Answer | None:
    """A rate of exchange, between two currencies that no factor joins."""
    money = measuring(sheet.story.script.figures, "money")
    if len(money) != 3 or money != sheet.story.script.figures:
        return None
    first, second, third = _pair_and_third(money)
    same = [each for each in (first, second) if each.kind.noun.split()[-1:] == third.kind.noun.split()[-1:]]
    if len(same) != 1 or factor(first.kind, second.kind) is not None:
        return None
    (other,) = without([first, second], same)
    return measure(third.term / same[0].term * other.term, other.kind)


def _pair_and_third(figures: list[Figure]) -> tuple[Figure, Figure, Figure]:
    first, second, third = figures
    is_pair_last = (
        second.passage is third.passage is not first.passage or first.sentence < second.sentence == third.sentence
    )
    return (second, third, first) if is_pair_last else (first, second, third)


def direct(sheet: Sheet) -> Answer | None:
    """Two measures of one dimension, which kinds alone cannot keep apart."""
    script = sheet.story.script
    figures = without(script.figures, measuring(script.figures, "") if script.figures[3:] else ())
    if len(figures) != 3 or script.has({"already", "still"}):
        return None
    dimensions = {each.kind.dimension for each in figures}
    is_for_every = any(each.key == "for" and each.is_near({"every"}) for each in script.figures)
    is_implied = (is_for_every or script.has(cue("corresponding"))) and len(dimensions) == 1 and "" not in dimensions
    if not (is_implied or script.has(cue("proportional"))):
        return None
    first, second, third = _pair_and_third(figures)
    hits = picked([_names(first), _names(second)], _names(third)) or _by_place(first, second, third)
    hits = (
        _by_size(script, first, second) if script.has(cue("scaled") | {"model"}) and first.kind == second.kind else hits
    )
    if len(hits) != 1 or declines(sheet, "proportion", 2):
        return None
    if script.asks(cue("in_all") | {"more", "left"}):
        raise Stuck
    set_aside(sheet, without(script.figures, figures))
    same, other = (first, second) if hits == [0] else (second, first)
    scale = in_unit(third, same.kind) / same.term
    return reply(sheet, other.term / scale if script.has({"inversely"}) else other.term * scale, other.kind)


def _by_size(script: Script, first: Figure, second: Figure) -> list[int]:
    """A model is the smaller side of its scale."""
    return [int((first.value < second.value) != script.asks(cue("real")))]


def _by_place(first: Figure, second: Figure, third: Figure) -> list[int]:
    """When the words say nothing, the figure that stands in the same place of its clause."""
    return [index for index, each in enumerate((first, second)) if each.key == third.key and first.key != second.key]

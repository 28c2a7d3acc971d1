"""Greatest common divisors and least common multiples."""

from __future__ import annotations

from wordstep.lexicon.numbers import read_ordinal
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.kinds import UNNAMED
from wordstep.solver.verifier.second_reading.script import Figure, Script, Spot
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asked_kind,
    asks_count,
    declines,
    in_unit,
    rated,
    reply,
    set_aside,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked


def periods_of(script: Script) -> list[Figure]:
    return [each for each in script.figures if "every" in script.between(each.at - 7, each.at)]


def _sizes(script: Script) -> list[Figure]:
    """Periods if the story has several, or else the sizes of packs, or measures, or all its counts."""
    figures = [each for each in script.figures if each.value > 1 and not each.is_factor]
    periods = periods_of(script)
    packs = [each for each in figures if (each.outers and not each.is_listed) or each.per is not None]
    measures = [each for each in figures if each.kind.dimension and not each.is_money]
    is_counted = len(figures) > 2 and figures[0].value == len(figures) - 1  # "two ropes, of 12 and 18 feet"
    figures = figures[1:] if is_counted else figures
    return next((group for group in (periods, measures) if group[1:]), packs if len(packs) == len(figures) else figures)


def _ordinal_periods(script: Script) -> list[Term]:
    """ "Every 6th day"."""
    pairs = zip(script.spots, script.spots[1:], strict=False)
    return [number(rank) for one, two in pairs if "every" in one.forms and (rank := read_ordinal(two.word.norm))]


def _sought(script: Script) -> str:
    if script.asks({"left", "leftover"}) and not script.asks({"no", "none", "without"}):
        return ""
    if script.asks(cue("least")) and not script.asks({"at"}):
        return "lcm"
    is_utmost = script.has({"possible"}) and script.has({"long", "large", "big", "same", "identical"})
    if script.asks(cue("greatest")) or is_utmost or script.has({"greatest", "largest"}):
        return "gcd"
    is_lapping = script.has({"lap", "around", "track", "round", "circular"}) and script.asks(
        {"meet", "again", "start", "starting"}
    )
    is_periodic = is_lapping or len(periods_of(script)) > 1 or len(_ordinal_periods(script)) > 1
    return "lcm" if is_periodic and script.asks(cue("recurring")) else ""


def divisors(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not script.has(cue("evenly")) or not (sought := _sought(script)):
        return None
    if (ranks := _ordinal_periods(script))[1:]:
        set_aside(sheet, script.figures)
        return Answer(apply("lcm", *ranks))
    sizes = _sizes(script)
    if len(sizes) < 2 or _is_a_packing(sizes) or declines(sheet, "divisors"):
        return None
    kind = sizes[-1].kind if all(each.kind.dimension for each in sizes) else UNNAMED
    if (
        sought == "lcm"
        and script.has({"identical"})
        and not kind.dimension
        and not any(each.outers or each.per for each in sizes)
    ):
        sought = "gcd"  # the fewest things in each of the most groups
    terms = [in_unit(each, kind) for each in sizes]
    common = apply(sought, *terms)
    set_aside(sheet, script.figures)
    return reply(sheet, _asked(script, sought, common, sizes, terms), kind)


def _is_a_packing(sizes: list[Figure]) -> bool:
    """One rate and a supply for it is a division, whatever superlative asks for it."""
    rates = [each for each in sizes if each.per is not None or each.verb in cue("capacity")]
    rates = sizes if all(each.passage.words & cue("packs") for each in sizes) else rates
    rates = rated(sizes) if len(rated(sizes)) == 1 and rates is not sizes else rates
    return (len(rates) == 1 and len(sizes) == 2 and not sizes[0].is_near({"every"})) or any(
        each.is_money for each in sizes
    )


def _asked(script: Script, sought: str, common: Term, sizes: list[Figure], terms: list[Term]) -> Term:
    """The common measure, or how many packs of one thing make it."""
    heads = [spot for spot in script.asking if spot.is_head and spot.key in ("asked", "subject", "object")]
    nouns = [spot for spot in heads if not spot.forms & {"what", "number", "amount"}][:2]
    if sought == "gcd" and script.asks({"each", "per"}) and asks_count(script):
        return _in_each_group(script, common, sizes, terms)
    if sought == "gcd" or not nouns or not nouns[0].forms & cue("packs"):
        return common
    names = [content_words(_before(script, each, sizes)) for each in sizes]
    hits = picked(names, content_words(nouns))
    return total(common / terms[index] for index in hits or range(len(terms)))


def _in_each_group(script: Script, common: Term, sizes: list[Figure], terms: list[Term]) -> Term:
    """The common divisor is the number of groups, unless every figure counts the very thing that is asked."""
    hits = picked([frozenset(each.called) for each in sizes], content_words(script.asking))
    is_size = script.asks(cue("greatest")) or all(each.kind.noun == asked_kind(script).noun for each in sizes)
    return common if is_size and not hits else total(terms[index] / common for index in hits or range(len(terms)))


def _before(script: Script, figure: Figure, sizes: list[Figure]) -> list[Spot]:
    start = max((each.phrase.span[1] for each in sizes if each.at < figure.at), default=0)
    return [
        spot
        for spot in script.spots
        if start <= spot.at < figure.phrase.span[1] and spot.passage.sentence == figure.sentence
    ]

"""Yes or no: whether a supply covers a demand, a number shares out evenly, or one amount passes another."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.script import Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.terms import ZERO, Term, accounting_for, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import withdraw
from wordstep.solver.verifier.second_reading.topics.choosing import asks_which, settled, told_kinds
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words


def asks_whether(script: Script) -> bool:
    question = script.question
    is_open = script.asks({"how", "what", "when"}) or script.asks({"which", "who", "whose"}) or asks_which(script)
    return question is not None and question.clause.question and not is_open


def _verdict(sheet: Sheet, one: Term, other: Term, holds: bool) -> Answer:
    form = sheet.equations.linear(other)
    return Answer(
        accounting_for(one, form.used if form else 0), words="yes" if holds else "no", signed=True, rival=other
    )


def verdicts(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not asks_whether(script):
        return None
    if script.asks(cue("no_remainder")) and len(script.figures) == 2:
        small, large = sorted(script.figures, key=lambda each: each.value)
        rest = apply("remainder", large.term, small.term)
        return _verdict(sheet, rest, ZERO, not settled(sheet, rest))
    sheet.lots = [
        lot for lot in sheet.lots if not (lot.has("question") and not lot.term.used and not lot.has("implied"))
    ]
    withdraw(sheet, (each for each in script.numbers if each not in script.figures and not each.phrase.head))
    relate(sheet)
    lots = _account(sheet)
    if script.asks({"than"}):
        one, other = _sides_of_than(script, lots)
        gap = settled(sheet, one - other)
        return _verdict(sheet, one, other, gap < 0 if role_in(script.asked, roles("extreme")) == "min" else gap > 0)
    if script.asks(cue("claim")):
        one, other = total(lot.term for lot in lots[:-1]), lots[-1].term
        return _verdict(sheet, one, other, not settled(sheet, one - other))
    if not script.asks(cue("sufficing")):
        raise Stuck
    supply, demand = _supply_and_demand(sheet, lots)
    return _verdict(sheet, supply, demand, settled(sheet, supply - demand) >= 0)


def _account(sheet: Sheet) -> list[Lot]:
    """The lots of a kind that has several; or, of "24 seats" and "26 pupils", one lot of each of two kinds."""
    accounts = [[lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")] for kind in told_kinds(sheet)]
    options = [(lots, 0) for lots in accounts if len(lots) > 1]
    singles = [lots[0] for lots in accounts if len(lots) == 1 and not lots[0].kind.dimension]
    ends = [lot for lot in singles if not any(other.sources >> lot.id & 1 for other in singles if other is not lot)]
    if len(ends) == 2:
        options.append((sorted(ends, key=lambda lot: "person" in sheet.lexicon.noun_classes(lot.kind.noun)), 1))
    return sheet.choose("account", options)


def _sides_of_than(script: Script, lots: list[Lot]) -> tuple[Term, Term]:
    pivot = next(spot.at for spot in script.asking if "than" in spot.forms)
    words = content_words(spot for spot in script.asking if spot.at > pivot)
    marks = total(each.term for each in script.figures if each.at > pivot).used
    common = frozenset.intersection(*(lot.labels.words | {lot.kind.noun} for lot in lots))
    theirs = [
        lot
        for lot in lots
        if (lot.term.used & marks if marks else (lot.labels.words | {lot.kind.noun}) - common & words)
    ]
    if not 0 < len(theirs) < len(lots):
        raise Stuck
    return total(lot.term for lot in lots if lot not in theirs), total(lot.term for lot in theirs)


def _side(script: Script, lot: Lot) -> str:
    """supply or demand, by the words beside its figures."""
    if lot.act in ("cost", "pay", "need", "want") or lot.has("need", "plan"):
        return "demand"
    figures = [
        each for each in script.figures if each.term.used & lot.term.used and each.kind.dimension == lot.kind.dimension
    ]
    figures = [each for each in figures if each.kind.noun == lot.kind.noun] or figures
    if "goal" in lot.labels.words:
        return "demand"
    if figures and all(map(script.is_in_question, figures)):
        return "supply" if figures[0].key in ("subject", "with") and not script.asks({"fit"}) else "demand"
    return next((role for each in figures if (role := each.role(roles("side")))), "")


def _supply_and_demand(sheet: Sheet, lots: list[Lot]) -> tuple[Term, Term]:
    script = sheet.story.script
    sides = [_side(script, lot) for lot in lots]
    if "demand" not in sides:
        sides = [side or "demand" for side in sides] if "supply" in sides else sides
    if "demand" not in sides or all(side == "demand" for side in sides):
        sides = [*["supply"] * (len(lots) - 1), "demand"] if "demand" not in sides else ["supply", *sides[1:]]
    demands = [lot for lot, side in zip(lots, sides, strict=True) if side == "demand"]
    supplies = [lot for lot, side in zip(lots, sides, strict=True) if side != "demand"]
    held = level(sheet, supplies, replace(supplies[0], labels=Labels(), marks=frozenset())).term
    if held is None:
        raise Stuck
    return held, total(lot.term for lot in demands)

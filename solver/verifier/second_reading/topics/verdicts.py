"""Yes or no: whether a supply covers a demand, a number shares out evenly, or one amount passes another."""

from __future__ import annotations

from itertools import chain

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.script import Figure, Script, Spot, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.stock import level
from wordstep.solver.verifier.second_reading.terms import ZERO, Term, accounting_for, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asks_whether,
    by_value,
    in_question,
    measuring,
    terms_of,
    withdraw,
    without,
)
from wordstep.solver.verifier.second_reading.topics.choosing import excuse_other_kinds, settled, told_kinds
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words


def _verdict(sheet: Sheet, one: Term, other: Term, holds: bool) -> Answer:
    form = sheet.equations.linear(other)
    return Answer(
        accounting_for(one, form.used if form else 0), words="yes" if holds else "no", signed=True, beside=(other,)
    )


def verdicts(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not asks_whether(script):
        return None
    if script.asks(cue("no_remainder")) and len(script.figures) == 2 and not script.asks({"to"}):
        rest = apply("remainder", *terms_of(by_value(script.figures)[::-1]))
        return _verdict(sheet, rest, ZERO, not settled(sheet, rest))
    lots = _rivals(script, _account(sheet))
    if script.asks({"average", "mean"}) and lots[2:]:
        mean = total(lot.term for lot in lots[:-1]) / number(len(lots) - 1)
        lots = [replace(lots[0], value=mean), lots[-1]]
    if pivot := _pivot(script):
        one, other = _sides_of(script, pivot, lots)
        is_less = role_in(script.asked, roles("extreme")) == "min" or "under" in pivot.forms
        gap = settled(sheet, one - other)
        return _verdict(sheet, one, other, gap < 0 if is_less else gap > 0)
    if script.asks(cue("claim")):
        one, other = total(lot.term for lot in lots[:-1]), lots[-1].term
        return _verdict(sheet, one, other, not settled(sheet, one - other))
    if not script.asks(cue("sufficing") | cue("exceeding")):
        raise Stuck
    supply, demand = _supply_and_demand(sheet, lots)
    return _verdict(sheet, supply, demand, (settled(sheet, supply - demand) >= 0) != script.asks(cue("exceeding")))


def _account(sheet: Sheet) -> list[Lot]:
    script = sheet.story.script
    withdraw(sheet, (each for each in without(script.numbers, script.figures) if not each.phrase.head))
    sheet.lots = [
        lot
        for lot in sheet.lots
        if lot.term.used or (lot.has("implied") and lot.kind.dimension) or not lot.has("question")
    ]
    relate(sheet)
    excuse_other_kinds(sheet)
    return sheet.choose("account", _accounts(sheet))


def _accounts(sheet: Sheet) -> list[tuple[list[Lot], int]]:
    """The lots of a kind that has several; or, of "24 seats" and "26 pupils", one lot of each of two kinds."""
    accounts = [[lot for lot in lots_of(sheet, kind) if not lot.has("implied", "vague")] for kind in told_kinds(sheet)]
    options = [(lots, 0) for lots in accounts if len(lots) > 1]
    singles = [lots[0] for lots in accounts if len(lots) == 1 and not lots[0].kind.dimension]
    ends = [lot for lot in singles if not any(other.sources >> lot.id & 1 for other in singles if other is not lot)]
    if len(ends) == 2:
        options.append((sorted(ends, key=lambda lot: "person" in sheet.lexicon.noun_classes(lot.kind.noun)), 1))
    return options


def _pivot(script: Script) -> Spot | None:
    """The word that a comparison turns on: "than", or the "over" of "over $100"."""
    numbered = (spot for spot in script.asking if any(0 < each.at - spot.word.span[1] < 3 for each in script.figures))
    bounds = (spot for spot in numbered if spot.forms & {"over", "under"})
    return next(chain((spot for spot in script.asking if "than" in spot.forms), bounds), None)


def _sides_of(script: Script, pivot: Spot, lots: list[Lot]) -> tuple[Term, Term]:
    words = content_words(spot for spot in script.asking if spot.at > pivot.at)
    marks = total(each.term for each in script.figures if each.at > pivot.at).used
    common = frozenset.intersection(*(lot.labels.words | {lot.kind.noun} for lot in lots))
    theirs = [
        lot
        for lot in lots
        if (lot.term.used & marks if marks else (lot.labels.words | {lot.kind.noun}) - common & words)
    ]
    if not 0 < len(theirs) < len(lots):
        raise Stuck
    return total(lot.term for lot in lots if lot not in theirs), total(lot.term for lot in theirs)


def _is_a_limit(figure: Figure) -> bool:
    return figure.is_near(cue("limit")) or (figure.is_near({"less", "under"}) and figure.is_near({"must"}))


def _side(script: Script, lot: Lot) -> str:
    """supply, demand or empty, by the words beside its figures."""
    figures = [each for each in measuring(script.figures, lot.kind.dimension) if each.term.used & lot.term.used]
    figures = [each for each in figures if each.kind.noun == lot.kind.noun] or figures
    if any(map(_is_a_limit, figures)):
        return "supply"
    if lot.act in ("cost", "pay", "need", "want") or lot.has("need", "plan") or lot.labels.words & cue("owed"):
        return "demand"
    if figures and figures == in_question(script, figures):
        is_means = figures[0].key in ("subject", "with") or (
            figures[0].per is not None and figures[0].per.dimension == "time"
        )
        return "supply" if is_means and not script.asks({"fit"}) else "demand"
    return role_in((word for each in figures for word in each.near), roles("side"))


def _sides(script: Script, lots: list[Lot]) -> list[str]:
    """A lot that says nothing is on the side that no other has taken. If none says, the demand comes last."""
    sides = [_side(script, lot) for lot in lots]
    if not any(sides) or set(sides) == {"supply"}:
        return [*["supply"] * (len(lots) - 1), "demand"]
    if set(sides) == {"demand"}:
        return ["supply", *sides[1:]]
    return [side or ("supply" if "demand" in sides else "demand") for side in sides]


def _own(sheet: Sheet, supplies: list[Lot]) -> list[Lot]:
    """What somebody else has is no supply of the one who is asked about."""
    script = sheet.story.script
    holders = [(lot, lot.labels.slot("who")) for lot in supplies]
    if not any(script.asks(who) for _, who in holders if sheet.is_person(who)):
        return supplies
    return sheet.keep(supplies, [lot for lot, who in holders if not (lot.is_state and who) or script.asks(who)])


def _supply_and_demand(sheet: Sheet, lots: list[Lot]) -> tuple[Term, Term]:
    sides = _sides(sheet.story.script, lots)
    demands = [lot for lot, side in zip(lots, sides, strict=True) if side == "demand"]
    supplies = _own(sheet, [lot for lot in lots if lot not in demands])
    if len({lot.verb for lot in supplies}) == 1:
        return total(lot.term for lot in supplies), total(lot.term for lot in demands)
    held = level(sheet, supplies, replace(supplies[0], labels=Labels(), marks=frozenset())).term
    if held is None:
        raise Stuck
    return held, total(lot.term for lot in demands)


def _rivals(script: Script, lots: list[Lot]) -> list[Lot]:
    """A share and its whole are not two rival amounts. A claim about the share leaves the whole out."""
    rivals = [lot for lot in lots if not lot.has("whole")] if any(lot.relation for lot in lots) else lots
    if len(rivals) < len(lots) and not script.asks(cue("claim")):
        raise Stuck
    return rivals

"""Who or which: each rival gets an amount, and the answer names the greatest or the least."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.lexicon.numbers import format_number
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.balances import settle
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.labels import Labels, Words
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount
from wordstep.solver.verifier.second_reading.terms import Term, accounting_for, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import DOLLARS, asks_which, in_unit, rated, value_of
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.words import measured_by

_SLOTS = ("who", "sort", "place", "when", "hour", "for", "to", "from", "with")


class _Rival(NamedTuple):
    names: Words
    lots: list[Lot]


def settled(sheet: Sheet, term: Term) -> Fraction:
    settle(sheet, term)
    return value_of(sheet, term)


def told_kinds(sheet: Sheet) -> list[Kind]:
    kinds: list[Kind] = []
    for lot in sheet.lots:
        if not lot.has("implied", "vague") and not any(sheet.fits(lot.kind, kind) for kind in kinds):
            kinds.append(lot.kind._replace(stuff=""))
    return kinds


def excuse_other_kinds(sheet: Sheet) -> None:
    """The stamps of a story whose question is about cards, if no rate joins the two."""
    script, kinds = sheet.story.script, told_kinds(sheet)
    named = [kind for kind in kinds if script.asks({kind.noun})]
    if len(named) == 1 and not any(lot.is_rate for lot in sheet.lots):
        sheet.excuse(lot for lot in sheet.lots if not lot.kind.dimension and not sheet.fits(lot.kind, named[0]))


def _rivals(sheet: Sheet, lots: list[Lot]) -> list[_Rival]:
    """Groups the lots by the slot that tells them apart, or by their nouns."""
    script = sheet.story.script
    is_of_time = script.asks(cue("occasions")) and not script.asks({"who", "whose"})
    for slot in (("when", "hour") if is_of_time else ()) + _SLOTS:
        names = list(dict.fromkeys(filter(None, (lot.labels.slot(slot) for lot in lots))))
        if len(names) > 1 and all(slot in lot.labels.facets for lot in lots[:1]):
            common = frozenset.intersection(*names)
            own = [(each, [lot for lot in lots if lot.labels.slot(slot) == each]) for each in names]
            return [_Rival(each - common or each, group) for each, group in own]
    nouns = list(dict.fromkeys(lot.kind.stuff or lot.kind.noun for lot in lots))
    if len(nouns) < 2:
        raise Stuck
    return [_Rival(frozenset({noun}), [lot for lot in lots if noun in lot.kind]) for noun in nouns]


def _compared_lots(sheet: Sheet) -> list[Lot]:
    script, kinds = sheet.story.script, told_kinds(sheet)
    if script.asks({"money", "worth", "value"}) and script.has(cue("coins")):
        kinds = [DOLLARS]
    options: list[tuple[Kind | None, int]] = [(kind, _strain(sheet, kind) if kinds[1:] else 0) for kind in kinds]
    are_sorts = not any(kind.dimension for kind in kinds) and not any(lot.is_rate for lot in sheet.lots)
    named = [kind for kind in kinds if script.asks({kind.noun})]
    if kinds[1:] and are_sorts and len(named) != 1:
        options.append((None, 0))
    kind = sheet.choose("compared kind", options)
    excuse_other_kinds(sheet)
    return [lot for lot in (lots_of(sheet, kind) if kind else sheet.lots) if not lot.has("implied", "vague", "whole")]


def _strain(sheet: Sheet, kind: Kind) -> int:
    """Of taking the question to compare this kind."""
    script = sheet.story.script
    dimensions = {*map(measured_by, script.asked), "money" if script.asks(cue("bargain")) else ""} - {""}
    if script.asks({kind.noun}) or kind.dimension in dimensions:
        return 0
    return 1 if any(lot.is_rate and lot.kind[:2] == kind[:2] for lot in sheet.lots) else 2


def choosing(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not asks_which(script):
        return None
    extreme = role_in(script.asked, roles("extreme"))
    if not extreme:
        return None
    sheet.lots = [lot for lot in sheet.lots if not (lot.has("question") and not lot.term.used)]
    names, terms, kind = _by_quotient(sheet) or _by_amount(sheet)
    values = [settled(sheet, term) for term in terms]
    is_cost = kind.dimension in ("time", "money") and script.asks(cue("merit"))
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=(extreme == "max") != is_cost)
    if values[ranked[0]] == values[ranked[1]]:
        raise Stuck
    best = accounting_for(terms[ranked[0]], total(number(0, _used(sheet, term)) for term in terms).used)
    return Answer(best, words=" ".join(sorted(names[ranked[0]])), signed=True, beside=(terms[ranked[1]],))


def _used(sheet: Sheet, term: Term) -> int:
    form = sheet.equations.linear(term)
    return form.used if form else 0


def _pairs(script: Script) -> list[list[Figure]]:
    """Two figures for each rival, the one that is divided first."""
    figures = script.figures
    pairs = list(zip(figures[::2], figures[1::2], strict=False))
    are_paired = len(figures) == 2 * len(pairs) > 2 and all(one.sentence == other.sentence for one, other in pairs)
    return [sorted(pair, key=_rank_as_top) for pair in pairs] if are_paired and not rated(figures) else []


def _name(pair: list[Figure]) -> Words:
    """The subject of the pair's clause, with its size if it has one."""
    passage = min(pair, key=lambda each: each.at).passage
    sizes = (format_number(each.value) for each in pair if each.outers and not each.is_money)
    words = (spot.word.norm for spot in passage.spots if spot.key in ("subject", "at", "in", "on"))
    return frozenset((*sizes, *words)) - cue("empty")


def _by_quotient(sheet: Sheet) -> tuple[list[Words], list[Term], Kind] | None:
    """The question is about a speed, a price for one, a share or an area."""
    script = sheet.story.script
    pairs = _pairs(script) if script.asks(cue("quotient") | {"area", "perimeter"}) else []
    if not pairs:
        return None
    top, bottom = pairs[0]
    terms = [(in_unit(one, top.kind), in_unit(other, bottom.kind)) for one, other in pairs]
    names = [_name(pair) for pair in pairs]
    names = [each - frozenset.intersection(*names) for each in names]
    if script.asks({"perimeter"}):
        return names, [number(2) * (one + other) for one, other in terms], top.kind
    return names, [one * other if script.asks({"area"}) else one / other for one, other in terms], top.kind


def _rank_as_top(figure: Figure) -> tuple[int, bool, bool]:
    """Money is reckoned for each of anything, and anything for each hour or each gallon."""
    dimension = figure.kind.dimension
    rank = 0 if dimension == "money" else 2 if dimension in ("time", "volume") else 1
    return rank, figure.key == "out of", bool(figure.outers)


def _by_amount(sheet: Sheet) -> tuple[list[Words], list[Term], Kind]:
    if all(each.value < 1 for each in sheet.story.script.figures):
        sheet.lots = [
            replace(lot, value=lot.relation.factor, relation=None)
            if lot.relation and lot.relation.how == "share"
            else lot
            for lot in sheet.lots
        ]
    relate(sheet)
    lots = _compared_lots(sheet)
    rivals = _offered(sheet, _rivals(sheet, lots))
    return (
        [_spelled(sheet.story.script, rival.names) for rival in rivals],
        [_score(sheet, rival, lots) for rival in rivals],
        lots[0].kind,
    )


def _offered(sheet: Sheet, rivals: list[_Rival]) -> list[_Rival]:
    """ "Who has more, Ann or Bo?" leaves out anybody else."""
    named = [rival for rival in rivals if sheet.story.script.asks(rival.names)]
    if not named[1:]:
        return rivals
    sheet.excuse(lot for rival in rivals if rival not in named for lot in rival.lots)
    return named


def _score(sheet: Sheet, rival: _Rival, lots: list[Lot]) -> Term:
    script, own = sheet.story.script, rival.lots
    if script.asks({"average", "mean"}):
        return total(lot.term for lot in own) / number(len(own))
    who = own[0].labels.slot("who")
    is_stock = script.question is not None and script.question.verb == "have" and rival.names <= who
    if is_stock and any(not lot.is_state for lot in lots):
        want = Lot(-own[0].id, 0, 0, own[0].kind, labels=Labels().adding("who", [who]), verb="have", act="have")
        return amount(sheet, want.marked("now"), lots)
    return total(lot.term for lot in own)


def _spelled(script: Script, names: Words) -> Words:
    """The names as the text has them, and not as lemmas."""
    return frozenset(spot.word.norm for spot in script.spots if spot.word.lemma in names) or names

"""Who or which: each rival gets an amount, and the answer names the greatest or the least."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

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
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit, numbers_of, value_of
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.words import measured_by

_SLOTS = ("who", "sort", "place", "when", "hour", "for", "to", "from", "with")


class _Rival(NamedTuple):
    names: Words
    lots: list[Lot]


def asks_which(script: Script) -> bool:
    if script.question is None or script.asks({"how", "often"}):
        return False
    is_choice = script.asks({"or"}) and script.asks(roles("extreme")) and not script.asks({"what"})
    return is_choice or not {"who", "which", "whose"}.isdisjoint(script.asked[:3])


def settled(sheet: Sheet, term: Term) -> Fraction:
    settle(sheet, term)
    return value_of(sheet, term)


def told_kinds(sheet: Sheet) -> list[Kind]:
    kinds: list[Kind] = []
    for lot in sheet.lots:
        if not lot.has("implied", "vague") and not any(sheet.fits(lot.kind, kind) for kind in kinds):
            kinds.append(lot.kind._replace(stuff=""))
    return kinds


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
    dimensions = {measured_by(word) for word in script.asked} | ({"money"} if script.asks(cue("bargain")) else set())
    tops = {lot.kind[:2] for lot in sheet.lots if lot.is_rate}
    options: list[tuple[Kind | None, int]] = [
        (
            kind,
            0
            if script.asks({kind.noun}) or kind.dimension in dimensions - {""} or len(kinds) == 1
            else 1
            if kind[:2] in tops
            else 2,
        )
        for kind in kinds
    ]
    if len(kinds) > 1 and not any(kind.dimension for kind in kinds) and not tops:
        options.append((None, 0))
    kind = sheet.choose("compared kind", options)
    return [lot for lot in (lots_of(sheet, kind) if kind else sheet.lots) if not lot.has("implied", "vague")]


def choosing(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not asks_which(script):
        return None
    extreme = role_in(script.asked, roles("extreme"))
    if not extreme:
        raise Stuck
    sheet.lots = [lot for lot in sheet.lots if not (lot.has("question") and not lot.term.used)]
    rivals, terms, kind = _by_quotient(sheet) or _by_amount(sheet)
    values = [settled(sheet, term) for term in terms]
    is_cost = kind.dimension in ("time", "money") and script.asks(cue("merit"))
    ranked = sorted(range(len(values)), key=values.__getitem__, reverse=(extreme == "max") != is_cost)
    if values[ranked[0]] == values[ranked[1]]:
        raise Stuck
    best = accounting_for(terms[ranked[0]], total(number(0, _used(sheet, term)) for term in terms).used)
    return Answer(best, words=_spelled(script, rivals[ranked[0]].names), signed=True, rival=terms[ranked[1]])


def _used(sheet: Sheet, term: Term) -> int:
    form = sheet.equations.linear(term)
    return form.used if form else 0


def _by_quotient(sheet: Sheet) -> tuple[list[_Rival], list[Term], Kind] | None:
    """Each rival has two figures, and the question is about a speed, a price for one, a share or an area."""
    script = sheet.story.script
    figures = [each for each in script.figures if not script.is_in_question(each) or len(script.figures) == 4]
    if len(figures) % 2 or len(figures) < 4 or not script.asks(cue("quotient") | {"area", "perimeter"}):
        return None
    pairs = list(zip(figures[::2], figures[1::2], strict=True))
    if any(one.sentence != other.sentence or one.per or other.per for one, other in pairs):
        return None
    firsts = [next((lot for lot in sheet.lots if numbers_of(lot) & one.term.used), None) for one, _ in pairs]
    lots = [lot for lot in firsts if lot]
    if len(lots) < len(pairs) or len(rivals := _rivals(sheet, lots)) != len(pairs):
        raise Stuck
    top, bottom = sorted(pairs[0], key=_rank_as_top)
    ranked = [sorted(pair, key=_rank_as_top) for pair in pairs]
    terms = [(in_unit(one, top.kind), in_unit(other, bottom.kind)) for one, other in ranked]
    if script.asks({"area"}):
        return rivals, [one * other for one, other in terms], top.kind
    if script.asks({"perimeter"}):
        return rivals, [number(2) * (one + other) for one, other in terms], top.kind
    return rivals, [one / other for one, other in terms], top.kind


def _rank_as_top(figure: Figure) -> tuple[int, bool, bool]:
    """Money is reckoned for each of anything, and anything for each hour or each gallon."""
    dimension = figure.kind.dimension
    rank = 0 if dimension == "money" else 2 if dimension in ("time", "volume") else 1
    return rank, figure.key == "out of", bool(figure.outers)


def _by_amount(sheet: Sheet) -> tuple[list[_Rival], list[Term], Kind]:
    if all(each.value < 1 for each in sheet.story.script.figures):
        sheet.lots = [
            replace(lot, value=lot.relation.factor, relation=None)
            if lot.relation and lot.relation.how == "share"
            else lot
            for lot in sheet.lots
        ]
    relate(sheet)
    lots = _compared_lots(sheet)
    rivals = _rivals(sheet, lots)
    return rivals, [_score(sheet, rival, lots) for rival in rivals], lots[0].kind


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


def _spelled(script: Script, names: Words) -> str:
    """The words of the first phrase that holds the names."""
    for passage in script.passages:
        for _, phrase in passage.phrases:
            told = [word for word in (*phrase.modifiers, phrase.head) if word]
            if any(word.lemma in names or word.norm in names for word in told):
                return " ".join(word.text for word in told)
    return " ".join(sorted(names))

"""Finds the amount that a comparison is made with, by the words that the standard has and the compared lot lacks."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import AGE, POSSIBLY, converted
from wordstep.solver.verifier.second_reading.labels import Words
from wordstep.solver.verifier.second_reading.lots import Lot, Relation
from wordstep.solver.verifier.second_reading.matching import by_deed, clash, is_wider, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount
from wordstep.solver.verifier.second_reading.terms import Term, total

Options = list[tuple[list[Lot], int]]


def telling_words(lot: Lot) -> Words:
    """What the text says of a lot's standard, and not of the lot."""
    base = lot.relation.base if lot.relation else None
    if base is None or lot.relation is None:
        return frozenset()
    return (lot.relation.focus | {base.kind.noun, base.kind.stuff}) - lot.names - {""}


def standard_of(sheet: Sheet, lot: Lot, relation: Relation) -> Term:
    twin = sheet.twins.get(lot.id, lot)
    base, words = relation.base, telling_words(lot)
    others = [other for other in sheet.around(twin, words) if not other.has("implied")]
    if base is None or not (
        words or base.verb != lot.verb or (base.marks - lot.marks) & {"now", "start"} or base.shift != lot.shift
    ):
        return _unsaid(sheet, lot, others)
    base = replace(base, kind=twin.kind) if base.has("guessed") else base
    found = sheet.choose(("standard", lot.id), _candidates(sheet, lot, base, words, others))
    if not found:
        per = tuple(replace(per, count=None) for per in twin.per if not per.soft)
        marks = base.marks - {"restates"} | {"compared"}
        return sheet.add(replace(base, per=per, relation=None, at=lot.at - 1, sources=0, marks=marks)).term + base.shift
    if any(other.is_rate for other in found) and not lot.per and _are_counted(found):
        return amount(sheet, base, lots_of(sheet, base.kind, chain=(lot.id,)))
    return _told(sheet, lot, base, found)


def _are_counted(rates: list[Lot]) -> bool:
    return all(per.count for rate in rates for per in rate.per)


def _candidates(sheet: Sheet, lot: Lot, base: Lot, words: Words, others: list[Lot]) -> Options:
    """The lots that have most of the standard's words; or none, for a standard that the text never tells."""
    is_joint, who = base.labels.has_list, base.labels.facets.get("who", ())
    others = [other for other in others if not is_wider(other, base) and (is_joint or not _is_a_total(other, base))]
    fitting = [other for other in others if _may_be_compared(sheet, other, base, lot)]
    if joint := [other for other in fitting if is_joint and other.labels.facets.get("who") == who]:
        return [(joint, 0)]
    is_own_stock = base.is_state and not lot.is_state and base.labels.slot("who") <= lot.names
    if words and not is_own_stock:
        return _by_words(sheet, lot, base, words, fitting)
    alike = [other for other in fitting if other.verb == base.verb or base.is_state] or fitting
    return [([], 1), (alike, 0)] if alike else [([], 0)]


def _by_words(sheet: Sheet, lot: Lot, base: Lot, words: Words, fitting: list[Lot]) -> Options:
    shared = [len(words & other.names) for other in fitting]
    most = max(shared, default=0)
    if not most:
        earlier = [other for other in fitting if other.id < lot.id]
        is_someone_else = base.labels.slot("who") in sheet.story.notes.cast.names
        return [([], 0), (earlier, 2)] if len(earlier) == 1 and not is_someone_else else [([], 0)]
    least = 1 if base.labels.has_list else most
    best = [other for other, count in zip(fitting, shared, strict=True) if count >= least]
    unrivalled = [other for other in best if not clash(other, base, ("sort", "who"))]
    return [(unrivalled, 0)] if unrivalled else [(best, int(most < len(words))), ([], 1)]


def _is_a_total(other: Lot, base: Lot) -> bool:
    return other.has("total") and not other.labels.slot("who") & base.labels.slot("who")


def _may_be_compared(sheet: Sheet, other: Lot, base: Lot, lot: Lot) -> bool:
    if sheet.is_of(other, base.kind, POSSIBLY if base.kind.noun not in sheet.story.counted else 0):
        return True
    if base.labels.has_list and other.kind.noun in base.labels.slot("sort"):
        return True
    is_renamed = base.kind.noun in other.names and other.kind[:2] == lot.kind[:2]
    return is_renamed or (lot.has("guessed") and not other.has("as for", "as in"))


def _unsaid(sheet: Sheet, lot: Lot, others: list[Lot]) -> Term:
    """With no "than", the standard is an amount told shortly before."""
    earlier = [other for other in others if other.id < lot.id and not other.has("vague")]
    earlier = earlier or [other for other in sheet.lots if other.id < lot.id]
    alike = [other for other in earlier if sheet.fits(other.kind, lot.kind)]
    earlier = alike or [other for other in earlier if _has_the_same_role(other, lot)] or earlier
    earlier = [other for other in earlier if not other.labels.clashes("sort", lot.labels)] or earlier
    while earlier[1:] and _is_listed_with(earlier[-1], lot):
        earlier = earlier[:-1]
    if not earlier:
        raise Stuck
    found = earlier[-1]
    _adopt(sheet, lot, found)
    return converted(found.term, found.kind, lot.kind) + lot.shift


def _has_the_same_role(other: Lot, lot: Lot) -> bool:
    """After "bought 4 pens for $12", "bought twice as many pads" doubles the pens and not their price."""
    return other.verb == lot.verb and other.has("as object") and lot.has("as object")


def _is_listed_with(other: Lot, lot: Lot) -> bool:
    """In "half as many cats and twice as many birds" both have the one standard."""
    return other.sentence == lot.sentence and other.relation is not None and other.relation.base is None


def _told(sheet: Sheet, lot: Lot, base: Lot, named: list[Lot]) -> Term:
    excused = sheet.excused
    if base.has("start") and not lot.has("start") and not any(other.has("start") for other in named):
        named = named[:1]
    if base.is_state and len(named) > 1 and any(not other.is_state for other in named):
        named = [other for other in named if (other.at < lot.at or other.has("start")) and not other.is_rate] or named[
            :1
        ]
        if len(named) > 1:
            return amount(sheet, base.marked("now"), named) + base.shift
    if len(named) > 1 and not base.labels.has_list:
        named = _nearest(sheet, base, named)
    sheet.excused = excused
    _adopt(sheet, lot, named[0])
    return total(converted(other.term, other.kind, lot.kind) + base.shift for other in named)


def _nearest(sheet: Sheet, base: Lot, named: list[Lot]) -> list[Lot]:
    named = [other for other in named if sheet.fits(other.kind, base.kind)] or named
    named = narrow(sheet, by_deed(sheet, named, base)[0] or named, base)[0]
    if base.kind == AGE and len(named) > 1 and all(other.labels == named[0].labels for other in named):
        raise Stuck  # two ages of one person
    return named


def _adopt(sheet: Sheet, lot: Lot, base: Lot) -> None:
    """What is compared with a rate or a measure is one too."""
    is_vague = lot.has("guessed") or (base.kind.dimension and not (lot.kind.noun and lot.kind.dimension))
    kind = base.kind if is_vague else lot.kind
    per = lot.per or tuple(replace(per, count=None) for per in base.per if not per.soft and per.kind.dimension)
    sheet.update(base.marked("compared"))
    if (
        "sort" not in lot.labels.facets
        and kind == base.kind
        and not telling_words(lot) & base.labels.slot("sort")
        and telling_words(lot)
    ):
        lot = replace(lot, labels=lot.labels.adding("sort", base.labels.facets.get("sort", ())))
        sheet.update(lot)
    if (kind, per) != (lot.kind, lot.per):
        labels = (
            lot.labels.adding("sort", [frozenset({lot.kind.noun})])
            if not lot.has("guessed") and kind != lot.kind and lot.kind.noun
            else lot.labels
        )
        sheet.update(replace(lot, kind=kind, per=per, labels=labels))

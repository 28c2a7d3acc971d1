"""Finds the amount that a comparison is made with."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.kinds import converted
from wordstep.solver.verifier.second_reading.lots import Lot, Relation
from wordstep.solver.verifier.second_reading.matching import by_deed, clash, narrow
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.sums import amount
from wordstep.solver.verifier.second_reading.terms import Term, total


def standard_of(sheet: Sheet, lot: Lot, relation: Relation) -> Term:
    twin = sheet.twins.get(lot.id, lot)
    others = [other for other in sheet.lots if other.id != twin.id and not other.has("implied")]
    sheet.spend(len(others))
    if relation.base is None:
        return _unsaid(sheet, lot, others)
    base = replace(relation.base, kind=twin.kind) if relation.base.has("guessed") else relation.base
    named = [other for other in others if _is_named(sheet, other, base, relation, lot)]
    named = [other for other in named if not clash(other, base, ("sort", "who"))] or named
    if not named or (clash(named[0], base) and not sheet.allow(("told standard", lot.id), 1)):
        per = tuple(replace(per, count=None) for per in twin.per if not per.soft)
        fresh = replace(base, per=per, relation=None, at=lot.at - 1, sources=0, marks=base.marks - {"restates"})
        return sheet.add(fresh).term + lot.shift
    if any(other.is_rate for other in named) and not lot.per and sheet.allow(("whole standard", lot.id), 0):
        return amount(sheet, base, lots_of(sheet, base.kind, chain=(lot.id,)))
    return _told(sheet, lot, base, named)


def _unsaid(sheet: Sheet, lot: Lot, others: list[Lot]) -> Term:
    """With no "than", the standard is an amount told shortly before."""
    earlier = [other for other in others if other.id < lot.id and not other.has("vague")]
    earlier = [other for other in earlier if sheet.fits(other.kind, lot.kind)] or earlier
    earlier = [other for other in earlier if not other.labels.clashes("sort", lot.labels)] or earlier
    found = sheet.choose(("standard", lot.id), [(other, rank) for rank, other in enumerate(reversed(earlier[-3:]))])
    _adopt(sheet, lot, found)
    return converted(found.term, found.kind, lot.kind)


def _told(sheet: Sheet, lot: Lot, base: Lot, named: list[Lot]) -> Term:
    excused = sheet.excused
    if base.is_state and len(named) > 1 and any(not other.is_state for other in named):
        before = [other for other in named if other.at <= lot.at and not other.is_rate] or named[:1]
        return amount(sheet, base.marked("now"), before) + lot.shift
    named = narrow(sheet, by_deed(sheet, named, base)[0] or named, base)[0]
    sheet.excused = excused
    _adopt(sheet, lot, named[0])
    return total(converted(other.term, other.kind, lot.kind) + lot.shift for other in named)


def _is_named(sheet: Sheet, other: Lot, base: Lot, relation: Relation, lot: Lot) -> bool:
    words = other.labels.words | {other.kind.noun}
    if not sheet.fits(other.kind, base.kind) and not (base.kind.noun in words and other.kind[:2] == lot.kind[:2]):
        return bool(lot.has("guessed") and relation.focus and relation.focus <= words)
    if len(other.labels.facets.get("who", ())) > 1 or other.has("total"):
        return other.labels.facets.get("who") == base.labels.facets.get("who")
    facets = [facet for facet in base.labels.facets.values() if facet[0] & relation.focus]
    return all(any(each <= words or (each & words and len(each) > 2) for each in facet) for facet in facets)


def _adopt(sheet: Sheet, lot: Lot, base: Lot) -> None:
    """What is compared with a rate or a measure is one too."""
    kind = base.kind if lot.has("guessed") or (base.kind.dimension and not lot.kind.noun) else lot.kind
    per = lot.per or tuple(replace(per, count=None) for per in base.per if not per.soft and per.kind.dimension)
    if (kind, per) != (lot.kind, lot.per):
        sheet.update(replace(lot, kind=kind, per=per))

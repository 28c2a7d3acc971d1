"""One thing under two names. These are settled once the whole story is known, since the evidence may come late."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.kinds import AGE, ONCE_A, UNNAMED, Kind
from wordstep.solver.verifier.second_reading.labels import Labels
from wordstep.solver.verifier.second_reading.lots import Lot, Per


class Names:
    def __init__(self, lots: list[Lot]) -> None:
        told = [lot for lot in lots if not lot.has("implied", "asked") and lot.kind.noun]
        self._kinds = list(dict.fromkeys(lot.kind for lot in told))
        self._counted = {lot.kind.noun: lot.kind for lot in reversed(lots) if not lot.has("implied", "guessed")}
        self._periods = {per.kind for lot in lots for per in lot.per}
        self._slots = {
            words: slot for lot in reversed(lots) for slot, facet in lot.labels.facets.items() for words in facet
        }
        self._sorts = _sort_nouns(told)
        self._pairs = _stuffs(told, lots)
        self._has_ages = any(lot.kind == AGE for lot in lots)

    def settled(self, lot: Lot) -> Lot:
        for change in (self._as_sort, self._as_age, self._with_unit):
            lot = _throughout(lot, change)
        if lot.relation and lot.relation.base and lot.relation.how == "compare":
            base = self._aligned(lot.relation.base, lot, lot.relation.focus)
            lot = replace(lot, relation=replace(lot.relation, base=base))
        return lot

    def _as_sort(self, lot: Lot) -> Lot:
        lot = replace(lot, per=tuple(map(self._per_as_sort, lot.per))) if lot.per else lot
        for _ in range(3):
            if lot.kind.noun in self._sorts:
                labels = lot.labels.adding("sort", [frozenset({lot.kind.noun})])
                lot = replace(lot, kind=self._sorts[lot.kind.noun], labels=labels)
        return lot

    def _per_as_sort(self, per: Per) -> Per:
        noun = per.kind.noun
        return replace(per, kind=self._sorts[noun], sorts=per.sorts | {noun}) if noun in self._sorts else per

    def _as_age(self, lot: Lot) -> Lot:
        """Where ages are told or asked, "Jo is 4 years less than ..." is one."""
        return (
            replace(lot, kind=AGE) if self._has_ages and lot.verb == "be" and lot.kind[:2] == ("year", "time") else lot
        )

    def _with_unit(self, lot: Lot) -> Lot:
        """ "Twice as long", in a story of hours, is in hours."""
        kind = lot.kind
        if not lot.has("implied") and kind.noun in ONCE_A and Kind(ONCE_A[kind.noun], "time") in self._periods:
            return replace(lot, kind=Kind(ONCE_A[kind.noun], "time"))
        if lot.verb == "seat" and lot.has("guessed") and "seat" in self._counted:
            return replace(lot, kind=self._counted["seat"])
        if lot.has("asked", "question") or not self._kinds:
            return lot
        if kind == UNNAMED:
            return replace(lot, kind=self._kinds[0], other_kinds=tuple(self._kinds[1:3])).marked("guessed")
        if kind.noun and kind.noun in self._pairs and not lot.has("implied"):
            labels = lot.labels.adding("sort", [frozenset({kind.noun})])
            return replace(lot, kind=self._pairs[kind.noun], labels=labels)
        return self._in_told_unit(lot) if lot.value is None and not kind.noun and kind.dimension != "money" else lot

    def _in_told_unit(self, lot: Lot) -> Lot:
        units = {each.noun for each in self._kinds if each.dimension == lot.kind.dimension}
        if units:
            return replace(lot, kind=lot.kind._replace(noun=min(units))) if len(units) == 1 else lot
        measures = [each for each in self._kinds if each.dimension] or self._kinds
        return replace(lot, kind=measures[0]).marked("guessed")

    def _aligned(self, base: Lot, lot: Lot, focus: frozenset[str]) -> Lot:
        """Moves a word of the standard to where the story otherwise has it: its kind, or another slot."""
        for slot, (words, *others) in base.labels.facets.items():
            if others or slot not in ("who", "sort", "for") or not words <= focus or lot.labels.says((words,)):
                continue
            own = Labels().adding(slot, lot.labels.facets.get(slot, ()))
            labels = base.labels.without(slot).over(own)
            noun = next((word for word in sorted(words) if word in self._counted), "")
            if noun and words not in self._slots and not lot.kind.dimension and noun not in lot.names:
                return replace(
                    base, kind=self._counted[noun], labels=labels.without("sort").adding("sort", [words - {noun}])
                )
        return base


def _sort_nouns(told: list[Lot]) -> dict[str, Kind]:
    """After "12 of the sweets are mints", mints are sweets of a sort."""
    parts = [lot for lot in told if lot.has("named") and lot.has("part", "rest") and not lot.kind.dimension]
    sorts = {noun: lot.kind for lot in reversed(parts) for noun in lot.labels.slot("sort")}
    wholes = {lot.kind.noun for lot in told if lot.has("total")}
    return {noun: kind for noun, kind in sorts.items() if noun != kind.noun and noun not in wholes}


def _stuffs(told: list[Lot], lots: list[Lot]) -> dict[str, Kind]:
    """After "5 acres of land", "the rest of the land" is in acres."""
    counted = {lot.kind.noun for lot in lots if not lot.relation}
    portions = (lot.kind for lot in told if lot.kind.noun in ("pair", "piece") or lot.kind.dimension)
    return {kind.stuff: kind for kind in portions if kind.stuff not in counted}


def _throughout(lot: Lot, change: Callable[[Lot], Lot]) -> Lot:
    """Applies a change to a lot, and to the description of its base."""
    lot = change(lot)
    if lot.relation and lot.relation.base:
        return replace(lot, relation=replace(lot.relation, base=change(lot.relation.base)))
    return lot

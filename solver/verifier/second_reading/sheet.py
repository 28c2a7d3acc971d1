"""The working of one derivation: its lots, its equations and its choices."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Chooser
from wordstep.solver.verifier.second_reading.equations import Equations
from wordstep.solver.verifier.second_reading.kinds import CERTAINLY, Kind
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term

_SHORT, _NEAR = 30, 6


class Sheet:
    def __init__(self, story: Story, chooser: Chooser) -> None:
        self.story = story
        self.lexicon = story.notes.lexicon
        self.fits = story.kinds.fits
        self.choose, self.allow, self.charge = chooser.choose, chooser.allow, chooser.charge
        self.prefer = chooser.prefer
        self.spend = chooser.budget.spend
        self.equations = Equations(chooser.budget)
        self.lots: list[Lot] = []
        self.excused = 0  # numbers that the derivation explains without computing with them
        self.unit_counts: dict[object, Lot] = {}
        self.declined = 0  # the strain of passing over topics that the story only looked like
        self.is_related = False
        self.rated = False  # whether two amounts of a clause have been read as a rate
        self.twins: dict[int, Lot] = {}  # the told lot that a compared one was merged into
        self.parts: list[tuple[Term, Term]] = []  # each share or rest, with the whole that it lies in
        self.partners: list[int] = []  # pairs of numbers that tell of one event, so that using one explains both

    def add(self, lot: Lot) -> Lot:
        """Enters a lot, as an unknown if it has no value."""
        lot = replace(lot, value=lot.value or self.equations.unknown(), sources=lot.sources | 1 << lot.id)
        self.lots.append(lot)
        return lot

    def excuse(self, lots: Iterable[Lot]) -> None:
        """Sets lots aside for a reason that the text gives, so that their numbers are not missed."""
        for lot in lots:
            self.excused |= lot.term.used | (lot.relation.used if lot.relation else 0)

    def keep(self, lots: list[Lot], kept: list[Lot]) -> list[Lot]:
        """`kept`, with the others excused."""
        if len(kept) < len(lots):
            ids = {id(lot) for lot in kept}
            self.excuse(lot for lot in lots if id(lot) not in ids)
        return kept

    def told(self, kind: Kind, looseness: int = CERTAINLY) -> list[Lot]:
        """The lots of a kind that the text gives an amount for."""
        return [lot for lot in self.lots if self.is_of(lot, kind, looseness) and not lot.has("implied", "vague")]

    def is_of(self, lot: Lot, kind: Kind, looseness: int = CERTAINLY) -> bool:
        """ "12 of the sweets are mints" is a lot of sweets, and of mints."""
        return self.fits(lot.kind, kind, looseness) or (lot.has("named") and kind.noun in lot.labels.slot("sort"))

    def around(self, lot: Lot, words: frozenset[str]) -> list[Lot]:
        """The other lots; in a long story, only those that are near it or have one of some words."""
        others = [other for other in self.lots if other.id != lot.id]
        if len(others) > _SHORT:
            others = [
                each for each in others if abs(each.id - lot.id) < _NEAR or not words.isdisjoint(each.labels.words)
            ]
        self.spend(len(others))
        return others

    @property
    def is_long(self) -> bool:
        return len(self.lots) > _SHORT

    def remove(self, lot: Lot) -> None:
        self.lots = [other for other in self.lots if other.id != lot.id]

    def update(self, lot: Lot) -> None:
        self.lots = [lot if other.id == lot.id else other for other in self.lots]

    def value(self, term: Term) -> Fraction | None:
        return self.equations.value(term)

    def is_less(self, one: Lot, other: Lot) -> bool:
        return (self.value(one.term) or 0) < (self.value(other.term) or 0)

    def is_open(self, lot: Lot) -> bool:
        return self.equations.is_open(lot.term)

    def is_loose(self, lot: Lot) -> bool:
        """Whether it is a "some" that no equation holds."""
        return lot.has("vague") and not lot.term.unknowns & self.equations.bound

    def is_person(self, words: frozenset[str]) -> bool:
        return words in self.story.notes.cast.people

"""The working of one derivation: its lots, its equations and its choices."""

from __future__ import annotations

from fractions import Fraction

from msgspec.structs import replace

from wordstep.solver.verifier.second_reading.choices import Chooser
from wordstep.solver.verifier.second_reading.equations import Equations
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.story import Story
from wordstep.solver.verifier.second_reading.terms import Term


class Sheet:
    def __init__(self, story: Story, chooser: Chooser) -> None:
        self.story = story
        self.lexicon = story.notes.lexicon
        self.fits = story.kinds.fits
        self.choose, self.allow, self.charge = chooser.choose, chooser.allow, chooser.charge
        self.spend = chooser.budget.spend
        self.equations = Equations(chooser.budget)
        self.lots: list[Lot] = []
        self.excused = 0  # numbers that the derivation explains without computing with them
        self.unit_counts: dict[object, Lot] = {}

    def add(self, lot: Lot) -> Lot:
        """Enters a lot, as an unknown if it has no value."""
        lot = replace(lot, value=lot.value or self.equations.unknown(), sources=lot.sources | 1 << lot.id)
        self.lots.append(lot)
        return lot

    def remove(self, lot: Lot) -> None:
        self.lots = [other for other in self.lots if other.id != lot.id]

    def update(self, lot: Lot) -> None:
        self.lots = [lot if other.id == lot.id else other for other in self.lots]

    def value(self, term: Term) -> Fraction | None:
        return self.equations.value(term)

    def is_open(self, lot: Lot) -> bool:
        return self.equations.is_open(lot.term)

    def is_person(self, words: frozenset[str]) -> bool:
        return words in self.story.notes.cast.people

"""One attempt at a story: its amounts as quantities on a sheet, and the lots that sums are taken from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.graph import Domain, Given, Measure, Quantity
from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Stated
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.sheet import Budget, Sheet


class Lot(NamedTuple):
    """An amount that is there to be counted: one that the text tells, or a rate times a count."""

    amount: Amount
    node: int
    sources: frozenset[int]  # the amounts that it is made from, so that none is counted twice
    is_alive: bool = False  # it counts animals


class Product(NamedTuple):
    rate: Lot
    counted: Lot
    node: int


Signed = tuple[int, Lot]


def measure_of(kind: Kind, per: Sequence[Kind] = ()) -> Measure:
    under = [each.unit for each in per if each.dimension != "count"] + [each.noun for each in per]
    unit = kind.unit or (kind.noun if kind.dimension == "count" else "")
    return Measure(unit, kind.dimension, under[0] if under else "")


class Board:
    def __init__(self, story: Discourse, lexicon: Lexicon, budget: Budget) -> None:
        self.story, self.lexicon, self.budget = story, lexicon, budget
        self.sheet = Sheet(budget)
        self.lots: list[Lot] = []
        self.opened: set[int] = set()  # the quantities that were added as unknown counts or rates
        self.settled: set[int] = set()  # the amounts that a topic has related, so that none is to be looked for
        self.products: list[Product] = []
        self.doubted: set[int] = set()  # the quantities that are related by a step that the words only suggest
        self.barred: set[int] = set()  # those that are sums with no licence
        stated = [each for each in story.statements if isinstance(each, Stated)]
        self.stated = {each.amount: each.value for each in stated}
        self.is_whole = all(
            each.value.denominator == 1 for each in stated if story.amounts[each.amount].kind.dimension == "count"
        )
        for amount in story.amounts:
            self.quantity(amount)
        self.sheet.givens += [Given(s.amount, s.value, s.source, s.spans, s.constant) for s in stated]
        for statement in story.statements:
            if isinstance(statement, Equal):
                self._write(statement)

    def quantity(self, amount: Amount) -> int:
        is_count = amount.kind.dimension == "count" and self.is_whole and not amount.per
        domain: Domain = "signed" if amount.signed else "count" if is_count else "amount"
        measure = measure_of(amount.kind, amount.per)
        return self.sheet.add(Quantity(amount.label, measure, domain, (amount.span,), amount.vague))

    def lot(self, index: int) -> Lot:
        amount = self.story.amounts[index]
        return Lot(amount, index, frozenset({index}), "animal" in self.lexicon.noun_classes(amount.kind.noun))

    def unknown(self, amount: Amount) -> Lot:
        node = self.quantity(amount)
        self.opened.add(node)
        return Lot(amount, node, frozenset({node}))

    def _write(self, equal: Equal) -> None:
        sheet, operands = self.sheet, list(equal.operands)
        wanted = sheet.quantities[equal.result].measure
        if equal.schema == "rate":
            under = sheet.quantities[operands[0]].measure.per
            operands[1] = sheet.convert(operands[1], Measure(under, sheet.quantities[operands[1]].measure.dimension))
        elif equal.schema != "formula":
            operands = [sheet.convert(operand, wanted) for operand in operands]
        sheet.relate(
            equal.operation, equal.schema, equal.rule, equal.result, operands, (equal.span,), equal.signs,
            equal.assumptions, equal.note,
        )  # fmt: skip

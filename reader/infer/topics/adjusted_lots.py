"""The adjustments that a story tells, and the parts that its lots play in them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from wordstep.frames.statements import OF_ANYTHING, Amount, Kind, Role
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import LIKELY, closeness

SIGNS = {"down": -1, "loss": -1, "off": -1, "up": 1, "gain": 1, "charge": 1, "cut": 0, "either": 0}


@dataclass
class Adjustment:
    role: Role
    rate: int | None = None
    step: int | None = None

    @property
    def amounts(self) -> frozenset[int]:
        return frozenset(index for index in (self.rate, self.step) if index is not None)


def roles_of(board: Board) -> list[Role]:
    return [amount.role for amount in board.story.amounts if amount.role]


def sizes_of(adjustments: Sequence[Adjustment]) -> frozenset[int]:
    return frozenset().union(*(each.amounts for each in adjustments))


def adjustments_of(board: Board) -> list[Adjustment]:
    """In the order that they apply: charges come last, unless the text says otherwise."""
    amounts = board.story.amounts
    sized = [(index, each.role) for index, each in enumerate(amounts) if each.role and each.role.name]
    found: list[Adjustment] = []
    for index, role in sorted(sized, key=lambda pair: pair[1].part == "step" or pair[0] not in board.stated):
        is_told_rate = role.part == "rate" and index in board.stated
        if is_told_rate or (adjustment := _lacking(found, role)) is None:
            found.append(adjustment := Adjustment(role))
        setattr(adjustment, role.part, index)
    kept = [each for each in found if each.rate is not None or _stands_alone(board, each)]
    is_ordered = any("later" in amounts[index].cues for index in sizes_of(kept))
    return sorted(kept, key=lambda each: min(each.amounts) if is_ordered else each.role.way == "charge")


def _lacking(found: list[Adjustment], role: Role) -> Adjustment | None:
    """The one adjustment that lacks this rate or step, and has its name or goes its way."""
    free = [each for each in found if getattr(each, role.part) is None]
    alike = [each for each in free if role.way == "either" or SIGNS[each.role.way] == SIGNS[role.way]]
    named = [each for each in alike if each.role.name == role.name]
    fitting = named or [each for each in alike if {role.way, each.role.way} & OF_ANYTHING]
    return fitting[0] if len(fitting) == 1 else None


def _stands_alone(board: Board, adjustment: Adjustment) -> bool:
    """A step with no rate is an amount like any other, unless it comes off a price or lies between two told ends."""
    roles, way = roles_of(board), adjustment.role.way
    parts, is_told = {role.part for role in roles}, adjustment.step in board.stated
    if is_told and board.story.amounts[adjustment.step or 0].per:
        return False
    if way in ("gain", "loss"):  # Several gains and losses only add up.
        return sum(role.way in ("gain", "loss") for role in roles) == 1 and (is_told or "sold" in parts)
    if is_told:
        return way == "off"
    return "rate" not in parts and "before" in parts and not parts.isdisjoint(("after", "new"))


def parts_of(board: Board, lot: Lot) -> set[str]:
    told = [board.story.amounts[index] for index in lot.sources if index < len(board.story.amounts)]
    return {each.role.part for each in told if each.role and each.kind.dimension == lot.amount.kind.dimension}


def lots_of(board: Board, kind: Kind, without: frozenset[int] = frozenset()) -> list[Lot]:
    lots = [lot for lot in board.lots if closeness(board.lexicon, lot.amount.kind, kind) <= LIKELY]
    lots = outermost([lot for lot in lots if lot.sources.isdisjoint(without)])
    return [lot for lot in lots if "weak" not in lot.amount.cues and lot.node != board.story.asked]


def is_income(amount: Amount) -> bool:
    return amount.effect == "gains" or (bool(amount.marked("recipient")) and not amount.marked("agent"))


def joined(board: Board, lots: Sequence[Lot]) -> Lot:
    if len(lots) == 1:
        return lots[0]
    first = min(lots, key=lambda lot: lot.amount.effect == "price").amount
    marks = tuple(dict.fromkeys(mark for lot in lots for mark in lot.amount.marks))
    amount = replace(first, label=labels.subtotal(first.kind), marks=marks, typical=None, per=(), role=None)
    node = board.sheet.total(board.quantity(amount), [(1, lot.node) for lot in lots], "parts", "sum", ("listed_parts",))
    return Lot(amount, node, frozenset().union(*(lot.sources for lot in lots)))


def like(board: Board, node: int, model: int) -> int:
    """What is said of an amount per thing is per thing too: the discount on a price per pound."""
    quantity = board.sheet.quantities[node]
    measure = replace(quantity.measure, per=quantity.measure.per or board.sheet.quantities[model].measure.per)
    board.sheet.quantities[node] = replace(quantity, measure=measure)
    return node

"""Steps that the words only suggest. One may carry a short proof, but a long one goes wrong through it too often."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from wordstep.frames.graph import Relation
from wordstep.frames.statements import STATES
from wordstep.reader.infer.board import Board, Product

_SHORT = 2
"""The steps of a short proof."""


def rests_on_a_doubt(board: Board, relations: Sequence[Relation]) -> bool:
    sheet = board.sheet
    nodes = {node for relation in relations for node in sheet.members(relation)}
    if any(sheet.leader(node) in nodes for node in board.barred):
        return True
    steps = [each for each in relations if each.operation != "same" and each.schema != "conversion"]
    if len(steps) <= _SHORT:
        return False
    taken = {node for each in relations for sign, node in zip(each.signs, each.operands, strict=False) if sign < 0}
    products = [each for each in board.products if sheet.leader(each.node) in nodes and each.node not in taken]
    board.budget.spend(len(products) ** 2 // 8)
    is_doubted = any(sheet.leader(node) in nodes for node in board.doubted)
    return is_doubted or any(_overlap(one, other) for one, other in combinations(products, 2))


def _overlap(one: Product, other: Product) -> bool:
    """One rate is taken over a count and over its part, or one count of things takes two rates of a kind."""
    if one.counted is other.counted and (
        one.rate.node in other.rate.amount.whole or other.rate.node in one.rate.amount.whole
    ):
        return True
    if one.rate is other.rate:
        counts = one.counted.amount, other.counted.amount
        is_nested = (len(one.counted.sources) > 1) != (len(other.counted.sources) > 1)
        is_part = bool(counts[0].whole) != bool(counts[1].whole) and counts[0].kind.noun == counts[1].kind.noun
        are_other_times = counts[0].kind.dimension == "time" and counts[0].verb != counts[1].verb
        is_other_deed = are_other_times and one.rate.amount.effect not in STATES and "extra" not in counts[1].cues
        return is_nested or is_part or is_other_deed
    kinds = one.rate.amount.kind, other.rate.amount.kind
    are_alike = (kinds[0].noun, kinds[0].dimension) == (kinds[1].noun, kinds[1].dimension)
    rates = one.rate.amount, other.rate.amount
    is_told_apart = (
        kinds[0].sorts != kinds[1].sorts
        or rates[0].span == rates[1].span
        or rates[0].marked("place", "purpose", "time") != rates[1].marked("place", "purpose", "time")
        or {each.effect for each in rates} == {"gains", "loses"}
    )
    return (
        one.counted is other.counted
        and one.counted.amount.kind.dimension == "count"
        and are_alike
        and not is_told_apart
    )

"""Numbers that the question has no use for, so that no rule need strain to give them a place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from wordstep.frames.graph import Given, Relation
from wordstep.frames.statements import Amount, Equal
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.relate import LIKELY, closeness, concepts, features


def are_beside_the_point(board: Board, unused: Sequence[Given], relations: Sequence[Relation]) -> bool:
    story, sheet = board.story, board.sheet
    nodes = {node for relation in relations for node in sheet.members(relation)} | set(story.wanted)
    used = [amount for index, amount in enumerate(story.amounts) if sheet.leader(index) in nodes]
    asked = [each for each in used if each.status == "referred" and each.event == story.events]
    idle = _amounts_given(board, unused)
    has_mixed_lot = any(each.kind.options for each in used if each.status == "told")
    if not asked or has_mixed_lot or any(each.status == "bare" for each in idle):
        return False
    board.budget.spend(len(idle) * len(used) // 4)
    foreign = _foreign(idle, used, frozenset().union(*map(concepts, asked)))
    return all(
        not foreign.isdisjoint(concepts(each))
        or _is_rival(board, each, asked, used)
        or _is_of_other_things(board, each, used)
        for each in idle
    )


def _foreign(idle: Sequence[Amount], used: Sequence[Amount], asked: frozenset[str]) -> frozenset[str]:
    """The words of unused amounts that stand where an amount that is told alike has a word of the question."""
    told = [each for each in used if each.status == "told"]
    latest = max((each.event for each in idle), default=0)
    picking = asked.union(*(concepts(each) for each in told if each.event > latest and not each.per))
    known = asked.union(*map(concepts, told))
    picked: dict[tuple[object, str], set[str]] = defaultdict(set)  # by way of telling, and slot
    for twin in (each for each in told if "extra" not in each.cues):
        for slot, words in _by_slot(twin).items():
            picked[_way_told(twin), slot] |= words & picking
    found: set[str] = set()
    for amount in (each for each in idle if not each.whole and "total" not in each.cues):
        for slot, words in _by_slot(amount).items():
            if not picked[_way_told(amount), slot] <= concepts(amount):
                found |= words - known
    return frozenset(found)


def _by_slot(amount: Amount) -> dict[str, set[str]]:
    words: dict[str, set[str]] = defaultdict(set)
    for kind in (amount.kind, *amount.unders):
        words["kind"] |= {kind.noun, kind.stuff} - {""}
        words["sort"] |= kind.sorts
    for slot, referent in amount.marks:
        words[slot] |= referent.concepts
    return words


def _way_told(amount: Amount) -> tuple[str, bool, str]:
    return amount.verb, bool(amount.per), amount.kind.dimension


def _is_rival(board: Board, amount: Amount, asked: Sequence[Amount], used: Sequence[Amount]) -> bool:
    """The question names one holder, time or sort, which a used amount has, and this one has another."""
    told = [each for each in used if each.status == "told"]
    return not amount.per and all(
        any(
            feature.specific and feature.judge(amount) == "apart" and any(feature.judge(e) == "inside" for e in told)
            for feature in features(board.lexicon, wanted)
        )
        for wanted in asked
    )


def _is_of_other_things(board: Board, amount: Amount, used: Sequence[Amount]) -> bool:
    """It counts or measures something else, and is no rate or sample that could turn one kind into another."""
    shares = [each for each in board.story.amounts if each.vague or "equal" in each.cues]
    kinds = [kind for each in (*used, *shares) for kind in (each.kind, *each.unders)]
    if amount.per or "equal" in amount.cues or amount.event == board.story.events or _is_priced(amount, used):
        return False
    is_setting = "start" in amount.cues or (
        amount.kind.dimension == "length" and amount.typical is not None and bool(amount.typical.sorts)
    )
    is_sample = any(each.event == amount.event and "beside" in each.cues | amount.cues for each in used)
    is_plain = amount.kind.dimension == "count" or is_setting
    return (
        is_plain
        and (is_setting or not is_sample)
        and all(closeness(board.lexicon, amount.kind, kind) > LIKELY for kind in kinds)
    )


def _is_priced(count: Amount, used: Sequence[Amount]) -> bool:
    """The adults are not beside the point, where "adult tickets" have a price."""
    return any(each.effect == "price" and count.kind.noun in concepts(each) for each in used)


def drop_unwanted_prices(board: Board) -> None:
    """Of a list of prices, where the story goes on to name some of the things, the others are not bought."""
    amounts = board.story.amounts
    prices = [lot for lot in board.lots if _is_listed_price(lot.amount) and lot.node in board.stated]
    if len(prices) < 2 or any(each.status == "referred" and each.event < board.story.events for each in amounts):
        return
    listed = {lot.node for lot in prices}
    naming = [each for index, each in enumerate(amounts) if index not in listed and each.role is None]
    named = frozenset().union(*map(concepts, naming))
    unwanted = [lot for lot in prices if lot.amount.unders[0].noun not in named]
    if len(unwanted) < len(prices):
        board.lots = [lot for lot in board.lots if all(lot is not each for each in unwanted)]


def _is_listed_price(amount: Amount) -> bool:
    is_of_any = amount.typical is not None and any("indefinite" in agent.classes for agent in amount.marked("agent"))
    return amount.effect == "price" and is_of_any and "past" not in amount.cues


def _amounts_given(board: Board, givens: Sequence[Given]) -> list[Amount]:
    """The amount that each number is, or helps to define."""
    equals = [each for each in board.story.statements if isinstance(each, Equal)]
    defined = {operand: each.result for each in equals for operand in each.operands if operand in board.stated}
    return [board.story.amounts[defined.get(given.quantity, given.quantity)] for given in givens]

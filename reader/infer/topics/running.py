"""Sums that take every lot of a kind, whoever's it is: spans of time end to end, and the changes of one level."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import STATES, Amount
from wordstep.lexicon.signs import shows
from wordstep.reader import labels
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.finding import candidates
from wordstep.reader.infer.topics.sufficiency import supply_or_demand

_SIGNS = {"gains": 1, "puts": 1, "loses": -1, "removes": -1}


def below_zero(board: Board) -> None:
    """Where one amount of a dimension may be below zero, so may the others."""
    signed = {each.kind.dimension for each in board.story.amounts if each.signed and each.status == "told"}
    is_scored = shows(board.story.signs, "may_be_negative")
    for index, amount in enumerate(board.story.amounts):
        if (is_scored or amount.kind.dimension in signed) and amount.status == "referred":
            board.sheet.quantities[index] = replace(board.sheet.quantities[index], domain="signed")


def _all_of(board: Board, index: int, amount: Amount) -> list[Lot]:
    lots = outermost(candidates(board, amount, frozenset({index})))
    return [lot for lot in lots if "weak" not in lot.amount.cues]


def _end_to_end(board: Board, index: int, amount: Amount) -> None:
    lots = _all_of(board, index, amount)
    if len(lots) == 1:
        board.sheet.identify(index, board.sheet.convert(lots[0].node, board.sheet.quantities[index].measure))
    elif lots:
        board.sheet.total(index, [(1, lot.node) for lot in lots], "parts", "sum", ("listed_parts",))


def _net_change(board: Board, index: int, amount: Amount) -> None:
    if changes := _history(board, index, amount)[1]:
        board.sheet.total(index, [(sign, lot.node) for sign, lot in changes], "change", "level", ("no_untold_changes",))


def _level(board: Board, index: int, amount: Amount) -> None:
    """A height or a balance that is never told starts at zero, but a temperature does not."""
    level, changes = _history(board, index, amount)
    terms = _from_level(level, changes, amount) if level else [] if amount.kind.dimension == "temperature" else changes
    if terms:
        assumed = ("no_untold_changes",) if level else ("no_untold_changes", "starts_at_zero")
        board.sheet.total(index, [(sign, lot.node) for sign, lot in terms], "change", "level", assumed)


def _history(board: Board, index: int, amount: Amount) -> tuple[Lot | None, list[Signed]]:
    lots = _all_of(board, index, amount)
    levels = [lot for lot in lots if lot.amount.effect in STATES]
    changes = [(_SIGNS.get(lot.amount.effect, 0), lot) for lot in lots if lot not in levels]
    # Anyone may change a balance, but a height is changed only by the one who is at it.
    movers = [each for lot in lots for each in lot.amount.marked("agent") if amount.kind.dimension == "length"]
    named = [each for lot in lots for each in lot.amount.marked("place", "agent") if "name" in each.classes]
    places = {each.owner or each.key for each in (*movers, *named)}
    is_plain = all(sign for sign, _ in changes) and all(lot.amount.mode == "actual" for lot in lots)
    if len(levels) > 1 or len(places) > 1 or not is_plain:
        raise refuse("unsupported", labels.NOT_ONE_LEVEL, amount.span)
    return next(iter(levels), None), changes


def _is_then(lot: Lot, wanted: Amount) -> bool:
    return not {each.key for each in lot.amount.marked("time")}.isdisjoint(each.key for each in wanted.marked("time"))


def _from_level(level: Lot, changes: list[Signed], wanted: Amount) -> list[Signed]:
    """Forward from a level that comes before the changes, and backward from one that comes after."""
    told = level.amount
    if then := [place for place, lot in enumerate((level, *(lot for _, lot in changes))) if _is_then(lot, wanted)]:
        changes = changes[: then[-1]] if changes[:1] and told.event <= changes[0][1].amount.event else changes
    is_told_last = "now" in told.cues or all(lot.amount.event < told.event for _, lot in changes)
    looks_back = "start" in wanted.cues or ("past" in wanted.cues and "past" not in told.cues)
    if "start" in told.cues or not (is_told_last or looks_back):
        return [] if "start" in wanted.cues else [(1, level), *changes]
    if (not is_told_last and "past" in told.cues) or not wanted.cues.isdisjoint(("now", "future")):
        return []
    return [(1, level), *((-sign, lot) for sign, lot in changes)]


_RULES: dict[str, Callable[[Board, int, Amount], None]] = {
    "all told": _end_to_end,
    "level": _level,
    "net change": _net_change,
    "supply": supply_or_demand,
    "demand": supply_or_demand,
}


def is_settled_later(board: Board, index: int, amount: Amount) -> bool:
    """These take in the amounts that comparisons give, so they wait for those."""
    return amount.rule in _RULES


def settle(board: Board) -> bool:
    for index, amount in enumerate(board.story.amounts):
        if amount.status == "referred" and amount.rule in _RULES:
            _RULES[amount.rule](board, index, amount)
    return False

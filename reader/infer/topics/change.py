"""Change from a bill: what is handed over, less what it all costs."""

from __future__ import annotations

from wordstep.frames.statements import Role
from wordstep.reader.infer.board import Board, Lot
from wordstep.reader.infer.each import multiply_out
from wordstep.reader.infer.topics.adjusted_lots import (
    joined,
    lots_of,
    parts_of,
    roles_of,
)


def put_tender_by(board: Board) -> None:
    """The note that is paid with is no part of what is paid, so it has a place only where there is change."""
    if Role("change") not in roles_of(board) and "left" not in board.story.amounts[board.story.asked or 0].cues:
        others = [lot for lot in board.lots if lot.amount.role != Role("tender") or "beside" not in lot.amount.cues]
        board.lots = others if any(lot.amount.kind.dimension == "money" for lot in others) else board.lots


def give_change(board: Board) -> bool:
    story, asked = board.story, board.story.asked or 0
    changes = [index for index, each in enumerate(story.amounts) if each.role == Role("change")]
    if len(changes) != 1 or story.amounts[change := changes[0]].kind.dimension != "money":
        return False
    tenders, costs = _tenders_and_costs(board, change)
    wanted = story.amounts[asked]
    is_cost_asked = change in board.stated and wanted.kind.dimension == "money" and not wanted.per
    costs += [board.lot(asked)] if is_cost_asked else []
    if not tenders or not costs or any(lot.amount.per for lot in costs):
        return False
    board.lots = [lot for lot in board.lots if lot.node != change and lot not in tenders]
    terms = [(1, joined(board, tenders).node), (-1, joined(board, costs).node)]
    board.sheet.total(change, terms, "parts", "change from a bill")
    return is_cost_asked or change == asked


def _tenders_and_costs(board: Board, change: int) -> tuple[list[Lot], list[Lot]]:
    """With nothing handed over, the change is from what was held."""
    multiply_out(board)
    lots = lots_of(board, board.story.amounts[change].kind, frozenset({change}))
    tenders = [lot for lot in lots if "tender" in parts_of(board, lot)][-1:]
    tenders = tenders or [lot for lot in lots if lot.amount.effect == "holds"]
    return tenders, [lot for lot in lots if lot not in tenders and lot.amount.effect not in ("holds", "gains")]

"""The rule of the shortfall: what is still needed is the goal, less what is there or is done."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.statements import STATES, Amount
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import concepts, features
from wordstep.reader.infer.sums import distinct


def shortfall(board: Board, wanted: Amount, lots: Sequence[Lot]) -> list[Signed]:
    sorts = wanted.kind.sorts | {wanted.kind.stuff}
    own = [feature for feature in features(board.lexicon, wanted) if feature.key in sorts]
    lots = [lot for lot in outermost(lots) if all(feature.judge(lot.amount) != "apart" for feature in own)]
    lots = [lot for lot in lots if not (lot.amount.mode == "needed" and "extra" in lot.amount.cues)]
    goals = distinct(board, _goals(wanted, lots))
    progress = [
        lot for lot in lots if lot not in goals and lot.amount.mode == "actual" and "weak" not in lot.amount.cues
    ]
    if not goals or not progress:
        return []
    is_stock = any(lot.amount.effect in ("holds", "gains") for lot in progress)
    deeds = {wanted.verb, *(goal.amount.verb for goal in goals)}
    is_task = any(lot.amount.verb in deeds and lot.amount.effect in ("none", "unknown") for lot in progress)

    def is_setback(amount: Amount) -> bool:
        gainer = amount.flow.gainer
        is_received = gainer is not None and any(gainer.keys <= agent.keys for agent in wanted.marked("agent"))
        if "extra" in amount.cues and amount.verb not in deeds and len(progress) > 1 and is_task:
            return True  # More work comes in.
        return is_stock and amount.effect in ("loses", "removes") and amount.verb not in deeds and not is_received

    return [(1, lot) for lot in goals] + [(1 if is_setback(lot.amount) else -1, lot) for lot in progress]


def _goals(wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """What the question aims at; else what is needed, planned or to be paid; else the whole that is worked through."""
    for is_goal in (
        lambda amount: amount.event == wanted.event,
        lambda amount: amount.mode != "actual" or amount.effect == "price",
        lambda amount: "able" in amount.cues,
    ):
        if goals := [lot for lot in lots if is_goal(lot.amount)]:
            return goals
    return [
        lot
        for lot in lots[:1]
        if lot.amount.effect in STATES or wanted.verb in concepts(lot.amount) - {lot.amount.verb}
    ]

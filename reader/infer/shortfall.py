"""The rule of the shortfall: what is still needed is the goal, less what is there or is done."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wordstep.frames.statements import STATES, Amount
from wordstep.reader.infer.board import Board, Lot, Signed
from wordstep.reader.infer.each import outermost
from wordstep.reader.infer.relate import concepts, may_be_of_sort
from wordstep.reader.infer.sums import distinct, is_lack


def shortfall(board: Board, wanted: Amount, lots: Sequence[Lot]) -> list[Signed]:
    lots = [
        lot for lot in outermost(lots) if may_be_of_sort(board.lexicon, lot.amount, wanted) and not is_lack(lot.amount)
    ]
    goals = distinct(board, _goals(wanted, lots))
    progress = [
        lot
        for lot in lots
        if lot not in goals
        and (lot.amount.mode == "actual" or _is_income(lot.amount))
        and "weak" not in lot.amount.cues
    ]
    if not goals or not progress:
        return []
    deeds = {wanted.verb, *(goal.amount.verb for goal in goals)}
    setbacks = _setbacks(wanted, progress, deeds)
    return [(1, lot) for lot in goals] + [(1 if lot in setbacks else -1, lot) for lot in progress]


def _setbacks(wanted: Amount, progress: Sequence[Lot], deeds: set[str]) -> list[Lot]:
    """What leads away from the goal: more work that comes in, or a loss from what was gathered."""
    is_stock = any(lot.amount.effect in ("holds", "gains") for lot in progress)
    is_task = any(lot.amount.verb in deeds and lot.amount.effect in ("none", "unknown") for lot in progress)
    others = [lot for lot in progress if lot.amount.verb not in deeds]
    return [
        lot for lot in others if (is_task and "extra" in lot.amount.cues) or (is_stock and _is_loss(lot.amount, wanted))
    ]


def _is_loss(amount: Amount, wanted: Amount) -> bool:
    gainer = amount.flow.gainer
    is_received = gainer is not None and any(gainer.keys <= agent.keys for agent in wanted.marked("agent"))
    return amount.effect in ("loses", "removes") and not is_received


def _goals(wanted: Amount, lots: Sequence[Lot]) -> list[Lot]:
    """What the question aims at; else what is needed, planned or to be paid; else the whole that is worked through."""
    tests: tuple[Callable[[Amount], bool], ...] = (
        lambda amount: amount.event == wanted.event,
        lambda amount: (amount.mode != "actual" and not _is_income(amount)) or amount.effect == "price",
        lambda amount: "able" in amount.cues or ("future" in amount.cues and amount.effect == "holds"),
    )
    for is_goal in tests:
        if goals := [lot for lot in lots if is_goal(lot.amount)]:
            return goals
    is_begun = bool(lots) and lots[0].amount.verb == wanted.verb and wanted.effect == "none"
    wholes = [lot for lot in lots if lot.amount.verb != wanted.verb] if is_begun else lots
    return [lot for lot in wholes[:1] if _is_worked_through(lot.amount, wanted)]


def _is_worked_through(whole: Amount, wanted: Amount) -> bool:
    """The pages that Bo has are there to be read, but the money that he has is not there to be paid."""
    is_funds = whole.effect == "holds" and whole.kind.dimension == "money" and wanted.effect == "loses"
    return (whole.effect in STATES and not is_funds) or wanted.verb in concepts(whole) - {whole.verb}


def _is_income(amount: Amount) -> bool:
    """What a planned sale will bring goes toward the goal."""
    return (
        amount.effect == "gains"
        and amount.kind.dimension == "money"
        and "beside" in amount.cues
        and amount.mode != "actual"
    )

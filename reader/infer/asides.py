"""Numbers that the question has no use for, so that no rule need strain to give them a place."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.graph import Given, Relation
from wordstep.frames.statements import Amount
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.relate import LIKELY, closeness, features


def are_beside_the_point(board: Board, unused: Sequence[Given], relations: Sequence[Relation]) -> bool:
    story, sheet = board.story, board.sheet
    nodes = {node for relation in relations for node in sheet.members(relation)} | set(story.wanted)
    used = [amount for index, amount in enumerate(story.amounts) if sheet.leader(index) in nodes]
    asked = [each for each in used if each.status == "referred" and each.event == story.events]
    idle = [story.amounts[given.quantity] for given in unused]
    board.budget.spend(len(idle) * len(used) // 4)
    return bool(asked) and all(
        each.status == "told" and (_is_rival(board, each, asked, used) or _is_of_other_things(board, each, used))
        for each in idle
    )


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
    """It is a plain count of something else, and no measure or rate that could turn one kind into another."""
    kinds = [
        *(each.kind for each in used),
        *(
            under
            for each in board.story.amounts
            for under in each.per
            if each.vague or each in used or "equal" in each.cues
        ),
    ]
    is_alone = all(each.event != amount.event or "beside" not in each.cues | amount.cues for each in used)
    is_plain = amount.kind.dimension == "count" and not amount.per and "equal" not in amount.cues and is_alone
    return is_plain and all(closeness(board.lexicon, amount.kind, kind) > LIKELY for kind in kinds)

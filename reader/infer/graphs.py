"""The finished graph: the relations that bear on the question, and the numbers that are set aside."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.graph import Given, Graph, Relation, SetAside, TimeOfDay
from wordstep.frames.statements import Amount
from wordstep.reader import labels
from wordstep.reader.infer.board import Board


def graph_of(board: Board, relations: Sequence[Relation]) -> Graph:
    sheet, story = board.sheet, board.story
    assert story.asked is not None
    used, idle = _used(board, relations), idle_givens(board, relations)
    givens = [given for given in sheet.givens if sheet.leader(given.quantity) in used] + idle
    ids = {node: place for place, node in enumerate(sorted(used | {sheet.leader(given.quantity) for given in idle}))}

    def renamed(node: int) -> int:
        return ids[sheet.leader(node)]

    asked, form = story.amounts[story.asked], story.form
    if form is not None and not isinstance(form, TimeOfDay):
        form = replace(form, quantities=tuple(map(renamed, form.quantities)))
    return Graph(
        quantities=tuple(sheet.quantities[node] for node in ids),
        givens=tuple(replace(given, quantity=renamed(given.quantity)) for given in givens),
        relations=tuple(
            replace(each, result=renamed(each.result), operands=tuple(map(renamed, each.operands)))
            for each in relations
        ),
        asked=renamed(story.asked),
        question=story.question,
        set_aside=tuple(_aside(renamed(given.quantity), story.amounts[given.quantity], asked) for given in idle),
        form=form,
    )


def _aside(quantity: int, amount: Amount, asked: Amount) -> SetAside:
    """Names the first thing in which an unused amount differs from the asked one."""
    if amount.kind.plural != asked.kind.plural and amount.kind.plural and asked.kind.plural:
        return SetAside(quantity, "other_kind", amount.kind.plural, asked.kind.plural)
    for slot in ("agent", "time", "place"):
        own, wanted = amount.marked(slot), asked.marked(slot)
        if own and wanted and own[0].key != wanted[0].key:
            return SetAside(
                quantity, "other_holder" if slot == "agent" else "other_occasion", own[0].words, wanted[0].words
            )
    return SetAside(quantity, "other_event", *labels.events(amount, asked))


def _used(board: Board, relations: Sequence[Relation]) -> set[int]:
    sheet = board.sheet
    return {*map(sheet.leader, board.story.wanted), *(node for each in relations for node in sheet.members(each))}


def idle_givens(board: Board, relations: Sequence[Relation]) -> list[Given]:
    """The numbers of the text that the relations do not use."""
    sheet, story, used = board.sheet, board.story, _used(board, relations)
    spoken = {given.spans for given in sheet.givens if sheet.leader(given.quantity) in used}
    return [
        given
        for given in sheet.givens
        if given.source == "text" and given.spans not in spoken and "weak" not in story.amounts[given.quantity].cues
    ]

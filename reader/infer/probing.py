"""Graphs for a story that has asked nothing yet, so that a stream or a refusal can show what it has come to."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Graph
from wordstep.frames.statements import Amount, Discourse, Equal
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer import STANCES
from wordstep.reader.infer.attempts import attempt
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.graphs import graph_of
from wordstep.reader.infer.sheet import Budget


def without_question(story: Discourse) -> Discourse:
    """What it asked for is then only an operand, so the story can be asked something else."""
    if story.asked is None:
        return story
    amounts = list(story.amounts)
    for index in story.wanted:
        amounts[index] = replace(amounts[index], status="bare")
    return replace(story, amounts=tuple(amounts), asked=None, form=None)


def graph_for(story: Discourse, wanted: Amount | int, lexicon: Lexicon, budget: Budget) -> Graph | None:
    """As if the story asked for a new amount, or for one of its own, and with nothing supposed."""
    asked, statements = len(story.amounts), story.statements
    if isinstance(wanted, int):
        own, wanted = wanted, replace(story.amounts[wanted], status="bare")
        statements += (Equal("same", "identity", "identity", asked, (own,), wanted.span),)
    story = without_question(story)
    story = replace(story, amounts=(*story.amounts, wanted), statements=statements, asked=asked, question=wanted.span)
    board = Board(story, lexicon, budget)
    if (reach := attempt(board, STANCES[0])) is None:
        return None
    return graph_of(board, [board.sheet.relations[index] for index in reach.bearing_on(story.wanted)])


def graph_as_told(story: Discourse, lexicon: Lexicon, budget: Budget) -> Graph:
    """Every amount, under its own id, and only the relations that the sentences state. `asked` is -1 for none."""
    sheet = Board(story, lexicon, budget).sheet
    asked = -1 if story.asked is None else story.asked
    return Graph(tuple(sheet.quantities), tuple(sheet.givens), tuple(sheet.relations), asked, story.question, ())

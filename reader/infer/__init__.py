"""From a story's statements to candidate graphs. Nothing here knows a word of English."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.frames.graph import Graph
from wordstep.frames.statements import Discourse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.attempts import Stance, attempt
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.graphs import graph_of
from wordstep.reader.infer.reach import Reach
from wordstep.reader.infer.sheet import Budget

STANCES = (
    Stance("told", "stated"),
    Stance("untold", "stated"),
    Stance("over", "stated"),
    Stance("told", "samples"),
    Stance("told", "open"),
    Stance("untold", "samples"),
    Stance("untold", "open"),
    Stance("other words", "stated"),
    Stance("other words", "samples"),
    Stance("other words", "open"),
)
"""From the one that supposes least to the one that supposes most."""


class Candidate(NamedTuple):
    graph: Graph
    is_fixed: bool  # its relations leave the asked quantity no freedom
    is_sound: bool  # its values could be true

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Less is better: a reading that leaves the question open, or a number without a place, explains less."""
        return not self.is_fixed, len(self.graph.set_aside), not self.is_sound


def infer(story: Discourse, lexicon: Lexicon, budget: Budget) -> Candidate:
    """The graph that accounts for most of the story, and supposes least in doing so."""
    candidates = []
    for stance in STANCES:
        board = Board(story, lexicon, budget)
        if (reach := attempt(board, stance)) is not None:
            candidates.append(_candidate(board, reach))
            if candidates[-1].rank == (False, 0, False):
                break
    if not candidates:
        return as_told(story, lexicon, budget)
    return min(candidates, key=lambda candidate: candidate.rank)


def as_told(story: Discourse, lexicon: Lexicon, budget: Budget) -> Candidate:
    """The graph of the statements alone, with nothing inferred."""
    board = Board(story, lexicon, budget)
    return _candidate(board, Reach(board.sheet))


def _candidate(board: Board, reach: Reach) -> Candidate:
    sheet, wanted = board.sheet, board.story.wanted
    relations = [sheet.relations[index] for index in reach.bearing_on(wanted)]
    return Candidate(graph_of(board, relations), all(map(reach.fixes, wanted)), sheet.is_sound(relations))

"""From a story's statements to candidate graphs. Nothing here knows a word of English."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordstep.frames.graph import Given, Graph, Relation
from wordstep.frames.statements import Amount, Discourse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.asides import are_beside_the_point
from wordstep.reader.infer.attempts import Stance, attempt
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.doubts import rests_on_a_doubt
from wordstep.reader.infer.graphs import graph_of, idle_givens
from wordstep.reader.infer.reach import Reach
from wordstep.reader.infer.settings import of_one_whole, of_the_counted_things, spread_over_counts, within_one_period
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.infer.strangers import asks_of_a_stranger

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
    unused: int  # the numbers that have no place in it
    is_sound: bool  # its values could be true
    is_enough: bool  # it is fixed and sound, and the question itself tells each unused number apart

    @property
    def rank(self) -> tuple[bool, int, bool]:
        """Less is better: a reading that leaves the question open, or a number without a place, explains less."""
        return not self.is_fixed, self.unused, not self.is_sound


def infer(story: Discourse, lexicon: Lexicon, budget: Budget) -> Candidate:
    """The graph that accounts for most of the story, and supposes least in doing so."""
    if asks_of_a_stranger(story, lexicon):
        return as_told(story, lexicon, budget)
    candidates: list[Candidate] = []
    for told, stance in _ways(story):
        board = Board(told, lexicon, budget)
        if (reach := attempt(board, stance)) is not None:
            candidate = _candidate(board, reach)
            if candidate.is_fixed and rests_on_a_doubt(board, _bearing(board, reach)):
                if not candidate.unused or (candidate.is_enough and not candidates):
                    return as_told(story, lexicon, budget)
                continue
            if not any(candidate.rank) or (stance.is_plain and candidate.is_enough):
                return candidate
            if _is_borne_out(candidate, stance):
                candidates.append(candidate)
    if not candidates:
        return as_told(story, lexicon, budget)
    return min(candidates, key=lambda candidate: candidate.rank)


def _is_borne_out(candidate: Candidate, stance: Stance) -> bool:
    """What is supposed must lead to values that could be true, and other words must give every number a place."""
    if stance.is_plain or not candidate.is_fixed:
        return True
    return candidate.is_sound and (candidate.is_enough or not candidate.unused or stance.asked != "other words")


def as_told(story: Discourse, lexicon: Lexicon, budget: Budget) -> Candidate:
    """The graph of the statements alone, with nothing inferred."""
    board = Board(story, lexicon, budget)
    return _candidate(board, Reach(board.sheet))


def _ways(story: Discourse) -> Iterator[tuple[Discourse, Stance]]:
    story = of_the_counted_things(of_one_whole(story) or story)
    yield from ((story, stance) for stance in STANCES if stance.asked != "other words")
    for retell in (within_one_period, spread_over_counts):
        if (retold := retell(story)) is not None:
            yield from ((retold, stance) for stance in STANCES if stance.rates == "stated")
    yield from ((story, stance) for stance in STANCES if stance.asked == "other words")


def _candidate(board: Board, reach: Reach) -> Candidate:
    sheet, story = board.sheet, board.story
    relations = _bearing(board, reach)
    unused = _unused(story, idle_givens(board, relations))
    is_fixed, is_sound = all(map(reach.fixes, story.wanted)), sheet.is_sound(relations)
    is_enough = is_fixed and is_sound and are_beside_the_point(board, unused, relations)
    return Candidate(graph_of(board, relations), is_fixed, len(unused), is_sound, is_enough)


def _unused(story: Discourse, idle: Sequence[Given]) -> list[Given]:
    marked = {(mark.referent.noun, mark.referent.key) for each in story.amounts for mark in each.marks} if idle else ()
    nouns = [noun for noun, _ in marked]
    return [given for given in idle if not _only_counts_the_listed(story.amounts[given.quantity], given, nouns)]


def _only_counts_the_listed(count: Amount, given: Given, nouns: list[str]) -> bool:
    """ "3 bells" may say no more than that there is a first, a second and a third. `nouns` has one for each thing."""
    is_few = count.kind.dimension == "count" and 1 < given.value <= 5
    return "echo" in count.cues or (is_few and given.value <= nouns.count(count.kind.noun))


def _bearing(board: Board, reach: Reach) -> list[Relation]:
    return [board.sheet.relations[index] for index in reach.bearing_on(board.story.wanted)]

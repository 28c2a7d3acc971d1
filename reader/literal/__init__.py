"""Literal problems: bare computations, equations, number puzzles and conversions, with no story around them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.forms import Direction, Exercise
from wordstep.frames.graph import Graph
from wordstep.frames.literal import Term, terms_in
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.reader.limits import MAX_CANDIDATES, MAX_LITERAL_TERMS, MAX_QUESTIONS, too_large
from wordstep.reader.literal.lowering import graph_of
from wordstep.reader.literal.script import tasks_of
from wordstep.reader.sentence import ReadSentence


class LiteralQuestion(NamedTuple):
    graphs: tuple[Graph, ...]  # one for each way to read the text
    directions: tuple[Direction, ...]
    aside: tuple[Span, ...]  # the words of the directions
    others: tuple[Span, ...]  # the words of other questions


def is_literal(read: Sequence[ReadSentence], has_options: bool) -> bool:
    """Whether every sentence is bare arithmetic or talk about it, and the sentences or the options give a number."""
    if not all(sentence.exercises for sentence in read):
        return False
    terms = terms_in(line for sentence in read for line in sentence.exercises[0].lines)
    return any(term.op == "figure" or has_options for term in terms)


def literal_questions(read: Sequence[ReadSentence], offered: Sequence[Term | None]) -> list[LiteralQuestion]:
    """Each thing that is asked. A parse that makes no sense gives way to one that does. Raises RefusalError."""
    whole = read[0].span[0], read[-1].span[1]
    _check_size(read, whole)
    readings: list[list[LiteralQuestion]] = []
    refusals: list[RefusalError] = []
    for exercises in product(*(sentence.exercises for sentence in read)):
        try:
            tasks = tasks_of(exercises, whole, offered)
            if len(tasks) > MAX_QUESTIONS:
                raise RefusalError(too_large(f"The text asks more than {MAX_QUESTIONS} questions. Split it up.", whole))
            readings.append([LiteralQuestion((graph_of(task.lines),), *task[1:]) for task in tasks])
        except RefusalError as error:
            refusals.append(error)
    if not readings:
        raise refusals[0]
    if len({tuple((task.directions, task.others) for task in tasks) for tasks in readings}) > 1:
        raise refuse("ambiguous", "The text can be read as asking different things. Add brackets or commas.", whole)
    return [
        rivals[0]._replace(graphs=tuple(dict.fromkeys(rival.graphs[0] for rival in rivals)))
        for rivals in zip(*readings, strict=True)
    ]


def _check_size(read: Sequence[ReadSentence], whole: Span) -> None:
    parses = prod(len(sentence.exercises) for sentence in read)
    if parses > MAX_CANDIDATES:
        raise RefusalError(too_large("The text can be read in too many ways. Add brackets or commas.", whole))
    if parses * sum(_size(sentence.exercises[0]) for sentence in read) > MAX_LITERAL_TERMS:
        raise RefusalError(too_large("The text has too many numbers and operations. Split it up.", whole))


def _size(exercise: Exercise) -> int:
    return sum(1 for line in exercise.lines for term in line.terms for _ in term.walk())

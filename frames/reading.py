"""A whole text as the reader understood it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from wordstep.frames.base import Frozen, Span
from wordstep.frames.forms import Direction
from wordstep.frames.graph import Graph
from wordstep.frames.refusal import Refusal
from wordstep.frames.syntax import Sentence

if TYPE_CHECKING:
    from wordstep.frames.logic import LogicGraph

Front = Literal["reader", "hybrid", "regex"]


class SentenceReport(Frozen, frozen=True):
    span: Span
    parsed: bool


class Option(Frozen, frozen=True):
    letter: str
    marker: Span
    span: Span  # with its marker
    reading: Reading | None = None  # of its number, as a literal problem; None for mere words


class Part(Frozen, frozen=True):
    """One question of a text, read as a plain problem from the text with all that is not its own blanked out."""

    reading: Reading | Refusal
    directions: tuple[Direction, ...] = ()
    options: tuple[Option, ...] = ()
    others: tuple[Span, ...] = ()  # the words of other questions, and of facts that come after it


class Reading(Frozen, frozen=True):
    """The text and all its candidate graphs. Pass it on or show it; its fields are not public."""

    text: str
    graphs: tuple[Graph, ...] | tuple[LogicGraph, ...]
    sentences: tuple[SentenceReport, ...]
    front: Front = "reader"
    frames: tuple[tuple[Sentence, ...], ...] = ()  # for each sentence of arithmetic, its rival parses
    parts: tuple[Part, ...] = ()  # empty for one plain question; else `graphs` holds those of all the parts
    siblings: tuple[Graph, ...] = ()  # for one of several questions, a graph of each later one
    is_directed: bool = False  # the text says how to write the answer, and so expects one that is not whole

    @property
    def quantity_graphs(self) -> tuple[Graph, ...]:
        return tuple(graph for graph in self.graphs if isinstance(graph, Graph))

    @property
    def logic_graphs(self) -> tuple[LogicGraph, ...]:
        return tuple(graph for graph in self.graphs if not isinstance(graph, Graph))

"""An answer stands only if the second reading, which is told nothing of it, gives the same."""

from __future__ import annotations

from wordstep.frames.graph import Graph
from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution
from wordstep.lexicon.units import conversion
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.errors import UnconfirmedError
from wordstep.solver.verifier.second_reading import Opinion, read_again


def confirm(reading: Reading, solution: Solution, lexicon: Lexicon) -> None:
    graph = reading.quantity_graphs[0]
    opinion = read_again(reading.frames, lexicon)
    if opinion.value is None and not opinion.words:
        raise UnconfirmedError("A second, independent reading of the text found no single answer.", graph.question)
    if not agrees(opinion, graph, solution):
        raise UnconfirmedError("Two independent readings of the text gave different answers.", graph.question)


def agrees(opinion: Opinion, graph: Graph, solution: Solution) -> bool:
    if opinion.value is None or solution.value is None:
        return opinion.words.casefold() == solution.answer.casefold()
    factor = conversion(opinion.unit, graph.quantities[graph.asked].measure.unit)
    return opinion.value * (factor or 1) == solution.value

"""Tells a solution as steps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.reading import Reading
from wordstep.frames.solution import Explanation, Solution
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.quantities import realize_quantities

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

__all__ = ["RealizerError", "realize"]


def realize(reading: Reading, solution: Solution, lexicon: Lexicon | None = None) -> Explanation:
    """The steps of the first candidate graph; all candidates agree on the answer."""
    if reading.parts:
        from wordstep.realizer.forms import realize_parts

        steps = realize_parts(reading, solution, lambda part, proof: realize(part, proof, lexicon).steps)
        return Explanation(steps, solution.assumptions)
    if graphs := reading.logic_graphs:
        from wordstep.realizer.logic import realize_logic

        told = realize_logic(reading.text, graphs[0], solution)
        return Explanation(tuple(replace(step, rule="logic") for step in told), solution.assumptions)
    if not reading.graphs or not solution.derivations:
        raise RealizerError("The solution has no proof to tell.")
    graph = reading.quantity_graphs[0]
    if graph.literal is not None:
        from wordstep.realizer.literal import realize_literal

        return Explanation(realize_literal(reading.text, graph, graph.literal, solution), solution.assumptions)
    steps = realize_quantities(reading, graph, solution, lexicon)
    return Explanation(steps, solution.assumptions)

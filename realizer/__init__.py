"""Tells a solution as steps."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.reading import Reading
from wordstep.frames.solution import Explanation, Solution, Step
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.quantities import realize_quantities

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

__all__ = ["RealizerError", "realize", "told_once"]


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


def told_once(steps: Iterable[Step]) -> tuple[Step, ...]:
    """The steps of several questions, less the facts and the sums that an earlier question has told."""
    told: dict[object, Step] = {}
    for step in steps:
        told.setdefault((step.equation, step.spans[:1]) if step.operands else step, step)
    return tuple(told.values())

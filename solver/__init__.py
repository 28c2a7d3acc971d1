"""Solves candidate graphs exactly."""

from __future__ import annotations

from wordstep.frames.reading import Reading
from wordstep.frames.refusal import refuse
from wordstep.frames.solution import Solution
from wordstep.solver.quantities import solve_quantities

__all__ = ["solve"]


def solve(reading: Reading) -> Solution:
    """The one answer that every candidate graph gives. Raises `RefusalError` when there is none."""
    if reading.parts:
        from wordstep.solver.forms import solve_parts

        return solve_parts(reading, solve)
    if not reading.graphs:
        raise refuse("no_question", "The text asks nothing that can be worked out.", (0, len(reading.text)))
    if graphs := reading.logic_graphs:
        from wordstep.solver.logic import solve_logic

        return solve_logic(reading.text, graphs)
    return solve_quantities(reading.quantity_graphs)

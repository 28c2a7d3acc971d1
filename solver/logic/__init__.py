"""Decides logic graphs, with a proof or a counter-example for every claim that the answer rests on."""

from wordstep.solver.logic.questions import solve_logic

__all__ = ["solve_logic"]

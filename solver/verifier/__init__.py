"""Checks a solution against its text. It shares no solving code with the solver."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.quantities import verify_quantities

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

__all__ = ["VerificationError", "verify"]


def verify(reading: Reading, solution: Solution, lexicon: Lexicon | None = None) -> None:
    """Raise `VerificationError` unless `solution` is the one answer that every candidate graph gives.

    Numbers, units and the closed classes are the same in every lexicon, so a quantity graph needs none.
    """
    if graphs := reading.logic_graphs:
        from wordstep.solver.verifier.logic import verify_logic

        verify_logic(reading.text, graphs, solution, lexicon)
        return
    if not reading.graphs or len(solution.derivations) != len(reading.graphs):
        raise VerificationError("The solution does not have one proof for each reading.", (0, len(reading.text)))
    verify_quantities(reading.text, reading.quantity_graphs, solution)

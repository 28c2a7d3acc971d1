"""Checks a solution against its text. It shares no solving code with the solver."""

from __future__ import annotations

from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.solver.verifier.confirming import confirm
from wordstep.solver.verifier.errors import UnconfirmedError, VerificationError
from wordstep.solver.verifier.quantities import verify_quantities

__all__ = ["UnconfirmedError", "VerificationError", "verify"]


def verify(reading: Reading, solution: Solution, lexicon: Lexicon | None = None) -> None:
    """Raise `VerificationError` unless `solution` is what every candidate graph gives, and the second reading too."""
    if graphs := reading.logic_graphs:
        from wordstep.solver.verifier.logic import verify_logic

        verify_logic(reading.text, graphs, solution, lexicon)
        return
    if not reading.graphs or len(solution.derivations) != len(reading.graphs):
        raise VerificationError("The solution does not have one proof for each reading.", (0, len(reading.text)))
    verify_quantities(reading.text, reading.quantity_graphs, solution)
    confirm(reading, solution, lexicon or default_lexicon())

"""Checks a solution against its text. It shares no solving code with the solver."""

from __future__ import annotations

from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.solver.verifier.blame import true_refusal
from wordstep.solver.verifier.confirming import confirm
from wordstep.solver.verifier.errors import UnconfirmedError, VerificationError
from wordstep.solver.verifier.ledger import audit
from wordstep.solver.verifier.quantities import verify_quantities
from wordstep.solver.verifier.tokens import TokenizedText

__all__ = ["UnconfirmedError", "VerificationError", "true_refusal", "verify"]


def verify(reading: Reading, solution: Solution, lexicon: Lexicon | None = None) -> None:
    """Raise `VerificationError` unless `solution` is what every candidate graph gives, and the second reading too."""
    if reading.parts:
        from wordstep.solver.verifier.forms import verify_parts

        verify_parts(reading, solution, lambda part, proof: verify(part, proof, lexicon))
        return
    if any(graph.literal for graph in reading.quantity_graphs):
        from wordstep.solver.verifier.literal import verify_literal

        verify_literal(reading.text, reading.quantity_graphs, solution)
        return
    if graphs := reading.logic_graphs:
        from wordstep.solver.verifier.logic import verify_logic

        verify_logic(reading.text, graphs, solution, lexicon)
        return
    text, lexicon = TokenizedText(reading.text), lexicon or default_lexicon()
    verify_quantities(text, reading.quantity_graphs, solution)
    audit(reading, text, solution, lexicon)
    confirm(reading, solution, lexicon)

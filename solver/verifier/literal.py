"""Checks a literal answer: that the text states every operation, and that the values follow from them.

Such an answer has no second reading, so nothing that the reader says of the words is taken on trust.
"""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.assumptions import ASSUMPTIONS
from wordstep.frames.graph import Graph
from wordstep.frames.solution import Solution, answer_unit
from wordstep.solver.verifier.answers import check_answer
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.literal_numbers import check_numbers
from wordstep.solver.verifier.literal_values import check_terms
from wordstep.solver.verifier.literal_words import Page, check_words
from wordstep.solver.verifier.replay import replay
from wordstep.solver.verifier.shape import check_shape
from wordstep.solver.verifier.values import check_values


def verify_literal(text: str, graphs: Sequence[Graph], solution: Solution) -> None:
    if len(solution.derivations) != len(graphs):
        raise VerificationError("The solution does not have one proof for each reading.", (0, len(text)))
    page = Page(text)
    assumed: set[str] = set()
    for graph, derivation in zip(graphs, solution.derivations, strict=True):
        if graph.literal is None:
            raise VerificationError("Only some readings of the text are literal.", graph.question)
        check_shape(graph, len(text))
        proved = replay(graph, derivation.steps)
        check_values(graph, derivation.values, proved)
        check_answer(graph, proved, solution)
        check_words(page, graph.literal)
        check_terms(graph, graph.literal, derivation.values)
        check_numbers(page, graph.literal, derivation.values)
        if solution.unit != answer_unit(graph):
            raise VerificationError("The answer is not in the unit that the question asks for.", graph.question)
        assumed.update(
            key for step in derivation.steps for at in step.relations() for key in graph.relations[at].assumptions
        )
    if {ASSUMPTIONS[key] for key in assumed} != set(solution.assumptions):
        raise VerificationError("The assumptions shown are not those that the steps rest on.", graphs[0].question)

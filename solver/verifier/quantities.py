"""Every check on the solution of a quantity problem, in order."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.assumptions import ASSUMPTIONS
from wordstep.frames.graph import Graph
from wordstep.frames.solution import Solution, answer_unit
from wordstep.solver.verifier.answers import check_answer
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.givens import check_givens
from wordstep.solver.verifier.replay import replay
from wordstep.solver.verifier.shape import check_shape
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.solver.verifier.units import check_units
from wordstep.solver.verifier.values import check_values


def verify_quantities(text: TokenizedText, graphs: Sequence[Graph], solution: Solution) -> None:
    if not graphs or len(solution.derivations) != len(graphs):
        raise VerificationError("The solution does not have one proof for each reading.", (0, len(text.text)))
    units: set[str] = set()
    assumed: set[str] = set()
    for graph, derivation in zip(graphs, solution.derivations, strict=True):
        check_shape(graph, len(text.text))
        check_givens(graph, text)
        check_units(graph)
        proved = replay(graph, derivation.steps)
        check_values(graph, derivation.values, proved)
        check_answer(graph, proved, solution)
        measure = graph.quantities[graph.asked].measure
        units.add("" if graph.form or measure.dimension == "count" else measure.unit)
        if len(units) > 1:
            raise VerificationError("The readings give the answer in different units.", graph.question)
        for step in derivation.steps:
            for index in step.relations():
                assumed.update(graph.relations[index].assumptions)
    _check_statement(graphs[0], solution, assumed)


def _check_statement(graph: Graph, solution: Solution, assumed: set[str]) -> None:
    if solution.unit != answer_unit(graph):
        raise VerificationError("The answer is not in the unit that the question asks for.", graph.question)
    if {ASSUMPTIONS[key] for key in assumed} != set(solution.assumptions):
        raise VerificationError("The assumptions shown are not those that the steps rest on.", graph.question)

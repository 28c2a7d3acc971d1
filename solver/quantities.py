"""Solves each quantity graph, and answers when they all agree."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.assumptions import ASSUMPTIONS
from wordstep.frames.graph import Graph
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.solution import Derivation, Solution, answer_unit
from wordstep.solver.answers import write_answer
from wordstep.solver.domains import check_comparisons, check_domains
from wordstep.solver.elimination import eliminate
from wordstep.solver.literal import solve_literal
from wordstep.solver.propagation import Propagation
from wordstep.solver.refusals import underdetermined
from wordstep.solver.trace import needed_steps


def solve_quantities(graphs: Sequence[Graph]) -> Solution:
    solved: list[tuple[str, Derivation]] = []
    refusals: list[RefusalError] = []
    for graph in graphs:
        try:
            solved.append(_solve_graph(graph))
        except RefusalError as error:
            if error.refusal.code == "too_large":
                raise
            refusals.append(error)
    if not solved:
        raise refusals[0]
    if refusals:
        cause = refusals[0].refusal
        message = "I can read this in more than one way, and one of them gives no answer. Try plainer wording."
        raise refuse("ambiguous", message, cause.span)
    derivations = tuple([derivation for _, derivation in solved])
    if len(graphs) > 1:
        _check_agreement(graphs, [answer for answer, _ in solved])
    first = graphs[0]
    value = derivations[0].values[first.asked] if first.form is None else None
    return Solution(value, solved[0][0], answer_unit(first), _assumptions(graphs, derivations), derivations)


def _solve_graph(graph: Graph) -> tuple[str, Derivation]:
    if graph.literal is not None:
        values, derivation = solve_literal(graph, graph.literal)
        return write_answer(graph, values), derivation
    check_comparisons(graph)
    known = Propagation(graph)
    open_forms = eliminate(known) if known.unsettled else {}
    check_domains(known, open_forms)
    values = []
    for quantity in graph.wanted:
        if (value := known.values[quantity]) is None:
            raise underdetermined(replace(graph, asked=quantity), known.values, known.uses)
        values.append(value)
    return write_answer(graph, values), Derivation(needed_steps(known), tuple(known.values))


def _check_agreement(graphs: Sequence[Graph], written: Sequence[str]) -> None:
    answers: dict[tuple[str, str], str] = {}
    for graph, answer in zip(graphs, written, strict=True):
        asked = graph.quantities[graph.asked]
        # 5 shells and 5 things are one answer; 5 feet and 5 inches are two.
        unit = "" if graph.form or asked.measure.dimension == "count" else asked.measure.unit
        answers.setdefault((answer, unit), f"{answer} {answer_unit(graph) or ''}".rstrip())
    if len(answers) > 1:
        message = f"The text can be read in more than one way, giving {' or '.join(answers.values())}."
        raise refuse("ambiguous", message, graphs[0].question)


def _assumptions(graphs: Sequence[Graph], derivations: Sequence[Derivation]) -> tuple[str, ...]:
    keys: set[str] = set()
    for graph, derivation in zip(graphs, derivations, strict=True):
        for step in derivation.steps:
            for index in step.relations():
                keys.update(graph.relations[index].assumptions)
    return tuple([sentence for key, sentence in ASSUMPTIONS.items() if key in keys]) if keys else ()

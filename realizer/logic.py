"""Tells a logic solution as steps."""

from __future__ import annotations

from wordstep.frames.logic import LogicGraph
from wordstep.frames.logic_solution import LogicSolution
from wordstep.frames.solution import Solution, Step
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.logic_orders import order_steps
from wordstep.realizer.logic_sets import set_steps

_CLOSINGS = {
    "yes": "The answer is yes.",
    "no": "The answer is no.",
    "unknown": "The statements do not settle it, so the answer is unknown.",
    "valid": "The argument is valid.",
    "invalid": "The argument is invalid.",
}


def realize_logic(text: str, graph: LogicGraph, solution: Solution) -> tuple[Step, ...]:
    if not isinstance(solution, LogicSolution) or not solution.verdicts:
        raise RealizerError("The solution has no proof to tell.")
    verdict, answer = solution.verdicts[0], solution.answer
    # Of a list of options, only the one that holds needs telling.
    findings = [finding for finding in verdict.findings if finding.proved] or verdict.findings
    steps = (order_steps if graph.scales else set_steps)(text, graph, findings)
    return (*steps, Step(_closing(graph, answer), None, (graph.question.span,)))


def _closing(graph: LogicGraph, answer: str) -> str:
    question = graph.question
    names = {name.id: name.text for name in graph.names}
    if question.kind == "options":
        return f"Option ({answer}) is the one that must hold."
    if question.kind == "which":
        return f"The answer is {names[answer]}."
    if question.kind == "sort":
        scale = next(scale for scale in graph.scales if scale.id == question.scale)
        start, end = (scale.low, scale.high) if question.end == "low" else (scale.high, scale.low)
        listed = ", ".join(names[item] for item in answer.split(", "))
        return f"The order from {start} to {end} is: {listed}."
    if question.kind == "compare" and answer != "unknown":
        first, second = (names[item] for item in question.items)
        return f'Comparing {first} with {second} gives "{answer}".'
    return _CLOSINGS[answer]

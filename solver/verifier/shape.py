"""Checks that a graph is well formed, so that the other checks can trust its ids."""

from __future__ import annotations

from wordstep.frames.assumptions import ASSUMPTIONS
from wordstep.frames.base import Span
from wordstep.frames.graph import OVER_A_LIST, Graph, Relation
from wordstep.solver.verifier.errors import VerificationError


def place(graph: Graph, relation: Relation) -> Span:
    return relation.spans[0] if relation.spans else graph.question


def check_shape(graph: Graph, length: int) -> None:
    ids = [graph.asked, *graph.wanted]
    spans = [graph.question]
    for quantity in graph.quantities:
        spans += quantity.spans
    for given in graph.givens:
        ids.append(given.quantity)
        spans += given.spans
    for aside in graph.set_aside:
        ids.append(aside.quantity)
    for relation in graph.relations:
        ids.append(relation.result)
        ids += relation.operands
        spans += relation.spans
    for start, end in spans:
        if not 0 <= start <= end <= length:
            raise VerificationError(f"The span {start} to {end} is not in the text.", (0, length))
    if min(ids) < 0 or max(ids) >= len(graph.quantities):
        raise VerificationError("The reading refers to a quantity that it does not have.", graph.question)
    for relation in graph.relations:
        if not _has_its_operands(relation):
            raise VerificationError(f"A {relation.operation} has the wrong operands.", place(graph, relation))
        for key in relation.assumptions:
            if key not in ASSUMPTIONS:
                raise VerificationError(f'There is no assumption named "{key}".', place(graph, relation))


def _has_its_operands(relation: Relation) -> bool:
    count = len(relation.operands)
    if relation.operation == "sum":
        return count == len(relation.signs)
    if relation.operation in OVER_A_LIST:
        return count > 0
    return count == (1 if relation.operation == "same" else 2)

"""Refuses a graph whose numbers cannot be true of the things that they count."""

from __future__ import annotations

from collections.abc import Mapping

from wordstep.frames.graph import Graph
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.lexicon.numbers import format_number
from wordstep.solver.arithmetic import ZERO, exact_root, is_square, is_too_large
from wordstep.solver.elimination import CONSTANT, Form
from wordstep.solver.propagation import Propagation
from wordstep.solver.refusals import how_many, relation_span, span_of


def check_comparisons(graph: Graph) -> None:
    deltas: set[int] = set()
    for relation in graph.relations:
        if relation.schema != "comparison":
            continue
        operation, operands = relation.operation, relation.operands
        is_difference = operation == "distance" or (operation == "sum" and relation.signs == (1, -1))
        if relation.result in operands or (is_difference and operands[0] == operands[1]):
            raise refuse("impossible", "The text compares an amount with itself.", relation_span(graph, relation))
        if operation == "sum" and len(operands) == 2:
            deltas.add(operands[1])
    if deltas:
        for given in graph.givens:
            if given.quantity in deltas and given.value.numerator <= 0 and not is_too_large(given.value):
                message = f"One amount cannot be {format_number(given.value)} more or fewer than another."
                raise refuse("impossible", message, given.spans[0] if given.spans else graph.question)


def check_domains(known: Propagation, open_forms: Mapping[int, Form]) -> None:
    faults = _faults(known, open_forms)
    if not faults:
        return
    connected = _connected(known)
    # The first fault found is the cause of those after it.
    for quantity in (*(given.quantity for given in known.graph.givens), *known.origins, *faults):
        if quantity in faults and quantity in connected:
            raise _impossible(known.graph, quantity, faults[quantity])


def _faults(known: Propagation, open_forms: Mapping[int, Form]) -> dict[int, str]:
    quantities = known.graph.quantities
    faults: dict[int, str] = {}
    for index, value in enumerate(known.values):
        domain = quantities[index].domain
        if value is None or domain == "signed":
            continue
        if value.numerator < 0:
            faults[index] = f"{format_number(value)}, which is less than zero"
        elif domain == "count" and value.denominator != 1:
            faults[index] = f"{format_number(value)}, which is not a whole number"
    for index, form in open_forms.items():
        if quantities[index].domain != "signed" and form.get(CONSTANT, ZERO) < 0:
            letters = form.keys() - {CONSTANT}
            if all(form[letter] < 0 and quantities[letter].domain != "signed" for letter in letters):
                faults[index] = "less than zero, whatever the missing numbers are"
    for index in sorted(known.unsettled):
        relation = known.graph.relations[index]
        square = known.values[relation.result]
        if is_square(relation) and square is not None:
            side = relation.operands[0]
            if square < 0:
                faults[side] = f"a number that gives {format_number(square)} times itself, and there is none"
            elif quantities[side].domain == "count" and exact_root(square) is None:
                faults[side] = f"the square root of {format_number(square)}, which is not a whole number"
    return faults


def _connected(known: Propagation) -> set[int]:
    connected = set(known.graph.wanted)
    pending = list(known.graph.wanted)
    crossed: set[int] = set()
    while pending:
        for index in known.uses[pending.pop()]:
            if index not in crossed:
                crossed.add(index)
                fresh = [member for member in known.members[index] if member not in connected]
                connected.update(fresh)
                pending.extend(fresh)
    return connected


def _impossible(graph: Graph, quantity: int, fault: str) -> RefusalError:
    message = f"By the text, {how_many(graph.quantities[quantity])} would be {fault}."
    return refuse("impossible", message, span_of(graph, quantity))

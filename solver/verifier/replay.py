"""Replays the steps: each must hold, and must be the only value that its inputs allow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from wordstep.frames.graph import Graph, Relation
from wordstep.frames.solution import Comparison, SolutionStep, System
from wordstep.lexicon.steps import STEP_LEMMAS
from wordstep.solver.verifier.certificate import proves
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.shape import place
from wordstep.solver.verifier.values import holds, weight

_KINDS = {
    "same": ("equate",),
    "sum": ("add", "subtract", "transfer", "compare_additive"),
    "product": ("multiply", "divide", "convert", "square_root", "compare_multiplicative"),
    "percent": ("percent", "compare_multiplicative"),
    "distance": ("difference",),
    "floor": ("round_down",),
    "ceiling": ("round_up",),
    "remainder": ("remainder",),
    "gcd": ("gcd",),
    "lcm": ("lcm",),
    "power": ("power", "root"),
    "root": ("root",),
    "round": ("round",),
    "largest": ("largest",),
    "smallest": ("smallest",),
    "median": ("median",),
    "mode": ("mode",),
}


def replay(graph: Graph, steps: Sequence[SolutionStep]) -> dict[int, Fraction]:
    """The values of the givens, and of what the steps prove from them."""
    proved: dict[int, Fraction] = {}
    for given in graph.givens:
        if given.quantity in proved and proved[given.quantity] != given.value:
            raise VerificationError("The text gives one quantity two values.", graph.question)
        proved[given.quantity] = given.value
    for number, step in enumerate(steps, 1):
        if not all(0 <= index < len(graph.relations) for index in step.relations()):
            raise VerificationError(f"Step {number} uses a fact that the text does not give.", graph.question)
        if fault := _fault(graph, step, proved):
            span = graph.question if not step.relations() else place(graph, graph.relations[step.relations()[0]])
            raise VerificationError(f"Step {number} {fault}.", span)
        proved[step.target] = step.value
    return proved


def _fault(graph: Graph, step: SolutionStep, proved: Mapping[int, Fraction]) -> str | None:
    if not isinstance(step.value, Fraction):
        return "has no exact value"
    if step.target in proved or not 0 <= step.target < len(graph.quantities):
        return "finds nothing new"
    if STEP_LEMMAS.get(step.kind) != step.lemma:
        return "names the wrong lemma"
    try:
        values = {quantity: proved[quantity] for quantity in step.inputs}
    except KeyError:
        return "uses a value that is not known yet"
    if isinstance(step.operand, System):
        is_proved = step.kind == "eliminate" and proves(graph, step.operand, values, step.target, step.value)
        return None if is_proved else "does not follow from its equations"
    if step.relation is None:
        return "rests on nothing in the text"
    relation = graph.relations[step.relation]
    values[step.target] = step.value
    if not _follows(graph, relation, step.target, values):
        return "does not follow from the text"
    if not _is_named_rightly(relation, step, values):
        return "is not the kind of step that it claims to be"
    return None


def _follows(graph: Graph, relation: Relation, target: int, values: Mapping[int, Fraction]) -> bool:
    operands = [values[operand] for operand in relation.operands if operand in values]
    if relation.result not in values:
        return False
    is_product = relation.operation in ("product", "percent")
    if len(operands) < len(relation.operands):
        is_zero_factor = is_product and operands == [0] and target not in relation.operands
        return is_zero_factor and target == relation.result and values[target] == 0
    if not holds(relation, values[relation.result], operands):
        return False
    if target not in relation.operands:
        return target == relation.result
    return _is_only_operand_that_fits(graph, relation, target, values)


def _is_only_operand_that_fits(graph: Graph, relation: Relation, target: int, values: Mapping[int, Fraction]) -> bool:
    if relation.operation in ("sum", "same"):
        return weight(relation, target) != 0
    if relation.operation not in ("product", "percent", "power"):
        return False
    first, second = relation.operands
    is_unsigned = graph.quantities[target].domain != "signed"
    if relation.operation == "power":
        is_one_to_one = values[second] % 2 == 1 or (is_unsigned and values[second] > 0 and values[target] >= 0)
        return target not in (second, relation.result) and is_one_to_one
    if first == second:
        return target != relation.result and (values[target] == 0 or (is_unsigned and values[target] > 0))
    # x = 1 * x and 0 = 0 * x are true of every x.
    idle = 0 if target != relation.result else 100 if relation.operation == "percent" else 1
    return values[second if target == first else first] != idle


def _is_named_rightly(relation: Relation, step: SolutionStep, values: Mapping[int, Fraction]) -> bool:
    kind = step.kind
    if kind not in _KINDS[relation.operation]:
        return False
    if kind in ("compare_additive", "compare_multiplicative"):
        return relation.schema == "comparison" and step.operand == _comparison(relation, values) is not None
    if step.operand is not None:
        return False
    if kind in ("add", "subtract"):
        side = weight(relation, step.target)
        terms = zip((relation.result, *relation.operands), (-1, *relation.signs), strict=True)
        return (kind == "subtract") == any(sign * side > 0 for member, sign in terms if member != step.target)
    if relation.operation == "power":
        return (kind == "power") == (step.target == relation.result)
    if relation.operation == "product":
        is_root = step.target != relation.result and relation.operands[0] == relation.operands[1]
        if is_root or kind == "square_root":
            return is_root and kind == "square_root"
        if kind == "convert":
            return relation.schema == "conversion"
        return (kind == "multiply") == (step.target == relation.result)
    return kind != "transfer" or relation.schema == "transfer"


def _comparison(relation: Relation, values: Mapping[int, Fraction]) -> Comparison | None:
    if len(relation.operands) != 2 or not values.keys() >= set(relation.operands):
        return None
    if relation.operation != "sum":
        scale, reference = relation.operands
        factor = values[scale] / 100 if relation.operation == "percent" else values[scale]
        return Comparison(relation.result, reference, "fraction" if 0 < factor < 1 else "times", None, factor)
    reference, delta = relation.operands
    if relation.signs == (1, 1):
        return Comparison(relation.result, reference, "more", values[delta])
    return Comparison(relation.result, reference, "fewer", values[delta]) if relation.signs == (1, -1) else None

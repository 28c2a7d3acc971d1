"""Checks that each relation joins quantities whose units fit."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.graph import Graph, Measure, Relation, Several
from wordstep.lexicon.units import unit_of
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.shape import place


def is_measured(measure: Measure) -> bool:
    return measure.dimension not in ("count", "number")


def check_units(graph: Graph) -> None:
    quantities = graph.quantities
    weighed = [quantities[quantity].measure for quantity in graph.wanted]
    if not isinstance(graph.form, Several) and not _alike(weighed):
        raise VerificationError("The answer sets amounts in different units against one another.", graph.question)
    for relation in graph.relations:
        result = quantities[relation.result].measure
        operands = [quantities[operand].measure for operand in relation.operands]
        if not _fit(relation, result, operands):
            names = dict.fromkeys(_name(measure) for measure in (*operands, result))
            raise VerificationError(f"These units do not fit together: {', '.join(names)}.", place(graph, relation))


def _name(measure: Measure) -> str:
    unit = measure.unit or measure.dimension
    return f"{unit} per {measure.per}" if measure.per else unit


def _fit(relation: Relation, result: Measure, operands: Sequence[Measure]) -> bool:
    if relation.operation in ("same", "sum", "distance", "round", "largest", "smallest", "median", "mode"):
        return _alike((result, *operands))
    if relation.operation in ("power", "root"):
        return not is_measured(operands[1])
    if relation.operation in ("product", "percent"):
        return _product_fits(result, operands[0], operands[1], relation.schema == "conversion")
    if relation.operation in ("floor", "ceiling"):
        return _one_unit_each(operands)
    return _one_unit_each((result, *operands))


def _alike(measures: Sequence[Measure]) -> bool:
    measures = [Measure("minute", "time") if each.dimension == "clock" else each for each in measures]
    kinds = {
        ("count", "", "") if measure.dimension == "count" else (measure.dimension, measure.unit, measure.per)
        for measure in measures
        if measure.dimension != "number"
    }
    periods = {unit.name for each in measures if (unit := unit_of(each.per)) and unit.dimension == "time"}
    return len(kinds) <= 1 and len(periods) <= 1


def _one_unit_each(measures: Sequence[Measure]) -> bool:
    """No dimension comes in two units, as feet with inches would."""
    units: dict[str, str] = {}
    return all(units.setdefault(each.dimension, each.unit) == each.unit for each in measures if is_measured(each))


def _product_fits(result: Measure, first: Measure, second: Measure, converts: bool) -> bool:
    pairs = [(rate, other) for rate, other in ((first, second), (second, first)) if rate.per]
    if converts or not pairs:
        return converts or _one_unit_each((result, first, second))
    # Either may be the rate that cancels: 60 minutes per hour x 2 miles per minute.
    return any(
        (rate.per == other.unit or not is_measured(other)) and _one_unit_each((result, rate)) for rate, other in pairs
    )

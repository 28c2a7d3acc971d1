"""No number counts twice: the answer is worked out in symbols, to see how each given enters it.

A misread story often multiplies by the same boxes twice, or takes the same part away twice. Only comparisons and
formulas have a right to do that.
"""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from wordstep.frames.graph import Relation
from wordstep.frames.refusal import refuse

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

Product = tuple[int, ...]  # the quantities multiplied, in order; a divisor `q` is written `~q`
Sum = dict[Product, int]  # how many times each product is added

MAX_TERMS = 64
"""A longer sum is taken as one symbol, so that multiplying out stays cheap."""


def check_single_counting(model: Model, asked: int) -> None:
    if not model.relations or model.question.formula or any(r.schema == "formula" for r in model.relations):
        return
    symbols = _in_symbols(model)
    answer = symbols.get(asked)
    if answer is None:
        return
    if (not answer and len(model.relations) > 1) or any(
        symbols.get(operand) == {}
        for relation in model.relations
        if relation.schema == "rate"
        for operand in relation.operands
    ):
        raise refuse(
            "underdetermined", "The amounts cancel out, so the text does not give this one.", model.question.value.span
        )
    spans = {given.quantity: given.spans[0] for given in model.givens if given.spans}
    compares = model.question.value.sign or any(fact.value.form == "compare" for fact in model.made)
    for product, times in answer.items():
        told = [spans[symbol] for symbol in (max(factor, ~factor) for factor in product) if symbol in spans]
        repeated = [span for span, count in Counter(told).items() if count > 1]
        if repeated or (told and abs(times) > 1 and not compares):
            raise refuse(
                "ambiguous",
                "This amount could be counted twice, as the text does not say how the amounts relate.",
                (repeated or told)[0],
            )


def _in_symbols(model: Model) -> dict[int, Sum]:
    """Each quantity that follows from the givens one relation at a time."""
    known: dict[int, Sum] = {given.quantity: {(given.quantity,): 1} for given in model.givens}
    waiting = model.relations
    while True:
        stuck = []
        for relation in waiting:
            unknown = [quantity for quantity in (relation.result, *relation.operands) if quantity not in known]
            if len(unknown) == 1:
                value = _solved_for(unknown[0], relation, known)
                known[unknown[0]] = value if len(value) <= MAX_TERMS else {(unknown[0],): 1}
            elif unknown:
                stuck.append(relation)
        if len(stuck) == len(waiting):
            return known
        waiting = stuck[::-1]  # A story that is solved backwards is settled in the second pass.


def _solved_for(unknown: int, relation: Relation, known: dict[int, Sum]) -> Sum:
    result, operands = relation.result, relation.operands
    if relation.operation in ("sum", "same"):
        signs = [(result, -1), *zip(operands, relation.signs or (1,), strict=True)]
        own = next(sign for quantity, sign in signs if quantity == unknown)
        terms = [
            (product, -own * sign * times)
            for quantity, sign in signs
            if quantity != unknown
            for product, times in known[quantity].items()
        ]
        return _collected(terms)
    if relation.operation in ("product", "percent") and unknown == result:
        return _times(known[operands[0]], known[operands[1]])
    if relation.operation in ("product", "percent"):
        return _over(known[result], operands[operands[0] == unknown], known)
    return {(unknown,): 1}


def _over(dividend: Sum, divisor: int, known: dict[int, Sum]) -> Sum:
    factors = next(iter(known[divisor])) if len(known[divisor]) == 1 else (divisor,)
    return _times(dividend, {tuple(~factor for factor in factors): 1})


def _times(left: Sum, right: Sum) -> Sum:
    return _collected([(tuple(sorted(a + b)), m * n) for a, m in left.items() for b, n in right.items()])


def _collected(terms: list[tuple[Product, int]]) -> Sum:
    total: Sum = {}
    for product, times in terms:
        total[product] = total.get(product, 0) + times
    return {product: times for product, times in total.items() if times}

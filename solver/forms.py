"""Finishes an exact answer as the text directs: in a unit, rounded, as a fraction, or as the letter of an option."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.forms import Criterion, Notation, Rounding
from wordstep.frames.graph import Ratio, Several
from wordstep.frames.reading import Option, Part, Reading
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.frames.solution import Finished, InParts, Solution
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.units import conversion, is_conventional, unit_of
from wordstep.solver.arithmetic import rounded

Solve = Callable[[Reading], Solution]


def solve_parts(reading: Reading, solve: Solve) -> Solution:
    parts = tuple(_finished(part, reading.text, solve) for part in reading.parts)
    first = parts[0]
    is_one_number = len(parts) == 1 and len(first.values) == 1 and not reading.parts[0].options
    return InParts(
        first.values[0] if is_one_number else None,
        "; ".join(part.answer for part in parts),
        first.unit if is_one_number else None,
        tuple(dict.fromkeys(assumption for part in parts for assumption in part.exact.assumptions)),
        tuple(derivation for part in parts for derivation in part.exact.derivations),
        parts,
    )


def _finished(part: Part, text: str, solve: Solve) -> Finished:
    if isinstance(part.reading, Refusal):
        raise RefusalError(part.reading)
    exact, graph = solve(part.reading), part.reading.quantity_graphs[0]
    is_numeric = graph.form is None or isinstance(graph.form, Several)
    values = [value for at in graph.wanted if is_numeric and (value := exact.derivations[0].values[at]) is not None]
    finished = Finished(exact, tuple(values), exact.unit, exact.answer, exact.answer)
    notations = [each for each in part.directions if isinstance(each, Notation)]
    for notation in notations:
        finished = _in_unit(finished, notation)
    for rounding in part.directions:
        if isinstance(rounding, Rounding):
            finished = _rounded(finished, rounding, graph.quantities[graph.asked].measure.unit)
    if values:
        written = "; ".join(_written(value, notations) for value in finished.values)
        finished = replace(finished, written=written, answer=written)
    return _chosen(finished, part, text, solve, isinstance(graph.form, Ratio)) if part.options else finished


def _unfit(direction: Notation | Rounding, finished: Finished) -> RefusalError:
    message = f"The working gives {finished.exact}, and the reader cannot put that in the form that is asked for."
    return refuse("unsupported", message, direction.span)


def _in_unit(finished: Finished, notation: Notation) -> Finished:
    ways, unit = set(notation.ways) - {"simplest"}, finished.unit
    if not finished.values and (ways or notation.unit):
        raise _unfit(notation, finished)
    if ways == {"percent"} and unit is None:
        return replace(finished, values=tuple(100 * value for value in finished.values), unit="percent")
    if ways and ("percent" in ways) != (unit == "percent") and (ways == {"percent"} or unit == "percent"):
        raise _unfit(notation, finished)
    if not notation.unit:
        return finished
    wanted, factor = unit_of(notation.unit), conversion(unit or "", notation.unit)
    if wanted is None or factor is None or is_conventional(unit or "", notation.unit):
        raise _unfit(notation, finished)
    return replace(finished, values=tuple(factor * value for value in finished.values), unit=wanted.plural)


def _rounded(finished: Finished, rounding: Rounding, counted: str) -> Finished:
    unit = (finished.unit or "").partition(" per ")[0]
    is_own_unit = rounding.unit in ("", unit) or (rounding.unit == counted and unit_of(counted) is None)
    size = Fraction(1) if is_own_unit else conversion(rounding.unit, unit)
    if size is None or not finished.values:
        if rounding.way == "perhaps":
            return finished
        raise _unfit(rounding, finished)
    place = size * rounding.place
    whole = {"up": math.ceil, "down": math.floor}.get(rounding.way)
    values = tuple(whole(value / place) * place if whole else rounded(value, place) for value in finished.values)
    if rounding.way == "perhaps" and values != finished.values:
        raise refuse("ambiguous", "The reader cannot tell which of the answers are to be rounded.", rounding.span)
    return replace(finished, values=values, unrounded=finished.values)


def _written(value: Fraction, notations: Sequence[Notation]) -> str:
    ways = {way for notation in notations for way in notation.ways}
    if ways == {"whole"} and value.denominator > 1:
        message = (
            f"The working gives {format_number(value)}, which is not whole, and the text does not say how to round."
        )
        raise refuse("unsupported", message, notations[0].span)
    return str(value) if ways & {"fraction", "mixed", "simplest"} and "decimal" not in ways else format_number(value)


def _chosen(finished: Finished, part: Part, text: str, solve: Solve, is_ratio: bool) -> Finished:
    options, criterion = part.options, next((each for each in part.directions if isinstance(each, Criterion)), None)
    offers = tuple(_offer(option, solve) for option in options)
    fitting = [
        option.letter
        for option, offer in zip(options, offers, strict=True)
        if (
            _meets(offer, criterion, finished) if criterion else _has_the_value(option, offer, finished, text, is_ratio)
        )
    ]
    if len(fitting) != 1:
        proved = f"{finished.written} {finished.unit}" if finished.unit else finished.written
        which = f"options {' and '.join(fitting)} both fit" if fitting else "the reader finds no option that fits"
        raise refuse(
            "unsupported", f"The working gives {proved}, and {which}.", (options[0].span[0], options[-1].span[1])
        )
    return replace(finished, answer=fitting[0], offers=offers)


def _meets(offer: Solution | None, criterion: Criterion, finished: Finished) -> bool:
    if offer is None or offer.value is None or len(finished.values) != 1 or offer.unit != finished.unit:
        raise refuse("unsupported", "The reader can test only options that are plain numbers.", criterion.span)
    value, standard = offer.value, finished.values[0]
    whole, part = (standard, value) if criterion.relation == "factor" else (value, standard)
    is_divided = part != 0 and whole.denominator == part.denominator == 1 and whole % part == 0
    holds = {"<": value < standard, "=": value == standard, ">": value > standard}.get(criterion.relation, is_divided)
    return holds != criterion.is_denied


def _offer(option: Option, solve: Solve) -> Solution | None:
    try:
        return solve(option.reading) if option.reading else None
    except RefusalError:
        return None


def _has_the_value(option: Option, offer: Solution | None, finished: Finished, text: str, is_ratio: bool) -> bool:
    if is_ratio:
        return offer is not None and offer.answer == finished.written
    words = _plain_words(text[option.marker[1] : option.span[1]])
    if len(finished.values) != 1:
        return words == _plain_words(finished.written)
    if offer is None or offer.value is None:
        return False
    if finished.unit == "percent":
        return finished.values[0] == offer.value * (100 if "%" in words or "percent" in words else 1)
    factor = conversion(offer.unit, finished.unit.partition(" per ")[0]) if offer.unit and finished.unit else 1
    return factor is not None and offer.value * factor == finished.values[0]


def _plain_words(text: str) -> list[str]:
    """Without marks, so that "2:15 PM" is "2:15 p.m."."""
    tokens = [token for token in tokenize(text) if token.kind != "punct" and token.norm not in ("the", "and")]
    return [token.norm.replace(".", "") if token.kind == "word" else token.norm for token in tokens]

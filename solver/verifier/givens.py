"""Checks that each number comes from its span or from a named constant."""

from __future__ import annotations

import unicodedata
from fractions import Fraction
from itertools import pairwise

from wordstep.frames.base import Span
from wordstep.frames.graph import Given, Graph
from wordstep.lexicon.clock import read_clock
from wordstep.lexicon.numbers import read_around_unit, read_number, read_ordinal, read_shortened, word_value
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.units import constant
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.tokens import TokenizedText
from wordstep.solver.verifier.units import is_measured

_SCALES = ("hundred", "thousand", "million", "billion", "trillion")


def check_givens(graph: Graph, text: TokenizedText) -> None:
    for given in graph.givens:
        if given.source == "listed":
            _check_listed(graph, given, text)
            continue
        if given.source == "constant":
            _check_constant(graph, given)
        elif not given.spans:
            raise VerificationError(f"The number {given.value} has no place in the text.", graph.question)
        elif not _states(graph, given, text, span := given.spans[0]):
            raise VerificationError(f'"{text.text[span[0] : span[1]]}" does not say {given.value}.', span)


def _states(graph: Graph, given: Given, text: TokenizedText, span: Span) -> bool:
    if graph.quantities[given.quantity].measure.dimension == "clock":
        clock = read_clock([text.tokens[place].norm for place in text.within(span)])
        return clock is not None and clock.minutes == given.value
    value = _read(text, span)
    value = _period(text, span) if value is None else value
    if value is None or _goes_on(text, span):
        return False
    return value == given.value or (graph.quantities[given.quantity].domain == "signed" and -value == given.value)


def _goes_on(text: TokenizedText, span: Span) -> bool:
    """Whether a number in words is only the start of a longer one, as "two" is of "two hundred"."""
    places = text.within(span)
    longer = text.tokens[places.start : places.stop + 1]
    is_spelt = len(longer) > len(places) and all(token.kind == "word" for token in longer)
    return is_spelt and longer[-1].norm in _SCALES and read_number([token.norm for token in longer]) is not None


def _period(text: TokenizedText, span: Span) -> Fraction | None:
    """ "Every 6th day" is every 6 days."""
    places = list(text.within(span))
    is_periodic = len(places) == 1 and places[0] > 0 and text.tokens[places[0] - 1].norm in ("every", "each")
    place = read_ordinal(text.tokens[places[0]].norm) if is_periodic else None
    return None if place is None else Fraction(place)


def _read(text: TokenizedText, span: Span) -> Fraction | None:
    if text.cuts_a_token(span):
        return _term_of_ratio(text, span)
    norms = [token.norm for place in text.within(span) if not _is_unit_symbol(token := text.tokens[place])]
    norms = ["-" + norms[1], *norms[2:]] if norms[:1] == ["-"] and norms[1:] else norms  # "-$60"
    norms = norms[:-1] if norms[1:] and norms[-1] == "percent" else norms
    norms = ["".join(norms)] if norms[1:-1] == ["/"] else norms
    value = read_number(norms) if norms else None
    if value is not None or not norms:
        return value
    return word_value(norms[0]) if len(norms) == 1 else read_shortened(norms) or read_around_unit(norms)


def _term_of_ratio(text: TokenizedText, span: Span) -> Fraction | None:
    """One side of the colon in "18:24", which is a single token since it could be a time."""
    for token in text.tokens:
        if token.kind == "clock" and ":" in token.text:
            colon = token.span[0] + token.text.index(":")
            if span in ((token.span[0], colon), (colon + 1, token.span[1])):
                return read_number([text.text[span[0] : span[1]]])
    return None


def _is_unit_symbol(token: Token) -> bool:
    return token.kind == "symbol" and (token.norm == "%" or unicodedata.category(token.norm[-1]) == "Sc")


def _check_listed(graph: Graph, given: Given, text: TokenizedText) -> None:
    spans = sorted(given.spans)
    are_apart = all(left[1] <= right[0] for left, right in pairwise(spans))
    if not spans or given.value != len(spans) or not are_apart or not all(map(text.within, spans)):
        raise VerificationError(f"The text does not list {given.value} things.", spans[0] if spans else graph.question)


def _check_constant(graph: Graph, given: Given) -> None:
    span = given.spans[0] if given.spans else graph.question
    if constant(given.constant) != given.value:
        raise VerificationError(f'The lexicon has no constant "{given.constant}" equal to {given.value}.', span)
    measure = graph.quantities[given.quantity].measure
    whole, _, part = given.constant.partition("/")
    is_conversion = part and whole != "number" and measure.per and is_measured(measure)
    if is_conversion and (measure.per, measure.unit) != (whole, part):
        raise VerificationError(f'"{given.constant}" is used as {measure.unit} per {measure.per}.', span)

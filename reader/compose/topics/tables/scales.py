"""Lengths in proportion: maps, models and shadows."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.lexicon.story_words import (
    SCALE_DRAWINGS,
)
from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.topics.ratios import terms_of
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import PLACES, Table


def shadows(table: Table) -> None:
    """At one time of day, every shadow is the same multiple of the height that casts it."""
    need("shadow" in table.words and len(table.figures) == 4)
    table.rule = "shadows"
    unit = given(next((figure.unit for figure in table.figures if figure.unit), None))
    factor = table.amount(NUMBER, "a shadow", "is", "times the height")
    told = next((pair for each in table.figures if len(pair := table.beside(each)) == 2), table.figures[:2])
    for place, pair in zip(PLACES, (told, [each for each in table.figures if each not in told]), strict=False):
        cast = only(figure for figure in pair if "shadow" in figure.own)
        height = table.entered(only(each for each in pair if each is not cast), unit, f"{place} height")
        table.times(table.entered(cast, unit, f"{place} shadow"), factor, height)


def scale_drawing(table: Table) -> None:
    """A length on a map or a model stands for a real one, by a scale that is told as two lengths or two numbers."""
    need(table.words & SCALE_DRAWINGS["cue"] and table.words & (SCALE_DRAWINGS["drawn"] | {"scale"}))
    table.rule = "scale"
    figures = [figure for figure in table.figures if figure.dimension != "count" and not figure.is_asked]
    need(len(figures) > 1 and table.asked.dimension in ("length", ""))
    key = next((table.beside(figure)[:2] for figure in figures if _tells_scale(table, figure)), [])
    table.beyond(len(key) == len(figures) == 2 and "scale" in table.words, "a length from a scale alone")
    told = only(figure for figure in figures if figure not in key)
    factor, drawn, real = _enter_scale(table, key, given(told.unit))
    rows = [table.add_row("the length on the drawing"), table.add_row("the real length")]
    small, large = table.amount(drawn, rows[0].words), table.amount(real, rows[1].words)
    table.times(large, factor, small, "rate")
    asks_real = _is_real(table.asked, drawn, real)
    is_real = only({_is_real(told, drawn, real), None if asks_real is None else not asks_real} - {None})
    table.enter(large if is_real else small, told)
    table.enter(small if is_real else large, table.asked)


def _tells_scale(table: Table, figure: Figure) -> bool:
    is_equated = figure.says.lemma in SCALE_DRAWINGS["standing"] and len(table.beside(figure)) == 2
    return "scale" in figure.around or (is_equated and figure.dimension == table.beside(figure)[0].dimension)


def _enter_scale(table: Table, key: list[Figure], unit: Kind) -> tuple[int, Kind, Kind]:
    terms = [(term, figure.unit or unit) for figure in key for term in terms_of(figure.phrase)]
    need(len(terms) == 2 and all(kind.dimension == "length" for _, kind in terms))
    (small, drawn), (large, real) = terms
    table.placed |= {figure.phrase.span for figure in key}
    factor = table.amount(real, "the scale", per=drawn)
    sample = table.state(table.amount(drawn, "a length on the drawing"), small, key[0])
    table.times(table.state(table.amount(real, "that", "stands for"), large, key[0]), factor, sample, "rate")
    return factor, drawn, real


def _is_real(figure: Figure, drawn: Kind, real: Kind) -> bool | None:
    if figure.around & SCALE_DRAWINGS["real"]:
        return True
    if figure.unit in (drawn, real) and drawn != real:
        return figure.unit == real
    return False if figure.around & SCALE_DRAWINGS["drawn"] else None

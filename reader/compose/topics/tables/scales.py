"""Lengths in proportion: maps, models and shadows."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.lexicon.story_words import SCALE_DRAWINGS
from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.topics.ratios import terms_of
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.table import Table, need, only


def shadows(table: Table) -> None:
    """At one time of day, every shadow is the same multiple of the height that casts it."""
    need("shadow" in table.words and len(table.figures) == 4)
    table.rule = "shadows"
    unit = next((figure.unit for figure in table.figures if figure.unit), NUMBER)
    factor = table.amount(NUMBER, "a shadow", "is", "times the height")
    told = next((pair for each in table.figures if len(pair := table.beside(each)) == 2), table.figures[:2])
    for place, pair in (("first", told), ("second", [figure for figure in table.figures if figure not in told])):
        cast = only(figure for figure in pair if "shadow" in figure.own)
        height = table.enter(table.amount(unit, f"the {place} height"), only(each for each in pair if each is not cast))
        table.relate("product", "formula", table.enter(table.amount(unit, f"the {place} shadow"), cast), factor, height)


def scale_drawing(table: Table) -> None:
    """A length on a map or a model stands for a real one, by a scale that is told as two lengths or two numbers."""
    need(table.words & SCALE_DRAWINGS["cue"] and table.words & (SCALE_DRAWINGS["drawn"] | {"scale"}))
    table.rule = "scale"
    figures = [figure for figure in table.figures if figure.dimension != "count"]
    key = [f for f in figures if "scale" in f.around or (f.says.lemma in SCALE_DRAWINGS["standing"] and not f.is_asked)]
    key = [figure for figure in key if figure.says is key[0].says][:2]
    told = only(figure for figure in figures if figure not in key and not figure.is_asked)
    terms = [(term, figure.unit or told.unit) for figure in key for term in terms_of(figure.phrase)]
    need(len(terms) == 2 and told.dimension == "length" and table.asked.dimension in ("length", ""))
    (small, drawn), (large, real) = terms
    assert drawn is not None and real is not None
    need(drawn.dimension == real.dimension == "length")
    table.placed |= {figure.phrase.span for figure in key}
    factor = table.amount(real, "the scale", per=drawn)
    sample = table.state(table.amount(drawn, "the drawing", "has a length of"), small, key[0])
    meant = table.state(table.amount(real, "that", "stands for"), large, key[0])
    table.relate("product", "rate", meant, factor, sample)
    rows = [table.add_row("the length on the drawing"), table.add_row("the real length")]
    cells = [table.amount(kind, row.words) for kind, row in zip((drawn, real), rows, strict=True)]
    table.relate("product", "rate", cells[1], factor, cells[0])
    asks_real = _is_real(table.asked, drawn, real)
    is_real = only({_is_real(told, drawn, real), None if asks_real is None else not asks_real} - {None})
    table.enter(cells[bool(is_real)], told)
    table.enter(cells[not is_real], table.asked)


def _is_real(figure: Figure, drawn: Kind, real: Kind) -> bool | None:
    if figure.around & SCALE_DRAWINGS["real"]:
        return True
    if figure.unit in (drawn, real) and drawn != real:
        return figure.unit == real
    return False if figure.around & SCALE_DRAWINGS["drawn"] else None

"""Two bills for the same two sorts of thing, whose prices are not told."""

from __future__ import annotations

from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.phrases import (
    is_each,
    is_single,
    number,
)
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import PLACES, Row, Table


def two_bills(table: Table) -> None:
    totals = [figure for figure in table.figures if figure.unit and not figure.is_asked and not _is_bought(figure)]
    counts = [figure for figure in table.figures if _is_bought(figure) and figure.says is not table.asked.says]
    need(len(totals) == 2 and len(counts) == 4 and totals[0].dimension == totals[1].dimension)
    need(totals[0].phrase.span < counts[2].phrase.span and counts[1].phrase.span < totals[1].phrase.span)
    table.rule, kind = "two bills", table.kind_of(totals[0])
    verb = "costs" if kind.dimension == "money" else "comes to"
    for figure in counts[:2]:
        row = table.add_row(f"one {_sort(table, figure)}", table.story.names(figure.phrase))
        row.cells["price"] = table.amount(kind, row.words, verb)
    for place, total, lot in zip(PLACES, totals, (counts[:2], counts[2:]), strict=False):
        need(_row(table, lot[0]) is not _row(table, lot[1]))
        table.add(table.entered(total, kind, f"{place} lot", verb), [_priced(table, figure) for figure in lot])
        table.assume("steady_rate")
    need(table.asked.dimension in ("", kind.dimension))
    _ask(table, table.amount(kind, "the new lot", verb))


def _is_bought(figure: Figure) -> bool:
    is_buyer = is_single(figure.phrase) and figure.part is None and not figure.hosts
    is_measured_out = figure.unit is not None and figure.phrase.of is not None and figure.dimension != "money"
    return figure.value is not None and not is_buyer and (figure.dimension == "count" or is_measured_out)


def _sort(table: Table, figure: Figure) -> str:
    stuff = figure.phrase.of if figure.unit else None
    return table.kind_of(figure).singular + (f" of {table.story.draft.words(stuff.span)}" if stuff else "")


def _row(table: Table, figure: Figure) -> Row:
    return only(table.matching(table.story.names(figure.phrase)))


def _priced(table: Table, figure: Figure) -> int:
    price, words = _row(table, figure).cells["price"], table.story.draft.words(figure.phrase.span).lower()
    cost = table.amount(table.draft.amounts[price].kind, f"the cost of {words}", "is")
    return table.times(cost, table.state(table.unsaid(NUMBER), given(number(figure.phrase)), figure), price)


def _ask(table: Table, lot: int) -> None:
    """For a third lot, for the price of one sort, or for that of each."""
    asked = table.asked
    wanted = [figure for figure in table.beside(asked) if _is_bought(figure) and not is_single(figure.phrase)]
    rows = table.matching(table.story.names(*asked.says.phrases))
    if wanted:
        wanted = [figure for figure in table.beside(asked) if _is_bought(figure)]
        need(len(wanted) == len(rows))
        table.enter(table.add(lot, [_priced(table, each) for each in wanted]), asked)
    elif rows:
        table.enter(only(rows).cells["price"], asked)
        table.placed |= {figure.phrase.span for figure in table.beside(asked)}
    else:
        need(any(is_each(phrase) or is_each(phrase.of) for phrase in asked.says.phrases))
        table.ask_all(table.column("price"))

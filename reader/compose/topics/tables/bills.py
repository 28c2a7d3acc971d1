"""Two bills for the same two sorts of thing, whose prices are not told."""

from __future__ import annotations

from wordstep.reader.compose.kinds import NUMBER
from wordstep.reader.compose.phrases import is_each, is_single
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.table import Row, Table, need, only


def two_bills(table: Table) -> None:
    """Two lots of the same two sorts, with what each lot comes to."""
    totals = [figure for figure in table.figures if figure.unit and not figure.is_asked and not _is_bought(figure)]
    counts = [figure for figure in table.figures if _is_bought(figure) and figure.says is not table.asked.says]
    counts = [
        figure for figure in counts if not (is_single(figure.phrase) and figure.part is None and not figure.hosts)
    ]
    need(len(totals) == 2 and len(counts) == 4 and totals[0].dimension == totals[1].dimension)
    need(totals[0].phrase.span < counts[2].phrase.span and counts[1].phrase.span < totals[1].phrase.span)
    table.rule = "two bills"
    kind = totals[0].unit
    assert kind is not None
    verb = "costs" if kind.dimension == "money" else "comes to"
    for figure in counts[:2]:
        sort = table.kind_of(figure)
        stuff = f" of {table.story.draft.words(figure.phrase.of.span)}" if figure.unit and figure.phrase.of else ""
        row = table.add_row(f"one {sort.singular}{stuff}", table.story.names(figure.phrase))
        row.cells["price"] = table.amount(kind, row.words, verb)
    for place, total, lot in zip(("first", "second"), totals, (counts[:2], counts[2:]), strict=True):
        rows = [only(table.matching(table.story.names(figure.phrase))) for figure in lot]
        need(rows[0] is not rows[1])
        bill = table.enter(table.amount(kind, f"the {place} lot", verb), total)
        table.add(bill, [_priced(table, row, figure) for row, figure in zip(rows, lot, strict=True)])
        table.assume("steady_rate")
    asked = table.asked
    wanted = [figure for figure in table.figures if figure.says is asked.says and _is_bought(figure)]
    rows = table.matching(table.story.names(*asked.says.phrases))
    need(asked.dimension in ("", kind.dimension))
    if wanted and len(wanted) == len(rows):
        costs = [_priced(table, only(table.matching(table.story.names(each.phrase))), each) for each in wanted]
        table.enter(table.add(table.amount(kind, "that", verb), costs) if len(costs) > 1 else costs[0], asked)
    elif len(rows) == 1:
        table.enter(rows[0].cells["price"], asked)
    else:
        need(not rows and any(is_each(p) or is_each(p.of) for p in asked.says.phrases))
        table.ask_all([row.cells["price"] for row in table.rows])


def _is_bought(figure: Figure) -> bool:
    is_measured_out = figure.unit is not None and figure.phrase.of is not None and figure.dimension != "money"
    return figure.value is not None and (figure.dimension == "count" or is_measured_out)


def _priced(table: Table, row: Row, figure: Figure) -> int:
    count = figure.phrase.amount.number if figure.phrase.amount else None
    assert count is not None
    price = row.cells["price"]
    table.placed.add(figure.phrase.span)
    times = table.state(table.unsaid(NUMBER), count, figure)
    words = table.story.draft.words(figure.phrase.span).lower()
    cost = table.amount(table.draft.amounts[price].kind, words, "comes to" if count.value == 1 else "come to")
    return table.relate("product", "formula", cost, times, price)

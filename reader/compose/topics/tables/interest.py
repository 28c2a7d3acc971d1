"""Simple interest: principal times rate times time."""

from __future__ import annotations

from wordstep.lexicon.story_words import INTEREST
from wordstep.reader.compose.kinds import PERCENT, unit_kind
from wordstep.reader.compose.phrases import is_indefinite, is_time, is_what, noun
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.motion import column
from wordstep.reader.compose.topics.tables.table import Table, need, only


def simple_interest(table: Table) -> None:
    need(table.words & INTEREST["cue"] or (table.words & INTEREST["principal"] and table.of("percent")))
    table.beyond(table.words & INTEREST["compound"] and table.of("percent"), "compound interest")
    table.rule = "simple interest"
    rate = only(figure for figure in table.figures if figure.dimension == "percent" or _asks_rate(figure))
    times = [figure for figure in table.figures if column(figure) == "time"]
    sums = [figure for figure in table.figures if figure is not rate and figure not in times]
    money = next((figure.unit for figure in sums if figure.unit), None)
    need(money is not None and money.dimension == "money" and len(sums) > 1 - rate.is_asked)
    need(table.words & INTEREST["cue"] or rate.period)
    assert money is not None
    period = unit_kind(rate.period or ("month" if "monthly" in table.words else "year"))
    names = ("principal", "interest", "balance")
    cells = {name: table.amount(money, f"the {name}") for name in names}
    played: dict[object, str] = {}  # "The $600" plays the part that it played before.
    for figure in sums:
        need(figure.dimension != "count" or figure.is_asked)
        table.enter(cells[played.setdefault(figure.value, _part_played(figure))], figure)
    need(len(set(played.values())) == len(played))
    percent = table.enter(table.amount(PERCENT, "the rate", "is", f"per {period.singular}"), rate)
    each = table.amount(money, "the interest", "is", f"for one {period.singular}")
    table.relate("percent", "formula", each, percent, cells["principal"])
    asked = table.asked
    table.beyond(times and asked in sums and (asked.period or asked.per), "what falls due in each period of a loan")
    spans = [
        part.phrase for part in asked.says.parts if part.phrase and is_indefinite(part.phrase) and is_time(part.phrase)
    ]
    if spans and not times and noun(spans[0]) != period.unit:  # "in a year", at a rate per month
        once = table.known(table.amount(unit_kind(noun(spans[0])), "the time"), "number/1")
        time = table.relate("same", "identity", table.amount(period, "the time"), once)
        table.relate("product", "formula", cells["interest"], time, each)
        table.assume("simple_interest")
    elif times:
        need(len({(figure.value, figure.unit) for figure in times}) == 1)
        time = table.amount(period, "the time")
        for figure in times:
            table.enter(time, figure)
        note = f"Simple interest is the same every {period.singular}."
        table.relate("product", "formula", cells["interest"], time, each, note=note)
        table.assume("simple_interest")
    else:
        need(any(figure.period == period.unit or period.unit in figure.around for figure in sums if figure.is_asked))
        table.relate("same", "identity", cells["interest"], each)
    table.add(cells["balance"], [cells["principal"], cells["interest"]])


def _asks_rate(figure: Figure) -> bool:
    return figure.is_asked and "rate" in figure.own


def _part_played(figure: Figure) -> str:
    says = figure.says
    if figure.own & INTEREST["balance"] and "interest" not in figure.own and figure.is_asked:
        return "balance"
    if figure.own & INTEREST["principal"] or (figure.word == "on" and not figure.is_asked):
        return "principal"
    is_with_interest = figure.near & {"with", "including", "plus"}
    if "interest" in figure.own or ("interest" in figure.near and not is_with_interest and "rate" not in figure.near):
        return "interest"
    if figure.around & INTEREST["balance"] and says.lemma not in INTEREST["principal"] | {"earn"}:
        return "balance"
    if says.lemma in INTEREST["principal"] or (figure.part is None and not figure.is_asked):
        return "principal"
    if says.lemma in INTEREST["holding"]:
        return "balance" if figure.is_asked or "future" in says.cues or "after" in figure.around else "principal"
    need(says.lemma in ("earn", "yield", "gain", "make", "take") or figure.around & INTEREST["principal"])
    return "principal" if says.lemma == "take" or (is_what(figure.phrase) and figure.title) else "interest"

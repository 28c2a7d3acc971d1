"""Simple interest: principal times rate times time."""

from __future__ import annotations

from fractions import Fraction

from wordstep.frames.statements import Kind
from wordstep.lexicon.story_words import (
    INTEREST,
)
from wordstep.reader.compose.kinds import PERCENT, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_indefinite,
    is_time,
    norm,
    noun,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import Table


def simple_interest(table: Table) -> None:
    rate = only(each for each in table.figures if each.dimension == "percent" or (each.is_asked and "rate" in each.own))
    need(table.words & INTEREST["cue"] or (table.words & INTEREST["principal"] and rate.period))
    table.rule = "simple interest"
    times = [figure for figure in table.figures if figure.column == "time"]
    sums = [figure for figure in table.figures if figure is not rate and figure not in times]
    cells = _enter_sums(table, sums)
    money, period = table.draft.amounts[cells["interest"]].kind, unit_kind(rate.period or "year")
    table.beyond(_may_compound(table, rate, cells, times), "interest that may itself earn interest")
    percent = table.entered(rate, PERCENT, "the rate", "is", f"per {period.singular}")
    each = table.times(
        table.amount(money, "the interest", "is", f"for one {period.singular}"), percent, cells["principal"]
    )
    if (time := _time(table, times, period)) is None:
        table.relate("same", "identity", cells["interest"], each)
    else:
        table.beyond(table.asked in sums and (table.asked.period or table.asked.per), "what falls due in each period")
        note = "" if table.draft.value(time) == 1 else f"Simple interest is the same every {period.singular}."
        table.times(cells["interest"], time, each, note=note)
        table.assume("simple_interest")
    table.add(cells["balance"], [cells["principal"], cells["interest"]])


def _enter_sums(table: Table, sums: list[Figure]) -> dict[str, int]:
    money = given(next((figure.unit for figure in sums if figure.dimension == "money" and figure.unit), None))
    cells = {name: table.amount(money, f"the {name}") for name in ("principal", "interest", "balance")}
    played: dict[Fraction | None, str] = {}  # "The $600" plays the part that it played before.
    for figure in sums:
        need(figure.dimension != "count" or figure.is_asked)
        table.enter(cells[played.setdefault(figure.value, _part_played(figure))], figure)
    need(len(set(played.values())) == len(played) == 2)
    return cells


def _may_compound(table: Table, rate: Figure, cells: dict[str, int], times: list[Figure]) -> bool:
    """It is not called simple, and is earned again and again on a balance, or added to one that is asked for."""
    bases = [part.phrase for part in rate.after if norm(part.word) == "on"]
    is_on_balance = bool(bases) and not said(*bases) & INTEREST["first_sum"]
    is_repeated = any(each.value != 1 for each in times) and (is_on_balance or table.draft.asked == cells["balance"])
    is_left_in = is_repeated and "simple" not in table.words and not table.words & INTEREST["lent"]
    return is_left_in or bool(table.words & INTEREST["compound"])


def _time(table: Table, times: list[Figure], period: Kind) -> int | None:
    """None when just one period is asked about."""
    time, asked = table.amount(period, "the time"), table.asked
    for figure in times:
        table.enter(time, figure)
    if times:
        return time
    if asked.period == period.unit or period.unit in asked.around:
        return None
    span = only(each for each in asked.says.phrases if is_indefinite(each) and has(each, "unit") and is_time(each))
    return table.relate(
        "same", "identity", time, table.known(table.amount(unit_kind(noun(span)), "the time"), "number/1")
    )


def _part_played(figure: Figure) -> str:
    """By its own noun if that will do, and then by its verb."""
    if "interest" in figure.own:
        return "interest"
    if figure.own & INTEREST["balance"] and figure.is_asked:
        return "balance"
    if figure.own & INTEREST["principal"] or (figure.word == "on" and not figure.is_asked):
        return "principal"
    is_in_interest = "interest" in figure.near and not figure.near & {"with", "including", "plus", "rate"}
    return "interest" if is_in_interest else _by_verb(figure)


def _by_verb(figure: Figure) -> str:
    verb = figure.says.lemma
    if verb in INTEREST["principal"]:
        return "principal"
    if figure.around & INTEREST["balance"] and verb != "earn":
        return "balance"
    if figure.part is None and not figure.is_asked:
        return "principal"
    if verb in INTEREST["holding"]:
        return "balance" if figure.is_asked or "future" in figure.says.cues or "after" in figure.around else "principal"
    need(verb in INTEREST["yielding"] or verb == "take")
    return "principal" if verb == "take" else "interest"

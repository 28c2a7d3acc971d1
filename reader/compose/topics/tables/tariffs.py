"""A fixed amount plus a rate: a fee and a price per mile, a first hour at another price, two plans that draw level."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.lexicon.story_words import (
    GENERAL,
    STAGES,
    TARIFFS,
)
from wordstep.reader.compose.denominators import thing_kind
from wordstep.reader.compose.kinds import PERCENT, unit_kind
from wordstep.reader.compose.phrases import (
    is_each,
    is_single,
    noun,
    number,
)
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import Table


def tariff(table: Table) -> None:
    rates = _rates(table)
    is_race, per = len(rates) == 2, _per(table, rates[0])
    table.rule = "fee and rate"
    counts = [figure for figure in table.figures if figure not in rates and _counts(table, figure, per, rates[0])]
    sums = [figure for figure in table.figures if figure not in rates + counts and not is_single(figure.phrase)]
    kind = _unit(rates + sums, is_race)
    table.beyond(any(map(_is_of_each_of_several, counts)), "a fee for each of several")
    covered = [figure for figure in counts if "first" in figure.own and not figure.is_asked]
    count = table.entered(only(each for each in counts if each not in covered), per, "there", "are", "in all")
    total = table.amount(kind, "the total")
    for rate in rates:
        _charge(table, total, count, rate, _fee(table, rate, sums), covered)
    for figure in sums:
        if figure.phrase.span not in table.placed:
            need(not (is_race or figure.period or figure.around & TARIFFS["remaining"] or figure.dimension == "count"))
            table.enter(total, figure)


def _is_of_each_of_several(count: Figure) -> bool:
    """ "2 rides of 5 miles"."""
    return any(number(host) and not is_single(host) for host in count.hosts)


def _rates(table: Table) -> list[Figure]:
    """The two that draw level, or the last that is told, or else the one that is asked for."""
    rates = [figure for figure in table.figures if figure.unit and (figure.per or figure.period) and figure.value]
    if len(rates) == 2 and table.asked.around & GENERAL["same"]:
        return rates
    need(not rates or table.words & TARIFFS["cue"])
    return rates[-1:] or [table.asked]


def _unit(figures: list[Figure], is_race: bool) -> Kind:
    units = [figure.unit for figure in figures if figure.unit]
    need(units and (is_race or units[0].dimension == "money"))
    return next((unit for unit in units if unit.unit != "cent"), units[0])


def _per(table: Table, rate: Figure) -> Kind:
    if rate.period:
        return unit_kind(rate.period)
    under = given(rate.per or (rate.doer if is_each(rate.doer) or is_single(rate.doer) else None))
    need(under.head)
    kind = thing_kind(table.draft, under)
    return unit_kind(kind.unit) if kind.unit else kind


def _counts(table: Table, figure: Figure, per: Kind, rate: Figure) -> bool:
    if figure.value == 1 and figure.says is rate.says:  # "the price of one ticket"
        return False
    if per.dimension == "count":
        return figure.dimension == "count" and table.draft.lexicon.same_noun(noun(figure.phrase), per.noun)
    return figure.column == per.dimension


def _fee(table: Table, rate: Figure, sums: list[Figure]) -> Figure:
    """The fixed amount that is told beside a rate, or that is called a fee."""
    told = [figure for figure in sums if figure.value and figure.unit]
    beside = [figure for figure in told if figure.says in table.story.sentence_of(rate.says) and not rate.is_asked]
    named = [figure for figure in told if figure.near & TARIFFS["fee"] or (rate.is_asked and figure.is_size)]
    fee = only(beside if len(beside) == 1 else named)
    is_added = "plus" in table.words or table.asked.around & GENERAL["same"]
    need(is_added or fee in named or fee.says.lemma in TARIFFS["charging"])
    need(not fee.period or "first" in fee.near or fee.period != rate.period)
    return fee


def _charge(table: Table, total: int, count: int, rate: Figure, fee: Figure, covered: list[Figure]) -> None:
    kind, per = table.draft.amounts[total].kind, table.draft.amounts[count].kind
    if "first" in fee.near or covered:
        count, things = _after_the_first(table, count, covered), f"the extra {per.plural}"
        fixed = table.entered(fee, kind, f"the price of the first {per.plural if covered else per.singular}")
    else:
        need(not rate.near & TARIFFS["further"])
        fixed, things = _fixed(table, fee, kind), f"the {per.plural}"
    each = table.enter(table.amount(kind, "the rate", per=per), rate)
    varying = table.times(table.amount(kind, f"the charge for {things}", "is"), each, count, "rate")
    is_falling = rate.says.lemma in TARIFFS["falling"] and bool(table.asked.around & GENERAL["same"])
    table.add(total, *(([fixed], [varying]) if is_falling else ([fixed, varying], [])))


def _fixed(table: Table, fee: Figure, kind: Kind) -> int:
    """The fee, or "$35 a day" for as many days as are told."""
    fixed = table.entered(fee, kind, "the fixed amount")
    spans = [figure for figure in table.of("time") if fee.period and figure.phrase.span not in table.placed]
    if not spans:
        return fixed
    time = table.entered(only(spans), unit_kind(fee.period), "the time")
    return table.times(table.amount(kind, f"the charge for the {fee.period}s"), time, fixed)


def _after_the_first(table: Table, count: int, covered: list[Figure]) -> int:
    per = table.draft.amounts[count].kind
    first = table.amount(per, "the first price", "covers")
    table.enter(first, only(covered)) if covered else table.known(first, "number/1")
    whole, paid = table.draft.value(count), table.draft.value(first)
    table.beyond(
        whole is not None and paid is not None and whole < paid, "a price for less than the first price covers"
    )
    return table.add(table.amount(per, "there", "are", "after the first"), [count], [first])


def wage_and_commission(table: Table) -> None:
    """The sales that bring a wage and a commission up to a given pay."""
    rate, asked = only(table.of("percent")), table.asked
    need("commission" in table.words and asked.around & STAGES["sold"] and "commission" not in asked.own)
    sums = [figure for figure in table.of("money") if figure is not asked]
    need(len(sums) == 2 and asked is not rate)
    wage, pay = sums
    need(wage.says in table.story.sentence_of(rate.says) and pay.says.lemma in STAGES["earning"])
    need(pay.period in ("", wage.period) and not pay.own & STAGES["sold"] and "commission" not in pay.near)
    table.rule, kind = "commission", table.kind_of(pay)
    percent, sales = table.entered(rate, PERCENT, "the commission rate"), table.entered(asked, kind, "the sales", "are")
    earned = table.times(table.amount(kind, "the commission"), percent, sales, "fraction")
    table.add(table.entered(pay, kind, "the pay"), [table.entered(wage, kind, "the wage"), earned])

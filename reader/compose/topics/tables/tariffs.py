"""A fixed amount plus a rate: a fee and a price per mile, a first hour at another price, two plans that draw level."""

from __future__ import annotations

from wordstep.frames.statements import Kind
from wordstep.lexicon.story_words import GENERAL, STAGES, TARIFFS
from wordstep.reader.compose.describing import thing_kind
from wordstep.reader.compose.kinds import PERCENT, unit_kind
from wordstep.reader.compose.phrases import is_each, is_single, noun
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.motion import column
from wordstep.reader.compose.topics.tables.table import Table, doer, need, only


def tariff(table: Table) -> None:
    rates = [figure for figure in table.figures if figure.unit and (figure.per or figure.period) and figure.value]
    is_race = len(rates) == 2 and bool(table.asked.around & GENERAL["same"])
    rates = rates if is_race else rates[-1:] or [table.asked]
    need(is_race or table.words & TARIFFS["cue"] or rates[0].is_asked)
    per = _per(table, rates[0])
    counts = [figure for figure in table.figures if _counts(table, figure, per) and figure not in rates]
    counts = [figure for figure in counts if not (figure.value == 1 and figure.says is rates[0].says)]
    sums = [figure for figure in table.figures if figure not in rates + counts and not is_single(figure.phrase)]
    units = [figure.unit for figure in rates + sums if figure.unit]
    need(units and (is_race or units[0].dimension == "money"))
    kind = next((unit for unit in units if unit.unit != "cent"), units[0])
    table.rule = "fee and rate"
    covered = [figure for figure in counts if "first" in figure.own and not figure.is_asked]
    count = table.enter(table.amount(per, "there", "are", "in all"), only(f for f in counts if f not in covered))
    total = table.amount(kind, "the total")
    fees = [_fee(table, rate, sums) for rate in rates]
    for fee, rate in zip(fees, rates, strict=True):
        is_tiered = "first" in fee.near or bool(covered)
        need(is_tiered or not rate.near & TARIFFS["further"])
        charged = _beyond(table, count, per, covered) if is_tiered else count
        each = table.enter(table.amount(kind, "the rate", per=per), rate)
        varying = table.relate(
            "product", "rate", table.amount(kind, f"the {'extra ' * is_tiered}{per.plural}", "come to"), each, charged
        )
        fixed = table.enter(
            table.amount(
                kind,
                f"the price of the first {per.plural if covered else per.singular}"
                if is_tiered
                else "the fixed amount",
            ),
            fee,
        )
        periods = [figure for figure in sums if fee.period and figure.dimension == "time" and figure.value]
        if periods:  # "$35 a day" for so many days
            sums.remove(only(periods))
            time = table.enter(table.amount(unit_kind(fee.period), "the time"), periods[0])
            fixed = table.relate(
                "product", "formula", table.amount(kind, f"the charge for the {fee.period}s"), time, fixed
            )
        is_falling = is_race and rate.says.lemma in TARIFFS["falling"]
        table.add(total, *(([fixed], [varying]) if is_falling else ([fixed, varying], [])))
    for figure in sums:
        if figure not in fees:
            need(not (is_race or figure.period or figure.around & TARIFFS["remaining"] or figure.dimension == "count"))
            table.enter(total, figure)


def wage_and_commission(table: Table) -> None:
    """The sales that bring a wage and a commission up to a given pay."""
    rate, asked = only(table.of("percent")), table.asked
    need("commission" in table.words and asked.around & STAGES["sold"] and not asked.own & {"commission"})
    need(len(sums := table.of("money")) == 2 + (asked in sums) and asked is not rate)
    wage, pay = (figure for figure in sums if figure is not asked)
    need(wage.says in table.story.sentence_of(rate.says) and not pay.own & STAGES["sold"] and pay.unit)
    need(pay.says.lemma in STAGES["earning"] and pay.period in ("", wage.period) and "commission" not in pay.near)
    table.rule, kind = "commission", table.kind_of(pay)
    sales, earned = table.enter(table.amount(kind, "the sales", "are"), asked), table.amount(kind, "the commission")
    table.relate("percent", "fraction", earned, table.enter(table.amount(PERCENT, "the commission rate"), rate), sales)
    table.add(
        table.enter(table.amount(kind, "the pay"), pay), [table.enter(table.amount(kind, "the wage"), wage), earned]
    )


def _per(table: Table, rate: Figure) -> Kind:
    if rate.period:
        return unit_kind(rate.period)
    under = rate.per or next((each for each in (doer(rate),) if is_each(each) or is_single(each)), None)
    need(under is not None and under.head is not None)
    assert under is not None
    kind = thing_kind(table.draft, under)
    return unit_kind(kind.unit) if kind.unit else kind


def _counts(table: Table, figure: Figure, per: Kind) -> bool:
    if per.dimension == "count":
        return figure.dimension == "count" and table.draft.lexicon.same_noun(noun(figure.phrase), per.noun)
    return column(figure) == per.dimension


def _fee(table: Table, rate: Figure, sums: list[Figure]) -> Figure:
    """The fixed amount that is told beside a rate, or that is called a fee."""
    told = [figure for figure in sums if figure.value and figure.unit]
    beside = [figure for figure in told if figure.says in table.story.sentence_of(rate.says)]
    named = [figure for figure in told if figure.near & TARIFFS["fee"] or (rate.is_asked and figure.is_size)]
    fee = only(beside if len(beside) == 1 and not rate.is_asked else named)
    is_priced = fee.says.lemma in ("charge", "cost", "be", "pay", "rent") or fee in named
    need(is_priced or table.asked.around & GENERAL["same"] or "plus" in table.words)
    need(not fee.period or "first" in fee.near or fee.period != rate.period)
    return fee


def _beyond(table: Table, count: int, per: Kind, covered: list[Figure]) -> int:
    first = table.amount(per, "the first price", "covers")
    table.enter(first, only(covered)) if covered else table.known(first, "number/1")
    whole, paid = table.draft.value(count), table.draft.value(first)
    table.beyond(
        whole is not None and paid is not None and whole < paid, "the price of less than the first price covers"
    )
    return table.add(table.amount(per, "there", "are", "after the first"), [count], [first])

"""Simple interest, commission and profit, each solved for any part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind, converted
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asks_count,
    asks_duration,
    asks_percent,
    declines,
    distinct,
    in_percent,
    in_question,
    in_unit,
    measuring,
    product,
    rated,
    reply,
    set_aside,
    summed,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles

_YEARS = Kind("year", "time")
_MAX_COMPOUNDED = 12
_TRADE = ("cost", "takings", "profit", "loss")


def interest(sheet: Sheet) -> Answer | None:
    script, unknown = sheet.story.script, sheet.equations.unknown
    rates, sums = measuring(script.figures, "percent"), distinct(measuring(script.figures, "money"))
    if not script.has({"interest"}) or len(rates) > 1 or not 0 < len(sums) < 3:
        return None
    if not rates and not script.asks({"rate", "percent"}):
        return None
    set_aside(sheet, without(measuring(script.figures, "money"), sums))
    period = rates[0].per if rates and rates[0].per and rates[0].per.dimension == "time" else _YEARS
    time = _term_of_loan(sheet, period)
    rate, principal, earned = rates[0].term if rates else unknown(), unknown(), unknown()
    terms = {"principal": principal, "interest": earned, "amount": principal + earned}
    asked = _asked_sum(script)
    for role, figure in _sums_told(sums, asked if rates and not time.unknowns else "").items():
        sheet.equations.equate(terms[role], in_unit(figure, DOLLARS))
    sheet.equations.equate(principal * _growth(sheet, rate, time), earned)
    if not rates:
        return in_percent(rate)
    if time.unknowns:
        return reply(sheet, time, period)
    is_periodic = script.asks({"each", "per", "monthly", "yearly"}) and not in_question(script, script.figures)
    each = role_in(script.asked, roles("period")) if is_periodic else ""
    return reply(sheet, terms[asked] / (converted(time, period, Kind(each, "time")) if each else ONE), DOLLARS)


def _term_of_loan(sheet: Sheet, period: Kind) -> Term:
    script = sheet.story.script
    if spans := measuring(script.figures, "time"):
        return summed(spans, period)
    return (
        sheet.equations.unknown()
        if asks_duration(script)
        else converted(ONE, _YEARS if script.has({"year"}) else period, period)
    )


def _growth(sheet: Sheet, rate: Term, time: Term) -> Term:
    script = sheet.story.script
    if not script.has({"compound", "compounded"}):
        return rate * time
    years = sheet.value(time)
    if years is None or years.denominator > 1 or years > _MAX_COMPOUNDED or script.has(cue("part_years")):
        raise Stuck
    sheet.excused |= time.used
    return product([ONE + rate] * int(years)) - ONE


def _asked_sum(script: Script) -> str:
    core = (form for spot in script.asking if spot.key in ("asked", "subject", "object") for form in sorted(spot.forms))
    role = role_in(core, roles("sum")) or role_in([script.asking_verb], roles("sum"))
    if script.asks({"interest"}) and any(s.key == "in" and "interest" in s.forms for s in script.asking):
        return role if role == "principal" else "interest"
    return "amount" if role in ("", "interest") and script.asks({"plus", "including", "back"}) else role or "amount"


def _sums_told(sums: list[Figure], asked: str) -> dict[str, Figure]:
    if len(sums) == 2:
        small, large = sorted(sums, key=lambda each: each.value)
        if small.role(roles("sum")) == "interest":
            return {"interest": small, "amount" if large.role(roles("sum")) == "amount" else "principal": large}
        return {"principal": small, "amount": large}
    if asked != "principal":
        return {"principal": sums[0]}
    return {"amount" if sums[0].role(roles("sum")) == "amount" else "interest": sums[0]}


def _is_commission(script: Script, rates: list[Figure]) -> bool:
    if not rates:
        return script.has({"commission"}) and script.asks({"rate", "percent", "percentage"})
    is_on_sales = rates[0].is_near({"sales", "sell", "selling"}) and not rates[0].is_near(cue("step_nouns") | {"off"})
    return len(rates) == 1 and (script.has({"commission"}) or (is_on_sales and script.has(cue("pay"))))


def _by_role(figures: list[Figure], role_of: Callable[[Figure], str]) -> defaultdict[str, list[Figure]]:
    told = defaultdict(list)
    for figure in figures:
        told[role_of(figure)].append(figure)
    return told


def commission(sheet: Sheet) -> Answer | None:
    script, unknown = sheet.story.script, sheet.equations.unknown
    rates, sums = measuring(script.figures, "percent"), measuring(script.figures, "money")
    if not sums or not _is_commission(script, rates) or declines(sheet, "commission"):
        return None
    told, counts = _by_role(sums, lambda each: _pay_role(each, rates)), without(script.figures, rates, sums)
    rate = rates[0].term if rates else unknown()
    sales = total(_times_count(each, counts) for each in told["sales"]) if told["sales"] else unknown()
    cut = rate * (sales - summed(told["threshold"], DOLLARS) if told["threshold"] else sales)
    pay = cut + total(_times_count(each, counts) for each in told["salary"])
    for role, term in (("commission", cut), ("pay", pay)):
        if told[role]:
            sheet.equations.equate(term, summed(told[role], DOLLARS))
    if not rates or not told["sales"]:
        return reply(sheet, sales, DOLLARS) if rates else in_percent(rate)
    is_cut = script.asks({"commission"}) and not script.asks({"including", "plus", "salary", "after"})
    return reply(sheet, cut if is_cut else sales - cut if script.asks(cue("seller")) else pay, DOLLARS)


def _pay_role(figure: Figure, rates: list[Figure]) -> str:
    if figure.key in ("over", "above", "beyond"):
        return "threshold"
    if figure.outers and figure.outers[0].size is figure.phrase and not figure.is_called(roles("pay")):
        return "sales"
    role = role_in(figure.called, roles("pay"))
    is_beside_rate = any(each.sentence == figure.sentence for each in rates) and figure.key == "object"
    if role in ("", "pay") and (is_beside_rate or (figure.per and figure.per.dimension == "time")):
        return "salary" if figure.passage.verb != "sell" else "sales"
    return role or figure.role(roles("pay")) or "sales"


def _times_count(figure: Figure, counts: list[Figure]) -> Term:
    """A price for each is multiplied by the count of its clause, or by the story's last."""
    term = in_unit(figure, DOLLARS)
    if figure.per is None:
        return term
    fitting = [each for each in counts if each.kind.dimension == figure.per.dimension]
    own = [each for each in fitting if each.passage is figure.passage]
    count = next(iter(own or fitting[-1:]), None)
    return term * in_unit(count, figure.per) if count else term


def _is_a_trade(script: Script) -> bool:
    is_named = script.has({"profit", "loss"}) or script.asks({"gain", "lose"})
    counts = without(script.figures, measuring(script.figures, "money"))
    is_simple = not rated(counts) and all(each.value >= 1 for each in counts) and not asks_count(script)
    return is_named and is_simple and script.has(cue("selling")) and len(script.figures) - len(counts) > 1


def profit(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not _is_a_trade(script) or declines(sheet, "profit", 2):
        return None
    sums = measuring(script.figures, "money")
    counts, told = without(script.figures, sums), _by_role(sums, _trade_role)
    is_for_one = script.asks({"each", "per"})
    if len({each.value for each in counts}) == 1:
        set_aside(sheet, counts)
    cost, takings, gain, loss = (total(_traded(each, counts) for each in told[role]) for role in _TRADE)
    each = counts[0].term if counts and is_for_one else ONE
    if not told["takings"] or not told["cost"]:
        return reply(sheet, (takings - gain + loss if told["takings"] else cost + gain - loss) / each, DOLLARS)
    gain = apply("abs", takings - cost) if script.asks({"loss", "lose"}) else takings - cost
    return in_percent(gain / cost) if asks_percent(script) else reply(sheet, gain / each, DOLLARS, signed=True)


def _trade_role(figure: Figure) -> str:
    return (
        role_in(figure.called, roles("trade")) or role_in((figure.passage.verb, *figure.near), roles("trade")) or "cost"
    )


def _traded(figure: Figure, counts: list[Figure]) -> Term:
    own = [each for each in counts if each.passage is figure.passage]
    is_for_one = figure.per is not None or (not own and any(each.key == "on" for each in counts))
    term = in_unit(figure, DOLLARS)
    if not is_for_one or not counts:
        return term
    alike = [each for each in counts if _trade_role(each) == _trade_role(figure)]
    count = (own or alike or counts)[0]
    return term * in_unit(count, figure.per or count.kind)

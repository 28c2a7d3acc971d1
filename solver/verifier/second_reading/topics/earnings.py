"""Simple interest, commission and profit, each solved for any part."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asks_count,
    asks_duration,
    declines,
    in_unit,
    measuring,
    product,
    reply,
    set_aside,
    summed,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.portions import asks_percent

_YEARS = Kind("year", "time")
_MAX_COMPOUNDED = 12


def _percent(rate: Term) -> Answer:
    return Answer(rate * number(100), "percent")


def interest(sheet: Sheet) -> Answer | None:
    script, unknown = sheet.story.script, sheet.equations.unknown
    rates, sums = measuring(script.figures, "percent"), measuring(script.figures, "money")
    if not script.has({"interest"}) or len(rates) > 1 or not 0 < len(sums) < 3:
        return None
    if not rates and not script.asks({"rate", "percent"}):
        return None
    period = rates[0].per if rates and rates[0].per and rates[0].per.dimension == "time" else _YEARS
    spans = measuring(script.figures, "time")
    time = summed(spans, period) if spans else unknown() if asks_duration(script) else ONE
    rate, principal, earned = rates[0].term if rates else unknown(), unknown(), unknown()
    terms = {"principal": principal, "interest": earned, "amount": principal + earned}
    asked = _asked_sum(script)
    for role, figure in _sums_told(sums, asked if rates and not time.unknowns else "").items():
        sheet.equations.equate(terms[role], in_unit(figure, DOLLARS))
    sheet.equations.equate(principal * _growth(sheet, rate, time), earned)
    if not rates:
        return _percent(rate)
    return reply(sheet, time, period) if time.unknowns else reply(sheet, terms[asked], DOLLARS)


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
    role = role_in(core, roles("sum")) or role_in([script.question.verb if script.question else ""], roles("sum"))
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


def commission(sheet: Sheet) -> Answer | None:
    script, unknown = sheet.story.script, sheet.equations.unknown
    rates, sums = measuring(script.figures, "percent"), measuring(script.figures, "money")
    is_on_sales = any(each.is_near({"sales", "sell"}) and not each.is_near({"tax", "profit", "loss"}) for each in rates)
    if not (script.has({"commission"}) or (is_on_sales and script.has(cue("pay")))) or len(rates) > 1 or not sums:
        return None
    if (not rates and not script.asks({"rate", "percent", "percentage"})) or declines(sheet, "commission"):
        return None
    told = {role: [each for each in sums if _pay_role(each, rates) == role] for role in set(roles("pay").values())}
    counts = [each for each in script.figures if not each.kind.dimension]
    rate = rates[0].term if rates else unknown()
    sales = total(_times_count(each, counts) for each in told["sales"]) if told["sales"] else unknown()
    cut = rate * (sales - summed(told["threshold"], DOLLARS)) if told["threshold"] else rate * sales
    pay = cut + total(_times_count(each, measuring(script.figures, "time")) for each in told["salary"])
    for role, term in (("commission", cut), ("pay", pay)):
        if told[role]:
            sheet.equations.equate(term, summed(told[role], DOLLARS))
    if not rates:
        return _percent(rate)
    if not told["sales"]:
        return reply(sheet, sales, DOLLARS)
    is_cut = script.asks({"commission"}) and not script.asks({"including", "plus", "salary"})
    return reply(sheet, cut if is_cut else sales - cut if script.asks({"keep", "after"}) else pay, DOLLARS)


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


def profit(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    sums = measuring(script.figures, "money")
    is_named = script.has({"profit", "loss"}) or (script.has({"sell"}) and script.asks({"gain", "lose"}))
    if not is_named or not script.has({"sell", "selling", "charge"}) or measuring(script.figures, "percent"):
        return None
    if len(sums) < 2 or asks_count(script) or declines(sheet, "profit", 2):
        return None
    counts = [each for each in script.figures if not each.is_money]
    if any(each.per is not None for each in counts):
        return None
    told = {
        role: [each for each in sums if _trade_role(each) == role] for role in ("cost", "takings", "profit", "loss")
    }
    is_for_one = all(each.per is not None for each in sums) and script.asks({"each", "per"})
    totals = {role: total(_traded(each, [] if is_for_one else counts) for each in own) for role, own in told.items()}
    set_aside(sheet, counts if is_for_one or len({each.value for each in counts}) == 1 else ())
    gain = totals["profit"] - totals["loss"] if told["profit"] or told["loss"] else totals["takings"] - totals["cost"]
    cost = totals["cost"] if told["cost"] else totals["takings"] - gain
    if not told["takings"]:
        each = counts[0].term if counts and script.asks({"each", "per"}) else ONE
        return reply(sheet, (cost + gain) / each, DOLLARS)
    if not told["cost"]:
        return reply(sheet, cost, DOLLARS)
    gain = apply("abs", gain) if script.asks({"loss", "lose"}) else gain
    if asks_percent(script):
        return _percent(gain / cost)
    is_shared = script.asks({"each", "per"}) and counts and not is_for_one
    return reply(sheet, gain / counts[0].term if is_shared else gain, DOLLARS, signed=True)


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

"""An amount before and after a step that is a share of it: discounts, tax, tips, markups, rises and falls."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.lots import Lot
from wordstep.solver.verifier.second_reading.mentions import is_single
from wordstep.solver.verifier.second_reading.rates import lots_of
from wordstep.solver.verifier.second_reading.relations import relate
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.script import Figure, Script, forms_of, outside, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asks_count,
    asks_percent,
    asks_whether,
    declines,
    in_percent,
    in_unit,
    is_one_period,
    measuring,
    rated,
    reply,
    set_aside,
    terms_of,
    withdraw,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked
from wordstep.solver.verifier.second_reading.words import listed

_MAX_REPEATS = 10
_DOWN = ("discount", "fall")
_ON_THE_PRICE = ("tax", "tip")
_WITHIN_A_DEED = ("relative", "ing", "after", "because", "when")
_CORE = ("subject", "object", "asked", "in", "as", "for")


class _Step(NamedTuple):
    figure: Figure
    name: str  # discount, fall, tax, tip or rise
    size: Term

    @property
    def is_share(self) -> bool:
        return not self.figure.is_money

    def signed(self, amount: Term) -> Term:
        return -amount if self.name in _DOWN else amount


def _is_share(figure: Figure) -> bool:
    """Not a comparison, nor a count such as "half a cake"."""
    amount, of = figure.phrase.amount, figure.phrase.of
    if figure.is_factor or (amount and amount.degree and amount.degree.sense != "extra"):
        return False
    return figure.is_percent or (figure.value < 1 and not figure.phrase.head and not (of and is_single(of)))


def _step_name(figure: Figure, script: Script) -> str:
    name, of = figure.role(roles("step")), figure.phrase.of
    if figure.is_called({"sales"}) and not figure.is_called({"tax"}):
        return ""
    if not figure.is_called(roles("step")) and (
        figure.key == "subject" or (name == "fall" and of and not of.determiner)
    ):
        return ""
    if not name and figure.is_percent and not of and figure.verb in ("be", "charge", "add"):
        name = role_in(sorted(script.words & {"tax", "tip", "discount"}), roles("step"))
    return "fall" if name == "tax" and script.has(cue("income")) else name


def _step(figure: Figure, script: Script) -> _Step | None:
    if figure.is_money:
        is_off = figure.is_called(cue("money_off")) or (figure.is_near(cue("voucher")) and figure.key != "object")
        return _Step(figure, "discount", in_unit(figure, DOLLARS)) if is_off and figure.key != "subject" else None
    if not _is_share(figure):
        return None
    is_what_is_paid = figure.is_called(cue("listed_price")) and figure.is_called({"price", "cost"})
    if is_what_is_paid and figure.phrase.of and not figure.is_near({"off", "by", "save", "discount"}):
        return _Step(figure, "discount", ONE - figure.term)
    name = _step_name(figure, script)
    return _Step(figure, name, figure.term) if name else None


def _stage(figure: Figure) -> str:
    """before, after or step, as far as the figure's own words tell."""
    if figure.key in ("from", "to", "by") and figure.verb != "come":
        return {"from": "before", "to": "after", "by": "step"}[figure.key]
    if figure.is_called(cue("step_nouns")) and not figure.is_called({"price", "cost"}) and not _is_sized(figure):
        return "step"
    if figure.key == "object" and figure.passage.verb in cue("step_verbs"):
        return "step"
    return "before" if figure.is_near(cue("listed_price")) else figure.role(roles("stage_of_price"))


def _is_sized(figure: Figure) -> bool:
    """The $350 of "the tax on a $350 sofa"."""
    return figure.is_size and figure.key != "object"


def _asked_stage(script: Script) -> str:
    told = [each.outers[-1].span for each in script.figures if each.outers and each.key not in _CORE]
    spots = outside(script.asking, told)
    heads = [
        spot
        for spot in spots
        if spot.is_head and spot.key in _CORE and spot.passage.clause.link not in ("ing", "after")
    ]
    names = [form for spot in heads for form in sorted(spot.forms) if form in cue("step_nouns")]
    if names and not script.asks({"including", "plus", "total", "price", "cost"} - _priced_on(script)):
        return roles("step").get(names[0], "step")
    verb = script.asking_verb
    if verb in cue("step_verbs") or script.asks({"off", "less", "cheaper"}):
        return "discount" if verb == "save" else roles("step").get(verb, "step")
    if verb in ("receive", "get") and script.has({"tip", "gratuity"}) and not script.asks({"change", "back", "total"}):
        return "tip"
    return "after" if cue("beforehand").isdisjoint(forms_of(spots)) else "before"


def _priced_on(script: Script) -> set[str]:
    """The nouns of "the tax on the price", which do not name what is asked."""
    return {form for spot in script.asking if spot.key in ("on", "off", "from") for form in spot.forms}


def changes(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if script.question is None or script.has({"interest", "commission"}):
        return None
    steps = [step for each in script.figures if (step := _step(each, script))]
    if _asks_rate(script) and not any(step.is_share for step in steps):
        return in_percent(_rate(sheet, script.figures))
    others = without(script.figures, (step.figure for step in steps))
    if not steps or not others:
        return None
    steps, others = _repeated(sheet, steps, others)
    _require_a_price(sheet, steps, others)
    if declines(sheet, "change", 2):
        return None
    amounts = [each for each in others if not is_one_period(each)]
    if len(amounts) == 1 and not asks_whether(script) and not (asks_count(script) and amounts[0].is_money):
        return _single(sheet, amounts[0], steps)
    prices = measuring(others, "money")
    return _bill(sheet, steps, prices, without(amounts, prices)) if prices else None


def _require_a_price(sheet: Sheet, steps: list[_Step], others: list[Figure]) -> None:
    """The general rules would take the same sum for the price, so the story is not left to them."""
    if _has_no_price(sheet, steps, others) or _has_a_doubtful_price(sheet.story.script, steps, others):
        raise Stuck


def _has_no_price(sheet: Sheet, steps: list[_Step], others: list[Figure]) -> bool:
    """A discount, or the tax on a purchase, is no share of the money that somebody holds."""
    sums = measuring(others, "money")
    shares = [step for step in steps if step.is_share and head_of(step.figure.phrase.of) in ("", "price", "cost")]
    is_a_purchase = sheet.story.script.has({"buy", "purchase", "order"})
    is_marked_down = any(step.name == "discount" and step.figure.verb != "save" for step in shares)
    is_on_a_price = is_marked_down or (
        is_a_purchase and any(step.name in ("discount", *_ON_THE_PRICE) for step in shares)
    )
    purses = {lot.term.used for lot in sheet.lots if _is_purse(sheet, lot)}
    return is_on_a_price and bool(sums) and all(each.term.used in purses and _stage(each) != "step" for each in sums)


def _is_paid(figure: Figure) -> bool:
    """ "Bought it for $36", "spent $36"; but not "usually pays $40", nor "paid for a $40 coat"."""
    is_bought_for = figure.key == "for" and figure.verb in listed("obtaining")
    is_spent = figure.key == "object" and figure.verb in ("pay", "spend")
    is_a_list_price = figure.is_size or figure.is_near(cue("listed_price") | {"before", "list"})
    return figure.is_money and (is_bought_for or is_spent) and not is_a_list_price and _stage(figure) != "step"


def _is_past(figure: Figure) -> bool:
    return figure.passage.clause.form == "past"


def _is_paid_at_a_discount(figure: Figure, steps: list[_Step]) -> bool:
    """The purchase and its discount are told as one deed, so the sum is the price after it."""

    def is_of_the_deed(discount: Figure) -> bool:
        is_within = discount.passage is figure.passage or discount.passage.clause.link in _WITHIN_A_DEED
        return discount.sentence == figure.sentence and (is_within or (discount.at < figure.at and _is_past(figure)))

    return _is_paid(figure) and any(step.name == "discount" and is_of_the_deed(step.figure) for step in steps)


def _may_hold_its_discount(figure: Figure, steps: list[_Step]) -> bool:
    """ "Bought a coat for $40. He got 10% off" does not say whether the $40 came before it or after."""
    discounts = [step for step in steps if step.name == "discount" and step.is_share and step.figure.verb != "sell"]
    return bool(discounts) and _is_paid(figure) and _is_past(figure) and not _is_result(figure, steps)


def _has_a_doubtful_price(script: Script, steps: list[_Step], others: list[Figure]) -> bool:
    """A sum paid at a discount gives only the saving and the first price. A bill needs its prices before any step."""
    asked = _asked_stage(script)
    if any(_is_paid_at_a_discount(each, steps) for each in others):
        return asked == "after" or len(others) > 1 or any(step.name != "discount" for step in steps)
    return asked == "discount" and any(_may_hold_its_discount(each, steps) for each in others)


def _repeated(sheet: Sheet, steps: list[_Step], others: list[Figure]) -> tuple[list[_Step], list[Figure]]:
    """ "10% each year" for 3 years is three steps. One that is denied or hedged is none that can be reckoned."""
    if any("not" in step.figure.passage.words or _is_hedged(step.figure) for step in steps):
        raise Stuck
    period, spans = steps[0].figure.per, measuring(others, "time")
    if steps[1:] or period is None or len(spans) != 1 or spans[0].kind.noun != period.noun:
        return steps, others
    if spans[0].value.denominator > 1 or spans[0].value > _MAX_REPEATS:
        raise Stuck
    set_aside(sheet, spans)
    return steps * int(spans[0].value), without(others, spans)


def _is_hedged(figure: Figure) -> bool:
    return figure.phrase.amount is not None and figure.phrase.amount.hedge is not None


def _asks_rate(script: Script) -> bool:
    """ "What percent of her money did she lose?" asks for a part of a whole instead."""
    if asks_percent(script) and script.asks(cue("gap") | {"by"}):
        return True
    phrase = script.asked_phrase
    is_of_a_whole = phrase and phrase.of and phrase.of.determiner and not script.asks(cue("of_a_price"))
    is_named = script.asks(roles("step")) or script.asks({"change", "error"})
    return is_named and not is_of_a_whole and (asks_percent(script) or script.asks({"rate"}))


def _rate(sheet: Sheet, figures: list[Figure]) -> Term:
    script = sheet.story.script
    spans = measuring(figures, "time")
    idle = [*(spans if len(spans) != 2 or figures[2:] else ()), *(one for one in figures if one.kind.noun == "dozen")]
    set_aside(sheet, idle)
    amounts = without(figures, idle)
    if len(amounts) != 2:
        raise Stuck
    step = next((each for each in amounts if _stage(each) == "step"), None)
    if step is None:
        old, new = amounts[::-1] if _is_told_backwards(script, *amounts) else amounts
        gain, name = in_unit(new, old.kind) - old.term, role_in(script.asked, roles("step"))
        return (-gain if name in _DOWN else gain if name == "rise" else apply("abs", gain)) / old.term
    (other,) = without(amounts, [step])
    size, is_down = in_unit(step, other.kind), role_in(script.asked, roles("step")) in _DOWN
    return size / (other.term + (size if is_down else -size) if _stage(other) == "after" else other.term)


def _is_told_backwards(script: Script, first: Figure, second: Figure) -> bool:
    if script.asks({"error"}):
        return first.is_near(cue("guessing")) or not second.is_near(cue("guessing"))
    if script.asks({"than"}):
        pivot = next(spot.at for spot in script.asking if "than" in spot.forms)
        standard = content_words(spot for spot in script.asking if spot.at > pivot)
        return picked([frozenset(each.near) for each in (first, second)], standard) != [0]
    ranks = [("before", "", "after").index(_stage(each)) for each in (first, second)]
    return ranks[0] > ranks[1]


def _amounts(price: Term, steps: list[_Step], kind: Kind) -> list[Term]:
    """Each step is reckoned on the amount so far, but tax and tip not on each other, and both after any discount."""
    amounts, running = [ZERO] * len(steps), price
    for index, step in sorted(enumerate(steps), key=lambda pair: pair[1].name in _ON_THE_PRICE):
        base = price if step.figure.is_near(cue("listed_price")) and step.figure.phrase.of else running
        amounts[index] = step.size * base if step.is_share else in_unit(step.figure, kind)
        if step.name not in _ON_THE_PRICE:
            running += step.signed(amounts[index])
    return amounts


def _named(steps: list[_Step], amounts: list[Term], name: str) -> Term:
    own = [amount for step, amount in zip(steps, amounts, strict=True) if step.name == name]
    return total(own or amounts)


def _after(price: Term, steps: list[_Step], amounts: list[Term]) -> Term:
    return total([price, *(step.signed(amount) for step, amount in zip(steps, amounts, strict=True))])


def _is_framed(figure: Figure, steps: list[_Step]) -> bool:
    """ "After a 20% discount, she paid $40"."""
    beside = [step.figure for step in steps if step.figure.sentence == figure.sentence]
    return any({each.key, each.passage.clause.link, each.verb} & {"after", "including", "include"} for each in beside)


def _is_result(figure: Figure, steps: list[_Step]) -> bool:
    is_named = _stage(figure) == "after" and not figure.is_near({"cost"}) and not _is_sized(figure)
    return is_named or _is_framed(figure, steps)


def _stages(script: Script, figure: Figure, steps: list[_Step]) -> tuple[str, str]:
    """What the one amount is, and what is asked."""
    told, asked = _stage(figure), _asked_stage(script)
    if told == "step":
        return told, "before" if asked == "after" and not script.asks(cue("in_the_end")) else asked
    if _is_paid_at_a_discount(figure, steps):
        return "after", asked
    is_cost_of_sold = told == asked == "after" and script.asks({"cost", "pay", "buy"}) and figure.is_near({"sell"})
    if told == asked == "before" and script.asks({"list"}):
        return "before", "after"
    if asked == "before" or is_cost_of_sold:
        return "after", "before"
    if told == "before" or not _is_result(figure, steps):
        return "before", asked
    if asked != "after":
        return "after", asked
    if _is_framed(figure, steps) and not script.asks({"did", "was"}):
        raise Stuck
    return ("after", "before") if script.asks({"did", "was"}) else ("before", "after")


def _is_over_time(script: Script, figure: Figure, steps: list[_Step]) -> bool:
    """Whether the question adds up several periods, which one amount and its steps do not give."""
    periods = {roles("period")[word] for word in script.asked if word in roles("period")}
    is_other_period = figure.per is not None and bool(periods - {figure.per.noun})
    return is_other_period or (bool(rated(step.figure for step in steps)) and script.asks(cue("in_all")))


def _is_not_yet(script: Script, steps: list[_Step]) -> bool:
    """A step that lies ahead, or that the price already holds, is not added to today's price."""
    is_ahead = any("will" in step.figure.passage.words for step in steps) and script.asks({"today", "now"})
    return is_ahead or (script.has({"included"}) and not script.asks(cue("beforehand") | cue("step_nouns")))


def _single(sheet: Sheet, figure: Figure, steps: list[_Step]) -> Answer:
    script = sheet.story.script
    if _is_over_time(script, figure, steps) or _is_not_yet(script, steps):
        raise Stuck
    told, asked = _stages(script, figure, steps)
    price = figure.term if told == "before" else sheet.equations.unknown()
    amounts = _amounts(price, steps, figure.kind)
    if told != "before":
        sheet.equations.equate(total(amounts) if told == "step" else _after(price, steps, amounts), figure.term)
    terms = {"before": price, "after": _after(price, steps, amounts)}
    return reply(sheet, terms.get(asked) or _named(steps, amounts, asked), figure.kind)


def _is_purse(sheet: Sheet, lot: Lot) -> bool:
    is_held = lot.act in ("have", "get") and sheet.is_person(lot.labels.slot("who")) and not lot.has("derived", "size")
    return (is_held and not lot.cues & cue("bill")) or lot.has("as with") or lot.act == "give"


def _priced(sheet: Sheet, prices: list[Figure], counts: list[Figure]) -> list[Lot]:
    """The story's sums of money, with each price multiplied out."""
    diners = [each for each in counts if not each.kind.noun and each.key == "for"]  # "lunch for two"
    set_aside(sheet, diners)
    withdraw(sheet, diners)
    if len(prices) == 1 and rated(prices) and len({each.value for each in counts}) == 1:
        set_aside(sheet, counts)
        cost = in_unit(prices[0], DOLLARS) * in_unit(counts[0], prices[0].per or DOLLARS)
        withdraw(sheet, prices)
        return [sheet.add(Lot(sheet.story.notes.new_id(), 0, 0, DOLLARS, cost, verb="cost", act="cost"))]
    relate(sheet)
    return [lot for lot in lots_of(sheet, DOLLARS) if not lot.has("implied", "vague")]


def _bill(sheet: Sheet, steps: list[_Step], prices: list[Figure], counts: list[Figure]) -> Answer | None:
    """Several goods, or a purse as well. What the steps leave to pay goes back to the general rules."""
    script = sheet.story.script
    withdraw(sheet, (step.figure for step in steps))
    lots = _priced(sheet, prices, counts)
    goods = [lot for lot in lots if not _is_purse(sheet, lot)] or lots
    if not goods:
        raise Stuck
    if _singles_out(script, goods):
        raise Stuck
    general = [step for step in steps if not _goods_of(sheet, step, goods)]
    special = [step for step in steps if step not in general]
    own = [_on_goods(sheet, step, _goods_of(sheet, step, goods)) for step in special]
    price = _after(total(lot.term for lot in goods), special, own)
    amounts, asked = _amounts(price, general, DOLLARS), _asked_stage(script)
    if asked not in ("before", "after") and not asks_whether(script):
        return reply(sheet, _named(special + general, own + amounts, asked), DOLLARS)
    bill = _after(price, general, amounts)
    if len(goods) == len(lots) and _asks_the_bill(script):
        return reply(sheet, bill, DOLLARS)
    _enter_bill(sheet, goods, bill)
    return None


def _names(lot: Lot) -> frozenset[str]:
    return lot.labels.slot("for") | lot.labels.slot("sort") | lot.labels.slot("who")


def _singles_out(script: Script, goods: list[Lot]) -> bool:
    """Whether the question is about only some of the goods, or one of the buyers."""
    return 0 < len(picked([_names(lot) for lot in goods], frozenset(script.asked))) < len(goods)


def _asks_the_bill(script: Script) -> bool:
    return script.asks(cue("bill")) and not script.asks({"each", "per", "many"}) and not asks_whether(script)


def _goods_of(sheet: Sheet, step: _Step, goods: list[Lot]) -> list[Lot]:
    """The goods that a step is for, if it is not for the whole bill."""
    figure = step.figure
    if figure.is_near({"second"}) or (figure.per is not None and not step.is_share):
        return goods[:1]
    named = [goods[index] for index in picked([_names(lot) for lot in goods], figure.passage.words)]
    if not named and step.name == "discount" and not figure.passage.words & cue("whole"):
        beside = total(
            each.term for each in sheet.story.script.figures if each.is_money and each.sentence == figure.sentence
        )
        named = [lot for lot in goods if lot.term.used & beside.used]
    return named if 0 < len(named) < len(goods) else []


def _on_goods(sheet: Sheet, step: _Step, goods: list[Lot]) -> Term:
    figure, price = step.figure, total(lot.term for lot in goods)
    counts = terms_of(without(measuring(sheet.story.script.figures, ""), [figure]))
    if not step.is_share:
        return in_unit(figure, DOLLARS) * (counts[0] if counts and figure.per is not None else ONE)
    if figure.is_near({"second"}):
        if [count.value for count in counts] != [2]:
            raise Stuck
        return figure.term * price / counts[0]
    return figure.term * price


def _enter_bill(sheet: Sheet, goods: list[Lot], bill: Term) -> None:
    sources = 0
    for lot in goods:
        sources |= lot.sources
    sheet.lots = [lot for lot in sheet.lots if lot.kind.dimension != "money" or not sources >> lot.id & 1]
    asked = sheet.story.asked
    is_spent = asked is None or any(lot.kind.dimension == "money" for lot in sheet.lots)
    verb, act = ("cost", "cost") if is_spent or asked is None else (asked.lot.verb, asked.lot.act)
    last, marks = max(lot.at for lot in goods), frozenset({"derived"})
    sheet.add(Lot(goods[0].id, last, goods[0].clause, DOLLARS, bill, verb=verb, act=act, marks=marks))

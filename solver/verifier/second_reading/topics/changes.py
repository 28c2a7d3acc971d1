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
from wordstep.solver.verifier.second_reading.script import Figure, Script, role_in
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asks_count,
    declines,
    in_unit,
    reply,
    set_aside,
    withdraw,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.portions import asks_percent

_DOWN = ("discount", "fall")
_ON_THE_PRICE = ("tax", "tip")
_CORE = ("subject", "object", "asked", "in", "as")


class _Step(NamedTuple):
    figure: Figure
    name: str  # discount, fall, tax, tip or rise

    @property
    def is_share(self) -> bool:
        return not self.figure.is_money

    def signed(self, amount: Term) -> Term:
        return -amount if self.name in _DOWN else amount


def _step(figure: Figure, script: Script) -> _Step | None:
    amount = figure.phrase.amount
    if figure.is_money:
        is_off = figure.is_called(cue("money_off")) or (figure.is_near(cue("voucher")) and figure.key != "object")
        return _Step(figure, "discount") if is_off and figure.key != "subject" else None
    is_fraction = figure.value < 1 and not figure.phrase.head and not (figure.phrase.of and is_single(figure.phrase.of))
    if (
        not (figure.is_percent or is_fraction)
        or figure.is_factor
        or (amount and amount.degree and amount.degree.sense != "extra")
    ):
        return None
    name = figure.role(roles("step"))
    if not name and figure.is_percent and not figure.phrase.of and figure.passage.verb in ("be", "charge", "add"):
        name = role_in(sorted(script.words & {"tax", "tip", "discount"}), roles("step"))
    if name == "tax" and script.has(cue("income")):
        name = "fall"
    is_of_things = figure.phrase.of and not figure.phrase.of.determiner and not figure.is_called(roles("step"))
    return _Step(figure, name) if name and not (is_of_things and name == "fall") and figure.key != "subject" else None


def _stage(figure: Figure) -> str:
    """before, after or step, as far as the figure's own words tell."""
    if figure.key in ("from", "to", "by") and figure.passage.verb != "come":
        return {"from": "before", "to": "after", "by": "step"}[figure.key]
    if figure.is_called(cue("step_nouns")) and not figure.is_called({"price", "cost"}) and not _is_sized(figure):
        return "step"
    if figure.key == "object" and figure.passage.verb in cue("step_verbs"):
        return "step"
    return figure.role(roles("stage_of_price"))


def _is_sized(figure: Figure) -> bool:
    """The $350 of "the tax on a $350 sofa"."""
    return bool(figure.outers and figure.outers[0].size is figure.phrase and figure.key not in ("object",))


def _asked_stage(script: Script) -> str:
    heads = [spot for spot in script.asking if spot.is_head and spot.key in _CORE]
    names = [form for spot in heads for form in sorted(spot.forms) if form in cue("step_nouns")]
    if names and not script.asks({"including", "plus", "total", "price", "cost"} - _priced_on(script)):
        return roles("step").get(names[0], "step")
    verb = script.question.verb if script.question else ""
    if verb in cue("step_verbs") or script.asks({"off", "less", "cheaper"}):
        return "discount" if verb == "save" else roles("step").get(verb, "step")
    return "before" if script.asks(cue("beforehand")) else "after"


def _priced_on(script: Script) -> set[str]:
    """The nouns of "the tax on the price", which do not name what is asked."""
    return {form for spot in script.asking if spot.key in ("on", "off", "from") for form in spot.forms}


def changes(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if script.question is None or script.has({"interest", "commission"}):
        return None
    steps = [step for each in script.figures if (step := _step(each, script))]
    others = [each for each in script.figures if all(each is not step.figure for step in steps)]
    if _asks_rate(script) and not any(step.is_share for step in steps):
        return Answer(_rate(sheet, script.figures) * number(100), "percent")
    if not steps or not others or declines(sheet, "change", 2):
        return None
    amounts = [each for each in others if each.is_money] or [each for each in others if each.kind.dimension != "time"]
    if len(amounts) == 1 and all(
        each.kind.dimension == "time" and each.value == 1 for each in others if each not in amounts
    ):
        if script.asks({"how", "what", "find", "calculate"}) and not (asks_count(script) and amounts[0].is_money):
            return _single(sheet, amounts[0], steps)
    return _bill(sheet, steps) if amounts and amounts[0].is_money else None


def _asks_rate(script: Script) -> bool:
    names = script.asks(roles("step")) or script.asks({"change", "error"})
    is_of_a_whole = (
        any(
            one.head and one.head.lemma in cue("percent") and one.of and one.of.determiner
            for _, one in script.question.phrases
        )
        if script.question
        else False
    )
    is_moved = script.asks({"by"}) or not is_of_a_whole or script.asks({"save", "discount", "tip", "tax", "off"})
    return (names and is_moved and (asks_percent(script) or script.asks({"rate"}))) or (
        asks_percent(script) and script.asks(cue("gap") | {"by"})
    )


def _rate(sheet: Sheet, figures: list[Figure]) -> Term:
    script = sheet.story.script
    amounts = [each for each in figures if each.kind.dimension != "time" or figures[0].kind.dimension == "time"]
    amounts = [each for each in amounts if each.kind.noun != "dozen"]
    set_aside(sheet, (each for each in figures if each not in amounts))
    if len(amounts) != 2:
        raise Stuck
    first, second = amounts
    stages = {_stage(each): each for each in reversed(amounts)}
    if step := stages.get("step"):
        other = first if step is second else second
        size = in_unit(step, other.kind)
        is_down = role_in(script.asked, roles("step")) in _DOWN
        return size / (other.term + (size if is_down else -size) if _stage(other) == "after" else other.term)
    if script.asks({"error"}):
        old = second if first.is_near(cue("guessing")) or not second.is_near(cue("guessing")) else first
    else:
        old = stages.get("before") or (second if stages.get("after") is first and _stage(second) != "after" else first)
    new = second if old is first else first
    return apply("abs", in_unit(new, old.kind) - old.term) / old.term


def _amounts(price: Term, steps: list[_Step], kind: Kind) -> list[Term]:
    """Each step is reckoned on the amount so far, but tax and tip not on each other, and both after any discount."""
    amounts: dict[Figure, Term] = {}
    running = price
    for step in sorted(steps, key=lambda each: each.name in _ON_THE_PRICE):
        base = price if step.figure.is_near(cue("listed_price")) and step.figure.phrase.of else running
        amounts[step.figure] = step.figure.term * base if step.is_share else in_unit(step.figure, kind)
        if step.name not in _ON_THE_PRICE:
            running += step.signed(amounts[step.figure])
    return [amounts[step.figure] for step in steps]


def _named(steps: list[_Step], amounts: list[Term], name: str) -> Term:
    own = [amount for step, amount in zip(steps, amounts, strict=True) if step.name == name]
    return total(own or amounts)


def _after(price: Term, steps: list[_Step], amounts: list[Term]) -> Term:
    return total([price, *(step.signed(amount) for step, amount in zip(steps, amounts, strict=True))])


def _is_result(figure: Figure, steps: list[_Step]) -> bool:
    """ "After a 20% discount, she paid $40"."""
    beside = [step.figure for step in steps if step.figure.sentence == figure.sentence]
    is_framed = any(each.key in ("after", "including") or each.passage.clause.link == "after" for each in beside)
    return is_framed or (_stage(figure) == "after" and not figure.is_near({"cost"}) and not _is_sized(figure))


def _single(sheet: Sheet, figure: Figure, steps: list[_Step]) -> Answer:
    script = sheet.story.script
    asked, told = _asked_stage(script), _stage(figure)
    if told == "after" and asked == "after" and script.asks({"cost", "pay", "buy"}) and figure.is_near({"sell"}):
        asked = "before"
    if told != "step":
        is_result = asked == "before" or (told != "before" and _is_result(figure, steps))
        told = "after" if is_result else "before"
    if told == asked == "after":
        told, asked = ("after", "before") if "did" in script.asked or "was" in script.asked else ("before", "after")
    elif told == "step" and asked == "after" and not script.asks({"pay", "total", "new", "now", "sale"}):
        asked = "before"
    price = figure.term if told == "before" else sheet.equations.unknown()
    amounts = _amounts(price, steps, figure.kind)
    if told != "before":
        sheet.equations.equate(total(amounts) if told == "step" else _after(price, steps, amounts), figure.term)
    terms = {"before": price, "after": _after(price, steps, amounts)}
    return reply(sheet, terms.get(asked) or _named(steps, amounts, asked), figure.kind)


def _is_purse(sheet: Sheet, lot: Lot) -> bool:
    is_held = lot.act in ("have", "get") and sheet.is_person(lot.labels.slot("who")) and not lot.has("derived", "size")
    return (is_held and not lot.cues & cue("bill")) or lot.has("as with") or lot.act == "give"


def _bill(sheet: Sheet, steps: list[_Step]) -> Answer | None:
    """Several goods, or a purse as well. What the steps leave to pay goes back to the general rules."""
    script = sheet.story.script
    withdraw(sheet, (step.figure for step in steps))
    relate(sheet)
    lots = [lot for lot in lots_of(sheet, DOLLARS) if not lot.has("implied", "vague")]
    bare = [each for each in script.figures if not each.kind.noun and each.key == "for" and each.value >= 1]
    set_aside(sheet, bare)
    withdraw(sheet, bare)
    lots = [lot for lot in lots if not any(lot.term.used == each.term.used for each in bare)]
    goods = [lot for lot in lots if not _is_purse(sheet, lot)] or lots
    if not goods:
        raise Stuck
    general = [step for step in steps if not _goods_of(sheet, step, goods)]
    special = [step for step in steps if step not in general]
    own = [_on_goods(sheet, step, _goods_of(sheet, step, goods)) for step in special]
    price = _after(total(lot.term for lot in goods), special, own)
    amounts = _amounts(price, general, DOLLARS)
    asked = _asked_stage(script)
    if asked not in ("before", "after") and script.asks({"how", "what"}):
        return reply(sheet, _named(special + general, own + amounts, asked), DOLLARS)
    bill = _after(price, general, amounts)
    if len(goods) == len(lots) and script.asks(cue("bill")) and not script.asks({"each", "per", "many"}):
        if script.asks({"how", "what", "find", "calculate"}):
            return reply(sheet, bill, DOLLARS)
    _enter_bill(sheet, goods, bill)
    return None


def _goods_of(sheet: Sheet, step: _Step, goods: list[Lot]) -> list[Lot]:
    """The goods that a step is for, if it is not for the whole bill."""
    figure = step.figure
    if figure.is_near({"second"}) or (figure.per is not None and not step.is_share):
        return goods[:1]
    names = [lot.labels.slot("for") | lot.labels.slot("sort") | lot.labels.slot("who") for lot in goods]
    common, words = frozenset.intersection(*names), figure.passage.words
    named = [lot for lot, own in zip(goods, names, strict=True) if (own - common) & words]
    return named if 0 < len(named) < len(goods) and not sheet.allow(("on all", figure.at), 1) else []


def _on_goods(sheet: Sheet, step: _Step, goods: list[Lot]) -> Term:
    figure, price = step.figure, total(lot.term for lot in goods)
    counts = [each.term for each in sheet.story.script.figures if not each.kind.dimension and each is not figure]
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

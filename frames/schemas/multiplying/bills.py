"""Bills in two parts: a fixed fee and a rate, or known prices and an unknown one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.matching import words_of
from wordstep.frames.schemas.multiplying import grouping, rate_values, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_FEES = {"fee", "visit", "call", "admission", "entry", "membership", "deposit", "delivery", "shipping", "setup"}
_BILLS = {"bill", "order", "total", "purchase"}


def answer(model: Model, question: Fact) -> int | None:
    if question.negated or question.base or question.formula or question.cues & {"extra", "left"}:
        return None
    return _with_a_fee(model, question) if question.per is None else _price_of_one(model, question)


def _money(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.kind.dimension == "money" and fact.is_stated and not fact.sources]


def _is_fee(fact: Fact, rate: Fact) -> bool:
    """ "$8 plus $3 an hour", "$5 to join and $2 a class"."""
    beside = (
        fact.sentence == rate.sentence
        and fact.verb == rate.verb
        and fact.action in ("cost", "pay")
        and fact.step < rate.step
        and fact.subject == rate.subject
    )
    return beside and (
        fact.span == rate.span
        or "plus" in rate.cues
        or bool(words_of(fact) & _FEES)
        or (fact.tag("activity") is not None and fact.tag("aim") is None)
        or "start" in fact.cues
    )


def _with_a_fee(model: Model, question: Fact) -> int | None:
    priced, sums_told = _money(model.rates), _money([*model.facts, *model.scope])
    fees = [fact for fact in sums_told if len(priced) == 1 and _is_fee(fact, priced[0])]
    if (
        len(fees) != 1
        or (rate := priced[0]).per is None
        or rate.outer is not None
        or "extra" in rate.cues
        or any(fact.value.form != "number" for fact in (rate, *sums_told))
    ):
        return None
    counts = [
        fact for fact in (*model.facts, *model.scope) if fact.is_stated and rates.counts(model, fact.kind, rate.per)
    ]
    totals = [fact for fact in sums_told if fact is not fees[0]]
    bill = rate.but(per=None, tags=(), cues=frozenset())
    if question.kind.dimension == "money" and question.action in ("cost", "pay") and len(counts) == 1 and not totals:
        each, count = rate_values.rate_quantity(model, rate), values.quantity(model, counts[0])
        varying = model.relate(
            "product",
            "rate",
            model.like(bill, each, tail=f"for the {rate.per.plural}"),
            (each, model.convert(count, rate.per.unit, rate.span)),
            rate.span,
        )
        return model.add_up(bill, [(1, values.quantity(model, fees[0])), (1, varying)], "parts", tail="in all")
    if (
        grouping.is_asked_kind(model, question.kind, rate.per)
        and len(totals) == 1
        and not counts
        and (totals[0].action in ("pay", "cost") or question.mode == "able")
    ):
        varying = model.add_up(
            bill,
            [(1, values.quantity(model, totals[0])), (-1, values.quantity(model, fees[0]))],
            "parts",
            tail=f"for the {rate.per.plural}",
        )
        return grouping.divide(model, question, rate, varying, rate_values.rate_quantity(model, rate))
    return None


def _price_of_one(model: Model, question: Fact) -> int | None:
    """ "spent $27 on a $3 pen and 6 pads": the total, less the known prices, over the count."""
    per = question.per
    assert per is not None
    if (
        question.kind.dimension != "money"
        or question.action not in ("cost", "pay")
        or "person" in model.lexicon.noun_classes(per.head)
    ):
        return None
    counts = [
        fact for fact in model.facts if fact.is_stated and not fact.sources and rates.counts(model, fact.kind, per)
    ]
    money = [
        fact
        for fact in model.facts
        if fact.kind.dimension == "money" and parts.is_known(fact) and "for_one" not in fact.cues
    ]
    totals = [fact for fact in money if not fact.sources and _is_the_bill(model, fact, money)]
    if (
        len(counts) != 1
        or len(totals) != 1
        or len(money) < 2
        or any(rate.per and rates.counts(model, per, rate.per) for rate in _money(model.rates))
    ):
        return None
    total, others = totals[0], [fact for fact in money if fact is not totals[0]]
    if not all(
        _is_on_the_bill(fact, total) and per.head not in words_of(fact) for fact in others
    ) or _has_unpriced_goods(model, counts[0]):
        return None
    described = total.but(tags=(), cues=frozenset())
    rest = model.add_up(
        described,
        [(1, values.quantity(model, total)), *((-1, values.quantity(model, fact)) for fact in others)],
        "parts",
        "listed_parts",
        tail=f"for the {per.plural}",
    )
    model.made |= {fact: rest for fact in model.story.facts if fact.value.form == "rest"}
    model.understood |= {"same", "equal", "identical"}
    each = model.like(question, rest)
    model.relate(
        "product",
        "sharing",
        rest,
        (each, model.convert(values.quantity(model, counts[0]), per.unit, question.span)),
        question.span,
        "equal_groups",
    )
    return each


def _is_the_bill(model: Model, fact: Fact, money: list[Fact]) -> bool:
    goods = fact.tag("for") if fact.action == "pay" else fact.subject
    if goods is not None and (goods.members or goods.head in _BILLS):
        return True
    opens = fact is money[0] and not any(partner.is_stated for partner in fact.partners)
    has_a_rest = any(other.value.form == "rest" for other in model.story.facts)
    return (fact.action == "pay" and goods is None and (opens or "total" in fact.cues)) or (
        fact.action == "cost" and opens and has_a_rest
    )


def _is_on_the_bill(fact: Fact, total: Fact) -> bool:
    goods, listed = fact.tag("for") if fact.action == "pay" else fact.subject, total.tag("for")
    if (
        fact.action not in ("pay", "cost")
        or goods is None
        or (fact.step > total.step and fact.cues & {"also", "later"})
    ):
        return False
    return listed is None or any(member.head == goods.head for member in listed.members)


def _has_unpriced_goods(model: Model, counted: Fact) -> bool:
    priced = {
        word
        for fact in model.facts
        if fact.kind.dimension == "money"
        and parts.is_known(fact)
        and "total" not in fact.cues
        and not ((goods := fact.tag("for")) and goods.members)
        for word in words_of(fact)
    }
    bought = [
        fact
        for fact in model.facts
        if fact is not counted
        and fact.kind.dimension != "money"
        and "mention" not in fact.cues
        and (fact.action, fact.role) == (counted.action, counted.role)
    ]
    return any(fact.kind.head not in priced for fact in bought)

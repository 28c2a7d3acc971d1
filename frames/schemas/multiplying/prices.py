"""Goods and money go opposite ways: a purchase at a known price is a payment, and at no known price an unknown one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind, Party, Tag, Value
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.finding.kinds_meant import unclear
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, party_of
from wordstep.frames.schemas.multiplying import rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_MONEY = Kind(dimension="money")
_BUYING_VERBS = {"order", "rent", "hire", "book", "get", "pick up"}


def paid_for(cost: Fact, goods: Fact, party: Party) -> Fact:
    """What the goods cost, as the payment of whoever bought them or the takings of whoever sold them."""
    buys = goods.action in ("buy", "need", "want") or goods.verb in _BUYING_VERBS
    if not buys and goods.action != "sell":
        cost.cues |= goods.cues & {"total"}
        return cost
    verb, action = ("pay", "pay") if buys else ("earn", "get")
    tags = (Tag("for", party, f"for {party.text}"), *(tag for tag in goods.tags if tag.role in ("time", "place")))
    return cost.but(
        verb=verb,
        action=action,
        subject=goods.subject,
        tags=tags,
        mode=goods.mode,
        tense=goods.tense,
        negated=goods.negated,
        step=goods.step,
        views=(cost,),
    )


def change_due(model: Model, question: Fact) -> int:
    """The change is what was handed over, less what the goods cost."""
    money = [fact for fact in model.facts if fact.kind.dimension == "money" and "for_one" not in fact.cues]
    handed = [fact for fact in money if fact.action == "give"]
    priced = [
        fact for fact in money if fact.action == "cost" or (fact.action == "pay" and (fact.tag("for") or fact.sources))
    ]
    handed = (
        handed
        or [fact for fact in money if fact.verb == "pay" and fact not in priced and priced]
        or [fact for fact in money if fact.is_state]
    )
    spent = [fact for fact in money if fact.action in ("pay", "cost") and fact not in handed]
    if not any("total" in fact.cues for fact in handed):
        spent = parts.without_covered(model, spent)
    plain = question.but(kind=_MONEY, verb="get", action="get")
    if not handed or not spent:
        return model.like(plain, tail="in change", vague=question.value.span)
    cost = model.add_up(
        plain.but(verb="pay", tags=()),
        [(1, values.quantity(model, fact)) for fact in spent],
        "parts",
        "listed_parts",
        tail="in all",
    )
    terms = [(1, values.quantity(model, fact)) for fact in handed]
    return model.add_up(plain, [*terms, (-1, cost)], "parts", tail="in change")


def add_unpriced(model: Model) -> None:
    for told in model.facts:  # "spent $31 on 2 shirts at $11 each and 3 magnets" is the total of them all.
        if told.is_stated and not told.sources and told.kind.dimension == "money" and told.action == "pay":
            priced = [
                f
                for f in model.facts
                if f.sources
                and f.sources[1] in told.partners
                and f.kind.dimension == "money"
                and "for_one" not in f.cues
            ]
            bought = told.tag("for")
            if priced or (
                bought is not None
                and bought.members
                and any(
                    f.action == "cost" and f.subject and covers(model.lexicon, bought, f.subject) for f in model.facts
                )
            ):
                told.cues |= {"total"}
    everything = (*model.facts, *model.rates, model.question)
    if any(fact.kind.dimension == "money" for fact in everything):
        for goods in [
            fact
            for fact in model.facts
            if fact.action in ("buy", "sell")
            and not fact.sources
            and fact.kind.dimension != "money"
            and (
                not fact.role
                or (
                    fact.verb == "buy"
                    and fact.partners
                    and fact.role in ("for", "place")
                    and any(p.action == "pay" for p in fact.partners)
                )
            )
        ]:
            _price(model, goods)
        for coins in [
            f
            for f in model.facts
            if f.kind.head in ("coin", "bill") and "mention" not in f.cues and not _is_expanded(model, f, True)
        ]:
            model.facts.append(
                coins.but(
                    kind=_MONEY,
                    value=Value("vague", coins.value.span),
                    partners=[],
                    cues=coins.cues - {"single"} | {"unpriced"},
                )
            )
    for groups in [fact for fact in model.facts if fact.kind.head != "piece" and "mention" not in fact.cues]:
        filling = groups.tag("with") if groups.verb == "fill" and groups.is_stated and not groups.partners else None
        content = groups.kind.content or (
            rates.kind_of(filling) if filling is not None and "bare" in filling.traits else None
        )
        if content is not None:
            _fill(model, groups, content)


def _is_expanded(model: Model, groups: Fact, money: bool) -> bool:
    def draws_on(fact: Fact) -> bool:
        return (
            fact is groups
            or (bool(fact.sources) and draws_on(fact.sources[1]))
            or (
                fact.base is not None
                and fact.base.action == "pool"
                and not fact.is_stated
                and fact.kind.head == groups.kind.head
            )
        )

    return any(fact.sources and (fact.kind.dimension == "money") == money and draws_on(fact) for fact in model.facts)


def _price(model: Model, goods: Fact) -> None:
    lexicon = model.lexicon
    if goods.negated or goods.mode != "actual" or _is_expanded(model, goods, True):
        return
    if any(partner.kind.dimension == "money" and partner.action != "have" for partner in goods.partners):
        return
    party = party_of(goods.kind)
    action = "pay" if goods.action == "buy" else "get"
    for told in [fact for fact in model.facts if not fact.sources and fact.kind.dimension == "money"]:
        named = told.subject if told.action == "cost" else told.tag("for") if told.action == action else None
        if named is not None and (
            covers(lexicon, named, party) or covers(lexicon, party, named) or named.head in ("it", "they")
        ):
            if (
                told.action == "cost"
                and goods.is_stated
                and "plural" not in named.traits
                and goods.value.number
                and goods.value.number.value != 1
            ):
                continue
            if told.action == "cost":
                paid = paid_for(told, goods, party)
                told.verb, told.action, told.subject, told.tags, told.step = (
                    paid.verb,
                    paid.action,
                    paid.subject,
                    paid.tags,
                    paid.step,
                )
            return
    if any(
        told.per and told.kind.dimension == "money" and told.partners and goods.span == told.span
        for told in model.rates
    ):
        return
    for told in model.facts:
        same_payer = told.subject is None or goods.subject is None or covers(lexicon, told.subject, goods.subject)
        if (
            told.kind.dimension == "money"
            and told.action == action
            and not told.sources
            and not told.tag("for")
            and same_payer
            and not told.cues & {"also", "later", "extra"}
            and told.verb in ("spend", "pay", "earn", "make")
        ):
            told.cues |= {"total"}
    cost = Fact(
        _MONEY,
        Value("vague", goods.value.span),
        "cost",
        "cost",
        party,
        (),
        goods.span,
        goods.sentence,
        goods.step,
        cues=frozenset({"unpriced"}),
    )
    paid = paid_for(cost, goods, party)
    paid.operands = (goods,)
    subject = model.question.subject
    if (
        subject is not None
        and subject.head == goods.kind.head
        and "plural" not in subject.traits
        and not goods.cues & {"single", "one"}
        and goods.value.form == "vague"
    ):
        if "mention" not in goods.cues:
            raise unclear(paid, model.question)  # The price of one, or of them all?
        model.doubts.append((paid, model.question))
    model.facts.append(paid)


def _fill(model: Model, groups: Fact, content: Kind) -> None:
    """ "2 boxes of figs" hold an unknown number of figs, which matters when figs are counted."""
    wanted = model.question.kind
    if (
        wanted.dimension != "count"
        or kind_fit(model.lexicon, content, wanted) is not Fit.INSIDE
        or kind_fit(model.lexicon, groups.kind, wanted) is Fit.INSIDE
    ):
        return
    if not _is_expanded(model, groups, False) and not groups.partners and model.question.per is None:
        model.facts.append(
            groups.but(
                kind=content,
                value=Value("vague", groups.value.span),
                partners=[],
                cues=groups.cues - {"single"} | {"unpriced"},
            )
        )

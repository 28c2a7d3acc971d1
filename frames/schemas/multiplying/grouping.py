"""How many groups the things make. The count is rounded only when the wording asks for it."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.graph import Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import between_counts, pools, shortfall
from wordstep.frames.schemas.finding.kinds_meant import of_kind
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, covers, kind_fit, overlaps, party_of, words_of
from wordstep.frames.schemas.multiplying import rate_values, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


MAX_DEPTH = 2
"""Divisions in a row: beads to strings to boxes."""


def _rates_per(model: Model, wanted: Fact) -> list[Fact]:
    rated = [*model.rates, *(fact for fact in model.facts if fact.sources and fact.per is not None)]
    found = [
        rate
        for rate in rated
        if rate.per is not None
        and rate.outer is None
        and rate.value.form != "vague"
        and is_asked_kind(model, wanted.kind, rate.per)
    ]
    found = [
        rate
        for rate in found
        if rate.per and not (rate.kind.unit and rate.kind.unit == wanted.kind.unit != rate.per.unit)
    ]
    if len(found) > 1 and wanted.subject is not None:
        named = [rate for rate in found if covers(model.lexicon, wanted.subject, party_of(rate.kind))]
        for rate in found if named else ():
            model.pass_over(rate, "other_holder", rate.kind.plural, wanted.subject.text)
        found = named or found
        doer = wanted.subject
        own = [
            r
            for r in found
            if r.subject is None
            or covers(model.lexicon, doer, r.subject)
            or ("person" not in r.subject.traits and r.subject.head != doer.head)
        ]
        for rate in found if own else ():
            if rate not in own and rate.subject is not None:
                model.pass_over(rate, "other_holder", rate.subject.text, doer.text)
        found = own or found
    return [rate for rate in found if not rate.formula] or found


def is_asked_kind(model: Model, kind: Kind, per: Kind) -> bool:
    if kind.dimension == "any" and not kind.head:
        return per.dimension == ("length" if kind.aspect == "distance" else "time")
    if kind.head in ("trip", "time", "load") and per.head in ("time", "trip", "ride"):
        return True
    return (
        (kind.head == "time" and "container" in model.lexicon.noun_classes(per.head))
        or rates.counts(model, kind, per)
        or rates.counts_loosely(model, per, kind)
    )


def group_count(model: Model, wanted: Fact, depth: int = 0) -> int | None:
    """How many groups: the things divided by the rate."""
    found = _rates_per(model, wanted)
    usable = [(rate, total) for rate in found if (total := _things_for(model, wanted, rate, depth)) is not None]
    if not usable:
        return None
    if len(usable) > 1 and (
        any(rate.kind.dimension != usable[0][0].kind.dimension or total != usable[0][1] for rate, total in usable)
        or not _work_together(wanted, [rate for rate, _ in usable])
    ):
        raise refuse(
            "ambiguous", "Several rates in the text could give the answer. Say which one is meant.", wanted.span
        )
    rate, total = usable[0]
    each = model.add_up(rate, [(1, rate_values.rate_quantity(model, r)) for r, _ in usable], "parts", tail="in all")
    return divide(model, wanted, rate, total, each, rounds=depth == 0)


def divide(model: Model, wanted: Fact, rate: Fact, total: int, each: int, rounds: bool = True) -> int:
    model.understood |= {"equal", "identical"}
    assert rate.per is not None
    total = model.convert(total, model.measure(each).unit, wanted.span)
    groups = model.like(
        wanted.but(
            per=None, kind=rate.per if rate.per.unit else wanted.kind if wanted.kind.dimension == "count" else rate.per
        )
    )
    operation = _rounding(model, wanted, rate) if model.quantities[groups].domain == "count" and rounds else None
    if operation is not None:
        return model.relate(operation, "sharing", groups, (total, each), rate.span)
    model.relate("product", "sharing", total, (each, groups), rate.span, "steady_rate" if rate.per.unit else "")
    return groups


def _work_together(wanted: Fact, found: list[Fact]) -> bool:
    """Rates add when each group has both ("4 red and 3 green in each"), or the doers are said to work together."""
    first = found[0]
    if any((rate.action, rate.per) != (first.action, first.per) for rate in found):
        return False
    everyone = "total" in wanted.cues or (
        wanted.subject is not None
        and "plural" in wanted.subject.traits
        and all(rate.verb == first.verb for rate in found)
    )
    return len({rate.kind for rate in found}) == len(found) or (
        everyone and len({rate.subject for rate in found}) == len(found)
    )


def add_groups_made(model: Model) -> None:
    """ "96 rolls, 8 to a bag, $3 a bag": the bags are never counted, and the next rate needs them."""
    question = model.question
    stated = [
        rate
        for rate in model.rates
        if rate.is_stated and rate.per is not None and rate.per.dimension == "count" and rate.outer is None
    ]
    for packing, further in permutations(stated, 2):
        assert packing.per is not None and further.per is not None
        counted = any(
            rates.counts(model, fact.kind, packing.per) and fact.value.form not in ("vague", "share")
            for fact in (*model.facts, *model.scope, question)
        )
        things = [fact for fact in model.facts if fact.is_stated and overlaps(model.lexicon, fact.kind, packing.kind)]
        leads_on = (
            overlaps(model.lexicon, further.kind, question.kind)
            and not overlaps(model.lexicon, packing.kind, question.kind)
            and question.per is None
        )
        if (
            things
            and leads_on
            and not counted
            and packing.per.head == further.per.head
            and not any(fact.is_stated and overlaps(model.lexicon, fact.kind, further.kind) for fact in model.facts)
        ):
            model.facts = [fact for fact in model.facts if fact.kind.head != packing.per.head or fact.is_stated]
            verb = "sell" if "to_sell" in further.cues else "be"
            groups = Fact(
                packing.per,
                Value("quotient", packing.value.span),
                verb,
                verb if verb == "sell" else "have",
                further.subject if verb == "sell" else None,
                (),
                packing.span,
                packing.sentence,
                packing.step + 1,
                tense=packing.tense,
            )
            groups.operands = (packing,)
            model.add_fact(groups)
            return


def count_by(model: Model, groups: Fact, rate: Fact) -> int | None:
    total = _things_for(model, groups, rate, MAX_DEPTH)
    if total is None:
        return None
    each, count = rate_values.rate_quantity(model, rate), model.like(groups)
    model.relate(
        "product", "sharing", model.convert(total, model.measure(each).unit, groups.span), (each, count), rate.span
    )
    return count


def _things_for(model: Model, wanted: Fact, rate: Fact, depth: int) -> int | None:
    key = (rate.kind.head, rate.kind.dimension, "things")
    if key in model.under_way:
        return None
    lexicon = model.lexicon
    assert rate.per is not None
    kind = replace(rate.kind, unit="", aspect="") if rate.kind.unit else rate.kind
    if (
        wanted.kind.content is not None
        and kind.dimension == "count"
        and kind_fit(lexicon, wanted.kind.content, kind) is Fit.INSIDE
    ):
        kind = wanted.kind.content  # "how many boxes of purple candles"
    if kind.head in ("seat", "spot"):  # A seat takes one person.
        kind = next(
            (f.kind for f in model.facts if f.is_stated and "person" in lexicon.noun_classes(f.kind.head)), kind
        )
    given = [
        fact
        for fact in model.scope
        if fact.is_stated
        and (
            overlaps(lexicon, fact.kind, kind)
            or (fact.kind.unit and fact.kind.dimension == kind.dimension != rate.per.dimension)
        )
    ]
    given = given or [
        fact
        for fact in rate.partners
        if fact.per is None
        and fact.value.form != "vague"
        and "single" not in fact.cues
        and overlaps(lexicon, fact.kind, kind)
    ]
    starts = [fact for fact in model.facts if fact.is_state and fact.is_stated and overlaps(lexicon, fact.kind, kind)]
    if given and starts and (rate.action in GAINS | {"rise"} or rate.verb == "add"):
        return _growth_to(model, wanted, starts, given)
    if given:
        return model.add_up(given[0], [(1, values.quantity(model, fact)) for fact in given], "parts", tail="in all")
    if (changed := between_counts.change_by(model, kind, rate)) is not None:
        return changed
    alongside = [
        r
        for r in model.rates
        if r is not rate
        and r.is_stated
        and r.per
        and wanted.per
        and r.per.head + r.per.unit == wanted.per.head + wanted.per.unit
        and overlaps(lexicon, r.kind, kind)
    ]
    if len(alongside) == 1:
        return rate_values.for_one(model, alongside[0])
    own = [
        fact
        for fact in model.facts
        if fact.sources and any(source.span == rate.span and source.per for source in fact.sources)
    ]
    own += [fact for fact in model.facts if "for_one" in fact.cues]
    spent = [
        fact
        for fact in model.facts
        if fact.value.form == "rest"
        and fact.action == "pay"
        and fact.value.factor is None
        and rate.per.head in words_of(fact)
    ]
    if spent and kind.dimension == "money":
        model.facts = [fact for fact in model.facts if fact not in own]
        return values.quantity(model, spent[0])  # "spent the rest on pens"
    own += [
        fact
        for fact in model.facts
        if "unpriced" in fact.cues and fact.operands and overlaps(lexicon, fact.operands[0].kind, wanted.kind)
    ]
    told = [
        fact
        for fact in of_kind(model, wanted.but(kind=kind), [f for f in model.facts if f not in own])
        if fact not in own and fact.per is None and (fact.value.form != "vague")
    ]
    told = [fact for fact in told if not _is_another_price(model, fact, rate)]
    if not kind.head:
        named = those_named(model, rate, told)
        own, told = own + [fact for fact in told if fact not in named], named
    goal = [
        fact
        for fact in told
        if fact.mode in ("need", "wish") or fact.action == "cost" or (fact.mode == "able" and fact.is_state)
    ]
    if goal and len(goal) < len(told):  # "needs $50 and has $20": only the shortfall is still to be earned.
        if not (rate.action in GAINS | {"put"} or (rate.is_state and wanted.action == "buy")) or not all(
            fact.is_state or fact.action in GAINS for fact in told if fact not in goal
        ):
            raise refuse(
                "ambiguous",
                "The text has several amounts that could be the one to divide. Say which is meant.",
                wanted.span,
            )
        return shortfall.still_needed(
            model, wanted.but(kind=kind, mode="need", verb="need", action="need", tags=(), subject=None), own
        )
    if (
        told
        and told[-1].value.form in ("rest", "share")
        and told[-1].value.factor is None
        and told[-1].action not in ("give", "sell", "pay")
        and told[-1].value.number is None
    ):
        return values.quantity(model, told[-1])  # "uses the rest to make pies"
    if (any(fact.kind.aspect in ("width", "height") for fact in told) and len(told) > 1) or (
        any(f.is_state for f in told) and any(f.sources and f.action in GAINS for f in told)
    ):
        raise refuse(
            "ambiguous",
            "The text has several amounts that could be the one to divide. Say which is meant.",
            wanted.span,
        )
    if told:
        user = rate.but(subject=rate.subject or wanted.subject)
        pooled = pools.of_kind_asked(model, kind, user, own)
        if pooled is not None and len(told) > 1:  # "... with the rest?"
            model.made |= {
                fact: pooled for fact in model.scope if fact.value.form == "rest" and fact.value.factor is None
            }
        return pooled
    if depth < MAX_DEPTH:
        model.under_way.add(key)
        inner = group_count(model, wanted.but(kind=kind, cues=frozenset()), depth + 1)
        model.under_way.discard(key)
        return inner
    return None


def _rounding(model: Model, wanted: Fact, rate: Fact) -> Operation | None:
    if "fully" in wanted.cues or "most" in wanted.cues:
        return "floor" if wanted.mode != "need" else None
    holds = rate.is_state or rate.mode == "able" or rate.action in ("put", "take", "bring")
    if (
        holds
        and (wanted.mode == "need" or wanted.verb == "take")
        and wanted.action not in ("make", "sell", "get", "give")
        and (rate.mode == "able" or rate.verb == "hold")
    ):
        return "ceiling"  # What a bus can hold is a limit, so the last one need not be full.
    if "least" in wanted.cues or (
        wanted.mode == "need"
        and (wanted.action in ("need", "buy") or wanted.verb in ("use", "make", "take", "order", "get", "rent"))
        and (holds or rate.action in ("get", "make") or rate.verb == "come")
    ):
        return "ceiling" if wanted.verb != "make" or wanted.kind.head == "trip" else None
    if wanted.mode == "need" and rate.kind.dimension == "money" and (rate.action == "get" or rate.verb == "charge"):
        return "ceiling"  # The last lawn must be mown whole.
    if rate.per is not None and rate.per.head == "trip" and rate.mode == "able":
        return "ceiling"
    return "floor" if wanted.mode == "able" else None


def _growth_to(model: Model, wanted: Fact, starts: list[Fact], targets: list[Fact]) -> int | None:
    """ "is 12 cm tall and grows 7 a week: how long to reach 40?"."""
    reaching = wanted.tag("activity")
    is_a_level = wanted.is_state or (reaching is not None and reaching.head in ("reach", "be", "have", "weigh"))
    others = [fact for fact in model.facts if fact.is_stated and not fact.sources and fact not in starts]
    if not is_a_level or len(starts) > 1 or len(targets) > 1 or others:
        return None
    return model.add_up(
        starts[0].but(verb="gain", action="get", mode="need", tags=()),
        [(1, values.quantity(model, targets[0])), (-1, values.quantity(model, starts[0]))],
        "shortfall",
    )


def count_groups_told(model: Model) -> None:
    """ "packed 54 figs in boxes of 9, and sold 2 boxes": the first boxes are counted by their figs."""
    question = model.question
    for rate in [
        rate
        for rate in model.rates
        if rate.is_stated
        and rate.per is not None
        and rate.outer is None
        and not rate.per.unit
        and rate.per.head == question.kind.head
    ]:
        groups = [fact for fact in model.facts if fact.kind.head == question.kind.head]
        things = [fact for fact in model.facts if fact.is_stated and overlaps(model.lexicon, fact.kind, rate.kind)]
        counted = [fact for fact in groups if fact.is_stated]
        if (
            len(things) != 1
            or things[0].sentence != rate.sentence
            or things[0].is_state
            or not counted
            or any(fact.sentence == rate.sentence for fact in counted)
            or question.per
        ):
            continue
        doing = things[0]
        verb, action = (
            ("buy", "buy")
            if doing.action == "pay"
            else (question.verb, question.action)
            if question.verb in {doing.verb, *(fact.verb for fact in counted)}
            and question.action not in LOSSES | {"have"}
            else ("make", "make")
        )
        made = Fact(
            rate.per or question.kind,
            Value("quotient", rate.value.span),
            verb,
            action,
            doing.subject,
            (),
            rate.span,
            rate.sentence,
            rate.step + 1,
            tense=doing.tense,
            operands=(rate,),
        )
        rate.partners = [doing]
        model.facts = [
            fact for fact in model.facts if fact is not doing and (fact not in groups or fact.sentence != rate.sentence)
        ]
        model.rates.remove(rate)
        model.add_fact(made)


def _is_another_price(model: Model, fact: Fact, rate: Fact) -> bool:
    """Beside the price of what is asked about stands that of something that nobody buys."""
    goods = fact.subject
    named = goods is not None and any(
        goods.head in words_of(other) for other in (*model.story.facts, model.question) if other.span != fact.span
    )
    if (
        fact.action != "cost"
        or rate.action != "cost"
        or goods is None
        or named
        or fact.sentence != rate.sentence
        or "plus" in rate.cues
    ):
        return False
    model.pass_over(fact, "other_measure", f"the price of {goods.text}", rate.per.plural if rate.per else "")
    return True


def those_named(model: Model, rate: Fact, things: list[Fact]) -> list[Fact]:
    """Of "rope and chain", only the rope if the rate's sentence cuts "the rope"."""
    named = {fact.kind.head for fact in model.story.facts if fact.sentence == rate.sentence and "definite" in fact.cues}
    chosen = [fact for fact in things if fact.kind.head in named - {""}]
    others = [fact for fact in things if chosen and fact.kind.head and fact not in chosen]
    for other in others:
        model.pass_over(other, "other_measure", other.kind.plural, chosen[0].kind.plural)
    return [fact for fact in things if fact not in others]

"""Sharing: how many in each group, how many groups, and what is left over. Rounding only when the wording asks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.graph import Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import change, parts, rates, shortfall, values
from wordstep.frames.schemas.matching import GAINS, covers, overlaps, party_of, verb_fits, views_of
from wordstep.frames.schemas.selection import of_kind, select

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def _pool(model: Model, kind: Kind, user: Fact, leaving_out: list[Fact]) -> int | None:
    wanted = Fact(
        kind, Value("vague", user.value.span), "", "pool", None, (), user.span, user.sentence, model.question.step
    )
    return change.pool(model, wanted, user, optional=True, leaving_out=leaving_out)


def _clause_of(model: Model, wanted: Fact, per: Kind) -> tuple[Fact, Fact] | None:
    """A clause that has both the things and their groups: "put 20 figs in 4 boxes"."""
    lexicon = model.lexicon
    pairs = {}
    for total in model.facts:
        if (
            total.per is None
            and overlaps(lexicon, total.kind, wanted.kind)
            and not total.kind.members
            and total.value.form != "vague"
        ):
            groups = [
                p
                for p in total.partners
                if p.per is None
                and "single" not in p.cues
                and p.value.form != "vague"
                and rates.counts(model, p.kind, per)
                and not overlaps(lexicon, p.kind, wanted.kind)
            ]
            if len(groups) == 1 and not (groups[0].value.number and groups[0].value.number.value == 1):
                pairs[total] = groups[0]
    if len(pairs) > 1 and wanted.subject is not None and "plural" in wanted.subject.traits:
        raise refuse("ambiguous", "Several sharings in the text fit the question. Say which one is meant.", wanted.span)
    if len(pairs) > 1 or any(tag.role == "time" for tag in wanted.tags):
        narrowed = [
            (total, view) for total in pairs for view in views_of(total) if verb_fits(lexicon, view, wanted)
        ] or [(t, t) for t in pairs]
        chosen = select(model, wanted, narrowed)
        chosen = [total for total in chosen if any(model.twins.get(s) is pairs[total] for s in model.scope)] or chosen
        pairs = {total: pairs[total] for total in chosen}
        if len(pairs) > 1:
            raise refuse(
                "ambiguous", "Several sharings in the text fit the question. Say which one is meant.", wanted.span
            )
    return next(iter(pairs.items()), None)


def _total_and_groups(model: Model, wanted: Fact, per: Kind) -> tuple[int, int] | None:
    if overlaps(model.lexicon, wanted.kind, per):
        return None
    for things in [
        rate for rate in model.rates if rate.is_stated and rate.per and overlaps(model.lexicon, rate.kind, wanted.kind)
    ]:
        for groups in [
            rate for rate in model.rates if rate.is_stated and rate.per and rates.counts(model, rate.kind, per)
        ]:
            if things.per and groups.per and (things.per.head, things.per.unit) == (groups.per.head, groups.per.unit):
                return rates.for_one(model, things), rates.for_one(
                    model, groups
                )  # Both are told for one and the same group.
    if any(
        f.is_stated
        and rates.counts(model, f.kind, per)
        and (place := f.tag("place"))
        and any(r.per and r.per.head == place.head for r in model.rates)
        for f in model.facts
    ):
        return None
    if (clause := _clause_of(model, wanted, per)) is not None:
        total, groups = clause
        for other in model.facts:
            if (
                other.is_state
                and not total.is_state
                and total.is_stated
                and other.is_stated
                and "left" not in wanted.cues
            ):
                model.pass_over(other, "other_event", '"have"', f'"{total.verb}"')
        if groups.role == "with" and total.action == "share":
            raise refuse(
                "ambiguous",
                'Sharing "with" others may or may not leave the sharer a part. Say "among".',
                groups.value.span,
            )
        siblings = [
            f
            for f in model.facts
            if f.span == total.span and f.role == total.role and overlaps(model.lexicon, f.kind, wanted.kind)
        ]
        return model.add_up(
            wanted.but(per=None), [(1, values.quantity(model, f)) for f in siblings], "parts", tail="in all"
        ), values.quantity(model, groups)
    scope = [fact for fact in model.scope if fact.is_stated and rates.counts(model, fact.kind, per)]
    shared = [fact for fact in model.scope if fact.is_stated and overlaps(model.lexicon, fact.kind, wanted.kind)]
    total_q = values.quantity(model, shared[0]) if len(shared) == 1 else _shared_out(model, wanted)
    if total_q is None:
        return None
    if any(
        f.is_stated and "person" in model.lexicon.noun_classes(f.kind.head) and (f.role == "with" or f.verb == "invite")
        for f in model.facts
    ) and per.head in ("person", "child", "player"):
        raise refuse("ambiguous", "The text does not say whether the host is one of those who share.", wanted.span)
    if len(scope) == 1:
        return total_q, values.quantity(model, scope[0])
    sharers = [
        f
        for f in model.facts
        if "aside" in f.cues
        and f.is_stated
        and rates.counts(model, f.kind, per)
        and (f.action == "share" or "equally" in f.cues)
    ]
    if any(
        f.role == "with" and f.is_stated and "person" in model.lexicon.noun_classes(f.kind.head) for f in model.facts
    ) and wanted.action in ("get", "pay", "have", "consume"):
        raise refuse(
            "ambiguous", 'Sharing "with" others may or may not leave the sharer a part. Say "among".', wanted.span
        )
    groups_q = (
        values.quantity(model, sharers[0]) if len(sharers) == 1 else _pool(model, _as_told(model, per), wanted, [])
    )
    if groups_q is None or model.is_open(groups_q):
        groups_q = _named_sharers(model, wanted, per)
    return None if groups_q is None else (total_q, groups_q)


def _as_told(model: Model, per: Kind) -> Kind:
    told = [fact.kind for fact in model.facts if fact.is_stated and rates.counts(model, fact.kind, per)]
    return told[0] if len(set(told)) == 1 else replace(per, unit="") if per.unit else per


def _shared_out(model: Model, wanted: Fact) -> int | None:
    plain = wanted.but(per=None, cues=wanted.cues - {"each_subject", "equally"})
    if not wanted.is_state and wanted.action not in ("get", "give", "put", "need"):
        doubts = len(model.doubts)
        same = [fact for fact in parts.events(model, plain) if fact.is_stated or fact.sources]
        if (
            same
            and any(verb_fits(model.lexicon, view, plain) for view in views_of(same[0]))
            and len({bool(f.sources) for f in same}) == 1
        ):
            return parts.event_sum(model, plain)
        del model.doubts[doubts:]
    if any(fact.value.form == "rest" for fact in model.facts):
        rests = [
            fact
            for fact in model.facts
            if fact.value.form == "rest" and overlaps(model.lexicon, fact.kind, wanted.kind)
        ]
        return (
            values.quantity(model, rests[-1])
            if len(rests) == 1 and rests[0].action in ("give", "put", "share") and rests[0].value.factor is None
            else None
        )
    alike = [
        fact
        for fact in model.facts
        if "for_one" not in fact.cues and overlaps(model.lexicon, fact.kind, wanted.kind) and fact.value.form != "vague"
    ]
    if any(fact.sources for fact in alike) and any(not fact.sources and fact.partners for fact in alike):
        return None  # An amount beside the groups may be their total, not one more part.
    if (
        any(
            fact.cues & {"left", "now"} and fact.is_state
            for fact in model.facts
            if overlaps(model.lexicon, fact.kind, wanted.kind)
        )
        and not wanted.is_state
        and wanted.action != "get"
    ):
        return None
    return _pool(model, wanted.kind, wanted, [])


def _named_sharers(model: Model, wanted: Fact, per: Kind) -> int | None:
    """ "Noor, Ravi and Bea share ..." are three."""
    sharing = [fact for fact in model.story.facts if fact.action == "share" or "equally" in fact.cues]
    for group in (party for fact in sharing for party in (fact.tag("to"), fact.subject) if party is not None):
        if (
            group.members
            and "anyone" not in group.traits
            and all("plural" not in member.traits for member in group.members)
            and "person" in model.lexicon.noun_classes(per.head)
        ):
            return model.listed(
                model.like(Fact(per, wanted.value, "be", "have", None, (), wanted.span, 0)), group.spans
            )
    return None


def each_share(model: Model, wanted: Fact) -> int | None:
    """How many in each group."""
    assert wanted.per is not None
    found = _total_and_groups(model, wanted, wanted.per)
    if found is None:
        return None
    total, groups = found
    model.understood |= {"same", "equal", "identical", "average"}
    groups = model.convert(groups, wanted.per.unit, wanted.span)
    each = model.like(wanted, total, domain="amount" if "average" in wanted.cues else None)
    whole_things = model.quantities[each].domain == "count"
    if whole_things and (wanted.mode == "able" or wanted.cues & {"most"} or _leaves_some_over(model)):
        return model.relate("floor", "sharing", each, (total, groups), wanted.span, "equal_groups")
    model.relate(
        "product",
        "sharing",
        total,
        (each, groups),
        wanted.span,
        "" if "average" in wanted.cues else "steady_rate" if wanted.per.unit else "equal_groups",
    )
    return each


def _leaves_some_over(model: Model) -> bool:
    return any(fact.value.form == "rest" and fact.step > 0 and not fact.partners for fact in model.facts)


def _rates_per(model: Model, wanted: Fact) -> list[Fact]:
    rated = [*model.rates, *(fact for fact in model.facts if fact.sources and fact.per is not None)]
    found = [
        rate
        for rate in rated
        if rate.per is not None
        and rate.outer is None
        and rate.value.form != "vague"
        and _is_asked_kind(model, wanted.kind, rate.per)
    ]
    if len(found) > 1 and wanted.subject is not None:
        named = [rate for rate in found if covers(model.lexicon, wanted.subject, party_of(rate.kind))]
        for rate in found if named else ():
            model.pass_over(rate, "other_holder", rate.kind.plural, wanted.subject.text)
        found = named or found
        found = [
            r
            for r in found
            if r.subject is None or covers(model.lexicon, wanted.subject, r.subject) or "person" not in r.subject.traits
        ] or found
    return [rate for rate in found if not rate.formula] or found


def _is_asked_kind(model: Model, kind: Kind, per: Kind) -> bool:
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
    if len(usable) > 1:
        if any(
            rate.kind.dimension != usable[0][0].kind.dimension or total != usable[0][1] for rate, total in usable
        ) or not _work_together(wanted, [rate for rate, _ in usable]):
            raise refuse(
                "ambiguous", "Several rates in the text could give the answer. Say which one is meant.", wanted.span
            )
    rate, total = usable[0]
    model.understood |= {"equal", "identical"}
    assert rate.per is not None
    each = model.add_up(rate, [(1, rates.rate_quantity(model, r)) for r, _ in usable], "parts", tail="in all")
    total = model.convert(total, model.measure(each).unit, wanted.span)
    groups = model.like(
        wanted.but(
            per=None, kind=rate.per if rate.per.unit else wanted.kind if wanted.kind.dimension == "count" else rate.per
        )
    )
    operation = _rounding(model, wanted, rate) if model.quantities[groups].domain == "count" and depth == 0 else None
    if operation is not None:
        return model.relate(operation, "sharing", groups, (total, each), rate.span)
    model.relate("product", "sharing", total, (each, groups), rate.span, "steady_rate" if rate.per.unit else "")
    return groups


def _work_together(wanted: Fact, found: list[Fact]) -> bool:
    """Rates add when each group has both ("4 red and 3 green in each"), or the doers are said to work together."""
    first = found[0]
    if any((rate.action, rate.per) != (first.action, first.per) for rate in found):
        return False
    return len({rate.kind for rate in found}) == len(found) or (
        "total" in wanted.cues and len({rate.subject for rate in found}) == len(found)
    )


def _things_for(model: Model, wanted: Fact, rate: Fact, depth: int) -> int | None:
    key = (rate.kind.head, rate.kind.dimension, "things")
    if key in model.under_way:
        return None
    lexicon = model.lexicon
    assert rate.per is not None
    kind = replace(rate.kind, unit="", aspect="") if rate.kind.unit else rate.kind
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
            or (fact.kind.unit
            and fact.kind.dimension == kind.dimension != rate.per.dimension)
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
    if (
        given
        and rate.action in GAINS
        and any(f.is_state and f.is_stated and overlaps(lexicon, f.kind, kind) for f in model.facts)
    ):
        return None
    if given:
        return model.add_up(given[0], [(1, values.quantity(model, fact)) for fact in given], "parts", tail="in all")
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
        return rates.for_one(model, alongside[0])
    own = [
        fact
        for fact in model.facts
        if fact.sources and any(source.span == rate.span and source.per for source in fact.sources)
    ]
    own += [fact for fact in model.facts if "for_one" in fact.cues]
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
    goal = [
        fact
        for fact in told
        if fact.mode in ("need", "wish") or fact.action == "cost" or (fact.mode == "able" and fact.is_state)
    ]
    if goal and len(goal) < len(told):  # "needs $50 and has $20": only the shortfall is still to be earned.
        if rate.action not in GAINS | {"put"} or not all(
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
    if (
        (any(fact.kind.aspect in ("width", "height") for fact in told)
        and len(told) > 1)
        or (any(f.is_state for f in told) and any(f.sources and f.action in GAINS for f in told))
    ):
        raise refuse(
            "ambiguous",
            "The text has several amounts that could be the one to divide. Say which is meant.",
            wanted.span,
        )
    if told:
        user = rate.but(subject=rate.subject or wanted.subject)
        return _pool(model, kind, user, own)
    if depth < 2:
        model.under_way.add(key)
        inner = group_count(model, wanted.but(kind=kind, cues=frozenset()), depth + 1)
        model.under_way.discard(key)
        return inner
    return None


def _rounding(model: Model, wanted: Fact, rate: Fact) -> Operation | None:
    if "fully" in wanted.cues or "most" in wanted.cues:
        return "floor"
    holds = rate.is_state or rate.mode == "able" or rate.action in ("put", "take", "bring")
    if "least" in wanted.cues or (
        wanted.mode == "need"
        and (wanted.action in ("need", "buy") or wanted.verb in ("use", "make", "take"))
        and (holds or rate.action in ("get", "make"))
    ):
        return "ceiling" if wanted.verb != "make" or wanted.kind.head == "trip" else None
    if rate.per is not None and rate.per.head == "trip" and rate.mode == "able":
        return "ceiling"
    return "floor" if wanted.mode == "able" else None


def remainder(model: Model, wanted: Fact) -> int | None:
    """What is left over when all the things are shared out equally."""
    found = _division(model, wanted)
    if found is None:
        return None
    model.leftover = True
    return model.relate("remainder", "sharing", model.like(wanted), found, wanted.span, "equal_groups")


def top_up(model: Model, wanted: Fact) -> int | None:
    """How many more things would let them be shared out equally."""
    found = _division(model, wanted, groups_only=True)
    if found is None:
        return None
    total, groups = found
    loose = wanted.but(verb="be", action="have", mode="actual", subject=None, tags=(), cues=frozenset())
    each = model.relate(
        "ceiling", "sharing", model.like(loose, tail="in each"), (total, groups), wanted.span, "equal_groups"
    )
    needed = model.relate("product", "rate", model.like(loose, tail="in all"), (each, groups), wanted.span)
    return model.add_up(wanted, [(1, needed), (-1, total)], "shortfall", tail="more")


def _division(model: Model, wanted: Fact, groups_only: bool = False) -> tuple[int, int] | None:
    """The things that the story shares out, and the number or the size of the groups."""
    lexicon = model.lexicon
    if wanted.kind.dimension != "count" or wanted.per is not None:
        return None
    shared = [
        f
        for f in model.facts
        if overlaps(lexicon, f.kind, wanted.kind)
        and (f.action == "share" or "equally" in f.cues)
        and any(p.is_stated and p.per is None for p in f.partners)
    ]
    idle = [
        r
        for r in model.rates
        if r.is_stated
        and overlaps(lexicon, r.kind, wanted.kind)
        and r.per is not None
        and not r.per.unit
        and not any(r in f.sources and f.value.form != "vague" and "for_one" not in f.cues for f in model.facts)
    ]
    if len(shared) == 1 and not idle:
        told = [f for f in model.facts if f is not shared[0] and f.is_stated and overlaps(lexicon, f.kind, wanted.kind)]
        if shared[0].is_stated and told:
            return None
        groups = [partner for partner in shared[0].partners if partner.is_stated]
        if len(groups) != 1 or groups[0].role == "with":
            return None
        total, divisor = values.quantity(model, shared[0]), values.quantity(model, groups[0])
    elif not shared and not idle and (alike := _equal_groups(model, wanted)) is not None:
        total, divisor = alike
    elif len(idle) == 1 and not groups_only and idle[0].action not in ("give", "consume", "sell", "get"):
        own = [
            fact
            for fact in model.facts
            if idle[0] in fact.sources or (fact.value.form == "rest" and not fact.is_stated)
        ]
        pool = _pool(model, wanted.kind, idle[0], own)
        if pool is None:
            return None
        total, divisor = pool, rates.rate_quantity(model, idle[0])
    else:
        return None
    model.understood |= {"same", "equal", "identical"}
    return total, divisor


def _equal_groups(model: Model, wanted: Fact) -> tuple[int, int] | None:
    """The story has just the things and the groups, and says somewhere that the groups are alike."""
    told = [fact for fact in model.facts if fact.is_stated]
    things = [fact for fact in told if overlaps(model.lexicon, fact.kind, wanted.kind)]
    groups = [fact for fact in told if fact not in things and fact.kind.dimension == "count"]
    evenly = [fact for fact in model.story.facts if "equally" in fact.cues]
    if (
        len(told) != 2
        or len(things) != 1
        or len(groups) != 1
        or not evenly
        or any(rate.is_stated for rate in model.rates)
    ):
        return None
    parties = [
        party for fact in evenly for party in (fact.subject, *(tag.party for tag in fact.tags)) if party is not None
    ]
    if not any(party.head == groups[0].kind.head for party in parties) or groups[0].role == "with":
        return None
    return values.quantity(model, things[0]), values.quantity(model, groups[0])

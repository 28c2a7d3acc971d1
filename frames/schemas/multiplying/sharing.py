"""Sharing: how many in each group, how many groups, and what is left over. Rounding only when the wording asks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import between_counts, parts, pools
from wordstep.frames.schemas.finding import occasions
from wordstep.frames.schemas.finding.selection import select
from wordstep.frames.schemas.matching import overlaps, verb_fits, views_of
from wordstep.frames.schemas.multiplying import rate_values, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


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
            others = [
                p
                for p in total.partners
                if groups and p.role == groups[0].role and p is not groups[0] and p.per is None
            ]
            if (
                len(groups) == 1
                and others
                and total.kind.dimension == "money"
                and not any(rate.value.form == "vague" for rate in model.rates)
            ):
                raise refuse(
                    "underdetermined", "The text does not say how much of this goes with each kind.", total.value.span
                )
            if total.is_state and any(
                state.step > total.step and state.kind == total.kind for state in model.observations
            ):
                continue  # Not all of it was used.
            if len(groups) == 1 and not others and not (groups[0].value.number and groups[0].value.number.value == 1):
                pairs[total] = groups[0]
    if (
        any(groups.role == "subject" for groups in pairs.values())
        and _is_pooled(model, wanted)
        and not any(total.value.form == "rest" for total in pairs)
    ):
        return None
    if (
        len(pairs) > 1
        and len({groups.value.span for groups in pairs.values()}) == len({total.span for total in pairs}) == 1
    ):
        return next(iter(pairs.items()))  # One list, for the same groups.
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
                return rate_values.for_one(model, things), rate_values.for_one(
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
        if (
            groups.role == "with"
            and "person" in model.lexicon.noun_classes(groups.kind.head)
            and (total.action == "share" or per.head == "person" or total.tag("activity"))
        ):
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
        f.is_stated
        and "person" in model.lexicon.noun_classes(f.kind.head)
        and (f.role == "with" or f.verb == "invite" or ("extra" in f.cues and f.action == "share"))
        for f in model.facts
    ) and per.head in ("person", "child", "player"):
        raise refuse("ambiguous", "The text does not say whether the host is one of those who share.", wanted.span)
    if (
        len(scope) == 1
        and per.dimension == "time"
        and wanted.tense == "present"
        and wanted.mode == "actual"
        and "definite" not in scope[0].cues
    ):
        return None  # "..., every day, how far does he walk in 30 days?"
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
    measured = [fact for fact in model.facts if fact.is_stated and per.unit and rates.counts(model, fact.kind, per)]
    if len({fact.action for fact in measured}) > 1:
        raise refuse(
            "ambiguous",
            "The text has several amounts that could be the one to divide by. Say which is meant.",
            wanted.span,
        )
    counts = [fact for fact in model.facts if fact.is_stated and rates.counts(model, fact.kind, per)]
    if len({fact.value.span for fact in counts}) == 1:
        sharers = counts[:1]  # "Three friends earned ... and spent ...": one subject for several verbs.
    groups_q = (
        values.quantity(model, sharers[0])
        if len(sharers) == 1
        else pools.of_kind_asked(model, _as_told(model, per), wanted, [])
    )
    if groups_q is None or model.is_open(groups_q):
        groups_q = _named_sharers(model, wanted, per)
    return None if groups_q is None else (total_q, groups_q)


def _as_told(model: Model, per: Kind) -> Kind:
    told = [fact.kind for fact in model.facts if fact.is_stated and rates.counts(model, fact.kind, per)]
    return told[0] if len(set(told)) == 1 else replace(per, unit="") if per.unit else per


def _shared_out(model: Model, wanted: Fact) -> int | None:
    plain = wanted.but(per=None, cues=wanted.cues - {"each_subject", "equally"})
    if not wanted.is_state and (changed := between_counts.change_by(model, wanted.kind, wanted)) is not None:
        return changed
    if (
        not wanted.is_state
        and wanted.action not in ("get", "give", "put", "need")
        and not any(fact.value.form == "rest" and fact.action == "share" for fact in model.facts)
    ):
        doubts = len(model.doubts)
        same = [
            fact
            for fact in occasions.events(model, plain)
            if fact.is_stated or fact.sources or (model.observations and fact.value.form == "vague")
        ]
        if (
            same
            and any(verb_fits(model.lexicon, view, plain) for view in views_of(same[0]))
            and len({bool(f.sources) for f in same}) == 1
        ):
            return parts.event_sum(model, plain)
        del model.doubts[doubts:]
    sharings = [
        fact.step
        for fact in model.story.facts
        if "equally" in fact.cues and fact.tense == "past" and fact.sentence < wanted.sentence
    ]
    if sharings and any(
        f.is_stated
        and f.sentence > 0
        and f.step > max(sharings)
        and not f.is_state
        and overlaps(model.lexicon, f.kind, wanted.kind)
        for f in model.facts
    ):
        return None  # What happens after the sharing happens to one share.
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
    if (
        wanted.action == "cost"
        and len({fact.subject if fact.action == "cost" else fact.tag("for") for fact in alike}) > 1
    ):
        return None  # The prices of different things are no pool.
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
    return pools.of_kind_asked(model, wanted.kind, wanted, [])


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


def _is_pooled(model: Model, wanted: Fact) -> bool:
    """A later clause shares out all that the earlier ones leave."""
    shared = any(fact.action == "share" and not fact.is_stated for fact in model.story.facts)
    return (
        shared and sum(fact.is_stated and overlaps(model.lexicon, fact.kind, wanted.kind) for fact in model.facts) > 1
    )

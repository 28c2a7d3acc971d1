"""The fact that a rate makes of its groups: whose it is, and what is done with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Tag, Value
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, overlaps, party_of
from wordstep.frames.schemas.multiplying import prices, rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def apply_rate(model: Model, rate: Fact, groups: list[Fact]) -> list[Fact]:
    origin = rate.sources[0] if rate.sources else rate
    holds = rate.is_state or rate.action == "cost" or (rate.action == "need" and "each_subject" in rate.cues)
    if rate.per is not None and rate.per.dimension == "time" and rate.action == "have":
        holds = False
    loose = [
        fact
        for fact in groups
        if "scoped" not in fact.cues and "scope" not in fact.cues and fact not in origin.partners
    ]
    loose = [
        f
        for f in loose
        if not (f.whole and any(o.whole is None and overlaps(model.lexicon, o.kind, f.whole) for o in loose))
    ]
    made = [
        _product_fact(model, rate, fact, holds)
        for fact in groups
        if fact.cues & {"scoped", "scope"} or fact in origin.partners
    ]
    doing = [
        fact
        for fact in loose
        if any(tag.role in ("about", "activity") and tag.party.head == fact.verb for tag in rate.tags)
    ]
    doing = doing or [fact for fact in loose if f"to_{fact.action}" in rate.cues and fact.action in ("buy", "sell")]
    doing = doing or [
        fact
        for fact in loose
        if any(tag.role in ("with", "for") and tag.party == fact.tag(tag.role) for tag in rate.tags)
    ]
    if doing and len(doing) < len(loose) and not any(fact.negated for fact in loose):  # "$3 for each parcel delivered"
        return made + [_product_fact(model, rate, fact, holds) for fact in doing]
    if rate.action == "cost":
        loose = [fact for fact in loose if "aside" not in fact.cues or fact.action in ("buy", "sell") or fact.is_stated]
    if len(loose) > 1 and rate.action == "cost" and any(fact.action in ("buy", "sell") for fact in loose):
        loose = [fact for fact in loose if not fact.is_state and not fact.negated]
    mixed = rate.action == "need" and len({fact.verb for fact in loose}) > 1
    if (holds and not mixed and not any(f.negated and f.is_stated for f in loose)) or all(
        fact.verb == loose[0].verb and not (fact.cues & {"partitive"} and not fact.is_state) and not fact.negated
        for fact in loose
    ):
        return made + [_product_fact(model, rate, fact, holds) for fact in loose if _may_hold(model, rate, fact)]
    assert rate.per is not None
    kind = rate.per if len({fact.kind for fact in loose}) > 1 else loose[0].kind
    everything = Fact(
        kind,
        Value("share", rate.span),
        "be",
        "have",
        None,
        (),
        rate.span,
        rate.sentence,
        max(fact.step for fact in loose) + 1,
    )
    everything.base = Fact(kind, everything.value, "", "pool", None, (), rate.span, rate.sentence)
    return [*made, _product_fact(model, rate, everything, False)]


def _may_hold(model: Model, rate: Fact, groups: Fact) -> bool:
    content = groups.kind.content
    if (
        content is None
        or rate.kind.dimension != "count"
        or model.lexicon.noun_classes(rate.kind.head) & {"classifier", "container"}
    ):
        return True
    return kind_fit(model.lexicon, content, rate.kind) is not Fit.OUTSIDE or not any(
        r is not rate and r.kind.head == content.head for r in model.rates
    )


def _product_fact(model: Model, rate: Fact, groups: Fact, holds: bool) -> Fact:
    kind, content = rate.kind, groups.kind.content
    if content is not None and kind.dimension == "count" and kind_fit(model.lexicon, content, kind) is Fit.INSIDE:
        kind = content
    elif (
        content is not None
        and kind.content is None
        and kind.head != content.head
        and model.lexicon.noun_classes(kind.head) & {"classifier", "container"}
    ):
        kind = replace(kind, content=content)
    elif (
        kind.unit
        and not kind.head
        and kind.dimension not in ("money", "time")
        and holds
        and (
            content
            or not model.lexicon.noun_classes(groups.kind.head) & {"container", "classifier"}
            or model.question.kind.head == groups.kind.head
        )
    ):
        kind = replace(kind, head=(content or groups.kind).head, modifiers=(content or groups.kind).modifiers)
    party = party_of(groups.kind)
    if groups.value.listed and model.question.subject is not None and model.question.subject.members:
        party = replace(party, traits=party.traits | {"anyone"})
    if groups.subject is not None and "name" in groups.subject.traits:
        party = replace(party, owner=groups.subject.head, text=f"{groups.subject.text}'s {groups.kind.plural}")
    cues = (
        (groups.cues & {"for_one", "scoped"})
        | (rate.cues & {"for_one", "scoped"})
        | ({"scoped"} if "scope" in groups.cues else set())
    )
    spanned = rate.outer is not None and any(
        rates.counts(model, root.kind, rate.outer) for root in roots_of(groups)
    )  # The houses of all the blocks.
    own_view = rate.but(
        kind=kind,
        per=None if spanned and not (rate.outer and rate.outer.unit) else rate.outer,
        outer=None,
        per_count=None,
        partners=[],
        base=None,
        formula="",
        operands=(),
        whole=None,
    )
    own_view.value = Value("vague" if "vague" in (rate.value.form, groups.value.form) else "product", groups.value.span)
    own_view.sources, own_view.role = (rate, groups), ""
    own_view.cues = (
        rate.cues - {"each_subject", "aside", "total", "single", "partitive", "contents", "size", "definite", "scope"}
        | cues
    )
    if rate.subject is None and "each_subject" in rate.cues and groups.kind.unit and rate.outer is not None:
        own_view.cues |= {"each_subject"}
    elif rate.subject is None and "each_subject" in rate.cues:
        own_view.subject = party
    else:
        own_view.tags = (
            *rate.tags,
            Tag(
                "for" if kind.dimension == "money" else "group", party, "" if groups.kind.unit else f"for {party.text}"
            ),
        )
    if party.owner and own_view.subject is not None and own_view.subject.head == party.head:
        own_view.subject = party
    roles = {tag.role for tag in own_view.tags}
    own_view.tags += tuple(
        tag
        for tag in groups.tags
        if tag.role in ("time", "place", "activity") and (tag.role not in roles or "day" in tag.party.traits)
    )
    own_view.step = max(rate.step, groups.step) if "scope" not in groups.cues else model.question.step - 1
    if (
        rate.action == "pay"
        and groups.subject is not None
        and rate.subject is not None
        and "person" not in rate.subject.traits
        and not rate.tag("to")
    ):
        own_view.tags += (Tag("to", groups.subject, f"to {groups.subject.text}"),)
    if (
        rate.verb == "charge"
        and rate.subject is not None
        and groups.action != "buy"
        and groups.subject is not None
        and covers(model.lexicon, groups.subject, rate.subject)
    ):
        return own_view.but(verb="earn", action="get", views=(own_view,))
    if not holds or ("scope" in groups.cues and groups.action not in ("buy", "sell")):
        return own_view
    if rate.action == "cost":
        return prices.paid_for(own_view, groups, party)
    if "aside" in groups.cues and groups.role != "subject" and rate.subject is None and groups.action != "put":
        return own_view
    inherited = own_view.but(
        verb=groups.verb,
        action=groups.action,
        subject=groups.subject or rate.subject,
        mode=groups.mode,
        tense=groups.tense,
        negated=groups.negated,
        step=groups.step,
    )
    if rate.action == "need":
        own_view.subject = groups.subject or own_view.subject
        own_view.views = (own_view.but(subject=party),)
        return own_view
    inherited.tags = (*groups.tags, Tag("group", party, f"in {party.text}" if kind.dimension == "count" else ""))
    inherited.cues = groups.cues - {"aside", "single", "definite", "mention", "one", "scope"} | cues
    if groups.role == "subject" and groups.action not in ("arrive", "leave"):
        return own_view
    inherited.views = (own_view,) if groups.is_state or groups.action in ("act", "") else ()
    return inherited


def roots_of(fact: Fact) -> list[Fact]:
    return [fact.sources[1], *roots_of(fact.sources[1])] if fact.sources else []

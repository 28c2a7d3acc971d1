"""Rates: one measure of a set is a rate times another measure of the same set.

Every rate is applied to the groups that it is a rate of, and the product is a new fact like any other. So "3 boxes,
each of 6 eggs, and 4 eggs are eaten" needs no rule of its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party, Tag, Value
from wordstep.frames.schemas import parts, prices
from wordstep.frames.schemas.labels import unit_label
from wordstep.frames.schemas.matching import LOSSES, Fit, covers, kind_fit, overlaps, party_of, words_of
from wordstep.lexicon.units import constant, unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

MAX_CHAIN = 6
"""Rates applied to the products of rates. Real problems chain three or four."""


def counts(model: Model, kind: Kind, per: Kind) -> bool:
    """Are things of `kind` what the rate is per?"""
    if per.unit:
        return kind.dimension == per.dimension and (
            not per.head or not kind.head or overlaps(model.lexicon, kind, replace(per, unit=kind.unit))
        )
    if per.modifiers and per.content is None and kind.content is not None:  # "a sack of rice" as a party
        kind = replace(kind, modifiers=kind.modifiers | {kind.content.head, *kind.content.modifiers})
    fit = kind_fit(model.lexicon, kind, per)
    if fit is Fit.MAYBE:
        return "person" in model.lexicon.noun_classes(per.head) and not any(
            overlaps(model.lexicon, f.kind, per) for f in model.story.facts if f.is_stated
        )
    if fit is Fit.WIDER and "#2" in per.modifiers:
        return False  # "The other cars" are not all the cars.
    if fit is Fit.WIDER:
        return (
            not any(
                other.per
                and other.per != per
                and other.per.head == per.head
                and not overlaps(model.lexicon, per, other.per)
                for other in model.rates
            )
            and not kind.members
        )
    if (
        fit is Fit.OUTSIDE
        and per.content is None
        and kind.content is not None
        and kind.head in ("piece", "slice", "bar")
    ):
        return False
    return fit is Fit.INSIDE


def kind_of(party: Party) -> Kind:
    if unit_of(party.head) is not None and "unit" in party.traits:
        return unit_label(
            Kind(next(iter(party.modifiers)) if len(party.modifiers) == 1 and " of " in party.text else ""), party.head
        )
    words = party.text.split()
    noun = " ".join(words[1:] if party.traits & {"indefinite", "definite"} and len(words) > 1 else words)
    singular = noun if "plural" not in party.traits else " ".join([*noun.split()[:-1], party.head])
    return Kind(party.head, frozenset(m for m in party.modifiers if m != "#1"), singular=singular, plural=noun)


def counts_loosely(model: Model, kind: Kind, per: Kind) -> bool:
    if per.unit:
        return kind.dimension == per.dimension
    contents = {kind.content.head, *kind.content.modifiers} if kind.content else set()
    return overlaps(model.lexicon, replace(kind, modifiers=kind.modifiers | contents), per)


def expand(model: Model) -> None:
    model.facts = [fact for fact in model.facts if not fact.sources and "unpriced" not in fact.cues]
    _add_known_rates(model)
    products: dict[Fact, list[Fact]] = {}
    for rate in model.rates:
        _products_of(model, rate, products, ())
    model.facts += [fact for facts in products.values() for fact in facts]
    prices.add_unpriced(model)
    model.facts.sort(key=lambda fact: fact.step)


def _add_known_rates(model: Model) -> None:
    """What everybody knows: the value of a coin, the size of a pair or a dozen, the legs of a dog."""
    question = model.question
    seen = {(rate.per.head, rate.kind.dimension) for rate in model.rates if rate.per}
    for fact in (*model.facts, *model.scope, *model.rates, question):
        head, unit = fact.kind.head, unit_of(fact.kind.head)
        if fact.kind.dimension != "count":
            continue
        if (
            unit is not None
            and unit.coin
            and any(f.kind.dimension == "money" for f in (question, *model.facts, *model.rates))
        ):
            name, kind = f"{head}/cent", unit_label(Kind(), "cent")
        elif head in ("pair", "dozen") and (
            content := fact.kind.content or (question.kind if head == "dozen" and fact is not question else None)
        ):
            name, kind = head, content
        elif (
            fact is not question
            and question.kind.dimension == "count"
            and constant(f"{head}/{question.kind.head}")
            and not unit
        ):
            name, kind = f"{head}/{question.kind.head}", question.kind
        else:
            continue
        if (head, kind.dimension) not in seen or (
            head in ("pair", "dozen")
            and not any(r.formula == name and r.kind == kind for r in model.rates)
            and not any(r.per and r.per.head == head and overlaps(model.lexicon, r.kind, kind) for r in model.rates)
        ):
            seen.add((head, kind.dimension))
            per = Kind(
                head,
                content=fact.kind.content if head in ("pair", "dozen") else None,
                singular=head,
                plural=fact.kind.plural,
            )
            one = Value("number", fact.span)
            model.rates.append(
                Fact(
                    kind,
                    one,
                    "have" if kind.dimension == "count" else "be",
                    "have",
                    None,
                    (),
                    fact.span,
                    fact.sentence,
                    per=per,
                    cues=frozenset({"each_subject"}),
                    formula=name,
                )
            )


def _products_of(model: Model, rate: Fact, products: dict[Fact, list[Fact]], chain: tuple[Fact, ...]) -> list[Fact]:
    if rate in products:
        return products[rate]
    if rate in chain or len(chain) > MAX_CHAIN:
        return []
    made = []
    orders = (
        [rate]
        if rate.outer is None
        else [rate, rate.but(per=rate.outer, outer=rate.per, sources=(), operands=(rate,), formula="swapped")]
    )
    for turned in orders:
        for fact in _apply(model, turned, _groups_for(model, turned, products, (*chain, rate))):
            if fact.per is None:
                made.append(fact)
            else:
                made += _apply(model, fact, _groups_for(model, fact, products, (*chain, rate))) or []
                made += [fact] if fact.per.unit else []
        if any(fact.per is None for fact in made):
            break
    products[rate] = made
    return made


def _groups_for(model: Model, rate: Fact, products: dict[Fact, list[Fact]], chain: tuple[Fact, ...]) -> list[Fact]:
    """The amounts to multiply by: those in the rate's own clause, else the question's, else the story's."""
    per = rate.per
    assert per is not None
    model.spend_work(4 * len(model.rates) + len(model.facts))
    origin = rate.sources[0] if rate.sources else rate
    feeding = [
        r for r in model.rates if r not in chain and r.per is not None and counts(model, r.kind, per) and _feeds(r, per)
    ]
    feeding = [
        r for r in feeding if not (per.unit and r.per is not None and not r.per.unit and r.per.head == rate.kind.head)
    ]  # No circles.
    if feeding and per.dimension == "time":  # "6 hours a day, 4 days a week" come before any calendar.
        own = [r for r in feeding if r in origin.partners] or [r for r in feeding if same_doer(model, r, rate)]
        feeding = [r for r in own if r.kind.unit == per.unit] or own
    derived = [fact for other in feeding for fact in _products_of(model, other, products, chain) if fact.per is None]
    derived = [
        fact
        for fact in derived
        if fact.kind.dimension != rate.kind.dimension or fact.kind.head != rate.kind.head or per.dimension == "time"
    ]
    if per.dimension == rate.kind.dimension == "time":
        derived = [fact for fact in derived if _is_at_least(fact.kind.unit, per.unit)]
    if (
        rate.subject is not None and "name" in rate.subject.traits
    ):  # One boy's rate is not for the trips of all the boys.
        rivals = [other for other in model.rates if other.per == rate.per and other.subject not in (None, rate.subject)]
        derived = [fact for fact in derived if not (rivals and "each_subject" in fact.sources[0].cues)]
    if rate.sources:  # "each house in each of 16 blocks", with so many houses in a block: the blocks count once.
        derived = [fact for fact in derived if not set(_roots(fact)) & set(_roots(rate))]
    if (
        origin.role == "contents"
        and origin.operands
        and origin.operands[0].value.form != "vague"
        and (origin.operands[0] in model.facts or origin.operands[0] in model.scope)
    ) and (
        "single" not in origin.operands[0].cues
        or origin.operands[0].action not in ("have", "cost")
        or any(
            other.role == "contents"
            and other is not origin
            and other.sentence == origin.sentence
            and other.operands[0].is_stated
            for other in model.rates
        )
    ):
        return [
            origin.operands[0],
            *_groups_gone(model, origin),
            *(
                s
                for s in model.scope
                if s is not origin.operands[0] and counts(model, s.kind, per) and len(model.rates) == 1
            ),
        ]
    beside = [
        f
        for f in origin.partners
        if f.per is None and f.value.form != "asked" and "mention" not in f.cues and counts(model, f.kind, per)
    ]
    beside = [
        f
        for f in beside
        if f.value.form != "vague" or not any(counts(model, g.kind, per) for g in model.facts if g.is_stated)
    ]
    scope = [
        fact
        for fact in model.scope
        if counts(model, fact.kind, per)
        and (fact.is_stated or fact.cues & {"for_one", "single"} or fact.value.form == "rest")
    ]
    scoped = [fact for fact in derived if "scoped" in fact.cues]
    if per.dimension == "time" and derived and feeding:
        return [fact for fact in derived if not beside or fact.sources[0] in origin.partners] or beside
    if beside:
        return (
            beside
            + _groups_gone(model, origin)
            + [fact for fact in scope if "for_one" in fact.cues or (fact.is_stated and fact not in model.twins)]
        )
    if any("for_one" not in fact.cues and fact not in model.twins for fact in scope) or any(
        "for_one" not in fact.cues for fact in scoped
    ):
        return scope + scoped
    told = [
        f
        for f in model.facts
        if not f.sources
        and f.per is None
        and f not in model.observations
        and counts(model, f.kind, per)
        and not _has_its_own(model, f, rate)
        and rate not in f.operands
    ]
    told = [
        fact
        for fact in told
        if not any(model.lexicon.complements(word, other) for word in per.modifiers for other in words_of(fact))
    ]
    if any(
        other is not origin
        and other.sentence == origin.sentence
        and other.per == origin.per
        and other.kind == origin.kind
        and other.subject == origin.subject
        and other.tags == origin.tags
        for other in model.rates
    ):
        told = [fact for fact in told if fact.step < origin.step][
            -1:
        ]  # "5 tables that seat 6 and 2 tables that seat 10"
    told = parts.without_covered(model, told) if any(map(parts.is_total, told)) else told
    if rate.action not in ("cost", "have"):
        told = [fact for fact in told if "one" not in fact.cues]  # "Each" is said of several.
    if any(fact.value.form != "vague" for fact in (*told, *derived)):
        told = [fact for fact in told if "mention" not in fact.cues or fact.action == "buy"]
    if per.dimension == rate.kind.dimension == "time":
        told = [fact for fact in told if _is_at_least(fact.kind.unit, per.unit)]
    if per.dimension == "time":
        told = [fact for fact in told if same_doer(model, fact, rate) and fact.kind.aspect != "age"]
        if len({_activity(fact) for fact in told}) > 1:  # Hours of chess earn no wage.
            told = [fact for fact in told if _activity(fact) in ("work", _activity(rate), rate.verb)]
    if per.unit and per.dimension not in ("time", "money"):
        told = (
            [fact for fact in told if fact.kind.aspect not in ("width", "depth", "height")]
            if not any(f.kind.aspect == "width" for f in told)
            else []
        )
    return [fact for fact in scope if "for_one" in fact.cues] + told + derived


def _roots(fact: Fact) -> list[Fact]:
    return [fact.sources[1], *_roots(fact.sources[1])] if fact.sources else []


def _groups_gone(model: Model, rate: Fact) -> list[Fact]:
    """Of "8 boxes with 6 in each", the boxes that are sold later hold 6 too."""
    if (
        rate.per is None
        or not rate.is_state
        or not model.question.is_state
        or sum(other.per is not None and other.per.head == rate.per.head for other in model.rates) > 1
    ):
        return []
    return [
        fact
        for fact in model.facts
        if fact.sentence > rate.sentence
        and fact.is_stated
        and not fact.sources
        and fact.action in LOSSES
        and counts_loosely(model, fact.kind, replace(rate.per, content=None))
    ]


def _feeds(rate: Fact, per: Kind) -> bool:
    """A rate of time per time helps only when it reaches a longer period."""
    if rate.per is None or rate.per.dimension != per.dimension or not per.unit:
        return True
    longer, unit = unit_of(rate.per.unit), unit_of(per.unit)
    return longer is not None and unit is not None and longer.size > unit.size


def _activity(fact: Fact) -> str:
    named = fact.tag("activity")
    return named.head if named is not None and fact.verb in ("spend", "take", "earn", "make") else fact.verb


def _is_at_least(name: str, other: str) -> bool:
    one, two = unit_of(name), unit_of(other)
    return one is not None and two is not None and one.size >= two.size


def same_doer(model: Model, one: Fact, other: Fact) -> bool:
    if one.subject is None or other.subject is None or "name" not in one.subject.traits & other.subject.traits:
        return True
    return covers(model.lexicon, one.subject, other.subject)


def _has_its_own(model: Model, groups: Fact, rate: Fact) -> bool:
    """Does the clause of these groups already say how much of the rate's kind goes with them?"""
    for partner in groups.partners:
        if (
            partner is not rate
            and partner.kind.dimension == rate.kind.dimension
            and overlaps(model.lexicon, partner.kind, rate.kind)
        ):
            if partner.per is not None and counts(model, groups.kind, partner.per):
                return partner.action == rate.action or partner.kind.dimension != "money"
            if (
                partner.per is None
                and partner.is_stated
                and not partner.cues & {"total"}
                and partner.kind.dimension == "money"
                and partner.action != "have"
            ):
                return True
    return False


def _apply(model: Model, rate: Fact, groups: list[Fact]) -> list[Fact]:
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
        counts(model, root.kind, rate.outer) for root in _roots(groups)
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

"""Rates: one measure of a set is a rate times another measure of the same set.

Every rate is applied to the groups that it is a rate of, and the product is a new fact like any other. So "3 boxes,
each of 6 eggs, and 4 eggs are eaten" needs no rule of its own.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.labels import unit_label
from wordstep.frames.schemas.matching import LOSSES, Fit, covers, kind_fit, overlaps, words_of
from wordstep.frames.schemas.multiplying import prices, products
from wordstep.frames.schemas.multiplying.known_rates import add_known_rates
from wordstep.lexicon.units import unit_of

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
    add_known_rates(model)
    found: dict[Fact, list[Fact]] = {}
    for rate in model.rates:
        _products_of(model, rate, found, ())
    model.facts += [fact for facts in found.values() for fact in facts]
    prices.add_unpriced(model)
    model.facts.sort(key=lambda fact: fact.step)


def _products_of(model: Model, rate: Fact, found: dict[Fact, list[Fact]], chain: tuple[Fact, ...]) -> list[Fact]:
    if rate in found:
        return found[rate]
    if rate in chain or len(chain) > MAX_CHAIN:
        return []
    made = []
    orders = (
        [rate]
        if rate.outer is None
        else [rate, rate.but(per=rate.outer, outer=rate.per, sources=(), operands=(rate,), formula="swapped")]
    )
    for turned in orders:
        for fact in products.apply_rate(model, turned, _groups_for(model, turned, found, (*chain, rate))):
            if fact.per is None:
                made.append(fact)
            else:
                made += products.apply_rate(model, fact, _groups_for(model, fact, found, (*chain, rate))) or []
                made += [fact] if fact.per.unit else []
        if any(fact.per is None for fact in made):
            break
    found[rate] = made
    return made


def _groups_for(model: Model, rate: Fact, found: dict[Fact, list[Fact]], chain: tuple[Fact, ...]) -> list[Fact]:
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
    derived = [fact for other in feeding for fact in _products_of(model, other, found, chain) if fact.per is None]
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
        derived = [fact for fact in derived if not set(products.roots_of(fact)) & set(products.roots_of(rate))]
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
    if per.dimension == rate.kind.dimension == "time":
        scope = [fact for fact in scope if _is_at_least(fact.kind.unit, per.unit)]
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

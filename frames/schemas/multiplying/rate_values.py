"""The quantities of rates, and of their products."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Value
from wordstep.frames.graph import Label, Measure
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.labels import measure_of
from wordstep.frames.schemas.matching import party_of
from wordstep.lexicon.closed import ENTRIES
from wordstep.lexicon.units import unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def product(model: Model, fact: Fact) -> int:
    rate, groups = fact.sources
    assert rate.per is not None
    one = "one" in groups.cues or (
        groups.value.number is not None and groups.value.number.value == 1 and "single" in groups.cues
    )
    alone = not any(rate in other.sources and other is not fact for other in model.facts)
    if (
        one
        and alone
        and groups.kind.unit == rate.per.unit
        and rate.value.form == "number"
        and rate.value.number
        and not (rate.per_count or rate.outer or rate in model.made)
    ):
        model.made[rate] = model.given(model.like(fact), rate.value.number)  # "a $10 bill" is $10.
        return model.made[rate]
    each = rate_quantity(model, rate)
    count = (
        _one(model, groups)
        if groups.cues & {"for_one", "one"} and not groups.sources
        else values.quantity(model, groups)
    )
    check_conversion(model, rate, groups, model.measure(count).unit)
    count = model.convert(count, rate.per.unit, fact.span)
    assumption = "steady_rate" if rate.per.unit and not rate.formula else ""
    return model.relate("product", "rate", model.like(fact, each), (each, count), rate.span, assumption)


def check_conversion(model: Model, rate: Fact, groups: Fact, unit: str) -> None:
    """A week is 7 days, and a day 24 hours, only for something that goes on all through them."""
    assert rate.per is not None
    have, want, day = unit_of(unit), unit_of(rate.per.unit), unit_of("day")
    if (
        have is None
        or want is None
        or day is None
        or have.dimension != "time"
        or have.size <= want.size
        or have.size < day.size
    ):
        return
    some_days = model.story.words & _SOME_DAYS
    works = want.size < day.size and (
        rate.subject is None or "person" in rate.subject.traits or rate.kind.dimension == "money"
    )
    if (
        works
        or (have.name == "month" and want.name == "day")
        or (some_days and want.size <= day.size)
        or (have.name == "year" and want.name == "day" and "school" in model.story.words)
    ):
        message = f"The text does not say for how many {want.plural} of each {have.name} this goes on."
        raise refuse("underdetermined", message, groups.value.span)


def _one(model: Model, groups: Fact) -> int:
    kind = groups.kind
    return model.constant("number/1", Label("that", "is", kind.singular, kind.plural), measure_of(kind, None))


def for_one(model: Model, rate: Fact) -> int:
    """The amount that goes with one group."""
    return of_one(model, rate, rate_quantity(model, rate))


def of_one(model: Model, rate: Fact, each: int) -> int:
    assert rate.per is not None
    one = _one(model, rate.but(kind=rate.per))
    return model.relate("product", "rate", model.like(rate.but(per=None), each), (each, one), rate.span)


def rate_quantity(model: Model, rate: Fact) -> int:
    if rate.formula == "swapped":
        known = values.quantity(model, rate.operands[0])
        return (
            model.relate("same", "identity", _same_but_per(model, known, rate), (known,), rate.span)
            if rate.kind.dimension == "count"
            else _reframed(model, known, rate)
        )
    if rate.formula and rate not in model.made and rate.per is not None:
        label = Label(
            f"each {rate.per.singular}", "is" if rate.kind.unit else "has", rate.kind.singular, rate.kind.plural
        )
        model.made[rate] = model.constant(rate.formula, label, measure_of(rate.kind, rate.per))
    return values.quantity(model, rate)


def _same_but_per(model: Model, known: int, rate: Fact) -> int:
    old = model.quantities[known]
    return model.add(old.label, measure_of(rate.kind, rate.per), old.domain, old.spans)


def _reframed(model: Model, known: int, rate: Fact) -> int:
    old = model.quantities[known]
    model.quantities[known] = replace(
        old, measure=Measure(old.measure.unit, old.measure.dimension, measure_of(rate.kind, rate.per).per)
    )
    return known


def per_one(model: Model, rate: Fact) -> int:
    """ "$6 for 3 pens" is so much for one."""
    assert rate.per is not None and rate.per_count is not None and rate.value.number is not None
    count_fact = (
        rate.operands[0]
        if rate.operands
        else Fact(
            rate.per, Value("number", rate.span, rate.per_count), "be", "have", None, (), rate.span, rate.sentence
        )
    )
    count = values.quantity(model, count_fact)
    sample = rate.but(per=None, cues=rate.cues - {"each_subject"}, subject=rate.subject or party_of(rate.per))
    total = model.given(model.like(sample), rate.value.number)
    each = model.like(rate, domain="amount")
    model.relate("product", "rate", total, (each, count), rate.span, "steady_rate")
    return each


_SOME_DAYS = {
    "weekend",
    "weekday",
    "weeknight",
    "workday",
    *(word for word, _, sense in ENTRIES if sense.startswith("weekday")),
}

"""The quantity of a fact, made when it is first needed: a given, a share, a comparison, a rest, or an unknown."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas.adding import comparison, pools
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.multiplying import grouping, rate_values

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def quantity(model: Model, fact: Fact) -> int:
    if fact in model.made:
        return model.made[fact]
    if fact in model.under_way:
        raise refuse(
            "underdetermined", "This amount is told only in terms of itself. Give a number for it.", fact.value.span
        )
    model.under_way.add(fact)
    made = model.made[fact] = _make(model, fact)
    model.under_way.discard(fact)
    return made


def _make(model: Model, fact: Fact) -> int:
    value = fact.value
    if fact.sources:
        return rate_values.product(model, fact)
    if value.form == "vague":
        return model.like(fact, vague=value.span)
    if value.form == "quotient":
        groups = grouping.count_by(model, fact, fact.operands[0])
        return model.like(fact, vague=value.span) if groups is None else groups
    if value.form == "compare":
        return comparison.compared(model, fact)
    if value.form in ("share", "rest"):
        return _share(model, fact)
    if value.form == "asked" or value.number is None:
        return model.like(fact)
    if value.number.value < 0 and fact.kind.dimension not in ("number", "temperature") and not fact.is_state:
        raise refuse("impossible", "An amount that changes hands cannot be less than zero.", value.span)
    if fact.per_count is not None:
        return rate_values.per_one(model, fact)
    if not value.listed:
        return model.given(model.like(fact), value.number)
    named = model.listed(model.like(fact), value.listed)
    return model.add_up(fact, [(1, named), (1, model.given(model.like(fact), value.number))], "parts", tail="in all")


def _share(model: Model, fact: Fact) -> int:
    value, base = fact.value, fact.base
    assert base is not None
    if base.kind.dimension != fact.kind.dimension and "any" not in (base.kind.dimension, fact.kind.dimension):
        raise refuse("unresolved_reference", "The text does not say what this is a share of.", value.span)
    if base.action != "pool":
        whole = questions.amount(model, base)
    else:
        if fact.per is not None and value.factor is not None:
            raise refuse(
                "unsupported",
                "A share that is taken again and again grows or shrinks each time, and I have no rule for that.",
                value.span,
            )
        whole = pools.pool(
            model, base.but(step=fact.step), fact, remaining=value.form == "rest" or value.factor is None
        )
    if value.form == "rest" and value.number is not None:
        spared = model.given(model.like(fact.but(verb="have", action="have", cues=frozenset({"left"}))), value.number)
        return model.add_up(fact, [(1, whole), (-1, spared)], "parts")
    if value.factor is None:
        return whole
    factor = model.factor(value.factor, fact.span)
    return model.relate(
        "percent" if value.factor.percent else "product",
        "fraction",
        model.like(fact, whole),
        (factor, whole),
        fact.span,
    )


def unknown(model: Model, wanted: Fact) -> Fact:
    """A fact for a description that the text gives no amount, so that whatever else speaks of it meets it."""
    cues = wanted.cues - {"total", "extra", "partitive"} | {"introduced"}
    return model.add_fact(
        wanted.but(value=Value("vague", wanted.value.span), base=None, cues=cues, partners=[], formula="", operands=())
    )

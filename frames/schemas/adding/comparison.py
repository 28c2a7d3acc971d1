"""Comparison: a = factor x b + delta, told either way round, and questions that ask for the delta or the factor."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.graph import Label, Operation
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import parts
from wordstep.frames.schemas.finding import questions
from wordstep.frames.schemas.matching import overlaps, verb_fits, words_of
from wordstep.frames.schemas.model import NUMBER

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def compared(model: Model, fact: Fact) -> int:
    value, base = fact.value, fact.base
    assert base is not None
    if fact.per is not None and value.factor is not None and fact.action in ("rise", "fall"):
        raise refuse(
            "unsupported", "Growth by a share, again and again, is compound. I have no rule for that.", value.span
        )
    result = model.made[fact] = model.like(fact)  # Made first, so that two amounts may be told in terms of each other.
    if base.is_state and base.value.form != "number" and "start" not in base.cues and base not in model.facts:
        base.step = fact.step
        base.cues |= {"simultaneous"}
    before = len(model.summed)
    standard = questions.amount(model, base)
    summed = [term for terms in model.summed[before:][-1:] for term in terms]
    if fact.per is not None and base.per is None and any(term.sources for term in summed):
        raise refuse("ambiguous", "This may compare with one of them, or with all of them. Say which.", value.span)
    if standard == result or any(fact is term or fact in term.sources for term in summed):
        raise refuse("impossible", "This compares an amount with itself. Name another person or thing.", value.span)
    if not fact.kind.unit and model.measure(standard) != model.measure(result):
        model.quantities[result] = model.quantities[model.like(fact, standard)]
        model.quantities.pop()
    standard = model.convert(standard, model.measure(result).unit, fact.span)
    assumption = value.assumption if value.assumption == "times_more" else ""
    if value.factor is not None:
        factor = model.factor(value.factor, fact.span)
        operation: Operation = "percent" if value.factor.percent else "product"
        if value.number is None and not value.sign:
            return model.relate(operation, "comparison", result, (factor, standard), fact.span, assumption)
        part = model.relate(
            operation, "fraction", _loose(model, fact, result), (factor, standard), fact.span, assumption
        )
        if value.number is None:  # "25% more": the share is the difference.
            return model.relate("sum", "comparison", result, (standard, part), fact.span, signs=(1, value.sign))
        delta = model.given(_loose(model, fact, result), value.number)
        return model.relate("sum", "formula", result, (part, delta), fact.span, signs=(1, value.sign))
    if value.number is None:
        return model.relate("same", "identity", result, (standard,), fact.span)
    delta = model.given(_loose(model, fact, result), value.number)
    return model.relate("sum", "comparison", result, (standard, delta), fact.span, signs=(1, value.sign))


def _loose(model: Model, fact: Fact, like: int) -> int:
    """So many of the same things, held by nobody."""
    known = model.quantities[like]
    return model.add(
        Label("that", "is", known.label.singular, known.label.plural), known.measure, "amount", (fact.span,)
    )


def difference(model: Model, question: Fact) -> int:
    """ "How many more ... than ...?" and "How many times as many?"."""
    if question.base is None or _names_by_size(model, question, question.base):
        sides = two_sides(model, question) if question.base is None else _by_size(model, question)
        if sides is None:
            raise refuse(
                "unresolved_reference",
                'The question does not say what to compare with. Add "than ...".',
                question.value.span,
            )
        own, other = (values.quantity(model, side) for side in sides)
    else:
        plain = question.but(
            value=Value("asked", question.value.span), base=None, formula="", cues=question.cues - {"extra"}
        )
        if "anchored" not in question.base.cues and question.base not in model.facts:
            question.base.step = question.step
        own, other = parts.amounts_apart(model, [plain, question.base])
        model.summed.pop()
    unit = question.kind.unit or model.common_unit([own, other])
    own, other = model.convert(own, unit, question.span), model.convert(other, unit, question.span)
    if model.measure(own).dimension != model.measure(other).dimension:
        raise refuse(
            "unsupported", "These amounts are measured in different ways, and cannot be compared.", question.span
        )
    if question.formula == "ratio":
        times = model.add(Label("that", "is", "time as many", "times as many"), NUMBER, "amount", (question.span,))
        model.relate("product", "formula", own, (times, other), question.span)
        return times
    known = model.quantities[own]
    larger, smaller = (own, other) if question.value.sign > 0 else (other, own)
    gap = model.add(
        Label("the difference", "is", known.label.singular, known.label.plural),
        known.measure,
        "amount",
        (question.span,),
    )
    return model.relate("sum", "parts", gap, (larger, smaller), question.span, signs=(1, -1))


def pair_told(model: Model, question: Fact) -> tuple[Fact, Fact] | None:
    """The story's only two amounts of the asked measure, when it tells them in parallel."""
    stated = [
        fact
        for fact in model.facts
        if (fact.is_stated or fact.sources) and question.kind.dimension in (fact.kind.dimension, "any")
    ]
    if question.kind.dimension == "any":
        stated = [fact for fact in stated if fact.kind.unit] or stated
    elif len(stated) > 2:
        stated = [fact for fact in stated if overlaps(model.lexicon, fact.kind, question.kind)]
    stated = [fact for fact in stated if "aside" not in fact.cues] or stated
    if len(stated) != 2 or any(
        fact.value.form not in ("number", "product", "compare") or fact.negated or fact.whole or "extra" in fact.cues
        for fact in stated
    ):
        return None
    first, second = stated
    same_doing = first.action == second.action and (first.verb == second.verb or bool(first.action))
    return (
        (first, second)
        if same_doing and first.mode == second.mode and first.kind.dimension == second.kind.dimension
        else None
    )


def two_sides(model: Model, question: Fact) -> tuple[Fact, Fact] | None:
    """With no "than", the question names one of two like amounts, and the standard is the other."""
    pair = pair_told(model, question)
    if pair is None or question.mode != pair[0].mode or question.per is not None:
        return None
    first, second = pair
    measured = question.kind.dimension != "count" and (
        question.is_state or question.action in ("cost", "pay", "travel")
    )
    if not measured and not (verb_fits(model.lexicon, first, question) or (first.is_state and question.is_state)):
        return None
    if question.kind.dimension == "count" and not any(
        overlaps(model.lexicon, fact.kind, question.kind) for fact in pair
    ):
        return None
    asked, (ones, others) = words_of(question), map(words_of, pair)
    heads = [fact.subject and fact.subject.head for fact in pair]
    if question.subject is not None and not question.subject.owner and heads.count(question.subject.head) == 1:
        return pair if heads[0] == question.subject.head else (second, first)
    if bool(asked & ones - others) != bool(asked & others - ones):
        return pair if asked & ones - others else (second, first)
    return (second, first) if question.is_state and "now" in second.cues & question.cues else None


def _names_by_size(model: Model, question: Fact, base: Fact) -> bool:
    """ "the longer nail ... the shorter nail", where the story calls neither so."""
    names = [side.subject.modifiers if side.subject else frozenset() for side in (question, base)]
    told = {word for fact in model.story.facts for word in words_of(fact)}
    return (
        len(names[0]) == len(names[1]) == 1
        and names[0] != names[1]
        and all(word in _BY_SIZE and word not in told for word in names[0] | names[1])
    )


def _by_size(model: Model, question: Fact) -> tuple[Fact, Fact] | None:
    pair = pair_told(model, question)
    told = [fact.sources[0] if fact.sources and not fact.sources[1].is_stated else fact for fact in pair or ()]
    numbers = [fact.value.number.value for fact in told if fact.value.form == "number" and fact.value.number]
    if pair is None or len(numbers) != 2 or pair[0].kind.unit != pair[1].kind.unit or question.subject is None:
        return None
    wants_larger = _BY_SIZE[next(iter(question.subject.modifiers))]
    return pair if (numbers[0] > numbers[1]) == wants_larger else (pair[1], pair[0])


_BY_SIZE = {
    **dict.fromkeys(("longer", "taller", "bigger", "larger", "heavier", "older", "wider", "higher", "deeper"), True),
    **dict.fromkeys(("shorter", "smaller", "lighter", "younger", "narrower", "lower", "cheaper"), False),
}

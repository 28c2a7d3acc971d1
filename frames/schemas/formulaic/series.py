"""Schemas over a row of given amounts: their mean, their gcd or lcm, and the next term of a pattern."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.frames.graph import Label
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import overlaps
from wordstep.frames.schemas.model import NUMBER
from wordstep.frames.schemas.multiplying import rate_values
from wordstep.lexicon.closed import ENTRIES

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_ALIKE = {"same", "identical", "equal", "equally", "evenly"}
_CALENDAR = [[word for word, _, sense in ENTRIES if sense == name] for name in ("weekday", "month")]


def _plain(model: Model) -> list[Fact]:
    return [fact for fact in model.facts if fact.is_stated and not fact.sources]


def mean(model: Model, question: Fact) -> int:
    told = _plain(model)
    row = [f for f in told if "aside" not in f.cues or f.role == "apposition"]
    if question.formula != "mean":
        row = [f for f in row if overlaps(model.lexicon, f.kind, question.kind)]
    elif len({fact.kind.head for fact in row}) > 1:
        row = [fact for fact in row if fact.span == row[-1].span]
    counted = [fact for fact in told if fact not in row]
    spread = any(
        partner.is_stated and partner not in row
        for fact in row
        for partner in fact.partners
        if partner.role != "time" or partner.kind.unit
    )
    if (
        len(row) < 2
        or model.rates
        or len({fact.verb for fact in row}) > 1
        or any("total" in f.cues for f in row)
        or any(f.value.form == "vague" and "mention" not in f.cues for f in model.facts)
    ):
        raise refuse("underdetermined", "The text gives no plain list of amounts to average.", question.value.span)
    if any(fact.value.number is None or fact.value.number.value != len(row) for fact in counted) or (
        spread and len({f.span for f in row}) > 1
    ):
        raise refuse(
            "underdetermined", "The text may not list every amount that is to be averaged.", question.value.span
        )
    for fact in counted:
        model.pass_over(fact, "other_measure", f"how many {fact.kind.plural} there are", "their mean")
    loose = question.but(kind=row[0].kind, subject=None, tags=(), per=None, verb="be", action="have")
    total = model.add_up(loose, [(1, values.quantity(model, fact)) for fact in row], "parts", tail="in all")
    count = model.listed(
        model.add(Label("there", "are", "amount", "amounts"), NUMBER, "count", (row[0].span,)),
        [fact.value.span for fact in row],
    )
    known = model.quantities[total]
    result = model.add(
        Label("the mean", "is", known.label.singular, known.label.plural),
        known.measure,
        "signed" if known.domain == "signed" else "amount",
        (question.span,),
    )
    model.relate(
        "product",
        "formula",
        total,
        (count, result),
        question.span,
        note="The mean is the sum of the amounts, divided by how many there are.",
    )
    model.understood |= {"mean", "average"}
    return result


def common_measure(model: Model, question: Fact) -> int | None:
    """The most groups that are all alike (gcd), or the fewest things that fill whole packs of each size (lcm)."""
    if not question.cues & {"most", "least"} or not _ALIKE & (
        model.story.words | {c for f in (question, *model.story.facts) for c in f.cues}
    ):
        return None
    told = [
        fact for fact in _plain(model) if not _counts_the_kinds(fact) and fact.value.number and fact.value.number.value
    ]
    sizes = [rate for rate in model.rates if rate.is_stated]
    if any(fact.value.form != "number" for fact in (*told, *sizes)) or any(
        f.value.form == "vague"
        and not f.cues & {"mention", "unpriced"}
        and not f.sources
        and f.kind.head in {t.kind.head for t in told}
        for f in model.facts
    ):
        return None
    result = None
    if "most" in question.cues and len(told) > 1 and not [r for r in sizes if r.role != "contents"]:
        result = _greatest_divisor(model, question, told)
    elif (
        "most" in question.cues
        and not told
        and len(sizes) > 1
        and all(r.role == "contents" and "single" in r.operands[0].cues for r in sizes)
    ):
        result = _greatest_divisor(model, question, sizes)
    elif "least" in question.cues and len(sizes) > 1 and not told:
        result = _least_multiple(model, question, sizes)
    if result is not None:
        model.understood |= {*_ALIKE, "scene"}
        for fact in _plain(model):
            model.pass_over(fact, "other_measure", f"how many {fact.kind.plural} there are", "the amounts")
    return result


def _counts_the_kinds(fact: Fact) -> bool:
    return fact.kind.head in ("type", "kind", "sort") and fact.value.number is not None and fact.value.number.value <= 2


def _greatest_divisor(model: Model, question: Fact, told: list[Fact]) -> int | None:
    among = [overlaps(model.lexicon, fact.kind, question.kind) for fact in told]
    sized = question.per is not None or question.kind.dimension != "count"
    if len({fact.kind.dimension for fact in told}) > 1 or (any(among) != sized) or any(among) != all(among):
        return None
    if any(fact.action in ("consume", "sell") for fact in told) or len(
        {(f.kind, f.subject, f.tags) for f in told}
    ) < len(told):
        return None
    unit = model.common_unit([values.quantity(model, fact) for fact in told])
    operands = [model.convert(values.quantity(model, fact), unit, question.span) for fact in told]
    return model.relate("gcd", "formula", model.like(question, operands[0] if sized else None), operands, question.span)


def _least_multiple(model: Model, question: Fact, sizes: list[Fact]) -> int | None:
    lexicon = model.lexicon
    if any(
        rate.kind.dimension != sizes[0].kind.dimension or rate.kind.unit != sizes[0].kind.unit or rate.per_count
        for rate in sizes
    ):
        return None
    operands = [rate_values.rate_quantity(model, rate) for rate in sizes]
    if any(overlaps(lexicon, rate.kind, question.kind) for rate in sizes) and not (
        question.cues & {"total"} and len({r.kind for r in sizes}) > 1
    ):
        named = [rate for rate in sizes if overlaps(lexicon, rate.kind, question.kind)]
        if len(named) > 1 and len({rate.kind for rate in named}) > 1 and question.per is None:
            return None
        return model.relate("lcm", "formula", model.like(question.but(per=None)), operands, question.span)
    packs = [rate for rate in sizes if rate.per is not None and rate.per.head == question.kind.head]
    content, subject = question.kind.content, question.subject
    packs = [
        r
        for r in packs
        if (content is None or overlaps(lexicon, r.kind, content))
        and (len(packs) == 1 or content or (subject and r.subject == subject))
    ]
    if len(packs) != 1:
        return None
    things = model.relate("lcm", "formula", model.like(question.but(kind=packs[0].kind)), operands, question.span)
    groups = model.like(question)
    model.relate("product", "sharing", things, (operands[sizes.index(packs[0])], groups), question.span)
    return groups


def _place(party: Party) -> int | None:
    for word in party.modifiers:
        if word.startswith("#"):
            return int(word[1:])
    return next((names.index(party.head) for names in _CALENDAR if party.head in names), None)


def _place_of(fact: Fact) -> int | None:
    parties = filter(None, (*(tag.party for tag in fact.tags), fact.subject))
    return next((place for party in parties if (place := _place(party)) is not None), None)


def next_term(model: Model, question: Fact) -> int | None:
    """ "If this pattern continues": the same step, the same factor, or a step that grows by the same amount."""
    row = [
        fact
        for fact in _plain(model)
        if overlaps(model.lexicon, fact.kind, question.kind) or fact.kind.head == question.kind.head
    ]
    places, wanted = [_place_of(fact) for fact in row], _place_of(question)
    if (
        "pattern" not in model.story.words
        or len(row) < 3
        or wanted is None
        or places[0] is None
        or any(f.value.form != "number" for f in row)
    ):
        return None
    ahead = wanted - places[0] - len(row) + 1
    if places != list(range(places[0], places[0] + len(row))) or not 1 <= ahead <= 50:
        return None
    numbers = [fact.value.number.value for fact in row if fact.value.number]
    terms = [values.quantity(model, fact) for fact in row]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if len(set(steps)) == 1:
        result = _by_steps(model, question, terms, ahead, growing=False)
    elif all(numbers) and len({Fraction(b, a) for a, b in pairwise(numbers)}) == 1 and len(row) > 3:
        result = _by_factor(model, question, terms, ahead)
    elif len(row) > 3 and len({b - a for a, b in pairwise(steps)}) == 1:
        result = _by_steps(model, question, terms, ahead, growing=True)
    else:
        raise refuse("underdetermined", "These amounts follow no one step or factor.", question.value.span)
    model.understood |= {"pattern", "scene"}
    return result


def _signed(model: Model, name: str, like: int, question: Fact) -> int:
    known = model.quantities[like]
    return model.add(
        Label(name, "is", known.label.singular, known.label.plural), known.measure, "signed", (question.span,)
    )


def _by_steps(model: Model, question: Fact, terms: list[int], ahead: int, growing: bool) -> int:
    span = question.span
    step, growth = (
        _signed(model, "the step", terms[0], question),
        _signed(model, "the growth of the step", terms[0], question),
    )
    terms = terms + [model.like(question if n == ahead - 1 else question.but(tags=()), terms[0]) for n in range(ahead)]
    for place, (earlier, later) in enumerate(pairwise(terms)):
        if growing and place:
            step = model.relate(
                "sum",
                "formula",
                _signed(model, "the next step", terms[0], question),
                (step, growth),
                span,
                "pattern",
                signs=(1, 1),
            )
        model.relate("sum", "formula", later, (earlier, step), span, "pattern", signs=(1, 1))
    return terms[-1]


def _by_factor(model: Model, question: Fact, terms: list[int], ahead: int) -> int:
    factor = model.add(Label("the factor", "is", "", ""), NUMBER, "amount", (question.span,))
    terms = terms + [model.like(question if n == ahead - 1 else question.but(tags=()), terms[0]) for n in range(ahead)]
    for earlier, later in pairwise(terms):
        model.relate("product", "formula", later, (factor, earlier), question.span, "pattern")
    return terms[-1]

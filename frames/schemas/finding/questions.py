"""Finds the quantity that a description names: the question, or the standard of a comparison."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import ages, change, comparison, complements, parts, shortfall
from wordstep.frames.schemas.finding.kinds_meant import of_kind, unclear
from wordstep.frames.schemas.finding.selection import select
from wordstep.frames.schemas.formulaic import formulas
from wordstep.frames.schemas.matching import GAINS, LOSSES, overlaps, verb_fits
from wordstep.frames.schemas.multiplying import (
    bills,
    grouping,
    one_share,
    prices,
    rate_values,
    rates,
    remainders,
    sharing,
    tasks,
)

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def answer(model: Model) -> int:
    question = model.question
    shortfall.equate_shortfalls(model)
    model.answering = True
    for schema in (tasks.for_the_rest, bills.answer, one_share.after_sharing, complements.empty_seats):
        if (found := schema(model, question)) is not None:
            return in_asked_unit(model, found, question)
    compares = question.base is not None or question.value.sign != 0
    if not compares and "extra" in question.cues and question.mode == "actual" and not shortfall.is_shortfall(question):
        compares = comparison.two_sides(model, question) is not None
        earlier = [
            f
            for f in (*model.facts, *model.rates)
            if f.is_stated and not f.is_state and f.verb == question.verb and (f.per is None or f.action == "cost")
        ]
        if not compares and not question.is_state and earlier:
            raise refuse(
                "unresolved_reference",
                'The question does not say what to compare with. Add "than ...".',
                question.value.span,
            )
        question.value = Value("asked", question.value.span, sign=int(compares))
    if (
        "left" in question.cues
        and not question.is_state
        and question.mode == "actual"
        and question.action not in ("leave", "consume", "act", "")
    ):
        raise refuse(
            "unsupported",
            "I cannot tell what remains to be asked about. Reword the question more directly.",
            question.span,
        )
    if question.kind.dimension == "number" and not question.formula:
        raise refuse(
            "unresolved_reference", "The question does not say what it counts. Add the noun.", question.value.span
        )
    if question.kind.aspect == "change":
        asked = prices.change_due(model, question)
    elif (by_formula := formulas.answer(model, question)) is not None:
        asked = by_formula
    else:
        asked = comparison.difference(model, question) if compares else amount(model, question)
    if (
        not compares
        and "extra" in question.cues
        and "left" not in question.cues
        and question.is_state
        and not model.leftover
        and not shortfall.is_shortfall(question)
    ):
        raise refuse(
            "unresolved_reference",
            'The question does not say what to compare with. Add "than ...".',
            question.value.span,
        )
    asked = in_asked_unit(model, asked, question)
    used = set(model.made)
    for fact, wanted in model.doubts:
        if fact not in used or not any(fact in summed for summed in model.summed if len(summed) == 1):
            raise unclear(fact, wanted)
    return asked


def in_asked_unit(model: Model, asked: int, question: Fact) -> int:
    measure = model.measure(asked)
    unit = question.kind.unit
    if not unit and measure.unit == "cent":
        units = {
            kind.unit
            for fact in model.story.facts
            for kind in (fact.kind, fact.kind.size_kind)
            if kind is not None and kind.dimension == "money"
        }
        unit = "cent" if units == {"cent"} else "dollar"
    if unit and measure.dimension in ("count",) and question.kind.dimension != "count":
        raise refuse("underdetermined", f"The text gives no amount in {question.kind.plural}.", question.value.span)
    return model.convert(asked, unit, question.span)


def amount(model: Model, wanted: Fact) -> int:
    if (
        wanted in model.made
        or wanted in model.facts
        or wanted in model.twins
        or wanted in model.rates
        or wanted.value.form == "number"
    ):
        return values.quantity(model, wanted)
    if wanted.shift is not None:
        return ages.at_another_time(model, wanted)
    if (
        wanted.per is None
        and wanted.subject is not None
        and "indefinite" in wanted.subject.traits
        and any(r.per and r.per.head == wanted.subject.head for r in model.rates)
    ):
        wanted = wanted.but(per=rates.kind_of(wanted.subject), subject=None)  # "than a pen"
    found = _for_each(model, wanted) if wanted.per is not None else _how_many(model, wanted)
    if found is not None:
        return found
    if wanted.per is not None:
        return model.like(wanted, vague=wanted.value.span)
    return values.quantity(model, values.unknown(model, wanted.but(step=0) if wanted.is_state else wanted))


def _how_many(model: Model, wanted: Fact) -> int | None:
    if shortfall.is_shortfall(wanted) or (
        wanted.mode == "need"
        and (
            wanted.action in GAINS | {"put"}
            or any(
                f.verb == wanted.verb
                and f.mode == "actual"
                and "partitive" in f.cues | {c for s in f.sources for c in s.cues}
                for f in model.facts
            )
        )
    ):
        if (needed := shortfall.still_needed(model, wanted)) is not None:
            return needed
        if shortfall.is_shortfall(wanted) and "extra" in wanted.cues and not model.question.base:
            if not any(
                overlaps(model.lexicon, fact.kind, wanted.kind) and fact.value.form != "vague"
                for fact in model.story.facts
            ):
                return grouping.group_count(model, wanted)  # "How many more weeks must he save?"
            return remainders.top_up(model, wanted)
        if shortfall.is_shortfall(wanted) and not any(
            fact.mode in ("need", "wish") or fact.is_state for fact in model.facts if fact.is_stated or fact.sources
        ):
            return None  # Nothing tells how much there was to do.
    if wanted.cues & {"left", "extra"} and (over := remainders.remainder(model, wanted)) is not None:
        return over
    doubts = len(model.doubts)
    if any(map(shortfall.is_shortfall, model.facts)):
        for schema in (shortfall.whole_goal, shortfall.done_so_far):
            if (found := schema(model, wanted)) is not None:
                return found
            del model.doubts[doubts:]
    if (
        wanted is model.question
        and "left" in wanted.cues
        and "partitive" in wanted.cues
        and any(r.per and r.per.head == wanted.kind.head and r.role == "contents" for r in model.rates)
    ):
        return None  # With no noun, it may be the groups or the things that are left.
    if (
        wanted is model.question
        and _wants_groups(model, wanted)
        and (groups := grouping.group_count(model, wanted)) is not None
    ):
        return groups
    if wanted.kind.aspect in ("perimeter", "area") and (measured := formulas.implied(model, wanted)) is not None:
        return measured
    if (per := _one_of_equal_groups(model, wanted)) is not None:
        return sharing.each_share(model, wanted.but(per=per, tags=(), subject=None))
    found = lookup(model, wanted)
    if found is not None and not model.is_open(found):
        return found
    kept, model.doubts = model.doubts, model.doubts[:doubts]
    other = complements.complement(model, wanted)
    if other is None and not wanted.negated:
        other = grouping.group_count(model, wanted)
    if other is None:
        other = formulas.implied(model, wanted)
    if other is None:
        model.doubts = kept
    return found if other is None else other


def _one_of_equal_groups(model: Model, wanted: Fact) -> Kind | None:
    """ "the first bowl", after things were shared equally among bowls."""
    for party in filter(None, (wanted.subject, wanted.tag("place"))):
        for fact in model.facts:
            if (
                "equally" in fact.cues
                and "aside" in fact.cues
                and fact.kind.head == party.head
                and "plural" not in party.traits
                and fact.is_stated
            ):
                return fact.kind
    return None


def _wants_groups(model: Model, wanted: Fact) -> bool:
    """ "How many boxes can she fill with 30 eggs?" is not about the boxes that she has."""
    given = any(
        fact.is_stated and fact not in model.twins and not any(fact in f.sources for f in model.facts)
        for fact in model.scope
    )
    return given or (wanted.mode == "able" and (wanted.action in ("buy", "make") or wanted.verb == "fill"))


def lookup(model: Model, wanted: Fact) -> int | None:
    """What the facts say of the description directly."""
    scoped = [
        fact
        for fact in model.facts
        if "scoped" in fact.cues and "for_one" not in fact.cues and overlaps(model.lexicon, fact.kind, wanted.kind)
    ]
    if (
        scoped
        and any(s.kind.dimension != "time" for s in model.scope)
        and not wanted.cues & {"left", "now", "scoped"}
        and not any(f.action in GAINS | LOSSES and wanted.is_state for f in scoped)
    ):
        wanted = wanted.but(cues=wanted.cues | {"scoped"})
    if wanted.negated and wanted.is_state:
        return None
    arrivals = (
        "theme" in wanted.cues
        and wanted.action in ("act", "travel", "")
        and any(f.action in ("arrive", "leave") and overlaps(model.lexicon, f.kind, wanted.kind) for f in model.facts)
    )
    if arrivals and any(
        f.verb == wanted.verb
        and f.step == min(g.step for g in model.facts if overlaps(model.lexicon, g.kind, wanted.kind))
        for f in model.facts
    ):
        return change.holding(model, wanted.but(action="have"))  # "How many are swimming now?"
    if wanted.is_state and (event := _only_telling(model, wanted)):
        return parts.event_sum(model, wanted.but(verb=event.verb, action=event.action, mode=event.mode, subject=None))
    if wanted.is_state and not (
        wanted.kind.dimension in ("time", "any")
        and wanted.kind.aspect not in ("age", "height", "width", "depth")
        and _are_events(model, wanted)
    ):
        return change.holding(model, wanted)
    found = parts.event_sum(model, wanted)
    if found is None and wanted.mode == "actual" and not wanted.negated:
        told = [
            fact
            for fact in of_kind(model, wanted, parts.candidates(model, wanted))
            if fact.whole is not None and not fact.negated
        ]
        if (
            told
            and len(told) == len(of_kind(model, wanted, parts.candidates(model, wanted)))
            and any(f.verb == wanted.verb for f in model.facts)
        ):
            return model.add_up(wanted, [(1, values.quantity(model, fact)) for fact in told], "parts")
    return found


def _are_events(model: Model, wanted: Fact) -> bool:
    """ "How long was she running?" and "What is the total distance?" sum events, though they say "be"."""
    alike = [
        fact for fact in model.facts if overlaps(model.lexicon, fact.kind, wanted.kind) and fact.value.form != "vague"
    ]
    return bool(alike) and not any(fact.is_state for fact in alike) and not wanted.cues & {"left", "start"}


def _only_telling(model: Model, wanted: Fact) -> Fact | None:
    """ "How many are there in all?" sums the events, when the story tells of nothing else and they are all alike."""
    if (
        wanted is not model.question
        or wanted.subject is not None
        or wanted.cues & {"left", "start", "now", "still", "end", "anchored"}
        or wanted.negated
    ):
        return None
    alike = [
        fact
        for fact in model.facts
        if overlaps(model.lexicon, fact.kind, wanted.kind) and "mention" not in fact.cues and "for_one" not in fact.cues
    ]
    if (
        not alike
        or len({(fact.verb, fact.mode, fact.negated) for fact in alike}) > 1
        or alike[0].is_state
        or alike[0].negated
        or "extra" in alike[0].cues
    ):
        return None
    return (
        alike[0] if alike[0].action in ("need", "want", "act", "", "put", "give") and not wanted.tag("place") else None
    )


def _for_each(model: Model, wanted: Fact) -> int | None:
    per = wanted.per
    assert per is not None
    if wanted is not model.question and not any("for_one" in s.cues and s.kind == per for s in model.scope):
        told = [
            r
            for r in of_kind(model, wanted, model.rates)
            if r.per is not None
            and r.per.unit == per.unit
            and rates.counts(model, r.per, per)
            and r not in model.under_way
        ]
        chosen = select(model, wanted, [(rate, rate) for rate in told])
        chosen = [rate for rate in chosen if verb_fits(model.lexicon, rate, wanted)] or chosen
        if len(chosen) == 1:
            return rate_values.rate_quantity(model, chosen[0])
        if not chosen and wanted.value.form != "asked":
            model.rates.append(rate := wanted.but(value=Value("vague", wanted.value.span)))
            return values.quantity(model, rate)
    doubts = len(model.doubts)
    if any("for_one" in fact.cues and overlaps(model.lexicon, fact.kind, wanted.kind) for fact in model.facts):
        for_one = wanted.but(per=None, cues=wanted.cues | {"scoped"})
        found = lookup(model, for_one)
        if found is not None and not model.is_open(found):
            return found
        del model.doubts[doubts:]
    share = sharing.each_share(model, wanted)
    return grouping.group_count(model, wanted) if share is None else share

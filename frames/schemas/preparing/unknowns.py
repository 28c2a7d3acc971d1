"""Gives a fact to what only the question or a comparison names, so that a total or a later count can bear on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Value
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import change, parts
from wordstep.frames.schemas.finding import occasions
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, covers, kind_fit, overlaps
from wordstep.frames.schemas.multiplying import rates

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def introduce_unknowns(model: Model) -> None:
    """Give a fact to what only a question or a comparison names, where a total or a later report bears on it."""
    question = model.question
    for fact in [*model.facts]:
        base = fact.base
        if (
            fact.value.form == "compare"
            and base is not None
            and base.per is None
            and base.shift is None
            and base not in model.story.facts
        ):
            _introduce(model, base, fact.step - 1)
    if question.formula or question.mode != "actual" or question.negated or question.tag("elsewhere"):
        return
    reports = [
        fact
        for fact in model.facts
        if not fact.sources
        and fact.value.form == "number"
        and ("total" in fact.cues or fact.is_state or (fact.subject and fact.subject.members))
    ]
    if question.per is not None:
        _introduce_rate(model, question, reports)
        return
    for wanted in (question, question.base):
        if wanted is None:
            continue
        covering = [
            fact
            for fact in reports
            if overlaps(model.lexicon, wanted.kind, fact.kind)
            or any(
                r.per and rates.counts(model, wanted.kind, r.per) and overlaps(model.lexicon, r.kind, fact.kind)
                for r in model.rates
            )
        ]
        totals = [fact for fact in covering if "total" in fact.cues or (fact.subject and fact.subject.members)]
        if wanted.subject is not None and wanted.subject.members and not wanted.is_state:
            totals = [fact for fact in totals if not fact.is_state]
        states = [fact for fact in covering if fact.is_state and overlaps(model.lexicon, wanted.kind, fact.kind)]
        changed = (
            not wanted.is_state
            and wanted.action not in ("act", "need", "want", "cost")
            and bool(states)
            and (
                len(states) > 1
                or any(
                    not f.is_state and f.step < states[-1].step and overlaps(model.lexicon, f.kind, wanted.kind)
                    for f in model.facts
                )
            )
        )
        alike = [
            f
            for f in model.facts
            if f.is_stated and not f.is_state and f.verb != wanted.verb and overlaps(model.lexicon, f.kind, wanted.kind)
        ]
        if wanted.verb in ("add", "gain") and any(f.action in GAINS for f in alike):
            continue  # What is added is what was got.
        if (
            changed
            and states[-1].kind.members
            and kind_fit(model.lexicon, states[-1].kind, wanted.kind) is not Fit.INSIDE
        ):
            continue  # The change may be in the other kinds too.
        if (changed or totals) and _is_grounded(model, wanted):
            _introduce(model, wanted, (states[-1] if changed else totals[-1]).step - 1, totals)


def _is_grounded(model: Model, wanted: Fact) -> bool:
    """No assumption gives a value to a holder, kind or time that only the question names."""
    words = model.story.words
    named = [wanted.kind.head, *wanted.kind.modifiers]
    for party in filter(
        None, (wanted.subject, *(tag.party for tag in wanted.tags if tag.role == "time" or "name" in tag.party.traits))
    ):
        if "anyone" not in party.traits and party.head not in ("male", "female", "i", "we", "you"):
            named += [member.head for member in party.members or (party,)]
    return all(
        not word
        or word in words
        or word.startswith("#")
        or word == "new"
        or any(model.lexicon.is_a(known, word) for known in words)
        for word in named
    )


def _introduce(model: Model, wanted: Fact, step: int, totals: list[Fact] | None = None) -> None:
    doubts, passed = len(model.doubts), dict(model.passed_over)
    pieces = parts.split(wanted)
    if wanted.is_state:
        states, changes = change.history(model, wanted)
        found = [
            f
            for f in (*states, *(event for event, _ in changes))
            if not (f.subject and f.subject.members and not pieces) and f.value.form != "asked"
        ]
        found = [
            f
            for f in found
            if f not in (totals or ())
            or (
                change.tells_all(model, f, wanted)
                and overlaps(model.lexicon, f.kind, wanted.kind)
                and not (wanted.kind.modifiers - f.kind.modifiers)
            )
        ]
    else:
        found = [
            fact
            for fact in occasions.events(model, wanted)
            if not (
                fact.subject
                and fact.subject.members
                and not pieces
                and wanted.subject
                and not covers(model.lexicon, wanted.subject, fact.subject)
            )
        ]
        found = [
            f
            for f in found
            if not parts.is_total(f) or not (len(wanted.tags) > len(f.tags) or wanted.kind.modifiers - f.kind.modifiers)
        ]
    del model.doubts[doubts:]
    model.passed_over = passed
    if found or (pieces and wanted.is_state) or (pieces and totals) or "start" in wanted.cues:
        return
    alike = [
        fact for fact in model.facts if overlaps(model.lexicon, fact.kind, wanted.kind) and "mention" not in fact.cues
    ]
    is_source = (
        wanted.action in GAINS
        and bool(alike)
        and alike[0].action in LOSSES
        and wanted.tense == "past"
        and not wanted.cues & {"extra", "later"}
    )
    fact = values.unknown(model, wanted.but(step=min(step, 1) if wanted.is_state or is_source else step))
    if any(rate.per is not None and rates.counts(model, fact.kind, rate.per) for rate in model.rates):
        rates.expand(model)


def _introduce_rate(model: Model, question: Fact, reports: list[Fact]) -> None:
    """ "She bought a drink for $4 and 6 buns, and spent $28. What did each bun cost?"."""
    lexicon = model.lexicon
    assert question.per is not None
    if any(
        rate.per and rates.counts(model, question.per, rate.per) and overlaps(lexicon, rate.kind, question.kind)
        for rate in model.rates
    ):
        return
    unpriced = [
        f
        for f in model.facts
        if "unpriced" in f.cues and f.operands and rates.counts(model, f.operands[0].kind, question.per)
    ]
    if unpriced and question.kind.dimension == "money":
        model.rates.append(
            question.but(
                value=Value("vague", question.value.span),
                verb="cost",
                action="cost",
                subject=None,
                tags=(),
                cues=frozenset({"each_subject"}),
                partners=[],
            )
        )
        rates.expand(model)

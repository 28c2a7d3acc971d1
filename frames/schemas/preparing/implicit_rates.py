"""Rates that the text tells with no "each" or "per": "a box holds 6 eggs", "3 pens cost $6"."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind, Party, Value
from wordstep.frames.schemas.adding import sums
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, overlaps
from wordstep.frames.schemas.multiplying import rates
from wordstep.frames.syntax import Number

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def find_implicit_rates(model: Model) -> None:
    """ "A box holds 6 eggs" and "3 pens cost $6" are rates when the story has other boxes or pens to apply them to."""
    question = model.question
    for single in list(model.scope):
        one = single.value.number is not None and single.value.number.value == 1
        if (
            one
            and single.action != "buy"
            and question.per is None
            and single.role not in ("after", "hence")
            and _is_counted_elsewhere(model, single.kind, single)
        ):
            question.per, question.operands = single.kind, question.operands
            question.tags = tuple(
                tag for tag in question.tags if tag.party.head != (single.kind.head or single.kind.unit)
            )
            if single.role == "subject":
                question.subject, question.cues = None, question.cues | {"each_subject"}
            model.scope.remove(single)
            model.spent_ones.append(single)
    subject = question.subject
    if (
        subject is not None
        and question.per is None
        and _is_generic(subject, question)
        and _is_counted_elsewhere(model, rates.kind_of(subject), question)
    ):
        question.per, question.subject, question.cues = rates.kind_of(subject), None, question.cues | {"each_subject"}
    for fact in list(model.facts):
        if (
            fact.value.form == "compare"
            and fact.base is not None
            and fact.base.per is None
            and (period := _period_of(model, fact.base))
        ):
            fact.base.per = period
        if (
            fact.value.form == "compare"
            and fact.base is not None
            and fact.base.per is not None
            and (fact.subject == fact.base.subject or "each_subject" not in fact.base.cues)
        ):
            _make_rate(model, fact, fact.base.per, False)  # "70 more coolers than ovens per hour"
    for fact in list(model.facts):
        if (
            fact in model.facts
            and fact.value.form == "compare"
            and fact.base is not None
            and fact.base.per is None
            and not fact.is_state
            and fact.action == "cost"
        ):
            _promote(model, fact)
            if fact.per is not None and fact.base.subject is not None:
                fact.base.per, fact.base.subject = rates.kind_of(fact.base.subject), None
        elif fact in model.facts and (fact.is_stated or fact.base) and "aside" not in fact.cues:
            _promote(model, fact)
    for rate in model.rates:  # "A goat eats 2 carrots a day", with a question about 5 goats
        doer = rate.subject
        if (
            doer is not None
            and rate.outer is None
            and rate.per is not None
            and rate.per.unit
            and "indefinite" in doer.traits
            and any(
                count.is_stated and count.role == "subject" and count.kind.head == doer.head for count in model.scope
            )
        ):
            rate.outer, rate.subject, rate.cues = rates.kind_of(doer), None, rate.cues | {"each_subject"}
    if question.per is not None:
        just_one = Value("number", question.span, Number(Fraction(1), question.span))
        model.scope.append(
            Fact(
                question.per,
                just_one,
                "be",
                "have",
                None,
                (),
                question.span,
                question.sentence,
                question.step,
                cues=frozenset({"single", "scope", "for_one"}),
            )
        )


def _is_generic(subject: Party, fact: Fact) -> bool:
    if subject.members or "name" in subject.traits:
        return False
    if (
        fact.action in ("pay", "have", "need")
        and fact.tense == "present"
        and {"bare", "plural"} <= subject.traits
        and fact.value.form == "number"
    ):
        return True  # "Adults pay $15", "Beetles have 6 legs"
    if fact.action == "cost" and "total" not in fact.cues and fact.value.form != "asked":
        return "plural" not in subject.traits or "bare" in subject.traits
    return "indefinite" in subject.traits


def _is_one_thing(model: Model, subject: Party, fact: Fact) -> bool:
    """ "A tape was 13 meters long ... the tape": a story about one tape, and no law of tapes."""
    others = [other for other in (*model.story.facts, model.question) if other is not fact]
    if any(
        other.subject is not None
        and other.subject.head == subject.head
        and other.subject.modifiers != subject.modifiers
        and other.verb == fact.verb
        for other in others
    ):
        others = [
            other for other in others if "definite" not in other.cues
        ]  # "a red barrel ... a blue barrel ... the three barrels"
    counted = any(
        other.kind.head == subject.head and other.kind.dimension == "count" and not other.cues & {"mention", "single"}
        for other in others
    )
    counted = counted or any(other.per is not None and other.per.head == subject.head for other in others)
    return fact.action != "cost" and not counted


def _is_counted_elsewhere(model: Model, kind: Kind, but: Fact) -> bool:
    question = model.question
    model.spend_work(len(model.facts) // 4)
    for other in (*model.facts, *model.scope, *model.rates, question):
        if other is but or other in but.partners:
            continue
        if (
            other.per is not None
            and other.per.head == kind.head
            and other.per.dimension == kind.dimension
            and (but.cues & {"scope"} or other.kind.head != but.kind.head)
        ):
            return True
        several = (
            other.value.form == "asked"
            or other.is_stated
            or "scope" in other.cues
            or (other.value.form == "vague" and "one" not in other.cues)
        )
        if (
            several or (but.action == "cost" and other.action in ("buy", "sell", "get") and "mention" not in other.cues)
        ) and rates.counts_loosely(model, other.kind, kind):
            return True
    return question is not but and question.per is not None and rates.counts_loosely(model, question.per, kind)


def _promote(model: Model, fact: Fact) -> None:
    subject = fact.subject
    general = (
        fact.action in ("have", "cost", "need") or fact.tense != "past" or fact.mode != "actual" or fact.verb == "take"
    )
    samples = [
        p
        for p in fact.partners
        if p in model.facts
        and "aside" in p.cues
        and p.value.form == "number"
        and p.per is None
        and "extra" not in p.cues
        and p.kind.head + p.kind.unit != fact.kind.head + fact.kind.unit
    ]
    if fact.kind.dimension == "money" and fact.role == "for":  # "2 pens for $3"
        samples += [
            p
            for p in fact.partners
            if p in model.facts
            and not p.role
            and p.value.form == "number"
            and any(
                rates.counts_loosely(model, s.kind, p.kind) or rates.counts_loosely(model, p.kind, s.kind)
                for s in model.scope
            )
        ]
    for sample in samples if not (subject is not None and subject.members) else ():
        one = sample.value.number is not None and sample.value.number.value == 1
        in_question = any(
            rates.counts_loosely(model, s.kind, sample.kind) or rates.counts_loosely(model, sample.kind, s.kind)
            for s in model.scope
            if s.is_stated
        ) or (
            any(overlaps(model.lexicon, s.kind, fact.kind) for s in model.scope)
            and rates.counts_loosely(
                model, (model.question.kind.dimension == "any" and sample.kind) or model.question.kind, sample.kind
            )
        )
        if one and sample.role == "subject" and fact.tense == "past" and fact.verb == "need":
            continue
        if (
            one
            and sample.role == "subject"
            and (
                sums.is_drawn(sample)
                or any(f.subject and "#2" in f.subject.modifiers and f.verb == fact.verb for f in model.facts)
            )
        ):
            continue  # "One of the boxes holds 8" says nothing of the others.
        if "definite" in fact.cues and "total" in model.question.cues:
            continue  # "the first 100 miles in 1 hour" is a part of the total.
        lawlike = general and (
            one or fact.action in ("cost", "need") or (sample.role == "subject" and fact.action == "have")
        )
        unexplained = not any(
            rate.per
            and rates.counts_loosely(model, sample.kind, rate.per)
            and rate.kind.dimension == fact.kind.dimension
            and rates.same_doer(model, rate, fact)
            and rate.kind == fact.kind
            and rate.subject == fact.subject
            for rate in model.rates
        )
        if (
            one
            and fact.is_state
            and sample.role == "place"
            and any(rate.per and rate.per.head == sample.kind.head for rate in model.rates)
            and model.question.per
            and model.question.per.head == fact.kind.head
        ):
            in_question = True  # "4 houses on a block", with so much for each block
        if (
            fact.is_state
            and sample.role == "place"
            and any(rate.per and rates.counts_loosely(model, fact.kind, rate.per) for rate in model.rates)
            and one
        ):
            lawlike = True
            in_question = in_question or any(
                f is not fact and f.is_state and f.kind.head == fact.kind.head for f in model.facts
            )
        if unexplained and (
            in_question
            or (
                lawlike
                and _is_counted_elsewhere(model, sample.kind, fact)
                and not (one and sample.role == "place" and fact.tense == "past" and not fact.is_state)
            )
        ):
            if (
                one
                and fact.is_state
                and any(
                    tag.party.head == sample.kind.head and "#2" in tag.party.modifiers
                    for f in model.facts
                    for tag in f.tags
                )
            ):
                continue
            beside = [
                other
                for other in model.facts
                if other.span == fact.span
                and other.role == fact.role
                and (other.is_stated or other is fact)
                and sample in other.partners
            ]
            for rate in beside if one else [fact]:  # "One hut takes 7 planks and 20 nails"
                _make_rate(model, rate, sample.kind, sample.role == "subject")
                rate.partners = [partner for partner in rate.partners if partner is not sample]
            model.facts.remove(sample)
            if one:
                model.spent_ones.append(sample)
            else:
                fact.per_count, fact.operands = sample.value.number, (sample,)
            fact.partners = [partner for partner in fact.partners if partner is not sample]
            return
    whom = fact.tag("for")
    if fact.action == "cost" and subject is not None and whom is not None and not samples and not whom.members:
        # "Tickets cost $7 for adults": a rate for adult tickets, or for adults.
        for per in (replace(rates.kind_of(subject), modifiers=frozenset({whom.head})), rates.kind_of(whom)):
            if any(
                kind_fit(model.lexicon, f.kind, per) is Fit.INSIDE
                for f in (*model.facts, *model.scope, model.question)
                if f is not fact
            ):
                fact.tags = tuple(tag for tag in fact.tags if tag.party is not whom)
                _make_rate(model, fact, per, True)
                return
    if (
        subject is not None
        and not samples
        and not any("size" in partner.cues for partner in fact.partners)
        and general
        and _is_generic(subject, fact)
        and not _is_one_thing(model, subject, fact)
        and _is_counted_elsewhere(model, rates.kind_of(subject), fact)
    ):
        _make_rate(model, fact, rates.kind_of(subject), True)
        for article in fact.partners:
            if article.role == "subject" and article in model.facts:
                model.facts.remove(article)


def _make_rate(model: Model, fact: Fact, per: Kind, of_subject: bool) -> None:
    model.facts.remove(fact)
    model.rates.append(fact)
    fact.per = per
    fact.tags = tuple(tag for tag in fact.tags if tag.party.head != (per.head or per.unit))
    if of_subject:
        fact.subject, fact.cues = None, fact.cues | {"each_subject"}


def _period_of(model: Model, base: Fact) -> Kind | None:
    """ "eats twice as many as the pony", where the pony's are told only by the week, is by the week too."""
    told = [
        fact
        for fact in (*model.facts, *model.rates)
        if fact.is_stated
        and fact.subject is not None
        and base.subject is not None
        and covers(model.lexicon, base.subject, fact.subject)
        and fact.verb == base.verb
    ]
    return (
        told[0].per
        if len(told) == 1
        and told[0].per is not None
        and told[0].per.dimension == "time"
        and told[0].tense == base.tense == "present"
        and not any(partner.is_stated for partner in told[0].partners)
        else None
    )

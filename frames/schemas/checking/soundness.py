"""Wordings that leave an answer in doubt although every equation could be written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas.adding import sums
from wordstep.frames.schemas.matching import GAINS, Fit, kind_fit, same_kind, verb_fits, views_of, words_of
from wordstep.lexicon.closed import MONEY_WORDS
from wordstep.lexicon.units import unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def check_wording(model: Model, used: list[Fact]) -> None:
    for word in model.story.loaded:
        if word.lemma not in model.understood and (
            word.lemma not in MONEY_WORDS or any(fact.kind.dimension == "money" for fact in (model.question, *used))
        ):
            message = f'"{word.text}" may bear on the answer, but I have no rule for it here. Reword it more directly.'
            raise refuse("unspent_word", message, word.span)
    _check_question_time(model, used)
    question = model.question
    if (
        not question.is_state
        and question.action in ("", "act", "report")
        and question.cues & {"now", "still"}
        and question.mode == "actual"
        and "ongoing" not in question.cues
    ) and any(fact.is_stated and fact not in used and fact.kind.head == question.kind.head for fact in model.facts):
        raise refuse(
            "underdetermined", f'I cannot tell what changes how many they "{question.verb}".', question.value.span
        )
    if question.kind.aspect == "age" and not any(
        fact.kind.aspect == "age" for fact in used if fact.is_stated or fact.base
    ):
        raise refuse("underdetermined", "The text gives no age.", question.value.span)
    parties = filter(None, (question.subject, *(tag.party for tag in question.tags)))
    others = next(
        (
            party
            for party in parties
            if party.head in ("other", "rest", "remainder")
            or ("remaining" in party.modifiers and not model.has_scope(party))
        ),
        None,
    )
    if (
        others is not None
        and not any(fact.value.form == "rest" for fact in used)
        and not any(-1 in relation.signs for relation in model.relations)
    ):
        raise refuse("underdetermined", f'The text does not say which are meant by "{others.text}".', question.span)
    both = [
        fact
        for fact in model.story.facts
        if (fact.value.form == "share" or "mention" in fact.cues)
        and "scope" in fact.cues
        and fact.role in ("", "object")
    ]
    if (len(both) > 1 or any(fact.kind.members for fact in both)) and "theme" in question.cues:
        raise refuse("underdetermined", "The text does not say how many are in both groups.", both[0].value.span)
    _check_untold_events(model, used)
    for fact in used:
        _check_is_one_amount(model, fact)
    for fact in model.scope:
        none = fact.value.number is not None and fact.value.number.value == 0 and "scene" not in model.understood
        period = fact.kind.dimension == "time" and "single" in fact.cues and "for_one" not in fact.cues
        if (
            (
                fact.value.form == "rest"
                or none
                or period
                or (fact.value.form == "vague" and fact.kind.unit and "mention" not in fact.cues)
            )
            and fact not in used
            and not any(fact in f.sources for f in model.made)
        ):
            raise refuse(
                "unspent_word", "I cannot tell how this bears on the answer. Reword the question.", fact.value.span
            )
    for state, other in model.clashes:
        if state in used and other in used:
            raise refuse(
                "ambiguous",
                "This amount may be part of the groups told elsewhere, or may come on top of them. Say which.",
                state.value.span,
            )


def _check_untold_events(model: Model, used: list[Fact]) -> None:
    """ "Then she walked back" and "he splits the cost" have no number, and still change the answer."""
    verbs = {fact.verb for fact in used if not fact.is_state and fact.action != "cost" and not fact.sources}
    if not any(relation.schema == "sharing" for relation in model.relations) and "scene" not in model.understood:
        verbs |= {"split", "share", "divide"}
    begun = False
    for passage in model.story.passages:
        told = any(
            fact.is_stated or fact.base or fact.value.form == "asked" or fact in used or "single" in fact.cues
            for fact in passage.facts
        )
        objectless = (
            not passage.facts
            and model.question.is_state
            and model.lexicon.verb_class(passage.verb) in ("make", "buy", "consume", "sell")
        )
        apart = any(
            fact in model.passed_over
            for fact in passage.facts
            if fact.kind.dimension == model.question.kind.dimension == "count"
        )
        only_alike = bool(passage.words & {"same", "equal"} & model.understood)
        if begun and passage.is_further and (passage.verb in verbs or objectless) and not (told or apart or only_alike):
            raise refuse(
                "underdetermined", "The text gives no amount for this, and it may change the answer.", passage.spans[0]
            )
        begun = begun or any(fact.is_stated for fact in passage.facts)


def _check_is_one_amount(model: Model, fact: Fact) -> None:
    """ "15 families own 2 dogs" and "on Monday and Friday he walks 7" may mean each, or in all."""
    number = fact.value.number
    if fact.per is not None and "extra" in fact.cues and (fact.kind.dimension == "money" or fact.is_state):
        raise refuse("ambiguous", 'This may be the whole rate, or come on top of another. Add "than".', fact.value.span)
    if fact.per is not None and "definite" in fact.cues and fact.kind.dimension == "count" and not fact.sources:
        raise refuse(
            "ambiguous", 'With "the", these may be the same ones every time. Drop it, or reword.', fact.value.span
        )
    if fact.per is not None and fact.per.unit and fact.per.unit == fact.kind.unit and fact.per.head == fact.kind.head:
        raise refuse(
            "ambiguous", "This rate has the same unit on both sides. Name what each measures.", fact.value.span
        )
    if (
        number is None
        or fact.per is not None
        or fact.sources
        or fact.role
        or "total" in fact.cues
        or fact.value.form != "number"
    ):
        return
    doers = [
        p.value.number.value
        for p in fact.partners
        if p.role == "subject" and p.value.number and "definite" not in p.cues
    ]
    spread = (
        bool(doers)
        and doers[0] > number.value
        and fact.kind.dimension == "count"
        and fact.action != "share"
        and fact.verb != "fill"
    )
    spread = spread or (
        fact.is_state
        and any(
            p.role == "subject" and model.story.text[p.value.span[0] :].lower().startswith("both ")
            for p in fact.partners
        )
    )
    days = fact.tag("time")
    spread = spread or (days is not None and bool(days.members) and "day" in days.traits and fact.tense == "present")
    receivers = fact.tag("to")
    spread = spread or (
        number.value == 1 and receivers is not None and bool(receivers.members) and fact.action == "give"
    )
    if spread or (fact.action == "cost" and "extra" in fact.cues):
        raise refuse(
            "ambiguous", 'This amount may be for each, or for all of them. Add "each" or "in all".', fact.value.span
        )


def check_repetition(model: Model, asked: int) -> None:
    """The answer is a number of the text, so the question must be about just what that number counts."""
    question = model.question
    told = next((fact for fact in (*model.story.facts, *model.facts) if model.made.get(fact) == asked), None)
    if (
        told is None
        or not _is_asked_as_told(model, told)
        or not all(_leaves_alone(model, fact, told) for fact in model.story.facts if fact is not told)
    ):
        raise refuse(
            "underdetermined", "The text does not give the amount that the question asks for.", question.value.span
        )


def _is_asked_as_told(model: Model, told: Fact) -> bool:
    lexicon, question = model.lexicon, model.question
    same_doing = any(
        view.verb == question.verb
        or (view.is_state and question.is_state)
        or (
            bool(view.action)
            and verb_fits(lexicon, view, question)
            and view.action == question.action
            and (view is not told or view.action == "pay")
        )
        for view in views_of(told)
    )
    heads = {party.head for party in (told.subject, *(tag.party for tag in told.tags)) if party is not None}
    heads |= {told.kind.head, *(partner.kind.head for partner in told.partners)}
    untold = [
        tag
        for tag in question.tags
        if (tag.party.head not in heads or tag.role in ("after", "before"))
        and tag.role != "manner"
        and "pronoun" not in tag.party.traits
    ]
    first = (
        told.is_state and told not in model.observations and not told.cues & {"now", "left", "later", "end", "still"}
    )
    times = question.cues & {"start", "left", "extra", "end", "still", "anchored", "later"} - told.cues - (
        {"start"} if first else set()
    )
    several = (
        question.subject is not None
        and "plural" in question.subject.traits
        and told.subject is not None
        and "plural" not in told.subject.traits
    )
    if "partitive" in question.cues and not question.subject and not question.tags and len(model.story.facts) > 1:
        return False
    if "aside" in told.cues or (
        told.tag("place") and not question.tag("place") and question.subject is not None and told.subject is None
    ):
        return False
    same_doing = same_doing and (not question.kind.aspect or told.kind.aspect in ("", question.kind.aspect))
    return (
        same_doing
        and same_kind(lexicon, told.kind, question.kind)
        and told.mode == question.mode
        and not (untold or times or several or told.cues & {"extra", "single"} or told.role == "whole")
    )


def _leaves_alone(model: Model, fact: Fact, told: Fact) -> bool:
    """Is another fact plainly about something other than the one that is the answer?"""
    question = model.question
    if not fact.is_stated and (
        fact.step < told.step or fact.cues & {"single", "aside"} or fact.kind.head != told.kind.head
    ):
        return True
    if (
        fact in told.partners
        and fact.action == "buy"
        and "total" in told.cues | fact.cues
        and told.kind.dimension == "money"
    ):
        return True
    if fact.kind.dimension != told.kind.dimension or kind_fit(model.lexicon, fact.kind, told.kind) is Fit.OUTSIDE:
        drawn = sums.is_drawn(fact) or sums.is_drawn(told) or fact.per is not None or fact.kind.head in words_of(told)
        drawn = drawn or (fact.verb != told.verb and fact.subject == told.subject and fact.mode != "actual")
        return (
            not drawn
            and not (fact.kind.aspect and told.kind.aspect != question.kind.aspect)
            and "partitive" not in question.cues
        )
    if fact.mode == "wish" or (fact.negated and not sums.is_drawn(fact)):
        return told.is_state and told.verb == question.verb and told.step < fact.step
    if "extra" in fact.cues and not fact.is_state and "start" not in question.cues and not _is_anothers(fact, told):
        return False
    if not question.is_state:
        days = [one.tag("time") for one in (fact, told, question)]
        other_day = (
            all(day is not None and "day" in day.traits for day in days)
            and days[0] != days[1]
            and days[1] == days[2]
            and len(told.tags) == 1
        )
        return (
            fact.is_state
            or other_day
            or (bool(fact.action) and fact.action != told.action and (bool(told.action) or sums.is_drawn(fact)))
            or _is_anothers(fact, told)
        )
    if "start" in question.cues:
        return told.step < fact.step
    if told in model.observations and fact.step < told.step:
        return "now" in question.cues and bool(told.cues & {"now", "later"})
    return _is_anothers(fact, told) or (
        fact.action == "act" and fact.subject == told.subject and "extra" not in fact.cues
    )


def _is_anothers(fact: Fact, told: Fact) -> bool:
    """It is the own affair of someone else who is named."""
    if (
        fact.subject is None
        or told.subject is None
        or fact.subject.head == told.subject.head
        or fact.tag("of")
        or sums.is_drawn(fact)
    ):
        return False
    named = "name" in fact.subject.traits | told.subject.traits or fact.verb == told.verb
    touches = any(tag.party.head == told.subject.head for tag in fact.tags) or (
        "extra" in fact.cues and not fact.is_state
    )
    return (
        named
        and not touches
        and (
            fact.is_state
            or fact.action in GAINS
            or fact.verb == told.verb
            or bool(fact.tag("to"))
            or fact.action in ("consume", "sell", "pay")
        )
    )


def _check_question_time(model: Model, used: list[Fact]) -> None:
    """ "for the week" and "after a year" matter when the answer rests on something that happens every day."""
    question = model.question
    periods = {
        fact.per.unit for fact in (*model.rates, question) if fact.per is not None and fact.per.dimension == "time"
    }
    periods |= {"day"} if model.story.words & {"daily"} else set()
    counted = {
        fact.kind.unit
        for fact in (*used, *model.scope)
        if fact.is_stated or "for_one" in fact.cues or fact in model.made or any(fact in f.sources for f in used)
    }
    for tag in question.tags:
        unit = unit_of(tag.party.head) if "unit" in tag.party.traits else None
        habitual = any("habit" in fact.cues for fact in model.story.facts)
        if any(tag.party == fact.tag("time") for fact in used if fact.is_stated):
            continue
        if (
            unit is not None
            and unit.dimension == "time"
            and (periods or habitual)
            and unit.name not in counted | {question.per and question.per.unit}
        ):
            raise refuse(
                "unspent_word",
                f'I cannot tell how "{tag.text}" bears on the answer. Give the time as a number.',
                question.span,
            )

"""A short story with one comparison: of its two sides, the words show which is told and which is asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.matching import GAINS, LOSSES

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import comparison
from wordstep.frames.schemas.short import amounts


def other_side(model: Model, question: Fact, compared: Fact, told: list[Fact]) -> int | None:
    base = compared.base
    assert base is not None
    facts = [
        fact for fact in told if any(amounts.same_things(model, fact.kind, side.kind) for side in (compared, base))
    ]
    if (
        not facts
        or question.base
        or question.per
        or question.negated
        or question.value.sign
        or question.cues & {"left", "extra", "still"}
        or compared.per
        or compared.negated
        or question.mode != compared.mode
    ):
        return None
    if (
        compared.kind.members
        or any(
            fact.per or fact.negated or fact.verb == "total" or fact.cues & {"total", "extra", "left"} for fact in facts
        )
        or not any(amounts.same_things(model, question.kind, side.kind) for side in (compared, base))
    ):
        return None
    sides = [(fact, _is_the_actor(fact, compared, base)) for fact in facts]
    known = [
        (fact, is_actor)
        for fact, is_actor in sides
        if is_actor is not None and (fact.is_state == compared.is_state or len(facts) == 1)
    ]
    if len(known) != 1 or any(fact.action in LOSSES | GAINS and compared.is_state and len(facts) > 1 for fact in facts):
        return None
    given, is_actor = known[0]
    if {given.action in LOSSES, compared.action in LOSSES} == {True, False} and {given.action, compared.action} & GAINS:
        return None  # What was baked is not what was sold.
    asked = _is_the_actor(question, compared, base)
    both = (
        asked is None
        and "total" in question.cues
        and len(facts) == 1
        and (
            question.subject is None
            or "plural" in question.subject.traits
            or question.subject == compared.subject == base.subject
        )
    )
    strangers = question.subject is not None and any(
        member.head not in amounts.marks_of(compared) | amounts.marks_of(base) for member in question.subject.members
    )
    if strangers or ("total" in question.cues and not both) or compared.value.assumption == "times_more":
        return None
    if not both and (asked is None or asked == is_actor):
        return None
    for fact in facts:
        if fact is not given:
            model.pass_over(
                fact,
                "other_holder",
                fact.subject.text if fact.subject else fact.kind.plural,
                "the two that are compared",
            )
    value = values.quantity(model, given)
    standard = model.made[base] = model.like(base, value) if is_actor else value
    actor = comparison.compared(model, compared)
    if is_actor:
        model.add_up(compared, [(1, actor)], "identity", into=value)
    if both:
        return model.add_up(question, [(1, actor), (1, standard)], "parts", "listed_parts", tail="in all")
    return standard if is_actor else actor


def _is_the_actor(fact: Fact, compared: Fact, base: Fact) -> bool | None:
    """True when the fact has the words of the compared side, False when those of the standard, None when neither."""
    if fact is base:
        return False
    marks, ones, others = map(amounts.marks_of, (fact, compared, base))
    own, theirs = ones - others, others - ones
    shared = [party.head for party in (compared.subject, base.subject) if party is not None]
    if (
        fact.subject is not None
        and "anyone" not in fact.subject.traits
        and shared
        and fact.subject.head not in ones | others
    ):
        return None
    if bool(marks & own) != bool(marks & theirs) and (marks >= own or marks >= theirs):
        return bool(marks & own)
    # One side has no words of its own: "now", against "last year".
    return True if not own and theirs and not marks & theirs and not fact.tag("time") else None

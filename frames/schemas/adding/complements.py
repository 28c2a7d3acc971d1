"""A part that no fact gives is the whole less the other part: not iced, girls after boys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import Label
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import pools
from wordstep.frames.schemas.labels import measure_of
from wordstep.frames.schemas.matching import LOSSES, Fit, covers, kind_fit, overlaps, verb_fits

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def equate_halves(model: Model) -> None:
    """Boys and girls, or ripe and unripe, make up the whole that they are part of."""
    lexicon = model.lexicon
    unknown = [
        fact
        for fact in model.facts
        if fact.is_state and not fact.sources and (fact.value.form == "compare" or "introduced" in fact.cues)
    ]
    if len(unknown) != 2 or not _is_other_part(model, unknown[0], unknown[1]):
        return
    for whole in model.facts:
        inside = all(kind_fit(lexicon, part.kind, whole.kind) in (Fit.INSIDE, Fit.MAYBE) for part in unknown)
        if whole.is_state and whole.value.form == "number" and inside and whole not in model.observations:
            for part in unknown:
                part.whole = whole.kind
            model.add_up(
                whole,
                [(1, values.quantity(model, part)) for part in unknown],
                "parts",
                into=values.quantity(model, whole),
            )
            return


def complement(model: Model, wanted: Fact, but_for: Fact | None = None) -> int | None:
    """The part that is asked for is the whole less the other part: not iced, girls after boys, those who came."""
    lexicon = model.lexicon
    others = [
        fact
        for fact in model.facts
        if (fact.is_stated or fact.base) and fact is not but_for and _is_other_part(model, fact, wanted)
    ]
    if not others or any(fact.value.form == "compare" and fact in model.under_way for fact in others):
        return None
    first = others[0]
    if (
        any("single" in partner.cues and partner.role in ("aim", "for") for partner in first.partners)
        and first.tense == "present"
    ):
        return None  # "It takes 3 to make a triangle" is a rate.
    if (
        first.negated != wanted.negated
        and len(others) > 1
        and any(fact.whole or ("theme" in fact.cues and fact.action not in ("arrive", "leave")) for fact in others)
    ):
        return None  # Two parts may overlap.
    kind = first.whole or (first.kind if first.negated != wanted.negated or wanted.tag("elsewhere") else None)
    if kind is None and not (not first.is_state and first.kind.head == wanted.kind.head):
        wholes = [
            f.kind
            for f in model.facts
            if f.is_stated
            and f not in others
            and all(kind_fit(lexicon, k, f.kind) in (Fit.INSIDE, Fit.MAYBE) for k in (first.kind, wanted.kind))
        ]
        if len(wholes) != 1 or any(fact.base is not None and fact.kind.head == wholes[0].head for fact in model.facts):
            return None
        kind = wholes[0]
    if first.whole is None and not first.is_state and first.kind.head == wanted.kind.head:
        kind = first.kind
    between = [
        f
        for f in model.facts
        if f.is_stated
        and not f.is_state
        and f not in others
        and f.step > first.step
        and overlaps(lexicon, f.kind, kind or first.kind)
    ]
    if wanted.negated and any(fact.action in LOSSES for fact in between):
        return None  # What went later may still be among those asked about.
    base = wanted.but(
        kind=kind, step=model.question.step, negated=False, subject=None, tags=(), cues=frozenset(), whole=None
    )
    whole = pools.pool(
        model, base, wanted.but(subject=None), leaving_out=[*others, *filter(None, [but_for])], optional=True
    )
    if whole is None:
        return None
    described = (
        wanted.but(kind=kind, negated=False, tags=(), cues=frozenset({"left"}))
        if wanted.negated and wanted.is_state and kind is not None
        else wanted
    )
    return model.add_up(described, [(1, whole), *((-1, values.quantity(model, fact)) for fact in others)], "parts")


def _is_other_part(model: Model, fact: Fact, wanted: Fact) -> bool:
    lexicon = model.lexicon
    if wanted.tag("elsewhere"):
        return fact.tag("place") is not None and "total" not in fact.cues and overlaps(lexicon, fact.kind, wanted.kind)
    if fact.whole is None and not wanted.negated and fact.kind.head == wanted.kind.head and not fact.is_state:
        states = {lexicon.inflect(fact.verb, form) for form in ("ing", "participle")}
        asked = wanted.kind.modifiers - fact.kind.modifiers
        if fact.negated and any(word in states or lexicon.same_quality(word, states) for word in asked):
            return True  # "6 do not work ... the working ones"
        if (
            not fact.negated
            and fact.step > 2
            and any(lexicon.complements(word, state) or word == f"un{state}" for word in asked for state in states)
        ):
            return True
    if fact.negated != wanted.negated:
        if fact.negated and fact.whole is not None and (asked := wanted.kind.modifiers - fact.whole.modifiers):
            return any(lexicon.same_quality(word, fact.kind.modifiers) or word in fact.kind.modifiers for word in asked)
        if fact.whole is not None or wanted.whole is not None:
            return kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE or (
                fact.whole is not None and fact.verb != "be"
            )
        same_doing = verb_fits(lexicon, fact.but(negated=wanted.negated), wanted) or (
            fact.action == wanted.action == "arrive"
        )
        objects = [(a.party, b.party) for a in fact.tags for b in wanted.tags if a.role == b.role == "object"]
        same_doing = same_doing or (
            fact.action == wanted.action in ("consume", "leave") and wanted.verb not in model.story.words
        )
        return (
            same_doing
            and kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE
            and all(covers(lexicon, b, a) for a, b in objects)
        )
    if fact.negated:
        return False
    mine, theirs = fact.kind, wanted.kind
    if any(other.value.form == "rest" and overlaps(lexicon, other.kind, theirs) for other in model.facts):
        return False
    if mine.head != theirs.head:
        return lexicon.complements(mine.head, theirs.head)
    odd, other = mine.modifiers - theirs.modifiers, theirs.modifiers - mine.modifiers
    if len(odd) == len(other) == 1:
        one, two = next(iter(odd)), next(iter(other))
        return lexicon.complements(one, two) or any(
            one == f"{no}{two}" or two == f"{no}{one}" for no in ("un", "non-", "non")
        )
    return False


def empty_seats(model: Model, question: Fact) -> int | None:
    """A seat takes one person, so the empty ones are the seats less the people."""
    if question.kind.head not in ("seat", "chair") or "unused" not in question.cues or question.base or question.per:
        return None
    told = [fact for fact in model.facts if fact.value.form in ("number", "product") and "single" not in fact.cues]
    seats = [fact for fact in told if fact.kind.head == question.kind.head]
    people = [fact for fact in told if "person" in model.lexicon.noun_classes(fact.kind.head) and fact.whole is None]
    if (
        len(seats) != 1
        or len(people) != 1
        or people[0].negated
        or people[0].action in LOSSES
        or people[0].verb in ("stand", "wait")
        or seats[0].action in LOSSES
    ):
        return None
    taken = model.like(seats[0].but(verb="take", action="take", subject=None, tags=(), cues=frozenset()))
    each = model.constant(
        "number/1",
        Label("each person", "takes", seats[0].kind.singular, seats[0].kind.plural),
        measure_of(seats[0].kind, people[0].kind),
    )
    model.relate("product", "rate", taken, (each, values.quantity(model, people[0])), people[0].span)
    return model.add_up(question, [(1, values.quantity(model, seats[0])), (-1, taken)], "parts")

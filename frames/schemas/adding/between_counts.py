"""What was used or gained between two counts of a stock, for a rate or a sharing to divide."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import change
from wordstep.frames.schemas.matching import GAINS, LOSSES, overlaps

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def change_by(model: Model, kind: Kind, doing: Fact) -> int | None:
    """ "had 75, gave 3 to each pupil, and has 15 left": `doing` accounts for the 60 between."""
    question = model.question
    told = [
        fact for fact in model.facts if fact.is_stated and not fact.sources and overlaps(model.lexicon, fact.kind, kind)
    ]
    if (
        len(told) < 2
        or question.mode != "actual"
        or question.tense == "future"
        or any(fact.value.form != "number" for fact in told)
    ):
        return None
    first, *others, last = told
    if (
        last not in model.observations
        or not last.cues & change.LATER
        or not (first.is_state or first.action in GAINS)
        or any(fact.is_state or fact.action not in LOSSES for fact in others)
    ):
        return None
    vague = [
        fact
        for fact in model.facts
        if fact.value.form == "vague"
        and not fact.sources
        and not fact.cues & {"untold", "mention", "unpriced"}
        and overlaps(model.lexicon, fact.kind, kind)
    ]
    gains = doing.action in ("get", "rise", "buy") or doing.verb == "add"
    if (
        vague
        or (doing.is_state and "left" not in last.cues)
        or (
            doing.step > last.step
            and doing.sentence > last.sentence
            and doing.tense != "past"
            and question.tense != "past"
        )
    ):
        return None
    sign = -1 if gains and "left" not in last.cues else 1
    terms = [(sign, first), *((-sign, fact) for fact in (*others, last))]
    described = first.but(
        verb="gain" if sign < 0 else "use",
        action="get" if sign < 0 else "consume",
        tags=(),
        cues=frozenset(),
        tense="past",
    )
    return model.add_up(
        described,
        [(sign, values.quantity(model, fact)) for sign, fact in sorted(terms, key=lambda term: -term[0])],
        "change",
        "no_untold_changes",
    )

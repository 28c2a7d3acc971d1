"""Rates that everybody knows, and that no text needs to tell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Kind, Value
from wordstep.frames.schemas.labels import unit_label
from wordstep.frames.schemas.matching import overlaps
from wordstep.lexicon.units import constant, unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def add_known_rates(model: Model) -> None:
    """What everybody knows: the value of a coin, the size of a pair or a dozen, the legs of a dog."""
    question = model.question
    seen = {(rate.per.head, rate.kind.dimension) for rate in model.rates if rate.per}
    for fact in (*model.facts, *model.scope, *model.rates, question):
        head, unit = fact.kind.head, unit_of(fact.kind.head)
        if fact.kind.dimension != "count":
            continue
        if (
            unit is not None
            and unit.coin
            and any(f.kind.dimension == "money" for f in (question, *model.facts, *model.rates))
        ):
            name, kind = f"{head}/cent", unit_label(Kind(), "cent")
        elif head in ("pair", "dozen") and (
            content := fact.kind.content or (question.kind if head == "dozen" and fact is not question else None)
        ):
            name, kind = head, content
        elif (
            fact is not question
            and question.kind.dimension == "count"
            and constant(f"{head}/{question.kind.head}")
            and not unit
        ):
            name, kind = f"{head}/{question.kind.head}", question.kind
        else:
            continue
        if (head, kind.dimension) not in seen or (
            head in ("pair", "dozen")
            and not any(r.formula == name and r.kind == kind for r in model.rates)
            and not any(r.per and r.per.head == head and overlaps(model.lexicon, r.kind, kind) for r in model.rates)
        ):
            seen.add((head, kind.dimension))
            per = Kind(
                head,
                content=fact.kind.content if head in ("pair", "dozen") else None,
                singular=head,
                plural=fact.kind.plural,
            )
            one = Value("number", fact.span)
            model.rates.append(
                Fact(
                    kind,
                    one,
                    "have" if kind.dimension == "count" else "be",
                    "have",
                    None,
                    (),
                    fact.span,
                    fact.sentence,
                    per=per,
                    cues=frozenset({"each_subject"}),
                    formula=name,
                )
            )

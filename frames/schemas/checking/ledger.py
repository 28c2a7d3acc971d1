"""The ledger: how each token of the text was spent."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.graph import Spend

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def spends_of(model: Model) -> tuple[Spend, ...]:
    spends = [*model.story.cues, *(Spend(given.spans[0], "number") for given in model.givens if given.source == "text")]
    spends += [Spend(one.value.number.span, "cue", "one") for one in model.spent_ones if one.value.number]
    begun = False
    for passage in model.story.passages:
        # Once the numbers have begun, a clause with "each" or "more" in it is no mere scenery.
        begun = begun or any(fact.is_stated or fact.formula for fact in passage.facts)
        described = (begun and "scene" not in model.understood) or any(
            fact.is_stated or fact.base or fact.value.form == "asked" or fact in model.made for fact in passage.facts
        )
        use, name = ("description", "") if described else ("scene", "changes_no_tracked_kind")
        spends += [Spend(span, use, name) for span in passage.spans]  # type: ignore[arg-type]
    return tuple(spends)

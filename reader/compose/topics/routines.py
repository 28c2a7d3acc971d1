"""A routine: "she does this 5 days a week" says how often the sentence before it holds."""

from __future__ import annotations

from wordstep.frames.statements import STATES
from wordstep.reader.compose.describing import thing_kind
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import has_number, is_each, is_time, norm
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell


def routine(draft: Draft, predication: Predication) -> bool:
    things = [each for each in predication.objects if norm(each.head or each.determiner) in ("this", "that", "it")]
    if predication.lemma not in ("do", "repeat") or not things or predication.question:
        return False
    done = _last_sentence(draft)
    parts = [part for part in predication.parts if part.phrase is not things[0]]
    periods = [part.phrase for part in parts if part.phrase and is_time(part.phrase) and is_each(part.phrase)]
    counts = tell(draft, predication.but(parts=parts)) if any(has_number(part.phrase) for part in parts) else []
    under = (
        thing_kind(draft, periods[0]) if periods and not counts else draft.amounts[counts[0]].kind if counts else None
    )
    for index in done if under else ():
        amount = draft.amounts[index]
        if under is not None and all(each.dimension != "time" for each in amount.per):
            draft.revise(index, per=(*amount.per, under), typical=None)
    return under is not None


def _last_sentence(draft: Draft) -> list[int]:
    """The deeds that were last told, one after another, by one doer."""
    told = [(index, each) for index, each in draft.recent() if each.status == "told" and "weak" not in each.cues]
    run: list[int] = []
    for index, each in told:
        if each.effect in STATES or each.marked("agent") != told[0][1].marked("agent"):
            break
        if not each.per or each.kind.dimension == "time":
            run.append(index)
    return run

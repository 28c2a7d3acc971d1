"""A routine: "she does this 5 days a week" says how often the sentence before it holds."""

from __future__ import annotations

from wordstep.frames.statements import STATES, Kind
from wordstep.reader.compose.denominators import thing_kind
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import has_number, is_each, is_time, norm
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell


def routine(draft: Draft, predication: Predication) -> bool:
    if predication.lemma not in ("do", "repeat") or predication.question:
        return False
    things = [each for each in predication.objects if norm(each.head or each.determiner) in ("this", "that", "it")]
    if not things:
        return False
    done = _last_sentence(draft)
    under = _how_often(
        draft, predication.but(parts=[part for part in predication.parts if part.phrase is not things[0]])
    )
    if under is None:
        return False
    for index in done:
        if all(each.dimension != "time" for each in draft.amounts[index].per):
            draft.revise(index, per=(*draft.amounts[index].per, under), typical=None)
    return True


def _how_often(draft: Draft, predication: Predication) -> Kind | None:
    """The days or times that are counted, or else the period after "every"."""
    phrases = [part.phrase for part in predication.parts if part.phrase]
    if any(map(has_number, phrases)) and (counts := tell(draft, predication)):
        return draft.amounts[counts[0]].kind
    return next((thing_kind(draft, each) for each in phrases if is_time(each) and is_each(each)), None)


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

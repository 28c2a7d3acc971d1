"""What a denial says of a number in it. Only a count of things can be told by saying what is not so of them."""

from __future__ import annotations

from wordstep.frames.refusal import refuse
from wordstep.frames.syntax import Phrase
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import has, has_number, noun
from wordstep.reader.compose.predications import Predication


def check_denial(draft: Draft, predication: Predication) -> None:
    """ "Bo did not wash 3 of the cups" counts cups, but "Bo did not pay $40" and "not among 6 friends" give nothing."""
    host = predication.host or predication
    if not (predication.denied or host.denied) or host.question:
        return
    for part in predication.parts:
        is_counted = part.kind == "object" and predication.mode == "actual" and _is_of_a_count(draft, part.phrase)
        is_own = predication is host or predication.denied
        if has_number(part.phrase) and not (is_counted and is_own):
            raise refuse("unsupported", "I cannot tell what is so from what this denies.", host.span)


def _is_of_a_count(draft: Draft, phrase: Phrase | None) -> bool:
    """Whether it picks out some of the things that the story has counted."""
    counted = {each.kind.noun for _, each in draft.recent()} | {""}
    return not has(phrase, "unit") and draft.lexicon.canonical_noun(noun(phrase)) in counted

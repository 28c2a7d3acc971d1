"""What a denial says of a number in it. Only a count of things can be told by saying what is not so of them."""

from __future__ import annotations

from wordstep.frames.refusal import refuse
from wordstep.reader.compose.phrases import has, has_number
from wordstep.reader.compose.predications import Predication


def check_denial(predication: Predication) -> None:
    """ "Bo did not wash 3 of the cups" counts cups, but "Bo did not pay $40" and "not among 6 friends" give nothing."""
    host = predication.host or predication
    if not (predication.denied or host.denied) or host.question:
        return
    for part in predication.parts:
        is_counted = part.kind == "object" and not has(part.phrase, "unit") and predication.mode == "actual"
        is_own = predication is host or predication.denied
        if has_number(part.phrase) and not (is_counted and is_own):
            raise refuse("unsupported", "I cannot tell what is so from what this denies.", host.span)

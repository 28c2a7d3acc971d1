"""An amount that is worked out in the subject: "3 less than twice the number of figs is 11"."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import kind_of
from wordstep.reader.compose.phrases import as_object, has, is_asked, is_what, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell


def expression(draft: Draft, predication: Predication) -> bool:
    if predication.lemma not in ("be", "equal") or predication.subject is None or len(predication.objects) != 1:
        return False
    worked, value = predication.subject, predication.objects[0]
    if is_what(worked):
        worked, value = value, worked
    if not _is_worked(worked) or _is_worked(value) or not (is_what(value) or number(value)):
        return False
    plain = predication.but(subject=None, parts=[as_object(worked), *predication.adjuncts], rule="nested")
    index = tell(draft, plain.but(question=False))[0]
    if is_asked(value):
        draft.ask(index, predication.span)
        return True
    if has(value, "unit"):
        draft.revise(index, kind=kind_of(draft, value))
    give(draft, index, value)
    return True


def _is_worked(phrase: Phrase) -> bool:
    said = phrase.amount
    if said is None or said.asked:
        return False
    has_standard = any(part.kind == "than" for part in phrase.parts)
    return said.factor is not None or (said.degree is not None and has_standard)

"""An "each" between a subject and its verb holds of all its deeds, but for one that is done together."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase, Word
from wordstep.solver.verifier.second_reading.mentions import kind_of
from wordstep.solver.verifier.second_reading.scenes import Scene, head_of, is_counted, is_each_word
from wordstep.solver.verifier.second_reading.words import listed


def carry_each(scene: Scene, before: Scene) -> None:
    """The second deed of "Al and Bo each picked 4 and ate 1" gets the "each" of the first."""
    subject = before.subject
    if subject is None or scene.subject is not subject:
        return
    amounts = scene.phrases("object", "extent", "for", "time")
    if _is_done_together(scene):
        scene.flags.add("together")
    elif not any(map(is_each_word, scene.adverbs)) and any(map(_is_a_plain_amount, amounts)):
        scene.adverbs += [word for word in before.adverbs if is_each_word(word) and _follows(word, subject, before)]


def _follows(word: Word, subject: Phrase, scene: Scene) -> bool:
    """Whether no phrase stands between them, as one does in "picked 4 apples each"."""
    return not any(subject.span[1] <= slot.phrase.span[0] < word.span[0] for slot in scene.slots)


def _is_done_together(scene: Scene) -> bool:
    """ "Ate 3 altogether", "ate a total of 3", "shared 3", "ate 3 between them"."""
    totals = (head_of(each) == "total" or (each.amount and each.amount.total) for each in scene.phrases("object"))
    is_among_them = any(head_of(each) in ("they", "them", "themselves") for each in scene.phrases("between", "among"))
    return "total" in scene.flags or any(totals) or is_among_them or scene.verb in listed("sharing")


def _is_a_plain_amount(phrase: Phrase) -> bool:
    """Half of what each has is half of what all have, so a share is not spread."""
    told = phrase.amount.number if phrase.amount else None
    is_a_share = told and (told.percent or (told.value < 1 and not kind_of(phrase).dimension))
    return is_counted(phrase) and not is_a_share

"""A letter that stands for an amount: "Bo has x figs. ... What is x?"."""

from __future__ import annotations

from wordstep.frames.syntax import Phrase
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import is_what, noun, sense
from wordstep.reader.compose.predications import Predication


def letter(draft: Draft, predication: Predication) -> bool:
    """Asks for the amount that has the letter. Amounts with one letter are equal."""
    if not (predication.question or predication.link == "command"):
        return False
    names = [name for phrase in predication.phrases if (name := _letter(phrase))]
    is_asked = predication.question and all(is_what(each) or _letter(each) for each in predication.phrases)
    if len(names) != 1 or not (is_asked or predication.link == "command"):
        return False
    first, *others = [index for index, amount in enumerate(draft.amounts) if amount.letter == names[0]] or [-1]
    if first < 0:
        return False
    for other in others:
        draft.equate("same", "identity", "letter", other, (first,), draft.amounts[other].span)
    draft.ask(first, predication.span)
    return True


def _letter(phrase: Phrase) -> str:
    if phrase.of is not None and noun(phrase) == "value":
        return _letter(phrase.of)
    if len(noun(phrase)) == 1 and phrase.determiner is None and phrase.amount is None:
        return noun(phrase)
    word = phrase.amount.quantifier if phrase.amount and phrase.head is None else None
    return word.norm if word and sense(word) == "letter" else ""

"""The last step, which states the answer."""

from __future__ import annotations

from wordstep.frames.graph import Compared, Ratio, TimeOfDay, Which
from wordstep.realizer.operations import Told
from wordstep.realizer.replies import reply
from wordstep.realizer.source import Source
from wordstep.realizer.wording import Wording, listed

_STANDS = {"<": "less than", "=": "equal to", ">": "more than"}


def tell_answer(words: Wording, source: Source, answer: str) -> Told:
    wanted = words.graph.wanted
    figures = [words.figure(quantity) for quantity in wanted]
    numbers = [words.number(quantity) for quantity in wanted]
    match words.graph.form:
        case TimeOfDay():
            if numbers[0] == answer:
                return reply(words, source) or f"the answer is {answer}", None
            return f"{numbers[0]} minutes after midnight, the time is {answer}", None
        case Ratio():
            given = ":".join(numbers)
            return f"in lowest terms, the ratio is {answer}", None if given == answer else f"{given} = {answer}"
        case Which(_, _, extreme):
            winner = (max if extreme == "largest" else min)(wanted, key=words.value)
            degree = extreme if len(wanted) > 2 else extreme.replace("est", "er")
            return f"the {degree} of {listed(figures)} is {words.figure(winner)}, so the answer is {answer}", None
        case Compared((left, right), _):
            gap = words.value(left) - words.value(right)
            sign = "<" if gap < 0 else ">" if gap else "="
            reason = f"{figures[0]} is {_STANDS[sign]} {figures[1]}"
            return f"{reason}, so the answer is {answer}", f"{numbers[0]} {sign} {numbers[1]}"
        case None if source.sentences:
            return reply(words, source) or _without_the_question(words), None
    return listed([words.statement(quantity) for quantity in wanted]), None


def _without_the_question(words: Wording) -> str:
    asked = words.graph.asked
    label = words.label(asked)
    if label.subject == "the difference" and words.measure(asked).dimension == "count":
        return f"the difference is {words.number(asked)}"  # Its label has the sort of only one side.
    is_named = words.has_sentence(asked) and label.subject.startswith("the ") and label.verb == "is"
    return words.statement(asked) if is_named else f"the answer is {words.rate(asked)}"

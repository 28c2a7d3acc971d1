"""A topic reads figures and the words beside them, so a clause with no figure may change the story unseen."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Script, forms_of, outside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.topics.amounts import set_aside, without
from wordstep.solver.verifier.second_reading.topics.cues import roles

Topic = Callable[[Sheet], Answer | None]


def _provisos(script: Script) -> set[str]:
    """The kinds of exception that the story makes: a denial, a removal, a scaling or a change of plan."""
    counted = {figure.passage for figure in script.figures}
    start = min((figure.sentence for figure in script.figures), default=0)
    told = [each for each in script.passages if each.sentence >= start]
    bare = outside((spot for each in told if each not in counted for spot in each.spots), _asking(script))
    anywhere = (spot for each in told for spot in each.spots)
    found = {roles("proviso").get(word) for word in forms_of(bare)}
    return {kind for kind in (*found, *map(roles("aside").get, forms_of(anywhere))) if kind}


def _asking(script: Script) -> list[tuple[int, int]]:
    return [(script.asking[0].at, script.asking[-1].at + 1)] if script.asking else []


def plain(topic: Topic, *understood: str) -> Topic:
    """The topic, with no answer for a story that makes an exception of a kind that it does not understand."""

    @wraps(topic)
    def guarded(sheet: Sheet) -> Answer | None:
        answer, script = topic(sheet), sheet.story.script
        if answer is None:
            return None
        if _provisos(script).difference(understood):
            raise Stuck
        set_aside(sheet, without(script.numbers, script.figures))  # the "one" of "one piece is longer"
        return answer

    return guarded

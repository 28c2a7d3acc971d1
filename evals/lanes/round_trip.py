"""A story as its own steps tell it: their facts, and then its question."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.evals.case import Attempt
from wordstep.evals.editing import capitalised
from wordstep.frames.solution import Step

_WORKING = (", giving ", ", leaving ", ", so work backwards")


def told_back(text: str, attempt: Attempt) -> str:
    """The steps are put in the order of the text, since a comparison is told only when it can be worked."""
    facts = sorted((step.spans[0], fact) for step in attempt.steps if step.spans and (fact := _fact(step)))
    return " ".join([*(fact for _, fact in facts), _question(text, attempt)])


def _fact(step: Step) -> str:
    if step.rule == "given":
        return step.text
    return next((f"{step.text.partition(mark)[0]}." for mark in _WORKING if mark in step.text), "")


def _question(text: str, attempt: Attempt) -> str:
    """Its sentence, less any "if" clause that a step has told."""
    asked = attempt.steps[-1].spans[-1]
    start, end = next(each.span for each in attempt.sentences if each.span[0] <= asked[0] < each.span[1])
    for told in _given_spans(attempt.steps):
        if start <= told[0] and told[1] <= asked[0]:
            start = told[1]
        elif asked[1] <= told[0] < end:
            end = len(text[: told[0]].rstrip().rpartition(" ")[0])
    return f"{capitalised(text[start:end].strip(' ,.?'))}?"


def _given_spans(steps: Sequence[Step]) -> list[tuple[int, int]]:
    return [span for step in steps if step.rule == "given" for span in step.spans]

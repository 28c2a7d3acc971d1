"""Results made by hand, so that grading is tested apart from reading."""

from wordstep import Refusal, Result
from wordstep.evals.case import Case
from wordstep.evals.outcomes import grade
from wordstep.frames.reading import SentenceReport


def answered(answer, unit=None, front="reader"):
    return Result("answered", answer, unit, front, sentences=(SentenceReport((0, 1), True),))


def refused(code="underdetermined", span=(0, 1)):
    sentences = (SentenceReport((0, 1), True), SentenceReport((1, 2), False))
    return Result("refused", refusal=Refusal(code, "It is not said.", span), sentences=sentences)


def outcome(text, gold, answer, set="own"):
    return grade(Case(text, set, text, gold), refused() if answer is None else answered(answer))

"""What one sentence added to a story, as lines for people."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordstep.frames.base import Frozen, Span
from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Stated
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.compose import update
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import Stories
from wordstep.tracing.meaning.saying import Saying

_EFFECTS = {
    "holds": "a stock",
    "measures": "a measure",
    "price": "a price",
    "gains": "a gain",
    "loses": "a loss",
    "puts": "a move",
    "removes": "a removal",
    "none": "a deed that moves nothing",
    "unknown": "a deed of unknown effect",
}
_CUES = {
    "total": "a total",
    "left": "what is left",
    "start": "at the start",
    "now": "after the changes",
    "extra": "on top of others",
    "equal": "in equal groups",
    "full": "whole groups only",
    "able": "what can be done",
    "weak": "its 1 is only an article",
}
_SLOTS = {"place": "place", "time": "time", "purpose": "purpose", "thing": "for", "deed": "deed"}


class Statement(Frozen, frozen=True):
    text: str
    rule: str
    spans: tuple[Span, ...]
    taken_as: str = ""  # what the text's own words do not show: "a loss, from Noor, to Ravi"

    def __str__(self) -> str:
        return f"{self.text}  [{self.taken_as}]" if self.taken_as else self.text


class Step(NamedTuple):
    """A story before and after a sentence, in one of its parses."""

    before: Discourse
    parse: Sentence
    after: Discourse

    @property
    def amounts(self) -> range:
        return range(len(self.before.amounts), len(self.after.amounts))

    @property
    def statements(self) -> Sequence[Stated | Equal]:
        return self.after.statements[len(self.before.statements) :]


def as_story(sentence: ReadSentence) -> ReadSentence:
    """Its clauses, less any direction for the answer."""
    return sentence._replace(
        readings=tuple(dict.fromkeys(each.clauses for each in sentence.directed)) or sentence.readings
    )


def step_to(story: Discourse, earlier: Stories, sentence: ReadSentence, lexicon: Lexicon) -> Step:
    """Which of the earlier stories, and which parse, `story` came from."""
    steps = [Step(before, parse, story) for before in earlier for parse in sentence.readings]
    sources = (step for step in steps[:-1] if update(step.before, step.parse, sentence.tokens, lexicon) == story)
    return next(sources, steps[-1])


def statements_of(step: Step, saying: Saying) -> list[Statement]:
    """`saying` has the story's amounts under their own ids."""
    story = step.after
    numbers = {each.amount: each.spans for each in step.statements if isinstance(each, Stated)}
    equations = [each for each in step.statements if isinstance(each, Equal)]
    related = {member for each in equations for member in (each.result, *each.operands)}
    lines = []
    for index in dict.fromkeys((*step.amounts, *numbers)):
        amount = story.amounts[index]
        stands_alone = index not in related and (amount.status != "bare" or index in numbers)
        if index == story.asked or amount.status == "told" or stands_alone:
            text = f"{'asks: ' * (index == story.asked)}{saying.clause(index)}"
            spans = tuple(dict.fromkeys((amount.span, *numbers.get(index, ()))))
            lines.append(Statement(text, amount.rule, spans, taken_as(amount)))
    for each in equations:
        own = sorted(span for member in (each.result, *each.operands) for span in numbers.get(member, ()))
        lines.append(Statement(saying.equation(each), each.rule, (each.span, *own)))
    return lines


def taken_as(amount: Amount) -> str:
    return "" if amount.status == "bare" else ", ".join(dict.fromkeys(_traits(amount)))


def _traits(amount: Amount) -> Iterator[str]:
    yield _EFFECTS.get(amount.effect, amount.effect)
    flow = amount.flow
    yield from (f"{way} {party.words}" for way, party in (("from", flow.loser), ("to", flow.gainer)) if party)
    yield from (f"per {_one(kind)}" for kind in amount.per)
    if amount.mode != "actual":
        yield amount.mode
    yield from (meaning for cue, meaning in _CUES.items() if cue in amount.cues)
    if amount.whole:
        yield "part of an earlier amount"
    if amount.denies:
        yield "denied"
    yield from (f"{_SLOTS[slot]}: {each.words}" for slot, each in amount.marks if slot in _SLOTS and each.words)
    if amount.vague:
        yield "no exact number"


def _one(kind: Kind) -> str:
    return kind.singular or kind.unit or kind.noun or "one"

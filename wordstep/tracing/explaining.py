"""`why`: how a text came to its answer or its refusal, stage by stage."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import Any, Literal, Unpack

import msgspec

from wordstep.frames.base import Frozen, Span
from wordstep.frames.graph import Relation
from wordstep.frames.refusal import Refusal
from wordstep.frames.show import show_clause
from wordstep.frames.show_statement import show_statement
from wordstep.lexicon.numbers import format_number
from wordstep.pipeline import FaultWarning, answer, well_formed
from wordstep.result import Result, json_line
from wordstep.settings import Keywords, Settings
from wordstep.solver.verifier.confirming import agrees
from wordstep.solver.verifier.second_reading import read_again
from wordstep.tracing.meaning.inquiry import Inquiry
from wordstep.tracing.meaning.logic import premises_of, question_of
from wordstep.tracing.meaning.saying import Saying
from wordstep.tracing.meaning.statements import Statement, statements_of, taken_as
from wordstep.tracing.meaning.words import Fate, fates_of

FORMAT_VERSION = 1


class SentenceRead(Frozen, frozen=True):
    span: Span
    frames: tuple[str, ...]  # of the parse that the first reading took
    statements: tuple[Statement, ...] = ()
    other_frames: tuple[str, ...] = ()
    refusal: Refusal | None = None


class Equation(Frozen, frozen=True):
    text: str
    rule: str
    spans: tuple[Span, ...]
    arithmetic: str


class Remark(Frozen, frozen=True):
    """On a quantity or a word."""

    text: str
    spans: tuple[Span, ...]
    rule: str = ""
    reason: str = ""


class Opinion(Frozen, frozen=True):
    answer: str | None
    arithmetic: str


class SecondReading(Frozen, frozen=True):
    verdict: Literal["agrees", "differs", "none", "not_needed"] = "not_needed"
    answer: str | None = None
    arithmetic: str = ""


class Why(Frozen, frozen=True, kw_only=True):
    text: str
    sentences: tuple[SentenceRead, ...] = ()
    asked: str | None = None
    equations: tuple[Equation, ...] = ()
    open: tuple[Remark, ...] = ()
    unspent: tuple[Remark, ...] = ()
    set_aside: tuple[Remark, ...] = ()
    first_reading: tuple[Opinion, ...] = ()  # each different candidate; unverified
    second_reading: SecondReading = SecondReading()
    result: Result

    def to_dict(self) -> dict[str, Any]:
        """As `--json` prints it, in plain lists and dicts."""
        fields = {name: value for name, value in msgspec.structs.asdict(self).items() if name != "result"}
        plain = msgspec.json.decode(msgspec.json.encode(fields))
        return {**plain, "result": self.result.to_dict(), "version": FORMAT_VERSION}

    def to_json(self) -> str:
        return json_line(self.to_dict())

    def __str__(self) -> str:
        from wordstep.tracing.why_lines import why_lines

        return "\n".join([*(line for _, line in why_lines(self)), str(self.result)])


class Findings(Frozen, frozen=True):
    why: Why
    inquiry: Inquiry | None = None  # None if the text broke the reader
    fates: tuple[Fate, ...] = ()


def why(text: str, front: str = "auto", **keywords: Unpack[Keywords]) -> Why:
    """The result, with what each stage made of the text. No text makes it raise."""
    return investigate(text, Settings.of(front, **keywords)).why


def investigate(text: str, settings: Settings) -> Findings:
    text = well_formed(text)
    result = answer(text, settings)
    try:
        inquiry = Inquiry(text, settings)
        fates = tuple(fates_of(inquiry))
        return Findings(_explained(inquiry, fates, result), inquiry, fates)
    except Exception as error:  # A text that breaks the reader is the one that most needs showing.
        if not isinstance(error, RecursionError | MemoryError):
            warnings.warn(f"wordstep failed on a text: {error!a}", FaultWarning, stacklevel=2)
        return Findings(Why(text=text, result=result))


def _explained(inquiry: Inquiry, fates: tuple[Fate, ...], result: Result) -> Why:
    def words(use: str) -> tuple[Remark, ...]:
        chosen = (fate for fate in fates if fate.use == use)
        return tuple(Remark(inquiry.text[slice(*each.span)], (each.span,), each.rule, each.reason) for each in chosen)

    first = inquiry.sayings[:1]
    return Why(
        text=inquiry.text,
        sentences=tuple(_sentences(inquiry)),
        asked=_asked(inquiry),
        equations=tuple(_equation(saying, relation) for saying in first for relation in saying.relations()),
        open=tuple(remark for saying in first for remark in _open(saying, inquiry.reading is not None)),
        unspent=words("unspent"),
        set_aside=words("aside"),
        first_reading=tuple(dict.fromkeys(map(_opinion, inquiry.sayings))) if inquiry.reading else (),
        second_reading=_second_reading(inquiry),
        result=result,
    )


def _sentences(inquiry: Inquiry) -> Iterator[SentenceRead]:
    premises = [each for graph in inquiry.logic_graphs[:1] for each in premises_of(graph)]
    premises += [
        Statement(f"asks: {question_of(each)}", each.question.kind, (each.question.span,))
        for each in inquiry.logic_graphs[:1]
    ]
    for place, sentence in enumerate(inquiry.sentences):
        if inquiry.is_logic or not sentence.readings:
            frames, others = list(map(show_statement, sentence.statements)), []
        else:
            frames, *others = ([show_clause(clause) for clause in parse] for parse in sentence.readings)
        statements = [each for each in premises if sentence.span[0] <= each.spans[0][0] < sentence.span[1]]
        if step := inquiry.steps.get(place):
            others, frames = [frames, *others], list(map(show_clause, step.parse))
            statements = statements_of(step, inquiry.told)
        rivals = dict.fromkeys(frame for parse in others for frame in parse if frame not in frames)
        yield SentenceRead(sentence.span, tuple(frames), tuple(statements), tuple(rivals), inquiry.faults.get(place))


def _asked(inquiry: Inquiry) -> str | None:
    if inquiry.logic_graphs:
        return question_of(inquiry.logic_graphs[0])
    story = inquiry.story
    if story.asked is None:
        return None
    wanted = "; ".join(map(inquiry.told.description, story.wanted))
    if story.form is not None:
        return f"{wanted}  [answered as: {type(story.form).__name__.lower()}]"
    traits = taken_as(story.amounts[story.asked])
    return f"{wanted}  [{traits}]" if traits else wanted


def _equation(saying: Saying, relation: Relation) -> Equation:
    rule = relation.rule or relation.schema
    return Equation(saying.equation(relation), rule, relation.spans, saying.arithmetic(relation))


def _open(saying: Saying, is_whole: bool) -> Iterator[Remark]:
    graph = saying.graph
    defined = {relation.result for relation in graph.relations}
    related = {operand for relation in graph.relations for operand in relation.operands}
    for index, quantity in enumerate(graph.quantities):
        if saying.values[index] is not None:
            continue
        if quantity.vague:
            reason = "the text gives no exact number"
        elif index in defined:
            reason = "its equation is not solved" if is_whole else "not worked out, as the text was not all read"
        else:
            reason = "nothing that was read gives it" if index in related else "no equation has it"
        yield Remark(saying.description(index), (quantity.vague,) if quantity.vague else quantity.spans, "", reason)


def _opinion(saying: Saying) -> Opinion:
    graph = saying.graph
    is_known = all(saying.values[each] is not None for each in graph.wanted)
    working = dict.fromkeys(saying.arithmetic(each) for each in saying.relations() if each.operation != "same")
    return Opinion("; ".join(map(saying.amount, graph.wanted)) if is_known else None, "; ".join(working))


def _second_reading(inquiry: Inquiry) -> SecondReading:
    """It is also asked when the first reading has no answer, since that shows which of them is at a loss."""
    reading, solution = inquiry.reading, inquiry.solution
    if reading is None or not reading.frames:
        return SecondReading()
    opinion = read_again(reading.frames, inquiry.lexicon)
    said = opinion.words or (None if opinion.value is None else format_number(opinion.value))
    working = f"{opinion.arithmetic} (in the unit {opinion.unit})" if opinion.unit else opinion.arithmetic
    if solution is None:
        return SecondReading("not_needed", said, working)
    if said is None:
        return SecondReading("none")
    return SecondReading("agrees" if agrees(opinion, inquiry.graphs[0], solution) else "differs", said, working)

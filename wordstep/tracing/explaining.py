"""`why`: how a text came to its answer or its refusal, stage by stage."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Unpack

from wordstep.frames.base import Frozen, Span
from wordstep.frames.graph import Relation
from wordstep.frames.refusal import RefusalError
from wordstep.frames.show import show_clause
from wordstep.frames.show_literal import show_line
from wordstep.frames.show_statement import show_statement
from wordstep.lexicon.numbers import format_number
from wordstep.pipeline import FaultWarning, answer, well_formed
from wordstep.reader.sentence import ReadSentence
from wordstep.result import Result
from wordstep.settings import Keywords, Settings
from wordstep.solver.verifier.confirming import agrees
from wordstep.solver.verifier.second_reading import read_again
from wordstep.tracing.account import Equation, Opinion, Remark, SecondReading, SentenceRead, Why
from wordstep.tracing.meaning.inquiry import Inquiry
from wordstep.tracing.meaning.logic import question_of, statements_in
from wordstep.tracing.meaning.openings import longest_opening
from wordstep.tracing.meaning.saying import Saying
from wordstep.tracing.meaning.statements import Statement, as_story
from wordstep.tracing.meaning.words import Fate, fates_of
from wordstep.tracing.meaning.working import Working

_STUCK = ("unexpected_word", "unfinished_sentence")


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
        if not isinstance(error, RefusalError | RecursionError | MemoryError):
            warnings.warn(f"wordstep failed on a text: {error!a}", FaultWarning, stacklevel=2)
        return Findings(Why(text=text, result=result))


def _explained(inquiry: Inquiry, fates: tuple[Fate, ...], result: Result) -> Why:
    workings = inquiry.workings
    firsts = [saying for working in workings for saying in working.sayings[:1]]
    questions = [*map(question_of, inquiry.logic_graphs[:1]), *(working.asked for working in workings)]
    return Why(
        text=inquiry.text,
        sentences=tuple(_sentences(inquiry)),
        asked="; ".join(filter(None, questions)) or None,
        equations=tuple(dict.fromkeys(_equation(saying, each) for saying in firsts for each in saying.relations())),
        open=tuple(remark for saying in firsts for remark in _open(saying, inquiry.reading is not None)),
        unspent=tuple(_words(inquiry.text, fates, "unspent")),
        set_aside=tuple(_words(inquiry.text, fates, "aside")),
        first_reading=_first_reading(workings) if inquiry.reading else (),
        second_reading=_together([_second_reading(working) for working in workings]),
        result=result,
    )


def _words(text: str, fates: Sequence[Fate], use: str) -> Iterator[Remark]:
    """Words that stand together for one reason make one remark."""
    for (own, rule, reason), run in groupby(fates, key=lambda fate: fate[1:]):
        spans = [fate.span for fate in run]
        if own == use and rule != "article":
            yield Remark(text[spans[0][0] : spans[-1][1]], ((spans[0][0], spans[-1][1]),), rule, reason)


def _sentences(inquiry: Inquiry) -> Iterator[SentenceRead]:
    told = [each for working in inquiry.workings for each in working.statements()]
    told += [(each.spans[0][0], each) for graph in inquiry.logic_graphs[:1] for each in statements_in(graph)]
    statements: dict[int, list[Statement]] = defaultdict(list)
    taken: dict[Span, list[str]] = defaultdict(list)
    for position, statement in dict.fromkeys(told):
        statements[inquiry.sentence_at(position)].append(statement)
    for span, parse in (each for working in inquiry.workings for each in working.parses):
        taken[span] += map(show_clause, parse)
    for place, sentence in enumerate(inquiry.sentences):
        parses = _parses(sentence, inquiry)
        frames = tuple(dict.fromkeys(taken[sentence.span] or (parses[0] if parses else ())))
        others = tuple(dict.fromkeys(frame for parse in parses for frame in parse if frame not in frames))
        fault, end = inquiry.faults.get(place), None
        is_stuck = fault is not None and fault.code in _STUCK and bool(inquiry.workings) and not frames
        if is_stuck and (opening := longest_opening(sentence, inquiry.lexicon)):
            frames, end = tuple(map(show_clause, opening.parse)), opening.end
        yield SentenceRead(sentence.span, frames, tuple(statements[place]), others, fault, end)


def _parses(sentence: ReadSentence, inquiry: Inquiry) -> list[list[str]]:
    if inquiry.is_logic:
        return [[show_statement(each)] for each in sentence.statements]
    if inquiry.is_literal:
        return [[show_line(line) for line in each.lines if line.kind != "talk"] for each in sentence.exercises]
    return [list(map(show_clause, parse)) for parse in as_story(sentence).readings]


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


def _first_reading(workings: Sequence[Working]) -> tuple[Opinion, ...]:
    opinions = [[_opinion(saying) for saying in working.sayings] for working in workings]
    for working, own in zip(workings, opinions, strict=True):
        if working.solution and working.graphs[0].form:  # The values alone do not say who, or whether.
            own[:] = [Opinion(working.solution.answer, f"{own[0].arithmetic}; {own[0].answer}".removeprefix("; "))]
    if len(opinions) == 1:
        return tuple(dict.fromkeys(opinions[0]))
    answers, arithmetic = [own[0].answer or "?" for own in opinions], [own[0].arithmetic for own in opinions]
    return (Opinion("; ".join(answers), "; ".join(filter(None, arithmetic))),) if opinions else ()


def _opinion(saying: Saying) -> Opinion:
    graph = saying.graph
    is_known = all(saying.values[each] is not None for each in graph.wanted)
    sums = (saying.arithmetic(each) for each in saying.relations() if each.operation != "same")
    working = (arithmetic for arithmetic, _ in groupby(sums))
    return Opinion(", ".join(map(saying.amount, graph.wanted)) if is_known else None, "; ".join(working))


def _second_reading(working: Working) -> SecondReading:
    """It is also asked when the first reading has no answer, since that shows which of them is at a loss."""
    reading, solution = working.reading, working.solution
    if reading is None or working.lines:
        return SecondReading()
    opinion = read_again(reading.frames, working.lexicon)
    said = opinion.words or (None if opinion.value is None else format_number(opinion.value))
    arithmetic = f"{opinion.arithmetic} (unit: {opinion.unit})" if opinion.unit else opinion.arithmetic
    if solution is None:
        return SecondReading("not_needed", said, arithmetic)
    if said is None:
        return SecondReading("none")
    return SecondReading("agrees" if agrees(opinion, working.graphs[0], solution) else "differs", said, arithmetic)


def _together(readings: Sequence[SecondReading]) -> SecondReading:
    """Of several questions, with the worst of their verdicts."""
    if all(each.answer is None for each in readings):
        return SecondReading("none" if SecondReading("none") in readings else "not_needed")
    verdict = min((each.verdict for each in readings), key=("differs", "none", "agrees", "not_needed").index)
    answers, arithmetic = [each.answer or "?" for each in readings], [each.arithmetic for each in readings]
    return SecondReading(verdict, "; ".join(answers), "; ".join(filter(None, arithmetic)))

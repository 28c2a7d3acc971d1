"""Takes a text apart into its questions, its directions for the answer and its lettered options.

Each question is then read as a plain problem, from the text with all the rest blanked out, so that spans still hold.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.forms import Direction, Exercise
from wordstep.frames.literal import Line, terms_in
from wordstep.frames.reading import Option, Part, Reading
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.lexicon.arithmetic import talk_senses
from wordstep.lexicon.units import unit_of
from wordstep.reader.grammar.features import verb_is
from wordstep.reader.literal import is_literal, literal_questions
from wordstep.reader.literal.lowering import graph_of
from wordstep.reader.questions import Question, asks, questions_of
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stems import as_plain_question, as_unrounded
from wordstep.reader.things import heads_of

ReadStory = Callable[[Sequence[ReadSentence], str], Reading]

_CLOSING = frozenset({"any", "closing", "method", "writing", "rounding", "values"})
_ALSO_CLOSING = frozenset({"simplify", "reduce", "calculate", "solve", "problem", "question"})
_CLOSING_NOUNS = frozenset({"answer", "answers", "step", "steps", "reasoning", "working", "problem", "question"})


def blanked(text: str, spans: Iterable[Span]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def is_literal_text(read: Sequence[ReadSentence]) -> bool:
    body, offered = _without_options([sentence for sentence in read if sentence.has_words])
    return is_literal(body, bool(offered))


def read_forms(read: Sequence[ReadSentence], text: str, read_story: ReadStory) -> Reading | None:
    """None for a plain story with one question. Raises RefusalError."""
    body, offered = _without_options([sentence for sentence in read if sentence.has_words])
    options = tuple(_option(sentence, text) for sentence in offered)
    if is_literal(body, bool(offered)):
        try:
            return _joined(_literal_parts(body, text, offered, options), text)
        except RefusalError as error:
            if error.refusal.fault == "text" or not _may_be_data(body):
                raise
    return _story_forms(body, text, options, read_story)


def _story_forms(
    body: Sequence[ReadSentence], text: str, options: tuple[Option, ...], read_story: ReadStory
) -> Reading | None:
    closings = {sentence.span: closing.directions for sentence in body if (closing := closing_of(sentence))}
    told = [sentence for sentence in body if sentence.span not in closings]
    story = [*told[:-1], as_plain_question(told[-1]) if options else as_unrounded(told[-1])] if told else []
    _check_commands(story)
    if not story or not (options or closings or any(each.directed for each in story) or sum(map(asks, story)) > 1):
        return None
    kept = {token.span for token in story[-1].tokens}
    left_out = [token.span for token in told[-1].tokens if token.span not in kept]
    shown = blanked(text, [*(option.span for option in options), *closings, *left_out])
    parts = [_story_part(each, shown, options, read_story) for each in questions_of(story, closings)]
    return _joined([_with_siblings(part, parts[place + 1 :]) for place, part in enumerate(parts)], text)


def _check_commands(story: Sequence[ReadSentence]) -> None:
    """A command about the answer that is no known direction must not pass for scenery."""
    for sentence in story:
        for clause in (clause for parse in sentence.readings[:1] for clause in parse if clause.link == "command"):
            is_a_direction = verb_is(clause, "round") or any(head.norm == "answer" for head in heads_of(clause))
            if is_a_direction and not asks(sentence):
                raise refuse("unsupported", "The reader cannot follow this direction for the answer.", sentence.span)


def _with_siblings(part: Part, later: Sequence[Part]) -> Part:
    """A question may leave a number to a later one. A later one builds on the earlier, so it may leave none to them."""
    others = [each.reading for each in later if isinstance(each.reading, Reading)]
    if not others or not isinstance(part.reading, Reading):
        return part
    return replace(part, reading=replace(part.reading, siblings=tuple(each.quantity_graphs[0] for each in others)))


def _may_be_data(body: Sequence[ReadSentence]) -> bool:
    """ "The mean of five numbers is 12. Four of them are ..." takes inference, so it is read as a story."""
    terms = terms_in(line for sentence in body for line in sentence.exercises[0].lines)
    return all(each.readings or closing_of(each) for each in body) and any(
        term.op in ("mean", "range") for term in terms
    )


def _joined(parts: Sequence[Part], text: str) -> Reading:
    readings = [part.reading for part in parts if isinstance(part.reading, Reading)]
    if len(parts) > 1 and parts[0].options:
        raise refuse(
            "unsupported", "The reader cannot tell which question the options are for.", parts[0].options[0].span
        )
    if len(parts) == 1 and isinstance(parts[0].reading, Refusal):
        raise RefusalError(parts[0].reading)
    if len(parts) == 1 and readings[0].text == text and not parts[0].options:
        return readings[0]
    return Reading(text, tuple(graph for each in readings for graph in each.quantity_graphs), (), parts=tuple(parts))


def closing_of(sentence: ReadSentence) -> Exercise | None:
    """The sentence as one that only says how to give the answer: "Round to the nearest cent."."""
    for exercise in sentence.exercises:
        norms = {line.name for line in exercise.lines}
        is_talk = all(
            line.kind == "talk" and (talk_senses(line.name) & _CLOSING or line.name in _ALSO_CLOSING)
            for line in exercise.lines
        )
        is_about_the_answer = bool(exercise.directions or norms & _CLOSING_NOUNS) or {"your", "work"} <= norms
        is_rounding_unsaid = "round" in norms and (not exercise.directions or bool(norms & {"number", "numbers"}))
        if (
            is_talk
            and is_about_the_answer
            and not is_rounding_unsaid
            and "number" not in norms
            and "numbers" not in norms
        ):
            return exercise
    return None


def _without_options(read: Sequence[ReadSentence]) -> tuple[list[ReadSentence], list[ReadSentence]]:
    offered = [each for each in read if each.offers and not asks(each)]
    if len(offered) < 2 or offered[0] is read[0]:
        return list(read), []
    spans = {sentence.span for sentence in offered}
    return [sentence for sentence in read if sentence.span not in spans], offered


def _option(sentence: ReadSentence, text: str) -> Option:
    marker = next(token for token in sentence.tokens if token.kind == "option")
    letter, term = marker.norm[1].upper(), sentence.offers[0].term
    span = marker.span[0], sentence.span[1]
    if term is None or len(sentence.offers) > 1:
        return Option(letter, marker.span, span)
    try:
        graph = graph_of([Line("ask", term.span, (term,))])
    except RefusalError:
        return Option(letter, marker.span, span)
    return Option(
        letter, marker.span, span, Reading(" " * term.span[0] + text[term.span[0] : term.span[1]], (graph,), ())
    )


def _literal_parts(
    body: Sequence[ReadSentence], text: str, offered: Sequence[ReadSentence], options: tuple[Option, ...]
) -> list[Part]:
    parts = []
    for question in literal_questions(body, [sentence.offers[0].term for sentence in offered]):
        stated = question.graphs[0].literal
        is_of_options = stated is not None and any(line.name == "options" for line in stated.lines)
        if is_of_options and len(set(map(_units_of, offered))) > 1:
            raise refuse(
                "unsupported", "The reader cannot compare options that are in different units.", options[0].span
            )
        own = blanked(text, [*question.aside, *question.others, *(each.span for each in options if not is_of_options)])
        parts.append(Part(Reading(own, question.graphs, ()), question.directions, options, question.others))
    return parts


def _units_of(option: ReadSentence) -> frozenset[str]:
    return frozenset(unit.name for token in option.tokens if token.kind != "option" and (unit := unit_of(token.norm)))


def _story_part(question: Question, text: str, options: tuple[Option, ...], read_story: ReadStory) -> Part:
    directions: tuple[Direction, ...] = question.directions
    try:
        reading: Reading | Refusal = question.refusal or read_story(
            question.sentences, blanked(text, [*question.aside, *question.others])
        )
    except RefusalError as error:
        reading = error.refusal
    return Part(reading, directions, options, question.others)

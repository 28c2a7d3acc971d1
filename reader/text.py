"""From read sentences to a Reading: one candidate graph for each way to read the whole text."""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.options import Options
from wordstep.frames.reading import Reading, SentenceReport
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.doubtful_numbers import doubtful_number
from wordstep.reader.faults import fault_as_amounts
from wordstep.reader.logic.lane import asks_logic
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import Stories, graphs_of


def is_logic(read: Sequence[ReadSentence]) -> bool:
    """The text decides the lane: it asks a question of logic, and none of it reads better as arithmetic."""
    if not asks_logic(sentence.statements for sentence in read):
        return False
    return any(s.statements and not s.readings for s in read) or all(s.statements or not s.readings for s in read)


def reports_of(read: Sequence[ReadSentence]) -> tuple[SentenceReport, ...]:
    logic = is_logic(read)
    return tuple(
        SentenceReport(sentence.span, sentence.parsed and (logic or bool(sentence.readings) or not sentence.statements))
        for sentence in read
        if sentence.tokens
    )


def finish_text(
    read: Sequence[ReadSentence],
    stories: Stories,
    reports: tuple[SentenceReport, ...],
    text: str | None,
    lexicon: Lexicon,
    options: Options,
    refusal: Refusal | None,
) -> Reading:
    if text is None:
        text = text_of(read)
    if refusal is not None:
        raise RefusalError(refusal)
    if is_logic(read):
        from wordstep.reader.logic.graphs import build_graphs

        return Reading(text, build_graphs(read, lexicon, options), reports)
    for sentence in read:
        if sentence.statements and not sentence.readings:
            raise RefusalError(fault_as_amounts(sentence.tokens, lexicon)[0])
        if doubt := doubtful_number(sentence.tokens):
            raise RefusalError(doubt)
    choices = [sentence.readings for sentence in read if sentence.readings]
    if not choices:
        raise refuse(
            "no_question",
            'The text is empty. Give a problem that ends with a question such as "How many ... ?"',
            (0, len(text)),
        )
    return Reading(text, graphs_of(stories, read, lexicon), reports, frames=tuple(choices))


def text_of(read: Sequence[ReadSentence]) -> str:
    pieces, end = [], 0
    for sentence in read:
        for token in sentence.tokens:
            pieces += [" " * (token.span[0] - end), token.text]
            end = token.span[1]
    return "".join(pieces)

"""From read sentences to a Reading: one candidate graph for each way to read the whole text."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import prod

from wordstep.frames.options import Options
from wordstep.frames.reading import Reading, SentenceReport
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.frames.schemas import graph_of
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.story import story_of
from wordstep.reader.doubtful_numbers import doubtful_number
from wordstep.reader.faults import fault_as_amounts
from wordstep.reader.limits import MAX_CANDIDATE_TOKENS, MAX_CANDIDATES
from wordstep.reader.logic.lane import asks_logic
from wordstep.reader.sentence import ReadSentence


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
    reports: tuple[SentenceReport, ...],
    text: str | None,
    lexicon: Lexicon,
    options: Options,
    refusal: Refusal | None,
) -> Reading:
    if text is None:
        text = _text_of(read)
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
    candidates = prod(map(len, choices))
    if candidates > MAX_CANDIDATES or candidates * sum(len(s.tokens) for s in read) > MAX_CANDIDATE_TOKENS:
        worst = max(read, key=lambda sentence: len(sentence.readings))
        raise refuse(
            "too_large", "The text can be read in too many ways. Reword this sentence more simply.", worst.span
        )
    spans = [sentence.span for sentence in read if sentence.readings]
    graphs = [graph_of(partial(story_of, text, sentences, spans, lexicon), lexicon) for sentences in product(*choices)]
    distinct = tuple(dict.fromkeys(graphs)) if len(graphs) > 1 else (graphs[0],)
    return Reading(text, distinct, reports, frames=tuple(choices))


def _text_of(read: Sequence[ReadSentence]) -> str:
    pieces, end = [], 0
    for sentence in read:
        for token in sentence.tokens:
            pieces += [" " * (token.span[0] - end), token.text]
            end = token.span[1]
    return "".join(pieces)

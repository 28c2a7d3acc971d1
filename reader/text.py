"""From read sentences to a Reading: one candidate graph for each way to read the whole text."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.options import Options
from wordstep.frames.reading import Reading, SentenceReport
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.doubtful_numbers import doubtful_number
from wordstep.reader.faults import fault_as_amounts, fault_as_logic
from wordstep.reader.forms import closing_of, is_literal_text, read_forms
from wordstep.reader.literal.talk import not_followed
from wordstep.reader.logic.lane import asks_logic
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import Stories, graphs_of, told_by
from wordstep.reader.things import speaks_of_things


def is_logic(read: Sequence[ReadSentence]) -> bool:
    """The text decides the lane: it asks a question of logic, and none of it reads better as arithmetic."""
    if not asks_logic(sentence.statements for sentence in read) or is_literal_text(read):
        return False
    has_amounts = any(s.readings and not s.statements and any(t.kind == "number" for t in s.tokens) for s in read)
    if any(s.statements and not (s.readings or (has_amounts and s.offers)) for s in read):
        return True
    return all(s.statements or not (s.readings or s.directed) for s in read)


def reports_of(read: Sequence[ReadSentence]) -> tuple[SentenceReport, ...]:
    is_story = not is_logic(read) and not is_literal_text(read)
    return tuple(
        SentenceReport(sentence.span, sentence.parsed and not (is_story and _is_no_part_of_a_story(sentence)))
        for sentence in read
        if sentence.tokens
    )


def _is_no_part_of_a_story(sentence: ReadSentence) -> bool:
    return sentence.has_words and not (
        sentence.readings or sentence.directed or sentence.offers or closing_of(sentence)
    )


def finish_text(
    read: Sequence[ReadSentence],
    stories: Stories | None,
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

        for sentence in read:
            if sentence.has_words and not (sentence.statements or sentence.readings):
                raise RefusalError(fault_as_logic(sentence.tokens, lexicon))
        return Reading(text, build_graphs(read, lexicon, options), reports)
    if not is_literal_text(read):
        _check_sentences([each for each in read if _is_no_part_of_a_story(each)], lexicon)
    reading = read_forms(read, text, lambda own, shown: _story(own, None, shown, lexicon))
    return replace(reading or _story(read, stories, text, lexicon), sentences=reports)


def _check_sentences(read: Sequence[ReadSentence], lexicon: Lexicon) -> None:
    for sentence in read:
        if sentence.has_words and not sentence.readings:
            raise RefusalError(fault_as_amounts(sentence.tokens, lexicon)[0])
        if doubt := doubtful_number(sentence.tokens):
            raise RefusalError(doubt)


def _story(read: Sequence[ReadSentence], stories: Stories | None, text: str, lexicon: Lexicon) -> Reading:
    _check_sentences(read, lexicon)
    choices = [sentence.readings for sentence in read if sentence.readings]
    if not choices:
        raise refuse(
            "no_question",
            'The text is empty. Give a problem that ends with a question such as "How many ... ?"',
            (0, len(text)),
        )
    graphs = graphs_of(stories or told_by(read, lexicon), read, lexicon)
    has_a_formula = any(relation.schema == "formula" for relation in graphs[0].relations)
    if not has_a_formula and not speaks_of_things(read):
        raise not_followed((read[0].span[0], read[-1].span[1]))
    return Reading(text, graphs, (), frames=tuple(choices))


def text_of(read: Sequence[ReadSentence]) -> str:
    pieces, end = [], 0
    for sentence in read:
        for token in sentence.tokens:
            pieces += [" " * (token.span[0] - end), token.text]
            end = token.span[1]
    return "".join(pieces)

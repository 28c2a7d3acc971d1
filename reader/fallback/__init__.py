"""The regex adapter and the hybrid: whole-sentence patterns that feed the reader's own discourse."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.options import Options
from wordstep.frames.reading import Front, Reading, SentenceReport
from wordstep.frames.refusal import UNREADABLE, RefusalError, refuse
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.fallback.patterns import QUESTIONS, STATEMENTS, Pattern, match_sentence
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.stories import told_by
from wordstep.reader.text import finish_text


def read_by_patterns(read: Sequence[ReadSentence], text: str, lexicon: Lexicon, options: Options) -> Reading:
    """The `regex` front, which takes only the tokens from the reader. Raises RefusalError."""
    sentences = [_matched(sentence, STATEMENTS + QUESTIONS, lexicon) for sentence in read]
    return _finish(sentences, "regex", text, lexicon, options)


def read_hybrid(read: Sequence[ReadSentence], text: str, lexicon: Lexicon, options: Options) -> Reading:
    """The `hybrid` front: the reader's question, and the patterns' statements. Raises RefusalError."""
    sentences = [
        sentence._replace(statements=()) if _asks(sentence) else _matched(sentence, STATEMENTS, lexicon)
        for sentence in read
    ]
    return _finish(sentences, "hybrid", text, lexicon, options)


def _asks(sentence: ReadSentence) -> bool:
    asking = (any(clause.question or clause.link == "command" for clause in reading) for reading in sentence.readings)
    return bool(sentence.readings) and all(asking)


def _matched(sentence: ReadSentence, patterns: Sequence[Pattern], lexicon: Lexicon) -> ReadSentence:
    if sentence.refusal is not None and sentence.refusal.code not in UNREADABLE:
        raise RefusalError(sentence.refusal)  # Past a limit, the reader has not kept the whole text.
    if all(token.kind == "label" for token in sentence.tokens):
        return sentence
    readings = match_sentence(sentence.tokens, patterns, lexicon)
    if not readings:
        message = 'This sentence fits none of the fallback\'s patterns. Use the front "auto", or reword it more simply.'
        raise refuse("unsupported", message, sentence.span)
    return ReadSentence(sentence.tokens, sentence.span, readings)


def _finish(read: list[ReadSentence], front: Front, text: str, lexicon: Lexicon, options: Options) -> Reading:
    reports = tuple(SentenceReport(sentence.span, True) for sentence in read if sentence.tokens)
    return replace(finish_text(read, told_by(read, lexicon), reports, text, lexicon, options, None), front=front)

"""Which word to blame for a sentence that does not parse.

The rules of logic take almost any run of words as a term, so they keep a chart alive well past a fault in a sentence
about amounts. Such a sentence is therefore read again without them.
"""

from __future__ import annotations

from collections.abc import Sequence

from wordstep.frames.refusal import Refusal
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.chart import Chart
from wordstep.reader.expectations import expected_after
from wordstep.reader.grammar import english
from wordstep.reader.words import entries_of, is_unknown

_UNFINISHED = "The sentence ends before it is complete. Finish it, or reword it more simply."
_SUSPECTS = 3  # An unknown word passes for a noun, so the chart may stick a word or two after it.


def fault_as_amounts(tokens: Sequence[Token], lexicon: Lexicon) -> tuple[Refusal, int]:
    """For a sentence with no reading about amounts: where those rules stop, and the work that finding it took."""
    chart = Chart(english(), ["Sentence"])
    words = [token for token in tokens if token.kind != "label"]
    for place, token in enumerate(words):
        if not chart.advance(entries_of(token, place == 0, lexicon, english())):
            return stuck_at_last(words[: place + 1], lexicon, chart), chart.work
    return unfinished(tokens, chart), chart.work


def stuck_at_last(tokens: Sequence[Token], lexicon: Lexicon, chart: Chart) -> Refusal:
    """The refusal when the chart has taken all the tokens but the last."""
    token, expected = tokens[-1], expected_after(chart)
    for suspect in reversed(tokens[-_SUSPECTS:]):
        if is_unknown(suspect, lexicon):
            shown = suspect.text[:40]
            message = f'"{shown}" is not a word or a number that I know. Check its spelling, or use another.'
            return Refusal("unknown_word", message, suspect.span, expected)
    if token.last and token.kind == "punct":
        return Refusal("unfinished_sentence", _UNFINISHED, token.span, expected)
    message = f'I cannot fit "{token.text}" into the sentence here. Reword the sentence more simply.'
    return Refusal("unexpected_word", message, token.span, expected)


def unfinished(tokens: Sequence[Token], chart: Chart) -> Refusal:
    """The refusal when the chart has taken all the tokens, and wants more."""
    return Refusal("unfinished_sentence", _UNFINISHED, tokens[-1].span, expected_after(chart))

"""The reader's limits. Each bounds work by counting, so that results repeat; the chart's own are in `chart.py`."""

from __future__ import annotations

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal

MAX_CHARACTERS = 50_000
"""In a text; none past them is even tokenized. In ordinary English the limit on tokens comes long before."""

MAX_TOKENS = 6_000
"""In a text. The longest real problems have about 200; a story of 500 short sentences has 2,500 to 5,000."""

MAX_SENTENCE_TOKENS = 200
"""The longest real sentences have about 80. This also bounds how deep phrases can nest."""

MAX_TEXT_WORK = 40 * MAX_TOKENS
"""Steps of the chart in a whole text. Short sentences take 15 to 40 a token, so they meet the limit on tokens first."""

MAX_CANDIDATES = 24
"""Readings of a whole text, each of which is modelled and solved. Nearly every real problem has fewer than 5."""

MAX_KINDS = 120
"""Kinds of thing that a story counts. Each may be set against every other. Real problems have fewer than 20."""

MAX_QUESTIONS = 8
"""In a text. Each is read, solved and checked as a problem of its own."""

MAX_REREAD_TOKENS = 2_000
"""A text's tokens times its questions, where it has several. A real one with four questions has about 400."""

MAX_LITERAL_TERMS = 600
"""Numbers and operations of a literal problem, over all its readings. A system of two equations has about 30."""

MAX_INFERENCE_WORK = 120_000
"""Amounts compared and relations written, over every attempt at every reading. Few real problems take 5,000."""


def too_large(message: str, span: Span) -> Refusal:
    return Refusal("too_large", message, span)

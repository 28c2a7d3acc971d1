"""The reader's limits. Each bounds work by counting, so that results repeat; the chart's own are in `chart.py`."""

from __future__ import annotations

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal

MAX_TOKENS = 8_000
"""In a text. The longest real problems have about 200; a story of 500 short sentences has about 3,000."""

MAX_SENTENCE_TOKENS = 200
"""The longest real sentences have about 100. This also bounds how deep phrases can nest."""

MAX_TEXT_WORK = 120_000
"""Steps of the chart in a whole text. A story of 500 short sentences takes about half of that."""

MAX_CANDIDATES = 48
"""Readings of a whole text, each of which is modelled and solved. Nearly every real problem has fewer than 5."""


def too_large(message: str, span: Span) -> Refusal:
    return Refusal("too_large", message, span)

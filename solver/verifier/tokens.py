"""The verifier's own tokens, found by span."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from textwrap import shorten

from wordstep.frames.base import Span
from wordstep.lexicon.tokens import tokenize

_LONGEST_QUOTE = 80


class TokenizedText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self._starts = [token.span[0] for token in self.tokens]
        self._ends = [token.span[1] for token in self.tokens]

    def within(self, span: Span) -> range:
        """The places of the tokens that lie wholly in `span`."""
        return range(bisect_left(self._starts, span[0]), bisect_right(self._ends, span[1]))

    def touching(self, span: Span) -> range:
        """Those too that lie only partly in it, as "18:24" does in the span of its 18."""
        return range(bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]))

    def quote(self, span: Span) -> str:
        """The words for a message: on one line, and no more of them than it takes to find them."""
        return '"' + shorten(self.text[span[0] : span[1]], _LONGEST_QUOTE, placeholder=" ...") + '"'

    def cuts_a_token(self, span: Span) -> bool:
        return self.within(span) != self.touching(span)

"""Audits the ledger: every token is spent, and in a way that its kind allows."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable

from wordstep.frames.base import Span
from wordstep.frames.graph import Spend
from wordstep.lexicon.closed import FUNCTION_WORDS, GUARDED_WORDS
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.tokens import Token, tokenize
from wordstep.solver.verifier.errors import VerificationError

_FREE_KINDS = ("punct", "label")
_DIGIT_KINDS = ("number", "clock")


class TokenizedText:
    """The verifier's own tokens, found by span."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self._starts = [token.span[0] for token in self.tokens]
        self._ends = [token.span[1] for token in self.tokens]

    def within(self, span: Span) -> range:
        """The places of the tokens that lie wholly in `span`."""
        return range(bisect_left(self._starts, span[0]), bisect_right(self._ends, span[1]))

    def cuts_a_token(self, span: Span) -> bool:
        return self.within(span) != range(bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1]))


def audit_ledger(text: TokenizedText, ledger: Iterable[Spend], numbers: Collection[int] = ()) -> None:
    """Raise for the first token that no spend accounts for. It knows nothing of graphs, so any lane can use it.

    `numbers` holds the places of the tokens whose value was checked against a given.
    """
    tokens = text.tokens
    owed = {
        place
        for place, token in enumerate(tokens)
        if token.norm not in FUNCTION_WORDS and token.kind not in _FREE_KINDS
    }
    for spend in ledger:
        if not 0 <= spend.span[0] <= spend.span[1] <= len(text.text):
            raise VerificationError("The ledger spends words that are not in the text.", (0, len(text.text)))
        for place in text.within(spend.span):
            token = tokens[place]
            if spend.use == "scene" and token.kind in _DIGIT_KINDS:
                raise VerificationError(f'The number "{token.text}" was passed over as scenery.', token.span, True)
            if place in owed and _may_spend(spend, token, place in numbers):
                owed.remove(place)
    if owed:
        token = tokens[min(owed)]
        raise VerificationError(f'The reading does not account for "{token.text}".', token.span, True)


def _may_spend(spend: Spend, token: Token, is_given: bool) -> bool:
    if spend.use == "description":
        return bool(spend.name) if token.kind in _DIGIT_KINDS else token.norm not in GUARDED_WORDS
    if spend.use == "number":
        return is_given or not (token.kind in _DIGIT_KINDS or is_number_word(token.norm))
    # The harmless words are never owed, so calling any other word harmless spends nothing.
    return spend.use != "function_word" and bool(spend.name)

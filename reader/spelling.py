"""The known words that an unknown one may be a slip for."""

from __future__ import annotations

from string import ascii_lowercase

from wordstep.lexicon.closed import closed_senses
from wordstep.lexicon.vocabulary import Lexicon

MAX_LETTERS = 20
"""A longer word is no slip for an everyday one, and its neighbours are too many to look up."""

MAX_SUGGESTIONS = 3


def near_words(norm: str, lexicon: Lexicon) -> list[str]:
    """The known words one slip of the hand away, the likeliest in a word problem first."""
    if len(norm) > MAX_LETTERS or not (norm.isascii() and norm.isalpha()):
        return []
    ranks = {word: rank for word in _slips(norm) if (rank := _rank(word, lexicon)) is not None}
    return sorted(ranks, key=ranks.__getitem__)[:MAX_SUGGESTIONS]


def _slips(word: str) -> list[str]:
    """Two letters swapped, then one missing, one too many, and one mistaken."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    return [
        *(head + tail[1] + tail[0] + tail[2:] for head, tail in cuts if len(tail) > 1),
        *(head + letter + tail for head, tail in cuts for letter in ascii_lowercase),
        *(head + tail[1:] for head, tail in cuts if tail),
        *(head + letter + tail[1:] for head, tail in cuts if tail for letter in ascii_lowercase),
    ]


def _rank(word: str, lexicon: Lexicon) -> int | None:
    """Closed words and the verbs of quantity come first, then other verbs, then the rest."""
    usual = [analysis for analysis in lexicon.analyses(word) if analysis.pos != "name" and not analysis.rare]
    verbs = [analysis.lemma for analysis in usual if analysis.pos == "verb"]
    if closed_senses(word) or any(map(lexicon.verb_class, verbs)):
        return 0
    return 1 if verbs else 2 if usual else None

"""The second reading: a search over typed amounts, which shares only tokens, lexicon and frames with the first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice

from wordstep.frames.base import Frozen
from wordstep.frames.syntax import Sentence
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.solver.verifier.second_reading.choices import Chooser, Search
from wordstep.solver.verifier.second_reading.deriving import Derivation, derive
from wordstep.solver.verifier.second_reading.story import Story, read_story

__all__ = ["Opinion", "read_again"]

_MAX_PARSES = 5


class Opinion(Frozen, frozen=True):
    """With no `value` and no `words`, there was no derivation, or the best ones disagree."""

    value: Fraction | None = None
    unit: str = ""  # the lexicon's name for it, when the value is a measure; or clock, ratio or several
    arithmetic: str = ""
    words: str = ""  # the answer to who, which, or yes or no
    weighed: tuple[Fraction | None, ...] = ()  # the two amounts that decided `words`; or each of several answers
    is_unit_asked: bool = False  # whether the question names `unit`, so that no other will do


def read_again(frames: Sequence[Sequence[Sentence]], lexicon: Lexicon) -> Opinion:
    """`frames` holds, for each sentence, its rival parses."""
    search: Search[Derivation] = Search(len(frames))
    for rank, sentences in enumerate(islice(_parses(frames), _MAX_PARSES)):
        if not search.is_worth(min(rank, 1)):
            break
        search.explore(partial(_derive, read_story(sentences, lexicon), min(rank, 1)))
    if len({(found.value, found.unit, found.words) for found in search.best}) != 1:
        return Opinion()
    return Opinion(*search.best[0])


def _derive(story: Story, strain: int, chooser: Chooser) -> tuple[Derivation, int, int]:
    chooser.charge(strain)
    return derive(story, chooser)


def _parses(frames: Sequence[Sequence[Sentence]]) -> Iterator[list[Sentence]]:
    """The first parse of every sentence, and then each rival in its turn."""
    parsed = [rivals for rivals in frames if rivals]
    first = [rivals[0] for rivals in parsed]
    yield first
    for index, rivals in enumerate(parsed):
        for rival in rivals[1:]:
            yield [*first[:index], rival, *first[index + 1 :]]

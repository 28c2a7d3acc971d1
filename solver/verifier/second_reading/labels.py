"""What tells one amount from another: who, which sort, when, where. A word counts in whichever slot it stands."""

from __future__ import annotations

from collections.abc import Iterable

import msgspec

Words = frozenset[str]
Facet = tuple[Words, ...]
"""The alternatives of one slot: "on Monday and Tuesday" has two."""

NO_WORDS: Words = frozenset()
_MAX_ALTERNATIVES = 16


class Labels(msgspec.Struct, frozen=True):
    facets: dict[str, Facet] = {}
    words: Words = NO_WORDS

    def slot(self, name: str) -> Words:
        facet = self.facets.get(name)
        return NO_WORDS if not facet else facet[0] if len(facet) == 1 else NO_WORDS.union(*facet)

    @property
    def has_list(self) -> bool:
        return any(len(facet) > 1 for facet in self.facets.values())

    def adding(self, name: str, facet: Iterable[Words]) -> Labels:
        fresh = tuple(filter(None, facet))
        if not fresh:
            return self
        joined = tuple([old | new for old in self.facets[name] for new in fresh]) if name in self.facets else fresh
        return Labels({**self.facets, name: joined[:_MAX_ALTERNATIVES]}, self.words.union(*fresh))

    def without(self, *names: str) -> Labels:
        return labels_of({name: facet for name, facet in self.facets.items() if name not in names})

    def only(self, *names: str) -> Labels:
        return labels_of({name: facet for name, facet in self.facets.items() if name in names})

    def over(self, other: Labels) -> Labels:
        """These labels, and those of `other` in the slots that these leave empty."""
        return labels_of(other.facets | self.facets)

    def says(self, facet: Facet) -> bool:
        return any(words <= self.words for words in facet)

    def clashes(self, name: str, wanted: Labels) -> bool:
        """Whether each has a word in this slot that the other lacks."""
        facet = wanted.facets.get(name)
        if not facet or name not in self.facets or self.says(facet):
            return False
        return not wanted.says(self.facets[name]) or ("outside" in wanted.slot(name)) != ("outside" in self.slot(name))


def labels_of(facets: dict[str, Facet]) -> Labels:
    return Labels(facets, NO_WORDS.union(*(words for facet in facets.values() for words in facet)))

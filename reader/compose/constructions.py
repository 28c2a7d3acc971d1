"""The notation for constructions that reword a predication into a plainer one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from wordstep.reader.compose.predications import Predication

Rewording = Callable[[Predication], Predication | None]


class Construction(NamedTuple):
    name: str
    reword: Rewording
    good: Sequence[str]  # sentences that it must reword
    bad: Sequence[str]  # near misses that it must leave alone
    verbs: Collection[str] = ()  # It is tried only on these, if any are given.


class Constructions(list[Construction]):
    def rule(
        self, name: str, *, verbs: Collection[str] = (), good: Sequence[str], bad: Sequence[str]
    ) -> Callable[[Rewording], Rewording]:
        def register(reword: Rewording) -> Rewording:
            self.append(Construction(name, reword, good, bad, verbs))
            return reword

        return register

    def apply(self, predication: Predication) -> Predication:
        """Tries each construction in turn, on what the last one gave."""
        lemma = predication.lemma
        for name, reword, _, _, verbs in self:
            if (not verbs or lemma in verbs) and (plainer := reword(predication)) is not None:
                predication, lemma = plainer.but(rule=name), plainer.lemma
        return predication

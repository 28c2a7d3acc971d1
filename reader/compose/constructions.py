"""The notation for constructions that reword a predication into a plainer one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wordstep.reader.compose.predications import Predication

Rewording = Callable[[Predication], Predication | None]


class Construction(NamedTuple):
    name: str
    reword: Rewording
    good: Sequence[str]  # sentences that it must reword
    bad: Sequence[str]  # near misses that it must leave alone


class Constructions(list[Construction]):
    def rule(self, name: str, *, good: Sequence[str], bad: Sequence[str]) -> Callable[[Rewording], Rewording]:
        def register(reword: Rewording) -> Rewording:
            self.append(Construction(name, reword, good, bad))
            return reword

        return register

    def apply(self, predication: Predication) -> Predication:
        """Tries each construction in turn, on what the last one gave."""
        for construction in self:
            if (plainer := construction.reword(predication)) is not None:
                predication = plainer.but(rule=construction.name)
        return predication

"""Questions and statements about a function of other amounts."""

from __future__ import annotations

from wordstep.frames.facts import Fact
from wordstep.reader.discourse.predications import Predication
from wordstep.reader.discourse.telling import Teller


def tell(teller: Teller, predication: Predication) -> list[Fact]:
    return []

"""The catalog of construction families, and the proposal that a cue in the text gives."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from wordstep.frames.base import Frozen, Span


class SourceSpan(Frozen, frozen=True):
    text: str
    span: Span

    @classmethod
    def of(cls, source: str, span: Span) -> SourceSpan:
        return cls(source[span[0] : span[1]], span)


class Family(Frozen, frozen=True):
    name: str
    roles: tuple[str, ...]
    optional_roles: tuple[str, ...] = ()
    enabled: bool = True


QUANTITY_ENTITY = Family("binding.quantity_entity", ("quantity", "entity"), ("unit",))
STATE_TRANSITION = Family("state_change.transition", ("entity", "change"), enabled=False)

CATALOG: Mapping[str, Family] = MappingProxyType({each.name: each for each in (QUANTITY_ENTITY, STATE_TRANSITION)})


class ConstructionProposal(Frozen, frozen=True):
    """A cue suggests a family. It has no authority, and no argument can give it any."""

    family: str
    cue: SourceSpan
    status: str = "proposed"
    diagnostic_only: bool = True
    serving_allowed: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.cue, SourceSpan):
            raise TypeError(f"a proposal comes from a SourceSpan, not from a {type(self.cue).__name__}")
        if self.family not in CATALOG or not CATALOG[self.family].enabled:
            raise ValueError(f"the catalog has no enabled family called {self.family!r}")
        if (self.status, self.diagnostic_only, self.serving_allowed) != ("proposed", True, False):
            raise ValueError('a proposal has status="proposed", diagnostic_only=True and serving_allowed=False')

"""The user's choices that bear on how a text is read."""

from __future__ import annotations

from wordstep.frames.base import Frozen


class Options(Frozen, frozen=True):
    wide_terms: bool = False
    existential_import: bool | None = None  # None: refuse when the verdict turns on it

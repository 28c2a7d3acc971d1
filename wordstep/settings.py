"""The user's choices for a run, checked once and small enough to send to a worker."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from wordstep.frames.options import Options

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

    Packs = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

FRONTS = ("auto", "reader", "hybrid", "regex")
_EXISTENTIAL_IMPORT: dict[object, bool | None] = {None: None, True: True, False: False, "yes": True, "no": False}


class Keywords(TypedDict, total=False):
    """The keyword options, other than `front`, of every public call that reads a text."""

    lexicon: Packs | Lexicon | None
    wide_terms: bool
    existential_import: bool | str | None


@dataclass(frozen=True)
class Settings:
    front: str = "auto"
    options: Options = field(default_factory=Options)
    packs: tuple[str, ...] = ()  # absolute paths
    loaded: Lexicon | None = None  # stands in for the packs, when the caller has built a lexicon

    @classmethod
    def of(
        cls,
        front: str = "auto",
        *,
        lexicon: Packs | Lexicon | None = None,
        wide_terms: bool = False,
        existential_import: bool | str | None = None,
    ) -> Settings:
        """Settings from the public keyword options; raises ValueError for a value that means nothing."""
        if front not in FRONTS:
            raise ValueError(f"front must be one of {', '.join(FRONTS)}, not {front!r}")
        if existential_import not in _EXISTENTIAL_IMPORT:
            raise ValueError(f"existential_import must be True, False, 'yes', 'no' or None, not {existential_import!r}")
        options = Options(bool(wide_terms), _EXISTENTIAL_IMPORT[existential_import])
        if isinstance(lexicon, str | os.PathLike):
            return cls(front, options, (os.path.abspath(lexicon),))
        if isinstance(lexicon, Sequence):
            return cls(front, options, tuple(os.path.abspath(path) for path in lexicon))
        return cls(front, options, loaded=lexicon)

    @property
    def lexicon(self) -> Lexicon:
        """Raises PackError when a pack cannot be loaded."""
        if self.loaded is not None:
            return self.loaded
        if self.packs:
            return _load_packs(self.packs, tuple(map(_revision, self.packs)))
        from wordstep.lexicon.vocabulary import default_lexicon

        return default_lexicon()


def _revision(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None  # The pack loader has the better message.
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=8)
def _load_packs(packs: tuple[str, ...], revisions: object) -> Lexicon:
    """`revisions` is only part of the cache key, so that an edited pack is loaded again."""
    from wordstep.lexicon.packs import load_lexicon

    return load_lexicon([Path(pack) for pack in packs])

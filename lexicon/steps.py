"""The lemma that each kind of solution step is bound to, from `data/steps.toml`."""

from __future__ import annotations

import tomllib
from pathlib import Path

_TABLES = tomllib.loads((Path(__file__).parent / "data" / "steps.toml").read_text(encoding="utf-8"))

STEP_LEMMAS: dict[str, str] = _TABLES["kinds"]

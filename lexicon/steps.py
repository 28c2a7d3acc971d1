"""The lemma that each kind of solution step is bound to, from `data/steps.toml`."""

from __future__ import annotations

from wordstep.lexicon.table import read_toml

STEP_LEMMAS: dict[str, str] = read_toml("steps.toml")["kinds"]

"""All the constructions, in the order in which they are tried."""

from __future__ import annotations

from wordstep.reader.compose import counted_phrases, idioms, word_order
from wordstep.reader.compose.constructions import Constructions

RULES = Constructions([*word_order.RULES, *idioms.RULES, *counted_phrases.RULES])

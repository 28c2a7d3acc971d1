"""What the school topics know beyond the general rules."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.frames.statements import Amount
from wordstep.reader.infer.board import Board
from wordstep.reader.infer.topics import adjustments, change, running, surfaces

Expansion = Callable[[Board], None]
"""Adds the lots and relations that follow from the told ones, before anything is looked for."""

Finder = Callable[[Board, int, Amount], bool]
"""Relates an amount that is pointed at or asked for to the lots, or writes nothing and gives False."""

Settler = Callable[[Board], bool]
"""Works on the lots once all but the asked amount have been found. It gives True if it has related that one too."""

EXPANSIONS: tuple[Expansion, ...] = (
    running.below_zero,
    surfaces.formulas,
    change.put_tender_by,
    adjustments.adjust_told,
)

FINDERS: tuple[Finder, ...] = (surfaces.is_settled, running.is_settled_later)

SETTLERS: tuple[Settler, ...] = (running.settle, adjustments.adjust_found, change.give_change)

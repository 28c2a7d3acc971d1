"""Formulas."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def answer(model: Model, question: Fact) -> int:
    raise NotImplementedError


def implied(model: Model, wanted: Fact) -> int | None:
    return None

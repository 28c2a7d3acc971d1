"""A whole text as the reader understood it."""

from __future__ import annotations

from typing import Literal

from wordstep.frames.base import Frozen, Span
from wordstep.frames.graph import Graph

Front = Literal["reader", "hybrid", "regex"]


class SentenceReport(Frozen, frozen=True):
    span: Span
    parsed: bool


class Reading(Frozen, frozen=True):
    """The text and all its candidate graphs. Pass it on or show it; its fields are not public."""

    text: str
    graphs: tuple[Graph, ...]
    sentences: tuple[SentenceReport, ...]
    front: Front = "reader"

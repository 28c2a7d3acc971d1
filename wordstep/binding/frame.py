"""What the text offers for one proposal. A frame lists every candidate, and judges none."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from wordstep.binding.proposals import ConstructionProposal, SourceSpan
from wordstep.frames.base import Frozen, Span

Form = Literal["singular", "plural", "either", "mass", "unknown", "pronoun"]
Doubt = Literal["other_family", "unread_sentence", "ambiguous_reading", "inexact_quantity"]


class GroundedScalar(Frozen, frozen=True):
    source: SourceSpan
    value: Fraction


class GroundedMention(Frozen, frozen=True):
    source: SourceSpan
    form: Form


class GroundedUnit(Frozen, frozen=True):
    source: SourceSpan
    dimension: str


class MentionBinding(Frozen, frozen=True):
    type: Literal["quantity_entity", "quantity_unit"]
    quantity: SourceSpan
    target: SourceSpan


class ProblemFrame(Frozen, frozen=True):
    """Scalars, mentions and units are each in the order of the text."""

    text: str
    proposal: ConstructionProposal
    sentence: Span
    scalars: tuple[GroundedScalar, ...] = ()
    mentions: tuple[GroundedMention, ...] = ()
    units: tuple[GroundedUnit, ...] = ()
    bindings: tuple[MentionBinding, ...] = ()
    dimensions: tuple[str, ...] = ()  # what the wording says is measured: "long" allows length and time
    doubts: tuple[Doubt, ...] = ()

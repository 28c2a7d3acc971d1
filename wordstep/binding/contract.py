"""The contract: the one place that may call a binding runnable."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from wordstep.binding.frame import MentionBinding, ProblemFrame
from wordstep.binding.grounding import ground
from wordstep.binding.proposals import ConstructionProposal, SourceSpan
from wordstep.binding.provenance import has_sound_spans
from wordstep.frames.base import Frozen
from wordstep.lexicon.vocabulary import Lexicon

Blocker = Literal[
    "provenance",
    "other_family",
    "unread_sentence",
    "ambiguous_reading",
    "inexact_quantity",
    "list_pairing",
    "rival_quantities",
    "rival_entities",
    "no_entity",
    "no_binding",
    "pronoun",
    "other_sentence",
    "unit_kind_conflict",
    "kind_unproven",
]
Kind = Literal["count", "measurement"]


class ContractAssessment(Frozen, frozen=True):
    proposal: ConstructionProposal
    blockers: tuple[Blocker, ...]
    quantity_kind: Kind | None = None
    quantity: SourceSpan | None = None
    entity: SourceSpan | None = None
    unit: SourceSpan | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.proposal, ConstructionProposal):
            raise TypeError(f"an assessment is made for a proposal, not for a {type(self.proposal).__name__}")
        if not self.blockers and not (self.quantity_kind and self.quantity and self.entity):
            raise ValueError("an assessment with no blocker needs a quantity, an entity and a quantity_kind")

    @property
    def runnable(self) -> bool:
        return not self.blockers


def assess(frame: ProblemFrame, lexicon: Lexicon | None = None) -> ContractAssessment:
    """Judge a frame from anywhere. The text is read again, since true spans can still be widened or left out."""
    if not isinstance(frame, ProblemFrame):
        raise TypeError(f"assess takes a ProblemFrame, not a {type(frame).__name__}")
    if frame not in ground(frame.text, lexicon):
        return ContractAssessment(frame.proposal, ("provenance",))
    return _judge(frame)


def assess_text(text: str, lexicon: Lexicon | None = None) -> list[tuple[ProblemFrame, ContractAssessment]]:
    """Every frame of a text with its assessment, from one reading of it."""
    return [(frame, _judge(frame)) for frame in ground(text, lexicon)]


def _judge(frame: ProblemFrame) -> ContractAssessment:
    proposal, cue = frame.proposal, frame.proposal.cue
    if "other_family" in frame.doubts:  # The roles of this family then do not apply.
        return ContractAssessment(proposal, ("other_family",), quantity=cue)
    if not has_sound_spans(frame):
        # Two readings may cut the same words differently, which is no fault of the spans.
        return ContractAssessment(proposal, frame.doubts or ("provenance",))
    if "unread_sentence" in frame.doubts:
        return ContractAssessment(proposal, frame.doubts, quantity=cue)
    role_blockers = tuple(_role_blockers(frame))
    unit = frame.units[0] if len(frame.units) == 1 else None
    if unit is not None and MentionBinding("quantity_unit", cue, unit.source) not in frame.bindings:
        role_blockers += ("no_binding",)
    blockers: tuple[Blocker, ...] = (*frame.doubts, *role_blockers)
    kind: Kind | None = None
    if frame.dimensions and (unit.dimension not in frame.dimensions if unit else frame.mentions):
        blockers += ("unit_kind_conflict",)
    elif not role_blockers:
        kind = "measurement" if unit else "count" if not frame.units and _is_count(frame) else None
        blockers += () if kind else ("kind_unproven",)
    entity = None if role_blockers else frame.mentions[0].source
    return ContractAssessment(proposal, blockers, kind, cue, entity, unit.source if unit else None)


def _role_blockers(frame: ProblemFrame) -> Iterator[Blocker]:
    start, end = frame.sentence
    if any(not start <= mention.source.span[0] < end for mention in frame.mentions):
        yield "other_sentence"
    elif len(frame.scalars) > 1:
        yield "list_pairing" if len(frame.mentions) > 1 else "rival_quantities"
    elif len(frame.mentions) > 1:
        yield "rival_entities"
    elif not frame.mentions:
        yield "no_entity"
    elif MentionBinding("quantity_entity", frame.proposal.cue, frame.mentions[0].source) not in frame.bindings:
        yield "no_binding"
    if any(mention.form == "pronoun" for mention in frame.mentions):
        yield "pronoun"


def _is_count(frame: ProblemFrame) -> bool:
    """The positive evidence: a whole number, and a known count noun that agrees with it."""
    value = frame.scalars[0].value
    agrees = frame.mentions[0].form in ("either", "singular" if value == 1 else "plural")
    return agrees and value >= 0 and value.denominator == 1

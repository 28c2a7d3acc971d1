"""The diagnosis of a whole text, and its JSON form."""

from __future__ import annotations

from typing import Any

from wordstep.binding.contract import ContractAssessment, assess_text
from wordstep.binding.proposals import CATALOG, ConstructionProposal, SourceSpan
from wordstep.frames.base import Frozen
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.result import json_line

FORMAT_VERSION = 1


class Diagnosis(Frozen, frozen=True):
    """The two lists are parallel: one entry for each number, in the order of the text."""

    proposals: tuple[ConstructionProposal, ...]
    assessments: tuple[ContractAssessment, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "proposals": [_proposal(proposal) for proposal in self.proposals],
            "assessments": [_assessment(assessment) for assessment in self.assessments],
        }

    def to_json(self) -> str:
        return json_line(self.to_dict())


def diagnose(text: str, lexicon: Lexicon | None = None) -> Diagnosis:
    """Propose, ground and assess each number of the text. Raises RefusalError past the reader's size limits."""
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    judged = assess_text(text, lexicon)
    return Diagnosis(tuple(frame.proposal for frame, _ in judged), tuple(assessment for _, assessment in judged))


def _source(source: SourceSpan | None) -> dict[str, Any] | None:
    return None if source is None else {"text": source.text, "span": list(source.span)}


def _proposal(proposal: ConstructionProposal) -> dict[str, Any]:
    family = CATALOG[proposal.family]
    return {
        "family": family.name,
        "roles": list(family.roles),
        "optional_roles": list(family.optional_roles),
        "cue": _source(proposal.cue),
        "status": proposal.status,
        "diagnostic_only": proposal.diagnostic_only,
        "serving_allowed": proposal.serving_allowed,
        "version": FORMAT_VERSION,
    }


def _assessment(assessment: ContractAssessment) -> dict[str, Any]:
    return {
        "runnable": assessment.runnable,
        "quantity_kind": assessment.quantity_kind,
        "blockers": list(assessment.blockers),
        "quantity": _source(assessment.quantity),
        "entity": _source(assessment.entity),
        "unit": _source(assessment.unit),
    }

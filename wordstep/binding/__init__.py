"""The diagnostic `binding.quantity_entity`: is a number tied, beyond doubt, to one thing in its sentence?

It never produces an answer, and nothing on the answering path imports it.
"""

from wordstep.binding.contract import ContractAssessment, assess
from wordstep.binding.frame import (
    GroundedMention,
    GroundedScalar,
    GroundedUnit,
    MentionBinding,
    ProblemFrame,
)
from wordstep.binding.grounding import ground
from wordstep.binding.proposals import CATALOG, ConstructionProposal, SourceSpan
from wordstep.binding.report import Diagnosis, diagnose

__all__ = [
    "CATALOG",
    "ConstructionProposal",
    "ContractAssessment",
    "Diagnosis",
    "GroundedMention",
    "GroundedScalar",
    "GroundedUnit",
    "MentionBinding",
    "ProblemFrame",
    "SourceSpan",
    "assess",
    "diagnose",
    "ground",
]

import os
import shutil
import subprocess
import sys
import sysconfig
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from wordstep import binding
from wordstep.binding import (
    CATALOG,
    ConstructionProposal,
    ContractAssessment,
    GroundedMention,
    GroundedScalar,
    GroundedUnit,
    MentionBinding,
    ProblemFrame,
    SourceSpan,
    assess,
    diagnose,
    ground,
    grounding,
)
from wordstep.binding.provenance import has_sound_spans

ROOT = Path(__file__).resolve().parents[2]
FAMILY = "binding.quantity_entity"
TEXT = "Noor has 7 shells."
SEVEN, SHELLS = SourceSpan("7", (9, 10)), SourceSpan("shells", (11, 17))


def hand_built(quantity=SEVEN, entity=SHELLS, text=TEXT, value=7):
    return ProblemFrame(
        text,
        ConstructionProposal(FAMILY, quantity),
        (0, len(text)),
        scalars=(GroundedScalar(quantity, Fraction(value)),),
        mentions=(GroundedMention(entity, "plural"),),
        bindings=(MentionBinding("quantity_entity", quantity, entity),),
    )


def test_a_proposal_is_born_with_no_authority():
    (proposal,) = diagnose(TEXT).proposals
    assert (proposal.status, proposal.diagnostic_only, proposal.serving_allowed) == ("proposed", True, False)
    with pytest.raises(AttributeError):
        proposal.serving_allowed = True


@pytest.mark.parametrize("claim", [{"status": "runnable"}, {"diagnostic_only": False}, {"serving_allowed": True}])
def test_a_proposal_cannot_be_given_authority(claim):
    with pytest.raises(ValueError, match="a proposal has"):
        ConstructionProposal(FAMILY, SEVEN, **claim)


def test_no_proposal_is_built_from_an_assessment():
    with pytest.raises(TypeError, match="not from a ContractAssessment"):
        ConstructionProposal(FAMILY, assess(hand_built()))


def test_an_assessment_is_made_only_for_a_proposal():
    with pytest.raises(TypeError, match="for a proposal"):
        ContractAssessment(None, (), "count", SEVEN, SHELLS)
    with pytest.raises(TypeError, match="takes a ProblemFrame"):
        assess(assess(hand_built()))
    with pytest.raises(ValueError, match="no blocker"):
        ContractAssessment(ConstructionProposal(FAMILY, SEVEN), ())


def test_only_an_assessment_can_say_runnable():
    assert [name for name in binding.__all__ if hasattr(getattr(binding, name), "runnable")] == ["ContractAssessment"]


def test_the_catalog_has_the_roles_and_keeps_events_off():
    assert (CATALOG[FAMILY].roles, CATALOG[FAMILY].optional_roles) == (("quantity", "entity"), ("unit",))
    for family in ("state_change.transition", "binding.invented"):
        with pytest.raises(ValueError, match="no enabled family"):
            ConstructionProposal(family, SEVEN)


def test_a_true_hand_built_frame_is_runnable():
    assert has_sound_spans(hand_built())
    assert assess(hand_built()).runnable


FALSE_SPANS = {
    "widened over the number": hand_built(entity=SourceSpan("7 shells", (9, 17))),
    "widened without its text": hand_built(entity=SourceSpan("shells", (11, 18))),
    "invented": hand_built(entity=SourceSpan("stones", (11, 17))),
    "out of bounds": hand_built(entity=SourceSpan("shells.", (11, 40))),
    "from the end": hand_built(entity=SourceSpan("shells", (-7, -1))),
    "backwards": hand_built(entity=SourceSpan("", (17, 11))),
    "mismatched": hand_built(quantity=SourceSpan("7", (8, 9))),
    "bound to nothing": replace(hand_built(), mentions=()),
    "out of order": replace(
        hand_built(), mentions=(GroundedMention(SHELLS, "plural"), GroundedMention(SourceSpan("Noor", (0, 4)), "mass"))
    ),
}
TRUE_SPANS_MISUSED = {
    "widened with its text": hand_built(entity=SourceSpan("shells.", (11, 18))),
    "another noun": hand_built(entity=SourceSpan("Noor", (0, 4))),
    "another value": hand_built(value=8),
    "a rival left out": hand_built(text="Noor has 7 shells and stones."),
    "an invented unit": replace(hand_built(), units=(GroundedUnit(SourceSpan("has", (5, 8)), "mass"),)),
}


@pytest.mark.parametrize("name", FALSE_SPANS | TRUE_SPANS_MISUSED)
def test_a_frame_that_the_text_does_not_bear_out_is_blocked(name):
    frame = (FALSE_SPANS | TRUE_SPANS_MISUSED)[name]
    assessment = assess(frame)
    assert (assessment.runnable, assessment.blockers, assessment.entity) == (False, ("provenance",), None)
    assert has_sound_spans(frame) == (name in TRUE_SPANS_MISUSED)


def test_the_contract_does_not_trust_the_grounding(monkeypatch):
    (jug,) = ground("The jug holds 3 liters of milk.")
    frames = [FALSE_SPANS["invented"], replace(jug, bindings=jug.bindings[:1])]
    monkeypatch.setattr("wordstep.binding.contract.ground", lambda *_: frames)
    assert [each.blockers for each in diagnose("").assessments] == [("provenance",), ("no_binding",)]


def test_readings_that_disagree_block_the_binding(monkeypatch):
    reader = grounding.read_text(TEXT)
    (sentence,) = reader.read
    ((clause,),) = sentence.readings
    reader.read = [sentence._replace(readings=((clause,), (replace(clause, parts=()),)))]
    monkeypatch.setattr(grounding, "read_text", lambda *_: reader)
    assert [each.blockers for each in diagnose(TEXT).assessments] == [("ambiguous_reading",)]


def test_answering_never_loads_the_diagnostic():
    script = (
        "import sys, wordstep, wordstep.cli.solve, wordstep.cli.batch\n"
        "assert wordstep.parse_and_solve('Noor has 7 shells. How many shells does she have?').answer == '7'\n"
        "print([name for name in sys.modules if 'wordstep.binding' in name])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(("importer", "status"), [("cli/bind.py", 0), ("cli/solve.py", 1), ("solver/trace.py", 1)])
def test_the_import_rule_admits_only_the_bind_command(tmp_path, importer, status):
    for name in ("__init__.py", "binding/__init__.py", "cli/__init__.py", "solver/__init__.py", "cli/bind.py"):
        (tmp_path / "wordstep" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "wordstep" / name).touch()
    (tmp_path / "wordstep" / importer).write_text("import wordstep.binding\n")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    linter = Path(sysconfig.get_path("scripts")) / "lint-imports"
    done = subprocess.run(
        [linter, "--no-cache", "--contract", "binding-is-diagnostic"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, f"{status} broken" in done.stdout) == (status, True), done.stdout

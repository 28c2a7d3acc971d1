"""The cases of `proofs.toml`, each of which needs one small rule of wording."""

import tomllib
from pathlib import Path

import pytest

from wordstep import parse_and_solve

PROOFS = tomllib.loads(Path(__file__).with_name("proofs.toml").read_text(encoding="utf-8"))["proofs"]


@pytest.mark.parametrize(
    ("text", "steps"),
    [pytest.param(*case, id=f"{file}-{n}") for file, each in PROOFS.items() for n, case in enumerate(each)],
)
def test_a_proof_is_told_in_these_steps(text, steps):
    told = parse_and_solve(text).steps
    assert [f"{step.text} {step.equation}" if step.equation else step.text for step in told] == steps

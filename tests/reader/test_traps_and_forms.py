"""Minimal pairs, and numbers and text as people type them. A null gold means that no answer follows."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from wordstep import parse_and_solve

FOLDER = Path(__file__).resolve().parents[2] / "evals" / "cases"


def cases(name):
    rows = [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]
    return [pytest.param(row["text"], row["gold"] and Fraction(row["gold"]), id=row["id"]) for row in rows]


@pytest.mark.parametrize(("text", "gold"), cases("traps.jsonl"))
def test_no_trap_is_answered_wrongly(text, gold):
    result = parse_and_solve(text)
    assert result.status == "refused" or (gold is not None and result.value == gold), f"{text} -> {result}"


@pytest.mark.parametrize(("text", "gold"), cases("forms.jsonl"))
def test_every_form_is_read(text, gold):
    result = parse_and_solve(text)
    assert (result.status, result.value) == ("refused" if gold is None else "answered", gold), f"{text} -> {result}"

"""The grammar: ordinary English, as named rules in families. `reader/rules.py` explains the notation."""

from __future__ import annotations

from functools import cache

from wordstep.reader.grammar import (
    amounts,
    asides,
    clauses,
    coordination,
    dependents,
    expressions,
    fixed_phrases,
    letters,
    logic_clauses,
    logic_sentences,
    measures,
    names,
    nominals,
    notation,
    noun_phrases,
    part_rows,
    parts,
    questions,
    sentences,
    standards,
    subjects,
    verbs,
)
from wordstep.reader.rules import Grammar

FAMILIES = (
    fixed_phrases,
    amounts,
    nominals,
    notation,
    noun_phrases,
    names,
    measures,
    letters,
    coordination,
    parts,
    part_rows,
    verbs,
    subjects,
    clauses,
    questions,
    sentences,
    dependents,
    standards,
    asides,
    expressions,
    logic_clauses,
    logic_sentences,
)
GOALS = ("Sentence", "Statement")


@cache
def english() -> Grammar:
    return Grammar(rule for family in FAMILIES for rule in family.RULES.rules)

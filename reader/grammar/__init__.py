"""The grammar: ordinary English, as named rules in families. `reader/rules.py` explains the notation."""

from __future__ import annotations

from functools import cache

from wordstep.reader.grammar import (
    amounts,
    asides,
    clauses,
    conversions,
    coordination,
    deeds,
    dependents,
    directions,
    equations,
    exercises,
    expressions,
    fixed_phrases,
    formulas,
    fronts,
    givens,
    letters,
    logic_clauses,
    logic_sentences,
    measures,
    names,
    nominals,
    notation,
    noun_phrases,
    of_phrases,
    operands,
    operations,
    part_rows,
    parts,
    questions,
    ratios,
    sentences,
    standards,
    subjects,
    unknowns,
    verbs,
)
from wordstep.reader.rules import Grammar

FAMILIES = (
    fixed_phrases,
    amounts,
    nominals,
    notation,
    noun_phrases,
    of_phrases,
    names,
    measures,
    ratios,
    letters,
    coordination,
    parts,
    fronts,
    part_rows,
    verbs,
    subjects,
    clauses,
    questions,
    sentences,
    dependents,
    standards,
    givens,
    asides,
    expressions,
    formulas,
    operations,
    operands,
    conversions,
    unknowns,
    deeds,
    equations,
    exercises,
    directions,
    logic_clauses,
    logic_sentences,
)
GOALS = ("Sentence", "Statement", "Exercise", "Directed", "Offer")


@cache
def english() -> Grammar:
    return Grammar(rule for family in FAMILIES for rule in family.RULES.rules)

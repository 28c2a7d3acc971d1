"""The grammar: ordinary English, as named rules in families. `reader/rules.py` explains the notation."""

from __future__ import annotations

from functools import cache

from wordstep.reader.grammar import (
    amounts,
    clauses,
    expressions,
    fixed_phrases,
    logic_clauses,
    logic_sentences,
    nominals,
    noun_phrases,
    parts,
    questions,
    sentences,
    verbs,
)
from wordstep.reader.rules import Grammar

FAMILIES = (
    fixed_phrases,
    amounts,
    nominals,
    noun_phrases,
    parts,
    verbs,
    clauses,
    questions,
    sentences,
    expressions,
    logic_clauses,
    logic_sentences,
)
GOALS = ("Sentence", "Statement")


@cache
def english() -> Grammar:
    return Grammar(rule for family in FAMILIES for rule in family.RULES.rules)

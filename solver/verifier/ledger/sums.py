"""The proof in symbols: no amount enters a sum twice, kinds cancel, and words give the signs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Relation
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.ledger.story import Story


class Term(NamedTuple):
    sign: int
    quantity: int


def _is_plain_sum(relation: Relation) -> bool:
    return relation.operation in ("sum", "same") and relation.schema not in ("comparison", "formula")


def sums_of(proof: Proof) -> list[list[Term]]:
    """The terms of each outermost sum. A sum that is a term of just one other is written out in it."""
    sums = [relation for relation in proof.relations if _is_plain_sum(relation)]
    defining: dict[int, Relation] = {}
    for relation in sums:
        uses = proof.uses[relation.result]
        is_interim = len(uses) == 2 and all(map(_is_plain_sum, uses)) and relation.result not in proof.givens
        if is_interim and any(relation.result in each.operands for each in uses):
            defining[relation.result] = relation
    return [_terms(relation, defining) for relation in sums if relation.result not in defining]


def _terms(relation: Relation, defining: dict[int, Relation]) -> list[Term]:
    terms, pending = [], [(1, relation)]
    while pending:
        outer, relation = pending.pop()
        for sign, operand in zip(relation.signs or (1,), relation.operands, strict=True):
            if operand in defining:
                pending.append((outer * sign, defining[operand]))
            else:
                terms.append(Term(outer * sign, operand))
    return terms


def check_sums(story: Story) -> Iterator[WordUse]:
    for terms in sums_of(story.proof):
        for term, count in Counter(terms).items():
            if count > 1:
                yield unspent(_span(story, term.quantity), "two_routes")
    for relation in story.proof.relations:
        if _is_plain_sum(relation):
            yield from _check_kinds(story, relation)
        if relation.operation == "sum":
            yield from _check_signs(story, relation)


def _span(story: Story, quantity: int) -> Span:
    graph, given = story.proof.graph, story.proof.givens.get(quantity)
    return (*(given.spans if given else ()), *graph.quantities[quantity].spans, graph.question)[0]


def _check_kinds(story: Story, relation: Relation) -> Iterator[WordUse]:
    quantities, lexicon = story.proof.graph.quantities, story.lexicon
    whole = quantities[relation.result].measure
    for operand in relation.operands:
        part = quantities[operand].measure
        if whole.dimension == part.dimension == "count" and whole.unit and part.unit and whole.unit != part.unit:
            mention = story.terms.get(operand)
            names = {part.unit, *((mention.kind, *mention.sorts) if mention else ())}
            if GROUPS["anything"].isdisjoint((whole.unit, part.unit)) and not any(
                lexicon.may_be(name, whole.unit) or lexicon.may_be(whole.unit, name) for name in sorted(names)
            ):
                yield unspent(_span(story, operand), "kinds_differ")


def _check_signs(story: Story, relation: Relation) -> Iterator[WordUse]:
    for sign, operand in zip(relation.signs, relation.operands, strict=True):
        mention = story.terms.get(operand)
        degree = mention.phrase.amount.degree if mention and mention.phrase.amount else None
        if mention is None or degree is None:
            continue
        is_less = degree.norm in GROUPS["less"]
        if relation.schema == "comparison":
            if operand == relation.operands[-1] and is_less != (sign < 0):
                yield unspent(degree.span, "direction")
        elif is_less and sign > 0:
            yield unspent(degree.span, "direction")

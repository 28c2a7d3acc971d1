"""Of amounts that are told alike, a total takes in none that the question sets apart."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.solver.verifier.ledger.clauses import Mention
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import MULTIPLYING, Term
from wordstep.solver.verifier.ledger.rivals import Rivals
from wordstep.solver.verifier.ledger.story import Story

_MOST_TERMS = 12
"""A longer sum is a list of all that there is."""


def check_terms(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    sums = [
        terms for relation, terms in proof.sums if relation.result not in proof.givens and 1 < len(terms) <= _MOST_TERMS
    ]
    if not sums or proof.does("comparison", "fraction", "shortfall", "formula"):
        return
    rivals = Rivals(story)
    for terms in sums:
        factors = [(term.sign, leaves(story, term)) for term in terms]
        for sign, own in factors:
            fellows = [each for other, each in factors if each is not own and (other == sign or story.changes)]
            yield from (unspent(m.span, "other_term") for each in fellows if (m := rivals.set_apart(own, each)))


def leaves(story: Story, term: Term) -> list[Mention]:
    """The numbers of the text that a term is a product of."""
    pending, found = [term.quantity], []
    for quantity in pending:
        if quantity in story.terms:
            found.append(story.terms[quantity])
            continue
        for relation in story.proof.uses[quantity]:
            if relation.result == quantity and (relation.operation in MULTIPLYING or relation.operation == "same"):
                pending += [each for each in relation.operands if each not in pending]
    return found

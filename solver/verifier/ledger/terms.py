"""Of amounts that are told alike, a total takes in none that the question sets apart."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from wordstep.solver.verifier.ledger.clauses import Mention
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import MULTIPLYING, Term
from wordstep.solver.verifier.ledger.rivals import Rivals
from wordstep.solver.verifier.ledger.story import Story

_MOST_TERMS = 12
"""A longer sum is a list of all that there is."""


def check_terms(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    yield from _shares_of_themselves(story)
    yield from _fellows_taken_for_wholes(story)
    sums = [
        terms for relation, terms in proof.sums if relation.result not in proof.givens and 1 < len(terms) <= _MOST_TERMS
    ]
    if not sums or proof.does("comparison", "fraction", "shortfall", "formula"):
        return
    rivals = Rivals(story)
    for terms in sums:
        yield from _check_added(story, terms)
        factors = [(term.sign, leaves(story, term)) for term in terms]
        for sign, own in factors:
            fellows = [each for other, each in factors if each is not own and (other == sign or story.changes)]
            yield from (unspent(m.span, "other_term") for each in fellows if (m := rivals.set_apart(own, each)))


def _shares_of_themselves(story: Story) -> Iterator[WordUse]:
    """If half are on the roof and a third on the wall, the 30 "on the roof" are that half, and not the whole."""
    wholes: dict[Mention, list[Mention]] = {}
    for relation in (each for each in story.proof.relations if each.rule == "share"):
        share, whole = (story.terms.get(each) for each in relation.operands)
        if share and whole and share.saying is not whole.saying:
            wholes.setdefault(whole, []).append(share)
    for whole, shares in wholes.items():
        elsewhere = [each for each in shares if _places(each) and _places(each).isdisjoint(_places(whole))]
        if elsewhere and any(not _places(each).isdisjoint(_places(whole)) for each in shares):
            yield unspent(whole.span, "other_term")


def _fellows_taken_for_wholes(story: Story) -> Iterator[WordUse]:
    """If 30 "are red" and 12 "are green", the 12 are beside the 30, and are not taken out of them."""
    for relation, terms in story.proof.sums:
        signed = [(-sign, each) for sign, each in terms] + [(1, relation.result)]
        told = [(sign, story.terms[each]) for sign, each in signed if each in story.terms]
        for (sign, first), (other, second) in combinations(sorted(told, key=lambda each: each[1].span), 2):
            if sign != other and _are_sorted_alike(first, second):
                yield unspent(first.span, "other_term")


def _are_sorted_alike(first: Mention, second: Mention) -> bool:
    """One verb says something of each, and not the same thing."""
    is_subject = second.slot == "subject" or second.saying.host is first.saying
    if first.slot != "subject" or not is_subject or first.saying.lemma != second.saying.lemma or first.saying.is_total:
        return False
    said, also = _said_of(first), _said_of(second)
    return first.saying is not second.saying and bool(said and also) and not (said <= also or also <= said)


def _said_of(count: Mention) -> set[str]:
    """What sorts a counted subject: not where it is, since a part may be somewhere within that."""
    sayings = [count.saying, *(each for each in count.saying.dependents if each.link in ("to", "ing"))]
    things = [each for saying in sayings for each in saying.mentions if each.slot in ("object", "for", "like")]
    adjectives = {part.word.lemma for part in count.saying.parts if part.kind == "adjective" and part.word}
    return adjectives | {each.noun for each in things if each.noun and not each.numbers}


def _places(amount: Mention) -> set[str]:
    return {each.noun for each in amount.saying.mentions if each.place in ("in", "on", "at") and each.noun}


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


def _check_added(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    added = [story.terms[quantity] for sign, quantity in terms if quantity in story.terms and sign > 0]
    yield from (unspent(each.span, "other_term") for each in _left_behind(story, added))
    yield from (unspent(each.span, "two_routes") for each in added if _sums_up_the_last(each, added))


def _left_behind(story: Story, added: list[Mention]) -> list[Mention]:
    """After rope and chain, to cut up "the rope" is not to cut up the chain."""
    kinds = {each.kind for each in added}
    since = max((each.span[1] for each in added), default=0)
    later = [each for saying in story.sayings if saying.span[0] > since for each in saying.mentions]
    named = kinds & {each.noun for each in later}
    is_picked = len(named) == 1 < len(kinds - {""}) and any(each.noun in named and each.is_definite for each in later)
    return [each for each in added if each.kind not in named] if is_picked and story.proof.does("division") else []


def _sums_up_the_last(total: Mention, added: list[Mention]) -> bool:
    """As the 7 of "bought 3 figs and 4 figs, 7 in all" does."""
    saying = total.saying
    is_bare = saying.link == "gap" and saying.is_total and len(saying.mentions) == 1 and saying.clause.subject is None
    return is_bare and any(each.saying is saying.host and total.kind in ("", each.kind) for each in added)

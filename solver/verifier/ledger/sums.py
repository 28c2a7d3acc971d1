"""The proof in symbols: no amount enters a sum twice, kinds cancel, and words give the signs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Relation
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.contrasts import scales
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Proof
from wordstep.solver.verifier.ledger.story import Story


class Term(NamedTuple):
    sign: int
    quantity: int


def _is_plain_sum(relation: Relation) -> bool:
    return relation.operation in ("sum", "same") and relation.schema not in ("comparison", "formula")


def sums_of(proof: Proof) -> list[list[Term]]:
    return [terms for _, terms in outer_sums(proof)]


def outer_sums(proof: Proof) -> list[tuple[Relation, list[Term]]]:
    """The terms of each outermost sum. A sum that is a term of just one other is written out in it."""
    sums = [relation for relation in proof.relations if _is_plain_sum(relation)]
    defining: dict[int, Relation] = {}
    for relation in sums:
        uses = proof.uses[relation.result]
        is_interim = len(uses) == 2 and all(map(_is_plain_sum, uses)) and relation.result not in proof.givens
        if is_interim and any(relation.result in each.operands for each in uses):
            defining[relation.result] = relation
    return [(relation, _terms(relation, defining)) for relation in sums if relation.result not in defining]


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
        yield from _check_crossing(story, terms)
        yield from _check_retelling(story, terms)
        yield from _check_overlap(story, terms)
    for relation in story.proof.relations:
        if _is_plain_sum(relation):
            yield from _check_kinds(story, relation)
        if relation.operation == "sum":
            yield from _check_signs(story, relation)
            yield from _check_shares(story, relation)
    for relation, terms in outer_sums(story.proof):
        yield from _check_directions(story, relation, terms)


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


def _check_crossing(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """Two rates that each go with their own count are not each multiplied by both."""
    pairs = [each.operands for _, term in terms for each in story.proof.uses[term] if each.result == term and each.operation == "product"]
    rates, counts = Counter(rate for rate, _ in pairs), Counter(count for _, count in pairs)
    for rate, count in pairs:
        told = [story.terms.get(rate), story.terms.get(count)]
        if rates[rate] > 1 and counts[count] > 1 and all(told) and any(_is_named_apart(each) for each in told if each):
            yield unspent(_span(story, count), "two_routes")


def _is_named_apart(mention: Mention) -> bool:
    return True


def _check_retelling(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """ "So Bo received 6" and "that $25" tell again the term before."""
    seen: set[tuple[int, Fraction]] = set()
    for sign, quantity in sorted(terms, key=lambda term: _span(story, term.quantity)):
        if (mention := story.terms.get(quantity)) is None:
            continue
        key, joiners = (sign, mention.numbers[0].value), {word.norm for word in mention.saying.clause.joiners}
        determiner = mention.phrase.determiner
        is_said_again = "so" in joiners or mention.saying.lemma in ("be", "mean") and mention.saying.link == "relative"
        if key in seen and (is_said_again or mention.slot == "apposition" or (determiner and determiner.norm in _POINTING)):
            yield unspent(mention.numbers[0].span, "two_routes")
        seen.add(key)


_POINTING = ("that", "those", "this", "these", "the")


def _check_overlap(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """Those who like one thing may like another too."""
    mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
    for sign in (1, -1):
        sayings = [
            each
            for term in terms
            if term.sign == sign and (mention := story.terms.get(term.quantity))
            for each in _said_of(mention)
            if each.lemma in GROUPS["compatible"] and each.clause.form in ("base", "present") and not each.clause.negation and each.objects
        ]
        if len(sayings) > 1 and sayings[1].verb and "both" not in story.text.text and sign > 0:
            yield unspent(sayings[1].verb.span, "overlap")


def _said_of(mention: Mention) -> list[Saying]:
    saying = mention.saying
    return [saying] if mention.slot == "subject" else [each for each in saying.dependents if each.link == "relative" and not each.numbered]


def _check_shares(story: Story, relation: Relation) -> Iterator[WordUse]:
    """ "Half of" and "twice" are no terms of a sum, unless all its terms are shares."""
    mentions = [story.terms[each] for each in relation.operands if each in story.terms]
    shares = [each for each in mentions if scales(each) and each.phrase.of is not None and not each.noun]
    if shares and any(number.value > 1 and number.value.denominator == 1 and not number.percent for each in mentions for number in each.numbers):
        yield unspent(shares[0].numbers[0].span, "kinds_differ")


def _check_directions(story: Story, relation: Relation, terms: list[Term]) -> Iterator[WordUse]:
    """What one holder gets and what the same holder loses do not go the same way."""
    signs: dict[tuple[str, str], int] = {}
    for sign, quantity in (*terms, Term(-1, relation.result)):
        mention = story.terms.get(quantity) or story.unknowns.get(quantity)
        if mention is None or mention.place != "object" or mention.saying.clause.passive or not mention.saying.holder:
            continue
        saying = mention.saying
        way = _WAYS.get(story.verb_class(saying))
        if way and not saying.clause.negation:
            signs[saying.holder, way] = sign
            if signs.get((saying.holder, "in" if way == "out" else "out")) == sign:
                yield unspent(saying.verb.span if saying.verb else saying.span, "direction")


_WAYS = {"get": "in", "give": "out", "consume": "out", "pay": "out"}

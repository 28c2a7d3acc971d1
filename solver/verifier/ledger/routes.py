"""Worked out in symbols, no amount enters a sum by two routes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import Term
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.ledger.terms import leaves


def check_routes(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    for relation, terms in proof.sums:
        yield from (unspent(proof.span(term.quantity), "two_routes") for term, n in Counter(terms).items() if n > 1)
        yield from _made_twice(story, terms)
        told = [(sign, story.terms[quantity]) for sign, quantity in terms if quantity in story.terms]
        yield from _retold(sorted(told, key=lambda each: each[1].span))
        yield from _frames(told)
        yield from _short_of_members(story, story.terms.get(relation.result), len(terms))
        if all(term.sign > 0 for term in terms) and len(terms) > 1:
            yield from _overlapping([mention for _, mention in told], proof.asked.dimension)
            yield from _parts_beside_wholes(story, [mention for _, mention in told])
            yield from _totals_among(story, terms) if relation.schema == "parts" else ()
    yield from _crossed(story)
    wholes = Counter(each.result for each in proof.relations if each.schema == "parts" and each.result in proof.givens)
    yield from (unspent(proof.span(whole), "two_routes") for whole, count in wholes.items() if count > 1)


def _made_twice(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """Two products of the very same numbers of the text are one amount, unless the text says them of several."""
    products = [(term.sign, frozenset(leaves(story, term))) for term in terms if term.quantity not in story.terms]
    for (_, factors), count in Counter(products).items():
        is_shared = any(each.saying.subject and each.saying.subject.phrase.conjuncts for each in factors)
        if count > 1 and len(factors) > 1 and not is_shared:
            yield unspent(min(each.span for each in factors), "two_routes")


def _retold(terms: list[tuple[int, Mention]]) -> Iterator[WordUse]:
    seen: dict[tuple[int, Fraction], Mention] = {}
    for sign, mention in terms:
        number = mention.numbers[0]
        earlier = seen.get((sign, number.value))
        if (earlier and _tells_again(mention, earlier)) or (mention.slot != "subject" and "same" in mention.modifiers):
            yield unspent(number.span, "two_routes")
        seen[sign, number.value] = mention


def _frames(terms: list[tuple[int, Mention]]) -> Iterator[WordUse]:
    """The 20 minutes "in a 90-minute game", and 25 "out of 55", are part of it."""
    inside = {(sign, each.saying) for sign, each in terms if each.place in ("subject", "object")}
    for sign, mention in terms:
        is_size = mention.slot == "size" and any(
            each.saying is mention.saying and each.place != mention.place and other == sign for other, each in terms
        )
        is_frame = is_size or (mention.place in ("in", "during", "out of", "from") and (sign, mention.saying) in inside)
        if is_frame or (_is_some_of_them(mention) and (sign, mention.saying.host) in inside):
            yield unspent(mention.numbers[0].span, "two_routes")


def _is_some_of_them(mention: Mention) -> bool:
    """As the 8 of "20 pies, 8 with cherries" is."""
    saying = mention.saying
    is_aside = saying.link == "gap" and not saying.joiners and not mention.noun
    has_trait = any(each.slot == "with" for each in saying.mentions)
    return is_aside and has_trait and saying.host is not None and len(saying.host.dependents) == 1


def _short_of_members(story: Story, total: Mention | None, count: int) -> Iterator[WordUse]:
    """What three people have together is no sum of two of them."""
    subject = total.saying.subject if total and total.saying.is_total | ("combined" in total.saying.lemmas) else None
    if subject is None and total and total.saying.host:
        subject = total.saying.host.subject if "combined" in total.saying.host.lemmas else None
    if subject and len(subject.phrase.conjuncts) > count > 1 and story.proof.does("sum", "rest"):
        yield unspent(subject.span, "uncounted_thing")


def _tells_again(mention: Mention, earlier: Mention) -> bool:
    """As "so Bo received 6", "which is 12 eggs", "that $25" and "the book cost $10" do."""
    saying, subject, before = mention.saying, mention.saying.subject, earlier.saying
    is_gloss = mention.slot == "apposition" or (saying.lemma in ("be", "mean") and saying.link in ("relative", "gap"))
    is_gloss = is_gloss or any(each.lemma == "be" and not each.mentions for each in before.dependents)
    is_bought = subject is not None and subject.is_definite and subject.noun in before.lemmas
    is_price = is_bought and saying.lemma == "cost" != before.lemma
    is_pointed_at = mention.article == "definite" and not mention.sorts
    return (is_gloss and before.lemma != "be") or is_price or is_pointed_at or "so" in saying.joiners


def _overlapping(terms: list[Mention], dimension: str) -> Iterator[WordUse]:
    """Those who like one thing may like another too, and one person's times may run together."""
    people = [each for each in terms if each.has("person") or not each.noun]
    habits = [saying for mention in people for saying in _said_of(mention) if _is_compatible(saying)]
    if len(habits) > 1 and "only" not in habits[1].lemmas:
        yield unspent(habits[1].span, "overlap")
    for saying in (each.saying for each in terms[1:] if dimension == "time"):
        first = terms[0].saying
        if "while" in saying.joiners and saying.holder == first.holder and saying.lemma != first.lemma:
            yield unspent(saying.span, "overlap")


def _said_of(mention: Mention) -> list[Saying]:
    if mention.slot == "subject":
        return [mention.saying]
    return [each for each in mention.saying.dependents if each.link == "relative" and not each.numbered]


def _is_compatible(saying: Saying) -> bool:
    is_habit = saying.lemma in GROUPS["compatible"] and bool(saying.objects)
    is_skill = any(word.norm == "can" for word in saying.clause.auxiliaries)
    is_habit = is_habit or (
        saying.clause.form in ("base", "present")
        and saying.lemma in GROUPS["pastimes"]
        and not saying.clause.auxiliaries
    )
    return (is_habit or is_skill) and not saying.clause.negation and len(saying.numbered) < 2


def _totals_among(story: Story, terms: list[Term]) -> Iterator[WordUse]:
    """What "they have together" holds the other terms already, whatever rate it is multiplied by."""
    for _, quantity in terms:
        products = [each for each in story.proof.uses[quantity] if each.rule == "each" and each.result == quantity]
        for mention in filter(None, map(story.terms.get, (quantity, *(q for each in products for q in each.operands)))):
            saying = mention.saying
            is_theirs = saying.subject is not None and saying.subject.pronoun == "plural"
            is_joint = is_theirs and saying.is_state and saying.says("total") and not saying.bases
            if is_joint or _spans_the_others(story, saying):
                yield unspent(mention.span, "two_routes")


def _crossed(story: Story) -> Iterator[WordUse]:
    """Two rates that each have their own count are not each multiplied by both."""
    pairs = [each.operands for each in story.proof.relations if each.operation == "product" and each.rule == "each"]
    pairs = [
        pair
        for pair in pairs
        if (pair[0] in story.terms and story.proof.graph.quantities[pair[1]].measure.dimension == "count")
        or all(each in story.terms for each in pair)
    ]
    rates, counts = Counter(rate for rate, _ in pairs), Counter(count for _, count in pairs)
    for rate, count in pairs:
        if rates[rate] > 1 and counts[count] > 1:
            yield unspent(story.proof.span(count), "two_routes")


def _spans_the_others(story: Story, total: Saying) -> bool:
    """What was sold "at the fair and the market" or "over both days" holds what was sold at one of them."""
    settings = [each for each in total.mentions if not each.top.numbers and each.place not in ("subject", "object")]
    is_of_both = any(each.amount.quantifier is not None and each.amount.quantifier.norm == "both" for each in settings)
    listed = {word for each in settings if each.slot == "conjunct" for word in each.sorts or {each.noun}}
    others = [each for each in story.counted if each is not total and each.lemma == total.lemma and not each.bases]
    is_named = total.is_total and any(not listed.isdisjoint(each.lemmas) for each in others)
    return bool(others) and (is_named or (is_of_both and not total.bases))


def _parts_beside_wholes(story: Story, terms: list[Mention]) -> Iterator[WordUse]:
    """ "5 of them" are among the 17 that were just counted."""
    if len(terms) == 2 and terms[0].saying.is_state and terms[0].noun and terms[1].slot == "subject":
        whole = terms[1].phrase.of
        if not terms[1].noun and whole is not None and whole.head is not None and "pronoun" in whole.head.traits:
            yield unspent(terms[1].span, "two_routes")

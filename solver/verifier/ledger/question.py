"""The question's words hold of what the proof adds up."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.lexicon.units import conversion
from wordstep.solver.verifier.ledger.clauses import Mention
from wordstep.solver.verifier.ledger.contrasts import describe
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story
from wordstep.solver.verifier.ledger.sums import outer_sums, sums_of


def check_question(story: Story) -> Iterator[WordUse]:
    mentions = [mention for saying in story.question for mention in saying.mentions]
    for mention in mentions:
        head = mention.phrase.head
        if head is None:
            continue
        if _is_stranger(story, mention):
            yield unspent(head.span, "stranger")
        if _names_another_unit(story, mention):
            yield unspent(head.span, "asked_unit")
    if not story.proof.computes:
        yield from _check_restated(story)
    elif "formula" not in story.proof.names:
        yield from _check_terms(story)
        yield from _check_holders(story)
        yield from _check_compared(story)


def _is_stranger(story: Story, mention: Mention) -> bool:
    """Someone whom only the question names."""
    determiner, head = mention.phrase.determiner, mention.phrase.head
    if mention.noun in story.told_lemmas or mention.slot not in ("subject", "owner") or head is None:
        return False
    if "name" in mention.traits:
        return set(mention.noun.split()).isdisjoint(w for lemma in story.told_lemmas for w in lemma.split())
    is_owned = bool(mention.phrase.owner) or (determiner is not None and determiner.sense == "possessive")
    return is_owned and "person" in mention.traits and head.sense == "singular"


def _names_another_unit(story: Story, mention: Mention) -> bool:
    is_named = mention.is_asked or (
        mention.slot == "in" and not mention.phrase.amount and not mention.phrase.determiner
    )
    return is_named and conversion(mention.noun, story.proof.asked.unit) not in (None, 1)


def _check_restated(story: Story) -> Iterator[WordUse]:
    """With no arithmetic, the question must ask for just what a clause tells."""
    lexicon, told = story.lexicon, story.counted_lemmas
    for saying in story.question:
        for word in saying.words:
            is_content = word is saying.verb or any(
                word is m.phrase.head or word in m.phrase.modifiers for m in saying.mentions
            )
            if not is_content or "pronoun" in word.traits or word.lemma in told or word.lemma in GROUPS["asking"]:
                continue
            if word.lemma in GROUPS["stative"] and not GROUPS["stative"].isdisjoint(told):
                continue
            if not any(lexicon.same_verb(word.lemma, each) or lexicon.is_a(each, word.lemma) for each in told):
                yield unspent(word.span, "not_restated")


def _check_terms(story: Story) -> Iterator[WordUse]:
    """Where the question picks some terms of a sum by a word, no other term has a rival word in its place."""
    if "subtraction" in story.proof.names:
        return
    asked = story.asked_lemmas
    for terms in sums_of(story.proof):
        mentions = [story.terms[term.quantity] for term in terms if term.quantity in story.terms]
        described = [describe(mention) for mention in mentions]
        for slot in (0, 3):
            picked = {word for each in described for word in each[slot]} & asked - GROUPS["stative"] - GROUPS["generic"]
            for mention, each in zip(mentions, described, strict=True):
                if (
                    picked
                    and each[slot] - GROUPS["stative"] - GROUPS["generic"]
                    and each[slot].isdisjoint(asked)
                    and picked.isdisjoint(each.words)
                ):
                    yield unspent(mention.numbers[0].span, "other_term")


def _check_holders(story: Story) -> Iterator[WordUse]:
    """Where the question names whose amounts it wants, no one else's is added to them."""
    named = {each.noun for saying in story.question for each in saying.mentions if "name" in each.traits}
    if not named or any("pronoun" in each.traits and each.phrase.head.sense == "plural" for s in story.question for each in s.mentions):
        return
    for relation, terms in outer_sums(story.proof):
        if relation.schema != "parts" or any(term.sign < 0 for term in terms) or relation.result in story.proof.givens:
            continue
        for mention in (story.terms[term.quantity] for term in terms if term.quantity in story.terms):
            subject = mention.saying.subject
            is_named = subject is not None and subject.head is not None and "name" in subject.head.traits
            if is_named and mention.saying.lemma in GROUPS["stative"] and named.isdisjoint(describe(mention).words) and not named.isdisjoint(story.holders):
                yield unspent(mention.numbers[0].span, "other_term")


def _check_compared(story: Story) -> Iterator[WordUse]:
    """To answer with one side of a comparison, the question must have a word that tells it from the other."""
    proof = story.proof
    asked = {proof.graph.asked} | {each.operands[0] for each in proof.uses[proof.graph.asked] if each.operation == "same"}
    for relation in proof.relations:
        if relation.schema != "comparison" or relation.result not in asked or relation.operation not in ("sum", "product"):
            continue
        size, base = relation.operands if relation.operation == "product" else relation.operands[::-1]
        if size in story.terms and base in story.terms:
            own = story.terms[size].saying
            mine = own.lemmas | (own.host.lemmas - story.terms[base].saying.lemmas if own.host else set())
            if story.asked_lemmas.isdisjoint(mine - story.terms[base].saying.lemmas - GROUPS["stative"]) and own not in story.question:
                yield unspent(proof.graph.question, "compared")

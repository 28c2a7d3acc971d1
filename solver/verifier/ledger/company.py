"""Those who share or pay may take in someone whom no number counts: "Al and his 3 friends" are 4."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.proof import MULTIPLYING
from wordstep.solver.verifier.ledger.story import Story

_ONE_PERSON = ("male", "female", "self", "speaker")


def check_company(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    factors = {each for relation in proof.relations if relation.operation in MULTIPLYING for each in relation.operands}
    for quantity, count in story.terms.items():
        if not _is_of_people(story, count):
            continue
        if quantity in factors and _leaves_someone_out(story, count):
            yield unspent(count.span, "uncounted_thing")
        elif quantity not in factors and quantity in proof.multiplied and _is_said_of_them_alone(story, count):
            yield unspent(count.span, "other_term")
    if not any(given.source == "listed" for given in proof.givens.values()):
        yield from (unspent(each.span, "uncounted_thing") for each in _unlisted_members(story))
    if proof.does("division") and not proof.does("subtraction", "comparison"):
        yield from (unspent(each.span, "uncounted_thing") for each in story.question.mentions if _asks_company(each))


def _is_of_people(story: Story, count: Mention) -> bool:
    return not count.scales and "person" in story.lexicon.noun_classes(count.kind)


def _leaves_someone_out(story: Story, factor: Mention) -> bool:
    misses_the_host = _has_a_host(story, factor) and not _counts_the_host_apart(story, factor)
    return misses_the_host or _are_asked_of_too(story, factor)


def _are_asked_of_too(story: Story, count: Mention) -> bool:
    """Friends who each bring 2 guests are among the "people", beside their guests."""
    asks_of_anyone = any(each.amount.asked and each.noun == "person" for each in story.question.mentions)
    brought = [each for each in story.used if each.saying.holder == count.noun and each.slot == "object"]
    is_a_product = not story.proof.does("addition", "division")
    return asks_of_anyone and is_a_product and any(each.noun != "person" and each.has("person") for each in brought)


def _has_a_host(story: Story, count: Mention) -> bool:
    """They are listed or go "with" one more, or are the "other" people of an "everyone"."""
    mentions = [each for saying in story.sayings for each in saying.mentions]
    is_company = count.kind in GROUPS["company"] or "other" in count.modifiers or count.amount.degree is not None
    if is_company and any(each.pronoun == "everyone" for each in mentions):
        return True
    return _includes_oneself(story) or any(_lists_a_host(each, count) for each in mentions if each.phrase.conjuncts)


def _includes_oneself(story: Story) -> bool:
    words = [token.norm for token in story.text.tokens]
    return any(GROUPS["reflexives"] & {*pair} and {"included", "including"} & {*pair} for pair in pairwise(words))


def _lists_a_host(whole: Mention, count: Mention) -> bool:
    members = [each for each in whole.saying.mentions if each.outer is whole and each.slot == "conjunct"]
    hosts = [each for each in members if not each.numbers and (each.has("name") or each.pronoun in _ONE_PERSON)]
    return bool(hosts) and any(each.kind == count.kind for each in members)


def _counts_the_host_apart(story: Story, count: Mention) -> bool:
    """The proof has a term of its own for the host, or the rate is said of the others by name."""
    return story.proof.does("addition") or _is_said_of_them_alone(story, count)


def _is_said_of_them_alone(story: Story, count: Mention) -> bool:
    """As "his friends each carry 4" and "4 to each of his friends" are."""
    rates = [saying for saying in story.counted if saying.bases and saying is not count.saying]
    named = [each for saying in rates for each in saying.mentions if each.kind == count.kind in GROUPS["company"]]
    return any(each.slot != "conjunct" and each.place != "with" for each in named)


def _asks_company(mention: Mention) -> bool:
    """ "How many friends were with Al" asks for one fewer than shared."""
    is_asked = mention.amount.asked and mention.noun in GROUPS["company"]
    return is_asked and any(each.slot == "with" and each.has("name", "pronoun") for each in mention.saying.mentions)


def _unlisted_members(story: Story) -> list[Mention]:
    return [each for saying in story.sayings for each in _counted_in(story, saying)] + _whole_family(story)


def _counted_in(story: Story, saying: Saying) -> list[Mention]:
    """The mother of "counting the mother, how many cats are there", or one "not counted" whom the question names."""
    is_aside = saying.link == "ing" and saying.lemma in ("count", "include")
    ones = [each for each in saying.objects if is_aside and not each.numbers and each.has("person", "animal", "name")]
    is_left_out = saying.clause.negation is not None
    return [each for each in ones if not is_left_out or (not saying.asks and each.noun in story.question.lemmas)]


def _whole_family(story: Story) -> list[Mention]:
    """A family has one child more than any of them has brothers and sisters."""
    counts_siblings = any(each.kind in GROUPS["siblings"] for each in story.used)
    asks_others = story.question.lemmas.isdisjoint(GROUPS["siblings"]) and "comparison" not in story.proof.last_names
    return [
        each for each in story.question.mentions if each.noun in GROUPS["homes"] and counts_siblings and asks_others
    ]

"""Units cancel: what is said of each is multiplied out or is asked of each, and so is what is said of several times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, interpreted, unspent
from wordstep.solver.verifier.ledger.story import Story


def spend_rates(story: Story) -> Iterator[WordUse]:
    question, multiplies = story.question, story.proof.does("multiplication")
    givens = Counter(given.spans[0] for given in story.proof.givens.values() if given.spans)
    told = [saying for saying in story.told if saying.bases and saying in story.live]
    for saying in filter(story.counted.__contains__, told):
        # "Bo and Al have 5 each" gives a value to two quantities, or to the one that is asked about.
        is_repeated = any(givens[number.span] > 1 for each in saying.numbered for number in each.numbers)
        is_spent = multiplies or is_repeated or _is_asked_of_one(story, saying)
        for span, noun in saying.bases:
            yield interpreted(span, is_spent, "rate", question.is_of_each or noun in question.lemmas)
    for span, noun in (base for saying in question.sayings for base in saying.bases):
        is_echo = bool(told) or noun in story.counted_lemmas
        yield interpreted(span, multiplies or story.proof.does("conversion"), "rate", is_echo)


def _is_asked_of_one(story: Story, saying: Saying) -> bool:
    members = saying.subject.phrase.conjuncts if saying.subject else ()
    return any(each.head and each.head.lemma in story.question.lemmas for each in members)


def spend_occasions(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    """A list of days says how often, and a time in the question says for how long."""
    constants = {given.constant for given in story.proof.givens.values()}
    for saying in story.sayings:
        if saying.verb and saying in story.counted and "day/hour" in constants and saying.lemma in GROUPS["waking"]:
            yield unspent(saying.verb.span, "occasions")
        for mention in saying.mentions:
            if "week/day" in constants and saying not in idle and _names_some_days(mention):
                yield unspent(mention.span, "occasions")
            elif saying.asks and _is_a_stretch(mention) and mention.noun not in story.counted_lemmas:
                yield interpreted(mention.span, _runs_over_time(story, saying), "occasions")
            elif not saying.asks and saying in story.counted and _lists_occasions(mention):
                yield interpreted(mention.span, _covers_the_list(story, mention), "occasions")
            elif mention.vague and saying.bases and mention.dimension == "time" and saying not in story.counted:
                yield unspent(mention.span, "vague_amount")
            elif not saying.asks and _is_one_unit(story, mention):
                yield unspent(mention.span, "unused_number")


def _names_some_days(mention: Mention) -> bool:
    head = mention.phrase.head
    return head is not None and (head.sense in ("weekday", "weekdays") or mention.noun in GROUPS["some_days"])


def _is_a_stretch(mention: Mention) -> bool:
    """As "in a year" is, and the "next year" of an age; but not "in years" or "that year"."""
    is_shift = "old" in mention.saying.lemmas and not mention.sorts.isdisjoint(("next", "last"))
    is_time = mention.dimension == "time" and not mention.phrase.amount and mention.place != "subject"
    return is_time and (is_shift or mention.article == "indefinite")


def _runs_over_time(story: Story, saying: Saying) -> bool:
    if "old" in saying.lemmas:
        return story.proof.does("change", "ages")
    return "time" in story.dimensions or "time" in map(dimension_of, story.proof.bases)


def _lists_occasions(mention: Mention) -> bool:
    """As "on Monday and Friday" and "to school and back" do."""
    heads = [each.head for each in mention.phrase.conjuncts if each.head and each.amount is None]
    if len(heads) < 2 or mention.slot in ("subject", "object"):
        return False
    are_times = all("time" in each.traits or each.lemma in GROUPS["meals"] for each in heads)
    return are_times or heads[-1].lemma in ("back", "home")


def _covers_the_list(story: Story, mention: Mention) -> bool:
    """The proof counts the list, or takes the number for a whole that the question asks a part of."""
    members = {each.head.lemma for each in mention.phrase.conjuncts if each.head}
    is_split = not members.isdisjoint(story.question.lemmas) and story.proof.does("subtraction")
    return is_split or mention.saying.is_total or mention.saying.says("respectively") or story.has_given(mention.span)


def _is_one_unit(story: Story, mention: Mention) -> bool:
    """Where the proof is about times, "an hour" is a number too."""
    if mention.article != "indefinite" or mention.slot not in ("object", "for", "extent") or mention.saying.numbered:
        return False
    return not mention.sorts and mention.dimension in story.dimensions and not story.has_given(mention.span)

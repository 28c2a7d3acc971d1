"""Units cancel: what is said of each is multiplied out or is asked of each, and so is what is said of several times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying, dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, judged, unspent
from wordstep.solver.verifier.ledger.story import Story

_WEEKDAYS = ("weekday", "weekdays")


def spend_rates(story: Story) -> Iterator[WordUse]:
    names = story.proof.names
    told = [saying for saying in story.sayings if saying in story.counted and not saying.asks and saying.bases]
    is_asked_of_each = any(saying.bases for saying in story.question)
    givens = Counter(given.spans[0] for given in story.proof.givens.values() if given.spans)
    for saying in told:
        # "Bo and Al have 5 each" gives a value to two quantities, or to the one that is asked about.
        is_repeated = any(givens[number.span] > 1 for each in saying.numbered for number in each.numbers)
        is_spent = "multiplication" in names or is_repeated or _is_asked_of_one(story, saying)
        for span, noun in saying.bases:
            is_kept = is_asked_of_each or noun in story.asked_lemmas
            yield judged(span, "interpreted" * is_spent or "echoed" * is_kept, "rate", "cue")
    is_spent = not names.isdisjoint(("multiplication", "conversion"))
    is_kept = bool(told) or any(saying.bases for saying in story.live if not saying.asks)
    for saying in story.question:
        for span, noun in saying.bases:
            is_echo = is_kept or noun in story.counted_lemmas
            yield judged(span, "interpreted" * is_spent or "echoed" * is_echo, "rate", "cue")


def _is_asked_of_one(story: Story, saying: Saying) -> bool:
    members = saying.subject.conjuncts if saying.subject else ()
    return any(each.head and each.head.lemma in story.asked_lemmas for each in members)


def spend_occasions(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    """A list of days says how often, and a time in the question says for how long."""
    constants = {given.constant for given in story.proof.givens.values()}
    for saying in story.sayings:
        if saying.verb and saying in story.counted and "day/hour" in constants and saying.lemma in GROUPS["waking"]:
            yield unspent(saying.verb.span, "occasions")
        for mention in saying.mentions:
            span = mention.phrase.span
            if "week/day" in constants and saying not in idle and _names_some_days(mention):
                yield unspent(span, "occasions")
            elif saying in story.counted and _lists_occasions(mention):
                yield judged(span, "interpreted" * _covers_the_list(story, mention), "occasions", "cue")
            elif _is_one_unit(story, mention):
                yield unspent(span, "unused_number")
            elif saying.asks and _is_a_stretch(mention) and mention.noun not in story.counted_lemmas:
                yield judged(span, "interpreted" * _runs_over_time(story, saying), "occasions", "cue")


def _names_some_days(mention: Mention) -> bool:
    head = mention.phrase.head
    return head is not None and (head.sense in _WEEKDAYS or mention.noun in GROUPS["some_days"])


def _lists_occasions(mention: Mention) -> bool:
    """ "On Monday and Friday", and "to school and back"."""
    heads = [each.head for each in mention.phrase.conjuncts if each.head and each.amount is None]
    if len(heads) < 2 or mention.saying.asks or mention.slot in ("subject", "object"):
        return False
    return heads[-1].lemma in ("back", "home") or all(
        "time" in each.traits or each.lemma in GROUPS["meals"] for each in heads
    )


def _covers_the_list(story: Story, mention: Mention) -> bool:
    """The proof counts the list, or takes the number for a whole that the question asks a part of."""
    saying, start = mention.saying, mention.phrase.span[0]
    if any(given.source == "listed" and given.spans[0][0] >= start for given in story.proof.givens.values()):
        return True
    members = {each.head.lemma for each in mention.phrase.conjuncts if each.head}
    is_split = not members.isdisjoint(story.asked_lemmas) and "subtraction" in story.proof.names
    return is_split or bool(saying.says("total", "respectively")) or "total" in saying.lemmas


def _is_one_unit(story: Story, mention: Mention) -> bool:
    """ "An hour" is a number too, where the proof is about such a measure."""
    determiner = mention.phrase.determiner
    if determiner is None or determiner.sense != "indefinite" or mention.slot not in ("object", "for", "extent"):
        return False
    is_bare = not (mention.numbers or mention.sorts or mention.phrase.size or mention.saying.numbered)
    is_given = any(place in story.given_at for place in story.text.within(determiner.span))
    return is_bare and not is_given and not mention.saying.asks and dimension_of(mention.noun) in story.dimensions


def _is_a_stretch(mention: Mention) -> bool:
    """ "In a year", and the "next year" of an age; but not "in years" or "that year"."""
    phrase = mention.phrase
    if dimension_of(mention.noun) != "time" or phrase.amount or mention.place == "subject":
        return False
    is_one = phrase.determiner is not None and phrase.determiner.sense == "indefinite"
    return is_one or (not mention.sorts.isdisjoint(("next", "last")) and "old" in mention.saying.lemmas)


def _runs_over_time(story: Story, saying: Saying) -> bool:
    if "old" in saying.lemmas:
        return not story.proof.names.isdisjoint(("change", "ages"))
    return "time" in story.dimensions or any(dimension_of(each.per) == "time" for each in story.proof.measures)

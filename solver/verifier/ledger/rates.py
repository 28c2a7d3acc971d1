"""Units cancel: what is said of each is multiplied out, or is asked of each."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.base import Span
from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.contrasts import dimension_of
from wordstep.solver.verifier.ledger.entries import WordUse, judged, unspent
from wordstep.solver.verifier.ledger.story import Story


def spend_rates(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    asked = [noun for saying in story.question for _, noun in saying.bases]
    told = False
    for saying in story.sayings:
        if saying in story.counted and not saying.asks:
            for span, noun in saying.bases:
                told = True
                is_kept = bool(asked) or noun in story.asked_lemmas
                is_spent = "multiplication" in proof.names or _is_repeated(story, saying)
                yield judged(span, "interpreted" * is_spent or "echoed" * is_kept, "rate", "cue")
    for saying in story.question:
        for span, _ in saying.bases:
            is_spent = "multiplication" in proof.names or "conversion" in proof.names
            yield judged(span, "interpreted" * is_spent or "echoed" * told, "rate", "cue")


def _is_repeated(story: Story, saying: Saying) -> bool:
    """ "Bo and Al have 5 each" gives a value to more than one quantity."""
    spans = [given.spans[0] for given in story.proof.givens.values() if given.spans]
    return any(spans.count(number.span) > 1 for mention in saying.numbered for number in mention.numbers) or bool(
        saying.subject
        and saying.subject.conjuncts
        and not story.asked_lemmas.isdisjoint(saying.lemmas - {saying.lemma} - story.kinds)
    )


def spend_occasions(story: Story) -> Iterator[WordUse]:
    """A list of days says how often, and a time in the question says for how long."""
    constants = {given.constant for given in story.proof.givens.values()}
    has_list = any(given.source == "listed" for given in story.proof.givens.values())
    is_timed = "time" in story.dimensions or any(dimension_of(each.per) == "time" for each in story.proof.measures)
    for saying in story.sayings:
        for mention in saying.mentions:
            head, span = mention.phrase.head, mention.phrase.span
            if "week/day" in constants and head and (head.sense in _WEEKDAYS or mention.noun in GROUPS["some_days"]):
                yield unspent(head.span, "occasions")
            elif saying in story.counted and not saying.asks and _is_list_of_times(mention):
                is_whole = bool(saying.says("total")) or "total" in saying.lemmas or "subtraction" in story.proof.names
                yield judged(span, "interpreted" * (has_list or is_whole), "occasions", "cue")
            elif saying.asks and _is_a_stretch(mention) and mention.noun not in story.counted_lemmas:
                yield judged(span, "interpreted" * (is_timed and "age" not in _aspects(story, mention)), "occasions", "cue")
    if "day/hour" in constants and "rate" in story.proof.names:
        for saying in story.counted:
            if saying.verb and saying.lemma in GROUPS["waking"]:
                yield unspent(saying.verb.span, "occasions")


_WEEKDAYS = ("weekday", "weekdays")


def _is_list_of_times(mention: Mention) -> bool:
    members = mention.phrase.conjuncts
    return len(members) > 1 and all(
        each.head and each.amount is None and ("time" in each.head.traits or each.head.lemma in GROUPS["meals"])
        for each in members
    )


def _is_a_stretch(mention: Mention) -> bool:
    """ "In a year" and "next year", but not "in years" or "that year"."""
    phrase = mention.phrase
    if dimension_of(mention.noun) != "time" or phrase.amount or mention.place == "subject":
        return False
    is_one = phrase.determiner is not None and phrase.determiner.sense == "indefinite"
    return is_one or (not mention.sorts.isdisjoint(("next", "last")) and "old" in mention.saying.lemmas)


def _aspects(story: Story, mention: Mention) -> set[str]:
    return {"age"} if "old" in mention.saying.lemmas and story.proof.names.isdisjoint(("change", "ages")) else set()

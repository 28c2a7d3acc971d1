"""Groups that are added have no members in common."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story


def overlapping(terms: list[Mention], dimension: str) -> Iterator[WordUse]:
    """Those who like one thing may like another too, and one person's times may run together."""
    people = [each for each in terms if each.has("person") or not each.noun]
    habits = [saying for mention in people for saying in _said_of(mention) if _is_compatible(saying)]
    if len(habits) > 1 and "only" not in habits[1].lemmas:
        yield unspent(habits[1].span, "overlap")
    if _are_told_of_other_deeds(terms):
        yield unspent(terms[-1].saying.span, "overlap")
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
    return (is_habit or is_skill or _is_a_course(saying)) and not saying.clause.negation and len(saying.numbered) < 2


def _is_a_course(saying: Saying) -> bool:
    """Those who "take French" may take Latin too, but those who "take the bus" do not walk."""
    is_bare = any(not (each.article or each.numbers) for each in saying.objects)
    return saying.lemma == "take" and saying.clause.form != "past" and is_bare


def _are_told_of_other_deeds(terms: list[Mention]) -> bool:
    """The guests who drank juice may have eaten cake."""
    doers = [each for each in terms if each.slot == "subject" and each.has("person") and each.noun == terms[0].noun]
    deeds = {each.saying.lemma for each in doers if each.saying.objects and not each.saying.is_state}
    return len(doers) == len(terms) == len(deeds) > 1


def seen_by_both(story: Story, terms: list[Mention]) -> Iterator[WordUse]:
    """Two people may know the same songs, or have visited the same towns."""
    asks_distinct = any(each.amount.asked and "different" in each.modifiers for each in story.question.mentions)
    is_repeatable = all(
        each.saying.lemma in GROUPS["repeatable"] and each.slot == "object" and each.saying.holder in story.names
        for each in terms
    )
    is_told_so = any("different" in each.modifiers for each in terms)
    if len({each.saying.holder for each in terms}) > 1 and (is_repeatable or (asks_distinct and not is_told_so)):
        yield unspent(terms[-1].span, "overlap")

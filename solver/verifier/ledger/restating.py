"""An answer with no arithmetic is a number of the text, so the question must ask for just what a clause tells."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.harmless import GROUPS
from wordstep.solver.verifier.ledger.clauses import Mention, Saying
from wordstep.solver.verifier.ledger.entries import WordUse, unspent
from wordstep.solver.verifier.ledger.story import Story


def check_restated(story: Story) -> Iterator[WordUse]:
    lexicon, told = story.lexicon, story.counted_lemmas
    alike = [group for group in (GROUPS["stative"], GROUPS["paying"]) if not group.isdisjoint(told)]
    known = told.union(GROUPS["asking"], *alike)
    yield from (unspent(each.span, "uncounted_event") for each in _deeds_passed_over(story))
    for mention in story.used:
        if _is_of_more_kinds(story, mention):
            yield unspent(mention.span, "not_restated")
        if mention.place == "for" and mention.saying.is_state and story.question.is_state:
            yield unspent(mention.saying.span, "not_restated")  # To have room for 5 is not to have 5.
    phrases = [mention.phrase for mention in story.question.mentions if not mention.has("pronoun")]
    nouns = [word for phrase in phrases for word in (phrase.head, *phrase.modifiers)]
    for word in filter(None, (*(saying.verb for saying in story.question.sayings), *nouns)):
        lemma = word.lemma
        if lemma not in known and not any(lexicon.same_verb(lemma, each) or lexicon.is_a(each, lemma) for each in told):
            yield unspent(word.span, "not_restated")


def _deeds_passed_over(story: Story) -> Iterator[Saying]:
    """An answer that is only a number of the text has missed whatever is then made, got or added.

    How many "are empty now" may turn on any deed at all.
    """
    asks_how_things_stand = story.question.says("now") and story.question.sayings[0].has_part("adjective")
    begins = story.first_term.saying.sentence if story.first_term else 0
    for saying in story.told if story.question.is_state else ():
        is_planned = any(story.verb_class(each) == "want" and each.lemma != "decide" for each in saying.family)
        is_of_the_kind = all(each.kind in story.kinds and not each.sorts for each in saying.numbered)
        is_own = story.direction(saying) == "in" and (
            saying.holder in ("", story.question.holder) or story.question.holder not in story.names
        )
        is_gain = is_own or saying.lemma in GROUPS["scaling"]
        may_change = (is_gain and is_of_the_kind) or (asks_how_things_stand and not saying.is_state)
        if saying.sentence >= begins and saying not in story.counted and may_change and not is_planned:
            yield saying


def _is_of_more_kinds(story: Story, count: Mention) -> bool:
    """ "20 cats and dogs" does not say how many are cats."""
    whole = count.outer if count.slot == "conjunct" else count
    kinds = [each.head.lemma for each in whole.phrase.conjuncts if each.head] if whole else []
    is_one_count = whole is not None and sum(each.amount is not None for each in whole.phrase.conjuncts) < 2
    return is_one_count and len({each in story.question.lemmas for each in kinds}) > 1

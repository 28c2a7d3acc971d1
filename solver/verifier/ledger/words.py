"""In a clause that counts, each adverb, particle and preposition is interpreted, or is listed as harmless."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.syntax import Word
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, judged, listed
from wordstep.solver.verifier.ledger.proof import OF_PLAIN_STORIES
from wordstep.solver.verifier.ledger.story import Story


def spend_words(story: Story) -> Iterator[WordUse]:
    for saying in story.sayings:
        for part in saying.parts if saying in story.live else ():
            if part.word is not None and part.kind in _RULES:
                yield judged(part.word.span, _RULES[part.kind](story, saying, part.word), "unlisted")


def _adverb(story: Story, saying: Saying, word: Word) -> str:
    bears = saying in story.counted or saying.asks or saying in story.embedders or word.sense == "unsure"
    return listed("adverb_senses", word.sense) or listed("adverbs", word.norm) or "description" * (not bears)


def _particle(story: Story, saying: Saying, word: Word) -> str:
    if word.norm in story.lexicon.particles(saying.lemma):
        return "phrasal_verb"
    is_no_journey = word.norm == "back" and (saying.asks or story.dimensions.isdisjoint(("length", "time")))
    return listed("particles", word.norm, word.sense) or "description" * is_no_journey


def _preposition(story: Story, saying: Saying, word: Word) -> str:
    if word.norm in ("among", "through") and not story.proof.does("subtraction", "division", "chance"):
        # "2 pilots among them" are not added, and nor are "pages 4 through 9".
        governed = [each for each in saying.mentions if each.slot == word.norm]
        if any(each.pronoun == "plural" or (each.numbers and not each.noun) for each in governed):
            return ""
    if word.norm == "by" and any(each.slot == "by" and each in story.used for each in saying.mentions):
        return "interpreted" * _is_a_difference(story, saying)
    return listed("prepositions", word.norm, word.sense)


def _is_a_difference(story: Story, saying: Saying) -> bool:
    """A number after "by" is a rise, a fall, a margin or a doer. Else it may be a factor or a side."""
    is_level = story.verb_class(saying) in ("rise", "fall") or saying.clause.passive or saying.is_state
    nouns = [each.noun for each in saying.numbered if each.noun and not each.dimension]
    is_level = (is_level or saying.lemma == "change") and len(set(nouns)) == len(nouns)
    return (
        is_level
        or (story.proof.does("comparison", "fraction") and len(set(nouns)) == len(nouns))
        or not story.proof.names <= OF_PLAIN_STORIES
    )


def _degree(story: Story, saying: Saying, word: Word) -> str:
    compares = story.proof.does("subtraction", "comparison", "which", "compared", "division")
    is_told = saying in story.counted and bool(saying.numbered) and not saying.asks
    return "interpreted" * ((compares and saying.asks) or (is_told and (compares or story.proof.does("addition"))))


_RULES = {"adverb": _adverb, "manner": _adverb, "particle": _particle, "preposition": _preposition, "degree": _degree}

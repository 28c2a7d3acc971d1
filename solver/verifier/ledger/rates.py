"""Units cancel: what is said of each is multiplied out, or is asked of each."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.base import Span
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, judged
from wordstep.solver.verifier.ledger.story import Story


def bases(saying: Saying) -> Iterator[tuple[Span, str]]:
    """Each word that distributes, with the noun that it distributes over, if it names one."""
    for mention in saying.mentions:
        determiner = mention.phrase.determiner
        if determiner and determiner.sense == "each":
            yield determiner.span, mention.noun
    for part in saying.parts:
        if part.word and part.word.sense in ("per", "each"):
            yield part.word.span, part.phrase.head.lemma if part.phrase and part.phrase.head else ""
        elif part.word and part.kind == "period":
            yield part.word.span, part.word.sense


def spend_rates(story: Story) -> Iterator[WordUse]:
    proof = story.proof
    asked = [noun for saying in story.question for _, noun in bases(saying)]
    told = False
    for saying in story.sayings:
        if saying in story.counted and not saying.asks:
            for span, noun in bases(saying):
                told = True
                is_kept = bool(asked) or noun in story.asked_lemmas
                is_spent = "multiplication" in proof.names or _is_repeated(story, saying)
                yield judged(span, "interpreted" * is_spent or "echoed" * is_kept, "rate", "cue")
    for saying in story.question:
        for span, _ in bases(saying):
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

"""A word that calls for arithmetic is interpreted by the proof, as the lexicon's tables say, or is unspent."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import INTERPRETED
from wordstep.lexicon.tokens import Token
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, judged
from wordstep.solver.verifier.ledger.story import Story


def spend_laden_words(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    words = {word.span[0]: word for saying in story.sayings for word in saying.words}
    inner = {place for word in words.values() if " " in word.norm for place in story.text.within(word.span)[1:]}
    for place, token in enumerate(story.text.tokens):
        saying, word = story.owners[place], words.get(token.span[0])
        span, forms = (word.span, (word.norm, word.lemma)) if word else (token.span, (token.norm,))
        if INTERPRETED.keys().isdisjoint(forms) or place in story.given_at or place in inner or saying in idle:
            continue
        if _is_a_name(saying, token, word) or _goes_with_its_number(story, saying):
            continue
        where = _circumstances(story, saying, word, forms)
        rows = [names for form in forms for when, names in INTERPRETED.get(form, ()) if when in where]
        if rows:
            is_interpreted = any(not story.proof.names.isdisjoint(names) for names in rows)
            yield judged(span, "interpreted" * is_interpreted, "laden_word", "cue")


def _circumstances(story: Story, saying: Saying | None, word: Word | None, forms: tuple[str, ...]) -> set[str]:
    """The tables that apply here, by the ends of their names."""
    applies = {
        "": True,
        "_if_verb": saying is not None and word is not None and word is saying.verb,
        "_if_money": "money" in story.dimensions,
        "_if_timing": story.proof.asked.dimension == "time" and "rate" in story.proof.names,
        "_if_asked": saying is not None and saying.asks and not _is_echo(story, word, forms),
    }
    return {name for name, holds in applies.items() if holds}


def _is_echo(story: Story, word: Word | None, forms: tuple[str, ...]) -> bool:
    if word is not None and (word.sense == "total" or word.lemma == "total") and not story.proof.computes:
        return any(saying.says("total") or "total" in saying.lemmas for saying in story.counted)
    return not story.counted_lemmas.isdisjoint(forms)


def _is_a_name(saying: Saying | None, token: Token, word: Word | None) -> bool:
    """ "The first half" only names a time, unless a rate may run for half of it."""
    return word is not None and "name" in word.traits and (token.text.istitle() or not (saying and saying.bases))


def _goes_with_its_number(story: Story, saying: Saying | None) -> bool:
    """The clause's number must be excused by a contrast, which then excuses its words too."""
    return saying is not None and saying not in story.live and (bool(saying.numbered) or saying.link == "than")

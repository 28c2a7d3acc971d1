"""A word that calls for arithmetic is interpreted by the proof, as the lexicon's tables say, or is unspent."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.frames.syntax import Word
from wordstep.lexicon.harmless import INTERPRETED
from wordstep.solver.verifier.ledger.clauses import Saying
from wordstep.solver.verifier.ledger.entries import WordUse, interpreted, unspent
from wordstep.solver.verifier.ledger.proof import OF_PLAIN_STORIES
from wordstep.solver.verifier.ledger.story import Story


def spend_laden_words(story: Story, idle: set[Saying]) -> Iterator[WordUse]:
    words = {word.span[0]: word for saying in story.sayings for word in saying.words}
    end = 0
    for place, token in enumerate(story.text.tokens):
        if token.span[0] < end:
            continue  # It is the rest of a word such as "in total".
        word = words.get(token.span[0]) or Word(token.span, token.text, token.norm, token.norm)
        end, saying = word.span[1], story.owners[place]
        rows = [row for form in {word.norm, word.lemma} for row in INTERPRETED.get(form, ())]
        if rows and place not in story.given_at and saying not in idle and not _is_excused(story, saying, word):
            tables = _tables(story, saying, word)
            if interpreters := [names for table, names in rows if table in tables]:
                yield interpreted(word.span, any(story.proof.does(*names) for names in interpreters), "laden_word")
            if saying is not None and saying.asks and not _ends_as_asked(story, word, rows):
                yield unspent(word.span, "laden_word")


def _ends_as_asked(story: Story, word: Word, rows: list[tuple[str, frozenset[str]]]) -> bool:
    """A word that says what the answer is, such as "average", is interpreted by the last step and no other."""
    proof = story.proof
    endings = [names for table, names in rows if table == "_at_last"]
    is_plain = proof.names <= OF_PLAIN_STORIES and proof.computes and not proof.graph.form
    is_of_answer = any(word in each.words for each in story.question.sayings[:1]) and not _is_echo(story, word)
    is_aside = any(each.slot == "on" and each.phrase.head is word for each in story.question.mentions)
    is_of_answer = is_of_answer and not is_aside and not story.question.sayings[0].standards
    return not (endings and is_plain and is_of_answer) or any(not proof.last_names.isdisjoint(each) for each in endings)


def _is_excused(story: Story, saying: Saying | None, word: Word) -> bool:
    if saying is None:
        return False
    # "The first half" only names a time, unless a rate may run for half of it.
    is_name = "name" in word.traits and (word.text[0].isupper() or not saying.bases)
    # A clause whose number is set aside takes its words with it.
    return is_name or (saying not in story.live and (bool(saying.numbered) or saying.link == "than"))


def _tables(story: Story, saying: Saying | None, word: Word) -> set[str]:
    """The tables that apply here, by the ends of their names."""
    is_verb = saying is not None and word is saying.verb
    applies = {
        "": True,
        "_if_verb": is_verb,
        "_if_money": "money" in story.dimensions
        and not _names_a_shop(saying, word)
        and not (is_verb and saying and saying.numbered),
        "_if_timing": story.proof.asked.dimension == "time" and story.proof.does("rate"),
        "_if_asked": saying is not None and saying.asks and not _is_echo(story, word),
    }
    return {name for name, holds in applies.items() if holds}


def _names_a_shop(saying: Saying | None, word: Word) -> bool:
    return saying is not None and any(
        word in each.phrase.modifiers and (each.has("place") or (each.phrase.owner is not None and not saying.numbered))
        for each in saying.mentions
    )


def _is_echo(story: Story, word: Word) -> bool:
    if "total" in (word.sense, word.lemma):
        return any(saying.is_total and not saying.asks for saying in story.counted)
    return word.norm in story.counted_lemmas or word.lemma in story.counted_lemmas

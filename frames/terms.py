"""The one function that turns a noun phrase into a term id."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from wordstep.lexicon.logic_words import ARTICLES, POSSESSIVES, PREPOSITIONS
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon

Slot = Literal["class", "singular", "action", "ability", "item", "individual"]
"""Only `class` is plural. `singular` is a class named by one member or by an adjective.

`action` is a verb phrase, and `ability` is one that follows "can".
"""


def term_id(phrase: str, slot: Slot, lexicon: Lexicon | None = None) -> str:
    """The id of "wooden spoons" in a class slot is `wooden_spoon`. No word that tells things apart is dropped."""
    return id_of_words([token.norm for token in tokenize(phrase)], slot, lexicon or default_lexicon())


def id_of_words(norms: Sequence[str], slot: Slot, lexicon: Lexicon) -> str:
    """`term_id`, for a phrase that is already cut into tokens."""
    words = list(norms)
    if len(words) > 1 and words[0] in ARTICLES:
        del words[0]
    if slot in ("action", "ability"):
        words[0] = next((a.lemma for a in lexicon.analyses(words[0]) if a.pos == "verb"), words[0])
        return "_".join(words if slot == "action" else ["can", *words])
    words = owner_last(words)
    if slot == "class":
        head = head_index(words)
        words[head] = singular_of(words[head], lexicon) or words[head]
    # "The" comes and goes before an owner's name: "clients of the Acme Company", "Acme Company's clients".
    return "_".join(word for n, word in enumerate(words) if not (word == "the" and n and words[n - 1] == "of"))


def owner_last(words: Sequence[str]) -> list[str]:
    """Both "Noor's friends" and "friends of Noor's" become "friends of Noor"."""
    marks = [n for n, word in enumerate(words) if word in POSSESSIVES]
    if len(marks) != 1 or marks[0] == 0:
        return list(words)
    owner, owned = list(words[: marks[0]]), list(words[marks[0] + 1 :])
    if not owned:
        return owner if "of" in owner else list(words)
    # In "keys in Noor's bag" the owner is not all that comes before the mark.
    if any(word in PREPOSITIONS and word != "of" for word in owner):
        return list(words)
    return [*owned, "of", *owner]


def head_index(words: Sequence[str]) -> int:
    """The word that carries the number: the last before any preposition."""
    return next((n - 1 for n, word in enumerate(words) if n and word in PREPOSITIONS), len(words) - 1)


def singular_of(word: str, lexicon: Lexicon) -> str | None:
    """The singular of a recognisable plural, and None for any other word."""
    analyses = [a for a in lexicon.analyses(word) if a.pos != "name"]
    if any(a.pos == "noun" and a.form == "plural" for a in analyses):
        return lexicon.singular(word)
    if any(a.pos != "verb" for a in analyses) or len(word) < 3:
        return None
    if not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return None
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "uses", "xes", "zzes", "ches", "shes")) else word[:-1]

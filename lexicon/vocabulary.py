"""The open-class lexicon: nouns, verbs, adjectives, adverbs and first names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache

import msgspec

from wordstep.lexicon.entries import Entry
from wordstep.lexicon.forms import Analysis, WordForms
from wordstep.lexicon.inflection import without_s
from wordstep.lexicon.nouns import Nouns
from wordstep.lexicon.table import data_digest
from wordstep.lexicon.verbs import Verbs

__all__ = ["Analysis", "Lexicon", "default_lexicon"]

# Holds the common words, and fills within a few hundred problems, so that a longer batch takes no more memory.
CACHE_SIZE = 2048
# Longer than any word of English. Longer tokens stay out of the caches, which bounds their memory.
LONGEST_WORD = 64


class Lexicon:
    """The built-in words, and `entries` whatever their status. It never changes, so threads may share it.

    Every method takes words in lower case, and lemmas unless it says otherwise.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        self._verbs = Verbs(self.entries)
        self._nouns = Nouns(self.entries)
        self._forms = WordForms({lemma for lemma, particle, _ in self._verbs.classes if not particle}, self.entries)
        self._analyses = lru_cache(CACHE_SIZE)(self._forms.analyses)
        remember = lru_cache(CACHE_SIZE // 2)  # Only some words are names, verbs or nouns.
        self._name_gender = remember(self._forms.name_gender)
        self._inflect = remember(self._forms.inflect)
        self._generals = remember(self._nouns.generals)
        self._noun_classes = remember(self._nouns.classes)
        self._may_be = remember(self._nouns.may_be)

    def __reduce__(self) -> tuple[Callable[..., Lexicon], tuple[object, ...]]:
        return (Lexicon, (self.entries,)) if self.entries else (default_lexicon, ())

    @cached_property
    def checksum(self) -> str:
        """SHA-256 of the data files and of what the entries say. An entry's status and note are no part of it."""
        import hashlib

        meanings = [msgspec.structs.replace(entry, status="ratified", note="") for entry in self.entries]
        return hashlib.sha256(data_digest() + msgspec.json.encode(meanings)).hexdigest()

    def analyses(self, norm: str) -> tuple[Analysis, ...]:
        """The ways to read a word form; none when it is unknown. A `name` analysis ignores capitals."""
        return self._analyses(norm) if len(norm) <= LONGEST_WORD else ()

    def verb_class(self, lemma: str, particle: str = "", transitive: bool = True) -> str | None:
        """The class of exactly this sense: "give up" does not fall back on "give"."""
        return self._verbs.classes.get((lemma, particle, transitive))

    def particles(self, lemma: str) -> frozenset[str]:
        """The particles that the verb is known to take, with a class or without."""
        return self._verbs.particles.get(lemma, frozenset())

    def reports_fact(self, lemma: str, particle: str = "") -> bool:
        """Whether a that-clause after the verb is a fact. "See" and "find" do this beside their own class."""
        return (lemma, particle) in self._verbs.factive

    def same_verb(self, a: str, b: str) -> bool:
        return self._verbs.synonyms.get(a, a) == self._verbs.synonyms.get(b, b)

    def canonical_noun(self, noun: str) -> str:
        """The one word that stands for a noun and its synonyms."""
        return self._nouns.canonical(noun)

    def same_noun(self, a: str, b: str) -> bool:
        return self._nouns.canonical(a) == self._nouns.canonical(b)

    def is_a(self, noun: str, general: str) -> bool:
        """Whether every `noun` is certainly a `general`. A noun is itself and its synonyms."""
        if len(noun) > LONGEST_WORD:
            return noun == general
        return self._nouns.canonical(general) in self._generals(noun)

    def may_be(self, noun: str, general: str) -> bool:
        """Whether a `noun` could be counted as a `general`. It errs toward yes, so it is only a reason to refuse."""
        return len(noun) > LONGEST_WORD or len(general) > LONGEST_WORD or self._may_be(noun, general)

    def noun_classes(self, lemma: str) -> frozenset[str]:
        return self._noun_classes(lemma) if len(lemma) <= LONGEST_WORD else frozenset()

    def gender(self, norm: str) -> str | None:
        """The gender of a first name, title or noun; none for a name that both sexes commonly bear."""
        genders = self._nouns.genders
        if norm in genders:
            return genders[norm]
        if not self.analyses(norm):
            return None
        return self._name_gender(norm) or genders.get(self.singular(norm))

    def complements(self, a: str, b: str) -> bool:
        """Whether two nouns or adjectives exclude each other and leave no third case."""
        return self._nouns.complements(a, b)

    def plural(self, lemma: str) -> str:
        """The word for several, or for an amount of a mass noun: "mice", "water"."""
        return lemma if "mass" in self.noun_classes(lemma) else self.inflect(lemma, "plural")

    def singular(self, word: str) -> str:
        """The lemma of a noun form. An unknown word is taken to be regular, and a known word that is no noun stays."""
        analyses = self.analyses(word)
        return next((found.lemma for found in analyses if found.pos == "noun"), word) if analyses else without_s(word)

    def inflect(self, verb_lemma: str, form: str) -> str:
        """One of a verb's forms: base, s, past, participle or ing."""
        inflect = self._inflect if len(verb_lemma) <= LONGEST_WORD else self._forms.inflect
        return inflect(verb_lemma, form)


@cache
def default_lexicon() -> Lexicon:
    return Lexicon()

"""A whole story as the tables see it: its figures, its words, and whom its phrases name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from wordstep.frames.refusal import RefusalError
from wordstep.frames.statements import Discourse
from wordstep.frames.syntax import Clause, Part, Phrase, Sentence, Word
from wordstep.lexicon.story_words import (
    DEEDS,
    GENERAL,
)
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.compose import counted_phrases, word_order
from wordstep.reader.compose.attachment import attach
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.phrases import (
    has,
    is_definite,
    is_person,
    number,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of, resolve
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, possessor, said, words_in

T = TypeVar("T")


class UnfitError(Exception):
    """The story is not of this layout."""


def need(condition: object) -> None:
    if not condition:
        raise UnfitError


def given(item: T | None) -> T:
    if item is None:
        raise UnfitError
    return item


def only(items: Iterable[T]) -> T:
    listed = list(items)
    need(len(listed) == 1)
    return listed[0]


class Story:
    def __init__(self, sentences: Sequence[Sentence], tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.tokens, self.lexicon = tokens, lexicon
        self.sentences: list[list[Predication]] = []
        self.figures: list[Figure] = []
        for sentence in sentences:
            self.sentences.append([_plain(each) for each in attach(sentence)])
            self.figures += [figure for each in self.sentences[-1] for figure in figures_of(each)]
            need(len(self.figures) <= MEMORY)
        self.predications = [each for sentence in self.sentences for each in sentence]
        need(not any(map(_is_doubtful, self.figures)))
        self.asked = only(figure for figure in self.figures if figure.is_asked)
        self.all_words = [word for sentence in sentences for clause in sentence for word in _words(clause)]
        self.words = said(*self.all_words)

    @cached_property
    def _referents(self) -> Draft | None:
        """None if a pronoun has no referent. Most stories fit no layout, and never need them."""
        draft = Draft(Discourse(), self.tokens, self.lexicon)
        try:
            for each in self.predications:
                _resolve(draft, each)
        except RefusalError:
            return None
        return draft

    @property
    def draft(self) -> Draft:
        """It holds the referents."""
        return given(self._referents)

    def sentence_of(self, predication: Predication) -> list[Predication]:
        return next((each for each in self.sentences if predication in each), [predication])

    def names(self, *items: Phrase | Part | Word | None) -> frozenset[str]:
        """The concepts that could pick out a row, and the number of a size: the 5 of "a $5 ticket"."""
        names = {name for word in words_in(*items, links=False) for name in self._concepts(word)}
        sizes = [number(each.size) for item in items if isinstance(item, Phrase) for each in _within(item)]
        names |= {str(size.value) for size in sizes if size}
        return frozenset(DEEDS.get(name, name) for name in names - GENERAL["empty"])

    def _concepts(self, word: Word) -> Iterable[str]:
        if "pronoun" in word.traits:
            referent = self.draft.resolved.get(word.span)
            return referent.concepts or [referent.key] if referent and not referent.members else []
        return [concept_of(self.draft, each) for each in sorts_in(word) if "unit" not in word.traits]

    def called(self, phrase: Phrase) -> str:
        referent = self.draft.resolved.get(phrase.span)
        if referent is not None and (has(phrase, "pronoun", "name") or is_definite(phrase)):
            return referent.words
        if has(phrase, "name") or phrase.owner is not None:
            return self.draft.words(phrase.span)
        return " ".join(["the", *(word.norm for word in (*phrase.modifiers, phrase.head) if word)])


def _resolve(draft: Draft, says: Predication) -> None:
    subject = resolve(draft, says.subject) if says.subject else None
    phrases = [*says.phrases, *(says.standard.phrases if says.standard else ())]
    for phrase in phrases:
        if resolve(draft, phrase, [subject.key] if subject else []) is None and is_person(phrase):
            draft.resolved[phrase.span] = subject  # "twice as old as he was"
    for owner in filter(None, (possessor(each) for phrase in phrases for each in _within(phrase))):
        resolve(draft, owner)
    if subject is not None:
        draft.mention(subject)


def sorts_in(word: Word) -> list[str]:
    """ "Red, green and blue" is one word of three sorts."""
    listed = word.norm.replace(",", " ").split() if word.sense == "coordinated" else [word.lemma]
    return [each for each in listed if each not in ("and", "or")]


def _words(clause: Clause) -> Iterable[Word]:
    return words_in(clause.subject, clause.verb, *clause.joiners, *clause.fronted, *clause.parts)


def _within(phrase: Phrase) -> list[Phrase]:
    return [phrase, *(_within(phrase.of) if phrase.of else ())]


def _plain(predication: Predication) -> Predication:
    for reword in (word_order.command, word_order.existence, counted_phrases.shared_noun):
        predication = reword(predication) or predication
    return predication


def _is_doubtful(figure: Figure) -> bool:
    return figure.says.denied or (figure.phrase.amount is not None and figure.phrase.amount.hedge is not None)

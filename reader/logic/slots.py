"""Checks the words of a slot, and gives them their id."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.frames.terms import Slot, head_index, id_of_words, owner_last, singular_of
from wordstep.lexicon import logic_words as closed
from wordstep.lexicon.closed import GUARDED_WORDS
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic.statements import Does, Item, Kind, Words

_NO_NAME = closed.PRONOUNS | closed.INDEFINITES | closed.QUANTIFIERS | closed.DETERMINERS | {"none", "neither", "there"}
_NO_CLASS = closed.NEVER_IN_SLOT | closed.DETERMINERS | closed.PREPOSITIONS | {"the", "an", "one"}


class Mention(NamedTuple):
    id: str
    slot: Slot
    span: Span
    text: str  # as a step names it: "the blue jeans", "is a dog"
    denied: str = ""  # for a class: "is not a dog"
    plural: bool = False


def span_of(words: Words) -> Span:
    return words[0].span[0], words[-1].span[1]


def text_of(words: Words) -> str:
    return " ".join(word.text for word in words).replace(" '", "'").replace(" ’", "’")


class Slots:
    """The slots of one reading of one sentence."""

    def __init__(self, lexicon: Lexicon, start: int) -> None:
        self.lexicon = lexicon
        self.mentions: list[Mention] = []
        self.needs_wide: Refusal | None = None
        self._start = start

    def item(self, item: Item, slot: Slot = "item", plural: bool = False) -> str:
        words = item.words
        if len(words) == 1 and words[0].norm in _NO_NAME:
            message = f'I cannot tell what "{words[0].text}" stands for. Use its name.'
            raise refuse("unresolved_reference", message, words[0].span)
        self._check(words)
        counted = item.article is None and is_number_word(words[0].norm)  # "One cat" is some cat, and no name.
        if len(words) > 1 and (counted or words[0].norm in closed.PREPOSITIONS):
            raise self._no_phrase(words)
        if item.article is None and any(self._is_finite_verb(words, n) for n in range(1, len(words) - 1)):
            raise self._no_phrase(words)
        shown = ("the " if item.article else "") + text_of(words)
        return self._mention(words, slot, shown, "", plural)

    def kind(self, kind: Kind, singular: bool, plural: bool = False) -> str:
        """`singular`: the sentence names one member. `plural`: it surely names several, whatever its verb."""
        words = kind.words
        if len(words) == 1 and words[0].norm in _NO_CLASS:
            raise self._no_phrase(words)
        self._check(words)
        if words[0].norm == "of" or (is_number_word(words[0].norm) and len(words) > 1):
            raise self._no_phrase(words)
        norms = owner_last([word.norm for word in words])
        head = norms[head_index(norms)]
        one = singular_of(head, self.lexicon)
        headless = words[0].norm in closed.PREPOSITIONS or norms[-1] in closed.POSSESSIVES
        if headless or (singular and not plural and not self._only_plural(head)):
            one = None
        if one is None and not singular:
            self._wide(f'"{text_of(words)}" is not a plural noun', span_of(words))
        shown = self._spelled(words, head, one or head)
        if one is not None or (singular and self._counts(head)):
            owned = any(word.norm in closed.POSSESSIVES for word in words[:-1])
            shown = shown if owned else f"{'an' if shown[0].lower() in 'aeio' else 'a'} {shown}"
        return self._mention(words, "singular" if one is None else "class", f"is {shown}", f"is not {shown}")

    def action(self, does: Does) -> str:
        words = does.words
        self._check(words, verb_first=True)
        self._wide(f'"{text_of(words)}" is a verb phrase, not a noun', span_of(words))
        lemma = id_of_words([words[0].norm], "action", self.lexicon)
        rest = f" {text_of(words[1:])}" if words[1:] else ""
        if does.able:
            return self._mention(words, "ability", f"can {lemma}{rest}", f"cannot {lemma}{rest}")
        holds = "has" if lemma == "have" else self.lexicon.inflect(lemma, "s")
        return self._mention(words, "action", holds + rest, f"does not {lemma}{rest}")

    def is_plural(self, words: Words) -> bool:
        norms = owner_last([word.norm for word in words])
        return singular_of(norms[head_index(norms)], self.lexicon) is not None

    def check_subject_of_verb(self, words: Words) -> None:
        """With no copula to mark where the subject ends, it must not hold a verb or an amount of its own."""
        for n in range(1, len(words)):
            base = any(a.form == "base" and not a.rare for a in self.lexicon.analyses(words[n].norm))
            after_plural = words[n - 1].norm.endswith("s") and self.is_plural(words[n - 1 : n])
            if self._is_finite_verb(words, n) or (base and after_plural):
                raise self._no_phrase(words)

    def _mention(self, words: Words, slot: Slot, text: str, denied: str, plural: bool = False) -> str:
        term = id_of_words([word.norm for word in words], slot, self.lexicon)
        self.mentions.append(Mention(term, slot, span_of(words), text, denied, plural))
        return term

    def _check(self, words: Words, verb_first: bool = False) -> None:
        if len(words) == 1:
            return
        last = len(words) - 1
        for n, word in enumerate(words):
            norm = word.norm
            if (verb_first and n == 0) or (n == last and word.text == "A"):  # "Team A" holds no article.
                continue
            if norm in closed.NEVER_IN_SLOT or norm in GUARDED_WORDS:
                message = f'I cannot take "{word.text}" as part of a name. Reword the sentence without it.'
                raise refuse("unsupported", message, word.span)
            follows_link = n > 0 and (words[n - 1].norm in closed.PREPOSITIONS or (verb_first and n == 1))
            if norm in closed.ARTICLES or norm in ("this", "that", "these", "those"):
                if n == last or not (follows_link or (n == 0 and norm not in closed.ARTICLES)):
                    raise self._no_phrase(words)
            elif (norm in closed.PREPOSITIONS and n == last and not verb_first) or (
                norm in closed.POSSESSIVES and n == 0
            ):
                raise self._no_phrase(words)
            if norm in closed.WIDE_ONLY:
                self._wide(f'"{text_of(words)}" holds the reserved word "{word.text}"', word.span)
        opening = self.lexicon.analyses(words[0].norm)
        if opening and all(a.pos == "adv" for a in opening) and words[1].text[0].isupper():
            raise self._no_phrase(words)

    def _wide(self, cause: str, span: Span) -> None:
        message = f"{cause}. Reword it, or allow it with --wide-terms."
        self.needs_wide = self.needs_wide or Refusal("unsupported", message, span)

    def _no_phrase(self, words: Words) -> RefusalError:
        message = f'I cannot take "{text_of(words)}" as the name of one thing or class. Reword the sentence.'
        return refuse("unexpected_word", message, span_of(words))

    def _is_finite_verb(self, words: Words, n: int) -> bool:
        if not words[n].text.islower() or words[n - 1].norm in closed.WIDE_ONLY | closed.POSSESSIVES:
            return False
        finite = any(a.form in ("s", "past") and not a.rare for a in self.lexicon.analyses(words[n].norm))
        return finite and not any(a.pos == "adj" and not a.rare for a in self.lexicon.analyses(words[n - 1].norm))

    def _only_plural(self, norm: str) -> bool:
        return {a.form for a in self.lexicon.analyses(norm) if a.pos in ("noun", "adj")} == {"plural"}

    def _counts(self, head: str) -> bool:
        return len(head) > 1 and "mass" not in self.lexicon.noun_classes(head)

    def _spelled(self, words: Words, head: str, one: str) -> str:
        """The words as they stand inside a sentence, with the head in the singular."""
        shown = []
        for n, word in enumerate(words):
            owner = any(later.norm in closed.POSSESSIVES for later in words[n:])
            opens = word.span[0] == self._start and len(word.text) > 1 and not owner
            text = word.text.lower() if opens else word.text
            if word.norm == head and one != head:
                text = one.capitalize() if text[0].isupper() else one
            shown.append(text)
        return " ".join(shown).replace(" '", "'").replace(" ’", "’")

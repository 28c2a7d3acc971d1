"""A predication is a clause that is whole in itself: it has its subject, its standard and its dependents."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.statements import Cue, Mode
from wordstep.frames.syntax import Clause, Part, Phrase, Word
from wordstep.reader.compose.contents import Contents, contents_of
from wordstep.reader.compose.phrases import as_object, is_measured, sense

_MODAL_CUES: dict[str, Cue] = {"future": "future", "able": "able"}
_PHRASE = attrgetter("phrase")


@dataclass(eq=False)
class Predication:
    span: Span
    link: str = "main"
    subject: Phrase | None = None
    verb: Word | None = None
    group: tuple[Word, ...] = ()  # the verbs as the text has them, for the prose
    parts: list[Part] = field(default_factory=list)
    passive: bool = False
    denied: bool = False
    question: bool = False
    mode: Mode = "actual"
    cues: frozenset[Cue] = frozenset()
    standard: Predication | None = None
    asides: list[Predication] = field(default_factory=list)  # the dependents that describe it
    host: Predication | None = None  # the predication whose event it belongs to
    rule: str = ""  # the construction that reworded it

    @property
    def lemma(self) -> str:
        return self.verb.lemma if self.verb else ""

    @property
    def objects(self) -> list[Phrase]:
        return [part.phrase for part in self.parts if part.kind == "object" and part.phrase is not None]

    @property
    def adjuncts(self) -> list[Part]:
        return [part for part in self.parts if part.kind != "object"]

    @property
    def phrases(self) -> Iterator[Phrase]:
        return filter(None, (self.subject, *map(_PHRASE, self.parts)))

    @cached_property
    def contents(self) -> Contents:
        """Kept from first use, since every topic looks through it. Use `restate` to change what it is made of."""
        return contents_of(self.phrases, self.parts, (self.verb, *self.group))

    def restate(self, subject: Phrase | None, parts: list[Part]) -> None:
        self.subject, self.parts = subject, parts
        vars(self).pop("contents", None)

    @property
    def is_measured(self) -> bool:
        return any(map(is_measured, self.phrases))

    def but(self, **changes: Any) -> Predication:
        fields = vars(self) | changes
        fields.pop("contents", None)
        return Predication(**fields)

    def swapped(self, old: Phrase, new: Phrase) -> Predication:
        parts = [replace(part, phrase=new) if part.phrase is old else part for part in self.parts]
        return self.but(subject=new if self.subject is old else self.subject, parts=parts)

    def with_verb(self, lemma: str) -> Predication:
        return self.but(verb=Word(self.verb.span if self.verb else self.span, lemma, lemma, lemma), passive=False)


def predication_of(clause: Clause) -> Predication:
    cues = {_MODAL_CUES[word.sense] for word in clause.auxiliaries if word.sense in _MODAL_CUES}
    is_perfect = any(word.lemma == "have" for word in clause.auxiliaries) and clause.form != "modal"
    if clause.form == "past" or is_perfect:
        cues.add("past")
    is_needed = any(word.sense == "need" for word in clause.auxiliaries)
    return Predication(
        clause.span,
        clause.link,
        clause.subject,
        clause.verb,
        (*clause.auxiliaries, *filter(None, (clause.negation, clause.verb))),
        _parts_of(clause),
        clause.passive,
        clause.negation is not None,
        clause.question,
        "needed" if is_needed else "actual",
        frozenset(cues),
    )


def _parts_of(clause: Clause) -> list[Part]:
    """The asked phrase goes where its answer would stand: after a stranded preposition, or as the object."""
    parts = [*clause.fronted, *clause.parts]
    asked = next((part for part in parts if part.kind == "asked"), None)
    if asked is None:
        return parts
    stranded = next((part for part in parts if sense(part.word) == "stranded"), None)
    rest = [part for part in parts if part is not asked and part is not stranded]
    return [*rest, Part("preposition", stranded.word, asked.phrase) if stranded else as_object(asked.phrase)]

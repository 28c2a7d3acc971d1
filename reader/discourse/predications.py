"""A predication is one verb with its subject, its parts, its tense and its mode."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace as changed

from wordstep.frames.base import Span
from wordstep.frames.syntax import Clause, Part, Phrase, Word, cover

OWN_TIME = ("after", "before", "when", "while")


@dataclass(slots=True)
class Predication:
    span: Span
    link: str
    subject: Phrase | None
    verb: Word
    parts: list[Part]
    mode: str = "actual"
    tense: str = "present"
    ongoing: bool = False
    negation: Word | None = None
    question: bool = False
    passive: bool = False
    shares_subject: bool = False  # its subject is the very phrase of an earlier predication
    parallel: bool = False  # it was a gap
    standard: list[Clause] = field(default_factory=list)
    cues: list[Word] = field(default_factory=list)  # the words that gave it its link, mode and polarity
    spans: list[Span] = field(default_factory=list)

    def objects(self) -> list[Phrase]:
        return [part.phrase for part in self.parts if part.kind in ("object", "asked") and part.phrase]


def phrases_in(phrase: Phrase | None) -> Iterator[Phrase]:
    if phrase is not None:
        yield phrase
        if phrase.of or phrase.size or phrase.conjuncts or phrase.parts:
            for inner in (phrase.of, phrase.size, *phrase.conjuncts, *(part.phrase for part in phrase.parts)):
                yield from phrases_in(inner)
        if phrase.relative:
            yield from clause_phrases(phrase.relative)


def clause_phrases(clause: Clause | Predication) -> Iterator[Phrase]:
    yield from phrases_in(clause.subject)
    for part in (*getattr(clause, "fronted", ()), *clause.parts):
        yield from phrases_in(part.phrase)


def has_amount(clause: Clause | Predication) -> bool:
    return any(p.amount and (p.amount.number or p.amount.factor or p.amount.asked) for p in clause_phrases(clause))


def predication_of(clause: Clause, subject: Phrase | None = None) -> Predication:
    if clause.joiners and clause.joiners[-1].norm == "until" and clause.form == "past":
        clause = changed(
            clause, link="before", joiners=(*clause.joiners[:-1], changed(clause.joiners[-1], sense="before"))
        )
    assert clause.verb is not None
    mode, tense = "actual", "past" if clause.form == "past" else "present"
    for word in clause.auxiliaries or (clause.verb,):
        if word.sense == "future":
            tense = "future"
        elif word.sense in ("able", "need", "maybe"):
            mode = word.sense
        elif word.lemma == "have" and word is not clause.verb and tense == "present":
            tense = "past"
    joined = [Part("adverb", word) for word in clause.joiners if word.sense in ("later", "also", "end", "now")]
    span = cover(clause.joiners[0].span, clause.span) if clause.joiners else clause.span
    return Predication(
        span,
        clause.link,
        clause.subject or subject,
        clause.verb,
        [*joined, *clause.fronted, *clause.parts],
        mode,
        tense,
        ongoing=clause.verb.sense == "ing" and bool(clause.auxiliaries),
        negation=clause.negation,
        question=clause.question,
        passive=clause.passive,
        shares_subject=clause.subject is None and subject is not None,
        cues=[*clause.joiners, *clause.auxiliaries, *filter(None, [clause.negation])],
        spans=[span],
    )


def holds_a_comparison(predication: Predication) -> bool:
    phrases = clause_phrases(predication)
    return any(part.kind == "degree" for part in predication.parts) or any(
        p.amount and p.amount.degree for p in phrases
    )


def own_clause(found: list[Predication], clause: Clause) -> Predication:
    if clause.subject is not None or clause.link in ("command", "embedded"):
        return predication_of(clause)
    host = next((earlier for earlier in reversed(found) if earlier.link != "relative"), found[-1])
    own = predication_of(clause, host.subject)
    if clause.form in ("ing", "participle") or (clause.form == "base" and host.verb.sense == "base"):
        own.mode, own.tense, own.ongoing = host.mode, host.tense, host.ongoing
        own.passive = own.passive or (host.passive and clause.form == "participle")
    opening = host.parts[0].phrase if host.parts and host.parts[0].kind == "time" else None
    if (
        opening
        and opening.determiner
        and opening.determiner.sense == "each"
        and opening.span[0] < host.verb.span[0]
        and not has_amount(host)
    ):
        own.parts.insert(0, host.parts.pop(0))  # "Every week she goes to town and buys 2"
    if host.link in ("if", "command", "to", "ing", *OWN_TIME) and clause.link == "and":
        own.link = host.link
    return own


def absorb(host: Predication, inner: Predication) -> None:
    host.span = cover(host.span, inner.span)
    host.spans += inner.spans
    host.cues += inner.cues

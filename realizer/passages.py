"""The stretches of a text that can stand alone as statements of fact."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.syntax import Clause, Phrase, Sentence
from wordstep.realizer.source import Source, opening, overlaps, phrases_of, tidy

_FINITE = ("base", "s", "present", "past", "modal")
_DEPENDENT = ("to", "ing", "than", "gap", "relative", "embedded", "command")
_IDLE_OPENERS = ("and", "but", "so", "also", "however", "well", "yet")
_LEANING = ("one", "these", "those")
_PRONOUNS = ("he", "she", "they", "it", "his", "her", "their", "its", "him", "them")
_UNREAL = ("would", "could")
_OWNING = ("'s", "’s")


class Passage(NamedTuple):
    span: Span
    words: str
    leans_back: bool  # it has a "they", or a number with no noun, that only an earlier sentence explains


class Question(NamedTuple):
    """A sentence that asks, cut into the facts that come first, the asking, and the facts that follow."""

    before: Sentence
    asking: Sentence
    after: Sentence


def passages_of(source: Source, question: Span) -> list[Passage]:
    return [passage for sentence in source.sentences for passage in _passages(source, sentence, question)]


def split_question(sentence: Sentence, question: Span) -> Question | None:
    place = next((place for place, clause in enumerate(sentence) if clause.question), None)
    if place is None:
        commands = (place for place, clause in enumerate(sentence) if clause.link == "command")
        place = next(commands, None) if any(overlaps(clause.span, question) for clause in sentence) else None
    if place is None:
        return None
    later = range(place + 1, len(sentence))
    end = next((each for each in later if _opens_condition(sentence[each])), len(sentence))
    return Question(sentence[:place], sentence[place:end], sentence[end:])


def can_stand(clause: Clause) -> bool:
    """Whether it is a sentence once its "if" or "when" is taken off."""
    return clause.subject is not None and clause.form in _FINITE and clause.link not in _DEPENDENT


def _opens_condition(clause: Clause) -> bool:
    return clause.link in ("if", "because", "main") and can_stand(clause) and not clause.question


def _passages(source: Source, sentence: Sentence, question: Span) -> Iterator[Passage]:
    parts = split_question(sentence, question)
    if parts is None:
        if not any(overlaps(clause.span, question) for clause in sentence):
            yield _quoted(source, sentence, opening(sentence[0]) if _has_main(sentence) else sentence[0].span[0])
        return
    is_unreal = any(word.norm in _UNREAL for word in parts.asking[0].auxiliaries)
    for clauses in map(_statement_in, (parts.before, parts.after)):
        if clauses:
            keeps_its_opening = _has_main(clauses) and clauses[0].link != "if"  # The question is what an "if" leads to.
            passage = _quoted(source, clauses, opening(clauses[0]) if keeps_its_opening else clauses[0].span[0])
            is_supposed = is_unreal and (clauses[0].link, clauses[0].form) == ("if", "past")
            yield passage._replace(words=f"suppose {passage.words}") if is_supposed else passage


def _has_main(clauses: Sequence[Clause]) -> bool:
    """ "If she buys 3, she pays $6" keeps its "if"."""
    return any(clause.link in ("main", "command") for clause in clauses[1:]) and clauses[0].link != "main"


def _statement_in(clauses: Sentence) -> Sentence:
    """The clauses up to any "tell me" that leads into the question; none if they make no statement."""
    told = clauses[: next((place for place, each in enumerate(clauses) if each.link == "command"), len(clauses))]
    first = next((place for place, clause in enumerate(told) if can_stand(clause)), None)
    if first is None:
        return ()
    return told if told[first].link == "main" else told[first:]


def _leans_back(source: Source, clauses: Sentence) -> bool:
    clause = next((each for each in clauses if each.subject is not None), None)
    if clause is None or clause.subject is None:
        return False
    subject = source.subject(clause.subject).lower()
    if subject.partition(" ")[0] in (*_LEANING, *_PRONOUNS) or subject in ("the other", "each", "the first"):
        return True
    counted = next((each for each in phrases_of(clause) if each.amount is not None), None)
    things = [part.phrase.head for part in clause.parts if part.kind == "object" and part.phrase is not None]
    has_pronoun = any(each is not None and each.norm in _PRONOUNS for each in things)
    return has_pronoun or _lacks_a_noun(source, counted) or _has_a_stranger(clauses)


def _has_a_stranger(clauses: Sentence) -> bool:
    """A "he" or a "she" with nobody in the passage to stand for."""
    heads = [phrase.head for clause in clauses for phrase in phrases_of(clause) if phrase.head is not None]
    has_somebody = any(not head.traits.isdisjoint(("name", "person", "animal")) for head in heads)
    places = [head.norm in ("he", "she") for head in heads]
    return not has_somebody and any(places) and not places[0]


def _lacks_a_noun(source: Source, counted: Phrase | None) -> bool:
    """ "5", "5 more" and "5 of them"."""
    if counted is None or counted.head is not None or counted.conjuncts:
        return False
    return counted.of is None or source.text[slice(*counted.of.span)].lower() in (*_LEANING, *_PRONOUNS)


def _quoted(source: Source, clauses: Sentence, start: int) -> Passage:
    text, subject, end = source.text, clauses[0].subject, max(clause.span[1] for clause in clauses)
    end += len("'s") * text.startswith(_OWNING, end)  # The parse of "longer than Bo's" ends at the name.
    words = text[start:end]
    if subject is not None and subject.span[0] >= start and not _has_main(clauses):
        words = text[start : subject.span[0]] + source.subject(subject) + text[subject.span[1] : end]
    first, _, rest = tidy(tidy(words).removesuffix(" then")).partition(" ")
    is_idle = first.lower().rstrip(",") in _IDLE_OPENERS and not rest.startswith("far")
    stop = end + text.startswith(".", end)
    return Passage((start, stop), rest if is_idle else f"{first} {rest}", _leans_back(source, clauses))

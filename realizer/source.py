"""The problem's own words, ready to be quoted."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph
from wordstep.frames.reading import Reading
from wordstep.frames.syntax import Clause, Phrase, Sentence

_CLOSED_UP = {",", ".", ";", ":", "!", "?", ")", "%", "'s", "’s", "'", "n't"}
_OPENING = ("$", "£", "€", "₹", "¥", "(")
_PHRASE = attrgetter("phrase")


def holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlaps(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def opening(clause: Clause) -> int:
    """Where a clause starts, with the words that join it to the one before."""
    return min([clause.span[0], *(word.span[0] for word in clause.joiners)])


def tidy(words: str) -> str:
    """On one line, with no space before a comma or after a currency sign, and no bracket or comma left hanging."""
    line = ""
    for word in words.split():
        line += word if word in _CLOSED_UP or line.endswith(_OPENING) or not line else f" {word}"
    line = line.strip(",;: ").removesuffix("(").rstrip()
    for mark in "\"'":
        is_open = f" {mark}" in line and mark not in line.rpartition(f" {mark}")[2]
        line += mark * is_open
    return line + ")" * (line.count("(") - line.count(")"))


def _within(phrase: Phrase | None) -> Iterator[Phrase]:
    if phrase is not None:
        yield phrase
        for inner in filter(
            None, (phrase.owner, phrase.of, phrase.size, *phrase.conjuncts, *map(_PHRASE, phrase.parts))
        ):
            yield from _within(inner)
        if phrase.relative is not None:
            yield from phrases_of(phrase.relative)


def phrases_of(clause: Clause) -> Iterator[Phrase]:
    """Every phrase of a clause, each before those inside it."""
    for phrase in filter(None, (clause.subject, *map(_PHRASE, clause.fronted + clause.parts))):
        yield from _within(phrase)


class Source:
    def __init__(self, reading: Reading, graph: Graph) -> None:
        self.text = reading.text
        subjects = ((each.label.subject, each.spans[0]) for each in graph.quantities if each.spans)
        self._named = {(subject, span) for subject, span in subjects if subject.istitle()}
        self.sentences: list[Sentence] = [parses[0] for parses in reading.frames if parses and parses[0]]

    def subject(self, phrase: Phrase) -> str:
        """A step may be read apart from the sentence before it, so "he" and "she" become the name they stand for."""
        words = self.text[phrase.span[0] : phrase.span[1]]
        if words.lower() not in ("he", "she"):
            return words
        names = {name for name, span in self._named if span[0] <= phrase.span[0] and phrase.span[1] <= span[1]}
        name = names.pop() if len(names) == 1 else ""
        return name if name in self._doers and name not in self._before_in_clause(phrase) else words

    def _before_in_clause(self, subject: Phrase) -> str:
        """ "For Ida's birthday she got" has its name already."""
        clauses = (clause for sentence in self.sentences for clause in sentence if clause.subject is subject)
        return "".join(self.text[clause.span[0] : subject.span[0]] for clause in clauses)

    @cached_property
    def _doers(self) -> set[str]:
        """The names that the text surely gives to people: a place may also be the only name before a "she"."""
        clauses = [clause for sentence in self.sentences for clause in sentence]
        doers = [phrase for clause in clauses for phrase in _within(clause.subject)]
        doers += [part.phrase for clause in clauses for part in clause.parts if part.kind == "object" and part.phrase]
        doers += [phrase.owner for clause in clauses for phrase in phrases_of(clause) if phrase.owner]
        said = {self.text[slice(*phrase.span)] for phrase in doers}
        return {name for name, _ in self._named if any(name in words for words in said)}

    def counted(self, number: Span) -> str:
        """A number with what it counts: "118 pumpkins"."""
        clauses = (clause for sentence in self.sentences for clause in sentence if holds(clause.span, number))
        found = [phrase for clause in clauses for phrase in phrases_of(clause) if holds(phrase.span, number)]
        if not found:
            return tidy(self.text[number[0] : number[1]])
        phrase = found[-1]
        if phrase.head is None and len(found) > 1 and found[-2].of is phrase:  # "groups of 5"
            return tidy(self.text[found[-2].span[0] : phrase.span[1]])
        last = phrase.of if phrase.of is not None and phrase.of.amount is None else phrase
        end = max(number[1], last.head.span[1]) if last.head else phrase.span[1]
        return tidy(self.text[phrase.span[0] : end])

"""The words of one line of working, and whether its writer stands by them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile

from wordstep.evals.claims.words import Word, without_markup, word_set, words_of
from wordstep.lexicon.closed import closed_classes

LONGEST_LINE = 2000  # characters

UNASSERTED = word_set("not ≠ ? whether wrong incorrect false mistake impossible contradiction try suppose mod")
CLAUSE_MARKS = word_set(", ; : . ! →")
_NOTE = re.compile(r"<<([^<>]*)>>")  # GSM8K's calculator notes
_OPENERS = word_set("so since because then therefore thus hence")
_VERDICTS = word_set("true right correct equal valid possible hold work make add match fit the")


def notes_in(line: str) -> list[str]:
    return _NOTE.findall(line)


@lru_cache(maxsize=64)  # Each kind of fault reads the same lines.
def words_in(line: str) -> tuple[Word, ...]:
    """Less its calculator notes."""
    words = words_of(without_markup(_NOTE.sub("", line[:LONGEST_LINE])))
    return tuple(part for word in words for part in _divided(word))


def _divided(word: Word) -> list[Word]:
    """No fraction has a decimal on top, so "1.30/2" is a division."""
    top, stroke, bottom = word.norm.partition("/")
    if not (stroke and "." in top):
        return [word]
    at = word.start + len(top)
    return [Word(top, word.start, at), Word(stroke, at, at + 1), Word(bottom, at + 1, word.end)]


@lru_cache(maxsize=64)
def asserted(line: str) -> Sequence[Word]:
    """No words for a line that doubts, denies or only tries something out."""
    words = words_in(line) if len(line) <= LONGEST_LINE else ()
    doubts = (place for place, word in enumerate(words) if word.norm in UNASSERTED or word.norm.endswith("n't"))
    return words if all(_denies_of_things(words, place) for place in doubts) else ()


def _denies_of_things(words: Sequence[Word], place: int) -> bool:
    """The "not" of "those who did not come" or of "9 - 5 = 4 pupils did not come" says nothing against a sum."""
    norm, following = words[place].norm, words[place + 1 : place + 2]
    is_negation = norm == "not" or norm.endswith("n't")
    if not is_negation or not following or not following[0].norm.isalpha() or following[0].norm in _VERDICTS:
        return False
    before = words[: max(0, place - (norm == "not"))]
    subject = before[-1].norm if before else ""
    if subject == "who":
        return True
    in_clause = takewhile(lambda word: word.norm not in CLAUSE_MARKS, reversed(before))
    return subject.isalpha() and not closed_classes(subject) and any(word.norm == "=" for word in in_clause)


def clauses_of(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """The stretches between marks, less any "so" or "because". Neither "x:4" nor "14, 400" is parted."""
    start = 0
    for place, word in enumerate(words):
        following = words[place + 1 : place + 2]
        follows_figure = word.norm != "." and place > 0 and words[place - 1].is_numeral
        is_in_number = follows_figure and bool(following) and following[0].is_numeral
        is_in_number |= word.norm == ":" and bool(following) and following[0].start == word.end
        if word.norm in _OPENERS or (word.norm in CLAUSE_MARKS and not is_in_number):
            yield words[start:place]
            start = place + 1
    yield words[start:]


def around_verb(clause: Sequence[Word]) -> tuple[Sequence[Word], Sequence[Word]] | None:
    """What a clause says are equal: the words before and after its "is", "equals", "gives us" or "="."""
    norms = [word.norm for word in clause]
    start = next((place for place, norm in enumerate(norms) if norm in ("=", "is", "equals", "gives", "makes")), None)
    if start is None:
        return None
    end = start + 1
    while norms[end : end + 1] in (["equal"], ["equivalent"], ["to"], ["us"]):
        end += 1
    return clause[:start], clause[end:]

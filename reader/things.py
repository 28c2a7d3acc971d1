"""Whether a text speaks of anything but numbers. One that does not is no story, whatever its clauses look like."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.syntax import Clause, Phrase, Word
from wordstep.lexicon.arithmetic import arithmetic_classes
from wordstep.reader.sentence import ReadSentence

_OF_NUMBERS = ("ABSTRACT", "SORT", "OUTCOME", "STATISTIC", "SIZE", "PLACE")
_PERSONS = frozenset({"i", "you", "he", "she", "we", "they"})


def speaks_of_things(read: Sequence[ReadSentence]) -> bool:
    clauses = (clause for sentence in read for parse in sentence.readings[:1] for clause in parse)
    return any(_is_a_thing(head) for clause in clauses for head in heads_of(clause))


def _is_a_thing(head: Word) -> bool:
    if "pronoun" in head.traits:
        return head.norm in _PERSONS
    return not any(name in _OF_NUMBERS for name, _ in arithmetic_classes(head.lemma))


def heads_of(holder: Clause | Phrase) -> Iterator[Word]:
    inner: list[Clause | Phrase | None] = [part.phrase for part in holder.parts]
    if isinstance(holder, Clause):
        inner += [holder.subject, *(part.phrase for part in holder.fronted)]
    else:
        inner += [holder.owner, holder.of, holder.size, holder.relative, *holder.conjuncts]
        yield from filter(None, [holder.head])
    for each in filter(None, inner):
        yield from heads_of(each)

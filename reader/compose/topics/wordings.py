"""What the school topics ask of a predication, and of the numbers told before it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Label
from wordstep.frames.statements import Amount, Kind, Stated
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.units import constant
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, is_asked, norm, noun
from wordstep.reader.compose.predications import Predication

Path = tuple[Phrase, ...]
"""A phrase, and then each phrase that it lies within."""


class Told(NamedTuple):
    id: int
    amount: Amount
    value: Fraction


def paths(phrase: Phrase | None, above: Path = ()) -> Iterator[Path]:
    if phrase is not None:
        yield (here := (phrase, *above))
        for inner in (phrase.owner, phrase.size, *phrase.conjuncts, phrase.of, *(each.phrase for each in phrase.parts)):
            yield from paths(inner, here)


def within(*predications: Predication) -> list[Phrase]:
    """Every phrase, however deep."""
    return [path[0] for each in predications for phrase in each.phrases for path in paths(phrase)]


def parts_of(predication: Predication) -> list[Part]:
    return [*predication.parts, *(part for phrase in within(predication) for part in phrase.parts)]


def words_of(*predications: Predication) -> frozenset[str]:
    """The words, both as written and as lemmas."""
    words: list[Word | None] = []
    for predication in predications:
        words += [predication.verb, *(part.word for part in parts_of(predication))]
        for phrase in within(predication):
            said = phrase.amount
            words += [phrase.head, phrase.conjunction, *phrase.modifiers, *((said.quantifier, said.hedge, said.degree) if said else ())]
    names = [word.norm.split()[0] for word in words if word and "label" in word.traits]  # "angle B"
    return frozenset(names).union(*((word.norm, word.lemma) for word in words if word))


def with_asides(predication: Predication) -> list[Predication]:
    return [predication, *predication.asides]


def take_over_asides(predication: Predication) -> None:
    for aside in predication.asides:
        aside.rule = "taken over"


def asked_phrase(predication: Predication) -> Phrase | None:
    return next(filter(is_asked, predication.phrases), None)


def asked_unit(predication: Predication) -> Kind | None:
    """The unit of "how many feet", or of "in feet"."""
    named = [part.phrase for part in parts_of(predication) if norm(part.word) == "in" and part.phrase]
    units = [asked_phrase(predication), *(each for each in named if not each.amount and not each.determiner)]
    return next((unit_kind(noun(each)) for each in units if has(each, "unit")), None)


def numbers_told(draft: Draft) -> list[Told]:
    """The amounts that the text has given a number, in its order."""
    stated = [each for each in draft.statements if isinstance(each, Stated) and each.source == "text"]
    told = {each.amount: Told(each.amount, draft.amounts[each.amount], each.value) for each in stated}
    return [each for _, each in sorted(told.items()) if "weak" not in each.amount.cues]


def worked(draft: Draft, kind: Kind, label: Label, span: Span, rule: str) -> int:
    """An amount that a topic's own equations fix."""
    return draft.add(Amount(kind, label, span, rule, "bare", draft.event))


def known(draft: Draft, name: str, span: Span, kind: Kind = NUMBER) -> int:
    """A constant of the lexicon."""
    value, index = constant(name), worked(draft, kind, labels.BARE, span, "constant")
    assert value is not None, name
    draft.statements.append(Stated(index, value, (), "constant", name))
    return index


def listed(draft: Draft, spans: list[Span], label: Label, span: Span) -> int:
    """How many things the text lists."""
    index = worked(draft, NUMBER, label, span, "listed")
    draft.statements.append(Stated(index, Fraction(len(spans)), tuple(spans), "listed"))
    return index


def noted(draft: Draft, note: str) -> None:
    """Gives the last equation the sentence that states its rule."""
    draft.statements[-1] = replace(draft.statements[-1], note=note)

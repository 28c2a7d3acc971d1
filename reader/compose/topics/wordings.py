"""What the school topics ask of a predication, and of the numbers told before it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.graph import Label, Operation
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.statements import Amount, Equal, Kind, Stated
from wordstep.frames.syntax import Number, Part, Phrase
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import constant
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import has, is_asked, norm, noun
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of

Path = tuple[Phrase, ...]
"""A phrase, and then each phrase that it lies within."""


class Told(NamedTuple):
    id: int
    amount: Amount
    value: Fraction
    span: Span  # of the number


def paths(phrase: Phrase | None, above: Path = ()) -> Iterator[Path]:
    if phrase is not None:
        yield (here := (phrase, *above))
        for inner in (phrase.owner, phrase.size, *phrase.conjuncts, phrase.of, *(each.phrase for each in phrase.parts)):
            yield from paths(inner, here)


def within(*predications: Predication) -> Sequence[Phrase]:
    """Every phrase, however deep."""
    if len(predications) == 1:
        return predications[0].contents.phrases
    return [phrase for each in predications for phrase in each.contents.phrases]


def parts_of(predication: Predication) -> Sequence[Part]:
    return predication.contents.parts


def words_of(*predications: Predication) -> frozenset[str]:
    """The words, both as written and as lemmas."""
    if len(predications) == 1:
        return predications[0].contents.words
    return frozenset().union(*[each.contents.words for each in predications])


def with_asides(predication: Predication) -> list[Predication]:
    return [predication, *predication.asides]


def clauses_of(predication: Predication) -> list[Predication]:
    hosts = with_asides(predication)
    return [*hosts, *(each.standard for each in hosts if each.standard)]


def asked_phrase(predication: Predication) -> Phrase | None:
    return next(filter(is_asked, predication.phrases), None)


def is_wh(phrase: Phrase) -> bool:
    return norm(phrase.head) in ("who", "whom") or norm(phrase.determiner) in ("which", "whose")


def asks_amount(predication: Predication) -> bool:
    return predication.question and asked_phrase(predication) is not None


def has_degree(predication: Predication) -> bool:
    return predication.standard is not None or any(part.kind == "degree" for part in parts_of(predication))


def one_of(predication: Predication, *signs: str) -> str:
    """The one of the signs that it shows. A particle or an adverb decides before the verb does: "climbs down"."""
    bare = Predication(predication.span, parts=[part for part in parts_of(predication) if part.phrase is None])
    for each in (bare, predication.but(subject=None, parts=[]), predication):
        if len(shown := [sign for sign in signs if shows(words_of(each), sign)]) == 1:
            return shown[0]
    return ""


def asked_unit(predication: Predication) -> Kind | None:
    """The unit of "how many feet", or of "in feet"."""
    named = [part.phrase for part in parts_of(predication) if norm(part.word) == "in" and part.phrase]
    units = [asked_phrase(predication), *(each for each in named if not each.amount and not each.determiner)]
    return next((unit_kind(noun(each)) for each in units if has(each, "unit")), None)


def concepts_of(amount: Amount) -> frozenset[str]:
    return amount.kind.sorts.union({amount.kind.noun}, *(mark.referent.concepts for mark in amount.marks))


def telling_apart(draft: Draft, amounts: Sequence[Amount], words: frozenset[str]) -> frozenset[str]:
    """The concepts among a question's words that hold of some of the amounts, and not of all."""
    people = [each for each in draft.referents if {"name", "person"} <= each.classes]
    meant = people[-1].concepts if people and shows(words, "someone") else frozenset()
    held = [*map(concepts_of, amounts)]
    mentioned = meant | {concept_of(draft, word) for word in words}
    return mentioned & frozenset().union(*held) - frozenset.intersection(*held) if held else frozenset()


def numbers_told(draft: Draft, excused: bool = False) -> list[Told]:
    """The amounts that the text has given a number, in its order."""
    stated = [each for each in draft.statements if isinstance(each, Stated) and each.source == "text"]
    told = {each.amount: Told(each.amount, draft.amounts[each.amount], each.value, each.spans[0]) for each in stated}
    return [each for _, each in sorted(told.items()) if excused or "weak" not in each.amount.cues]


def alone(draft: Draft, told: Told) -> int:
    """A told amount, apart from whatever other equations have tied it to."""
    return draft.state(draft.bare(told.id), Number(told.value, told.span))


def excuse(draft: Draft, index: int) -> None:
    """The working may do without this number."""
    draft.revise(index, cues=draft.amounts[index].cues | {"weak"})


def label(name: str, kind: Kind, tail: str = "") -> Label:
    return labels.named(name, kind, tail) if name else labels.BARE


def worked(draft: Draft, name: str, kind: Kind, span: Span, rule: str = "formula") -> int:
    """An amount that a topic's own equations fix."""
    return draft.add(Amount(kind, label(name, kind), span, rule, "bare", draft.event, signed=True))


def equate(
    draft: Draft,
    operation: Operation,
    result: int,
    operands: Sequence[int],
    rule: str,
    note: str = "",
    signs: Sequence[int] = (),
) -> int:
    """An equation of a topic's own, with the sentence that states its rule. A sum with no signs adds them all."""
    signs = signs or [1] * len(operands) * (operation == "sum")
    span = max(draft.amounts[each].span for each in (result, *operands))
    draft.statements.append(Equal(operation, "formula", rule, result, tuple(operands), span, tuple(signs), (), note))
    return result


def known(draft: Draft, name: str, span: Span, kind: Kind = NUMBER) -> int:
    """A constant of the lexicon."""
    value, index = constant(name), worked(draft, "", kind, span, "constant")
    assert value is not None, name
    draft.statements.append(Stated(index, value, (), "constant", name))
    return index


def tally(draft: Draft, spans: Sequence[Span], name: str, span: Span, values: Sequence[int] = ()) -> int:
    """How many things the text lists. It may have said so itself: "on 3 tests"."""
    counts = [each for each in numbers_told(draft) if each.value == len(spans) and each.id not in values]
    if counts and values and counts[0].amount.kind.dimension == "count":
        excuse(draft, counts[0].id)
        return counts[0].id
    index = worked(draft, name, NUMBER, span, "listed")
    draft.statements.append(Stated(index, Fraction(len(spans)), tuple(spans), "listed"))
    return index


def beyond(what: str, span: Span) -> RefusalError:
    return refuse("unsupported", f"I can work out {what}, but I cannot read this question as that.", span)

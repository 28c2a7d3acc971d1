"""The difference between two amounts, and their sum: "the difference between Bo's age and Al's"."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.meanings import ATTRIBUTES
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import kind_of
from wordstep.reader.compose.phrases import (
    POINTED,
    has,
    is_asked,
    is_attribute,
    is_named,
    is_person,
    norm,
    noun,
    number,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell


def difference(draft: Draft, predication: Predication) -> bool:
    named = predication.subject
    if named is None or noun(named) != "difference" or predication.lemma != "be" or len(predication.objects) != 1:
        return False
    value = predication.objects[0]
    if not (is_asked(value) or number(value)) or len(sides := _sides(draft, predication, named)) != 2:
        return False
    kind = kind_of(draft, value) if has(value, "unit") else draft.amounts[sides[0]].kind
    index = draft.operand(kind, predication.span, "difference", draft.amounts[sides[0]].per)
    draft.revise(index, label=labels.difference(kind))
    draft.equate("distance", "comparison", "difference", index, sides, predication.span)
    if is_asked(value):
        draft.ask(index, predication.span)
    else:
        give(draft, index, value)
    return True


def _sides(draft: Draft, predication: Predication, named: Phrase) -> list[int]:
    parts = (*named.parts, *predication.parts)
    measure = _measure(named, parts)
    pair = next((part.phrase for part in parts if norm(part.word) == "between"), named.of or (measure and measure.of))
    if pair is not None and is_attribute(pair) and pair.of is not None:
        measure, pair = pair, pair.of
    if pair is None or len(pair.conjuncts) != 2:
        return _only_two(draft)
    first = pair.conjuncts[0]
    measure = measure or (first if is_attribute(first) else None)
    sides = [index for member in pair.conjuncts for index in _side(draft, predication, member, measure)[:1]]
    if len(sides) == 2:
        draft.set_apart(*sides)
    return sides


def _side(draft: Draft, predication: Predication, member: Phrase, measure: Phrase | None) -> list[int]:
    last = draft.amounts[-1] if draft.amounts else None
    if not is_attribute(member) and measure is not None and (noun(measure) in ATTRIBUTES or not is_person(member)):
        member = Phrase(member.span, measure.head, of=member)
    elif not is_attribute(member) and predication.subject is not None and last is not None:
        holder = member if (is_person(member) and not member.owner) or not is_named(member) else member.owner
        things = Phrase(member.span, amount=POINTED) if holder is member else replace(member, owner=None)
        member = Phrase(member.span, replace(predication.subject.head, lemma="number"), owner=holder, of=things)  # type: ignore[type-var]
    plain = about(member, predication.but(parts=[], question=False))
    return tell(draft, plain) if plain else []


def _only_two(draft: Draft) -> list[int]:
    """With its sides not named, a difference is between the only two amounts of a kind."""
    told = [(index, each) for index, each in draft.recent() if each.status == "told" and "weak" not in each.cues]
    alike = [index for index, each in told if each.kind.dimension == told[0][1].kind.dimension]
    return alike[::-1] if len(alike) == 2 else []


def _measure(named: Phrase, parts: Sequence[Part]) -> Phrase | None:
    """ "The difference in age", or "the age difference"."""
    measure = next((part.phrase for part in parts if norm(part.word) == "in" and is_attribute(part.phrase)), None)
    return measure or next((Phrase(word.span, word) for word in named.modifiers if word.norm in ATTRIBUTES), None)

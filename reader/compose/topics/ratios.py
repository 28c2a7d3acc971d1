"""A ratio that is asked for, or told in the course of a longer story."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Label, Ratio
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.story_words import GENERAL
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.compose.attributes import about
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, kind_of
from wordstep.reader.compose.phrases import (
    is_all,
    is_attribute,
    is_plural,
    is_what,
    noun,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.telling import tell
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, said

PARTS = Kind(dimension="number", singular="part", plural="parts")


def terms_of(phrase: Phrase) -> list[Number]:
    """Those of "2:3", or the one of a plain number."""
    return [term for term in (phrase.amount.number, phrase.amount.factor) if term] if phrase.amount else []


def ratio(draft: Draft, predication: Predication) -> bool:
    named = next((phrase for phrase in predication.phrases if noun(phrase) == "ratio"), None)
    if named is None or named.head is None:
        return False
    terms = [(figure, term) for figure in figures_of(predication) for term in terms_of(figure.phrase)]
    is_ordered = predication.link == "command" and predication.lemma in GENERAL["writing"]
    is_asked = is_ordered or any(map(is_what, predication.phrases))
    if is_asked and len(terms) > 1:
        return _ask(draft, predication, [_term(draft, *each) for each in terms])
    if len(named.conjuncts) < 2 or len(terms) != (0 if is_asked else len(named.conjuncts)):
        return False
    if is_asked and (halves := _sort_and_rest(draft, named.conjuncts)):
        return _ask(draft, predication, halves)
    sides = [_side(draft, predication, named.head, member) for member in named.conjuncts]
    draft.set_apart(sides[0], sides[1])
    return _ask(draft, predication, sides) if is_asked else _in_parts(draft, predication, sides, [t for _, t in terms])


def _sort_and_rest(draft: Draft, members: tuple[Phrase, ...]) -> list[int]:
    """After "12 of the 30 are boys", the girls that nothing else tells of are the rest."""
    kinds = [kind_of(draft, member) for member in members if is_plural(member) and not member.amount]
    amounts = dict(draft.recent())
    known = frozenset().union(*(each.kind.sorts | {each.kind.noun} for each in amounts.values()))
    parts = [index for index, each in amounts.items() if each.whole and each.whole[0] in amounts]
    own = [(kind.sorts or {kind.noun}) & known for kind in kinds]
    if len(parts) != 1 or len(members) != 2 or sorted(map(bool, own)) != [False, True]:
        return []
    part, place = parts[0], 0 if own[1] else 1
    if not own[1 - place] <= amounts[part].kind.sorts:
        return []
    rest = draft.bare(part, label=Label("there", "are", kinds[place].singular, kinds[place].plural))
    span = members[place].span
    draft.equate("sum", "parts", "rest", rest, (amounts[part].whole[0], part), span, (1, -1), ("listed_parts",))
    return [part, rest] if place else [rest, part]


def _term(draft: Draft, figure: Figure, term: Number) -> int:
    kind = kind_of(draft, figure.phrase) if figure.phrase.head else NUMBER
    return draft.state(draft.operand(kind, term.span, "ratio"), term)


def _in_parts(draft: Draft, predication: Predication, sides: list[int], terms: list[Number]) -> bool:
    one = draft.operand(NUMBER, predication.span, "ratio")
    draft.revise(one, label=Label("one part", "is", "", ""))
    for side, term in zip(sides, terms, strict=True):
        parts = draft.state(draft.operand(PARTS, predication.span, "ratio"), term)
        draft.revise(parts, label=labels.parts_of(draft.amounts[side].kind))
        draft.equate("product", "formula", "ratio", side, (parts, one), predication.span)
    return True


def _side(draft: Draft, predication: Predication, head: Word, member: Phrase) -> int:
    things = member.of if is_all(member) and member.of is not None else member
    told = {index: each for index, each in draft.recent() if each.status == "told" and "weak" not in each.cues}
    is_new = all(each.kind.noun != noun(things.of or things) for each in told.values())
    if is_new and (is_all(member) or "total" in said(member)) and len({each.event for each in told.values()}) == 1:
        everything = draft.operand(Kind(), member.span, "sum")  # "All the students" are the boys and the girls.
        draft.revise(everything, label=labels.total(Kind()))
        return draft.equate(
            "sum", "parts", "sum", everything, sorted(told), member.span, [1] * len(told), ["listed_parts"]
        )
    named = things if is_attribute(things) else Phrase(member.span, replace(head, lemma="number"), of=things)
    plain = about(named, predication.but(parts=[], question=False, asides=[], cues=frozenset()))
    sides = tell(draft, plain) if plain else []
    if not sides:
        raise refuse("unsupported", "I cannot tell what amount this side of the ratio is.", member.span)
    return sides[0]


def _ask(draft: Draft, predication: Predication, sides: list[int]) -> bool:
    """The terms are set in the smallest of their units."""
    kinds = [draft.amounts[side].kind for side in sides]
    if len({kind.unit for kind in kinds}) > 1 and all(kind.unit for kind in kinds):
        unit = min(kinds, key=lambda kind: conversion(kind.unit, kinds[0].unit) or 1)
        sides = [
            draft.equate(
                "same", "identity", "ratio", draft.operand(unit, predication.span, "ratio"), (side,), predication.span
            )
            for side in sides
        ]
    draft.form = Ratio(tuple(sides))
    draft.ask(sides[0], predication.span)
    return True

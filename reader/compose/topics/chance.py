"""The chance of one draw, throw or spin, and the number of ways to choose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isqrt

from wordstep.frames.base import Span
from wordstep.frames.statements import Amount, Kind, Stated
from wordstep.lexicon.meanings import LESS
from wordstep.lexicon.signs import SIGNS, shows
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT
from wordstep.reader.compose.phrases import is_asked, is_plural, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.referents import concept_of
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, known, noted, numbers_told, with_asides, within, words_of, worked

MAX_OUTCOMES = 1000
_CHANCE = "The probability is the number of outcomes that count, out of all the equally likely ones."
_PROPERTIES: dict[str, Callable[[int], bool]] = {
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "prime": lambda n: n > 1 and all(n % each for each in range(2, isqrt(n) + 1)),
}


def probability(draft: Draft, predication: Predication) -> bool:
    clauses, span = with_asides(predication), predication.span
    words = words_of(*clauses)
    if not predication.question or not shows(words, "chance") or not any(map(is_asked, predication.phrases)):
        return False
    told = [each for each in numbers_told(draft) if each.value != 1 or each.amount.kind.sorts]
    if shows(draft.signs, "repeated"):
        return False
    is_denied = any(each.denied for each in clauses) or not words.isdisjoint(("not", "neither"))
    found = _drawn(draft, told, words, span) or _thrown(draft, told, clauses, span)
    if found is None:
        return False
    wanted, total = found
    if is_denied:
        others = _count(draft, "the number of other outcomes", span)
        wanted = draft.equate("sum", "formula", "rest", others, (total, wanted), span, (1, -1))
    kind = PERCENT if not words.isdisjoint(("percent", "percentage")) else NUMBER
    chance = draft.ask(worked(draft, kind, labels.named("the probability", kind), span, "chance"), span)
    draft.equate("percent" if kind is PERCENT else "product", "formula", "chance", wanted, (chance, total), span)
    noted(draft, _CHANCE)
    wordings.take_over_asides(predication)
    return True


def _count(draft: Draft, name: str, span: Span) -> int:
    return worked(draft, NUMBER, labels.named(name, NUMBER), span, "chance")


def _sum(draft: Draft, name: str, told: Sequence[Told], span: Span) -> int:
    ids = [each.id for each in told]
    return ids[0] if len(ids) == 1 else draft.equate("sum", "formula", "sum", _count(draft, name, span), ids, span, [1] * len(ids))


def _concepts(amount: Amount) -> frozenset[str]:
    return amount.kind.sorts.union({amount.kind.noun}, *(mark.referent.concepts for mark in amount.marks))


def _drawn(draft: Draft, told: Sequence[Told], words: frozenset[str], span: Span) -> tuple[int, int] | None:
    """One of the counted things: those that the question picks out from the others, and all of them."""
    if len(told) < 2 or any(each.amount.kind.dimension != "count" or each.amount.denies for each in told):
        return None
    first, *rest = told
    is_whole = "total" in first.amount.cues or any(each.amount.whole for each in rest) or (
        not first.amount.kind.sorts and first.amount.event < rest[0].amount.event
        and all(each.amount.kind.noun == first.amount.kind.noun for each in rest)
    )
    parts = rest if is_whole else told
    if not is_whole and any(each.amount.effect in ("loses", "removes") for each in told):
        return None
    shared = frozenset.intersection(*(_concepts(each.amount) for each in told))
    named = {concept_of(draft, word) for word in words} - shared
    named &= frozenset().union(*(_concepts(each.amount) for each in parts))
    is_either = not words.isdisjoint(("or", "nor"))
    wanted = [each for each in parts if (named & _concepts(each.amount) if is_either else named <= _concepts(each.amount))]
    if not named or not wanted:
        return None
    total = first.id if is_whole else _sum(draft, "the number of outcomes", parts, span)
    return _sum(draft, "the number that count", wanted, span), total


def _thrown(draft: Draft, told: Sequence[Told], clauses: Sequence[Predication], span: Span) -> tuple[int, int] | None:
    """A coin, a die, or things numbered from 1."""
    return None


def choices(draft: Draft, predication: Predication) -> bool:
    """One thing of each kind, in every way."""
    asked, span = wordings.asked_phrase(predication), predication.span
    if asked is None or not shows(words_of(Predication(span, subject=asked)), "choosing"):
        return False
    told = [each for each in numbers_told(draft) if each.value != 1]
    kinds = {(each.amount.kind.noun, each.amount.kind.stuff, each.amount.kind.sorts) for each in told}
    nouns = {each.amount.kind.noun for each in told}
    is_plain = all(each.amount.kind.dimension == "count" and not each.amount.per for each in told)
    if len(kinds) < max(len(told), 2) or not is_plain or noun(asked) in nouns:
        return False
    if any(each.value != 1 for phrase in within(*with_asides(predication)) if (each := number(phrase))):
        return False
    ways = told[0].id
    for each in told[1:]:
        result = _count(draft, "the number of ways", span)
        ways = draft.equate("product", "formula", "choices", result, (ways, each.id), span)
        noted(draft, "Each choice so far can go with each of the next.")
    draft.ask(ways, span)
    wordings.take_over_asides(predication)
    return True

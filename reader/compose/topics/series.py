"""Stories of a common divisor or multiple, and patterns that go on."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation
from wordstep.frames.statements import Amount, Kind, Stated
from wordstep.frames.syntax import Number
from wordstep.lexicon.numbers import read_number, read_ordinal
from wordstep.lexicon.signs import CALENDARS, shows
from wordstep.lexicon.units import conversion
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, counted, unit_kind
from wordstep.reader.compose.phrases import asks_with, has, is_asked, is_each, is_named, is_plural, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, noted, numbers_told, with_asides, within, words_of, worked

MAX_TERMS = 50
"""How far on a pattern is followed."""


def cycles(draft: Draft, predication: Predication) -> bool:
    """Notes "every 8 minutes" and "every 6th day" for a question of when cycles meet. Other rules still read them."""
    for phrase in filter(is_each, within(predication)):
        places = [Number(Fraction(n), word.span) for word in phrase.modifiers if (n := read_ordinal(word.norm))]
        if phrase.head is not None and (size := number(phrase) or next(iter(places), None)):
            kind = unit_kind(noun(phrase)) if has(phrase, "unit") else counted(draft, replace(phrase, modifiers=()))
            cycle = worked(draft, kind, labels.named("one cycle", kind), predication.span, "cycle")
            draft.revise(draft.state(cycle, size), cues=frozenset({"weak"}))
    return False


def common(draft: Draft, predication: Predication) -> bool:
    """The most that divides each of the amounts, or the least that each of them divides."""
    words, span = words_of(*with_asides(predication)), predication.span
    if not predication.question or not any(map(is_asked, predication.phrases)) or not shows(draft.signs, "evenness", "meeting"):
        return False
    if any(number(each) and number(each).value > 2 for each in within(*with_asides(predication))):  # type: ignore[union-attr]
        return False
    told = numbers_told(draft)
    sizes = _sizes(draft, told)
    is_greatest, is_least = shows(words, "greatest"), shows(words, "least")
    if is_greatest and shows(draft.signs, "evenness") and _is_possible(predication):
        operands, operation = _alike([each for each in told if not each.amount.per] or told), "gcd"
    elif _is_meeting(words, sizes) or (shows(words, "equality") and len(sizes) > 1) or (is_least and shows(draft.signs, "equality", "dividing")):
        operands, operation = _alike(sizes or told), "lcm"
    else:
        return False
    if len(operands) < 2:
        return False
    _ask_common(draft, predication, operation, operands)
    wordings.take_over_asides(predication)
    return True


def _is_possible(predication: Predication) -> bool:
    clauses = with_asides(predication)
    is_past = all("past" in each.cues and "able" not in each.cues for each in clauses)
    return not is_past


def _is_meeting(words: frozenset[str], sizes: Sequence[Told]) -> bool:
    is_timed = any(each.amount.rule == "cycle" for each in sizes)
    return shows(words, "meeting") and (is_timed or shows(words, "meeting_again"))


def _sizes(draft: Draft, told: Sequence[Told]) -> list[Told]:
    """The lengths of cycles, or else the sizes of packs."""
    stated = [each for each in draft.statements if isinstance(each, Stated)]
    periods = [Told(s.amount, draft.amounts[s.amount], s.value) for s in stated if draft.amounts[s.amount].rule == "cycle"]
    return periods or [each for each in told if each.amount.unders and each.amount.kind.dimension != "money"]


def _alike(told: Sequence[Told]) -> list[Told]:
    """The values of one dimension, less the mere count of them: the "two" of "two ribbons"."""
    values = [each for place, each in enumerate(told) if each.value != len(told) - 1 or place or each.value > 3]
    values = [each for each in values if each.value != 1]
    return values if len({each.amount.kind.dimension for each in values}) == 1 else []


def _ask_common(draft: Draft, predication: Predication, operation: Operation, operands: Sequence[Told]) -> None:
    span, first = predication.span, operands[0].amount.kind
    named = [each for each in within(predication) if is_named(each) and is_plural(each) and each.head]
    kind = wordings.asked_unit(predication) or first
    if first.dimension == "count":
        kind = counted(draft, replace(named[0], modifiers=(), of=None)) if named else NUMBER
    name = "the greatest common factor" if operation == "gcd" else "the least common multiple"
    result = worked(draft, first if first.unit else NUMBER, labels.named(name, first if first.unit else NUMBER), span, operation)
    draft.equate(operation, "parts", operation, result, [each.id for each in operands], span)
    asked = draft.ask(worked(draft, kind, labels.named("the answer", kind), span, operation), span)
    packs = [each for each in operands if any(under.noun == kind.noun for under in each.amount.unders)]
    if operation == "lcm" and packs:
        own = [each for each in packs if any(noun(phrase) in each.amount.keys | {each.amount.kind.noun, *_holders(each.amount)} for phrase in named[1:])]
        if len(own) == 1:
            draft.equate("product", "formula", "each", result, (own[0].id, asked), span)
    elif first.unit and kind.unit == "" or (kind.unit and not conversion(kind.unit, first.unit)):
        return
    else:
        draft.equate("same", "identity", operation, asked, (result,), span)


def _holders(amount: Amount) -> set[str]:
    return {mark.referent.noun for mark in amount.marks}


def pattern(draft: Draft, predication: Predication) -> bool:
    """A term that the text does not list, by the one rule that all the listed terms follow."""
    if not (predication.question and shows(draft.signs, "pattern") and any(map(is_asked, predication.phrases))):
        return False
    terms, span, words = numbers_told(draft), predication.span, words_of(predication)
    terms = [each for each in terms if each.amount.kind.noun == terms[-1].amount.kind.noun]
    if len(terms) < 3 or shows(words, "total") or (steps := _steps_on(terms, words)) is None:
        return False
    kind, values = replace(terms[-1].amount.kind, sorts=frozenset()), [each.value for each in terms]
    rule = _rule(values)
    if not rule:
        return False
    ids = [each.id for each in terms]
    gaps = [_between(draft, rule == "product", pair, kind, span, "the step") for pair in pairwise(ids)]
    step, last = gaps[-1], ids[-1]
    growths = [_between(draft, False, pair, kind, span, "the growth of the step") for pair in pairwise(gaps)] if rule == "growing" else []
    for one, other in pairwise(growths or gaps):
        draft.equate("same", "identity", "pattern", other, (one,), span)
    for _ in range(steps):
        if growths:
            step = _next(draft, False, step, growths[-1], kind, span, "the next step")
        last = _next(draft, rule == "product", last, step, kind, span, "the next term")
    draft.ask(last, span)
    return True


def _rule(values: Sequence[Fraction]) -> str:
    gaps = [after - before for before, after in pairwise(values)]
    if len(set(gaps)) == 1:
        return "sum"
    if all(values) and len({after / before for before, after in pairwise(values)}) == 1:
        return "product"
    return "growing" if len(values) > 3 and len({after - before for before, after in pairwise(gaps)}) == 1 else ""


def _signed(draft: Draft, kind: Kind, name: str, span: Span) -> int:
    index = worked(draft, kind, labels.named(name, kind), span, "pattern")
    draft.revise(index, signed=True)
    return index


def _between(draft: Draft, is_factor: bool, pair: tuple[int, int], kind: Kind, span: Span, name: str) -> int:
    step = _signed(draft, NUMBER if is_factor else kind, "the factor" if is_factor else name, span)
    if is_factor:
        draft.equate("product", "formula", "pattern", pair[1], (step, pair[0]), span)
    else:
        draft.equate("sum", "formula", "pattern", step, pair[::-1], span, (1, -1))
    return step


def _next(draft: Draft, is_factor: bool, last: int, step: int, kind: Kind, span: Span, name: str) -> int:
    following, signs = _signed(draft, kind, name, span), () if is_factor else (1, 1)
    return draft.equate("product" if is_factor else "sum", "formula", "pattern", following, (last, step), span, signs, ("pattern",))


def _place(words: frozenset[str]) -> tuple[int, int] | None:
    """Where in a row some words put a thing, and after how many places the row comes round, if it does."""
    places = {(n, 0) for word in words if (n := read_ordinal(word) or _numbered(word))}
    places |= {(row.index(word), len(row)) for row in CALENDARS for word in words if word in row}
    return places.pop() if len(places) == 1 else None


def _numbered(word: str) -> int:
    """The 3 of "week 3", or of the concept "#3"."""
    figure = word.removeprefix("#").rpartition(" ")[2]
    return int(figure) if figure.isdecimal() and len(figure) < 5 else 0


def _steps_on(terms: Sequence[Told], words: frozenset[str]) -> int | None:
    """How many places the asked term lies beyond the last one, if the told ones stand at places that follow on."""
    named = [frozenset().union(*(mark.referent.concepts for mark in each.amount.marks)) for each in terms]
    places = [_place(each - frozenset.intersection(*named)) for each in named]
    places = places if any(places) else [(place, 0) for place in range(1, len(terms) + 1)]
    told = [each for each in places if each]
    wanted, (last, round_of) = _place(words), told[-1]
    if len(told) < len(terms) or any((b - a) % (round_of or 10**6) != 1 for (a, _), (b, _) in pairwise(told)):
        return None
    if wanted is None:
        return 1 if "next" in words else None
    steps = (wanted[0] - last) % round_of if round_of else wanted[0] - last
    return steps if wanted[1] == round_of and 0 < steps <= min(MAX_TERMS, (round_of or 10**6) - len(terms)) else None

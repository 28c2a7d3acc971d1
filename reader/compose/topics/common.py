"""Stories of the greatest common factor and the least common multiple."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from wordstep.frames.graph import Operation
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.numbers import read_ordinal
from wordstep.lexicon.signs import shows
from wordstep.lexicon.units import conversion
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, counted, unit_kind
from wordstep.reader.compose.phrases import has, is_each, is_named, is_plural, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, numbers_told, with_asides, within, words_of, worked

_NAMES = {"gcd": "the greatest common factor", "lcm": "the least common multiple"}


def cycles(draft: Draft, predication: Predication) -> bool:
    """Notes "every 8 minutes" and "every 6th day" for a question of when cycles meet. Other rules still read them."""
    for phrase in filter(is_each, within(predication)):
        places = [Number(Fraction(n), word.span) for word in phrase.modifiers if (n := read_ordinal(word.norm))]
        if phrase.head is not None and (size := number(phrase) or next(iter(places), None)):
            kind = unit_kind(noun(phrase)) if has(phrase, "unit") else counted(draft, replace(phrase, modifiers=()))
            wordings.excuse(draft, draft.state(worked(draft, "one cycle", kind, predication.span, "cycle"), size))
    return False


def common(draft: Draft, predication: Predication) -> bool:
    """The most that divides each of the amounts, or the least that each of them divides."""
    if not (shows(draft.signs, "evenness", "meeting") and wordings.asks_amount(predication)):
        return False
    told = [each for each in numbers_told(draft) if each.value > 1]
    periods = [each for each in numbers_told(draft, excused=True) if each.amount.rule == "cycle"]
    operation = _operation(draft, words_of(*with_asides(predication)), told, bool(periods))
    packs = [*filter(_is_pack, told)]
    sizes = periods or (packs if len(packs) > 1 and told[-1] in packs else told)
    named = sizes if operation == "lcm" else told
    operands = _without_their_count(named)
    if operation is None or len(operands) < 2 or len({each.amount.kind.dimension for each in operands}) > 1:
        return False
    _excuse(draft, {each.id for each in named} - {each.id for each in operands})
    kind = _common_kind(operands[0].amount.kind)
    result = worked(draft, _NAMES[operation], kind, predication.span)
    draft.equate(
        operation, "parts", operation, result, [wordings.alone(draft, each) for each in operands], predication.span
    )
    _ask(draft, predication, result, operands if operation == "lcm" else [])
    return True


def _common_kind(kind: Kind) -> Kind:
    return replace(kind, sorts=frozenset(), aspect="") if kind.unit else NUMBER


def _operation(draft: Draft, words: frozenset[str], told: Sequence[Told], has_cycles: bool) -> Operation | None:
    if shows(words, "greatest"):
        return "gcd" if shows(draft.signs, "evenness") and not any(each.amount.per for each in told) else None
    if shows(words, "least") and shows(draft.signs, "equality", "dividing"):
        return "lcm"
    are_rounds = all(each.amount.kind.dimension == "time" for each in told[-2:]) and shows(draft.signs, "circuit")
    are_packs = all(map(_is_pack, told)) and any(each.amount.rule == "contents" for each in told)
    are_matched = are_packs and shows(draft.said, "equality") and not shows(words, "total")
    return "lcm" if (shows(draft.said, "meeting") and (has_cycles or are_rounds)) or are_matched else None


def _is_pack(told: Told) -> bool:
    amount = told.amount
    return bool(amount.unders) and amount.kind.dimension != "money" and not amount.unders[0].unit


def _without_their_count(told: Sequence[Told]) -> list[Told]:
    """The "two" of "two ribbons" is no operand."""
    counts = [each for each in told if each.value == len(told) - 1 and each.amount.kind.dimension == "count"]
    values = [each for each in told if each not in counts[:1]]
    verbs = {each.amount.verb for each in values if each.amount.kind.dimension == "count"}
    if not counts or len(values) < 2 or counts[0].amount.verb in verbs:
        return list(told)
    return values


def _ask(draft: Draft, predication: Predication, result: int, packs: Sequence[Told]) -> None:
    """The question may be of the things, or of the packs of one of them."""
    span, worked_in = predication.span, draft.amounts[result].kind
    named = [each for each in within(predication) if is_named(each) and is_plural(each) and each.head]
    unit = wordings.asked_unit(predication)
    kind = unit or (worked_in if worked_in.unit or not named else _plain(draft, named[0]))
    asked = draft.ask(worked(draft, "that", kind, span), span)
    packs = [each for each in packs if any(under.noun == kind.noun for under in each.amount.unders)]
    own = [each for each in packs if any(_plain(draft, phrase).noun in _things(each) for phrase in named[1:])]
    if len(own) == 1:
        equate(draft, "product", result, (own[0].id, asked), "each")
    elif packs or (unit and not conversion(unit.unit, worked_in.unit)):
        raise wordings.beyond("a common factor or multiple of things that the text counts", span)
    else:
        draft.equate("same", "identity", "identity", asked, (result,), span)


def _plain(draft: Draft, phrase: Phrase) -> Kind:
    return counted(draft, replace(phrase, modifiers=(), of=None))


def _things(pack: Told) -> set[str]:
    return {pack.amount.kind.noun, *(mark.referent.noun for mark in pack.amount.marks)}


def _excuse(draft: Draft, counts: set[int]) -> None:
    for each in numbers_told(draft):
        if each.value <= 1 or each.id in counts:  # "no flowers left over", "one bus"
            wordings.excuse(draft, each.id)

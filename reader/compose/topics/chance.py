"""The chance of one draw, throw or spin, and the number of ways to choose."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.base import Span
from wordstep.frames.statements import Amount
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.meanings import NOUNS
from wordstep.lexicon.signs import BOUNDS, shows
from wordstep.reader.compose.counts import give
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT
from wordstep.reader.compose.phrases import modifiers, norm, noun, number
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics import wordings
from wordstep.reader.compose.topics.wordings import Told, equate, known, numbers_told, within, words_of, worked

_CHANCE = "The probability is the number of outcomes that count, out of all the equally likely ones."
_COUNTING = "the number of outcomes that count"
_WAYS = "Each choice so far can go with each of the next."
_SIDES = {"coin": "coin/side", "die": "die/face", "dice": "die/face"}
_MOST_TO_ORDER = 10


def probability(draft: Draft, predication: Predication) -> bool:
    if not (shows(words_of(predication), "chance") and wordings.asks_amount(predication)):
        return False
    clauses, span = wordings.clauses_of(predication), predication.span
    is_alone = all(each.span[0] < draft.tokens[0].span[0] for each in numbers_told(draft))
    words = draft.said if is_alone and len(clauses) == 1 else words_of(*clauses)  # "the chance it is red"
    for each in numbers_told(draft):
        if _is_the_one_drawn(draft, each):
            wordings.excuse(draft, each.id)
    told = numbers_told(draft)
    is_denied = any(each.denied for each in clauses) or shows(words, "denial")
    if shows(draft.signs, "repeated") or any(each.amount.kind.noun in NOUNS["occasion"] for each in told):
        found = None
    elif (
        len(told) == 1 and is_denied and any(shows(each.concepts, "chance") for each in told[0].amount.marked("agent"))
    ):
        found = _opposite(draft, told[0], span)
    else:
        found = _chance(
            draft,
            _thrown(draft, told, clauses) or _named_parts(draft, told, span) or _drawn(draft, told, words, span),
            is_denied,
            span,
        )
    if found is None:
        raise wordings.beyond("the chance of one draw, throw or spin", span)
    draft.ask(found, span)
    return True


def _is_the_one_drawn(draft: Draft, told: Told) -> bool:
    is_any = (
        shows(draft.signs, "random", "die", "coin") and told.amount.effect != "holds" and not told.amount.kind.sorts
    )
    return told.value == 1 and (is_any or shows(frozenset({told.amount.verb}), "drawing"))


def _opposite(draft: Draft, told: Told, span: Span) -> int:
    kind = PERCENT if told.amount.kind.unit == "percent" else NUMBER
    operands = (known(draft, "number/100" if kind is PERCENT else "number/1", span, kind), told.id)
    note = "It is certain that a thing happens or does not."
    return equate(draft, "sum", worked(draft, "the probability", kind, span), operands, "chance", note, (1, -1))


def _chance(draft: Draft, outcomes: tuple[int, int] | None, is_denied: bool, span: Span) -> int | None:
    if outcomes is None:
        return None
    wanted, total = outcomes
    if is_denied:
        others = worked(draft, "the number of other outcomes", NUMBER, span)
        wanted = equate(draft, "sum", others, (total, wanted), "rest", "", (1, -1))
    kind = PERCENT if shows(draft.said, "percent") else NUMBER
    chance = worked(draft, "the probability", kind, span)
    equate(draft, "percent" if kind is PERCENT else "product", wanted, (chance, total), "chance", _CHANCE)
    return chance


def _sum(draft: Draft, name: str, told: Sequence[Told], span: Span) -> int:
    ids = [each.id for each in told]
    return ids[0] if len(ids) == 1 else equate(draft, "sum", worked(draft, name, NUMBER, span), ids, "sum")


def _whole_among(draft: Draft, told: Sequence[Told]) -> Told | None:
    """The count that takes in all the others: it is said to, or it is of their kind and of no sort."""
    wholes = {index for each in told for index in each.amount.whole}
    for each in told:
        kind, others = each.amount.kind, [other.amount for other in told if other is not each]
        is_wider = not kind.sorts and all(draft.lexicon.may_be(other.kind.noun, kind.noun) for other in others)
        is_greatest = all(each.value > other.value for other in told if other is not each)
        if each.id in wholes or "total" in each.amount.cues or (is_wider and is_greatest and not each.amount.whole):
            return each
    return None


def _lie_side_by_side(parts: Sequence[Amount]) -> bool:
    """None is taken away, and none lies within another, as in "52 cards with 4 kings"."""
    is_one_within = len({each.verb for each in parts}) > len({each.event for each in parts})
    return not is_one_within and all(each.effect not in ("loses", "removes") for each in parts)


def _drawn(draft: Draft, told: Sequence[Told], words: frozenset[str], span: Span) -> tuple[int, int] | None:
    """One of the counted things: those that the question picks out from the others, and all of them."""
    told = [
        *told,
        *(Told(n, each, Fraction(0), each.span) for n, each in enumerate(draft.amounts) if each.rule == "rest"),
    ]
    amounts = [each.amount for each in told]
    if len(told) < 2 or any(each.kind.dimension != "count" or each.denies or each.per for each in amounts):
        return None
    whole = _whole_among(draft, told)
    parts = [each for each in told if each is not whole]
    if not _lie_side_by_side([each.amount for each in parts]):
        return None
    named, is_either = wordings.telling_apart(draft, amounts, words), shows(words, "either")
    held = {each: named & wordings.concepts_of(each.amount) for each in parts}
    named = frozenset().union(*held.values())
    wanted = [each for each in parts if (held[each] if is_either else held[each] == named)]
    if not named or not wanted:
        return None
    total = whole.id if whole else _sum(draft, "the number of outcomes", parts, span)
    return _sum(draft, _COUNTING, wanted, span), total


def _named_parts(draft: Draft, told: Sequence[Told], span: Span) -> tuple[int, int] | None:
    """ "4 equal sections, colored red, blue, green and yellow" has one of each."""
    rows = [{*each.split()} - {"and"} for one in told[:1] for each in wordings.concepts_of(one.amount)]
    names = next((row for row in rows if len(row) == told[0].value > 2 and len(told) == 1), set())
    asked = {token.norm: token.span for token in draft.tokens if token.norm in names and token.span[0] >= span[0]}
    return (wordings.tally(draft, [*asked.values()], _COUNTING, span), told[0].id) if asked else None


def _faces(draft: Draft, told: Sequence[Told], span: Span) -> int | None:
    """How many numbers a die, a spinner or a pack has, where they run from 1."""
    if "numbered" in draft.signs and told and told[-1].value > 1:
        last = told[-1]
        if [each.value for each in told if each.value != last.value] != [1]:
            return None
        for each in told[:-1]:
            wordings.excuse(draft, each.id)
        return last.id
    if shows(draft.signs, "die") and len(told) <= 1:
        return (told[0].id if told[0].amount.kind.noun == "side" else None) if told else known(draft, "die/face", span)
    return None


def _thrown(draft: Draft, told: Sequence[Told], clauses: Sequence[Predication]) -> tuple[int, int] | None:
    words, span = words_of(*clauses), clauses[0].span
    if not told and len(words & {"heads", "tails"}) == 1 and not shows(draft.signs, "die"):
        return known(draft, "number/1", span), known(draft, "coin/side", span)
    faces = _faces(draft, told, span)
    if faces is None or shows(draft.signs, "coin"):
        return None
    named = [each for each in within(*clauses) if number(each) and each.head is None]
    size = draft.value(faces) or 0
    if not all((value := number(each)) and 1 <= value.value <= size and value.value.denominator == 1 for each in named):
        return None
    wanted = _numbers_that_count(draft, faces, named, words, span)
    return None if wanted is None else (wanted, faces)


def _numbers_that_count(
    draft: Draft, faces: int, named: Sequence[Phrase], words: frozenset[str], span: Span
) -> int | None:
    tests = sorted(words & {"even", "odd", "multiple", "prime", "factor", "between", "square", *BOUNDS})
    if not tests:
        values = {each.value: each.span for each in map(number, named) if each}
        return wordings.tally(draft, [*values.values()], _COUNTING, span) if values else None
    test, wanted = tests[0], worked(draft, _COUNTING, NUMBER, span)
    if len(tests) > 1 or len(named) != (test not in ("even", "odd")):
        return None
    if not named:
        halves = (faces, known(draft, "number/2", span))
        return equate(draft, "floor" if test == "even" else "ceiling", wanted, halves, "chance")
    limit = draft.state(worked(draft, "", NUMBER, span), number(named[0]))  # type: ignore[arg-type]
    if test == "multiple":
        return equate(draft, "floor", wanted, (faces, limit), "chance")
    one = known(draft, "number/1", span)
    terms = {
        ">": {faces: 1, limit: -1},
        ">=": {faces: 1, limit: -1, one: 1},
        "<": {limit: 1, one: -1},
        "<=": {limit: 1},
    }
    chosen = terms.get(BOUNDS.get(test, ""))
    return equate(draft, "sum", wanted, [*chosen], "chance", "", [*chosen.values()]) if chosen else None


def choices(draft: Draft, predication: Predication) -> bool:
    """One thing of each kind, or all the things of one kind in every order."""
    if not shows(words_of(predication), "choosing"):
        return False
    asked, span = wordings.asked_phrase(predication), predication.span
    if asked is None or not shows(words_of(Predication(span, subject=asked)), "choosing"):
        return False
    told = [each for each in numbers_told(draft) if each.value != 1]
    is_held = predication.lemma == "have" and not shows(frozenset({noun(asked)}), "choosing")  # "different pets"
    if is_held or shows(draft.said, "greatest") or not all(_is_a_choice(each.amount, noun(asked)) for each in told):
        return False
    if len(told) == 1 and (sides := _SIDES.get(told[0].amount.kind.noun)):
        throws, note = (known(draft, sides, span), told[0].id), "Each of them can fall in any of its ways."
        ways, *factors = [
            equate(draft, "power", worked(draft, "the number of ways", NUMBER, span), throws, "choices", note)
        ]
    else:
        ways, *factors = _factors(draft, predication, told)
    for factor in factors:
        ways = equate(
            draft, "product", worked(draft, "the number of ways", NUMBER, span), (ways, factor), "choices", _WAYS
        )
    draft.ask(ways, span)
    return True


def _sorts(amount: Amount) -> frozenset[str]:
    """Red shirts and blue shirts are one choice, but crust types and sauce types are two."""
    return amount.kind.sorts if shows(frozenset({amount.kind.noun}), "sort", "choosing") else frozenset()


def _is_a_choice(amount: Amount, asked: str) -> bool:
    return amount.kind.dimension == "count" and not amount.per and amount.kind.noun != asked


def _factors(draft: Draft, predication: Predication, told: Sequence[Told]) -> list[int]:
    span = predication.span
    own = [each for each in within(*wordings.with_asides(predication)) if (n := number(each)) and n.value != 1]
    factors = [each.id for each in told] + [give(draft, worked(draft, "", NUMBER, span), each) for each in own]
    kinds = {(each.amount.kind.noun, each.amount.kind.stuff, _sorts(each.amount)) for each in told}
    kinds |= {(noun(each), noun(each.of), frozenset(modifiers(each))) for each in own}
    are_distinct = len(kinds) == len(factors) and not shows(draft.signs, "repeated")
    factors += _thrown_things(draft, told, span)
    if shows(draft.said, "ordering"):
        factors = _countdown(draft, factors[0], span) if len(factors) == 1 else []
    is_a_draw = len(own) == 2 and not told and _draws_from_a_number(predication)
    if len(factors) < 2 or not are_distinct or is_a_draw:
        raise wordings.beyond("the ways to pick one thing of each kind, or to put things in a row", span)
    return factors


def _draws_from_a_number(predication: Predication) -> bool:
    return any(norm(part.word) in ("from", "out of", "among") and number(part.phrase) for part in predication.parts)


def _thrown_things(draft: Draft, told: Sequence[Told], span: Span) -> list[int]:
    has_sides = any(each.amount.kind.noun == "side" for each in told)
    is_counted = any(shows(frozenset({each.amount.kind.noun}), "coin", "die") for each in told)
    names = ["coin/side"] * shows(draft.signs, "coin") + ["die/face"] * (shows(draft.signs, "die") and not has_sides)
    return [] if is_counted else [known(draft, name, span) for name in names]


def _countdown(draft: Draft, count: int, span: Span) -> list[int]:
    """There is one choice fewer for each place in a row."""
    size, factors = draft.value(count) or 0, [count]
    for _ in range(int(size) - 1 if size <= _MOST_TO_ORDER else 0):
        fewer = worked(draft, "the number of choices for the next place", NUMBER, span)
        factors.append(
            equate(draft, "sum", fewer, (factors[-1], known(draft, "number/1", span)), "choices", "", (1, -1))
        )
    return factors

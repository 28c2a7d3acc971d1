"""What each amount of a predication is said per: "each", "a day", "3 times"."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    is_named,
    is_person,
    is_plural,
    is_rest,
    is_time,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.spots import Spot, is_one_period, places_of

_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annual": "year"}


def distribute(predication: Predication, spots: list[Spot]) -> None:
    """Gives the spots their denominators."""
    if not spots:
        return
    for phrase, part in places_of(predication):
        if part is not None and _is_floating(part):
            _float(predication, spots, part)
        elif _is_for_them_all(predication, part):
            continue
        elif under := phrase if is_one_period(predication, part) else _denominator(phrase, part):
            _attach(spots, under, phrase)
    if "total" not in spots[0].cues:
        for under, phrase in _denominators_in_asides(predication):
            _attach(spots[:1], under, phrase)
    for spot in spots:
        spot.per += [_period(word, _PERIODS[word.norm]) for word in spot.phrase.modifiers if word.norm in _PERIODS]
    _repeat(spots)
    _price_apiece(spots)


def _is_for_them_all(predication: Predication, part: Part | None) -> bool:
    """ "How much does she pay for everyone?" asks for the total."""
    is_for = part is not None and norm(part.word) == "for" and predication.question
    return is_for and part is not None and part.phrase is not None and sense(part.phrase.head) == "everyone"


def _is_floating(part: Part) -> bool:
    if part.kind == "apposition":
        return is_each(part.phrase) and not is_named(part.phrase)
    return part.kind == "adverb" and sense(part.word) == "each"


def _denominators_in_asides(predication: Predication) -> Iterator[tuple[Phrase, Phrase | None]]:
    """ "3 eggs to bake each cake"."""
    for aside in predication.asides:
        for phrase, part in () if aside.is_measured else places_of(aside)[1:]:
            if (under := _denominator(phrase, part)) and under.span[0] >= aside.span[0]:
                yield under, phrase


def _period(word: Word, unit: str) -> Phrase:
    return Phrase(word.span, replace(word, lemma=unit, sense="singular", traits=frozenset({"unit", "time"})))


def _denominator(phrase: Phrase | None, part: Part | None) -> Phrase | None:
    if part is not None and part.kind == "period" and part.word is not None:
        return _period(part.word, part.word.sense)
    if phrase is None or is_each(phrase) or (part is not None and sense(part.word) == "per"):
        return phrase
    return next((inner for inner in (phrase.of, phrase.owner) if is_each(inner)), None)


def _attach(spots: list[Spot], under: Phrase, source: Phrase | None) -> None:
    own = next((spot for spot in spots if spot.whole is source and is_each(spot.whole)), None)
    others = [spot for spot in spots if spot is not own]
    if not others:
        return
    target = _said_per(others, under)
    own = own or next((spot for spot in reversed(others) if _is_ranged(spot, target, under)), None)
    for spot in others:
        is_added_on = norm(spot.whole.conjunction) == "plus" and spot is not target  # "$3 plus $2 a mile"
        if spot.whole is target.whole and not is_added_on:
            spot.per.insert(0 if own else len(spot.per), under)
            spot.over = own or spot.over


def _is_adjunct(spot: Spot) -> bool:
    return spot.part is not None and spot.part.kind == "preposition"


def _is_ranged(count: Spot, target: Spot, under: Phrase) -> bool:
    """Whether "each" or "each box" goes through the things that a spot counts."""
    is_other = count.whole is not target.whole and noun(count.phrase) not in ("", noun(target.phrase))
    is_plain = count.is_count and not is_rest(count.phrase) and not is_time(under)
    return is_other and is_plain and noun(under) in ("", "one", noun(count.phrase))


def _start(spot: Spot) -> int:
    return spot.start


def _float(predication: Predication, spots: list[Spot], each: Part) -> None:
    """A floating "each" says the amount beside it of a count, or of a plural, in the same predication."""
    last = max((spot for spot in spots if spot.start < each.span[0] and spot.part), key=_start, default=None)
    after = [spot for spot in spots if spot.start > each.span[0]]
    if last is not None and (number(last.phrase.of) or last.phrase.size) and last.phrase.head and not after:
        return  # "3 boxes of 6 eggs each" says no more than "3 boxes of 6 eggs".
    target = _target(last, after) or spots[0]
    over = _ranged_count(spots, target)
    under = replace(over.phrase, amount=None) if over else _ranged_plural(predication, target, each)
    if _is_one_of_several_sorts(over, spots):
        under, over = replace(under, modifiers=(), of=None), None
    for spot in spots:
        if spot.whole is target.whole:
            spot.per.insert(0, under)
            spot.over = over


def _target(last: Spot | None, after: list[Spot]) -> Spot | None:
    return after[0] if after and (last is None or (last.is_count and not _is_goal(after[0]))) else last


def _is_one_of_several_sorts(count: Spot | None, spots: list[Spot]) -> bool:
    """In "4 red hats and 3 blue hats at $5 each", the price is of any hat."""
    listed = [spot.phrase for spot in spots if count and spot.whole is count.whole]
    return len(listed) > 1 and len(set(map(noun, listed))) == 1


def _ranged_count(spots: list[Spot], target: Spot) -> Spot | None:
    counts = [spot for spot in spots if spot.whole is not target.whole and not spot.is_occasion]
    counts = [spot for spot in counts if spot.is_count or has(target.phrase, "money")]
    return min(counts, key=lambda spot: (not spot.is_count, spot.start > target.start), default=None)


def _ranged_plural(predication: Predication, target: Spot, each: Part) -> Phrase:
    plurals = [phrase for phrase in predication.phrases if phrase is not target.whole and is_plural(phrase)]
    nearest = min(plurals, key=lambda phrase: (phrase.span[0] > target.start, -phrase.span[0]), default=None)
    is_floated = predication.subject in plurals and each.span[0] < target.start
    things = [
        phrase
        for phrase in predication.phrases
        if phrase is not target.whole and is_named(phrase) and not is_person(phrase)
    ]
    return (predication.subject if is_floated else nearest or next(iter(things), None)) or Phrase(
        each.span, determiner=each.word
    )


def _repeat(spots: list[Spot]) -> None:
    """What is done "3 times" or "5 days a week" is done on each of them."""
    for count in spots[1:]:
        is_days = noun(count.phrase) in ("day", "night") and any(map(is_time, count.per))
        if not (count.is_occasion or is_days):
            continue
        for spot in spots:
            if spot is not count and not spot.is_occasion and not any(map(is_time, spot.per)):
                spot.per.insert(len(spot.per) if spot.over else 0, replace(count.phrase, amount=None))
                spot.over = spot.over or count


def _is_goal(spot: Spot) -> bool:
    """ "7 each to 6 friends", but not "3 boxes, each with 6 eggs"."""
    return spot.part is not None and _is_adjunct(spot) and spot.is_count and norm(spot.part.word) not in ("with", "of")


def _said_per(spots: list[Spot], under: Phrase) -> Spot:
    """A denominator belongs to the amount just before it; one that comes first, to the theme."""
    target = max((spot for spot in spots if spot.start < under.span[0]), key=_start, default=spots[0])
    return spots[0] if target.is_count and is_time(under) and _is_adjunct(target) else target


def _price_apiece(spots: list[Spot]) -> None:
    """ "40 tickets at $7" are $7 each."""
    count = spots[0]
    for price in spots[1:] if count.is_count and is_plural(count.phrase) and count.part is not None else ():
        is_at = price.part is not None and norm(price.part.word) == "at" and has(price.phrase, "money")
        if is_at and not price.per and not price.cues and price.whole is price.phrase:
            price.per, price.over = [replace(count.phrase, amount=None)], count

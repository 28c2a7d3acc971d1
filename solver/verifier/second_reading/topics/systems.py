"""Sorts that differ in worth, with a total of each: tickets, coins, legs and heads, mixtures and investments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.lexicon.units import constant, conversion, unit_of
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import PERCENT, UNNAMED, Kind, factor
from wordstep.solver.verifier.second_reading.script import Figure, Script, Spot, inside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    DOLLARS,
    asked_kind,
    by_value,
    declines,
    in_question,
    in_unit,
    is_one_period,
    measuring,
    rated,
    reply,
    set_aside,
    several,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked

_MAX_FIGURES = 9


class _Sort(NamedTuple):
    names: frozenset[str]
    worth: Term
    figure: Figure | None = None


class _Stock(NamedTuple):
    """The sorts, and what they come to: a total, or an amount for each one of the blend."""

    sorts: list[_Sort]
    kind: Kind
    value: Figure | None
    is_mean: bool = False


def _around(script: Script, figure: Figure, peers: list[Figure]) -> list[Spot]:
    """The words that go with a figure: those of its phrase, or else those of its stretch of the clause."""
    passage = figure.passage
    if figure.is_size:
        return inside(passage.spots, figure.outers[0].span)
    beside = [each for each in peers if each.passage is passage]
    start = max((each.phrase.span[1] for each in beside if each.at < figure.at), default=0)
    own = inside(passage.spots, (start, passage.clause.span[1] if figure is beside[-1] else figure.phrase.span[1]))
    following = [each for each in script.passages if each.clause.link == "ing" and not each.figures]
    own += [spot for each in following if 0 <= each.clause.span[0] - passage.clause.span[1] < 2 for spot in each.spots]
    if passage.clause.link in ("relative", "ing"):
        own += inside(script.spots, (0, passage.clause.span[0]))[-2:]
    return own


def _known_sorts(script: Script, kind: Kind) -> list[_Sort]:
    nouns = dict.fromkeys(spot.word.lemma for spot in script.spots if spot.word.sense in ("plural", "both"))
    fitting = [noun for noun in nouns if noun != kind.noun and (not (unit := unit_of(noun)) or unit.coin)]
    worths = ((noun, constant(f"{noun}/{kind.noun}")) for noun in fitting)
    return [_Sort(frozenset({noun}), number(worth)) for noun, worth in worths if worth is not None]


def _known_stock(script: Script, figures: list[Figure]) -> _Stock | None:
    """Things whose worth, legs or wheels everybody knows."""
    sums = measuring(figures, "money") if script.has(cue("coins")) else []
    for value in (*sums, *(each for each in figures if each.kind.noun in cue("known_parts"))):
        kind = DOLLARS if value.is_money else Kind("leg") if value.kind.noun == "foot" else value.kind
        sorts = _known_sorts(script, kind)
        if len(sorts) > 1 and sum(each.kind[:2] == value.kind[:2] for each in figures) == 1:
            return _Stock(sorts, kind, value)
    return None


def _peers(figures: list[Figure]) -> tuple[list[Figure], Kind]:
    """The figures that measure worth: percents, prices, or the counts of one noun."""
    for kind in (PERCENT, DOLLARS):
        if (peers := measuring(figures, kind.dimension))[1:]:
            return peers, kind
    nouns: list[str] = []
    for figure in figures:
        is_seated = figure.verb in (each.kind.noun for each in figures)  # "tables seat 4" counts seats
        nouns.append(figure.verb if is_seated else figure.kind.noun or (nouns[-1] if nouns else ""))
    peers = [each for each, noun in zip(figures, nouns, strict=True) if noun and nouns.count(noun) > 2]
    return peers, peers[0].kind if peers else UNNAMED


def _is_for_one(figure: Figure) -> bool:
    subject = figure.passage.clause.subject
    is_generic = subject and subject.head and subject.head.sense == "plural" and not subject.amount
    return (
        figure.per is not None
        or figure.is_size
        or figure.is_near({"worth"})
        or figure.passage.clause.link == "or"
        or bool(is_generic)
    )


def _told_stock(script: Script, figures: list[Figure]) -> _Stock | None:
    peers, kind = _peers(figures)
    distinct = {each.value * (factor(each.kind, kind) or 1): each for each in reversed(peers)}
    ranked = [distinct[value] for value in sorted(distinct)]
    money, is_blend = measuring(figures, "money"), script.has(cue("blending"))
    if len(ranked) == 2 and (pure := _pure(script, kind)):
        own, mean = ranked[::-1] if pure.worth.value == 0 else ranked
        return _Stock([pure, *_sorts(script, [own], peers, kind)], kind, mean, is_mean=True)
    if len(ranked) == 3:
        is_mean = kind == PERCENT or (is_blend and all(map(_is_for_one, ranked)))
        value = ranked.pop(1 if is_mean else 2)
        return _Stock(_sorts(script, ranked, peers, kind), kind, value, is_mean)
    if len(ranked) == 2 and kind == PERCENT and money:
        return _Stock(_sorts(script, ranked, peers, kind), kind, by_value(money)[0])
    return _Stock(_sorts(script, ranked, peers, kind), kind, None, True) if len(ranked) == 2 and is_blend else None


def _sorts(script: Script, worths: list[Figure], peers: list[Figure], kind: Kind) -> list[_Sort]:
    is_dealt = kind == DOLLARS and not any(each.verb in ("lose", "spend", "save") for each in worths)
    if not (kind == PERCENT or is_dealt or all(map(_is_for_one, worths))):
        return []
    counted = {each.kind.noun for each in without(script.figures, peers) if not each.phrase.modifiers}
    shared = content_words(spot for spot in script.spots if spot.word.lemma in counted)
    return [_Sort(content_words(_around(script, each, peers)) - shared, in_unit(each, kind), each) for each in worths]


def _pure(script: Script, kind: Kind) -> _Sort | None:
    """Water has none of what a solution has, and the pure stuff is all of it."""
    if kind != PERCENT or not script.has(cue("blending") | {"add"}) or not script.asks({"water", "pure"}):
        return None
    return _Sort(frozenset({"water", "pure"}), number(0 if script.asks({"water"}) else 1))


def _named(stock: _Stock, words: frozenset[str], figures: Sequence[Figure]) -> int | None:
    """The sort that the words name, or whose worth one of the figures repeats."""
    repeated = [
        index
        for index, sort in enumerate(stock.sorts)
        for each in figures
        if sort.figure and (each.value, each.kind[:2]) == (sort.figure.value, sort.figure.kind[:2])
    ]
    hits = repeated or picked([sort.names - cue("dealing") for sort in stock.sorts], words)
    return hits[0] if len(hits) == 1 else None


def systems(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if script.question is None or not 2 <= len(script.figures) <= _MAX_FIGURES:
        return None
    related = contrasts(script)
    figures = uncompared(script, related)
    sizes = [each for contrast in related for side in contrast.sizes for each in side]
    stock = _known_stock(script, figures) or _told_stock(script, [*figures, *sizes])
    if stock is None or not stock.sorts:
        return None
    echoes = [each for each in figures if _named(stock, frozenset(), [each]) is not None or _is_echo(each, stock.value)]
    counts = [each for each in without(figures, echoes) if not _is_setting(each, stock)]
    echoes = without(figures, counts)
    if not _is_a_system(script, stock, counts, related) or declines(sheet, "system", 2):
        return None
    set_aside(sheet, [*echoes, *sizes])
    return _solved(sheet, stock, counts, related)


def _is_setting(figure: Figure, stock: _Stock) -> bool:
    """ "In one year", "two accounts"."""
    is_of_sorts = (
        figure.value == len(stock.sorts) and figure.key in ("in", "into", "between") and not figure.kind.dimension
    )
    return is_of_sorts or is_one_period(figure)


def _is_echo(figure: Figure, value: Figure | None) -> bool:
    return value is not None and (figure.value, figure.kind[:2]) == (value.value, value.kind[:2])


def _is_a_system(script: Script, stock: _Stock, counts: list[Figure], related: list[Contrast]) -> bool:
    """As many facts as sorts, and not just a count of each, which needs no algebra."""
    is_plain = not (related or stock.is_mean) and all(_owner(script, stock, each) is not None for each in counts)
    return not is_plain and len(counts) + len(related) + (stock.value is not None) == len(stock.sorts)


def _owner(script: Script, stock: _Stock, count: Figure) -> int | None:
    """The sort that a count is of; None when it counts them all."""
    if sizes := [each for each in count.passage.figures if count.phrase in each.outers]:
        return _named(stock, frozenset(), sizes)
    named = _named(stock, content_words(inside(count.passage.spots, count.phrase.span)) - cue("blending"), ())
    following = next((each for each in script.figures if each.at > count.at), None)
    is_priced = (
        following and following.sentence == count.sentence and rated([following]) and script.has(cue("blending"))
    )
    if following and is_priced and (named is None or following is not stock.value):
        return _named(stock, frozenset(), [following])
    return named


def _compared(stock: _Stock, contrast: Contrast) -> tuple[int, int]:
    own = _named(stock, frozenset(contrast.own), contrast.sizes[0])
    other = _named(stock, frozenset(contrast.other), contrast.sizes[1])
    if own is None or other is None or own == other:
        raise Stuck
    return own, other


def _solved(sheet: Sheet, stock: _Stock, counts: list[Figure], related: list[Contrast]) -> Answer:
    script, equate = sheet.story.script, sheet.equations.equate
    amounts = [sheet.equations.unknown() for _ in stock.sorts]
    unit = counts[0].kind if counts else DOLLARS if stock.kind == PERCENT and not stock.is_mean else UNNAMED
    for count in counts:
        owner = _owner(script, stock, count)
        equate(total(amounts) if owner is None else amounts[owner], in_unit(count, unit))
    for contrast in related:
        own, other = _compared(stock, contrast)
        equate(amounts[own], contrast.applied(amounts[other], unit))
    worth = total(sort.worth * amount for sort, amount in zip(stock.sorts, amounts, strict=True))
    if stock.value is None:
        return _blend(sheet, stock, worth / total(amounts))
    value = in_unit(stock.value, DOLLARS) if stock.value.is_money else stock.value.term
    equate(worth, value * total(amounts) if stock.is_mean else value)
    values = [value_of(sheet, amount) for amount in amounts]
    if min(values) <= 0 or (not unit.dimension and any(each.denominator > 1 for each in values)):
        raise Stuck
    terms = _asked(script, stock, amounts)
    return several(terms, unit) if terms[1:] else reply(sheet, terms[0], unit)


def _blend(sheet: Sheet, stock: _Stock, mean: Term) -> Answer:
    if stock.kind == PERCENT and sheet.story.script.asks(cue("strength")):
        return Answer(mean * number(100), "percent")
    if not sheet.story.script.asks({"per", "each", "a"}) or stock.kind == PERCENT:
        raise Stuck
    return reply(sheet, mean, stock.kind)


def _asked(script: Script, stock: _Stock, amounts: list[Term]) -> list[Term]:
    is_worth_asked = asked_kind(script).noun == stock.kind.noun or (script.asks({"much"}) and stock.kind == DOLLARS)
    if is_worth_asked and not stock.is_mean:
        raise Stuck
    if script.asks({"than"}) and len(amounts) == 2:
        return [apply("abs", amounts[0] - amounts[1])]
    if script.asks({"each"}):
        places = [sort.figure.at if sort.figure else _first_mention(script, sort) for sort in stock.sorts]
        return [amounts[places.index(place)] for place in sorted(places)]
    index = _asked_sort(script, stock)
    if index is None and not script.asks(cue("in_all")):
        raise Stuck
    return [total(amounts) if index is None else amounts[index]]


def _first_mention(script: Script, sort: _Sort) -> int:
    return min(spot.at for spot in script.spots if spot.forms & sort.names)


def _asked_sort(script: Script, stock: _Stock) -> int | None:
    """By the asked phrase, or else by the rest of the question's own clause."""
    assert script.question is not None
    for span in (*([script.asked_phrase.span] if script.asked_phrase else []), script.question.clause.span):
        figures = [each for each in script.figures if span[0] <= each.at < span[1]]
        if (index := _named(stock, content_words(inside(script.spots, span)), figures[:1])) is not None:
            return index
    return None


def exchange(sheet: Sheet) -> Answer | None:
    """Coins of one sort for those of another."""
    script = sheet.story.script
    coin = unit_of(asked_kind(script).noun)
    if not (coin and coin.coin and script.figures) or any(each.kind.noun == coin.name for each in script.figures):
        return None
    worths = [conversion(each.kind.noun, coin.name) for each in script.figures]
    if not script.has(cue("exchanging")) or not all(worths) or contrasts(script):
        return None
    return Answer(total(each.term * number(worth or 0) for each, worth in zip(script.figures, worths, strict=True)))


def two_purchases(sheet: Sheet) -> Answer | None:
    """Two baskets of the same two goods, each with its total."""
    script = sheet.story.script
    numbers = [each for each in script.numbers if each in script.figures or each.is_listed]
    numbers = numbers if len(numbers) == 6 else without(numbers, in_question(script, numbers))
    if len(numbers) != 6:
        return None
    rows = [_basket(numbers[:3]), _basket(numbers[3:])]
    if rows[0] is None or rows[1] is None:
        return None
    (goods, first), (others, second) = rows[0], rows[1]
    names = [frozenset(each.called) for each in goods]
    order = [picked(names, frozenset(each.called)) for each in others]
    if sorted(order) != [[0], [1]]:
        return None
    prices = [sheet.equations.unknown(), sheet.equations.unknown()]
    sheet.equations.equate(goods[0].term * prices[0] + goods[1].term * prices[1], first.term)
    sheet.equations.equate(
        total(each.term * prices[at] for each, (at,) in zip(others, order, strict=True)), in_unit(second, first.kind)
    )
    wanted = [each for each in script.figures if each not in numbers]
    counts = {tuple(picked(names, frozenset(each.called))): each.term for each in wanted}
    hits = picked(names, content_words(script.asking))
    if not hits:
        raise Stuck
    return reply(sheet, total(prices[index] * counts.get((index,), ONE) for index in hits), first.kind)


def _basket(figures: list[Figure]) -> tuple[list[Figure], Figure] | None:
    bills = measuring(figures, "money") or [each for each in figures if not each.is_listed]
    if len(bills) != 1 or any(each.per is not None or each.is_factor for each in figures):
        return None
    return [each for each in figures if each is not bills[0]], bills[0]

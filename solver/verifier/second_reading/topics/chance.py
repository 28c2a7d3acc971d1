"""The chance of one draw, and the number of ways to choose or arrange."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    as_asked,
    asks_count,
    by_value,
    in_question,
    measuring,
    product,
    rated,
    terms_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, known
from wordstep.solver.verifier.second_reading.topics.tallies import Tally, content_words

_MAX_OUTCOMES = 1000
_MAX_ARRANGED = 12
_VOWELS = "AEIOU"
Test = Callable[[int], bool]


def _is_prime(value: int) -> bool:
    return value > 1 and all(value % divisor for divisor in range(2, math.isqrt(value) + 1))


_PROPERTIES: dict[str, Test] = {
    "even": lambda value: value % 2 == 0,
    "odd": lambda value: value % 2 == 1,
    "prime": _is_prime,
    "composite": lambda value: value > 1 and not _is_prime(value),
}


def chance(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    is_expected = script.asks({"times"}) and (
        script.asks(cue("expecting")) or (script.asks({"should"}) and script.has(cue("dice")))
    )
    if not script.asks(cue("chance")) and not is_expected:
        return _from_chance(sheet) if script.has(cue("chance")) else None
    trials = [each for each in script.figures if each.kind.noun in cue("trials")]
    drawn = [
        each
        for each in in_question(script, without(script.figures, trials))
        if each.phrase.head and each.key == "object"
    ]
    if script.has(cue("second_draw")) or len(trials) != is_expected or any(each.verb != "be" for each in drawn):
        raise Stuck
    share = _one_draw(sheet, without(script.numbers, trials))
    return Answer(share * trials[0].term) if trials else as_asked(script, share)


def _from_chance(sheet: Sheet) -> Answer | None:
    """The count that a told chance implies."""
    script = sheet.story.script
    if len(script.figures) != 2 or not asks_count(script):
        return None
    share, count = by_value(script.figures)
    is_named = frozenset(count.called) & content_words(share.passage.spots) - {count.kind.noun, count.kind.noun + "s"}
    term = count.term / share.term if is_named else count.term * share.term
    return Answer(count.term - term if script.asks({"not"}) and not is_named else term)


def _one_draw(sheet: Sheet, numbers: list[Figure]) -> Term:
    script = sheet.story.script
    figures = [each for each in numbers if each in script.figures or each.is_listed or each.verb in ("be", "have")]
    words = content_words(script.asking)
    if figures and all(each.value < 1 for each in figures):
        is_named = words & content_words(figures[0].passage.spots) - cue("chance") and not words & cue("denial")
        return total(terms_of(figures)) if is_named else ONE - total(terms_of(figures))
    return (
        _by_outcomes(sheet, numbers)
        or _by_letters(script)
        or _by_names(sheet)
        or _by_sorts(Tally(sheet, figures), words)
    )


def _by_sorts(tally: Tally, words: frozenset[str]) -> Term:
    if tally.hits(words):
        return tally.amount(words) / tally.whole
    if tally.whole == total(map(tally.term, tally.parts)):
        raise Stuck
    return (tally.term(tally.parts[0]) if "win" in words and not tally.parts[1:] else tally.amount(words)) / tally.whole


def _by_outcomes(sheet: Sheet, numbers: list[Figure]) -> Term | None:
    script = sheet.story.script
    if script.has({"coin"}) and script.asks({"heads", "tails"}) and not script.figures and not script.has(cue("dice")):
        return number(1) / number(known("outcomes")["coin"])
    marks = [each for each in numbers if each.at > script.asking[0].at and not (each.kind.noun or each.is_size)]
    outcomes = _numbered(script, without(numbers, marks))
    if not outcomes:
        return None
    return number(sum(map(_test(script, marks), outcomes)), total(terms_of(numbers)).used) / number(len(outcomes))


def _by_names(sheet: Sheet) -> Term | None:
    """ "4 equal parts colored red, blue, green and yellow": one outcome for each name."""
    script = sheet.story.script
    if len(script.figures) != 1:
        return None
    count = script.figures[0]
    later = [
        spot for spot in script.spots if spot.at >= count.phrase.span[1] and spot.passage.sentence == count.sentence
    ]
    names = [part for spot in later if spot.key != "verb" for part in spot.word.norm.replace(",", " ").split()]
    names = [name for name in names if name not in cue("empty") | {"colored", "labeled", "marked"}]
    hits = sum(name in script.asked for name in names)
    if len(names) != count.value or not hits:
        return None
    return number(len(names) - hits if script.asks({"not"}) else hits) / count.term


def _by_letters(script: Script) -> Term | None:
    """A letter of a word that the text spells in capitals."""
    spelled = [spot.word.text for spot in script.spots if spot.word.text.isupper() and len(spot.word.text) > 2]
    if len(spelled) != 1 or not script.has({"letter"}) or script.figures:
        return None
    named = {spot.word.text for spot in script.asking if spot.is_head and len(spot.word.text) == 1}
    named |= set(_VOWELS) if script.asks({"vowel"}) else set()
    named |= set(spelled[0]) - set(_VOWELS) if script.asks({"consonant"}) else set()
    count = sum((letter in named) != script.asks({"not"}) for letter in spelled[0])
    return number(count) / number(len(spelled[0])) if named else None


def _numbered(script: Script, told: list[Figure]) -> Sequence[int] | None:
    """The faces of a die, the numbers from one figure to another, or those of a list."""
    listed = [int(each.value) for each in told if each.is_listed and not each.kind.noun and each.value.denominator == 1]
    if listed[2:] and script.has({"label", "labeled", "number", "numbered", "mark"}):
        return listed
    ends = [each for each in told if each.key in ("to", "through") or each.is_factor]
    if ends and told.index(ends[0]):
        first, last = told[told.index(ends[0]) - 1].value, ends[0].value
    elif script.has(cue("dice")):
        first, last = Fraction(1), next((each.value for each in told if each.value > 2), Fraction(6))
        if script.has({"dice", "sum"}) and any(each.value == 2 for each in told):
            raise Stuck
    else:
        return None
    if not 0 < last - first < _MAX_OUTCOMES:
        raise Stuck
    return range(int(first), int(last) + 1)


def _bound(script: Script, mark: Figure) -> Test:
    words, value = set(script.between(mark.at - 18, mark.at + 14)), mark.value
    is_inclusive = bool(words & {"least", "most", "equal"}) or ("or" in words and "than" not in words)
    if words & {"multiple", "divisible"}:
        return lambda each: bool(value) and each % value == 0
    if words & {"factor", "divisor"}:
        return lambda each: bool(each) and value % each == 0
    if words & cue("above"):
        return lambda each: each > value or (is_inclusive and each == value)
    if words & cue("below"):
        return lambda each: each < value or (is_inclusive and each == value)
    return lambda each: each == value


def _test(script: Script, marks: list[Figure]) -> Test:
    tests = [test for word, test in _PROPERTIES.items() if word in script.asked]
    tests += [_bound(script, mark) for mark in marks]
    if not tests or script.asks({"between", "square"}):
        raise Stuck
    joined, is_denied = any if script.asks({"or"}) else all, script.asks({"not"})
    return lambda value: joined(test(value) for test in tests) != is_denied


def _asks_ways(script: Script) -> bool:
    if script.asks({"left", "as"}):
        return False
    is_made = script.asks({"can", "could", "possible"}) or (
        script.asks({"different"}) and script.has({"each", "one", *cue("one_of_each")})
    )
    is_one_of_each = len(in_question(script, without(script.numbers, script.figures))) > 1
    is_varied = is_made and (is_one_of_each or script.asks({"different", "possible"}) or script.has(cue("one_of_each")))
    return (asks_count(script) or script.asks({"number"})) and (is_varied or script.asks(cue("combinations")))


def counting(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not _asks_ways(script):
        return None
    counts = measuring(script.figures, "")
    if len(counts) == 1 and script.has(cue("arranging")) and counts[0].value <= _MAX_ARRANGED:
        return Answer(product([counts[0].term, *map(number, range(int(counts[0].value) - 1, 1, -1))]))
    ways = _ways(sheet, counts)
    return Answer(product(ways)) if ways[1:] else None


def _ways(sheet: Sheet, counts: list[Figure]) -> list[Term]:
    """One factor for each choice. "3 coins" and "3 dials with 10 digits each" repeat theirs."""
    script = sheet.story.script
    is_sized = any(each.is_called({"sided", "side"}) for each in counts)
    devices = [
        number(ways) for word, ways in known("outcomes").items() if word in script.words and not (is_sized and ways > 2)
    ]
    is_repeated = any(each.kind.noun in (*known("outcomes"), "occasion") for each in counts)
    if not is_repeated and not (len(counts) == 2 and script.has({"each"}) and script.asks({"code", "password"})):
        return [] if rated(counts) else [*terms_of(counts), *devices]
    times, *ways = [*terms_of(counts), *devices]
    sheet.excused |= times.used
    return ways * int(times.value) if len(ways) == 1 and times.value <= _MAX_ARRANGED else []

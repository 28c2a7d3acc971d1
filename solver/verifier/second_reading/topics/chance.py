"""The chance of one draw, and the number of ways to choose or arrange."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ONE, Term, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import asks_count, product, set_aside
from wordstep.solver.verifier.second_reading.topics.cues import cue, known
from wordstep.solver.verifier.second_reading.topics.portions import as_asked
from wordstep.solver.verifier.second_reading.topics.tallies import Tally, content_words

_MAX_OUTCOMES = 1000
_MAX_ARRANGED = 12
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
    is_expected = script.asks(cue("expecting")) and script.asks({"times"})
    if not script.asks(cue("chance")) and not is_expected:
        return None
    if script.has(cue("second_draw")):
        raise Stuck
    trials = [each for each in script.figures if each.kind.noun in ("occasion", "spin", "roll", "toss")]
    if len(trials) != is_expected:
        raise Stuck
    share = _one_draw(sheet, [each for each in script.numbers if each not in trials])
    return Answer(share * trials[0].term) if trials else as_asked(script, share)


def _one_draw(sheet: Sheet, numbers: list[Figure]) -> Term:
    script = sheet.story.script
    figures = [
        each for each in numbers if each in script.figures or each.is_listed or each.passage.verb in ("be", "have")
    ]
    words = content_words(script.asking)
    if figures and all(each.value < 1 for each in figures):
        told = total(each.term for each in figures)
        is_opposed = bool(words & cue("denial")) or not words & content_words(figures[0].passage.spots) - cue("chance")
        return ONE - told if is_opposed else told
    start = script.asking[0].at
    if outcomes := _numbered(script, [each for each in numbers if each.at < start or each.is_called({"sided"})]):
        set_aside(sheet, numbers)
        marks = [each for each in numbers if each.at > start and not each.is_called({"sided"}) and not each.kind.noun]
        passes = _test(script, marks)
        return number(sum(map(passes, outcomes)), total(each.term for each in numbers).used) / number(len(outcomes))
    tally = Tally(sheet, figures)
    if not tally.hits(words) and tally.whole == total(map(tally.term, tally.parts)):
        raise Stuck
    is_only_part = not tally.hits(words) and len(tally.parts) == 1 and words & cue("winning")
    return (tally.term(tally.parts[0]) if is_only_part else tally.amount(words)) / tally.whole


def _numbered(script: Script, told: list[Figure]) -> range | None:
    """The faces of a die, or the numbers from one figure to another."""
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


def counting(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    is_made = script.asks({"can", "could", "possible"})
    is_varied = is_made and (script.asks({"different", "possible"}) or script.has(cue("one_of_each")))
    if not script.asks({"many", "number"}) or not (script.asks(cue("combinations")) or is_varied):
        return None
    if not asks_count(script) and not script.asks({"number"}):
        return None
    counts = [each.term for each in script.figures if not each.kind.dimension]
    if len(counts) == 1 and script.has(cue("arranging")) and counts[0].value <= _MAX_ARRANGED:
        return Answer(product([counts[0], *map(number, range(int(counts[0].value) - 1, 1, -1))]))
    is_sized = any(each.is_called({"sided", "side"}) for each in script.figures)
    devices = {word: ways for word, ways in known("outcomes").items() if word in script.words}
    counts += [number(ways) for word, ways in devices.items() if not (is_sized and ways > 2)]
    if len(counts) < 2 or any(each.kind.noun in (*devices, "occasion") or each.per for each in script.figures):
        return None
    return Answer(product(counts))

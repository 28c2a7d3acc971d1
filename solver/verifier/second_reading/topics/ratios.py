"""A ratio that is told makes its sides multiples of one unknown. One that is asked is a quotient."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.script import Figure, Script, inside, outside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, accounting_for, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    as_asked,
    asked_kind,
    asks_whether,
    by_value,
    declines,
    in_question,
    in_unit,
    measuring,
    reply,
    set_aside,
    terms_of,
    value_of,
    without,
)
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import Tally, content_words, picked

Names = list[frozenset[str]]


def _is_in_ratio(figure: Figure) -> bool:
    amount, joiner = figure.phrase.amount, figure.outers[0].conjunction if figure.is_listed else None
    is_pair = amount and amount.number and amount.factor and any(word.sense == "ratio" for word in amount.cues)
    return bool(is_pair or (joiner and joiner.sense == "ratio"))


def ratio_figures(script: Script) -> list[Figure]:
    return list(filter(_is_in_ratio, script.numbers))


def _sides_named(script: Script, phrase: Phrase, is_last: bool) -> Names:
    """The last side runs on to the end of its sentence, "those who do not", but leaves out where it all is."""
    starts = [each.span[0] for each in phrase.conjuncts]
    sentence = next(spot.passage.sentence for spot in script.spots if spot.at >= starts[0])
    end = max(each.clause.span[1] for each in script.passages if each.sentence == sentence)
    spots = [spot for spot in script.spots if spot.at <= starts[-1] or spot.key not in ("in", "on", "at", "for")]
    bounds = zip(starts, [*starts[1:], end if is_last else phrase.span[1]], strict=True)
    names = [content_words(inside(spots, span)) for span in bounds]
    last = phrase.conjuncts[-1]
    if last.head and last.modifiers and not any(each.modifiers or each.of for each in phrase.conjuncts[:-1]):
        is_shared = phrase.conjuncts[0].head is None or phrase.conjuncts[0].head.sense != "plural"
        names = [each | {last.head.lemma, last.head.norm} for each in names] if is_shared else names
    return names


def _is_a_list_of_things(phrase: Phrase, count: int) -> bool:
    return len(phrase.conjuncts) == count and not all(each.amount and not each.head for each in phrase.conjuncts)


def _runs(script: Script) -> Iterator[list[str]]:
    """The words of each compound, and the modifiers of each phrase."""
    yield from (
        spot.word.norm.replace("-", " ").split()
        for spot in script.spots
        if "unit" not in spot.word.traits and spot.word.norm.count(" and ") + spot.word.norm.count("-to-")
    )
    phrases = (one for each in script.passages for _, one in each.phrases if one.modifiers[1:])
    yield from ([part for word in one.modifiers for part in word.norm.split()] for one in phrases)


def _sides(script: Script, count: int, sentence: int) -> Names:
    """The things that a ratio is between: named with it, as in "the cat-to-dog ratio", or listed nearby."""
    for words in _runs(script):
        if len(parts := [word for word in words if word not in ("to", "and")]) == count < len(words):
            return [frozenset({part}) for part in parts]
    passages = sorted(script.passages, key=lambda each: abs(each.sentence - sentence))
    lists = [one for each in passages for _, one in each.phrases if _is_a_list_of_things(one, count)]
    lists.sort(key=lambda one: head_of(one) != "ratio")
    return _sides_named(script, lists[0], not ratio_figures(script)) if lists else []


class _Shares(NamedTuple):
    names: Names
    figures: list[Figure]
    unit: Term

    def meant(self, words: frozenset[str]) -> Term:
        """One side, the gap between two, or all of them."""
        hits = [self.figures[index] for index in picked(self.names, words)]
        ranks = {roles("rank").get(word) for word in words} & {"largest", "smallest"}
        if words & {"than", "difference", "more", "fewer", "less"} and 2 in (len(hits), len(self.figures)):
            small, large = by_value(hits if len(hits) == 2 else self.figures)
            return (large.term - small.term) * self.unit
        if hits and "not" in words and not any("not" in each for each in self.names):
            hits = without(self.figures, hits)
        if ranks and not hits:
            hits = [by_value(self.figures)[-1 if "largest" in ranks else 0]]
        return total(terms_of(hits or self.figures)) * self.unit


def ratios(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    told = ratio_figures(script)
    others = without(script.figures, told)
    if not told:
        return _asked_ratio(sheet, others) if script.asks({"ratio"}) else _for_every(sheet)
    if asks_whether(script):
        return _equivalence(sheet, told)
    if script.has({"scale"}) and len(told) == 2 and len(others) == 1:
        return _scaled(sheet, told, others[0])
    if not others and len(told) == 2 and (script.question is None or script.is_in_question(told[0])):
        return Answer(in_unit(told[0], told[1].kind) / told[1].term, "ratio")
    return _from_ratio(sheet, _Shares(_sides(script, len(told), told[0].sentence), told, sheet.equations.unknown()))


def _for_every(sheet: Sheet) -> Answer | None:
    """ "3 red for every 2 blue" is a ratio, where a whole of both is told or asked."""
    script = sheet.story.script
    pair = script.numbers[:2]
    is_paired = (
        len(script.numbers) in (2, 3) and pair[0].passage is pair[1].passage and "every" in pair[0].passage.words
    )
    is_in_parts = len(script.numbers) == 3 and all(
        each.is_called({"part", "parts"}) and each.value >= 1 for each in pair
    )
    if not (is_paired or is_in_parts) or script.has({"out of"}):
        return None
    if pair[0].kind.noun != pair[1].kind.noun and (pair[0].kind.dimension or pair[1].kind.dimension):
        return None
    if pair[0].kind.noun != pair[1].kind.noun and not (is_in_parts or script.has(cue("in_all") | cue("portion"))):
        return None
    names = [frozenset(each.called) - cue("empty") - {"part", "parts"} for each in pair]
    return None if declines(sheet, "ratio", 1) else _from_ratio(sheet, _Shares(names, pair, sheet.equations.unknown()))


def _equivalence(sheet: Sheet, told: list[Figure]) -> Answer:
    if len(told) != 4 or not sheet.story.script.asks(cue("equivalent")):
        raise Stuck
    one, other = told[0].term / told[1].term, told[2].term / told[3].term
    is_same = value_of(sheet, one) == value_of(sheet, other)
    return Answer(accounting_for(one, other.used), words="yes" if is_same else "no", beside=(other,))


def _scaled(sheet: Sheet, told: list[Figure], length: Figure) -> Answer:
    small, large = sorted(told, key=lambda each: each.value)
    is_real = length.is_near(cue("real")) or not (length.is_near(cue("drawn")) or sheet.story.script.asks(cue("real")))
    top, bottom = (small, large) if is_real else (large, small)
    return reply(sheet, length.term * top.term / bottom.term, length.kind)


def _asked_ratio(sheet: Sheet, figures: list[Figure]) -> Answer:
    script = sheet.story.script
    assert script.question is not None
    if len(figures) == 2 and figures == in_question(script, figures):
        return Answer(in_unit(figures[0], figures[1].kind) / figures[1].term, "ratio")
    sides = _sides(script, 2, script.question.sentence)
    if len(sides) != 2:
        raise Stuck
    tally = Tally(sheet, figures)
    one = tally.amount(sides[0])
    other = tally.amount(sides[1], besides=one)
    return Answer(one / other, "ratio")


def _describing(script: Script, figure: Figure, shares: _Shares) -> frozenset[str]:
    """The words that say which side a figure counts: its own if they are enough, and else its clause's."""
    standards = (each for each in script.passages if each.sentence == figure.sentence and each.clause.link == "than")
    compared = content_words(spot for each in standards for spot in each.spots)
    own = content_words(inside(figure.passage.spots, figure.phrase.span)) | compared
    is_crowded = figure.passage in (shares.figures[0].passage, script.question) or len(figure.passage.figures) > 1
    return own if is_crowded or picked(shares.names, own) else content_words(figure.passage.spots) | compared


def _is_within(sheet: Sheet, shares: _Shares, kind: Kind) -> bool:
    """Birds are neither side of a ratio of cats to dogs, nor the two together."""
    words, lexicon = sorted(frozenset().union(*shares.names)), sheet.lexicon
    if kind.dimension or not kind.noun or kind.noun in words:
        return True
    rivals = [word for word in words if "animal" in lexicon.noun_classes(word) & lexicon.noun_classes(kind.noun)]
    return not rivals or kind.noun in cue("creatures") or any(lexicon.is_a(word, kind.noun) for word in rivals)


def _is_part_to_whole(sheet: Sheet, shares: _Shares, words: frozenset[str]) -> bool:
    """Of "boys to students", the sides have no sum."""
    if len(shares.names) != 2 or picked(shares.names, words):
        return False
    return bool(shares.names[1] & {"student", "people", *cue("whole")}) and not shares.names[0] & {"teacher", "adult"}


def _from_ratio(sheet: Sheet, shares: _Shares) -> Answer:
    script, told = sheet.story.script, shares.figures
    others = without(script.figures, told)
    counts = [each for each in measuring(others, "") if each.value == len(told) and others[1:]]
    set_aside(sheet, counts)
    amounts = without(others, counts)
    words = content_words(outside(script.asking, [each.phrase.span for each in (*amounts, *told)]))
    if (script.asks({"fraction", "percent", "percentage", "ratio"}) and script.asked_phrase is not None) or not amounts:
        sheet.equations.equate(shares.unit, number(1))
        set_aside(sheet, amounts)
        return _share_of_whole(sheet, shares)
    given, wanted = shares.meant(_describing(script, amounts[0], shares)), shares.meant(words)
    if not (_is_within(sheet, shares, amounts[0].kind) and _is_within(sheet, shares, asked_kind(script))):
        raise Stuck
    if amounts[1:] or given == wanted or _is_part_to_whole(sheet, shares, words) or script.asks({"area", "left"}):
        raise Stuck
    is_perimeter = amounts[0].is_called({"perimeter"}) and len(told) == 2
    sheet.equations.equate(given * number(2) if is_perimeter else given, amounts[0].term)
    return reply(sheet, wanted, amounts[0].kind)


def _share_of_whole(sheet: Sheet, shares: _Shares) -> Answer:
    script = sheet.story.script
    if script.asks({"ratio"}) and script.question:
        lists = [one for _, one in script.question.phrases if len(one.conjuncts) == 2]
        if not lists:
            raise Stuck
        one, other = map(shares.meant, _sides_named(script, lists[0], True))
        return Answer(one / other, "ratio")
    whole = script.asked_phrase.of if script.asked_phrase else None
    words = content_words(outside(script.asking, [whole.span] if whole else []))
    if not picked(shares.names, words):
        raise Stuck
    return as_asked(script, shares.meant(words) / shares.meant(frozenset()))

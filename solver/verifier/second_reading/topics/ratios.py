"""A ratio that is told makes its sides multiples of one unknown. One that is asked is a quotient."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.frames.syntax import Phrase
from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Script
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit, reply, set_aside, value_of
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import Tally, content_words, picked
from wordstep.solver.verifier.second_reading.topics.verdicts import asks_whether

Names = list[frozenset[str]]


def _is_in_ratio(figure: Figure) -> bool:
    amount, joiner = figure.phrase.amount, figure.outers[0].conjunction if figure.is_listed else None
    is_pair = amount and amount.number and amount.factor and any(word.sense == "ratio" for word in amount.cues)
    return bool(is_pair or (joiner and joiner.sense == "ratio"))


def ratio_figures(script: Script) -> list[Figure]:
    return list(filter(_is_in_ratio, script.numbers))


def _sides_named(script: Script, phrase: Phrase, is_last: bool) -> Names:
    """The last side runs on to the end of its clause: "those who do not"."""
    starts = [each.span[0] for each in phrase.conjuncts]
    places = {spot.at for spot in script.spots if spot.key in ("in", "on", "at") and spot.at > starts[-1]}
    sentence = next(spot.passage.sentence for spot in script.spots if spot.at >= starts[0])
    end = max(each.clause.span[1] for each in script.passages if each.sentence == sentence)
    bounds = zip(starts, [*starts[1:], end if is_last else phrase.span[1]], strict=True)
    return [
        content_words(spot for spot in script.spots if start <= spot.at < stop and spot.at not in places)
        for start, stop in bounds
    ]


def _sides(script: Script, count: int, sentence: int) -> Names:
    """The things that a ratio is between: named with it, or listed nearby."""
    passages = sorted(script.passages, key=lambda each: abs(each.sentence - sentence))
    lists = [one for each in passages for _, one in each.phrases if len(one.conjuncts) == count]
    lists = [one for one in lists if not all(each.amount and not each.head for each in one.conjuncts)]
    lists.sort(key=lambda one: not (one.head and one.head.lemma == "ratio"))
    if lists:
        is_asked = script.question is not None and sentence == script.question.sentence and not ratio_figures(script)
        return _sides_named(script, lists[0], is_asked)
    joined = (spot.word.norm.split(" and ") for spot in script.spots)
    return [frozenset({name}) for name in next((names for names in joined if len(names) == count), ())]


class _Shares(NamedTuple):
    names: Names
    terms: list[Term]

    def meant(self, words: frozenset[str]) -> Term:
        """One side, the gap between two, or all of them."""
        hits = picked(self.names, words)
        if words & cue("gap") and len(hits or self.terms) == 2:
            one, other = [self.terms[index] for index in hits] or self.terms
            return apply("abs", one - other) if not one.unknowns else self._gap(one, other)
        ranks = {roles("rank").get(word) for word in words} & {"largest", "smallest"}
        if ranks and not hits:
            return (max if "largest" in ranks else min)(self.terms, key=_weight)
        return total(self.terms[index] for index in hits) if hits else total(self.terms)

    def _gap(self, one: Term, other: Term) -> Term:
        return one - other if _weight(one) > _weight(other) else other - one


def _weight(share: Term) -> object:
    return share.args[0].value


def ratios(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    told = ratio_figures(script)
    if script.question is None or not (told or script.asks({"ratio"})):
        return None
    if asks_whether(script) and len(told) != 4:
        raise Stuck
    if _asks_equivalence(script, told):
        one, other = told[0].term / told[1].term, told[2].term / told[3].term
        is_same = value_of(sheet, one) == value_of(sheet, other)
        return Answer(one, words="yes" if is_same else "no", rival=other)
    others = [each for each in script.figures if each not in told]
    if script.has({"scale"}) and len(told) == 2 and len(others) == 1:
        return _scaled(sheet, told, others[0])
    return _from_ratio(sheet, told, others) if told else _asked_ratio(sheet, others)


def _asks_equivalence(script: Script, told: list[Figure]) -> bool:
    return len(told) == 4 and script.asks(cue("equivalent")) and script.asked_phrase is None


def _scaled(sheet: Sheet, told: list[Figure], length: Figure) -> Answer:
    small, large = sorted(told, key=lambda each: each.value)
    is_real = length.is_near(cue("real")) or not (length.is_near(cue("drawn")) or sheet.story.script.asks(cue("real")))
    top, bottom = (small, large) if is_real else (large, small)
    return reply(sheet, length.term * top.term / bottom.term, length.kind)


def _asked_ratio(sheet: Sheet, figures: list[Figure]) -> Answer:
    script = sheet.story.script
    assert script.question is not None
    if len(figures) == 2 and all(map(script.is_in_question, figures)) and not _sides(script, 2, 0)[1:]:
        return Answer(in_unit(figures[0], figures[1].kind) / figures[1].term, "ratio")
    sides = _sides(script, 2, script.question.sentence)
    if len(sides) != 2:
        raise Stuck
    tally = Tally(sheet, figures)
    one = tally.amount(sides[0])
    other = tally.amount(sides[1], besides=one)
    return Answer(one / other, "ratio")


def _describing(script: Script, figure: Figure, told: list[Figure]) -> frozenset[str]:
    """The words that say which side a figure counts. Those of the ratio itself say nothing."""
    spots = [spot for spot in figure.passage.spots if spot.key != "verb" or figure.passage is not told[0].passage]
    if figure.passage in (told[0].passage, script.question) or len(figure.passage.figures) > 1:
        spots = [spot for spot in spots if figure.phrase.span[0] <= spot.at < figure.phrase.span[1]]
    standards = (each for each in script.passages if each.sentence == figure.sentence and each.clause.link == "than")
    return content_words([*spots, *(spot for each in standards for spot in each.spots)])


def _from_ratio(sheet: Sheet, told: list[Figure], others: list[Figure]) -> Answer:
    script, unit = sheet.story.script, sheet.equations.unknown()
    if not others and len(told) == 2 and script.asks({"ratio"}) and script.is_in_question(told[0]):
        return Answer(in_unit(told[0], told[1].kind) / told[1].term, "ratio")
    shares = _Shares(_sides(script, len(told), told[0].sentence), [apply("×", each.term, unit) for each in told])
    counts = [each for each in others if each.value == len(told) and not each.kind.dimension and others[1:]]
    set_aside(sheet, counts)
    amounts = [each for each in others if each not in counts]
    asking = [spot for spot in script.asking if not _belongs_to(spot.at, [*amounts, *told])]
    if script.asks({"fraction", "percent", "percentage", "ratio"}):
        sheet.equations.equate(unit, number(1))
        return _share_of_whole(sheet, shares, content_words(asking))
    if len(amounts) != 1:
        raise Stuck
    given, wanted = shares.meant(_describing(script, amounts[0], told)), shares.meant(content_words(asking))
    if amounts[0].is_called({"perimeter"}) and len(told) == 2:
        given *= number(2)
    if given == wanted or (script.asks({"area", "cost", "left"}) and not picked(shares.names, content_words(asking))):
        raise Stuck
    sheet.equations.equate(given, amounts[0].term)
    return reply(sheet, wanted, amounts[0].kind)


def _belongs_to(at: int, figures: list[Figure]) -> bool:
    return any(each.phrase.span[0] <= at < each.phrase.span[1] for each in figures)


def _share_of_whole(sheet: Sheet, shares: _Shares, words: frozenset[str]) -> Answer:
    script = sheet.story.script
    if script.asks({"ratio"}) and script.question:
        lists = [one for _, one in script.question.phrases if len(one.conjuncts) == 2]
        if not lists:
            raise Stuck
        one, other = map(shares.meant, _sides_named(script, lists[0], True))
        return Answer(one / other, "ratio")
    whole = script.asked_phrase.of if script.asked_phrase else None
    inside = content_words(s for s in script.asking if not whole or not whole.span[0] <= s.at < whole.span[1])
    if not picked(shares.names, inside):
        raise Stuck
    share = shares.meant(inside) / total(shares.terms)
    return Answer(share) if script.asks({"fraction"}) else Answer(share * number(100), "percent")

"""Comparisons between a topic's unknowns: "the length is 3 less than twice the width"."""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.script import Figure, Passage, Script, Spot, forms_of, inside, outside
from wordstep.solver.verifier.second_reading.terms import ONE, Term
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit, without
from wordstep.solver.verifier.second_reading.words import listed

_AMOUNTS = ("subject", "object", "extent", "time", "for")


class Contrast(NamedTuple):
    """What the words before `pivot` name is `factor` times what those after it name, and `step` more or less."""

    passage: Passage
    standards: list[Passage]
    pivot: int
    factor: Figure | None
    step: Figure | None

    @property
    def standard(self) -> Passage | None:
        return self.standards[-1] if self.standards else None

    @property
    def spots(self) -> list[Spot]:
        return [spot for each in (self.passage, *self.standards) for spot in each.spots]

    @property
    def own(self) -> tuple[str, ...]:
        return forms_of(inside(self.spots, (0, self.pivot)))

    @property
    def other(self) -> tuple[str, ...]:
        return forms_of(outside(self.spots, [(0, self.pivot)]))

    @property
    def sizes(self) -> tuple[list[Figure], list[Figure]]:
        """The figures that only describe each side: "the 50-cent stamps"."""
        sizes = [one for each in (self.passage, *self.standards) for one in each.figures if one.is_size]
        return [each for each in sizes if each.at < self.pivot], [each for each in sizes if each.at >= self.pivot]

    @property
    def figures(self) -> list[Figure]:
        return [*filter(None, (self.factor, self.step)), *self.sizes[0], *self.sizes[1]]

    @property
    def is_less(self) -> bool:
        degrees = forms_of(spot for spot in self.passage.spots if spot.word.sense in ("less", "comparative"))
        return not listed("lesser").isdisjoint(degrees)

    def applied(self, base: Term, kind: Kind) -> Term:
        scaled = (self.factor.term if self.factor else ONE) * base
        if self.step is None:
            return scaled
        step = self.step.term * scaled if self.step.is_percent else in_unit(self.step, kind)
        return scaled - step if self.is_less else scaled + step


def contrasts(script: Script, in_question: bool = False) -> list[Contrast]:
    found: list[Contrast] = []
    for index, passage in enumerate(script.passages):
        if (in_question or passage is not script.question) and passage.clause.link not in ("than", "ing", "to"):
            following = takewhile(lambda each: each.clause.link in ("than", "relative"), script.passages[index + 1 :])
            standards = [each for each in following if each.clause.link == "than"]
            is_inner = passage.clause.link == "relative" and passage.clause.verb and passage.verb != "be"
            found += filter(None, [None if is_inner else _contrast(passage, standards)])
    return found


def _is_multiple(figure: Figure) -> bool:
    """ "Twice", "three times", "half the width"."""
    amount, phrase = figure.phrase.amount, figure.phrase
    if figure.is_factor:
        return not (amount and amount.number and not amount.degree)  # which would be a ratio
    is_share = figure.value < 1 and not phrase.head and phrase.of and phrase.of.determiner
    return bool(is_share and figure.passage.verb in ("be", "") and figure.key == "object")


def _step(passage: Passage, factor: Figure | None) -> Figure | None:
    """The 3 of "3 more than". A subject is one only with a comparative of its own."""
    loose = [each for each in passage.figures if each is not factor and not each.outers and each.key in _AMOUNTS]
    steps = [each for each in loose if each.key != "subject" or (each.phrase.amount and each.phrase.amount.degree)]
    return steps[-1] if steps else None


def _contrast(passage: Passage, standards: list[Passage]) -> Contrast | None:
    factor = next((one for each in (passage, *standards) for one in each.figures if _is_multiple(one)), None)
    step = _step(passage, factor) if standards else None
    if factor is None and step is None:
        return None
    pivot = standards[0].clause.span[0] if standards else factor.at if factor else 0
    return Contrast(passage, standards, pivot, factor, step)


def uncompared(script: Script, found: list[Contrast]) -> list[Figure]:
    return without(script.figures, *(contrast.figures for contrast in found))

"""Comparisons between a topic's unknowns: "the length is 3 less than twice the width"."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.script import Figure, Passage, Script, forms_of, inside, outside
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit, without
from wordstep.solver.verifier.second_reading.words import listed


class Contrast(NamedTuple):
    """What `own` names is `factor` times what `other` names, and `step` more or less."""

    own: tuple[str, ...]
    other: tuple[str, ...]
    factor: Figure | None
    step: Figure | None
    is_less: bool
    sizes: tuple[list[Figure], list[Figure]]  # the figures that only describe each side

    @property
    def figures(self) -> list[Figure]:
        return [*filter(None, (self.factor, self.step)), *self.sizes[0], *self.sizes[1]]

    def applied(self, base: Term, kind: Kind) -> Term:
        scaled = (self.factor.term if self.factor else ONE) * base
        step = (
            ZERO if self.step is None else self.step.term * scaled if self.step.is_percent else in_unit(self.step, kind)
        )
        return scaled if step is ZERO else scaled - step if self.is_less else scaled + step


def contrasts(script: Script) -> list[Contrast]:
    found: list[Contrast] = []
    for index, passage in enumerate(script.passages):
        following = script.passages[index + 1 : index + 3]
        standard = next((each for each in following if each.clause.link in ("than", "main", "and", "gap")), None)
        standard = standard if standard and standard.clause.link == "than" else None
        if passage is not script.question and passage.clause.link != "than":
            found += filter(None, [_contrast(passage, standard)])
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
    loose = [each for each in passage.figures if each is not factor and not each.outers]
    steps = [each for each in loose if each.key != "subject" or (each.phrase.amount and each.phrase.amount.degree)]
    return steps[-1] if steps else None


def _contrast(passage: Passage, standard: Passage | None) -> Contrast | None:
    sides = [passage, standard] if standard else [passage]
    figures = [figure for each in sides for figure in each.figures]
    factor = next(filter(_is_multiple, figures), None)
    step = _step(passage, factor) if standard else None
    if factor is None and step is None:
        return None
    pivot = standard.clause.span[0] if standard else factor.at if factor else 0
    spots = [spot for each in sides for spot in each.spots]
    own, other = forms_of(inside(spots, (0, pivot))), forms_of(outside(spots, [(0, pivot)]))
    sizes = [each for each in figures if each.outers and each is not factor]
    mine = [each for each in sizes if each.at < pivot]
    return Contrast(own, other, factor, step, _points_down(passage), (mine, without(sizes, mine)))


def _points_down(passage: Passage) -> bool:
    degrees = forms_of(spot for spot in passage.spots if spot.word.sense in ("less", "comparative"))
    return not listed("lesser").isdisjoint(degrees)


def uncompared(script: Script, found: list[Contrast]) -> list[Figure]:
    return without(script.figures, *(contrast.figures for contrast in found))

"""Comparisons between a topic's unknowns: "the length is 3 less than twice the width"."""

from __future__ import annotations

from typing import NamedTuple

from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.script import Figure, Passage, Script, forms_of
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit
from wordstep.solver.verifier.second_reading.words import listed


class Contrast(NamedTuple):
    """What `own` names is `factor` times what `other` names, and `step` more or less."""

    own: tuple[str, ...]
    other: tuple[str, ...]
    factor: Figure | None
    step: Figure | None
    is_less: bool
    sizes: tuple[tuple[Figure, ...], tuple[Figure, ...]]  # the figures that only describe each side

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
    found = []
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


def _contrast(passage: Passage, standard: Passage | None) -> Contrast | None:
    theirs = standard.figures if standard else []
    factor = next(filter(_is_multiple, (*passage.figures, *theirs)), None)
    steps = [each for each in passage.figures if each is not factor and not each.outers] if standard else []
    steps = [each for each in steps if each.key != "subject" or (each.phrase.amount and each.phrase.amount.degree)]
    if factor is None and not steps:
        return None
    pivot = standard.clause.span[0] if standard else factor.at if factor else 0
    spots = sorted([*passage.spots, *(standard.spots if standard else ())], key=lambda spot: spot.at)
    own, other = forms_of(s for s in spots if s.at < pivot), forms_of(s for s in spots if s.at >= pivot)
    sizes = [each for each in (*passage.figures, *theirs) if each.outers and each is not factor]
    sides = tuple(each for each in sizes if each.at < pivot), tuple(each for each in sizes if each.at >= pivot)
    degrees = forms_of(spot for spot in passage.spots if spot.word.sense in ("less", "comparative"))
    is_less = any(word in listed("lesser") for word in degrees)
    return Contrast(own, other, factor, steps[-1] if steps else None, is_less, sides)


def uncompared(script: Script, found: list[Contrast]) -> list[Figure]:
    taken = [figure for contrast in found for figure in contrast.figures]
    return [figure for figure in script.figures if figure not in taken]

"""Amounts that the text only compares, with their total; and an amount that is told as a multiple of an unknown one."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import (
    Figure,
    Passage,
    Script,
    Spot,
    forms_of,
    inside,
    outside,
    role_in,
)
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, apply, total
from wordstep.solver.verifier.second_reading.topics.amounts import by_value, declines, reply, set_aside, several
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts, uncompared
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles
from wordstep.solver.verifier.second_reading.topics.tallies import content_words, picked

_MAX_PARTS = 4


def _nouns(spots: list[Spot]) -> frozenset[str]:
    named = (spot for spot in spots if spot.key not in ("verb", "joiner", "degree") and "unit" not in spot.word.traits)
    return content_words(named) - cue("comparing")


def _sides(contrast: Contrast, whole: Figure) -> tuple[frozenset[str], frozenset[str]]:
    """The standard is set against the things counted if it is a bare plural, and otherwise against the subject."""
    own, theirs = inside(contrast.spots, (0, contrast.pivot)), outside(contrast.spots, [(0, contrast.pivot)])
    if contrast.standards[1:] and _nouns(contrast.standards[0].spots):  # "5 less than 9 times the hens as roosters"
        own, theirs = contrast.standards[0].spots, contrast.standards[-1].spots
    figure = contrast.step or contrast.factor
    counted = _nouns(inside(own, figure.phrase.span)) if figure else frozenset()
    is_ours = not any(phrase.conjuncts for phrase in (whole.phrase, whole.phrase.of) if phrase) and whole.kind.noun
    theirs = [spot for spot in theirs if not (is_ours and spot.word.lemma == whole.kind.noun)]
    is_plural = any(spot.is_head and spot.word.sense == "plural" for spot in theirs)
    names, others = counted if counted and is_plural else _nouns(own) - counted, _nouns(theirs)
    if "other" in others:
        return frozenset({"one"}), frozenset({"other"})
    return names - others or frozenset({"one"}), others - names or frozenset({"other"})


class _Parts:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.names: list[frozenset[str]] = []
        self.terms: list[Term] = []

    def named(self, names: frozenset[str]) -> Term:
        hits = [index for index, known in enumerate(self.names) if known <= names or names <= known]
        if not hits:
            self.names.append(names)
            self.terms.append(self._sheet.equations.unknown())
        return self.terms[hits[0] if hits else -1]

    def is_whole(self, figure: Figure) -> bool:
        """Whether the figure is of all the parts: its clause lists them, or sums or cuts and names none."""
        lists = [one for _, one in figure.passage.phrases if one.conjuncts]
        hits = picked(self.names, content_words(figure.passage.spots))
        if lists:
            return len(hits) == len(self.names) == len(lists[0].conjuncts)
        return not hits and not figure.passage.words.isdisjoint(cue("in_all") | cue("cutting") | {"they", "their"})

    def asked(self, script: Script) -> list[Term]:
        hits = picked(self.names, content_words(script.asking))
        if len(hits) == 1:
            return [self.terms[hits[0]]]
        if (rank := role_in(script.asked, roles("rank"))) in ("largest", "smallest"):
            return [apply("max" if rank == "largest" else "min", *self.terms)]
        if not script.asks({"each"}):
            raise Stuck
        firsts = [min((s.at for s in script.spots if s.forms & names), default=0) for names in self.names]
        return [term for _, term in sorted(zip(firsts, self.terms, strict=True), key=lambda pair: pair[0])]


def compared_parts(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    related = contrasts(script)
    told = uncompared(script, related)
    if not 0 < len(related) < _MAX_PARTS or not told or script.asks(cue("in_all") | {"than", "left"}):
        return None
    *counts, whole = by_value(told)
    if whole.per is not None or any(each.value != len(related) + 1 for each in counts):
        return None
    parts, sides = _Parts(sheet), [_sides(each, whole) for each in related]
    pairs = [(parts.named(own), parts.named(other)) for own, other in sides]
    if len(parts.terms) != len(related) + 1 or not parts.is_whole(whole) or declines(sheet, "parts", 1):
        return None
    set_aside(sheet, counts)
    for contrast, (own, other) in zip(related, pairs, strict=True):
        sheet.equations.equate(own, contrast.applied(other, whole.kind))
    sheet.equations.equate(total(parts.terms), whole.term)
    terms = parts.asked(script)
    return several(terms, whole.kind) if terms[1:] else reply(sheet, terms[0], whole.kind)


def _restates(passage: Passage) -> bool:
    subject = forms_of(spot for spot in passage.spots if spot.key == "subject")
    is_pointer = subject in (("this",), ("that",), ("which",)) if subject else passage.clause.link == "relative"
    return passage.verb == "be" and is_pointer


def restated(sheet: Sheet) -> Answer | None:
    """ "She paid $18. That is $4 less than twice the old price." """
    script = sheet.story.script
    if len(script.figures) < 2 or not _restates(script.figures[1].passage):
        return None
    told, *others = script.figures
    related = contrasts(script)
    is_share = not related and len(others) == 1 and others[0].value < 1 and others[0].phrase.of is not None
    if not (is_share or uncompared(script, related) == [told]) or related[1:]:
        return None
    if script.asks({"together", "altogether", "both", "than", "left", "more"}) or declines(sheet, "restated", 1):
        return None
    base = sheet.equations.unknown()
    sheet.equations.equate(others[0].term * base if is_share else related[0].applied(base, told.kind), told.term)
    return reply(sheet, base, told.kind)

"""A whole and its sorts, for the questions that set one against another: a ratio, a fraction, a chance."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordstep.frames.syntax import Word
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.script import Figure, Spot, outside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import Term, total
from wordstep.solver.verifier.second_reading.topics.amounts import in_unit, set_aside, value_of, without
from wordstep.solver.verifier.second_reading.topics.cues import cue, roles


def content_words(spots: Iterable[Spot]) -> frozenset[str]:
    """Each word under one form, so that "losses" meets "lost"."""
    forms = (roles("same_word").get(form, form) for spot in spots for form in spot.forms)
    return frozenset(forms) - cue("empty")


def picked(names: Sequence[frozenset[str]], words: frozenset[str]) -> list[int]:
    """The things that the words tell from the others. Of "red cars" and "red vans", "red cars" picks one."""
    common = frozenset.intersection(*names) if len(names) > 1 else frozenset()
    hits = [(own - common) & words for own in names]
    found = [index for index, hit in enumerate(hits) if hit and not any(hit < other for other in hits)]
    plain = [index for index, own in enumerate(names) if own == common and common & words]
    return found or (plain if not words & cue("in_all") else [])


def own_words(figure: Figure) -> frozenset[str]:
    """The words of the figure's clause, but for those that go with other figures or other items of its list."""
    passage = figure.passage
    others = [each.phrase for each in without(passage.figures, [figure])]
    others += figure.outers[0].conjuncts if figure.is_listed else ()
    spans = [each.span for each in others if each is not figure.phrase and each not in figure.outers]
    return content_words([*outside(passage.spots, spans), *passage.repeated])


class Tally:
    """The figures are sorts that add up to the whole, or one is the whole and the others are some of it."""

    def __init__(self, sheet: Sheet, figures: list[Figure]) -> None:
        if not figures:
            raise Stuck
        self._sheet = sheet
        self._kind = figures[-1].kind
        self._told_whole = whole = self._whole_among(figures)
        self.parts = [each for each in figures if each is not whole]
        self._names = list(map(own_words, self.parts))
        if head := _shared_noun(self.parts):
            self._names = [each | {head.norm, head.lemma} for each in self._names]
        self.whole = self.term(whole) if whole else total(map(self.term, self.parts))

    def term(self, figure: Figure) -> Term:
        return in_unit(figure, self._kind)

    def _whole_among(self, figures: list[Figure]) -> Figure | None:
        largest = max(figures, key=lambda each: value_of(self._sheet, self.term(each)))
        others = without(figures, [largest])
        spare = value_of(self._sheet, self.term(largest) - total(map(self.term, others)))
        if spare < 0 or (largest.is_listed and any(each.is_listed for each in others)):
            return None
        is_continued = any(_continues(each, largest) for each in others)
        is_marked = largest.key in ("out of", "of") or largest.is_near(cue("whole")) or bool(largest.outers)
        if (is_marked and not is_continued) or (others[1:] and not spare and _heads(largest, others)):
            return largest
        return None if any(_are_peers(largest, each) for each in others) else largest

    def amount(self, words: frozenset[str], besides: Term | None = None) -> Term:
        """What the words pick out. If they pick out nothing, the whole; or, for a side that opposes one, the rest."""
        hits = self.hits(words)
        part = total(self.term(self.parts[index]) for index in hits)
        set_aside(self._sheet, self.parts)
        if hits and self._is_denied(words, hits):
            return self.whole - part
        if hits and part != besides:
            return part
        if words & cue("whole") or self._names_the_whole(words):
            return self.whole
        if self._told_whole is None:
            return self.whole - besides if besides and words & cue("denial") else self.whole
        return self.whole - total(map(self.term, self.parts))

    def hits(self, words: frozenset[str]) -> list[int]:
        shared = content_words(self._told_whole.passage.spots) if self._told_whole else frozenset()
        if self._told_whole:
            own = (each.passage is self._told_whole.passage for each in self.parts)
            shared = frozenset(self._told_whole.called) if any(own) else shared
        names = [each - shared - {"not"} for each in self._names]
        if hits := picked(names, words):
            return hits
        is_all_told = self._told_whole is not None and any(each & words for each in names)
        return list(range(len(names))) if is_all_told else []

    def _is_denied(self, words: frozenset[str], hits: list[int]) -> bool:
        return bool(words & cue("denial")) != all(self._names[index] & cue("denial") for index in hits)

    def _names_the_whole(self, words: frozenset[str]) -> bool:
        whole = self._told_whole
        return whole is not None and not words & cue("denial") and words <= content_words(whole.passage.spots)


def _shared_noun(parts: list[Figure]) -> Word | None:
    """The noun of "18 people ... and 27 ...", or of "3 red and 5 blue marbles"."""
    if len(parts) < 2:
        return None
    if not any(each.kind.noun for each in parts[1:]):
        return parts[0].phrase.head
    is_gapped = all(each.is_listed and each.phrase.head and each.phrase.head.sense != "plural" for each in parts[:-1])
    is_bare = all(each.is_listed and not each.phrase.head for each in parts[:-1])
    return parts[-1].phrase.head if (is_gapped or is_bare) and parts[-1].phrase.modifiers else None


def _heads(figure: Figure, others: list[Figure]) -> bool:
    """Whether it stands before the others, and is not told as they are."""
    return figure.at < others[0].at and (figure.key, figure.verb, figure.is_listed) != (
        others[0].key,
        others[0].verb,
        others[0].is_listed,
    )


def _continues(one: Figure, other: Figure) -> bool:
    """ "13 girls and 17 boys", as two clauses of one sentence."""
    is_gapped = one.sentence == other.sentence and "gap" in (one.passage.clause.link, other.passage.clause.link)
    return is_gapped and "" != one.kind.noun != other.kind.noun != ""


def _are_peers(one: Figure, other: Figure) -> bool:
    """Whether neither can be some of the other: "5 red and 3 blue", "won 12 and lost 8"."""
    if other.phrase.of and other.phrase.head is None:
        return False
    verbs = {one.verb, other.verb}
    is_coordinated = (
        one.sentence == other.sentence and other.passage.clause.link in ("and", "gap") and other.key == one.key
    )
    if _continues(one, other) or (
        len(verbs) == 2 and (verbs <= cue("outcomes") or (is_coordinated and not verbs & cue("obtaining")))
    ):
        return True
    is_sorted = bool(one.phrase.modifiers and other.phrase.modifiers) or one.kind.noun != other.kind.noun != ""
    return one.key == other.key and len(verbs) == 1 and (is_sorted or is_coordinated or verbs != {"be"})

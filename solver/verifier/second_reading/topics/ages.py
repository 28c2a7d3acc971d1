"""Ages, now and at other times. Everybody's age moves by the same years."""

from __future__ import annotations

from wordstep.solver.verifier.second_reading.answers import Answer
from wordstep.solver.verifier.second_reading.choices import Stuck
from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.scenes import head_of
from wordstep.solver.verifier.second_reading.script import Figure, Passage, Script, Spot, outside
from wordstep.solver.verifier.second_reading.sheet import Sheet
from wordstep.solver.verifier.second_reading.terms import ZERO, Term, number, total
from wordstep.solver.verifier.second_reading.topics.amounts import (
    asked_kind,
    asks_whether,
    declines,
    in_question,
    several,
    value_of,
)
from wordstep.solver.verifier.second_reading.topics.contrasts import Contrast, contrasts
from wordstep.solver.verifier.second_reading.topics.cues import cue

_YEARS = Kind("year", "time")
_SHIFTS = ("in", "after", "ago", "from now", "before", "hence", "later")


class _Family:
    """The people of the story, each with an unknown age, in the order in which they are named."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._names: list[set[str]] = []
        self.ages: list[Term] = []
        self._topic: Term | None = None

    def named(self, spots: list[Spot]) -> list[Term]:
        """The "her" of "her brother" names nobody, but that of "her age" does."""
        people = [spot for spot in spots if spot.is_head and _is_somebody(spot)]
        if not people:
            is_pronoun = any(spot.forms & cue("singular_pronouns") for spot in spots)
            return [self._topic] if is_pronoun and self._topic else []
        groups: list[set[str]] = []
        for index, spot in enumerate(people):
            is_title = index and spot.word.span[0] - people[index - 1].word.span[1] < 3 and "name" in spot.word.traits
            groups += [] if is_title else [set()]
            groups[-1].add(spot.word.lemma)
        return [self._age(names) for names in groups]

    def _age(self, names: set[str]) -> Term:
        index = next((index for index, known in enumerate(self._names) if known & names), len(self._names))
        if index == len(self._names):
            self._names.append(set())
            self.ages.append(self._sheet.equations.unknown())
        self._names[index] |= names
        return self.ages[index]

    def subject(self, passage: Passage) -> list[Term]:
        """Whose ages the clause is about."""
        found = self.named(_own_spots(passage))
        self.remember(found, passage)
        return found

    def remember(self, people: list[Term], passage: Passage) -> None:
        """ "Her brother" does not take the pronoun from her."""
        if len(people) == 1 and not any(spot.word.sense == "possessive" for spot in _own_spots(passage)):
            self._topic = people[0]


def _is_somebody(spot: Spot) -> bool:
    return bool(spot.word.traits & {"name", "person", "animal"}) and spot.word.sense != "plural"


def _own_spots(passage: Passage) -> list[Spot]:
    """Not "half her age", nor the Bo of "Bo's aunt"."""
    measured = [each.phrase.span for each in passage.figures if each.key != "subject"]
    owners = [one.owner.span for _, one in passage.phrases if one.owner and head_of(one) != "age"]
    return outside(passage.spots, [*measured, *owners])


def _is_shift(figure: Figure) -> bool:
    return figure.kind.noun == "year" and (figure.key in _SHIFTS or figure.is_called({"ago", "later"}))


def _asks_years(script: Script) -> bool:
    return (asked_kind(script).noun == "year" and not script.asks({"old", "older", "younger"})) or (
        asked_kind(script).noun == "year" and any(each.is_factor for each in in_question(script, script.figures))
    )


class _Calendar:
    """How far from now each sentence is set."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._script = sheet, sheet.story.script
        self._shifts: dict[int, Term] = {}

    def of_sentence(self, sentence: int) -> Term:
        if sentence not in self._shifts:
            self._shifts[sentence] = self._read(sentence)
        return self._shifts[sentence]

    def of(self, passage: Passage) -> Term:
        own = [each for each in passage.figures if _is_shift(each)]
        if own:
            return self._told(own[0])
        is_present = passage.clause.form in ("s", "present") and not passage.clause.auxiliaries
        is_set = passage.clause.link == "when" or (passage is self._script.question and _asks_years(self._script))
        if passage.words & cue("now") or (is_present and not is_set and "will" not in passage.words):
            return ZERO
        return self.of_sentence(passage.sentence)

    def _told(self, shift: Figure) -> Term:
        return -shift.term if shift.is_near({"ago", "before"}) else shift.term

    def _read(self, sentence: int) -> Term:
        script, words = self._script, self._script.sentence_words(sentence)
        told = [each for each in script.figures if each.sentence == sentence and _is_shift(each)]
        if told:
            return self._told(told[0])
        is_asked = script.question is not None and script.question.sentence == sentence and _asks_years(script)
        if not is_asked and "year" in words and words & {"next", "last", "ago"}:
            return number(1 if "next" in words else -1)
        return self._sheet.equations.unknown() if is_asked or "when" in words else ZERO


def _is_about_ages(script: Script) -> bool:
    is_in_years = all(each.kind.noun in ("", "year") or each.key == "subject" for each in script.figures)
    is_of_being = all(each.verb in cue("being") for each in script.passages if each.figures and each.clause.verb)
    is_asked = script.asks({"old", "age", "ages", "older", "younger"}) or asked_kind(script).noun == "year"
    return (
        script.has({"old", "age", "ages"})
        and is_in_years
        and is_of_being
        and is_asked
        and not script.has({"average", "mean"})
    )


def ages(sheet: Sheet) -> Answer | None:
    script = sheet.story.script
    if not _is_about_ages(script) or asks_whether(script) or declines(sheet, "ages", 1):
        return None
    family, calendar = _Family(sheet), _Calendar(sheet)
    related = {contrast.passage: contrast for contrast in contrasts(script, in_question=_asks_years(script))}
    joint: list[tuple[Passage, Figure]] = []
    for passage in (each for each in script.passages if each.clause.link != "than"):
        if passage in related:
            _compare(sheet, family, calendar, related[passage])
        elif told := _age_told(passage):
            joint += _state(sheet, family, calendar, passage, told)
        elif "born" in passage.words and len(people := family.subject(passage)) == 1:
            sheet.equations.equate(people[0] + calendar.of(passage), ZERO)
        elif passage.verb == "be":
            family.subject(passage)
    for passage, figure in joint:
        sheet.equations.equate(_together(sheet, family.ages, calendar.of(passage), passage), figure.term)
    answer = _asked(sheet, family, calendar)
    if any(value_of(sheet, age) < 0 for age in family.ages):
        raise Stuck
    return answer


def _age_told(passage: Passage) -> Figure | None:
    return next((each for each in passage.figures if each.key == "object" and not _is_shift(each)), None)


def _state(
    sheet: Sheet, family: _Family, calendar: _Calendar, passage: Passage, told: Figure
) -> list[tuple[Passage, Figure]]:
    """Enters one age. A sum or a difference waits until everybody has been named."""
    people = family.subject(passage)
    if passage.words & (cue("in_all") | {"difference"}):
        return [(passage, told)]
    if len(people) != 1:
        raise Stuck
    if passage.words & {"older", "younger"} and len(family.ages) == 2:
        step = -told.term if "younger" in passage.words else told.term
        sheet.equations.equate(people[0], family.ages[0] + step)
    else:
        sheet.equations.equate(people[0] + calendar.of(passage), told.term)
    return []


def _compare(sheet: Sheet, family: _Family, calendar: _Calendar, contrast: Contrast) -> None:
    passage, standard = contrast.passage, contrast.standard
    own = family.named(outside(_own_spots(passage), [(contrast.pivot, passage.clause.span[1])]))
    family.remember(own, passage)
    other = family.named([spot for spot in contrast.spots if spot.at >= contrast.pivot])
    other = other or [age for age in family.ages[:2] if age not in own and len(family.ages) == 2]
    if len(own) != 1 or len(other) != 1:
        raise Stuck
    shift = calendar.of(passage)
    then = calendar.of(standard) if standard and (standard.clause.verb or standard.words & cue("now")) else shift
    sheet.equations.equate(own[0] + shift, contrast.applied(other[0] + then, _YEARS))


def _together(sheet: Sheet, people: list[Term], shift: Term, passage: Passage) -> Term:
    if len(people) < 2:
        raise Stuck
    if "difference" not in passage.words:
        return total(age + shift for age in people)
    return sheet.choose("elder", [(people[0] - people[1], 0), (people[1] - people[0], 0)])


def _asked(sheet: Sheet, family: _Family, calendar: _Calendar) -> Answer:
    script = sheet.story.script
    assert script.question is not None
    if _asks_years(script):
        years = calendar.of_sentence(script.question.sentence)
        return Answer(-years if script.asks({"ago"}) else years, "year")
    people, shift = family.subject(script.question), calendar.of(script.question)
    if script.asks(cue("in_all") | {"difference"}):
        return Answer(_together(sheet, people or family.ages, shift, script.question), "year")
    if script.asks({"than", "times"}) or (script.asks({"older", "younger"}) and script.asks({"much"})):
        raise Stuck
    return several([age + shift for age in people or family.ages], _YEARS)

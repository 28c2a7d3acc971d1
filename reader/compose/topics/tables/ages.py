"""Ages at several times: everyone grows older by the same number of years."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.syntax import Part, Phrase
from wordstep.lexicon.story_words import (
    AGES,
    GENERAL,
)
from wordstep.reader import labels
from wordstep.reader.compose.kinds import NUMBER, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    is_person,
    is_plural,
    is_what,
    norm,
    noun,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.pronouns import POSSESSORS
from wordstep.reader.compose.topics.story_figures import Figure, possessor, said, said_by
from wordstep.reader.compose.topics.tables.comparing import enter
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import Row, Table

_YEARS = unit_kind("year")


class Time(NamedTuple):
    sign: int  # -1 for the past, and 1 for the future
    years: int | None  # the amount that says how far off it is
    words: str


_NOW = Time(0, None, "")


def ages(table: Table) -> None:
    need(table.words & AGES["cue"] or "bear" in table.words or table.asked.dimension == "time")
    need(all(figure.unit in (None, _YEARS) for figure in table.figures))
    table.rule = "ages"
    _Ages(table).read()


class _Ages:
    def __init__(self, table: Table) -> None:
        self.table, self.story = table, table.story
        self.times: dict[Predication, Time] = {}

    def read(self) -> None:
        table = self.table
        for sentence in self.story.sentences:
            self._date(sentence)
        claims = [figure for figure in table.figures if figure.phrase.span not in table.placed and not _is_few(figure)]
        need(claims and all(figure.says.lemma in AGES["being"] for figure in claims))
        titles = [(figure, self._title(figure)) for figure in claims]
        for figure, title in sorted(titles, key=lambda pair: _is_joint(pair[1])):  # People come before their sums.
            self._claim(figure, title)
        for each in self.story.predications:
            if each.lemma == "bear" and each.subject is not None:
                table.known(self._age(each.subject, each), "number/0")

    def _title(self, figure: Figure) -> Phrase:
        says = figure.says
        title = says.objects[0] if noun(says.subject) == "year" and says.objects else figure.title or says.subject
        need(title is not figure.phrase)
        return given(title)

    def _claim(self, figure: Figure, title: Phrase) -> None:
        need(figure.dimension in ("time", ""))
        if figure.is_asked and _is_joint(title) and figure.around.isdisjoint(_OPERATIONS):
            self.table.ask_all([self._at(row, self.times[figure.says]) for row in self._members(title)])
        else:
            enter(self.table, self._age(title, figure.says), figure, self._age)

    # When

    def _date(self, sentence: list[Predication]) -> None:
        """A clause with no time of its own has that of its sentence, or the last one that its tense agrees with."""
        own = {each: self._own_time(each) for each in sentence}
        when = next((each for each in sentence if each.link == "when"), None)
        if when is not None and not any(own.values()):
            sign = min(map(_tense, sentence)) or 1
            own[when] = self._time(sign, "then")
        for each in sentence:
            agreeing = [time for time in (*self.times.values(), *own.values()) if time and time.sign == _tense(each)]
            shared = next((time for time in own.values() if time and when is not None), None)
            self.times[each] = own[each] or shared or (agreeing[-1] if agreeing else _NOW)
            need(self.times[each] is not _NOW or _tense(each) <= 0)
            self._date_standard(each.standard, self.times[each], when is not None)

    def _date_standard(self, standard: Predication | None, time: Time, is_set_back: bool) -> None:
        """ "As old as Bo is" is about now, whenever the rest is about."""
        if standard is not None:
            is_present = standard.verb is not None and not _tense(standard) and not is_set_back
            self.times[standard] = self._own_time(standard) or (_NOW if is_present else time)
            self._date_standard(standard.standard, time, is_set_back)

    def _own_time(self, says: Predication) -> Time | None:
        inner = [part for phrase in says.phrases for part in phrase.parts]
        asked = [Part("shift", phrase=says.subject)] if noun(says.subject) == "year" else []  # "How many years ago"
        for part in (*asked, *says.parts, *inner):
            words, phrase = said(part), part.phrase
            if phrase is None or part.kind == "object" or noun(phrase) != "year":
                need(not has(phrase, "time", "day") or part.kind == "object" or words & AGES["now"])
                continue
            if "this" in (norm(phrase.determiner), *words):
                return _NOW
            if not words & (AGES["past"] | AGES["future"]):
                need(phrase is says.subject)
                continue
            return self._shift(-1 if words & AGES["past"] else 1, phrase, self.story.draft.words(part.span))
        return _NOW if any(part.kind != "object" and said(part) & AGES["now"] for part in says.parts) else None

    def _shift(self, sign: int, phrase: Phrase, words: str) -> Time:
        count = phrase.amount.number if phrase.amount else None
        years = count.value if count else None if phrase.amount else Fraction(1)
        for time in self.times.values():
            if years and time.sign == sign and time.years is not None and self.table.draft.value(time.years) == years:
                if count is not None:
                    self.table.state(time.years, count)
                return time
        time = self._time(sign, words[:1].lower() + words[1:] if years else "then")
        assert time.years is not None
        if count is not None:
            self.table.state(time.years, count)
        elif phrase.amount is not None:
            self.table.enter(time.years, only(each for each in self.table.figures if each.phrase is phrase))
        else:
            self.table.known(time.years, "number/1")
        if years:
            self.table.draft.revise(time.years, label=labels.BARE)
        return time

    def _time(self, sign: int, words: str) -> Time:
        verb, tail = ("is", "from now") if sign > 0 else ("was", "ago")
        return Time(sign, self.table.amount(_YEARS, "the time in question", verb, tail), words)

    # Whose

    def _age(self, phrase: Phrase, says: Predication) -> int:
        """The age, or the sum, difference or mean of ages, that a phrase names."""
        words = said(phrase)
        time = _NOW if words & AGES["now"] else self.times[says]
        need(not is_what(phrase) and norm(phrase.determiner) != "that")
        if not words and len(self.table.rows) == 2:  # "Bo is 3 years older" than the other one.
            return self._at(self.table.other(self._person(says.subject or phrase)), time)
        if not _is_joint(phrase):
            return self._at(self._person(phrase), time)
        rows, table = self._members(phrase), self.table
        cells = [self._at(row, time) for row in rows]
        need(len(cells) > 1 and (words | said_by(says)) & _OPERATIONS)
        if words & GENERAL["difference"]:
            need(len(cells) == 2)
            gap = self._cell("the difference of their ages", time, "")
            elder = [place for place, row in enumerate(rows) if table.larger and table.larger[0] in row.cells.values()]
            if elder:
                return table.add(gap, [cells[elder[0]]], [cells[1 - elder[0]]])
            return table.relate("distance", "comparison", gap, *cells)
        total = table.add(self._cell("the sum of their ages", time, ""), cells)
        if not words & GENERAL["average"]:
            return total
        count = table.known(table.unsaid(NUMBER), f"number/{min(len(cells), 4)}")
        need(len(cells) <= 4)
        mean = self._cell("their average age", time, "")
        table.times(total, count, mean)
        return mean

    def _person(self, phrase: Phrase) -> Row:
        """ "The son" is "his son", but "Bo's father" is neither Bo nor Al's father."""
        person = (phrase.of or phrase.owner or possessor(phrase) or phrase) if noun(phrase) == "age" else phrase
        need(person.head is not None and not has(person, "unit"))
        referent = self.story.draft.resolved.get(person.span)
        names = self.story.names(replace(person, owner=None, of=None))
        names |= referent.concepts if referent and has(person, "name") else frozenset()
        names |= {f"{name}'s" for name in self.story.names(person.owner)}
        need(names)
        rows = [row for row in self.table.rows if names <= row.names or row.names <= names]
        return only(rows) if rows else self.table.add_row(self.story.called(person), names)

    def _members(self, phrase: Phrase) -> list[Row]:
        while not phrase.conjuncts and (inner := phrase.of or phrase.owner) is not None:
            phrase = inner
        if phrase.conjuncts:
            return [self._person(member) for member in phrase.conjuncts]
        need(
            phrase.amount is None or phrase.amount.number is None or phrase.amount.number.value == len(self.table.rows)
        )
        return list(self.table.rows)

    def _at(self, row: Row, time: Time) -> int:
        key = f"{time.sign} {time.years}"
        if key not in row.cells:
            row.cells[key] = self._cell(row.words, time, "old")
            if time.years is not None:
                moved = (
                    ([self._at(row, _NOW), time.years], []) if time.sign > 0 else ([self._at(row, _NOW)], [time.years])
                )
                self.table.add(row.cells[key], *moved)
        return row.cells[key]

    def _cell(self, subject: str, time: Time, tail: str) -> int:
        verb = ("was", {"I": "am", "you": "are"}.get(subject, "is"), "will be")[time.sign + 1]
        return self.table.amount(_YEARS, subject, verb, f"{tail} {time.words}".strip())


_OPERATIONS = GENERAL["total"] | GENERAL["average"] | GENERAL["difference"]


def _tense(says: Predication) -> int:
    return 1 if "future" in says.cues else -1 if "past" in says.cues else 0


def _is_few(figure: Figure) -> bool:
    """ "The two sisters"."""
    return figure.dimension == "count" or (bool(figure.hosts) and figure.unit is None and not figure.is_comparing)


def _is_joint(phrase: Phrase) -> bool:
    is_theirs = POSSESSORS.get(norm(phrase.determiner)) in ("plural", "speakers") and not is_person(phrase)
    if is_plural(phrase) or is_theirs or is_each(phrase) or noun(phrase) in _OPERATIONS:
        return True
    return noun(phrase) == "age" and any(_is_joint(inner) for inner in (phrase.of, phrase.owner) if inner)

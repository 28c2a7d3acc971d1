"""Several sorts, each with a count and a rate: tickets, coins, legs, mixtures and investments."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.graph import Schema
from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.story_words import (
    BLENDS,
    GENERAL,
)
from wordstep.reader.compose.kinds import PERCENT
from wordstep.reader.compose.phrases import (
    has,
    is_each,
    noun,
    number,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.comparing import enter
from wordstep.reader.compose.topics.tables.sorts import Sorts, part_counted, sorts_of
from wordstep.reader.compose.topics.tables.story import given, need, only
from wordstep.reader.compose.topics.tables.table import Row, Table


def blend(table: Table) -> None:
    _Blend(table, sorts_of(table)).read()


class _Blend:
    def __init__(self, table: Table, sorts: Sorts) -> None:
        need(len(table.rows) > 1)
        self.table, self.sorts, self.worth = table, sorts, sorts.worth
        self.rest = [figure for figure in table.figures if figure not in sorts.told]
        self.whole = sorts.mixture or Row("", frozenset())
        self.whole.words = "the mixture" if table.words & BLENDS["mixing"] else "the total"
        is_invested = self.worth is PERCENT and any(figure.dimension == "money" for figure in self.rest)
        table.rule = "two investments" if is_invested else "mixture" if self.worth is PERCENT else "sorts and values"
        table.rule = table.rule if sorts.told else "coins and legs"
        units = [figure.unit for figure in self.rest if figure.unit and self._measures_sorts(figure)]
        self.counted = units[0] if units else Kind()

    def _measures_sorts(self, figure: Figure) -> bool:
        return figure.dimension != "time" if self.worth is PERCENT else self._column(figure) == "count"

    def read(self) -> None:
        table = self.table
        for row in (*table.rows, self.whole):
            row.cells = {"count": self._count(row), **self._rate_and_value(row)}
        for row, name in self.sorts.known.items():
            table.known(row.cells["rate"], name)
        for figure, row in self.sorts.told.items():
            table.enter(row.cells["rate"], figure)
        for figure in self.rest:
            self._place(figure)
        is_mixed = self.sorts.mixture is not None or table.draft.asked == self.whole.cells["rate"]
        need(is_mixed or sum(table.draft.value(cell) is None for cell in table.column("count")) > 1)
        for name in ("count", "value"):
            table.add(self.whole.cells[name], table.column(name))
            table.assume("listed_parts")
        for row in (*table.rows, self.whole) if is_mixed else table.rows:
            schema: Schema = "formula" if self.worth is PERCENT else "rate"
            table.times(row.cells["value"], row.cells["rate"], row.cells["count"], schema)

    def _count(self, row: Row) -> int:
        if self.counted.unit or row is self.whole:
            return self.table.amount(self.counted, row.words if self.counted.unit else "the total number")
        return self.table.count_of(row)

    def _rate_and_value(self, row: Row) -> dict[str, int]:
        table, words = self.table, row.words
        if self.worth is PERCENT:
            rate = (
                table.amount(PERCENT, "the strength of the mixture")
                if words == "the mixture"
                else table.unsaid(PERCENT)
            )
            part = "the pure part of" if table.rule == "mixture" else "the interest on"
            return {"rate": rate, "value": table.amount(self.counted, f"{part} {words}")}
        verb = "have" if self.worth.dimension == "count" else "are worth" if words[-1] == "s" else "is worth"
        per, each = (self.counted, "") if self.counted.unit else (Kind(singular="one"), "each")
        value = table.amount(self.worth, words, "is" if words == "the total" else verb)
        return {"rate": table.amount(self.worth, words, verb, each, per), "value": value}

    def _column(self, figure: Figure) -> str:
        if figure.is_asked and (
            has(figure.per, "unit") or figure.dimension == "percent" or figure.own & BLENDS["strength"]
        ):
            return "rate"
        if self.worth is PERCENT:
            is_value = self.table.rule != "mixture" and bool((figure.near | {figure.says.lemma}) & BLENDS["earned"])
        elif self.worth.dimension == "count":
            is_value = self.table.draft.lexicon.same_noun(part_counted(figure), self.worth.noun)
        else:
            is_value = figure.dimension == self.worth.dimension
        return "value" if is_value else "count"

    def _place(self, figure: Figure) -> None:
        table, name = self.table, self._column(figure)
        if self.worth is PERCENT and figure.dimension == "time":
            need(figure.value == 1 and noun(figure.phrase) == "year")
            table.placed.add(figure.phrase.span)
        elif figure.is_asked and _asks_each(figure):
            table.ask_all(table.column(name))
        elif name == "value" and part_counted(figure) != noun(figure.phrase):  # These feet are no length.
            table.state(self.whole.cells[name], given(number(figure.phrase)), figure)
        elif not self._only_counts_rows(figure):
            need(not figure.period or (table.rule, figure.period) == ("two investments", "year"))
            row = self._row(figure, name)
            need(row is not self.whole or not figure.is_asked or self.whole.words == "the mixture")
            enter(table, row.cells[name], figure, lambda phrase, _: self._compared(row, phrase).cells[name])

    def _only_counts_rows(self, figure: Figure) -> bool:
        is_small = figure.value in (1, len(self.table.rows)) and not figure.is_comparing
        return is_small and figure.unit is None and (bool(self.counted.unit) or figure.phrase.head is None)

    def _row(self, figure: Figure, name: str) -> Row:
        """The row whose rate it is told with, or that it names; else it is of the whole."""
        table, says, names = self.table, figure.says, self.table.story.names
        beside = [rate for rate in self.sorts.told if says in (rate.says, rate.says.host) and name == "count"]
        if (rate := self._told_with(figure, beside)) is not None:
            return self.sorts.told[rate]
        own = None if figure.is_comparing and figure.phrase.head is None else replace(figure.phrase, parts=())
        rows = table.matching(names(own, figure.title))
        if not rows and figure.is_asked and len(beside) == 1:
            return self.sorts.told[beside[0]]
        if not rows and (figure.is_asked or figure.is_comparing):
            rows = table.matching(names(says.subject, says.verb, *says.parts))
        return self.whole if len(rows) in (0, len(table.rows)) else only(rows)

    def _told_with(self, figure: Figure, beside: list[Figure]) -> Figure | None:
        """ "4 liters of a 20% solution" and "$900 at 4%", but not "$900, part at 4%"."""
        words = said(*figure.after, *(host.head for host in figure.hosts))
        if words & BLENDS["some"] or figure.says.lemma in GENERAL["sharing"]:
            return None
        hosted = [each for each in self.table.figures if figure.says in (each.says, each.says.host)]
        later = sorted((each for each in hosted if each.phrase.span > figure.phrase.span), key=lambda f: f.phrase.span)
        following = [
            rate for rate in later[:1] or beside[:1] if rate in beside and rate.word in ("at", "in", "worth", "")
        ]
        return next(iter([rate for rate in beside if figure.phrase in rate.hosts] + following), None)

    def _compared(self, row: Row, phrase: Phrase) -> Row:
        rows = [each for each in self.table.matching(self.table.story.names(phrase)) if each is not row]
        return only(rows) if rows else self.table.other(row)


def _asks_each(figure: Figure) -> bool:
    return is_each(figure.phrase.of) or any(is_each(part.phrase) for part in figure.says.adjuncts)

"""Rows of speed, time and distance, all in the units of the first speed."""

from __future__ import annotations

from wordstep.reader.compose.kinds import unit_kind
from wordstep.reader.compose.topics.story_figures import Figure
from wordstep.reader.compose.topics.tables.comparing import enter
from wordstep.reader.compose.topics.tables.story import need
from wordstep.reader.compose.topics.tables.table import Row, Table

COLUMNS = ("speed", "time", "length")
_OF_A_MOVER = {"speed": "travels", "time": "travels for", "length": "covers"}
_OF_A_TRIP = {"speed": "the speed on", "time": "the time for", "length": "the length of"}


class Trips:
    def __init__(self, table: Table, rule: str) -> None:
        self.table, table.rule = table, rule
        speeds = table.of("speed")
        lengths = [figure.unit for figure in (*speeds, *table.of("length")) if figure.unit]
        times = [figure.period for figure in speeds if figure.period]
        times += [figure.unit.unit for figure in table.of("time") if figure.unit]
        need(speeds and lengths and times)
        self.length, self.time = lengths[0], unit_kind(times[0])
        self.figures = [figure for figure in table.figures if figure.column in COLUMNS]

    def cell(self, name: str, subject: str, verb: str = "is", tail: str = "") -> int:
        kind = self.time if name == "time" else self.length
        return self.table.amount(kind, subject, verb, tail, self.time if name == "speed" else None)

    def of_mover(self, row: Row, shared: dict[str, int]) -> None:
        row.cells = {name: self.cell(name, row.words, verb) for name, verb in _OF_A_MOVER.items()} | shared

    def of_trip(self, row: Row, shared: dict[str, int]) -> Row:
        row.cells = {name: self.cell(name, f"{what} {row.words}") for name, what in _OF_A_TRIP.items()} | shared
        return row

    def enter(self, row: Row, figure: Figure) -> None:
        enter(self.table, row.cells[figure.column], figure, self.table.other(row).cells[figure.column])

    def join(self) -> None:
        """Distance is speed times time."""
        for row in self.table.rows:
            self.table.times(row.cells["length"], row.cells["speed"], row.cells["time"], "rate")
            self.table.assume("steady_rate")

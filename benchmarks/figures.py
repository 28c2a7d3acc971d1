"""A measured figure, and its line in the report."""

from __future__ import annotations

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool | None = None  # None for a figure that is only reported

    def table_row(self) -> str:
        verdict = "" if self.met is None else "yes" if self.met else "NO"
        return f"| {self.name} | {self.measured} | {self.target} | {verdict} |"


def at_most(name: str, value: float, limit: float, unit: str) -> Figure:
    return Figure(name, f"{value:.2f} {unit}", f"at most {limit} {unit}", value <= limit)

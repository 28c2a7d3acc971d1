"""Writes numbers as the exercise does: fractions stay fractions, and mixed numbers mixed."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from wordstep.frames.graph import Graph
from wordstep.lexicon.numbers import format_number

_ADDING = ("sum", "same", "distance")
_IN_FRACTIONS = frozenset({"fraction", "probability"})


def mixed_number(value: Fraction) -> str:
    whole, part = divmod(abs(value), 1)
    return f"{'-' * (value < 0)}{whole} {part}"


def cut_short(value: Fraction, places: int) -> str:
    """A decimal that never ends: 79.310…"""
    whole, digits = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' * (value < 0)}{whole}.{digits:0{places}}…"


def _is_mixed(written: str, value: Fraction) -> bool:
    """ "2 1/2", "2½" and "two and a half" are; "5/2" is not."""
    above, _, below = written.partition("/")
    return abs(value) > 1 and not (above.strip(" -$").isdecimal() and below)


def _is_plain(written: str) -> bool:
    """In figures, over and under one stroke: 2/8, 5/5, 1 1/2."""
    return "/" in written and all(word.isdecimal() for word in written.replace("/", " ", 1).split())


def _is_written_as_one(written: str, value: Fraction) -> bool:
    """A plain "half" does not make an exercise in fractions."""
    return "/" in written or not written.isascii() or _is_mixed(written, value) or value.denominator > 2


def _parts_written(text: str, graph: Graph) -> dict[int, tuple[str, Fraction]]:
    """The numbers that the text does not write as whole ones, each as it is written and with its value."""
    told = (given for given in graph.givens if given.source == "text" and given.spans)
    numbers = {given.quantity: (text[slice(*given.spans[0])], given.value) for given in told}
    return {quantity: part for quantity, part in numbers.items() if part[1].denominator > 1 or _is_plain(part[0])}


def _added(graph: Graph) -> set[int]:
    sums = (each for each in graph.relations if each.operation in _ADDING and len(each.operands) > 1)
    return {quantity for each in sums for quantity in (*each.operands, each.result)}


class Notation:
    def __init__(self, text: str, graph: Graph, values: Sequence[Fraction | None]) -> None:
        parts = _parts_written(text, graph)
        self._has_commas = any("," in text[slice(*span)] for given in graph.givens for span in given.spans[:1])
        self._decimals = {quantity for quantity, (written, _) in parts.items() if "." in written}
        self._fractions = {quantity: part for quantity, part in parts.items() if quantity not in self._decimals}
        self._has_mixed = any(_is_mixed(*part) for part in self._fractions.values())
        asks_for_one = not _IN_FRACTIONS.isdisjoint(text.lower().replace("?", " ").replace(".", " ").split())
        shows_one = any(_is_written_as_one(*part) for part in self._fractions.values())
        # 1/30 has no decimal, and 0.05 + 1/30 is no way to write a sum.
        needs_one = any(value is not None and "/" in format_number(value) for value in values)
        self._prefers_fractions = asks_for_one or (not self._decimals and (shows_one or needs_one))
        self._shares = {place for place, each in enumerate(graph.quantities) if each.label.plural.startswith("of the ")}
        if self._decimals and not self._fractions and all(each.operation in _ADDING for each in graph.relations):
            self._prefers_fractions, self._shares = False, set()  # A sum of decimals is a decimal.
        self._write_added_halves_as_decimals(graph)

    def _write_added_halves_as_decimals(self, graph: Graph) -> None:
        """Where the result is 4.5, "half a cup" is taken away as 0.5."""
        for quantity in (_added(graph) & self._fractions.keys()) - self._shares:
            if not (self._prefers_fractions or _is_written_as_one(*self._fractions[quantity])):
                del self._fractions[quantity]

    def whole(self, value: int) -> str:
        return f"{value:,}" if self._has_commas else str(value)

    def is_written_over(self, quantity: int) -> bool:
        return _is_plain(self._fractions.get(quantity, ("", None))[0])

    def is_fraction(self, quantity: int) -> bool:
        is_preferred = self._prefers_fractions or quantity in self._shares
        return quantity in self._fractions or (is_preferred and quantity not in self._decimals)

    def write(self, quantity: int, value: Fraction) -> str:
        if not self.is_fraction(quantity):
            return format_number(value)
        written, given = self._fractions.get(quantity, ("", None))
        if value == given and _is_plain(written):
            return " ".join(written.replace(" / ", "/").split())  # 2/8 is not reduced before the pupil's eyes.
        is_mixed = _is_mixed(written, value) if value == given else self._has_mixed and abs(value) > 1
        return mixed_number(value) if is_mixed else str(value)

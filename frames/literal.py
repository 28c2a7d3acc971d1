"""A literal problem: the text states each operation and each operand, so that no link has to be inferred."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from wordstep.frames.base import Frozen, Span

UNKNOWNS = ("letter", "blank", "unknown")
STATISTICS = ("mean", "median", "mode", "range", "gcd", "lcm", "largest", "smallest")


class Term(Frozen, frozen=True):
    """`op` on `operands`. What the text leaves out has an empty span.

    figure                      `value`; `name` is how it was typed
    letter, blank, unknown      `name` is the letter, or the word that picks the number out: "larger", "what"
    earlier                     the result of the step before: "it", "the result"
    them                        all the numbers that are listed or unknown; `value` is their count, where it is told
    measure, convert            in, or into, the unit `name`
    round                       to the nearest multiple of `value`
    any other                   an operation; `name` is how it is put: sign, adjoined, words, than, of, named or deed
    """

    op: str
    span: Span
    operands: tuple[Term, ...] = ()
    value: Fraction | None = None
    name: str = ""
    quantity: int = -1  # its id, once the problem is a graph

    def walk(self) -> Iterator[Term]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def has(self, *ops: str) -> bool:
        return self.op in ops or any(operand.has(*ops) for operand in self.operands)


class Line(Frozen, frozen=True):
    """One thing that a literal problem says. `kind` is one of these.

    step        its term becomes the earlier result
    equation    its two terms are equal
    list        its terms are "them"
    group       it brings in unknown numbers: "three consecutive odd integers"
    ask         its term is wanted; with the `name` "which", the operand that has its value is
    claim       whether `name` holds of its terms: <, =, >, factor, multiple, even, odd or prime; or which `sign` does
    rounding    it says to what place each number is rounded first
    bare, talk  a term on its own, and the word `name` about the task; neither is left once the problem is read
    """

    kind: str
    span: Span
    terms: tuple[Term, ...] = ()
    name: str = ""

    def walk(self) -> Iterator[Term]:
        return (inner for term in self.terms for inner in term.walk())


class Numbers(Frozen, frozen=True):
    """The unknown numbers that words bring in, as quantities."""

    members: tuple[int, ...] = ()  # "the first", "the second"; or "one", "the other"
    ascending: tuple[int, ...] = ()  # their order by size, where the equations rest on one
    step: int = 0  # between consecutive ones
    traits: tuple[str, ...] = ()  # whole, even, odd, positive, negative


class Stated(Frozen, frozen=True):
    lines: tuple[Line, ...]
    numbers: Numbers = Numbers()

    def of_kind(self, *kinds: str) -> list[Line]:
        return [line for line in self.lines if line.kind in kinds]

    def walk(self) -> Iterator[Term]:
        return terms_in(self.lines)


def terms_in(lines: Iterable[Line]) -> Iterator[Term]:
    return (term for line in lines for term in line.walk())

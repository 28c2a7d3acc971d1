"""What stands around a problem and is no part of it: how to write the answer, and the options to choose from."""

from __future__ import annotations

from fractions import Fraction

from wordstep.frames.base import Frozen, Span
from wordstep.frames.literal import Line, Term
from wordstep.frames.syntax import Sentence


class Rounding(Frozen, frozen=True, tag="rounding"):
    """To a multiple of `place`, in `unit` where one is named: "to the nearest tenth of a mile"."""

    span: Span
    place: Fraction
    unit: str = ""
    way: str = "nearest"  # or up, or down; or perhaps, where the direction may be meant for another answer


class Notation(Frozen, frozen=True, tag="notation"):
    """The answer is wanted as one of `ways`: fraction, mixed, decimal, percent, whole or simplest. Or in `unit`."""

    span: Span
    ways: tuple[str, ...] = ()
    unit: str = ""


class Criterion(Frozen, frozen=True, tag="criterion"):
    """The option wanted is not the proved number, but the one that stands to it so: <, =, >, factor or multiple."""

    span: Span
    relation: str
    is_denied: bool = False


Direction = Rounding | Notation | Criterion


class Exercise(Frozen, frozen=True):
    """A sentence of bare arithmetic, of talk about the task, or of both."""

    lines: tuple[Line, ...]
    directions: tuple[Direction, ...] = ()


class Directed(Frozen, frozen=True):
    """A sentence of a story with a direction, or a letter, before or after its clauses."""

    clauses: Sentence
    span: Span  # of the clauses
    directions: tuple[Direction, ...] = ()


class Offered(Frozen, frozen=True):
    """A lettered option as it parses: a term, perhaps with the noun that it counts, or else mere words."""

    term: Term | None = None

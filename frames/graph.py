"""The quantity graph: what the reader hands to the solver, the verifier and the realizer."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from wordstep.frames.base import Frozen, Span
from wordstep.frames.literal import Stated

Domain = Literal["count", "amount", "signed"]
"""A count is whole and not negative, an amount is not negative, and a signed quantity is any rational."""

Operation = Literal[
    "same", "sum", "product", "percent", "distance", "floor", "ceiling", "remainder", "gcd", "lcm",
    "power", "root", "round", "largest", "smallest", "median", "mode",
]  # fmt: skip
OVER_A_LIST: tuple[Operation, ...] = ("gcd", "lcm", "largest", "smallest", "median", "mode")
"""The operations that take any number of operands, in any order."""

Schema = Literal[
    "identity", "change", "transfer", "parts", "comparison", "rate", "sharing", "shortfall", "fraction",
    "conversion", "formula",
]  # fmt: skip


class Label(Frozen, frozen=True):
    """How to say a quantity: `{subject} {verb} {value} {singular or plural} {tail}.` Any part may be empty."""

    subject: str  # "Noor", "each box", "there", "the area of the rug"; empty for "3 birds flew away"
    verb: str  # agrees with the subject; with no subject, or "there", it is given in the plural
    singular: str  # "shell", "cup of flour"
    plural: str
    tail: str = ""  # "on Monday", "left", "in all"
    is_loose: bool = False  # the words name the amount, but make no sentence that a step should tell


class Measure(Frozen, frozen=True):
    unit: str  # a singular lemma: "shell", "dollar", "foot", "percent"; empty for a bare number
    dimension: str  # "count" for things, "number" for factors and bare numbers, else the lexicon's dimension
    # A time of day has the dimension "clock" and a dial of `TimeOfDay` for its unit, and counts minutes from midnight.
    per: str = ""  # for a rate, the unit of its denominator


class Quantity(Frozen, frozen=True):
    """Its id is its place in `Graph.quantities`."""

    label: Label
    measure: Measure
    domain: Domain
    spans: tuple[Span, ...]  # the clause or phrases that describe it; empty for a constant
    vague: Span | None = None  # the words that leave it open ("some", "more than 6"), for a refusal to point at


class Given(Frozen, frozen=True):
    """A value, and where it comes from.

    text      `spans[0]` holds the number, in digits or words, or a word with a value ("a", "no", "twice")
    listed    the value is how many things are listed, one in each span ("Noor and Ravi" are 2)
    constant  `constant` names it in the lexicon ("foot/inch" is 12)
    """

    quantity: int
    value: Fraction
    source: Literal["text", "listed", "constant"]
    spans: tuple[Span, ...]
    constant: str = ""


class Relation(Frozen, frozen=True):
    """`result = operation(operands)`.

    same       the one operand
    sum        the operands, each times its entry in `signs`
    product    operands[0] x operands[1]; a rate, a factor or a conversion constant comes first
    percent    operands[0] x operands[1] / 100
    distance   |operands[0] - operands[1]|
    floor, ceiling, remainder    of operands[0] / operands[1]
    gcd, lcm, largest, smallest, median, mode    of all the operands
    power      operands[0] to the power operands[1]
    root       of operands[0], of the degree operands[1]; it must be exact
    round      operands[0] to the nearest multiple of operands[1], with a half going away from zero

    In a comparison the result is the actor's amount, and the operands are (reference, delta) or (factor, reference).
    """

    operation: Operation
    schema: Schema
    result: int
    operands: tuple[int, ...]
    signs: tuple[int, ...]
    spans: tuple[Span, ...]
    assumptions: tuple[str, ...] = ()  # keys of `assumptions.ASSUMPTIONS`
    note: str = ""  # a formula's rule as a sentence: "The area of a rectangle is its length times its width."
    rule: str = ""  # the name of the rule that wrote it; a step falls back on the schema


class SetAside(Frozen, frozen=True):
    """A given number that describes something else: its words `about` differ from what is asked, `asked`."""

    quantity: int
    rule: Literal["other_kind", "other_holder", "other_occasion", "other_event", "other_measure"]
    about: str
    asked: str


class TimeOfDay(Frozen, frozen=True, tag="time"):
    """The asked quantity is minutes after a midnight, and is answered as `8:15`, `8:15 p.m.` or `20:15`."""

    dial: Literal["12", "a.m./p.m.", "24"]


class Ratio(Frozen, frozen=True, tag="ratio"):
    """Answered as `2:3`, in lowest terms."""

    quantities: tuple[int, ...]


class Which(Frozen, frozen=True, tag="which"):
    """Answered by the name of the one quantity that is the largest or the smallest."""

    quantities: tuple[int, ...]
    names: tuple[str, ...]
    extreme: Literal["largest", "smallest"]


class Compared(Frozen, frozen=True, tag="compared"):
    """Answered `yes` or `no`, as the first quantity stands to the second by `claim`; with no claim, by the sign."""

    quantities: tuple[int, int]
    claim: Literal["<", "<=", "=", "!=", ">=", ">"] | None = None


class Several(Frozen, frozen=True, tag="several"):
    """Answered by each value in turn, joined by `; `."""

    quantities: tuple[int, ...]


AnswerForm = TimeOfDay | Ratio | Which | Compared | Several


class Graph(Frozen, frozen=True, tag="quantities"):
    quantities: tuple[Quantity, ...]
    givens: tuple[Given, ...]
    relations: tuple[Relation, ...]
    asked: int
    question: Span
    set_aside: tuple[SetAside, ...]
    form: AnswerForm | None = None  # None for a number. Where a form has quantities, `asked` is one of them.
    literal: Stated | None = None  # the terms, where the text states every operation

    @property
    def wanted(self) -> tuple[int, ...]:
        """The quantities whose values make the answer."""
        return (self.asked,) if self.form is None or isinstance(self.form, TimeOfDay) else self.form.quantities

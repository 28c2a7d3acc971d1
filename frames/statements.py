"""What a story says: amounts described by referents, and statements about them."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, NamedTuple

from wordstep.frames.base import Frozen, Span
from wordstep.frames.graph import AnswerForm, Label, Operation, Schema, TimeOfDay
from wordstep.frames.refusal import Refusal

Slot = Literal["agent", "recipient", "source", "place", "time", "purpose", "thing", "deed"]
Mode = Literal["actual", "planned", "needed"]

Effect = Literal["holds", "measures", "price", "gains", "loses", "puts", "removes", "none", "unknown"]
"""What a verb does with its amount. The first three are states: a stock, a property of a thing, and its price."""

STATES: frozenset[Effect] = frozenset({"holds", "measures", "price"})

Cue = Literal[
    "total",  # it sums others up
    "left",  # it is what remains
    "start",  # it is from before any change
    "now",  # it is from after the changes so far
    "extra",  # it comes on top of something: "5 more"
    "equal",  # its groups are of one size
    "full",  # only whole groups count
    "least",  # it is the smallest number that will do
    "able",  # it is what can be done
    "later",  # it is said to follow what came before
    "past",
    "future",
    "beside",  # it is a second measure of its event: "for $6", "in 2 hours"
    "held",  # it is a rate times things that are only held
    "weak",  # its 1 is only an article
    "generic",  # its verb says no more than its direction: "get", "spend"
    "untimed",  # it is an event that only the question tells of, so it may come before any count
    "echo",  # its number may only say how many were listed: "the two boxes"
    "shared",  # it holds of both sides of a comparison: "more than Al in 3 hours"
    "obliged",  # it had to be done, and is taken as done until the story tells how much was
    "task",  # it is all that is to be done, and the story goes on to tell a part
    "ongoing",  # it is being done
    "sorted",  # its sort is what the clause says of it: "7 seats are empty"
    "doing",  # it counts those who do the deed: "2 sisters earn $50"
    "traded",  # it is bought or sold
]


class Referent(Frozen, frozen=True, eq=False):
    """Someone or something that the text mentions. Two mentions are of one thing when their keys are equal."""

    key: str
    words: str
    noun: str = ""
    concepts: frozenset[str] = frozenset()
    classes: frozenset[str] = frozenset()  # its noun's, and "name", "plural", "specific", "indefinite" or "listed"
    gender: str = ""
    owner: str = ""
    members: tuple[Referent, ...] = ()
    span: Span = (0, 0)  # of a mention

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Referent) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def keys(self) -> frozenset[str]:
        own = frozenset((self.key,))
        return own.union(*[member.keys for member in self.members]) if self.members else own


class Mark(NamedTuple):
    slot: Slot
    referent: Referent


class Kind(Frozen, frozen=True):
    """What is counted or measured. With no noun and no unit, it is whatever the story counts."""

    noun: str = ""
    dimension: str = "count"
    unit: str = ""  # of a measure, or of a coin
    stuff: str = ""  # "flour" in "cups of flour"
    sorts: frozenset[str] = frozenset()
    aspect: str = ""  # "width", "age"
    options: tuple[Kind, ...] = ()  # "cats and dogs"
    singular: str = ""
    plural: str = ""


class Flow(Frozen, frozen=True):
    """Where an amount goes. `drift` is its sign for a stock that belongs to neither party; None when unknown."""

    gainer: Referent | None = None
    loser: Referent | None = None
    drift: int | None = None


Way = Literal["off", "charge", "gain", "loss", "cut", "up", "down", "either"]
"""How an adjustment bears on its base. A charge is added to a price and taken from pay; a cut is what it earns."""

OF_ANYTHING: frozenset[Way] = frozenset({"up", "down", "either"})
"""The other ways are said only of money."""


class Role(NamedTuple):
    """The part that an amount plays where a price or a count is adjusted, or a bill is paid."""

    part: Literal["rate", "step", "before", "after", "new", "sold", "tender", "change"]
    name: str = ""  # of the adjustment that it is the rate or the step of
    way: Way = "either"


UNNAMED = (-1,)
"""The whole of a part that is taken from whatever there is of its kind."""


class Amount(Frozen, frozen=True):
    """A measure of a described set. Its id is its place in `Discourse.amounts`.

    told      the text introduces it
    referred  the text points at it, so it is to be found among the others
    bare      it is only an operand: a factor, a difference
    """

    kind: Kind
    label: Label
    span: Span
    rule: str
    status: Literal["told", "referred", "bare"] = "told"
    event: int = 0  # the amounts of one event share it, and events are numbered in the order that they happen
    verb: str = ""
    effect: Effect = "holds"
    flow: Flow = Flow()
    mode: Mode = "actual"
    marks: tuple[Mark, ...] = ()
    per: tuple[Kind, ...] = ()
    typical: Kind | None = None  # the one thing that it is said of, which may stand for its kind: "a box holds 6"
    over: int | None = None  # the count that a rate is said of, when the text ties it to one
    cues: frozenset[Cue] = frozenset()
    denies: frozenset[str] = frozenset()  # the concepts that do not hold of it
    firm: frozenset[str] = frozenset()  # the keys and sorts that a comparison turns on
    unlike: int | None = None  # it is the rival of that amount, and is not otherwise named
    whole: tuple[int, ...] = ()  # the amounts that it is a part of
    vague: Span | None = None
    signed: bool = False
    role: Role | None = None
    letter: str = ""  # that the text calls it by

    @property
    def unders(self) -> tuple[Kind, ...]:
        """What it may be multiplied by a count of."""
        return (*self.per, self.typical) if self.typical else self.per

    @property
    def keys(self) -> frozenset[str]:
        """All that could tell it from another amount of its noun."""
        return self.kind.sorts | {self.kind.stuff, self.kind.aspect} | {mark.referent.key for mark in self.marks}

    def marked(self, *slots: Slot) -> list[Referent]:
        return [mark.referent for mark in self.marks if mark.slot in slots] if self.marks else []


class Stated(Frozen, frozen=True, tag=True):
    """The text gives the value of an amount."""

    amount: int
    value: Fraction
    spans: tuple[Span, ...]
    source: Literal["text", "listed", "constant"] = "text"
    constant: str = ""


class Equal(Frozen, frozen=True, tag=True):
    """`result = operation(operands)`, as in a `Relation`, but between amounts."""

    operation: Operation
    schema: Schema
    rule: str
    result: int
    operands: tuple[int, ...]
    span: Span
    signs: tuple[int, ...] = ()
    assumptions: tuple[str, ...] = ()
    note: str = ""


Statement = Stated | Equal


class Discourse(Frozen, frozen=True):
    """All that the sentences so far have said."""

    referents: tuple[Referent, ...] = ()  # the most salient last
    amounts: tuple[Amount, ...] = ()
    statements: tuple[Statement, ...] = ()
    kinds: tuple[Kind, ...] = ()  # the kinds that a left-out noun may stand for, the latest last
    events: int = 0
    asked: int | None = None
    question: Span = (0, 0)
    is_wondered: bool = False  # the question is only reported, so a direct one takes its place
    refusal: Refusal | None = None
    form: AnswerForm | None = None  # as a graph has it, but naming amounts
    signs: frozenset[str] = frozenset()  # the words so far that show what sort of problem it is

    @property
    def wanted(self) -> tuple[int, ...]:
        """The amounts whose values make the answer."""
        if self.form is None or isinstance(self.form, TimeOfDay):
            return () if self.asked is None else (self.asked,)
        return self.form.quantities

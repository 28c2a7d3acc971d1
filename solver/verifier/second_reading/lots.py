"""A lot is one amount of the story: a resource with a kind, denominators and labels."""

from __future__ import annotations

import msgspec

from wordstep.solver.verifier.second_reading.kinds import Kind
from wordstep.solver.verifier.second_reading.labels import NO_WORDS, Labels, Words
from wordstep.solver.verifier.second_reading.terms import ONE, ZERO, Term

SENTENCE_ROOM = 1000


class Per(msgspec.Struct, frozen=True):
    """A denominator. A soft one ("a pen costs $2") holds for each such thing only if the story counts them."""

    kind: Kind
    sorts: Words = NO_WORDS
    size: Term = ONE
    soft: bool = False
    count: int | None = None  # the lot of the same clause that counts it
    is_one: bool = False  # "one dress in 12 hours", which is surely a rate
    early: bool = False  # whether it is said before the amount, and so may reach over a following clause

    @property
    def is_period(self) -> bool:
        return self.kind.dimension == "time" and not self.soft


class Relation(msgspec.Struct, frozen=True):
    """The lot is `factor` times a base, plus `offset`. `how` is compare, share or rest."""

    how: str
    base: Lot | None = None  # a description; None when the text leaves it out
    factor: Term = ONE
    offset: Term = ZERO
    focus: Words = NO_WORDS  # the words that the text itself gives for the base

    @property
    def used(self) -> int:
        return self.factor.used | self.offset.used


class Lot(msgspec.Struct, frozen=True):
    """With no value it is an unknown, or a description to look others up by.

    `marks` holds its clause's flags, and: asked, part (of an earlier lot), more, implied ("a pen"), vague, derived.
    """

    id: int
    at: int  # its place in the order of events
    clause: int  # shared by a clause and those that depend on it
    kind: Kind
    value: Term | None = None
    per: tuple[Per, ...] = ()
    labels: Labels = Labels()
    verb: str = ""
    act: str = ""
    marks: Words = NO_WORDS
    relation: Relation | None = None
    other_kinds: tuple[Kind, ...] = ()  # what else a left-out noun may be
    heads: Words = NO_WORDS  # the nouns and adjectives that name the amount: "sales tax", "mean score"
    cues: Words = NO_WORDS  # those, and the other words of its clause
    shift: Term = ZERO  # years from now, for an age
    sources: int = 0  # a bit for each lot that it was made from

    @property
    def term(self) -> Term:
        assert self.value is not None
        return self.value

    @property
    def is_state(self) -> bool:
        return self.act == "have"

    @property
    def order(self) -> tuple[int, int]:
        return self.at, self.id

    @property
    def names(self) -> Words:
        """Every word that is said of it, in whichever slot."""
        return self.labels.words | {self.kind.noun, self.kind.stuff}

    @property
    def is_joint(self) -> bool:
        """Whether it is of several together."""
        return (self.has("total") and not self.relation) or self.labels.has_list

    @property
    def is_compared(self) -> bool:
        return self.has("compared") or (self.relation is not None and self.relation.how == "compare")

    @property
    def is_price(self) -> bool:
        return self.kind.dimension == "money" and self.has("as for", "as at")

    @property
    def is_dated(self) -> bool:
        return "when" in self.labels.facets or "hour" in self.labels.facets

    @property
    def sentence(self) -> int:
        return self.at // (4 * SENTENCE_ROOM)

    @property
    def is_rate(self) -> bool:
        return any(not per.soft for per in self.per)

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def unmarked(self, *marks: str) -> Lot:
        return msgspec.structs.replace(self, marks=self.marks.difference(marks))

    def marked(self, *marks: str) -> Lot:
        return msgspec.structs.replace(self, marks=self.marks.union(marks))


def is_one_list(first: Lot, second: Lot) -> bool:
    is_same_place = all(mark in second.marks for mark in first.marks if mark.startswith("as "))
    return first.verb == second.verb and (first.clause == second.clause or second.has("gap")) and is_same_place

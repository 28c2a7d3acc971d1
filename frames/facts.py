"""Facts: what the discourse makes of the clauses, and what the schemas turn into equations.

A fact is a measure of a described set. The question is one more description, and so is the standard of a comparison.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import msgspec

from wordstep.frames.base import Span
from wordstep.frames.graph import Spend
from wordstep.frames.syntax import Number, Word

NOTHING: frozenset[str] = frozenset()


MAX_PLAIN_CLAUSES = 5
"""In a longer story, a number that seems beside the point, or a word that seems a paraphrase, is often neither."""


class Kind(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """What is measured, and in what. An empty head is a bare measure: "5 miles", "$3"."""

    head: str = ""
    modifiers: frozenset[str] = NOTHING
    dimension: str = "count"  # or a unit's dimension; "any" for "how much flour"
    unit: str = ""
    aspect: str = ""  # length, width, age: which measure of a thing this is
    content: Kind | None = None  # the apples in "boxes of apples"
    members: tuple[Kind, ...] = ()  # "apples and pears"
    size: Number | None = None  # the 5 in "5-pound bags", in `size_kind`
    size_kind: Kind | None = None
    singular: str = ""  # these two are for showing
    plural: str = ""


class Party(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """Who or what fills a role: a person, a place, a time."""

    head: str
    text: str
    modifiers: frozenset[str] = NOTHING
    owner: str = ""
    members: tuple[Party, ...] = ()
    spans: tuple[Span, ...] = ()  # of the members
    traits: frozenset[str] = NOTHING  # the noun's, and plural, indefinite, definite, bare, each, counted


class Tag(NamedTuple):
    """A circumstance. The role is to, from, place, time, for, with, by, object, activity or about."""

    role: str
    party: Party
    text: str


class Value(msgspec.Struct, frozen=True, gc=False):
    """What the text says of a fact's amount.

    number    `number`, plus one for each span in `listed`
    vague     nothing definite: "some", "about 20", or no amount at all
    share     `factor` times the fact's `base`; with no factor, all of it
    compare   `factor` times the `base`, then `number` more (`sign` 1) or less (-1)
    rest      what is left of the base, or `factor` times that; with a `number`, all but that many
    product   a rate times its groups, which are the fact's `sources`
    quotient  how many groups the things make, by the rate that is the fact's one operand
    asked     the question; with a `sign`, it asks for the difference from the `base`
    """

    form: Literal["number", "vague", "share", "compare", "rest", "product", "quotient", "asked"]
    span: Span
    number: Number | None = None
    factor: Number | None = None
    sign: int = 0
    listed: tuple[Span, ...] = ()
    assumption: str = ""


@dataclass(eq=False, slots=True)
class Fact:
    """`action` is the verb's class, or "" for a verb with none. `cues` are marks that the wording put on the fact:

    total, start, now, end, later, left, still, already, also, equally, fully    the adverbs of those senses
    extra       "5 more", "another 5"
    partitive   "5 of them", or the noun left out: it is drawn from something already known
    drawn       "5 of them", said in so many words
    definite    "the 5 boxes": it may repeat a fact
    kept        the verb was "keep"
    single      "a hat": one, with no numeral
    mention     no amount at all: "she sold shells"
    theme       the counted things are the subject: "5 birds left"
    aside       it is counted in a circumstance: "for 5 days"
    ongoing     the verb is progressive
    by_then     "by Friday": it takes in what was done before
    to_buy, to_sell    it is the price in a clause with a verb of that class
    scope       it stands in the question, and says what the question is about: "in 3 boxes"
    """

    kind: Kind
    value: Value
    verb: str
    action: str
    subject: Party | None
    tags: tuple[Tag, ...]
    span: Span
    sentence: int
    step: int = 0
    mode: str = "actual"  # need, able, wish
    tense: str = "present"  # past, future
    negated: bool = False
    cues: frozenset[str] = NOTHING
    role: str = ""  # for an aside, the role of its circumstance
    per: Kind | None = None
    per_count: Number | None = None  # "every 2 days"
    outer: Kind | None = None  # a second denominator: "each goat eats 2 carrots a day"
    base: Fact | None = None
    shift: Fact | None = None  # for an age, how long ago or hence
    whole: Kind | None = None  # for "5 of the marbles are red", the marbles
    partners: list[Fact] = field(default_factory=list)  # the other amounts in its clause
    views: tuple[Fact, ...] = ()  # other true descriptions of the same amount
    sources: tuple[Fact, ...] = ()  # for a derived fact, the rate and the groups
    formula: str = ""  # a question's or a number's operation: area, mean, difference
    operands: tuple[Fact, ...] = ()

    def but(self, **changes: Any) -> Fact:
        twin = Fact(*_FIELDS_OF(self))  # `dataclasses.replace` takes four times as long.
        for name, value in changes.items():
            setattr(twin, name, value)
        return twin

    def tag(self, *roles: str) -> Party | None:
        for tag in self.tags:
            if tag.role in roles:
                return tag.party
        return None

    @property
    def is_state(self) -> bool:
        return self.action == "have"

    @property
    def is_stated(self) -> bool:
        """Does the text put a numeral in it, which must then be used or set aside?"""
        value = self.value
        return bool(value.number or value.factor) and "single" not in self.cues


_FIELDS_OF = attrgetter(*Fact.__dataclass_fields__)


class Passage(NamedTuple):
    """The words of one clause, for the ledger."""

    spans: tuple[Span, ...]
    facts: tuple[Fact, ...]
    words: set[str]  # its lemmas
    verb: str = ""
    is_further: bool = False  # it tells a next event in its own right


@dataclass(slots=True)
class Story:
    text: str
    facts: list[Fact]
    question: Fact
    passages: list[Passage]
    cues: list[Spend]
    words: set[str]  # the lemmas that the statements use
    persons: list[Party]
    loaded: list[Word]  # words that bear on the arithmetic, and that no rule of reading has acted on
    alike: set[str]  # the groups that it says have the same number each
    is_square: bool  # it calls something a square

    @property
    def is_long(self) -> bool:
        """Has it many clauses, counted from the first that holds a number?"""
        first = next((n for n, passage in enumerate(self.passages) if any(fact.is_stated for fact in passage.facts)), 0)
        return len(self.passages) - first > MAX_PLAIN_CLAUSES

"""The logic graph: claims about classes, individuals and orders, and the question put to them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

import msgspec

from wordstep.frames.base import Frozen, Span
from wordstep.frames.refusal import Refusal

LOGIC_ASSUMPTIONS = {
    "every_not": '"Every X is not Y" means that no X is Y.',
    "fits_inside": "A thing that fits inside another is smaller than it.",
    "existential_import": "Every named class has members.",
    "own_places": "Each thing has a place of its own: there are no ties.",
    "named_are_all": "The things that the text names are all that are ranked.",
    "same_time": "What the text tells in the past tense is still so.",
    "same_scale": "The question is about the scale on which the text compares things.",
}


class Formula(Frozen, frozen=True):
    """What a thing may be. An `and` of no parts is true of everything."""

    op: Literal["term", "not", "and", "or"]
    term: str = ""
    parts: tuple[Formula, ...] = ()

    def terms(self) -> Iterator[str]:
        if self.op == "term":
            yield self.term
        for part in self.parts:
            yield from part.terms()


ANYTHING = Formula("and")


class Quantified(Frozen, frozen=True, tag="quantified"):
    """`negated` denies the whole claim: a negated "some" is "no", and a negated "all" is "not every"."""

    quantifier: Literal["all", "some"]
    subject: Formula
    predicate: Formula
    negated: bool = False


class Member(Frozen, frozen=True, tag="member"):
    individual: str
    predicate: Formula
    negated: bool = False


class Compared(Frozen, frozen=True, tag="compared"):
    """`<` is towards the low end of the scale. A negated `<` allows a tie."""

    scale: str
    left: str
    relation: Literal["<", ">", "="]
    right: str
    negated: bool = False


class Placed(Frozen, frozen=True, tag="placed"):
    """The item ties with no other, and exactly `rank - 1` of the graph's items lie between it and that end."""

    scale: str
    item: str
    rank: int
    end: Literal["low", "high"]
    negated: bool = False


SetClaim = Quantified | Member
OrderClaim = Compared | Placed
Claim = SetClaim | OrderClaim


def denial(claim: Claim) -> Claim:
    return msgspec.structs.replace(claim, negated=not claim.negated)


def terms_of(claim: Claim) -> tuple[str, ...]:
    """The class terms in a claim, each once, in order."""
    if isinstance(claim, Quantified):
        return tuple(dict.fromkeys((*claim.subject.terms(), *claim.predicate.terms())))
    return tuple(dict.fromkeys(claim.predicate.terms())) if isinstance(claim, Member) else ()


class Told(Frozen, frozen=True):
    claim: Claim
    span: Span  # its sentence, or its clause
    label: str = ""  # an option's letter
    lead: Span | None = None  # earlier words that a clause leaves out: "Ann is", before "shorter than Cy"


class Term(Frozen, frozen=True):
    """A class, with the words for saying that one thing is in it, and that it is not."""

    id: str
    holds: str  # "is a dog", "is sour", "has feathers"
    fails: str


class Name(Frozen, frozen=True):
    """An individual or an item."""

    id: str
    text: str  # "Rex", "the blue jeans"
    plural: bool = False


class Scale(Frozen, frozen=True):
    id: str  # the lexicon's id, after "verb:" when things are compared in what they do
    low: str  # its ends in words: "shortest", "tallest"
    high: str
    ties: bool = True


class Doubt(Frozen, frozen=True):
    """A claim that would hold if two wordings named one thing. No verdict may turn on it."""

    claim: SetClaim
    refusal: Refusal


class Question(Frozen, frozen=True):
    """What is asked.

    whether   does `claims[0]` hold: yes, no or unknown
    follows   does `claims[0]` follow: valid or invalid
    options   which one of `claims` must hold: its label
    compare   is `items[0]` less or greater than `items[1]`, counting from `end` as the lesser
    sort      `items`, starting at `end`
    which     the one of `items` that is at `rank` from `end`
    """

    kind: Literal["whether", "follows", "options", "compare", "sort", "which"]
    span: Span
    claims: tuple[Told, ...] = ()
    scale: str = ""
    items: tuple[str, ...] = ()
    end: Literal["low", "high"] = "low"
    rank: int = 1


class Spend(Frozen, frozen=True):
    """How the tokens in a span were used: to name a term, by the rule `name`, as joiners, or as a preamble."""

    span: Span
    use: Literal["description", "cue", "function_word", "scene"]
    name: str = ""


class LogicGraph(Frozen, frozen=True, tag="logic"):
    """One reading of a logic problem. It has terms and individuals, or scales and items, never both."""

    premises: tuple[Told, ...]
    question: Question
    terms: tuple[Term, ...] = ()
    names: tuple[Name, ...] = ()
    scales: tuple[Scale, ...] = ()
    existential_import: bool | None = None
    doubts: tuple[Doubt, ...] = ()
    if_open: Refusal | None = None  # given in place of "unknown" or "invalid": the wordings may hide a link
    if_rival: Refusal | None = None  # given when another graph of the same text has another answer
    assumptions: tuple[str, ...] = ()  # keys of LOGIC_ASSUMPTIONS
    ledger: tuple[Spend, ...] = ()  # a description is named "slot:id"

"""A logic verdict with its evidence: a proof for what must hold, a counter-example for what need not."""

from __future__ import annotations

from typing import Literal

from wordstep.frames.base import Frozen
from wordstep.frames.logic import Claim
from wordstep.frames.solution import Solution

DENIAL = -1
"""As a source: the denial of the claim being proved. Other sources are places in `LogicGraph.premises`."""


class Deduction(Frozen, frozen=True):
    """Given what is known of the thing so far, the source forces it into the class `term`, or out of it."""

    source: int
    term: str
    holds: bool


class Case(Frozen, frozen=True):
    """Deductions that end in a breach of the source `clash`, or in two cases: `split` holds, and it does not."""

    deductions: tuple[Deduction, ...]
    clash: int | None = None
    split: str = ""
    cases: tuple[Case, ...] = ()


class Refutation(Frozen, frozen=True, tag="refutation"):
    """One thing that has to exist, and cannot.

    witness      the thing that the source `source` says there is
    individual   the individual `name`
    member       a member of the class `name`, by existential import
    """

    thing: Literal["witness", "individual", "member"]
    case: Case
    source: int = DENIAL
    name: str = ""


class Chain(Frozen, frozen=True):
    """`items` from low to high. The premise `links[n]` puts `items[n]` below `items[n + 1]`, or not above it."""

    items: tuple[str, ...]
    links: tuple[int, ...]
    strict: tuple[bool, ...]


class Chains(Frozen, frozen=True, tag="chains"):
    chains: tuple[Chain, ...]


class Thing(Frozen, frozen=True):
    name: str  # an individual's id, or empty
    terms: tuple[str, ...]  # it is in these classes, and in no other


class World(Frozen, frozen=True, tag="world"):
    things: tuple[Thing, ...]


class Order(Frozen, frozen=True, tag="order"):
    scale: str
    levels: tuple[tuple[str, ...], ...]  # from low to high; the items of one level tie


class EveryOrder(Frozen, frozen=True, tag="every_order"):
    """No order fits the premises and breaks the claim. `only` is the order that fits, when there is just one."""

    only: Order | None = None


Proof = Refutation | Chains | EveryOrder
Example = World | Order


class Finding(Frozen, frozen=True):
    """A proof of the claim, or an example in which the premises hold and the claim fails."""

    claim: Claim
    evidence: Proof | Example

    @property
    def proved(self) -> bool:
        return not isinstance(self.evidence, World | Order)


class Verdict(Frozen, frozen=True):
    """For one graph. `examples` show that the premises can all hold: one world, or an order for each scale."""

    findings: tuple[Finding, ...]
    examples: tuple[Example, ...]


class LogicSolution(Solution, frozen=True):
    """It has no value, no unit and no arithmetic steps."""

    verdicts: tuple[Verdict, ...]  # one for each graph of the reading

    @property
    def steps(self) -> tuple[()]:
        return ()

"""A solution: what the solver claims, the verifier replays and the realizer tells."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from wordstep.frames.base import Frozen, Span
from wordstep.frames.graph import Graph, Quantity
from wordstep.lexicon.units import unit_of

StepKind = Literal[
    "equate", "add", "subtract", "transfer", "multiply", "divide", "convert", "percent", "compare_additive",
    "compare_multiplicative", "difference", "round_down", "round_up", "remainder", "gcd", "lcm", "square_root",
    "eliminate", "power", "root", "round", "largest", "smallest", "median", "mode",
]  # fmt: skip


class Comparison(Frozen, frozen=True, tag="comparison"):
    """`actor` has `delta` more or fewer than `reference`, or `factor` times as many.

    Both are quantity ids, named by their labels, since one person may have more shells than stones.
    """

    actor: int
    reference: int
    direction: Literal["more", "fewer", "times", "fraction"]
    delta: Fraction | None = None
    factor: Fraction | None = None


class Linear(Frozen, frozen=True):
    """A constant plus multiples of letters. A letter is the id of the quantity that it stands for."""

    terms: tuple[tuple[int, Fraction], ...]  # (letter, coefficient), sorted; no coefficient is zero
    constant: Fraction


class Expression(Frozen, frozen=True):
    """By `relation`, `quantity` equals `form`."""

    quantity: int
    relation: int
    form: Linear


class Equation(Frozen, frozen=True):
    """`form` is the result of `relation` less its operation, and so is zero."""

    relation: int
    form: Linear
    multiplier: Fraction


class System(Frozen, frozen=True, tag="system"):
    """A certificate: the target's form, less each equation times its multiplier, holds no letter.

    What is left is the target's value, so no other value is possible.
    """

    letters: tuple[int, ...]
    expressions: tuple[Expression, ...]
    equations: tuple[Equation, ...]


class SolutionStep(Frozen, frozen=True):
    """The quantity `target` has `value`, given the quantities in `inputs`."""

    kind: StepKind
    lemma: str
    target: int
    value: Fraction
    inputs: tuple[int, ...]
    relation: int | None  # its place in `Graph.relations`; None when the operand is a `System`
    operand: Comparison | System | None = None

    def relations(self) -> tuple[int, ...]:
        """Every relation that the step rests on."""
        if isinstance(self.operand, System):
            expressed = tuple(line.relation for line in self.operand.expressions)
            return expressed + tuple(line.relation for line in self.operand.equations)
        return () if self.relation is None else (self.relation,)


class Derivation(Frozen, frozen=True, tag="quantities"):
    """How one graph is solved."""

    steps: tuple[SolutionStep, ...]  # only those that the answer needs
    values: tuple[Fraction | None, ...]  # of every quantity; None where the text leaves it open


class Finished(Frozen, frozen=True):
    """The answer to one question, from its exact value to what the directions and the options make of it."""

    exact: Solution
    values: tuple[Fraction, ...]  # empty for an answer that is no number
    unit: str | None
    written: str
    answer: str  # as written, or the letter of an option
    unrounded: tuple[Fraction, ...] = ()
    offers: tuple[Solution | None, ...] = ()  # the value of each option


class Solution(Frozen, frozen=True):
    """An answer with its proof. Pass it on or show it; its fields are not public."""

    value: Fraction | None
    answer: str
    unit: str | None
    assumptions: tuple[str, ...]  # as sentences
    derivations: tuple[Derivation, ...]  # one for each candidate graph

    @property
    def steps(self) -> tuple[SolutionStep, ...]:
        return self.derivations[0].steps

    def __str__(self) -> str:
        return f"{self.answer} {self.unit}" if self.unit else self.answer


class InParts(Solution, frozen=True):
    """The solution of a reading that has `parts`."""

    parts: tuple[Finished, ...]


class Step(Frozen, frozen=True):
    """One step as the user reads it."""

    text: str
    equation: str | None
    spans: tuple[Span, ...]
    rule: str = ""
    operation: str | None = None  # where the step computes: `operation` on `operands`, in order, gives `value`
    operands: tuple[str, ...] = ()
    value: str | None = None


class Explanation(Frozen, frozen=True):
    steps: tuple[Step, ...]
    assumptions: tuple[str, ...]

    def __str__(self) -> str:
        lines = [f"{step.text}  {step.equation}" if step.equation else step.text for step in self.steps]
        return "\n".join(lines + [f"Assumed: {assumption}" for assumption in self.assumptions])


def answer_unit(graph: Graph) -> str | None:
    """Only an answer that is one number has a unit."""
    return plural_unit(graph.quantities[graph.asked]) if graph.form is None else None


def plural_unit(quantity: Quantity) -> str | None:
    """The unit as a result names it: "shells", "feet", "percent"; None for a bare number."""
    unit = quantity.measure.unit
    if unit in ("", "percent"):
        return unit or None
    if quantity.measure.dimension != "count" and (measured := unit_of(unit)) is not None:
        return measured.plural
    if quantity.label.singular == unit and quantity.label.plural:
        return quantity.label.plural
    from wordstep.lexicon.vocabulary import default_lexicon

    lexicon = default_lexicon()
    said = quantity.label.singular.partition(" of ")[0].rpartition(" ")[2]
    return lexicon.plural(said if lexicon.canonical_noun(said) == unit else unit)  # "pupils", and not "students"

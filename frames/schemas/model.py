"""The graph under construction: a quantity for each fact that is needed, and the relations between them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.facts import Fact, Kind, Party, Story
from wordstep.frames.graph import Domain, Given, Label, Measure, Operation, Quantity, Relation, Schema
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas.labels import label_of, measure_of, unit_label
from wordstep.frames.schemas.meanings import Meanings
from wordstep.frames.syntax import Number
from wordstep.lexicon.units import constant, conversion, is_conventional, unit_of
from wordstep.lexicon.vocabulary import Lexicon

Rule = Literal["other_kind", "other_holder", "other_occasion", "other_event", "other_measure"]
Term = tuple[int, int]  # a sign and a quantity
MAX_WORK = 60_000
"""Facts looked at while modelling one reading. Real problems need under 1,000, and a story of 500 changes 10,000."""

NUMBER = Measure("", "number")
PERCENT = Measure("percent", "number")


class Model:
    def __init__(self, story: Story, lexicon: Lexicon) -> None:
        self.story = story
        self.lexicon = Meanings(lexicon, story)
        self.question = story.question
        self.facts: list[Fact] = []  # amounts, in the order of events; derived ones too
        self.rates: list[Fact] = []
        self.scope: list[Fact] = []
        self.observations: set[Fact] = set()  # states that report a stock again
        self.twins: dict[Fact, Fact] = {}  # a repeat, and what it repeats
        self.setting: set[str] = set()  # the words of clauses with no amount
        self.quantities: list[Quantity] = []
        self.givens: list[Given] = []
        self.relations: list[Relation] = []
        self.made: dict[Fact, int] = {}
        self.passed_over: dict[Fact, tuple[Rule, str, str]] = {}
        self.weakly: set[Fact] = set()
        self.unbought: set[Fact] = set()
        self.understood: set[str] = set()  # the loaded words that a schema has acted on
        self.in_shares = False  # the whole is taken as 1, so its parts are not whole
        self.shifted: list[Fact] = []  # ages at other times
        self.answering = False  # the equations that the text itself gives are all written
        self.reworded = False  # the question is taken to mean the amounts that the text words otherwise
        self.leftover = False  # the answer is a remainder
        self._work = 0
        self._fractional = [f for f in story.facts if f.value.number and f.value.number.value.denominator > 1]
        self.doubts: list[tuple[Fact, Fact]] = []  # a fact that may or may not fall under a description
        self.clashes: list[tuple[Fact, Fact]] = []  # a holding, and a product that may be the same things
        self.spent_ones: list[Fact] = []  # the "one" of "one pen costs", which became a rate
        self.summed: list[list[Fact]] = []
        self.under_way: set[object] = set()

    def pass_over(self, fact: Fact, rule: Rule, about: str, asked: str, sure: bool = True) -> None:
        """Record why a fact is not part of a description. Only `sure` evidence can make a given the answer."""
        if not sure:
            self.weakly.add(fact)
        if about.casefold() != asked.casefold() and (rule != "other_kind" or fact not in self.passed_over):
            self.passed_over[fact] = rule, about, asked

    def spend_work(self, amount: int) -> None:
        self._work += amount
        if self._work > MAX_WORK:
            raise refuse(
                "too_large",
                "The amounts in this story depend on one another in too many ways. Split it up.",
                self.question.span,
            )

    def has_scope(self, party: Party) -> bool:
        return any(party.head in (fact.kind.head, fact.kind.unit) for fact in self.scope)

    def has_rival(self, party: Party) -> bool:
        tags = (tag.party for fact in self.story.facts for tag in fact.tags)
        return any(
            other.head == party.head and other.modifiers and not party.modifiers & other.modifiers for other in tags
        )

    def has_facts_about(self, party: Party) -> bool:
        return any(
            fact.is_stated and fact.subject is not None and fact.subject.head == party.head for fact in self.story.facts
        )

    def has_count_of(self, party: Party, fact: Fact) -> bool:
        """Is the fact spread over several things, of which `party` is only one?"""
        return "plural" not in party.traits and any(
            party.head in (other.kind.head, other.kind.unit) and other.is_stated for other in fact.partners
        )

    def add_fact(self, fact: Fact) -> Fact:
        self.facts.append(fact)
        self.facts.sort(key=lambda each: each.step)
        return fact

    def is_open(self, quantity: int) -> bool:
        """Nothing at all is known of it."""
        if any(given.quantity == quantity for given in self.givens):
            return False
        return not any(quantity == relation.result or quantity in relation.operands for relation in self.relations)

    def measure(self, quantity: int) -> Measure:
        return self.quantities[quantity].measure

    # Quantities

    def add(
        self, label: Label, measure: Measure, domain: Domain, spans: tuple[Span, ...], vague: Span | None = None
    ) -> int:
        self.quantities.append(Quantity(label, measure, domain, spans, vague))
        return len(self.quantities) - 1

    def like(
        self,
        fact: Fact,
        unit_from: int | None = None,
        *,
        tail: str = "",
        vague: Span | None = None,
        domain: Domain | None = None,
    ) -> int:
        """A new quantity that `fact` describes, in the unit of `unit_from` if one is given."""
        kind = fact.kind if unit_from is None else self._in_unit_of(fact.kind, unit_from)
        if kind.dimension not in ("count", "number") and not kind.unit:
            kind = self._with_usual_unit(kind)
        if domain is None:
            whole = kind.dimension == "count" and self._is_counted_whole(kind) and not (fact.per and fact.per.unit)
            domain = "signed" if kind.dimension in ("number", "temperature") else "count" if whole else "amount"
        return self.add(
            label_of(self.lexicon, fact, kind, tail), measure_of(kind, fact.per), domain, (fact.span,), vague
        )

    def _in_unit_of(self, kind: Kind, quantity: int) -> Kind:
        measure, label = self.measure(quantity), self.quantities[quantity].label
        if measure.dimension == "count":
            counts = kind.dimension == "count"
            return kind if counts else Kind(measure.unit, singular=label.singular, plural=label.plural)
        return kind if kind.unit == measure.unit or measure.dimension == "number" else unit_label(kind, measure.unit)

    def _with_usual_unit(self, kind: Kind) -> Kind:
        for fact in self.story.facts:
            for other in (fact.kind, fact.per):
                if other is not None and other.unit and kind.dimension in (other.dimension, "any"):
                    return unit_label(kind, other.unit)
        return unit_label(kind, "dollar") if kind.dimension == "money" else kind

    def _is_counted_whole(self, kind: Kind) -> bool:
        """Things come whole, unless the text itself deals in parts of them ("half a bag")."""
        if kind.head == "dozen" or self.in_shares:
            return False
        if self.lexicon.noun_classes(kind.head) & {"person", "animal"}:
            return True
        for fact in self._fractional:
            number = fact.value.number
            if number is not None and fact.kind.head == kind.head and not number.percent:
                return not (
                    self.lexicon.noun_classes(kind.head) & {"container", "classifier", "mass"}
                    or number.value < 1
                    or "." not in self.story.text[number.span[0] : number.span[1]]
                )
        return True

    def given(self, quantity: int, number: Number) -> int:
        self.givens.append(Given(quantity, number.value, "text", (number.span,)))
        return quantity

    def factor(self, number: Number, span: Span) -> int:
        measure = PERCENT if number.percent else NUMBER
        return self.given(self.add(Label("", "", "", ""), measure, "signed", (span,)), number)

    def constant(self, name: str, label: Label | None = None, measure: Measure = NUMBER) -> int:
        value = constant(name)
        assert value is not None
        quantity = self.add(label or Label("", "", "", ""), measure, "amount", ())
        self.givens.append(Given(quantity, value, "constant", (), name))
        return quantity

    def listed(self, quantity: int, spans: Sequence[Span]) -> int:
        self.givens.append(Given(quantity, Fraction(len(spans)), "listed", tuple(spans)))
        return quantity

    # Relations

    def relate(
        self,
        operation: Operation,
        schema: Schema,
        result: int,
        operands: Sequence[int],
        span: Span,
        *assumptions: str,
        signs: Sequence[int] = (),
        note: str = "",
    ) -> int:
        shown = tuple(filter(None, assumptions))
        self.relations.append(Relation(operation, schema, result, tuple(operands), tuple(signs), (span,), shown, note))
        return result

    def assume(self, assumption: str, quantity: int) -> None:
        """Show the assumption with the last relation that has the quantity."""
        for place, relation in reversed(list(enumerate(self.relations))):
            if quantity in (relation.result, *relation.operands):
                self.relations[place] = replace(relation, assumptions=(*relation.assumptions, assumption))
                return

    def add_up(
        self,
        fact: Fact,
        terms: Sequence[Term],
        schema: Schema,
        *assumptions: str,
        tail: str = "",
        into: int | None = None,
    ) -> int:
        """The sum of the terms, as the quantity that `fact` describes, or as the existing quantity `into`."""
        if into is None and len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        unit = self.common_unit([quantity for _, quantity in terms]) if into is None else self.measure(into).unit
        operands = [self.convert(quantity, unit, fact.span) for _, quantity in terms]
        if len({self.measure(operand).dimension for operand in operands} - {"number"}) > 1:
            raise refuse("unsupported", "These amounts are measured in different ways, and cannot be added.", fact.span)
        result = self.like(fact, operands[0], tail=tail) if into is None else into
        if len(terms) == 1 and terms[0][0] == 1:
            return self.relate("same", "identity", result, operands, fact.span, *assumptions)
        return self.relate("sum", schema, result, operands, fact.span, *assumptions, signs=[sign for sign, _ in terms])

    def common_unit(self, quantities: Sequence[int]) -> str:
        units = [
            unit
            for quantity in quantities
            if (unit := unit_of(self.measure(quantity).unit)) and self.measure(quantity).dimension != "count"
        ]
        if not units:
            return ""
        return (max if units[0].dimension == "money" else min)(units, key=lambda unit: unit.size).name

    def convert(self, quantity: int, unit: str, span: Span) -> int:
        old = self.quantities[quantity]
        have = old.measure.unit
        if not unit or have == unit or old.measure.dimension in ("count", "number"):
            return quantity
        factor = conversion(have, unit)
        if factor is None:
            units = f"{old.label.plural or have} into {unit_label(Kind(), unit).plural}"
            raise refuse("unsupported", f"I know no exact way to turn {units}. Use one unit.", span)
        big, small = (have, unit) if factor >= 1 else (unit, have)
        small_kind, new_kind = unit_label(Kind(), small), unit_label(Kind(), unit)
        each = Label(f"each {big}", "is", small_kind.singular, small_kind.plural)
        rate = self.constant(f"{big}/{small}", each, Measure(small, old.measure.dimension, big))
        stuff = old.label.plural.partition(" of ")[2]
        singular, plural = (f"{noun} of {stuff}" if stuff else noun for noun in (new_kind.singular, new_kind.plural))
        label = Label(old.label.subject, old.label.verb, singular, plural, old.label.tail)
        new = self.add(label, Measure(unit, old.measure.dimension, old.measure.per), old.domain, old.spans)
        result, operand = (new, quantity) if factor >= 1 else (quantity, new)
        self.relate(
            "product", "conversion", result, (rate, operand), span, "calendar" if is_conventional(have, unit) else ""
        )
        return new

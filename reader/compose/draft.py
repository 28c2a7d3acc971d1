"""A discourse while one sentence is being added to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Operation, Schema
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Referent, Stated
from wordstep.frames.syntax import Number
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader import labels

MEMORY = 60
"""How many referents, kinds or amounts back a mention may reach. It keeps the cost of a sentence level."""


class Draft:
    def __init__(self, discourse: Discourse, tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.lexicon, self.tokens = lexicon, tokens
        self.referents = list(discourse.referents)
        self.amounts = list(discourse.amounts)
        self.statements = list(discourse.statements)
        self.kinds = list(discourse.kinds)
        self.event = discourse.events
        self.asked, self.question = discourse.asked, discourse.question
        self.form, self.signs = discourse.form, discourse.signs
        self.is_wondered = discourse.is_wondered
        self.said: frozenset[str] = frozenset()  # the words of this sentence
        self.doer = ""  # the noun of the subject at hand, which an object's "them" cannot be
        self.holders: frozenset[str] = frozenset()  # the nouns of those that have the amount at hand
        self.resolved: dict[Span, Referent | None] = {}  # a mention is resolved once

    def finished(self) -> Discourse:
        return Discourse(
            tuple(self.referents[-MEMORY:]),
            tuple(self.amounts),
            tuple(self.statements),
            tuple(self.kinds[-MEMORY:]),
            self.event,
            self.asked,
            self.question,
            self.is_wondered,
            form=self.form,
            signs=self.signs,
        )

    def words(self, span: Span) -> str:
        """The text of a span, on one line."""
        pieces, end = [], None
        for token in self.tokens:
            if span[0] <= token.span[0] and token.span[1] <= span[1]:
                pieces += [" " if end is not None and token.span[0] > end and token.norm != "'s" else "", token.text]
                end = token.span[1]
        return "".join(pieces)

    def recent(self) -> Iterator[tuple[int, Amount]]:
        """The amounts that a sentence may take up, the latest first."""
        amounts = self.amounts
        for index in range(len(amounts) - 1, max(len(amounts) - MEMORY, 0) - 1, -1):
            if (amount := amounts[index]).status != "bare":
                yield index, amount

    def add(self, amount: Amount) -> int:
        self.amounts.append(amount)
        return len(self.amounts) - 1

    def revise(self, index: int, **changes: Any) -> None:
        self.amounts[index] = replace(self.amounts[index], **changes)

    def state(self, amount: int, number: Number) -> int:
        self.statements.append(Stated(amount, number.value, (number.span,)))
        return amount

    def value(self, amount: int) -> Fraction | None:
        stated = (each for each in reversed(self.statements[-2 * MEMORY :]) if isinstance(each, Stated))
        return next((each.value for each in stated if each.amount == amount), None)

    def ask(self, index: int, span: Span) -> int:
        if self.asked is not None and self.is_wondered:
            self.revise(self.asked, status="bare")
        elif self.asked is not None:
            raise refuse("ambiguous", "I read a second question here, and cannot tell it from the first.", span)
        self.asked, self.question, self.is_wondered = index, span, False
        return index

    def operand(self, kind: Kind, span: Span, rule: str, per: tuple[Kind, ...] = ()) -> int:
        """An amount that is only there to be worked with."""
        return self.add(Amount(kind, labels.nouns(kind), span, rule, "bare", self.event, per=per))

    def bare(self, index: int, **changes: Any) -> int:
        """An operand that is described as another amount is."""
        return self.add(replace(self.amounts[index], status="bare", vague=None, **changes))

    def equate(
        self,
        operation: Operation,
        schema: Schema,
        rule: str,
        result: int,
        operands: Sequence[int],
        span: Span,
        signs: Sequence[int] = (),
        assumptions: Sequence[str] = (),
    ) -> int:
        self.statements.append(
            Equal(operation, schema, rule, result, tuple(operands), span, tuple(signs), tuple(assumptions))
        )
        return result

    def set_apart(self, actor: int, reference: int) -> None:
        """What differs between the two sides of a comparison must be found in the story, and cannot be passed over.

        A place or a time that only one side names is the setting of both, unless nothing else differs.
        """
        one, other = self.amounts[actor], self.amounts[reference]
        lone = {mark.slot for mark in one.marks} ^ {mark.slot for mark in other.marks}
        setting = {mark.referent.key for mark in one.marks + other.marks if mark.slot in lone}
        own, rival = one.keys - other.keys, other.keys - one.keys
        if own - setting - {""} and rival - setting - {""}:
            own, rival = own - setting, rival - setting
        if one.verb != other.verb:  # "than she newly made"
            manners = {each.key for each in one.marked("deed") + other.marked("deed")}
            own, rival = own - manners, rival - manners
        if one.kind.noun != other.kind.noun and one.kind.noun and other.kind.noun:
            own, rival = own | {one.kind.noun}, rival | {other.kind.noun}
        self.revise(actor, firm=own, per=one.per or other.per)
        self.revise(reference, firm=rival, per=other.per or one.per)

    def settle_unit(self, kind: Kind) -> None:
        """ "Twice as heavy" is in the unit that the story first gives a weight in."""
        for index in range(max(len(self.amounts) - MEMORY, 0), len(self.amounts)) if kind.unit else ():
            amount = self.amounts[index]
            if amount.kind.dimension == kind.dimension not in ("count", "number") and not amount.kind.unit:
                words = {"singular": kind.singular, "plural": kind.plural}
                self.revise(
                    index, kind=replace(amount.kind, unit=kind.unit, **words), label=replace(amount.label, **words)
                )

    def settle_stuff(self, kind: Kind) -> None:
        """ "Twice as much rice" is in the kilograms, bags or pieces that the story first gives rice in."""
        latest = enumerate(self.amounts[-MEMORY:], max(len(self.amounts) - MEMORY, 0)) if kind.stuff else ()
        alike = [(index, each) for index, each in latest if each.kind.noun == kind.stuff]
        if all(each.status != "told" and not each.per for _, each in alike):
            words = {"singular": kind.singular, "plural": kind.plural}
            for index, each in alike:
                self.revise(index, kind=replace(kind, sorts=each.kind.sorts), label=replace(each.label, **words))

    def mention(self, referent: Referent) -> None:
        """Makes a referent the most salient."""
        self.referents = [each for each in self.referents[-MEMORY:] if each.key != referent.key] + [referent]

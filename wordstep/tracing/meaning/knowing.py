"""What is known once a sentence is added to a story: the amounts that it gave, and the stocks that it changed."""

from __future__ import annotations

from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Graph
from wordstep.frames.refusal import Refusal, RefusalError
from wordstep.frames.statements import STATES, Amount, Discourse, Equal, Stated
from wordstep.lexicon.numbers import format_number
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.infer.probing import graph_as_told, graph_for
from wordstep.reader.infer.sheet import Budget
from wordstep.solver.propagation import Propagation
from wordstep.solver.refusals import two_values
from wordstep.tracing.meaning.saying import Saying, given_values
from wordstep.tracing.meaning.statements import Statement, Step, statements_of
from wordstep.tracing.meaning.stocks import Stock, Stocks, is_bystander, is_count, key_of, may_move, present, stands

_SUPPOSED = ("starts_at_zero", "plan_carried_out")


class Fact(NamedTuple):
    quantity: str
    value: str
    remark: str = ""  # for one that was worked out: "so Noor has 11 shells"


class Knowing:
    """For one step. `text` holds its sentence at `span`; It is given the stocks that the sentence touches."""

    def __init__(self, step: Step, text: str, span: Span, lexicon: Lexicon, budget: Budget) -> None:
        self._step, self._text, self._span, self._lexicon, self._budget = step, text, span, lexicon, budget
        graph = graph_as_told(step.after, lexicon, Budget(span))
        self._told = Saying(text, graph, given_values(graph), lexicon)
        self.statements: list[Statement] = statements_of(step, self._told)
        stated = [each.amount for each in step.statements if isinstance(each, Stated)]
        self.facts = [_fact(self._told, index) for index in stated if step.after.amounts[index].status != "bare"]
        self.stocks: dict[Hashable, Stock] = {}  # those that it touched
        self.doubts: list[str] = []
        self.clash: Refusal | None = None
        self.leaves_a_rate = False  # of a deed, for a later sentence to give a count to
        self._spent: set[Span] = set()

    def work_out(self, stocks: Stocks) -> None:
        story = self._step.after
        new = {index: story.amounts[index] for index in self._step.amounts if index != story.asked}
        counts = {index: self._told.values[index] for index, amount in new.items() if amount.status == "told"}
        for equal in (each for each in self._step.statements if isinstance(each, Equal)):
            found = self._relate(equal, new)
            counts |= {index: found[index] for index in found if index in counts or _defines(equal, index)}
        for key, stock in stocks.items():
            if may_move(stock, list(new.values())):
                self._follow(key, stock)
        for index in filter(lambda index: stands(new[index]), sorted(counts)):
            self._count(index, counts[index], stocks.get(key_of(new[index])))
        rates = [amount for amount in new.values() if amount.per and amount.effect not in STATES]
        self.leaves_a_rate = any(rate.span not in self._spent for rate in rates)

    def _relate(self, equal: Equal, new: dict[int, Amount]) -> dict[int, Fraction | None]:
        """Works out what an equation defines, which may be an operand: "that is 3 more than Ravi has"."""
        if self._step.after.asked in (equal.result, *equal.operands):
            return {}
        found = {}
        for index in (equal.result, *equal.operands):
            is_open = index in new and new[index].status != "bare" and self._told.values[index] is None
            if is_open and (saying := self._probe(index, may_clash=self._compares_told_counts(equal))):
                found[index] = saying.values[saying.graph.asked]
                if self._is_news(saying):
                    self.facts.append(_fact(saying, saying.graph.asked, "so"))
        return found

    def _compares_told_counts(self, equal: Equal) -> bool:
        """A clash is certain only between counts that were told in the very words of the comparison."""
        before, after = self._step.before.amounts, self._step.after.amounts
        sides = [after[index] for index in (equal.result, *equal.operands) if after[index].status != "bare"]
        is_still = all(each.effect in STATES or each.status == "bare" for each in after)
        are_told = all(any(_is_same_moment(earlier, side) for earlier in before) for side in sides)
        return is_still and are_told and len({side.label for side in sides}) == 2

    def _is_news(self, saying: Saying) -> bool:
        """Whether the value rests on a number of this sentence, and was not merely looked up."""
        others = tuple(given for given in saying.graph.givens if not self._is_here(given.spans))
        graph = replace(saying.graph, givens=others)
        return Propagation(graph).values[graph.asked] is None

    def _follow(self, key: Hashable, stock: Stock) -> None:
        if not is_count(stock.amount):
            return
        saying = self._probe(present(stock.amount, self._step.after))
        if saying is None:
            self.stocks[key] = stock._replace(value=None, is_changed=True)
            return
        graph = saying.graph
        value, schemas = saying.values[graph.asked], {relation.schema for relation in graph.relations}
        is_changed = not schemas.isdisjoint(("change", "transfer"))
        self.stocks[key] = Stock(stock.amount, value, "parts" in schemas, is_changed or stock.is_changed)
        if value == stock.value or not is_changed:
            return
        if is_bystander(stock.amount, self._step.after.amounts[self._step.amounts.start :]):
            self.stocks[key] = stock._replace(value=None, is_changed=True)
        else:
            self._spent.update(span for quantity in graph.quantities for span in quantity.spans)
            self.facts.append(_fact(saying, graph.asked, "so"))

    def _count(self, index: int, value: Fraction | None, earlier: Stock | None) -> None:
        amount = self._step.after.amounts[index]
        key = key_of(amount)
        if earlier and earlier.value is not None and value is not None and value != earlier.value:
            if _is_same_moment(earlier.amount, amount) and not earlier.is_changed:
                self.clash = two_values(self._told.graph, index, earlier.value, value, [amount.span]).refusal
            elif is_count(amount) and "start" not in amount.cues and earlier.is_changed:
                self.doubts.append(f"but what is told so far gives {format_number(earlier.value)}")
        if key not in self.stocks:
            self.stocks[key] = Stock(amount, value)
            self._follow(key, self.stocks[key])

    def _probe(self, wanted: Amount | int, may_clash: bool = False) -> Saying | None:
        """None unless the story gives it a value that could be true, with nothing supposed."""
        try:
            if (graph := graph_for(self._step.after, wanted, self._lexicon, self._budget)) is None:
                return None
            values = Propagation(graph).values
        except RefusalError as error:
            if may_clash and error.refusal.code == "contradiction":
                self.clash = error.refusal
            return None
        if values[graph.asked] is None or _supposes(graph, self._step.after):
            return None
        saying = Saying(self._text, graph, values, self._lexicon)
        if _splits_a_count(saying):
            return None
        if _is_below_zero(saying):
            is_in_order = all("left" not in each.cues for each in self._step.after.amounts)
            if is_in_order and self._step.after.asked is None and all(r.rule == "change" for r in graph.relations):
                self.doubts.append(f"but then {saying.clause(graph.asked)}, which cannot be")
            return None
        return saying

    def _is_here(self, spans: tuple[Span, ...]) -> bool:
        return any(start >= self._span[0] for start, _ in spans)


def _fact(saying: Saying, quantity: int, lead: str = "") -> Fact:
    value = saying.values[quantity]
    assert value is not None
    return Fact(saying.description(quantity), format_number(value), lead and f"{lead} {saying.clause(quantity)}")


def _defines(equal: Equal, amount: int) -> bool:
    """The whole of a share is only pointed at, but either side of a comparison may be new."""
    return amount == equal.result or equal.schema == "comparison"


def _supposes(graph: Graph, story: Discourse) -> bool:
    """With no question to call for it, a vague amount is left open, and no part is taken to be all the rest."""
    if any(each.rule == "rest" for each in graph.relations) and all(each.rule != "rest" for each in story.amounts):
        return True
    is_vague = any(quantity.vague for quantity in graph.quantities)
    return is_vague or any(key in _SUPPOSED for relation in graph.relations for key in relation.assumptions)


def _splits_a_count(saying: Saying) -> bool:
    pairs = zip(saying.graph.quantities, saying.values, strict=True)
    return any(quantity.domain == "count" and value and value.denominator > 1 for quantity, value in pairs)


def _is_below_zero(saying: Saying) -> bool:
    graph = saying.graph
    value = saying.values[graph.asked]
    return value is not None and value < 0 and graph.quantities[graph.asked].domain != "signed"


def _is_same_moment(one: Amount, other: Amount) -> bool:
    """Two counts in the very same words, in the present tense."""
    is_timeless = (one.cues | other.cues).isdisjoint(("past", "now", "later", "left", "future", "start"))
    return one.label == other.label and is_timeless and one.keys == other.keys and one.effect == other.effect == "holds"

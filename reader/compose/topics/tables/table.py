"""The rows and amounts that a story's figures are entered in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Label, Operation, Schema, Several
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Stated
from wordstep.frames.syntax import Number, Phrase
from wordstep.lexicon.story_words import (
    GENERAL,
)
from wordstep.lexicon.units import constant
from wordstep.reader import labels
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.kinds import PERCENT, counted
from wordstep.reader.compose.phrases import (
    is_definite,
    is_indefinite,
    is_single,
    noun,
    number,
)
from wordstep.reader.compose.topics.story_figures import Figure, said
from wordstep.reader.compose.topics.tables.story import Story, need, only

PLACES = ("the first", "the second", "the third", "the fourth")


@dataclass(eq=False)
class Row:
    words: str
    names: frozenset[str]
    cells: dict[str, int] = field(default_factory=dict)


class Table:
    def __init__(self, story: Story) -> None:
        self.story, self.figures, self.words, self.asked = story, story.figures, story.words, story.asked
        self.rule = ""
        self.rows: list[Row] = []
        self.placed: set[Span] = set()
        self.larger: tuple[int, int] | None = None  # the last comparison's larger and smaller amounts

    @cached_property
    def draft(self) -> Draft:
        return Draft(Discourse(), self.story.tokens, self.story.lexicon)

    def finished(self) -> Discourse:
        for figure in self.figures:
            need(figure.phrase.span in self.placed or self.counts_rows(figure))
        need(self.draft.asked is not None)
        return self.draft.finished()

    def beyond(self, condition: object, what: str) -> None:
        """Refuses a story that is of this layout, but has a turn that neither it nor the general rules can follow."""
        if condition:
            raise refuse("unsupported", f"The reader cannot work out {what}.", self.asked.says.span)

    def counts_rows(self, figure: Figure) -> bool:
        """ "One car", "two cars leave", "cut into two pieces": it only brings the rows in, or points at them."""
        if figure.dimension not in ("count", "") or figure.is_comparing or figure.value not in (1, len(self.rows)):
            return False
        is_opening = figure.says in self.story.sentences[0] or is_definite(figure.phrase) or bool(figure.hosts)
        is_opening = is_opening or (figure.says.lemma == "be" and figure.title is not None)
        return is_opening or (figure.value == 1 and (figure.part is None or figure.phrase.head is None))

    def beside(self, figure: Figure) -> list[Figure]:
        """The figures of its clause."""
        return [each for each in self.figures if each.says is figure.says]

    def of(self, *dimensions: str) -> list[Figure]:
        return [figure for figure in self.figures if figure.dimension in dimensions]

    # Rows

    def column(self, name: str) -> list[int]:
        return [row.cells[name] for row in self.rows]

    def add_row(self, words: str, names: frozenset[str] = frozenset()) -> Row:
        self.rows.append(Row(words, names))
        return self.rows[-1]

    def matching(self, names: frozenset[str]) -> list[Row]:
        """The rows that the names tell from the others."""
        shared = frozenset.intersection(*(row.names for row in self.rows)) if len(self.rows) > 1 else frozenset()
        scores = [len(names & row.names - shared) for row in self.rows]
        return [row for row, score in zip(self.rows, scores, strict=True) if score == max(scores) > 0]

    def holder(self, phrase: Phrase, limit: int = 2) -> Row:
        """The row of one person or thing, which is added if it is new."""
        names, words = self.story.names(phrase), said(phrase)
        is_placed = is_single(phrase) or not words.isdisjoint(GENERAL["second"])
        alike = [row for row in self.rows if names and (names <= row.names or frozenset() < row.names <= names)]
        if len(self.rows) < limit and (is_placed or is_indefinite(phrase) or not alike):
            by_place = f"{PLACES[len(self.rows)]} {noun(phrase) or self._noun}"
            return self.add_row(by_place if is_placed and len(names) < 2 else self.story.called(phrase), names)
        return self.picked(words) or only([row for row in alike if row.names == names] or alike or self.matching(names))

    @property
    def _noun(self) -> str:
        """That of the rows: "the other" is another of the first."""
        return self.rows[0].words.split()[-1] if self.rows and not self.rows[0].words.istitle() else "one"

    def picked(self, words: frozenset[str]) -> Row | None:
        """ "The second", "the slower": one of two rows, by its place or its size."""
        for place, name in enumerate(("first", "second")):
            if len(self.rows) == 2 and not words.isdisjoint(GENERAL[name]):
                return self.rows[place]
        for place, name in enumerate(("more", "less")):
            if self.larger and not words.isdisjoint(GENERAL[name]):
                return only(row for row in self.rows if self.larger[place] in row.cells.values())
        return None

    def other(self, row: Row) -> Row:
        return only(each for each in self.rows if each is not row)

    # Amounts

    def kind_of(self, figure: Figure) -> Kind:
        return figure.unit or (counted(self.draft, figure.phrase) if figure.phrase.head else Kind())

    def amount(self, kind: Kind, subject: str, verb: str = "is", tail: str = "", per: Kind | None = None) -> int:
        tail = tail or (f"per {per.singular}" if per else "")
        label, span = Label(subject, verb, kind.singular, kind.plural, tail), self.asked.says.span
        return self.draft.add(Amount(kind, label, span, self.rule, "bare", per=(per,) if per else ()))

    def entered(self, figure: Figure, kind: Kind, subject: str, verb: str = "is", tail: str = "") -> int:
        return self.enter(self.amount(kind, subject, verb, tail), figure)

    def count_of(self, row: Row) -> int:
        """ "There are 12 adult tickets"."""
        things = row.words.removeprefix("the ")
        *sorts, last = things.split()
        name = self.draft.lexicon.singular(last)
        return self.amount(Kind(name, singular=" ".join([*sorts, name]), plural=things), "there", "are")

    def unsaid(self, kind: Kind) -> int:
        """An amount that gets no sentence of its own, since the step that uses it shows it."""
        return self.draft.add(Amount(kind, labels.BARE, self.asked.says.span, self.rule, "bare"))

    def known(self, cell: int, name: str) -> int:
        value = constant(name)
        assert value is not None, name
        self.draft.statements.append(Stated(cell, value, (), "constant", name))
        return cell

    def state(self, cell: int, count: Number, figure: Figure | None = None) -> int:
        need(self.draft.value(cell) in (None, count.value))
        if figure is not None and self.draft.value(cell) is None:
            self.draft.revise(cell, span=figure.says.span)
        self.placed |= {each.phrase.span for each in self.figures if number(each.phrase) == count}
        return self.draft.state(cell, count)

    def relate(self, operation: Operation, schema: Schema, result: int, *operands: int, note: str = "") -> int:
        return self._relate(operation, schema, result, operands, (), note)

    def times(self, result: int, factor: int, base: int, schema: Schema = "formula", note: str = "") -> int:
        is_percent = self.draft.amounts[factor].kind is PERCENT
        return self.relate("percent" if is_percent else "product", schema, result, factor, base, note=note)

    def add(self, result: int, added: Sequence[int], taken: Sequence[int] = (), note: str = "") -> int:
        return self._relate("sum", "formula", result, (*added, *taken), (1,) * len(added) + (-1,) * len(taken), note)

    def _relate(
        self, op: Operation, schema: Schema, result: int, operands: Sequence[int], signs: tuple[int, ...], note: str
    ) -> int:
        span = self.draft.amounts[result].span
        self.draft.statements.append(Equal(op, schema, self.rule, result, tuple(operands), span, signs, note=note))
        return result

    def assume(self, key: str) -> None:
        """Shows an assumption with the relation that was last written."""
        last = self.draft.statements.pop()
        assert isinstance(last, Equal)
        self.draft.statements.append(replace(last, assumptions=(*last.assumptions, key)))

    def _in_own_unit(self, cell: int, figure: Figure) -> int:
        amount = self.draft.amounts[cell]
        unit, period = figure.unit or amount.kind, figure.period if amount.per and amount.per[0].unit else ""
        if unit.unit == amount.kind.unit and (not period or period == amount.per[0].unit):
            return cell
        need(unit.dimension == amount.kind.dimension)
        per = (replace(amount.per[0], unit=period),) if period else amount.per
        tail = labels.per_unit(period) if period else amount.label.tail
        label = replace(amount.label, singular=unit.singular, plural=unit.plural, tail=tail)
        own = self.draft.bare(cell, kind=unit, per=per, label=label)
        self.relate("same", "identity", *((own, cell) if figure.is_asked else (cell, own)))
        return own

    def enter(self, cell: int, figure: Figure) -> int:
        """States the cell, or asks for it."""
        is_share = figure.is_fraction and self.draft.amounts[cell].kind.dimension == "number"
        need(is_share or not figure.is_comparing)
        self.placed.add(figure.phrase.span)
        count, own = number(figure.phrase), self._in_own_unit(cell, figure)
        if count is None:
            self.draft.ask(own, figure.says.span)
        else:
            self.state(own, count, figure)
        return cell

    def ask_all(self, cells: Sequence[int]) -> None:
        """ "How many of each?"."""
        self.placed.add(self.asked.phrase.span)
        self.draft.form = Several(tuple(self._in_own_unit(cell, self.asked) for cell in cells))
        self.draft.ask(self.draft.form.quantities[0], self.asked.says.span)

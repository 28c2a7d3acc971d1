"""Comparisons between the cells of a table: a factor or a difference, of a cell or of another comparison."""

from __future__ import annotations

from collections.abc import Callable

from wordstep.frames.statements import Kind
from wordstep.frames.syntax import Number, Phrase, Word
from wordstep.lexicon.meanings import LESS
from wordstep.reader import labels
from wordstep.reader.compose.kinds import NUMBER, PERCENT, unit_kind
from wordstep.reader.compose.phrases import (
    has,
    is_single,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.topics.story_figures import Figure, whose
from wordstep.reader.compose.topics.tables.story import given, need
from wordstep.reader.compose.topics.tables.table import Table

Refer = Callable[[Phrase, Predication], int]
"""Gives the cell that a phrase stands for, in the predication or standard where it stands."""


def enter(table: Table, cell: int, figure: Figure, refer: Refer | int) -> int:
    """As `Table.enter`, but a figure that compares is set against the cell that `refer` is or finds."""
    if not figure.is_comparing:
        return table.enter(cell, figure)
    table.draft.revise(cell, span=figure.says.span)
    return _compare(table, cell, figure.phrase, figure.degree, figure.says, refer)


def _compare(
    table: Table, cell: int, phrase: Phrase, degree: Word | None, says: Predication, refer: Refer | int
) -> int:
    amount, sign = given(phrase.amount), -1 if norm(degree) in LESS else 1
    reference = _reference(table, cell, phrase, degree, says, refer)
    table.placed.add(phrase.span)
    size = amount.factor or amount.number
    if size is None and not amount.asked:
        need(sense(degree) == "as")
        return table.relate("same", "comparison", cell, reference)
    if degree is None or sense(degree) == "as" or amount.factor is not None:
        need(sign > 0 and not (amount.factor and amount.number))
        table.times(cell, _size(table, NUMBER, size), reference, "comparison")
        sign = -1 if size is not None and size.value < (100 if size.percent else 1) else 1
    else:
        gap = _gap(table, cell, reference, phrase)
        table.draft.equate("sum", "comparison", table.rule, cell, (reference, gap), says.span, (1, sign))
    if table.draft.amounts[reference].rule != "nested":
        table.larger = (cell, reference) if sign > 0 else (reference, cell)
    return cell


def _size(table: Table, kind: Kind, size: Number | None) -> int:
    operand = table.unsaid(PERCENT if size is not None and size.percent else kind)
    return table.draft.ask(operand, table.asked.says.span) if size is None else table.state(operand, size)


def _gap(table: Table, cell: int, reference: int, phrase: Phrase) -> int:
    like, size = table.draft.amounts[cell], number(phrase)
    if size is not None and size.percent:
        gap = table.times(table.draft.bare(cell), _size(table, PERCENT, size), reference, "fraction")
    else:
        need(not has(phrase, "unit") or unit_kind(noun(phrase)).unit == like.kind.unit)
        gap = _size(table, like.kind, size)
    table.draft.revise(gap, label=labels.difference(like.kind), per=like.per, span=like.span)
    return gap


def _reference(
    table: Table, cell: int, phrase: Phrase, degree: Word | None, says: Predication, refer: Refer | int
) -> int:
    other, standard = _standard(phrase, degree, says)
    amount = other.amount
    if amount is not None and (amount.factor or (amount.number and other.of and not other.head)):
        step = table.draft.bare(cell, label=labels.interim(table.draft.amounts[cell].kind), rule="nested")
        return _compare(table, step, other, amount.degree, standard, refer)
    need(number(other) is None or is_single(other))
    return refer if isinstance(refer, int) else refer(other, standard)


def _standard(phrase: Phrase, degree: Word | None, says: Predication) -> tuple[Phrase, Predication]:
    """What it is compared with, which is an empty phrase if the text does not say."""
    if degree is None and phrase.of is not None:
        return whose(phrase.of, says), says
    for part in phrase.parts:
        if part.phrase is not None and (part.kind == "than" or norm(part.word) == "as"):
            return part.phrase, says
    if says.standard is None:
        return Phrase(phrase.span), says
    return whose(next(says.standard.phrases, Phrase(phrase.span)), says.standard), says.standard

"""A story's figures, and the table of amounts that they are entered in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from wordstep.frames.base import Span
from wordstep.frames.graph import Label, Operation, Schema, Several
from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Amount, Discourse, Equal, Kind, Stated
from wordstep.frames.syntax import Number, Part, Phrase, Sentence, Word
from wordstep.lexicon.meanings import LESS
from wordstep.lexicon.story_words import DEEDS, GENERAL
from wordstep.lexicon.tokens import Token
from wordstep.lexicon.units import constant
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader import labels
from wordstep.reader.compose import idioms
from wordstep.reader.compose.attachment import attach
from wordstep.reader.compose.draft import MEMORY, Draft
from wordstep.reader.compose.kinds import NUMBER, PERCENT, counted
from wordstep.reader.compose.phrases import (
    has,
    is_attribute,
    is_definite,
    is_indefinite,
    is_person,
    is_single,
    is_what,
    norm,
    noun,
    number,
    sense,
)
from wordstep.reader.compose.predications import Predication
from wordstep.reader.compose.pronouns import POSSESSORS
from wordstep.reader.compose.referents import concept_of, resolve
from wordstep.reader.compose.topics.story_figures import Figure, figures_of, said, words_in

PLACES = ("the first", "the second", "the third", "the fourth")
T = TypeVar("T")
Refer = Callable[[Phrase, Predication], int]
"""Gives the amount that a phrase stands for, in the predication or standard where it stands."""


class UnfitError(Exception):
    """The story is not of this layout."""


def need(condition: object) -> None:
    if not condition:
        raise UnfitError


def only(items: Iterable[T]) -> T:
    listed = list(items)
    need(len(listed) == 1)
    return listed[0]


class Story:
    def __init__(self, sentences: Sequence[Sentence], tokens: Sequence[Token], lexicon: Lexicon) -> None:
        self.draft = Draft(Discourse(), tokens, lexicon)  # It holds the referents.
        self.sentences = [[_plain(each) for each in attach(sentence)] for sentence in sentences]
        self.predications = [each for sentence in self.sentences for each in sentence]
        self.figures = [figure for each in self.predications for figure in figures_of(each)]
        need(len(self.figures) <= MEMORY)
        clauses = [clause for sentence in sentences for clause in sentence]
        self.all_words = [
            word
            for each in clauses
            for word in words_in(each.subject, each.verb, *each.joiners, *each.fronted, *each.parts)
        ]
        self.words = said(*self.all_words)
        self.asked = only(figure for figure in self.figures if figure.is_asked)
        need(not any(figure.says.denied or _is_hedged(figure.phrase) for figure in self.figures))
        for each in self.predications:
            subject = resolve(self.draft, each.subject) if each.subject else None
            for phrase in (*list(each.phrases)[1:], *(each.standard.phrases if each.standard else ())):
                if resolve(self.draft, phrase, [subject.key] if subject else []) is None and has(phrase, "pronoun"):
                    self.draft.resolved[phrase.span] = subject if is_person(phrase) else None  # "as old as he was"
            for phrase in filter(None, map(possessor, _compared_with(each))):
                resolve(self.draft, phrase)
            if subject is not None:
                self.draft.mention(subject)

    def sentence_of(self, predication: Predication) -> list[Predication]:
        return next((each for each in self.sentences if predication in each), [predication])

    def names(self, *items: Phrase | Part | Word | None) -> frozenset[str]:
        """The concepts that could pick out a row. A pronoun has those of what it stands for."""
        names: set[str] = set()
        for word in words_in(*items, links=False):
            if "pronoun" in word.traits:
                referent = self.draft.resolved.get(word.span)
                names |= referent.concepts or {referent.key} if referent and not referent.members else set()
            elif "unit" not in word.traits:
                said = word.norm.replace(",", " ").split() if word.sense == "coordinated" else [word.lemma]
                names |= {concept_of(self.draft, each) for each in said if each not in ("and", "or")}
        sizes = [each.size for item in items if isinstance(item, Phrase) for each in _within(item) if each.size]
        names |= {str(count.value) for size in sizes if (count := number(size))}
        return frozenset(DEEDS.get(name, name) for name in names - GENERAL["empty"])

    def called(self, phrase: Phrase) -> str:
        referent = self.draft.resolved.get(phrase.span)
        if referent is not None and (
            has(phrase, "pronoun", "name") or (phrase.determiner and not is_indefinite(phrase))
        ):
            return referent.words
        if has(phrase, "name") or phrase.owner is not None:
            return self.draft.words(phrase.span)
        return " ".join(["the", *(word.norm for word in (*phrase.modifiers, phrase.head) if word)])


def _within(phrase: Phrase) -> list[Phrase]:
    return [phrase, *(_within(phrase.of) if phrase.of else ())]


def _plain(predication: Predication) -> Predication:
    for reword in (idioms.command, idioms.existence, idioms.shared_noun):
        predication = reword(predication) or predication
    return predication


def _compared_with(predication: Predication) -> list[Phrase]:
    standard = predication.standard
    phrases = [*predication.phrases, *(standard.phrases if standard else ())]
    return [each for phrase in phrases for each in (phrase, phrase.of) if each]


def _is_hedged(phrase: Phrase) -> bool:
    return phrase.amount is not None and phrase.amount.hedge is not None


@dataclass(eq=False)
class Row:
    words: str
    names: frozenset[str]
    cells: dict[str, int] = field(default_factory=dict)


class Table:
    def __init__(self, story: Story) -> None:
        self.story, self.figures, self.words, self.asked = story, story.figures, story.words, story.asked
        self.draft = Draft(Discourse(), story.draft.tokens, story.draft.lexicon)
        self.rule = ""
        self.rows: list[Row] = []
        self.placed: set[Span] = set()
        self.larger: tuple[int, int] | None = None  # the last comparison's larger and smaller amounts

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
        if figure.dimension not in ("count", "") or is_comparing(figure) or figure.value not in (1, len(self.rows)):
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
        is_new = is_indefinite(phrase) or is_single(phrase) or not words.isdisjoint(GENERAL["second"])
        alike = [row for row in self.rows if names and (names <= row.names or frozenset() < row.names <= names)]
        if len(self.rows) < limit and (is_new or not alike):
            is_placed = len(names) < 2 and (is_single(phrase) or not words.isdisjoint(GENERAL["second"]))
            place = PLACES[len(self.rows)]
            return self.add_row(
                f"{place} {noun(phrase) or self._noun}" if is_placed else self.story.called(phrase), names
            )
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

    def enter(self, cell: int, figure: Figure, refer: Refer | None = None) -> int:
        """States the cell, asks for it, or compares it with the amount that `refer` finds."""
        self.placed.add(figure.phrase.span)
        if refer is not None and is_comparing(figure):
            self.draft.revise(cell, span=figure.says.span)
            return self._compare(cell, figure.phrase, figure.degree, figure.says, refer)
        need(
            figure.degree is None and (not is_comparing(figure) or self.draft.amounts[cell].kind.dimension == "number")
        )
        count, own = number(figure.phrase), self._in_own_unit(cell, figure)
        self.draft.ask(own, figure.says.span) if count is None else self.state(own, count, figure)
        return cell

    def ask_all(self, cells: Sequence[int]) -> None:
        """ "How many of each?"."""
        self.placed.add(self.asked.phrase.span)
        self.draft.form = Several(tuple(self._in_own_unit(cell, self.asked) for cell in cells))
        self.draft.ask(self.draft.form.quantities[0], self.asked.says.span)

    def _compare(self, cell: int, phrase: Phrase, degree: Word | None, says: Predication, refer: Refer) -> int:
        """cell = factor x reference, or reference + difference, where the reference may be compared in its turn."""
        amount, span = phrase.amount, says.span
        assert amount is not None
        reference = self._reference(cell, phrase, degree, says, refer)
        sign = -1 if norm(degree) in LESS else 1
        if sense(degree) == "as" and not (amount.number or amount.factor or amount.asked):
            self.placed.add(phrase.span)
            return self.relate("same", "comparison", cell, reference)
        is_factor = degree is None or sense(degree) == "as" or amount.factor is not None
        size = (amount.factor or amount.number) if is_factor else amount.number
        is_scaled = is_factor or (size is not None and size.percent)
        kind = PERCENT if size is not None and size.percent else NUMBER if is_factor else self.draft.amounts[cell].kind
        need(not has(phrase, "unit") or is_scaled or noun(phrase) in (kind.unit, "$", "mph", "km"))
        operand = self.draft.operand(kind, span, self.rule, () if is_scaled else self.draft.amounts[cell].per)
        if not is_scaled:
            self.draft.revise(operand, label=labels.difference(kind))
        self.draft.ask(operand, span) if size is None else self.state(operand, size)
        self.placed.add(phrase.span)
        if is_factor:
            need(sign > 0 and not (amount.factor and amount.number))
            sign = -1 if size is not None and size.value < Fraction(100 if size.percent else 1) else 1
            operation: Operation = "percent" if kind is PERCENT else "product"
            self.draft.equate(operation, "comparison", self.rule, cell, (operand, reference), span)
        else:
            if is_scaled:
                operand = self.relate("percent", "fraction", self._step(cell), operand, reference)
            self.draft.equate("sum", "comparison", self.rule, cell, (reference, operand), span, (1, sign))
        if self.draft.amounts[reference].rule != "nested":
            self.larger = (cell, reference) if sign > 0 else (reference, cell)
        return cell

    def _reference(self, cell: int, phrase: Phrase, degree: Word | None, says: Predication, refer: Refer) -> int:
        if degree is None and phrase.of is not None:
            relatives = [each.subject for each in says.asides if is_what(phrase.of) and each.subject]
            return refer(next(iter(relatives), phrase.of), says)
        inner = [part.phrase for part in phrase.parts if part.kind == "than" or norm(part.word) == "as"]
        standard = says if inner else says.standard or says
        other = next(filter(None, (*inner, *(standard.phrases if standard is not says else ()))), Phrase(phrase.span))
        if other.amount is not None and (other.amount.factor or (other.amount.number and other.of and not other.head)):
            return self._compare(self._step(cell), other, other.amount.degree, standard, refer)
        need(number(other) is None)
        return refer(other, standard)

    def _step(self, cell: int) -> int:
        return self.draft.bare(cell, label=labels.interim(self.draft.amounts[cell].kind), rule="nested")


def is_comparing(figure: Figure) -> bool:
    """ "3 more than", "twice as old", "half of Bo's age"."""
    amount, count = figure.phrase.amount, number(figure.phrase)
    is_share = count is not None and figure.phrase.head is None and figure.phrase.of is not None and count.value < 1
    return amount is not None and (figure.degree is not None or amount.factor is not None or is_share)


def doer(figure: Figure) -> Phrase | None:
    """Whose figure it is: "Bo" in "Bo runs", "Bo's speed", "it takes Bo" and "and Bo at"."""
    says = figure.says
    is_gapped = says.verb is not None and says.verb.span[1] <= says.span[0]
    is_impersonal = says.lemma in ("take", "last") and sense(says.subject.head if says.subject else None) == "thing"
    named = [each for each in says.objects if not has(each, "unit") and each is not figure.phrase]
    named = [each for each in named if each.span[0] >= says.span[0]]
    who = figure.title or says.subject
    if is_impersonal:
        named += [part.phrase for part in says.parts if norm(part.word) == "for" and part.phrase]
        who = next(iter(named + [aside.subject for aside in says.asides if aside.subject is not who]), None)
    elif is_gapped and named and named[0].span < figure.phrase.span and number(named[0]) is None:
        who = named[0]
    while who is not None and is_attribute(who):
        who = who.of or who.owner or possessor(who)
    return who


def possessor(phrase: Phrase) -> Phrase | None:
    word = phrase.determiner
    if word is None or word.norm not in POSSESSORS:
        return None
    return Phrase(word.span, replace(word, sense=POSSESSORS[word.norm], traits=frozenset({"pronoun"})))

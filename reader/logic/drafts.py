"""Reads each statement of a sentence by itself, and drops those that are ill-formed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordstep.frames.base import Span
from wordstep.frames.options import Options
from wordstep.frames.refusal import Refusal, RefusalError, refuse
from wordstep.lexicon.logic_words import COPULAS
from wordstep.lexicon.numbers import is_number_word
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.logic import statements as said
from wordstep.reader.logic.classes import SetMeaning, read_about, read_says, verb_is_plural
from wordstep.reader.logic.pieces import Parsed, Piece, cuts_of
from wordstep.reader.logic.slots import Mention, Slots, span_of
from wordstep.reader.logic.wordings import Degree, Rank, read_degree, read_rank

_HELPFULNESS = ("ambiguous", "unresolved_reference", "unsupported", "unexpected_word")


class Draft(NamedTuple):
    """One well-formed reading of a sentence, or of a piece of one."""

    piece: Piece
    statement: said.Statement
    meaning: SetMeaning | Degree | Rank | None
    mentions: tuple[Mention, ...]

    @property
    def span(self) -> Span:
        return self.piece.span

    @property
    def items(self) -> list[str]:
        return [mention.id for mention in self.mentions]


def drafts_of(sentence: Parsed, lexicon: Lexicon, options: Options) -> list[list[Draft]]:
    """The well-formed readings of each piece of a sentence."""
    span = sentence.tokens[0].span[0], sentence.tokens[-1].span[1]
    found, errors = [], []
    for cut in cuts_of(sentence):
        try:
            found.append([_piece_drafts(piece, readings, lexicon, options) for piece, readings in cut.items()])
        except RefusalError as error:
            errors.append(error)
    if len(found) > 1:
        raise refuse("ambiguous", "I cannot tell where one clause ends here. Split the sentence.", span)
    if found:
        return found[0]
    if errors:
        raise errors[0]
    raise refuse("unsupported", "I cannot read this as a statement of logic. Reword it more simply.", span)


def _piece_drafts(piece: Piece, readings: Sequence[said.Statement], lexicon: Lexicon, options: Options) -> list[Draft]:
    """Raises the most helpful refusal when no reading is well-formed."""
    start = next(token.span[0] for token in piece.tokens if token.kind != "option")
    drafts: list[Draft] = []
    lifted: list[Refusal] = []
    refusals: list[Refusal] = []
    for statement in readings:
        slots = Slots(lexicon, start)
        try:
            meaning = _read(statement, slots)
        except RefusalError as error:
            refusals.append(error.refusal)
            continue
        if slots.needs_wide and not options.wide_terms:
            lifted.insert(0 if isinstance(meaning, Degree | Rank) else len(lifted), slots.needs_wide)
        else:
            drafts.append(Draft(piece, statement, meaning, tuple(slots.mentions)))
    if drafts:
        return drafts
    raise RefusalError((lifted or sorted(refusals, key=lambda refusal: _HELPFULNESS.index(refusal.code)))[0])


def _read(statement: said.Statement, slots: Slots) -> SetMeaning | Degree | Rank | None:
    if isinstance(statement, said.Premise | said.Conclusion):
        return _clause(statement.clause, slots, False)
    if isinstance(statement, said.Whether) and statement.clause is not None:
        return _clause(statement.clause, slots, statement.inverted)
    if isinstance(statement, said.Option):
        if not isinstance(statement.content, said.Item):
            return _clause(statement.content, slots, False)
        slots.item(statement.content)
    elif isinstance(statement, said.CompareItems):
        _pair(statement.left, statement.right, slots)
    elif isinstance(statement, said.Roster | said.Which):
        for item in statement.items:
            slots.item(item)
        if isinstance(statement, said.Which):
            read = read_degree if statement.items else read_rank
            return read(statement.verb, statement.wording, slots.lexicon)
    return None


def _clause(clause: said.Clause, slots: Slots, inverted: bool) -> SetMeaning | Degree | Rank:
    if isinstance(clause, said.Says):
        return read_says(clause, slots, inverted)
    if isinstance(clause, said.About):
        return read_about(clause, slots)
    subject = clause.left if isinstance(clause, said.Compares) else clause.item
    if clause.verb.norm not in COPULAS:
        _check_before_verb(subject, clause, slots)
    plural = clause.verb.norm in ("are", "were")
    if isinstance(clause, said.Places):
        slots.item(subject, plural=plural)
        return read_rank(clause.verb, clause.rank, slots.lexicon)
    _pair(subject, clause.right, slots, plural)
    return read_degree(clause.verb, clause.degree, slots.lexicon)


def _check_before_verb(subject: said.Item, clause: said.Compares | said.Places, slots: Slots) -> None:
    """In "Ann runs two miles faster than Bo", "miles" is no verb and "Ann runs two" is no name."""
    words = subject.words
    plural_head = slots.is_plural(words) and verb_is_plural(clause.verb, slots) is not False
    if subject.article is None or not plural_head or any(is_number_word(word.norm) for word in words):
        slots.check_subject_of_verb(words)


def _pair(left: said.Item, right: said.Item, slots: Slots, plural: bool = False) -> None:
    if slots.item(left, plural=plural) == slots.item(right):
        raise refuse("unsupported", "This compares a thing with itself.", span_of(right.words))


def is_about_order(draft: Draft) -> bool:
    return not isinstance(draft.meaning, SetMeaning)


def is_about_classes(draft: Draft) -> bool:
    neutral = isinstance(draft.statement, said.Preamble | said.WhichOption | said.Whether) and draft.meaning is None
    return neutral or isinstance(draft.meaning, SetMeaning)


class Problem(NamedTuple):
    """One reading of each sentence, sorted by its part in the problem."""

    premises: list[Draft]
    question: Draft | None  # the sentence that asks, unless the options stand alone
    asked: list[Draft]  # the claim that is asked about, or the options
    scenes: list[Draft]

    @property
    def span(self) -> Span:
        drafts = [draft for draft in (self.question, *self.asked) if draft]
        return min(draft.span[0] for draft in drafts), max(draft.span[1] for draft in drafts)

    @property
    def has_options(self) -> bool:
        return bool(self.asked) and isinstance(self.asked[0].statement, said.Option)


def problem_of(drafts: Sequence[Draft]) -> Problem:
    premises: list[Draft] = []
    asked: list[Draft] = []
    scenes: list[Draft] = []
    question: Draft | None = None
    for draft in drafts:
        statement = draft.statement
        awaited = question is not None and question.statement == said.Whether(None) and not asked
        if isinstance(statement, said.Roster | said.Preamble):
            scenes.append(draft)
        elif isinstance(statement, said.Premise):
            if asked and not (question and isinstance(question.statement, said.Whether) and question.meaning):
                message = "I cannot tell whether this is a premise or part of what is asked. Ask one thing, at the end."
                raise refuse("ambiguous", message, draft.span)
            (asked if awaited else premises).append(draft)
        elif isinstance(statement, said.Option):
            if question is not None and not isinstance(question.statement, said.WhichOption | said.Which):
                raise refuse("unsupported", "Options must follow a question that starts with which or who.", draft.span)
            asked.append(draft)
        elif question is not None or asked:
            raise refuse("unsupported", "The text asks more than one thing. Ask one at a time.", draft.span)
        else:
            question = draft
            if isinstance(statement, said.Conclusion | said.Whether) and draft.meaning is not None:
                asked.append(draft)
    if question is None and not asked:
        raise refuse("no_question", "The text asks nothing. End it with a question.", drafts[-1].span)
    if question is not None and not asked and isinstance(question.statement, said.Whether | said.WhichOption):
        raise refuse("no_question", "Nothing follows this to be judged.", question.span)
    if not premises:
        raise refuse("underdetermined", "The text states nothing from which to answer.", drafts[-1].span)
    return Problem(premises, question, asked, scenes)


def label_of(draft: Draft) -> str:
    return draft.statement.letter.norm.strip("().").upper() if isinstance(draft.statement, said.Option) else ""

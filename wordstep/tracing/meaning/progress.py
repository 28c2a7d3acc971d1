"""The meaning of each sentence as it ends. It is worked out when it is first asked for, and forks share it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeVar

from wordstep.frames.refusal import Refusal
from wordstep.frames.show_literal import show_line
from wordstep.frames.show_statement import show_statement
from wordstep.frames.statements import Discourse, Stated
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.faults import fault_as_amounts
from wordstep.reader.forms import closing_of
from wordstep.reader.infer.probing import without_question
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.snapshot import Known
from wordstep.reader.stories import UNTOLD, Stories, carried_on
from wordstep.reader.text import text_of
from wordstep.tracing.meaning.knowing import Knowing
from wordstep.tracing.meaning.statements import as_story, step_to
from wordstep.tracing.meaning.stocks import Stock, Stocks, shortened, touched

Item = TypeVar("Item")

SHORT_STORY = 24
"""Amounts. Up to here, what is known is worked out from the whole story, as the answer is."""

MOST_WORK = 200_000
"""Spent on whole stories, in one text. Past it, a sentence that needs the whole story gives only what it states."""


class _Standing(NamedTuple):
    """What one sentence hands to the next."""

    stocks: Stocks
    stories: Stories = UNTOLD
    refusal: Refusal | None = None
    is_whole: bool = True  # no sentence so far has been left out
    is_logic: bool = True  # every sentence so far can be read as logic
    is_literal: bool = True  # or as bare arithmetic
    needs_history: bool = False
    work: int = MOST_WORK


class _Found(NamedTuple):
    standing: _Standing
    statements: tuple[str, ...] = ()
    known: tuple[Known, ...] = ()


class Progress:
    def __init__(self, earlier: Progress | None, sentence: ReadSentence, lexicon: Lexicon) -> None:
        self._earlier, self._sentence, self._lexicon = earlier, as_story(sentence), lexicon
        self._found: _Found | None = None

    @property
    def statements(self) -> tuple[str, ...]:
        return self._worked_out().statements

    @property
    def known(self) -> tuple[Known, ...]:
        return self._worked_out().known

    @property
    def refusal(self) -> Refusal | None:
        """The first so far that no later sentence could lift."""
        return self._worked_out().standing.refusal

    def _worked_out(self) -> _Found:
        pending: list[Progress] = []
        last: Progress | None = self
        while last is not None and last._found is None:
            pending.append(last)
            last = last._earlier
        found = last._found if last and last._found else _Found(_Standing({}))
        for each in reversed(pending):
            found = each._found = each._add_to(found.standing)
            each._earlier = None
        return found

    def _add_to(self, standing: _Standing) -> _Found:
        sentence = self._sentence
        if sentence.refusal:
            return _Found(standing._replace(refusal=standing.refusal or sentence.refusal, is_whole=False))
        if not sentence.has_words or sentence.offers or closing_of(sentence):
            return _Found(standing)
        standing = standing._replace(
            is_logic=standing.is_logic and bool(sentence.statements),
            is_literal=standing.is_literal and bool(sentence.exercises),
        )
        lines = [show_line(line) for each in sentence.exercises[:1] for line in each.lines if line.kind != "talk"]
        if standing.is_literal and (lines or not sentence.readings):
            return _Found(standing, tuple(lines))
        return self._clauses_added_to(standing)

    def _clauses_added_to(self, standing: _Standing) -> _Found:
        sentence = self._sentence
        after = carried_on(standing.stories, sentence, self._lexicon)
        if standing.is_logic and not _states_a_number(standing.stories[0], after[0]):
            claims = tuple(dict.fromkeys(map(show_statement, sentence.statements)))
            return _Found(standing._replace(stories=standing.stories if after[0].refusal else after), claims)
        if not sentence.readings:
            is_arithmetic = sentence.directed or sentence.exercises
            fault = None if is_arithmetic else fault_as_amounts(sentence.tokens, self._lexicon)[0]
            return _Found(standing._replace(refusal=standing.refusal or fault, is_whole=False))
        if after[0].refusal:  # No refusal yet: the whole text may still be read as a table, or in parts.
            remark = f"but this is not understood: {after[0].refusal.message}"
            return _Found(standing._replace(is_whole=False), (remark,))
        return self._amounts_added_to(standing, after)

    def _amounts_added_to(self, standing: _Standing, after: Stories) -> _Found:
        sentence, lexicon = self._sentence, self._lexicon
        text, rivals, work = text_of([sentence]), [], standing.work
        for story in after:
            whole = step_to(story, standing.stories, sentence, lexicon)
            near = touched(standing.stocks, story.amounts[whole.amounts.start :], lexicon)
            is_long = len(whole.before.amounts) > SHORT_STORY and not standing.needs_history
            short = shortened(whole, reversed(near.values())) if is_long else None
            budget = Budget(sentence.span)
            budget.left = allowed = budget.left if short else min(work, budget.left)
            rivals.append(Knowing(short or whole, text, sentence.span, lexicon, budget))
            if standing.is_whole and standing.refusal is None:
                rivals[-1].work_out(near)
            work -= 0 if short else allowed - budget.left
        standing = standing._replace(
            stocks={**standing.stocks, **_agreed(rivals)},
            stories=tuple(map(without_question, after)),
            refusal=standing.refusal or (rivals[0].clash if all(rival.clash for rival in rivals) else None),
            needs_history=standing.needs_history or any(rival.leaves_a_rate for rival in rivals),
            work=work,
        )
        facts = _in_all([rival.facts for rival in rivals])
        remarks = (*(fact.remark for fact in facts if fact.remark), *_in_all([rival.doubts for rival in rivals]))
        known = tuple(Known(quantity=fact.quantity, value=fact.value) for fact in facts)
        return _Found(standing, (*_lines(rivals), *remarks), known)


def _states_a_number(before: Discourse, after: Discourse) -> bool:
    """The "a" of "Rex is a dog" is none, nor is the "no" of "No dogs are cats"."""
    stated = (each for each in after.statements[len(before.statements) :] if isinstance(each, Stated))
    return any(each.value and "weak" not in after.amounts[each.amount].cues for each in stated)


def _in_all(lists: Sequence[Sequence[Item]]) -> list[Item]:
    return [item for item in dict.fromkeys(lists[0]) if all(item in other for other in lists[1:])]


def _lines(rivals: Sequence[Knowing]) -> list[str]:
    """The first reading's statements, and then what the others say instead."""
    first = list(map(str, rivals[0].statements))
    others = dict.fromkeys(str(each) for rival in rivals[1:] for each in rival.statements)
    return first + [f"or {line}" for line in others if line not in first]


def _agreed(rivals: Sequence[Knowing]) -> dict[Hashable, Stock]:
    """A stock keeps a value only if every reading gives it that value."""
    stocks = {key: stock for rival in reversed(rivals) for key, stock in rival.stocks.items()}
    for key, stock in stocks.items():
        if any(key not in rival.stocks or rival.stocks[key].value != stock.value for rival in rivals):
            stocks[key] = stock._replace(value=None)
    return stocks

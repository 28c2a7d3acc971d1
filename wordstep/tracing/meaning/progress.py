"""The meaning of each sentence as it ends. It is worked out when it is first asked for, and forks share it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from wordstep.frames.refusal import Refusal
from wordstep.frames.show_statement import show_statement
from wordstep.frames.statements import Stated
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.faults import fault_as_amounts
from wordstep.reader.infer.sheet import Budget
from wordstep.reader.sentence import ReadSentence
from wordstep.reader.snapshot import Known
from wordstep.reader.stories import Stories
from wordstep.reader.text import text_of
from wordstep.tracing.meaning.knowing import Knowing
from wordstep.tracing.meaning.statements import Step, step_to
from wordstep.tracing.meaning.stocks import Stock, Stocks, carried_on, touched

SHORT_STORY = 24
"""Amounts. Up to here, what is known is worked out from the whole story, as the answer is."""

MOST_WORK = 200_000
"""Spent on whole stories, in one text. Past it, a sentence that needs the whole story gives only what it states."""


class _Standing(NamedTuple):
    """What one sentence hands to the next."""

    stocks: Stocks
    refusal: Refusal | None = None
    is_logic: bool = True  # every sentence so far can be read as logic
    needs_history: bool = False
    work: int = MOST_WORK


class _Found(NamedTuple):
    standing: _Standing
    statements: tuple[str, ...] = ()
    known: tuple[Known, ...] = ()


class Progress:
    def __init__(
        self, earlier: Progress | None, sentence: ReadSentence, before: Stories, after: Stories, lexicon: Lexicon
    ) -> None:
        self._earlier, self._sentence, self._lexicon = earlier, sentence, lexicon
        self._before, self._after = before, after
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
            each._earlier, each._before, each._after = None, (), ()
        return found

    def _add_to(self, standing: _Standing) -> _Found:
        sentence = self._sentence
        if not sentence.readings and not sentence.statements:
            return _Found(standing._replace(refusal=standing.refusal or sentence.refusal))
        standing = standing._replace(is_logic=standing.is_logic and bool(sentence.statements))
        if standing.is_logic and not (sentence.readings and self._adds_amounts()):
            return _Found(standing, tuple(dict.fromkeys(map(show_statement, sentence.statements))))
        fault = self._after[0].refusal if sentence.readings else fault_as_amounts(sentence.tokens, self._lexicon)[0]
        if fault is not None:
            return _Found(standing._replace(refusal=standing.refusal or fault))
        return self._amounts_added_to(standing)

    def _adds_amounts(self) -> bool:
        """The "a" of "Rex is a dog" is no amount, nor is the "no" of "No dogs are cats"."""
        story, told = self._after[0], len(self._before[0].statements)
        stated = (each for each in story.statements[told:] if isinstance(each, Stated))
        return any(each.value and "weak" not in story.amounts[each.amount].cues for each in stated)

    def _amounts_added_to(self, standing: _Standing) -> _Found:
        sentence, lexicon = self._sentence, self._lexicon
        text, rivals, work = text_of([sentence]), [], standing.work
        for story in self._after:
            whole = step_to(story, self._before, sentence, lexicon)
            short = self._shortened(whole, standing)
            budget = Budget(sentence.span)
            budget.left = allowed = budget.left if short else min(work, budget.left)
            rivals.append(Knowing(short or whole, text, sentence.span, lexicon, budget))
            if standing.refusal is None:  # Otherwise a change may have been missed.
                rivals[-1].work_out(standing.stocks)
            work -= 0 if short else allowed - budget.left
        first = rivals[0]
        facts = [fact for fact in dict.fromkeys(first.facts) if all(fact in rival.facts for rival in rivals)]
        doubts = [doubt for doubt in dict.fromkeys(first.doubts) if all(doubt in rival.doubts for rival in rivals)]
        standing = _Standing(
            {**standing.stocks, **_agreed(rivals)},
            standing.refusal or (first.clash if all(rival.clash for rival in rivals) else None),
            standing.is_logic,
            standing.needs_history or any(rival.leaves_a_rate for rival in rivals),
            work,
        )
        lines = (*_lines(rivals), *(fact.remark for fact in facts if fact.remark), *doubts)
        return _Found(standing, lines, tuple(Known(quantity=fact.quantity, value=fact.value) for fact in facts))

    def _shortened(self, step: Step, standing: _Standing) -> Step | None:
        if len(step.before.amounts) <= SHORT_STORY or standing.needs_history:
            return None
        keys = touched(standing.stocks, step.after.amounts[step.amounts.start :], self._lexicon)
        return carried_on(step, [standing.stocks[key] for key in reversed(keys)])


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

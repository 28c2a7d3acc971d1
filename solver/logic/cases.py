"""What one thing can be, given some formulas that are true of it: unit propagation, then a split into cases."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Mapping

from wordstep.frames.logic import Formula
from wordstep.frames.logic_solution import DENIAL, Case, Deduction
from wordstep.frames.refusal import refuse
from wordstep.solver.logic.budget import Budget

MAX_SPLITS = 300  # Chains need none. This bounds both the time and the depth of recursion.


def truth(formula: Formula, known: Mapping[str, bool], default: bool | None = None) -> bool | None:
    """None when it depends on a term that is not known."""
    op = formula.op
    if op == "term":
        return known.get(formula.term, default)
    if op == "not":
        value = truth(formula.parts[0], known, default)
        return None if value is None else not value
    decisive, is_open = op == "or", False
    for part in formula.parts:
        value = known.get(part.term, default) if part.op == "term" else truth(part, known, default)
        if value is decisive:
            return decisive
        is_open = is_open or value is None
    return None if is_open else not decisive


class CaseSearch:
    def __init__(self, rules: Mapping[int, Formula], budget: Budget) -> None:
        """`rules` maps each source to what it says of the thing."""
        self._rules = rules
        self._budget = budget
        self._splits = 0
        self._terms = {source: tuple(dict.fromkeys(rule.terms())) for source, rule in rules.items()}
        self._sources_of: dict[str, list[int]] = defaultdict(list)
        for source, terms in self._terms.items():
            for term in terms:
                self._sources_of[term].append(source)

    def run(self) -> frozenset[str] | Case:
        """The classes of one possible thing, or the proof that there is none."""
        return self._explore({}, deque(self._rules))

    def _explore(self, known: dict[str, bool], pending: deque[int]) -> frozenset[str] | Case:
        deductions: list[Deduction] = []
        clash = self._propagate(known, pending, deductions)
        if clash is not None:
            return Case(self._needed(deductions, set(self._terms[clash])), clash)
        self._budget.spend(len(self._rules))
        broken = next((source for source, rule in self._rules.items() if not truth(rule, known, False)), None)
        if broken is None:
            return frozenset(term for term, holds in known.items() if holds)
        self._splits += 1
        if self._splits > MAX_SPLITS:
            raise refuse("too_large", "The statements leave too many cases to go through.", self._budget.span)
        split = next(term for term in self._terms[broken] if term not in known)
        cases = []
        for holds in (True, False):
            outcome = self._explore(known | {split: holds}, deque(self._sources_of[split]))
            if not isinstance(outcome, Case):
                return outcome
            cases.append(outcome)
        wanted = {term for case in cases for term in self._used(case)}
        return Case(self._needed(deductions, wanted), None, split, tuple(cases))

    def _propagate(self, known: dict[str, bool], pending: deque[int], deductions: list[Deduction]) -> int | None:
        """The denial is used only when the premises give no more, so that proofs read forwards."""
        while True:
            self._budget.spend(1)
            idle = not pending
            if idle and DENIAL not in self._rules:
                return None
            source = DENIAL if idle else pending.popleft()
            if source == DENIAL and not idle:
                continue
            if (holds := truth(self._rules[source], known)) is False:
                return source
            forced = None if holds else self._forced(source, known)
            if forced is not None:
                known[forced.term] = forced.holds
                deductions.append(forced)
                if DENIAL in self._rules and truth(self._rules[DENIAL], known) is False:
                    return DENIAL
                pending.appendleft(source)
                pending.extend(self._sources_of[forced.term])
            elif idle:
                return None

    def _forced(self, source: int, known: dict[str, bool]) -> Deduction | None:
        """Each open term is tried in `known` itself, and taken out again."""
        rule = self._rules[source]
        for term in self._terms[source]:
            if term not in known:
                for holds in (True, False):
                    known[term] = not holds
                    is_refuted = truth(rule, known) is False
                    del known[term]
                    if is_refuted:
                        return Deduction(source, term, holds)
        return None

    def _needed(self, deductions: list[Deduction], wanted: set[str]) -> tuple[Deduction, ...]:
        kept = []
        for deduction in reversed(deductions):
            if deduction.term in wanted:
                kept.append(deduction)
                if truth(self._rules[deduction.source], {deduction.term: not deduction.holds}) is not False:
                    wanted.update(self._terms[deduction.source])
        return tuple(reversed(kept))

    def _used(self, case: Case) -> set[str]:
        sources = [deduction.source for deduction in case.deductions] + ([] if case.clash is None else [case.clash])
        return {term for source in sources for term in self._terms[source]}.union(*map(self._used, case.cases))

"""Turns each kind of question into claims to prove, and their findings into an answer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from wordstep.frames.logic import LOGIC_ASSUMPTIONS, Compared, LogicGraph, Placed, denial
from wordstep.frames.logic_solution import Finding, LogicSolution, Order, Refutation, Verdict
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.solver.logic.orders import OrderTheory
from wordstep.solver.logic.sets import SetTheory

Answer = tuple[str, Sequence[Finding]]

_MOST_WHOLE_CHAINS = 8


def solve_logic(text: str, graphs: Sequence[LogicGraph]) -> LogicSolution:
    """The answer on which all the graphs agree. Raises RefusalError."""
    outcomes: list[tuple[str, Verdict] | RefusalError] = []
    for graph in graphs:
        try:
            outcomes.append(_Inquiry(graph, text).run())
        except RefusalError as error:
            outcomes.append(error)
    first = outcomes[0]
    if isinstance(first, RefusalError) and all(isinstance(outcome, RefusalError) for outcome in outcomes):
        raise first
    verdicts = []
    for graph, outcome in zip(graphs, outcomes, strict=True):
        if isinstance(outcome, RefusalError) or isinstance(first, RefusalError) or outcome[0] != first[0]:
            if graph.if_rival:
                raise RefusalError(graph.if_rival)
            raise refuse("ambiguous", "The text can be read in ways that give different answers.", graph.question.span)
        verdicts.append(outcome[1])
    assert not isinstance(first, RefusalError)
    assumptions = {key for graph in graphs for key in graph.assumptions}
    if any(
        isinstance(finding.evidence, Refutation) and finding.evidence.thing == "member"
        for verdict in verdicts
        for finding in verdict.findings
    ):
        assumptions.add("existential_import")
    shown = tuple(LOGIC_ASSUMPTIONS[key] for key in sorted(assumptions))
    return LogicSolution(None, first[0], None, shown, derivations=(), verdicts=tuple(verdicts))


class _Inquiry:
    def __init__(self, graph: LogicGraph, text: str) -> None:
        self._graph = graph
        self._question = graph.question
        self._theory = OrderTheory(graph, text) if graph.scales else SetTheory(graph, text)
        self._examples = self._theory.examples()

    def run(self) -> tuple[str, Verdict]:
        answer, findings = {
            "whether": self._whether,
            "follows": self._follows,
            "options": self._options,
            "compare": self._compare,
            "sort": self._sort,
            "which": self._which,
        }[self._question.kind]()
        return answer, Verdict(tuple(findings), self._examples)

    def _open(self, *findings: Finding) -> list[Finding]:
        confirmed = [self._theory.confirm_open(finding) for finding in findings]
        if self._graph.if_open:
            raise RefusalError(self._graph.if_open)
        return confirmed

    def _whether(self) -> Answer:
        claim = self._question.claims[0].claim
        if (holds := self._theory.prove(claim)).proved:
            return "yes", [holds]
        if (fails := self._theory.prove(denial(claim))).proved:
            return "no", [fails]
        return "unknown", self._open(holds, fails)

    def _follows(self) -> Answer:
        finding = self._theory.prove(self._question.claims[0].claim)
        return ("valid", [finding]) if finding.proved else ("invalid", self._open(finding))

    def _options(self) -> Answer:
        options = self._question.claims
        findings = [self._theory.prove(option.claim) for option in options]
        holding = [option for option, finding in zip(options, findings, strict=True) if finding.proved]
        if len(holding) > 1:
            message = f"Options ({holding[0].label}) and ({holding[1].label}) must both hold."
            raise refuse("ambiguous", message, holding[1].span)
        if not holding:
            self._open(*findings)
            raise refuse("underdetermined", "None of the options has to hold.", self._question.span)
        return holding[0].label, [f if f.proved else self._theory.confirm_open(f) for f in findings]

    def _nearer(self, first: str, second: str) -> Finding:
        """Whether `first` is nearer than `second` to the end that the question counts from."""
        question = self._question
        return self._theory.prove(Compared(question.scale, first, "<" if question.end == "low" else ">", second))

    def _compare(self) -> Answer:
        first, second = self._question.items
        if (less := self._nearer(first, second)).proved:
            return "less", [less]
        if (greater := self._nearer(second, first)).proved:
            return "greater", [greater]
        self._refuse_tie(first, second)
        return "unknown", self._open(less, greater)

    def _one_order(self) -> list[str]:
        order = next(o for o in self._examples if isinstance(o, Order) and o.scale == self._question.scale)
        asked = set(self._question.items)
        items = [item for level in order.levels for item in level if item in asked]
        return items if self._question.end == "low" else items[::-1]

    def _sort(self) -> Answer:
        items = self._one_order()
        return ", ".join(items), [self._settled(first, second) for first, second in pairwise(items)]

    def _which(self) -> Answer:
        question, items = self._question, self._one_order()
        found = items[question.rank - 1]
        if len(items) == len(self._graph.names) and any(isinstance(p.claim, Placed) for p in self._graph.premises):
            placed = self._theory.prove(Placed(question.scale, found, question.rank, question.end))
            if placed.proved:
                return found, [placed]
            return self._left_open(found, placed)
        before, after = items[: question.rank - 1], items[question.rank :]
        onward, back = (
            self._stepping_stones(found, before, nearer=True),
            self._stepping_stones(found, after, nearer=False),
        )
        findings = [self._settled(item, onward.get(item, found)) for item in before]
        return found, findings + [self._settled(back.get(item, found), item) for item in after]

    def _stepping_stones(self, found: str, side: Sequence[str], nearer: bool) -> dict[str, str]:
        """For items on one side of `found`, a neighbour on the way to it. Whole chains would grow with the square."""
        if len(side) <= _MOST_WHOLE_CHAINS or not isinstance(self._theory, OrderTheory):
            return {}
        ladder, upward = self._theory.ladders[self._question.scale], nearer == (self._question.end == "high")
        stones: dict[str, str] = {}
        reached, wanted = [found], set(side)
        for stone in reached:
            for item in ladder.neighbours(stone, upward):
                if item in wanted and item not in stones:
                    stones[item] = stone
                    reached.append(item)
        return stones

    def _left_open(self, item: str, finding: Finding) -> Answer:
        self._open(finding)
        message = f"The text does not settle this: it may be {self._name(item)}, but need not be."
        raise refuse("underdetermined", message, self._question.span)

    def _settled(self, first: str, second: str) -> Finding:
        finding = self._nearer(first, second)
        if finding.proved:
            return finding
        self._refuse_tie(first, second)
        self._open(finding)
        message = f"The text leaves the order of {self._name(first)} and {self._name(second)} open. Compare those two."
        raise refuse("underdetermined", message, self._question.span)

    def _refuse_tie(self, first: str, second: str) -> None:
        tie = Compared(self._question.scale, first, "=", second)
        order = next(o for o in self._examples if isinstance(o, Order) and o.scale == tie.scale)
        if any(first in level and second in level for level in order.levels) and self._theory.prove(tie).proved:
            message = f"The text makes {self._name(first)} and {self._name(second)} equal, so neither comes first."
            raise refuse("impossible", message, self._question.span)

    def _name(self, item: str) -> str:
        return next(name.text for name in self._graph.names if name.id == item)

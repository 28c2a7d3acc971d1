"""Checks a logic solution: that its graphs are the text's, its evidence sound, and its answer what that shows."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from wordstep.frames.logic import LOGIC_ASSUMPTIONS, Claim, Compared, LogicGraph, Placed, Question, denial
from wordstep.frames.logic_solution import LogicSolution, Refutation, Verdict
from wordstep.frames.solution import Solution
from wordstep.lexicon.logic_words import mixes_tenses
from wordstep.lexicon.tokens import tokenize
from wordstep.lexicon.vocabulary import Lexicon, default_lexicon
from wordstep.solver.verifier.errors import VerificationError
from wordstep.solver.verifier.logic_ledger import audit
from wordstep.solver.verifier.logic_orders import check_orders
from wordstep.solver.verifier.logic_sets import check_sets


def verify_logic(text: str, graphs: Sequence[LogicGraph], solution: Solution, lexicon: Lexicon | None) -> None:
    if not isinstance(solution, LogicSolution) or len(solution.verdicts) != len(graphs):
        raise VerificationError("The solution does not have one proof for each reading.", (0, len(text)))
    if solution.value is not None or solution.unit is not None:
        raise VerificationError("A logic answer has no value and no unit.", (0, len(text)))
    tokens = tokenize(text)
    for graph, verdict in zip(graphs, solution.verdicts, strict=True):
        span = graph.question.span
        audit(tokens, graph, lexicon or default_lexicon())
        (check_orders if graph.scales else check_sets)(graph, verdict)
        if not _shows(graph, verdict, solution.answer):
            raise VerificationError(f'The evidence does not show that the answer is "{solution.answer}".', span)
        imports = any(isinstance(f.evidence, Refutation) and f.evidence.thing == "member" for f in verdict.findings)
        for key in (*graph.assumptions, *["existential_import"] * imports, *["same_time"] * mixes_tenses(tokens)):
            if LOGIC_ASSUMPTIONS.get(key) not in solution.assumptions:
                raise VerificationError(f"The answer rests on the assumption {key}, and does not show it.", span)


def _shows(graph: LogicGraph, verdict: Verdict, answer: str) -> bool:
    question = graph.question
    proved = {finding.claim for finding in verdict.findings if finding.proved}
    escaped = {finding.claim for finding in verdict.findings if not finding.proved}
    if question.kind == "options":
        labelled = [told.label for told in question.claims].count(answer) == 1
        return labelled and all(told.claim in (proved if told.label == answer else escaped) for told in question.claims)
    if question.kind == "sort":
        order = answer.split(", ")
        return sorted(order) == sorted(question.items) and all(_nearer(question, *p) in proved for p in pairwise(order))
    if question.kind == "which":
        return answer in question.items and _has_rank(graph, answer, proved)
    settled: dict[str, Claim]
    if question.kind == "compare":
        first, second = question.items
        settled = {"less": _nearer(question, first, second), "greater": _nearer(question, second, first)}
    elif question.kind == "whether":
        settled = {"yes": question.claims[0].claim, "no": denial(question.claims[0].claim)}
    else:
        settled = {"valid": question.claims[0].claim}
    if answer == ("invalid" if question.kind == "follows" else "unknown"):
        return graph.if_open is None and escaped.issuperset(settled.values())
    return settled.get(answer) in proved


def _nearer(question: Question, first: str, second: str) -> Compared:
    return Compared(question.scale, first, "<" if question.end == "low" else ">", second)


def _has_rank(graph: LogicGraph, item: str, proved: set[Claim]) -> bool:
    question = graph.question
    if len(question.items) == len(graph.names) and Placed(question.scale, item, question.rank, question.end) in proved:
        return True
    pairs = [
        (claim.left, claim.right)
        for claim in proved
        if isinstance(claim, Compared) and claim == _nearer(question, claim.left, claim.right)
    ]
    before = len(_reached(item, [(far, near) for near, far in pairs]).intersection(question.items))
    after = len(_reached(item, pairs).intersection(question.items))
    return (before, after) == (question.rank - 1, len(question.items) - question.rank)


def _reached(start: str, pairs: Sequence[tuple[str, str]]) -> set[str]:
    onward: dict[str, list[str]] = {}
    for first, second in pairs:
        onward.setdefault(first, []).append(second)
    reached, pending = set(), [start]
    while pending:
        fresh = onward.pop(pending.pop(), [])
        reached.update(fresh)
        pending += fresh
    return reached

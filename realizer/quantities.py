"""Orders the explanation of a quantity problem: each fact just before its first use, and the answer last."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from wordstep.frames.graph import Given, Graph, Relation, SetAside
from wordstep.frames.solution import Comparison, Solution, SolutionStep, Step, StepKind
from wordstep.lexicon.units import conversion, unit_of
from wordstep.realizer import operations
from wordstep.realizer.answers import tell_answer
from wordstep.realizer.comparisons import check_comparison, tell_comparison
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.structure import structured
from wordstep.realizer.systems import stated_by_system, tell_system
from wordstep.realizer.wording import Wording, join, sentence

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

_Phrasing = Callable[[Wording, SolutionStep, Relation], operations.Told]
_PRODUCTS = ("product", "percent")

PHRASINGS: dict[StepKind, tuple[_Phrasing, tuple[str, ...]]] = {
    "equate": (operations.tell_equate, ("same",)),
    "add": (operations.tell_sum, ("sum",)),
    "subtract": (operations.tell_sum, ("sum",)),
    "transfer": (operations.tell_sum, ("sum",)),
    "multiply": (operations.tell_product, ("product",)),
    "divide": (operations.tell_product, ("product",)),
    "convert": (operations.tell_product, ("product",)),
    "percent": (operations.tell_product, ("percent",)),
    "compare_additive": (tell_comparison, ("sum",)),
    "compare_multiplicative": (tell_comparison, _PRODUCTS),
    "difference": (operations.tell_difference, ("distance",)),
    "round_down": (operations.tell_whole_division, ("floor",)),
    "round_up": (operations.tell_whole_division, ("ceiling",)),
    "remainder": (operations.tell_whole_division, ("remainder",)),
    "gcd": (operations.tell_common, ("gcd",)),
    "lcm": (operations.tell_common, ("lcm",)),
    "square_root": (operations.tell_square_root, ("product",)),
    "power": (operations.tell_power, ("power",)),
    "root": (operations.tell_root, ("root", "power")),
    "round": (operations.tell_rounding, ("round",)),
    "largest": (operations.tell_statistic, ("largest",)),
    "smallest": (operations.tell_statistic, ("smallest",)),
    "median": (operations.tell_statistic, ("median",)),
    "mode": (operations.tell_statistic, ("mode",)),
}
"""For each kind of step that works one relation: its phrasing, and the operations that it can tell."""


def realize_quantities(text: str, graph: Graph, solution: Solution, lexicon: Lexicon | None) -> tuple[Step, ...]:
    derivation = solution.derivations[0]
    if len(derivation.values) != len(graph.quantities):
        raise RealizerError("The solution is for another reading.")
    words = Wording(text, graph, derivation.values, lexicon)
    untold = {given.quantity: given for given in reversed(graph.givens)}
    known = set(untold)
    steps: list[Step] = []
    for step in derivation.steps:
        told = _tell(words, step, known)
        fresh = [untold.pop(quantity) for quantity in step.inputs if quantity in untold]
        stated = _stated_by(words, step)
        steps += _facts(words, [given for given in fresh if given.quantity not in stated])
        steps += told
        known.add(step.target)
    if not known.issuperset(graph.wanted):
        raise RealizerError("No step finds the quantity that is asked for.")
    if graph.form is not None:
        steps += _facts(words, [untold[quantity] for quantity in graph.wanted if quantity in untold])
    answer, equation = tell_answer(words, solution.answer)
    source = untold[graph.asked].spans if graph.asked in untold else ()
    steps += [_set_aside(words, aside) for aside in graph.set_aside]
    steps.append(Step(sentence(answer), equation, (*source, graph.question), "answer"))
    return tuple(steps)


def _facts(words: Wording, givens: list[Given]) -> list[Step]:
    return [
        Step(sentence(fact), None, words.graph.quantities[given.quantity].spans or given.spans, "given")
        for given in sorted(givens, key=lambda given: (not given.spans, given.spans))
        if (fact := _fact(words, given))
    ]


def _tell(words: Wording, step: SolutionStep, known: set[int]) -> list[Step]:
    graph = words.graph
    if step.kind in ("compare_additive", "compare_multiplicative"):
        check_comparison(words, step, known)
    elif step.kind != "eliminate" and step.kind not in PHRASINGS:
        raise RealizerError(f'There is no phrasing for a step of the kind "{step.kind}".')
    if not 0 <= step.target < len(graph.quantities) or words.value(step.target) != step.value:
        raise RealizerError(f"The value of a {step.kind} step is not the solution's.")
    if not known.issuperset(step.inputs):
        raise RealizerError(f"A {step.kind} step uses a value that is neither given nor derived before.")
    if not all(0 <= index < len(graph.relations) for index in step.relations()):
        raise RealizerError(f"A {step.kind} step rests on a relation that the reading does not have.")
    if step.kind == "eliminate":
        return tell_system(words, step)
    phrasing, fitting = PHRASINGS[step.kind]
    if step.relation is None or (relation := graph.relations[step.relation]).operation not in fitting:
        raise RealizerError(f"A {step.kind} step needs a {' or '.join(fitting)} relation.")
    text, equation = phrasing(words, step, relation)
    if phrasing in (operations.tell_equate, operations.tell_sum) and equation is None and not relation.note:
        # Nothing was worked out, so say it only if the reader has not heard it and is not about to.
        said = [words.statement(quantity) for quantity in step.inputs]
        if step.target == graph.asked or words.statement(step.target) in said:
            return []
    return [structured(Step(join(relation.note, sentence(text)), equation, relation.spans), words, step, relation)]


def _stated_by(words: Wording, step: SolutionStep) -> set[int]:
    """The inputs that need no sentence of their own; a comparison says its delta or factor."""
    if isinstance(step.operand, Comparison):
        return set(step.inputs) - {step.operand.actor, step.operand.reference}
    return stated_by_system(words, step) if step.kind == "eliminate" else set()


def _fact(words: Wording, given: Given) -> str:
    """What a given says; nothing for a bare number, which the step that uses it shows."""
    label = words.label(given.quantity)
    if given.source != "constant":
        return words.statement(given.quantity) if label.subject or label.verb or label.plural else ""
    whole, _, part = given.constant.partition("/")
    number = words.number(given.quantity)
    if whole == "number":
        return ""
    if conversion(whole, part) is not None and (big := unit_of(whole)) and (small := unit_of(part)):
        return f"1 {big.name} is {number} {small.name if words.is_one(given.quantity) else small.plural}"
    if label.subject:
        return words.statement(given.quantity)
    if not part:
        return f"1 {whole} is {number}"
    return f"1 {whole} has {number} {part if given.value == 1 else words.lexicon.plural(part)}"


def _set_aside(words: Wording, aside: SetAside) -> Step:
    about, asked = (words.strip('"') for words in (aside.about, aside.asked))
    reason = f'that is about "{about}" and the question is about "{asked}"'
    if not aside.about or not aside.asked:
        reason = "the question is about something else"
    text = f"{words.statement(aside.quantity)}, but {reason}, so the {words.figure(aside.quantity)} is not needed"
    return Step(sentence(text), None, words.graph.quantities[aside.quantity].spans, "set_aside")

"""Orders the explanation of a quantity problem: each fact just before its first use, and the answer last."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from wordstep.frames.graph import Graph, Relation
from wordstep.frames.reading import Reading
from wordstep.frames.solution import Solution, SolutionStep, Step, StepKind
from wordstep.realizer import operations
from wordstep.realizer.answers import tell_answer
from wordstep.realizer.comparisons import check_comparison, tell_comparison
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.factoring import factored
from wordstep.realizer.facts import Facts
from wordstep.realizer.idleness import answering, as_division, unit_rates, worth_telling
from wordstep.realizer.source import Source
from wordstep.realizer.structure import structured
from wordstep.realizer.systems import tell_system
from wordstep.realizer.wording import Wording, join, sentence

if TYPE_CHECKING:
    from wordstep.lexicon.vocabulary import Lexicon

_Phrasing = Callable[[Wording, SolutionStep, Relation], operations.Told]
_COMPARISONS = ("compare_additive", "compare_multiplicative")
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


def realize_quantities(reading: Reading, graph: Graph, solution: Solution, lexicon: Lexicon | None) -> tuple[Step, ...]:
    derivation = solution.derivations[0]
    if len(derivation.values) != len(graph.quantities):
        raise RealizerError("The solution is for another reading.")
    words, source = Wording(reading.text, graph, derivation.values, lexicon), Source(reading, graph)
    _check(words, derivation.steps)
    graph, derivation = factored(words, derivation)
    if graph.relations != words.graph.relations:
        words = Wording(reading.text, graph, derivation.values, lexicon)
    divisors = unit_rates(words, derivation.steps)
    working = [step for step in worth_telling(words, derivation.steps) if step.target not in divisors]
    targets = {step.target for step in working}
    facts = Facts(words, source, derivation.steps)
    answer, equation = tell_answer(words, source, solution.answer)
    words.answering = answering(words, derivation.steps, answer, bool(source.sentences))
    steps: list[Step] = []
    pending: list[SolutionStep] = []
    for step in derivation.steps:
        pending.append(step)
        if step.target in targets:
            steps += facts.needed_by(pending, step is working[-1])
            steps += facts.set_aside() if step is working[-1] else []
            told = _tell(words, step, facts, divisors)
            is_repeat = [each.text for each in told] == [each.text for each in steps[-1:]]
            steps += [] if is_repeat else told
            pending = []
    steps += facts.needed_by(pending, True) if pending else []
    steps += facts.remaining()
    given = next((given.spans for given in graph.givens if given.quantity == graph.asked), ())
    return (*steps, Step(sentence(answer), equation, (*given, graph.question), "answer"))


def _check(words: Wording, steps: Sequence[SolutionStep]) -> None:
    known = {given.quantity for given in words.graph.givens}
    for step in steps:
        _check_step(words, step, known)
        known.add(step.target)
    if not known.issuperset(words.graph.wanted):
        raise RealizerError("No step finds the quantity that is asked for.")


def _check_step(words: Wording, step: SolutionStep, known: set[int]) -> None:
    graph = words.graph
    if step.kind in _COMPARISONS:
        check_comparison(words, step, known)
    elif step.kind != "eliminate" and step.kind not in PHRASINGS:
        raise RealizerError(f'There is no phrasing for a step of the kind "{step.kind}".')
    if not 0 <= step.target < len(graph.quantities) or words.value(step.target) != step.value:
        raise RealizerError(f"The value of a {step.kind} step is not the solution's.")
    if not known.issuperset(step.inputs):
        raise RealizerError(f"A {step.kind} step uses a value that is neither given nor derived before.")
    if not all(0 <= index < len(graph.relations) for index in step.relations()):
        raise RealizerError(f"A {step.kind} step rests on a relation that the reading does not have.")
    if step.kind != "eliminate":
        fitting = PHRASINGS[step.kind][1]
        if step.relation is None or graph.relations[step.relation].operation not in fitting:
            raise RealizerError(f"A {step.kind} step needs a {' or '.join(fitting)} relation.")


def _tell(words: Wording, step: SolutionStep, facts: Facts, divisors: Mapping[int, int]) -> list[Step]:
    if step.relation is None:
        return tell_system(words, step, facts.are_quoted)
    relation = words.graph.relations[step.relation]
    if relation.operands[0] in divisors:
        step, relation = as_division(step, relation, divisors[relation.operands[0]])
    if step.kind in _COMPARISONS:
        text, equation = tell_comparison(words, step, relation, is_stated=not facts.is_left_to(step))
    else:
        text, equation = PHRASINGS[step.kind][0](words, step, relation)
    return [structured(Step(join(relation.note, sentence(text)), equation, relation.spans), words, step, relation)]

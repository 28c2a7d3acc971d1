"""Classes and individuals. The claims can all hold exactly when each thing that they call for can exist."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from wordstep.frames.logic import Claim, Formula, LogicGraph, Member, Quantified, denial
from wordstep.frames.logic_solution import DENIAL, Case, Example, Finding, Refutation, Thing, World
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.solver.logic.budget import Budget
from wordstep.solver.logic.cases import CaseSearch, truth

_IMPORTED = -2
_UNPROVED = Case(())


def _not(formula: Formula) -> Formula:
    return Formula("not", parts=(formula,))


def _is_universal(claim: Claim) -> bool:
    return isinstance(claim, Quantified) and (claim.quantifier == "all") != claim.negated


def _says(claim: Claim) -> Formula:
    """What a claim says of its thing: of everything, of its witness, or of its individual."""
    if isinstance(claim, Member):
        return _not(claim.predicate) if claim.negated else claim.predicate
    assert isinstance(claim, Quantified)
    wanted = claim.predicate if claim.quantifier == "some" else _not(claim.predicate)
    witness = Formula("and", parts=(claim.subject, wanted))
    return _not(witness) if _is_universal(claim) else witness


def find_world(claims: Mapping[int, Claim], inhabited: Sequence[str], budget: Budget) -> World | Refutation:
    """A small world in which the claims hold and the classes `inhabited` have members, or why there is none."""
    universal = {source: _says(claim) for source, claim in claims.items() if _is_universal(claim)}
    things: list[Thing] = []
    found: list[dict[str, bool]] = []  # the classes of each thing
    for start, own in _called_for(claims, inhabited):
        if start.thing != "individual" and _is_there(own, found, budget):
            continue
        outcome = CaseSearch(own | universal, budget).run()
        if isinstance(outcome, Case):
            case = Case(
                tuple(deduction for deduction in outcome.deductions if deduction.source != _IMPORTED),
                outcome.clash,
                outcome.split,
                outcome.cases,
            )
            return Refutation(start.thing, case, start.source, start.name)
        things.append(Thing(start.name if start.thing == "individual" else "", tuple(sorted(outcome))))
        found.append(dict.fromkeys(outcome, True))
    return World(tuple(things))


def _is_there(wanted: Mapping[int, Formula], found: Sequence[Mapping[str, bool]], budget: Budget) -> bool:
    budget.spend(len(found) // 4)
    return any(truth(rule, classes, False) for classes in found for rule in wanted.values())


def _called_for(
    claims: Mapping[int, Claim], inhabited: Sequence[str]
) -> Iterator[tuple[Refutation, dict[int, Formula]]]:
    """Each thing that has to exist, with what is said of it alone."""
    individuals: dict[str, dict[int, Formula]] = {}
    for source, claim in claims.items():
        if isinstance(claim, Member):
            individuals.setdefault(claim.individual, {})[source] = _says(claim)
    for name, own in individuals.items():
        yield Refutation("individual", _UNPROVED, name=name), own
    for source, claim in claims.items():
        if isinstance(claim, Quantified) and not _is_universal(claim):
            yield Refutation("witness", _UNPROVED, source), {source: _says(claim)}
    for term in inhabited:
        yield Refutation("member", _UNPROVED, name=term), {_IMPORTED: Formula("term", term)}


def _sources(case: Case) -> set[int]:
    own = {deduction.source for deduction in case.deductions} | (set() if case.clash is None else {case.clash})
    return own.union(*map(_sources, case.cases))


class SetTheory:
    def __init__(self, graph: LogicGraph, text: str) -> None:
        self._graph = graph
        self._text = text
        self._span = graph.question.span
        self._budget = Budget(self._span)
        self._premises = {n: told.claim for n, told in enumerate(graph.premises)}
        self._classes = [term.id for term in graph.terms]
        self._imported = self._classes if graph.existential_import else []

    def examples(self) -> tuple[Example, ...]:
        world = find_world(self._premises, self._imported, self._budget)
        if isinstance(world, Refutation):
            raise self._contradiction(world)
        return (world,)

    def prove(self, claim: Claim) -> Finding:
        return Finding(claim, find_world({DENIAL: denial(claim)} | self._premises, self._imported, self._budget))

    def confirm_open(self, finding: Finding) -> Finding:
        """A counter-example that stands however the doubts fall, and whether or not classes have members."""
        claims = {DENIAL: denial(finding.claim)} | self._premises
        inhabited = [] if self._graph.existential_import is False else self._classes
        world = find_world(claims, inhabited, self._budget)
        if isinstance(world, Refutation):
            raise refuse(
                "ambiguous",
                f"The answer turns on whether there is anything that {self._holds(world.name)}. Say so in the text,"
                " or choose with --existential-import yes or no.",
                self._span,
            )
        if self._graph.doubts:
            first = len(self._premises)
            doubts = dict(enumerate(self._graph.doubts, first))
            world = find_world(claims | {n: doubt.claim for n, doubt in doubts.items()}, inhabited, self._budget)
            if isinstance(world, Refutation):
                raise RefusalError(doubts[max(_sources(world.case) | {first})].refusal)
        return Finding(finding.claim, world)

    def _holds(self, term_id: str) -> str:
        return next(term.holds for term in self._graph.terms if term.id == term_id)

    def _contradiction(self, refutation: Refutation) -> RefusalError:
        spans = [self._graph.premises[source].span for source in sorted(_sources(refutation.case))]
        quoted = " ".join('"' + " ".join(self._text[start:end].split()) + '"' for start, end in spans)
        if refutation.thing == "member":
            lead = f"With --existential-import yes something {self._holds(refutation.name)}, which these rule out"
        else:
            lead = "These statements cannot all be true"
        return refuse("contradiction", f"{lead}: {quoted}", spans[-1])

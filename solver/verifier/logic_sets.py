"""Checks evidence about classes: a world by evaluating every claim in it, a refutation by truth tables."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import product

from wordstep.frames.logic import Claim, Formula, LogicGraph, Member, Quantified, denial, terms_of
from wordstep.frames.logic_solution import DENIAL, Case, Refutation, Thing, Verdict, World
from wordstep.solver.verifier.errors import VerificationError


def check_sets(graph: LogicGraph, verdict: Verdict) -> None:
    span = graph.question.span
    premises = [told.claim for told in graph.premises]
    classes = [term.id for term in graph.terms]
    if len(verdict.examples) != 1 or not _fits(verdict.examples[0], premises, classes * bool(graph.existential_import)):
        raise VerificationError("Nothing shows that the premises can all be true.", span)
    for finding in verdict.findings:
        denied = denial(finding.claim)
        if isinstance(finding.evidence, Refutation):
            if not _refutes(finding.evidence, dict(enumerate(premises)) | {DENIAL: denied}, graph):
                raise VerificationError("A step of the derivation does not follow.", span)
            continue
        # Unless the user allows empty classes, a counter-example must not rest on one, nor on a doubt.
        claims = [*premises, denied, *(doubt.claim for doubt in graph.doubts)]
        if not _fits(finding.evidence, claims, [] if graph.existential_import is False else classes):
            raise VerificationError("The counter-example does not fit the premises and break the claim.", span)


def _true_of(formula: Formula, classes: Collection[str]) -> bool:
    if formula.op == "term":
        return formula.term in classes
    if formula.op == "not":
        return not _true_of(formula.parts[0], classes)
    return (all if formula.op == "and" else any)(_true_of(part, classes) for part in formula.parts)


def _true_in(claim: Claim, things: Sequence[Thing]) -> bool:
    if isinstance(claim, Member):
        named = [thing for thing in things if thing.name == claim.individual]
        return len(named) == 1 and _true_of(claim.predicate, named[0].terms) != claim.negated
    if not isinstance(claim, Quantified):
        return False
    values = (_true_of(claim.predicate, thing.terms) for thing in things if _true_of(claim.subject, thing.terms))
    return (all(values) if claim.quantifier == "all" else any(values)) != claim.negated


def _fits(world: object, claims: Sequence[Claim], inhabited: Sequence[str]) -> bool:
    if not isinstance(world, World):
        return False
    filled = {term for thing in world.things for term in thing.terms}
    return filled.issuperset(inhabited) and all(_true_in(claim, world.things) for claim in claims)


def _refutes(proof: Refutation, claims: Mapping[int, Claim], graph: LogicGraph) -> bool:
    name = proof.name if proof.thing == "individual" else ""
    # A claim that is true in the empty world says something of every thing. Any other says that a thing exists.
    usable = {
        source: claim
        for source, claim in claims.items()
        if (claim.individual == name if isinstance(claim, Member) else _true_in(claim, ()))
    }
    known = {}
    if proof.thing == "witness":
        if not isinstance(claims.get(proof.source), Quantified) or proof.source in usable:
            return False
        usable[proof.source] = claims[proof.source]
    elif proof.thing == "member":
        if not graph.existential_import or all(term.id != proof.name for term in graph.terms):
            return False
        known[proof.name] = True
    elif all(individual.id != name for individual in graph.names):
        return False
    return _closes(proof.case, known, usable, name)


def _closes(case: Case, known: Mapping[str, bool], usable: Mapping[int, Claim], name: str) -> bool:
    known = dict(known)
    for step in case.deductions:
        if step.term in known or not _rules_out(usable.get(step.source), known | {step.term: not step.holds}, name):
            return False
        known[step.term] = step.holds
    if case.clash is not None:
        return _rules_out(usable.get(case.clash), known, name)
    return len(case.cases) == 2 and all(
        _closes(branch, known | {case.split: holds}, usable, name)
        for branch, holds in zip(case.cases, (True, False), strict=True)
    )


def _rules_out(claim: Claim | None, known: Mapping[str, bool], name: str) -> bool:
    """Whether the claim is false of the thing, however its unknown classes are filled in."""
    if claim is None:
        return False
    unknown = [term for term in terms_of(claim) if term not in known]
    inside = [term for term in terms_of(claim) if known.get(term)]
    for values in product((True, False), repeat=len(unknown)):
        thing = Thing(name, (*inside, *(term for term, holds in zip(unknown, values, strict=True) if holds)))
        if _true_in(claim, [thing]):
            return False
    return True

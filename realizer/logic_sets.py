"""Tells derivations and counter-examples about classes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.logic import ANYTHING, Claim, Formula, LogicGraph, Member, Quantified, denial, terms_of
from wordstep.frames.logic_solution import DENIAL, Case, Finding, Refutation, Thing, World
from wordstep.frames.solution import Step
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.logic_words import capitalized, joined, quoted


def set_steps(text: str, graph: LogicGraph, findings: Sequence[Finding]) -> Iterator[Step]:
    teller = _Teller(text, graph)
    for finding in findings:
        if isinstance(finding.evidence, Refutation):
            yield from teller.derivation(finding.claim, finding.evidence)
        elif isinstance(finding.evidence, World):
            yield teller.counter_example(finding.claim, finding.evidence)
        else:
            raise RealizerError("A claim about classes has evidence about an order.")


def claim_in_words(graph: LogicGraph, claim: Claim) -> str:
    return _Teller("", graph).sentence(claim)


class _Teller:
    def __init__(self, text: str, graph: LogicGraph) -> None:
        self._text = text
        self._graph = graph
        self._terms = {term.id: term for term in graph.terms}
        self._names = {name.id: name for name in graph.names}

    def derivation(self, claim: Claim, proof: Refutation) -> Iterator[Step]:
        granted: set[str] = set()
        if proof.thing == "member":
            yield self._step(f"Take something that {self._terms[proof.name].holds}.")
        elif proof.thing == "witness" and proof.source != DENIAL:
            yield self._step("Take one such thing.", proof.source)
        elif proof.thing == "witness" and isinstance(claim, Quantified):
            granted = set(claim.subject.terms())
            yield self._step(f"Take anything{self._that(claim.subject)}.")
        steps = list(self._case(proof.case, claim, proof, granted, supposed=False))
        yield from steps
        conclusion = f"So {self.sentence(claim)}."
        if not steps or not steps[-1].text.endswith(conclusion):
            yield self._step(conclusion)

    def counter_example(self, claim: Claim, world: World) -> Step:
        asked = terms_of(claim)
        if isinstance(claim, Member):
            thing = next(thing for thing in world.things if thing.name == claim.individual)
            return self._step(f"It breaks no premise if {self._described(thing, asked)}.")
        if world.things:
            count = "is just one thing" if len(world.things) == 1 else f"are just {len(world.things)} things"
            scene = f"Suppose there {count}: {'; '.join(self._described(thing, asked) for thing in world.things)}."
        else:
            scene = "Suppose that these classes have no members."
        return self._step(f"{scene} That breaks no premise, and then {self.sentence(denial(claim))}.")

    def _case(self, case: Case, claim: Claim, proof: Refutation, granted: set[str], supposed: bool) -> Iterator[Step]:
        who = proof.name if proof.thing == "individual" else ""
        quoted_already = {proof.source} if proof.thing == "witness" else set()
        for step in case.deductions:
            fact = self._about(who, Formula("term", step.term), step.holds)
            if step.source == DENIAL:
                if step.term not in granted:
                    yield self._step(self._supposition(claim, fact, supposed))
                    supposed = True
            elif not self._states(step.source, proof):
                yield self._step(f"So {fact}.", step.source)
            elif step.source not in quoted_already:
                quoted_already.add(step.source)
                yield self._step("", step.source)
        if case.clash is None:
            for branch, holds in zip(case.cases, (True, False), strict=True):
                fact = self._about(who, Formula("term", case.split), holds)
                yield self._step(f"{'In one case' if holds else 'In the other case'}, {fact}.")
                yield from self._case(branch, claim, proof, granted, supposed)
        elif case.clash != DENIAL:
            span = self._graph.premises[case.clash].span
            yield Step(f"That cannot be, since the text says: {quoted(self._text, span)}", None, (span,))
        elif supposed:
            yield self._step("That goes against what was supposed.")

    def _supposition(self, claim: Claim, fact: str, again: bool) -> str:
        if again:
            return f"By what was supposed, {fact}."
        denied = denial(claim)
        if isinstance(denied, Quantified) and (denied.quantifier == "all") != denied.negated:
            return f"Suppose that {self.sentence(denied)}. Then {fact}."
        return f"Suppose that {fact}."

    def _states(self, source: int, proof: Refutation) -> bool:
        """Whether the premise says outright what is deduced from it, so that "So ..." would only repeat it."""
        claim = self._graph.premises[source].claim
        direct = isinstance(claim, Member) or (proof.thing == "witness" and source == proof.source)
        return direct and isinstance(claim, Member | Quantified) and claim.predicate.op != "or"

    def _step(self, sentence: str, source: int | None = None) -> Step:
        if source is None:
            return Step(capitalized(sentence), None, (self._graph.question.span,))
        span = self._graph.premises[source].span
        return Step(f"{quoted(self._text, span)} {sentence}".rstrip(), None, (span,))

    def _described(self, thing: Thing, asked: Sequence[str]) -> str:
        parts = [Formula("term", term) for term in self._terms if term in thing.terms]
        parts += [Formula("not", parts=(Formula("term", term),)) for term in asked if term not in thing.terms]
        whole = Formula("and", parts=tuple(parts))
        return self._about(thing.name, whole, True) if thing.name else f"one{self._that(whole)}"

    def sentence(self, claim: Claim) -> str:
        if isinstance(claim, Member):
            return self._about(claim.individual, claim.predicate, not claim.negated)
        assert isinstance(claim, Quantified)
        who = "everything" if claim.quantifier == "all" else "nothing"
        if (claim.quantifier == "all") == claim.negated:
            who = "something"
        holds = claim.quantifier == "some" or not claim.negated
        if claim.predicate.op == "not" and who == "everything":
            who, holds = "nothing", False
        return f"{who}{self._that(claim.subject)} {self._phrase(claim.predicate, holds, False)}"

    def _about(self, individual: str, formula: Formula, holds: bool) -> str:
        name = self._names.get(individual)
        return f"{name.text if name else 'it'} {self._phrase(formula, holds, bool(name and name.plural))}"

    def _that(self, formula: Formula) -> str:
        return "" if formula == ANYTHING else f" that {self._phrase(formula, True, False)}"

    def _phrase(self, formula: Formula, holds: bool, plural: bool) -> str:
        if formula.op == "not":
            return self._phrase(formula.parts[0], not holds, plural)
        if formula == ANYTHING:
            return ("exist" if plural else "exists") if holds else "does not exist"
        if formula.op != "term":
            parts = [self._phrase(part, holds, plural) for part in formula.parts]
            return joined(parts, "and" if (formula.op == "and") == holds else "or")
        term = self._terms[formula.term]
        phrase = term.holds if holds else term.fails
        if not plural or phrase.startswith("can"):
            return phrase
        if phrase.startswith("is "):
            return f"are {phrase[3:]}"
        return term.fails.replace("does not ", "" if holds else "do not ", 1)

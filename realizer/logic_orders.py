"""Tells chains, searches and counter-examples about orders."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordstep.frames.logic import Compared, LogicGraph, Placed
from wordstep.frames.logic_solution import Chain, Chains, EveryOrder, Finding, Order
from wordstep.frames.solution import Step
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.logic_words import joined, quoted


def order_steps(text: str, graph: LogicGraph, findings: Sequence[Finding]) -> list[Step]:
    teller = _Teller(text, graph)
    steps = [step for finding in findings for step in teller.steps(finding, last=finding is findings[-1])]
    return list(dict.fromkeys(steps))


class _Teller:
    def __init__(self, text: str, graph: LogicGraph) -> None:
        self._text = text
        self._graph = graph
        self._names = {name.id: name.text for name in graph.names}

    def steps(self, finding: Finding, last: bool) -> Iterator[Step]:
        claim, evidence, asked = finding.claim, finding.evidence, (self._graph.question.span,)
        if not isinstance(claim, Compared | Placed):
            raise RealizerError("A claim about classes is in a graph about an order.")
        scale = next(scale for scale in self._graph.scales if scale.id == claim.scale)
        way = f"from {scale.low} to {scale.high}"
        if isinstance(evidence, Chains):
            for chain in evidence.chains:
                yield from map(self._premise, chain.links)
                if len(chain.links) > 1 or (last and len(evidence.chains) == 1 and self._graph.question.claims):
                    yield self._chain(chain, way)
        elif isinstance(evidence, EveryOrder):
            for source, told in enumerate(self._graph.premises):
                if getattr(told.claim, "scale", None) == claim.scale:
                    yield self._premise(source)
            if evidence.only is None:
                yield Step(f"In every order that fits these, {self._claim(claim, scale.low, scale.high)}.", None, asked)
            else:
                listed, equation = self._order(evidence.only)
                yield Step(f"Only one order fits all of these, {way}: {listed}.", equation, asked)
        elif isinstance(evidence, Order):
            listed, equation = self._order(evidence)
            yield Step(f"The order {way} could be: {listed}. That breaks no premise.", equation, asked)
        else:
            raise RealizerError("A claim about an order has evidence about classes.")

    def _premise(self, source: int) -> Step:
        told = self._graph.premises[source]
        spans = (told.lead, told.span) if told.lead else (told.span,)
        return Step(quoted(self._text, *spans), None, spans)

    def _chain(self, chain: Chain, way: str) -> Step:
        names = [self._names[item] for item in chain.items]
        rises = zip(chain.strict, names[1:], strict=True)
        equation = names[0] + "".join(f" {'<' if strict else '≤'} {name}" for strict, name in rises)
        relation = "before" if True in chain.strict else "before or level with"
        spans = tuple(self._graph.premises[source].span for source in chain.links)
        return Step(f"So, {way}, we find {names[0]} {relation} {names[-1]}.", equation, spans)

    def _order(self, order: Order) -> tuple[str, str]:
        levels = [[self._names[item] for item in level] for level in order.levels]
        listed = ", ".join(joined(level) + (" (tied)" if len(level) > 1 else "") for level in levels)
        return listed, " < ".join(" = ".join(level) for level in levels)

    def _claim(self, claim: Compared | Placed, low: str, high: str) -> str:
        how = "never" if claim.negated else "always"
        if isinstance(claim, Placed):
            end = low if claim.end == "low" else high
            return f"we {how} find {self._names[claim.item]} in place {claim.rank}, counting from the {end}"
        relation = {"<": "before", ">": "after", "=": "level with"}[claim.relation]
        return f"from {low} to {high}, we {how} find {self._names[claim.left]} {relation} {self._names[claim.right]}"

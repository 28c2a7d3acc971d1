"""Orders. Comparisons alone are settled by chains; places need a search."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice

from wordstep.frames.logic import Claim, Compared, LogicGraph, OrderClaim, Placed, denial
from wordstep.frames.logic_solution import DENIAL, Chain, Chains, EveryOrder, Finding, Order
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.solver.logic.arrangements import MAX_ITEMS, Levels, arrangements
from wordstep.solver.logic.budget import Budget
from wordstep.solver.logic.chains import Ladder, steps_up


class OrderTheory:
    def __init__(self, graph: LogicGraph, text: str) -> None:
        self._graph = graph
        self._text = text
        self._items = [name.id for name in graph.names]
        self._ties = {scale.id: scale.ties for scale in graph.scales}
        self._premises: dict[str, dict[int, OrderClaim]] = {scale: {} for scale in self._ties}
        for n, told in enumerate(graph.premises):
            assert isinstance(told.claim, Compared | Placed)
            self._premises[told.claim.scale][n] = told.claim
        self._budget = Budget(graph.question.span)
        self.ladders = {scale: Ladder(premises, self._budget) for scale, premises in self._premises.items()}

    def examples(self) -> tuple[Order, ...]:
        orders = []
        for scale, premises in self._premises.items():
            levels = self._fit(premises, scale)
            if levels is None:
                raise self._contradiction(scale)
            orders.append(Order(scale, levels))
        return tuple(orders)

    def prove(self, claim: Claim) -> Finding:
        assert isinstance(claim, Compared | Placed)
        premises = self._premises[claim.scale]
        if chains := self._chains(claim, self.ladders[claim.scale]):
            return Finding(claim, Chains(chains))
        denied = denial(claim)
        assert isinstance(denied, Compared | Placed)
        if (levels := self._fit(premises | {DENIAL: denied}, claim.scale)) is not None:
            return Finding(claim, Order(claim.scale, levels))
        fits = self._search(premises.values(), claim.scale, 2)
        return Finding(claim, EveryOrder(Order(claim.scale, fits[0]) if len(fits) == 1 else None))

    def confirm_open(self, finding: Finding) -> Finding:
        return finding

    def _chains(self, claim: OrderClaim, ladder: Ladder) -> tuple[Chain, ...]:
        """Chains that prove the claim, or none."""
        if isinstance(claim, Placed):
            return self._place_chains(claim, ladder)
        if claim.relation == "=" and claim.negated:
            apart = ladder.chain(claim.left, claim.right, True) or ladder.chain(claim.right, claim.left, True)
            return (apart,) if apart else ()
        found = [ladder.chain(*step) for step in steps_up(claim)]
        return tuple(chain for chain in found if chain) if all(found) else ()

    def _place_chains(self, claim: Placed, ladder: Ladder) -> tuple[Chain, ...]:
        others = [item for item in self._items if item != claim.item]
        strict = not claim.negated
        below = [chain for item in others if (chain := ladder.chain(item, claim.item, strict))]
        above = [chain for item in others if (chain := ladder.chain(claim.item, item, strict))]
        lower = claim.rank - 1 if claim.end == "low" else len(self._items) - claim.rank
        higher = len(others) - lower
        if not claim.negated:
            return (*below, *above) if (len(below), len(above)) == (lower, higher) else ()
        if len(below) > lower:
            return tuple(below[: lower + 1])
        return tuple(above[: higher + 1]) if len(above) > higher else ()

    def _fit(self, claims: Mapping[int, OrderClaim], scale: str) -> Levels | None:
        levels = Ladder(claims, self._budget).levels(self._items)
        if isinstance(levels, Chain):
            return None
        if not self._ties[scale] and len(levels) < len(self._items):
            return None
        if all(any(steps_up(claim)) for claim in claims.values()):
            return levels
        return next(iter(self._search(claims.values(), scale, 1)), None)

    def _search(self, claims: Iterable[OrderClaim], scale: str, most: int) -> list[Levels]:
        if len(self._items) > MAX_ITEMS:
            message = f"Places can be worked out for at most {MAX_ITEMS} things, and the text has {len(self._items)}."
            raise refuse("too_large", message, self._graph.question.span)
        return list(islice(arrangements(self._items, list(claims), self._ties[scale]), most))

    def _contradiction(self, scale: str) -> RefusalError:
        premises = self._premises[scale]
        cycle = self.ladders[scale].levels(self._items)
        if isinstance(cycle, Chain):
            names = {name.id: name.text for name in self._graph.names}
            steps = zip(cycle.strict, cycle.items[1:], strict=True)
            shown = names[cycle.items[0]] + "".join(f" {'<' if rises else '≤'} {names[item]}" for rises, item in steps)
            last = self._graph.premises[max(cycle.links)].span
            return refuse("contradiction", f"The comparisons go round in a circle: {shown}.", last)
        needed = dict(premises)
        for source in premises:
            fewer = {n: claim for n, claim in needed.items() if n != source}
            if self._fit(fewer, scale) is None:
                needed = fewer
        spans = [self._graph.premises[source].span for source in needed]
        quoted = " ".join('"' + " ".join(self._text[start:end].split()) + '"' for start, end in spans)
        return refuse("contradiction", f"No order fits all of these: {quoted}", spans[-1])

"""Checks evidence about orders. Its search slots items into a growing order, where the solver's fills places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from wordstep.frames.logic import Claim, Compared, LogicGraph, Placed, denial
from wordstep.frames.logic_solution import Chain, Chains, EveryOrder, Finding, Order, Verdict
from wordstep.solver.verifier.errors import VerificationError

Levels = tuple[tuple[str, ...], ...]
_SIGNS = {"<": -1, "=": 0, ">": 1}


def check_orders(graph: LogicGraph, verdict: Verdict) -> None:
    span = graph.question.span
    shown = [example.scale for example in verdict.examples if isinstance(example, Order) and _fits(example, graph, ())]
    if shown != [scale.id for scale in graph.scales]:
        raise VerificationError("Nothing shows that the premises can all be true.", span)
    for finding in verdict.findings:
        if not _is_sound(finding, graph):
            what = "derivation does not follow" if finding.proved else "counter-example does not fit the premises"
            raise VerificationError(f"The {what}.", span)


def _is_sound(finding: Finding, graph: LogicGraph) -> bool:
    claim, evidence = finding.claim, finding.evidence
    if not isinstance(claim, Compared | Placed) or all(scale.id != claim.scale for scale in graph.scales):
        return False
    if isinstance(evidence, Chains):
        return all(_links_hold(chain, claim.scale, graph) for chain in evidence.chains) and _chains_prove(
            claim, evidence.chains, len(graph.names)
        )
    if isinstance(evidence, EveryOrder):
        premises = _premises(graph, claim.scale)
        if next(_orders(graph, claim.scale, [denial(claim), *premises]), None) is not None:
            return False
        if evidence.only is None:
            return True
        return _fits(evidence.only, graph, [claim]) and len(list(islice(_orders(graph, claim.scale, premises), 2))) == 1
    return isinstance(evidence, Order) and evidence.scale == claim.scale and _fits(evidence, graph, [denial(claim)])


def _premises(graph: LogicGraph, scale: str) -> list[Claim]:
    return [told.claim for told in graph.premises if getattr(told.claim, "scale", None) == scale]


def _may_tie(graph: LogicGraph, scale: str) -> bool:
    return any(known.ties for known in graph.scales if known.id == scale)


def _fits(order: object, graph: LogicGraph, more: Sequence[Claim]) -> bool:
    if not isinstance(order, Order):
        return False
    items = sorted(item for level in order.levels for item in level)
    if items != sorted(name.id for name in graph.names) or not all(order.levels):
        return False
    if not _may_tie(graph, order.scale) and len(order.levels) != len(items):
        return False
    return _can_hold([*_premises(graph, order.scale), *more], order.levels, len(items))


def _can_hold(claims: Sequence[Claim], levels: Levels, count: int) -> bool:
    """False when a claim is already broken. Once all `count` items are in, that is whether all the claims hold."""
    height = {item: n for n, level in enumerate(levels) for item in level}
    for claim in claims:
        if isinstance(claim, Compared) and claim.left in height and claim.right in height:
            gap = height[claim.left] - height[claim.right]
            if ((gap > 0) - (gap < 0) == _SIGNS[claim.relation]) == claim.negated:
                return False
        elif isinstance(claim, Placed) and claim.item in height:
            below = sum(map(len, levels[: height[claim.item]]))
            above = sum(map(len, levels[height[claim.item] + 1 :]))
            near, far = (below, above) if claim.end == "low" else (above, below)
            possible = len(levels[height[claim.item]]) == 1 and near < claim.rank and far <= count - claim.rank
            if (possible and len(height) == count) if claim.negated else not possible:
                return False
    return True


def _orders(graph: LogicGraph, scale: str, claims: Sequence[Claim]) -> Iterator[Levels]:
    items = [name.id for name in graph.names]
    # Items that the claims name go in first, so that a dead end shows early.
    named = [i for c in claims for i in ((c.left, c.right) if isinstance(c, Compared) else (getattr(c, "item", ""),))]
    items.sort(key=lambda item: named.index(item) if item in named else len(named))
    ties = _may_tie(graph, scale)

    def grow(levels: Levels, placed: int) -> Iterator[Levels]:
        if placed == len(items):
            yield levels
            return
        item = items[placed]
        grown = [(*levels[:n], (item,), *levels[n:]) for n in range(len(levels) + 1)]
        grown += [(*levels[:n], (*levels[n], item), *levels[n + 1 :]) for n in range(len(levels) * ties)]
        for longer in grown:
            if _can_hold(claims, longer, len(items)):
                yield from grow(longer, placed + 1)

    return grow((), 0)


def _links_hold(chain: Chain, scale: str, graph: LogicGraph) -> bool:
    if not len(chain.items) - 1 == len(chain.links) == len(chain.strict) > 0:
        return False
    for low, high, source, strict in zip(chain.items, chain.items[1:], chain.links, chain.strict, strict=False):
        claim = graph.premises[source].claim if 0 <= source < len(graph.premises) else None
        if not isinstance(claim, Compared) or claim.scale != scale or {claim.left, claim.right} != {low, high}:
            return False
        if _can_hold([claim], ((high,), (low,)), 2) or (strict and _can_hold([claim], ((low, high),), 2)):
            return False
    return True


def _chains_prove(claim: Compared | Placed, chains: Sequence[Chain], count: int) -> bool:
    if isinstance(claim, Compared):
        signs = {-1, 0, 1}
        for chain in chains:
            for ends, excluded in (((claim.left, claim.right), 1), ((claim.right, claim.left), -1)):
                if (chain.items[0], chain.items[-1]) == ends:
                    signs -= {excluded, 0} if True in chain.strict else {excluded}
        return all((sign == _SIGNS[claim.relation]) != claim.negated for sign in signs)
    counted = [chain for chain in chains if claim.negated or True in chain.strict]
    below = len({chain.items[0] for chain in counted if chain.items[-1] == claim.item} - {claim.item})
    above = len({chain.items[-1] for chain in counted if chain.items[0] == claim.item} - {claim.item})
    near, far = (below, above) if claim.end == "low" else (above, below)
    if claim.negated:
        return near >= claim.rank or far > count - claim.rank
    return (near, far) == (claim.rank - 1, count - claim.rank)

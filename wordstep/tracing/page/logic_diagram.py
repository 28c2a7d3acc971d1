"""A logic graph as boxes for its classes and things, joined through the claims about them."""

from __future__ import annotations

from wordstep.frames.logic import Claim, Compared, Formula, LogicGraph, Member, Quantified, Told
from wordstep.tracing.page.diagram import Node, Sketch

Box = tuple[str, str]  # "thing", "class" or "place", and its id or its words

# By quantifier, whether the claim is denied, and whether its predicate is.
_QUANTIFIERS = {
    ("all", False, False): "all are",
    ("all", False, True): "none are",
    ("all", True, False): "not all are",
    ("all", True, True): "some are",
    ("some", False, False): "some are",
    ("some", False, True): "some are not",
    ("some", True, False): "none are",
    ("some", True, True): "all are",
}


def logic_diagram(graph: LogicGraph) -> Sketch:
    sketch = Sketch()
    names = {name.id: name.text for name in graph.names}
    first_named: dict[str, int] = {}
    for spend in sorted(graph.ledger, key=lambda spend: spend.span):
        if spend.use == "description":
            first_named.setdefault(spend.name.partition(":")[2], spend.span[1])

    def add(box: Box, latest: int) -> Node:
        kind, name = box
        title = names.get(name, name) if kind == "thing" else name.replace("_", " ")
        at = min(first_named.get(name, latest), latest)
        return sketch.nodes.setdefault(box, Node("given" if kind == "thing" else "derived", title, "", at))

    question = graph.question
    told: list[tuple[Told, bool]] = [(each, False) for each in graph.premises]
    for place, (each, is_asked) in enumerate(told + [(each, True) for each in question.claims]):
        source, word, caption, target = _parts(each.claim, graph)
        add(source, each.span[1])
        add(target, each.span[1])
        caption = f"({each.label}) {caption}" if each.label else caption
        kind, title = ("operation asked", f"{word}?") if is_asked else ("operation", word)
        sketch.nodes[place] = Node(kind, title, caption, each.span[1], spans=(each.span,))
        sketch.links += [(source, place, ""), (place, target, "")]
    if question.items:
        sketch.nodes["question"] = Node("asked", f"{question.kind}?", "", question.span[1], spans=(question.span,))
        for item in question.items:
            add(("thing", item), question.span[1])
            sketch.links.append((("thing", item), "question", ""))
    return sketch


def _parts(claim: Claim, graph: LogicGraph) -> tuple[Box, str, str, Box]:
    """The claim as a box, a word with its caption, and another box, to be read in that order."""
    if isinstance(claim, Quantified | Member):
        lacks = claim.predicate.op == "not"
        target = ("class", _words(claim.predicate.parts[0] if lacks else claim.predicate))
        if isinstance(claim, Member):
            return ("thing", claim.individual), "is not" if claim.negated != lacks else "is", "", target
        return ("class", _words(claim.subject)), _QUANTIFIERS[claim.quantifier, claim.negated, lacks], "", target
    if isinstance(claim, Compared):
        low, high = (claim.right, claim.left) if claim.relation == ">" else (claim.left, claim.right)
        scale = claim.scale.rpartition(":")[2].replace("_", " ")
        if claim.relation == "=":
            return ("thing", low), "≠" if claim.negated else "=", scale, ("thing", high)
        if claim.negated:
            return ("thing", high), "≤", scale, ("thing", low)
        return ("thing", low), "<", scale, ("thing", high)
    ends = next(scale for scale in graph.scales if scale.id == claim.scale)
    end = ends.low if claim.end == "low" else ends.high
    place = end if claim.rank == 1 else f"no. {claim.rank} from {end}"
    return ("thing", claim.item), "is not" if claim.negated else "is", "", ("place", place)


def _words(formula: Formula, nested: bool = False) -> str:
    if formula.op == "term":
        return formula.term
    if formula.op == "not":
        return f"not {_words(formula.parts[0], True)}"
    words = f" {formula.op} ".join(_words(part, True) for part in formula.parts) or "anything"
    return f"({words})" if nested and len(formula.parts) > 1 else words

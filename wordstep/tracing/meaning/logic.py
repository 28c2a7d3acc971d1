"""The claims of a logic graph, in words and as the parts of a diagram."""

from __future__ import annotations

from wordstep.frames.logic import Claim, Compared, Formula, LogicGraph, Member, Quantified
from wordstep.realizer.logic_sets import claim_in_words
from wordstep.tracing.meaning.statements import Statement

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
_QUESTIONS = {
    "whether": "whether {claims}",
    "follows": "whether it follows that {claims}",
    "options": "which must hold: {claims}",
    "compare": "how these compare: {items}",
    "sort": "the order of {items}",
    "which": "which of {items} is at the place “{place}”",
}


def name_of(name: str, graph: LogicGraph) -> str:
    """The words for the id of a thing, a class or a scale."""
    return next((each.text for each in graph.names if each.id == name), name.rpartition(":")[2].replace("_", " "))


def statements_in(graph: LogicGraph) -> list[Statement]:
    premises = [Statement(_said(told.claim, graph), _rule(told.claim), (told.span,)) for told in graph.premises]
    return [*premises, Statement(f"asks: {question_of(graph)}", graph.question.kind, (graph.question.span,))]


def question_of(graph: LogicGraph) -> str:
    question = graph.question
    claims = (f"({told.label}) " * bool(told.label) + _said(told.claim, graph) for told in question.claims)
    items = ", ".join(name_of(item, graph) for item in question.items)
    place = _place(graph, question.scale, question.end, question.rank) if question.kind == "which" else ""
    return _QUESTIONS[question.kind].format(claims="; ".join(claims), items=items, place=place)


def _rule(claim: Claim) -> str:
    return type(claim).__name__.lower()


def _said(claim: Claim, graph: LogicGraph) -> str:
    if isinstance(claim, Quantified | Member):
        return claim_in_words(graph, claim)
    source, word, scale, target = parts_of(claim, graph)
    return f"{name_of(source[1], graph)} {word} {name_of(target[1], graph)}" + f", {scale}" * bool(scale)


def parts_of(claim: Claim, graph: LogicGraph) -> tuple[Box, str, str, Box]:
    """The claim as a box, a word with its caption, and another box, to be read in that order."""
    if isinstance(claim, Quantified | Member):
        lacks = claim.predicate.op == "not"
        target = ("class", _words(claim.predicate.parts[0] if lacks else claim.predicate))
        if isinstance(claim, Member):
            return ("thing", claim.individual), "is not" if claim.negated != lacks else "is", "", target
        return ("class", _words(claim.subject)), _QUANTIFIERS[claim.quantifier, claim.negated, lacks], "", target
    if isinstance(claim, Compared):
        low, high = (claim.right, claim.left) if claim.relation == ">" else (claim.left, claim.right)
        scale = f"from {_place(graph, claim.scale, 'low', 1)} to {_place(graph, claim.scale, 'high', 1)}"
        if claim.relation == "=":
            return ("thing", low), "≠" if claim.negated else "=", scale, ("thing", high)
        if claim.negated:
            return ("thing", high), "≤", scale, ("thing", low)
        return ("thing", low), "<", scale, ("thing", high)
    place = _place(graph, claim.scale, claim.end, claim.rank)
    return ("thing", claim.item), "is not" if claim.negated else "is", "", ("place", place)


def _place(graph: LogicGraph, scale: str, end: str, rank: int) -> str:
    ends = next(each for each in graph.scales if each.id == scale)
    word = ends.low if end == "low" else ends.high
    return word if rank == 1 else f"no. {rank} from {word}"


def _words(formula: Formula, nested: bool = False) -> str:
    if formula.op == "term":
        return formula.term
    if formula.op == "not":
        return f"not {_words(formula.parts[0], True)}"
    words = f" {formula.op} ".join(_words(part, True) for part in formula.parts) or "anything"
    return f"({words})" if nested and len(formula.parts) > 1 else words

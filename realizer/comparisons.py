"""The prose of a comparison, read forward or backwards."""

from __future__ import annotations

from collections.abc import Collection

from wordstep.frames.graph import Label, Relation
from wordstep.frames.solution import Comparison, SolutionStep
from wordstep.realizer.errors import RealizerError
from wordstep.realizer.operations import Told, product_work, sum_work
from wordstep.realizer.wording import BE, Wording, bracket, join

_OBJECT_FORMS = {"I": "me", "i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
_SAME_VERBS = {"has": "have", "is": "are", "am": "are", "was": "were"}
# These tell what a thing is like, so nobody is given a total.
_MEASURING_VERBS = (
    *BE, "cost", "costs", "weigh", "weighs", "weighed", "measure", "measures", "measured", "last", "lasts", "lasted",
)  # fmt: skip


def check_comparison(words: Wording, step: SolutionStep, known: Collection[int]) -> None:
    comparison = step.operand
    if not isinstance(comparison, Comparison):
        raise RealizerError(f"The operand of a {step.kind} step is not a Comparison.")
    if step.kind == "compare_additive":
        directions, name, size = ("more", "fewer"), "delta", comparison.delta
    else:
        directions, name, size = ("times", "fraction"), "factor", comparison.factor
    if size is None:
        raise RealizerError(f"The Comparison of a {step.kind} step has no {name}.")
    if comparison.direction not in directions:
        raise RealizerError(f'The direction "{comparison.direction}" does not belong in a {step.kind} step.')
    if comparison.actor == comparison.reference:
        raise RealizerError("The Comparison compares an actor with itself.")
    for role, quantity in (("reference actor", comparison.reference), ("actor", comparison.actor)):
        if quantity != step.target and quantity not in known:
            subject = words.label(quantity).subject if 0 <= quantity < len(words.graph.quantities) else ""
            raise RealizerError(f"{join('The', role, subject)} is neither in the initial state nor derived before.")


def tell_comparison(words: Wording, step: SolutionStep, relation: Relation, is_stated: bool = False) -> Told:
    """`is_stated`: the text's own words for the comparison have been told."""
    comparison = step.operand
    assert isinstance(comparison, Comparison), "check_comparison comes first"
    actor, reference = comparison.actor, comparison.reference
    if not _is_made_by(comparison, relation):
        raise RealizerError("The Comparison is not the one that its relation makes.")
    size = relation.operands[1 - _side(relation)]
    stated = comparison.delta if relation.operation == "sum" else comparison.factor
    if stated != (words.value(size) / 100 if relation.operation == "percent" else words.value(size)):
        raise RealizerError("The Comparison's number is not the one that its relation has.")
    action, work = _work(words, step.target, comparison, relation)
    equation = f"{work} = {words.number(step.target)}"
    if not says_itself(words, step) or is_stated:
        lead = "work backwards: " if step.target == reference else ""
        return f"{lead}{action} {words.outcome(step.target)}", equation
    degree = _degree(words, comparison, relation, size)
    fact = f"{words.clause(actor, degree[0])} {degree[1]} {_against(words, actor, reference)}"
    if step.target == reference:
        return f"{fact}, so work backwards: {action} to find that {words.statement(reference)}", equation
    holder = _as_object(words.label(actor).subject)
    outcome = f"leaving {holder} with" if comparison.direction == "fewer" else f"giving {holder}"
    return f"{fact}, {outcome} a total of {words.amount(actor)}", equation


def says_itself(words: Wording, step: SolutionStep) -> bool:
    """Whether the step can state its comparison in a sentence of its own: two holders of like things."""
    comparison = step.operand
    if not isinstance(comparison, Comparison) or step.target not in (comparison.actor, comparison.reference):
        return False
    return _are_rivals(words, comparison.actor, comparison.reference)


def _are_rivals(words: Wording, actor: int, reference: int) -> bool:
    is_sayable = words.has_sentence(actor) and words.has_sentence(reference) and not words.measure(actor).per
    is_countable = words.measure(actor).dimension in ("count", "money")
    return is_sayable and is_countable and _is_holder(words.label(actor)) and bool(_against(words, actor, reference))


def state_comparison(words: Wording, relation: Relation, known: Collection[int]) -> str:
    """A comparison between two amounts that are still unknown; nothing when it cannot be said so simply."""
    if relation.schema != "comparison" or len(relation.operands) != 2:
        return ""
    reference, size = relation.operands[_side(relation)], relation.operands[1 - _side(relation)]
    if not _are_rivals(words, relation.result, reference):
        return ""
    if size not in known or (relation.operation == "sum" and relation.signs not in ((1, 1), (1, -1))):
        return ""
    value = words.value(size)
    if relation.operation == "sum":
        comparison = Comparison(relation.result, reference, "more" if relation.signs[1] == 1 else "fewer", value)
    else:
        comparison = Comparison(relation.result, reference, "fraction" if 0 < value < 1 else "times", None, value)
    degree, link = _degree(words, comparison, relation, size)
    return f"{words.clause(relation.result, degree)} {link} {_against(words, relation.result, reference)}"


def _is_made_by(comparison: Comparison, relation: Relation) -> bool:
    if relation.operation == "sum" and relation.signs != (1, 1 if comparison.direction == "more" else -1):
        return False
    return (comparison.actor, comparison.reference) == (relation.result, relation.operands[_side(relation)])


def _side(relation: Relation) -> int:
    """Which operand is the reference."""
    return 0 if relation.operation == "sum" else 1


def _work(words: Wording, target: int, comparison: Comparison, relation: Relation) -> tuple[str, str]:
    if relation.operation == "sum":
        return sum_work(words, target, relation)
    if relation.operation == "product" and comparison.direction == "fraction":
        # The same 3/4 as in the sentence, however the text wrote it.
        if target == comparison.actor:
            action = f"take {comparison.factor} of {words.figure(comparison.reference)}"
            return action, f"{comparison.factor} × {bracket(words.number(comparison.reference))}"
        if target == comparison.reference:
            action = f"divide {words.figure(comparison.actor)} by {comparison.factor}"
            return action, f"{bracket(words.number(comparison.actor))} ÷ ({comparison.factor})"
    return product_work(words, target, relation)


def _is_holder(label: Label) -> bool:
    return label.subject not in ("", "there") and bool(label.verb) and label.verb not in _MEASURING_VERBS


def _factor(words: Wording, comparison: Comparison, size: int) -> str:
    if comparison.direction == "fraction" and comparison.factor == words.value(size):
        return str(comparison.factor)
    return words.number(size)


def _degree(words: Wording, comparison: Comparison, relation: Relation, size: int) -> tuple[str, str]:
    """How the actor differs, and the word that brings in the reference: ("3 more shells", "than")."""
    actor = comparison.actor
    has_symbol = bool(words.symbol(actor))
    if relation.operation == "sum":
        is_more = comparison.direction == "more"
        noun = words.noun(actor, words.is_one(size))
        if has_symbol:
            figure = words.figure(actor, words.value(size))
            return join(figure, "more" if is_more else "less", words.after_unit(actor)), "than"
        return join(words.number(size), "more" if is_more else "fewer", noun), "than"
    factor = _factor(words, comparison, size)
    if relation.operation == "percent":
        factor += "%"
    elif comparison.direction == "times":
        factor += " times"
    elif factor == "1/2":
        factor = "half"
    if has_symbol:
        return f"{factor} as much", "as"
    return join(factor, "as many", words.noun(actor)), "as"


def _as_object(subject: str) -> str:
    return _OBJECT_FORMS.get(subject, subject)


def _plural_verb(verb: str) -> str:
    return _SAME_VERBS.get(verb) or verb.removesuffix("s")


def _against(words: Wording, actor: int, reference: int) -> str:
    """The reference, by the one thing in which it differs from the actor; nothing if they differ in more."""
    this, other = words.label(actor), words.label(reference)
    if this.subject not in ("", "there") and _plural_verb(this.verb) == _plural_verb(other.verb):
        differs = (this.subject != other.subject, this.plural != other.plural, this.tail != other.tail)
        if differs == (True, False, False) and other.subject not in ("", "there"):
            return _as_object(other.subject)
        if differs == (False, True, False) and other.plural and not this.tail:
            return other.plural
    return ""

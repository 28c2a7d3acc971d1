"""Accounts for what the answer does not use: numbers by positive evidence, and every other word in the ledger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import SetAside, Spend
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import Fit, kind_fit, overlaps
from wordstep.frames.schemas.model import Rule

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def _connected(model: Model, asked: int) -> set[int]:
    neighbours: dict[int, list[tuple[int, ...]]] = {}
    for relation in model.relations:
        members = (relation.result, *relation.operands)
        for quantity in members:
            neighbours.setdefault(quantity, []).append(members)
    reached, frontier = {asked}, [asked]
    while frontier:
        for members in neighbours.get(frontier.pop(), ()):
            frontier += [quantity for quantity in members if quantity not in reached]
            reached.update(members)
    return reached


def set_aside(model: Model, asked: int) -> tuple[SetAside, ...]:
    connected = _connected(model, asked)
    if not any(given.quantity in connected for given in model.givens):
        return ()  # The solver will say what is missing.
    used = [fact for fact, quantity in model.made.items() if quantity in connected]
    spent = {given.spans[0] for given in model.givens if given.quantity in connected and given.spans}
    for word in model.story.loaded:
        if word.lemma not in model.understood:
            message = f'"{word.text}" may bear on the answer, but I have no rule for it here. Reword it more directly.'
            raise refuse("unspent_word", message, word.span)
    for state, other in model.clashes:
        if state in used and other in used:
            raise refuse("ambiguous", "This amount may be part of the groups told elsewhere, or may come on top of them. Say which.", state.value.span)
    asides = []
    # A question that merely repeats a number of the text is rare, and a misread problem often looks like one.
    is_given = any(given.quantity == asked for given in model.givens)
    for fact in model.story.facts:
        number = fact.value.number or fact.value.factor
        if number is None or not fact.is_stated or number.span in spent or fact in model.spent_ones:
            continue
        if fact.formula == "proportion":
            continue
        if fact.value.form == "compare" and fact in model.made and _is_beside_the_point(model, fact, used):
            continue
        rule, about, wanted = _evidence(model, fact, used)
        if is_given and not _is_sure(model, fact, rule):
            raise _unplaced(fact)
        known = [given.quantity for given in model.givens if given.spans[:1] == (number.span,)]
        if not known:
            plain = fact.value.form == "number" and not fact.value.listed and fact.per_count is None
            before = len(model.givens)
            values.quantity(model, fact) if plain else _numbers_alone(model, fact)
            known = [given.quantity for given in model.givens[before:]]
        asides += [SetAside(quantity, rule, about, wanted) for quantity in known]
    return tuple(asides)


def _is_sure(model: Model, fact: Fact, rule: Rule) -> bool:
    if rule != "other_kind":
        return fact not in model.weakly and not (rule == "other_measure" and fact not in model.twins and "total" in model.question.cues)
    return fact.kind.head == model.question.kind.head and fact.kind.dimension == model.question.kind.dimension and fact.per is None or (not model.question.cues & {"total", "left", "now", "end"} and fact.per is None and fact.kind.dimension == model.question.kind.dimension == "count" and not fact.partners)


def _numbers_alone(model: Model, fact: Fact) -> None:
    for number in (fact.value.number, fact.per_count if not fact.operands else None):
        if number is not None:
            model.given(model.like(fact, domain="amount"), number)
    if fact.value.factor is not None:
        model.factor(fact.value.factor, fact.span)


def _is_beside_the_point(model: Model, fact: Fact, used: list[Fact]) -> bool:
    _evidence(model, fact, used)
    return True


def _unplaced(fact: Fact) -> RefusalError:
    message = "This number may bear on the answer, but I cannot tell how. Reword its sentence, or drop it."
    return refuse("unspent_word", message, fact.value.span)


def _evidence(model: Model, fact: Fact, used: list[Fact]) -> tuple[Rule, str, str]:
    """Why the fact's number is about something else."""
    question, lexicon = model.question, model.lexicon
    asked = question.kind.plural or "the amount asked for"
    if model.twins.get(fact) in used or any(model.twins.get(other) is fact for other in used):
        return "other_measure", "a repeat", asked
    if (listed := _cases_listed(model, fact, used)) is not None:
        if fact.value.number is None or listed != fact.value.number.value:
            raise refuse("underdetermined", f"The text speaks of this many {fact.kind.plural}, but gives amounts for {listed}.", fact.value.span)
        return "other_measure", f"how many {fact.kind.plural} there are", asked
    if "scene" in model.understood and fact in model.passed_over:
        return model.passed_over[fact]
    if "scope" in fact.cues:
        raise _unplaced(fact)
    products = [other for other in model.facts if fact in other.sources and "for_one" not in other.cues]
    evidence = model.passed_over.get(fact)
    if evidence is not None and evidence[0] != "other_kind":
        return evidence
    if fact.per is not None:
        touches = any(overlaps(lexicon, kind, other) for kind in (fact.kind,) for other in (question.kind, *(f.kind for f in used)))
        reasons = [model.passed_over.get(product) for product in products]
        if products and all(reasons) and (not touches or all(reason and reason[0] != "other_kind" for reason in reasons)) and reasons[0]:
            return reasons[0]
        per_touches = any(overlaps(lexicon, fact.per, other.kind) for other in (question, *used))
        if touches and not (fact.per is not None and _is_sibling_rate(model, fact, used)) or (per_touches and not products and overlaps(lexicon, fact.per, question.kind) and question.per is None and not any(f.per is None and overlaps(lexicon, f.kind, question.kind) for f in used)):
            raise _unplaced(fact)
        return "other_kind", f"{fact.kind.plural} for each {fact.per.singular}", asked
    for product in products:
        reason = model.passed_over.get(product)
        if reason is not None and reason[0] != "other_kind":
            return reason
    if evidence is not None and (fact.whole is not None or fact in model.unbought):
        return evidence
    if question.per is not None and any(f.per is not None and overlaps(lexicon, fact.kind, f.per) for f in used) and overlaps(lexicon, fact.kind, question.per):
        return "other_measure", f"how many {fact.kind.plural} there are", f"each {question.per.singular}"
    kinds = [question.kind, *(other.kind for other in used), *(other.per for other in (question, *used) if other.per is not None)]
    if any(kind_fit(lexicon, fact.kind, kind) is not Fit.OUTSIDE for kind in kinds) or fact.kind.dimension == "number":
        raise _unplaced(fact)
    if fact.kind.plural.casefold() == asked.casefold():
        raise _unplaced(fact)
    return "other_kind", fact.kind.plural, asked


def _is_sibling_rate(model: Model, rate: Fact, used: list[Fact]) -> bool:
    assert rate.per is not None
    return any(other.per is not None and other.kind.dimension == rate.kind.dimension and other.action == rate.action and kind_fit(model.lexicon, rate.per, other.per) is Fit.OUTSIDE and rate.per.dimension == other.per.dimension == "count" for other in used) and not any(overlaps(model.lexicon, f.kind, rate.per) for f in model.facts if f.is_stated)


def _cases_listed(model: Model, count: Fact, used: list[Fact]) -> int | None:
    """For "3 boxes", how many boxes the sum ran over, when it did run over boxes."""
    name = count.kind.head or count.kind.unit
    for summed in sorted(model.summed, key=len, reverse=True):
        cases = set()
        for fact in summed:
            for party in (fact.subject, *(tag.party for tag in fact.tags)):
                if party is not None and fact not in count.partners and fact is not count and count not in used and "plural" not in party.traits and (party.head == name and party.modifiers - count.kind.modifiers or name == "day" and "day" in party.traits):
                    cases.add((party.head, party.modifiers))
        asked_one = any(p is not None and p.modifiers and p.head == name for p in (model.question.subject, *(t.party for t in model.question.tags)))
        if cases and not asked_one:
            return len(cases)
    return None


def ledger(model: Model) -> tuple[Spend, ...]:
    spends = [*model.story.cues, *(Spend(given.spans[0], "number") for given in model.givens if given.source == "text")]
    spends += [Spend(one.value.number.span, "cue", "one") for one in model.spent_ones if one.value.number]
    begun = False
    for passage in model.story.passages:
        # Once the numbers have begun, a clause with "each" or "more" in it is no mere scenery.
        begun = begun or any(fact.is_stated or fact.formula for fact in passage.facts)
        described = (begun and "scene" not in model.understood) or any(fact.is_stated or fact.base or fact.value.form == "asked" or fact in model.made for fact in passage.facts)
        use, name = ("description", "") if described else ("scene", "changes_no_tracked_kind")
        spends += [Spend(span, use, name) for span in passage.spans]  # type: ignore[arg-type]
    return tuple(spends)

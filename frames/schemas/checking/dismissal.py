"""Accounts for what the answer does not use: numbers by positive evidence, and every other word in the ledger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import SetAside
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.checking import counterparts, grounding, idle_rates, irrelevance, soundness
from wordstep.frames.schemas.matching import GAINS, Fit, kind_fit, overlaps
from wordstep.frames.schemas.model import Rule

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


_SORTS = (
    "person",
    "animal",
    "plant",
    "fruit",
    "vegetable",
    "vehicle",
    "furniture",
    "clothing",
    "book",
    "tool",
    "drink",
    "utensil",
    "toy",
    "instrument",
)

MAX_LOOSE_NUMBERS = 4
"""In stories with more numbers than this, about half of those that seem to be beside the point are not."""


def bearing_on(model: Model, asked: int) -> set[int]:
    """The quantities that can bear on the asked one. A relation that only defines an unknown of its own cannot."""
    rows = [(relation.result, *relation.operands) for relation in model.relations]
    within: dict[int, set[int]] = {}
    for row, members in enumerate(rows):
        for quantity in members:
            within.setdefault(quantity, set()).add(row)
    fixed = {asked, *(given.quantity for given in model.givens)}
    loose = [quantity for quantity, own in within.items() if len(own) == 1 and quantity not in fixed]
    while loose:
        for row in list(within[loose.pop()]):
            for quantity in set(rows[row]):
                within[quantity].discard(row)
                loose += [quantity] * (len(within[quantity]) == 1 and quantity not in fixed)
    reached, frontier = {asked}, [asked]
    while frontier:
        for row in within.get(frontier.pop(), ()):
            frontier += [quantity for quantity in rows[row] if quantity not in reached]
            reached.update(rows[row])
    return reached


def set_aside(model: Model, asked: int) -> tuple[SetAside, ...]:
    connected = bearing_on(model, asked)
    if not any(given.quantity in connected for given in model.givens):
        return ()  # The solver will say what is missing.
    used = [fact for fact, quantity in model.made.items() if quantity in connected]
    spent = {given.spans[0] for given in model.givens if given.quantity in connected and given.spans}
    soundness.check_wording(model, used)
    grounding.check_question(model, used)
    # A question that merely repeats a number of the text is rare, and a misread problem often looks like one.
    copies = all(relation.operation == "same" for relation in model.relations if relation.result in connected)
    compared = any(fact.value.form == "compare" for fact in used)
    repeated = [
        given.quantity
        for given in model.givens
        if given.quantity == asked or (copies and not compared and given.quantity in connected)
    ]
    is_given = bool(repeated)
    if len({given.value for given in model.givens if given.quantity in repeated}) > 1:
        return ()  # The solver will say that they contradict each other.
    if is_given:
        soundness.check_repetition(model, repeated[0])
    asides = []
    begun = False
    for fact in model.story.facts:
        number = fact.value.number or fact.value.factor
        begun = begun or fact.is_stated
        if (
            fact.formula in ("proportion", "equation")
            or fact in model.spent_ones
            or (number is not None and number.span in spent)
        ):
            continue
        if not fact.is_stated and not (
            (begun or (fact.per is not None and "mention" not in fact.cues)) and _is_an_open_amount(model, fact, used)
        ):
            continue
        if fact.value.factor is not None and not _is_a_spare_comparison(model, fact):
            raise _unplaced(fact)  # A share or a multiple is told for the sake of what it is a share of.
        if (
            not fact.is_stated
            and fact.per is not None
            and fact.kind.dimension == model.question.kind.dimension != "count"
            and model.question.per is None
        ):
            raise _unplaced(fact)
        rule, about, wanted = _evidence(model, fact, used)
        if _may_be_a_missed_factor(model, fact, rule, used):
            raise _unplaced(fact)
        if rule != "other_measure" and (
            _is_one_of_the_kind(model, fact, used)
            or _is_too_involved(model, fact, used)
            or not counterparts.is_told_apart(model, fact, used)
        ):
            raise _unplaced(fact)
        if (is_given and not _is_sure(model, fact, rule)) or (
            rule != "other_measure" and not counterparts.has_a_counterpart(model, fact, used)
        ):
            raise _unplaced(fact)
        if number is None:
            continue
        known = [given.quantity for given in model.givens if given.spans[:1] == (number.span,)]
        if not known:
            plain = fact.value.form == "number" and not fact.value.listed and fact.per_count is None
            before = len(model.givens)
            values.quantity(model, fact) if plain else _numbers_alone(model, fact)
            known = [given.quantity for given in model.givens[before:]]
        asides += [SetAside(quantity, rule, about, wanted) for quantity in known]
    return tuple(asides)


def _is_an_open_amount(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """ "Some" and "more than 6" are amounts too, and need a reason to be left out."""
    if (
        "single" in fact.cues
        and fact.per is not None
        and fact not in model.passed_over
        and "scene" not in model.understood
    ):
        return fact not in model.made and not any(fact in product.sources for product in used)  # "a plank for each leg"
    if fact.value.form == "rest" and fact.kind.dimension != model.question.kind.dimension:
        return (
            fact not in model.made
            and not any(relation.schema == "sharing" or -1 in relation.signs for relation in model.relations)
            and not any(fact in product.sources for product in used)
        )
    if fact.value.form == "rest":
        return (
            fact not in model.made
            and fact not in model.passed_over
            and not any(r.schema == "sharing" for r in model.relations)
        )
    if (
        fact.value.form != "vague"
        or "mention" in fact.cues
        or fact in used
        or "scene" in model.understood
        or fact.negated
    ):
        return False
    if any(fact in other.operands for other in used):
        return False  # The goods whose price is the unknown.
    if "aside" in fact.cues or fact.mode == "wish":
        doers = fact.role == "subject" and any(partner in used and partner.per is not None for partner in fact.partners)
        spread = (
            fact.role in ("to", "place")
            and fact.kind.content is None
            and any(other.per is not None and other.span == fact.span for other in used)
            and not any(r.schema == "sharing" and fact.kind.head == model.question.kind.head for r in model.relations)
            and not any(other.per is not None and other.per.head == fact.kind.head for other in used)
        )
        return fact.per is not None or fact.kind.unit != "" or doers or spread
    if fact.per is not None and fact.per.dimension == fact.kind.dimension == model.question.kind.dimension == "time":
        return True  # "some days a week"
    return not (
        overlaps(model.lexicon, fact.kind, model.question.kind) and any(r.schema == "sharing" for r in model.relations)
    ) and not (model.question.per and fact.kind.head == model.question.per.head)


def _is_a_spare_comparison(model: Model, fact: Fact) -> bool:
    reason = model.passed_over.get(fact)
    return (
        fact.value.form == "compare"
        and reason is not None
        and reason[0] == "other_holder"
        and fact not in model.weakly
        and "total" not in model.question.cues
        and fact.subject is not None
        and "name" in fact.subject.traits
    )


def _is_sure(model: Model, fact: Fact, rule: Rule) -> bool:
    if rule != "other_kind":
        return fact not in model.weakly and not (
            rule == "other_measure" and fact not in model.twins and "total" in model.question.cues
        )
    return (
        fact.kind.head == model.question.kind.head
        and fact.kind.dimension == model.question.kind.dimension
        and fact.per is None
    ) or (
        not model.question.cues & {"total", "left", "now", "end"}
        and fact.per is None
        and fact.kind.dimension == model.question.kind.dimension == "count"
        and not fact.partners
    )


def _numbers_alone(model: Model, fact: Fact) -> None:
    for number in (fact.value.number, fact.per_count if not fact.operands else None):
        if number is not None:
            model.given(model.like(fact, domain="amount"), number)
    if fact.value.factor is not None:
        model.factor(fact.value.factor, fact.span)


def _is_one_of_the_kind(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """A total of time or money is too like what the answer uses to be left out, and the absent are not there."""
    question = model.question
    alike = any(
        (other.is_stated or other.base)
        and (other.verb, other.subject, other.kind) == (fact.verb, fact.subject, fact.kind)
        for other in used
    )
    if alike and "total" in question.cues and fact.kind.dimension in ("time", "money") and not question.tag("time"):
        return True
    if fact.negated and "theme" in fact.cues and question.is_state:
        return True
    if ("drawn" in fact.cues and fact.action == "buy" and question.action == "pay") or (
        fact.mode == "need" and any((doing := other.tag("activity")) and doing.head == fact.verb for other in used)
    ):
        return True
    if fact.cues & {"still", "left"} and "start" in question.cues and fact.kind.head == question.kind.head:
        return True
    listed = [
        other
        for other in used
        if other.span == fact.span
        and other.role == fact.role
        and other.kind.dimension == "count"
        and fact.kind.dimension == "count"
    ]
    if (
        listed
        and question.kind.head
        and question.per is None
        and all(
            other.kind.head != question.kind.head
            and (
                overlaps(model.lexicon, other.kind, question.kind)
                or (question.kind.head == "piece" and kind_fit(model.lexicon, other.kind, question.kind) is Fit.MAYBE)
            )
            for other in listed
        )
    ):
        return not any(
            model.lexicon.is_a(fact.kind.head, sort) for sort in _SORTS
        )  # An acorn may be one of "the nuts".
    towards_goal = any(relation.schema == "shortfall" for relation in model.relations) and overlaps(
        model.lexicon, fact.kind, question.kind
    )
    if (
        towards_goal
        and fact.per is None
        and not (fact.subject is not None and "name" in fact.subject.traits and fact.action in ("have", *GAINS))
        and (fact.action in ("have", "give", *GAINS) or (fact.action == "pay" and fact.kind.dimension == "time"))
    ):
        return True
    return fact.whole is not None and bool(fact.kind.modifiers & {"absent", "missing", "sick"})


def _is_too_involved(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """Among many numbers or clauses, an unused one is only set aside when a used one is told in the very same words."""
    if sum(other.is_stated for other in model.story.facts) <= MAX_LOOSE_NUMBERS and not model.story.is_long:
        return False
    return not any(
        other.is_stated
        and other.verb == fact.verb
        and not (other.per or fact.per)
        and (
            other.span == fact.span
            or (other.kind == fact.kind and other.subject != fact.subject)
            or (other.subject == fact.subject and other.tags == fact.tags)
        )
        for other in used
    )


def _unplaced(fact: Fact) -> RefusalError:
    if not fact.is_stated:
        return refuse(
            "underdetermined", f"The text never says how many {fact.kind.plural or 'of them'} this is.", fact.value.span
        )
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
            raise refuse(
                "underdetermined",
                f"The text speaks of this many {fact.kind.plural}, but gives amounts for {listed}.",
                fact.value.span,
            )
        return "other_measure", f"how many {fact.kind.plural} there are", asked
    if "scene" in model.understood and fact in model.passed_over:
        return model.passed_over[fact]
    if "scope" in fact.cues:
        raise _unplaced(fact)
    if idle_rates.is_another_price(model, fact, used):
        return "other_measure", "another price", asked
    if irrelevance.is_more_than_is_used(model, fact, used) or irrelevance.are_priced_together(model, fact, used):
        return "other_measure", f"how many {fact.kind.plural} there are", asked
    if fact.per is not None and (
        idle_rates.leads_nowhere(model, fact, used) or idle_rates.is_anothers_rate(model, fact, used)
    ):
        return "other_measure", f"{fact.kind.plural} for each {fact.per.singular}", asked
    products = [other for other in model.facts if fact in other.sources and "for_one" not in other.cues]
    evidence = model.passed_over.get(fact)
    if (
        evidence is None
        and fact in model.made
        and fact.per is None
        and (
            fact.value.form == "compare"
            or fact in model.observations
            or any(o.step > fact.step or o.kind == fact.kind for o in model.observations)
            or any(f.base for f in model.facts)
        )
    ) and not any(fact in summed and any(f in used for f in summed) for summed in model.summed[-1:]):
        return "other_occasion", "another step of the story", asked
    if evidence is not None and evidence[0] != "other_kind":
        return evidence
    if fact.per is not None:
        touches = any(
            overlaps(lexicon, kind, other)
            for kind in (fact.kind,)
            for other in (question.kind, *(f.kind for f in used))
        )
        reasons = [model.passed_over.get(product) for product in products]
        if (
            products
            and all(reasons)
            and (not touches or all(reason and reason[0] != "other_kind" for reason in reasons))
            and reasons[0]
        ):
            return reasons[0]
        per_touches = any(overlaps(lexicon, fact.per, other.kind) for other in (question, *used))
        if (touches and not (fact.per is not None and idle_rates.is_sibling_rate(model, fact, used))) or (
            per_touches
            and not products
            and overlaps(lexicon, fact.per, question.kind)
            and question.per is None
            and not any(f.per is None and overlaps(lexicon, f.kind, question.kind) for f in used)
        ):
            raise _unplaced(fact)
        return "other_kind", f"{fact.kind.plural} for each {fact.per.singular}", asked
    for product in products:
        reason = model.passed_over.get(product)
        if reason is not None and reason[0] != "other_kind":
            return reason
    if evidence is not None and (fact.whole is not None or fact in model.unbought):
        return evidence
    if (
        question.per is not None
        and any(f.per is not None and overlaps(lexicon, fact.kind, f.per) for f in used)
        and overlaps(lexicon, fact.kind, question.per)
        and "equally" not in fact.cues
        and len([f for f in model.facts if f.is_stated and f.kind.head == fact.kind.head]) == 1
    ):
        return "other_measure", f"how many {fact.kind.plural} there are", f"each {question.per.singular}"
    kinds = [
        question.kind,
        *(other.kind for other in used),
        *(other.per for other in (question, *used) if other.per is not None),
    ]
    if any(kind_fit(lexicon, fact.kind, kind) is not Fit.OUTSIDE for kind in kinds) or fact.kind.dimension == "number":
        raise _unplaced(fact)
    if fact.kind.plural.casefold() == asked.casefold():
        raise _unplaced(fact)
    return "other_kind", fact.kind.plural, asked


def _cases_listed(model: Model, count: Fact, used: list[Fact]) -> int | None:
    """For "3 boxes", how many boxes the sum ran over, when it did run over boxes."""
    name = count.kind.head or count.kind.unit
    if (
        "scope" in count.cues
        and "definite" in count.cues
        and model.summed
        and len(summed := max(model.summed, key=len)) > 1
    ):
        # "the two friends", "the three days": the sum has one term for each, by its doer or by its time.
        timed = count.kind.dimension == "time" or count.role == "time"
        told = (
            {fact.tag("time") for fact in summed}
            if timed
            else {fact.subject for fact in summed}
            if count.role == "subject"
            else set()
        )
        if None not in told and len(told) > 1:
            return len({(party.head, party.modifiers) for party in told if party})
        if count.role in ("for", "place") and not any(fact.sources for fact in summed):
            return len(summed)
    for summed in sorted(model.summed, key=len, reverse=True):
        cases = set()
        for fact in summed:
            for party in (fact.subject, *(tag.party for tag in fact.tags)):
                if (
                    party is not None
                    and fact not in count.partners
                    and fact is not count
                    and count not in used
                    and "plural" not in party.traits
                    and (
                        (party.head == name and party.modifiers - count.kind.modifiers)
                        or (name == "day" and "day" in party.traits)
                    )
                ):
                    cases.add((party.head, party.modifiers))
        asked_one = any(
            p is not None and p.modifiers and p.head == name
            for p in (model.question.subject, *(t.party for t in model.question.tags))
        )
        if cases and not asked_one:
            return len(cases)
    return None


def _may_be_a_missed_factor(model: Model, fact: Fact, rule: Rule, used: list[Fact]) -> bool:
    """Where rates multiply among many numbers, an idle rate or price, or another event, is usually one more step."""
    idle = rule == "other_measure" and (fact.per is not None or fact.kind.dimension == "money")
    many = sum(other.is_stated for other in model.story.facts) >= MAX_LOOSE_NUMBERS
    unnamed = fact.kind.head == "piece" and fact.kind.content is None
    return (idle or unnamed or rule == "other_event") and many and any(other.sources for other in used)

"""Accounts for what the answer does not use: numbers by positive evidence, and every other word in the ledger."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.graph import SetAside, Spend
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import Fit, kind_fit, overlaps, same_kind, verb_fits, views_of
from wordstep.frames.schemas.model import Rule
from wordstep.lexicon.units import unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def _bearing_on(model: Model, asked: int) -> set[int]:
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
    connected = _bearing_on(model, asked)
    if not any(given.quantity in connected for given in model.givens):
        return ()  # The solver will say what is missing.
    used = [fact for fact, quantity in model.made.items() if quantity in connected]
    spent = {given.spans[0] for given in model.givens if given.quantity in connected and given.spans}
    _check_wording(model, used)
    # A question that merely repeats a number of the text is rare, and a misread problem often looks like one.
    is_given = any(given.quantity == asked for given in model.givens)
    if is_given:
        _check_repetition(model, asked)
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
        if not fact.is_stated and not (begun and _is_an_open_amount(model, fact, used)):
            continue
        if fact.value.factor is not None and not _is_a_spare_comparison(model, fact):
            raise _unplaced(fact)  # A share or a multiple is told for the sake of what it is a share of.
        rule, about, wanted = _evidence(model, fact, used)
        if (is_given and not _is_sure(model, fact, rule)) or (
            rule != "other_measure" and not _has_a_counterpart(model, fact, used)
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
        fact.value.form != "vague"
        or "mention" in fact.cues
        or fact in used
        or "scene" in model.understood
        or fact.negated
    ):
        return False
    if "aside" in fact.cues or fact.mode == "wish":
        return fact.per is not None or fact.kind.unit != ""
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
    )


def _check_wording(model: Model, used: list[Fact]) -> None:
    for word in model.story.loaded:
        if word.lemma not in model.understood:
            message = f'"{word.text}" may bear on the answer, but I have no rule for it here. Reword it more directly.'
            raise refuse("unspent_word", message, word.span)
    _check_question_time(model, used)
    _check_untold_events(model, used)
    for fact in used:
        _check_is_one_amount(model, fact)
    for fact in model.scope:
        if fact.value.form == "rest" and fact not in used:
            raise refuse(
                "unspent_word", "I cannot tell how this bears on the answer. Reword the question.", fact.value.span
            )
    for state, other in model.clashes:
        if state in used and other in used:
            raise refuse(
                "ambiguous",
                "This amount may be part of the groups told elsewhere, or may come on top of them. Say which.",
                state.value.span,
            )


def _check_untold_events(model: Model, used: list[Fact]) -> None:
    """ "Then she walked back" and "he splits the cost" have no number, and still change the answer."""
    verbs = {fact.verb for fact in used if not fact.is_state and fact.action != "cost" and not fact.sources}
    shares = any(relation.schema == "sharing" for relation in model.relations) or "scene" in model.understood
    begun = False
    for passage in model.story.passages:
        told = any(
            fact.is_stated or fact.base or fact.value.form == "asked" or fact in used or "single" in fact.cues
            for fact in passage.facts
        )
        if (
            begun
            and not told
            and passage.is_further
            and (passage.verb in verbs or (passage.verb in ("split", "share", "divide") and not shares))
        ):
            if not any(
                fact in model.passed_over
                for fact in passage.facts
                if fact.kind.dimension == model.question.kind.dimension == "count"
            ):
                raise refuse(
                    "underdetermined",
                    "The text gives no amount for this, and it may change the answer.",
                    passage.spans[0],
                )
        begun = begun or any(fact.is_stated for fact in passage.facts)


def _check_is_one_amount(model: Model, fact: Fact) -> None:
    """ "15 families own 2 dogs" and "on Monday and Friday he walks 7" may mean each, or in all."""
    number = fact.value.number
    if (
        number is None
        or fact.per is not None
        or fact.sources
        or fact.role
        or "total" in fact.cues
        or fact.value.form != "number"
    ):
        return
    doers = [
        p.value.number.value
        for p in fact.partners
        if p.role == "subject" and p.value.number and "definite" not in p.cues
    ]
    spread = bool(doers) and doers[0] > number.value and fact.kind.dimension == "count" and fact.action != "share"
    days = fact.tag("time")
    spread = spread or (days is not None and bool(days.members) and "day" in days.traits and fact.tense == "present")
    if spread or (fact.action == "cost" and "extra" in fact.cues):
        raise refuse(
            "ambiguous", 'This amount may be for each, or for all of them. Add "each" or "in all".', fact.value.span
        )


def _check_repetition(model: Model, asked: int) -> None:
    """The answer is a number of the text, so the question must be about just what that number counts."""
    lexicon, question = model.lexicon, model.question
    told = next((fact for fact in model.story.facts if model.made.get(fact) == asked), None)
    if told is None:
        return
    same_doing = any(
        verb_fits(lexicon, view, question) or view.is_state == question.is_state == True for view in views_of(told)
    )
    heads = {party.head for party in (told.subject, *(tag.party for tag in told.tags)) if party is not None} | {
        told.kind.head,
        *(p.kind.head for p in told.partners),
    }
    untold = [
        tag
        for tag in question.tags
        if tag.party.head not in heads and tag.role != "manner" and "pronoun" not in tag.party.traits
    ]
    times = question.cues & {"start", "left", "extra", "end"} - told.cues - (
        {"start"} if told.is_state and told not in model.observations else set()
    )
    closed = not any(
        fact.value.form in ("vague", "rest")
        and fact.step > told.step
        and fact.kind.dimension == told.kind.dimension
        and fact not in model.passed_over
        and not fact.negated
        and "one" not in fact.cues
        for fact in model.story.facts
    )
    if (
        not (same_doing and closed and same_kind(lexicon, told.kind, question.kind))
        or untold
        or times
        or told.mode != question.mode
    ):
        raise refuse(
            "underdetermined", "The text does not give the amount that the question asks for.", question.value.span
        )


def _has_a_counterpart(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """A number is about something else when the answer uses a like number in its place: figs for plums, Noor for Ravi.

    Where rates multiply, nearly any number may be a factor that I failed to place, so the two must be told in parallel.
    """
    question = model.question
    named = [
        party
        for f in used
        if f.span != fact.span and not f.sources
        for party in (f.subject, *(tag.party for tag in f.tags))
        if party
    ]
    if fact.per is None and any(
        party.head == fact.kind.head and party.traits & {"bare", "indefinite"} for party in named
    ):
        return False  # "2 buttons on shirts ... 9 shirts" hides a rate.
    if _is_isolated(model, fact, used):
        return True
    alike = [
        f
        for f in used
        if not f.sources and f.kind.dimension == fact.kind.dimension and (f.per is None) == (fact.per is None)
    ]
    if (
        "aside" in fact.cues
        and not any(f.per for f in used)
        and not any(r.schema == "sharing" for r in model.relations)
    ):
        goods = fact.role in (
            "to",
            "place",
            "with",
            "for",
            "time",
            "from",
            "subject",
        ) and "person" in model.lexicon.noun_classes(fact.kind.head)
        return (
            (any(partner in used for partner in fact.partners)
            and len(used) > 1
            and (goods or fact.role != "time"))
            or (bool(alike)
            and fact.role != "time")
        )
    if not any(f.per for f in used) and not any(
        relation.schema in ("sharing", "fraction") for relation in model.relations
    ):
        if fact.per is not None and fact.kind.dimension in ("money", "time") and question.kind.dimension == "count":
            return question.mode == "actual" and any(
                overlaps(model.lexicon, f.kind, fact.per) for f in used
            )  # The price of what is only counted.
        return bool(alike) or (
            fact.per is None
            and fact.kind.dimension == "money"
            and question.kind.dimension == "count"
            and fact.action in ("cost", "pay")
        )
    parallel = [
        f
        for f in alike
        if f.verb == fact.verb and (f.span == fact.span or (f.sentence == fact.sentence and f.subject == fact.subject))
    ]
    if fact.per is None and any(
        fact in p.sources
        and model.passed_over.get(p, ("other_kind",))[0] in ("other_occasion", "other_holder")
        and p not in model.weakly
        for p in model.facts
    ):
        return bool(parallel)  # Its own product was set apart by the question.
    if fact.per is None and fact.is_state and fact.kind.dimension == "money" and question.action == "cost":
        return True
    if fact.per is None:
        named = {
            question.kind.head,
            question.per and question.per.head,
            *(f.kind.head for f in model.story.facts if "mention" in f.cues),
        }
        return (
            any(
                (f.kind.head in named
                and not model.lexicon.may_be(fact.kind.head, f.kind.head))
                or (f.kind.head == fact.kind.head
                and f.kind.modifiers
                & (question.kind.modifiers | (question.subject.modifiers if question.subject else frozenset())))
                for f in parallel
            )
            and fact.kind.dimension == "count"
        )
    if any(
        f.per == fact.per
        and f.subject == fact.subject
        and f.verb == question.verb != fact.verb
        and f.kind.head != fact.kind.head
        and "total" not in question.cues
        for f in used
        if f.per
    ):
        return True  # "swims 14 laps a day and runs 3 miles a day"
    asked = {
        question.kind.head,
        *question.kind.modifiers,
        *(
            word
            for party in (question.subject, *(t.party for t in question.tags))
            if party
            for word in (party.head, *party.modifiers)
        ),
    }
    return any(
        f.per is not None
        and asked
        & (
            {f.kind.head, *f.kind.modifiers, f.per.head, *f.per.modifiers}
            - {fact.kind.head, *fact.kind.modifiers, fact.per.head, *fact.per.modifiers}
        )
        for f in alike
        if f.verb == fact.verb
    ) or (
        fact.action == "cost"
        and fact.per.dimension == "count"
        and _is_sibling_rate(model, fact, used)
        and not any("unpriced" in f.cues for f in model.facts)
    )


def _is_isolated(model: Model, fact: Fact, used: list[Fact]) -> bool:
    """Nothing else in the text speaks of what it counts, so no rate or share can reach it."""
    name = fact.kind.head
    others = [f for f in (*model.story.facts, model.question) if f is not fact]
    kinds = [
        kind
        for f in others
        for kind in (f.kind, f.per, f.outer, f.kind.content)
        if kind is not None and "mention" not in f.cues
    ]
    if (
        fact.per is not None
        or fact.value.form != "number"
        or fact.mode != "actual"
        or fact.role == "subject"
        or len([r for r in model.relations if r.schema != "conversion"]) > 2
    ):
        return False
    if fact.kind.dimension != "count":
        habit = any(f.per is not None or "habit" in f.cues or f.tense != "past" for f in others if f.is_stated)
        return (
            not habit
            and not any(kind.dimension == fact.kind.dimension for kind in kinds)
            and not any(p.is_stated for p in fact.partners)
            and len(used) > 1
        )
    parties = [
        party
        for f in others
        if f.span != fact.span
        for party in (f.subject, *(tag.party for tag in f.tags))
        if party is not None
    ]
    groups = (
        "person" in model.lexicon.noun_classes(name)
        or "container" in model.lexicon.noun_classes(name)
        or name == "time"
    )
    if any(party.head == name for party in parties) or any(
        kind_fit(model.lexicon, fact.kind, kind) is not Fit.OUTSIDE or kind.head == name for kind in kinds
    ):
        return False
    if groups and any(f.per is not None and not any(f in p.sources for p in used) and f not in used for f in others):
        return False
    return not any(p.is_stated for p in fact.partners) and not (
        groups
        and (
            fact.step > min(f.step for f in used if f.is_stated or f.sources)
            if any(f.is_stated or f.sources for f in used)
            else True
        )
    )


def _check_question_time(model: Model, used: list[Fact]) -> None:
    """ "for the week" and "after a year" matter when the answer rests on something that happens every day."""
    question = model.question
    periods = {
        fact.per.unit for fact in (*model.rates, question) if fact.per is not None and fact.per.dimension == "time"
    }
    periods |= {"day"} if model.story.words & {"daily"} else set()
    counted = {
        fact.kind.unit
        for fact in (*used, *model.scope)
        if fact.is_stated or "for_one" in fact.cues or fact in model.made or any(fact in f.sources for f in used)
    }
    for tag in question.tags:
        unit = unit_of(tag.party.head) if "unit" in tag.party.traits else None
        habitual = any("habit" in fact.cues for fact in model.story.facts)
        if (
            unit is not None
            and unit.dimension == "time"
            and (periods or habitual)
            and unit.name not in counted | {question.per and question.per.unit}
        ):
            raise refuse(
                "unspent_word",
                f'I cannot tell how "{tag.text}" bears on the answer. Give the time as a number.',
                question.span,
            )


def _is_sure(model: Model, fact: Fact, rule: Rule) -> bool:
    if rule != "other_kind":
        return fact not in model.weakly and not (
            rule == "other_measure" and fact not in model.twins and "total" in model.question.cues
        )
    return (
        (fact.kind.head == model.question.kind.head
        and fact.kind.dimension == model.question.kind.dimension
        and fact.per is None)
        or (
            not model.question.cues & {"total", "left", "now", "end"}
            and fact.per is None
            and fact.kind.dimension == model.question.kind.dimension == "count"
            and not fact.partners
        )
    )


def _numbers_alone(model: Model, fact: Fact) -> None:
    for number in (fact.value.number, fact.per_count if not fact.operands else None):
        if number is not None:
            model.given(model.like(fact, domain="amount"), number)
    if fact.value.factor is not None:
        model.factor(fact.value.factor, fact.span)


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
    ):
        if not any(fact in summed and any(f in used for f in summed) for summed in model.summed[-1:]):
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
        if (
            (touches
            and not (fact.per is not None and _is_sibling_rate(model, fact, used)))
            or (
                per_touches
                and not products
                and overlaps(lexicon, fact.per, question.kind)
                and question.per is None
                and not any(f.per is None and overlaps(lexicon, f.kind, question.kind) for f in used)
            )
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


def _is_sibling_rate(model: Model, rate: Fact, used: list[Fact]) -> bool:
    assert rate.per is not None
    return any(
        other.per is not None
        and other.kind.dimension == rate.kind.dimension
        and other.action == rate.action
        and kind_fit(model.lexicon, rate.per, other.per) is Fit.OUTSIDE
        and rate.per.dimension == other.per.dimension == "count"
        for other in used
    ) and not any(overlaps(model.lexicon, f.kind, rate.per) for f in model.facts if f.is_stated)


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
        cases = (
            {fact.tag("time") for fact in summed}
            if timed
            else {fact.subject for fact in summed}
            if count.role == "subject"
            else set()
        )
        if None not in cases and len(cases) > 1:
            return len({(party.head, party.modifiers) for party in cases if party})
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
                        (party.head == name
                        and party.modifiers - count.kind.modifiers)
                        or (name == "day"
                        and "day" in party.traits)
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


def ledger(model: Model) -> tuple[Spend, ...]:
    spends = [*model.story.cues, *(Spend(given.spans[0], "number") for given in model.givens if given.source == "text")]
    spends += [Spend(one.value.number.span, "cue", "one") for one in model.spent_ones if one.value.number]
    begun = False
    for passage in model.story.passages:
        # Once the numbers have begun, a clause with "each" or "more" in it is no mere scenery.
        begun = begun or any(fact.is_stated or fact.formula for fact in passage.facts)
        described = (begun and "scene" not in model.understood) or any(
            fact.is_stated or fact.base or fact.value.form == "asked" or fact in model.made for fact in passage.facts
        )
        use, name = ("description", "") if described else ("scene", "changes_no_tracked_kind")
        spends += [Spend(span, use, name) for span in passage.spans]  # type: ignore[arg-type]
    return tuple(spends)

"""Identity: one amount told twice is one amount."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Value
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import LOSSES, Fit, covers, kind_fit, overlaps, verb_fits
from wordstep.frames.schemas.preparing import nouns, totals

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def merge_repeats(model: Model) -> None:
    """Sort the story's facts into amounts, rates and the question's scope, leaving out those that only repeat one."""
    facts = model.story.facts
    nouns.name_bare_numbers(model)
    nouns.drop_names_of_groups(model)
    for passage in model.story.passages:
        if not any(fact.is_stated or fact.value.form == "asked" for fact in passage.facts):
            model.setting.update(
                word.strip(".,").lower() for start, end in passage.spans for word in model.story.text[start:end].split()
            )
    for place, fact in enumerate(facts):
        if fact.formula in ("equation", "proportion"):
            continue
        if (
            fact.kind.members
            and not fact.kind.head
            and fact.value.form == "number"
            and "partitive" not in fact.cues
            and fact.per is None
        ):
            fact.cues |= {"total"}  # "28 nickels and dimes"
        if fact.value.form == "number" and fact.per is None and not fact.role and totals.spans_others(model, fact):
            fact.cues |= {"total"}
        if "loose" in fact.kind.modifiers - model.question.kind.modifiers:  # They are just not in a pack.
            fact.kind, fact.cues = replace(fact.kind, modifiers=fact.kind.modifiers - {"loose"}), fact.cues | {"also"}
        if (
            fact.value.form == "share"
            and fact.value.factor is None
            and not any(_may_count(model, other, fact) for other in facts if other is not fact)
        ):
            fact.value, fact.base, fact.cues = (
                Value("vague", fact.value.span),
                None,
                fact.cues - {"partitive", "drawn"} | {"mention"},
            )
        if fact.shift is not None:
            model.shifted.append(fact)
            continue
        if fact.mode == "maybe" and fact.is_stated:
            fact.value = Value("vague", fact.value.span)
            fact.mode = "actual"
        if place and _passes_on(model, facts[place - 1], fact):
            model.pass_over(fact, "other_measure", "a repeat", "the change")
            continue
        if (
            {"equally", "mention"} <= fact.cues
            and fact.action in ("have", "cost", "pay")
            and not any(partner.is_stated for partner in fact.partners)
        ):
            continue  # "each costing the same" tells no amount.
        if "mention" in fact.cues and fact.per is None and _only_announces(model, fact, place):
            continue
        if _only_names_the_others(model, fact):
            fact.value, fact.base, fact.cues = Value("vague", fact.value.span), None, fact.cues | {"mention"}
            continue
        if _is_a_heading(model, fact, facts[place + 1 :]):
            continue
        if (twin := _repeated(model, fact, facts[:place], facts[place + 1 :])) is not None:
            model.twins[fact] = twin
            if "scope" not in fact.cues:
                continue
        if (
            fact.value.form == "share"
            and fact.value.factor is None
            and (
                fact.role not in ("", "object")
                if "scope" in fact.cues
                else fact.role == "place" and any("total" in partner.cues for partner in fact.partners)
            )
        ):
            continue  # "in all the boxes" adds nothing to the question.
        if "scope" in fact.cues and fact.per is None:
            model.scope.append(fact)
        elif fact.per is not None:
            model.rates += [fact] if fact.value.form != "vague" or "mention" not in fact.cues else []
        else:
            model.facts.append(fact)


def _only_announces(model: Model, mention: Fact, place: int) -> bool:
    """ "She was picking figs" sets a scene, and "the figs that she picked" points back; neither is a new event."""
    lexicon, facts = model.lexicon, model.story.facts
    if mention.negated or (mention.mode in ("wish", "able", "maybe") and not mention.partners):
        return True
    alike = [
        (n, f)
        for n, f in enumerate(facts)
        if f is not mention
        and "mention" not in f.cues
        and (overlaps(lexicon, f.kind, mention.kind) or overlaps(lexicon, mention.kind, f.kind))
    ]
    if mention.is_state:
        return any(f.is_state and f.is_stated for n, f in alike if n < place) or "one" in mention.cues
    before_any = not any(n < place and f.is_stated and f.per is None for n, f in alike)
    if before_any and (
        "ongoing" in mention.cues
        or (
            mention.tense != "past"
            and "later" not in mention.cues
            and not mention.cues & {"habit"}
            and mention.action not in ("buy", "sell")
        )
    ):
        return True
    for n, other in alike:
        if not verb_fits(lexicon, other, mention) or mention.cues & {"also", "extra"}:
            continue
        same_doer = mention.subject is None or other.subject is None or covers(lexicon, mention.subject, other.subject)
        times = mention.tag("time"), other.tag("time")
        apart = (
            times[0] is not None
            and times[1] is not None
            and not covers(lexicon, times[0], times[1])
            and "day" in times[0].traits
        )
        if (
            same_doer
            and not apart
            and (
                (n > place and "extra" not in other.cues)
                or ("definite" in mention.cues and "later" not in mention.cues)
            )
        ):
            return True
    return False


def _repeated(model: Model, fact: Fact, earlier: list[Fact], later: list[Fact]) -> Fact | None:
    lexicon, number = model.lexicon, fact.value.number
    if fact.formula == "repeat":
        return fact.operands[0]
    if (
        fact.whole is not None
        and number
        and any(other.value.number == number and not other.is_state for other in later[:2])
    ):
        return later[0]  # "9 were rotten and were thrown away"
    twice = [
        other
        for other in earlier[-4:]
        if number
        and other.value.number == number
        and (
            (other.action == "leave" and fact.action in LOSSES)
            or (other.action == "arrive" and fact.action in ("arrive", "have", "act") and "theme" in fact.cues)
        )
    ]
    if twice:
        return twice[0]  # "15 wilted and were thrown out"
    if fact.value.form == "compare" and not fact.is_state and fact.per is None:
        for other in (*earlier, *later):
            first = other.value.form != "compare" or other.step < fact.step
            further = (fact.cues | other.cues) & {"later", "extra", "mention"}
            if (
                first
                and not further
                and other.per is None
                and other is not fact.base
                and _same_description(model, fact, other)
            ):
                return other
    if (
        fact.value.form == "number"
        and number is not None
        and "definite" in fact.cues
        and (fact.is_state or fact.cues & {"aside", "scope"})
    ):
        counts = (other for other in reversed(earlier) if other.value.form == "number" and other.per is None)
        return next(
            (
                other
                for other in counts
                if other.value.number
                and other.value.number.value == number.value
                and overlaps(lexicon, other.kind, fact.kind)
            ),
            None,
        )
    return None


def _is_a_heading(model: Model, fact: Fact, later: list[Fact]) -> bool:
    """ "She bought some buns. She bought 2 iced and 3 plain." The first sentence only opens the list."""
    if (
        fact.value.form != "vague"
        or fact.is_state
        or fact.cues & {"extra", "partitive", "mention", "aside"}
        or fact.tag("time")
        or fact.kind.modifiers
    ):
        return False
    listed = [
        other for other in later[:8] if other.sentence == fact.sentence + 1 and other.is_stated and not other.role
    ]
    same_doing = all(
        other.verb == fact.verb and other.subject == fact.subject and not other.cues & {"extra", "also", "later"}
        for other in listed
    )
    return (
        len(listed) > 1
        and same_doing
        and all(
            other.kind != fact.kind
            and kind_fit(model.lexicon, other.kind, fact.kind) is Fit.INSIDE
            and not other.tag("time")
            for other in listed
        )
    )


def _same_description(model: Model, one: Fact, other: Fact) -> bool:
    """Is `other` the very amount that the comparison `one` tells?"""
    lexicon, base = model.lexicon, one.base
    narrower = other.kind.modifiers - one.kind.modifiers
    rivals = any(
        f.kind.head == one.kind.head
        and f.kind.modifiers
        and f.kind.modifiers != other.kind.modifiers | one.kind.modifiers
        for f in model.story.facts
    )
    if (
        one.kind.head != other.kind.head
        or ((narrower or one.kind.modifiers - other.kind.modifiers) and rivals)
        or not overlaps(lexicon, other.kind, one.kind)
    ):
        return False
    if not verb_fits(lexicon, other, one) or not _same_doer(one, other):
        return False
    mine, theirs, shared = (
        {(tag.party.head, tag.party.modifiers) for tag in fact.tags} for fact in (one, other, base or one)
    )
    return mine - shared <= theirs <= mine or (not mine and not shared)


def _same_doer(one: Fact, other: Fact) -> bool:
    if one.subject is None or other.subject is None:
        return one.subject is other.subject
    if "anyone" in other.subject.traits:
        return "plural" in one.subject.traits and one.base is not None and one.base.subject == one.subject
    if "anyone" in one.subject.traits:
        return "plural" in other.subject.traits and one.base is not None and one.base.subject == one.subject
    owners = {one.subject.owner, other.subject.owner} - {""}
    return len(owners) < 2 and (one.subject.head, one.subject.modifiers) == (
        other.subject.head,
        other.subject.modifiers,
    )


def equate_repeats(model: Model) -> None:
    for repeat, original in model.twins.items():
        first = values.quantity(model, original)
        model.add_up(repeat, [(1, first)], "identity", into=values.quantity(model, repeat))
    for fact in [*model.facts, *model.rates]:
        if fact.value.form == "compare" and not fact.sources:
            values.quantity(model, fact)


def _may_count(model: Model, other: Fact, fact: Fact) -> bool:
    """Could `other` tell how many "all of them" are?"""
    if other.cues & {"mention", "single"} or (other.per is not None and other.step > fact.step):
        return False
    kinds = filter(None, (other.kind, other.kind.content))
    return any(
        kind.head == fact.kind.head or kind_fit(model.lexicon, kind, fact.kind) is not Fit.OUTSIDE for kind in kinds
    ) and (other.step < fact.step or other.is_state)


def _passes_on(model: Model, first: Fact, then: Fact) -> bool:
    """ "cut 8 and put them in the vase", "5 were bad and she threw them out": the two clauses tell one change."""
    if (
        not {"mention", "definite", "partitive"} <= then.cues
        or first not in model.facts
        or "mention" in first.cues
        or "single" in first.cues
        or first.sentence != then.sentence
        or first.kind.head != then.kind.head
    ):
        return False
    place, asked = then.tag("to", "place"), model.question.tag("place")
    if not first.is_stated:  # The counts of the place tell how many there were.
        if then.action != "put" or first.is_state or model.question.verb != first.verb:
            return False
        first.views, first.verb, first.action, first.tags = (first.but(),), then.verb, then.action, then.tags
        return True
    brought = (
        then.action == "put"
        and not first.is_state
        and place is not None
        and asked is not None
        and covers(model.lexicon, asked, place)
        and model.question.is_state
    )
    if first.action in LOSSES and then.action in LOSSES:
        return True  # "broke 4 and threw them away"
    if not (brought or ((first.whole is not None or (not first.action and first.tags)) and then.action in LOSSES)):
        return False
    first.verb, first.action, first.subject, first.tags = then.verb, then.action, then.subject, then.tags
    first.kind, first.whole, first.cues = first.whole or first.kind, None, first.cues - {"theme"}
    return True


def _only_names_the_others(model: Model, rest: Fact) -> bool:
    """With no whole to take from, "30 girls and the rest are boys" says only that there are boys."""
    if rest.value.form != "rest" or rest.whole is None or rest.value.number or rest.value.factor:
        return False
    others = [fact for fact in model.story.facts if fact.is_stated]
    sides = {rest.kind.head, rest.whole.head}
    return (
        model.lexicon.complements(rest.kind.head, rest.whole.head)
        and all(fact.kind.head in sides for fact in others)
        and any(fact.base is not None for fact in others)
    )

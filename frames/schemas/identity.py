"""Identity: one amount told twice is one amount."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import Fit, covers, kind_fit, overlaps, verb_fits

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def merge_repeats(model: Model) -> None:
    """Sort the story's facts into amounts, rates and the question's scope, leaving out those that only repeat one."""
    facts = model.story.facts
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
        if fact.value.form == "number" and fact.per is None and not fact.role and _spans_others(model, fact):
            fact.cues |= {"total"}
        if fact.shift is not None:
            model.shifted.append(fact)
            continue
        if fact.mode == "maybe" and fact.is_stated:
            fact.value = type(fact.value)("vague", fact.value.span)
            fact.mode = "actual"
        if "mention" in fact.cues and fact.per is None and _only_announces(model, fact, place):
            continue
        if (twin := _repeated(model, fact, facts[:place], facts[place + 1 :])) is not None:
            model.twins[fact] = twin
            if "scope" not in fact.cues:
                continue
        if "scope" in fact.cues and fact.per is None:
            model.scope.append(fact)
        elif fact.per is not None:
            model.rates += [fact] if fact.value.form != "vague" or "mention" not in fact.cues else []
        else:
            model.facts.append(fact)


def _spans_others(model: Model, fact: Fact) -> bool:
    """ "in June and July", "in two rounds", "the whole game", "two classes": a total, when one of them is told too."""
    if len(model.story.facts) > 30 or ("partitive" in fact.cues and fact.step > 2):
        return False
    others = [
        f
        for f in (*model.story.facts, model.question)
        if f is not fact and f.span != fact.span and overlaps(model.lexicon, f.kind, fact.kind) and f.per is None
    ]
    named = [
        party for other in others for party in (other.subject, *(tag.party for tag in other.tags)) if party is not None
    ]
    for party in filter(None, (fact.subject, *(tag.party for tag in fact.tags))):
        if (
            party.members
            and any(covers(model.lexicon, party, one) and not one.members for one in named)
            and not fact.is_state
        ):
            return True
        if "whole" in party.traits and any(one.modifiers for one in named):
            return True
    for count in (
        partner
        for partner in fact.partners
        if partner.is_stated and "aside" in partner.cues and not partner.kind.modifiers
    ):
        name = count.kind.head or count.kind.unit
        cases = [
            one
            for one in named
            if "plural" not in one.traits
            and ((one.head == name and one.modifiers) or (name == "day" and "day" in one.traits))
        ]
        if len({(one.head, one.modifiers) for one in cases}) > 1:
            return True
    return False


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
    lexicon = model.lexicon
    if fact.formula == "repeat":
        return fact.operands[0]
    if (
        fact.whole is not None
        and fact.value.number
        and any(other.value.number == fact.value.number and not other.is_state for other in later[:2])
    ):
        return later[0]  # "9 were rotten and were thrown away"
    if fact.value.form == "compare" and not fact.is_state and fact.per is None:
        for other in (*earlier, *later):
            first = other.value.form != "compare" or other.step < fact.step
            if (
                first
                and other.per is None
                and other is not fact.base
                and "mention" not in other.cues
                and _same_description(model, fact, other)
                and not (fact.cues | other.cues) & {"later", "extra"}
            ):
                return other
    if (
        fact.value.form == "number"
        and fact.value.number is not None
        and ("definite" in fact.cues or ("aside" in fact.cues and fact.role == "subject"))
    ) and (fact.is_state or "aside" in fact.cues or "scope" in fact.cues):
        for other in reversed(earlier):
            number = other.value.number
            if (
                number
                and other.value.form == "number"
                and number.value == fact.value.number.value
                and other.per is None
                and overlaps(lexicon, other.kind, fact.kind)
            ):
                return other if "definite" in fact.cues else None
    return None


def _same_description(model: Model, one: Fact, other: Fact) -> bool:
    lexicon = model.lexicon
    if one.kind.head != other.kind.head or (
        other.kind.modifiers - one.kind.modifiers
        and any(
            f.kind.head == one.kind.head and f.kind.modifiers and f.kind.modifiers != other.kind.modifiers
            for f in model.story.facts
        )
    ):
        return False
    if not (kind_fit(lexicon, other.kind, one.kind) is Fit.INSIDE and verb_fits(lexicon, other, one)):
        return False
    if (one.subject and one.subject.head) != (other.subject and other.subject.head):
        return False
    if one.subject and other.subject and one.subject.modifiers != other.subject.modifiers:
        return False
    mine, theirs = ({(tag.party.head, tag.party.modifiers) for tag in fact.tags} for fact in (one, other))
    base = one.base
    return mine == theirs or (not mine and base is not None and not base.tags)


def equate_repeats(model: Model) -> None:
    for repeat, original in model.twins.items():
        first = values.quantity(model, original)
        model.add_up(repeat, [(1, first)], "identity", into=values.quantity(model, repeat))
    for fact in [*model.facts, *model.rates]:
        if fact.value.form == "compare" and not fact.sources:
            values.quantity(model, fact)

"""Parts: a whole is the sum of its parts. Events are summed here; holdings are in `change.py`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Tag, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import complements, sums
from wordstep.frames.schemas.finding import occasions, questions
from wordstep.frames.schemas.matching import LOSSES, overlaps

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def candidates(model: Model, wanted: Fact) -> list[Fact]:
    scoped = "scoped" in wanted.cues
    return [
        f
        for f in model.facts
        if f is not wanted
        and ("scoped" in f.cues if scoped else "for_one" not in f.cues)
        and f.per == (None if scoped else wanted.per)
    ]


def without_parts(model: Model, facts: list[Fact]) -> list[Fact]:
    """Leave out "5 of them are red" where the whole that it is a part of is counted too."""
    parts = [fact for fact in facts if fact.whole is not None]
    wholes = [
        fact
        for fact in facts
        if "mention" not in fact.cues
        and (
            fact.whole is None
            or any(
                part.whole == fact.kind
                or (part.whole and part.whole.modifiers and part.whole.modifiers == fact.kind.modifiers)
                for part in parts
            )
        )
    ]
    model.doubts += [
        (part, model.question)
        for part in parts
        if part.cues & {"later", "extra"}
        and model.question.is_state
        and model.question.whole is None
        and "left" not in model.question.cues
    ]
    covered = [
        part
        for part in parts
        if part.whole and any(w.step < part.step and overlaps(model.lexicon, w.kind, part.whole) for w in wholes)
    ]
    for part in covered:
        model.pass_over(
            part, "other_kind", f"only the {part.kind.plural}", f"all the {part.whole.plural if part.whole else ''}"
        )
    return [fact for fact in facts if fact not in covered]


def without_covered(model: Model, facts: list[Fact]) -> list[Fact]:
    """A stated total stands for the events that it sums."""
    covered: set[Fact] = set()
    for total in facts:
        if is_total(total) and total not in covered:
            for part in parts_of(model, total):
                covered.add(part)
                model.pass_over(part, "other_measure", "a part", "the total")
    return [fact for fact in facts if fact not in covered]


def is_total(fact: Fact) -> bool:
    return not fact.is_state and "total" in fact.cues and not fact.sources and fact.value.form != "vague"


def parts_of(model: Model, total: Fact) -> list[Fact]:
    doubts, passed = len(model.doubts), dict(model.passed_over)
    found = [fact for fact in occasions.events(model, total) if not is_total(fact) and not fact.is_state]
    del model.doubts[doubts:]
    model.passed_over = passed
    return found


def event_sum(model: Model, wanted: Fact) -> int | None:
    facts = occasions.events(model, wanted)
    if "start" in wanted.cues and len(facts) > 1:  # "How many did she eat at first?"
        first = min((fact for fact in facts if not is_total(fact)), key=lambda fact: fact.step)
        facts = [fact for fact in facts if fact.span == first.span]
    if len(facts) > 1 and (
        narrower := [fact for fact in facts if not is_total(fact) or _is_as_narrow(model, fact, wanted)]
    ):
        facts = narrower
    exact = [fact for fact in facts if is_total(fact) or (fact.subject and fact.subject.members)]
    if (
        not exact
        and "scoped" not in wanted.cues
        and (pieces := split(wanted))
        and (facts or wanted is not model.question)
        and all(not fact.kind.members or fact.kind.head for fact in facts)
    ):
        return model.add_up(wanted, [(1, amount) for amount in amounts_apart(model, pieces)], "parts", tail="in all")
    facts = without_covered(model, facts)
    if not facts:
        return None
    sums.note_sum(model, facts)
    return model.add_up(
        wanted, [(1, values.quantity(model, fact)) for fact in facts], "parts", "listed_parts", tail="in all"
    )


def _is_as_narrow(model: Model, total: Fact, wanted: Fact) -> bool:
    """A total over everyone is not the total of the one who is asked about."""
    if (
        wanted.subject is not None
        and total.subject is not None
        and "plural" in total.subject.traits
        and "plural" not in wanted.subject.traits
    ):
        return False
    return not (wanted.kind.modifiers - total.kind.modifiers) and not (wanted.tag("time") and not total.tag("time"))


def amounts_apart(model: Model, pieces: list[Fact]) -> list[int]:
    """The amount of each description. No fact may count in two of them."""
    amounts: list[int] = []
    seen: set[Fact] = set()
    for piece in pieces:
        before = len(model.summed)
        amounts.append(questions.amount(model, piece))
        own = set(model.summed[-1]) if len(model.summed) > before else set()
        own |= {fact for fact, made in model.made.items() if made == amounts[-1]}
        at_two_times = any(one.cues & {"start", "anchored", "now"} or one.tag("time") for one in pieces)
        shared = {
            fact
            for fact in own & seen
            if not piece.is_state
            or not (
                at_two_times
                or fact.tag("to", "from", "of")
                or fact.action in LOSSES
                or not all(one.is_state for one in pieces)
            )
        }
        if shared or amounts[-1] in amounts[:-1]:
            raise refuse(
                "underdetermined", "The text does not tell apart the amounts that this names.", piece.value.span
            )
        seen |= own
    model.summed.append(list(seen & set(model.facts) and sorted(seen, key=lambda fact: fact.step)))
    return amounts


def split(wanted: Fact) -> list[Fact]:
    """ "Noor and Ravi", "figs and plums", "on Monday and Tuesday": each one named must be accounted for."""
    plain = wanted.but(cues=wanted.cues - {"total"}, value=Value("asked", wanted.value.span), base=None, partners=[])
    if wanted.subject is not None and wanted.subject.members:
        return [plain.but(subject=member) for member in wanted.subject.members]
    kind = wanted.kind
    if kind.members and not kind.head:
        return [
            plain.but(
                kind=replace(m, dimension=kind.dimension, unit=kind.unit)
                if kind.unit or (kind.dimension == "any" and m.dimension == "count")
                else m
            )
            for m in kind.members
        ]
    for tag in wanted.tags:
        if tag.party.members:
            others = tuple(other for other in wanted.tags if other is not tag)
            opening = tag.text.removesuffix(tag.party.text)
            return [
                plain.but(tags=(*others, Tag(tag.role, member, opening + member.text))) for member in tag.party.members
            ]
    return []


def equate_totals(model: Model) -> None:
    complements.equate_halves(model)
    for total in list(model.facts):
        grouped = not total.is_state and total.is_stated and total.subject is not None and bool(total.subject.members)
        if not (is_total(total) or grouped) or total.sources:
            continue
        if any(fact.value.form == "rest" and fact.step > total.step for fact in model.facts) and not split(total):
            continue
        found = parts_of(model, total)
        if pieces := split(total):
            found = [fact for fact in found if fact is not total and (is_total(total) or fact.subject != total.subject)]
            if not found:
                continue
            model.facts.remove(total)
            terms = [(1, amount) for amount in amounts_apart(model, pieces)]
            model.add_fact(total)
            total.cues |= {"total"}
        elif any(not is_known(fact) for fact in found) and not _has_untold_cases(total, found):
            terms = [(1, values.quantity(model, fact)) for fact in found]
        else:
            continue
        model.add_up(total, terms, "parts", "listed_parts", into=values.quantity(model, total))


def is_known(fact: Fact) -> bool:
    return all(map(is_known, fact.sources)) if fact.sources else fact.value.form == "number"


def _has_untold_cases(total: Fact, found: list[Fact]) -> bool:
    """A total over 4 days is more than the sum of three of them."""
    for count in total.partners:
        name, number = count.kind.head or count.kind.unit, count.value.number
        cases = {tag.party for fact in found for tag in fact.tags if tag.party.head == name}
        if cases and number is not None and len(cases) < number.value and not any("plural" in c.traits for c in cases):
            return True
    return False

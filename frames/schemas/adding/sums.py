"""Amounts may be added only when the text shows them to be apart: none may be a part of another, or its goal."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas.finding.kinds_meant import unclear
from wordstep.frames.schemas.matching import GAINS, overlaps, root_of, words_of
from wordstep.frames.syntax import Number

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

MAX_COMPARED = 12
"""Each term is compared with the first few only, so that a long story costs no more than its length."""


def note_sum(model: Model, added: list[Fact], taken: list[Fact] | None = None) -> None:
    """Record what a sum runs over, and refuse one whose terms may overlap."""
    facts = sorted([*added, *(taken or ())], key=lambda fact: fact.step)
    model.summed.append(facts)
    _check_products(facts)
    numerals: dict[Number, Fact] = {}
    for fact in facts:
        if (
            fact.value.number is not None
            and (twin := numerals.setdefault(fact.value.number, fact)) is not fact
            and (twin.verb != fact.verb or twin.subject == fact.subject)
        ):
            raise _overlapping(fact)
    firsts = sorted(added, key=lambda fact: fact.step)[:MAX_COMPARED]
    if (
        len({fact.subject for fact in firsts if fact.is_state and fact.kind.aspect and not fact.sources}) > 1
        and model.answering
    ):
        question = model.question
        if (
            "total" not in question.cues
            and not (question.subject and "plural" in question.subject.traits)
            and not question.formula
            and question.per is None
            and question.kind.dimension == firsts[0].kind.dimension
        ):
            raise unclear(firsts[1], question)  # Heights add up only when the question says so.
    if len(firsts) > 1 and model.answering:
        _check_none_is_singled_out(model, firsts)
    for fact in added:
        for earlier in firsts:
            returns = any(gone.step < fact.step for gone in taken or ()) and (
                fact.action == "arrive" or fact.verb.endswith(" back") or fact.verb in ("return", "find")
            )
            if earlier is fact:
                break
            if (not returns and _is_part_of(model, fact, earlier)) or _is_unlike(fact, earlier):
                raise _overlapping(fact)


def _overlapping(fact: Fact) -> RefusalError:
    return refuse(
        "ambiguous",
        "This amount could be counted twice, as the text does not say how the amounts relate.",
        root_of(fact).value.span,
    )


def _check_none_is_singled_out(model: Model, facts: list[Fact]) -> None:
    """A question about "the mint cones" or "the whistle" does not ask for the sum of those and others like them."""
    question = model.question
    asked = words_of(question) | (words_of(question.base) if question.base else set())
    if question.is_state and not any(fact.is_state or fact.sources for fact in facts):
        return
    doer = {question.subject.head} if question.subject is not None and "name" in question.subject.traits else set()
    asked -= doer - {tag.party.head for tag in question.tags}  # "for herself"
    for one, other in permutations([root_of(fact) for fact in facts], 2):
        if (
            one.action == other.action
            and "extra" not in other.cues
            and not (one.whole or other.whole or one.base or other.base)
        ):
            for mine, theirs in zip(_labels(one), _labels(other), strict=True):
                if (
                    asked & mine - theirs
                    and theirs - mine
                    and not asked & theirs - mine
                    and not any(model.lexicon.may_be(a, b) for a in theirs - mine - doer for b in asked & mine)
                ):
                    raise unclear(other, question)


def _labels(fact: Fact) -> list[set[str]]:
    """The words in each slot that may tell like amounts apart: the sort, the goods, and what is worked on."""
    goods = fact.subject if fact.action == "cost" else fact.tag("for")
    objects = {partner.kind.head for partner in fact.partners if "mention" in partner.cues and not partner.role}
    aim = fact.tag("aim")
    sort = {
        *fact.kind.modifiers,
        *((fact.kind.content.head, *fact.kind.content.modifiers) if fact.kind.content else ()),
    }
    return [sort, *({party.head} if party else set() for party in (goods, aim)), objects]


def is_drawn(fact: Fact) -> bool:
    """ "5 of them", "half", "the rest": it is taken from an amount that is already told."""
    return "drawn" in fact.cues or fact.value.form in ("share", "rest")


def _is_part_of(model: Model, fact: Fact, earlier: Fact) -> bool:
    part, whole = root_of(fact), root_of(earlier)
    if (
        part.base is not None
        and part.base.action == "pool"
        and whole.whole is not None
        and part.base.kind.head == whole.kind.head != whole.whole.head
    ):
        return True  # "half were knockouts, and a fifth of the knockouts ..."
    if not is_drawn(part) or is_drawn(whole) or part is whole or part.tag("of") or part.cues & {"extra"}:
        return False
    elsewhere = part.base is not None and (part.base.action != "pool" or part.base.subject not in (None, whole.subject))
    handed_over = (
        part.tag("to") is not None
        and part.subject is not None
        and whole.subject is not None
        and part.subject.head != whole.subject.head
    )
    return (
        not elsewhere
        and not handed_over
        and whole.whole is None
        and overlaps(model.lexicon, whole.kind, part.whole or part.kind)
    )


def _is_unlike(fact: Fact, earlier: Fact) -> bool:
    """A task and what is done of it, a capacity and what fills it, or something daily and something that may be."""
    if "extra" in fact.cues:
        return "but" in root_of(fact).cues and fact.is_state and earlier.is_state
    if (
        "total" in earlier.cues
        and not earlier.is_state
        and not fact.cues & {"later", "total"}
        and fact.action in (earlier.action, "have", "cost")
    ):
        return True
    if (
        fact.span == earlier.span
        and bool(fact.sources) != bool(earlier.sources)
        and bool(root_of(fact).role) != bool(root_of(earlier).role)
    ):
        return True  # "paid $38 for a $13 calendar"
    if (
        earlier.action == "cost"
        and not (fact.sources or earlier.sources)
        and (
            fact.action == "pay"
            or (
                fact.action == "cost"
                and fact.sentence != earlier.sentence
                and (fact.subject, fact.tags) == (earlier.subject, earlier.tags)
            )
        )
    ):
        return True  # A price, and a payment towards it or the price at another time.
    if (
        fact.kind.dimension == "length"
        and fact.is_state
        and not fact.sources
        and earlier.sources
        and "size" in earlier.sources[0].cues
    ):
        return True  # What is over from a board is a part of it.
    if (
        fact.kind.dimension == "length"
        and earlier.is_state
        and fact.sources
        and fact.action in ("", "travel")
        and not earlier.kind.aspect
    ):
        return True  # It may move towards the place or away from it.
    if fact.kind.dimension == "temperature" and fact.is_state:
        return True
    if "by_then" in fact.cues and (fact.verb, fact.subject) == (earlier.verb, earlier.subject):
        return True
    if fact.sources and is_counted_again(root_of(fact), root_of(earlier)):
        return True
    if (
        fact.kind.dimension == "length"
        and all(one.sources and "size" in one.sources[0].cues for one in (fact, earlier))
        and root_of(fact).verb != root_of(earlier).verb
    ):
        return True  # "A 58-inch board is cut, and there is a 16-inch piece."
    if (
        fact.kind.aspect
        and earlier.kind.aspect
        and fact.subject == earlier.subject
        and (
            fact.kind.aspect != earlier.kind.aspect
            or (fact.is_state and fact.subject is not None and "plural" not in fact.subject.traits and not fact.sources)
        )
    ):
        return True
    if any(tag.party.head in ("length", "width") for one in (fact, earlier) for tag in one.tags):
        return True
    if "need" in (fact.mode, earlier.mode) and "actual" in (fact.mode, earlier.mode):
        return fact.verb == earlier.verb and not fact.sources
    if fact.is_state and earlier.is_state:
        same_things = fact.subject == earlier.subject and fact.kind == earlier.kind
        room = (
            len({(one.sources[0] if one.sources else one).verb == "hold" for one in (fact, earlier)}) > 1
            and bool(fact.sources) != bool(earlier.sources)
            and "also" not in fact.cues
        )
        again = (
            fact.sentence != earlier.sentence
            and fact.tags == earlier.tags
            and not (fact.sources or earlier.sources or "also" in fact.cues)
        )
        differently = fact.verb != earlier.verb or fact.tag("activity") != earlier.tag("activity")
        return room or (same_things and fact.subject is not None and (differently or again))
    if (
        fact.sources
        and earlier.sources
        and fact.sources[0] is earlier.sources[0]
        and fact.sources[0].action in ("cost", "need")
    ):
        groups = root_of(fact), root_of(earlier)
        return (groups[0].action, groups[0].mode) != (groups[1].action, groups[1].mode) and "extra" not in groups[
            0
        ].cues
    if (
        fact.kind.dimension == "money"
        and fact.action == earlier.action == "pay"
        and earlier.tag("for")
        and fact.verb == "pay"
        and not fact.tag("for", "to")
        and not fact.sources
        and not fact.cues & {"also", "later"}
    ):
        return True  # "bought a radio for $90 and paid $30"
    if earlier.action in ("share", "cost") and fact.action in GAINS:
        return True  # What one gets is a part of what is shared, or goes towards what it costs.
    under_way = "ongoing" in earlier.cues and "ongoing" not in fact.cues and "theme" not in earlier.cues
    if under_way and fact.action == earlier.action:
        return True
    habits = [
        one.sources[0]
        for one in (fact, earlier)
        if one.sources and (per := one.sources[0].per) and per.dimension == "time"
    ]
    plain = [one for one in (fact, earlier) if not one.sources]
    if not (habits and plain) or plain[0].tag("activity") or "also" in plain[0].cues:
        return False
    within = plain[0].verb == habits[0].verb and plain[0].tag("time") is not None and "later" not in plain[0].cues
    return within or plain[0].sentence == habits[0].sentence or plain[0].value.form == "compare"


def _check_products(facts: list[Fact]) -> None:
    by_root: dict[Fact, list[Fact]] = {}
    for fact in facts:
        others = by_root.setdefault(root_of(fact), [])
        if not all(_are_side_by_side(fact, other) for other in others):
            raise _overlapping(fact)
        others.append(fact)
    counted = [
        (fact.sources[0], root_of(fact).value.span) for fact in facts if fact.sources and root_of(fact).value.listed
    ]
    if len(set(counted)) < len(counted):
        raise _overlapping(facts[-1])  # One group is the subject of two verbs.
    crossed = [
        {(f.sources[0].kind.head, f.sources[0].kind.modifiers) for f in products}
        for products in by_root.values()
        if len(products) > 1
    ]
    if len(crossed) > 1 and any(len(kinds) == 1 for kinds in crossed):
        raise refuse("ambiguous", "The text does not say which rate goes with which amount.", facts[0].value.span)


def _are_side_by_side(one: Fact, other: Fact) -> bool:
    """Two products of the same groups add up when their rates are told as a pair: so many red and so many green."""
    if not (one.sources and other.sources):
        return False
    (rate, groups), (other_rate, other_groups) = one.sources, other.sources
    if rate is other_rate:
        return groups is not other_groups and _are_side_by_side(groups, other_groups)
    if (
        rate.kind == other_rate.kind
        and rate.sentence != other_rate.sentence
        and rate.verb != other_rate.verb
        and rate.action == other_rate.action == ""
    ):
        return False
    told_apart = (rate.kind, rate.subject, rate.tags, rate.verb) != (
        other_rate.kind,
        other_rate.subject,
        other_rate.tags,
        other_rate.verb,
    )
    told_apart = told_apart or (rate.sentence == other_rate.sentence and rate.span != other_rate.span)
    days = any("day" in tag.party.traits for tag in (*rate.tags, *other_rate.tags))
    alike = groups is other_groups or not (groups.sources or other_groups.sources) or rate.per != other_rate.per
    return told_apart and alike and not days and (rate.mode == other_rate.mode or rate.verb != other_rate.verb)


def is_counted_again(fact: Fact, earlier: Fact) -> bool:
    """One holder's things in the morning and at night are one stock."""
    same = fact.is_state and earlier.is_state and (fact.subject, fact.kind) == (earlier.subject, earlier.kind)
    times = fact.tag("time"), earlier.tag("time")
    return same and fact.subject is not None and None not in times and times[0] != times[1]

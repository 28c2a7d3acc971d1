"""The few amounts of a short story: which count the same things, and how a later one stands to the first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact, Kind
from wordstep.frames.schemas import values
from wordstep.frames.schemas.matching import GAINS, LOSSES, Fit, kind_fit, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


_LATER = frozenset({"now", "later", "left", "end", "still"})
_IDLE = {"see", "like", "love", "count", "want", "watch", "notice", "spot", "prefer", "enjoy"}  # These use nothing up.
_FILLERS = {"be", "have", "do", "they", "it", "get", "go"}


OUTCOMES = {"win", "lose", "tie"}


def same_things(model: Model, one: Kind, other: Kind) -> bool:
    """Could the two be counts or measures of the same things, whatever their sort?"""
    if one.dimension != other.dimension and "any" not in (one.dimension, other.dimension):
        return False
    if one.dimension != "count" and not (one.head and other.head):
        return not (
            one.aspect
            and other.aspect
            and one.aspect != other.aspect
            and {one.aspect, other.aspect} - {"length", "height", "distance", "depth"}
        ) and (one.dimension == other.dimension or "money" not in (one.dimension, other.dimension))
    one, other = (
        replace(
            kind,
            modifiers=frozenset(),
            content=kind.content if kind.head == "piece" or "any" in (one.dimension, other.dimension) else None,
        )
        for kind in (one, other)
    )
    return (
        kind_fit(model.lexicon, one, other) is not Fit.OUTSIDE or kind_fit(model.lexicon, other, one) is not Fit.OUTSIDE
    )


def sorts_differ(model: Model, one: Kind, other: Kind) -> bool:
    """Red ones and blue ones, or boxes of figs and boxes of plums."""
    contents = one.content and other.content and not same_things(model, one.content, other.content)
    return bool(contents or (one.modifiers - other.modifiers and other.modifiers - one.modifiers))


def marks_of(fact: Fact) -> set[str]:
    """The words and cues by which a question can single the fact out."""
    marks = (
        words_of(fact)
        | {fact.verb, fact.verb.partition(" ")[0]}
        | {tag.role for tag in fact.tags if tag.role in ("before", "after")}
    )
    marks |= {"not"} if fact.negated else set()
    return marks - _FILLERS


def is_later_count(fact: Fact, first: Fact) -> bool:
    """It tells how many there are after something has happened."""
    if (
        not fact.is_state
        or fact.negated
        or fact.whole is not None
        or fact.mode != "actual"
        or fact.cues & {"extra", "also"}
    ):
        return False
    timed = first.is_state and fact.tag("time") is not None and fact.tag("time") != first.tag("time")
    return (
        bool(fact.cues & _LATER)
        or fact.verb in ("stay", "remain")
        or timed
        or (first.is_state and first.tense == "past" and fact.tense == "present")
    ) and not are_two_holders(first, fact)


def are_two_holders(one: Fact, other: Fact) -> bool:
    """Noor and Ravi, or the red box and the blue box."""
    for mine, theirs in ((one.subject, other.subject), (one.tag("place"), other.tag("place"))):
        if mine is not None and theirs is not None and "anyone" not in mine.traits | theirs.traits:
            named = "name" in mine.traits & theirs.traits and mine.head != theirs.head
            related = mine.head == theirs.owner or theirs.head == mine.owner
            if (
                named
                or (related and "person" in mine.traits & theirs.traits)
                or (
                    mine.head == theirs.head
                    and (
                        (mine.modifiers and theirs.modifiers and mine.modifiers != theirs.modifiers)
                        or (mine.owner and theirs.owner and mine.owner != theirs.owner)
                    )
                )
            ):
                return True
            if (
                one.is_state
                and other.is_state
                and mine.head != theirs.head
                and not related
                and ("person" in mine.traits) == ("person" in theirs.traits)
                and mine is one.tag("place")
            ):
                return True
    return False


def is_part(model: Model, fact: Fact, whole: Fact) -> bool:
    """Is the amount taken out of the whole, or a part of it that something is said of?"""
    if (
        fact.cues & {"total"}
        or whole.negated
        or whole.whole is not None
        or "extra" in whole.cues
        or (fact.whole is None and sorts_differ(model, fact.kind, whole.kind))
    ):
        return False
    if "drawn" in fact.cues or fact.whole is not None:
        return True
    if (
        whole.tag("manner")
        or model.lexicon.complements(whole.verb, fact.verb)
        or (whole.verb in ("win", "lose") and not whole.action)
    ):
        return False  # Those that are right, or won, are a part themselves.
    holds = whole.is_state or whole.mode != "actual" or "total" in whole.cues or whole.tag("activity") is not None
    if fact.negated:
        return holds or fact.verb != whole.verb
    if (
        fact.is_state
        or fact.mode in ("need", "wish")
        or fact.verb in _IDLE
        or "new" in fact.kind.modifiers
        or fact.cues & {"extra", "also"}
        or are_two_holders(whole, fact)
    ):
        return False
    if fact.action in (*GAINS, "arrive", "bring", "rise"):
        return (
            fact.verb != whole.verb
            and "partitive" in fact.cues
            and fact.action != "bring"
            and (fact.subject != whole.subject or whole.mode != "actual")
            and whole.action not in LOSSES
        )
    return holds or (fact.verb != whole.verb and whole.action not in LOSSES)


def parts_after(model: Model, facts: list[Fact]) -> bool:
    """All the later amounts are parts of the first, and none is a part of another."""
    whole, *parts = facts
    if not parts or not is_part(model, parts[0], whole):
        return False
    return all(
        (part.verb == parts[0].verb and not part.negated and not part.cues & {"drawn", "total"})
        or (
            is_part(model, part, whole)
            and ({part.action, parts[0].action} & LOSSES or {part.action, parts[0].action} <= GAINS)
            and not (part.whole or parts[0].whole or part.negated or parts[0].negated)
            and "drawn" not in part.cues
        )
        or (
            part.sentence == parts[0].sentence
            and is_part(model, part, whole)
            and part.whole is not None
            and parts[0].whole is not None
        )
        for part in parts[1:]
    )


def signed(model: Model, facts: list[Fact]) -> list[tuple[int, Fact]] | None:
    """The amounts of a whole, then those taken out of it and added to it. None when one of them is neither."""
    count = next((n for n in range(len(facts) - 1, 1, -1) if are_side_by_side(facts[:n])), 1)
    whole, later = facts[0], facts[count:]
    if count > 1:
        whole = whole.but(
            kind=replace(whole.kind, modifiers=frozenset(), content=None),
            subject=whole.subject if whole.subject == facts[1].subject else None,
            tags=(),
        )
        if any(
            sorts_differ(model, fact.kind, lead.kind)
            or (fact.kind.head != lead.kind.head and fact.kind.head in [one.kind.head for one in facts[:count]])
            for fact in later
            for lead in facts[:count]
        ) and model.question.kind.head in [one.kind.head for one in facts[:count]]:
            return None
    taken = [fact for fact in later if not _is_added(fact, whole)]
    if not taken or not parts_after(model, [whole, *taken]):
        return None
    return [(-1 if fact in taken else 1, fact) for fact in facts]


def _is_added(fact: Fact, whole: Fact) -> bool:
    if (
        fact.negated
        or fact.is_state
        or "drawn" in fact.cues
        or fact.action in LOSSES
        or fact.mode != "actual"
        or are_two_holders(whole, fact)
    ):
        return False
    own_gain = (
        fact.action in ("get", "buy", "make")
        and fact.subject is not None
        and fact.subject == whole.subject
        and whole.mode == "actual"
        and not whole.tag("activity")
    )
    return (
        "new" in fact.kind.modifiers
        or (fact.action == "arrive" and "partitive" not in fact.cues)
        or (fact.action in (*GAINS, "put", "arrive", "bring") and "extra" in fact.cues)
        or (own_gain and "partitive" not in fact.cues)
    )


def net(model: Model, described: Fact, terms: list[tuple[int, Fact]]) -> int:
    return model.add_up(
        described,
        [(sign, values.quantity(model, fact)) for sign, fact in terms],
        "parts",
        "no_untold_changes" if len(terms) > 2 else "",
    )


UNFIT = {
    "broken",
    "cracked",
    "rotten",
    "bad",
    "damaged",
    "torn",
    "dented",
    "spoiled",
    "defective",
    "absent",
    "sick",
    "closed",
    "empty",
    "burnt",
    "bruised",
    "moldy",
    "blurry",
}


def are_side_by_side(facts: list[Fact]) -> bool:
    """They tell like doings or holdings, none of which takes in another."""
    first = facts[0]
    for fact in facts:
        if (
            fact.negated
            or fact.mode != first.mode
            or fact.cues & {"left", "still", "now", "end"}
            or ("by_then" in fact.cues and fact is not first)
            or (fact.cues & {"total", "drawn", "definite"} and not all(other.cues & {"drawn"} for other in facts))
            or (fact.whole is None) != (first.whole is None)
        ):
            return False
        if fact.role != first.role or (
            fact is not first
            and fact.is_state
            and marks_of(fact) == marks_of(first)
            and fact.sentence != first.sentence
            and "extra" not in fact.cues
        ):
            return False
        alike = (
            fact.verb == first.verb
            or (fact.action in GAINS and first.action in GAINS)
            or (fact.action == first.action != "" and fact.action != "act")
        )
        alike = alike or ({fact.verb, first.verb} <= OUTCOMES and not first.action)
        added = "extra" in fact.cues and fact.action not in LOSSES and first.action not in LOSSES
        if not (alike or added) or (fact is not first and is_later_count(fact, first) and not fact.tag("time")):
            return False
    return True


def less_parts(model: Model, described: Fact, facts: list[Fact]) -> int:
    terms = [(1 if fact is facts[0] else -1, values.quantity(model, fact)) for fact in facts]
    return model.add_up(described, terms, "parts")


def added_up(model: Model, described: Fact, facts: list[Fact]) -> int:
    return model.add_up(
        described, [(1, values.quantity(model, fact)) for fact in facts], "parts", "listed_parts", tail="in all"
    )


def as_left(fact: Fact) -> Fact:
    """What is left of the fact's things, as a description for the steps."""
    return fact.but(
        verb="be",
        action="have",
        subject=None,
        tags=(),
        mode="actual",
        negated=False,
        per=None,
        role="",
        cues=frozenset({"left"}),
    )

"""The pool: all the things of a kind that there are to share out, or to take a part or the rest of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, overload

from wordstep.frames.facts import Fact, Kind, Party, Value
from wordstep.frames.refusal import refuse
from wordstep.frames.schemas import values
from wordstep.frames.schemas.adding import change, complements, parts, sums
from wordstep.frames.schemas.finding.kinds_meant import of_kind
from wordstep.frames.schemas.matching import (
    GAINS,
    LOSSES,
    Fit,
    covers,
    kind_fit,
    overlaps,
    party_of,
    same_kind,
    words_of,
)

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


@overload
def pool(
    model: Model, wanted: Fact, user: Fact, *, remaining: bool = True, leaving_out: Sequence[Fact] = ()
) -> int: ...


@overload
def pool(
    model: Model, wanted: Fact, user: Fact, *, optional: Literal[True], leaving_out: Sequence[Fact] = ()
) -> int | None: ...


def pool(
    model: Model,
    wanted: Fact,
    user: Fact,
    *,
    remaining: bool = True,
    leaving_out: Sequence[Fact] = (),
    optional: bool = False,
) -> int | None:
    """All the things of a kind that the story has at that point, for `user` to share out or take a part of."""
    lexicon = model.lexicon
    facts = [
        fact
        for fact in parts.candidates(model, wanted)
        if fact is not user
        and fact not in leaving_out
        and (fact.step < wanted.step or fact.role == "whole" or "start" in fact.cues)
        and user not in fact.sources
    ]
    doubts = len(model.doubts)
    alike = of_kind(model, wanted, facts)
    if user.value.factor is not None and all(fact.value.form != "number" and not fact.sources for fact in alike):
        told_later = [
            f
            for f in model.facts
            if f.is_state
            and f.value.form == "number"
            and f.whole is None
            and not f.cues & {"left", "now", "later", "still", "end", "partitive", "aside"}
            and same_kind(lexicon, f.kind, wanted.kind)
        ]
        if len(told_later) == 1 and "theme" in user.cues and user.action not in LOSSES | {"arrive"}:
            return values.quantity(model, told_later[0])  # "A fifth of the vets ... If there are 1000 vets"
    if (
        wanted.kind.modifiers
        and not leaving_out
        and not any(kind_fit(lexicon, f.kind, wanted.kind) is Fit.INSIDE and f.value.form != "vague" for f in alike)
    ):
        kept, model.doubts = model.doubts, model.doubts[:doubts]
        if (other := complements.complement(model, wanted.but(verb="be", action="have"), but_for=user)) is not None:
            return other
        model.doubts = kept
    if any(fact.value.form != "vague" for fact in alike):
        first = min(fact.step for fact in alike if fact.value.form != "vague")
        alike = [
            fact
            for fact in alike
            if "mention" not in fact.cues or (fact.step > first and fact.action not in ("share", "put", "need", "want"))
        ]
    if user.value.form == "rest" and (
        user.whole is not None
        or (
            "theme" in user.cues
            and len(alike) > 1
            and all(
                "theme" in fact.cues and fact.verb == user.verb and fact.sentence == user.sentence for fact in alike[1:]
            )
            and not leaving_out
        )
    ):
        return _rest_of_the_parts(model, wanted, user, facts)
    if user.value.form == "rest" and not leaving_out and _are_parts_beside(user, alike):
        return model.add_up(
            user.but(verb="be", action="have", subject=None, tags=(), cues=frozenset({"left"})),
            [(1 if fact is alike[0] else -1, values.quantity(model, fact)) for fact in alike],
            "parts",
        )
    shares = (
        len({fact.subject for fact in alike}) > 1
        and not any(fact.is_state or ("total" in fact.cues and fact.base is None) for fact in alike)
        and user.subject not in [fact.subject for fact in alike]
        and all(fact.verb == user.verb or (fact.action in GAINS and user.action in GAINS) for fact in alike)
    )
    if user.value.form == "rest" and alike and (shares or not _is_a_whole(alike)):
        return model.like(user, vague=user.value.span)
    if user.value.form == "asked" or user.per is not None:
        alike = _for_the_question(model, alike)
        if user.per is not None and any(user.per.head in words_of(fact) - {fact.kind.head} for fact in alike):
            # "$195 from haircuts and $30 in tips": only the first is plainly the rate's.
            model.doubts += [
                (f, wanted)
                for f in alike
                if f.tags
                and f.verb == alike[0].verb
                and f.sentence == alike[0].sentence
                and user.per.head not in words_of(f)
            ]
    if (
        user.value.factor is not None
        and wanted.subject is None
        and len(
            {
                f.subject.head
                for f in alike
                if f.subject and "name" in f.subject.traits and (f.is_state or f.action in GAINS)
            }
        )
        > 1
        and _sole_owner(model, user, alike) is None
    ):
        raise refuse("ambiguous", "The text does not say whose things this is a share of.", user.value.span)
    if user.value.form == "rest" and any(
        f.step > user.step
        and f.value.form in ("number", "compare")
        and (f.verb, f.negated) != (user.verb, user.negated)
        and "theme" in f.cues
        and overlaps(lexicon, f.kind, wanted.kind)
        for f in model.facts
    ):
        raise refuse("ambiguous", "The text does not say which parts this is the rest after.", user.value.span)
    if alike and alike[0].whole is not None and kind_fit(lexicon, wanted.kind, alike[0].kind) is not Fit.INSIDE:
        model.doubts.append((alike[0], wanted))  # Only a part of them is told.
    if not remaining:
        alike = _before_shares(model, wanted, user, alike)
    holder = wanted.subject or _sole_owner(model, user, alike)
    if (
        len({fact.subject.head for fact in alike if fact.kind.aspect and fact.subject}) > 1
        or len({(f.mode, f.verb == "weigh") for f in alike if f.is_state}) > 1
    ):
        raise refuse("ambiguous", "The text measures several things, and does not say which is meant.", user.value.span)
    if len({fact.kind.head for fact in alike}) > 1 and wanted.kind.members and user.per is not None:
        raise refuse("ambiguous", "The text does not say which of these things are meant.", user.value.span)
    described = wanted.but(
        verb="have" if holder else "be", action="have", subject=holder, tags=(), per=None, mode="actual", negated=False
    )
    described.tense = alike[0].tense if alike else wanted.tense
    described.step = 10**9
    if user.value.form == "rest":
        described.cues, described.formula = described.cues | {"left"}, user.verb
    totals = [fact for fact in alike if parts.is_total(fact)]
    if (
        user.value.form == "rest"
        and len(totals) == 1
        and totals[0] is alike[0]
        and all(f.verb == totals[0].verb for f in alike)
    ):
        return model.add_up(
            described, [(1 if fact is alike[0] else -1, values.quantity(model, fact)) for fact in alike], "parts"
        )
    if len(alike) == 1 and (
        wanted.subject is None or alike[0].subject is None or covers(lexicon, wanted.subject, alike[0].subject)
    ):
        model.summed.append(alike)
        return values.quantity(model, alike[0])
    others = [fact for fact in alike if fact.whole is not None and fact not in parts.without_parts(model, alike)]
    stock = change.holding(model, described, alike, draining=True)
    if stock is None:
        return (
            None
            if optional
            else values.quantity(model, values.unknown(model, described.but(step=0, cues=frozenset({"start"}))))
        )
    if others and user.value.form == "rest":
        return model.add_up(described, [(1, stock), *((-1, values.quantity(model, part)) for part in others)], "parts")
    model.doubts += [(part, wanted) for part in others if user.value.form != "share" and not leaving_out]
    return stock


def _for_the_question(model: Model, alike: list[Fact]) -> list[Fact]:
    """ "How many packs for the back yard?" draws only on what the text puts in the back yard."""
    for tag in model.question.tags:
        named = [
            f
            for f in alike
            if any(
                covers(model.lexicon, tag.party, party)
                for party in (
                    party_of(f.kind.content or f.kind) if f.kind.content or (f.kind.unit and f.kind.head) else None,
                    *(t.party for t in f.tags),
                )
                if party
            )
        ]
        if (
            named
            and len(named) < len(alike)
            and all(f.verb == named[0].verb and (f.tags or f.kind.content or f.kind.unit) for f in alike)
        ):
            for fact in alike:
                if fact not in named:
                    model.pass_over(
                        fact, "other_occasion", " ".join(t.text for t in fact.tags) or fact.kind.plural, tag.text
                    )
            return named
    return alike


def _is_a_whole(told: list[Fact]) -> bool:
    """Does the first amount hold the others, so that there can be a rest? "Gave away 42" is a part itself."""
    first = told[0]
    if first.is_state or "total" in first.cues or first.action in GAINS:
        return True
    side_by_side = len(told) > 1 and "theme" in first.cues and told[1].verb == first.verb and not sums.is_drawn(told[1])
    return not side_by_side and not (len(told) == 1 and first.action in LOSSES)


def _rest_of_the_parts(model: Model, wanted: Fact, rest: Fact, earlier: list[Fact]) -> int:
    """ "12 are mints and the rest are toffees": the whole, less the parts that are told beside the rest."""
    lexicon = model.lexicon
    counted = [
        fact
        for fact in earlier
        if (fact.is_stated or fact.base is not None or (fact.value.form == "vague" and "mention" not in fact.cues))
        and fact.kind.dimension == rest.kind.dimension
        and "single" not in fact.cues
        and fact.role in ("", "whole", "with")
    ]
    siblings = [
        fact for fact in counted if fact.whole is not None and fact.whole.head == (rest.whole or rest.kind).head
    ]
    siblings += [
        f
        for f in counted
        if f not in siblings
        and f.sentence == rest.sentence
        and f.role != "whole"
        and (
            f is not counted[0]
            or len(counted) == 1
            or (f.kind.head != rest.kind.head and kind_fit(lexicon, rest.kind, f.kind) is Fit.OUTSIDE)
        )
    ]
    wholes = [fact for fact in counted if fact not in siblings]
    if not siblings and len(wholes) > 1:
        siblings, wholes = wholes[1:], wholes[:1]
    strays = [
        f
        for f in model.facts
        if f.kind.head == rest.kind.head
        and not (f.whole and f.whole.modifiers and f.whole.modifiers == rest.kind.modifiers)
        and f not in (rest, *siblings, *wholes)
        and f.value.form != "vague"
        and not f.sources
    ]
    if (
        not wholes
        or not siblings
        or wholes[0].whole is not None
        or any(part.negated for part in siblings)
        or any(f.kind.modifiers - rest.kind.modifiers for f in strays)
    ):
        return model.like(rest, vague=rest.value.span)
    for part in siblings:
        part.whole = part.whole or wholes[0].kind
    rest.whole = wholes[0].kind
    doubts = len(model.doubts)
    whole = pool(model, wanted.but(kind=wholes[0].kind), rest.but(whole=None), leaving_out=[*siblings, rest])
    model.doubts[doubts:] = [(fact, other) for fact, other in model.doubts[doubts:] if fact not in siblings]
    return model.add_up(
        rest, [(1, whole), *((-1, values.quantity(model, part)) for part in siblings)], "parts", "listed_parts"
    )


def _sole_owner(model: Model, user: Fact, alike: list[Fact]) -> Party | None:
    """When several people have such things, one person draws on their own."""
    owners = {fact.subject.head for fact in alike if fact.subject and (fact.is_state or fact.action in GAINS)}
    subject = user.subject
    return (
        subject
        if subject is not None and len(owners) > 1 and subject.head in owners and "plural" not in subject.traits
        else None
    )


def _before_shares(model: Model, wanted: Fact, user: Fact, alike: list[Fact]) -> list[Fact]:
    """ "a third of them ... a quarter of them" are shares of one whole, unless the text says "of the rest"."""
    drawn = [f for f in alike[1:] if f.value.form in ("share", "rest") or ("start" in wanted.cues and not f.is_state)]
    losses = [
        f
        for f in alike[1:]
        if f not in drawn and not f.is_state and f.action not in (*GAINS, "arrive", "act") and f.verb != alike[0].verb
    ]
    between = [f for f in alike[1:] if drawn and f.step > drawn[0].step and f not in drawn]
    if (
        drawn
        and (
            between
            or (
                user.sentence > drawn[-1].sentence
                and user.verb == drawn[-1].verb
                and not user.tags
                and user.subject == drawn[-1].subject
            )
            or "later" in user.cues
            or any(f.value.form == "rest" for f in drawn)
        )
        and "start" not in wanted.cues
    ):
        model.doubts += [(fact, wanted) for fact in drawn if not fact.is_state]
    model.doubts += [(fact, wanted) for fact in losses]
    return [fact for fact in alike if fact not in drawn]


def of_kind_asked(model: Model, kind: Kind, user: Fact, leaving_out: list[Fact]) -> int | None:
    """The things of a kind that there are when the question is asked."""
    wanted = Fact(
        kind, Value("vague", user.value.span), "", "pool", None, (), user.span, user.sentence, model.question.step
    )
    return pool(model, wanted, user, optional=True, leaving_out=leaving_out)


def _are_parts_beside(rest: Fact, told: list[Fact]) -> bool:
    """ "played 28, won 17 and lost the rest", "has 26 to paint, painted 11, and then painted the rest"."""
    if (
        len(told) != 2
        or rest.is_state
        or any(fact.value.form != "number" or fact.negated or fact.cues & {"extra", "also"} for fact in told)
    ):
        return False
    whole, part = told
    beside = (part.sentence == rest.sentence and part.subject == rest.subject and part.verb in ("win", "save")) or (
        part.verb == rest.verb and (whole.verb, whole.mode) != (part.verb, part.mode)
    )
    return (
        beside
        and not part.is_state
        and whole.action not in LOSSES
        and "later" not in part.cues
        and not part.tag("from")
    )

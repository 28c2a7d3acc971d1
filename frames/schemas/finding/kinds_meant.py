"""Picks the facts whose kind a description means, and notes those that it may or may not mean."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas.matching import Fit, kind_fit, root_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def unclear(fact: Fact, wanted: Fact) -> RefusalError:
    things = wanted.kind.plural or "amounts"
    message = f"The text does not say whether this counts among the {things} asked about. Use the same words for both."
    return refuse("ambiguous", message, fact.value.span)


def of_kind(model: Model, wanted: Fact, facts: list[Fact]) -> list[Fact]:
    """The facts whose kind is inside the description's. A kind that may or may not be refuses the problem."""
    model.spend_work(len(facts))
    inside, wider, doubtful = [], [], []
    for fact in facts:
        fit = kind_fit(model.lexicon, fact.kind, wanted.kind)
        if fit is Fit.INSIDE:
            inside.append(fact)
        elif fit is Fit.WIDER:
            wider.append(fact)
        elif fit is Fit.MAYBE and _comes_or_goes_as(model, fact, wanted):
            inside.append(fact)
        elif fit is Fit.MAYBE:
            doubtful.append(fact)
        else:
            model.pass_over(fact, "other_kind", fact.kind.plural, wanted.kind.plural)
    if wider and _has_one_meaning(model, wanted, inside, wider):
        inside = sorted(inside + wider, key=lambda fact: fact.step)
    elif wider:
        # A whole that has been split into parts says nothing more about one of them.
        split = [part.whole for part in inside if part.whole is not None]
        totals = [
            fact
            for fact in wider
            if inside
            and (
                "total" in fact.cues
                or (
                    any(kind_fit(model.lexicon, fact.kind, whole) is Fit.INSIDE for whole in split)
                    and fact.step < inside[0].step
                )
            )
        ]
        model.doubts += [
            (fact, wanted) for fact in wider if (fact.is_stated or not fact.is_state) and fact not in totals
        ]
    stated = [
        fact
        for fact in doubtful
        if (fact.is_stated or not fact.cues & {"mention", "single"}) and _could_be_meant(model, fact, wanted, inside)
    ]
    if wanted is not model.question and "introduced" not in wanted.cues and any(fact.whole for fact in wider + stated):
        stated = [fact for fact in stated if fact.whole is None]
    if (
        stated
        and all("mention" in fact.cues for fact in inside + wider)
        and _is_the_only_candidate(model, wanted, stated)
    ):
        return sorted(stated + inside, key=lambda fact: fact.step)
    model.doubts += [(fact, wanted) for fact in stated]
    return inside


def _comes_or_goes_as(model: Model, fact: Fact, wanted: Fact) -> bool:
    """Children who join a club are members, and those who get on a bus are passengers."""
    roles = (
        wanted.kind.head in ("member", "passenger", "rider", "customer", "guest", "visitor")
        and wanted.is_state
        and not wanted.kind.modifiers
    )
    counted = any(other.is_state and other.is_stated and other.kind.head == fact.kind.head for other in model.facts)
    return (
        roles
        and fact.action in ("arrive", "leave")
        and "person" in model.lexicon.noun_classes(fact.kind.head)
        and not counted
    )


def _could_be_meant(model: Model, fact: Fact, wanted: Fact, inside: list[Fact]) -> bool:
    """When the text counts the wanted things by name, another noun is other things, unless the name is a loose one."""
    lexicon, name = model.lexicon, wanted.kind.head
    if any(other.sources and (root_of(other) is root_of(fact)) for other in inside) and (
        not fact.sources or fact.kind.head in {rate.per.head for rate in model.rates if rate.per}
    ):
        return False  # It is what they are counted by.
    if not any(other.kind.head == name and other.value.form != "vague" for other in inside):
        return "aside" not in fact.cues or "person" in lexicon.noun_classes(fact.kind.head)
    people = "person" in lexicon.noun_classes(name) and "person" in lexicon.noun_classes(fact.kind.head)
    loose = lexicon.may_be("apple", name) and lexicon.may_be("hammer", name) and name not in ("point", "piece", "unit")
    loose = loose or (
        lexicon.may_be(fact.kind.head, "hammer") and lexicon.may_be(fact.kind.head, "apple")
    )  # "the spares", "the blue"
    return (loose and "aside" not in fact.cues) or (people and not fact.is_state and "aside" not in fact.cues)


def _has_one_meaning(model: Model, wanted: Fact, inside: list[Fact], wider: list[Fact]) -> bool:
    """A shorter description means the longer one when the text has no rival for it: "red pens ... the pens"."""
    lexicon = model.lexicon
    known = [
        fact
        for fact in model.story.facts
        if any(kind_fit(lexicon, fact.kind, short.kind) is Fit.INSIDE for short in wider)
    ]
    if any(kind_fit(lexicon, fact.kind, wanted.kind) is Fit.OUTSIDE or fact.whole for fact in known):
        return False
    if all(not fact.kind.head and not fact.kind.members for fact in wider):
        return not wanted.kind.head or wanted.kind.head in model.story.words
    named = [fact for fact in known if kind_fit(lexicon, fact.kind, wanted.kind) is Fit.INSIDE]
    if not named:
        kind = wanted.kind
        words = {kind.head, *kind.modifiers, *((kind.content.head, *kind.content.modifiers) if kind.content else ())}
        rivals = [f.base.kind for f in model.story.facts if f.base] + [f.kind for f in model.facts if f not in wider]
        same_head = all(fact.kind.head == kind.head or "mention" in fact.cues for fact in wider)
        return (
            not kind.members
            and words <= model.story.words
            and same_head
            and not any(k.head == kind.head and k.modifiers for k in rivals)
        )
    first = min(fact.step for fact in named)
    return all(
        (fact.step > first or "introduced" in fact.cues)
        and ("total" not in fact.cues or len(named) > 1 or "later" in fact.cues or "now" in fact.cues)
        for fact in wider
    )


def _is_the_only_candidate(model: Model, wanted: Fact, doubtful: list[Fact]) -> bool:
    """ "5 boys and 3 girls ... how many pupils?": a heading that may cover them all, and that nothing else is under."""
    classes = model.lexicon.noun_classes
    stated = [f for f in model.facts if f.is_stated and f.kind.dimension == doubtful[0].kind.dimension]
    several = len({(fact.kind.head, fact.kind.content) for fact in doubtful}) > 1
    if several and all(fact in doubtful for fact in stated) and wanted is model.question:
        return True
    return "person" in classes(wanted.kind.head) and all(
        fact.kind.head in ("boy", "girl", "man", "woman", "child", "kid", "person") or fact.kind.head.endswith("grader")
        for fact in doubtful
    )

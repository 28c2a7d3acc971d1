"""Gives the question and the facts one noun, where they name the same things differently or not at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from wordstep.frames.facts import Fact
from wordstep.frames.schemas.matching import Fit, kind_fit

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model


def drop_names_of_groups(model: Model) -> None:
    """Where only pizzas have slices, "pizza slices" and "slices of pizza" are just the slices."""
    facts = [*model.story.facts, model.question]
    rated = [fact for fact in facts if fact.per is not None and fact.is_stated and fact.is_state]
    if len(rated) != 1 or (per := rated[0].per) is None or rated[0].kind.content or per.head in rated[0].kind.modifiers:
        return
    sorts = [fact.kind for fact in facts if fact.kind.head == rated[0].kind.head]
    if any(kind.modifiers - {per.head} or (kind.content and kind.content.head != per.head) for kind in sorts):
        return  # The text has other slices too.
    for fact in (*facts, *(fact.base for fact in facts if fact.base)):
        kind = fact.kind
        if kind.head == rated[0].kind.head and per.head:
            content = None if kind.content and kind.content.head == per.head else kind.content
            fact.kind = replace(kind, modifiers=kind.modifiers - {per.head}, content=content)


def name_bare_numbers(model: Model) -> None:
    """ "12 voted for fish and 9 voted for rice. How many pupils voted?": only the question says who they are."""
    question, told = model.question, [fact for fact in model.story.facts if fact.is_stated]
    if question.kind.dimension == "count" and all(
        fact.kind.dimension == "number" and "theme" in fact.cues and fact.verb == question.verb != "be" for fact in told
    ):
        for fact in told:
            fact.kind = question.kind


def name_the_stuff(model: Model, wanted: Fact) -> None:
    """ "7 gallons ... how much water?": the text measures one thing, and only the question names it."""
    kind = wanted.kind
    measures = [fact.kind for fact in model.story.facts if fact.is_stated]
    bare = measures and all(told.unit and not told.head and told.dimension in ("volume", "mass") for told in measures)
    if (
        bare
        and kind.dimension in ("any", measures[0].dimension)
        and "mass" in model.lexicon.noun_classes(kind.head)
        and not model.question.base
    ):
        model.story.words.add(kind.head)


def drop_new(model: Model, wanted: Fact) -> None:
    """Those that come are "new" without the story saying so."""
    alike = [fact for fact in model.facts if fact.kind.head == wanted.kind.head]
    if (
        "new" in wanted.kind.modifiers
        and wanted.action in ("arrive", "get")
        and not any(fact.kind.modifiers for fact in alike)
    ):
        wanted.kind = replace(wanted.kind, modifiers=wanted.kind.modifiers - {"new"})


def by_the_storys_noun(model: Model, question: Fact) -> None:
    """ "Sweets" after candies, "grain" after oats: a noun that the story never uses, and that fits one of its own."""
    asked = question.kind
    told = [
        kind for fact in model.story.facts if fact.is_stated for kind in (fact.kind, fact.per) if kind and kind.head
    ]
    if (
        "person" in model.lexicon.noun_classes(asked.head)
        or question.base
        or asked.members
        or asked.content
        or not asked.head
        or asked.head in model.story.words
    ):
        return
    fitting = [kind for kind in told if kind_fit(model.lexicon, kind, asked) is not Fit.OUTSIDE]
    if (
        len({kind.head for kind in fitting}) == 1
        and model.lexicon.may_be(fitting[0].head, asked.head)
        and not model.lexicon.is_a(asked.head, fitting[0].head)
        and not model.lexicon.is_a(fitting[0].head, asked.head)
    ):
        question.kind = replace(asked, head=fitting[0].head)
        model.reworded = True

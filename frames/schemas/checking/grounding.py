"""Each word of the question must be accounted for by the facts that the answer adds up.

Units settle what a product means, but nothing except the wording tells a sum from a difference or from a part of it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party, Tag
from wordstep.frames.refusal import RefusalError, refuse
from wordstep.frames.schemas.matching import covers, root_of, verb_fits, views_of, words_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_CHANGES = ("rise", "fall")


def check_question(model: Model, used: list[Fact]) -> None:
    question = model.question
    for tag in question.tags:
        if (
            tag.role == "place"
            and tag.text.startswith(("over the", "under the", "above the", "below the", "beyond the"))
            and not any(tag.text == own.text for fact in used for own in fact.tags)
            and any(fact.is_stated and fact not in used for fact in model.facts)
        ):
            raise _ungrounded(model, tag.text)  # "over the goal" asks for a margin.
    terms = [fact for fact in (model.summed[-1] if model.summed else ()) if fact in used]
    base = terms[0].base if len(terms) == 1 and "total" in question.cues and question.kind.dimension == "time" else None
    if base in model.story.facts and base and (base.verb, base.subject) == (terms[0].verb, terms[0].subject):
        raise _ungrounded(model, "total")  # It leaves out the time that its one term is compared with.
    if (
        len(terms) < 2
        or question.formula
        or question.value.sign
        or any(r.schema in ("sharing", "shortfall") for r in model.relations)
    ):
        return
    if question.action in _CHANGES or (
        not question.action and " " in question.verb and all(fact.is_state and not fact.sources for fact in terms)
    ):
        _check_verb(model, terms)
    for tag in question.tags:
        if tag.role == "time":
            _check_time(model, tag, terms)
        elif tag.role in ("place", "about", "to", "from", "of") and "pronoun" not in tag.party.traits:
            _check_place(model, tag, terms, used)


def _ungrounded(model: Model, words: str) -> RefusalError:
    return refuse("underdetermined", f'The text does not say how "{words}" bears on its amounts.', model.question.span)


def _check_verb(model: Model, terms: list[Fact]) -> None:
    question = model.question
    if all(fact.is_state for fact in terms) or not any(
        verb_fits(model.lexicon, view, question) for fact in terms for view in views_of(fact)
    ):
        raise _ungrounded(model, question.verb)


def _check_time(model: Model, tag: Tag, terms: list[Fact]) -> None:
    """What is asked of Tuesday does not take in Monday."""
    if (
        "day" not in tag.party.traits
        or tag.party.head in ("today", "tonight")
        or (model.question.is_state and not all(fact.sources for fact in terms))
    ):
        return
    for fact in terms:
        days = [own.party for one in (fact, root_of(fact)) for own in one.tags if "day" in own.party.traits]
        if days and not any(covers(model.lexicon, tag.party, day) for day in days):
            raise _ungrounded(model, tag.text)


def _check_place(model: Model, tag: Tag, terms: list[Fact], used: list[Fact]) -> None:
    question = model.question
    if (
        tag.party.members
        and question.is_state
        and any(not fact.is_state for fact in terms)
        and any(fact.is_state for fact in terms)
    ):
        held = {word for fact in terms if fact.is_state for word in words_of(fact)}
        if tag.role == "to" or not any(member.head in held for member in tag.party.members):
            raise _ungrounded(model, tag.text)
    elif not tag.party.members and not _is_told(model, tag.party, used) and (question.is_state or tag.role == "about"):
        raise _ungrounded(model, tag.text or tag.party.text)


def _is_told(model: Model, party: Party, used: list[Fact]) -> bool:
    """The story has the place, or it is just where the holder keeps things."""
    lexicon = model.lexicon
    if (
        party.head in model.story.words
        or not party.head
        or "verb" in party.traits
        or party.modifiers & model.story.words
    ):
        return "verb" not in party.traits or model.question.tag("place") is None
    if (
        party.traits & {"group", "container"}
        or (
            model.question.subject is None
            and all(fact.is_state for fact in used)
            and not any(fact.tag("place") for fact in used if not fact.sources)
        )
        or party.head in ("home", "total", "stock", "collection", "end", "start", "beginning")
    ):
        return True
    return any(
        lexicon.same_noun(party.head, word) or lexicon.is_a(word, party.head)
        for fact in used
        for word in words_of(fact)
    )

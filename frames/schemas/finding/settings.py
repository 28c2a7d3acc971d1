"""A holder, place or time that no fact has: is it the setting of them all, or one more case that is never told?"""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordstep.frames.facts import Fact, Party
from wordstep.lexicon.units import unit_of

if TYPE_CHECKING:
    from wordstep.frames.schemas.model import Model

_OCCASIONS = {"game", "match", "contest", "tournament", "race", "trip", "journey", "season", "event", "competition"}


def are_plainly_two(one: Party, other: Party) -> bool:
    return (
        bool(one.traits & other.traits & {"name", "day"})
        or one.head == other.head
        or one.owner in (other.head, other.owner or None)
    )


def is_the_setting_of_one(model: Model, role: str, party: Party, rivals: list[Party], wanted: Fact) -> bool:
    """One event fits, and the place or purpose that the question adds is one that the story has."""
    if wanted.is_state or role in ("subject", "time", "to", "from") or party.head not in model.story.words:
        return False
    return not any(
        are_plainly_two(rival, party)
        or rival.traits & party.traits & {"person", "container"}
        or (wanted.action == "pay" and role == "place")
        for rival in rivals
    ) and role in ("place", "activity")


def takes_in_all(model: Model, role: str, party: Party, rivals: list[Party], wanted: Fact) -> bool:
    """No fact has the party. Is it the setting of them all, rather than one more case that the text never tells?"""
    words = model.story.words
    if party.members:
        return not rivals and all(member.head in words for member in party.members)
    if role in ("after", "before") or party.head.startswith("not "):
        return False
    if not rivals:
        if role == "subject":
            return party.head in words or "name" not in party.traits or party.head in ("you", "we", "i")
        if "name" in party.traits or "day" in party.traits:
            return party.head in words or party.head in ("today", "tonight")
        if (
            role == "place"
            and wanted.is_state
            and party.head not in words
            and any(fact.is_state and fact.subject for fact in model.facts)
            and not party.owner
        ):
            return False
        return party.head in words or not any(word.startswith("#") for word in party.modifiers)
    if role == "subject":
        if (
            {"plural", "definite"} <= party.traits and (model.has_scope(party) or party.text.startswith("both"))
        ) or party.text.startswith("both"):
            return True  # "the two friends"
        if (
            "group" not in party.traits
            and any("plural" in rival.traits for rival in rivals)
            and not all(model.lexicon.may_be(r.head, party.head) for r in rivals)
        ):
            return False
        group = party.traits & {"group", "plural"} or (
            "person" not in party.traits
            and (not (wanted.kind.aspect or wanted.kind.dimension == "length") or "whole" in party.traits)
            and all("person" not in r.traits for r in rivals)
        )
        group = group and (
            party.traits & {"group", "whole"}
            or "total" in wanted.cues
            or all(model.lexicon.may_be(r.head, party.head) for r in rivals)
            or (not wanted.kind.aspect and "person" in party.traits)
        )
        return (
            bool(group)
            and "name" not in party.traits
            and party.head in words
            and not any(rival.head == party.head for rival in rivals)
            and not model.has_facts_about(party)
            and not (wanted.kind.aspect and any(rate.per and rate.per.head == party.head for rate in model.rates))
        )
    if ("name" in party.traits and party.head not in words) or ("day" in party.traits and party.head != "today"):
        return False
    if party.modifiers - {"this"} and any(rival.head == party.head for rival in rivals):
        return False
    if role in ("activity", "object", "aim", "about") and any(
        fact.value.form in ("vague", "rest") and "mention" not in fact.cues for fact in model.facts
    ):
        return False
    if role == "time":
        unit = unit_of(party.head)
        sizes = [u.size for rival in rivals if (u := unit_of(rival.head) or ("day" in rival.traits and unit_of("day")))]
        larger = unit is not None and all(
            size < unit.size or (size == unit.size and "plural" in party.traits) for size in sizes
        )
        if party.head == "today":
            return not sizes
        if unit is None and party.modifiers and all(party.modifiers <= rival.modifiers for rival in rivals):
            return True  # "the harvest season", after "the weeks of harvest"
        return (
            (larger or party.head == "weekend")
            and not party.modifiers & {"next", "last"}
            and not any(w.startswith("#") for w in party.modifiers)
        ) or (unit is None and "total" in wanted.cues)
    if any(rival.traits & {"name"} for rival in rivals) and "name" in party.traits:
        return False
    if party.head in _OCCASIONS and not party.modifiers and len(rivals) > 1:
        return all(rival.head != party.head for rival in rivals)  # "in the match", after its halves
    in_the_setting = party.head in words and set(party.head.split()) <= model.setting
    in_the_setting = in_the_setting and not (
        wanted.action == "pay" and any(rival.head in model.setting for rival in rivals)
    )
    heading = (
        party.head in words or any(model.lexicon.may_be(rival.head, party.head) for rival in rivals) or role == "for"
    )
    return (
        ("total" in wanted.cues and (heading or role not in ("aim", "object")))
        or ("plural" in party.traits and len(rivals) > 1 and heading)
        or in_the_setting
    )

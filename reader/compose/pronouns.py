"""The one policy for pronouns: the most salient referent that fits, and a refusal when two are level."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from wordstep.frames.refusal import refuse
from wordstep.frames.statements import Referent
from wordstep.frames.syntax import Word
from wordstep.reader.compose.draft import Draft

POSSESSORS = {
    "my": "speaker", "our": "speakers", "your": "hearer", "his": "male", "her": "female", "its": "thing",
    "their": "plural", "hers": "female", "theirs": "plural",
}  # fmt: skip
SPEAKERS = {"speaker": "I", "hearer": "you"}
_UNNAMED = "someone unnamed"
_LIVE = frozenset({"person", "animal", "group"})


def group_of(members: Sequence[Referent], words: str, listed: bool = False) -> Referent | None:
    if len(members) < 2:
        return members[0] if members else None
    classes = frozenset.intersection(*(member.classes for member in members)) - {"name"}
    key = " + ".join(sorted(member.key for member in members))
    return Referent(key, words, classes=classes | {"plural", *["listed"] * listed}, members=tuple(members))


def antecedent(draft: Draft, word: Word, kind: str, besides: Collection[str] = ()) -> Referent | None:
    """`besides` holds the keys that the pronoun cannot mean: those of its own clause."""
    if kind in SPEAKERS:
        return Referent(kind, SPEAKERS[kind], classes=frozenset({"name", "person"}))
    known = [each for each in reversed(draft.referents) if each.key not in besides and "time" not in each.classes]
    if kind in ("plural", "speakers", "everyone"):
        return _several(known, "we" if kind == "speakers" else "they")
    if kind == "thing":
        return _it(draft, word, known)
    if kind == "self":
        return next((each for each in known if "person" in each.classes), None)
    return _he_or_she(draft, word, kind, known) if kind in ("male", "female") else None


def _it(draft: Draft, word: Word, known: list[Referent]) -> Referent | None:
    things = [each for each in known if each.classes.isdisjoint(("person", "plural"))]
    named = [each for each in known if "name" in each.classes and not each.gender and each.key not in SPEAKERS]
    if word.norm == "it" and _goes_on_to_have(draft, word):
        held = [amount for _, amount in draft.recent() if amount.effect == "holds"]
        holders = {agent.key for amount in held for agent in amount.marked("agent")}
        things = [each for each in things if each.key in holders] or things
    return next(iter(things or named[-1:]), None)


def _he_or_she(draft: Draft, word: Word, gender: str, known: list[Referent]) -> Referent | None:
    single = [each for each in known if "plural" not in each.classes and each.key not in SPEAKERS]
    people = [each for each in single if "person" in each.classes] or [e for e in single if "animal" in e.classes]
    fitting = [each for each in people if each.gender in ("", gender)] or people
    if not fitting:
        _check_stranger(draft, word)
        return None
    fitting = sorted(fitting, key=lambda each: _is_minor(draft, each, word, fitting))
    if word.norm in ("he", "she") and _goes_on_to_have(draft, word) and len(fitting) > 1:
        fitting = sorted(fitting, key=lambda each: _only_acts_on_others(draft, each))
    if len(fitting) > 1 and word.norm in ("he", "she") and _are_level(draft, fitting[0], fitting[1]):
        message = f'I cannot tell whether "{word.text}" is {fitting[1].words} or {fitting[0].words}. Use the name.'
        raise refuse("unresolved_reference", message, word.span)
    if _passes_over_the_subject(draft, word, fitting[0], people[0]):
        raise refuse("unresolved_reference", f'I cannot tell who "{word.text}" is. Use the name.', word.span)
    return replace(fitting[0], gender=gender)


def _passes_over_the_subject(draft: Draft, word: Word, meant: Referent, nearest: Referent) -> bool:
    """In "Ida gave away half of his figs", a slip is as likely as someone whose sex is not known."""
    is_unsure = word.sense == "possessive" and not meant.gender and not is_near(draft, meant)
    return is_unsure and "name" in nearest.classes and is_near(draft, nearest) and nearest is not meant


def _check_stranger(draft: Draft, word: Word) -> None:
    """A story may call someone "she" from the start, but its question cannot bring her in."""
    has_begun = any(amount.span[0] < draft.tokens[0].span[0] for _, amount in draft.recent())
    has_doer = any(each.marked("agent") and each.effect != "price" for _, each in draft.recent())
    is_new = not has_doer and _UNNAMED not in draft.signs and all("name" not in e.classes for e in draft.referents)
    if is_new and has_begun and draft.tokens[-1].text == "?":
        raise refuse("unresolved_reference", f'I cannot tell who "{word.text}" is.', word.span)
    draft.signs |= {_UNNAMED}


def _is_minor(draft: Draft, referent: Referent, word: Word, fitting: Sequence[Referent]) -> bool:
    """The story stays with Bo when it brings in "his father" or "each guest", but "his father lost his hat"."""
    is_own = word.sense == "possessive" and is_near(draft, referent)
    is_generic = not referent.gender and referent.classes.isdisjoint(("name", "specific"))
    slots = {slot for _, amount in draft.recent() for slot, each in amount.marks if each.key == referent.key}
    is_a_place = slots == {"place"} or (slots == {"source"} and not referent.gender)  # "a card from Peru"
    return is_generic or is_a_place or (any(referent.owner == other.key for other in fitting) and not is_own)


def _are_level(draft: Draft, one: Referent, other: Referent) -> bool:
    """Whether two people were just spoken of alike, so that neither stands out."""
    last = draft.amounts[-2:]
    agents = sorted(agent.key for amount in last for agent in amount.marked("agent"))
    is_alike = len({(amount.verb, amount.status, amount.kind.noun) for amount in last}) == 1
    return is_alike and last[0].status == "told" and agents == sorted((one.key, other.key))


def _several(known: list[Referent], words: str) -> Referent | None:
    """ "They" is the group last spoken of, or everyone so far."""
    people = [each for each in known if "person" in each.classes and not each.members]
    singles = [each for each in people if "plural" not in each.classes]
    for each in known:
        if each.members and "person" in each.classes and all(single.key in each.keys for single in singles):
            return each
        if each in singles and len(singles) > 1:
            return group_of(people[::-1], words)
        if "plural" in each.classes and not singles and not each.members and not _LIVE.isdisjoint(each.classes):
            return each
    return None


def is_near(draft: Draft, referent: Referent) -> bool:
    """Whether it was mentioned in this sentence."""
    return bool(draft.tokens) and referent.span[0] >= draft.tokens[0].span[0]


def _goes_on_to_have(draft: Draft, word: Word) -> bool:
    """Whether "it" is followed by a form of "have", and so goes on with whatever had things before."""
    following = [token.norm for token in draft.tokens if token.span[0] >= word.span[1]][:2]
    return any(each in ("has", "had", "have", "holds", "held") for each in following)


def _only_acts_on_others(draft: Draft, referent: Referent) -> bool:
    """One who has only taken from a stock, or added to it, is not the one who then "has" it."""
    own = [amount for _, amount in draft.recent() if any(each.key == referent.key for each in amount.marked("agent"))]
    return bool(own) and all(amount.effect in ("removes", "loses", "puts") for amount in own) and _has_holder(draft)


def _has_holder(draft: Draft) -> bool:
    return any(amount.effect == "holds" and amount.marked("agent") for _, amount in draft.recent())

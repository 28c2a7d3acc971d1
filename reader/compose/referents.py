"""Resolves each mention, once, to a referent."""

from __future__ import annotations

from collections.abc import Collection

from msgspec.structs import replace

from wordstep.frames.statements import Referent
from wordstep.frames.syntax import Part, Phrase, Word
from wordstep.lexicon.meanings import MODIFIERS, NOUNS
from wordstep.lexicon.numbers import read_ordinal
from wordstep.reader.compose.draft import Draft
from wordstep.reader.compose.phrases import (
    has,
    is_attribute,
    is_definite,
    is_each,
    is_indefinite,
    is_plural,
    is_single,
    is_time,
    norm,
    noun,
    number,
)
from wordstep.reader.compose.pronouns import POSSESSORS, SPEAKERS, antecedent, group_of

_PLACING = {"last", "next", "previous", "following", "other", "another", "final"}
_NO_SORTS = frozenset().union(*(MODIFIERS[cue] for cue in ("idle", "total", "equal", "left", "extra", "period")))


def resolve(draft: Draft, phrase: Phrase, besides: Collection[str] = ()) -> Referent | None:
    if phrase.span not in draft.resolved:
        referent = _resolve(draft, phrase, besides)
        if referent is not None and referent.span == (0, 0):
            referent = replace(referent, span=phrase.span)
        draft.resolved[phrase.span] = referent
        if referent is not None:
            draft.mention(referent)
    return draft.resolved[phrase.span]


def _resolve(draft: Draft, phrase: Phrase, besides: Collection[str]) -> Referent | None:
    head = phrase.head
    if phrase.conjuncts:
        members = [resolve(draft, _holder(member)) for member in phrase.conjuncts]
        return group_of([member for member in members if member is not None], draft.words(phrase.span), listed=True)
    if head is not None and "pronoun" in head.traits:
        return antecedent(draft, head, head.sense, () if head.sense == "self" else besides)
    if head is not None and "name" in head.traits:
        return _named(draft, phrase, head)
    for part in phrase.parts:
        if part.kind == "apposition" and part.phrase and part.phrase.head and has(part.phrase, "name"):
            # "her friend, Bo,"
            return _named(draft, replace(part.phrase, parts=(Part("apposition", phrase=phrase),)), part.phrase.head)
    return _unnamed(draft, phrase)


def _unnamed(draft: Draft, phrase: Phrase) -> Referent | None:
    if _takes_up_a_plural(draft, phrase):
        return next((each for each in reversed(draft.referents) if "plural" in each.classes), None)
    if phrase.of is not None and (noun(phrase) in NOUNS["counting"] or not (phrase.head or phrase.modifiers)):
        whole = resolve(draft, phrase.of)
        return _one_of(whole) if whole is not None and is_single(phrase) else whole
    if sorts := _listed_sorts(draft, phrase):
        return group_of(sorts, draft.words(phrase.span), listed=True)
    if noun(phrase) not in ("", "one") or phrase.modifiers or (_pointing(phrase) and is_single(phrase)):
        return _described(draft, phrase)
    if owner := owner_of(draft, phrase):
        return _belonging(draft, phrase, owner)
    return antecedent(draft, phrase.determiner, "plural") if phrase.determiner and is_each(phrase) else None


def _one_of(whole: Referent) -> Referent:
    """What is said of one of the boxes is not said of them all."""
    return whole if whole.members else replace(whole, classes=whole.classes - {"plural"})


def _named(draft: Draft, phrase: Phrase, name: Word) -> Referent:
    roles = [noun(part.phrase) for part in phrase.parts if part.kind == "apposition"]
    concepts = frozenset({*name.norm.split(), *map(draft.lexicon.canonical_noun, roles)}) - {""}
    if known := next((each for each in draft.referents if each.key == name.norm), None):
        return replace(known, concepts=known.concepts | concepts)
    *firsts, last = name.norm.split()
    is_place = bool(firsts) and "place" in draft.lexicon.noun_classes(last) and not name.traits & {"male", "female"}
    is_thing = has(phrase, "label") or phrase.determiner is not None or is_place
    classes = frozenset({"name", *(name.traits & {"time"} or {"thing" if is_thing else "person"})})
    genders = [*(name.traits & {"male", "female"}), *(draft.lexicon.gender(role) or "" for role in roles), ""]
    words = name.text[0].upper() + name.text[1:]
    return Referent(name.norm, f"the {words}" if phrase.determiner else words, "", concepts, classes, genders[0])


def sorts_of(draft: Draft, phrase: Phrase) -> frozenset[str]:
    words = [word for word in phrase.modifiers if word.norm not in _NO_SORTS and word.sense != "coordinated"]
    sorts = {concept_of(draft, word.norm) for word in words}
    size = number(phrase.size)
    return frozenset(sorts | ({f"{size.value} {noun(phrase.size)}"} if size else set()))


def concept_of(draft: Draft, word: str) -> str:
    """One concept for "1st" and "first", and for "sold" and "sell"."""
    if (place := read_ordinal(word)) is not None:
        return f"#{place}"
    verbs = [each for each in draft.lexicon.analyses(word) if each.pos == "verb" and each.form in ("participle", "ing")]
    return draft.lexicon.canonical_noun(verbs[0].lemma if verbs else draft.lexicon.singular(word))


def _described(draft: Draft, phrase: Phrase) -> Referent:
    sorts, head = sorts_of(draft, phrase) | _pointing(phrase), draft.lexicon.canonical_noun(noun(phrase))
    if head in ("", "one"):
        head = next((each.noun for each in reversed(draft.referents) if each.noun and len(each.concepts) > 1), "")
    owner = owner_of(draft, phrase)
    inner = resolve(draft, phrase.of) if phrase.of is not None else None
    if owner is None and inner is not None and "name" in inner.classes:
        owner, inner = inner, None
    concepts = (sorts | {head} | (inner.concepts if inner else frozenset())) - {""}
    if bearer := _bearer(draft, phrase, concepts):
        return bearer
    if owner is None and (known := _owned_before(draft, phrase, concepts)):
        return known
    classes = _classes(draft, phrase, head, sorts)
    key = " ".join([*([f"{owner.key}'s"] if owner else []), *sorted(concepts)])
    concepts |= _also_called(draft, head, sorts) | ({"#1"} if is_single(phrase) and not sorts else set())
    gender = (draft.lexicon.gender(head) or "") if "person" in classes else ""
    return Referent(key, _called(draft, phrase, owner), head, concepts, classes, gender, owner.key if owner else "")


def _pointing(phrase: Phrase) -> frozenset[str]:
    """ "This week" is not last week, nor "another box" the first."""
    if (
        is_time(phrase)
        and norm(phrase.determiner) in ("this", "that")
        and (norm(phrase.determiner) == "this" or not has(phrase, "day"))
    ):
        return frozenset({"this"})
    return frozenset({"another"} if phrase.amount and norm(phrase.amount.degree) == "another" else ())


def _classes(draft: Draft, phrase: Phrase, head: str, sorts: frozenset[str]) -> frozenset[str]:
    classes = set(phrase.head.traits if phrase.head else draft.lexicon.noun_classes(head))
    if is_plural(phrase):
        classes |= {"plural"} if phrase.determiner or phrase.owner or phrase.amount else {"plural", "generic"}
    classes |= {"indefinite"} if is_indefinite(phrase) else set()
    is_placed = any(sort.startswith("#") or sort in _PLACING for sort in sorts)
    if (
        is_placed
        or "day" in classes
        or head in NOUNS["hours"]
        or ("person" in classes and "plural" not in classes and not is_each(phrase))
    ):
        classes.add("specific")
    return frozenset(classes)


def _bearer(draft: Draft, phrase: Phrase, concepts: frozenset[str]) -> Referent | None:
    """The named one that "her sister" or "the baker" was said to be."""
    if is_plural(phrase) or not is_definite(phrase) or not has(phrase, "person", "animal"):
        return None
    named = (each for each in reversed(draft.referents) if "name" in each.classes)
    return next((each for each in named if concepts <= each.concepts), None)


def owner_of(draft: Draft, phrase: Phrase) -> Referent | None:
    if phrase.owner is not None:
        return resolve(draft, phrase.owner)
    word = phrase.determiner or phrase.head
    if word is not None and word.norm in POSSESSORS:
        kin = [each.key for each in draft.referents if each.owner and has(phrase, "person")]
        return antecedent(draft, word, POSSESSORS[word.norm], kin)
    return None


def _called(draft: Draft, phrase: Phrase, owner: Referent | None) -> str:
    end = (phrase.of or phrase.head or phrase).span[1]
    if phrase.determiner and owner and "name" in owner.classes and owner.key not in SPEAKERS and not phrase.of:
        return f"{owner.words}'s {draft.words((phrase.determiner.span[1], end))}"
    words = draft.words((phrase.span[0], end))
    keeps_capital = has(phrase.owner, "name") or (has(phrase, "day") and not phrase.determiner)
    return words if keeps_capital else words[:1].lower() + words[1:]


def _belonging(draft: Draft, phrase: Phrase, owner: Referent) -> Referent:
    """After "Bo's rope", "Al's" is Al's rope."""
    model = next((each for each in reversed(draft.referents) if each.owner not in ("", owner.key)), None)
    if model is None:
        return owner
    key = " ".join([f"{owner.key}'s", *sorted(model.concepts)])
    return replace(model, key=key, words=f"{owner.words}'s {model.noun}", owner=owner.key, span=phrase.span)


def _follows_count(draft: Draft, phrase: Phrase) -> bool:
    """In "3 friends came, each with ...", a bare "each" is one of the friends."""
    last = draft.amounts[-1] if draft.amounts else None
    is_bare = phrase.head is None and phrase.of is None and not phrase.modifiers
    return is_bare and last is not None and last.span[0] >= draft.tokens[0].span[0] and last.kind.dimension == "count"


def _also_called(draft: Draft, head: str, sorts: frozenset[str]) -> frozenset[str]:
    """This morning is today, and the next day is the one after the last that was numbered."""
    if head in NOUNS["hours"]:
        return frozenset({"today"} if "this" in sorts else {"yesterday"} if "last" in sorts else ())
    if sorts.isdisjoint(("next", "follow", "following", "another", "other")):
        return frozenset()
    places = [
        int(each[1:]) for known in draft.referents if known.noun == head for each in known.concepts if each[0] == "#"
    ]
    return frozenset({f"#{max(places, default=1) + 1}"})


def _holder(phrase: Phrase) -> Phrase:
    """In "Bo's and Al's ages", it is Bo and Al who are meant."""
    return phrase.owner if phrase.owner is not None and (phrase.head is None or is_attribute(phrase)) else phrase


def first_ones(draft: Draft, phrase: Phrase) -> Referent | None:
    """ "The first two days" are the first day and the second, where the story has told of each."""
    count = number(phrase)
    if count is None or not 1 < count.value <= 5 or "#1" not in sorts_of(draft, phrase):
        return None
    head = draft.lexicon.canonical_noun(noun(phrase))
    told = [mark.referent for _, each in draft.recent() for mark in each.marks if mark.referent.noun == head]
    members = [
        next((each for each in told if f"#{place}" in each.concepts), None) for place in range(1, int(count.value) + 1)
    ]
    found = [each for each in members if each is not None]
    return group_of(found, draft.words(phrase.span), listed=True) if len(found) == len(members) else None


def _listed_sorts(draft: Draft, phrase: Phrase) -> list[Referent]:
    """ "The blue and green crates" are the blue crate and the green one, where each has been told of."""
    listed = next((word.norm.replace(",", "").split() for word in phrase.modifiers if word.sense == "coordinated"), [])
    sorts = [concept_of(draft, word) for word in listed if word != "and"]
    told = (
        [each for each in reversed(draft.referents) if each.noun == draft.lexicon.canonical_noun(noun(phrase))]
        if sorts
        else []
    )
    found = [next((each for each in told if sort in each.concepts), None) for sort in sorts]
    return [each for each in found if each is not None] if all(found) else []


def _owned_before(draft: Draft, phrase: Phrase, concepts: frozenset[str]) -> Referent | None:
    """After "her neighbor", "the neighbor" is hers."""
    alike = [each for each in draft.referents if each.concepts == concepts] if is_definite(phrase) else []
    return alike[0] if len(alike) == 1 and alike[0].owner and not is_plural(phrase) else None


def _takes_up_a_plural(draft: Draft, phrase: Phrase) -> bool:
    is_of_which = phrase.of is not None and norm(phrase.of.head) in ("which", "whom")
    return is_of_which or (is_each(phrase) and _follows_count(draft, phrase))

"""What a phrase measures, with nouns that are left out filled in from the story so far."""

from __future__ import annotations

from msgspec.structs import replace

from wordstep.frames.facts import Kind
from wordstep.frames.syntax import Phrase
from wordstep.lexicon.units import rate_unit, unit_of
from wordstep.lexicon.vocabulary import Lexicon
from wordstep.reader.discourse.attributes import ASPECTS, SCALES
from wordstep.reader.discourse.referents import modifier_key

MONEY = Kind(dimension="money", singular="dollar", plural="dollars")
_BARE_MEASURES = {
    "money": "money",
    "cash": "money",
    "time": "time",
    "distance": "length",
    "weight": "mass",
    "rainfall": "length",
    "snowfall": "length",
}
# These say nothing about which things are meant, or are taken as cues.
CUE_MODIFIERS = {
    "total": "total", "combined": "total", "remaining": "left", "leftover": "left", "extra": "extra",
    "additional": "extra", "original": "start", "equal": "equally", "identical": "equally", "full": "fully",
    "complete": "fully", "whole": "fully", "different": "", "separate": "", "individual": "", "such": "", "same": "",
    "entire": "", "assorted": "", "own": "", "single": "", "further": "extra", "spare": "", "available": "",
}  # fmt: skip
_WRAPPERS = {"total", "sum", "amount", "number", "quantity", "rest", "remainder"}


def is_elliptical(phrase: Phrase) -> bool:
    head = phrase.head
    if phrase.conjuncts:
        return False
    if head is None or head.lemma in _WRAPPERS or head.lemma in ("one", "other") or "pronoun" in head.traits:
        return phrase.of is None or is_elliptical(phrase.of)
    return False


class Kinds:
    def __init__(self, lexicon: Lexicon) -> None:
        self.cups_are_things = False  # the story measures no volume, so its cups are just cups
        self._lexicon = lexicon
        self.latest: Kind | None = None  # what a left-out noun stands for
        self.seen: list[Kind] = []
        self.in_parallel = False  # the clause repeats the verb of the one before

    def kind(self, phrase: Phrase, fallback: Kind | None = None) -> Kind | None:
        head = phrase.head
        if phrase.conjuncts:
            members = [self.kind(conjunct, fallback) for conjunct in phrase.conjuncts]
            return union([member for member in members if member is not None])
        if head is not None and head.sense in ("speakers", "hearer"):
            return Kind("person", singular="person", plural="people")
        words = [
            word.norm
            for word in phrase.modifiers
            if word.norm not in CUE_MODIFIERS
            or (word.norm == "full" and any(kind.modifiers & {"full", "empty"} for kind in self.seen))
        ]
        if head is None or head.lemma in _WRAPPERS or head.lemma in ("one", "other") or "pronoun" in head.traits:
            base = self.kind(phrase.of, fallback) if phrase.of else self._scaled(phrase) or fallback or self.latest
            return base and self.narrowed(base, words, contrasting=phrase.of is None)
        inner = (
            self.kind(phrase.of, fallback)
            if phrase.of is not None and not (phrase.of.amount and phrase.of.amount.number and phrase.of.head is None)
            else None
        )
        if units := rate_unit(head.norm):
            return unit_kind(units[0].name)
        if (
            "unit" in head.traits
            and not (head.lemma == "cup" and self.cups_are_things)
            and not (head.lemma == "yard" and words and inner is None)
        ):  # "a big yard" is a place.
            return self._measure(phrase, head.lemma, inner, words)
        if head.lemma == "change" and not phrase.modifiers:
            return replace(MONEY, aspect="change")
        if head.lemma in _BARE_MEASURES and head.sense != "plural" and not (phrase.amount and phrase.amount.number):
            return Kind(dimension=_BARE_MEASURES[head.lemma])
        return self._things(phrase, head.lemma, inner, words)

    def _scaled(self, phrase: Phrase) -> Kind | None:
        scale = phrase.scale
        if scale is None:
            return None
        aspect = scale.lemma if scale.sense == "aspect" else SCALES.get(scale.lemma, ("", 1))[0]
        if aspect == "price":
            return MONEY
        # "How long" asks for a time as often as for a length; the story decides.
        return Kind(dimension="any" if scale.lemma == "long" else ASPECTS.get(aspect, "any"), aspect=aspect)

    def _measure(self, phrase: Phrase, name: str, stuff: Kind | None, words: list[str]) -> Kind:
        unit = unit_of(name)
        assert unit is not None
        scaled = self._scaled(phrase)
        bare = Kind(
            dimension=unit.dimension,
            unit=name,
            singular=name,
            plural=unit.plural,
            aspect=scaled.aspect if scaled else "",
        )
        if unit.dimension == "time" and bare.aspect == "length":
            bare = replace(bare, aspect="duration")
        if stuff is None or not (stuff.head or stuff.members):
            return replace(bare, modifiers=frozenset(map(modifier_key, words))) if unit.dimension == "time" else bare
        tail = f" of {stuff.singular if 'mass' in self._lexicon.noun_classes(stuff.head) else stuff.plural}"
        if stuff.dimension != "count" or phrase.of is None or (phrase.of.head and phrase.of.head.sense != "plural"):
            tail = " of " + stuff.singular.rpartition(" of ")[2]
        return replace(
            bare,
            head=stuff.head,
            modifiers=stuff.modifiers,
            members=stuff.members,
            singular=name + tail,
            plural=unit.plural + tail,
        )

    def _things(self, phrase: Phrase, lemma: str, inner: Kind | None, words: list[str]) -> Kind:
        head = phrase.head
        assert head is not None
        if words and words[0] == "dozen":
            things = self._things(phrase, lemma, inner, words[1:])
            return Kind("dozen", content=things, singular=f"dozen {things.plural}", plural=f"dozen {things.plural}")
        shown = " ".join(
            [
                *(
                    word.text.lower() if word.text.isupper() else word.text
                    for word in phrase.modifiers
                    if word.norm in words
                ),
                "",
            ]
        )
        plural = head.norm if head.sense == "plural" or "mass" in head.traits else self._lexicon.plural(lemma)
        tail = ""
        if inner is not None and phrase.of is not None:
            tail = " of " + (inner.singular if phrase.of.head and phrase.of.head.sense == "singular" else inner.plural)
        kind = Kind(
            lemma,
            frozenset(map(modifier_key, words)),
            content=inner,
            singular=shown + lemma + tail,
            plural=shown + plural + tail,
        )
        coordinated = next((word.norm.split() for word in phrase.modifiers if word.sense == "coordinated"), None)
        if coordinated:
            rest = kind.modifiers - {" ".join(coordinated)}
            members = tuple(replace(kind, modifiers=rest | {modifier_key(word)}) for word in coordinated[::2])
            return replace(kind, head="", modifiers=frozenset(), members=members)
        size = phrase.size
        if size is not None and size.amount is not None and size.amount.number is not None:
            label = f"{size.amount.number.value} {size.head.lemma if size.head else '%'}"
            size_kind = self.kind(size) if size.head else None
            return replace(kind, modifiers=kind.modifiers | {label}, size=size.amount.number, size_kind=size_kind)
        if (
            inner is None
            and not words
            and ("classifier" in head.traits or ("container" in head.traits and self.in_parallel))
        ):
            same = [known for known in self.seen if known.head == lemma and known.content]
            if len({known.content.head for known in same if known.content}) == 1:
                return replace(kind, content=common([known.content for known in same if known.content]))
        return kind

    def narrowed(self, base: Kind, words: list[str], contrasting: bool = False) -> Kind:
        """ "3 red ones" after "5 blue cups" are red cups; "3 of the blue cups are big" are big blue cups."""
        if not words:
            return base
        kept = base.modifiers
        if contrasting:
            opening = base.plural.lower().split()[: max(len(words), len(kept) - 1)]
            kept = frozenset(
                word
                for word in kept
                if not (word in opening or word.startswith("#"))
                or not any(a.pos == "adj" and not a.rare for a in self._lexicon.analyses(word))
            )
        bare = [
            " ".join(w for w in text.split() if w.lower() not in base.modifiers - kept)
            for text in (base.singular, base.plural)
        ]
        shown = " ".join(words)
        return replace(
            base,
            modifiers=kept | set(map(modifier_key, words)),
            singular=f"{shown} {bare[0]}",
            plural=f"{shown} {bare[1]}",
        )


def common(kinds: list[Kind]) -> Kind:
    """The kind that "them" stands for after these were listed."""
    first = kinds[0]
    if any((kind.head, kind.dimension) != (first.head, first.dimension) for kind in kinds):
        return union(kinds) or first
    shared = frozenset.intersection(*(kind.modifiers for kind in kinds))
    contents = [kind.content for kind in kinds if kind.content]
    content = common(contents) if len(contents) == len(kinds) else None
    if shared == first.modifiers and content == first.content:
        return first
    dropped = first.modifiers - shared
    singular, plural = (
        " ".join(w for w in text.split() if w.lower() not in dropped) for text in (first.singular, first.plural)
    )
    if content != first.content:
        singular, plural = singular.partition(" of ")[0], plural.partition(" of ")[0]
    return replace(
        first, modifiers=shared, content=content, size=None, size_kind=None, singular=singular, plural=plural
    )


def union(kinds: list[Kind]) -> Kind | None:
    members = tuple(dict.fromkeys(member for kind in kinds for member in kind.members or (kind,)))
    if len(members) < 2:
        return members[0] if members else None
    first = members[0]
    same_measure = all((kind.dimension, kind.unit) == (first.dimension, first.unit) for kind in members)
    plural = " and ".join(member.plural for member in members)
    dimension, unit = (first.dimension, first.unit) if same_measure else ("any", "")
    return Kind(dimension=dimension, unit=unit, members=members, singular=plural, plural=plural)


def unit_kind(name: str) -> Kind:
    unit = unit_of(name)
    assert unit is not None
    return Kind(dimension=unit.dimension, unit=name, singular=name, plural=unit.plural)

"""What nouns are kinds of: certainly, from `data/nouns.toml`, and possibly, from WordNet."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from wordstep.lexicon.entries import NOUN_CLASSES, Entry, PackError
from wordstep.lexicon.table import HYPERNYMS, SENSES, phrases, read_toml

# These hold or measure what is counted, or cannot be counted, so they are not certainly "items".
_NOT_ITEMS = frozenset({"container", "group", "classifier", "mass"})
_REALMS = {"person": "person", "animal": "animal", "food": "food", "plant": "plant", "flower": "plant"}
_CACHE_SIZE = 256  # A noun is asked about once for each other noun in its story.

_REMEMBERED = 1024


def _closure(start: Iterable[str], above: Callable[[str], Iterable[str]]) -> frozenset[str]:
    found = set(start)
    waiting = list(found)
    while waiting:
        fresh = set(above(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return frozenset(found)


@lru_cache(_CACHE_SIZE)
def _compiled(noun: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The marks of a noun's usual sense, and the ids of all its senses."""
    marks, senses = SENSES.fields(noun) or ("", "")
    return tuple(marks.split()), tuple(senses.split())


@lru_cache(_CACHE_SIZE)
def _senses_above(senses: tuple[str, ...]) -> frozenset[str]:
    return _closure(senses, HYPERNYMS.fields)


class Nouns:
    def __init__(self, entries: Iterable[Entry]) -> None:
        data = read_toml("nouns.toml")
        groups = [group.split() for group in phrases(data["synonyms"]["groups"])]
        self._synonyms = {noun: group for group in groups for noun in group}
        self._parents = self._invert(data["is_a"])
        self._possible_parents = self._invert(data["may_be"])
        self._classes = self._invert(data["classes"])
        self._open = self._invert(data["open"])
        self._categories = {self.canonical(general) for general in (*data["is_a"], *data["may_be"])}
        self._complements = self._pairs(data["pairs"]["complements"])
        self._apart = self._pairs(data["pairs"]["apart"])
        self.genders: dict[str, str | None] = {
            word: None if gender == "either" else gender
            for gender, listed in data["gender"].items()
            for word in listed.split()
        }
        for entry in entries:
            self._add(entry)
        # A noun is set against many others, and what it is does not change once the entries are in.
        self.classes = lru_cache(_REMEMBERED)(self._classes_of)
        self.generals = lru_cache(_REMEMBERED)(self._generals_of)

    def _invert(self, table: dict[str, str]) -> dict[str, list[str]]:
        keys_of: dict[str, list[str]] = {}
        for key, listed in table.items():
            for noun in listed.split():
                keys_of.setdefault(self.canonical(noun), []).append(key)
        return keys_of

    def _pairs(self, listed: str) -> set[frozenset[str]]:
        return {frozenset(map(self.canonical, pair.split())) for pair in phrases(listed)}

    def _add(self, entry: Entry) -> None:
        noun = self.canonical(entry.word)
        if entry.gender:
            self.genders[entry.word] = entry.gender
        if entry.classes:
            self._classes.setdefault(noun, []).extend(entry.classes)
        for general in map(self.canonical, entry.is_a):
            if noun in self._listed_generals(general):
                raise PackError(f"{entry.word!r} cannot be a kind of {general!r}, which is already a kind of it")
            self._parents.setdefault(noun, []).append(general)
            self._categories.add(general)

    def canonical(self, noun: str) -> str:
        """The one word that stands for a noun and its synonyms."""
        return self._synonyms[noun][0] if noun in self._synonyms else noun

    def _listed_generals(self, noun: str) -> frozenset[str]:
        return _closure([self.canonical(noun)], lambda each: self._parents.get(each, ()))

    def _classes_of(self, noun: str) -> frozenset[str]:
        generals = self._listed_generals(noun)
        own = self._classes.get(self.canonical(noun), [])
        if own or len(generals) > 1:
            return frozenset(NOUN_CLASSES).intersection([*own, *(generals & {"person", "animal", "vehicle"})])
        marks, senses = _compiled(noun)
        if not senses and "-" in noun:
            return self.classes(noun.rpartition("-")[2])
        return frozenset(NOUN_CLASSES).intersection(marks)

    def _generals_of(self, noun: str) -> frozenset[str]:
        """All that a noun certainly is, itself included, by canonical names."""
        found, classes, marks = set(self._listed_generals(noun)), self.classes(noun), _compiled(noun)[0]
        # WordNet is believed only when every sense of the noun agrees.
        found.update(kind for kind in ("person", "animal") if kind in classes and f"only-{kind}" in marks)
        if classes & _NOT_ITEMS and self.canonical(noun) != "item":
            found.discard("item")
        elif "item" in marks and self.canonical(noun) not in self._classes:
            found.add("item")
        if "item" in found:
            found.add("thing")
        return frozenset(found)

    def complements(self, a: str, b: str) -> bool:
        return frozenset((self.canonical(a), self.canonical(b))) in self._complements

    def _senses(self, noun: str) -> tuple[str, ...]:
        return tuple(sense for word in self._synonyms.get(noun, [noun]) for sense in _compiled(word)[1])

    def _are_apart(self, a: str, b: str) -> bool:
        if {self.genders.get(a), self.genders.get(b)} == {"male", "female"}:
            return True
        pairs = {frozenset((x, y)) for x in self.generals(a) for y in self.generals(b)}
        return not pairs.isdisjoint(self._complements) or not pairs.isdisjoint(self._apart)

    def _realms(self, noun: str) -> set[str] | None:
        """The broad kinds of a listed noun, which are none for an artefact; None when it is not listed."""
        generals = self._listed_generals(noun)
        if len(generals) == 1 and generals.isdisjoint(_REALMS):
            return None
        return {_REALMS[general] for general in generals if general in _REALMS}

    def _wordnet_allows(self, noun: str, general: str) -> bool:
        """Whether some sense is a `general`, or a listed category that may be one."""
        above, realms = _senses_above(self._senses(noun)), self._realms(noun)
        kinds = [kind for kind in self._categories if general in self._possible_parents.get(kind, ())]
        return any(
            not above.isdisjoint(self._senses(kind))
            for kind in (general, *kinds)
            # Between listed nouns, a link across realms is slang: WordNet makes a woman of a peach.
            if realms is None or self._realms(kind) in (None, realms)
        )

    def may_be(self, noun: str, general: str) -> bool:
        general = self.canonical(general)
        possible = _closure(self.generals(noun), lambda each: self._possible_parents.get(each, ()))
        if general in possible:
            return True
        stands_in = self._open.get(noun, ())
        if ("stand_ins" in stands_in and "stand_ins" not in self._open.get(general, ())) or (
            "young" in stands_in and "animal" in self.classes(general)
        ):
            return True
        if self._are_apart(noun, general):
            return False
        classes, open_to = self.classes(noun), self._open.get(general, ())
        names_people = "people" in open_to or "person" in self.classes(general)
        if "anything" in open_to or (names_people and "person" in classes):
            return True
        if "things" in open_to and classes.isdisjoint(("person", "time")):
            return True
        if self._senses(noun):
            return self._wordnet_allows(noun, general)
        if "-" in noun and len(possible) == 1:
            return self.may_be(noun.rpartition("-")[2], general)
        # WordNet lacks the noun, so it may belong to whatever has kinds and is not known to be of another realm.
        realms = self._realms(noun)
        return (names_people or general in self._categories) and (
            realms is None or self._realms(general) in (None, realms)
        )

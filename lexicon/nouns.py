"""What nouns are kinds of: certainly, from `data/nouns.toml`, and possibly, from WordNet."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from wordstep.lexicon.entries import NOUN_CLASSES, Entry, PackError
from wordstep.lexicon.table import HYPERNYMS, SENSES, phrases, read_toml

# These hold or measure what is counted, or cannot be counted, so they are not certainly "items".
_NOT_ITEMS = frozenset({"container", "group", "place", "classifier", "mass", "person", "animal", "time"})


def _closure(start: Iterable[str], above: Callable[[str], Iterable[str]]) -> frozenset[str]:
    found = set(start)
    waiting = list(found)
    while waiting:
        fresh = set(above(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return frozenset(found)


def _pairs(listed: str) -> set[frozenset[str]]:
    return {frozenset(pair.split()) for pair in phrases(listed)}


def _compiled(noun: str) -> tuple[list[str], list[str]]:
    """The marks of a noun's usual sense, and the ids of all its senses."""
    marks, senses = SENSES.fields(noun) or ("", "")
    return marks.split(), senses.split()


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
        self._complements = _pairs(data["pairs"]["complements"])
        self._apart = _pairs(data["pairs"]["apart"])
        self.genders: dict[str, str | None] = {
            word: None if gender == "either" else gender
            for gender, listed in data["gender"].items()
            for word in listed.split()
        }
        for entry in entries:
            self._add(entry)

    def _invert(self, table: dict[str, str]) -> dict[str, list[str]]:
        keys_of: dict[str, list[str]] = {}
        for key, listed in table.items():
            for noun in listed.split():
                keys_of.setdefault(self.canonical(noun), []).append(key)
        return keys_of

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

    def classes(self, noun: str) -> frozenset[str]:
        generals = self._listed_generals(noun)
        own = self._classes.get(self.canonical(noun), [])
        if own or len(generals) > 1:
            return frozenset(NOUN_CLASSES).intersection([*own, *(generals & {"person", "animal", "vehicle"})])
        marks, senses = _compiled(noun)
        if not senses and "-" in noun:
            return self.classes(noun.rpartition("-")[2])
        return frozenset(NOUN_CLASSES).intersection(marks)

    def generals(self, noun: str) -> frozenset[str]:
        """All that a noun certainly is, itself included, by canonical names."""
        found, classes, marks = set(self._listed_generals(noun)), self.classes(noun), _compiled(noun)[0]
        # WordNet is believed only when every sense of the noun agrees.
        found.update(kind for kind in ("person", "animal") if kind in classes and f"only-{kind}" in marks)
        if classes & _NOT_ITEMS and self.canonical(noun) != "item":
            found.discard("item")
        elif "item" in marks:
            found.add("item")
        if "item" in found:
            found.add("thing")
        return frozenset(found)

    def complements(self, a: str, b: str) -> bool:
        return frozenset((self.canonical(a), self.canonical(b))) in self._complements

    def _senses(self, noun: str) -> list[str]:
        return [sense for word in self._synonyms.get(noun, [noun]) for sense in _compiled(word)[1]]

    def _may_be_one_person(self, a: str, b: str) -> bool:
        if {self.genders.get(a), self.genders.get(b)} == {"male", "female"}:
            return False
        pairs = {frozenset((x, y)) for x in self.generals(a) for y in self.generals(b)}
        return pairs.isdisjoint(self._complements) and pairs.isdisjoint(self._apart)

    def may_be(self, noun: str, general: str) -> bool:
        general, certain = self.canonical(general), self.generals(noun)
        possible = _closure(certain, lambda each: [*self._parents.get(each, ()), *self._possible_parents.get(each, ())])
        if general in possible:
            return True
        classes, open_to = self.classes(noun), self._open.get(general, ())
        is_person = "person" in classes
        if "anything" in open_to or ("things" in open_to and not is_person and "time" not in classes):
            return True
        if is_person and "person" in self.classes(general):
            return self._may_be_one_person(noun, general)
        if is_person and "people" in open_to:
            return True
        senses = self._senses(noun)
        if not senses and "-" in noun:
            return self.may_be(noun.rpartition("-")[2], general)
        if not senses and len(possible) == 1:
            # Nothing is known of the noun, so it may belong to whatever has kinds.
            return general in self._categories or "person" in self.classes(general)
        above = _closure(senses, HYPERNYMS.fields)
        # What WordNet puts under a listed category may be whatever that category may be.
        kinds = (
            kind for kind, parents in self._possible_parents.items() if general in parents and kind in self._categories
        )
        return any(not above.isdisjoint(self._senses(kind)) for kind in (general, *kinds))

"""One addition to the lexicon, as a pack holds it."""

from __future__ import annotations

import msgspec

from wordstep.lexicon.table import read_toml

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv", "name")
STATUSES = ("proposed", "ratified")
TRANSITIVITIES = ("transitive", "intransitive", "either")
GENDERS = ("male", "female")
NOUN_CLASSES = ("person", "animal", "container", "group", "place", "time", "classifier", "mass", "vehicle")

_FIELDS_OF = {
    "noun": ("is_a", "classes", "plural", "gender"),
    "verb": ("verb_class", "particle", "transitivity", "past", "participle", "ing"),
    "name": ("gender",),
}


class PackError(ValueError):
    """A pack, or one of its entries, cannot be read, written or used."""


def verb_classes() -> dict[str, str]:
    """Each verb class, with the roles that it gives to subject and object."""
    return {name: table["roles"] for name, table in read_toml("verbs.toml")["class"].items()}


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A word with what is known of it. Forms that are left out are regular, or as the lexicon already has them."""

    word: str
    pos: str
    status: str = "proposed"
    verb_class: str = msgspec.field(default="", name="class")
    particle: str = ""
    transitivity: str = "transitive"
    past: str = ""
    participle: str = ""
    ing: str = ""
    is_a: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    plural: str = ""
    gender: str = ""
    note: str = ""

    def __post_init__(self) -> None:
        _check_word("word", self.word)
        _check_choice("pos", self.pos, PARTS_OF_SPEECH)
        _check_choice("status", self.status, STATUSES)
        _check_choice("transitivity", self.transitivity, TRANSITIVITIES)
        allowed = ("word", "pos", "status", "note", *_FIELDS_OF.get(self.pos, ()))
        for field in msgspec.structs.fields(self):
            if field.name not in allowed and getattr(self, field.name) != field.default:
                raise PackError(f"{field.encode_name} does not apply when pos is {self.pos!r}")
        for name in ("particle", "past", "participle", "ing", "plural"):
            if getattr(self, name):
                _check_word(name, getattr(self, name))
        for general in self.is_a:
            _check_word("is_a", general)
        for noun_class in self.classes:
            _check_choice("classes", noun_class, NOUN_CLASSES)
        if self.gender:
            _check_choice("gender", self.gender, GENDERS)
        if self.verb_class:
            _check_choice("class", self.verb_class, tuple(verb_classes()))

    @property
    def key(self) -> tuple[str, str, str, str]:
        """What the entry is about. A pack has one entry for each key."""
        return self.word, self.pos, self.particle, self.transitivity


def _check_word(field: str, word: str) -> None:
    if word != word.lower() or not all(part.isalpha() for part in word.split("-")):
        raise PackError(f"{field} must be one word in lower-case letters, hyphens allowed, not {word!r}")


def _check_choice(field: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise PackError(f"{field} must be one of {', '.join(choices)}, not {value!r}")

"""What a grammar rule makes of one sentence of logic. Slots hold raw words; `graphs.build_graphs` checks them."""

from __future__ import annotations

import msgspec

from wordstep.frames.syntax import Word

Words = tuple[Word, ...]


class _Value(msgspec.Struct, frozen=True, gc=False):
    pass


class Item(_Value, frozen=True):
    """An individual, or a thing that is compared."""

    words: Words
    article: Word | None = None


class Kind(_Value, frozen=True):
    """A class, named by a noun phrase, an adjective or a prepositional phrase."""

    words: Words
    article: bool = False


class Does(_Value, frozen=True):
    """A class, named by a verb phrase."""

    words: Words
    able: bool = False  # after "can"


class Not(_Value, frozen=True):
    part: What


class Both(_Value, frozen=True):
    parts: tuple[What, ...]


class Either(_Value, frozen=True):
    parts: tuple[What, ...]


What = Kind | Does | Not | Both | Either


class Said(_Value, frozen=True):
    """What is said of a subject. `verb` is the word that agrees with the subject."""

    verb: Word
    what: What | None  # None in "there is a male teacher"


class Says(_Value, frozen=True):
    """A claim about some or all of a class."""

    determiner: Words  # "all of the", "not every", "a certain", "there is a", "everyone", "if something"; or none
    kind: Kind | None
    restriction: What | None  # a relative clause
    said: Said


class About(_Value, frozen=True):
    item: Item
    said: Said


class Compares(_Value, frozen=True):
    left: Item
    verb: Word  # the copula, or the main verb
    degree: Words  # any "not", and all that lies between the verb and `right`: "not less tall than"
    right: Item


class Places(_Value, frozen=True):
    item: Item
    verb: Word
    rank: Words  # any "not", and all that follows the verb: "the second from the left"


Clause = Says | About | Compares | Places


class Premise(_Value, frozen=True):
    clause: Clause


class Conclusion(_Value, frozen=True):
    clause: Clause


class Whether(_Value, frozen=True):
    clause: Clause | None  # None when the next sentence is what is asked
    inverted: bool = False  # "Is Rex a dog?"


class Option(_Value, frozen=True):
    letter: Word
    content: Clause | Item


class WhichOption(_Value, frozen=True):
    """A sentence that asks which of the options holds."""


class CompareItems(_Value, frozen=True):
    left: Item
    right: Item


class Sort(_Value, frozen=True):
    direction: Words  # "ascending", "from shortest to tallest", "by height in descending order"


class Which(_Value, frozen=True):
    noun: Word | None  # in "which book"
    verb: Word
    wording: Words  # a rank; or a degree, when there are `items`
    items: tuple[Item, ...] = ()  # in "Who is taller, Ann or Bo?"


class Roster(_Value, frozen=True):
    """A scene that counts the things of a puzzle, and lists them."""

    before: Words
    count: Word
    after: Words
    items: tuple[Item, ...]


class Preamble(_Value, frozen=True):
    """A sentence about the problem itself. With a `count`, it says that so many things are in a fixed order."""

    count: Word | None = None


Asking = Conclusion | Whether | Option | WhichOption | CompareItems | Sort | Which
Statement = Premise | Asking | Roster | Preamble


class Joined(_Value, frozen=True):
    """Several statements in one sentence. The `joiners`, commas too, are all the words that belong to none of them."""

    parts: tuple[Statement, ...]
    joiners: Words

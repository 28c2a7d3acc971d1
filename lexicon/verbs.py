"""What verbs do to quantities, from `data/verbs.toml`."""

from __future__ import annotations

from collections.abc import Iterable

from wordstep.lexicon.entries import TRANSITIVITIES, Entry, PackError
from wordstep.lexicon.table import phrases, read_toml

Sense = tuple[str, str, bool]
"""A lemma, its particle, and whether it has an object."""

_HAS_OBJECT = {"transitive": (True,), "intransitive": (False,), "either": (True, False)}


def _senses(phrase: str, transitivity: str) -> list[Sense]:
    lemma, _, particle = phrase.partition(" ")
    return [(lemma, particle, transitive) for transitive in _HAS_OBJECT[transitivity]]


def listed_senses() -> list[tuple[Sense, str]]:
    """Every sense in the data, with its class."""
    return [
        (sense, name)
        for name, table in read_toml("verbs.toml")["class"].items()
        for transitivity in TRANSITIVITIES
        for phrase in phrases(table.get(transitivity, ""))
        for sense in _senses(phrase, transitivity)
    ]


class Verbs:
    def __init__(self, entries: Iterable[Entry]) -> None:
        data = read_toml("verbs.toml")
        self.classes: dict[Sense, str] = dict(listed_senses())
        phrasal = phrases(data["unclassed"]["phrasal"])
        added: dict[Sense, str] = {}
        for entry in entries:
            if entry.pos != "verb":
                continue
            phrasal.append(f"{entry.word} {entry.particle}")
            for sense in _senses(phrasal[-1], entry.transitivity) if entry.verb_class else ():
                if added.setdefault(sense, entry.verb_class) != entry.verb_class:
                    raise PackError(f"{phrasal[-1].strip()!r} has two classes: {added[sense]} and {entry.verb_class}")
        self.classes.update(added)

        self.particles: dict[str, frozenset[str]] = {}
        for lemma, particle, *_ in (*self.classes, *(_senses(phrase, "transitive")[0] for phrase in phrasal)):
            if particle:
                self.particles[lemma] = self.particles.get(lemma, frozenset()) | {particle}
        self.synonyms = {
            verb: group.split()[0] for group in phrases(data["synonyms"]["groups"]) for verb in group.split()
        }
        self.factive = frozenset(
            [(lemma, particle) for (lemma, particle, _), name in self.classes.items() if name == "report"]
            + [_senses(phrase, "transitive")[0][:2] for phrase in phrases(data["class"]["report"]["also"])]
        )

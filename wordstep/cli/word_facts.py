"""All that the lexicon knows of a word."""

from __future__ import annotations

from collections.abc import Iterator

from wordstep.lexicon.closed import closed_classes
from wordstep.lexicon.numbers import format_number, read_number, read_ordinal, word_value
from wordstep.lexicon.packs import verb_classes
from wordstep.lexicon.units import unit_of
from wordstep.lexicon.vocabulary import Lexicon

# The lexicon answers "is it a ...?" and keeps no list; these are the general words that questions use most.
_GENERAL_NOUNS = ("animal", "bird", "child", "flower", "food", "fruit", "person", "pet", "toy", "vegetable", "vehicle")


def facts_about(norm: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Pairs of a heading and a fact; none for an unknown word."""
    if classes := closed_classes(norm):
        yield "closed class", ", ".join(dict.fromkeys(name.lower() for name in classes))
    value = read_number([norm])
    if (value := word_value(norm) if value is None else value) is not None:
        yield "number", format_number(value)
    if (place := read_ordinal(norm)) is not None:
        yield "ordinal", str(place)
    if unit := unit_of(norm):
        yield "unit", f"{unit.name}, of {unit.dimension}"
    forms: dict[tuple[str, str], list[str]] = {}
    for found in lexicon.analyses(norm):
        form = f"{found.form}, rare" if found.rare and found.form else found.form
        forms.setdefault((found.pos, found.lemma), []).append(form)
    for (pos, lemma), names in forms.items():
        yield pos, f"{lemma} ({'; '.join(names)})" if any(names) else lemma
        if pos == "verb":
            yield from _verb_facts(lemma, lexicon)
        elif pos == "noun":
            yield from _noun_facts(lemma, lexicon)
    if gender := lexicon.gender(norm):
        yield "gender", gender


def _verb_facts(lemma: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    roles = verb_classes()
    senses: dict[str, list[str]] = {}
    for particle in ("", *sorted(lexicon.particles(lemma))):
        for has_object in (True, False):
            if name := lexicon.verb_class(lemma, particle, has_object):
                words = ("S", lexicon.inflect(lemma, "s"), particle, "O" if has_object else "")
                senses.setdefault(name, []).append(" ".join(filter(None, words)))
    for name, patterns in senses.items():
        yield "  class", f"{name} ({', '.join(patterns)}): {roles[name]}"
    if not senses:
        yield "  class", "none, so its effect on a stock is unknown"


def _noun_facts(lemma: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    yield "  plural", lexicon.plural(lemma)
    if classes := lexicon.noun_classes(lemma):
        yield "  classes", ", ".join(sorted(classes))
    added = [general for entry in lexicon.entries if entry.word == lemma for general in entry.is_a]
    if generals := sorted({noun for noun in (*_GENERAL_NOUNS, *added) if lexicon.is_a(lemma, noun)} - {lemma}):
        yield "  is a", ", ".join(generals)
